//! Steers a share of a search by feedback: an input on which a program does something new becomes
//! a *lead*, and later inputs are made from the leads.
//!
//! Leads are taken in only between two *epochs* of a fixed number of draws, and in the order of
//! drawing. So a seed gives the same inputs for any number of threads.

use super::candidates::{Candidate, Draw};
use super::feedback::{Feature, Feedback, Tracer};
use super::solver::Solver;
use anyhow::Result;
use casewright_problem::jury::Jury;
use parking_lot::Mutex;
use std::collections::HashSet;

/// The first epoch goes unguided, since most searches end before a second build would.
const EPOCH: usize = 512;
/// After it, one draw in so many is the guide's.
const SPACING: usize = 8;
const MAX_BYTES: usize = 4000;
const MAX_LEADS: usize = 2000;
/// Half of the guide's inputs come from this many newest leads.
const NEWEST: usize = 4;

struct Lead {
    input: Vec<u8>,
    comparisons: Vec<[i64; 2]>,
}

pub(super) struct Guide {
    tracer: Tracer,
    seen: HashSet<Feature>,
    leads: Vec<Lead>,
    /// The inputs of this epoch that had a new feature, with the numbers of their draws.
    waiting: Mutex<Vec<(usize, Vec<u8>, Feedback)>>,
}

impl Guide {
    /// `inputs` are the leads of an earlier search.
    pub(super) fn new(solver: &Solver, inputs: Vec<Vec<u8>>) -> Self {
        let lead = |input| Lead {
            input,
            comparisons: Vec::new(),
        };
        Self {
            tracer: Tracer::new(solver),
            seen: HashSet::new(),
            leads: inputs.into_iter().map(lead).collect(),
            waiting: Mutex::default(),
        }
    }

    pub(super) fn has_draw(number: usize) -> bool {
        number >= EPOCH && number.is_multiple_of(SPACING)
    }

    /// How many of the first `count` draws are the guide's.
    pub(super) fn draws_among(count: usize) -> usize {
        count.saturating_sub(EPOCH).div_ceil(SPACING)
    }

    /// The number of the first draw of the next epoch.
    pub(super) fn end_of_epoch(drawn: usize) -> usize {
        (drawn + 1).next_multiple_of(EPOCH)
    }

    pub(super) fn observe(&self, jury: &Jury<'_>, number: usize, drawn: &Candidate) -> Result<()> {
        let feedback = self.tracer.feedback(jury, drawn)?;
        if feedback.features.iter().any(|it| !self.seen.contains(it)) {
            let mut waiting = self.waiting.lock();
            waiting.push((number, drawn.input.clone(), feedback));
        }
        Ok(())
    }

    /// Takes in the leads of an epoch that has ended.
    pub(super) fn review(&mut self) {
        let waiting = self.waiting.get_mut();
        waiting.sort_by_key(|(number, ..)| *number);
        for (_, input, feedback) in waiting.drain(..) {
            let known = self.seen.len();
            self.seen.extend(feedback.features);
            if self.seen.len() > known && self.leads.len() < MAX_LEADS {
                let comparisons = feedback.comparisons;
                self.leads.push(Lead { input, comparisons });
            }
        }
    }

    /// From the oldest to the newest.
    pub(super) fn inputs(&self) -> impl DoubleEndedIterator<Item = &[u8]> {
        self.leads.iter().map(|lead| &*lead.input)
    }

    pub(super) fn draw(&self, draw: &mut Draw<'_>) -> Option<Candidate> {
        let (structure, rng) = (draw.space.structure.as_ref(), &mut draw.rng);
        let among = *rng.pick(&[self.leads.len(), self.leads.len().min(NEWEST)]);
        let lead = self.leads.iter().nth_back(rng.below(among));
        // A lead may lie outside the subtask.
        let parent = (structure.zip(lead).filter(|_| rng.chance(85)))
            .and_then(|(it, lead)| Some((&it.explorer, it.format.record(&lead.input).ok()?, lead)));
        let Some((explorer, parent, lead)) = parent else {
            return draw.varied(&[100, 300, 1000, MAX_BYTES]);
        };
        let comparison = lead.comparisons.get(rng.below(lead.comparisons.len()));
        let input = match comparison.filter(|_| rng.chance(60)) {
            Some(sides) => explorer.steer(&parent, sides.map(Into::into), MAX_BYTES, rng),
            None => explorer.mutate(&parent, MAX_BYTES, rng),
        };
        input.map(|input| draw.space.candidate(input))
    }
}
