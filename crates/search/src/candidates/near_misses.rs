//! Inputs that only just have their kind of answer.
//!
//! A random input that has no solution mostly lacks one for many reasons, and any program sees that. One that is a
//! small change away from having a solution lacks it for a single reason.

use super::{Candidate, Candidates, Draw, SMALL};
use crate::answer_kinds::Gist;
use crate::context::Context;
use anyhow::Result;

/// How many changes to one input are tried.
const CHANGES: usize = 6;

/// An input of the corpus, changed a little so that its answer says something else. Most draws come to nothing.
pub(crate) fn near_misses<'a>(context: &'a Context<'a>) -> Candidates<'a> {
    Box::new(|draw| near_miss(context, draw))
}

fn near_miss(context: &Context<'_>, draw: &mut Draw<'_>) -> Result<Option<Candidate>> {
    let (space, parents) = (draw.space, &draw.corpus.inputs);
    let parent = parents.get(draw.number % parents.len().max(1));
    let Some((structure, parent)) = space.structure.as_ref().zip(parent) else {
        return Ok(None);
    };
    let Ok(record) = structure.format.record(parent) else {
        return Ok(None);
    };
    let Some(before) = context.solve(space.candidate(parent.clone()))? else {
        return Ok(None);
    };
    for _ in 0..CHANGES {
        let changed = structure.explorer.mutate(&record, SMALL, &mut draw.rng);
        if let Some(changed) = changed.filter(|it| 2 * it.len() > parent.len())
            && !draw.deadline.has_passed()
            && let Some(after) = context.solve_new(space, changed)?
            && Gist::of(&after) != Gist::of(&before)
        {
            return Ok(Some(after));
        }
    }
    Ok(None)
}
