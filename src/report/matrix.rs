//! Every declared solution against every test.

use super::picture::Marks;
use super::wording::{excerpt, listed};
use crate::judge::{self, Entrant, Extent, Judge, Judgement, Outcome, Score};
use crate::jury::Jury;
use crate::problem::Verdict;
use crate::process::Interrupted;
use crate::program::Build;
use crate::suite::Suite;
use anyhow::Result;
use rayon::prelude::*;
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
    compile_error: Option<String>,
    cells: Marks,
    #[serde(skip)]
    outcomes: Vec<Option<Outcome>>,
}

impl Matrix {
    pub(super) fn of(jury: &Jury<'_>, suite: &Suite) -> Result<Self> {
        let (entrants, progress) = (Entrant::declared(jury)?, &jury.env.progress);
        // The judge gives up at a missing compiler, so each is tried here first. The cache keeps the programs.
        progress.begin("Compiling", entrants.len());
        let obstacle = |entrant: &Entrant<'_>| {
            let error = judge::compile(jury, &entrant.source, Build::Fast).err();
            progress.step();
            error
        };
        let obstacles: Vec<_> = entrants.par_iter().with_max_len(1).map(obstacle).collect();
        let (mut able, mut absent) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for ((entrant, obstacle), solution) in entrants
            .into_iter()
            .zip(obstacles)
            .zip(&jury.problem.solutions)
        {
            match obstacle {
                None => able.push(entrant),
                Some(error) if error.is::<Interrupted>() => return Err(error),
                Some(error) => {
                    absent
                        .entry(error.root_cause().to_string())
                        .or_default()
                        .push(solution.source.to_string());
                }
            }
        }
        let judge = Judge {
            jury,
            suite,
            build: Build::Fast,
            extent: Extent::UntilTimeOut,
        };
        let sources: Vec<_> = jury
            .problem
            .solutions
            .iter()
            .map(|solution| &*solution.source)
            .collect();
        let folder = shared_folder(&sources);
        let rows = judge
            .judge_all(&able, |_| Ok(()))?
            .into_iter()
            .map(|judgement| Row::of(judgement, folder));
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
    fn of(judgement: Judgement<'_>, folder: &str) -> Self {
        let source = judgement
            .declared
            .map_or(&*judgement.label, |solution| &solution.source);
        let expected = judgement
            .declared
            .filter(|_| !judgement.is_as_expected())
            .map(|solution| {
                with_points(
                    solution
                        .expect
                        .iter()
                        .map(Verdict::to_string)
                        .collect::<Vec<_>>()
                        .join(" or "),
                    solution.score,
                )
            });
        Self {
            source: source.into(),
            name: source.strip_prefix(folder).unwrap_or(source).into(),
            verdict: judgement.verdict,
            expected,
            seconds: judgement.seconds(),
            memory: judgement.memory(),
            failures: judgement.failures().count(),
            cells: cells(&judgement),
            compile_error: judgement
                .compile_error
                .map(|said| excerpt(said.as_bytes(), 12, 160)),
            score: judgement.score,
            outcomes: judgement.outcomes,
        }
    }
}

fn with_points(verdict: String, points: Option<u32>) -> String {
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
