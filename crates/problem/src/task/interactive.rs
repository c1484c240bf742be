//! Interactive tasks. The verdict follows whoever failed first.

use super::{Attempt, Case, batch};
use crate::jury::{Check, Jury, JuryResult, Request};
use crate::problem::{ProgramSpec, Role, SecondRun, Verdict};
use casewright_run::cache::Files;
use casewright_run::process::{Ending, Interaction, Limits, Side, Stall};
use casewright_run::program::{self, Call, Player, Program};

pub(super) fn attempt(
    jury: &Jury<'_>,
    interactor: &ProgramSpec,
    solution: &Program,
    case: Case<'_>,
    limits: &Limits,
) -> JuryResult<Attempt> {
    let check = |said, output: &[u8]| last_word(jury, said, output, case);
    let Some(second_run) = jury.problem.task.second_run else {
        return converse(jury, interactor, solution, case, limits, check);
    };
    let mut first = converse(jury, interactor, solution, case, limits, |said, _| Ok(said))?;
    if first.outcome.verdict != Verdict::Accepted {
        return Ok(first);
    }
    // The checker is shown the test itself, and not the input of the second run.
    let input = &first.output;
    let mut second = match second_run {
        SecondRun::Batch => batch::attempt_on(jury, solution, input, case, limits)?,
        SecondRun::Interactive => converse(
            jury,
            interactor,
            solution,
            Case { input, ..case },
            limits,
            check,
        )?,
    };
    let outcome = &mut second.outcome;
    outcome.seconds = outcome.seconds.max(first.outcome.seconds);
    outcome.memory = outcome.memory.max(first.outcome.memory);
    if outcome.verdict != Verdict::Accepted {
        outcome.reason = format!("second run: {}", outcome.reason);
    }
    first.dialogue.append_pass(second.dialogue);
    second.dialogue = first.dialogue;
    Ok(second)
}

/// One dialogue. If both sides end well, `check` gets what the interactor has said and written.
fn converse(
    jury: &Jury<'_>,
    interactor: &ProgramSpec,
    solution: &Program,
    case: Case<'_>,
    limits: &Limits,
    check: impl Fn(Check, &[u8]) -> JuryResult<Check>,
) -> JuryResult<Attempt> {
    let request = Request::new(jury, Role::Interactor, interactor, case)?;
    let interactor = Player {
        program: &request.program,
        call: Call {
            arguments: &request.arguments(),
            files: &request.files(),
            results: request.results(),
            ..Call::default()
        },
        limits: &jury.problem.jury_limits(),
        is_success: &|ending| request.is_content(ending),
    };
    let solution = Player {
        program: solution,
        call: Call {
            arguments: case.solution_args(),
            // A judge that only measures the output file afterwards has none to measure here.
            drops_output: jury.problem.stated_limits.runs_past_output,
            ..Call::default()
        },
        limits,
        is_success: &|ending| ending == Ending::Exited(0),
    };
    let mut ended = program::interact(interactor, solution, case.is_recorded)?;
    let output = ended.results.remove("output").unwrap_or_default();
    let mut attempt = decide(&request, &ended.interaction, ended.results, |said| {
        check(said, &output)
    })?;
    attempt.output = output;
    attempt.dialogue = ended.interaction.dialogue;
    Ok(attempt)
}

fn decide(
    request: &Request<'_>,
    interaction: &Interaction,
    mut results: Files,
    go_on: impl Fn(Check) -> JuryResult<Check>,
) -> JuryResult<Attempt> {
    let (run, stopped) = (&interaction.solution, interaction.stopped);
    if let Some(stall) = interaction.stall {
        let reason = stall_reason(stall, stopped).into();
        return Ok(Attempt::failed(Verdict::TimeLimit, reason, run));
    }
    let failure = match Attempt::of_bad_ending(run) {
        Some(failure) if stopped == Some(Side::Interactor) => return Ok(failure),
        failure => failure,
    };
    let mut check = request.read(&interaction.interactor, &mut results)?;
    if check.is_rejected() || stopped == Some(Side::Solution) {
        if interaction.solution_ended_first {
            check.reason = format!("the solution ended; the interactor says: {}", check.reason);
        }
    } else if let Some(failure) = failure {
        return Ok(failure);
    } else {
        check = go_on(check)?;
    }
    Ok(Attempt::checked(check, Some(run)))
}

/// A testlib interactor leaves an output file, on which the checker has the last word.
fn last_word(jury: &Jury<'_>, said: Check, output: &[u8], case: Case<'_>) -> JuryResult<Check> {
    let is_built_in = jury.problem.checker.program().is_none();
    if said.next_pass.is_some() || (is_built_in && output.is_empty()) {
        return Ok(said);
    }
    let answer = case.answer.or(Some(output));
    let mut check = jury.check(Case { answer, ..case }, output)?;
    if is_built_in && check.is_rejected() {
        check.reason = format!("in the interactor's output file, {}", check.reason);
    }
    if !check.is_rejected() {
        check.points = check.points.or(said.points);
    }
    Ok(if said.share < check.share {
        said
    } else {
        check
    })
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
