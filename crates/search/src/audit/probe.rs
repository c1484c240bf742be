//! Something wrong that one of the jury's programs is shown, and what it makes of it.

use super::damage::Damaged;
use anyhow::Result;
use casewright_problem::Verdict;
use casewright_problem::jury::{Case, Jury, JuryResult};
use casewright_problem::suite::Suite;
use serde::Serialize;

/// How many tests the checker or the interactor is tried on.
const PROBED_TESTS: usize = 5;

#[derive(Debug, Serialize)]
pub struct Probe {
    pub name: String,
    pub result: Response,
    /// What went wrong.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Response {
    Refused,
    /// A listed output has got the verdict that it is listed with.
    AsExpected,
    /// Accepted, which may be right.
    Doubtful,
    Failed,
    /// No such input could be made, as when other rules imply this one.
    NotTried,
}

impl Probe {
    pub(super) fn new(name: String, result: Response, detail: impl Into<String>) -> Self {
        Self {
            name,
            result,
            detail: detail.into(),
        }
    }

    /// `self` is what to report if the program has accepted. Its crash is a finding too; any other
    /// error is the tool's.
    pub(super) fn unless_refused(self, is_accepted: JuryResult<bool>) -> Result<Self> {
        let (result, detail) = match is_accepted {
            Ok(true) => return Ok(self),
            Ok(false) => (Response::Refused, String::new()),
            Err(error) => (Response::Failed, error.into_fault()?.to_string()),
        };
        Ok(Self::new(self.name, result, detail))
    }
}

/// Has `judge` give its verdict on the wrong texts of each of the smallest tests. The `words` are for
/// one that gets points, one that passes though it is surely wrong, and any other that passes.
pub(super) fn on_smallest_tests(
    jury: &Jury<'_>,
    suite: &Suite,
    [in_part, surely_wrong, maybe_right]: [&str; 3],
    wrong_texts: impl Fn(Case<'_>) -> Result<Vec<Damaged>>,
    mut judge: impl FnMut(Case<'_>, Vec<u8>) -> JuryResult<Verdict>,
) -> Result<Vec<Probe>> {
    let mut tests: Vec<_> = (0..suite.len()).collect();
    tests.sort_by_cached_key(|&test| suite.input_size(test));
    let mut probes = Vec::new();
    for test in tests.into_iter().take(PROBED_TESTS) {
        let (input, answer) = (suite.input(test)?, suite.answer(test)?);
        let case = Case::new(&input, &answer, Some(jury.problem.group_of(test)));
        for damaged in wrong_texts(case)? {
            let name = format!("{}, {}", jury.problem.tests[test].name, damaged.kind);
            let verdict = judge(case, damaged.text);
            let probe = match verdict {
                Ok(Verdict::Partial) => Probe::new(name, Response::Doubtful, in_part),
                _ if damaged.is_surely_wrong => Probe::new(name, Response::Failed, surely_wrong),
                _ => Probe::new(name, Response::Doubtful, maybe_right),
            };
            let earns = verdict.map(|it| matches!(it, Verdict::Accepted | Verdict::Partial));
            probes.push(probe.unless_refused(earns)?);
        }
    }
    Ok(probes)
}
