//! Does a command's work on each problem of a contest, and ends with one table.

use super::console::{BAD, Column, GOOD, STRONG, counted, paint, printable};
use super::{App, Finding};
use anyhow::{Result, ensure};
use casewright_problem::Problem;
use casewright_problem::contest::{Contest, Entry};
use casewright_problem::shard::{Receipt, Shard, Split};
use casewright_run::digest::{Digest, key};
use casewright_run::process;
use itertools::Itertools;
use serde_json::{Value, json};
use std::fmt::Debug;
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
    deal: Deal,
    pub(super) rows: Vec<Row>,
}

/// The part of the work on several problems that this machine does.
#[derive(Clone, Copy)]
pub(super) enum Deal {
    Whole,
    /// Some solutions or mutants of every problem.
    Rows(Shard),
    /// All of some problems, so that no other is opened. The digest covers the command and its options.
    Problems(Shard, Digest),
}

impl Deal {
    /// `options` are those of the command that change its results.
    pub(super) fn new(shard: Option<Shard>, deals_problems: bool, options: impl Debug) -> Self {
        match shard {
            None => Self::Whole,
            Some(shard) if deals_problems => Self::Problems(shard, key!(format!("{options:?}"))),
            Some(shard) => Self::Rows(shard),
        }
    }

    pub(super) fn rows(self) -> Option<Shard> {
        match self {
            Self::Rows(shard) => Some(shard),
            Self::Whole | Self::Problems(..) => None,
        }
    }

    /// The problems that it has work on, with their positions.
    fn entries(self, contest: &Contest) -> impl Iterator<Item = (usize, &Entry)> {
        let entries = contest.entries.iter().enumerate();
        entries.filter(move |(position, _)| match self {
            Self::Problems(shard, _) => shard.has(*position),
            Self::Whole | Self::Rows(_) => true,
        })
    }
}

/// Does `work` on the problem that the argument names, or on each of a contest.
pub(super) fn on_problem_or_contest(
    app: &App,
    argument: &Path,
    deal: Deal,
    mut work: impl FnMut(Problem) -> Result<Conclusion>,
) -> Result<Finding> {
    let Some(contest) = app.contest(argument)? else {
        let mut conclusion = work(app.problem(argument)?)?;
        app.annotate(&mut conclusion.json, argument);
        app.json(&conclusion.json)?;
        return Ok(conclusion.finding);
    };
    Table::dealt(app, &contest, deal, |_, problem| work(problem))?.report(app)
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

/// A package in a folder goes by its path, since it has no label of its own.
fn caption(contest: &Contest, entry: &Entry, name: &str) -> String {
    match contest.is_loose {
        true => printable(&entry.path.to_string_lossy()),
        false => format!("{} {name}", entry.label),
    }
}

impl<'a> Table<'a> {
    /// An error becomes its problem's row. Only an interrupt ends the work early.
    pub(super) fn of(
        app: &App,
        contest: &'a Contest,
        work: impl FnMut(&Entry, Problem) -> Result<Conclusion>,
    ) -> Result<Self> {
        Self::dealt(app, contest, Deal::Whole, work)
    }

    fn dealt(
        app: &App,
        contest: &'a Contest,
        deal: Deal,
        mut work: impl FnMut(&Entry, Problem) -> Result<Conclusion>,
    ) -> Result<Self> {
        let mut rows: Vec<Row> = Vec::new();
        for (_, entry) in deal.entries(contest) {
            let label = entry.label.clone();
            let mut name = entry.path.display().to_string();
            let conclusion = app.problem(&entry.path).and_then(|problem| {
                name = problem.name.to_string();
                let is_new = !rows.iter().any(|it| it.name.eq_ignore_ascii_case(&name));
                ensure!(
                    is_new || contest.is_loose,
                    "another problem is called {name} too"
                );
                app.say(paint(
                    STRONG,
                    format!("== {}", caption(contest, entry, &name)),
                ))?;
                work(entry, problem)
            });
            process::check_interrupt()?;
            let mut conclusion = conclusion.unwrap_or_else(|error| {
                let message = format!("{error:#}");
                app.error(format_args!(
                    "{}: {message}",
                    caption(contest, entry, &name)
                ));
                let summary = message.lines().next().unwrap_or_default().into();
                Conclusion::new(Finding::Incomplete, summary, json!({ "error": message }))
            });
            app.annotate(&mut conclusion.json, &entry.path);
            conclusion.json["path"] = json!(entry.path.to_string_lossy());
            rows.push(Row {
                label,
                name,
                conclusion,
            });
        }
        Ok(Self {
            contest,
            deal,
            rows,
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

    /// Prints it as text or as JSON.
    pub(super) fn report(&self, app: &App) -> Result<Finding> {
        let mut json = self.json();
        json["time_factor"] = json!(app.time_factor);
        if let Some(receipt) = self.receipt(app) {
            json["shard"] = json!(receipt);
        }
        app.json(&json)?;
        self.show(app)
    }

    /// Where rows are dealt out, each problem has a receipt of its own too, which covers its suite and its sources.
    fn receipt(&self, app: &App) -> Option<Receipt> {
        let entries = self.contest.entries.iter();
        let labels = Digest::of_parts(entries.map(|entry| &entry.label));
        let (shard, split, work) = match self.deal {
            Deal::Whole => return None,
            Deal::Rows(shard) => (shard, Split::Rows, key!(*self.contest.name, labels)),
            Deal::Problems(shard, options) => {
                let factor = app.time_factor.to_string();
                (shard, Split::Problems, key!(options, factor, labels))
            }
        };
        let dealt = self.deal.entries(self.contest);
        Some(Receipt {
            shard,
            work,
            split,
            positions: dealt.map(|(position, _)| position).collect(),
            exit_code: self.finding().exit_code(),
        })
    }

    pub(super) fn show(&self, app: &App) -> Result<Finding> {
        let labels = Column::fitting(self.rows.iter().map(|row| &row.label));
        let names = Column::fitting(self.rows.iter().map(|row| &row.name));
        let entries = self.deal.entries(self.contest);
        let paths = entries
            .map(|(_, it)| it.path.to_string_lossy())
            .collect_vec();
        let places = Column::fitting(&paths);
        let title = paint(STRONG, printable(self.contest.title("en")));
        app.say(format_args!("\n{title}"))?;
        for (row, path) in self.rows.iter().zip(&paths) {
            let name = match self.contest.is_loose {
                true => places.pad(path),
                false => format!("{}  {}", labels.pad(&row.label), names.pad(&row.name)),
            };
            let state = match row.conclusion.finding {
                Finding::Fine => paint(GOOD, "ok    "),
                Finding::Wrong => paint(BAD, "wrong "),
                Finding::Incomplete => paint(BAD, "failed"),
            };
            let summary = &row.conclusion.summary;
            app.say(format_args!("  {name}  {state}  {summary}"))?;
        }
        if self.contest.is_loose {
            let findings = || self.rows.iter().map(|row| row.conclusion.finding);
            let count = |wanted| findings().filter(|&it| it == wanted).count();
            app.say(format_args!(
                "{}: {} ok, {} wrong, {} failed",
                counted(self.rows.len(), "problem"),
                count(Finding::Fine),
                count(Finding::Wrong),
                count(Finding::Incomplete)
            ))?;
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
