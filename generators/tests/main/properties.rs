//! What generation, mutation, shrinking and invalid inputs promise, over the formats of
//! `tests/formats`.

use super::{assert_valid, draw, draws, explorer, failure, formats, generator, numbers, parse};
use casewright_generators::{Cases, Explorer, Generator, Retest, Version, kit::Rng};
use casewright_validators::{InputFormat, Record, Value};
use std::collections::{HashMap, HashSet};

#[test]
fn random_and_boundary_inputs_are_valid() {
    for (name, format) in formats() {
        for recipe in Generator::NAMES {
            for version in [Version::One, Version::Two] {
                let generator = generator(&format, version, recipe);
                for seed in 0..50 {
                    let input = generator.generate(&mut Rng::new(seed), &|| false);
                    let input = input.unwrap_or_else(|error| panic!("{name}, {seed}: {error}"));
                    assert_valid(&format, &input);
                }
            }
        }
    }
}

#[test]
fn every_shape_gives_valid_inputs() {
    for (name, format) in formats() {
        let mut keys = Generator::parameters(&format);
        keys.retain(|(key, _)| key.ends_with(".shape"));
        for (key, shapes) in keys {
            let mut made = 0;
            for (shape, seed) in shapes.split(", ").zip(0..) {
                let recipe = format!("random {key}={}", shape.split('[').next().unwrap());
                // A low limit on bytes also ends the search soon where the rules exclude the shape.
                let generator = generator(&format, Version::Two, &recipe).limited_to(2000);
                if let Ok(input) = generator.generate(&mut Rng::new(seed), &|| false) {
                    assert_valid(&format, &input);
                    made += 1;
                }
            }
            let offered = shapes.split(", ").count();
            assert!(2 * made >= offered, "{name} {key}: {made} of {offered}");
        }
    }
}

#[test]
fn explored_and_mutated_inputs_are_valid_and_new() {
    for (name, format) in formats() {
        let explorer = explorer(&format);
        let mut rng = Rng::new(7);
        let mut changed = 0;
        for _ in 0..30 {
            let parent = explorer.explore(4000, &mut rng).expect(&name);
            assert_valid(&format, &parent);
            let record = format.record(&parent).unwrap();
            for child in (0..10).filter_map(|_| explorer.mutate(&record, 8000, &mut rng)) {
                assert_valid(&format, &child);
                changed += usize::from(child != parent);
            }
        }
        assert!(changed > 120, "{name}: {changed} of 300 are new");
    }
}

#[test]
fn each_rule_has_an_input_that_breaks_it() {
    let mut missing = Vec::new();
    for (name, format) in formats() {
        for violation in explorer(&format).violations() {
            match violation.input {
                Some(input) => {
                    assert_eq!(format.validate(&input).unwrap_err().rule, violation.rule)
                }
                None => missing.push(format!("{name} {}", violation.name)),
            }
        }
    }
    // Past either bound, the range of the next variable is empty.
    missing.sort();
    assert_eq!(missing, ["arrays N-too-low", "rows l-too-high"]);
}

#[test]
fn shrinking_offers_only_valid_inputs() {
    for (name, format) in formats() {
        let input = draw(format.source(), "random").into_bytes();
        let mut trials = 0;
        let half = input.len() / 2;
        let result = explorer(&format).shrink(&input, &mut |candidate| {
            assert_valid(&format, candidate);
            trials += 1;
            if trials == 150 {
                Retest::Stop
            } else if candidate.len() >= half {
                Retest::Fails
            } else {
                Retest::Passes
            }
        });
        assert!((half..input.len()).contains(&result.len()), "{name}");
    }
}

fn shrunk(format: &InputFormat, recipe: &str, fails: impl Fn(&Record) -> bool) -> String {
    let input = draw(format.source(), recipe).into_bytes();
    assert!(fails(&format.record(&input).unwrap()));
    let mut trial = |input: &[u8]| {
        if fails(&format.record(input).unwrap()) {
            Retest::Fails
        } else {
            Retest::Passes
        }
    };
    String::from_utf8(Explorer::new(format, Cases::guessed(format)).shrink(&input, &mut trial))
        .unwrap()
}

fn list<'r>(format: &InputFormat, record: &'r Record, name: &str) -> &'r [i128] {
    match record.get(format.names.iter().position(|other| other == name).unwrap()) {
        Some(Value::List(list)) => list,
        other => panic!("{name} is {other:?}"),
    }
}

#[test]
fn shrinking_reaches_the_least_array() {
    let format = parse("line N in 1..1000  line a[N] in -1e9..1e9");
    let descends = |record: &Record| {
        list(&format, record, "a")
            .windows(2)
            .any(|pair| pair[0] > 100 && pair[1] < 0)
    };
    assert_eq!(shrunk(&format, "random N=max", descends), "2\n101 -1\n");
}

#[test]
fn shrinking_contracts_a_tree() {
    let format = parse("line N in 1..5000  tree t on 1..N: u, v  line a[N] in 0..9");
    let branches = |record: &Record| {
        let mut ends = [list(&format, record, "u"), list(&format, record, "v")].concat();
        ends.sort_unstable();
        ends.windows(3)
            .any(|same| same[0] == same[2] && list(&format, record, "a")[same[0] as usize - 1] == 7)
    };
    let result = shrunk(&format, "random N=max", branches);
    assert!(
        result.starts_with("4\n") && result.lines().last().unwrap().replace(['0', ' '], "") == "7",
        "{result}"
    );
}

#[test]
fn shrinking_keeps_two_cases_that_need_each_other() {
    let format = parse("line T in 1..50  repeat T { line N in 1..9  line a[N] in 0..9 }");
    let longer_first = |record: &Record| {
        let Value::Rounds(rounds) = &record.0[1].1 else {
            panic!("no rounds")
        };
        rounds
            .windows(2)
            .any(|pair| list(&format, &pair[0], "a").len() > list(&format, &pair[1], "a").len())
    };
    assert_eq!(
        shrunk(&format, "random T=max", longer_first),
        "2\n2\n0 0\n1\n0\n"
    );
}

#[test]
fn rounds_that_may_be_cases_split_and_join() {
    let source = "line T in 1..8  repeat T { line N in 1..4  line a[N] in 0..9 }";
    let format = parse(source);
    let cases = Cases::guessed(&format).unwrap();
    let input = draw(source, "random T=3").into_bytes();
    let parts = cases.split(&input);
    assert_eq!((parts.len(), cases.capacity()), (3, (1, 8)));
    assert_eq!(cases.join(&parts), input);
}

#[test]
fn shapes_have_their_form() {
    let tree = "line N in 1..9  tree t on 1..N: u, v";
    let graph = "line N in 1..9, M in 0..99  graph g[M] on 1..N simple connected: u, v";
    let word = r#"line s of "ab" length 8"#;
    let grid = r#"grid g[3][3] of ".#""#;
    for (source, arguments, input) in [
        (tree, "N=4 t.shape=path", "4\n1 2\n2 3\n3 4\n"),
        (tree, "N=4 t.shape=star", "4\n1 2\n1 3\n1 4\n"),
        (tree, "N=5 t.shape=binary", "5\n1 2\n1 3\n2 4\n2 5\n"),
        (graph, "N=4 g.shape=grid", "4 4\n1 2\n1 3\n3 4\n2 4\n"),
        (word, "s.shape=thue-morse", "abbabaab\n"),
        (grid, "g.shape=border", "###\n#.#\n###\n"),
    ] {
        assert_eq!(draw(source, &format!("random {arguments}")), input);
    }
    assert!(draw(graph, "random N=9 g.shape=dense").starts_with("9 36\n"));
}

#[test]
fn uniform_trees_are_uniform() {
    let mut counts = HashMap::new();
    for tree in draws("tree t on 1..4: u, v", "random t.shape=uniform", 3200) {
        *counts.entry(tree).or_insert(0) += 1;
    }
    assert!(
        counts.len() == 16 && counts.values().all(|count| (150..250).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn max_shares_a_total_between_rounds() {
    let source = "line T in 1..9  repeat T { line N in 1..100 total <= 100 }";
    assert_eq!(draw(source, "random T=3 N=max"), "3\n34\n33\n33\n");
}

#[test]
fn earlier_values_leave_room_for_later_ones() {
    let rising = "line A in 1..1e9, B in 1..1e9  require A < B";
    assert_eq!(draw(rising, "boundary corner=3"), "999999999 1000000000\n");
    let graph = "line N in 1..1e6, M in 0..1e6  graph g[M] on 1..N simple connected: u, v";
    assert!(draw(graph, "random N=max M=5").starts_with("6 5\n"));
}

#[test]
fn common_rules_are_met_at_full_size() {
    let rising = "require all(i in 0..M-1: u[i] < v[i])";
    for (source, arguments, start) in [
        (
            &*format!(
                "line N in 2..99, M in 1..999  graph g[M] on 1..N simple connected: u, v  {rising}"
            ),
            "N=40 M=300",
            "40 300",
        ),
        (
            &format!("line M in 1..999  tree t on 0..M: u, v  {rising}"),
            "M=max",
            "999",
        ),
        (
            &format!("line M in 1..999  graph g[M] on 1..50 directed: u, v  {rising}"),
            "M=max",
            "999",
        ),
        (
            "line M in 1..300  rows e[M] distinct: a in 1..20, b in 1..20  require all(i in 0..M-1: a[i] != b[i])",
            "M=max",
            "300",
        ),
        (
            "line T in 1..99  repeat T { line n in 1..999, m in 1..999  grid g[n][m] of \"01\" total <= 10^4 }",
            "T=2 n=max m=max",
            "2\n999 5\n",
        ),
        (
            "line T in 1..999  repeat T { line n in 3..100 total <= 100 }",
            "T=max",
            "33\n",
        ),
        (
            "line N in 1..30  grid d[N][N] in 0..1e9  require all(i in 0..N-1, j in 0..N-1: d[i][j] == d[j][i] and d[i][i] == 0)",
            "N=3*10",
            "30\n0 ",
        ),
        (
            "line x in 0..1 decimals 6, c of \"a-z\"",
            "x=1e-6 c=b-b",
            "0.000001 b\n",
        ),
    ] {
        let input = draw(source, &format!("random {arguments}"));
        assert!(input.starts_with(start), "{source}: {input}");
    }
}

#[test]
fn equal_values_share_a_total() {
    let format = parse("line a[8] in 1..100 total <= 100");
    for (version, recipe) in [
        (Version::One, "random a.shape=equal"),
        (Version::Two, "random a.shape=equal a=1..100/8"),
    ] {
        let input = generator(&format, version, recipe).generate(&mut Rng::new(1), &|| false);
        let values = numbers(&String::from_utf8(input.unwrap()).unwrap());
        assert_eq!(HashSet::<_>::from_iter(values).len(), 1, "{recipe}");
    }
}

#[test]
fn hopeless_recipes_say_why() {
    let source = "line N in 1..9, K in 1..N  line a[N] in 1..5 distinct";
    let never = r#"line N in 1..9  require N > 9 else "too few""#;
    let huge = "line N in 1..1e9  grid g[N][N] in 0..1";
    for (source, recipe, cause) in [
        (source, "random N=2 K=4", "`K=4`"),
        (source, "random N=8", "a is distinct"),
        (never, "random", "too few"),
        (huge, "random N=max", "1024 MB"),
    ] {
        let message = failure(source, recipe).to_string();
        assert!(message.contains(cause), "{message}");
    }
}
