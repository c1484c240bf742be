//! Each shape is what its name says, and survives the rules.

use super::{draw, draws, numbers, parse, rows};
use casewright_generators::Generator;
use std::collections::HashSet;

fn array(limits: &str, shape: &str) -> Vec<i64> {
    numbers(&draw(
        &format!("line a{limits}"),
        &format!("random a.shape={shape}"),
    ))
}

fn kinds(values: &[i64]) -> usize {
    values.iter().collect::<HashSet<_>>().len()
}

#[test]
fn orders() {
    let order = |shape| array("[7] permutation", shape);
    assert_eq!(order("organ-pipe"), [1, 3, 5, 7, 6, 4, 2]);
    assert_eq!(order("zigzag"), [1, 7, 2, 6, 3, 5, 4]);
    let nearly = array("[1000] permutation", "nearly-sorted:3");
    let displaced = nearly
        .iter()
        .zip(1..)
        .filter(|&(&value, place)| value != place);
    assert_eq!(displaced.count(), 6);
    let cycle = array("[50] permutation", "cycles:1");
    let orbit = std::iter::successors(Some(1), |&at| Some(cycle[at as usize - 1]));
    assert_eq!(kinds(&orbit.take(50).collect::<Vec<_>>()), 50);
}

#[test]
fn repeated_values() {
    let outlier = array("[9] in 1..10^9", "outlier:9");
    assert_eq!((kinds(&outlier[..8]), kinds(&outlier)), (1, 2));
    assert_eq!(kinds(&array("[999] in 1..10^9", "few:7")), 7);
    assert_eq!(
        array("[99] in 1..2", "runs:5")
            .chunk_by(PartialEq::eq)
            .count(),
        5
    );
    let word = draw(r#"line s of "a-z" length 13"#, "random s.shape=fibonacci");
    assert_eq!(word, "abaababaabaab\n");
}

#[test]
fn arithmetic() {
    let is_near_power = |&value: &i64| (value - 1..=value + 1).any(|near| near.count_ones() == 1);
    let powers = array("[99] in 1..10^9", "powers");
    assert!(powers.iter().all(is_near_power) && kinds(&powers) > 30);
    assert_eq!(array(" in 1..10^9", "primes"), [999_999_937]);
    assert_eq!(array(" in 1..10^9", "composites"), [735_134_400]);
    assert_eq!(
        array(" in 1..10^18", "composites"),
        [897_612_484_786_617_600]
    );
}

#[test]
fn numbers_that_fool_roots_and_tests_of_primality() {
    let squares = array("[999] in 1..10^18", "squares");
    assert!(squares.contains(&(999_999_999 * 999_999_999 - 1)));
    assert!(squares.contains(&999_999_i64.pow(3)));
    assert!(array("[999] in 1..10^6", "semiprimes").contains(&(997 * 997)));
    let power_of_two = |n: i64| {
        let step = |it: i128, bit: u32| {
            it * it % i128::from(n) * i128::from(1 + ((n - 1) >> bit & 1)) % i128::from(n)
        };
        (0..63).rev().fold(1, step)
    };
    let pseudoprimes: HashSet<_> = array("[999] in 1..10^15", "pseudoprimes")
        .into_iter()
        .collect();
    assert_eq!(pseudoprimes.len(), 21);
    for number in pseudoprimes {
        assert!((2..=number.isqrt()).any(|divisor| number % divisor == 0));
        assert!(number == 9_080_191 || power_of_two(number) == 1, "{number}");
    }
}

#[test]
fn ranges() {
    let source = "line N in 50..50  rows q[N]: l in 1..1000, r in l..1000";
    let ranges = |shape| rows(&draw(source, &format!("random q.shape={shape}")));
    assert!(
        ranges("long:10")
            .iter()
            .all(|it| it[0] <= 11 && it[1] >= 990)
    );
    assert!(ranges("short:3").iter().all(|it| it[1] - it[0] < 3));
    assert!(ranges("sliding:7").iter().all(|it| it[1] - it[0] == 6));
    assert!(ranges("nested").is_sorted_by(|a, b| a[0] < b[0] && b[1] < a[1]));
    assert!(ranges("disjoint").is_sorted_by(|a, b| a[1] < b[0]));
}

#[test]
fn points() {
    let source = "line N in 40..40  rows p[N] distinct: x in -10^4..10^4, y in -10^4..10^4";
    let offsets = |shape| -> Vec<[i128; 2]> {
        let points = rows(&draw(source, &format!("random p.shape={shape}")));
        let offset = |point: &Vec<i64>| [0, 1].map(|axis| (point[axis] - points[0][axis]).into());
        points[1..].iter().map(offset).collect()
    };
    let cross = |a: [i128; 2], b: [i128; 2]| a[0] * b[1] - a[1] * b[0];
    let line = offsets("collinear");
    assert!(line.iter().all(|&point| cross(line[0], point) == 0));
    let (circle, norm) = (offsets("cocircular"), |[x, y]: [i128; 2]| x * x + y * y);
    let (a, b) = (circle[0], circle[1]);
    let in_circle = |c| norm(a) * cross(b, c) + norm(b) * cross(c, a) + norm(c) * cross(a, b);
    assert!(cross(a, b) != 0 && circle.iter().all(|&point| in_circle(point) == 0));
}

#[test]
fn parent_arrays_take_the_shapes_of_trees() {
    let parents = |shape| array("[i in 2..7] in 1..i-1", shape);
    assert_eq!(parents("path"), [1, 2, 3, 4, 5, 6]);
    assert_eq!(parents("binary"), [1, 1, 2, 2, 3, 3]);
    assert_eq!(parents("broom:3"), [1, 2, 3, 3, 3, 3]);
    assert_eq!(parents("spider:2"), [1, 1, 2, 3, 4, 5]);
}

#[test]
fn graphs() {
    let source = "line N in 31..31, M in 1..99  graph g[M] on 0..N-1 simple: u, v";
    let edges = |shape| rows(&draw(source, &format!("random g.shape={shape}")));
    let layer = |vertex: i64| (vertex + 4) / 5;
    assert!(
        edges("layered:5")
            .iter()
            .all(|it| layer(it[1]) == layer(it[0]) + 1)
    );
    let cycle = edges("cycle");
    assert!(cycle.len() == 31 && cycle.iter().all(|it| it[1] == (it[0] + 1) % 31));
    let mut parts = casewright_validators::Components::new(31);
    for edge in edges("components:4") {
        parts.join(edge[0] as u32, edge[1] as u32);
    }
    let roots: HashSet<_> = (0..31).map(|vertex| parts.root(vertex)).collect();
    assert_eq!(roots.len(), 4);
}

#[test]
fn grids() {
    let spiral = draw(r#"grid g[5][5] of ".#""#, "random g.shape=spiral");
    assert_eq!(spiral, ".....\n####.\n...#.\n.###.\n.....\n");
    for (height, width) in [(9, 9), (8, 9), (9, 8), (8, 8)] {
        let maze = draw(
            &format!(r#"grid g[{height}][{width}] of ".#""#),
            "random g.shape=maze",
        );
        let connected = format!(r#"grid g[{height}][{width}] of ".#" connected ".""#);
        assert!(
            parse(&connected).validate(maze.as_bytes()).is_ok(),
            "{maze}"
        );
        let cells = maze.as_bytes();
        let passages = |step| {
            (step..cells.len())
                .filter(|&at| [cells[at - step], cells[at]] == *b"..")
                .count()
        };
        assert_eq!(
            passages(1) + passages(width + 1) + 1,
            maze.matches('.').count(),
            "{maze}"
        );
    }
}

#[test]
fn arrows_lead_through_every_cell_in_the_letters_of_the_grid() {
    let route = |letters| {
        let source = format!(r#"grid g[3][3] of "{letters}""#);
        draw(&source, "random g.shape=arrows")
    };
    assert_eq!(route(".<>^v"), ">>v\nv<<\n>>v\n");
    assert_eq!(route("ENSW"), "EES\nSWW\nEES\n");
}

#[test]
fn mirrored_labels_count_down() {
    let recipe = "random e.shape=star e.shuffle=mirrored";
    assert_eq!(draw("tree e on 1..4: u, v", recipe), "4 3\n4 2\n4 1\n");
}

#[test]
fn a_shape_survives_the_rules() {
    let summed = "line a[200] in 0..10^6  require sum(a) == 10^6";
    let values = numbers(&draw(summed, "random a.shape=sorted"));
    assert!(values.is_sorted() && kinds(&values) > 150);
    let even = "line a[200] in 1..10^6  require all(i in 0..199: a[i] % 2 == 0)";
    assert_eq!(kinds(&numbers(&draw(even, "random a.shape=few:3"))), 3);
    let maze = r#"grid g[9][9] of ".#S"  require count(r in 0..8, c in 0..8: g[r][c] == 'S') == 1"#;
    let plain = draw(r#"grid g[9][9] of ".#""#, "random g.shape=spiral");
    assert_eq!(draw(maze, "random g.shape=spiral").replace('S', "."), plain);
}

#[test]
fn every_listed_shape_gives_valid_inputs_at_every_small_size() {
    for source in [
        "line N in 1..9  line a[N] in -99..99",
        "line N in 1..9  line a[N] in 1..99 distinct",
        r#"line N in 1..9  line s of "a-c" length N"#,
        r#"line N in 1..9  line s of "()[]" length 2*N balanced"#,
        "line N in 1..9  line p[i in 2..N] in 1..i-1",
        "line N in 1..9  rows r[N]: l in 1..9, h in l..9",
        "line N in 1..9  repeat N { line x in 1..99, y in 1..99 }",
        r#"line N in 1..9, M in 1..9  grid g[N][M] of ".#" connected ".""#,
        "line N in 1..9  tree t on 1..N: u, v",
        "line N in 1..9, M in 0..99  graph g[M] on 1..N simple: u, v",
        "line N in 1..9, M in 0..99  graph g[M] on 1..N directed acyclic connected: u, v",
    ] {
        let mut keys = Generator::parameters(&parse(source));
        keys.retain(|(key, _)| key.ends_with(".shape") && key != "N.shape" && key != "M.shape");
        assert!(!keys.is_empty(), "{source}");
        for (key, shapes) in keys {
            for shape in shapes.split(", ").filter_map(|it| it.split('[').next()) {
                // The only parent of a second vertex is not prime.
                let least = if shape == "primes" { 3 } else { 1 };
                // Numbers as small as these hold none.
                if ["pseudoprimes", "semiprimes"].contains(&shape) {
                    continue;
                }
                for size in least..=9 {
                    draws(source, &format!("random N={size} {key}={shape}"), 2);
                }
            }
        }
    }
}

#[test]
fn a_shape_runs_down_a_column_of_letters_or_listed_words() {
    let column = |source: &str, recipe: &str| -> String {
        let text = super::draw(source, recipe);
        text.chars().filter(char::is_ascii_uppercase).collect()
    };
    for source in [
        "rows commands[8]: op of \"LRF\", times in 1..9",
        "line op[8] of \"LRF\"",
        "repeat 8 { line op of \"LRF\", times in 1..9 }",
        "rows commands[8]: op of {\"Fwd\", \"Left\", \"Right\"}, times in 1..9",
        "repeat 8 { line op of {\"Fwd\", \"Left\", \"Right\"} }",
    ] {
        let recipe = "random op.shape=column:thue-morse";
        assert_eq!(column(source, recipe), "FLLFLFFL", "{source}");
    }
    let letters = "line op[4] of \"LRF\"";
    assert_eq!(
        column(letters, "random op=LR op.shape=column:thue-morse"),
        "LRRL"
    );
    let ruled = format!("{letters}\nrequire op[0][0] == 'R'");
    assert_eq!(column(&ruled, "random op.shape=column:thue-morse"), "RLLF");
}

#[test]
fn a_column_shape_is_refused_where_there_is_no_such_column() {
    use casewright_generators::{Generator, Version};
    for (source, argument, reason) in [
        ("line a[4] in 1..9", "a.shape=column:sorted", "letters"),
        ("line a of \"xy\"", "a.shape=column:sorted", "letters"),
        (
            "line a[4] of {\"x\", \"y\"}",
            "a.shape=sorted",
            "write column:sorted",
        ),
    ] {
        let format = super::parse(source);
        let refusal = Generator::new(&format, Version::Two, "random", &[argument]).err();
        assert!(refusal.unwrap().to_string().contains(reason), "{source}");
    }
}
