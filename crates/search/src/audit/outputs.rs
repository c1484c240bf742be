//! Damaged outputs, which the checker has to refuse.

use super::damage::damage;
use super::probe::{Probe, Response};
use super::smallest_tests;
use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::{Case, Reference};
use casewright_problem::{CheckerSpec, Verdict};
use casewright_validators::Checker as Comparison;

/// Of the built-in checkers only `floats` is tried, whose tolerance may be too wide. The others
/// could not fail.
pub(super) fn probes(jury: &Jury<'_>, suite: &Suite) -> Result<Vec<Probe>> {
    let (problem, mut probes) = (jury.problem, Vec::new());
    if matches!(problem.checker, CheckerSpec::BuiltIn(it) if !matches!(it, Comparison::Floats { .. }))
    {
        return Ok(probes);
    }
    for test in smallest_tests(suite) {
        let (input, answer) = (suite.input(test)?, suite.answer(test)?);
        let group = Some(problem.group_of(test));
        // A stored answer may be a mere hint for the checker.
        let right = match problem.reference() {
            Some(_) => {
                (Reference::of(jury)?.pass(Case::new(&input, &answer).in_group(group))?).output
            }
            None => answer.clone(),
        };
        for damaged in damage(&right) {
            let name = format!("{}, {}", problem.tests[test].name, damaged.kind);
            let check = jury.checker().check(&input, &damaged.text, &answer, group);
            let verdict = check.map(|check| check.verdict());
            let probe = match (&verdict, damaged.is_surely_wrong) {
                (Ok(Verdict::Partial), _) => {
                    Probe::new(name, Response::Doubtful, "the checker gives it points")
                }
                (_, true) => Probe::new(name, Response::Failed, "the checker accepts it"),
                (_, false) => {
                    let detail = "the checker accepts it; is it another right answer?";
                    Probe::new(name, Response::Doubtful, detail)
                }
            };
            probes.push(probe.unless_refused(verdict.map(|it| it != Verdict::WrongAnswer))?);
        }
    }
    Ok(probes)
}
