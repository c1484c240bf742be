//! Solutions that run more than once on a test.

use super::{MANIFEST, interactive, judge};
use crate::common::Sandbox;

/// Doubling 3 gives 6, which is the input of the second pass.
const CHECKER: &str = r#"read -r n < "$1"; read -r reply; [ "$reply" = $((2 * n)) ] || exit 43
[ "$n" = 3 ] && echo "$reply" > "$3/nextpass.in"; exit 42"#;

fn two_passes(checker: &str) -> Sandbox {
    let sandbox = Sandbox::with_one_test();
    sandbox.declare("passes = 2\nchecker = { source = 'checker.sh', protocol = 'kattis' }");
    sandbox.write("twice/checker.sh", checker);
    sandbox
}

fn with_and_without_an_interactor() -> [Sandbox; 2] {
    let talking = interactive("kattis", &format!("cat \"$1\"; {CHECKER}"));
    talking.declare("passes = 2");
    [two_passes(CHECKER), talking]
}

#[test]
fn a_failure_names_its_pass() {
    for sandbox in with_and_without_an_interactor() {
        judge(&sandbox, "echo 5").exits(1).says("pass 1: ");
        judge(&sandbox, "echo 6").exits(1).says("pass 2: ");
        let shown = sandbox.run(&["judge", "twice", "twice/twice.sh", "--dialogue"]);
        shown.exits(0).says("  <3\n  >6\n  ---\n  <6\n  >12\n");
    }
}

#[test]
fn a_solution_keeps_nothing_between_passes() {
    let remembers = "if [ -f note ]; then echo 12; else : > note; echo 6; fi";
    for sandbox in with_and_without_an_interactor() {
        judge(&sandbox, remembers).exits(1).says("pass 2: ");
    }
}

#[test]
fn a_testlib_checker_asks_for_a_pass_in_its_working_folder() {
    let sandbox = two_passes(r#"[ "$(cat "$2")" = 6 ] && cp "$2" nextpass.in; exit 0"#);
    sandbox.edit(MANIFEST, "'kattis'", "'testlib'");
    judge(&sandbox, "read -r n; echo 6; [ $n = 3 ]")
        .exits(1)
        .says("pass 2: it exited with code 1");
}

#[test]
fn a_pass_too_many_is_the_jurys_fault() {
    let sandbox = two_passes(r#"echo 1 > "$3/nextpass.in"; exit 42"#);
    sandbox
        .run(&["build", "twice"])
        .exits(2)
        .says("wrote nextpass.in after pass 2");
}
