//! The search loop.
//!
//! A search goes in rounds. In each, all threads draw candidates and let the objective observe
//! them. The objective then reviews the round alone, and may change the corpus for the next.

use super::candidates::{Candidate, Candidates, Corpus, Draw};
use super::context::Context;
use super::deadline::Deadline;
use super::error::SearchError;
use super::failure::Report;
use super::guide::Guide;
use super::objectives::Objective;
use super::solver::Solver;
use super::space::Space;
use anyhow::Result;
use casewright_generators::kit::Rng;
use casewright_run::digest::key;
use casewright_run::process::{self, Interrupted};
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
    guide: Option<Guide>,
    /// It ends after so many draws.
    most_draws: usize,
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
            guide: None,
            most_draws: context.widest().most_inputs.unwrap_or(usize::MAX),
            drawn: AtomicUsize::new(0),
            refused: AtomicUsize::new(0),
        }
    }

    pub(super) fn up_to(self, most_draws: usize) -> Self {
        Self { most_draws, ..self }
    }

    /// Lets the feedback of `solver` steer a share of the draws, starting from these leads.
    pub(super) fn guide_by(&mut self, solver: &Solver, leads: Vec<Vec<u8>>) {
        let has_format = self.context.widest().structure.is_some();
        self.guide = has_format.then(|| Guide::new(solver, leads));
    }

    /// The newest first.
    pub(super) fn leads(&self) -> impl Iterator<Item = &[u8]> {
        self.guide.iter().flat_map(|guide| guide.inputs().rev())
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
        while find.is_none() && !deadline.has_passed() && self.drawn() < self.most_draws {
            let epoch = self
                .guide
                .as_ref()
                .map(|_| Guide::end_of_epoch(self.drawn()));
            let end = epoch.unwrap_or(usize::MAX).min(self.most_draws);
            let round = self.round(candidates, objective, end, deadline)?;
            find = objective.review(round, &mut self.corpus)?;
            if let (true, Some(guide)) = (self.drawn() == end, &mut self.guide) {
                guide.review();
            }
        }
        if find.is_none() && process::interrupted() {
            return Err(Interrupted.into());
        }
        Ok(find)
    }

    fn drawn(&self) -> usize {
        self.drawn.load(Relaxed)
    }

    /// How many draws the sources of candidates have had.
    pub(super) fn unguided(&self) -> usize {
        self.unguided_among(self.drawn())
    }

    fn unguided_among(&self, draws: usize) -> usize {
        draws - self.guide.as_ref().map_or(0, |_| Guide::draws_among(draws))
    }

    /// [Warns](Self::warn), and fails if the search has shown nothing at all.
    pub(super) fn conclude(&self, report: &Report) -> Result<()> {
        self.warn()?;
        if report.inputs == 0 && self.drawn() > 0 {
            return Err(SearchError::NothingTried(self.drawn()).into());
        }
        Ok(())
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
        end: usize,
        deadline: Deadline,
    ) -> Result<Vec<O::Observation>> {
        let (tally, full, subtasks) = (Tally::default(), objective.round(), objective.subtasks());
        let most_inputs = full.inputs.min(self.drawn().max(FIRST_ROUND));
        let work = || {
            let mut observations = Vec::new();
            while !tally.is_over.load(Relaxed) && !deadline.has_passed() {
                let next = |number| (number < end).then_some(number + 1);
                let Ok(number) = self.drawn.fetch_update(Relaxed, Relaxed, next) else {
                    break;
                };
                let Some(candidate) = self.candidate(candidates, number, &subtasks, deadline)?
                else {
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
        deadline: Deadline,
    ) -> Result<Option<Candidate>> {
        let timeouts = &self.context.timeouts;
        let mut rng = Rng::from_key(key!("search", self.seed, number.to_string()).0);
        let mut draw = Draw {
            number: self.unguided_among(number),
            deadline,
            space: self.space(subtasks, &mut rng),
            corpus: &self.corpus,
            keep_small: timeouts.any(),
            rng,
        };
        let guide = self.guide.as_ref().filter(|_| Guide::has_draw(number));
        let source = guide.map_or(candidates, |guide| guide);
        let Some(candidate) = source.draw(&mut draw)? else {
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
        if let Some(guide) = guide {
            guide.observe(self.context.jury, number, &candidate)?;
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
