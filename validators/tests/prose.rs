//! The limits that a statement gets from a format.

use casewright_validators::InputFormat;
use casewright_validators::prose::{self, Language};

fn limits(source: &str, language: Language) -> Vec<String> {
    prose::limits(&InputFormat::parse(source).unwrap(), language)
}

#[test]
fn constants_rules_of_forms_and_decimals_are_spelled_out() {
    let source = r#"
        const MAX = 1000
        line N in 1..MAX, K in 1..MAX-N, x in 0..1 decimals 2
        require N * K <= MAX or x == 0
        repeat N {
          choose query {
            line "1", l in 1..N, r in 1..N  require l <= r
            line "2", l in 1..N, r in 0..9
          }
        }"#;
    let expected = [
        "1 ≤ N ≤ 1000",
        "1 ≤ K ≤ 1000-N",
        "0 ≤ x ≤ 1",
        "x has exactly 2 decimals",
        "N * K ≤ 1000 or x = 0",
        "1 ≤ l ≤ N",
        "in a line that begins with 1: 1 ≤ r ≤ N",
        "in a line that begins with 1: l ≤ r",
        "in a line that begins with 2: 0 ≤ r ≤ 9",
    ];
    assert_eq!(limits(source, Language::English), expected);
    let korean = limits(source, Language::Korean);
    assert_eq!(
        korean[3..5],
        ["x: 소수점 아래 정확히 2자리", "N * K ≤ 1000 또는 x = 0"]
    );
}

#[test]
fn each_construct_has_words_in_both_languages() {
    for (source, english, korean) in [
        (
            "cases T in 1..9 until eof { line x in 1..9 }",
            "T is the number of cases",
            "테스트 케이스의 수",
        ),
        (
            "line a[K in 1..9 until eol] in 0..9",
            "K is the length of its list",
            "나열된 값의 수",
        ),
        (
            r#"line way of {"left", "right"}"#,
            "way is one of left, right",
            "left, right 중 하나",
        ),
        (
            r#"line s[2] of "ab", who from s"#,
            "one of the words in s",
            "s에 있는 단어",
        ),
        (
            r#"text s of " a-z" length 0..9"#,
            "s consists of a-z and spaces",
            "a-z 및 공백",
        ),
        (
            r#"line token(h in 0..23 digits 2, "h")"#,
            "zeros to 2 digits",
            "0으로 채운 2자리",
        ),
        (
            "const FULL = 9  var left = FULL  line x in 1..left",
            "left starts at 9",
            "left의 처음 값: 9",
        ),
        (
            r#"var n = 0  choose op { line "push"  set n = n + 1 }"#,
            "begins with push: n becomes n + 1",
            "n의 다음 값: n + 1",
        ),
        (
            "graph g[2] on 1..3 directed reachable from 1: u, v",
            "reached from vertex 1",
            "정점 1에서 모든 정점",
        ),
        (
            "line a[2] in 1..9  repeat 2 { line x in 1..9 distinct from a }",
            "x are distinct\nx is none of the values of a",
            "a에 없는 값",
        ),
        ("line p in 2..99 prime", "p is a prime", "소수"),
        (
            r#"line s of "()" length 2..8 balanced"#,
            "s is a balanced",
            "올바른 괄호",
        ),
        (
            "const D = 3 tree t on 1..9 degree <= D: u, v",
            "every vertex ≤ 3",
            "차수 ≤ 3",
        ),
        (
            "graph g[2] on 1..9 bipartite: u, v",
            "is bipartite",
            "이분 그래프",
        ),
        (
            "graph g[2] on 1..9 loopless: u, v",
            "no loops",
            "루프는 없다",
        ),
        (
            r#"grid g[2][2] of ".#" connected ".""#,
            "that hold \".\" form one region",
            "상하좌우",
        ),
        (
            "rows p[3] convex: x in 0..9, y in 0..9",
            "strictly convex",
            "볼록 다각형",
        ),
        (
            "rows p[3] polygon: x in 0..9, y in 0..9",
            "simple polygon",
            "단순 다각형",
        ),
        (
            "line a[3] in 0..9 require sum(a) >= 2",
            "sum(a) ≥ 2",
            "sum(a) ≥ 2",
        ),
        (
            r#"line s of "<=:" length 3 require s != "<=:""#,
            "s ≠ \"<=:\"",
            "s ≠ \"<=:\"",
        ),
    ] {
        for (language, wanted) in [(Language::English, english), (Language::Korean, korean)] {
            let text = limits(source, language).join("\n");
            assert!(text.contains(wanted), "{source}\n{text}");
        }
    }
}

#[test]
fn constraints_show_values_and_totals() {
    let format =
        InputFormat::parse("const SMALL = 10  cases T in 1..9 { line N in 1..99 }").unwrap();
    let narrow = format.constrained("N <= SMALL").unwrap();
    let narrow = narrow.constrained("N.total <= 2 * SMALL").unwrap();
    let expected = ["N ≤ 10", "the sum of N in one input ≤ 2 * 10"];
    assert_eq!(prose::constraints(&narrow, Language::English), expected);
}

#[test]
fn bounds_are_set_in_tex() {
    for (bound, expected) in [
        ("2*10^5", r"2 \cdot 10^{5}"),
        ("10^12", "10^{12}"),
        ("2e5", r"2 \cdot 10^{5}"),
        ("BIG", "10^{18}"),
        ("998_244_353", "998244353"),
        ("2^(N+1) - 1", "2^{N+1}-1"),
        ("2^2^N", "2^{2^{N}}"),
        ("BIG^N", "(10^{18})^{N}"),
        ("min(N * (N-1) / 2, BIG)", r"\min(N \cdot (N-1)/2,10^{18})"),
        ("len(my_word) % 7", r"|\mathit{my\_word}| \bmod 7"),
    ] {
        let source = format!("const BIG = 10^18 line N in 1..9, my_word of \"a\", x in 0..{bound}");
        let format = InputFormat::parse(&source).unwrap();
        let x = format.variables()[2];
        assert_eq!(prose::bound_in_tex(x, &x.high), expected);
    }
}

#[test]
fn a_constraint_that_is_one_range_or_one_fold_is_put_in_words() {
    let format = InputFormat::parse("line N in 1..99 line a[N] in -99..99").unwrap();
    for (constraint, expected) in [
        ("a in -9..9", "-9 ≤ a ≤ 9"),
        (
            "all(i in 0..N-1: a[i] == i)",
            "for all 0 ≤ i ≤ N-1: a[i] = i",
        ),
        (
            "any(i in 0..N-1, j in 0..i: a[j] >= min(N, 5))",
            "for some 0 ≤ i ≤ N-1, 0 ≤ j ≤ i: a[j] ≥ min(N, 5)",
        ),
        (
            "all(i in 0..N-1: a[i] > 0) or all(i in 0..N-1: a[i] < 0)",
            "all(i in 0..N-1: a[i] > 0) or all(i in 0..N-1: a[i] < 0)",
        ),
    ] {
        let narrow = format.constrained(constraint).unwrap();
        assert_eq!(prose::constraints(&narrow, Language::English), [expected]);
    }
}
