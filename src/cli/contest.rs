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
use itertools::Itertools;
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
}

/// Does `work` on the problem that the argument names, or on each of a contest.
pub(super) fn on_problem_or_contest(
    app: &App,
    argument: &Path,
    shard: Option<Shard>,
    mut work: impl FnMut(Problem) -> Result<Conclusion>,
) -> Result<Finding> {
    let Some(contest) = Contest::find(argument)? else {
        let conclusion = work(find::problem(argument)?)?;
        app.json(&conclusion.json)?;
        return Ok(conclusion.finding);
    };
    Table::of(app, &contest, |_, problem| work(problem))?.report(app, shard)
}

/// Does `work` on problems that form no contest. The first error ends it.
pub(super) fn on_each(
    app: &App,
    problems: &[Problem],
    work: impl FnMut(&Problem) -> Result<Conclusion>,
) -> Result<Finding> {
    let conclusions: Vec<_> = problems.iter().map(work).try_collect()?;
    let reports = conclusions.iter().map(|it| &it.json).collect_vec();
    app.json(&json!({ "problems": reports }))?;
    let findings = conclusions.iter().map(|it| it.finding);
    Ok(findings.max().unwrap_or(Finding::Fine))
}

impl<'a> Table<'a> {
    /// An error becomes its problem's row. Only an interrupt ends the work early.
    pub(super) fn of(
        app: &App,
        contest: &'a Contest,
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
                app.say(paint(STRONG, format!("== {label} {name}")))?;
                work(entry, problem)
            });
            process::check_interrupt()?;
            let conclusion = conclusion.unwrap_or_else(|error| {
                let message = format!("{error:#}");
                app.error(format_args!("{label} {name}: {message}"));
                let summary = message.lines().next().unwrap_or_default().into();
                Conclusion::new(Finding::Incomplete, summary, json!({ "error": message }))
            });
            rows.push(Row {
                label,
                name,
                conclusion,
            });
        }
        Ok(Self { contest, rows })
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

    /// Prints it as text or as JSON.
    pub(super) fn report(&self, app: &App, shard: Option<Shard>) -> Result<Finding> {
        let mut json = self.json();
        if let Some(shard) = shard {
            // Each problem has a receipt of its own too, which covers its suite and its sources.
            let labels = Digest::of_parts(self.rows.iter().map(|row| &row.label));
            json["shard"] = json!(Receipt {
                shard,
                work: key!(*self.contest.name, labels),
                positions: Vec::new(),
                exit_code: self.finding().exit_code(),
            });
        }
        app.json(&json)?;
        self.show(app)
    }

    pub(super) fn show(&self, app: &App) -> Result<Finding> {
        let labels = Column::fitting(self.rows.iter().map(|row| &row.label));
        let names = Column::fitting(self.rows.iter().map(|row| &row.name));
        let title = paint(STRONG, printable(self.contest.title("en")));
        app.say(format_args!("\n{title}"))?;
        for row in &self.rows {
            let label = labels.pad(&row.label);
            let name = names.pad(&row.name);
            let state = match row.conclusion.finding {
                Finding::Fine => paint(GOOD, "ok    "),
                Finding::Wrong => paint(BAD, "wrong "),
                Finding::Incomplete => paint(BAD, "failed"),
            };
            let summary = &row.conclusion.summary;
            app.say(format_args!("  {label}  {name}  {state}  {summary}"))?;
        }
        Ok(self.finding())
    }
}

impl Conclusion {
    pub(super) fn new(finding: Finding, summary: String, json: Value) -> Self {
        Self {
            finding,
            summary,
            json,
        }
    }

    pub(super) fn fine(summary: String, json: Value) -> Self {
        Self::new(Finding::Fine, summary, json)
    }
}
