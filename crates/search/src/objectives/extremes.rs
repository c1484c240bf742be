//! The patterns that cost most, and whose answers are greatest, least or of a rare kind. They are
//! compared at a small scale, where a run is cheap. The corpus holds the best for each aim.

use super::{Objective, Round};
use crate::answer_kinds::{kinds_of, range_of};
use crate::candidates::{Candidate, Corpus};
use crate::context::Context;
use crate::feedback::Tracer;
use anyhow::Result;
use casewright_generators::Pattern;
use std::collections::BTreeMap;
use std::fmt;

/// Where answers are words of many kinds, the first so many are pursued.
const MAX_AIMS: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Aim {
    Greatest,
    Cost,
    Least,
    /// Of the answer's first token.
    Kind(String),
}

impl fmt::Display for Aim {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Greatest => out.write_str("the greatest answer found"),
            Self::Cost => out.write_str("the most work found for the reference"),
            Self::Least => out.write_str("the least answer found"),
            Self::Kind(kind) => write!(out, "the answer is {kind}"),
        }
    }
}

/// How far a solved input gets toward each aim that its answer bears on. More is better.
pub(crate) fn heights(test: &Candidate) -> Vec<(Aim, f64)> {
    let answer = test.answer.as_deref().unwrap_or_default();
    let kind = kinds_of(answer, &test.input).swap_remove(0);
    // One input of a kind is as good as another, unless it is larger by far.
    let size = f64::from(test.input.len().max(1).ilog(8));
    let mut heights = vec![(Aim::Kind(kind), size)];
    if let Some((least, greatest)) = range_of(answer) {
        heights.extend([(Aim::Greatest, greatest), (Aim::Least, -least)]);
    }
    heights
}

pub(crate) struct Extremes<'a> {
    context: &'a Context<'a>,
    /// Whose cost counts.
    tracer: Option<&'a Tracer>,
    heeds_answers: bool,
    /// How many more inputs to look at.
    left: usize,
    pub(crate) best: BTreeMap<Aim, (f64, Pattern)>,
}

pub(crate) struct Climbed {
    group: Option<usize>,
    pattern: Pattern,
    heights: Vec<(Aim, f64)>,
}

impl<'a> Extremes<'a> {
    pub(crate) fn of_cost(
        context: &'a Context<'a>,
        tracer: Option<&'a Tracer>,
        inputs: usize,
    ) -> Self {
        Self {
            context,
            tracer,
            heeds_answers: false,
            left: inputs,
            best: BTreeMap::new(),
        }
    }

    pub(crate) fn and_answers(self) -> Self {
        Self {
            heeds_answers: true,
            ..self
        }
    }
}

impl Objective for Extremes<'_> {
    type Observation = Climbed;
    /// It has seen enough.
    type Find = ();

    fn round(&self) -> Round {
        Round::of(24)
    }

    fn observe(&self, mut candidate: Candidate) -> Result<Option<Climbed>> {
        let (Some(pattern), group) = (candidate.pattern.take(), candidate.group) else {
            return Ok(None);
        };
        let mut reached = Vec::new();
        if let Some(tracer) = self.tracer {
            reached.push((
                Aim::Cost,
                tracer.feedback(self.context.jury, &candidate)?.cost,
            ));
        }
        if self.heeds_answers {
            reached.extend(self.context.solve(candidate)?.iter().flat_map(heights));
        }
        Ok(Some(Climbed {
            group,
            pattern,
            heights: reached,
        }))
    }

    fn review(&mut self, round: Vec<Climbed>, corpus: &mut Corpus) -> Result<Option<()>> {
        self.left = self.left.saturating_sub(round.len());
        let group = round.first().map(|climbed| climbed.group);
        for climbed in round {
            for (aim, height) in climbed.heights {
                let has_room = self.best.len() < MAX_AIMS;
                if self
                    .best
                    .get(&aim)
                    .map_or(has_room, |(best, _)| height > *best)
                {
                    self.best.insert(aim, (height, climbed.pattern.clone()));
                }
            }
        }
        if let Some(group) = group {
            corpus.patterns = self
                .best
                .values()
                .map(|(_, it)| (group, it.clone()))
                .collect();
        }
        Ok((self.left == 0).then_some(()))
    }
}
