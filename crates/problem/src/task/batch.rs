//! The ordinary task: one input and one output, on the standard streams or in named files.

use super::{Attempt, Case};
use crate::jury::{Check, Jury, JuryResult};
use crate::problem::Verdict;
use casewright_run::process::{Ending, Limits, Run, Side};
use casewright_run::program::{Call, Program, TRACE_FILE, Trace};

/// A run, and what it gave as its output.
pub(super) struct Written {
    pub(super) run: Run,
    /// `None` if it did not make the file that the problem names.
    pub(super) output: Option<Vec<u8>>,
    pub(super) trace: Option<Trace>,
    /// Whether an earlier command made the run.
    is_remembered: bool,
}

/// Whether a run's time is a result, or only has to be within the limit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Clock {
    Read,
    Unread,
}

pub(super) fn run(
    jury: &Jury<'_>,
    program: &Program,
    case: Case<'_>,
    limits: &Limits,
    clock: Clock,
) -> JuryResult<Written> {
    let slot = jury.slot_of_run(program, case, limits);
    if let Some((mut run, is_remembered)) = slot.as_ref().and_then(|it| it.recall()) {
        return Ok(Written {
            output: Some(std::mem::take(&mut run.stdout)),
            run,
            trace: None,
            is_remembered,
        });
    }
    let is_untimed = clock == Clock::Unread && program.can_start_quickly() && jury.warm.is_none();
    let task = &jury.problem.task;
    let input = case.input;
    let input_file = task.input_file.as_deref().map(|name| (name, input));
    let output_file = task.output_file.as_deref();
    let trace_file = program.is_traced().then_some(TRACE_FILE);
    let call = Call {
        arguments: case.solution_args(),
        stdin: if input_file.is_some() { &[] } else { input },
        files: input_file.as_slice(),
        results: &Vec::from_iter(output_file.into_iter().chain(trace_file)),
        warm: jury.warm,
        untimed: is_untimed.then_some(jury.env),
        ..Call::default()
    };
    let mut finished = program.run_with_results(call, limits)?;
    // A search only asks whether a run fails.
    let runs_on = jury.problem.stated_limits.runs_past_output && jury.warm.is_none();
    if runs_on && finished.run.ending == Ending::OverOutput {
        let unheard = Call {
            drops_output: true,
            ..call
        };
        let whole = program.run(unheard, limits)?;
        if whole.ending != Ending::Exited(0) {
            finished.run = whole;
        }
    }
    if let Some(slot) = slot.filter(|_| !is_untimed) {
        slot.remember(&finished.run);
    }
    let output = match output_file {
        Some(name) => finished.results.remove(name),
        None => Some(std::mem::take(&mut finished.run.stdout)),
    };
    let trace = trace_file.and_then(|name| Trace::parse(finished.results.get(name)?));
    Ok(Written {
        run: finished.run,
        output,
        trace,
        is_remembered: false,
    })
}

/// Continues "it ...".
pub(super) fn missing_output(jury: &Jury<'_>) -> String {
    let name = jury.problem.task.output_file.as_deref();
    format!("did not write the file {}", name.unwrap_or_default())
}

pub(super) fn attempt(
    jury: &Jury<'_>,
    solution: &Program,
    case: Case<'_>,
    limits: &Limits,
) -> JuryResult<Attempt> {
    attempt_on(jury, solution, case.input, case, limits)
}

/// The solution reads `input`, while the checker is shown that of the case.
pub(super) fn attempt_on(
    jury: &Jury<'_>,
    solution: &Program,
    input: &[u8],
    case: Case<'_>,
    limits: &Limits,
) -> JuryResult<Attempt> {
    let Written {
        run,
        output,
        trace,
        is_remembered,
    } = run(jury, solution, Case { input, ..case }, limits, Clock::Read)?;
    let is_second_run = jury.problem.task.second_run.is_some();
    let check = || match &output {
        _ if case.answer.is_none() && !jury.problem.task.has_dialogue() => Ok(Check::accepted()),
        // The reference's second run makes the answer.
        Some(output) if is_second_run && case.answer.is_none() => {
            let answer = Some(&output[..]);
            jury.check(Case { answer, ..case }, output)
        }
        Some(output) => jury.check(case, output),
        None => Ok(Check::rejected(format!("it {}", missing_output(jury)))),
    };
    let mut attempt = match Attempt::of_bad_ending(&run) {
        _ if output.is_none() && jury.problem.task.requires_output_file => {
            let reason = format!("it {}, and {}", run.ending, missing_output(jury));
            Attempt::failed(Verdict::RuntimeError, reason, &run)
        }
        Some(failure) => failure,
        None => Attempt::checked(check()?, Some(&run)),
    };
    attempt.output = output.unwrap_or_default();
    attempt.trace = trace;
    attempt.outcome.is_remembered = is_remembered;
    if case.is_recorded {
        attempt.dialogue.push(Side::Interactor, input);
        attempt.dialogue.push(Side::Solution, &attempt.output);
    }
    Ok(attempt)
}
