//! Lets a long search go on past valid inputs on which the reference crashes, or an interactor
//! rejects it.
//!
//! Other people's validators often let through a corner that the statement rules out. That is a
//! fault to report, but no reason to give up on all the other inputs.

use super::error::with_input;
use anyhow::Result;
use casewright_problem::jury::{Jury, JuryFault, Role};
use casewright_run::digest::Digest;
use parking_lot::{Mutex, MutexGuard};
use std::collections::HashSet;

#[derive(Default)]
pub(super) struct Faults {
    /// Otherwise the first ends the search.
    are_deferred: bool,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    inputs: HashSet<Digest>,
    shortest: Option<(Vec<u8>, anyhow::Error)>,
}

impl Faults {
    pub(super) fn new(are_deferred: bool) -> Self {
        let state = Mutex::default();
        Self {
            are_deferred,
            state,
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    /// Takes an error in answering `input`, and returns it unless it can wait.
    pub(super) fn defer(&self, jury: &Jury<'_>, input: &[u8], error: anyhow::Error) -> Result<()> {
        let fault = error.downcast_ref::<JuryFault>();
        if !(self.are_deferred && fault.is_some_and(|it| it.role == Role::Reference)) {
            return Err(with_input(jury, input, error));
        }
        let mut state = self.state();
        state.inputs.insert(Digest::of(input));
        let shortest = state.shortest.as_ref();
        if shortest.is_none_or(|(other, _)| input.len() < other.len()) {
            state.shortest = Some((input.to_vec(), error));
        }
        Ok(())
    }

    pub(super) fn has(&self, input: &[u8]) -> bool {
        self.state().inputs.contains(&Digest::of(input))
    }

    /// Fails with the fault on the shortest input, if any has been deferred.
    pub(super) fn conclude(&self, jury: &Jury<'_>) -> Result<()> {
        let shortest = self.state().shortest.take();
        shortest.map_or(Ok(()), |(input, error)| {
            Err(with_input(jury, &input, error))
        })
    }
}
