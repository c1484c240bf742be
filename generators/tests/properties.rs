//! Seeded properties of generation, mutation, shrinking and invalid inputs, over formats that use every construct.

use casewright_generators::{
    Plan, Trial, cases, explore, kit::Rng, mutate, parameters, shrink, violations,
};
use casewright_validators::{Format, Record, Value};

fn formats() -> Vec<(String, Format)> {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats")).unwrap();
    let load = |path: std::path::PathBuf| {
        let format = Format::parse(&std::fs::read_to_string(&path).unwrap());
        (
            path.file_stem().unwrap().to_string_lossy().into_owned(),
            format.unwrap_or_else(|error| panic!("{error}")),
        )
    };
    folder.map(|entry| load(entry.unwrap().path())).collect()
}

fn format(name: &str) -> Format {
    formats()
        .into_iter()
        .find(|(other, _)| other == name)
        .unwrap()
        .1
}

#[track_caller]
fn assert_valid(name: &str, format: &Format, input: &[u8]) {
    if let Err(fault) = format.validate(input) {
        panic!(
            "{name}: {}\n{}",
            fault.diagnostic,
            String::from_utf8_lossy(input)
        );
    }
}

fn generate(source: &str, arguments: &[&str]) -> Result<String, String> {
    let format = Format::parse(source).unwrap();
    let input = Plan::random(&format, arguments)?.generate(&mut Rng::new(1))?;
    assert_valid(source, &format, &input);
    Ok(String::from_utf8(input).unwrap())
}

#[test]
fn random_and_boundary_inputs_are_valid() {
    for (name, format) in formats() {
        for plan in [
            Plan::random(&format, &[]).unwrap(),
            Plan::boundary(&format, &[]).unwrap(),
        ] {
            for seed in 0..200 {
                let input = plan
                    .generate(&mut Rng::new(seed))
                    .unwrap_or_else(|reason| panic!("{name}, {seed}: {reason}"));
                assert_valid(&name, &format, &input);
            }
        }
    }
}

#[test]
fn every_shape_gives_valid_inputs() {
    for (name, format) in formats() {
        for (key, options) in parameters(&format)
            .into_iter()
            .filter(|(key, _)| key.ends_with(".shape"))
        {
            let mut made = 0;
            for argument in options.split(", ").map(|shape| format!("{key}={shape}")) {
                let plan = Plan::random(&format, &[&argument]).unwrap();
                for input in (0..5).filter_map(|seed| plan.generate(&mut Rng::new(seed)).ok()) {
                    assert_valid(&format!("{name} {argument}"), &format, &input);
                    made += 1;
                }
            }
            assert!(made >= 10, "{name} {key}: {made}");
        }
    }
}

#[test]
fn explored_and_mutated_inputs_are_valid_and_new() {
    for (name, format) in formats() {
        let (mut rng, mut changed) = (Rng::new(7), 0);
        for _ in 0..60 {
            let parent = explore(&format, 4000, &mut rng)
                .unwrap_or_else(|| panic!("{name}: nothing explored"));
            assert_valid(&name, &format, &parent);
            let record = format.record(&parent).unwrap();
            for child in (0..10).filter_map(|_| mutate(&format, &record, 8000, &mut rng)) {
                assert_valid(&name, &format, &child);
                changed += usize::from(child != parent);
            }
        }
        assert!(
            changed > 240,
            "{name}: {changed} of 600 mutations changed anything"
        );
    }
}

#[test]
fn each_rule_has_an_input_that_breaks_it() {
    let mut missing = Vec::new();
    for (name, format) in formats() {
        for violation in violations(&format) {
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
        let input = Plan::random(&format, &[])
            .unwrap()
            .generate(&mut Rng::new(3))
            .unwrap();
        let half = input.len() / 2;
        let result = shrink(&format, &input, &mut |candidate| {
            assert_valid(&name, &format, candidate);
            if candidate.len() >= half {
                Trial::Fails
            } else {
                Trial::Passes
            }
        });
        assert!((half..input.len()).contains(&result.len()), "{name}");
    }
}

fn shrunk(format: &Format, arguments: &[&str], fails: impl Fn(&Record) -> bool) -> String {
    let input = Plan::random(format, arguments)
        .unwrap()
        .generate(&mut Rng::new(5))
        .unwrap();
    assert!(fails(&format.record(&input).unwrap()));
    let mut trial = |input: &[u8]| {
        if fails(&format.record(input).unwrap()) {
            Trial::Fails
        } else {
            Trial::Passes
        }
    };
    String::from_utf8(shrink(format, &input, &mut trial)).unwrap()
}

fn list<'r>(format: &Format, record: &'r Record, name: &str) -> &'r [i128] {
    match record.get(format.names.iter().position(|other| other == name).unwrap()) {
        Some(Value::List(list)) => list,
        other => panic!("{name} is {other:?}"),
    }
}

#[test]
fn shrinking_reaches_the_least_array() {
    let format = Format::parse("line N in 1..1000  line a[N] in -1e9..1e9").unwrap();
    let descends = |record: &Record| {
        list(&format, record, "a")
            .windows(2)
            .any(|pair| pair[0] > 100 && pair[1] < 0)
    };
    assert_eq!(shrunk(&format, &["N=max"], descends), "2\n101 -1\n");
}

#[test]
fn shrinking_contracts_a_tree() {
    let format =
        Format::parse("line N in 1..5000  tree t on 1..N: u, v  line a[N] in 0..9").unwrap();
    let branches = |record: &Record| {
        let mut ends = [list(&format, record, "u"), list(&format, record, "v")].concat();
        ends.sort_unstable();
        ends.windows(3)
            .any(|same| same[0] == same[2] && list(&format, record, "a")[same[0] as usize - 1] == 7)
    };
    let result = shrunk(&format, &["N=max"], branches);
    assert!(
        result.starts_with("4\n") && result.lines().last().unwrap().replace(['0', ' '], "") == "7",
        "{result}"
    );
}

#[test]
fn shrinking_keeps_two_cases_that_need_each_other() {
    let format =
        Format::parse("line T in 1..50  repeat T { line N in 1..9  line a[N] in 0..9 }").unwrap();
    let longer_first = |record: &Record| {
        let Value::Rounds(rounds) = &record.0[1].1 else {
            panic!("no rounds")
        };
        rounds
            .windows(2)
            .any(|pair| list(&format, &pair[0], "a").len() > list(&format, &pair[1], "a").len())
    };
    assert_eq!(
        shrunk(&format, &["T=max"], longer_first),
        "2\n2\n0 0\n1\n0\n"
    );
}

#[test]
fn streaming_gives_the_same_bytes() {
    let format =
        Format::parse("line N in 1..1e5  line a[N] in 1..9  line b[N] in -99..99").unwrap();
    let (plan, mut pieces) = (Plan::random(&format, &["N=40000"]).unwrap(), Vec::new());
    plan.stream(&mut Rng::new(0), &mut |piece| pieces.push(piece.to_vec()))
        .unwrap();
    assert!(pieces.len() > 1 && pieces.concat() == plan.generate(&mut Rng::new(0)).unwrap());
}

#[test]
fn cases_split_and_join() {
    let format = format("cases");
    let input = Plan::random(&format, &["T=3"])
        .unwrap()
        .generate(&mut Rng::new(0))
        .unwrap();
    let parts = cases::split(&format, &input);
    assert_eq!(
        (
            parts.len(),
            cases::join(&format, &parts),
            cases::capacity(&format)
        ),
        (3, input, (1, 8))
    );
}

#[test]
fn shapes_have_their_form() {
    let tree = "line N in 1..9  tree t on 1..N: u, v";
    assert_eq!(
        generate(tree, &["N=4", "t.shape=path"]).unwrap(),
        "4\n1 2\n2 3\n3 4\n"
    );
    assert_eq!(
        generate(tree, &["N=4", "t.shape=star"]).unwrap(),
        "4\n1 2\n1 3\n1 4\n"
    );
    assert_eq!(
        generate(tree, &["N=5", "t.shape=binary"]).unwrap(),
        "5\n1 2\n1 3\n2 4\n2 5\n"
    );
    let graph = "line N in 1..9, M in 0..99  graph g[M] on 1..N simple connected: u, v";
    assert_eq!(
        generate(graph, &["N=4", "g.shape=grid"]).unwrap(),
        "4 4\n1 2\n1 3\n3 4\n2 4\n"
    );
    assert!(
        generate(graph, &["N=9", "g.shape=dense"])
            .unwrap()
            .starts_with("9 36\n")
    );
    assert_eq!(
        generate("line s of \"ab\" length 8", &["s.shape=thue-morse"]).unwrap(),
        "abbabaab\n"
    );
    assert_eq!(
        generate("grid g[3][3] of \".#\"", &["g.shape=border"]).unwrap(),
        "###\n#.#\n###\n"
    );
}

#[test]
fn uniform_trees_are_uniform() {
    let format = Format::parse("tree t on 1..4: u, v").unwrap();
    let (plan, mut rng) = (
        Plan::random(&format, &["t.shape=uniform"]).unwrap(),
        Rng::new(0),
    );
    let mut counts = std::collections::HashMap::new();
    (0..3200).for_each(|_| *counts.entry(plan.generate(&mut rng).unwrap()).or_insert(0) += 1);
    assert!(
        counts.len() == 16 && counts.values().all(|count| (150..250).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn max_shares_a_total_between_cases() {
    assert_eq!(
        generate(
            "line T in 1..9  repeat T { line N in 1..100 total <= 100 }",
            &["T=3", "N=max"]
        )
        .unwrap(),
        "3\n34\n33\n33\n"
    );
}

#[test]
fn earlier_values_leave_room_for_later_ones() {
    let format = Format::parse("line A in 1..1e9, B in 1..1e9  require A < B").unwrap();
    let input = Plan::boundary(&format, &["corner=3"])
        .unwrap()
        .generate(&mut Rng::new(0))
        .unwrap();
    assert_eq!(input, b"999999999 1000000000\n");
    let graph = "line N in 1..1e6, M in 0..1e6  graph g[M] on 1..N simple connected: u, v";
    assert!(
        generate(graph, &["N=max", "M=5"])
            .unwrap()
            .starts_with("6 5\n")
    );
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
        let input = generate(source, &arguments.split(' ').collect::<Vec<_>>())
            .unwrap_or_else(|reason| panic!("{source}: {reason}"));
        assert!(input.starts_with(start), "{source}: {input}");
    }
    let equal = generate("line a[8] in 1..100 total <= 100", &["a.shape=equal"]).unwrap();
    assert_eq!(
        equal
            .split_whitespace()
            .collect::<std::collections::HashSet<_>>()
            .len(),
        1
    );
}

/// Locks depend on these bytes. A generator that is to behave differently needs a new name or parameter.
#[test]
fn generated_bytes_are_pinned() {
    let mut fingerprints = Vec::new();
    for (name, format) in formats() {
        let options = parameters(&format)
            .into_iter()
            .filter(|(key, _)| key.contains(".sh"));
        let each = |(key, values): (String, String)| {
            values
                .split(", ")
                .map(|value| format!("{key}={value}"))
                .collect::<Vec<_>>()
        };
        let arguments: Vec<_> = options.flat_map(each).collect();
        let shaped = arguments
            .iter()
            .map(|argument| Plan::random(&format, &[argument]));
        let plans = [Plan::random(&format, &[]), Plan::boundary(&format, &[])]
            .into_iter()
            .chain(shaped)
            .map(Result::unwrap);
        let bytes = plans.flat_map(|plan| {
            (0..3).flat_map(move |seed| plan.generate(&mut Rng::new(seed)).unwrap_or_default())
        });
        let hash = bytes.fold(0u32, |hash, byte| {
            (hash ^ u32::from(byte)).wrapping_mul(16_777_619)
        });
        fingerprints.push(format!("{name} {hash:08x}"));
    }
    fingerprints.sort();
    assert_eq!(
        fingerprints.join(", "),
        "arrays fe32d5ad, cases 8d8f2b01, graphs eaad2145, queries e1386baa, rows 57159083, totals c7bb510a, \
         wide 1fa058a5, words 68746949"
    );
}

#[test]
fn hopeless_recipes_say_why() {
    let source = "line N in 1..9, K in 1..N  line a[N] in 1..5 distinct";
    let reason = |arguments| generate(source, arguments).unwrap_err();
    assert_eq!(reason(&["N=10"]), "N=10: 10 is outside 1..9");
    assert_eq!(
        reason(&["n=3"]),
        "there is no parameter `n`; did you mean `N`?"
    );
    assert_eq!(
        reason(&["a.shape=sortd"]),
        "a.shape=sortd: `sortd` is not known; did you mean `sorted`?"
    );
    assert_eq!(
        reason(&["N=2", "K=4"]),
        "the format and the recipe's other values need N within 4..5"
    );
    assert_eq!(
        reason(&["N=8"]),
        "the format and the recipe's other values need N within 1..5"
    );
    assert!(
        generate("line N in 1..9  require N > 9 else \"too few\"", &[])
            .unwrap_err()
            .ends_with("too few")
    );
    assert!(
        generate("line N in 1..1e9  grid g[N][N] in 0..1", &["N=max"])
            .unwrap_err()
            .contains("1024 MB")
    );
}
