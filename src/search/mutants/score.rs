//! How a suite does against all the mutants of one solution.

use super::{Fate, Mutant, Subject};
use crate::jury::Jury;
use crate::program::Source;
use crate::search::Deadline;
use crate::search::hunt::{Difference, distinguish};
use crate::suite::Suite;
use anyhow::Result;
use serde::Serialize;
use std::time::Duration;

#[derive(Debug, Serialize)]
pub(crate) struct MutationScore {
    pub(crate) source: String,
    /// Those that compile.
    pub(crate) made: usize,
    pub(crate) not_compiling: usize,
    pub(crate) rejected: usize,
    /// Survivors that fail in every run on an input that a search has found.
    pub(crate) missed: Vec<Mutant>,
    /// Survivors whose failure did not repeat, so that its input would not make a dependable test.
    pub(crate) flaky: Vec<Mutant>,
    /// The other survivors. They may or may not be right.
    pub(crate) no_difference_found: Vec<Mutant>,
}

impl MutationScore {
    pub(crate) fn of(
        jury: &Jury<'_>,
        suite: &Suite,
        source: Source,
        sample: Option<usize>,
        search: Duration,
    ) -> Result<Self> {
        let label = source.label.clone();
        let subject = Subject::new(jury, suite, source)?;
        let fates = subject.test(
            &subject.mutants[..subject.mutants.len().min(sample.unwrap_or(usize::MAX))],
            None,
        )?;
        let mut survivors: Vec<_> = (subject.mutants.iter().zip(&fates))
            .filter_map(|(mutant, fate)| {
                if let Fate::Survived(target) = fate {
                    Some((mutant, target.as_ref()))
                } else {
                    None
                }
            })
            .collect();
        survivors.sort_by_key(|(mutant, _)| mutant.edit.range.start);
        let targets: Vec<_> = survivors.iter().map(|&(_, target)| target).collect();
        let differences = distinguish(
            jury,
            suite,
            &targets,
            &suite.lock.seed,
            Deadline::after(search),
        )?;
        let those = |wanted| {
            survivors
                .iter()
                .zip(&differences)
                .filter(|(_, difference)| **difference == wanted)
                .map(|((mutant, _), _)| (*mutant).clone())
                .collect()
        };
        let rejected = fates
            .iter()
            .filter(|fate| matches!(fate, Fate::Rejected))
            .count();
        let made = rejected + survivors.len();
        Ok(Self {
            source: label,
            made,
            not_compiling: fates.len() - made,
            rejected,
            missed: those(Difference::Repeatable),
            flaky: those(Difference::Flaky),
            no_difference_found: those(Difference::NotFound),
        })
    }
}
