//! Where a search gets its inputs. Each source is one small [`Candidates`], and they nest.

mod corpus;
mod known;
mod recipes;
mod sampled;

pub(super) use corpus::Corpus;
pub(super) use known::{Known, suite_test};
pub(super) use recipes::Recipes;
pub(super) use sampled::Corners;

use super::context::Context;
use super::error::SearchError;
use super::space::Space;
use anyhow::Result;
use casewright_generators::kit::Rng;
use corpus::Mutations;
use sampled::{Batches, Largest, Varied};

/// Inputs up to this size cost little more than starting a program.
pub(super) const SMALL: usize = 32 << 10;

/// An input that a search may try.
#[derive(Clone, Debug)]
pub(crate) struct Candidate {
    pub(crate) input: Vec<u8>,
    /// The index of the group under which it is validated and judged.
    pub(crate) group: Option<usize>,
    /// `None` until it has been solved.
    pub(crate) answer: Option<Vec<u8>>,
}

/// All that one candidate may depend on.
pub(super) struct Draw<'a> {
    /// Its place in the search, from 0.
    pub(super) number: usize,
    pub(super) space: &'a Space<'a>,
    pub(super) corpus: &'a Corpus,
    /// Whether a program has been too slow for earlier candidates.
    pub(super) keep_small: bool,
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

    /// Mostly small inputs, since they are cheap and find most mistakes.
    pub(super) fn usual(context: &Context<'_>, recipes: Recipes<'a>) -> Result<Self, SearchError> {
        if context.widest().structure.is_none() {
            return Self::only(recipes);
        }
        Ok(Self::default()
            .with(955, Batches(Self::small_case()))
            .with(40, recipes.mostly_small())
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
            .with(7, Largest(max_bytes))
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

impl<T: Candidates> Candidates for &T {
    fn draw(&self, draw: &mut Draw<'_>) -> Result<Option<Candidate>> {
        T::draw(self, draw)
    }
}
