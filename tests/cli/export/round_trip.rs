//! An exported problem imports again with the same verdicts and scores.

use super::task_types::*;
use crate::common::Sandbox;

const WITH_POINTS: [&str; 5] = ["kattis", "kattis-2025", "domjudge", "polygon", "cms"];

/// A verdict for each solution, with its points if `scored`.
fn results(sandbox: &Sandbox, problem: &str, solutions: &[&str], scored: bool) -> Vec<String> {
    let report = sandbox
        .run(&[&["judge", problem, "--json"], solutions].concat())
        .json();
    let result = |each: &serde_json::Value| {
        let verdict = each["verdict"].as_str().unwrap();
        if scored {
            format!("{verdict} {}", each["score"])
        } else {
            verdict.into()
        }
    };
    report["solutions"]
        .as_array()
        .unwrap()
        .iter()
        .map(result)
        .collect()
}

/// Asserts that the solutions get `wanted` before the trip, and after it in each format.
#[track_caller]
fn survives(sandbox: &Sandbox, formats: &[&str], solutions: &[&str], wanted: &[&str]) {
    let scored = wanted[0].contains(' ');
    assert_eq!(results(sandbox, "p", solutions, scored), wanted, "before");
    for format in formats {
        sandbox.export_with("p", format, &["--scoring", "points"]);
        let again = format!("from-{format}");
        sandbox
            .run(&[
                "import",
                "out.zip",
                "--out",
                &again,
                "--time",
                "5",
                "--copy-only",
            ])
            .exits(0);
        assert_eq!(
            results(sandbox, &again, solutions, scored),
            wanted,
            "{format}"
        );
        if !["zip", "swea"].contains(format) {
            sandbox.run(&["judge", &again]).exits(0);
        }
    }
}

#[test]
fn subtasks_sums_and_dependencies() {
    let keys = r#"reference = "right.py"
solutions = [{ source = "small.py", expect = "WA", score = 40 }, { source = "near.py", expect = "WA", score = 10 }]"#;
    let sandbox = problem(keys, SUBTASKS, &[RIGHT, SMALL, NEAR]);
    survives(
        &sandbox,
        &WITH_POINTS,
        &["right.py", "small.py", "near.py"],
        &["AC 100", "WA 40", "WA 10"],
    );
}

#[test]
fn a_sum_that_depends_on_another_group() {
    let groups = SUBTASKS.replace("scoring =", "depends = [\"small\"], scoring =");
    let sandbox = problem("reference = \"right.py\"", &groups, &[RIGHT, SMALL, NEAR]);
    survives(
        &sandbox,
        &WITH_POINTS,
        &["small.py", "near.py"],
        &["WA 40", "WA 0"],
    );
}

#[test]
fn shares_under_each_protocol() {
    let (solutions, wanted) = (["small.py", "near.py"], ["WA 40", "PC 32.5"]);
    survives(&with_shares("testlib"), &WITH_POINTS, &solutions, &wanted);
    for protocol in ["kattis", "cms"] {
        survives(
            &with_shares(protocol),
            &["kattis", "cms"],
            &solutions,
            &wanted,
        );
    }
}

#[test]
fn interactive_problems() {
    survives(
        &interactive(SUBTASKS),
        &WITH_POINTS,
        &["small.py", "near.py"],
        &["WA 40", "PC 32.5"],
    );
    for checker in ["check.py", "tokens"] {
        survives(
            &interactive_with(checker),
            &WITH_POINTS,
            &["right.py", "small.py"],
            &["AC", "WA"],
        );
    }
}

#[test]
fn passes() {
    survives(
        &in_passes(),
        &["kattis-2025", "domjudge"],
        &["right.py", "small.py"],
        &["AC", "WA"],
    );
}

#[test]
fn graders() {
    let formats = ["kattis", "kattis-2025", "polygon", "cms"];
    survives(
        &with_grader(),
        &formats,
        &["right.c", "small.c"],
        &["AC", "WA"],
    );
}

#[test]
fn named_files() {
    let sandbox = with_named_files();
    sandbox.write("streams.py", "print(2)\n");
    survives(
        &sandbox,
        &["polygon", "cms"],
        &["named.py", "streams.py"],
        &["AC", "WA"],
    );
}

#[test]
fn output_only() {
    let sandbox = problem("output_only = true", PASS_FAIL, &[RIGHT, SMALL]);
    for format in ["kattis-2025", "cms"] {
        sandbox.export("p", format);
        sandbox
            .run(&["import", "out.zip", "--out", "again", "--copy-only"])
            .exits(0);
        sandbox.holds("again/problem.toml", "output_only = true");
        assert_eq!(
            results(&sandbox, "again", &["right.py", "small.py"], false),
            ["AC", "WA"]
        );
        sandbox.shell("rm -r again").exits(0);
    }
}

#[test]
fn stored_answers_and_built_in_checkers() {
    let close = ("close.py", "print(2 * int(input()) + 0.25)\n");
    let keys = "checker = \"floats\"\ntolerance = { absolute = 0.3 }";
    let sandbox = problem(keys, PASS_FAIL, &[close, SMALL]);
    assert_eq!(
        results(&sandbox, "p", &["close.py", "small.py"], false),
        ["AC", "WA"]
    );
    for format in WITH_POINTS.into_iter().chain(["zip"]) {
        sandbox.export("p", format);
        sandbox
            .run(&["import", "out.zip", "--out", "again", "--copy-only"])
            .exits(0);
        // A plain zip has no place for the checker.
        let close = if format == "zip" { "WA" } else { "AC" };
        assert_eq!(
            results(&sandbox, "again", &["close.py", "small.py"], false),
            [close, "WA"],
            "{format}"
        );
        sandbox.shell("rm -r again").exits(0);
    }
}

#[test]
fn a_format_with_constraints_and_cases() {
    let groups = r#"groups = [{ name = "all", constraints = ["T <= 5"], tests = [{ generate = "random T=3 N=20" }] }]"#;
    let each = |digits: &str| {
        format!("for _ in range(int(input())):\n    print(2 * int(input(){digits}))\n")
    };
    let sandbox = problem(
        "reference = \"right.py\"",
        groups,
        &[("right.py", &each("")), ("small.py", &each("[0]"))],
    );
    sandbox.write(
        "p/input.format",
        "cases T in 1..9 {\n  line N in 1..99\n}\n",
    );
    survives(
        &sandbox,
        &["zip", "swea", "kattis", "polygon"],
        &["right.py", "small.py"],
        &["AC", "WA"],
    );
}
