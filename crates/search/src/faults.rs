//! Lets a long search go on past valid inputs on which the reference crashes, or an interactor
//! rejects it.
//!
//! Other people's validators often let through a corner that the statement rules out. That is a
//! fault to report, but no reason to give up on all the other inputs.

use super::error::with_input;
use anyhow::Result;
use casewright_problem::jury::{Jury, JuryFault, Role};
use casewright_run::Error;
use casewright_run::digest::Digest;
use parking_lot::Mutex;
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
    shortest: Option<(Vec<u8>, JuryFault)>,
}

impl Faults {
    pub(super) fn new(are_deferred: bool) -> Self {
        let state = Mutex::default();
        Self {
            are_deferred,
            state,
        }
    }

    /// Takes an error in answering `input`, and returns it unless it can wait.
    pub(super) fn defer(
        &self,
        jury: &Jury<'_>,
        input: &[u8],
        error: Error<JuryFault>,
    ) -> Result<()> {
        let fault = match error {
            Error::Fault(fault) if self.are_deferred && fault.role == Role::Reference => fault,
            error => return Err(with_input(jury, input, error)),
        };
        let mut state = self.state.lock();
        state.inputs.insert(Digest::of(input));
        let shortest = state.shortest.as_ref();
        if shortest.is_none_or(|(other, _)| input.len() < other.len()) {
            state.shortest = Some((input.to_vec(), fault));
        }
        Ok(())
    }

    pub(super) fn has(&self, input: &[u8]) -> bool {
        self.state.lock().inputs.contains(&Digest::of(input))
    }

    /// Fails with the fault on the shortest input, if any has been deferred.
    pub(super) fn conclude(&self, jury: &Jury<'_>) -> Result<()> {
        let shortest = self.state.lock().shortest.take();
        shortest.map_or(Ok(()), |(input, fault)| {
            Err(with_input(jury, &input, fault.into()))
        })
    }
}
