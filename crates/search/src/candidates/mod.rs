//! Where a search gets its inputs. Each source is one small [`Candidates`], and they nest.

mod corpus;
mod known;
mod patterned;
mod recipes;
mod sampled;

pub(super) use corpus::Corpus;
pub(super) use known::{Known, Schedule, suite_test};
pub(super) use patterned::{FULL_BYTES, Patterned, WORST_CASES};
pub(super) use recipes::Recipes;
pub(super) use sampled::{Corners, Varied};

use super::context::Context;
use super::deadline::Deadline;
use super::error::SearchError;
use super::space::Space;
use anyhow::Result;
use casewright_generators::Pattern;
use casewright_generators::kit::Rng;
use casewright_problem::Recipe;
use corpus::Mutations;
use sampled::{Batches, Largest};

/// Inputs up to this size cost little more than starting a program.
pub(super) const SMALL: usize = 32 << 10;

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
    /// What makes it as a test of its group.
    pub recipe: Option<Recipe>,
}

impl Candidate {
    pub(super) fn settled(self) -> Self {
        Self {
            is_settled: true,
            ..self
        }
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

pub(super) trait Candidates: Sync {
    /// An input that keeps to the format of the draw's space; `None` if none turned up.
    fn draw(&self, draw: &mut Draw<'_>) -> Result<Option<Candidate>>;
}

/// Draws from one of its parts, by weight.
#[derive(Default)]
pub(super) struct Mix<'a> {
    weights: Vec<u32>,
    parts: Vec<Box<dyn Candidates + 'a>>,
}

impl<'a> Mix<'a> {
    pub(super) fn with(mut self, weight: u32, part: impl Candidates + 'a) -> Self {
        self.weights.push(weight);
        self.parts.push(Box::new(part));
        self
    }

    /// One small case: drawn afresh, or changed from one of the corpus.
    fn small_case() -> Self {
        Self::default()
            .with(55, Varied::SMALL)
            .with(45, Mutations::small())
    }

    /// Inputs of a few values each, in which special cases abound.
    pub(super) fn tiny() -> Self {
        let case = Self::default()
            .with(70, Varied(&[64, 64, 128, 300, 300, 1000]))
            .with(30, Mutations::small());
        Self::default().with(1, Batches(case))
    }

    /// Mostly small inputs, since they are cheap and find most mistakes.
    pub(super) fn usual(context: &Context<'_>, recipes: Recipes<'a>) -> Result<Self, SearchError> {
        if context.widest().structure.is_none() {
            return Self::only(recipes);
        }
        Ok(Self::default()
            .with(945, Batches(Self::small_case()))
            .with(40, recipes.mostly_small())
            .with(10, Patterned::ScaledDown)
            .with(4, Varied(&[1 << 20]))
            .with(1, Largest(16 << 20)))
    }

    /// Mostly inputs of the largest size, and mutations of the first of the corpus.
    pub(super) fn large(
        context: &Context<'_>,
        recipes: Recipes<'a>,
        max_bytes: usize,
    ) -> Result<Self, SearchError> {
        if context.widest().structure.is_none() {
            return Self::only(recipes);
        }
        Ok(Self::default()
            .with(10, Mutations::of_leaders(max_bytes))
            .with(5, Patterned::FullSize(max_bytes))
            .with(5, Largest(max_bytes))
            .with(2, Varied::SMALL)
            .with(1, recipes))
    }

    fn only(recipes: Recipes<'a>) -> Result<Self, SearchError> {
        match recipes.is_empty() {
            true => Err(SearchError::NoInputs),
            false => Ok(Self::default().with(1, recipes)),
        }
    }
}

impl Candidates for Mix<'_> {
    fn draw(&self, draw: &mut Draw<'_>) -> Result<Option<Candidate>> {
        self.parts[draw.rng.weighted(&self.weights)].draw(draw)
    }
}

/// Draws in one space, whichever the search would choose.
pub(super) struct Within<'a, C>(pub(super) &'a Space<'a>, pub(super) C);

impl<C: Candidates> Candidates for Within<'_, C> {
    fn draw(&self, draw: &mut Draw<'_>) -> Result<Option<Candidate>> {
        self.1.draw(&mut Draw {
            space: self.0,
            rng: draw.rng.clone(),
            ..*draw
        })
    }
}

impl<T: Candidates> Candidates for &T {
    fn draw(&self, draw: &mut Draw<'_>) -> Result<Option<Candidate>> {
        T::draw(self, draw)
    }
}
