//! How a suite does against all the mutants of one solution.

use super::{Mutant, Original, Status};
use crate::candidates::{Corpus, Mix, Recipes, suite_test};
use crate::context::Context;
use crate::deadline::Deadline;
use crate::engine::Engine;
use crate::failure::{Failure, Trial};
use crate::objectives::{Passing, Rejections};
use crate::solver::Solver;
use anyhow::Result;
use casewright_problem::suite::Suite;
use casewright_run::program::Source;
use rayon::prelude::*;
use serde::Serialize;
use std::time::Duration;

#[derive(Debug, Default, Serialize)]
pub struct MutationScore {
    pub source: String,
    /// Those that compile.
    pub made: usize,
    pub not_compiling: usize,
    pub rejected: usize,
    /// Survivors that fail in every run on an input that a search has found.
    pub missed: Vec<Mutant>,
    /// Survivors whose failure did not repeat, so that its input would not make a dependable test.
    pub flaky: Vec<Mutant>,
    /// The other survivors. They may or may not be right.
    pub no_difference_found: Vec<Mutant>,
}

type Survivor = (Mutant, Solver);

impl MutationScore {
    /// Tests the mutants whose places in their fixed order are wanted, and then searches for `time`
    /// against the survivors.
    pub fn of(
        context: &Context<'_>,
        suite: &Suite,
        source: Source,
        is_wanted: impl Fn(usize) -> bool,
        time: Duration,
    ) -> Result<Self> {
        let mut score = Self {
            source: source.label.clone(),
            ..Self::default()
        };
        let mut original = Original::new(context, suite, source)?;
        let mut places = 0..;
        (original.mutants).retain(|_| places.next().is_some_and(&is_wanted));
        let statuses = original.test(0, None)?;
        let mut survivors = Vec::new();
        for (mutant, status) in original.mutants.into_iter().zip(statuses) {
            match status {
                Status::DoesNotCompile => score.not_compiling += 1,
                Status::Rejected => score.rejected += 1,
                Status::Survived(solver) => survivors.push((mutant, solver)),
            }
        }
        score.made = score.rejected + survivors.len();
        score.sort_out(context, suite, survivors, Deadline::after(time))?;
        let lists = [
            &mut score.missed,
            &mut score.flaky,
            &mut score.no_difference_found,
        ];
        for list in lists {
            list.sort_by_key(|mutant| (mutant.file.clone(), mutant.line, mutant.diff.clone()));
        }
        Ok(score)
    }

    /// Searches for an input that each survivor fails, and lists it by the result.
    fn sort_out(
        &mut self,
        context: &Context<'_>,
        suite: &Suite,
        mut survivors: Vec<Survivor>,
        deadline: Deadline,
    ) -> Result<()> {
        if survivors.is_empty() {
            return Ok(());
        }
        let candidates = Mix::usual(context, Recipes::of_suite(context, suite))?;
        let mut engine = Engine::new(context, &suite.lock.seed, Corpus::of_suite(context, suite)?);
        let progress = &context.jury.env.progress;
        progress.begin("Searching for differences", 0);
        while !survivors.is_empty() {
            let solvers = survivors.iter().map(|(_, solver)| solver);
            let mut objective = Rejections {
                context,
                solutions: solvers.map(Passing::everywhere).collect(),
                deadline,
            };
            let Some(failures) = engine.run(&candidates, &mut objective, deadline)? else {
                break;
            };
            let tried = survivors.par_iter().zip(failures);
            let fates = tried.map(|((_, solver), failure)| {
                failure
                    .map(|it| fate(context, suite, solver, &it))
                    .transpose()
            });
            let fates = fates.collect::<Result<Vec<_>>>()?;
            for (survivor, fate) in std::mem::take(&mut survivors).into_iter().zip(fates) {
                match fate {
                    Some(Fate::Missed) => self.missed.push(survivor.0),
                    Some(Fate::Flaky) => self.flaky.push(survivor.0),
                    Some(Fate::Rejected) => self.rejected += 1,
                    None => survivors.push(survivor),
                }
            }
        }
        self.no_difference_found = survivors.into_iter().map(|(mutant, _)| mutant).collect();
        engine.warn()
    }
}

/// What it means that a survivor has failed on some input.
enum Fate {
    Missed,
    Flaky,
    /// It passed the suite on its server, but does not in ordinary runs.
    Rejected,
}

fn fate(context: &Context<'_>, suite: &Suite, solver: &Solver, failure: &Failure) -> Result<Fate> {
    let experiment = |candidate| solver.try_on(context, candidate);
    let mut fate = if failure.repeats(&experiment)? {
        Fate::Missed
    } else {
        Fate::Flaky
    };
    for test in 0..suite.len() {
        if matches!(fate, Fate::Missed)
            && let Trial::Failed(_) = experiment(suite_test(context, suite, test)?)?
        {
            fate = Fate::Rejected;
        }
    }
    solver.program.rest();
    Ok(fate)
}
