//! Adds tests that reject wrong solutions and mutants.

use super::cover::cover;
use super::{Hardener, SHRINKING};
use crate::candidates::{Candidate, SMALL};
use crate::deadline::Deadline;
use crate::failure::Failure;
use crate::objectives::{Survivor, Useful, first_failures, rejections, remove_at};
use anyhow::Result;
use rayon::prelude::*;
use std::path::Path;
use std::time::Duration;

/// What has been found is worth this much work after the deadline.
const OVERTIME: Duration = Duration::from_secs(5);
/// Many mutants are right, and each would take seconds on all the large tests that were added.
const LARGE_TESTS: usize = 3;
/// A shrunk time-out lies close to the limit, so it has to repeat this many times over.
const TIMEOUT_CONFIRMATIONS: usize = 3;

impl Hardener<'_> {
    /// Takes on those of `newcomers` that the tests added so far do not reject.
    pub(super) fn add_survivors(&mut self, mut newcomers: Vec<Survivor>) -> Result<()> {
        let (small, mut large): (Vec<_>, _) =
            self.kept.iter().partition(|it| it.input.len() <= SMALL);
        if newcomers.iter().all(|it| it.mutant.is_some()) {
            large.truncate(LARGE_TESTS);
        }
        let tests = [small, large].concat();
        let failures = first_failures(self.context, &newcomers, &tests, self.deadline);
        // After Ctrl-C they still count as survivors.
        let rejected = failures.iter().flatten().map(|(index, _)| *index);
        remove_at(&mut newcomers, &Vec::from_iter(rejected));
        self.survivors.extend(newcomers);
        failures.map(drop)
    }

    /// Searches until `turn` ends or none is left.
    pub(super) fn reject_survivors(&mut self, turn: Deadline) -> Result<()> {
        self.context.jury.env.progress.begin("Searching", 0);
        while !self.survivors.is_empty() {
            let failures = rejections(&mut self.engine, &self.survivors, turn, self.deadline)?;
            if failures.is_empty() {
                break;
            }
            let mut rejected = Vec::new();
            let kept = self.keep_tests(failures, &mut rejected);
            remove_at(&mut self.survivors, &rejected);
            kept?;
        }
        Ok(())
    }

    /// Keeps few tests that together reject each survivor with a failure, and lists those.
    fn keep_tests(
        &mut self,
        mut waiting: Vec<(usize, Failure)>,
        rejected: &mut Vec<usize>,
    ) -> Result<()> {
        let overtime = Deadline::after(OVERTIME).max(self.deadline);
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
                let about = format!("Rejects {}{more}", first.description);
                let is_kept = self.keep(test, &stem(first), about)?;
                waiting.retain(|(index, _)| !indices.contains(index));
                if is_kept {
                    rejected.extend(indices);
                }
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
        let others = Vec::from_iter(failing.iter().copied().filter(|&other| other != own));
        let solutions = Vec::from_iter(others.iter().map(|&it| self.survivors[it].clone()));
        let failures = first_failures(self.context, &solutions, &[&test], deadline)?;
        let also = failures.into_iter().map(|(index, _)| others[index]);
        Ok((test, [own].into_iter().chain(also).collect()))
    }
}

/// What a test that rejects it is called.
fn stem(survivor: &Survivor) -> String {
    let (file, place) = match &survivor.mutant {
        Some(mutant) => (&mutant.file, format!("-line-{}", mutant.line)),
        None => (&survivor.description, String::new()),
    };
    let stem = Path::new(file).file_stem().unwrap_or_default();
    format!("{}{place}", stem.to_string_lossy())
}
