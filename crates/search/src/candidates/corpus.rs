//! The inputs and patterns that a search makes changes to.

use super::{Candidates, SMALL_SIZES};
use crate::context::Context;
use crate::space::Structure;
use anyhow::Result;
use casewright_generators::Pattern;

/// The most cases that are taken from a suite.
const MAX_CASES: usize = 5000;

#[derive(Default)]
pub(crate) struct Corpus {
    /// Valid inputs. An objective that ranks them puts the best first.
    pub inputs: Vec<Vec<u8>>,
    /// Each with the group of its space.
    pub(crate) patterns: Vec<(Option<usize>, Pattern)>,
}

impl Corpus {
    /// The cases of the suite's small tests.
    pub(crate) fn of_suite(context: &Context<'_>) -> Result<Self> {
        let mut corpus = Self::default();
        let Some(structure) = &context.widest().structure else {
            return Ok(corpus);
        };
        for test in context.small_tests() {
            if corpus.inputs.len() < MAX_CASES {
                corpus.add_cases(structure, &context.suite.input(test)?);
            }
        }
        Ok(corpus)
    }

    /// Adds each case of `input` as an input of its own.
    pub(crate) fn add_cases(&mut self, structure: &Structure<'_>, input: &[u8]) {
        let cases = structure.split(input);
        let inputs = cases.iter().filter_map(|case| structure.alone(case));
        self.inputs.extend(inputs);
    }
}

/// Which inputs of the corpus are changed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Parents {
    Any,
    /// One case of an input that is mostly among the first.
    Leaders,
}

/// An input of the corpus, changed a little.
pub(super) fn mutations(choice: Parents, max_bytes: usize) -> Candidates<'static> {
    Box::new(move |draw| {
        let (parents, rng) = (&draw.corpus.inputs, &mut draw.rng);
        let structure = draw.space.structure.as_ref();
        let Some(structure) = structure.filter(|_| !parents.is_empty()) else {
            return Ok(draw.varied(SMALL_SIZES));
        };
        let index = rng.below(parents.len());
        let parent = if choice == Parents::Leaders {
            let cases = structure.split(&parents[index.min(rng.below(parents.len()))]);
            let case = cases.get(rng.below(cases.len()));
            let input = case.and_then(|case| structure.alone(case));
            input.and_then(|input| structure.format.record(&input).ok())
        } else {
            structure.format.record(&parents[index]).ok()
        };
        Ok(match parent {
            Some(parent) => draw.explore(|it, rng| it.explorer.mutate(&parent, max_bytes, rng)),
            // The parent may lie outside the subtask.
            None => draw.varied(SMALL_SIZES),
        })
    })
}
