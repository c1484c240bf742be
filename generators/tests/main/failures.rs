//! An impossible recipe names what is in its way, and nothing else.

use super::{failure, generator, parse};
use casewright_generators::{DrawError, Version, kit::Rng};
use std::cell::Cell;

#[test]
fn the_rule_and_the_arguments_that_clash_are_named() {
    let source = r#"
        line N in 1..2e5, M in 1..2e5, K in 1..9
        require K != 5 else "five is unlucky"
        require N * M <= 10^6
        line a[N] in 1..10^9
        require sum(a) <= 10^9"#;
    for (recipe, named, innocent) in [
        (
            "random N=2000 M=2000 K=1",
            ["N * M <= 10^6", "`N=2000`", "`M=2000`"],
            ["K", "sum"],
        ),
        (
            "random N=9 K=5",
            ["K != 5", "five is unlucky", "`K=5`"],
            ["N", "sum"],
        ),
        (
            "random N=2e5 a=10^4..10^5 K=1",
            ["sum(a) <= 10^9", "`N=2e5`", "`a=10^4..10^5`"],
            ["M", "K"],
        ),
    ] {
        let message = failure(source, recipe).to_string();
        assert!(named.iter().all(|it| message.contains(it)), "{message}");
        assert!(!innocent.iter().any(|it| message.contains(it)), "{message}");
    }
}

#[test]
fn what_a_property_implies_is_named() {
    for (source, recipe, named) in [
        (
            "line N in 1..99  line a[N] in 1..99 distinct",
            "random N=50 a=1..9",
            "a is distinct",
        ),
        (
            "line N in 1..9, M in 0..99  graph g[M] on 1..N simple: u, v",
            "random N=4 M=7",
            "g (simple)",
        ),
        (
            "line N in 1..9, M in 0..99  graph g[M] on 1..N connected: u, v",
            "random N=9 M=3",
            "must connect g",
        ),
        (
            r#"line s of "()" length 1..9 balanced"#,
            "random s.length=7",
            "its length is even",
        ),
        (
            r#"line N in 1..1e5  line s[N] of "a-z" length 1..9 distinct"#,
            "random N=99 s.length=1..2 s=a-c",
            "s is distinct",
        ),
        ("line p in 2..99 prime", "random p=24..28", "p is prime"),
        (
            "line N in 3..999  rows p[N] convex: x in 0..9, y in 0..9",
            "random N=99",
            "must fit its coordinates",
        ),
    ] {
        let message = failure(source, recipe).to_string();
        assert!(message.contains(named), "{message}");
        let mut arguments = recipe.split(' ').skip(1);
        assert!(arguments.all(|it| message.contains(it)), "{message}");
    }
}

#[test]
fn an_input_past_the_limit_is_refused_before_it_is_drawn() {
    let error = failure("line N in 1..10^9  line a[N] in 1..10^9", "random N=max");
    assert_eq!(error, DrawError::TooLong { megabytes: 1024 });
}

#[test]
fn a_large_draw_ends_as_soon_as_it_is_told_to() {
    for source in [
        "line a[10^8] in 1..9",
        "line a[10^6] in 1..9  require all(i in 1..10^6-1: a[i] != a[i-1])",
        "repeat 10^8 { line x in 1..9 }",
        "rows r[10^6]: l in 1..99, h in l..99",
    ] {
        for version in [Version::One, Version::Two] {
            let (format, asked) = (parse(source), Cell::new(0));
            let stop = || asked.replace(asked.get() + 1) >= 5;
            let outcome = generator(&format, version, "random").generate(&mut Rng::new(0), &stop);
            let length = outcome.map(|input| input.len());
            assert_eq!(length, Err(DrawError::Interrupted), "{version:?}: {source}");
        }
    }
}

#[test]
fn the_first_sampler_gives_up_on_a_tally_without_listing_every_miscount() {
    let format = parse(
        "line a[10^5] in 1..10^5
         require all(value in 1..10^5: count(at in 0..10^5-1: a[at] == value) <= 1)",
    );
    let asked = Cell::new(0);
    let stop = || asked.replace(asked.get() + 1) >= 50;
    let outcome = generator(&format, Version::One, "random").generate(&mut Rng::new(0), &stop);
    assert!(outcome.is_err());
}

#[test]
fn a_recipe_is_called_impossible_where_that_is_proved() {
    for (source, recipe) in [
        ("line N in 1..99  require N % 2 == 0", "random N=7"),
        ("line a[5] in 1..3 distinct", "random"),
        ("line a in 1..9, b in 1..9  require a * b == 11", "random"),
        (
            "cases T in 1..9 { line p in 2..99 prime }",
            "random p=24..28",
        ),
        (
            "cases T in 1..9 { line N in 1..9 total <= 20 }",
            "random T=3 N=7",
        ),
        (
            "line N in 1..9  line a[N] in 1..5  require sum(a) == 46",
            "random",
        ),
    ] {
        let error = failure(source, recipe);
        assert!(
            matches!(error, DrawError::Impossible(_)),
            "{source}: {error}"
        );
    }
}

#[test]
fn without_a_proof_the_sampler_only_gives_up() {
    for (source, recipe, named) in [
        // 123456789 would do, but nothing leads to it.
        (
            "line x in 1..10^18  require x * x % (10^18 + 9) == 123456789^2",
            "random x=1..10^17",
            "x * x %",
        ),
        (
            "line N in 3..999  rows p[N] convex: x in 0..9, y in 0..9",
            "random N=19",
            "must fit its coordinates",
        ),
    ] {
        let error = failure(source, recipe);
        assert!(matches!(error, DrawError::GaveUp(_)), "{source}: {error}");
        assert!(error.to_string().contains(named), "{error}");
    }
}
