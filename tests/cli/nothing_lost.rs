//! A build replaces a suite whole or not at all, and touches no file that it did not write.

#![cfg(target_os = "linux")]

use crate::common::Sandbox;
use std::process::Stdio;
use std::time::Duration;

const MANIFEST: &str = "twice/problem.toml";

#[test]
fn a_killed_build_leaves_the_previous_suite_and_the_next_one_tidies_up() {
    let sandbox = Sandbox::with_twice_built();
    let before = sandbox.files("suites");
    sandbox.edit(MANIFEST, "fixed 10", "fixed 11");
    sandbox.write(
        "twice/fixed.sh",
        "[ \"$1\" = 20 ] && sleep 600; echo \"$1\"\n",
    );
    let mut build = sandbox
        .command()
        .args(["build", "twice"])
        .env("TMPDIR", sandbox.cache())
        .spawn()
        .unwrap();
    while sandbox
        .shell("ls suites/.casewright-*/suite/secret/ten.in")
        .code
        != 0
    {
        assert!(
            build.try_wait().unwrap().is_none(),
            "the build ended by itself"
        );
        std::thread::sleep(Duration::from_millis(10));
    }
    build.kill().unwrap();
    build.wait().unwrap();
    assert!(sandbox.files("suites/twice").values().eq(before.values()));

    sandbox.write("twice/fixed.sh", "echo \"$1\"\n");
    sandbox.run(&["build", "twice"]).exits(0);
    assert!(sandbox.files("suites").keys().eq(before.keys()));
}

#[test]
fn a_write_that_fails_leaves_the_previous_suite() {
    let sandbox = Sandbox::new();
    sandbox.run(&["build", "brick-breaker"]).exits(0);
    let before = sandbox.files("suites");
    // A limit on the size of files stands in for a full disk.
    let outcome =
        sandbox.shell("trap '' XFSZ; ulimit -f 8; casewright build brick-breaker --seed 1");
    outcome.exits(2).says("cannot write suites/brick-breaker/");
    assert_eq!(sandbox.files("suites"), before);
}

#[test]
fn builds_at_once_leave_one_whole_suite() {
    let sandbox = Sandbox::with_twice();
    let start = |seed| {
        sandbox
            .command()
            .args(["build", "twice", "--seed", seed])
            .stdout(Stdio::null())
            .spawn()
            .unwrap()
    };
    for mut build in ["a", "b", "c", "d"].map(start) {
        assert!(build.wait().unwrap().success());
    }
    sandbox.run(&["verify", "--suite", "suites/twice"]).exits(0);
    assert_eq!(sandbox.shell("ls -A suites").stdout, "twice\n");
}

#[test]
fn foreign_files_stay_and_edited_ones_are_set_aside() {
    let sandbox = Sandbox::with_twice_built();
    let files = [
        "notes.txt",
        ".hidden/file",
        "secret/mine.in",
        "secret/ten.in",
        "secret/twenty.ans",
    ];
    for file in files {
        sandbox.write(&format!("suites/twice/{file}"), file);
    }
    sandbox.edit(MANIFEST, "\"twenty\"", "\"score\"");
    sandbox
        .run(&["build", "twice"])
        .exits(0)
        .says("it is kept as suites/twice/secret/ten.in.edited");
    let suite = sandbox.files("suites/twice");
    for file in files {
        assert_eq!(suite[&file.replace("ten.in", "ten.in.edited")], file);
    }
    assert_eq!(suite["secret/ten.in"], "10\n");
    assert!(!suite.contains_key("secret/twenty.in"));

    sandbox.write("suites/twice/secret/ten.in", "again");
    sandbox
        .run(&["build", "twice"])
        .exits(0)
        .says("ten.in.edited-2");
    assert_eq!(
        sandbox.read("suites/twice/secret/ten.in.edited"),
        "secret/ten.in"
    );
}

#[test]
fn a_foreign_file_in_the_way_stops_the_build() {
    for file in [
        "suites",
        "suites/twice",
        "suites/twice/secret",
        "suites/twice/secret/ten.in",
    ] {
        let sandbox = Sandbox::with_twice();
        sandbox.write(file, "mine");
        let before = sandbox.files(".");
        sandbox
            .run(&["build", "twice"])
            .exits(2)
            .says(&format!("{file} is in the way"));
        assert_eq!(sandbox.files("."), before);
    }
}

#[test]
fn the_problems_own_folder_is_not_replaced() {
    Sandbox::with_twice()
        .run(&["build", "twice", "--out", "."])
        .exits(2)
        .says("is a problem's own folder");
}

#[test]
fn a_lock_that_cannot_be_read_is_not_overwritten() {
    let sandbox = Sandbox::with_twice();
    sandbox.write("twice/suite.lock", "version = 2\n");
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("reads version 1, not 2")
        .says("twice/suite.lock:1:11");
    assert_eq!(sandbox.read("twice/suite.lock"), "version = 2\n");
}

#[test]
fn names_cannot_lead_outside_their_folder() {
    for (file, old, new, reason) in [
        (
            "problem.toml",
            "\"twice\"",
            "\"../out\"",
            "cannot be a name",
        ),
        ("problem.toml", "\"secret\"", "\"..\"", "cannot be a name"),
        (
            "problem.toml",
            "\"ten\"",
            "\"a/../../out\"",
            "cannot be a name",
        ),
        (
            "problem.toml",
            "\"sample.in\"",
            "\"../outside.in\"",
            "is not a path inside the problem's folder",
        ),
        (
            "problem.toml",
            "\"sample.in\"",
            "'..\\outside.in'",
            "is not a path inside the problem's folder",
        ),
        ("suite.lock", "\"twice\"", "\"../out\"", "cannot be a name"),
        ("suite.lock", "secret/ten", "../out", "cannot be a name"),
        (
            "suite.lock",
            "sample.in",
            "../outside.in",
            "is not a path inside the problem's folder",
        ),
    ] {
        let sandbox = Sandbox::with_twice_built();
        sandbox.write("outside.in", "5\n");
        sandbox.edit(&format!("twice/{file}"), old, new);
        let before = sandbox.files(".");
        sandbox
            .run(&["build", "twice", "--from", "twice/suite.lock"])
            .exits(2)
            .says(reason)
            .says(file);
        assert_eq!(sandbox.files("."), before);
    }
}

#[test]
fn links_cannot_lead_outside_either() {
    let sandbox = Sandbox::with_twice_built();
    sandbox.write("outside.in", "5\n");
    sandbox
        .shell("ln -sf ../../../outside.in suites/twice/secret/ten.in")
        .exits(0);
    sandbox.run(&["build", "twice"]).exits(0);
    assert_eq!(
        [
            sandbox.read("outside.in"),
            sandbox.read("suites/twice/secret/ten.in")
        ],
        ["5\n", "10\n"]
    );

    sandbox
        .shell("ln -sf ../outside.in twice/sample.in")
        .exits(0);
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("twice/sample.in is a link that leads outside its folder");
}
