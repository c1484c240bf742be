//! Does a command's work on each problem of a contest, and ends with one table.

use super::console::{BAD, Column, GOOD, STRONG, paint, printable};
use super::{App, Finding};
use crate::find;
use anyhow::{Result, ensure};
use casewright_problem::Problem;
use casewright_problem::contest::{Contest, Entry};
use casewright_problem::shard::{Receipt, Shard};
use casewright_run::digest::{Digest, key};
use casewright_run::process;
use serde_json::{Value, json};
use std::path::Path;

/// What a command found out about one problem.
pub(super) struct Conclusion {
    pub(super) finding: Finding,
    /// Its cell in the table.
    pub(super) summary: String,
    /// An object.
    pub(super) json: Value,
}

pub(super) struct Row {
    pub(super) label: String,
    /// The problem's, or its path if it does not load.
    pub(super) name: String,
    pub(super) conclusion: Conclusion,
}

pub(super) struct Table<'a> {
    contest: &'a Contest,
    pub(super) rows: Vec<Row>,
    is_json: bool,
}

/// Does `work` on the problem that the argument names, or on each of a contest.
pub(super) fn on_problem_or_contest(
    app: &App,
    argument: &Path,
    is_json: bool,
    shard: Option<Shard>,
    mut work: impl FnMut(Problem) -> Result<Conclusion>,
) -> Result<Finding> {
    let (finding, json) = match Contest::find(argument)? {
        Some(contest) => {
            let table = Table::of(app, &contest, is_json, |_, problem| work(problem))?;
            if !is_json {
                return table.show(app);
            }
            let mut json = table.json();
            if let Some(shard) = shard {
                json["shard"] = json!(table.receipt(shard));
            }
            (table.finding(), json)
        }
        None => work(find::problem(argument)?).map(|it| (it.finding, it.json))?,
    };
    if is_json {
        app.console.json(&json)?;
    }
    Ok(finding)
}

impl<'a> Table<'a> {
    /// An error becomes its problem's row. Only an interrupt ends the work early.
    pub(super) fn of(
        app: &App,
        contest: &'a Contest,
        is_json: bool,
        mut work: impl FnMut(&Entry, Problem) -> Result<Conclusion>,
    ) -> Result<Self> {
        let mut rows: Vec<Row> = Vec::new();
        for entry in &contest.entries {
            let label = entry.label.clone();
            let mut name = entry.path.display().to_string();
            let conclusion = find::problem(&entry.path).and_then(|problem| {
                name = problem.name.to_string();
                let is_new = !rows.iter().any(|it| it.name.eq_ignore_ascii_case(&name));
                ensure!(is_new, "another problem is called {name} too");
                if !is_json {
                    let heading = format!("== {label} {name}");
                    app.console.say(paint(STRONG, heading))?;
                }
                work(entry, problem)
            });
            process::check_interrupt()?;
            let conclusion = conclusion.unwrap_or_else(|error| {
                app.console.error(format_args!("{label} {name}: {error:#}"));
                Conclusion::of_error(&error)
            });
            rows.push(Row {
                label,
                name,
                conclusion,
            });
        }
        Ok(Self {
            contest,
            rows,
            is_json,
        })
    }

    pub(super) fn finding(&self) -> Finding {
        let findings = self.rows.iter().map(|row| row.conclusion.finding);
        findings.max().unwrap_or(Finding::Fine)
    }

    pub(super) fn json(&self) -> Value {
        let describe = |row: &Row| {
            let mut json = row.conclusion.json.clone();
            json["label"] = json!(row.label);
            json["name"] = json!(row.name);
            json["exit_code"] = json!(row.conclusion.finding.exit_code());
            json
        };
        let problems: Vec<_> = self.rows.iter().map(describe).collect();
        json!({ "contest": self.contest.name, "problems": problems })
    }

    /// Each problem has a receipt of its own too, which covers its suite and its sources.
    fn receipt(&self, shard: Shard) -> Receipt {
        let labels = Digest::of_parts(self.rows.iter().map(|row| &row.label));
        Receipt {
            shard,
            work: key!(*self.contest.name, labels),
            positions: Vec::new(),
            exit_code: self.finding().exit_code(),
        }
    }

    pub(super) fn show(&self, app: &App) -> Result<Finding> {
        if self.is_json {
            app.console.json(&self.json())?;
            return Ok(self.finding());
        }
        let labels = Column::fitting(self.rows.iter().map(|row| &row.label));
        let names = Column::fitting(self.rows.iter().map(|row| &row.name));
        let title = paint(STRONG, printable(self.contest.title("en")));
        app.console.say(format_args!("\n{title}"))?;
        for Row {
            label,
            name,
            conclusion,
        } in &self.rows
        {
            let state = match conclusion.finding {
                Finding::Fine => paint(GOOD, "ok    "),
                Finding::Wrong => paint(BAD, "wrong "),
                Finding::Incomplete => paint(BAD, "failed"),
            };
            let summary = &conclusion.summary;
            let line = format!(
                "  {}  {}  {state}  {summary}",
                labels.pad(label),
                names.pad(name)
            );
            app.console.say(line)?;
        }
        Ok(self.finding())
    }
}

impl Conclusion {
    pub(super) fn fine(summary: String, json: Value) -> Self {
        Self {
            finding: Finding::Fine,
            summary,
            json,
        }
    }

    fn of_error(error: &anyhow::Error) -> Self {
        let message = format!("{error:#}");
        Self {
            finding: Finding::Incomplete,
            summary: message.lines().next().unwrap_or_default().into(),
            json: json!({ "error": message }),
        }
    }
}
