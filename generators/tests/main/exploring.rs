//! Mutation, shrinking and invalid inputs, one construct at a time.

use super::{assert_valid, draw, explorer, parse};
use casewright_generators::{Cases, Retest, kit::Rng};

/// A format, its least input, and the invalid inputs that are its own.
const CONSTRUCTS: &[(&str, &str, &[&str])] = &[
    (
        "cases T in 1..9 { line x in 1..9 total <= 20 }",
        "1\n1\n",
        &["T-too-high", "x-just-over-total"],
    ),
    (
        r#"cases T in 1..9 until "0 0" { line a in 0..5, b in 1..5 }"#,
        "0 1\n0 0\n",
        &["T-too-low", "T-too-high"],
    ),
    (
        "repeat K in 1..9 until eof { line x in 1..9 }",
        "1\n",
        &["K-too-high"],
    ),
    (
        "line a[K in 2..9 until eol] in 0..9",
        "0 0\n",
        &["K-too-low", "K-too-high"],
    ),
    (
        r#"line w[3] of {"up", "left", "right"}"#,
        "up up up\n",
        &["w-misspelled"],
    ),
    (
        r#"line names[2] of "a-z" length 1..5 distinct  line who from names"#,
        "a b\na\n",
        &["who-misspelled"],
    ),
    (
        r#"text title of "a-z " length 1..30"#,
        "a\n",
        &["title-too-high", "title-misspelled"],
    ),
    (
        r#"line token(h in 0..23 digits 2, ":", m in 0..59 digits 2)"#,
        "00:00\n",
        &["h-misspelled", "m-too-high"],
    ),
    (
        r#"line Q in 2..30  var size = 0
           repeat Q { choose q { line "1", x in 1..9 set size = size + 1
                                 line "2" require size > 0 set size = size - 1 } }"#,
        "2\n1 1\n2\n",
        &["broken-rule"],
    ),
    ("line p in 10..10^9 prime", "11\n", &["p-not-prime"]),
    (
        "line x in 2..999, y in 2..999  require gcd(x, y) == 1",
        "2 3\n",
        &["broken-rule"],
    ),
    (
        r#"line s of "()[]" length 2..40 balanced"#,
        "()\n",
        &["s-not-balanced"],
    ),
    (
        "line N in 2..20, M in 1..30  graph g[M] on 1..N bipartite degree <= 3: u, v",
        "2 1\n1 2\n",
        &["g-not-bipartite", "g-degree-too-high"],
    ),
    (
        "line N in 2..20, M in 1..30  graph g[M] on 1..N loopless: u, v",
        "2 1\n1 2\n",
        &["g-loop"],
    ),
    (
        r#"line H in 1..9, W in 1..9  grid g[H][W] of ".#" connected ".""#,
        "1 1\n.\n",
        &["g-disconnected"],
    ),
    (
        "line N in 3..12  rows p[N] convex: x in 0..99, y in 0..99",
        "3\n0 0\n1 0\n0 1\n",
        &["p-not-convex"],
    ),
    (
        "line N in 2..12  rows r[N] disjoint: l in 0..99, h in l..99",
        "2\n0 0\n1 1\n",
        &["r-not-disjoint"],
    ),
    (
        "line N in 3..12  rows p[N] polygon: x in 0..99, y in 0..99",
        "3\n0 0\n0 1\n1 0\n",
        &["p-not-polygon"],
    ),
    (
        "line K in 2..30  rows s[K] distinct (r, c): r in 1..9, c in 1..9, d in 1..4",
        "2\n1 1 1\n1 2 1\n",
        &["s-r-c-repeated"],
    ),
    (
        r#"line H in 1..9, W in 1..9  grid map[H][W] of "x."  line K in 2..20
           rows s[K] distinct (r, c): r in 1..H, c in 1..W, d in 1..4 where map[r-1][c-1] == '.'"#,
        "1 2\n..\n2\n1 1 1\n1 2 1\n",
        &["s-r-c-repeated", "broken-rule", "r-too-low", "c-too-high"],
    ),
    (
        "line N in 2..30, K in 2..N  line a[N] in 1..K covering",
        "2 2\n1 2\n",
        &["a-not-covering", "a-too-high"],
    ),
    (
        "line N in 1..9, p[N] of (x in 1..9, y in x..9) distinct",
        "1 1 1\n",
        &["y-too-low", "p-repeated"],
    ),
    (
        "line N in 2..20  tree t on 1..N as lists",
        "2\n1 2\n1 1\n",
        &["t-not-symmetric", "t_to-too-high"],
    ),
    (
        "line N in 2..9  graph g[M in 1..20] on 1..N directed acyclic as lists",
        "2\n1 2\n0\n",
        &["g-cyclic", "M-too-low"],
    ),
    (
        "line N in 2..9  graph g on 1..N simple connected as matrix",
        "2\n0 1\n1 0\n",
        &["g-not-symmetric", "g-not-simple"],
    ),
    (
        r#"line Q in 2..30  var keys = {}
           repeat Q { choose q { line "1", x in 1..999 require not has(keys, x) add x to keys
                                 line "2", x in 1..999 require has(keys, x) remove x from keys } }"#,
        "2\n1 1\n2 1\n",
        &["broken-rule", "broken-rule-2"],
    ),
    (
        r#"line N in 2..9  rows p[N]: name of "a-c" length 1..3  var bag = []
           add name[i] to bag for i in 0..N-1
           repeat 2 { line gone of "a-c" length 1..3 require has(bag, gone) remove gone from bag }"#,
        "2\na\na\na\na\n",
        &["broken-rule"],
    ),
    (
        "line K in 0..9  if K > 0 { line a[K] in 1..9 } else { line x in 0..9, y in 0..9 }",
        "1\n1\n",
        &["wrong-branch", "a-too-high", "y-too-low"],
    ),
    (
        r#"line s matching "[a-z]+(,[a-z]+)+" length 1..30"#,
        "a,a\n",
        &["s-not-matching", "s-misspelled", "s-too-high"],
    ),
    (
        "line n in -10^60..10^60",
        "0\n",
        &["n-too-low", "n-too-high", "n-misspelled"],
    ),
];

#[test]
fn mutations_are_valid_and_often_new() {
    for (source, ..) in CONSTRUCTS {
        let format = parse(source);
        let explorer = explorer(&format);
        let (mut rng, mut changed) = (Rng::new(1), 0);
        for _ in 0..30 {
            let parent = explorer.explore(1000, &mut rng).expect(source);
            let record = format.record(&parent).unwrap();
            for child in (0..10).filter_map(|_| explorer.mutate(&record, 2000, &mut rng)) {
                assert_valid(&format, &child);
                changed += usize::from(child != parent);
            }
        }
        assert!(changed > 100, "{source}: {changed} of 300");
    }
}

#[test]
fn shrinking_offers_only_valid_inputs_and_ends_at_the_least() {
    let mut missed = Vec::new();
    for (source, least, _) in CONSTRUCTS {
        let (format, start) = (parse(source), draw(source, "random"));
        let explorer = explorer(&format);
        let shrunk = explorer.shrink(start.as_bytes(), &mut |candidate| {
            assert_valid(&format, candidate);
            Retest::Fails
        });
        // Several inputs may be as small as each other.
        let letters = |text: &[u8]| {
            let mut letters = text.to_vec();
            letters.sort_unstable();
            letters
        };
        if letters(&shrunk) != letters(least.as_bytes()) {
            missed.push((source, String::from_utf8(shrunk).unwrap()));
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn each_construct_has_invalid_inputs_of_its_own() {
    let mut missing = Vec::new();
    for &(source, _, names) in CONSTRUCTS {
        let (format, mut wanted) = (parse(source), names.to_vec());
        for violation in explorer(&format).violations() {
            if let Some(input) = &violation.input {
                assert_eq!(format.validate(input).unwrap_err().rule, violation.rule);
                wanted.retain(|name| *name != violation.name);
            }
        }
        missing.extend(wanted.into_iter().map(|name| (source, name)));
    }
    assert!(missing.is_empty(), "{missing:#?}");
}

#[test]
fn a_grown_input_keeps_its_things_on_their_cells() {
    let format =
        parse(r#"line H in 1..40, W in 1..40  grid map[H][W] of ".x*"  line r in 1..H, c in 1..W"#);
    let (explorer, mut rng) = (explorer(&format), Rng::new(1));
    let mut input = b"2 3\n.x.\nx.*\n2 3\n".to_vec();
    while let Some(larger) = explorer.grow(&format.record(&input).unwrap(), 9000, &mut rng) {
        input = larger;
    }
    let text = String::from_utf8(input).unwrap();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[0], "40 40");
    let (row, column) = lines[41].split_once(' ').unwrap();
    let [row, column] = [row, column].map(|it| it.parse::<usize>().unwrap());
    assert_eq!(lines[row].as_bytes()[column - 1], b'*');
}

#[test]
fn joined_graphs_keep_their_edges_apart() {
    let format =
        parse("line N in 1..9, M in 0..9, K in 1..5  graph g[M] on 1..N simple: u, v, w in 1..9");
    let [path, edge] =
        ["3 2 4\n1 2 7\n2 3 8\n", "2 1 5\n2 1 9\n"].map(|it| format.record(it.as_bytes()).unwrap());
    let joined = explorer(&format).join([&path, &edge], 9000, &mut Rng::new(1));
    assert_eq!(joined.unwrap(), b"5 3 4\n1 2 7\n2 3 8\n5 4 9\n");
}

#[test]
fn traits_tell_of_branches_things_and_sets() {
    let format = parse(
        r#"line K in 1..9  rows s[K] distinct (r, c): r in 1..9, c in 1..9, d in 1..4
           var keys = {}
           repeat 3 { line x in 1..9  if x < 5 { add x to keys } else { remove x - 4 from keys } }"#,
    );
    let told = |input: &str| {
        let mut traits = explorer(&format).traits(&format.record(input.as_bytes()).unwrap());
        traits.retain(|it| {
            ["s ", "keys ", "x < 5 "]
                .iter()
                .any(|start| it.starts_with(start))
        });
        traits.join("; ")
    };
    assert_eq!(
        told("2\n1 1 1\n2 2 1\n1\n1\n2\n"),
        "x < 5 holds; s has two corner to corner; keys is given what it has"
    );
    assert_eq!(
        told("1\n1 1 1\n1\n5\n5\n"),
        "x < 5 holds; x < 5 fails; keys lacks what is removed; keys is empty after a removal"
    );
}

#[test]
fn cases_come_apart_and_go_together() {
    for source in [
        "cases T in 3..9 { line N in 1..5  line a[N] in 1..9 }",
        r#"cases T in 3..9 until "0" { line N in 1..5  line a[N] in 1..9 }"#,
        "cases T in 3..9 until eof { line N in 1..5  line a[N] in 1..9 }",
    ] {
        let (format, input) = (parse(source), draw(source, "random T=4"));
        let cases = Cases::stated(&format).unwrap();
        let parts = cases.split(input.as_bytes());
        assert_eq!((parts.len(), cases.capacity()), (4, (3, 9)));
        assert_eq!(cases.join(&parts), input.as_bytes());
    }
}
