//! The parts of a problem that a format may have no place for.

use super::package::Package;
use casewright_problem::{Group, Problem};

#[derive(Clone, Copy)]
pub(crate) enum Part {
    Statement,
    Samples,
    Groups,
    Points,
    TestNotes,
    Limits,
    TimeFactors,
    OutputLimit,
    StackLimit,
    Solutions,
    Verdicts,
    Validator,
    InvalidInputs,
    Credits,
}

impl Part {
    /// For formats that hold tests and nothing else.
    pub(crate) const ALL_BUT_TESTS: [Self; 13] = [
        Self::Statement,
        Self::Samples,
        Self::Groups,
        Self::Points,
        Self::TestNotes,
        Self::Limits,
        Self::TimeFactors,
        Self::OutputLimit,
        Self::StackLimit,
        Self::Solutions,
        Self::Validator,
        Self::InvalidInputs,
        Self::Credits,
    ];

    /// `None` if the problem has no such part.
    fn describe(self, problem: &Problem) -> Option<String> {
        let (credits, limits) = (&problem.credits, &problem.stated_limits);
        let (present, words) = match self {
            Self::Statement => {
                let is_statement =
                    |file: &String| file.starts_with("statement.") && file.ends_with(".md");
                (
                    problem.folder.list().iter().any(is_statement),
                    "the statement".into(),
                )
            }
            Self::Samples => (
                problem.groups.iter().any(Group::is_sample),
                "marking tests as samples".into(),
            ),
            Self::Groups => (problem.groups.len() > 1, "the names of groups".into()),
            Self::Points => (problem.is_scored(), "subtasks and their points".into()),
            Self::TestNotes => (
                problem.tests.iter().any(|test| !test.about.is_empty()),
                "notes on tests".into(),
            ),
            Self::Limits => (
                true,
                format!("the limits ({} s, {} MB)", limits.time, limits.memory),
            ),
            Self::TimeFactors => {
                let factors = limits.time_factors.iter();
                let factors: Vec<_> = factors
                    .map(|(name, factor)| format!("{name} ×{}", factor))
                    .collect();
                (
                    !factors.is_empty(),
                    format!("time factors ({})", factors.join(", ")),
                )
            }
            Self::OutputLimit => (true, format!("the output limit ({} MB)", limits.output?)),
            Self::StackLimit => (true, format!("the stack limit ({} MB)", limits.stack?)),
            Self::Solutions => (!problem.solutions.is_empty(), "solutions".into()),
            Self::Verdicts => (
                problem.solutions.len() > 1,
                "the expected verdicts of solutions".into(),
            ),
            Self::Validator => (
                problem.format.is_some() || !problem.validators.is_empty(),
                "the validator".into(),
            ),
            Self::InvalidInputs => (
                problem.format.is_some() || !problem.invalid.is_empty(),
                "invalid inputs".into(),
            ),
            Self::Credits => {
                let credits = [&credits.source, &credits.author, &credits.license];
                (
                    credits.iter().any(|credit| credit.is_some()),
                    "the source, author and licence".into(),
                )
            }
        };
        present.then_some(words)
    }
}

impl Package<'_> {
    /// Names, in one warning, those of `parts` that the problem has.
    pub(crate) fn has_no_place_for(&mut self, parts: &[Part]) {
        let lost: Vec<_> = parts
            .iter()
            .filter_map(|part| part.describe(self.problem))
            .collect();
        if !lost.is_empty() {
            self.warn(format!("this format has no place for: {}", lost.join("; ")));
        }
    }

    /// A size for a judge that counts in whole megabytes.
    pub(crate) fn whole_megabytes(&mut self, limit: &str, size: f64) -> u64 {
        if size.fract() != 0.0 {
            self.warn(format!(
                "the {limit} limit is rounded up from {size} MB to {} MB",
                size.ceil()
            ));
        }
        size.ceil() as u64
    }
}
