//! Runs a solution again for as long as the jury writes a next input. Most tasks have one pass.

use super::{Attempt, Case, Task};
use crate::jury::JuryResult;
use crate::jury::{Jury, JuryFault, Role};
use crate::problem::{CheckerSpec, Verdict};
use casewright_run::process::{Dialogue, Limits};
use casewright_run::program::Program;

pub(super) struct Passes<'a> {
    pub(super) jury: &'a Jury<'a>,
    pub(super) one_pass: &'a dyn Task,
}

impl Task for Passes<'_> {
    /// The last pass decides. Time and memory are those of the costliest.
    fn attempt(&self, solution: &Program, case: Case<'_>, limits: &Limits) -> JuryResult<Attempt> {
        let allowed = self.jury.problem.task.passes;
        let mut attempt = self.one_pass.attempt(solution, case, limits)?;
        let (mut number, mut dialogue) = (1, Dialogue::default());
        loop {
            dialogue.append_pass(std::mem::take(&mut attempt.dialogue));
            let Some(next) = attempt.next_pass.take() else {
                break;
            };
            if number == allowed {
                return Err(self.too_many(allowed).into());
            }
            let case = Case {
                input: &next.input,
                notes: &next.notes,
                ..case
            };
            let before = attempt.outcome;
            (attempt, number) = (self.one_pass.attempt(solution, case, limits)?, number + 1);
            attempt.outcome.seconds = attempt.outcome.seconds.max(before.seconds);
            attempt.outcome.memory = attempt.outcome.memory.max(before.memory);
        }
        if allowed > 1 && attempt.outcome.verdict != Verdict::Accepted {
            attempt.outcome.reason = format!("pass {number}: {}", attempt.outcome.reason);
        }
        Ok(Attempt {
            dialogue,
            ..attempt
        })
    }
}

impl Passes<'_> {
    fn too_many(&self, allowed: u32) -> JuryFault {
        let problem = self.jury.problem;
        let (role, source) = match (&problem.task.interactor, &problem.checker) {
            (Some(interactor), _) => (Role::Interactor, &*interactor.source),
            (None, CheckerSpec::Program(checker)) => (Role::Checker, &*checker.source),
            (None, CheckerSpec::BuiltIn(_)) => (Role::Checker, ""),
        };
        let what = format!("wrote nextpass.in after pass {allowed}, which `passes` makes the last");
        JuryFault::new(role, problem.folder.show(source), what)
    }
}
