//! What a validator adds to the files' evidence: bounds, rules, and the constraints of subtasks.

use super::*;

/// A validator that gives no reasons.
fn silent(truth: &InputFormat) -> impl FnMut(&[u8]) -> Option<Result<(), String>> {
    |input| Some(truth.validate(input).map(drop).map_err(|_| String::new()))
}

#[test]
fn a_subtask_gets_the_constraints_that_its_validator_insists_on() {
    let format = "line N in 1..500, K in 1..N line a[N] in 1..1000";
    let tests = suite(
        format,
        &[
            "K=max",
            "a.shape=equal K=1",
            "N=max K=max a=max",
            "N=1..500",
            "N=20..22",
        ],
    );
    let samples = samples(&tests);
    let inference = infer(&samples).unwrap();
    let under = |rule: &str, members: &[usize]| {
        let truth = InputFormat::parse(format)
            .unwrap()
            .constrained(rule)
            .unwrap();
        let accepts = &mut silent(&truth);
        inference
            .probe_constraints(&samples, members, accepts)
            .join("; ")
    };
    assert_eq!(under("N >= 1", &[0, 1, 2, 6]), "");
    assert!(["N <= A", "A == N"].contains(&&*under("K == N", &[0, 1, 2, 6])));
    let all_equal = under("all(i in 0..N-1: a[i] == a[0])", &[3, 4, 5]);
    assert!(all_equal.contains("a[at] == a[at-1]"), "{all_equal}");
    assert_eq!(
        under("N <= 50", &[12, 13, 14]).split(';').next(),
        Some("N <= 50")
    );
}

#[test]
fn a_subtask_may_keep_to_the_first_letters() {
    let format = r#"line s of "a-z" length 1..200"#;
    let tests = suite(format, &["s.length=max", "s=ab s.length=max"]);
    let samples = samples(&tests);
    let rule = "all(at in 0..len(s)-1: s[at] <= 'b')";
    let truth = InputFormat::parse(format)
        .unwrap()
        .constrained(rule)
        .unwrap();
    let accepts = &mut silent(&truth);
    let inference = infer(&samples).unwrap();
    assert_eq!(
        inference.probe_constraints(&samples, &[3, 4, 5], accepts),
        [rule]
    );
}

#[test]
fn a_validator_corrects_bounds_and_properties() {
    let truth = "line N in 2..300 line a[N] in -50..700 sorted";
    let validator = InputFormat::parse(truth).unwrap();
    let files = ["4\n10 25 70 150\n"];
    let mut inference = inference(&files).unwrap();
    assert_eq!(
        checked(&inference, &files),
        "line N in 1..10 line a[N] in 1..150"
    );
    inference
        .probe(&samples(&files), None, &mut silent(&validator))
        .unwrap();
    assert_eq!(checked(&inference, &files), truth);
}

/// What is inferred from `files` with the help of the validator `truth`.
pub(super) fn probed(truth: &InputFormat, files: &[impl AsRef<[u8]>]) -> String {
    let mut inference = inference(files).unwrap();
    inference
        .probe(&samples(files), None, &mut silent(truth))
        .unwrap();
    checked(&inference, files)
}

fn draws(format: &InputFormat, seeds: std::ops::Range<u64>) -> Vec<Vec<u8>> {
    let generator = Generator::new(format, Version::Two, "random", &[]).unwrap();
    let draw = |seed| generator.generate(&mut Rng::new(seed), &|| false).unwrap();
    seeds.map(draw).collect()
}

#[test]
fn rules_that_a_validator_insists_on_are_found() {
    for truth in [
        "line N in 3..99 require N % 2 == 1 line a[N] in 1..1000",
        "line s of \"BV\" length 2..100 require len(s) % 2 == 0",
        "line s of \"a-z\" length 1..30, K in 1..40 require len(s) <= K",
        "line N in 1..10, X in 1..300 line a[N] in 1..100 require sum(a) >= X",
        "line N in 3..30 line a[N] in 0..10^6 require all(i in 2..N-1: a[i] + a[i-2] >= 2 * a[i-1])",
        "line N in 2..9 grid d[N][N] in 0..50 require all(i in 0..N-1: d[i][i] == 0) \
         require all(i in 0..N-1, j in 0..N-1: d[i][j] == d[j][i])",
        "line H in 3..20, W in 3..20 grid g[H][W] of \".#\" \
         require all(r in 0..H-1: g[r][0] == '#' and g[r][W-1] == '#') \
         require all(c in 0..W-1: g[0][c] == '#' and g[H-1][c] == '#')",
        "line N in 2..90, M in 0..45 graph g[M] on 1..N simple degree <= 1: u, v",
        "line N in 2..40, M in N..60, S in 1..N graph g[M] on 1..N directed reachable from S: u, v",
        "line N in 1..50, M in 1..50 rows r[M]: x in -N..N, y in -N..N \
         require all(i in 0..M-1: x[i] != 0 and y[i] != 0)",
        "line s of \"ab\" length 1..50 line Q in 1..30 rows r[Q]: x in 1..len(s), w in 1..999",
        "line N in 1..200 line a[N] in 1..1000 require sum(a) <= 5000",
        "line N in 1..12, M in 1..6 rows r[N]: s of \"01\" length M distinct",
        "line N in 1..30, M in 100..999 rows r[N] disjoint: l in 1..M, h in l..M",
        "line A in 1..9 require A != 3 and A != 7 line N in 1..20 line a[N] in 1..99",
        "line N in 1..9, K in 2..9 rows r[N]: s of \"A-Z\" length 1..8 \
         require all(i in 0..N-1, j in 0..len(s[i])-1: s[i][j] < 'A' + K)",
        "line N in 2..10, M in 1..40 graph g[M] on 1..40 simple: u, v \
         require all(i in 0..M-1: u[i] <= 4 * N and v[i] <= 4 * N)",
        "line N in 1..30 var last = 0 \
         repeat N { line t in 1..1000, K in 1..5, a[K] in 1..9 require t > last set last = t }",
        "line N in 1..200 repeat N { line token(d in 1..31 digits 2, \"/\", m in 1..12 digits 2) \
         require d <= 30 + (m + m / 8) % 2 require m != 2 or d <= 28 }",
    ] {
        let validator = InputFormat::parse(truth).unwrap();
        let found = probed(&validator, &draws(&validator, 0..20));
        for input in draws(&InputFormat::parse(&found).unwrap(), 100..130) {
            assert!(validator.validate(&input).is_ok(), "{truth}\n{found}");
        }
    }
}

#[test]
fn a_word_that_a_validator_insists_on_is_fixed() {
    let fixed = InputFormat::parse(r#"line "Hello!""#).unwrap();
    assert_eq!(probed(&fixed, &["Hello!\n"]), r#"line "Hello!""#);
    let free = InputFormat::parse(r#"line s of "!-~" length 1..10"#).unwrap();
    assert!(probed(&free, &["Hello!\n"]).contains("length 1..10"));
}

#[test]
fn a_rounded_bound_is_taken_back_where_a_rule_hinders_bisection() {
    let truth = "line N in 2..9 line a[N] in 0..1 require a[0] == 1 and a[N-1] == 0";
    let files = ["2\n1 0\n", "3\n1 1 0\n"];
    let found = probed(&InputFormat::parse(truth).unwrap(), &files);
    assert!(found.contains("a[N] in 0..1 "), "{found}");
}

#[test]
fn a_habit_of_the_files_is_not_taken_for_a_rule() {
    let open = "line N in 2..40 line a[N] in 1..3 require all(i in 1..N-1: a[i] != a[i-1])";
    let habit = InputFormat::parse(&format!("{open} require N % 2 == 0")).unwrap();
    let found = probed(&InputFormat::parse(open).unwrap(), &draws(&habit, 0..20));
    assert!(found.contains("a[at] != a[at-1]"), "{found}");
    assert!(!found.contains('%'), "{found}");
}

#[test]
fn letters_that_no_file_has_join_the_alphabet_if_the_validator_takes_them() {
    let words = |alphabet| InputFormat::parse(&format!("line s of \"{alphabet}\" length 1..200"));
    let files = draws(&words("a-qstuw-z").unwrap(), 0..40);
    for alphabet in ["a-z", "a-qstuw-z"] {
        let found = probed(&words(alphabet).unwrap(), &files);
        assert!(found.contains(&format!("\"{alphabet}\"")), "{found}");
    }
}

#[test]
fn refusals_that_no_rule_explains_bring_no_chance_rules() {
    let truth = "line N in 1..9 line a[N] in 1..1000 require a[0] % 9 == 4";
    let files = ["1\n4\n", "3\n13 1000 1\n", "9\n22 5 1 7 9 3 3 8 2\n"];
    let found = probed(&InputFormat::parse(truth).unwrap(), &files);
    assert!(!found.contains("require"), "{found}");
}

#[test]
fn a_subtask_has_no_bound_on_the_ends_of_edges() {
    let truth = "line N in 1..400, M in 1..40 graph g[M] on 1..1600 simple: u, v \
                 require all(i in 0..M-1: u[i] <= 4 * N and v[i] <= 4 * N)";
    let truth = InputFormat::parse(truth).unwrap();
    let mut files = draws(&truth, 0..20);
    files.push(b"1 2\n1 2\n4 2\n".to_vec());
    let mut inference = inference(&files).unwrap();
    inference
        .probe(&samples(&files), None, &mut silent(&truth))
        .unwrap();
    let format = InputFormat::parse(&inference.format()).unwrap();
    let constraints = inference.constraints(&[20]);
    assert!(inference.format().contains("graph") && !constraints.is_empty());
    for constraint in constraints {
        assert!(format.constrained(&constraint).is_ok(), "{constraint}");
    }
}

#[test]
fn what_the_files_always_show_is_dropped_if_the_validator_allows_otherwise() {
    let open = "line N in 1..50, M in 1..50 line a[N] in 1..1000 line b[M] in 1..1000";
    let habits = "line N in 1..50, M in N..50 line a[N] in 1..1000 sorted \
                  line b[M] in 1..1000 distinct";
    let files = draws(&InputFormat::parse(habits).unwrap(), 0..60);
    let unprobed = inferred(&files);
    for habit in ["M in N..", "sorted", "distinct"] {
        assert!(unprobed.contains(habit), "{unprobed}");
    }
    assert_eq!(probed(&InputFormat::parse(open).unwrap(), &files), open);
}

#[test]
fn a_validator_bounds_a_count_that_is_not_written() {
    let truth = "repeat N in 2..40 until eof { line x in 0..500, y in 0..500 }";
    let validator = InputFormat::parse(truth).unwrap();
    let files = ["300 7\n90 400\n", "55 60\n70 31\n0 0\n200 41\n12 99\n"];
    assert_eq!(probed(&validator, &files), truth);
}

#[test]
fn a_habit_is_dropped_even_if_chance_seldom_breaks_it() {
    let source = "line N in 2..100, M in N-1..100, S in 1..N
        graph g[M] on 1..N loopless connected: u, v";
    let habit = source.replace("S in 1..N", "S in 1..N-1");
    let recipes = [
        "N=max S=max M=max",
        "N=2..9",
        "N=40..60 M=N S=max",
        "M=N-1 S=max",
    ];
    let truth = InputFormat::parse(source).unwrap();
    let format = probed(&truth, &suite(&habit, &recipes));
    let format = InputFormat::parse(&format).unwrap();
    assert!(
        format.validate(b"2 1 2\n1 2\n").is_ok(),
        "{}",
        format.source()
    );
}

/// A validator of `n` and a list below it, with a rule that no draw meets. `say` words a value that is out of range.
fn talkative(most: i128, say: Say) -> impl FnMut(&[u8]) -> Option<Result<(), String>> {
    move |input| {
        let values: Vec<i128> = str::from_utf8(input)
            .ok()?
            .split_whitespace()
            .flat_map(str::parse)
            .collect();
        for (position, &value) in values.iter().enumerate() {
            let (name, high) =
                [("count", most), ("key", 1000), ("item", values[0])][position.min(2)];
            if !(2..=high).contains(&value) {
                return Some(Err(say(name, value, high)));
            }
        }
        let is_file = FILES.iter().any(|it| it.as_bytes() == input);
        Some(is_file.then_some(()).ok_or("bad key".into()))
    }
}

const FILES: [&str; 3] = [
    "3 970\n2 2 2\n",
    "5 97\n3 2 2 3 2\n",
    "6 194\n2 3 3 2 2 3\n",
];

type Say = fn(&str, i128, i128) -> String;

#[test]
fn names_and_bounds_are_read_from_refusals() {
    let files = FILES;
    let sayings: [Say; 2] = [
        |name, value, high| {
            format!(
                "Integer parameter [name={name}] equals to {value}, violates the range [2, {high}]"
            )
        },
        |name, value, high| {
            format!("1:1: Expected {name}: integer between 2 and {high}, found {value}")
        },
    ];
    for say in sayings {
        let mut inference = inference(&files).unwrap();
        inference
            .probe(&samples(&files), None, &mut talkative(7, say))
            .unwrap();
        let format = checked(&inference, &files);
        assert!(
            format.starts_with("line count in 2..7, key in 2..1000 line item[count] in 2..count"),
            "{format}"
        );
        let constraints =
            inference.probe_constraints(&samples(&files), &[0], &mut talkative(4, say));
        assert_eq!(constraints[0], "count <= 4");
    }
}

#[test]
fn a_validator_that_wraps_large_values_around_still_shows_its_bound() {
    let files = ["-7\n", "800\n"];
    let mut inference = inference(&files).unwrap();
    inference
        .probe(&samples(&files), None, &mut |input| {
            let value: i128 = str::from_utf8(input).ok()?.trim().parse().ok()?;
            let is_valid = (-1000..=1000).contains(&(value as i32));
            Some(is_valid.then_some(()).ok_or(String::new()))
        })
        .unwrap();
    assert_eq!(checked(&inference, &files), "line A in -1000..1000");
}

#[test]
fn a_stated_bound_yields_only_to_the_validators_own_words() {
    let statement = casewright_infer::Statement::read(
        "## Input\nThe first line has $n$ ($2 \\le n \\le 50$) and $k$ ($2 \\le k \\le 1000$). \
         The second line has $n$ integers $a_i$ ($2 \\le a_i \\le n$).",
    );
    let first_line = |ask: casewright_infer::Ask<'_>| {
        let samples = samples(&FILES);
        let mut inference = statement.infer(&samples).unwrap();
        inference.probe(&samples, Some(&statement), ask).unwrap();
        inference.format().lines().next().unwrap().to_owned()
    };
    let stated = "line n in 2..50, k in 2..1000  # statement";
    let only_files = &mut |input: &[u8]| {
        let is_file = FILES.iter().any(|it| it.as_bytes() == input);
        Some(is_file.then_some(()).ok_or(String::new()))
    };
    assert_eq!(first_line(only_files), stated);
    let say: Say = |name, value, high| format!("{name} is {value}, outside 2..{high}");
    assert_eq!(first_line(&mut talkative(99, say)), stated);
    assert!(first_line(&mut talkative(7, say)).starts_with("line n in 2..7, k in 2..1000  # "));
}

#[test]
fn a_graph_is_connected_only_if_the_validator_says_so() {
    let format = |property| {
        format!("line N in 2..50, M in 0..200 graph g[M] on 1..N simple {property}: u, v")
    };
    let tests = suite(&format("connected"), &["N=20..50", "N=2..9", "N=max M=max"]);
    let under = |property| probed(&InputFormat::parse(&format(property)).unwrap(), &tests);
    assert!(under("connected").contains("simple connected:"));
    assert!(under("").contains("simple:"), "{}", under(""));
}

#[test]
fn words_that_name_an_earlier_list_are_drawn_from_it_while_the_validator_insists() {
    let people =
        r#"line N in 2..30, M in 1..30  rows people[N]: name of "a-z" length 2..9 distinct"#;
    let pairs = "rows pairs[M]: a from name, b from name  require all(i in 0..M-1: a[i] != b[i])";
    let strict = format!("{people} {pairs}");
    let tests = suite(&strict, &["", "N=max M=max"]);
    let samples = samples(&tests);
    let probed = |truth: &str| {
        let truth = InputFormat::parse(truth).unwrap();
        let mut inference = infer(&samples).unwrap();
        inference
            .probe(&samples, None, &mut silent(&truth))
            .unwrap();
        inference.format()
    };
    let format = probed(&strict);
    assert_eq!(format.matches(" from s").count(), 2, "{format}");
    assert!(format.contains(" != "), "{format}");
    let word = r#"of "a-z" length 2..9"#;
    let format = probed(&format!("{people} rows pairs[M]: a {word}, b {word}"));
    assert!(!format.contains(" from s"), "{format}");
}

#[test]
fn a_few_dozen_words_are_listed_where_the_validator_takes_no_others() {
    let cards = itertools::iproduct!(["2", "7", "10", "J", "A"], ["C", "D", "H", "S"]);
    let cards = Vec::from_iter(cards.map(|(rank, suit)| format!("\"{suit}{rank}\"")));
    let format = format!("line N in 0..9, hand[N] of {{{}}}", cards.join(", "));
    let tests = suite(&format, &["", "N=max", "N=8", "N=7", "N=0"]);
    let samples = samples(&tests);
    let truth = InputFormat::parse(&format).unwrap();
    let mut inference = infer(&samples).unwrap();
    assert!(!inference.format().contains("\"H10\""));
    inference
        .probe(&samples, None, &mut silent(&truth))
        .unwrap();
    assert!(
        inference.format().contains("\"H10\""),
        "{}",
        inference.format()
    );
}
