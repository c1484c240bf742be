//! Faults of the jury's programs on valid inputs: how they are told, and which of them can wait.

use super::candidates::Candidate;
use casewright_problem::Role;
use casewright_problem::jury::{Jury, JuryFault};
use casewright_run::Error;
use casewright_run::digest::Digest;
use casewright_run::files::shell_word;
use parking_lot::Mutex;
use std::collections::HashSet;

/// Lets a long search go on past inputs on which the reference crashes, or an interactor rejects it.
///
/// Other people's validators often let through a corner that the statement rules out. That is a
/// question to ask, but no reason to give up on all the other inputs.
#[derive(Default)]
pub(super) struct Faults {
    inputs: Mutex<HashSet<Digest>>,
    shortest: Mutex<Option<(Candidate, JuryFault)>>,
}

impl Faults {
    pub(super) fn defer(&self, test: &Candidate, fault: JuryFault) {
        let input = &test.input;
        self.inputs.lock().insert(Digest::of(input));
        let mut shortest = self.shortest.lock();
        if shortest
            .as_ref()
            .is_none_or(|it| input.len() < it.0.input.len())
        {
            *shortest = Some((test.clone(), fault));
        }
    }

    pub(super) fn has(&self, input: &[u8]) -> bool {
        self.inputs.lock().contains(&Digest::of(input))
    }

    /// The fault on the shortest input, if any has been deferred.
    pub(super) fn take(&self) -> Option<(Candidate, JuryFault)> {
        self.shortest.lock().take()
    }
}

/// Writes an input to the cache, so that a message can name it.
pub(super) fn keep_input(jury: &Jury<'_>, input: &[u8]) -> anyhow::Result<String> {
    let (cache, digest) = (&jury.env.cache, Digest::of(input));
    cache.put_blob(digest, input)?;
    Ok(shell_word(&cache.blob_path(digest).to_string_lossy()))
}

/// Adds the input to a fault of the jury's, since nobody could draw it again by hand.
pub(super) fn with_input(jury: &Jury<'_>, input: &[u8], error: Error<JuryFault>) -> anyhow::Error {
    let explain = || {
        let fault = error.into_fault()?;
        let problem = jury.problem;
        let file = keep_input(jury, input)?;
        let reference = problem.reference();
        let reference = reference.map(|it| problem.folder.show(&it.program.source));
        let is_own = fault.role == Role::Reference && reference.as_ref() == Some(&fault.program);
        let advice = if is_own {
            format!("reproduce: casewright solve {} {file}", problem.handle)
        } else {
            format!("the input is kept as {file}")
        };
        anyhow::Ok(anyhow::anyhow!("on a valid input, {fault}\n{advice}"))
    };
    explain().unwrap_or_else(|other| other)
}
