//! The corpus that one search leaves in the cache for the next: its finds and its newest leads.
//!
//! Only a search with a fresh seed takes it up. What it took is then kept under that seed, so that
//! the seed gives the same inputs again.

use super::candidates::SMALL;
use super::context::Context;
use casewright_run::digest::{Digest, key};

const MAX_INPUTS: usize = 100;

fn latest(context: &Context<'_>) -> Digest {
    let problem = context.jury.problem;
    key!("corpus", *problem.name, problem.format_text)
}

/// Inputs that keep to the format of the widest space.
pub(super) fn load(context: &Context<'_>, seed: &str) -> Vec<Vec<u8>> {
    let (cache, of_seed) = (&context.jury.env.cache, key!(latest(context), seed));
    let resumes = context.options.resumes;
    let key = if resumes { latest(context) } else { of_seed };
    let inputs: Vec<String> = cache.fact(key).unwrap_or_default();
    if resumes && !inputs.is_empty() {
        cache.remember(of_seed, &inputs);
    }
    let structure = context.widest().structure.as_ref();
    let is_valid = |input: &Vec<u8>| structure.is_some_and(|it| it.format.validate(input).is_ok());
    inputs.into_iter().map(Vec::from).filter(is_valid).collect()
}

/// Puts `inputs` before those that are there, which have to make room.
pub(super) fn save<'i>(context: &Context<'_>, inputs: impl Iterator<Item = &'i [u8]>) {
    let cache = &context.jury.env.cache;
    let mut older: Vec<String> = cache.fact(latest(context)).unwrap_or_default();
    let small = inputs.filter(|input| input.len() <= SMALL);
    let texts = small.filter_map(|input| String::from_utf8(input.into()).ok());
    let mut all: Vec<_> = texts.take(MAX_INPUTS / 2).collect();
    older.retain(|input| !all.contains(input));
    all.extend(older);
    all.truncate(MAX_INPUTS);
    cache.remember(latest(context), &all);
}
