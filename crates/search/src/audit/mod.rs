//! Puts a suite and the jury's programs to the test.

mod damage;
mod generators;
mod hole;
mod holes;
mod invalid;
mod outputs;
mod players;
mod probe;
mod suspects;

pub use hole::{Hole, HoleKind};
pub use probe::{Probe, Response};

use super::declared::{judge_wrong, overrating};
use anyhow::Result;
use casewright_problem::judge::{Entrant, Extent, Judgement};
use casewright_problem::jury::Jury;
use casewright_problem::lock::Entry;
use casewright_problem::names::TestName;
use casewright_problem::suite::{self, Bound, Suite, Survey};
use casewright_problem::task::needs;
use casewright_problem::{Problem, Verdict};
use serde::Serialize;
use std::time::Instant;

#[derive(Debug, Serialize)]
pub struct Audit {
    #[serde(flatten)]
    pub survey: Survey,
    pub duplicates: Vec<Vec<TestName>>,
    pub wrong_solutions: Vec<Rejection>,
    pub invalid_inputs: Vec<Probe>,
    pub damaged_outputs: Vec<Probe>,
    pub listed_outputs: Vec<Probe>,
    pub broken_players: Vec<Probe>,
    /// Tests whose generator program gives another input when it runs again.
    pub unrepeatable: Vec<TestName>,
}

#[derive(Debug, Serialize)]
pub struct Rejection {
    pub source: String,
    pub verdict: Verdict,
    pub rejected_by: Vec<TestName>,
    /// False if it timed out, after which the rest of that subtask was not run.
    pub complete: bool,
    /// How it does better than it is declared to, in words that follow its name.
    pub overrated: Option<String>,
    /// The index of a group in which it does so.
    #[serde(skip)]
    weak_group: Option<usize>,
}

impl Audit {
    pub fn of(jury: &Jury<'_>, suite: &Suite) -> Result<Self> {
        let (problem, built) = (jury.problem, Instant::now());
        let names = |same: Vec<&Entry>| same.iter().map(|entry| entry.name.clone()).collect();
        let judged = judge_wrong(jury, suite, Extent::UntilTimeOut)?;
        let (damaged_outputs, broken_players) = match needs::has_single_output(problem) {
            true => (outputs::probes(jury, suite)?, Vec::new()),
            false => (Vec::new(), players::probes(jury, suite)?),
        };
        Ok(Self {
            survey: Survey::of(problem, suite)?,
            duplicates: Vec::from_iter(suite::duplicates(&suite.lock).into_iter().map(names)),
            wrong_solutions: judged.iter().map(|it| Rejection::of(problem, it)).collect(),
            invalid_inputs: invalid::probes(jury)?,
            damaged_outputs,
            listed_outputs: outputs::listed(jury)?,
            broken_players,
            unrepeatable: generators::unrepeatable(jury, suite, built)?,
        })
    }

    /// The kinds of thing that it found to need mending, rather than a look.
    pub fn faults(&self) -> Vec<&'static str> {
        let fails = |probes: &[Probe]| probes.iter().any(|it| it.result == Response::Failed);
        let misses_bounds = self.survey.bounds.iter().any(Bound::is_missed);
        let overrates = self.wrong_solutions.iter().any(Rejection::is_fault);
        let varies = !self.unrepeatable.is_empty();
        let kinds = [
            ("missed bounds", misses_bounds),
            ("wrong solutions do too well", overrates),
            ("invalid inputs pass", fails(&self.invalid_inputs)),
            ("damaged outputs pass", fails(&self.damaged_outputs)),
            ("listed outputs are misjudged", fails(&self.listed_outputs)),
            ("broken players pass", fails(&self.broken_players)),
            ("a generator does not repeat itself", varies),
        ];
        let found = kinds.into_iter().filter(|(_, is_found)| *is_found);
        found.map(|(kind, _)| kind).collect()
    }
}

impl Rejection {
    fn of(problem: &Problem, (entrant, judgement): &(Entrant<'_>, Judgement<'_>)) -> Self {
        let name = |(test, _): (usize, _)| problem.tests[test].name.clone();
        let overrating = overrating(problem, judgement);
        Self {
            source: entrant.name().into(),
            verdict: judgement.verdict,
            rejected_by: judgement.failures().map(name).collect(),
            complete: judgement.outcomes.iter().all(Option::is_some),
            weak_group: overrating.as_ref().and_then(|it| *it.groups.last()?),
            overrated: overrating.map(|it| it.what),
        }
    }

    fn is_fault(&self) -> bool {
        self.overrated.is_some() || self.verdict == Verdict::CompileError
    }
}
