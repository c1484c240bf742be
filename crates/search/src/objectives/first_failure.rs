//! The first input on which an experiment fails: a wrong answer, a crash or a disagreement.

use super::{Objective, Round};
use crate::candidates::{Candidate, Candidates, Corpus};
use crate::deadline::Deadline;
use crate::engine::Engine;
use crate::failure::{Experiment, Failure, Find, Report, Trial};
use anyhow::Result;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

struct FirstFailure<'a> {
    experiment: &'a Experiment<'a>,
    tried: AtomicUsize,
}

impl Objective for FirstFailure<'_> {
    type Observation = Failure;
    type Find = Failure;

    fn round(&self) -> Round {
        Round::of(1)
    }

    fn observe(&self, candidate: Candidate) -> Result<Option<Failure>> {
        let failure = match (self.experiment)(candidate)? {
            Trial::Skipped => return Ok(None),
            Trial::Passed => None,
            Trial::Failed(failure) => Some(failure),
        };
        self.tried.fetch_add(1, Relaxed);
        Ok(failure)
    }

    fn review(&mut self, round: Vec<Failure>, _: &mut Corpus) -> Result<Option<Failure>> {
        Ok(round.into_iter().next())
    }
}

/// The find is as it was drawn.
pub(crate) fn first_failure(
    engine: &mut Engine<'_>,
    candidates: &dyn Candidates,
    experiment: &Experiment<'_>,
    deadline: Deadline,
) -> Result<Report> {
    let tried = AtomicUsize::new(0);
    let (mut objective, start) = (FirstFailure { experiment, tried }, Instant::now());
    let failure = engine.run(candidates, &mut objective, deadline)?;
    let (inputs, time) = (objective.tried.into_inner(), start.elapsed());
    let find = failure.map(Find::from);
    Ok(Report { inputs, time, find })
}
