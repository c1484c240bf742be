//! Each attack hurts a plain copy of the algorithm that it is meant for, counted in steps.

use super::{draw, numbers, rows};
use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet, VecDeque};

const COUNT: usize = 4000;

fn list(range: &str, shape: &str) -> Vec<i64> {
    let format = format!("line a[{COUNT}] in {range}");
    numbers(&draw(&format, &format!("random a.shape={shape}")))
}

/// The most different keys that one bucket gets.
fn fullest(keys: &[i64], bucket: impl Fn(i64) -> i64) -> usize {
    let mut buckets: HashMap<_, HashSet<_>> = HashMap::new();
    for &key in keys {
        buckets.entry(bucket(key)).or_default().insert(key);
    }
    buckets.values().map(HashSet::len).max().unwrap()
}

#[test]
fn keys_share_a_bucket_also_as_sums_and_differences() {
    let bucket = |key: i64| key.rem_euclid(5087);
    assert!(fullest(&list("1..10^9", "anti-libstdc++:5087"), bucket) > COUNT / 2);

    let steps = list("-10^9..10^9", "sums:anti-libstdc++:5087").into_iter();
    let sums: Vec<_> = steps
        .scan(0, |sum, step| {
            *sum += step;
            Some(*sum)
        })
        .collect();
    assert!(fullest(&sums, bucket) > COUNT / 2);

    let values = list("1..10^9", "differences:anti-libstdc++:5087");
    let gaps: Vec<_> = values.windows(2).map(|it| (it[1] - it[0]).abs()).collect();
    assert!(fullest(&gaps, bucket) > COUNT / 2);

    let java = |key: i64| (key ^ key >> 16) % 8192;
    assert_eq!(fullest(&list("1..10^9", "anti-java-map"), java), COUNT);
}

/// The places that CPython's dict visits, in a table that has its last size from the start.
fn dict_probes(keys: &[i64]) -> usize {
    let different = keys.iter().collect::<HashSet<_>>().len();
    let size = (different * 3 / 2).next_power_of_two();
    let (mut table, mut probes) = (vec![None; size], 0);
    for &key in keys {
        let (mut place, mut rest) = (key as usize % size, key as usize);
        while table[place].is_some_and(|other| other != key) {
            rest >>= 5;
            (place, probes) = ((5 * place + rest + 1) % size, probes + 1);
        }
        table[place] = Some(key);
    }
    probes
}

#[test]
fn a_python_dict_probes_far() {
    assert!(dict_probes(&list("1..10^9", "anti-python-dict")) > COUNT * COUNT / 8);
    assert!(dict_probes(&list("1..10^9", "sorted")) < 5 * COUNT);
}

fn quicksort_steps(values: &mut [i64], pivot: fn(&[i64]) -> i64) -> usize {
    let (mut steps, mut parts) = (0, vec![(0, values.len() as isize - 1)]);
    while let Some((low, high)) = parts.pop() {
        let (chosen, mut left, mut right) =
            (pivot(&values[low as usize..=high as usize]), low, high);
        while left <= right {
            if values[left as usize] < chosen {
                left += 1;
            } else if values[right as usize] > chosen {
                right -= 1;
            } else {
                values.swap(left as usize, right as usize);
                (left, right) = (left + 1, right - 1);
            }
            steps += 1;
        }
        parts.extend([(low, right), (left, high)].iter().filter(|it| it.0 < it.1));
    }
    steps
}

#[test]
fn quicksorts_take_quadratic_time() {
    let middle = |part: &[i64]| part[(part.len() - 1) / 2];
    let median = |part: &[i64]| {
        let mut three = [0, (part.len() - 1) / 2, part.len() - 1].map(|it| part[it]);
        three.sort_unstable();
        three[1]
    };
    let steps = |shape, pivot| quicksort_steps(&mut list("1..10^9", shape), pivot);
    assert!(steps("anti-quicksort", middle) > COUNT * COUNT / 4);
    assert!(steps("anti-median-quicksort", median) > COUNT * COUNT / 8);
    assert!(steps("sorted", middle) < 20 * COUNT);
}

/// The hashes of the two halves of a word, which have to differ.
fn hashes(length: usize, shape: &str, base: u128, modulus: u128) -> [u128; 2] {
    let format = format!(r#"line s of "a-z" length {length}"#);
    let word = draw(&format, &format!("random s.shape={shape}"));
    let (first, second) = word.trim().split_at(length / 2);
    assert_ne!(first, second);
    let step = |hash, letter| (hash * base + u128::from(letter)) % modulus;
    [first, second].map(|half| half.bytes().fold(0, step))
}

#[test]
fn words_collide_under_every_base_that_the_manual_lists() {
    let bases = [
        26, 27, 29, 31, 37, 53, 101, 127, 131, 137, 233, 256, 257, 313, 10007, 13331, 1000003,
        911382323,
    ];
    for base in bases {
        for modulus in [1_000_000_007, 1_000_000_009, 998_244_353] {
            let [first, second] = hashes(640, &format!("anti-hash:{modulus}"), base, modulus);
            assert_eq!(first, second, "{base} {modulus}");
        }
        let [first, second] = hashes(2048, "anti-hash:2^64", base | 1, 1 << 64);
        assert_eq!(first, second, "{base}");
    }
    let [first, second] = hashes(36, "birthday:12345", 12345, 1_000_000_007);
    assert_eq!(first, second);
}

/// For each vertex, its neighbours with their distances.
fn graph(shape: &str) -> Vec<Vec<(usize, i64)>> {
    let format = format!(
        "line N in {COUNT}..{COUNT}, M in 1..2*N  graph e[M] on 1..N connected: u, v, w in 1..10^9"
    );
    let mut graph = vec![Vec::new(); COUNT];
    for row in rows(&draw(&format, &format!("random e.shape={shape}"))) {
        let (u, v) = (row[0] as usize - 1, row[1] as usize - 1);
        graph[u].push((v, row[2]));
        graph[v].push((u, row[2]));
    }
    graph
}

/// The edges that Dijkstra's algorithm scans if it does not skip stale entries.
fn dijkstra_steps(graph: &[Vec<(usize, i64)>]) -> usize {
    let (mut distances, mut steps) = (vec![i64::MAX; COUNT], 0);
    let mut heap = BinaryHeap::from([Reverse((0, 0))]);
    distances[0] = 0;
    while let Some(Reverse((_, from))) = heap.pop() {
        steps += graph[from].len();
        for &(to, length) in &graph[from] {
            if distances[from] + length < distances[to] {
                distances[to] = distances[from] + length;
                heap.push(Reverse((distances[to], to)));
            }
        }
    }
    steps
}

fn spfa_steps(graph: &[Vec<(usize, i64)>]) -> usize {
    let (mut distances, mut steps) = (vec![i64::MAX; COUNT], 0);
    let (mut queue, mut is_queued) = (VecDeque::from([0]), vec![false; COUNT]);
    distances[0] = 0;
    while let Some(from) = queue.pop_front() {
        (is_queued[from], steps) = (false, steps + graph[from].len());
        for &(to, length) in &graph[from] {
            if distances[from] + length < distances[to] {
                distances[to] = distances[from] + length;
                queue.extend((!std::mem::replace(&mut is_queued[to], true)).then_some(to));
            }
        }
    }
    steps
}

#[test]
fn searches_for_shortest_paths_scan_edges_again_and_again() {
    let plain = graph("sparse");
    assert!(dijkstra_steps(&graph("anti-dijkstra")) > 100 * dijkstra_steps(&plain));
    assert!(spfa_steps(&graph("anti-spfa")) > 20 * spfa_steps(&plain));
}

#[test]
fn pairs_come_in_the_orders_that_hurt_a_union_of_sets() {
    let pairs = |shape| {
        let format = "line N in 4..4  rows q[3]: a in 1..N, b in 1..N";
        rows(&draw(format, &format!("random q.shape={shape}")))
    };
    assert_eq!(pairs("chain"), [[1, 2], [2, 3], [3, 4]]);
    assert_eq!(pairs("chain-down"), [[2, 1], [3, 2], [4, 3]]);
    assert_eq!(pairs("from-first"), [[1, 2], [1, 3], [1, 4]]);
    assert_eq!(pairs("to-first"), [[2, 1], [3, 1], [4, 1]]);
}
