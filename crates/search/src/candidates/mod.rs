//! Where a search gets its inputs. Each source is a function from a [`Draw`] to an input, and they nest.

mod corpus;
mod known;
mod near_misses;
mod patterned;
mod quoted;
mod recipes;
mod sampled;
mod spliced;
mod tight;

pub(super) use corpus::Corpus;
pub(super) use known::Schedule;
pub(super) use near_misses::near_misses;
pub(super) use patterned::{DRAWING, FULL_BYTES, WORST_CASES, full_patterns, scaled_patterns};
pub(super) use quoted::quoted_words;
pub(super) use spliced::Stock;
pub(super) use tight::{tight_inputs, with_tight_inputs};

use super::context::Context;
use super::deadline::Deadline;
use super::space::{Space, group_at};
use anyhow::{Result, ensure};
use casewright_generators::Pattern;
use casewright_generators::kit::Rng;
use casewright_problem::jury::{Case, Jury};
use casewright_problem::{FORMAT, Recipe};
use corpus::{Parents, mutations};
use quoted::with_quoted_words;
use recipes::{Cost, recipes, reseeded};
use sampled::{batches, largest, varied};
use spliced::spliced;

/// Inputs up to this size cost little more than starting a program.
pub(super) const SMALL: usize = 32 << 10;
const SMALL_SIZES: &[usize] = &[300, 300, 300, 1000, 1000, 4000, SMALL];

/// An input that a search may try.
#[derive(Clone, Debug, Default)]
pub struct Candidate {
    pub input: Vec<u8>,
    /// The index of the group under which it is validated and judged.
    pub group: Option<usize>,
    /// `None` until it has been solved.
    pub answer: Option<Vec<u8>>,
    /// Whether only ordinary runs may answer it or judge it, as for a given input or a find.
    pub(super) is_settled: bool,
    /// The pattern of its space that it was drawn from.
    pub(super) pattern: Option<Pattern>,
    /// Whether its sizes are less than the pattern's, which would take too many bytes.
    pub(super) is_scaled_down: bool,
    /// What makes it as a test of its group.
    pub recipe: Option<Recipe>,
}

impl Candidate {
    pub(super) fn case<'a>(&'a self, jury: &Jury<'a>) -> Case<'a> {
        let mut case = Case::unanswered(&self.input, group_at(jury.problem, self.group));
        case.answer = self.answer.as_deref();
        case
    }

    pub(super) fn is_small(&self) -> bool {
        self.input.len() <= SMALL
    }

    pub(super) fn settled(mut self) -> Self {
        self.is_settled = true;
        self
    }

    pub(super) fn answered(mut self, answer: Vec<u8>) -> Self {
        self.answer = Some(answer);
        self
    }
}

/// All that one candidate may depend on.
pub(super) struct Draw<'a> {
    /// Its place among the draws of the source at hand, from 0.
    pub(super) number: usize,
    pub(super) space: &'a Space<'a>,
    pub(super) corpus: &'a Corpus,
    /// Whether a program has been too slow for earlier candidates.
    pub(super) keep_small: bool,
    pub(super) deadline: Deadline,
    pub(super) rng: Rng,
}

/// Gives an input that keeps to the format of the draw's space; `None` if none turned up.
pub(super) type Candidates<'a> =
    Box<dyn Fn(&mut Draw<'_>) -> Result<Option<Candidate>> + Sync + 'a>;

/// Draws from one of its parts, by weight.
fn mix<const N: usize>(parts: [(u32, Candidates<'_>); N]) -> Candidates<'_> {
    let weights = parts.each_ref().map(|(weight, _)| *weight);
    Box::new(move |draw| parts[draw.rng.weighted(&weights)].1(draw))
}

/// One small case: drawn afresh so often in percent, or else changed from one of the corpus.
fn small_case(fresh: u32, sizes: &'static [usize]) -> Candidates<'static> {
    let changed = mutations(Parents::Any, SMALL);
    mix([(fresh, varied(sizes)), (100 - fresh, changed)])
}

/// Inputs of a few values each, in which special cases abound.
pub(super) fn tiny(context: &Context<'_>) -> Candidates<'static> {
    if context.widest().structure.is_none() {
        return spliced(context);
    }
    let case = small_case(70, &[64, 64, 128, 300, 300, 1000]);
    mix([(1, batches(with_quoted_words(context, case)))])
}

/// Inputs of up to some thousand values.
pub(super) fn medium(context: &Context<'_>) -> Candidates<'static> {
    if context.widest().structure.is_none() {
        return spliced(context);
    }
    batches(small_case(70, &[300, 1000, 1000, 4000, 4000, SMALL]))
}

/// Small changes to the inputs of the corpus for so many draws, and then the `rest`.
pub(super) fn near_corpus(draws: usize, rest: Candidates<'_>) -> Candidates<'_> {
    let changed = mutations(Parents::Any, SMALL);
    Box::new(move |draw| match draw.number.checked_sub(draws) {
        Some(number) => {
            draw.number = number;
            rest(draw)
        }
        None => changed(draw),
    })
}

/// Mostly small inputs, since they are cheap and find most mistakes.
pub(super) fn usual<'a>(context: &Context<'a>) -> Result<Candidates<'a>> {
    if context.widest().structure.is_none() {
        return without_format(context, Cost::Mixed);
    }
    let case = with_quoted_words(context, small_case(55, SMALL_SIZES));
    Ok(mix([
        (945, batches(case)),
        (40, reseeded(context, Cost::MostlySmall)),
        (10, scaled_patterns()),
        (4, varied(&[1 << 20])),
        (1, largest(16 << 20)),
    ]))
}

/// Mostly inputs of the largest size, and mutations of the first of the corpus.
pub(super) fn large<'a>(context: &Context<'a>, max_bytes: usize) -> Result<Candidates<'a>> {
    if context.widest().structure.is_none() {
        return without_format(context, Cost::Any);
    }
    Ok(mix([
        (10, mutations(Parents::Leaders, max_bytes)),
        (5, full_patterns(max_bytes)),
        (5, largest(max_bytes)),
        (2, varied(SMALL_SIZES)),
        (1, reseeded(context, Cost::Any)),
    ]))
}

fn without_format<'a>(context: &Context<'a>, cost: Cost) -> Result<Candidates<'a>> {
    if !recipes(context).is_empty() {
        return Ok(mix([(1, reseeded(context, cost))]));
    }
    ensure!(
        !context.stock.is_empty(),
        "a search needs an {FORMAT}, a generator, or small tests and a validator that checks them, and the problem has none of those"
    );
    Ok(spliced(context))
}
