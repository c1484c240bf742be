//! Remembers outcomes under all that they depend on, so that only what an edit touches runs again.
//!
//! A run near a limit is never remembered, since the next one could end on the other side of it.

use super::OVERTIME;
use crate::jury::{Jury, JuryResult};
use crate::problem::Verdict;
use crate::suite::Suite;
use crate::task::Outcome;
use casewright_run::digest::{Digest, key};
use casewright_run::process::Limits;
use casewright_run::program::Program;

/// A run that takes more than this share of its time or its memory is near that limit.
const FAR_FROM_LIMIT: f64 = 0.6;

/// Whether a judge may take outcomes from earlier runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Freshness {
    Fresh,
    Remembered,
}

/// The remembered outcomes of one program under one set of limits.
pub(super) struct Recall<'a> {
    jury: &'a Jury<'a>,
    suite: &'a Suite,
    limits: Limits,
    setting: Digest,
}

impl<'a> Recall<'a> {
    /// `None` if programs run uncontained, since they may then depend on anything.
    pub(super) fn of(
        jury: &'a Jury<'a>,
        suite: &'a Suite,
        program: &Program,
        limits: Limits,
        has_overtime: bool,
    ) -> JuryResult<Option<Self>> {
        if !jury.env.is_contained() {
            return Ok(None);
        }
        let terms = format!("{limits:?} {has_overtime}");
        Ok(Some(Self {
            jury,
            suite,
            limits,
            setting: key!("outcome", program.identity, jury.verdict_identity()?, terms),
        }))
    }

    pub(super) fn outcome(&self, test: usize) -> Option<Outcome> {
        let (outcome, points) = self.jury.env.cache.fact(self.key(test))?;
        Some(Outcome {
            points,
            is_remembered: true,
            ..outcome
        })
    }

    /// An outcome that cannot be kept still takes the place of whatever was known.
    pub(super) fn remember(&self, test: usize, outcome: &Outcome) {
        let kept = self.is_clear(outcome).then_some((outcome, outcome.points));
        self.jury.env.cache.remember(self.key(test), &kept);
    }

    fn is_clear(&self, outcome: &Outcome) -> bool {
        let time = outcome.seconds / self.limits.cpu.as_secs_f64();
        let memory = outcome.memory as f64 / self.limits.memory as f64;
        match outcome.verdict {
            Verdict::TimeLimit => time >= OVERTIME,
            // A crash may come from a module that is not installed yet, which no key covers.
            Verdict::MemoryLimit | Verdict::RuntimeError => false,
            _ => time.max(memory) < FAR_FROM_LIMIT,
        }
    }

    /// It has no name of a test or a group, so an input that several subtasks share runs once.
    fn key(&self, test: usize) -> Digest {
        let problem = self.jury.problem;
        let entry = &self.suite.lock.tests[test];
        let group = problem.group_of(test);
        // Only a program can give points, whose meaning the group decides.
        let has_program = problem.checker.program().is_some()
            || !problem.further_checkers.is_empty()
            || problem.task.interactor.is_some();
        let points = has_program.then(|| (group.each_test, group.points_of_test()));
        let terms = format!("{:?} {points:?}", group.judging_args());
        key!(self.setting, entry.input, entry.answer, terms)
    }
}
