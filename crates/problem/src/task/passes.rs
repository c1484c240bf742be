//! Runs a solution again for as long as the jury writes a next input. Most tasks have one pass.

use super::{Attempt, Case};
use crate::jury::{Jury, JuryFault, JuryResult};
use crate::problem::{Problem, Role, Verdict};
use casewright_run::process::Dialogue;

/// The last pass decides. Time and memory are those of the costliest.
pub(super) fn attempt(
    jury: &Jury<'_>,
    case: Case<'_>,
    one_pass: impl Fn(Case<'_>) -> JuryResult<Attempt>,
) -> JuryResult<Attempt> {
    let allowed = jury.problem.task.passes;
    let mut attempt = one_pass(case)?;
    let mut dialogue = Dialogue::default();
    let mut number = 1;
    while let Some(next) = attempt.next_pass.take() {
        if number == allowed {
            return Err(too_many(jury.problem, allowed).into());
        }
        dialogue.append_pass(attempt.dialogue);
        let before = attempt.outcome;
        attempt = one_pass(Case {
            input: &next.input,
            notes: &next.notes,
            ..case
        })?;
        attempt.outcome.seconds = attempt.outcome.seconds.max(before.seconds);
        attempt.outcome.memory = attempt.outcome.memory.max(before.memory);
        number += 1;
    }
    if allowed > 1 && attempt.outcome.verdict != Verdict::Accepted {
        attempt.outcome.reason = format!("pass {number}: {}", attempt.outcome.reason);
    }
    dialogue.append_pass(attempt.dialogue);
    attempt.dialogue = dialogue;
    Ok(attempt)
}

fn too_many(problem: &Problem, allowed: u32) -> JuryFault {
    let (role, program) = match &problem.task.interactor {
        Some(interactor) => (Role::Interactor, Some(interactor)),
        None => (Role::Checker, problem.checker.program()),
    };
    let source = program.map_or("", |it| &it.source);
    let what = format!("wrote nextpass.in after pass {allowed}, which `passes` makes the last");
    JuryFault::new(role, problem.folder.show(source), what)
}
