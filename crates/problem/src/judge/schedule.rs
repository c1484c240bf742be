//! Decides which tests one solution runs. Any thread may take up its next test.
//!
//! Tests are handed out in order, so little is run past a failure. What was is dropped, faults of the checker
//! included, so that the result is the same for any number of jobs.

use super::recall::Recall;
use super::{Compiled, Extent, Judge, Ready};
use crate::jury::{Freshness, JuryResult, Memory, OVERTIME};
use crate::problem::Verdict;
use crate::task::Outcome;
use anyhow::Result;
use casewright_run::process::Ending;
use parking_lot::Mutex;
use rayon::prelude::*;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

pub(super) struct Schedule<'e, 'a> {
    judge: &'e Judge<'a>,
    pub(super) ready: Ready<'e, 'a>,
    recall: Option<Recall<'a>>,
    /// Whether it is meant to be too slow, and may run on past its limit.
    pub(super) has_overtime: bool,
    next: AtomicUsize,
    /// The last test that matters: in each group if groups count apart, and otherwise in the suite.
    last: Vec<AtomicUsize>,
    /// By test. One that is running is locked.
    outcomes: Vec<Mutex<Option<JuryResult<Outcome>>>>,
}

impl<'e, 'a> Schedule<'e, 'a> {
    pub(super) fn new(judge: &'e Judge<'a>, ready: Ready<'e, 'a>) -> Result<Self> {
        let declared = ready.entrant.declared;
        let is_too_slow = declared.is_some_and(|it| it.expect.contains(&Verdict::TimeLimit));
        let has_overtime = is_too_slow && judge.extent == Extent::UntilFailure;
        let by_group =
            judge.counts_groups_apart() || declared.is_some_and(|it| !it.groups.is_empty());
        let parts = if by_group {
            judge.jury.problem.groups.len()
        } else {
            1
        };
        let recall = match &ready.compiled {
            Compiled::Program(program) => {
                Recall::of(judge.jury, judge.suite, program, ready.limits, has_overtime)?
            }
            _ => None,
        };
        Ok(Self {
            judge,
            ready,
            recall,
            has_overtime,
            next: judge.selected_tests().start.into(),
            last: (0..parts).map(|_| usize::MAX.into()).collect(),
            outcomes: (0..judge.suite.len()).map(|_| Mutex::default()).collect(),
        })
    }

    /// Runs tests on this thread alone, until there are no more or `stop` is set.
    pub(super) fn start_early(&self, stop: &AtomicBool) {
        while !stop.load(Relaxed)
            && let Some(test) = self.take_next()
        {
            self.run(test);
        }
    }

    /// Runs the rest on all threads. `None` stands for a test that does not matter.
    pub(super) fn finish(&self) -> Result<Vec<Option<Outcome>>> {
        let (judge, entrant) = (self.judge, self.ready.entrant);
        let progress = &judge.jury.env.progress;
        let left = self.next.load(Relaxed)..judge.selected_tests().end;
        progress.begin(entrant.label(), left.len());
        let lanes = (0..rayon::current_num_threads()).into_par_iter();
        lanes.with_max_len(1).for_each(|_| {
            while let Some(test) = self.take_next() {
                self.run(test);
                progress.step();
            }
        });
        let mut outcomes = vec![None; judge.suite.len()];
        for test in judge.selected_tests() {
            // This waits for a test that was started early.
            self.run(test);
            if self.matters(test) {
                let outcome = self.outcomes[test].lock().take().transpose();
                outcomes[test] = outcome.map_err(|error| judge.blame(entrant, test, error))?;
            }
        }
        if let Compiled::Program(program) = &self.ready.compiled {
            program.rest();
        }
        Ok(outcomes)
    }

    fn take_next(&self) -> Option<usize> {
        let test = self.next.fetch_add(1, Relaxed);
        (test < self.judge.selected_tests().end).then_some(test)
    }

    fn last_of(&self, test: usize) -> &AtomicUsize {
        match &self.last[..] {
            [only] => only,
            each => &each[self.judge.jury.problem.group_index_of(test)],
        }
    }

    fn matters(&self, test: usize) -> bool {
        let compiles = !matches!(self.ready.compiled, Compiled::Failed(_));
        compiles && test <= self.last_of(test).load(Relaxed)
    }

    fn run(&self, test: usize) {
        let mut slot = self.outcomes[test].lock();
        if slot.is_some() || !self.matters(test) {
            return;
        }
        let outcome = self.outcome(test);
        if !matches!(&outcome, Ok(it) if !self.judge.ends_subtask(test, it)) {
            self.last_of(test).fetch_min(test, Relaxed);
        }
        *slot = Some(outcome);
    }

    fn outcome(&self, test: usize) -> JuryResult<Outcome> {
        let (judge, recall) = (self.judge, self.recall.as_ref());
        if !judge.shard.has(test) {
            return Ok(Outcome::presumed());
        }
        if judge.freshness == Freshness::Remembered
            && let Some(outcome) = recall.and_then(|it| it.outcome(test))
        {
            return Ok(outcome);
        }
        let slack = if self.has_overtime { OVERTIME } else { 1.0 };
        let memory = Memory {
            input: judge.suite.lock.tests[test].input,
            freshness: judge.freshness,
        };
        let mut outcome = judge
            .attempt(&self.ready, test, slack, Some(memory))?
            .outcome;
        // Whatever it did in overtime, a judge would have stopped it before.
        if self.has_overtime && outcome.seconds > self.ready.limits.cpu.as_secs_f64() {
            outcome.fail(Verdict::TimeLimit, format!("it {}", Ending::OverCpu));
        }
        match (recall, judge.freshness) {
            (Some(recall), Freshness::Remembered) => recall.remember(test, &outcome),
            (Some(recall), Freshness::Fresh) => recall.confirm(test, &outcome),
            (None, _) => {}
        }
        Ok(outcome)
    }
}
