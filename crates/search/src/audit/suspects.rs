//! The solutions that a search for holes tries to make fail.

use super::Rejection;
use crate::context::Context;
use crate::failure::{Failure, Trial};
use crate::objectives::Survivor;
use crate::solver::Solver;
use crate::tokens::tokens;
use anyhow::Result;
use casewright_problem::Verdict;
use casewright_problem::judge::Entrant;
use casewright_run::program::Language;
use rayon::prelude::*;

pub(super) struct Suspect {
    pub(super) survivor: Survivor,
    /// How it does too well, if it is declared wrong.
    pub(super) overrated: Option<String>,
    pub(super) is_native: bool,
}

/// The accepted solutions other than the one that answers, and the wrong ones that do too well.
pub(super) fn suspects(context: &Context<'_>, wrong: &[Rejection]) -> Result<Vec<Suspect>> {
    let jury = context.jury;
    let answering = context.reference_solver().map(|it| it.name());
    let suspect = |entrant: &Entrant<'_>| {
        let rejection = wrong.iter().find(|it| it.source == entrant.name());
        let overrated = rejection.and_then(|it| it.overrated.clone());
        let is_accepted = entrant.declared.is_some_and(|it| it.must_be_accepted())
            && rejection.is_none()
            && answering.as_deref() != Some(entrant.label());
        let source = entrant.source()?;
        if !(is_accepted || overrated.is_some()) || !entrant.can_run(jury) {
            return None;
        }
        let survivor = Survivor {
            // One that does not compile has no part in this.
            solver: Solver::compile(jury, source).ok()?,
            subtask: rejection.and_then(|it| it.weak_group),
            description: entrant.name().into(),
            mutant: None,
        };
        Some(Suspect {
            survivor,
            overrated,
            is_native: source
                .language(&jury.problem.languages)
                .is_ok_and(Language::is_native),
        })
    };
    let entrants = Entrant::declared(jury)?;
    Ok(entrants
        .par_iter()
        .with_max_len(1)
        .filter_map(suspect)
        .collect())
}

/// How many accepted solutions agree on an output that the reference's answer makes wrong. `None` unless
/// they are several, and none takes the reference's side.
pub(super) fn against_reference(
    context: &Context<'_>,
    suspects: &[Suspect],
    failure: &Failure,
) -> Result<Option<usize>> {
    let mut agreeing = 0;
    for suspect in suspects.iter().filter(|it| it.overrated.is_none()) {
        match suspect
            .survivor
            .solver
            .try_on(context, failure.candidate.clone())?
        {
            Trial::Passed => return Ok(None),
            Trial::Failed(other) if other.outcome.verdict == Verdict::WrongAnswer => {
                agreeing += usize::from(tokens(&other.output).eq(tokens(&failure.output)));
            }
            Trial::Failed(_) | Trial::Skipped => {}
        }
    }
    Ok((agreeing > 1).then_some(agreeing))
}
