//! The search loop.
//!
//! A search goes in rounds. In each, all threads draw candidates and let the objective observe
//! them. The objective then reviews the round alone, and may change the corpus for the next.

use super::candidates::{Candidate, Candidates, Corpus, Draw};
use super::context::Context;
use super::deadline::Deadline;
use super::objectives::Objective;
use super::space::Space;
use crate::digest::key;
use crate::process::{self, Interrupted};
use anyhow::Result;
use casewright_generators::kit::Rng;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// How often, in percent, a draw is made in the widest space when the objective names no subtask.
const WIDEST_SHARE: usize = 60;
/// How often it is made in a subtask that the objective names.
const NAMED_SHARE: usize = 70;

/// Rounds start at this many inputs and double, so that even a short search reviews some.
const FIRST_ROUND: usize = 8;

/// Numbers its candidates, so that a seed and a number always give the same one from the same
/// corpus. It can be run again and again, and never draws a number twice.
pub(super) struct Engine<'a> {
    context: &'a Context<'a>,
    seed: &'a str,
    corpus: Corpus,
    drawn: AtomicUsize,
    refused: AtomicUsize,
}

/// How full the current round is.
#[derive(Default)]
struct Tally {
    inputs: AtomicUsize,
    bytes: AtomicUsize,
    is_over: AtomicBool,
}

impl<'a> Engine<'a> {
    pub(super) fn new(context: &'a Context<'a>, seed: &'a str, corpus: Corpus) -> Self {
        Self {
            context,
            seed,
            corpus,
            drawn: AtomicUsize::new(0),
            refused: AtomicUsize::new(0),
        }
    }

    /// Searches until the objective has a find or the deadline passes. Ctrl-C is an error, since
    /// a search that was cut short shows nothing.
    pub(super) fn run<O: Objective>(
        &mut self,
        candidates: &dyn Candidates,
        objective: &mut O,
        deadline: Deadline,
    ) -> Result<Option<O::Find>> {
        let mut find = None;
        while find.is_none() && !deadline.has_passed() {
            let round = self.round(candidates, objective, deadline)?;
            find = objective.review(round, &mut self.corpus)?;
        }
        if find.is_none() && process::interrupted() {
            return Err(Interrupted.into());
        }
        Ok(find)
    }

    pub(super) fn drawn(&self) -> usize {
        self.drawn.load(Relaxed)
    }

    /// Says what has made the search weaker than it looks.
    pub(super) fn warn(&self) -> Result<()> {
        let (jury, refused, drawn) = (self.context.jury, self.refused.load(Relaxed), self.drawn());
        if refused > 20 && 2 * refused > drawn {
            jury.env.progress.warn(&format!(
                "the validator refused {refused} of {drawn} inputs that keep to the format; \
                 state its other rules there"
            ));
        }
        self.context.timeouts.warn(jury)
    }

    /// In the order of their numbers. Every lower number has been observed too, so the first of a
    /// round is the same for any number of threads.
    fn round<O: Objective>(
        &self,
        candidates: &dyn Candidates,
        objective: &O,
        deadline: Deadline,
    ) -> Result<Vec<O::Observation>> {
        let (tally, full, subtasks) = (Tally::default(), objective.round(), objective.subtasks());
        let most_inputs = full.inputs.min(self.drawn().max(FIRST_ROUND));
        let work = || {
            let mut observations = Vec::new();
            while !tally.is_over.load(Relaxed) && !deadline.has_passed() {
                let number = self.drawn.fetch_add(1, Relaxed);
                let Some(candidate) = self.candidate(candidates, number, &subtasks)? else {
                    continue;
                };
                let size = candidate.input.len();
                let observation = objective.observe(candidate)?;
                self.context.jury.env.progress.step();
                if let Some(observation) = observation {
                    observations.push((number, observation));
                    let inputs = tally.inputs.fetch_add(1, Relaxed) + 1;
                    let bytes = tally.bytes.fetch_add(size, Relaxed) + size;
                    if inputs >= most_inputs || bytes >= full.bytes {
                        break;
                    }
                }
            }
            anyhow::Ok(observations)
        };
        let results = rayon::broadcast(|_| {
            let result = work();
            tally.is_over.store(true, Relaxed);
            result
        });
        let mut round = Vec::new();
        for observations in results {
            round.extend(observations?);
        }
        round.sort_by_key(|(number, _)| *number);
        Ok(round.into_iter().map(|(_, it)| it).collect())
    }

    /// `None` if the draw came to nothing, is invalid, or is too large for a slow reference.
    fn candidate(
        &self,
        candidates: &dyn Candidates,
        number: usize,
        subtasks: &[usize],
    ) -> Result<Option<Candidate>> {
        let timeouts = &self.context.timeouts;
        let mut rng = Rng::from_key(key!("search", self.seed, number.to_string()).0);
        let mut draw = Draw {
            number,
            space: self.space(subtasks, &mut rng),
            corpus: &self.corpus,
            keep_small: timeouts.any(),
            rng,
        };
        let Some(candidate) = candidates.draw(&mut draw)? else {
            return Ok(None);
        };
        // Only the suite's tests come with an answer, and they are valid.
        if candidate.answer.is_some() {
            return Ok(Some(candidate));
        }
        if timeouts.rule_out(&candidate.input) {
            return Ok(None);
        }
        if !self
            .context
            .space_of(candidate.group)
            .admits(&candidate.input)?
        {
            self.refused.fetch_add(1, Relaxed);
            return Ok(None);
        }
        Ok(Some(candidate))
    }

    fn space(&self, subtasks: &[usize], rng: &mut Rng) -> &'a Space<'a> {
        let context = self.context;
        if !subtasks.is_empty() && rng.chance(NAMED_SHARE) {
            context.space_of(Some(*rng.pick(subtasks)))
        } else if rng.chance(WIDEST_SHARE) {
            context.widest()
        } else {
            rng.pick(&context.spaces)
        }
    }
}
