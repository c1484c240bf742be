//! Finds an input on which a solution fails, and shrinks it.

use super::candidates::{Corpus, Known, Mix, Recipes, Schedule, WORST_CASES};
use super::context::Context;
use super::deadline::Deadline;
use super::engine::Engine;
use super::failure::Report;
use super::objectives::first_failure;
use super::solver::Solver;
use super::stored;
use anyhow::Result;
use casewright_problem::suite::Suite;
use casewright_run::process;
use std::time::Duration;

/// Searches for `time`, and then takes at most as long again to shrink. However short the time,
/// every test of the suite is tried.
pub fn stress(
    context: &Context<'_>,
    suite: &Suite,
    solver: &Solver,
    seed: &str,
    time: Duration,
) -> Result<Report> {
    context.ensure_answers()?;
    let (widest, earlier) = (context.widest(), stored::load(context, seed));
    let new_inputs = Mix::usual(context, Recipes::of_suite(context, suite))?;
    let worst_cases = widest.worst_cases(WORST_CASES);
    let candidates = Known::patterns(context, worst_cases, Schedule::SPREAD, new_inputs);
    let again = earlier.iter().map(|input| widest.candidate(input.clone()));
    let candidates = Known::first(again.collect(), candidates);
    let candidates = Known::smallest_first(context, suite, candidates);
    let mut engine = Engine::new(context, seed, Corpus::of_suite(context, suite)?);
    engine.guide_by(solver, earlier);
    let experiment = |candidate| solver.try_on(context, candidate);

    let progress = &context.jury.env.progress;
    progress.begin("Searching", 0);
    let mut report = first_failure(&mut engine, &candidates, &experiment, Deadline::after(time))?;
    let left = candidates.left_after(engine.unguided());
    // Another solution's answers, as of a brute force, are not to be had for large tests.
    if report.find.is_none() && left.len() > 0 && !context.replaces_answers() {
        progress.begin("Trying the rest of the suite", left.len());
        let mut last = Engine::new(context, seed, Corpus::default()).up_to(left.len());
        report.add(first_failure(
            &mut last,
            &left,
            &experiment,
            Deadline::never(),
        )?);
    }
    engine.conclude(&report)?;
    if let Some(drawn) = report.find.take() {
        let space = context.space_of(drawn.failure.candidate.group);
        let mut find = drawn.failure.refine(space, &experiment, time)?;
        if !find.flaky && !process::interrupted() {
            find.dialogue = solver.dialogue(context.jury, &find.failure.candidate)?;
        }
        report.find = Some(find);
    }
    let found = report.find.iter().map(|it| &*it.failure.candidate.input);
    stored::save(context, found.chain(engine.leads()));
    Ok(report)
}
