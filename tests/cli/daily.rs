//! The loop of editing one file and running again: `run`, `--watch`, and commands inside a problem's folder.

#![cfg(target_os = "linux")]

use crate::common::{Running, Sandbox};
use serde_json::json;
use std::io::{BufRead, BufReader};

const DOUBLING: &str = "read t; while read n; do echo $((2 * n)); done";

/// `twice` with several cases in a file, and a solution that is wrong on 7.
fn with_cases() -> Sandbox {
    let sandbox = Sandbox::with_one_test();
    sandbox.edit("twice/problem.toml", "version = 1", "version = 2");
    sandbox.write("twice/input.format", "cases T in 1..9 { line N in 1..99 }");
    sandbox.write("twice/twice.sh", DOUBLING);
    sandbox.write("twice/sample.in", "4\n1\n5\n7\n9\n");
    let wrong = "read t; while read n; do echo at $n >&2; echo $((2 * n + (n == 7))); done";
    sandbox.write("wrong.sh", wrong);
    sandbox
}

#[test]
fn run_shows_the_case_the_difference_and_standard_error() {
    let sandbox = with_cases();
    let shown = sandbox.run(&["run", "twice", "wrong.sh", "--test", "samples/sample"]);
    let shown = shown.exits(1).stdout;
    let (heading, sections) = shown.split_once('\n').unwrap();
    assert!(heading.starts_with("WA in "), "{heading}");
    assert_eq!(
        sections,
        "\nInput\n4\n1\n5\n7\n9\n\nCase 3 of 4\n7\n\nAnswer\n2\n10\n14\n18\n\nOutput\n2\n10\n15\n18\n\
         \nDifference (- answer, + output)\nline 3\n- 14\n+ 15\n\nStandard error\nat 1\nat 5\nat 7\nat 9\n"
    );
    let judged = sandbox.run(&["judge", "twice", "wrong.sh"]);
    judged.exits(1).says("  Case 3 of 4:\n  | 7\n");
}

#[test]
fn run_takes_a_file_and_refuses_an_invalid_one() {
    let sandbox = with_cases();
    let run = |input| sandbox.feed(&["run", "twice", "wrong.sh", "-", "--json"], input);
    let json = run("1\r\n8").exits(0).json();
    let parts = ["verdict", "input", "answer", "output", "stderr"].map(|key| &json[key]);
    assert_eq!(parts, ["AC", "1\n8\n", "16\n", "16\n", "at 8\n"]);
    run("1\n100\n").exits(1).says("<stdin>");
    sandbox.write("broken.c", "int main() { return nothing; }");
    let broken = sandbox.run(&["run", "twice", "broken.c", "twice/sample.in"]);
    broken.exits(1).says("CE").says("nothing");
}

#[test]
fn debug_leaves_a_build_with_symbols_and_the_input() {
    let sandbox = Sandbox::with_one_test();
    sandbox.write(
        "a.c",
        "int main() { int well_named = 0; return 3 + well_named; }",
    );
    let debug = |source| {
        sandbox.run(&[
            "run",
            "twice",
            source,
            "--test",
            "samples/sample",
            "--debug",
            "--json",
        ])
    };
    let json = debug("a.c").exits(1).json();
    // A stand-in for GDB, which reads the symbols and follows `set args`.
    let gdb = r#"gdb() { grep -c well_named "$6" "$3/a.c" | grep -v ':0$' | wc -l; eval "cat ${5#set args}"; }"#;
    let command = json["debugger"].as_str().unwrap();
    assert_eq!(
        sandbox.shell(&format!("{gdb}; {command}")).exits(0).stdout,
        "2\n3\n"
    );
    debug("twice/twice.sh").exits(2).says("has no `debugger`");
}

#[test]
fn watch_judges_again_at_each_save_and_outlives_a_broken_problem() {
    let sandbox = Sandbox::with_one_test();
    sandbox.write("mine.sh", "echo 5");
    let mut running = Running::start(&sandbox, &["judge", "twice", "mine.sh", "--watch"]);
    let mut lines = BufReader::new(running.0.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    let mut next_result = || {
        let result = lines
            .by_ref()
            .take_while(|line| !line.starts_with("Waiting"));
        result.collect::<String>()
    };
    assert!(next_result().contains("WA"));
    sandbox.write("mine.sh", "echo  6");
    assert!(next_result().contains("AC"));
    sandbox.edit("twice/problem.toml", "[limits]", "[limit]");
    assert_eq!(next_result(), "");
    sandbox.edit("twice/problem.toml", "[limit]", "[limits]");
    assert!(next_result().contains("AC"));
}

#[test]
fn inside_a_problem_no_command_needs_its_name() {
    let sandbox = Sandbox::with_twice();
    sandbox.write("twice/solutions/mine.sh", "read n; echo $((n + n))");
    sandbox.write("twice/twice", "a compiled program of the problem's name");
    let inside = |line: &str| sandbox.shell(&format!("cd twice && casewright {line}"));
    inside("judge")
        .exits(0)
        .says("solutions/mine.sh is not judged");
    inside("judge twice").exits(0).says("as expected");
    inside("-j 1 judge --all solutions/mine.sh")
        .exits(0)
        .says("AC");
    assert_eq!(inside("gen fixed 12").exits(0).stdout, "12\n");
    assert_eq!(inside("solve sample.in").exits(0).stdout, "6\n");
    assert_eq!(inside("solve < sample.in").exits(0).stdout, "6\n");
    inside("gen castle-defense --list")
        .exits(0)
        .never_says("fixed");
    let below = "cd twice/solutions && casewright run mine.sh --test secret/ten";
    sandbox.shell(below).exits(0).says("Answer\n20");
    sandbox.run(&["judge"]).exits(2).says("<PROBLEM>");

    sandbox.declare("solutions = [{ source = 'solutions/mine.sh', expect = 'AC' }]");
    inside("judge").exits(0).never_says("is not judged");
}

#[test]
fn a_new_contest_lists_the_state_of_its_problems() {
    let sandbox = Sandbox::with_twice();
    sandbox
        .run(&["new", "spring", "--contest", "--from", "twice"])
        .exits(0);
    let inside = |line: &str| {
        sandbox
            .shell(&format!("cd spring && casewright {line}"))
            .exits(0)
    };
    let state = || inside("list --json").json()["problems"][0]["state"].take();
    let fresh = json!({ "statements": [], "solutions": 1, "lock": "missing", "questions": 0 });
    assert_eq!(state(), fresh);
    inside("judge").says("A  first  ok");
    inside("build");
    assert_eq!(state()["lock"], "current");

    sandbox.edit("spring/first/problem.toml", "count = 2", "count = 3");
    sandbox.write("spring/first/statement.ko.md", "두 배");
    sandbox.write("spring/first/questions/1.in", "1\n");
    sandbox.write("spring/first/questions/1.why", "A reason\n");
    inside("list").says("statement in ko; 1 solution; the lock lists other tests; 1 open question");
    sandbox
        .run(&["new", "spring", "--contest"])
        .exits(2)
        .says("already exists");
}

#[test]
fn listed_outputs_test_the_checker() {
    let sandbox = Sandbox::with_one_test();
    sandbox.write("twice/right.out", "\u{feff}6\r\n");
    sandbox.write("twice/padded.out", "06\n");
    sandbox.declare(
        "outputs = [{ input = 'sample.in', output = 'right.out', expect = 'AC' },
           { input = 'sample.in', output = 'padded.out', expect = 'WA' }]",
    );
    let audit = || sandbox.run(&["audit", "twice"]);
    audit().says("Listed outputs\n  2 of 2 as expected");
    sandbox.write("twice/lax.sh", "exit 0");
    sandbox.declare("checker = 'lax.sh'");
    audit()
        .exits(1)
        .says("padded.out: expected WA, but it gets AC");
    sandbox.edit("twice/problem.toml", "'WA'", "'TLE'");
    audit().exits(2).says("a checker gives AC, WA or PC");
}
