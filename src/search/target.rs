//! A program that a search wants to see fail.

use super::Deadline;
use super::supply::Solved;
use crate::jury::Jury;
use crate::problem::Verdict;
use crate::process::Limits;
use crate::program::{Build, Program, Source};
use crate::task::{self, Case, Outcome};
use anyhow::Result;
use casewright_generators::{Trial, shrink};

/// How often a failure has to repeat before it is believed.
const REPEATS: usize = 8;

pub(crate) struct Target {
    pub(super) program: Program,
    pub(super) limits: Limits,
}

impl Target {
    pub(crate) fn compile(jury: &Jury<'_>, source: &Source) -> Result<Self> {
        let program = task::compile(jury, source, Build::Fast)?;
        Ok(Self {
            limits: jury.problem.limits(&program.language),
            program,
        })
    }

    /// How it did, and what it printed.
    pub(super) fn attempt(&self, jury: &Jury<'_>, test: &Solved) -> Result<(Outcome, Vec<u8>)> {
        let attempt = task::attempt(
            jury,
            &self.program,
            Case::new(&test.input, &test.answer),
            &self.limits,
        )?;
        Ok((attempt.outcome, attempt.output))
    }

    pub(super) fn verdict(&self, jury: &Jury<'_>, test: &Solved) -> Result<Verdict> {
        Ok(self.attempt(jury, test)?.0.verdict)
    }

    /// Whether further runs on `test` all end in `verdict`.
    pub(super) fn repeats(&self, jury: &Jury<'_>, test: &Solved, verdict: Verdict) -> Result<bool> {
        // Each time-out costs the whole limit.
        for _ in 0..if verdict == Verdict::TimeLimit {
            1
        } else {
            REPEATS
        } {
            if self.verdict(jury, test)? != verdict {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The smallest input found on which it gets the same `verdict`.
    pub(super) fn shrink(
        &self,
        jury: &Jury<'_>,
        test: Solved,
        verdict: Verdict,
        deadline: Deadline,
    ) -> Result<Solved> {
        shrink_while(jury, test, deadline, |candidate| {
            Ok(self.verdict(jury, candidate)? == verdict)
        })
    }
}

/// The smallest valid input found by the deadline for which `holds` is still true. Without a format, `test` itself.
pub(super) fn shrink_while(
    jury: &Jury<'_>,
    test: Solved,
    deadline: Deadline,
    holds: impl Fn(&Solved) -> Result<bool>,
) -> Result<Solved> {
    let Some(format) = &jury.problem.released_format else {
        return Ok(test);
    };
    let (start, mut best, mut failure) = (test.input.clone(), test, None);
    shrink(format, &start, &mut |input| {
        let mut judge = || match Solved::new(jury, input.to_vec())? {
            Some(candidate) if holds(&candidate)? => {
                best = candidate;
                Ok(Trial::Fails)
            }
            _ => Ok(Trial::Passes),
        };
        let trial: Result<Trial> = if deadline.has_passed() {
            Ok(Trial::Stop)
        } else {
            judge()
        };
        trial
            .map_err(|error| failure = Some(error))
            .unwrap_or(Trial::Stop)
    });
    failure
        .filter(|_| !crate::process::interrupted())
        .map_or(Ok(best), Err)
}
