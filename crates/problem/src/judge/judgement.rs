//! How one solution did on a suite, and where that departs from what was expected.

use super::score::Grading;
use super::{Compiled, Judge, Ready, Score, Selection};
use crate::jury::JuryResult;
use crate::problem::{Expected, Group, Problem, Solution, Verdict, VerdictRule};
use crate::task::Outcome;
use std::ops::Range;
use std::time::Duration;

#[derive(Debug)]
pub struct Judgement<'a> {
    pub label: String,
    pub declared: Option<&'a Solution>,
    /// That of [`Self::first_failure`], unless the problem's rules give another.
    pub verdict: Verdict,
    /// By test; `None` where it was not run.
    pub outcomes: Vec<Option<Outcome>>,
    /// The failed test that best explains the verdict.
    cause: Option<usize>,
    pub compile_error: Option<String>,
    pub(super) language: String,
    /// The time limit of its language.
    pub time_limit: Duration,
    pub score: Option<Score>,
    pub surprises: Vec<Surprise>,
}

/// An expectation that was not met.
#[derive(Clone, Debug, PartialEq)]
pub enum Surprise {
    /// The verdict or the score over all tests.
    Overall,
    Group {
        index: usize,
        expected: Expected,
        /// Its verdict or its points there, in words.
        found: String,
    },
}

impl<'a> Judgement<'a> {
    pub(super) fn new(
        judge: &Judge<'_>,
        ready: &Ready<'_, 'a>,
        outcomes: Vec<Option<Outcome>>,
    ) -> JuryResult<Self> {
        let (problem, entrant) = (judge.jury.problem, ready.entrant);
        let grading = Grading {
            jury: judge.jury,
            outcomes: &outcomes,
        };
        let (ruled, score) = grading.of(judge.selection)?;
        let mut judgement = Self {
            label: entrant.label().into(),
            declared: entrant.declared,
            verdict: Verdict::Accepted,
            score,
            outcomes,
            cause: None,
            compile_error: match &ready.compiled {
                Compiled::Failed(said) => Some(said.clone()),
                _ => None,
            },
            language: ready.language.clone(),
            time_limit: ready.limits.cpu,
            surprises: Vec::new(),
        };
        judgement.verdict = ruled.unwrap_or_else(|| judgement.verdict_on(0..problem.tests.len()));
        judgement.cause = judgement.find_cause(problem);
        if !judgement.is_as_expected_overall(judge.selection) {
            judgement.surprises.push(Surprise::Overall);
        }
        let groups = entrant.declared.iter().flat_map(|it| &it.groups);
        for (index, expected) in groups {
            if [Selection::Suite, Selection::Group(*index)].contains(&judge.selection)
                && let Some(found) = judgement.departure(&problem.groups[*index], expected)
            {
                judgement.surprises.push(Surprise::Group {
                    index: *index,
                    expected: expected.clone(),
                    found,
                });
            }
        }
        Ok(judgement)
    }

    /// The tests on which it earned less than everything.
    pub fn failures(&self) -> impl Iterator<Item = (usize, &Outcome)> {
        let outcomes = self.outcomes.iter().enumerate();
        let ran = outcomes.filter_map(|(test, outcome)| Some((test, outcome.as_ref()?)));
        ran.filter(|(_, outcome)| outcome.verdict != Verdict::Accepted)
    }

    pub fn first_failure(&self) -> Option<(usize, &Outcome)> {
        Some((self.cause?, self.outcomes[self.cause?].as_ref()?))
    }

    /// The first failed test that has its verdict, or else the first that failed in any way. Groups
    /// that are accepted all the same, as samples may be, come last.
    fn find_cause(&self, problem: &Problem) -> Option<usize> {
        let rank = |(test, outcome): &(usize, &Outcome)| {
            let is_forgiven = problem.group_of(*test).rules.verdict == VerdictRule::Accepted;
            (is_forgiven, outcome.verdict != self.verdict)
        };
        self.failures().min_by_key(rank).map(|(test, _)| test)
    }

    /// The first test on which it earned nothing, or else the first on which it earned a part.
    fn first_failure_in(&self, tests: Range<usize>) -> Option<(usize, &Outcome)> {
        let failures = self.failures().filter(|(test, _)| tests.contains(test));
        failures.min_by_key(|(_, outcome)| outcome.verdict == Verdict::Partial)
    }

    pub fn verdict_on(&self, tests: Range<usize>) -> Verdict {
        match self.first_failure_in(tests) {
            Some((_, outcome)) => outcome.verdict,
            None if self.compile_error.is_some() => Verdict::CompileError,
            None => Verdict::Accepted,
        }
    }

    /// The first of these tests on which it took longest.
    pub fn slowest_in(&self, tests: Range<usize>) -> Option<(usize, &Outcome)> {
        let outcome = |test: usize| Some((test, self.outcomes[test].as_ref()?));
        let ran = tests.rev().filter_map(outcome);
        ran.max_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds))
    }

    pub fn seconds(&self) -> f64 {
        let outcomes = self.outcomes.iter().flatten();
        outcomes.map(|outcome| outcome.seconds).fold(0.0, f64::max)
    }

    /// Whether [`Self::seconds`] comes from an earlier run.
    pub fn is_time_remembered(&self) -> bool {
        let slowest = self.slowest_in(0..self.outcomes.len());
        slowest.is_some_and(|(_, outcome)| outcome.is_remembered)
    }

    pub fn memory(&self) -> u64 {
        let outcomes = self.outcomes.iter().flatten();
        outcomes.map(|outcome| outcome.memory).max().unwrap_or(0)
    }

    pub fn is_as_expected(&self) -> bool {
        self.surprises.is_empty()
    }

    /// What it should have got, in words that follow "expected"; `None` if nothing was declared.
    pub fn expectation(&self, problem: &Problem, surprise: &Surprise) -> Option<String> {
        let solution = self.declared?;
        if let Surprise::Group {
            index,
            expected,
            found,
        } = surprise
        {
            let group = &problem.groups[*index].name;
            return Some(format!("{expected} in {group}, not {found}"));
        }
        let verdicts = Expected::Verdicts(solution.expect.clone());
        let is_any_failure = solution.expect.ends_with(&Verdict::FAILURES);
        Some(match solution.score {
            Some(points) if is_any_failure => format!("{points} points"),
            Some(points) => format!("{verdicts} with {points} points"),
            None => verdicts.to_string(),
        })
    }

    /// A declared solution has to get its verdict and score; any other has to be accepted.
    fn is_as_expected_overall(&self, selection: Selection) -> bool {
        let Some(solution) = self.declared else {
            return self.verdict == Verdict::Accepted;
        };
        // Judges that keep verdict and score apart call a partial score accepted.
        let accepted_in_part =
            self.verdict == Verdict::Partial && solution.is_right() && solution.score.is_some();
        let has_verdict = self.verdict.is_among(&solution.expect) || accepted_in_part;
        if selection != Selection::Suite {
            // A wrong solution may pass some of the tests, and fail there in another way.
            let must_pass = solution.expect == [Verdict::Accepted];
            return has_verdict || !must_pass;
        }
        let scores = solution.score.zip(self.score.as_ref());
        has_verdict && scores.is_none_or(|(wanted, score)| wanted.contains(score.points))
    }

    /// Its verdict or its points in a group, in words, unless they are as expected.
    fn departure(&self, group: &Group, expected: &Expected) -> Option<String> {
        match expected {
            Expected::Verdicts(verdicts) => {
                let verdict = self.verdict_on(group.tests.clone());
                (!verdict.is_among(verdicts)).then(|| verdict.to_string())
            }
            Expected::Points(wanted) => {
                let mut subtasks = self.score.as_ref()?.subtasks.iter();
                let points = subtasks.find(|it| it.name == group.name)?.points;
                (!wanted.contains(points)).then(|| format!("{points} points"))
            }
        }
    }
}
