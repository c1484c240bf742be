//! Searching under a guarantee, or a rule that only a validator knows, which few draws may meet by chance.

use super::candidates::{Candidate, Draw, SMALL};
use super::context::Context;
use super::space::{Space, Structure, group_at};
use anyhow::Result;
use casewright_generators::kit::Rng;
use casewright_run::Error;

/// How often, in percent, an input is grown in the place of a refused draw. It takes many runs.
const GROWN_SHARE: usize = 20;
/// How often, in percent, a step puts an earlier form of the input beside it.
const JOINED_SHARE: usize = 40;
/// Tiny inputs that are drawn to find one to start from, and their size in bytes.
const TINY_DRAWS: usize = 8;
const TINY: usize = 64;
/// Steps that may gain next to nothing before an input is taken to be grown.
const MISSES: usize = 10;

/// An admitted input in the place of one that was refused: those of its cases that have an answer,
/// or else one of about its size that is grown from a small input.
pub(super) fn substitute(
    context: &Context<'_>,
    draw: &mut Draw<'_>,
    refused: &Candidate,
) -> Result<Option<Candidate>> {
    let space = draw.space;
    let Some(structure) = &space.structure else {
        return Ok(None);
    };
    let has_guarantee = context.jury.problem.guarantee.is_some();
    let mut input = match has_guarantee {
        true => remainder(space, structure, &refused.input)?,
        false => None,
    };
    // A validator takes enough tiny inputs as they are drawn, and may be slow on large ones.
    let is_medium = (2 * TINY..=SMALL).contains(&refused.input.len());
    // A search among patterns has no use for an input that lacks one.
    let is_worth_it = has_guarantee || is_medium && refused.pattern.is_none();
    if input.is_none()
        && is_worth_it
        && draw.rng.chance(GROWN_SHARE)
        && let Some(start) = small_input(context, space, structure, &mut draw.rng)?
    {
        input = Some(grown(start, refused.input.len(), structure, draw)?);
    }
    Ok(input.map(|input| space.candidate(input)))
}

fn remainder(
    space: &Space<'_>,
    structure: &Structure<'_>,
    input: &[u8],
) -> Result<Option<Vec<u8>>> {
    let Some(cases) = structure.cases else {
        return Ok(None);
    };
    // The reference may count on what the validator programs check.
    if !space.passes_validators(input)? {
        return Ok(None);
    }
    let group = group_at(space.jury.problem, space.group);
    let kept = match space.jury.warm().guaranteed_cases(cases, input, group) {
        Err(Error::Fault(_)) => return Ok(None),
        kept => kept?,
    };
    admitted(space, structure.join(&kept))
}

/// A tiny draw, or a case of a small test.
fn small_input(
    context: &Context<'_>,
    space: &Space<'_>,
    structure: &Structure<'_>,
    rng: &mut Rng,
) -> Result<Option<Vec<u8>>> {
    let tests: Vec<_> = context.small_tests().collect();
    if tests.is_empty() || rng.chance(50) {
        for _ in 0..TINY_DRAWS {
            if let Some(tiny) = admitted(space, structure.explorer.explore(TINY, rng))? {
                return Ok(Some(tiny));
            }
        }
    }
    let Some(&test) = tests.get(rng.below(tests.len())) else {
        return Ok(None);
    };
    let cases = structure.split(&context.suite.input(test)?);
    let case = cases.get(rng.below(cases.len()));
    let alone = case.and_then(|case| structure.alone(case));
    admitted(
        space,
        alone.filter(|it| structure.format.validate(it).is_ok()),
    )
}

/// Enlarges and changes an admitted input by turns, and keeps each step after which it is still
/// admitted. The changes keep it from being one small input many times over.
fn grown(
    mut input: Vec<u8>,
    size: usize,
    structure: &Structure<'_>,
    draw: &mut Draw<'_>,
) -> Result<Vec<u8>> {
    let (explorer, max_bytes) = (&structure.explorer, 2 * size.max(input.len()));
    let mut misses = 0;
    let mut earlier = Vec::new();
    while misses < MISSES && !draw.deadline.has_passed() {
        let record = structure.format.record(&input).ok();
        let changed = record.and_then(|it| explorer.mutate(&it, max_bytes, &mut draw.rng));
        let before = input.len();
        input = admitted(draw.space, changed)?.unwrap_or(input);
        if input.len() >= size {
            break;
        }
        let Ok(record) = structure.format.record(&input) else {
            break;
        };
        earlier.push(record.clone());
        let larger = match structure.cases.is_none() && draw.rng.chance(JOINED_SHARE) {
            true => explorer.join([&record, draw.rng.pick(&earlier)], max_bytes, &mut draw.rng),
            false => explorer.grow(&record, max_bytes, &mut draw.rng),
        };
        input = admitted(draw.space, larger)?.unwrap_or(input);
        misses += usize::from(input.len() <= before + before / 16);
    }
    Ok(input)
}

fn admitted(space: &Space<'_>, input: Option<Vec<u8>>) -> Result<Option<Vec<u8>>> {
    match input {
        Some(input) if space.admits(&input)? => Ok(Some(input)),
        _ => Ok(None),
    }
}
