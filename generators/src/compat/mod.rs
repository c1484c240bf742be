//! The first release's interface, on its closed [`Format`], and version 1 of the built-in generators.
//!
//! Locks depend on every draw that [`Plan`] and its builder make, so they are left as they are.
//! The functions here only convert the format and call an [`Explorer`].

mod builder;
mod choice;
mod plan;

pub use plan::{Plan, parameters};

use crate::explore::{BoundaryStep, Explorer, Trial, Violation};
use crate::kit::Rng;
use crate::multicase::Cases;
use casewright_validators::{Format, InputFormat, ReadOptions, Record};

fn with_cases<T>(format: &Format, work: impl FnOnce(Option<Cases<'_>>, &InputFormat) -> T) -> T {
    let format = InputFormat::from(format);
    work(Cases::guessed(&format), &format)
}

fn with_explorer<T>(format: &Format, work: impl FnOnce(Explorer<'_>) -> T) -> T {
    with_cases(format, |cases, format| work(Explorer::new(format, cases)))
}

/// [`Explorer::explore`] for a [`Format`].
pub fn explore(format: &Format, max_bytes: usize, rng: &mut Rng) -> Option<Vec<u8>> {
    with_explorer(format, |explorer| explorer.explore(max_bytes, rng))
}

/// [`Explorer::explore_largest`] for a [`Format`].
pub fn explore_largest(format: &Format, max_bytes: usize, rng: &mut Rng) -> Option<Vec<u8>> {
    with_explorer(format, |explorer| explorer.explore_largest(max_bytes, rng))
}

/// [`Explorer::mutate`] for a [`Format`].
pub fn mutate(
    format: &Format,
    parent: &Record,
    max_bytes: usize,
    rng: &mut Rng,
) -> Option<Vec<u8>> {
    with_explorer(format, |explorer| explorer.mutate(parent, max_bytes, rng))
}

/// [`Explorer::shrink`] for a [`Format`].
pub fn shrink(format: &Format, input: &[u8], trial: &mut dyn FnMut(&[u8]) -> Trial) -> Vec<u8> {
    with_explorer(format, |explorer| explorer.shrink(input, trial))
}

/// [`Explorer::violations`] for a [`Format`].
pub fn violations(format: &Format) -> Vec<Violation> {
    with_explorer(format, |explorer| explorer.violations())
}

/// The first release's name for a [`BoundaryStep`].
pub type Nudge = BoundaryStep;

/// [`Explorer::steps`] for a [`Format`].
pub fn nudges(format: &Format) -> Vec<Nudge> {
    with_explorer(format, |explorer| explorer.steps())
}

impl BoundaryStep {
    /// [`Explorer::take_step`] for a [`Format`].
    pub fn apply(&self, format: &Format, input: &Record) -> Option<Vec<u8>> {
        with_explorer(format, |explorer| explorer.take_step(self, input))
    }
}

/// [`Cases::split`] for a [`Format`]. One that has no cases gives its whole input.
pub fn split(format: &Format, input: &[u8]) -> Vec<Vec<u8>> {
    with_cases(format, |cases, format| match cases {
        Some(cases) => cases.split(input),
        None => {
            let options = ReadOptions {
                canonical: true,
                ..ReadOptions::default()
            };
            Vec::from_iter(
                format
                    .read_bytes(input, options)
                    .map(|reading| reading.canonical),
            )
        }
    })
}

/// [`Cases::join`] for a [`Format`]. One that has no cases only puts them end to end.
pub fn join(format: &Format, cases: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let joined = with_cases(format, |layout, _| layout.map(|layout| layout.join(cases)));
    joined.unwrap_or_else(|| cases.iter().flat_map(AsRef::as_ref).copied().collect())
}

/// [`Cases::capacity`] for a [`Format`]. One that has no cases holds exactly one.
pub fn capacity(format: &Format) -> (usize, usize) {
    with_cases(format, |cases, _| cases.map_or((1, 1), Cases::capacity))
}
