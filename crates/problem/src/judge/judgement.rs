//! How one solution did on a suite, and where that departs from what was expected.

use super::score::Grading;
use super::{Entrant, Judge, Score, Selection};
use crate::jury::JuryResult;
use crate::problem::{Expected, Problem, Solution, Verdict};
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
    pub compile_error: Option<String>,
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
        entrant: &Entrant<'a>,
        outcomes: Vec<Option<Outcome>>,
        compile_error: Option<String>,
        time_limit: Duration,
    ) -> JuryResult<Self> {
        let problem = judge.jury.problem;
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
            compile_error,
            time_limit,
            surprises: Vec::new(),
        };
        judgement.verdict = ruled.unwrap_or_else(|| judgement.verdict_on(0..problem.tests.len()));
        if !judgement.is_as_expected_overall(judge.selection) {
            judgement.surprises.push(Surprise::Overall);
        }
        let groups = entrant.declared.iter().flat_map(|it| &it.groups);
        for (index, expected) in groups {
            if [Selection::Suite, Selection::Group(*index)].contains(&judge.selection) {
                let surprise = judgement.surprise_in(problem, *index, expected);
                judgement.surprises.extend(surprise);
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

    /// The first failed test that has its verdict, or else its first failure of any kind.
    pub fn first_failure(&self) -> Option<(usize, &Outcome)> {
        let mut failures = self.failures();
        let cause = failures.find(|(_, outcome)| outcome.verdict == self.verdict);
        cause.or_else(|| self.first_failure_in(0..self.outcomes.len()))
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
        let ran = tests
            .rev()
            .filter_map(|test| Some((test, self.outcomes[test].as_ref()?)));
        ran.max_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds))
    }

    pub fn seconds(&self) -> f64 {
        let outcomes = self.outcomes.iter().flatten();
        outcomes.map(|outcome| outcome.seconds).fold(0.0, f64::max)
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
        Some(match (surprise, solution.score) {
            (
                Surprise::Group {
                    index,
                    expected,
                    found,
                },
                _,
            ) => {
                format!("{expected} in {}, not {found}", problem.groups[*index].name)
            }
            (_, Some(points)) if solution.expect.ends_with(&Verdict::FAILURES) => {
                format!("{points} points")
            }
            (_, points) => {
                let points = points.map(|points| format!(" with {points} points"));
                Expected::Verdicts(solution.expect.clone()).to_string()
                    + &points.unwrap_or_default()
            }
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

    fn surprise_in(
        &self,
        problem: &Problem,
        index: usize,
        expected: &Expected,
    ) -> Option<Surprise> {
        let group = &problem.groups[index];
        let found = match expected {
            Expected::Verdicts(verdicts) => {
                let verdict = self.verdict_on(group.tests.clone());
                (!verdict.is_among(verdicts)).then(|| verdict.to_string())
            }
            Expected::Points(wanted) => {
                let mut subtasks = self.score.as_ref()?.subtasks.iter();
                let points = subtasks.find(|it| it.name == group.name)?.points;
                (!wanted.contains(points)).then(|| format!("{points} points"))
            }
        };
        Some(Surprise::Group {
            index,
            expected: expected.clone(),
            found: found?,
        })
    }
}
