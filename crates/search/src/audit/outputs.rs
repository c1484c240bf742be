//! Damaged outputs, which the checker has to refuse.

use super::damage::damage;
use super::probe::{Probe, on_smallest_tests};
use anyhow::Result;
use casewright_problem::CheckerSpec;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::{Case, Reference};
use casewright_validators::Checker as Comparison;

/// Of the built-in checkers only `floats` is tried, whose tolerance may be too wide. The others
/// could not fail.
pub(super) fn probes(jury: &Jury<'_>, suite: &Suite) -> Result<Vec<Probe>> {
    match jury.problem.checker {
        CheckerSpec::Program(_) | CheckerSpec::BuiltIn(Comparison::Floats { .. }) => {}
        CheckerSpec::BuiltIn(_) => return Ok(Vec::new()),
    }
    let words = [
        "the checker gives it points",
        "the checker accepts it",
        "the checker accepts it; is it another right answer?",
    ];
    // A stored answer may be a mere hint for the checker.
    let outputs = |case: Case<'_>| match jury.problem.reference() {
        Some(_) => Ok(damage(&Reference::of(jury)?.pass(case)?.output)),
        None => Ok(damage(case.answer.unwrap_or_default())),
    };
    on_smallest_tests(jury, suite, words, outputs, |case, output| {
        Ok(jury.check(case, &output)?.verdict())
    })
}
