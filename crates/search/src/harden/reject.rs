//! Adds tests that reject wrong solutions and mutants.

use super::cover::{Useful, cover};
use super::{Hardener, SHRINKING};
use crate::candidates::{Candidate, SMALL};
use crate::deadline::Deadline;
use crate::failure::Failure;
use crate::objectives::{Passing, Rejections, first_failures};
use crate::solver::Solver;
use anyhow::Result;
use rayon::prelude::*;
use std::time::Duration;

/// What has been found is worth this much work after the deadline.
const OVERTIME: Duration = Duration::from_secs(5);
/// Many mutants are right, and each would take seconds on all the large tests that were added.
const LARGE_TESTS: usize = 3;
/// A shrunk time-out lies close to the limit, so it has to repeat this many times over.
const TIMEOUT_CONFIRMATIONS: usize = 3;

/// A wrong solution or a mutant that the suite passes, as a whole or in one subtask.
pub(super) struct Survivor {
    pub(super) solver: Solver,
    pub(super) subtask: Option<usize>,
    /// For the name of a file.
    pub(super) stem: String,
    pub(super) description: String,
    pub(super) is_mutant: bool,
}

impl Survivor {
    fn passing(&self) -> Passing<'_> {
        Passing {
            solver: &self.solver,
            subtask: self.subtask,
        }
    }
}

impl Hardener<'_> {
    /// Takes on those of `newcomers` that the tests added so far do not reject.
    pub(super) fn add_survivors(&mut self, newcomers: Vec<Survivor>) -> Result<()> {
        let solutions: Vec<_> = newcomers.iter().map(Survivor::passing).collect();
        let (small, large): (Vec<_>, _) = self.kept.iter().partition(|it| it.input.len() <= SMALL);
        let are_mutants = newcomers.iter().all(|it| it.is_mutant);
        let large = large
            .into_iter()
            .take(if are_mutants { LARGE_TESTS } else { usize::MAX });
        let tests: Vec<_> = small.into_iter().chain(large).collect();
        let failures = first_failures(self.context, &solutions, &tests, self.deadline);
        // After Ctrl-C they still count as survivors.
        let is_rejected = |index: usize| failures.as_ref().is_ok_and(|it| it[index].is_some());
        let passing = newcomers.into_iter().enumerate();
        let passing = passing.filter(|(index, _)| !is_rejected(*index));
        self.survivors.extend(passing.map(|(_, it)| it));
        failures.map(drop)
    }

    /// Searches until `turn` ends or none is left.
    pub(super) fn reject_survivors(&mut self, turn: Deadline) -> Result<()> {
        self.context.jury.env.progress.begin("Searching", 0);
        while !self.survivors.is_empty() {
            let mut objective = Rejections {
                context: self.context,
                solutions: self.survivors.iter().map(Survivor::passing).collect(),
                deadline: self.deadline,
            };
            let Some(failures) = self.engine.run(self.candidates, &mut objective, turn)? else {
                break;
            };
            let mut rejected = Vec::new();
            let kept = self.keep_tests(failures, &mut rejected);
            let left = std::mem::take(&mut self.survivors).into_iter().enumerate();
            let left = left.filter(|(index, _)| !rejected.contains(index));
            self.survivors = left.map(|(_, survivor)| survivor).collect();
            kept?;
        }
        Ok(())
    }

    /// Keeps few tests that together reject each survivor with a failure, and lists those.
    fn keep_tests(
        &mut self,
        failures: Vec<Option<Failure>>,
        rejected: &mut Vec<usize>,
    ) -> Result<()> {
        let overtime = Deadline::after(OVERTIME).max(self.deadline);
        let failures = failures.into_iter().enumerate();
        let mut waiting: Vec<_> = failures.filter_map(|(it, how)| Some((it, how?))).collect();
        while !waiting.is_empty() && !overtime.has_passed() {
            let failing: Vec<_> = waiting.iter().map(|(index, _)| *index).collect();
            // Shrinking for one often serves many, so only a few are shrunk before the rest are tried.
            let few = waiting.len().min(2 * rayon::current_num_threads());
            let batch: Vec<_> = waiting.drain(..few).collect();
            let make_test = |(index, failure): &(usize, Failure)| {
                let test = self.test_from(&self.survivors[*index], failure, overtime)?;
                test.map(|test| self.with_others(test, *index, &failing, overtime))
                    .transpose()
            };
            let tests = batch.par_iter().with_max_len(1).map(make_test);
            let tests = tests.collect::<Result<Vec<_>>>()?;
            for (test, indices) in cover(tests.into_iter().flatten().collect()) {
                let first = &self.survivors[indices[0]];
                let more = match indices.len() - 1 {
                    0 => String::new(),
                    others => format!(" (and {others} more)"),
                };
                let (stem, about) = (first.stem.clone(), &first.description);
                self.keep(test, &stem, format!("Rejects {about}{more}"))?;
                waiting.retain(|(index, _)| !indices.contains(index));
                rejected.extend(indices);
            }
        }
        Ok(())
    }

    /// The shrunk input in its group; `None` if the failure does not repeat, so that the test
    /// would reject nothing.
    fn test_from(
        &self,
        survivor: &Survivor,
        failure: &Failure,
        deadline: Deadline,
    ) -> Result<Option<Candidate>> {
        let experiment = |candidate| survivor.solver.try_on(self.context, candidate);
        let space = self.context.space_of(failure.candidate.group);
        let shrunk = failure.shrunk(space, &experiment, deadline.within(SHRINKING))?;
        let mut repeats = shrunk.repeats(&experiment)?;
        for _ in (1..TIMEOUT_CONFIRMATIONS).filter(|_| shrunk.is_timeout()) {
            repeats = repeats && shrunk.repeats(&experiment)?;
        }
        survivor.solver.program.rest();
        let test = match survivor.subtask {
            Some(_) => shrunk.candidate,
            None => self.saver.placed(shrunk.candidate)?,
        };
        Ok(repeats.then_some(test))
    }

    /// A test that rejects the survivor `own`, with those of `failing` that it rejects as well.
    fn with_others(
        &self,
        test: Candidate,
        own: usize,
        failing: &[usize],
        deadline: Deadline,
    ) -> Result<Useful> {
        let others = failing.iter().copied().filter(|&other| other != own);
        let solutions = others.clone().map(|other| self.survivors[other].passing());
        let (solutions, tests) = (Vec::from_iter(solutions), &[&test]);
        let failures = first_failures(self.context, &solutions, tests, deadline)?;
        let also = others.zip(failures).filter_map(|(it, how)| how.map(|_| it));
        Ok((test, [own].into_iter().chain(also).collect()))
    }
}
