//! Every declared solution against every test.

use super::failing_case::FailingCase;
use super::picture::Marks;
use super::times::Time;
use super::wording::{self, excerpt, listed};
use anyhow::Result;
use casewright_problem::judge::{Entrant, Extent, Judge, Judgement, Score};
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::Outcome;
use casewright_problem::{Points, Problem, Verdict};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::time::Duration;

/// The height of a cell in a row's drawing, where its width is 1.
const CELL_HEIGHT: f64 = 20.0;

#[derive(Serialize)]
pub(super) struct Matrix {
    rows: Vec<Row>,
    /// The solutions that this machine cannot run, by the reason.
    absent: BTreeMap<String, Vec<String>>,
}

#[derive(Serialize)]
struct Row {
    source: String,
    /// The source without the folder that all solutions share.
    name: String,
    verdict: Verdict,
    /// What it should have got, if it got something else.
    expected: Option<String>,
    score: Option<Score>,
    is_reference: bool,
    first_failure: Option<Failure>,
    slowest: Option<Slowest>,
    memory: u64,
    failures: usize,
    has_partial: bool,
    compile_error: Option<String>,
    cells: Marks,
    #[serde(skip)]
    outcomes: Vec<Option<Outcome>>,
    /// That of its language.
    #[serde(skip)]
    time_limit: Duration,
}

#[derive(Serialize)]
struct Failure {
    /// The test's column.
    index: usize,
    test: String,
    reason: String,
    case: Option<FailingCase>,
}

#[derive(Serialize)]
struct Slowest {
    index: usize,
    test: String,
    time: Time,
}

impl Matrix {
    pub(super) fn of(jury: &Jury<'_>, suite: &Suite) -> Result<Self> {
        let problem = jury.problem;
        let (mut able, mut absent) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for entrant in Entrant::declared(jury)? {
            match entrant.missing_tool(jury) {
                None => able.push(entrant),
                Some(lack) => absent
                    .entry(lack.to_string())
                    .or_default()
                    .push(entrant.name().into()),
            }
        }
        let names: Vec<_> = problem
            .solutions
            .iter()
            .map(|it| &*it.program.source)
            .collect();
        let folder = shared_folder(&names);
        let judge = Judge::new(jury, suite, Extent::UntilTimeOut);
        let mut rows = Vec::new();
        for (entrant, judgement) in able.iter().zip(judge.judge_all(&able)?) {
            let case = FailingCase::find(&judge, entrant, &judgement)?;
            rows.push(Row::of(problem, judgement, case, folder));
        }
        Ok(Self { rows, absent })
    }

    pub(super) fn as_expected(&self) -> usize {
        self.rows
            .iter()
            .filter(|row| row.expected.is_none())
            .count()
    }

    pub(super) fn warnings(&self) -> Vec<String> {
        let absent = self
            .absent
            .iter()
            .map(|(reason, sources)| format!("{} not run: {reason}", listed(sources)));
        let surprises = self.rows.iter().filter_map(|row| {
            let got = with_points(
                row.verdict.to_string(),
                row.score.as_ref().map(|score| score.points),
            );
            Some(format!(
                "{} gets {got}, but should get {}",
                row.source,
                row.expected.as_ref()?
            ))
        });
        absent.chain(surprises).collect()
    }

    /// For the page's script: by row and test, the time, followed for a failure by its verdict and reason.
    pub(super) fn runs(&self) -> Value {
        let row = |row: &Row| {
            let run = |outcome: &Outcome| {
                let time = Time::of(outcome, row.time_limit).taken;
                match outcome.verdict {
                    Verdict::Accepted => json!([time]),
                    verdict => json!([time, verdict, wording::reason(&outcome.reason)]),
                }
            };
            Value::from_iter(row.outcomes.iter().map(|outcome| outcome.as_ref().map(run)))
        };
        self.rows.iter().map(row).collect()
    }
}

impl Row {
    fn of(
        problem: &Problem,
        judgement: Judgement<'_>,
        case: Option<FailingCase>,
        folder: &str,
    ) -> Self {
        let source = judgement
            .declared
            .map_or(&*judgement.label, |solution| &solution.program.source);
        let has_partial = judgement
            .failures()
            .any(|(_, it)| it.verdict == Verdict::Partial);
        let surprise = judgement.surprises.first();
        let expected = surprise.and_then(|it| judgement.expectation(problem, it));
        let first_failure = judgement.first_failure().map(|(index, outcome)| Failure {
            index,
            test: problem.tests[index].name.to_string(),
            reason: wording::reason(&outcome.reason),
            case,
        });
        let slowest = judgement.slowest_in(0..problem.tests.len());
        let slowest = slowest.map(|(index, outcome)| Slowest {
            index,
            test: problem.tests[index].name.to_string(),
            time: Time::of(outcome, judgement.time_limit),
        });
        Self {
            source: source.into(),
            name: source.strip_prefix(folder).unwrap_or(source).into(),
            verdict: judgement.verdict,
            expected,
            is_reference: judgement.declared.is_some_and(|it| it.is_reference),
            first_failure,
            slowest,
            time_limit: judgement.time_limit,
            memory: judgement.memory(),
            failures: judgement.failures().count(),
            has_partial,
            cells: cells(&judgement),
            compile_error: judgement
                .compile_error
                .map(|said| excerpt(said.as_bytes(), 12, 160)),
            score: judgement.score,
            outcomes: judgement.outcomes,
        }
    }
}

fn with_points(verdict: String, points: Option<Points>) -> String {
    verdict
        + &points
            .map(|points| format!(" with {points} points"))
            .unwrap_or_default()
}

/// With its final `/`; empty if there is none.
fn shared_folder<'a>(paths: &[&'a str]) -> &'a str {
    let first = paths.first().copied().unwrap_or_default();
    let mut folders = first.rmatch_indices('/').map(|(end, _)| &first[..=end]);
    folders
        .find(|folder| paths.iter().all(|path| path.starts_with(folder)))
        .unwrap_or_default()
}

/// A stroke for each test, and inside each accepted one a bar for its share of the time limit.
fn cells(judgement: &Judgement<'_>) -> Marks {
    let mut marks = Marks::default();
    for (test, outcome) in judgement.outcomes.iter().enumerate() {
        let class = outcome
            .as_ref()
            .map_or("unrun".into(), |outcome| outcome.verdict.to_string());
        marks.add(&class, format_args!("M{test}.5 0v{CELL_HEIGHT}"));
        let accepted = outcome
            .as_ref()
            .filter(|outcome| outcome.verdict == Verdict::Accepted);
        let share = accepted.map_or(0.0, |outcome| {
            outcome.seconds / judgement.time_limit.as_secs_f64()
        });
        let height = (CELL_HEIGHT * share.min(1.0)).round();
        if height > 0.0 {
            marks.add("time", format_args!("M{test}.5 {CELL_HEIGHT}v-{height}"));
        }
    }
    marks
}
