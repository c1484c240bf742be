//! `new --type`, and the commands that have to work on each type.

use crate::common::Sandbox;

/// Returns the report's page.
fn walk_through(task: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.run(&["new", "mine", "--type", task]).exits(0);
    assert!(sandbox.read("mine/.gitignore").contains("/suites/"));
    sandbox
        .run(&["build", "mine"])
        .exits(0)
        .never_says("warning");
    sandbox.run(&["verify", "mine"]).exits(0);
    sandbox
        .run(&["judge", "mine"])
        .exits(0)
        .says("2 solutions, all as expected");
    sandbox.run(&["audit", "mine"]).exits(0);
    sandbox
        .run(&["report", "mine", "--out", "page.html"])
        .exits(0)
        .never_says("warning");
    sandbox.read("page.html")
}

#[test]
fn interactive() {
    let page = walk_through("interactive");
    assert!(page.contains("higher") && !page.contains("id=\"answers\""));
}

#[test]
fn scored() {
    assert!(walk_through("scored").contains(r#"<b class="PC">"#));
}

#[test]
fn two_pass() {
    assert!(walk_through("two-pass").contains("receive aaaaaaabab"));
}

#[test]
fn grader() {
    assert!(walk_through("grader").contains("overflow.cpp"));
}

#[test]
fn named_files() {
    assert!(walk_through("files").contains("did not write the file sum.out"));
}

#[test]
fn output_only() {
    assert!(walk_through("output-only").contains("there is no 2.out"));
}
