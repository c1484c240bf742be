//! A fault in a problem's own programs names the program, the test and a command that shows it again.

#![cfg(target_os = "linux")]

use crate::common::Sandbox;

const MANIFEST: &str = "twice/problem.toml";

/// Builds `twice`, lets `spoil` break it on the test secret/twenty, and expects `fault` from then on.
#[track_caller]
fn assert_fault(spoil: impl FnOnce(&Sandbox), fault: &str) {
    let sandbox = Sandbox::with_twice();
    sandbox.run(&["build", "twice"]).exits(0);
    let previous = (sandbox.files("suites"), sandbox.read("twice/suite.lock"));
    sandbox.edit(MANIFEST, "fixed 10", "fixed 11");
    spoil(&sandbox);
    let outcome = sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says(&format!("error: test secret/twenty: {fault}"));
    assert_eq!(
        (sandbox.files("suites"), sandbox.read("twice/suite.lock")),
        previous
    );
    sandbox.shell(&outcome.reproduction()).says(fault);
}

fn generator_does(action: &str) -> impl FnOnce(&Sandbox) {
    move |sandbox| {
        sandbox.edit(
            "twice/fixed.sh",
            "echo",
            &format!("if [ $1 = 20 ]; then {action}; exit; fi; echo"),
        )
    }
}

fn reference_does(action: &str) -> impl FnOnce(&Sandbox) {
    move |sandbox| {
        sandbox.edit(
            "twice/twice.sh",
            "echo",
            &format!("if [ $n = 20 ]; then {action}; fi; echo"),
        )
    }
}

#[test]
fn a_generator_crashes() {
    let fault = "the generator twice/fixed.sh exited with code 3\n  | out of ideas";
    assert_fault(generator_does("echo 'out of ideas' >&2; exit 3"), fault);
}

#[test]
fn a_generator_hangs() {
    let spoil = |sandbox: &Sandbox| {
        sandbox.edit(MANIFEST, "time = 1", "time = 1\njury_time = 0.5");
        generator_does("sleep 600")(sandbox);
    };
    assert_fault(
        spoil,
        "the generator twice/fixed.sh went over the wall time limit",
    );
}

#[test]
fn a_generator_makes_an_invalid_input() {
    assert_fault(
        generator_does("echo 0"),
        "the generator twice/fixed.sh made an invalid input: N is 0, outside 1..",
    );
}

#[test]
fn a_generator_is_not_deterministic() {
    assert_fault(
        generator_does("echo $$"),
        "the generator twice/fixed.sh is not deterministic",
    );
}

#[test]
fn the_reference_times_out() {
    let spoil = |sandbox: &Sandbox| {
        sandbox.edit(MANIFEST, "time = 1", "time = 0.1");
        reference_does("while :; do :; done")(sandbox);
    };
    assert_fault(
        spoil,
        "the reference solution twice/twice.sh went over the ",
    );
}

#[test]
fn the_reference_crashes() {
    assert_fault(
        reference_does("kill -SEGV $$"),
        "the reference solution twice/twice.sh was killed by SIGSEGV",
    );
}

#[test]
fn the_checker_crashes() {
    let spoil = |sandbox: &Sandbox| {
        sandbox.declare("checker = 'check.sh'");
        sandbox.write(
            "twice/check.sh",
            "read -r n < $1; [ $n != 20 ] || kill -SEGV $$\n",
        );
    };
    assert_fault(spoil, "the checker twice/check.sh was killed by SIGSEGV");
}

#[test]
fn the_validator_crashes() {
    let spoil = |sandbox: &Sandbox| {
        sandbox.declare("validator = 'valid.sh'");
        sandbox.write(
            "twice/valid.sh",
            "read -r n; [ $n != 20 ] || kill -SEGV $$\n",
        );
    };
    assert_fault(spoil, "the validator twice/valid.sh was killed by SIGSEGV");
}

#[test]
fn a_checker_that_crashes_on_a_solutions_output_is_no_wrong_answer() {
    let sandbox = Sandbox::with_twice();
    sandbox.declare("checker = 'check.py'");
    sandbox.write(
        "twice/check.py",
        "import sys\nint(open(sys.argv[2]).read())\n",
    );
    sandbox.write("words.sh", "echo six\n");
    let outcome = sandbox
        .run(&["judge", "twice", "words.sh"])
        .exits(2)
        .never_says("WA");
    let outcome = outcome.says(
        "test samples/sample, output of words.sh: the checker twice/check.py exited with code 1",
    );
    sandbox
        .shell(&outcome.reproduction())
        .exits(2)
        .says("File \"check.py\", line 2")
        .says("ValueError");
}

#[test]
fn a_wrong_solution_passes() {
    let sandbox = Sandbox::with_twice();
    sandbox.declare("solutions = [{ source = 'wrong.sh', expect = 'WA' }]");
    sandbox.write(
        "twice/wrong.sh",
        "read -r n; echo $((n == 1 ? 0 : 2 * n))\n",
    );
    let outcome = sandbox
        .run(&["judge", "twice"])
        .exits(1)
        .says("expected WA, but it passes every test");
    sandbox
        .shell(
            &outcome
                .says("1 of 2 solutions not as expected")
                .reproduction(),
        )
        .exits(0)
        .says("twice/wrong.sh  AC");
}

#[test]
fn the_reference_does_not_compile() {
    let sandbox = Sandbox::new();
    sandbox.echo_problem();
    sandbox.edit("echo/echo.c", "int n;", "");
    let outcome = sandbox.run(&["build", "echo"]).exits(2);
    outcome
        .says("the reference solution echo/echo.c does not compile")
        .says("echo.c:2:");
}

#[test]
fn the_reference_contradicts_a_stored_answer() {
    let sandbox = Sandbox::with_twice();
    sandbox.write("twice/sample.ans", "6\n");
    sandbox.run(&["build", "twice"]).exits(0);
    sandbox.write("twice/sample.ans", "7\n");
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("test samples/sample")
        .says("expected `7`, found `6`");
}

#[test]
fn a_literal_input_breaks_the_constraints_of_its_group() {
    let sandbox = Sandbox::with_twice();
    sandbox.edit(
        MANIFEST,
        "name = \"samples\"",
        "name = \"samples\"\nconstraints = ['N <= 2']",
    );
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("N is 3, outside 1..2\n --> twice/sample.in:1:1");
}
