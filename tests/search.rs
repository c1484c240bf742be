//! `stress`, `audit` and `harden`.

mod common;

use common::{Sandbox, repository};
use serde_json::Value;

/// The largest of N numbers. Its tests are few and positive, so they let much through.
const MAXIMUM: &str = r#"#include <stdio.h>
int main() {
    int n, a, best = -1000;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &a);
        if (a > best) best = a;
    }
    printf("%d\n", best);
}
"#;

const MANIFEST: &str = r#"version = 1
name = "max" # keep me
reference = "max.c"
solutions = [{ source = "from-zero.c", expect = "WA" }]
limits = { time = 0.2, memory = 64 }

[[groups]]
name = "weak"
tests = [
  { generate = "random N=5 a=1..9", count = 2 }, # and me
]
"#;

fn weak_problem() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("max/problem.toml", MANIFEST);
    sandbox.write(
        "max/input.format",
        "line N in 1..30\nline a[N] in -1000..1000\n",
    );
    sandbox.write("max/max.c", MAXIMUM);
    sandbox.write("max/from-zero.c", MAXIMUM.replace("-1000", "0"));
    sandbox
}

/// `MAXIMUM`, one too high in about one run of twelve where `condition` holds.
fn sometimes_wrong_if(condition: &str) -> String {
    let toss = format!(
        "unsigned char coin;\n    getrandom(&coin, 1, 0);\n    if ({condition}) best += coin < 20;"
    );
    "#include <sys/random.h>\n".to_owned()
        + &MAXIMUM.replace("printf", &format!("{toss}\n    printf"))
}

fn stress(sandbox: &Sandbox, problem: &str, source: &str) -> Value {
    sandbox
        .run(&[
            "stress", problem, source, "--seed", "1", "--time", "60", "--json",
        ])
        .exits(1)
        .json()["find"]
        .take()
}

#[test]
fn stress_finds_shrinks_and_saves() {
    let sandbox = weak_problem();
    let arguments = [
        "stress",
        "max",
        "max/from-zero.c",
        "--seed",
        "1",
        "--out",
        "hack.in",
        "--save",
    ];
    sandbox
        .run(&arguments)
        .exits(1)
        .says("inputs a second")
        .says("seed 1")
        .says("Expected output\n-1\n\nActual output\n0");
    assert_eq!(sandbox.read("hack.in"), "1\n-1\n");
    sandbox
        .run(&["judge", "max"])
        .exits(0)
        .says("found/from-zero");
    sandbox.run(&["verify", "max"]).exits(0);
    assert!(sandbox.read("max/problem.toml").starts_with(MANIFEST));
}

#[test]
fn out_never_replaces_a_source_or_a_manifest() {
    let sandbox = weak_problem();
    sandbox
        .run(&[
            "stress",
            "max",
            "max/from-zero.c",
            "--out",
            "max/from-zero.c",
        ])
        .exits(2)
        .says("would overwrite");
    sandbox
        .run(&[
            "export",
            "max",
            "--format",
            "zip",
            "--out",
            "max/problem.toml",
        ])
        .exits(2)
        .says("would overwrite");
    assert_eq!(sandbox.read("max/problem.toml"), MANIFEST);
}

#[test]
fn stress_passes_a_right_solution() {
    let outcome = weak_problem()
        .run(&["stress", "max", "max/max.c", "--time", "0.5", "--json"])
        .exits(0)
        .json();
    assert!(outcome["find"].is_null() && outcome["failed"] == false);
}

#[test]
fn shrinking_keeps_the_kind_of_failure() {
    let sandbox = weak_problem();
    // Shorter inputs fail too, but with a wrong answer.
    let crash = MAXIMUM.replace(
        "    for",
        "    if (n > 3) return 1;\n    best = 5000;\n    for",
    );
    sandbox.write("crash.c", crash);
    let find = stress(&sandbox, "max", "crash.c");
    assert_eq!(
        (&find["verdict"], &find["input"]),
        (&"RE".into(), &"4\n0 0 0 0\n".into())
    );
}

#[test]
fn a_flaky_solution_is_called_flaky() {
    let sandbox = weak_problem();
    sandbox.write("coin.c", sometimes_wrong_if("n > 0"));
    assert_eq!(stress(&sandbox, "max", "coin.c")["flaky"], true);
}

#[test]
fn a_bundled_problem_cannot_be_saved_to() {
    Sandbox::new()
        .run(&["harden", "castle-defense"])
        .exits(2)
        .says("--from castle-defense");
}

/// The most tokens that a shrunk input may have, unless the mistake is listed with its own size.
fn assert_shrinks_within(problem: &str, usual: usize, larger: &[(&str, usize)]) {
    let (sandbox, problem) = (Sandbox::new(), repository(problem));
    let manifest: toml::Table = std::fs::read_to_string(format!("{problem}/problem.toml"))
        .unwrap()
        .parse()
        .unwrap();
    let wrong: Vec<_> = manifest["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|entry| entry["expect"].as_str() == Some("WA"))
        .collect();
    assert!(!wrong.is_empty());
    for source in wrong.iter().map(|entry| entry["source"].as_str().unwrap()) {
        let find = stress(&sandbox, &problem, source);
        let most = larger
            .iter()
            .find(|(name, _)| source.contains(name))
            .map_or(usual, |&(_, size)| size);
        assert!(
            find["input"].as_str().unwrap().split_whitespace().count() <= most,
            "{source}: {find}"
        );
    }
}

#[test]
fn brick_breaker_mistakes_shrink_to_a_few_bricks() {
    // A best of 99 needs a hundred bricks to remain.
    assert_shrinks_within("problems/brick-breaker", 40, &[("initial-best-99", 120)]);
}

#[test]
fn castle_defense_mistakes_shrink_to_a_few_cells() {
    assert_shrinks_within(
        "problems/castle-defense",
        30,
        &[("nearest-starts-at-ten", 60)],
    );
}

#[test]
fn tree_mistakes_shrink_to_a_few_vertices() {
    assert_shrinks_within("examples/tolls", 30, &[]);
}

#[test]
fn the_climb_finds_an_input_that_is_too_costly() {
    let sandbox = weak_problem();
    // Memory grows with each value that tops the one before, which random inputs seldom keep up.
    let hungry = "#include <stdlib.h>\n#include <string.h>\nchar* volatile kept;\n".to_owned()
        + &MAXIMUM.replace(
            "best = a;",
            "best = a, kept = memset(malloc(3 << 20), 1, 3 << 20);",
        );
    sandbox.write("hungry.c", hungry);
    sandbox.edit("max/problem.toml", "time = 0.2", "time = 10");
    let outcome = sandbox.run(&[
        "stress",
        "max",
        "hungry.c",
        "--slowest",
        "--seed",
        "1",
        "--time",
        "60",
        "--json",
    ]);
    assert_eq!(outcome.exits(1).json()["find"]["verdict"], "MLE");
}

#[test]
fn audit_names_each_weakness_and_changes_nothing() {
    let sandbox = weak_problem();
    sandbox.edit(
        "max/problem.toml",
        "count = 2 },",
        "count = 2 }, { generate = \"random N=1 a=7\", count = 5 },",
    );
    sandbox.write(
        "max/problem.toml",
        sandbox.read("max/problem.toml") + "[waivers]\n\"a.min\" = \"Nobody cares\"\n",
    );
    (sandbox.run(&["audit", "max"]).exits(1))
        .says("N.min = 1      reached by 5 tests")
        .says("N.max = 30     missed; the closest is 5")
        .says("waived: Nobody cares")
        .says("`7` dominates")
        .says("have the same input")
        .says("from-zero.c  AC   passes every test");
    assert_eq!(
        std::fs::read_dir(sandbox.path().join("max"))
            .unwrap()
            .count(),
        4
    );
}

#[test]
fn audit_catches_a_lax_validator_and_checker() {
    let sandbox = weak_problem();
    sandbox.write("max/lax.c", "int main() { return 0; }\n");
    sandbox.write("max/fine.in", "1\n1\n");
    sandbox.edit(
        "max/problem.toml",
        "limits =",
        "checker = \"lax.c\"\nvalidator = \"lax.c\"\ninvalid = [\"fine.in\"]\nlimits =",
    );
    (sandbox.run(&["audit", "max"]).exits(1))
        .says("N-too-high: input.format refuses it, but the validator program does not")
        .says("fine.in: it passes validation")
        .says("empty: the checker accepts it");
}

#[test]
fn harden_closes_what_audit_finds() {
    let sandbox = weak_problem();
    let audit = |code| {
        sandbox
            .run(&["audit", "max", "--mutants", "--time", "4", "--json"])
            .exits(code)
            .json()["mutants"][0]
            .take()
    };
    let diffs = |list: &Value| {
        list.as_array()
            .unwrap()
            .iter()
            .map(|mutant| mutant["diff"].to_string())
            .collect::<String>()
    };
    let before = audit(1);
    assert!(
        diffs(&before["missed"]).contains("best = «-1000 → -500»;"),
        "{before}"
    );
    assert!(
        diffs(&before["no_difference_found"]).contains("if (a «> → >=» best)"),
        "{before}"
    );

    sandbox
        .run(&["harden", "max", "--time", "15", "--seed", "1"])
        .exits(0)
        .says("Reaches N.m");
    let after = audit(0);
    assert!(
        after["rejected"].as_u64() > before["rejected"].as_u64() && after["made"] == before["made"]
    );
    assert!(sandbox.read("max/problem.toml").starts_with(MANIFEST));
    sandbox.run(&["verify", "max"]).exits(0);
    sandbox.run(&["judge", "max"]).exits(0);
}

#[test]
fn a_mutant_whose_failure_does_not_repeat_is_flaky_and_not_missed() {
    let sandbox = weak_problem();
    // The suite has N = 5 only, so it passes this program and its harmless mutants.
    sandbox.write("coin.c", sometimes_wrong_if("n != 5"));
    let audit = sandbox
        .run(&[
            "audit",
            "max",
            "--mutants",
            "--source",
            "coin.c",
            "--time",
            "4",
            "--json",
        ])
        .exits(1);
    let score = audit.json()["mutants"][0].take();
    let lists_harmless_mutant =
        |list: &str| score[list].to_string().contains("if (a «> → >=» best)");
    assert_eq!(
        ["missed", "flaky", "no_difference_found"].map(lists_harmless_mutant),
        [false, true, false],
        "{score}"
    );
}

#[test]
fn a_killed_harden_keeps_what_it_had_found() {
    use std::io::{BufRead, BufReader};
    let sandbox = weak_problem();
    let mut command = sandbox.command();
    let mut child = command
        .args(["harden", "max", "--time", "600"])
        .stderr(std::process::Stdio::piped())
        .spawn()
        .unwrap();
    let announced = BufReader::new(child.stderr.take().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    let test = announced.strip_prefix("note: added ").unwrap();
    sandbox.run(&["gen", "max", "--test", test]).exits(0);
    assert!(sandbox.read("max/suite.lock").contains(test));
}
