//! The inputs and patterns that a search makes changes to.

use super::{Candidate, Candidates, Draw, SMALL, Varied};
use crate::context::Context;
use crate::space::Structure;
use anyhow::Result;
use casewright_generators::Pattern;
use casewright_problem::suite::Suite;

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
    pub(crate) fn of_suite(context: &Context<'_>, suite: &Suite) -> Result<Self> {
        let mut corpus = Self::default();
        let Some(structure) = &context.widest().structure else {
            return Ok(corpus);
        };
        for test in context.tests() {
            if suite.input_size(test) <= SMALL as u64 && corpus.inputs.len() < MAX_CASES {
                corpus.add_cases(structure, &suite.input(test)?);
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

/// One case of an input of the corpus, changed a little.
pub(super) struct Mutations {
    max_bytes: usize,
    favours_leaders: bool,
}

impl Mutations {
    pub(super) fn small() -> Self {
        Self {
            max_bytes: SMALL,
            favours_leaders: false,
        }
    }

    pub(super) fn of_leaders(max_bytes: usize) -> Self {
        Self {
            max_bytes,
            favours_leaders: true,
        }
    }
}

impl Candidates for Mutations {
    fn draw(&self, draw: &mut Draw<'_>) -> Result<Option<Candidate>> {
        let (parents, rng) = (&draw.corpus.inputs, &mut draw.rng);
        let structure = draw.space.structure.as_ref();
        let Some(structure) = structure.filter(|_| !parents.is_empty()) else {
            return Varied::SMALL.draw(draw);
        };
        let mut index = rng.below(parents.len());
        let parent = if self.favours_leaders {
            index = index.min(rng.below(parents.len()));
            let cases = structure.split(&parents[index]);
            let case = cases.get(rng.below(cases.len()));
            let input = case.and_then(|case| structure.alone(case));
            input.and_then(|input| structure.format.record(&input).ok())
        } else {
            structure.format.record(&parents[index]).ok()
        };
        // The parent may lie outside the subtask.
        let Some(parent) = parent else {
            return Varied::SMALL.draw(draw);
        };
        let input = structure.explorer.mutate(&parent, self.max_bytes, rng);
        Ok(input.map(|input| draw.space.candidate(input)))
    }
}
