//! `validate`, `solve` and `check` on inputs and outputs as people bring them.

use crate::common::{Sandbox, repository};
use std::fs;

const CLEAN: &str = "3 3 1\n0 0 0\n0 0 0\n1 1 1\n";

fn typed(file: &str) -> String {
    repository(&format!("tests/fixtures/typed/{file}"))
}

/// The file, the problem and the gist of the message, for each row of `expected.tsv` of one kind.
fn rows(kind: &str) -> Vec<[String; 3]> {
    let table = fs::read_to_string(typed("expected.tsv")).unwrap();
    let rows = table
        .lines()
        .map(|line| line.split('\t').collect::<Vec<_>>())
        .filter(|row| row[2] == kind);
    let rows: Vec<_> = rows
        .map(|row| [typed(row[0]), row[1].into(), row[3].into()])
        .collect();
    assert!(!rows.is_empty());
    rows
}

#[test]
fn clean_files_pass_strictly_and_in_silence() {
    for [file, problem, _] in rows("clean") {
        let outcome = Sandbox::new()
            .run(&["validate", &problem, &file, "--strict"])
            .exits(0);
        assert_eq!(
            [outcome.stdout, outcome.stderr],
            [format!("{file}: valid\n"), String::new()]
        );
    }
}

#[test]
fn layout_is_noted_repaired_and_refused_only_when_strict() {
    let sandbox = Sandbox::new();
    for [file, problem, note] in rows("layout") {
        let clean = typed(&format!("{problem}-clean.in"));
        sandbox
            .run(&["validate", &problem, &file])
            .exits(0)
            .says(&format!("note: {file}: {note}"));
        sandbox
            .run(&["validate", &problem, &file, "--strict"])
            .exits(1)
            .says("the layout is not canonical");
        let canonical = sandbox
            .run(&["validate", &problem, &file, "--canonical"])
            .exits(0)
            .stdout;
        assert_eq!(canonical, fs::read_to_string(&clean).unwrap(), "{file}");
        let answers =
            [&file, &clean].map(|input| sandbox.run(&["solve", &problem, input]).exits(0).stdout);
        assert_eq!(answers[0], answers[1], "{file}");
    }
}

#[test]
fn invalid_files_are_refused_with_the_cause_and_the_place() {
    let diagnostics = [
        ("too-few-rows", "N is 2, outside 3..15", "1:1"),
        ("short-row", "line 3 has 3 values where M is 4", "3:6"),
        ("cell-2", "the cell board[2][2] is 2, outside 0..1", "4:5"),
        (
            "joined-digits",
            "the 4 values must be separated by spaces",
            "2:1",
        ),
        ("answer-appended", "text after the end of the input", "5:1"),
        ("leading-zero", "N has a leading zero: `03`", "1:1"),
        (
            "overflow",
            "D is 18446744073709551618, outside 1..10",
            "1:5",
        ),
        ("empty", "the file is empty; N was expected", "1:1"),
        (
            "missing-case",
            "the file ends after 2 of T = 3 cases",
            "9:1 (case 3)",
        ),
        (
            "missing-count",
            "line 1 has 3 values where only T was expected",
            "1:3",
        ),
        (
            "floating",
            "a brick floats above an empty cell",
            "3:3 (case 1)",
        ),
        ("five-marbles", "N is 5, outside 1..4", "5:1 (case 2)"),
        (
            "swapped-sides",
            "line 3 has 3 values where W is 2",
            "3:5 (case 1)",
        ),
    ];
    let sandbox = Sandbox::new();
    for [file, problem, _] in rows("invalid") {
        let (_, cause, place) = diagnostics
            .iter()
            .find(|row| file.ends_with(&format!("-{}.in", row.0)))
            .unwrap();
        let diagnostic = format!("error: {cause}\n --> {file}:{place}\n");
        sandbox
            .run(&["validate", &problem, &file])
            .exits(1)
            .says(&diagnostic);
        sandbox
            .run(&["validate", &problem, &file, "--strict"])
            .exits(1);
        assert_eq!(
            sandbox
                .run(&["solve", &problem, &file])
                .exits(1)
                .says(&diagnostic)
                .stdout,
            ""
        );
    }
}

#[test]
fn odd_spellings_of_a_number_are_refused() {
    for number in ["-0", "+1", "1.0", "0x1", "1\u{0}1", "-", "１"] {
        let input = CLEAN.replace("1 1 1", &format!("1 {number} 1"));
        Sandbox::new()
            .feed(&["validate", "castle-defense"], input)
            .exits(1)
            .says("<stdin>:4:");
    }
}

#[test]
fn each_of_many_files_gets_a_verdict() {
    let sandbox = Sandbox::new();
    sandbox.write("good", CLEAN);
    sandbox.write("bad", "3 3 11\n");
    let report = sandbox
        .run(&[
            "validate",
            "castle-defense",
            "absent",
            "bad",
            "good",
            "--json",
        ])
        .exits(2)
        .json();
    let verdicts: Vec<_> = report["files"]
        .as_array()
        .unwrap()
        .iter()
        .map(|file| file["valid"].as_bool())
        .collect();
    assert_eq!(verdicts, [None, Some(false), Some(true)]);
    assert_eq!(
        [&report["files"][1]["line"], &report["files"][1]["column"]],
        [1, 5]
    );
}

#[test]
fn a_header_that_claims_a_billion_rows_is_simply_short() {
    let sandbox = Sandbox::with_twice();
    sandbox.write(
        "twice/input.format",
        "line N in 1..10^9\ngrid cells[N][N] in 0..9\n",
    );
    sandbox
        .feed(&["validate", "twice"], "1000000000\n1 2\n")
        .exits(1)
        .says("line 2 has 2 values where N is 1000000000");
}

#[test]
fn an_input_is_told_which_subtasks_it_fits() {
    let fits = |roads: &str| {
        let input = format!("3 1\n1 1 1\n{roads}\nask 3\n");
        Sandbox::new()
            .feed(&["validate", &repository("examples/tolls")], input)
            .exits(0)
            .stdout
    };
    assert_eq!(
        fits("1 2\n2 3"),
        "<stdin>: valid, fits small, highway, full\n"
    );
    assert_eq!(fits("1 2\n1 3"), "<stdin>: valid, fits small, full\n");
}

#[test]
fn solve_answers_each_valid_file_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("three", CLEAN);
    sandbox.write("bad", "x");
    let outcome = sandbox.feed(
        &["solve", "boj-17135", "three", "bad", "-"],
        CLEAN.replace("1 1 1", "0 1 0"),
    );
    assert_eq!(outcome.exits(1).stdout, "3\n1\n");
}

#[test]
fn check_forgives_layout_and_explains_the_rest() {
    let sandbox = Sandbox::new();
    sandbox.write("input", "2\n1 2 2\n1 1\n1 1\n1 2 2\n0 0\n1 1\n");
    let check = |output: &[u8]| sandbox.feed(&["check", "brick-breaker", "input", "-"], output);
    for output in [
        "#1 3\n#2 1\n",
        "#1  3 \r\n\r\n#2\t1",
        "\u{feff}#1 3\n#2 1\n",
    ] {
        assert_eq!(check(output.as_bytes()).exits(0).stdout, "AC\n");
    }
    let huge = format!("#1 {}", "9".repeat(1 << 20));
    for (output, reason) in [
        ("#1 3\n#2 2\n", "WA: case 2: expected `1`, found `2`"),
        ("3\n1\n", "the label `#1` is missing"),
        ("#0 3\n#1 1\n", "the label is `#0` where `#1` was expected"),
        ("", "the output is empty"),
        ("#1 3\n", "case 2: the output ends"),
        ("#1 3\n#2 1\n#3 0\n", "extra output `#3`"),
        ("\0\u{1}\u{2}", "bytes that are not text"),
        (&huge, "case 1: expected `3`"),
    ] {
        assert!(check(output.as_bytes()).exits(1).says(reason).stdout.len() < 200);
    }
}

#[test]
fn the_manifest_chooses_a_built_in_checker() {
    for (declaration, answer, accepted, rejected) in [
        ("checker = 'tokens'", "a b\n", "a\nb", "A b\n"),
        ("checker = 'exact'", "a b\n", "a b\n", "a  b\n"),
        ("checker = 'case-blind'", "Yes\n", "YES\n", "no\n"),
        ("checker = 'floats'", "0.5\n", "0.5000009\n", "nan\n"),
        (
            "checker = 'floats'\ntolerance = { absolute = 0.1 }",
            "100.0\n",
            "100.05\n",
            "100.2\n",
        ),
        (
            "checker = 'floats'\ntolerance = { relative = 0.1 }",
            "100.0\n",
            "109\n",
            "111\n",
        ),
    ] {
        let sandbox = Sandbox::with_twice();
        sandbox.declare(declaration);
        sandbox.write("answer", answer);
        let check = |output| {
            sandbox.feed(
                &["check", "twice", "twice/sample.in", "-", "answer", "--json"],
                output,
            )
        };
        assert_eq!(
            check(accepted).exits(0).json()["verdict"],
            "AC",
            "{declaration}"
        );
        assert_eq!(
            check(rejected).exits(1).json()["verdict"],
            "WA",
            "{declaration}"
        );
    }
}
