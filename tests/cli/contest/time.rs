//! `time`. The choice of a limit has unit tests, since real times vary.

use super::WRONG;
use crate::common::Sandbox;

fn with(solution: &str, expect: &str) -> Sandbox {
    let sandbox = Sandbox::with_one_test();
    sandbox.write("twice/other.sh", solution);
    sandbox.declare(&format!(
        "solutions = [{{ source = 'other.sh', expect = '{expect}' }}]"
    ));
    sandbox
}

#[test]
fn a_limit_is_proposed_whatever_the_present_one() {
    let sandbox = with("while :; do :; done\n", "TLE");
    sandbox.edit("twice/problem.toml", "time = 1", "time = 0.001");
    let json = sandbox.line("time twice --json").exits(0).json();
    assert_eq!(json["time"], 1.0);
    assert_eq!(json["untimed_languages"][0], "c");
    let proposal = &json["languages"][0];
    assert_eq!(proposal["language"], "sh");
    assert_eq!(proposal["fastest_too_slow"]["stopped"], true);
    assert_eq!(proposal["slowest_accepted"]["test"], "samples/sample");
}

#[test]
fn an_accepted_solution_that_fails_gives_no_proposal() {
    let outcome = with(&WRONG.replace("10", "1"), "AC")
        .line("time twice")
        .exits(1);
    outcome
        .says("should be accepted, but gets WA")
        .never_says("proposed");
}
