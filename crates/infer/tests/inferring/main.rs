//! Inference: what it reads into one sample, what it recovers from a suite, and that the files always meet it.

mod patterns;
mod phrases;
mod printing;
mod probing;
mod promises;
mod statements;

use casewright_generators::kit::Rng;
use casewright_generators::{Cases, Explorer, Generator, Version};
use casewright_infer::{InferError, Inference, Sample, infer};
use casewright_validators::{InputFormat, ReadOptions};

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
    printing::assert_round_trip(&format);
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
    let format = InputFormat::parse(format).unwrap();
    let mut rng = Rng::new(1);
    let mut tests = Vec::new();
    for recipe in recipes {
        let arguments: Vec<_> = recipe.split_whitespace().collect();
        let generator = Generator::new(&format, Version::One, "random", &arguments).unwrap();
        tests.extend((0..3).map(|_| generator.generate(&mut rng, &|| false).unwrap()));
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
fn four_words_keep_their_own_lengths() {
    let word = |name, length| format!(r#"line {name} of "BGR" length {length}..{length} "#);
    let words = [("s", "M"), ("t", "N"), ("u", "M"), ("v", "N")];
    let words = words.map(|(name, length)| word(name, length)).concat();
    let format = format!("line N in 1..100, M in 1..100 {words}");
    let found = inferred(&suite(&format, &["", "N=max", "M=max"]));
    assert_eq!(found.matches(" length M").count(), 2, "{found}");
    assert_eq!(found.matches(" length N").count(), 2, "{found}");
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
fn files_of_any_format_meet_what_is_inferred_from_them() {
    let mut rng = Rng::new(2);
    for format in printing::formats_under("generators") {
        let explorer = Explorer::new(&format, Cases::guessed(&format));
        for count in [2, 8] {
            let files = (0..count).filter_map(|_| explorer.explore(400, &mut rng));
            inferred(&files.collect::<Vec<_>>());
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
        let kinds = rng.range(2..=tokens.len());
        let widest = rng.range(1..=4);
        let count = rng.range(1..=6);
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

#[test]
fn a_number_below_a_grid_is_no_row_of_it() {
    let sample = "3 4\n#..#\n....\n.#..\n2\n1 1 2\n2 1 3\n";
    let format = inferred(&[sample]);
    assert!(format.contains(r##"[N][M] of "#." line K"##), "{format}");
}
