//! Puts a suite, its validator and its checker to the test.

use crate::judge::{Entrant, Extent, Judge};
use crate::jury::{Jury, JuryFault, Validity};
use crate::names::TestName;
use crate::problem::Verdict;
use crate::suite::{self, Suite, Survey};
use anyhow::Result;
use casewright_generators::violations;
use casewright_validators::Rule;
use rayon::prelude::*;
use serde::Serialize;

/// How many tests the checker is tried on, the smallest first.
const CHECKED_TESTS: usize = 5;

#[derive(Debug, Serialize)]
pub(crate) struct Audit {
    #[serde(flatten)]
    pub(crate) survey: Survey,
    pub(crate) duplicates: Vec<Vec<TestName>>,
    pub(crate) wrong_solutions: Vec<Rejection>,
    pub(crate) invalid_inputs: Vec<Probe>,
    pub(crate) damaged_outputs: Vec<Probe>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Rejection {
    pub(crate) source: String,
    pub(crate) verdict: Verdict,
    pub(crate) rejected_by: Vec<TestName>,
    /// False if it timed out, after which the rest of that subtask was not run.
    pub(crate) complete: bool,
}

/// Something that the validator or the checker should refuse.
#[derive(Debug, Serialize)]
pub(crate) struct Probe {
    pub(crate) name: String,
    pub(crate) result: Response,
    /// What went wrong.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Response {
    Refused,
    /// Accepted, which may be right.
    Doubtful,
    Failed,
    /// No such input could be made, as when other rules imply this one.
    NotTried,
}

impl Audit {
    pub(crate) fn of(jury: &Jury<'_>, suite: &Suite) -> Result<Self> {
        let names = |same: Vec<&crate::lock::Entry>| {
            same.into_iter().map(|entry| entry.name.clone()).collect()
        };
        Ok(Self {
            survey: Survey::of(jury.problem, suite)?,
            duplicates: suite::duplicates(&suite.lock)
                .into_iter()
                .map(names)
                .collect(),
            wrong_solutions: rejections(jury, suite)?,
            invalid_inputs: invalid_inputs(jury)?,
            damaged_outputs: damaged_outputs(jury, suite)?,
        })
    }

    /// Whether it found something that needs mending, rather than a look.
    pub(crate) fn has_faults(&self) -> bool {
        self.survey.bounds.iter().any(|bound| bound.is_missed())
            || self
                .wrong_solutions
                .iter()
                .any(|solution| solution.rejected_by.is_empty())
            || self
                .invalid_inputs
                .iter()
                .chain(&self.damaged_outputs)
                .any(|probe| probe.result == Response::Failed)
    }
}

fn rejections(jury: &Jury<'_>, suite: &Suite) -> Result<Vec<Rejection>> {
    let mut entrants = Entrant::declared(jury)?;
    let is_wrong = |expect: &[Verdict]| {
        !expect.contains(&Verdict::Accepted) && !expect.contains(&Verdict::CompileError)
    };
    entrants.retain(|entrant| {
        entrant
            .declared
            .is_some_and(|solution| is_wrong(&solution.expect))
    });
    let judgements =
        Judge::new(jury, suite, Extent::UntilTimeOut).judge_all(&entrants, |_, _| Ok(()))?;
    let summarise = |(entrant, judgement): (&Entrant<'_>, crate::judge::Judgement<'_>)| Rejection {
        source: entrant.name().into(),
        verdict: judgement.verdict,
        rejected_by: judgement
            .failures()
            .map(|(test, _)| jury.problem.tests[test].name.clone())
            .collect(),
        complete: judgement.outcomes.iter().all(Option::is_some),
    };
    Ok(entrants.iter().zip(judgements).map(summarise).collect())
}

/// A crash of the program under test is a finding; any other error is the tool's.
fn probe<T>(
    name: String,
    outcome: Result<Result<(), T>>,
    accepted: (Response, &str),
) -> Result<Probe> {
    let (result, detail) = match outcome {
        Ok(Err(_)) => (Response::Refused, String::new()),
        Ok(Ok(())) => (accepted.0, accepted.1.into()),
        Err(error) if error.is::<JuryFault>() => (Response::Failed, error.to_string()),
        Err(error) => return Err(error),
    };
    Ok(Probe {
        name,
        result,
        detail,
    })
}

/// The format refuses each derived input for the very rule that it was derived from, or it is not offered.
/// A validator program beside the format may leave such rules to it, so its lapses are only doubtful.
fn invalid_inputs(jury: &Jury<'_>) -> Result<Vec<Probe>> {
    let problem = jury.problem;
    let derived = problem
        .released_format
        .iter()
        .flat_map(violations)
        .collect::<Vec<_>>()
        .into_par_iter()
        .map(|violation| {
            let Some(input) = violation.input else {
                return Ok(Probe {
                    name: violation.name,
                    result: Response::NotTried,
                    detail: String::new(),
                });
            };
            let by_format = problem
                .released_format
                .as_ref()
                .and_then(|format| format.validate(&input).err())
                .map(|fault| fault.rule);
            match by_format.filter(|rule| *rule == violation.rule) {
                None => probe::<()>(
                    violation.name,
                    Ok(Ok(())),
                    (
                        Response::Failed,
                        "input.format does not refuse it for that reason",
                    ),
                ),
                Some(rule) if problem.validators.is_empty() || rule == Rule::Layout => {
                    probe(violation.name, Ok(Err(())), (Response::Failed, ""))
                }
                Some(_) => probe(
                    violation.name,
                    jury.validator()
                        .run_programs(&input, None)
                        .map(Validity::into_result),
                    (
                        Response::Doubtful,
                        "input.format refuses it, but the validator program does not",
                    ),
                ),
            }
        });
    let listed = problem.invalid.par_iter().map(|file| {
        let input = jury.problem.read(file)?;
        probe(
            file.to_string(),
            jury.validator()
                .validate_strictly(&input)
                .map(Validity::into_result),
            (Response::Failed, "it passes validation"),
        )
    });
    derived.chain(listed).collect()
}

/// Each with whether it is surely wrong. A changed number may be another right answer, or within a tolerance.
fn damage(answer: &[u8]) -> Vec<(&'static str, Vec<u8>, bool)> {
    let text = String::from_utf8_lossy(answer);
    let (start, last) = text
        .trim_end()
        .rsplit_once(char::is_whitespace)
        .map_or(("", text.trim_end()), |(start, last)| (start, last));
    let with_last = |token: &str| {
        format!(
            "{}{token}\n",
            &text[..start.len() + usize::from(!start.is_empty())]
        )
        .into_bytes()
    };
    let mut damaged = vec![
        ("extra token", format!("{text}0\n").into_bytes(), true),
        ("binary", vec![0, 0xff, 0xfe, 0], true),
    ];
    if !last.is_empty() {
        damaged.extend([
            ("empty", Vec::new(), true),
            ("truncated", with_last(""), true),
            ("word for the last token", with_last("casewright"), true),
            ("nan for the last token", with_last("nan"), true),
            (
                "huge number for the last token",
                with_last(&"9".repeat(400)),
                true,
            ),
        ]);
    }
    damaged.extend(last.parse::<i64>().map(|number| {
        (
            "last number changed",
            with_last(&(i128::from(number) + 1).to_string()),
            false,
        )
    }));
    damaged
}

fn damaged_outputs(jury: &Jury<'_>, suite: &Suite) -> Result<Vec<Probe>> {
    let mut tests: Vec<_> = (0..suite.len()).collect();
    tests.sort_by_key(|&test| suite.input_size(test));
    let mut probes = Vec::new();
    for test in tests.into_iter().take(CHECKED_TESTS) {
        let (input, answer, name) = (
            suite.input(test)?,
            suite.answer(test)?,
            &suite.lock.tests[test].name,
        );
        for (kind, output, surely_wrong) in damage(&answer) {
            let accepted = if surely_wrong {
                (Response::Failed, "the checker accepts it")
            } else {
                (
                    Response::Doubtful,
                    "the checker accepts it; is it another right answer?",
                )
            };
            probes.push(probe(
                format!("{name}, {kind}"),
                jury.checker()
                    .check(&input, &output, &answer, None)
                    .map(|check| (!check.is_rejected()).then_some(()).ok_or(())),
                accepted,
            )?);
        }
    }
    Ok(probes)
}
