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
    let has_declared = sandbox.read("p/problem.toml").contains("solutions =");
    assert_eq!(results(sandbox, "p", solutions, scored), wanted, "before");
    for format in formats {
        sandbox.export("p", format);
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
        // Legacy Kattis accepts whatever earns some points.
        let is_partial = |result: &str| scored && !result.ends_with(" 0") && result != "AC 100";
        let there = |&result: &&str| match *format {
            "kattis" if is_partial(result) => format!("PC{}", &result[2..]),
            _ => result.into(),
        };
        assert_eq!(
            results(sandbox, &again, solutions, scored),
            Vec::from_iter(wanted.iter().map(there)),
            "{format}"
        );
        if has_declared {
            sandbox.run(&["judge", &again]).exits(0);
        }
    }
}

#[test]
fn subtasks_sums_and_dependencies() {
    let keys = r#"reference = "right.c"
solutions = [{ source = "small.c", expect = "WA", score = 40 }, { source = "near.c", expect = "WA", score = 10 }]"#;
    let sandbox = problem(keys, SUBTASKS, &[]);
    survives(
        &sandbox,
        &WITH_POINTS,
        &["right.c", "small.c", "near.c"],
        &["AC 100", "WA 40", "WA 10"],
    );
}

#[test]
fn a_sum_that_depends_on_another_group() {
    let groups = SUBTASKS.replace("scoring =", "depends = [\"small\"], scoring =");
    let sandbox = problem("reference = \"right.c\"", &groups, &[]);
    survives(
        &sandbox,
        &WITH_POINTS,
        &["small.c", "near.c"],
        &["WA 40", "WA 0"],
    );
}

#[test]
fn shares_under_each_protocol() {
    for (protocol, formats) in [
        ("testlib", &["kattis", "domjudge", "cms"][..]),
        ("kattis", &["kattis", "cms"]),
        ("cms", &["kattis", "cms"]),
    ] {
        survives(
            &with_shares(protocol),
            formats,
            &["small.c", "near.c"],
            &["WA 40", "PC 32.5"],
        );
    }
}

#[test]
fn shares_in_version_2025() {
    let sandbox = with_shares("testlib");
    sandbox.edit("p/problem.toml", "depends = [\"small\"], ", "");
    survives(&sandbox, &["kattis-2025"], &["near.c"], &["PC 70"]);
}

#[test]
fn interactive_problems() {
    let with_shares = interactive(SUBTASKS, "testlib", true);
    survives(
        &with_shares,
        &["kattis", "cms"],
        &["small.c", "near.c"],
        &["WA 40", "PC 32.5"],
    );
    let without = interactive(SUBTASKS, "testlib", false);
    survives(
        &without,
        &["kattis-2025", "domjudge", "polygon"],
        &["small.c"],
        &["WA 40"],
    );
}

#[test]
fn interactors_with_a_checker() {
    for (checker, formats) in [
        ("check.c", ["domjudge", "polygon"]),
        ("tokens", ["kattis", "polygon"]),
    ] {
        survives(
            &interactive_with(checker),
            &formats,
            &["right.c", "small.c"],
            &["AC", "WA"],
        );
    }
}

#[test]
fn passes() {
    survives(
        &in_passes(PASS_FAIL),
        &["kattis-2025", "domjudge"],
        &["right.c", "small.c"],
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
    survives(
        &sandbox,
        &["polygon", "cms"],
        &["named.c", "right.c"],
        &["AC", "WA"],
    );
}

#[test]
fn output_only() {
    let sandbox = problem("output_only = true", PASS_FAIL, &[]);
    for format in ["kattis-2025", "cms"] {
        sandbox.export("p", format);
        sandbox
            .run(&["import", "out.zip", "--out", "again", "--copy-only"])
            .exits(0);
        sandbox.holds("again/problem.toml", "output_only = true");
        assert_eq!(
            results(&sandbox, "again", &["right.c", "small.c"], false),
            ["AC", "WA"]
        );
        sandbox.shell("rm -r again").exits(0);
    }
}

#[test]
fn stored_answers_and_built_in_checkers() {
    let keys = "checker = \"floats\"\ntolerance = { absolute = 0.3 }";
    let sandbox = problem(keys, PASS_FAIL, &[solution("close.c", "2 * n + 0.25")]);
    let formats = [&WITH_POINTS[..], &["zip"]].concat();
    survives(&sandbox, &formats, &["close.c", "small.c"], &["AC", "WA"]);
}

#[test]
fn a_format_with_constraints_and_cases() {
    let groups = r#"groups = [{ name = "all", constraints = ["T <= 5"], tests = [{ generate = "random T=3 N=20" }] }]"#;
    let each = |formula: &str| {
        let body =
            format!(r#"for (scanf("%d", &t); t--;) scanf("%d", &n), printf("%d\n", {formula});"#);
        format!("#include <stdio.h>\nint main() {{ int t, n; {body} }}\n")
    };
    let files = [("right.c", each("2 * n")), ("small.c", each("n % 10 * 2"))];
    let sandbox = problem("reference = \"right.c\"", groups, &files);
    sandbox.write(
        "p/input.format",
        "cases T in 1..9 {\n  line N in 1..99\n}\n",
    );
    survives(
        &sandbox,
        &["zip", "swea", "kattis", "polygon"],
        &["right.c", "small.c"],
        &["AC", "WA"],
    );
}
