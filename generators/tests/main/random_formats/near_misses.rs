//! Inputs on which the exported validator could go wrong, and which chance would seldom find.

use super::Subject;
use super::exported::Exported;
use casewright_validators::InputFormat;

/// A format, its valid inputs and its invalid ones. A `/` ends a line.
type Row = (
    &'static str,
    &'static [&'static str],
    &'static [&'static str],
);

const ROWS: &[Row] = &[
    (
        "rows ranges[2] disjoint: l in 1..9, r in 1..9",
        &["4 5/1 3/", "1 1/2 2/"],
        &["3 5/1 3/", "1 9/4 4/"],
    ),
    (
        "rows s[2] distinct (r, c): r in 1..2, d in 1..2, c in 1..2",
        &["1 1 1/1 1 2/"],
        &["1 1 2/1 2 2/"],
    ),
    (
        "line N in 0..3, K in 0..3  line a[N] in 1..K covering",
        &["0 0//", "3 2/2 1 2/"],
        &["0 1//", "3 3/1 3 3/"],
    ),
    (
        "line K in 0..2, p[K] of (x in 1..9, y in x..9)  line q[K] of (u in 0..1, v in 0..1)",
        &["0//", "1 2 3/0 1/"],
        &["0/", "0 //", "1/2 3/0 1/", "1 3 2/0 1/", "1 2 3 4/0 1/"],
    ),
    (
        "line N in 0..3  graph g[M in 0..2] on 1..N simple as lists",
        &["0/", "3/2 3 2/1 1/1 1/", "2/0/0/"],
        &[
            "2/1 2/0/",
            "2/0/1 1/",
            "2/1 1/0/",
            "2/2 2 2/2 1 1/",
            "3/2 2 3/2 1 3/2 1 2/",
            "1//",
        ],
    ),
    (
        "line N in 0..3  graph g[0] on 2..N directed as lists",
        &["0/", "2/0/"],
        &["0/0/"],
    ),
    (
        "graph g[2] on 0..1 directed as lists",
        &["2 1 1/0/", "1 0/1 0/"],
        &["1 1/0/", "1 2/1 0/", "02 1 1/0/"],
    ),
    (
        "tree t on 1..3 as matrix",
        &["0 1 1/1 0 0/1 0 0/"],
        &[
            "0 1 1/1 0 0/0 0 0/",
            "1 1 0/1 0 0/0 0 0/",
            "0 2 1/2 0 0/1 0 0/",
        ],
    ),
    (
        r#"graph g on 1..2 simple directed as matrix of "NY""#,
        &["NY/NN/", "NN/NN/"],
        &["YN/NN/", "N Y/N N/", "NYN/NN/", "NY/"],
    ),
    (
        r#"var bag = []  line s[3] of "ab" length 1..2, t[3] of "ab" length 1..2
           add s[i], t[i] to bag for i in 0..1  remove s[2], t[2] from bag
           require size(bag) == 1 and has(bag, s[0], t[0])"#,
        &["a a a b b b/", "a b b b a a/"],
        &["a b a b a b/", "a a ab ba ba a/"],
    ),
    (
        "var seen = {}  repeat 3 { line x in 0..50  add x to seen
           require count(i in 0..40: has(seen, i)) == size(seen) }",
        &["1/2/1/"],
        &["1/2/50/"],
    ),
    (
        "cases T in 2..2 { line a[2] in 0..9  rows r[1]: x in 0..sum(a) }",
        &["2/0 1/1/4 5/9/"],
        &["2/4 5/9/0 1/2/"],
    ),
    (
        r#"line K in 0..2  if K == 1 { line x in 1..9 } else if K == 2 { line "no" }"#,
        &["0/", "1/5/", "2/no/"],
        &["0//", "1/no/", "2/"],
    ),
    (
        r#"text s matching "([ab]+( [ab]+)*)?" length 0..5"#,
        &["/", "ab a/"],
        &[" /", "a  b/", "ab /", "ab aba/", "a\0/"],
    ),
    (
        "line n in -10^40..10^40-1",
        &[
            "0/",
            "-10000000000000000000000000000000000000000/",
            "9999999999999999999999999999999999999999/",
        ],
        &[
            "-0/",
            "01/",
            "-/",
            "1-/",
            "-10000000000000000000000000000000000000001/",
            "10000000000000000000000000000000000000000/",
        ],
    ),
];

fn subject(seed: usize, text: &str) -> Subject {
    Subject {
        seed: seed as u64,
        format: InputFormat::parse(text).unwrap_or_else(|error| panic!("{error}")),
    }
}

#[test]
fn the_exported_validator_agrees_on_near_misses() {
    let subjects = ROWS.iter().enumerate();
    let subjects: Vec<_> = subjects.map(|(index, row)| subject(index, row.0)).collect();
    let exported = Exported::compile(&subjects);
    for (subject, &(text, valid, invalid)) in subjects.iter().zip(ROWS) {
        for (inputs, expected) in [(valid, true), (invalid, false)] {
            for input in inputs {
                let bytes = input.replace('/', "\n").into_bytes();
                assert_eq!(
                    exported.agreed_verdict(subject, &bytes),
                    expected,
                    "{text}: {input}"
                );
            }
        }
    }
}

#[test]
fn the_exported_validator_works_a_fold_out_once() {
    // Each of these would otherwise take more steps than a formula may.
    let text = "line N in 1..10^5  line a[N] in 1..9  require all(i in 0..N-1: a[i] <= sum(a))
                rows r[N]: x in 1..sum(a)
                repeat N { line y in 0..10^6 distinct from a  require y > max(a) }";
    let subject = subject(0, text);
    let count = 40_000;
    let numbers = (10..10 + count).map(|number| format!("{number}\n"));
    let input = format!("{count}\n{}1\n", "1 ".repeat(count - 1))
        + &"7\n".repeat(count)
        + &numbers.collect::<String>();
    let exported = Exported::compile(std::slice::from_ref(&subject));
    assert!(exported.agreed_verdict(&subject, input.as_bytes()));
}

#[test]
fn the_exported_validator_goes_on_with_folds_over_the_earlier_rows() {
    let text = "cases T in 1..2 {
          line N in 1..10^5  rows q[N]: t in 1..2, x in 1..3
          require all(i in 0..N-1: sum(j in 0..i: (3 - 2 * t[j]) * x[j]) >= 0)
          require all(i in 1..N-1: x[i] <= max(j in 0..i-1: x[j]) + 1 and min(j in 0..i: x[j]) == x[0])
          require all(i in 0..N-1: t[i] == 1 or
            count(j in 0..i-1: t[j] == 1 and x[j] == x[i]) > count(j in 0..i-1: t[j] == 2 and x[j] == x[i]))
          require all(i in 0..N-1: x[i] < 3 or any(j in 0..i: x[j] * t[j] == 4) and all(j in 0..i: x[j] * t[j] < 6))
        }";
    let subject = subject(0, text);
    let exported = Exported::compile(std::slice::from_ref(&subject));
    let verdict = |pairs: usize, end: &str| {
        let rows = "1 1\n2 1\n".repeat(pairs) + end;
        let first = format!("40\n{}", "1 2\n".repeat(40));
        let input = format!("2\n{first}{}\n{rows}", rows.lines().count());
        exported.agreed_verdict(&subject, input.as_bytes())
    };
    assert!(verdict(49_000, "1 2\n2 2\n1 3\n"));
    assert!(!verdict(100, "2 1\n"));
    assert!(!verdict(100, "1 3\n"));
    assert!(!verdict(100, "1 2\n2 1\n"));
    assert!(!verdict(100, "1 2\n1 3\n"));
    assert!(!verdict(100, "1 2\n2 2\n1 3\n2 3\n"));
}

#[test]
fn the_exported_validator_looks_equal_elements_up() {
    let text = r#"line N in 1..10^5  rows cells[N]: r in 0..999, c in 0..999
        require all(i in 0..N-1, j in 0..i-1: r[j] != r[i] or c[j] != c[i])
        line a[i in 1..50] in 0..9, s of "ab" length 50
        repeat 20 {
          line x in 0..9, k in 0..50
          require count(i in 0..49: a[i+1] + 1 == x) == k or count(i in 0..49: s[i] == x + 90) == k
          require all(i in 1..50: i > 10 * x or a[i] != 90 / x)
        }"#;
    let subject = subject(0, text);
    let exported = Exported::compile(std::slice::from_ref(&subject));
    let verdict = |count: usize, last_cell: &str, last_query: &str| {
        let cells = (1..count).map(|cell| format!("{} {}\n", cell / 1000, cell % 1000));
        let cells: String = cells.collect();
        let (list, word) = ("1 2 2 3 3 ".repeat(10), "a".repeat(49));
        let queries = "2 10\n3 20\n7 49\n".repeat(6) + "0 0\n";
        let input = format!("{count}\n{cells}{last_cell}\n{list}{word}b\n{queries}{last_query}\n");
        exported.agreed_verdict(&subject, input.as_bytes())
    };
    assert!(verdict(40_000, "0 0", "8 1"));
    assert!(!verdict(100, "0 1", "8 1"));
    assert!(!verdict(100, "0 99", "8 1"));
    assert!(verdict(100, "1 99", "4 20"));
    assert!(!verdict(100, "1 99", "4 19"));
    assert!(!verdict(100, "1 99", "7 48"));
}
