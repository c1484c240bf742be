//! `stress`, `compare`, `audit` and `harden`.

#![cfg(target_os = "linux")]

mod audit;
mod compare;
mod harden;
mod schemata;
mod stress;
mod tasks;
mod unseen;
mod warm;

use crate::common::{Outcome, Sandbox};
use serde_json::Value;
use std::process::{Child, Stdio};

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

/// The mutants of `max`, from a search that is long enough for this machine to show `wanted` wrong.
fn score_with_missed(sandbox: &Sandbox, wanted: &str) -> Value {
    let audit = |time| {
        let outcome = sandbox.run(&["audit", "max", "--mutants", "--time", time, "--json"]);
        outcome.exits(1).json()["mutants"][0].take()
    };
    let mut scores = ["1", "4", "15", "60"].into_iter().map(audit);
    let found = scores.find(|score| score["missed"].to_string().contains(wanted));
    found.expect("the mutant is never shown to be wrong")
}

/// Hardens `max` until `is_done`, for which a loaded machine needs more than one short run.
fn harden_until(sandbox: &Sandbox, is_done: impl Fn(&Outcome) -> bool) -> Outcome {
    let harden = |time| sandbox.run(&["harden", "max", "--time", time]);
    let mut runs = ["2", "4", "8", "15", "30", "60"].into_iter().map(harden);
    let last = runs.find(|run| run.code > 1 || is_done(run));
    last.expect("gaps are left").exits(0)
}

/// A long run, which ends with the test whatever becomes of that.
struct Running(Child);

impl Running {
    fn start(sandbox: &Sandbox, arguments: &[&str]) -> Self {
        let mut command = sandbox.command();
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        Self(command.args(arguments).spawn().unwrap())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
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
