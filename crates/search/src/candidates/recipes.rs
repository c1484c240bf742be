//! The problem's own recipes, under new seeds and with smaller arguments.
//!
//! A generator program keeps rules that a format may lack, so it is a source of valid inputs at
//! every size that it can be asked for.

use super::{Candidates, Draw, SMALL};
use crate::context::Context;
use crate::space::group_at;
use casewright_problem::{Group, Recipe};
use casewright_run::Error;
use casewright_run::process::Ending;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// How often, in percent, a program gets smaller arguments.
const CAPPED_SHARE: usize = 50;
/// What its numbers are then held to. Under a tiny cap, too many programs would have nothing to draw.
const CAPS: [u64; 4] = [8, 12, 30, 100];

/// Each recipe to draw from, with its group and the size of the input that it made for the suite.
pub(super) fn recipes<'a>(context: &Context<'a>) -> Vec<(&'a Recipe, Option<&'a Group>, u64)> {
    let (problem, suite) = (context.jury.problem, context.suite);
    let of_test = |test: usize| {
        let recipe = problem.tests[test].origin.recipe()?;
        let group = Some(problem.group_of(test));
        (recipe.repetition == 0).then(|| (recipe, group, suite.input_size(test)))
    };
    let loose = context.recipe.map(|recipe| (recipe, None, 0));
    context.tests().filter_map(of_test).chain(loose).collect()
}

#[derive(Clone, Copy)]
pub(super) enum Cost {
    /// Every recipe as it is written.
    Any,
    /// Every recipe, and often with smaller arguments.
    Mixed,
    /// The same, but a recipe of twice the size is half as likely to run.
    MostlySmall,
}

pub(super) fn reseeded<'a>(context: &Context<'a>, cost: Cost) -> Candidates<'a> {
    let entries = recipes(context);
    // A program may loop for ever on arguments that its author never tried.
    let has_looped = AtomicBool::new(false);
    Box::new(move |Draw { space, rng, .. }| {
        let affordable = match cost {
            Cost::MostlySmall => (SMALL as u64) << rng.bits().trailing_zeros().min(16),
            Cost::Any | Cost::Mixed => u64::MAX,
        };
        let Some(&(recipe, group, size)) = entries.get(rng.below(entries.len())) else {
            return Ok(None);
        };
        let jury = space.jury;
        let is_program = jury.problem.generators.contains_key(&*recipe.generator);
        let mut smaller = None;
        if !matches!(cost, Cost::Any) && is_program && rng.chance(CAPPED_SHARE) {
            let cap = *rng.pick(&CAPS);
            smaller = capped(recipe, cap).filter(|_| !has_looped.load(Relaxed));
        }
        if smaller.is_none() && size > affordable {
            return Ok(None);
        }
        let seed = rng.bits().to_string();
        let output = match jury.generate(smaller.as_ref().unwrap_or(recipe), &seed, group) {
            // A recipe that fails for a rare seed is no reason to stop searching.
            Err(Error::Fault(fault)) => {
                if fault.ending.is_some_and(Ending::is_over_time) {
                    has_looped.store(true, Relaxed);
                }
                return Ok(None);
            }
            output => output?,
        };
        // It may have been written for another subtask.
        let admitted = jury.admit_unsolved(output, group_at(jury.problem, space.group))?;
        Ok(admitted.ok().map(|it| space.candidate(it.bytes)))
    })
}

/// With no number above `cap`, in words such as `1000` and `n=1000`. `None` if there is none.
fn capped(recipe: &Recipe, cap: u64) -> Option<Recipe> {
    let hold = |word: &String| {
        let value = word.rsplit('=').next().unwrap_or_default();
        match value.parse::<u64>() {
            Ok(number) if number > cap => format!("{}{cap}", &word[..word.len() - value.len()]),
            _ => word.clone(),
        }
    };
    let arguments: Vec<_> = recipe.arguments.iter().map(hold).collect();
    (arguments != recipe.arguments).then(|| Recipe::new(&recipe.generator, &arguments))
}
