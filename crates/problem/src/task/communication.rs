//! Communication tasks, as CMS judges them: a failed process outranks what the manager says.

use super::{Attempt, Case};
use crate::jury::{Jury, JuryResult, Request};
use crate::problem::{CommunicationSpec, ProgramSpec, Role, Verdict};
use casewright_run::cache::Files;
use casewright_run::process::{self, Ending, Limits, Run, Wiring};
use casewright_run::program::{self, Call, Player, Program};

/// How a program ends that writes to one that has stopped reading.
const BROKEN_PIPE: Ending = Ending::Signalled(13);

pub(super) fn attempt(
    jury: &Jury<'_>,
    manager: &ProgramSpec,
    spec: CommunicationSpec,
    solution: &Program,
    case: Case<'_>,
    limits: &Limits,
) -> JuryResult<Attempt> {
    let request = Request::new(jury, Role::Interactor, manager, case)?;
    let manager = Player {
        program: &request.program,
        call: Call {
            arguments: &request.further_arguments(),
            files: &[("input.txt", case.input)],
            stdin: case.input,
            ..Call::default()
        },
        limits: &jury.problem.jury_limits(),
        is_success: &|ending| ending == Ending::Exited(0),
    };
    // A process is told its number only if there are several.
    let numbers: Vec<_> = match spec.processes {
        1 => vec![Vec::new()],
        several => (0..several).map(|it| vec![it.to_string()]).collect(),
    };
    let processes = numbers.iter().map(|arguments| Player {
        program: solution,
        call: Call {
            arguments,
            ..Call::default()
        },
        limits,
        ..manager
    });
    let wiring = Wiring {
        names_pipes: spec.fifos,
        recorded: case.is_recorded,
    };
    let ended = program::communicate(manager, &Vec::from_iter(processes), wiring)?;
    let mut attempt = decide(&request, &ended)?;
    let runs = || ended.processes.iter();
    let outcome = &mut attempt.outcome;
    outcome.seconds = runs().map(|run| run.cpu.as_secs_f64()).sum();
    outcome.memory = runs().map(|run| run.peak_memory).fold(0, u64::max);
    if outcome.seconds > limits.cpu.as_secs_f64() && runs().all(is_clean) {
        let reason = "its processes together went over the CPU time limit";
        outcome.fail(Verdict::TimeLimit, reason.into());
    }
    attempt.dialogue = ended.dialogue;
    Ok(attempt)
}

fn is_clean(run: &Run) -> bool {
    run.ending == Ending::Exited(0)
}

/// A broken pipe only follows from another program's end, so that program is asked first.
fn decide(request: &Request<'_>, ended: &process::Communication) -> JuryResult<Attempt> {
    let failed = ended.processes.iter().filter(|run| !is_clean(run));
    let first = failed.min_by_key(|run| run.ending == BROKEN_PIPE);
    let check = request.read(&ended.manager, &mut Files::new());
    let Some((run, mut failure)) = first.zip(first.and_then(Attempt::of_bad_ending)) else {
        return Ok(Attempt::checked(check?, None));
    };
    if ended.deadlocked && run.ending == Ending::OverWall {
        let reason = "deadlock: it and the manager both wait; is a flush missing?";
        failure.outcome.reason = reason.into();
    }
    match check {
        Ok(check) if check.is_rejected() && run.ending == BROKEN_PIPE => {
            Ok(Attempt::checked(check, None))
        }
        Err(fault) if ended.manager.ending != BROKEN_PIPE => Err(fault.into()),
        _ => Ok(failure),
    }
}
