//! Named files, folders of outputs, and stored answers.

use super::{MANIFEST, judge};
use crate::common::Sandbox;

#[test]
fn named_files_take_the_place_of_the_streams() {
    let sandbox = Sandbox::with_twice();
    sandbox.declare("files = { input = 'a.in', output = 'a.out' }");
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("did not write the file a.out");
    let right = "read -r n < a.in; echo debugging; echo $((2 * n)) > a.out";
    sandbox.write("twice/twice.sh", right);
    assert_eq!(
        sandbox.feed(&["solve", "twice"], "4\n").exits(0).stdout,
        "8\n"
    );
    judge(&sandbox, right).exits(0);
    judge(&sandbox, "echo 6")
        .exits(1)
        .says("it did not write the file a.out");
}

#[test]
fn an_output_only_task_judges_a_folder() {
    let sandbox = Sandbox::with_twice();
    sandbox.declare("output_only = true");
    sandbox.write("mine/sample.out", "\u{feff}6\r\n");
    sandbox.write("mine/secret/ten.out", "21\n");
    let outcome = sandbox.run(&["judge", "twice", "mine", "--all"]).exits(1);
    outcome
        .says("  .WWWW\n")
        .says("secret/ten: line 1: expected `20`, found `21`");
    let missing = sandbox.run(&["judge", "twice", "mine", "--test", "secret/twenty"]);
    missing.exits(1).says("there is no twenty.out");
}

#[test]
fn stored_answers_need_no_reference() {
    let sandbox = Sandbox::with_one_test();
    sandbox.edit(MANIFEST, "reference = \"twice.sh\"", "");
    sandbox.edit(MANIFEST, "file = \"sample.in\"", "files = 'data/*.in'");
    for n in [10, 2, 1] {
        sandbox.write(&format!("twice/data/t{n}.in"), format!("{n}\n"));
    }
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("data/t1.in has no .ans or .out file");
    for n in [10, 2, 1] {
        sandbox.write(&format!("twice/data/t{n}.ans"), format!("{}\n", 2 * n));
    }
    sandbox.run(&["build", "twice"]).exits(0);
    sandbox.run(&["verify", "twice"]).exits(0);
    judge(&sandbox, "echo 2")
        .exits(1)
        .says("samples/t2: line 1: expected `4`");
    sandbox
        .feed(&["solve", "twice"], "4\n")
        .exits(2)
        .says("has no `reference`");
}
