//! Finds an input on which a solution fails, and shrinks it.

use super::candidates::{Corpus, Known, Mix, Recipes};
use super::context::Context;
use super::engine::Engine;
use super::failure::Report;
use super::objectives::first_failure;
use super::solver::Solver;
use crate::process;
use crate::suite::Suite;
use anyhow::Result;
use std::time::Duration;

/// Searches for `time`, and then takes at most as long again to shrink.
pub(crate) fn stress(
    context: &Context<'_>,
    suite: &Suite,
    solver: &Solver,
    seed: &str,
    time: Duration,
) -> Result<Report> {
    context.ensure_answers()?;
    let new_inputs = Mix::usual(context, Recipes::of_suite(context, suite))?;
    let candidates = Known::smallest_first(context, suite, new_inputs);
    let engine = Engine::new(context, seed, Corpus::of_suite(context, suite)?);
    let experiment = |candidate| solver.try_on(context, candidate);

    context.jury.env.progress.begin("Searching", 0);
    let mut report = first_failure(engine, &candidates, &experiment, time)?;
    if let Some(drawn) = report.find.take() {
        let space = context.space_of(drawn.failure.candidate.group);
        let mut find = drawn.failure.refine(space, &experiment, time)?;
        if !find.flaky && !process::interrupted() {
            find.dialogue = solver.dialogue(context.jury, &find.failure.candidate)?;
        }
        report.find = Some(find);
    }
    Ok(report)
}
