//! Where the answers to new inputs come from.

use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::{self, Reference, needs};
use casewright_problem::{Solution, Verdict};
use casewright_run::digest::Digest;
use casewright_run::program::{Build, Program, Source};
use std::sync::Arc;

pub(super) enum Answers {
    /// The problem's own reference, whose answers the suite holds.
    Reference(Arc<Program>),
    /// A solution that the user trusts more.
    Against(Arc<Program>),
    /// The first accepted solution of a problem whose answers are all stored.
    Accepted(Arc<Program>),
    /// The jury judges a dialogue from the input alone.
    Empty,
    Missing,
}

impl Answers {
    pub(super) fn of(jury: &Jury<'_>, suite: &Suite, against: Option<&Source>) -> Result<Self> {
        let compile = |source| task::compile(jury, source, Build::Fast).map(Arc::new);
        if let Some(source) = against {
            return Ok(Self::Against(compile(source)?));
        }
        if jury.problem.reference().is_some() {
            return Ok(Self::Reference(Reference::of(jury)?.program));
        }
        if let Some(source) = first_accepted(jury)? {
            let (label, progress) = (&source.label, &jury.env.progress);
            progress.note(&format!("there is no reference, so {label} stands in"));
            return Ok(Self::Accepted(compile(&source)?));
        }
        let empty = Digest::of(b"");
        let all_empty = suite.lock.tests.iter().all(|test| test.answer == empty);
        Ok(match !needs::has_single_output(jury.problem) && all_empty {
            true => Self::Empty,
            false => Self::Missing,
        })
    }

    pub(super) fn solution<'a>(&self, jury: &'a Jury<'a>) -> Option<Reference<'a>> {
        match self {
            Self::Reference(program) | Self::Against(program) | Self::Accepted(program) => {
                Some(Reference::new(jury, program.clone()))
            }
            Self::Empty | Self::Missing => None,
        }
    }
}

/// Of those that this machine can run.
fn first_accepted(jury: &Jury<'_>) -> Result<Option<Source>> {
    let problem = jury.problem;
    let is_usable = |solution: &&Solution| {
        let program = &solution.program;
        let language = (problem.languages).choose(program.language.as_deref(), &program.main);
        solution.expect == [Verdict::Accepted]
            && language.is_ok_and(|language| jury.env.missing_tool(language).is_none())
    };
    let found = problem.solutions.iter().find(is_usable);
    found.map(|it| problem.source_of(&it.program)).transpose()
}
