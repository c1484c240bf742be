//! Patterns whose answer is not the one that most inputs have. That one is often a 0, -1 or NO
//! which a solution reaches without doing its real work.

use super::{Objective, Round};
use crate::answer_kinds::is_just;
use crate::candidates::{Candidate, Corpus};
use crate::context::Context;
use anyhow::Result;
use casewright_generators::Pattern;
use std::cmp::Reverse;

pub(crate) struct OtherAnswers<'a> {
    context: &'a Context<'a>,
    usual: &'a str,
    /// It ends with so many patterns.
    wanted: usize,
    /// Each with the length of its input.
    found: Vec<(usize, Pattern)>,
}

impl<'a> OtherAnswers<'a> {
    pub(crate) fn than(usual: &'a str, context: &'a Context<'a>, wanted: usize) -> Self {
        Self {
            context,
            usual,
            wanted,
            found: Vec::new(),
        }
    }

    /// The larger first, and otherwise in the order in which they were found.
    pub(crate) fn into_patterns(mut self) -> Vec<Pattern> {
        self.found
            .sort_by_key(|(bytes, _)| Reverse(bytes.checked_ilog(4)));
        self.found.into_iter().map(|(_, it)| it).collect()
    }
}

impl Objective for OtherAnswers<'_> {
    type Observation = Candidate;
    /// It has found enough.
    type Find = ();

    fn round(&self) -> Round {
        Round::of(48)
    }

    fn observe(&self, candidate: Candidate) -> Result<Option<Candidate>> {
        self.context.solve(candidate)
    }

    fn review(&mut self, round: Vec<Candidate>, corpus: &mut Corpus) -> Result<Option<()>> {
        for test in round {
            if !is_just(self.usual, &test)
                && let Some(pattern) = test.pattern
                && self.found.iter().all(|(_, known)| *known != pattern)
            {
                corpus.patterns.push((test.group, pattern.clone()));
                self.found.push((test.input.len(), pattern));
            }
        }
        Ok((self.found.len() >= self.wanted).then_some(()))
    }
}
