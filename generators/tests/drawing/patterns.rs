//! Patterns give valid inputs at any scale, and recipes that make those inputs again.

use super::{assert_valid, generator, parse};
use casewright_generators::{Cases, Explorer, Patterns, Version, kit::Rng};

const FORMATS: [&str; 8] = [
    include_str!("../formats/arrays.format"),
    include_str!("../formats/cases.format"),
    include_str!("../formats/graphs.format"),
    include_str!("../formats/queries.format"),
    include_str!("../formats/rows.format"),
    include_str!("../formats/totals.format"),
    include_str!("../formats/wide.format"),
    include_str!("../formats/words.format"),
];

#[test]
fn most_patterns_give_a_valid_input_and_its_recipe() {
    let (mut made, mut wanted) = (0, 0);
    for source in FORMATS {
        let (format, mut rng) = (parse(source), Rng::new(1));
        let patterns = Patterns::of(&Explorer::new(&format, Cases::stated(&format)));
        let mut tried = patterns.worst_cases(20);
        let first = patterns.any(&mut rng);
        tried.extend((0..10).map(|_| patterns.mutate(&first, &mut rng)));
        let draw = |it| patterns.draw(it, Version::Two, 20_000, &mut |_| Rng::new(7), &|| false);
        let drawn: Vec<_> = tried.iter().filter_map(draw).collect();
        assert!(!drawn.is_empty(), "{source}");
        (made, wanted) = (made + drawn.len(), wanted + tried.len());
        for (arguments, input) in drawn {
            assert_valid(&format, &input);
            let recipe = format!("random {}", arguments.join(" "));
            let again = generator(&format, Version::Two, recipe.trim());
            assert_eq!(again.generate(&mut Rng::new(7), &|| false).unwrap(), input);
        }
    }
    assert!(3 * made > 2 * wanted, "{made} of {wanted}");
}

fn worst_recipes(source: &str) -> Vec<String> {
    let format = parse(source);
    let patterns = Patterns::of(&Explorer::new(&format, Cases::stated(&format)));
    let recipe = |pattern| patterns.arguments(&pattern, None).join(" ");
    patterns.worst_cases(48).into_iter().map(recipe).collect()
}

#[test]
fn worst_cases_have_one_large_case_and_many_small_ones() {
    let recipes = worst_recipes(
        "cases T in 1..10^4 { line N in 1..10^5 total <= 10^5  line a[N] in 1..10^9 }",
    );
    for wanted in [
        "N=max T=min a=max",
        "N=max T=max",
        "N=min T=min a=min",
        "N=max T=min a.shape=anti-libstdc++",
    ] {
        assert!(recipes.contains(&wanted.into()), "{wanted}: {recipes:?}");
    }
}

#[test]
fn a_path_meets_queries_between_its_ends() {
    let recipes = worst_recipes(
        "line N in 2..10^5, Q in 1..10^5  tree e on 1..N: u, v  rows q[Q]: a in 1..N, b in 1..N",
    );
    let wanted = "N=max Q=max a.shape=long:0 e.shape=path";
    assert!(recipes.contains(&wanted.into()), "{recipes:?}");
}
