//! Climbs toward the input that costs a solution the most time or memory.

use super::candidates::{Candidate, Corpus, Known, Mix, Recipes};
use super::context::Context;
use super::deadline::Deadline;
use super::engine::Engine;
use super::failure::{Find, Report};
use super::objectives::Cost;
use super::solver::Solver;
use crate::suite::Suite;
use anyhow::Result;
use std::time::{Duration, Instant};

const MAX_BYTES: usize = 64 << 20;

/// The find is the costliest input, whether or not the solution fails on it.
pub(crate) fn slowest(
    context: &Context<'_>,
    suite: &Suite,
    solver: &Solver,
    seed: &str,
    time: Duration,
) -> Result<Report> {
    let new_inputs = Mix::large(context, Recipes::of_suite(context, suite), MAX_BYTES)?;
    let candidates = Known::largest_first(context, suite, new_inputs);
    let mut engine = Engine::new(context, seed, Corpus::default());
    let (mut cost, start) = (Cost::new(context, solver, MAX_BYTES), Instant::now());

    context.jury.env.progress.begin("Climbing", 0);
    engine.run(&candidates, &mut cost, Deadline::after(time))?;
    let costliest = cost.finish()?;
    let (inputs, time) = (cost.tried, start.elapsed());
    let find = costliest.map(|it| judge(context, solver, it)).transpose()?;
    engine.warn()?;
    Ok(Report { inputs, time, find })
}

/// Under the true limits, and against an answer if there is one to be had.
fn judge(context: &Context<'_>, solver: &Solver, mut candidate: Candidate) -> Result<Find> {
    if context.has_answers() {
        candidate = context.solve(candidate.clone())?.unwrap_or(candidate);
    }
    let attempt = solver.attempt(context.jury, &candidate, &solver.limits)?;
    Ok(solver.failure(candidate, attempt).into())
}
