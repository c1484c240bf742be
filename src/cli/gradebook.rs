//! The file of `--csv`: one row for each submission. It is made from the JSON of `judge`, so that
//! `merge` writes the same one.

use super::console::printable;
use anyhow::{Context, Result};
use casewright_problem::{Points, Verdict};
use casewright_run::files;
use serde::Deserialize;
use serde_json::Value;
use std::path::Path;

#[derive(Default)]
pub(super) struct Gradebook(Vec<Row>);

/// A submission that could not be judged has only a source and a reason.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Row {
    source: String,
    verdict: Option<Verdict>,
    score: Option<Points>,
    subtask_scores: Option<Vec<Subtask>>,
    seconds: Option<f64>,
    memory: Option<u64>,
    failure: Option<Failure>,
    compile_error: Option<String>,
    reason: Option<String>,
}

#[derive(Deserialize)]
struct Subtask {
    name: String,
    points: Points,
}

#[derive(Deserialize)]
struct Failure {
    test: String,
    reason: String,
}

impl Gradebook {
    pub(super) fn of_json(judged: &Value) -> Result<Self> {
        let mut book = Self::default();
        let lists = ["solutions", "unjudged"].map(|key| judged[key].as_array());
        for solution in lists.into_iter().flatten().flatten() {
            book.add(solution)?;
        }
        Ok(book)
    }

    pub(super) fn add(&mut self, solution: &Value) -> Result<()> {
        let mut row = Row::deserialize(solution).context("a solution's JSON is damaged")?;
        row.reason = Some(row.take_remark());
        self.0.push(row);
        Ok(())
    }

    pub(super) fn write(&self, path: &Path) -> Result<()> {
        let subtasks = self.0.iter().find_map(|row| row.subtask_scores.as_deref());
        let subtasks = subtasks.unwrap_or_default();
        let mut header = vec!["source".into(), "verdict".into(), "score".into()];
        header.extend(subtasks.iter().map(|it| format!("subtask {}", it.name)));
        header.extend(["seconds", "memory MB", "remark"].map(String::from));

        // Without the byte-order mark, Excel takes the file for the machine's legacy encoding.
        let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
        writer.write_record(&header)?;
        for row in &self.0 {
            writer.write_record(row.cells(subtasks.len()))?;
        }
        files::write_atomically(path, &writer.into_inner()?)
    }
}

impl Row {
    /// One line on what went wrong.
    fn take_remark(&mut self) -> String {
        let failure = self.failure.take();
        let failure = failure.map(|it| format!("test {}: {}", it.test, it.reason));
        let said = self.compile_error.take().map(|said| {
            let error = said.lines().find(|it| it.to_lowercase().contains("error"));
            error.unwrap_or(&said).to_owned()
        });
        let remark = failure.or(said).or(self.reason.take()).unwrap_or_default();
        remark.lines().next().unwrap_or_default().into()
    }

    fn cells(&self, subtasks: usize) -> Vec<String> {
        let score =
            |index: usize| Some(self.subtask_scores.as_ref()?.get(index)?.points.to_string());
        let mut cells = vec![
            Some(as_text(&self.source)),
            self.verdict.map(|verdict| verdict.to_string()),
            self.score.map(|points| points.to_string()),
        ];
        cells.extend((0..subtasks).map(score));
        cells.extend([
            self.seconds.map(|seconds| format!("{seconds:.3}")),
            self.memory.map(|it| it.div_ceil(1 << 20).to_string()),
            self.reason.as_deref().map(as_text),
        ]);
        cells.into_iter().map(Option::unwrap_or_default).collect()
    }
}

/// A spreadsheet runs a cell that starts like a formula, and in some locales a cell also starts
/// after a semicolon.
fn as_text(text: &str) -> String {
    let text = printable(text);
    let disarm = |part: &str| match part.trim_start_matches([' ', '"']).chars().next() {
        Some('=' | '+' | '-' | '@') => format!("'{part}"),
        _ => part.into(),
    };
    text.split(';').map(disarm).collect::<Vec<_>>().join(";")
}
