//! Interactors of both conventions, their faults, and dialogues.

use super::{ASK, DECIDE, MANIFEST, interactive, judge};
use crate::common::Sandbox;

const RIGHT: &str = "read -r n; echo $((2 * n))";

fn kattis() -> Sandbox {
    interactive("kattis", &format!("{ASK}\n{DECIDE}"))
}

#[test]
fn a_dialogue_is_shown_on_request_and_in_the_statement() {
    let sandbox = kattis();
    judge(&sandbox, RIGHT).exits(0).never_says(">6");
    sandbox
        .run(&["judge", "twice", "mine.sh", "--dialogue"])
        .exits(0)
        .says("  <3\n  >6\n");
    let report = sandbox
        .run(&["judge", "twice", "mine.sh", "--dialogue", "--json"])
        .json();
    assert_eq!(report["solutions"][0]["dialogue"]["text"], "<3\n>6\n");

    sandbox.write("twice/statement.en.md", "{{samples}}");
    sandbox.write("twice/sample.interaction", "<3\r\n>six\r\n");
    sandbox
        .run(&["report", "twice", "--out", "page.html"])
        .exits(0);
    assert!(sandbox.read("page.html").contains("six"));
}

#[test]
fn the_output_file_of_a_testlib_interactor_goes_to_the_checker() {
    let sandbox = interactive(
        "testlib",
        &format!("{ASK}; read -r reply; echo $reply > \"$2\""),
    );
    sandbox.run(&["build", "twice"]).exits(0);
    assert_eq!(sandbox.read("suites/twice/samples/sample.ans"), "6\n");
    judge(&sandbox, RIGHT).exits(0);
    judge(&sandbox, "echo 7")
        .exits(1)
        .says("in the interactor's output file, line 1: expected `6`");
}

#[test]
fn an_interactor_that_fails_is_the_jurys_fault() {
    for (protocol, script, message) in [
        ("kattis", "exit 0", "exited with code 0"),
        ("testlib", "echo broken >&2; exit 3", "| broken"),
        ("testlib", "while :; do :; done", "time limit"),
    ] {
        let sandbox = interactive(protocol, script);
        sandbox.edit(MANIFEST, "time = 1", "time = 1\njury_time = 0.2");
        judge(&sandbox, RIGHT)
            .exits(2)
            .says("the interactor twice/interactor.sh")
            .says(message);
    }
}

#[test]
fn the_interactors_time_is_not_charged_to_the_solution() {
    let burn = "import time\nwhile time.process_time() < 0.5: pass\nprint(3, flush=True)\nexit(42 + (input() != '6'))";
    let sandbox = kattis();
    sandbox.edit(MANIFEST, "interactor.sh", "slow.py");
    sandbox.edit(MANIFEST, "time = 1", "time = 0.2");
    sandbox.write("twice/slow.py", burn);
    judge(&sandbox, RIGHT).exits(0);
}

#[test]
fn a_solution_may_read_to_the_end_of_an_output_that_the_interactor_closes() {
    let sandbox = interactive("kattis", &format!("{ASK}\nexec >&-\n{DECIDE}"));
    let to_the_end = "while read -r line; do n=$line; done; echo $((2 * n))";
    judge(&sandbox, to_the_end).exits(0);
    sandbox
        .run(&["judge", "twice", "mine.sh", "--dialogue"])
        .exits(0)
        .says("  <3\n  >6\n");
}

#[test]
fn an_interactor_may_read_to_the_end_of_an_output_that_the_solution_closes() {
    let to_the_end = "read -r reply; read -r more; [ \"$reply\" = $((2 * n)) ] && exit 42; exit 43";
    let sandbox = interactive("kattis", &format!("{ASK}\n{to_the_end}"));
    let then_wait = "exec >&-; read -r more || true";
    judge(&sandbox, &format!("{RIGHT}; {then_wait}")).exits(0);
    judge(&sandbox, then_wait).exits(1).says("WA");
}

#[test]
fn a_flood_is_over_the_output_limit() {
    let sandbox = interactive("kattis", "cat > /dev/null; exit 42");
    sandbox.edit(MANIFEST, "reference = \"twice.sh\"", "");
    sandbox.edit(MANIFEST, "time = 1", "time = 5\noutput = 0.1");
    judge(&sandbox, "while :; do echo 6666666666666666666666666; done")
        .exits(1)
        .says("OLE");
}

#[test]
fn a_dialogue_has_no_limit_where_solutions_run_past_it() {
    let sandbox = interactive("kattis", "cat > /dev/null; exit 42");
    sandbox.edit(MANIFEST, "reference = \"twice.sh\"", "");
    sandbox.edit(MANIFEST, "time = 1", "time = 5\noutput = 0.1");
    // The limit is looked at from time to time, so the solution has to outlast a look.
    sandbox.write(
        "long.py",
        "import time\nprint('6' * 2 ** 20, flush=True)\ntime.sleep(0.3)",
    );
    let judge = || sandbox.run(&["judge", "twice", "long.py"]);
    judge().exits(1).says("OLE");
    sandbox.edit(MANIFEST, "time = 5", "time = 5\nruns_past_output = true");
    judge().exits(0);
}

#[test]
fn a_solution_that_does_not_read_is_told_so() {
    let sandbox = kattis();
    sandbox.edit(MANIFEST, "time = 1", "time = 0.1");
    sandbox.write("idle.c", "#include <unistd.h>\nint main() { pause(); }");
    let outcome = sandbox.run(&["judge", "twice", "idle.c"]).exits(1);
    outcome
        .says("TLE")
        .says("does not read what the interactor has written");
}

#[test]
fn a_solution_cannot_read_the_interactors_files() {
    let tell = r#"echo "$PWD/$1"; read -r reply; [ "$reply" = refused ] && exit 42; exit 43"#;
    let sandbox = interactive("kattis", tell);
    sandbox.edit(MANIFEST, "reference = \"twice.sh\"", "");
    let peek = r#"read -r path; if read -r n < "$path"; then echo "$n"; else echo refused; fi"#;
    judge(&sandbox, peek).exits(0);
    sandbox
        .run(&["judge", "twice", "mine.sh", "--uncontained"])
        .exits(1)
        .says("WA");
}

#[test]
fn keys_that_do_not_go_with_an_interactor_are_refused() {
    for (line, message) in [
        (
            "checker = 'exact'",
            "a Kattis interactor gives the verdict itself",
        ),
        (
            "files = { input = 'a.in' }",
            "talks over the standard streams",
        ),
        (
            "output_only = true",
            "an output-only task has no `interactor`",
        ),
    ] {
        let sandbox = kattis();
        sandbox.declare(line);
        sandbox
            .run(&["build", "twice"])
            .exits(2)
            .says(message)
            .says("--> twice/problem.toml:5:");
    }
}
