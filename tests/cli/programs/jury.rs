//! A fault in the jury's own programs is never taken for a verdict.

use super::MANIFEST;
use crate::common::Sandbox;

const PYTHON_THREAD: &str = "import threading\nthreading.Thread(target=lambda: [][0]).start()";
const JAVA_THREAD: &str = "class Main { public static void main(String[] words) {
    new Thread(null, () -> { throw new IllegalStateException(); }, \"deep\", 1 << 24).start(); } }";

fn with_program(key: &str, name: &str, text: &str) -> Sandbox {
    let sandbox = Sandbox::with_one_test();
    sandbox.edit(MANIFEST, "time = 1", "time = 5");
    sandbox.write(&format!("twice/{name}"), text);
    match key {
        "reference" => sandbox.edit(MANIFEST, "twice.sh", name),
        _ => sandbox.declare(&format!("{key} = '{name}'")),
    }
    sandbox
}

#[test]
fn a_crash_in_a_thread_is_a_crash() {
    for (name, text) in [("deep.py", PYTHON_THREAD), ("Deep.java", JAVA_THREAD)] {
        for role in ["checker", "validator", "reference"] {
            let build = with_program(role, name, text).run(&["build", "twice"]);
            build
                .exits(2)
                .says(&format!("the {role} "))
                .says("Exception in thread");
        }
        let sandbox = with_program("checker", "any.sh", "exit 0");
        sandbox.write(name, text);
        sandbox
            .run(&["judge", "twice", name])
            .exits(1)
            .says("  RE  ");
    }
}

#[test]
fn a_java_validators_assertions_are_on() {
    let source = "class Main { public static void main(String[] words) {
        assert new java.util.Scanner(System.in).nextInt() <= 10 : \"too large\"; } }";
    let sandbox = with_program("validator", "Main.java", source);
    sandbox.feed(&["validate", "twice"], "10\n").exits(0);
    sandbox
        .feed(&["validate", "twice"], "11\n")
        .exits(1)
        .says("too large");
}

#[test]
fn a_validator_that_needs_a_groups_arguments_gets_them_outside_the_suite_too() {
    let script = "read n; [ \"$n\" -ge \"$1\" ] && [ \"$n\" -le \"$2\" ] && exit 0
        echo \"outside $1..$2\" >&2; exit 1";
    let sandbox = with_program("validator", "v.sh", script);
    let head = sandbox.read(MANIFEST);
    let head = head.split("[[groups]]").next().unwrap();
    let group = |name, low, high| {
        let tests = format!("tests = [{{ generate = 'fixed {low}' }}]");
        format!("[[groups]]\nname = '{name}'\nvalidator_args = ['{low}', '{high}']\n{tests}\n")
    };
    let groups = group("samples", 30, 30) + &group("small", 1, 5) + &group("large", 10, 20);
    sandbox.write(MANIFEST, head.to_owned() + &groups);
    for valid in ["3\n", "15\n", "30\n"] {
        sandbox.feed(&["validate", "twice"], valid).exits(0);
    }
    let refusal = sandbox.feed(&["validate", "twice"], "7\n");
    refusal.exits(1).says("outside 10..20");
}

#[test]
fn a_validators_own_bug_says_nothing_of_the_input() {
    let sandbox = with_program("validator", "v.py", "n = int(input())\nassert m <= 10");
    sandbox
        .feed(&["validate", "twice"], "3\n")
        .exits(2)
        .says("NameError");
    sandbox.edit("twice/v.py", "m <=", "n <=");
    sandbox
        .feed(&["validate", "twice"], "11\n")
        .exits(1)
        .says("AssertionError");
}

#[test]
fn a_traceback_may_start_in_the_middle_of_a_line() {
    let source = "import sys\nsys.stderr.write('checking... ')\n[][0]";
    let build = with_program("checker", "c.py", source).run(&["build", "twice"]);
    build
        .exits(2)
        .says("the checker twice/c.py")
        .says("IndexError");
}

#[test]
fn an_answer_that_is_no_number_is_not_locked() {
    let sandbox = with_program("reference", "nan.sh", "echo -nan");
    sandbox.declare("checker = 'floats'");
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("test samples/sample")
        .says("-nan");
}

#[test]
fn a_samples_answer_is_checked_as_an_output_and_shipped_by_version_2() {
    let sandbox = with_program("checker", "even.sh", r#"read -r n < "$2"; exit $((n % 2))"#);
    sandbox.write("twice/sample.ans", "7\n");
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("rejects the sample's answer twice/sample.ans");
    sandbox.write("twice/sample.ans", "8\n");
    for (version, shipped) in [("version = 1", "6\n"), ("version = 2", "8\n")] {
        sandbox.edit(MANIFEST, "version = 1", version);
        sandbox.run(&["build", "twice"]).exits(0);
        assert_eq!(sandbox.read("suites/twice/samples/sample.ans"), shipped);
    }
}

#[test]
fn a_constant_subtask_and_a_changed_answer_draw_warnings() {
    let sandbox = Sandbox::with_twice();
    sandbox.edit(
        MANIFEST,
        "name = \"secret\"",
        "name = 'secret'\npoints = 12.5",
    );
    sandbox
        .run(&["build", "twice"])
        .exits(0)
        .never_says("warning");
    sandbox.write("twice/twice.sh", "echo 6");
    let build = sandbox.run(&["build", "twice"]).exits(0);
    let build = build.says("all 4 tests of the subtask `secret` have the same answer");
    build.says("THE ANSWER HAS CHANGED for the same input: secret/ten");
}

#[test]
fn a_recipe_is_drawn_again_until_its_answer_suits() {
    let sandbox = Sandbox::with_twice();
    let recipe = "generate = \"random N=100..max\", count = 2";
    sandbox.edit(
        MANIFEST,
        recipe,
        "generate = 'random N=1..50', where = 'answer == 14 and N < 9'",
    );
    sandbox.run(&["build", "twice"]).exits(0);
    assert_eq!(sandbox.read("suites/twice/secret/any.in"), "7\n");
    assert!(sandbox.read("twice/suite.lock").contains("attempt = "));
    sandbox
        .run(&[
            "build",
            "--from",
            "twice/suite.lock",
            "twice",
            "--out",
            "again",
        ])
        .exits(0);
    sandbox.run(&["verify", "twice"]).exits(0);

    sandbox.edit(MANIFEST, "== 14", "== 15");
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("made no input with `answer == 15 and N < 9`");
}
