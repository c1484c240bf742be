//! Inference: what it reads into one sample, what it recovers from a suite, and that the files always meet it.

use casewright_generators::infer::{InferError, Inference, Sample, infer};
use casewright_generators::kit::Rng;
use casewright_generators::{Generator, Plan, Version, explore};
use casewright_validators::{Format, InputFormat, ReadOptions};

fn samples(files: &[impl AsRef<[u8]>]) -> Vec<Sample<'static>> {
    let sample = |(index, file): (usize, &_)| {
        Sample::from_bytes(format!("{index}.in"), AsRef::<[u8]>::as_ref(file).to_vec())
    };
    files.iter().enumerate().map(sample).collect()
}

fn inference(files: &[impl AsRef<[u8]>]) -> Result<Inference, InferError> {
    infer(&samples(files))
}

/// The statements on one line, once every file has been seen to meet them.
fn checked(inference: &Inference, files: &[impl AsRef<[u8]>]) -> String {
    let text = inference.format();
    let format = InputFormat::parse(&text).unwrap_or_else(|error| panic!("{text}\n{error:?}"));
    for file in files {
        if let Err(fault) = format.read_bytes(file.as_ref(), ReadOptions::default()) {
            panic!(
                "{text}\n{fault:?}\n{}",
                String::from_utf8_lossy(file.as_ref())
            );
        }
    }
    let statements = text.lines().filter(|line| !line.starts_with('#'));
    let statements = statements.map(|line| line.split("  # ").next().unwrap().trim());
    statements.collect::<Vec<_>>().join(" ").trim().to_owned()
}

fn inferred(files: &[impl AsRef<[u8]>]) -> String {
    checked(&inference(files).unwrap(), files)
}

/// Three tests for each recipe.
fn suite(format: &str, recipes: &[&str]) -> Vec<Vec<u8>> {
    let (format, mut rng) = (Format::parse(format).unwrap(), Rng::new(1));
    let mut tests = Vec::new();
    for recipe in recipes {
        let plan = Plan::random(&format, &recipe.split_whitespace().collect::<Vec<_>>()).unwrap();
        tests.extend((0..3).map(|_| plan.generate(&mut rng).unwrap()));
    }
    tests
}

#[test]
fn one_sample_gets_the_simplest_reading() {
    for (sample, format) in [
        ("3\n10 70 25\n", "line N in 1..10 line a[N] in 1..100"),
        ("5\n3 1 5 2 4\n", "line N in 1..10 line a[N] permutation"),
        (
            "4\n1 2\n2 3\n2 4\n",
            "line N in 1..10 tree edges on 1..N: u, v",
        ),
        ("2\n11 12 13 14\n", "line N in 1..10 line a[2*N] in 1..100"),
        (
            "2 3\n.#.\n#..\n",
            "line N in 1..10, M in 1..10 grid s[N][M] of \"#.\"",
        ),
        (
            "2 4\n1011\n1100\n",
            "line N in 1..10, M in 1..10 grid s[N][M] of \"01\"",
        ),
        ("6\nbanana\n", "line N in 1..10 line s of \"a-z\" length N"),
        (
            "0.25 -1.50\n",
            "line A in 0..10 decimals 2, B in -10..-1 decimals 2",
        ),
        (
            "4 4\n2 1\n2 3\n3 4\n4 2\n",
            "line N in 1..10, M in 1..10 graph edges[M] on 1..N simple connected: u, v",
        ),
        (
            "5 3\n90 20 70 10 40\n1 5\n2 4\n3 3\n",
            "line N in 1..10, M in 1..10 line a[N] in 1..100 rows items[M]: l in 1..N, r in l..N",
        ),
        (
            "2\n3\n40 50 60\n2\n70 80\n",
            "cases T in 1..10 { line N in 1..10 line a[N] in 1..100 }",
        ),
        (
            "3\n70\n30 80\n80 10 20\n",
            "line N in 1..10 repeat i in 1..N { line a[i] in 1..100 }",
        ),
        (
            "4\npush 50\npush 70\npop\npush 20\n",
            "line Q in 1..10 repeat Q { choose query { line \"pop\" line \"push\", x in 1..100 } }",
        ),
    ] {
        assert_eq!(inferred(&[sample]), format, "{sample}");
    }
}

#[test]
fn a_suite_gives_back_the_format_that_made_it() {
    for (format, recipes) in [
        (
            "line N in 1..2000 line a[N] in -10^9..10^9",
            &["N=1", "", "N=max"][..],
        ),
        (
            "line N in 1..500 line a[N] in 1..10^6 distinct sorted",
            &["N=1", "N=max", "N=max a=1..5000"],
        ),
        (
            "line N in 2..1000 tree edges on 1..N: u, v, w in 1..100",
            &["N=2", "", "N=max"],
        ),
        (
            "line N in 2..1000 line a[i in 1..N-1] in 1..i",
            &["N=2", "", "N=max"],
        ),
        (
            "line N in 1..50, M in 1..30 grid g[N][M] in 0..1",
            &["N=1 M=1", "", "N=max M=max"],
        ),
        (
            "line N in 1..1000, M in 1..500 rows items[M]: l in 1..N, r in l..N",
            &["N=1 M=1", "N=5", "", "N=max M=max"],
        ),
        (
            "line N in 1..1000, M in 1..500 rows items[M]: l in 0..N-1, r in l+1..N, x in 0..r-l-1",
            &["N=1 M=1", "N=5", "", "N=max M=max"],
        ),
        (
            "line N in 1..1000, Q in 1..500 repeat Q { choose query { \
             line \"1\", x in 1..N, y in 0..10^9 line \"2\", l in 1..N, r in l..N } }",
            &["N=1 Q=1", "N=3 y=max", "y=0", "N=max Q=max"],
        ),
    ] {
        assert_eq!(inferred(&suite(format, recipes)), format);
    }
}

#[test]
fn totals_products_and_graph_properties_are_found() {
    let cases = "line T in 1..100 repeat T { line N in 1..1000 total <= 1000 line a[N] in 0..9 }";
    let found = inferred(&suite(cases, &["T=1 N=max", "T=max N=max", "T=max N=1"]));
    assert!(
        found.starts_with("cases T in 1..100 { line N in 1..1000 total <= 1000"),
        "{found}"
    );

    let graphs = "line T in 1..100 repeat T { line N in 2..1000 total <= 1000, M in 1..30 \
                  rows e[M]: u in 1..N, v in 1..N }";
    let found = inferred(&suite(graphs, &["T=1 N=max", "T=max N=max", "T=max N=2"]));
    assert!(found.contains("N in 2..1000 total <= 1000"), "{found}");

    let grid = "line N in 1..900, M in 1..900 require N * M <= 900 grid g[N][M] of \".#\"";
    let found = inferred(&suite(grid, &["N=max", "N=1 M=max", "N=30 M=30"]));
    assert!(found.contains("require N * M <= 900"), "{found}");

    for properties in ["simple connected", "directed simple acyclic"] {
        let graph = format!("line N in 2..100, M in 1..900 graph g[M] on 1..N {properties}: u, v");
        let found = inferred(&suite(&graph, &["N=max M=99", "N=max M=max", "N=9"]));
        assert!(
            found.ends_with(&format!("on 1..N {properties}: u, v")),
            "{found}"
        );
    }
}

#[test]
fn inputs_without_counts_end_with_a_sentinel_the_file_or_the_line() {
    let sentinel = ["2\n15 17\n3\n11 12 19\n0\n", "1\n14\n0\n"];
    assert_eq!(
        inferred(&sentinel),
        "cases T in 1..10 until \"0\" { line N in 1..10 line a[N] in 1..100 }"
    );
    let pairs = ["70 20\n30 40\n55 16\n", "19 91\n"];
    assert_eq!(
        inferred(&pairs),
        "repeat N in 1..10 until eof { line x in 1..100, y in 1..100 }"
    );
    assert_eq!(
        inferred(&["70 20 30\n", "19\n"]),
        "line a[N in 1..10 until eol] in 1..100"
    );
}

#[test]
fn a_large_file_corrects_what_the_small_ones_suggest() {
    // In the small file either value could be the count.
    let large = format!("7 30000\n{}\n", vec!["500"; 30_000].join(" "));
    let found = inferred(&["2 2\n100 200\n", &large]);
    assert!(
        found.starts_with("line A in 1..10, N in 1..30000 line a[N]"),
        "{found}"
    );
}

#[test]
fn guesses_and_choices_are_marked() {
    let text = inference(&["2 2\n17 40\n"]).unwrap().format();
    assert!(
        text.contains("line a[N] in 1..100  # guessed from a = 17..40"),
        "{text}"
    );
    assert!(
        text.contains("could also be read as:\n#   line A in 1..10, N in 1..10\n"),
        "{text}"
    );
}

#[test]
fn layout_makes_no_difference() {
    let clean = inferred(&["3\n10 70 25\n"]);
    let utf16: Vec<u8> = "\u{feff}3\n10 70 25\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(inferred(&[utf16]), clean);
    for typed in [
        "\u{feff}3\r\n10 70 25\r\n",
        "3\r10 70 25",
        " 3 \n\n10\t70\u{a0}25  \n\n",
    ] {
        assert_eq!(inferred(&[typed]), clean, "{typed:?}");
    }
}

#[test]
fn what_no_format_describes_is_refused_with_its_place() {
    let error = |files: &[&str]| inference(files).err().unwrap().to_string();
    assert!(error(&["1\nok\n", "1\n통행료\n"]).starts_with("1.in:2: "));
    assert!(error(&["", " \n"]).contains("no file holds any text"));
    assert!(error(&[]).contains("no file holds any text"));
}

#[test]
fn a_subtask_gets_the_bounds_that_set_it_apart() {
    let format = "line N in 1..5000 line a[N] in 1..10^9";
    let tests = suite(format, &["N=93..100", "N=max a=1..20", "N=max"]);
    let inference = inference(&tests).unwrap();
    assert_eq!(inference.constraints(&[0, 1, 2]), ["N <= 100"]);
    assert_eq!(inference.constraints(&[3, 4, 5]), ["a <= 20"]);
    assert!(inference.constraints(&[6, 7, 8]).is_empty());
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
    let sample = |test| Sample::from_bytes("", test);
    let samples: Vec<_> = tests.into_iter().map(sample).collect();
    let inference = infer(&samples).unwrap();
    let under = |rule: &str, members: &[usize]| {
        let truth = Format::parse(format).unwrap().constrained(rule).unwrap();
        let accepts = &mut |input: &[u8]| Some(truth.validate(input).is_ok());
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
fn a_validator_corrects_bounds_and_properties() {
    let truth = "line N in 2..300 line a[N] in -50..700 sorted";
    let (validator, files) = (Format::parse(truth).unwrap(), ["4\n10 25 70 150\n"]);
    let mut inference = inference(&files).unwrap();
    assert_eq!(
        checked(&inference, &files),
        "line N in 1..10 line a[N] in 1..150"
    );
    inference.probe(&samples(&files), &mut |input| {
        Some(validator.validate(input).is_ok())
    });
    assert_eq!(checked(&inference, &files), truth);
}

/// What is inferred from `files` with the help of the validator `truth`.
fn probed(truth: &InputFormat, files: &[impl AsRef<[u8]>]) -> String {
    let mut inference = inference(files).unwrap();
    inference.probe(&samples(files), &mut |input| {
        Some(truth.validate(input).is_ok())
    });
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
    inference.probe(&samples(&files), &mut |it| Some(truth.validate(it).is_ok()));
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
fn numbers_within_a_token_get_ranges_of_their_own() {
    assert_eq!(
        inferred(&["07:30 12:05\n"]),
        "line token(s_1 in 0..23 digits 2, \":\", s_2 in 0..59 digits 2), \
         token(t_1 in 0..23 digits 2, \":\", t_2 in 0..59 digits 2)"
    );
    assert_eq!(
        inferred(&["2\n3/4 70\n12/7 50\n"]),
        "line N in 1..10 repeat N { line token(s_1 in 1..100, \"/\", s_2 in 1..10), x in 1..100 }"
    );
    // No one width explains both paddings.
    assert!(!inferred(&["2\n03/4\n7/4\n"]).contains("token"));
}

#[test]
fn the_mark_between_two_numbers_may_vary() {
    assert_eq!(
        inferred(&["3+4\n", "10-2\n", "7*7\n"]),
        r#"line token(s_1 in 1..10, s_mark1 of "*+-", s_2 in 1..10)"#
    );
}

#[test]
fn a_subtask_may_keep_a_value_far_below_the_size_that_bounds_it() {
    let format = "line N in 1..1000, K in 1..N line a[N] in 1..9";
    let files = suite(format, &["N=max K=15", "N=max K=max", "N=5 K=max"]);
    assert_eq!(inference(&files).unwrap().constraints(&[0, 1]), ["A <= 15"]);
}

#[test]
fn long_queries_are_found_after_an_array_and_a_tree() {
    let format = "line N in 2..300, Q in 1..300 line a[N] in 0..10 tree t on 0..N-1: u, v \
        repeat Q { choose q { line \"0\", x in 0..N-1, y in 0..N-1, z in 0..N-1, w in 0..N-1 \
        line \"1\", p in 0..N-1, s in 0..10 line \"2\", c in 0..N-1, d in 0..N-1 } }";
    let found = inferred(&suite(format, &["N=290..300 Q=280..300", "N=5 Q=7"]));
    assert!(found.contains("u, v repeat Q { choose"), "{found}");
}

#[test]
fn the_first_round_may_have_an_empty_list() {
    let format = "line N in 3..30, B in 500..900 repeat i in 1..N { line w in 100..999, K in 0..i-1 \
                  line a[K] in 1..i-1 }";
    let found = inferred(&suite(format, &["N=max", "N=9"]));
    assert!(found.contains("repeat i in 1..N {"), "{found}");
}

#[test]
fn a_word_before_a_map_is_no_row_of_it() {
    let format = "line H in 2..9, W in 2..9 line s of \"LR\" length 1..30 grid g[H][W] of \".#\"";
    let found = inferred(&suite(format, &["H=max", "H=3", "W=4"]));
    assert!(found.ends_with("[N][M] of \"#.\""), "{found}");
}

#[test]
fn powers_of_ten_are_numbers() {
    assert!(inferred(&["5\n1 10 100 1000 10000\n"]).contains("a[N] in 1..10000"));
}

#[test]
fn a_size_may_share_a_limit_with_a_value_that_sizes_nothing() {
    let format = "line N in 1..900, B in 1..900 require N * B <= 900 line a[N] in 0..9";
    let found = inferred(&suite(format, &["N=max", "N=1 B=max", "N=30 B=30"]));
    assert!(found.contains("require N * A <= 900"), "{found}");
}

#[test]
fn a_position_among_the_edges_of_a_tree_stays_two_below_its_size() {
    let format = "line N in 2..50, M in 1..300 rows asked[M]: edge in 0..N-2, value in 1..10^9";
    let found = inferred(&suite(format, &["N=max M=max", "N=2", "N=9"]));
    assert!(found.contains("x in 0..N-2"), "{found}");
}

#[test]
fn a_tag_is_not_taken_for_the_count_of_the_values_after_it() {
    let file = "6\n0 40 7\n1 3 90 12\n1 8 25 60\n0 77 31\n1 2 14 5\n0 19 50\n";
    let format = inference(&[file]).unwrap().format();
    assert!(format.contains("line \"0\", "), "{format}");
}

#[test]
fn a_validator_bounds_a_count_that_is_not_written() {
    let truth = "repeat N in 2..40 until eof { line x in 0..500, y in 0..500 }";
    let validator = InputFormat::parse(truth).unwrap();
    let files = ["300 7\n90 400\n", "55 60\n70 31\n0 0\n200 41\n12 99\n"];
    assert_eq!(probed(&validator, &files), truth);
}

#[test]
fn files_of_any_format_meet_what_is_inferred_from_them() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats");
    let mut rng = Rng::new(2);
    for name in [
        "arrays", "cases", "graphs", "queries", "rows", "totals", "wide", "words",
    ] {
        let text = std::fs::read_to_string(format!("{folder}/{name}.format")).unwrap();
        let format = Format::parse(&text).unwrap();
        for count in [2, 8] {
            let files: Vec<_> = (0..count)
                .filter_map(|_| explore(&format, 400, &mut rng))
                .collect();
            inferred(&files);
        }
    }
}

#[test]
fn arbitrary_tokens_meet_what_is_inferred_from_them() {
    let tokens = [
        "0", "1", "1", "2", "2", "3", "4", "-1", "007", "1.50", "a", "S", "\"", "'", "-", "\\",
        "(()", "1:2", "07:30", "12:59", "-1/2",
    ];
    let mut rng = Rng::new(3);
    for _ in 0..80 {
        let (kinds, widest, count) = (
            rng.range(2..=tokens.len()),
            rng.range(1..=4),
            rng.range(1..=6),
        );
        let mut file = || {
            let mut text = String::new();
            for _ in 0..rng.range(1..=5) {
                let line: Vec<_> = (0..rng.range(1..=widest))
                    .map(|_| *rng.pick(&tokens[..kinds]))
                    .collect();
                text += &(line.join(" ") + "\n");
            }
            text
        };
        inferred(&(0..count).map(|_| file()).collect::<Vec<_>>());
    }
}
