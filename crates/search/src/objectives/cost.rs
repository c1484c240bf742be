//! The input that costs a solution the most time or memory. The corpus holds the costliest so far.

use super::{Objective, Round};
use crate::candidates::{Candidate, Corpus};
use crate::context::Context;
use crate::feedback::Tracer;
use crate::solver::Solver;
use anyhow::Result;
use casewright_problem::Verdict;

const POPULATION: usize = 6;
/// The climb goes this far past the time limit, so that its result also fails on a faster machine.
const OVERSHOOT: f64 = 1.5;
/// Below this many seconds the clock is mostly noise, and so is a difference of this many bytes.
const NOISY_TIME: f64 = 0.05;
const NOISY_MEMORY: u64 = 2 << 20;

/// What a run took, as shares of the two limits.
#[derive(Clone, Copy)]
pub(crate) struct Usage {
    time: f64,
    memory: f64,
    /// Whether it was stopped, or crashed.
    is_fatal: bool,
}

type Measured = (Usage, Candidate);

pub(crate) struct Cost<'a> {
    context: &'a Context<'a>,
    solver: &'a Solver,
    tracer: &'a Tracer,
    max_bytes: usize,
    /// The costliest first.
    best: Vec<Measured>,
    /// What the cheapest run took, which is start-up and says nothing of an input.
    floor: Usage,
    /// The leader's time when a file was last filled with its cases.
    filled_at: f64,
    pub(crate) tried: usize,
}

impl<'a> Cost<'a> {
    pub(crate) fn new(
        context: &'a Context<'a>,
        solver: &'a Solver,
        tracer: &'a Tracer,
        max_bytes: usize,
    ) -> Self {
        let floor = Usage {
            time: 1.0,
            memory: 1.0,
            is_fatal: false,
        };
        Self {
            context,
            solver,
            tracer,
            max_bytes,
            best: Vec::new(),
            floor,
            filled_at: 0.0,
            tried: 0,
        }
    }

    /// The costliest input, once the best case has been tried in a full file.
    pub(crate) fn finish(&mut self) -> Result<Option<Candidate>> {
        if !self.leader().is_some_and(|usage| usage.is_fatal) {
            let filled = self.filled_file()?;
            self.rank(filled);
        }
        Ok(self.best.drain(..).next().map(|(_, candidate)| candidate))
    }

    fn leader(&self) -> Option<Usage> {
        self.best.first().map(|(usage, _)| *usage)
    }

    fn rank(&mut self, measured: impl IntoIterator<Item = Measured>) {
        for (usage, candidate) in measured {
            self.tried += 1;
            self.floor.time = self.floor.time.min(usage.time);
            self.floor.memory = self.floor.memory.min(usage.memory);
            if self.best.iter().all(|(_, it)| it.input != candidate.input) {
                self.best.push((usage, candidate));
            }
        }
        let (floor, noise) = (
            self.floor,
            NOISY_MEMORY as f64 / self.solver.limits.memory as f64,
        );
        let height = |(usage, _): &Measured| match usage.is_fatal {
            true => f64::INFINITY,
            false => (usage.time - floor.time).max(usage.memory - floor.memory - noise),
        };
        self.best.sort_by(|a, b| height(b).total_cmp(&height(a)));
        self.best.truncate(POPULATION);
    }

    /// Tries the cases of a costly input over and over in one file.
    fn filled_file(&self) -> Result<Option<Measured>> {
        let space = self.context.widest();
        let Some(structure) = space.structure.as_ref().filter(|it| it.cases.is_some()) else {
            return Ok(None);
        };
        // The leader may be a full file already; the best lone case may still beat it once repeated.
        let splits = self.best.iter().map(|(_, it)| structure.split(&it.input));
        let fewest = splits.min_by_key(Vec::len);
        match fewest.and_then(|cases| structure.fill(&cases, self.max_bytes)) {
            Some(input) if space.admits(&input)? => self.observe(space.candidate(input)),
            _ => Ok(None),
        }
    }
}

impl Objective for Cost<'_> {
    type Observation = Measured;
    /// The leader is fatal.
    type Find = ();

    fn round(&self) -> Round {
        Round::of(2 * rayon::current_num_threads())
    }

    fn subtasks(&self) -> Vec<usize> {
        self.context.widest().group.into_iter().collect()
    }

    fn observe(&self, candidate: Candidate) -> Result<Option<Measured>> {
        let (jury, limits) = (self.context.jury, self.solver.limits);
        let attempt = self
            .solver
            .attempt(jury, &candidate, &limits.slower(OVERSHOOT))?;
        let outcome = attempt.outcome;
        let ran_through = [Verdict::Accepted, Verdict::Partial, Verdict::WrongAnswer];
        let mut seconds = outcome.seconds;
        if seconds < NOISY_TIME && self.tracer.traced(jury).is_some() {
            seconds = self.tracer.feedback(jury, &candidate)?.cost.min(NOISY_TIME);
        }
        let usage = Usage {
            time: seconds / limits.cpu.as_secs_f64(),
            memory: outcome.memory as f64 / limits.memory as f64,
            is_fatal: !ran_through.contains(&outcome.verdict),
        };
        Ok(Some((usage, candidate)))
    }

    fn review(&mut self, round: Vec<Measured>, corpus: &mut Corpus) -> Result<Option<()>> {
        self.rank(round);
        // One costly case is far cheaper to improve than a file of them, so it is repeated only
        // now and then, and the file is kept only if it ends the search.
        let has_doubled = |usage: &Usage| !usage.is_fatal && usage.time > 2.0 * self.filled_at;
        if let Some(leader) = self.leader().filter(has_doubled) {
            self.filled_at = leader.time;
            let fatal = self.filled_file()?.filter(|(usage, _)| usage.is_fatal);
            self.rank(fatal);
        }
        let best = self.best.iter().map(|(_, candidate)| candidate);
        corpus.inputs = best.clone().map(|it| it.input.clone()).collect();
        corpus.patterns = best
            .filter_map(|it| Some((it.group, it.pattern.clone()?)))
            .collect();
        Ok(self.leader().filter(|usage| usage.is_fatal).map(drop))
    }
}
