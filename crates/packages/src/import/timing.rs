//! Finds a time limit that the package does not state. As in Kattis, it is a multiple of the slowest
//! time of the solutions that have to be fast enough, whatever they print.

use super::format::MAX_HELD;
use super::manifest::DEFAULT_TIME;
use super::study::Study;
use anyhow::Result;
use casewright_problem::judge::{Entrant, Extent, Judge};
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::needs;
use casewright_problem::{DEFAULT_SEED, Origin, Problem, Solution, Verdict};
use casewright_run::program::{Call, Environment};
use itertools::Itertools;
use rayon::prelude::*;
use std::path::PathBuf;

/// The time limit while the solutions are timed. One that passes it says nothing about the limit.
const GENEROUS_TIME: f64 = 20.0;
/// For a package that has no multiplier of its own.
const USUAL_MULTIPLIER: f64 = 2.0;

pub(super) struct Timing {
    problem: Problem,
    /// The sources of the solutions to time, if not those of the right ones.
    sources: Option<Vec<String>>,
    tidies_inputs: bool,
}

/// The file of a stored input, and the arguments that solutions get with it.
type StoredRun<'a> = (PathBuf, &'a [String]);

impl Study<'_> {
    /// `None` if there is no need to time the solutions, or no way.
    pub(super) fn plan_timing(&mut self) -> Result<Option<Timing>> {
        let limits = &self.outline.limits;
        let is_known = limits.time.or(limits.usual_time).is_some();
        if is_known || !self.may_run || self.outline.reference.is_none() {
            return Ok(None);
        }
        let sources = limits.timed.clone();
        let mut problem = self.load()?;
        problem.stated_limits.time = GENEROUS_TIME;
        Ok(Some(Timing {
            problem,
            sources,
            tidies_inputs: self.outline.tidies_inputs,
        }))
    }

    /// `slowest` is what [`Timing::slowest`] has found.
    pub(super) fn settle_time_limit(&mut self, slowest: Result<Option<f64>>) -> Result<()> {
        let limits = &mut self.outline.limits;
        if limits.time.is_some() {
            return Ok(());
        }
        let set_to =
            |what: String| format!("the package has no time limit, so it is set to {what}");
        let guess = set_to(format!("{DEFAULT_TIME} s"));
        match (limits.usual_time, slowest) {
            (Some(usual), _) => {
                limits.time = Some(usual);
                self.notes.push(set_to(format!("its judge's {usual} s")));
            }
            (None, Ok(Some(slowest))) => {
                let slowest = slowest / self.time_factor;
                let multiplier = limits.time_multiplier.unwrap_or(USUAL_MULTIPLIER);
                let step = limits.time_step.unwrap_or(1.0);
                let steps = (slowest * multiplier / step).ceil().max(1.0);
                let limit = (steps * step * 1e6).round() / 1e6;
                limits.time = Some(limit);
                self.notes.push(set_to(format!(
                    "{limit} s: {multiplier} times the {slowest:.2} s of the slowest solution that \
                     has to be fast enough, rounded up"
                )));
            }
            (None, Ok(None)) => self.notes.push(guess),
            (None, Err(error)) => self.note_failure(&guess, error)?,
        }
        Ok(())
    }
}

impl Timing {
    /// In seconds. `None` if no solution compiles and ends in time.
    pub(super) fn slowest(&self, env: &Environment) -> Result<Option<f64>> {
        let jury = Jury::new(&self.problem, env);
        let mut entrants = Entrant::declared(&jury)?;
        let is_timed = |solution| self.is_timed(solution);
        entrants.retain(|it| it.declared.is_some_and(is_timed) && it.missing_tool(&jury).is_none());
        let times = match self.stored_runs() {
            Some(runs) => {
                let time = |entrant| time_on_files(&jury, entrant, &runs);
                entrants.par_iter().map(time).collect::<Result<_>>()?
            }
            None => time_by_judging(&jury, &entrants)?,
        };
        Ok(times.into_iter().flatten().reduce(f64::max))
    }

    fn is_timed(&self, solution: &Solution) -> bool {
        let passes = |verdict: &Verdict| matches!(verdict, Verdict::Accepted | Verdict::Partial);
        match &self.sources {
            Some(sources) => sources.iter().any(|it| **it == *solution.program.source),
            None => solution.is_right() && solution.expect.iter().all(passes),
        }
    }

    /// Each different run, if solutions only have to read the stored files.
    fn stored_runs(&self) -> Option<Vec<StoredRun<'_>>> {
        let problem = &self.problem;
        let folder = problem.folder.on_disk()?;
        let run = |index: usize| match &problem.tests[index].origin {
            Origin::File(file) => Some((
                folder.join(&**file),
                &*problem.group_of(index).solution_args,
            )),
            Origin::Recipe(_) => None,
        };
        let runs: Vec<_> = (0..problem.tests.len()).map(run).collect::<Option<_>>()?;
        // Inputs that a problem tidies are worth holding in memory for that, unless one is large.
        let is_large =
            |(file, _): &StoredRun<'_>| file.metadata().is_ok_and(|it| it.len() > MAX_HELD);
        let takes_files = !self.tidies_inputs || runs.iter().any(is_large);
        let uses_streams =
            needs::has_single_output(problem) && problem.task.judged_files() == [None, None];
        (takes_files && uses_streams).then(|| runs.into_iter().unique().collect())
    }
}

/// Holds neither an input nor an output in memory.
fn time_on_files(
    jury: &Jury<'_>,
    entrant: &Entrant<'_>,
    runs: &[StoredRun<'_>],
) -> Result<Option<f64>> {
    let Some(program) = entrant.program(jury)? else {
        return Ok(None);
    };
    let limits = jury.problem.limits(&program.language);
    let time = |(file, arguments): &StoredRun<'_>| -> Result<Option<f64>> {
        let call = Call {
            arguments,
            stdin_file: Some(file),
            drops_output: true,
            ..Call::default()
        };
        let run = program.run(call, &limits)?;
        let is_late = run.ending.is_over_time();
        Ok((!is_late).then_some(run.cpu.as_secs_f64()))
    };
    let times: Result<Option<Vec<_>>> = runs.par_iter().map(time).collect();
    Ok(times?.and_then(|times| times.into_iter().reduce(f64::max)))
}

fn time_by_judging(jury: &Jury<'_>, entrants: &[Entrant<'_>]) -> Result<Vec<Option<f64>>> {
    let suite = Suite::prepare(jury, DEFAULT_SEED)?;
    let judgements = Judge::new(jury, &suite, Extent::UntilTimeOut).judge_all(entrants)?;
    let times = judgements.iter().map(|judgement| {
        let is_late = judgement
            .failures()
            .any(|(_, it)| it.verdict == Verdict::TimeLimit);
        (judgement.compile_error.is_none() && !is_late).then(|| judgement.seconds())
    });
    Ok(times.collect())
}
