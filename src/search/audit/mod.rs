//! Puts a suite and the jury's programs to the test.

mod damage;
mod generators;
mod invalid;
mod outputs;
mod players;
mod probe;

pub(crate) use probe::{Probe, Response};

use super::declared::{judge_wrong, overrating};
use crate::judge::{Entrant, Extent, Judgement};
use crate::jury::Jury;
use crate::lock::Entry;
use crate::names::TestName;
use crate::problem::{Problem, Verdict};
use crate::suite::{self, Bound, Suite, Survey};
use anyhow::Result;
use serde::Serialize;
use std::time::Instant;

/// How many tests the checker or the interactor is tried on.
const PROBED_TESTS: usize = 5;

#[derive(Debug, Serialize)]
pub(crate) struct Audit {
    #[serde(flatten)]
    pub(crate) survey: Survey,
    pub(crate) duplicates: Vec<Vec<TestName>>,
    pub(crate) wrong_solutions: Vec<Rejection>,
    pub(crate) invalid_inputs: Vec<Probe>,
    pub(crate) damaged_outputs: Vec<Probe>,
    pub(crate) broken_players: Vec<Probe>,
    /// Tests whose generator program gives another input when it runs again.
    pub(crate) unrepeatable: Vec<TestName>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Rejection {
    pub(crate) source: String,
    pub(crate) verdict: Verdict,
    pub(crate) rejected_by: Vec<TestName>,
    /// False if it timed out, after which the rest of that subtask was not run.
    pub(crate) complete: bool,
    /// How it does better than it is declared to, in words that follow its name.
    pub(crate) overrated: Option<String>,
}

impl Audit {
    pub(crate) fn of(jury: &Jury<'_>, suite: &Suite) -> Result<Self> {
        let (problem, built) = (jury.problem, Instant::now());
        let names = |same: Vec<&Entry>| same.iter().map(|entry| entry.name.clone()).collect();
        let judged = judge_wrong(jury, suite, Extent::UntilTimeOut, |_| true)?;
        let (damaged_outputs, broken_players) = match problem.task.has_dialogue() {
            true => (Vec::new(), players::probes(jury, suite)?),
            false => (outputs::probes(jury, suite)?, Vec::new()),
        };
        Ok(Self {
            survey: Survey::of(problem, suite)?,
            duplicates: Vec::from_iter(suite::duplicates(&suite.lock).into_iter().map(names)),
            wrong_solutions: judged.iter().map(|it| Rejection::of(problem, it)).collect(),
            invalid_inputs: invalid::probes(jury)?,
            damaged_outputs,
            broken_players,
            unrepeatable: generators::unrepeatable(jury, suite, built)?,
        })
    }

    /// The kinds of thing that it found to need mending, rather than a look.
    pub(crate) fn faults(&self) -> Vec<&'static str> {
        let fails = |probes: &[Probe]| probes.iter().any(|it| it.result == Response::Failed);
        let kinds = [
            (
                "missed bounds",
                self.survey.bounds.iter().any(Bound::is_missed),
            ),
            (
                "wrong solutions do too well",
                self.wrong_solutions.iter().any(Rejection::is_fault),
            ),
            ("invalid inputs pass", fails(&self.invalid_inputs)),
            ("damaged outputs pass", fails(&self.damaged_outputs)),
            ("broken players pass", fails(&self.broken_players)),
            (
                "a generator does not repeat itself",
                !self.unrepeatable.is_empty(),
            ),
        ];
        let found = kinds.into_iter().filter(|(_, is_found)| *is_found);
        found.map(|(kind, _)| kind).collect()
    }
}

impl Rejection {
    fn of(problem: &Problem, (entrant, judgement): &(Entrant<'_>, Judgement<'_>)) -> Self {
        let name = |(test, _): (usize, _)| problem.tests[test].name.clone();
        Self {
            source: entrant.name().into(),
            verdict: judgement.verdict,
            rejected_by: judgement.failures().map(name).collect(),
            complete: judgement.outcomes.iter().all(Option::is_some),
            overrated: overrating(problem, judgement).map(|it| it.what),
        }
    }

    fn is_fault(&self) -> bool {
        self.overrated.is_some() || self.verdict == Verdict::CompileError
    }
}

fn smallest_tests(suite: &Suite) -> Vec<usize> {
    let mut tests: Vec<_> = (0..suite.len()).collect();
    tests.sort_by_cached_key(|&test| suite.input_size(test));
    tests.truncate(PROBED_TESTS);
    tests
}
