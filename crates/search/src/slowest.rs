//! Climbs toward the input that costs a solution the most time or memory.

use super::candidates::{
    Candidate, Corpus, Known, Mix, Patterned, Recipes, Schedule, WORST_CASES, Within,
};
use super::context::Context;
use super::deadline::Deadline;
use super::engine::Engine;
use super::failure::{Find, Report};
use super::feedback::Tracer;
use super::objectives::{Cost, Extremes};
use super::solver::Solver;
use anyhow::Result;
use casewright_generators::Pattern;
use casewright_problem::suite::Suite;
use std::time::{Duration, Instant};

const MAX_BYTES: usize = 64 << 20;
/// How many patterns are compared at a small scale, in at most a quarter of the time.
const SCALED_INPUTS: usize = 2000;

/// The find is the costliest input, whether or not the solution fails on it.
pub fn slowest(
    context: &Context<'_>,
    suite: &Suite,
    solver: &Solver,
    seed: &str,
    time: Duration,
) -> Result<Report> {
    let new_inputs = Mix::large(context, Recipes::of_suite(context, suite), MAX_BYTES)?;
    let tracer = Tracer::new(solver);
    tracer.traced(context.jury);
    let (start, deadline) = (Instant::now(), Deadline::after(time));
    context.jury.env.progress.begin("Climbing", 0);
    let mut patterns = costliest_patterns(context, &tracer, seed, deadline.share(4))?;
    patterns.extend(context.widest().worst_cases(WORST_CASES));
    let candidates = Known::patterns(context, patterns, Schedule::AT_ONCE, new_inputs);
    let candidates = Known::largest_first(context, suite, candidates);
    let mut engine = Engine::new(context, seed, Corpus::default());
    let mut cost = Cost::new(context, solver, &tracer, MAX_BYTES);
    engine.run(&candidates, &mut cost, deadline)?;
    let costliest = cost.finish()?;
    let (inputs, time) = (cost.tried, start.elapsed());
    let find = costliest.map(|it| judge(context, solver, it)).transpose()?;
    engine.warn()?;
    Ok(Report { inputs, time, find })
}

fn costliest_patterns(
    context: &Context<'_>,
    tracer: &Tracer,
    seed: &str,
    deadline: Deadline,
) -> Result<Vec<Pattern>> {
    let mut extremes = Extremes::of_cost(context, Some(tracer), SCALED_INPUTS);
    if context.widest().structure.is_some() {
        let candidates = Within(context.widest(), Patterned::ScaledDown);
        Engine::new(context, seed, Corpus::default()).run(&candidates, &mut extremes, deadline)?;
    }
    Ok(extremes.best.into_values().map(|(_, it)| it).collect())
}

/// Under the true limits, and against an answer if there is one to be had.
fn judge(context: &Context<'_>, solver: &Solver, mut candidate: Candidate) -> Result<Find> {
    if context.has_answers() {
        candidate = context.settle(candidate.clone())?.unwrap_or(candidate);
    }
    let attempt = solver.attempt(context.jury, &candidate, &solver.limits)?;
    Ok(solver.failure(candidate, attempt).into())
}
