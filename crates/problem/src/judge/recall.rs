//! Remembers outcomes under all that they depend on, so that only what an edit touches runs again.
//!
//! A run near a limit is never remembered, since the next one could end on the other side of it.

use crate::jury::{Jury, JuryResult, is_far_from, is_far_past};
use crate::problem::Verdict;
use crate::suite::Suite;
use crate::task::Outcome;
use casewright_run::digest::{Digest, key};
use casewright_run::process::Limits;
use casewright_run::program::Program;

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

    /// Forgets an outcome that a fresh one does not bear out. Writing every fresh one would slow short runs by a third.
    pub(super) fn confirm(&self, test: usize, fresh: &Outcome) {
        let agrees = |old: Outcome| {
            (old.verdict, old.share, old.points, &old.reason)
                == (fresh.verdict, fresh.share, fresh.points, &fresh.reason)
        };
        if !self
            .outcome(test)
            .is_none_or(|old| agrees(old) && self.is_clear(fresh))
        {
            self.jury.env.cache.forget(self.key(test));
        }
    }

    fn is_clear(&self, outcome: &Outcome) -> bool {
        match outcome.verdict {
            Verdict::TimeLimit => is_far_past(&self.limits, outcome.seconds),
            // A crash may come from a module that is not installed yet, which no key covers.
            Verdict::MemoryLimit | Verdict::RuntimeError => false,
            _ => is_far_from(&self.limits, outcome.seconds, outcome.memory),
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
