//! What the arguments of a recipe mean.

use super::{draw, draws, generator, numbers, parse, rows};
use casewright_generators::{Generator, Version, kit::Rng};

#[test]
fn an_argument_may_be_a_formula_over_earlier_values() {
    let source = "line N in 1..1000, K in 0..N  line a[N] in 1..10^9  line S in 0..10^12";
    let input = draw(source, "random N=max/2 K=N/2 a=1..N S=sum(a)");
    let (header, rows) = (input.lines().next().unwrap(), rows(&input));
    assert_eq!(header, "500 250");
    assert!(rows[0].iter().all(|value| (1..=500).contains(value)));
    assert_eq!(rows[1], [rows[0].iter().sum::<i64>()]);
}

#[test]
fn max_is_the_greatest_value_that_the_rules_leave() {
    let source = "line N in 1..10^5, M in 1..10^5  require N * M <= 10^6";
    assert_eq!(draw(source, "random N=max M=max"), "100000 10\n");
    assert_eq!(draw(source, "random N=max M=2000"), "500 2000\n");
}

#[test]
fn a_total_is_shared_among_the_cases() {
    let source = "cases T in 1..4 { line N in 1..100 total <= 100 }";
    assert_eq!(draw(source, "random T=max N=max"), "4\n25\n25\n25\n25\n");
}

#[test]
fn an_argument_holds_in_every_form_that_has_its_name() {
    let source =
        r#"line Q in 1..99  repeat Q { choose q { line "1", x in 1..99  line "2", x in 1..99 } }"#;
    let queries = rows(&draw(source, "random Q=max x=1..9"));
    assert!(queries.iter().all(|query| query[1] <= 9));
    assert!(queries.iter().any(|query| query[0] == 2));
    let queries = rows(&draw(source, "random Q=max q.1.x=7 q.2.x=8"));
    assert!(queries.iter().all(|query| query[1] == query[0] + 6));
}

#[test]
fn version_one_warns_of_a_form_that_ignores_an_argument() {
    let format = parse(r#"choose q { line "1", x in 1..99  line "2", x in 1..50 }"#);
    let warnings = |version, recipe| generator(&format, version, recipe).warnings();
    assert!(warnings(Version::One, "random x=40..60")[0].contains("ignores `x=40..60`"));
    assert!(warnings(Version::One, "random x=40..50").is_empty());
    assert!(warnings(Version::Two, "random x=40..60").is_empty());
}

#[test]
fn a_corner_that_the_rules_exclude_becomes_the_nearest_that_exists() {
    let source = "line N in 1..100, M in 1..100  require N != M";
    let corner = |index| numbers(&draw(source, &format!("boundary corner={index}")));
    assert_eq!(
        [0, 1, 2, 3].map(corner),
        [[1, 2], [100, 1], [1, 100], [100, 99]]
    );
}

#[test]
fn only_stated_cases_get_a_corner_each() {
    let cases = draw("cases T in 1..9 { line a in 1..5, b in 1..5 }", "boundary");
    let mut corners = rows(&cases);
    corners.sort();
    assert_eq!(corners, [[1, 1], [1, 5], [5, 1], [5, 5]]);
    for input in draws(
        "line N in 1..9  repeat N { line x in 1..5 }",
        "boundary",
        20,
    ) {
        assert!([1, 9].contains(&numbers(&input)[0]));
    }
}

#[test]
fn version_two_draws_what_version_one_cannot() {
    for (source, recipe) in [
        (
            "line a[2] in 0..10^9  require sum(i in 0..1: a[i]) == 10^9",
            "random",
        ),
        ("line N in 1..9  line a[N] in 1..99", "random a=1..N"),
        ("line p in 2..99 prime", "random"),
    ] {
        let format = parse(source);
        let input = generator(&format, Version::One, recipe).generate(&mut Rng::new(0), &|| false);
        assert_eq!(input.unwrap(), draw(source, recipe).as_bytes());
    }
}

#[test]
fn streaming_gives_the_same_bytes_in_pieces() {
    let source = "line N in 1..10^5  line a[N] in -10^9..10^9";
    let (format, mut pieces) = (parse(source), Vec::new());
    let generator = generator(&format, Version::Two, "random N=max");
    let mut write = |piece: &[u8]| pieces.push(piece.to_vec());
    generator
        .stream(&mut Rng::new(0), &|| false, &mut write)
        .unwrap();
    assert!(pieces.len() > 1);
    assert_eq!(pieces.concat(), draw(source, "random N=max").as_bytes());
}

#[test]
fn a_bad_argument_is_refused_with_its_cause() {
    let format = parse(r#"line N in 1..9  line a[N] in 1..99, s of "ab" length N, K in 1..9"#);
    for (argument, cause) in [
        ("N", "`N` is not KEY=VALUE"),
        ("n=5", "did you mean `N`?"),
        ("N=10", "10 is outside 1..9"),
        ("N=5..2", "the range 5..2 is empty"),
        ("N=K", "`K`"),
        ("a=1:x", "the weight `x` is not a whole number"),
        ("a=1:0", "this allows no value"),
        ("s=c", "`c` is not in"),
        ("a.shape=sortd", "did you mean `sorted`?"),
        ("a.shape=sorted:3", "takes no parameter"),
    ] {
        let refusal = Generator::new(&format, Version::Two, "random", &[argument]).unwrap_err();
        assert!(refusal.to_string().contains(cause), "{refusal}");
    }
}
