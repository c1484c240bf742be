//! An interaction's verdict follows whoever failed first. `scripts/verdict-order` repeats these.

use super::{ASK, DECIDE, MANIFEST, interactive, judge};

#[track_caller]
fn assert_verdict(interactor: &str, solution: &str, verdict: &str, reason: &str) {
    let sandbox = interactive("kattis", interactor);
    sandbox.edit(MANIFEST, "time = 1", "time = 0.2");
    sandbox.edit(MANIFEST, "reference = \"twice.sh\"", "");
    judge(&sandbox, solution)
        .exits(1)
        .says(&format!("mine.sh  {verdict}"))
        .says(reason);
}

#[track_caller]
fn assert_plain_verdict(solution: &str, verdict: &str, reason: &str) {
    assert_verdict(&format!("{ASK}\n{DECIDE}"), solution, verdict, reason);
}

#[test]
fn a_crash_after_a_rejection_is_a_wrong_answer() {
    assert_plain_verdict(
        "read -r n; echo 7; read -r more || exit 3",
        "WA",
        "expected 6, found '7'",
    );
}

#[test]
fn a_crash_right_after_a_wrong_reply_is_a_wrong_answer() {
    assert_plain_verdict("read -r n; echo 7; exit 3", "WA", "expected 6, found '7'");
}

#[test]
fn a_crash_before_any_rejection_is_a_runtime_error() {
    assert_plain_verdict("read -r n; exit 3", "RE", "code 3");
}

#[test]
fn a_crash_after_acceptance_is_a_runtime_error() {
    assert_plain_verdict("read -r n; echo 6; read -r more || exit 3", "RE", "code 3");
}

#[test]
fn ending_in_silence_is_a_wrong_answer() {
    assert_plain_verdict(
        "exit 0",
        "WA",
        "the solution ended; the interactor says: expected 6",
    );
}

#[test]
fn both_waiting_is_a_time_out() {
    assert_plain_verdict("read -r n; read -r more", "TLE", "is a flush missing?");
}

#[test]
fn spinning_after_a_rejection_is_a_wrong_answer() {
    assert_plain_verdict("echo 7; while :; do :; done", "WA", "expected 6, found '7'");
}

#[test]
fn spinning_after_acceptance_is_a_time_out() {
    assert_plain_verdict("echo 6; while :; do :; done", "TLE", "time limit");
}

#[test]
fn writing_to_an_interactor_that_has_rejected_is_a_wrong_answer() {
    assert_verdict(
        "exit 43",
        "while :; do echo 6; done",
        "WA",
        "rejected it, and gave no reason",
    );
}
