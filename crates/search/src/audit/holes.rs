//! Searches for valid inputs that tell more about the declared solutions than the suite does.

use super::Rejection;
use super::hole::{Hole, HoleKind};
use super::suspects::{Suspect, against_reference, suspects};
use crate::candidates::{Candidate, Candidates, Schedule, large};
use crate::context::Context;
use crate::deadline::Deadline;
use crate::dispute::Dispute;
use crate::effort::Effort;
use crate::engine::Engine;
use crate::failure::Failure;
use crate::faults::Deferred;
use crate::objectives::rejections;
use crate::solver::Solver;
use crate::space::group_at;
use anyhow::Result;
use casewright_problem::Verdict;
use itertools::Itertools;
use rayon::prelude::*;
use std::time::Duration;

/// Inputs of this many bytes make most sums overflow, and a native program still takes only milliseconds.
const MEDIUM_BYTES: usize = 256 << 10;
const WORST_CASES: usize = 16;
/// The runs that one find is shrunk for, and the longest that this takes.
const SHRINKING: usize = 1000;
const SHRINKING_TIME: Duration = Duration::from_secs(10);
/// One search, on inputs of one size.
struct Stage<'a> {
    engine: Engine<'a>,
    /// Of the whole time.
    share: f64,
    /// Whether slower languages are left out, if there is a choice, so that many more inputs are tried.
    prefers_native: bool,
}

impl<'a> Stage<'a> {
    fn all(context: &'a Context<'a>) -> Result<[Self; 3]> {
        let (seed, widest) = (&context.suite.lock.seed, context.widest());
        let nothing: Candidates<'_> = Box::new(|_| Ok(None));
        let worst = Schedule::AT_ONCE.patterns(widest, widest.worst_cases(WORST_CASES), nothing);
        Ok([
            Self {
                engine: Engine::usual(context, seed)?.with_tight_inputs(),
                share: 0.5,
                prefers_native: false,
            },
            Self {
                engine: Engine::new(context, seed, large(context, MEDIUM_BYTES)?),
                share: 0.25,
                prefers_native: true,
            },
            Self {
                engine: Engine::new(context, seed, worst).limited_to(WORST_CASES),
                share: 0.25,
                prefers_native: false,
            },
        ])
    }
}

impl Hole {
    /// Searches for `time`. `wrong` says how the wrong solutions do on the suite.
    pub fn search(context: &Context<'_>, wrong: &[Rejection], time: Duration) -> Result<Vec<Self>> {
        let mut suspects = suspects(context, wrong)?;
        let mut holes = Self::in_suite(context)?;
        suspects.retain(|it| {
            holes
                .iter()
                .all(|hole| hole.culprit != it.survivor.solver.name())
        });
        let has_inputs = context.widest().structure.is_some() || !context.stock.is_empty();
        if suspects.is_empty() || !context.has_answers() || !has_inputs {
            return Ok(holes);
        }
        let mut found = Self::among(context, &suspects, time)?;
        if found.iter().any(|it| it.kind == HoleKind::AcceptedFails) {
            let accepted = suspects.iter().filter(|it| it.overrated.is_none());
            let accepted = Vec::from_iter(accepted.map(|it| &it.survivor.solver));
            if let Some(dispute) = Dispute::among(context, &accepted)? {
                found = Self::of_dispute(found, &dispute);
            }
        }
        holes.extend(found);
        holes.sort_by_key(Self::rank);
        Ok(holes)
    }

    /// All the holes have one cause then, and none of their inputs is sure to be valid. The smallest stands for them.
    fn of_dispute(mut holes: Vec<Self>, dispute: &Dispute) -> Vec<Self> {
        holes.retain(|it| it.kind == HoleKind::AcceptedFails);
        holes.truncate(1);
        for hole in &mut holes {
            hole.kind = HoleKind::RuleMissing;
            hole.what = format!("The {dispute}. For one, {}", hole.what);
        }
        holes
    }

    /// At most one of each kind for each program, the gravest first.
    fn among(context: &Context<'_>, suspects: &[Suspect], time: Duration) -> Result<Vec<Self>> {
        let mut holes = Vec::new();
        let mut open = Vec::from_iter(0..suspects.len());
        for mut stage in Stage::all(context)? {
            let mut effort = Effort::until(Deadline::after(time.mul_f64(stage.share)));
            let is_choosy = stage.prefers_native && open.iter().any(|&it| suspects[it].is_native);
            let takes_part = |&index: &usize| !is_choosy || suspects[index].is_native;
            while let tried @ [_, ..] = &open.iter().copied().filter(takes_part).collect_vec()[..] {
                context.jury.env.progress.begin("Searching for holes", 0);
                let survivors =
                    Vec::from_iter(tried.iter().map(|&it| suspects[it].survivor.clone()));
                let failures = rejections(&mut stage.engine, &survivors, &mut effort)?;
                if failures.is_empty() {
                    break;
                }
                let hole = |(place, failure): &(usize, Failure)| {
                    Self::of_failure(context, suspects, &suspects[tried[*place]], failure)
                };
                let found = failures.par_iter().map(hole).collect::<Result<Vec<_>>>()?;
                holes.extend(found.into_iter().flatten());
                open.retain(|&index| failures.iter().all(|(place, _)| tried[*place] != index));
            }
        }
        for deferred in context.faults.take() {
            holes.extend(Self::of_fault(context, deferred)?);
        }
        holes.sort_by_key(Self::rank);
        let distinct = holes
            .into_iter()
            .unique_by(|it| (it.kind, it.culprit.clone()));
        Ok(distinct.collect())
    }

    /// `None` if the failure does not repeat.
    fn of_failure(
        context: &Context<'_>,
        suspects: &[Suspect],
        suspect: &Suspect,
        failure: &Failure,
    ) -> Result<Option<Self>> {
        let solver = &suspect.survivor.solver;
        let experiment = |candidate| solver.try_on(context, candidate);
        let mut failure = failure.clone();
        if !failure.is_timeout() {
            let space = context.space_of(failure.candidate.group);
            let effort = Effort::until(Deadline::after(SHRINKING_TIME)).of(SHRINKING);
            failure = failure.shrunk(space, &experiment, effort)?;
        }
        if !failure.repeats(&experiment)? {
            return Ok(None);
        }
        let (label, outcome) = (&failure.program, &failure.outcome);
        let gets = format!("gets {}: {}", outcome.verdict, outcome.reason);
        let (kind, what) = match &suspect.overrated {
            Some(how) => (
                HoleKind::WrongPasses,
                format!("{label} {how}, but here it {gets}"),
            ),
            None => {
                let kind = HoleKind::of_accepted(outcome.verdict);
                let mut what = format!("{label} passes every test, but here it {gets}");
                if let Some(reference) = context.reference_solver()
                    && outcome.verdict == Verdict::WrongAnswer
                {
                    if let Some(count) = against_reference(context, suspects, &failure)? {
                        return Self::of_outvoted(context, &reference, count, &failure).map(Some);
                    }
                    what += &format!(". The answer is that of {}", reference.name());
                }
                (kind, what)
            }
        };
        Self::new(context, kind, what, label, &failure.candidate).map(Some)
    }

    /// `failure` is that of one of the `count` solutions that agree with each other.
    fn of_outvoted(
        context: &Context<'_>,
        reference: &Solver,
        count: usize,
        failure: &Failure,
    ) -> Result<Self> {
        let Failure {
            program,
            outcome,
            candidate,
            ..
        } = failure;
        let culprit = reference.name();
        let what = format!(
            "{culprit} passes every test, but here {count} other accepted solutions agree on \
             another answer. Against it, {program} gets WA: {}",
            outcome.reason
        );
        let hole = Self::new(context, HoleKind::AcceptedFails, what, program, candidate)?;
        Ok(Self { culprit, ..hole })
    }

    /// `None` unless ordinary runs meet the fault too.
    fn of_fault(context: &Context<'_>, deferred: Deferred) -> Result<Option<Self>> {
        let jury = context.jury;
        let Some(solver) = deferred.judged.or_else(|| context.reference_solver()) else {
            return Ok(None);
        };
        let test = Candidate {
            answer: None,
            ..deferred.test.settled()
        };
        if jury
            .admit_unsolved(test.input.clone(), group_at(jury.problem, test.group))?
            .is_err()
        {
            return Ok(None);
        }
        solver.try_on(context, test.clone())?;
        let Some(again) = context.faults.take().pop() else {
            return Ok(None);
        };
        let label = &solver.program.label;
        let what = match again.judged {
            Some(_) => format!("In judging {label}, {}", again.fault),
            None => format!("Here {}", again.fault),
        };
        Self::new(context, HoleKind::JuryFails, what, label, &test).map(Some)
    }
}
