//! `new`: the starter, and editable copies of the bundled problems.

#![cfg(target_os = "linux")]

use crate::common::{Outcome, Sandbox};

#[test]
fn the_starter_builds_and_judges_and_only_gains_a_lock() {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "contest/add"]).exits(0);
    let created = sandbox.files("contest/add");
    assert_eq!(
        created["problem.schema.json"],
        sandbox.run(&["schema"]).stdout
    );
    sandbox
        .run(&["judge", "contest/add"])
        .exits(0)
        .says("2 solutions, all as expected");
    sandbox
        .run(&["build", "contest/add"])
        .exits(0)
        .says("tests in suites/add")
        .never_says("warning");
    let mut used = sandbox.files("contest/add");
    assert!(used.remove("suite.lock").is_some());
    assert_eq!(used, created);
}

#[test]
fn a_refusal_writes_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("mine/notes", "");
    for name in ["mine", "a b"] {
        sandbox.run(&["new", name]).exits(2);
    }
    assert!(sandbox.files(".").keys().eq(["mine/notes"]));
}

#[test]
fn a_write_that_fails_does_not_block_the_next_attempt() {
    let sandbox = Sandbox::new();
    // A limit on the size of files stands in for a full disk.
    sandbox
        .shell("trap '' XFSZ; ulimit -f 8; casewright new copy --from brick-breaker")
        .exits(2)
        .says("cannot write");
    sandbox
        .run(&["new", "copy", "--from", "brick-breaker"])
        .exits(0);
}

fn copy_of(problem: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "copy", "--from", problem]).exits(0);
    sandbox
}

#[test]
fn an_unedited_copy_needs_no_compiler() {
    let verify = copy_of("castle-defense")
        .command()
        .args(["verify", "copy"])
        .env("PATH", "")
        .output()
        .unwrap();
    Outcome::from(verify).exits(0).says("copy: the lock holds");
}

#[test]
fn an_edited_reference_is_not_shadowed_by_the_linked_one() {
    let sandbox = copy_of("castle-defense");
    let solve = || {
        sandbox
            .feed(&["solve", "copy"], "3 3 1\n0 0 0\n0 0 0\n1 1 1\n")
            .exits(0)
            .stdout
    };
    assert_eq!(solve(), "3\n");
    let header = "pub fn solve(input: &str) -> String {";
    sandbox.edit(
        "copy/solutions/reference.rs",
        header,
        &format!("{header} return \"edited\".into();"),
    );
    assert_eq!(solve(), "edited\n");
}

#[test]
fn a_compiled_generator_makes_what_the_linked_one_does() {
    let sandbox = copy_of("brick-breaker");
    let generate = || sandbox.run(&["gen", "copy", "chains"]).exits(0).stdout;
    let (linked, module) = (generate(), sandbox.read("copy/generators/case.rs"));
    sandbox.write(
        "copy/generators/case.rs",
        format!("{module}\ncompile_error!(\"edited\");"),
    );
    sandbox
        .run(&["gen", "copy", "chains"])
        .exits(2)
        .says("error: edited");
    sandbox.write("copy/generators/case.rs", module + "// edited\n");
    assert_eq!(generate(), linked);
}
