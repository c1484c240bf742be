//! Why a search cannot start or go on.

use casewright_problem::jury::{Jury, JuryFault, Role};
use casewright_problem::names::{Name, TestName};
use casewright_problem::{FORMAT, MANIFEST, Verdict};
use casewright_run::Error;
use casewright_run::digest::Digest;
use casewright_run::files::shell_word;

#[derive(Debug, thiserror::Error)]
pub(super) enum SearchError {
    #[error("a search needs an {FORMAT} or a generator, and the problem has neither")]
    NoInputs,
    #[error(
        "{0} has no `reference` or accepted solution to answer new inputs; \
         name one in {MANIFEST}, or give `stress` one with --against"
    )]
    NoAnswers(Name),
    #[error("none of {0} inputs could be tried: each was refused, or took a program too long")]
    NothingTried(usize),
    #[error("{0} cannot be mutated; only C, C++, Rust, Java and Python can")]
    NotMutable(String),
    #[error("only an accepted solution can be mutated, and {label} gets {verdict} on {test}")]
    NotAccepted {
        label: String,
        verdict: Verdict,
        test: TestName,
    },
    #[error(
        "the bundled {0} cannot be changed; make a copy with `casewright new my-{0} --from {0}`"
    )]
    Bundled(Name),
    #[error("no test is added, since the declared folder of outputs {0} would have none for it")]
    FolderOfOutputs(String),
    #[error(
        "no test is added, since it would join a group with `scoring = \"sum\"` and change what each of its tests is worth"
    )]
    OnlySummedGroups,
    #[error("another casewright is adding tests to {0}; try again when it has ended")]
    Busy(String),
    #[error("the input cannot become a test, since no solution has given its answer")]
    Unanswered,
    #[error("the groups of {MANIFEST} have changed since it was read")]
    ManifestChanged,
    #[error("on a valid input, {fault}\n{advice}")]
    OnValidInput { fault: JuryFault, advice: String },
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
        let advice = if fault.role == Role::Reference && reference.as_ref() == Some(&fault.program)
        {
            format!("reproduce: casewright solve {} {file}", problem.handle)
        } else {
            format!("the input is kept as {file}")
        };
        anyhow::Ok(SearchError::OnValidInput { fault, advice })
    };
    explain().map_or_else(|other| other, Into::into)
}
