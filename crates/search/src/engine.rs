//! The engine of every search: it draws valid inputs, a round at a time.
//!
//! In a round, all threads draw candidates and observe them. The caller then reviews the round
//! alone, and may change the corpus for the next.

use super::candidates::{self, Candidate, Candidates, Corpus, Draw};
use super::context::Context;
use super::deadline::Deadline;
use super::failure::Report;
use super::guide::Guide;
use super::solver::Solver;
use super::space::Space;
use super::substitute::substitute;
use anyhow::{Result, bail};
use casewright_generators::kit::Rng;
use casewright_run::digest::key;
use casewright_run::process;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

/// How often, in percent, a draw is made in the widest space when the round names no subtask.
const WIDEST_SHARE: usize = 60;
/// How often it is made in a subtask that the round names.
const NAMED_SHARE: usize = 70;

/// Rounds start at this many draws and double, so that even a short search reviews some.
const FIRST_ROUND: usize = 8;

/// Numbers its candidates, so that a seed and a number always give the same one from the same
/// corpus. It never draws a number twice.
pub(super) struct Engine<'a> {
    pub(super) context: &'a Context<'a>,
    seed: String,
    source: Candidates<'a>,
    pub(super) corpus: Corpus,
    /// The one space to draw in, if it has to keep to one.
    pub(super) only: Option<&'a Space<'a>>,
    guide: Option<Guide>,
    /// It ends after so many draws.
    pub(super) most_draws: usize,
    drawn: AtomicUsize,
    refused: AtomicUsize,
}

#[derive(Default)]
pub(super) struct Round {
    /// `None` if it ends at its first observation.
    draws: Option<usize>,
    /// The indices of the groups in which most inputs should be drawn.
    pub(super) subtasks: Vec<usize>,
    /// Whether a tenth of the inputs are drawn at the bounds.
    pub(super) has_corners: bool,
}

impl Round {
    pub(super) fn of(draws: usize) -> Self {
        Self {
            draws: Some(draws),
            ..Self::default()
        }
    }

    pub(super) fn until_first() -> Self {
        Self::default()
    }
}

impl<'a> Engine<'a> {
    pub(super) fn new(context: &'a Context<'a>, seed: &str, source: Candidates<'a>) -> Self {
        Self {
            context,
            seed: seed.into(),
            source,
            corpus: Corpus::default(),
            only: None,
            guide: None,
            most_draws: context.widest().most_inputs.unwrap_or(usize::MAX),
            drawn: AtomicUsize::new(0),
            refused: AtomicUsize::new(0),
        }
    }

    /// The usual mix, which changes the cases of the suite among other things.
    pub(super) fn usual(context: &'a Context<'a>, seed: &str) -> Result<Self> {
        let source = candidates::usual(context)?;
        let mut engine = Self::new(context, seed, source);
        engine.corpus = Corpus::of_suite(context)?;
        Ok(engine)
    }

    pub(super) fn within(mut self, space: &'a Space<'a>) -> Self {
        self.only = Some(space);
        self
    }

    /// With some inputs that take many runs of the reference to make. They pay where each input
    /// is tried on many solutions.
    pub(super) fn with_tight_inputs(mut self) -> Self {
        self.source = candidates::with_tight_inputs(self.context, self.source);
        self
    }

    pub(super) fn limited_to(mut self, draws: usize) -> Self {
        self.most_draws = self.most_draws.min(draws);
        self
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

    /// What `observe` makes of the next round's candidates, on any thread; its `None` leaves one
    /// out. There is no next round once the time or the draws are used up. Ctrl-C is an error,
    /// since a search that was cut short shows nothing.
    ///
    /// The observations are in the order of drawing, and the same for any number of threads. In a
    /// round that ends at its first observation, that holds of the first alone.
    pub(super) fn next_round<T: Send>(
        &mut self,
        round: &Round,
        deadline: Deadline,
        observe: impl Fn(Candidate) -> Result<Option<T>> + Sync,
    ) -> Result<Option<Vec<T>>> {
        if deadline.has_passed() || self.drawn() >= self.most_draws {
            process::check_interrupt()?;
            return Ok(None);
        }
        let end_of_epoch = Guide::end_of_epoch(self.drawn());
        let mut end = self.most_draws;
        if self.guide.is_some() {
            end = end.min(end_of_epoch);
        }
        if let Some(draws) = round.draws {
            end = end.min(self.drawn() + draws.min(self.drawn().max(FIRST_ROUND)));
        }
        let is_over = AtomicBool::new(false);
        let work = || {
            let mut observations = Vec::new();
            while !is_over.load(Relaxed) && !deadline.has_passed() {
                let next = |number| (number < end).then_some(number + 1);
                let Ok(number) = self.drawn.fetch_update(Relaxed, Relaxed, next) else {
                    break;
                };
                let Some(candidate) = self.candidate(number, round, deadline)? else {
                    continue;
                };
                let observation = observe(candidate)?;
                self.context.jury.env.progress.step();
                if let Some(observation) = observation {
                    observations.push((number, observation));
                    if round.draws.is_none() {
                        break;
                    }
                }
            }
            anyhow::Ok(observations)
        };
        let results = rayon::broadcast(|_| {
            let result = work();
            is_over.store(true, Relaxed);
            result
        });
        let mut all = Vec::new();
        for observations in results {
            all.extend(observations?);
        }
        if let (true, Some(guide)) = (self.drawn() == end_of_epoch, &mut self.guide) {
            guide.review();
        }
        all.sort_by_key(|(number, _)| *number);
        Ok(Some(all.into_iter().map(|(_, it)| it).collect()))
    }

    pub(super) fn drawn(&self) -> usize {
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
        let drawn = self.drawn();
        if report.inputs == 0 && drawn > 0 {
            let cause = "each was refused, or took a program too long";
            bail!("none of {drawn} inputs could be tried: {cause}");
        }
        Ok(())
    }

    /// Says what has made the search weaker than it looks.
    pub(super) fn warn(&self) -> Result<()> {
        self.warn_of_refusals();
        self.context.timeouts.warn(self.context.jury)
    }

    pub(super) fn warn_of_refusals(&self) {
        let (jury, refused, drawn) = (self.context.jury, self.refused.load(Relaxed), self.drawn());
        if jury.problem.guarantee.is_none() && refused > 20 && 2 * refused > drawn {
            jury.env.progress.warn(&format!(
                "the validator refused {refused} of {drawn} inputs that keep to the format; \
                 state its other rules there"
            ));
        }
    }

    /// `None` if the draw came to nothing, is invalid, or is too large for a slow reference.
    fn candidate(
        &self,
        number: usize,
        round: &Round,
        deadline: Deadline,
    ) -> Result<Option<Candidate>> {
        let timeouts = &self.context.timeouts;
        let mut rng = Rng::from_key(key!("search", self.seed, number.to_string()).0);
        let chosen = self.space(&round.subtasks, &mut rng);
        let mut draw = Draw {
            number: self.unguided_among(number),
            deadline,
            space: self.only.unwrap_or(chosen),
            corpus: &self.corpus,
            keep_small: timeouts.any(),
            rng,
        };
        let guide = self.guide.as_ref().filter(|_| Guide::has_draw(number));
        let drawn = match guide {
            Some(guide) => guide.draw(&mut draw),
            None if round.has_corners && draw.rng.weighted(&[9, 1]) == 1 => draw.corner(),
            None => (self.source)(&mut draw)?,
        };
        let Some(candidate) = drawn else {
            return Ok(None);
        };
        // Only the suite's tests come with an answer, and they are valid.
        if candidate.answer.is_some() {
            return Ok(Some(candidate));
        }
        if timeouts.rule_out(&candidate.input) {
            return Ok(None);
        }
        let space = self.context.space_of(candidate.group);
        if !space.admits(&candidate.input)? {
            let substitute = substitute(self.context, &mut draw, &candidate)?;
            self.refused.fetch_add(substitute.is_none().into(), Relaxed);
            return Ok(substitute);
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
