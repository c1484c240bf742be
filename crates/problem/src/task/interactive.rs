//! Interactive tasks. The verdict follows whoever failed first.

use super::{Attempt, Case, Task};
use crate::jury::JuryResult;
use crate::jury::{Check, Jury, Request, Role};
use crate::problem::{CheckerSpec, ProgramSpec, Verdict};
use casewright_run::cache::Files;
use casewright_run::process::{Ending, Interaction, Limits, Side, Stall};
use casewright_run::program::{self, Call, Interacted, Player, Program};

pub(super) struct Interactive<'a> {
    pub(super) jury: &'a Jury<'a>,
    pub(super) interactor: &'a ProgramSpec,
}

impl Task for Interactive<'_> {
    fn attempt(&self, solution: &Program, case: Case<'_>, limits: &Limits) -> JuryResult<Attempt> {
        let program = self.jury.program(Role::Interactor, self.interactor)?;
        let request = Request {
            role: Role::Interactor,
            spec: self.interactor,
            program: &program,
            group: case.group,
        };
        let interactor = Player {
            program: &program,
            call: Call {
                arguments: &request.arguments(),
                files: &request.files(case.input, case.answer.unwrap_or_default(), case.notes),
                results: request.results(),
                ..Call::default()
            },
            limits: &self.jury.problem.jury_limits(),
            is_success: &|ending| request.is_content(ending),
        };
        let solution = Player {
            program: solution,
            call: Call::default(),
            limits,
            is_success: &|ending| ending == Ending::Exited(0),
        };
        let Interacted {
            interaction,
            mut results,
        } = program::interact(interactor, solution, case.recorded)?;
        let output = results.remove("output").unwrap_or_default();
        let attempt = self.decide(request, &interaction, results, &output, case)?;
        Ok(Attempt {
            output,
            dialogue: interaction.dialogue,
            ..attempt
        })
    }
}

impl Interactive<'_> {
    fn decide(
        &self,
        request: Request<'_>,
        interaction: &Interaction,
        mut results: Files,
        output: &[u8],
        case: Case<'_>,
    ) -> JuryResult<Attempt> {
        let (run, stopped) = (&interaction.solution, interaction.stopped);
        if let Some(stall) = interaction.stall {
            let reason = stall_reason(stall, stopped).into();
            return Ok(Attempt::failed(Verdict::TimeLimit, reason, run));
        }
        let failure = Attempt::of_bad_ending(run);
        let failure = match failure {
            Some(failure) if stopped == Some(Side::Interactor) => return Ok(failure),
            failure => failure,
        };
        let mut check = request.read(&interaction.interactor, &mut results)?;
        if check.is_rejected() || stopped == Some(Side::Solution) {
            if interaction.solution_ended_first {
                check.reason = format!("the solution ended; the interactor says: {}", check.reason);
            }
            return Ok(Attempt::checked(check, Some(run)));
        }
        match failure {
            Some(failure) => Ok(failure),
            None => Ok(Attempt::checked(
                self.checked(check, output, case)?,
                Some(run),
            )),
        }
    }

    /// A testlib interactor leaves an output file, on which the checker has the last word.
    fn checked(&self, interactors: Check, output: &[u8], case: Case<'_>) -> JuryResult<Check> {
        let is_built_in = matches!(self.jury.problem.checker, CheckerSpec::BuiltIn(_));
        if interactors.next_pass.is_some() || (is_built_in && output.is_empty()) {
            return Ok(interactors);
        }
        let (checker, answer) = (self.jury.checker(), case.answer.unwrap_or(output));
        let mut check = checker.check_pass(case.input, output, answer, case.group, case.notes)?;
        if is_built_in && check.is_rejected() {
            check.reason = format!("in the interactor's output file, {}", check.reason);
        }
        Ok(if interactors.share < check.share {
            interactors
        } else {
            check
        })
    }
}

fn stall_reason(stall: Stall, stopped: Option<Side>) -> &'static str {
    match (stall, stopped) {
        (_, Some(Side::Solution)) => "it did not end after the interactor had",
        (Stall::Unread, _) => "it waits, and does not read what the interactor has written",
        (Stall::Silence, _) => {
            "deadlock: it and the interactor both wait for input; is a flush missing?"
        }
    }
}
