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
