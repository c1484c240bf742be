//! Runs the mutants of one solution on the suite.

use super::{Mutant, describe, edits};
use crate::digest::{Digest, key};
use crate::problem::Verdict;
use crate::process::Limits;
use crate::program::{Build, CompileError, Source};
use crate::search::candidates::suite_test;
use crate::search::context::Context;
use crate::search::deadline::Deadline;
use crate::search::error::SearchError;
use crate::search::solver::Solver;
use crate::suite::Suite;
use crate::task;
use anyhow::{Context as _, Result};
use casewright_generators::kit::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// A mutant that takes this many seconds, and so many times the original's, loops for ever.
const ENDLESS_SECONDS: f64 = 0.25;
const ENDLESS_FACTOR: f64 = 50.0;

pub(in crate::search) enum Status {
    DoesNotCompile,
    Rejected,
    Survived(Box<Solver>),
}

/// What earlier runs found out about one mutant, by the keys of tests.
#[derive(Default, Serialize, Deserialize)]
struct History {
    broken: bool,
    rejected_by: Vec<Digest>,
    passed: Vec<Digest>,
}

/// How the original does on one test.
struct Baseline {
    /// Covers all of the test that a verdict depends on.
    key: Digest,
    seconds: f64,
    share: f64,
    /// How many mutants the test has rejected.
    rejections: AtomicUsize,
}

/// An accepted solution and its mutants.
pub(in crate::search) struct Original<'a> {
    context: &'a Context<'a>,
    suite: &'a Suite,
    source: Source,
    /// In a fixed random order, so that any start of them is a fair sample.
    pub(in crate::search) mutants: Vec<Mutant>,
    /// Covers the compiler, the limits and the jury's programs.
    setting: Digest,
    limits: Limits,
    baselines: Vec<Baseline>,
}

impl<'a> Original<'a> {
    pub(in crate::search) fn new(
        context: &'a Context<'a>,
        suite: &'a Suite,
        source: Source,
    ) -> Result<Self> {
        let (jury, solver) = (context.jury, Solver::compile(context.jury, &source)?);
        // The ending decides, so that PyPy is read as Python.
        let by_ending = jury.problem.languages.of(&source.main).map(|it| &it.name);
        let language = by_ending.unwrap_or(&solver.program.language);
        if edits::grammar(language).is_none() {
            return Err(SearchError::NotMutable(source.label).into());
        }
        let edits = edits::edits(source.text(), language).into_iter();
        let mut mutants: Vec<_> = edits.map(|edit| describe(&source, edit)).collect();
        Rng::new(0).shuffle(&mut mutants);

        let (judges, limits) = (jury.prepare([].into_iter())?, solver.limits);
        let mut original = Self {
            context,
            suite,
            source,
            mutants,
            setting: key!(solver.program.identity, judges, format!("{limits:?}")),
            limits,
            baselines: Vec::new(),
        };
        jury.env.progress.begin(&solver.program.label, suite.len());
        let tests = (0..suite.len()).into_par_iter();
        let baselines = tests.map(|test| original.baseline(&solver, test));
        original.baselines = baselines.collect::<Result<_>>()?;
        Ok(original)
    }

    fn baseline(&self, solver: &Solver, test: usize) -> Result<Baseline> {
        let (jury, entry) = (self.context.jury, &self.suite.lock.tests[test]);
        let arguments = Digest::of_parts(&jury.problem.group_of(test).checker_args);
        let key = key!(entry.input, entry.answer, arguments);
        let fact = key!("baseline", self.setting, key);
        let (seconds, share) = match jury.env.cache.fact(fact) {
            Some(known) => known,
            None => self.measure(solver, test)?,
        };
        jury.env.cache.remember(fact, &(seconds, share));
        jury.env.progress.step();
        Ok(Baseline {
            key,
            seconds,
            share,
            rejections: AtomicUsize::new(0),
        })
    }

    /// The original's time and share.
    fn measure(&self, solver: &Solver, test: usize) -> Result<(f64, f64)> {
        let candidate = suite_test(self.context, self.suite, test)?;
        let attempt = solver.attempt(self.context.jury, &candidate, &self.limits)?;
        if Solver::passes(self.context, &candidate, &attempt)? {
            return Ok((attempt.outcome.seconds, attempt.outcome.share));
        }
        Err(SearchError::NotAccepted {
            label: self.source.label.clone(),
            verdict: attempt.outcome.verdict,
            test: self.suite.lock.tests[test].name.clone(),
        }
        .into())
    }

    /// Tests mutants side by side until the deadline. The result is for the first so many of them.
    pub(in crate::search) fn test(
        &self,
        mutants: &[Mutant],
        deadline: Option<Deadline>,
    ) -> Result<Vec<Status>> {
        let progress = &self.context.jury.env.progress;
        progress.begin(&format!("Mutants of {}", self.source.label), mutants.len());
        let in_time = |_: &_| deadline.is_none_or(|deadline| !deadline.has_passed());
        let test = |(index, mutant): (usize, &Mutant)| {
            let status = self.status(mutant);
            progress.step();
            Ok((index, status.with_context(|| format!("mutant {mutant}"))?))
        };
        let due = mutants.iter().enumerate().take_while(in_time);
        let mut statuses = due.par_bridge().map(test).collect::<Result<Vec<_>>>()?;
        statuses.sort_by_key(|(index, _)| *index);
        Ok(statuses.into_iter().map(|(_, status)| status).collect())
    }

    fn status(&self, mutant: &Mutant) -> Result<Status> {
        let mut text = self.source.text().to_owned();
        text.replace_range(mutant.edit.range.clone(), &mutant.edit.replacement);
        let (jury, key) = (self.context.jury, key!("mutant", self.setting, text));
        let mut history: History = jury.env.cache.fact(key).unwrap_or_default();
        let has_rejected = |test: &Baseline| history.rejected_by.contains(&test.key);
        if history.broken {
            return Ok(Status::DoesNotCompile);
        } else if self.baselines.iter().any(has_rejected) {
            return Ok(Status::Rejected);
        }
        let status = match task::compile(jury, &self.source.with_text(text), Build::Plain) {
            Ok(program) => self.run_suite(Solver::new(jury, program), &mut history)?,
            Err(error) if error.is::<CompileError>() => Status::DoesNotCompile,
            Err(error) => return Err(error),
        };
        history.broken = matches!(status, Status::DoesNotCompile);
        jury.env.cache.remember(key, &history);
        Ok(status)
    }

    fn run_suite(&self, mutant: Solver, history: &mut History) -> Result<Status> {
        let mut tests: Vec<_> = self.baselines.iter().enumerate().collect();
        tests.retain(|(_, baseline)| !history.passed.contains(&baseline.key));
        // Tests that have rejected much for their time go first.
        tests.sort_by_cached_key(|(_, baseline)| {
            let microseconds = ((baseline.seconds + 0.002) * 1e6) as usize;
            microseconds / (1 + baseline.rejections.load(Relaxed))
        });
        for (test, baseline) in tests {
            let endless = ENDLESS_SECONDS + ENDLESS_FACTOR * baseline.seconds;
            let limits = Limits {
                cpu: self.limits.cpu.min(Duration::from_secs_f64(endless)),
                ..self.limits
            };
            let candidate = suite_test(self.context, self.suite, test)?;
            let outcome = mutant
                .attempt(self.context.jury, &candidate, &limits)?
                .outcome;
            if outcome.verdict != Verdict::Accepted && outcome.share < baseline.share {
                baseline.rejections.fetch_add(1, Relaxed);
                history.rejected_by.push(baseline.key);
                return Ok(Status::Rejected);
            }
            history.passed.push(baseline.key);
        }
        mutant.program.rest();
        Ok(Status::Survived(Box::new(mutant)))
    }
}
