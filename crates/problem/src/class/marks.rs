//! The file of `--csv`. It is made from the JSON of `judge`, so that `merge` writes the same one.

use crate::problem::{Points, Verdict};
use anyhow::{Context, Result, ensure};
use casewright_run::files;
use itertools::Itertools;
use serde::{Deserialize, Deserializer};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::Path;

/// The marks of one problem.
#[derive(Default)]
pub struct Marks(Vec<Mark>);

/// A submission that could not be judged has a reason and no verdict.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Mark {
    source: String,
    student: Option<String>,
    verdict: Option<Verdict>,
    #[serde(deserialize_with = "optional_points")]
    score: Option<Points>,
    subtask_scores: Option<Vec<Subtask>>,
    seconds: Option<f64>,
    memory: Option<u64>,
    failure: Option<Failure>,
    compile_error: Option<String>,
    reason: String,
    absent: bool,
}

#[derive(Deserialize)]
struct Subtask {
    name: String,
    #[serde(deserialize_with = "points")]
    points: Points,
}

#[derive(Deserialize)]
struct Failure {
    test: String,
    reason: String,
}

/// Unlike those that a problem states, the points of a solution may be negative.
fn points<'de, D: Deserializer<'de>>(json: D) -> Result<Points, D::Error> {
    f64::deserialize(json).map(Points)
}

fn optional_points<'de, D: Deserializer<'de>>(json: D) -> Result<Option<Points>, D::Error> {
    Ok(Option::deserialize(json)?.map(Points))
}

impl Marks {
    /// `judged` is the JSON of `judge`, for a problem or a contest.
    pub fn write_json(judged: &Value, path: &Path) -> Result<()> {
        let Some(problems) = judged["problems"].as_array() else {
            return Self::of_json(judged)?.write(path);
        };
        let mut columns = Vec::new();
        for problem in problems {
            let label = problem["label"].as_str().unwrap_or_default();
            columns.push((label.into(), Self::of_json(problem)?));
        }
        Self::write_contest(&columns, path)
    }

    fn of_json(judged: &Value) -> Result<Self> {
        let is_judgement = judged["solutions"].is_array() || judged["error"].is_string();
        ensure!(is_judgement, "--csv is for the shards of `judge`");
        let mut marks = Self::default();
        let lists = ["solutions", "unjudged"].map(|key| judged[key].as_array());
        for solution in lists.into_iter().flatten().flatten() {
            marks.add(solution)?;
        }
        Ok(marks)
    }

    pub fn add(&mut self, solution: &Value) -> Result<()> {
        let mut mark = Mark::deserialize(solution).context("a solution's JSON is damaged")?;
        mark.shorten_reason();
        self.0.push(mark);
        Ok(())
    }

    /// One row for each submission.
    pub fn write(&self, path: &Path) -> Result<()> {
        let subtasks = self.0.iter().find_map(|it| it.subtask_scores.as_deref());
        let subtasks = subtasks.unwrap_or_default();
        let mut header = vec!["source".into(), "verdict".into(), "score".into()];
        header.extend(subtasks.iter().map(|it| format!("subtask {}", it.name)));
        header.extend(["seconds", "memory MB", "remark", "student"].map(String::from));
        let rows = self.0.iter().map(|it| it.cells(subtasks.len()));
        write_table(path, header, rows)
    }

    /// One row for each student, with columns for each label. A broken problem has no marks.
    pub fn write_contest(problems: &[(String, Self)], path: &Path) -> Result<()> {
        let mut header = vec![String::from("student")];
        let mut students: BTreeMap<&str, Vec<Option<&Mark>>> = BTreeMap::new();
        for (index, (label, marks)) in problems.iter().enumerate() {
            header.extend([format!("{label} verdict"), format!("{label} score")]);
            for mark in &marks.0 {
                let student = mark.student.as_deref();
                let student = student.context("--csv for a contest needs a class")?;
                let row = students.entry(student);
                row.or_insert_with(|| vec![None; problems.len()])[index] = Some(mark);
            }
        }
        header.extend(["accepted", "score", "remark"].map(String::from));
        let mut students = Vec::from_iter(students);
        students.sort_by(|a, b| natord::compare(a.0, b.0));
        let labels: Vec<_> = problems.iter().map(|(label, _)| &**label).collect();
        let rows = students.iter();
        let rows = rows.map(|(student, marks)| contest_cells(student, &labels, marks));
        write_table(path, header, rows)
    }
}

fn contest_cells(student: &str, labels: &[&str], marks: &[Option<&Mark>]) -> Vec<String> {
    let mut cells = vec![as_text(student)];
    let mut remarks = Vec::new();
    for (label, mark) in labels.iter().zip(marks) {
        cells.push(cell(mark.and_then(|it| it.verdict)));
        cells.push(cell(mark.and_then(|it| it.score)));
        let reason = mark.map_or("the problem is broken", |it| &it.reason);
        if !reason.is_empty() {
            remarks.push(format!("{label}: {reason}"));
        }
    }
    // A total that lacks a problem would be a wrong mark, so there is none.
    let is_settled =
        |mark: &Option<&Mark>| mark.is_some_and(|it| it.verdict.is_some() || it.absent);
    if marks.iter().all(is_settled) {
        let marks = || marks.iter().flatten();
        let accepted = marks().filter(|it| it.verdict == Some(Verdict::Accepted));
        let scores: Vec<Points> = marks().filter_map(|it| it.score).collect();
        let total = (!scores.is_empty()).then(|| scores.into_iter().sum::<Points>());
        cells.extend([accepted.count().to_string(), cell(total)]);
    } else {
        cells.extend([String::new(), String::new()]);
    }
    cells.push(as_text(&remarks.join(" | ")));
    cells
}

fn write_table(
    path: &Path,
    header: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> Result<()> {
    // Without the byte-order mark, Excel takes the file for the machine's legacy encoding.
    let mut writer = csv::Writer::from_writer(Vec::from("\u{feff}"));
    writer.write_record(header)?;
    for row in rows {
        writer.write_record(row)?;
    }
    files::write_atomically(path, &writer.into_inner()?)
}

impl Mark {
    /// Keeps one line on what went wrong, and drops the rest.
    fn shorten_reason(&mut self) {
        if let Some(failure) = self.failure.take() {
            self.reason = format!("test {}: {}", failure.test, failure.reason);
        } else if let Some(said) = self.compile_error.take() {
            let error = said.lines().find(|it| it.to_lowercase().contains("error"));
            self.reason = error.unwrap_or(&said).into();
        }
        self.reason = self.reason.lines().next().unwrap_or_default().into();
    }

    fn cells(&self, subtasks: usize) -> Vec<String> {
        let points = |index: usize| Some(self.subtask_scores.as_ref()?.get(index)?.points);
        let mut cells = vec![as_text(&self.source), cell(self.verdict), cell(self.score)];
        cells.extend((0..subtasks).map(|index| cell(points(index))));
        cells.extend([
            cell(self.seconds.map(|seconds| format!("{seconds:.3}"))),
            cell(self.memory.map(|bytes| bytes.div_ceil(1 << 20))),
            as_text(&self.reason),
            cell(self.student.as_deref().map(as_text)),
        ]);
        cells
    }
}

fn cell(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}

/// A spreadsheet runs a cell that starts like a formula, and in some locales a cell also starts
/// after a semicolon.
fn as_text(text: &str) -> String {
    let text = text.replace(char::is_control, " ");
    let disarm = |part: &str| match part.trim_start_matches([' ', '"']).chars().next() {
        Some('=' | '+' | '-' | '@') => format!("'{part}"),
        _ => part.into(),
    };
    text.split(';').map(disarm).join(";")
}
