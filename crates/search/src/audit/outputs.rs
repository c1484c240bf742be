//! Outputs that test the checker: damaged ones, which it has to refuse, and those that the problem lists.

use super::damage::damage;
use super::probe::{Probe, Response, on_smallest_tests};
use anyhow::{Result, bail, ensure};
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::{Case, Reference, needs};
use casewright_problem::{CheckerSpec, ListedOutput};
use casewright_run::files;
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

pub(super) fn listed(jury: &Jury<'_>) -> Result<Vec<Probe>> {
    let problem = jury.problem;
    ensure!(
        problem.outputs.is_empty() || needs::has_single_output(problem),
        "a solution of {} has a dialogue rather than one output, so `outputs` cannot be checked",
        problem.name
    );
    problem
        .outputs
        .iter()
        .map(|it| check_listed(jury, it))
        .collect()
}

fn check_listed(jury: &Jury<'_>, listed: &ListedOutput) -> Result<Probe> {
    let problem = jury.problem;
    let input = match jury.admit(problem.read(&listed.input)?, None)? {
        Ok(admitted) => admitted.bytes,
        Err(invalid) => bail!(invalid.in_file(problem.folder.show(&listed.input))),
    };
    // These files are typed in an editor, which may add a mark and its own line ends.
    let typed = |file: &str| {
        let text = files::decode(&problem.read(file)?, problem.folder.show(file));
        anyhow::Ok(text?.replace("\r\n", "\n").into_bytes())
    };
    let answer = match problem.file_beside(&listed.input, &["ans"]) {
        Some(stored) => typed(&stored)?,
        None => Reference::of(jury)?.solve(&input, None)?,
    };
    let (name, expect) = (listed.output.to_string(), listed.expect);
    let detail = match jury.check(Case::new(&input, &answer, None), &typed(&listed.output)?) {
        Ok(check) if check.verdict() == expect => {
            return Ok(Probe::new(name, Response::AsExpected, ""));
        }
        Ok(check) if check.reason.is_empty() => {
            format!("expected {expect}, but it gets {}", check.verdict())
        }
        Ok(check) => format!(
            "expected {expect}, but it gets {}: {}",
            check.verdict(),
            check.reason
        ),
        Err(error) => error.into_fault()?.to_string(),
    };
    Ok(Probe::new(name, Response::Failed, detail))
}
