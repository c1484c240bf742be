//! Each bundled reference solution agrees with its naive twin, and with the answers that broke published solutions.

#![allow(
    dead_code,
    unreachable_pub,
    reason = "each solution is also a program of its own"
)]

#[path = "../../problems/brick-breaker/solutions/naive.rs"]
mod brick_naive;
#[path = "../../problems/brick-breaker/solutions/reference.rs"]
mod brick_reference;
#[path = "../../problems/castle-defense/solutions/naive.rs"]
mod castle_naive;
#[path = "../../problems/castle-defense/solutions/reference.rs"]
mod castle_reference;

use crate::common::{Sandbox, repository};
use casewright_generators::{Generator, Version, kit::Rng};
use casewright_validators::InputFormat;
use std::fs;

fn assert_twins_agree(problem: &str, twins: [fn(&str) -> String; 2], recipes: &[(&str, u64)]) {
    let format =
        fs::read_to_string(repository(&format!("problems/{problem}/input.format"))).unwrap();
    let format = InputFormat::parse(&format).unwrap();
    for &(recipe, seeds) in recipes {
        let arguments: Vec<_> = recipe.split_whitespace().collect();
        let generator = Generator::new(&format, Version::One, "random", &arguments).unwrap();
        for seed in 0..seeds {
            let input = generator.generate(&mut Rng::new(seed), &|| false).unwrap();
            let input = String::from_utf8(input).unwrap();
            assert_eq!(
                twins[0](&input),
                twins[1](&input),
                "`{recipe}` with seed {seed}:\n{input}"
            );
        }
    }
}

#[test]
fn brick_breaker_agrees_with_its_naive_twin() {
    let recipes = [
        (
            "T=3 W=2..5 H=2..5 board.shape=stacks board=1:60,2..4:35,5..9:5",
            500,
        ),
        (
            "T=2 N=1..3 board.shape=stacks board=1:70,2..3:25,4..9:5",
            150,
        ),
        ("T=1 N=1..3 board=1..9", 100),
        ("T=1 N=max W=2..7 board=1:85,2..9:15", 60),
        ("T=1 N=max W=max H=max board=1:85,2..4:12,5..9:3", 4),
    ];
    assert_twins_agree(
        "brick-breaker",
        [brick_reference::solve, brick_naive::solve],
        &recipes,
    );
}

#[test]
fn castle_defense_agrees_with_its_naive_twin() {
    let recipes = [
        ("N=3..6 M=3..6", 1000),
        ("board=0:90,1:10", 150),
        ("board=0:50,1:50", 80),
        ("D=1..3 board=0:15,1:85", 40),
        ("N=max M=max board=0:75,1:25", 15),
    ];
    assert_twins_agree(
        "castle-defense",
        [castle_reference::solve, castle_naive::solve],
        &recipes,
    );
}

#[test]
fn inputs_that_broke_published_solutions_get_their_known_answers() {
    let sandbox = Sandbox::new();
    let files = sandbox.files(&repository("tests/fixtures/killers"));
    let cases: Vec<_> = files
        .keys()
        .filter_map(|file| file.strip_suffix(".in"))
        .collect();
    assert_eq!(cases.len(), 14);
    for case in cases {
        let problem = if case.starts_with("brick") {
            "brick-breaker"
        } else {
            "castle-defense"
        };
        let solved = sandbox
            .feed(&["solve", problem], &files[&format!("{case}.in")])
            .exits(0);
        assert_eq!(solved.stdout, files[&format!("{case}.ans")], "{case}");
    }
}
