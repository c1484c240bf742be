//! `gen`, and the seeds behind it.

#![cfg(target_os = "linux")]

mod common;

use common::Sandbox;
use std::collections::HashSet;

#[test]
fn a_seed_is_any_text_and_fixes_the_input() {
    let sandbox = Sandbox::new();
    let generate = |seed| {
        sandbox
            .run(&["gen", "brick-breaker", "--seed", seed])
            .exits(0)
            .stdout
    };
    let seeds = ["1", "2", "01", "-1", "", "결승 round"];
    let inputs = seeds.map(generate);
    assert_eq!(inputs, seeds.map(generate));
    assert_eq!(inputs.iter().collect::<HashSet<_>>().len(), seeds.len());
    for input in inputs {
        sandbox
            .feed(&["validate", "brick-breaker", "--strict"], input)
            .exits(0);
    }
}

#[test]
fn variables_can_be_fixed_in_any_order_and_random_is_the_default() {
    let generate = |words| {
        Sandbox::new()
            .shell(&format!("casewright gen castle-defense {words}"))
            .exits(0)
            .stdout
    };
    assert_eq!(
        generate("random N=min M=4 D=max board=1"),
        "3 4 10\n1 1 1 1\n1 1 1 1\n1 1 1 1\n"
    );
    assert_eq!(generate("random N=9 D=1..3"), generate("D=1..3 N=9"));
}

#[test]
fn boundary_reaches_every_corner() {
    let header = |corner| {
        let outcome = Sandbox::new().run(&[
            "gen",
            "castle-defense",
            "boundary",
            &format!("corner={corner}"),
        ]);
        outcome.exits(0).stdout.lines().next().unwrap().to_owned()
    };
    let headers: Vec<_> = (0..8).map(header).collect();
    assert_eq!(
        headers,
        [
            "3 3 1", "15 3 1", "3 15 1", "15 15 1", "3 3 10", "15 3 10", "3 15 10", "15 15 10"
        ]
    );
}

#[test]
fn a_bad_recipe_says_why_and_prints_nothing() {
    for (words, reason) in [
        (
            "castle-defense randon",
            "there is no generator `randon`; did you mean `random`?",
        ),
        (
            "castle-defense random n=5",
            "there is no parameter `n`; did you mean `N`?",
        ),
        ("castle-defense random N=16", "16 is outside 3..15"),
        ("castle-defense random N=9..4", "the range 9..4 is empty"),
        (
            "castle-defense --test edge/corner-11",
            "did you mean `edge/corner-1`?",
        ),
        (
            "brick-breaker rules famly=struck",
            "rules has no parameter `famly`; did you mean `family`?",
        ),
    ] {
        assert_eq!(
            Sandbox::new()
                .shell(&format!("casewright gen {words}"))
                .exits(2)
                .says(reason)
                .stdout,
            ""
        );
    }
}

#[test]
fn a_recipe_that_nothing_satisfies_gives_up() {
    let sandbox = Sandbox::with_twice();
    sandbox.write(
        "twice/input.format",
        "line N in 1..10^9\nrequire N % 2 == 0 else \"N is odd\"\n",
    );
    sandbox
        .run(&["gen", "twice", "random", "N=7"])
        .exits(2)
        .says("`random N=7` cannot be satisfied")
        .says("N is odd");
}

#[test]
fn the_list_has_generators_and_their_parameters() {
    let sandbox = Sandbox::new();
    sandbox
        .run(&["gen", "brick-breaker", "--list"])
        .exits(0)
        .says("board.shape")
        .says("The rules to test");
    let report = sandbox
        .run(&["gen", "brick-breaker", "--list", "--json"])
        .json();
    let names: Vec<_> = report["generators"]
        .as_array()
        .unwrap()
        .iter()
        .map(|listing| &listing["name"])
        .collect();
    assert_eq!(
        names,
        ["random", "boundary", "caches", "chains", "plans", "rules"]
    );
}

#[test]
fn any_test_of_a_suite_can_be_printed_alone() {
    let sandbox = Sandbox::with_twice();
    sandbox
        .run(&["build", "twice", "--seed", "finals"])
        .exits(0);
    for test in ["samples/sample", "secret/ten", "secret/any-2"] {
        let input = sandbox
            .run(&["gen", "twice", "--test", test, "--seed", "finals"])
            .exits(0)
            .stdout;
        assert_eq!(input, sandbox.read(&format!("suites/twice/{test}.in")));
    }
}

#[test]
fn a_program_gets_its_seed_last_or_where_the_recipe_says() {
    let sandbox = Sandbox::with_twice();
    sandbox.write("twice/fixed.sh", "echo \"$*\" >&2; exit 1\n");
    let arguments = |words: &str| {
        let said = sandbox
            .shell(&format!("casewright gen twice fixed {words}"))
            .exits(2)
            .stderr;
        said.trim_end().rsplit_once("| ").unwrap().1.to_owned()
    };
    let seed = |words: &str| {
        arguments(words)
            .strip_prefix("a b ")
            .unwrap()
            .parse::<i32>()
            .unwrap()
    };
    assert_ne!(seed("a b"), seed("a b --seed 1"));
    assert!(
        arguments("{seed} a")
            .strip_suffix(" a")
            .unwrap()
            .parse::<i32>()
            .is_ok()
    );
}
