//! What a search looks for. Each kind of find is one small [`Objective`].

mod bounds;
mod cost;
mod extremes;
mod first_failure;
mod other_answers;
mod rejections;
mod variety;

pub(super) use bounds::{Bounds, Goal};
pub(super) use cost::Cost;
pub(super) use extremes::{Aim, Extremes, heights};
pub(super) use first_failure::first_failure;
pub(super) use other_answers::OtherAnswers;
pub(super) use rejections::{Passing, Rejections, first_failures};
pub(super) use variety::Variety;

use super::candidates::{Candidate, Corpus};
use anyhow::Result;

/// A round ends once its observed candidates are this many, or this long together.
#[derive(Clone, Copy)]
pub(super) struct Round {
    pub(super) inputs: usize,
    pub(super) bytes: usize,
}

impl Round {
    /// For an objective that does much with each input.
    const OF_SMALL_INPUTS: Self = Self {
        inputs: 100,
        bytes: 64 << 10,
    };

    fn of(inputs: usize) -> Self {
        let bytes = usize::MAX;
        Self { inputs, bytes }
    }
}

pub(super) trait Objective: Sync {
    type Observation: Send;
    type Find;

    fn round(&self) -> Round;

    /// The indices of the groups in which most inputs should be drawn.
    fn subtasks(&self) -> Vec<usize> {
        Vec::new()
    }

    /// Looks at one valid candidate, on any thread. `None` leaves it out of the round.
    fn observe(&self, candidate: Candidate) -> Result<Option<Self::Observation>>;

    /// Takes in a round, in the order of drawing. A find ends the run of the engine.
    fn review(
        &mut self,
        round: Vec<Self::Observation>,
        corpus: &mut Corpus,
    ) -> Result<Option<Self::Find>>;
}
