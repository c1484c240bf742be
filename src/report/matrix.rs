//! Every declared solution against every test.

use super::picture::Marks;
use super::wording::{excerpt, listed};
use crate::judge::{Entrant, Extent, Judge, Judgement, Score};
use crate::jury::Jury;
use crate::problem::{Points, Problem, Verdict};
use crate::suite::Suite;
use crate::task::Outcome;
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;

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
    seconds: f64,
    memory: u64,
    failures: usize,
    has_partial: bool,
    compile_error: Option<String>,
    cells: Marks,
    #[serde(skip)]
    outcomes: Vec<Option<Outcome>>,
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
        let judgements = judge.judge_all(&able, |_, _| Ok(()))?.into_iter();
        let rows = judgements.map(|judgement| Row::of(problem, judgement, folder));
        Ok(Self {
            rows: rows.collect(),
            absent,
        })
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

    /// For the page's script: by row and test, the milliseconds, followed for a failure by its verdict and reason.
    pub(super) fn runs(&self) -> Value {
        let run = |outcome: &Outcome| {
            let milliseconds = (1000.0 * outcome.seconds).round() as u64;
            match outcome.verdict {
                Verdict::Accepted => json!([milliseconds]),
                verdict => json!([
                    milliseconds,
                    verdict,
                    excerpt(outcome.reason.as_bytes(), 2, 120)
                ]),
            }
        };
        let row = |row: &Row| {
            Value::from_iter(row.outcomes.iter().map(|outcome| outcome.as_ref().map(run)))
        };
        self.rows.iter().map(row).collect()
    }
}

impl Row {
    fn of(problem: &Problem, judgement: Judgement<'_>, folder: &str) -> Self {
        let source = judgement
            .declared
            .map_or(&*judgement.label, |solution| &solution.program.source);
        let has_partial = judgement
            .failures()
            .any(|(_, it)| it.verdict == Verdict::Partial);
        let surprise = judgement.surprises.first();
        let expected = surprise.and_then(|it| judgement.expectation(problem, it));
        Self {
            source: source.into(),
            name: source.strip_prefix(folder).unwrap_or(source).into(),
            verdict: judgement.verdict,
            expected,
            seconds: judgement.seconds(),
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
