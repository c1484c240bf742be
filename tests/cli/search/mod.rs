//! `stress`, `compare`, `audit` and `harden`.

#![cfg(target_os = "linux")]

mod audit;
mod compare;
mod fresh_state;
mod harden;
mod life_cycle;
mod questions;
mod schemata;
mod shrinking;
mod stress;
mod tasks;
mod unseen;
mod zoo;

use crate::common::{Outcome, Sandbox};
use serde_json::Value;

/// A `--time` that never runs out, so that a search ends by its find or its `--inputs`, whatever the machine's speed.
const ENDLESS: &str = "3600";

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

/// `MAXIMUM`, one too high in about one run of six where `condition` holds.
fn sometimes_wrong_if(condition: &str) -> String {
    let toss = format!(
        "unsigned char coin;\n    getrandom(&coin, 1, 0);\n    if ({condition}) best += coin < 40;"
    );
    "#include <sys/random.h>\n".to_owned()
        + &MAXIMUM.replace("printf", &format!("{toss}\n    printf"))
}

fn stress(sandbox: &Sandbox, problem: &str, source: &str) -> Value {
    sandbox
        .run(&[
            "stress", problem, source, "--seed", "1", "--time", ENDLESS, "--json",
        ])
        .exits(1)
        .json()["find"]
        .take()
}

/// The mutants of `max`, among which a search has shown `wanted` to be wrong.
fn score_with_missed(sandbox: &Sandbox, wanted: &str) -> Value {
    let outcome = search(sandbox, "audit max --mutants --json --inputs 40");
    let score = outcome.exits(1).json()["mutants"][0].take();
    assert!(score["missed"].to_string().contains(wanted), "{score}");
    score
}

/// Runs a command with no limit on its time.
fn search(sandbox: &Sandbox, line: &str) -> Outcome {
    sandbox.run(&Vec::from_iter(
        line.split_whitespace().chain(["--time", ENDLESS]),
    ))
}

fn harden(sandbox: &Sandbox, problem_and_options: &str) -> Outcome {
    harden_with(sandbox, problem_and_options, 1)
}

fn harden_with(sandbox: &Sandbox, problem_and_options: &str, effort: u32) -> Outcome {
    let line = format!("harden {problem_and_options} --seed 1 --effort {effort}");
    sandbox.run(&Vec::from_iter(line.split_whitespace()))
}

/// The tests of one kind that `hardened.toml` lists.
fn added(sandbox: &Sandbox, problem: &str, kind: &str) -> Vec<toml::Value> {
    let text = sandbox.read(&format!("{problem}/hardened.toml"));
    let list: toml::Table = text.parse().unwrap();
    let tests = list["tests"].as_array().unwrap().iter().cloned();
    tests
        .filter(|it| it["kind"].as_str() == Some(kind))
        .collect()
}

/// `max` in two subtasks, with a solution that is declared to earn nothing and earns the first.
fn problem_with_a_weak_subtask() -> Sandbox {
    let sandbox = weak_problem();
    let manifest = r#"version = 2
name = "max"
reference = "max.c"
solutions = [{ source = "from-zero.c", score = 0 }]
limits = { time = 1, memory = 64 }

[[groups]]
name = "few"
points = 40
constraints = ["N <= 3"]
tests = [{ generate = "random N=1 a=max" }]

[[groups]]
name = "many"
points = 60
tests = [{ generate = "random N=max a=min" }]
"#;
    sandbox.write("max/problem.toml", manifest);
    sandbox
}
