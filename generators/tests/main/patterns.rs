//! Patterns give valid inputs at any scale, and recipes that make those inputs again.

use super::{assert_valid, explorer, formats, generator, parse};
use casewright_generators::{Patterns, Version, kit::Rng};

#[test]
fn most_patterns_give_a_valid_input_and_its_recipe() {
    let (mut made, mut wanted) = (0, 0);
    for (name, format) in formats() {
        let mut rng = Rng::new(1);
        let patterns = Patterns::of(&explorer(&format));
        let mut tried = patterns.worst_cases(20);
        let first = patterns.any(&mut rng);
        tried.extend((0..10).map(|_| patterns.mutate(&first, &mut rng)));
        let draw = |it| patterns.draw(it, Version::Two, 2000, &mut |_| Rng::new(7), &|| false);
        let drawn: Vec<_> = tried.iter().filter_map(draw).collect();
        assert!(!drawn.is_empty(), "{name}");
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
    let patterns = Patterns::of(&explorer(&format));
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

#[test]
fn marked_vertices_lie_at_the_leaves_of_a_broom() {
    let recipes = worst_recipes(
        "line N in 2..10^5, K in 1..N  line a[K] in 1..N distinct  tree e on 1..N: u, v",
    );
    let wanted = "K=max/2 N=max a=max/2+1..max e.shape=broom e.shuffle=edges";
    assert!(recipes.contains(&wanted.into()), "{recipes:?}");
}

#[test]
fn a_bound_on_the_values_of_a_list_is_plainly_at_its_greatest() {
    let recipes = worst_recipes("line N in 1..10^5, K in 1..10^9  line a[N] in 1..K");
    let wanted = "K=max N=max a.shape=sorted";
    assert!(recipes.contains(&wanted.into()), "{recipes:?}");
}

#[test]
fn only_a_number_that_may_be_any_vertex_is_put_on_the_first() {
    let star = |high| {
        let source = format!("line N in 2..99, K in 1..{high}  tree e on 1..N: u, v");
        let mut recipes = worst_recipes(&source).into_iter();
        recipes.find(|it| it.ends_with("star")).unwrap()
    };
    assert_eq!(star("N"), "K=min N=max e.shape=star");
    assert_eq!(star("N-1"), "N=max e.shape=star");
}

#[test]
fn a_change_fills_only_the_parts_that_a_pattern_leaves_plain() {
    let format = parse("line N in 1..99  line a[N] in 1..9  line K in 1..9");
    let patterns = Patterns::of(&explorer(&format));
    let changes = patterns.single_changes();
    let change = |word: &str| {
        let has_word = |it: &&_| patterns.arguments(it, None).iter().any(|it| it == word);
        changes.iter().find(has_word).unwrap()
    };
    let both = |own, other| patterns.arguments(&change(own).or(change(other)), None);
    assert_eq!(both("a=max", "K=min"), ["K=min", "N=max", "a=max"]);
    assert_eq!(both("a=max", "a=min"), ["N=max", "a=max"]);
}

#[test]
fn each_size_has_a_cap_of_its_own() {
    let format = parse("line N in 1..100, M in 5..50  grid g[N][M] in 0..9");
    let patterns = Patterns::of(&explorer(&format));
    let largest = &patterns.worst_cases(2)[1];
    assert_eq!(patterns.spans(largest), [99, 45]);
    let capped = largest.capped(&[7, 45]);
    assert_eq!(patterns.arguments(&capped, None), ["M=max", "N=min+7"]);
    assert_eq!(patterns.arguments(&capped, Some(9)), ["M=min+9", "N=min+7"]);
}
