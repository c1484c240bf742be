//! Invalid inputs, which validation has to refuse.

use super::probe::{Probe, Response};
use crate::space::{group_at, groups_to_search};
use anyhow::Result;
use casewright_generators::{Cases, Explorer, Violation};
use casewright_problem::jury::Jury;
use casewright_problem::names::InnerPath;
use casewright_validators::Rule;
use rayon::prelude::*;

pub(super) fn probes(jury: &Jury<'_>) -> Result<Vec<Probe>> {
    let derived = violations(jury).into_par_iter().map(|it| derived(jury, it));
    let listed = jury.problem.invalid.par_iter().map(|it| listed(jury, it));
    derived.chain(listed).collect()
}

/// They test only validator programs: the format could not fail to refuse what is derived from it.
/// A program never sees a wrong layout, which the format has put right before.
fn violations(jury: &Jury<'_>) -> Vec<Violation> {
    let has_programs = !jury.problem.validators.is_empty();
    let (Some(format), true) = (&jury.problem.format, has_programs) else {
        return Vec::new();
    };
    let mut violations = Explorer::new(format, Cases::stated(format)).violations();
    violations.retain(|violation| violation.rule != Rule::Layout);
    violations
}

/// A program beside the format may leave such rules to it, so its lapses are only doubtful.
fn derived(jury: &Jury<'_>, violation: Violation) -> Result<Probe> {
    let Some(input) = violation.input else {
        return Ok(Probe::new(violation.name, Response::NotTried, ""));
    };
    // Some validators refuse everything unless they get the arguments of a group.
    let widest = groups_to_search(jury.problem).pop().flatten();
    let validity = jury.run_validators(&input, group_at(jury.problem, widest));
    let detail = "input.format refuses it, but the validator program does not";
    Probe::new(violation.name, Response::Doubtful, detail)
        .unless_refused(validity.map(|it| it.is_ok()))
}

fn listed(jury: &Jury<'_>, file: &InnerPath) -> Result<Probe> {
    let input = jury.problem.read(file)?;
    let is_accepted = jury.validate_strictly(&input).map(|it| it.is_ok());
    Probe::new(file.to_string(), Response::Failed, "it passes validation")
        .unless_refused(is_accepted)
}
