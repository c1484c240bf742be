//! Tells from its source whether a checker or interactor may give a test a part of its points.
//! Judges differ most in how they count such a share, so a problem without any fits more of them.

use anyhow::Result;
use casewright_problem::{Problem, Protocol};
use casewright_run::program::split;

/// These headers offer ways to give a share, whether or not a program uses them.
const LIBRARIES: [&str; 2] = [super::TESTLIB, "validate.h"];
/// A testlib program has to call one of these, or to print the words itself.
const TESTLIB_SIGNS: [&str; 6] = [
    "quitp",
    "_pc(",
    "(_points",
    "\"points",
    "'points",
    "partially correct",
];

/// What a program may give, apart from all or nothing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Shares {
    Never,
    /// A number from 0 to 1.
    Fractions,
    /// A number of points, which is a share only to one who knows the worth of the test.
    Points,
}

impl Shares {
    /// What one file of a program shows.
    pub(crate) fn in_file(path: &str, bytes: &[u8], protocol: Protocol) -> Self {
        let text = String::from_utf8_lossy(bytes);
        let has = |signs: &[&str]| signs.iter().any(|sign| text.contains(sign));
        match protocol {
            _ if LIBRARIES.contains(&split(path).1) => Self::Never,
            Protocol::Cms => Self::Fractions,
            Protocol::Testlib if has(&TESTLIB_SIGNS) => Self::Fractions,
            Protocol::Kattis if has(&["score.txt", "accept_with_score"]) => Self::Points,
            Protocol::Kattis if has(&["score_multiplier"]) => Self::Fractions,
            _ => Self::Never,
        }
    }

    pub(super) fn of(problem: &Problem) -> Result<Self> {
        let mut shares = Self::Never;
        if !problem.is_scored() {
            return Ok(shares);
        }
        let checker = problem.checker.program();
        for spec in checker.into_iter().chain(&problem.task.interactor) {
            let source = problem.source_of(spec)?;
            for (path, bytes) in source.files.iter().chain(&source.data) {
                shares = shares.max(Self::in_file(path, bytes, spec.protocol));
            }
        }
        Ok(shares)
    }
}
