//! `report`

use super::console::{GOOD, counted, paint};
use super::contest::{Conclusion, Table};
use super::{App, Finding};
use crate::find;
use anyhow::Result;
use casewright_problem::Problem;
use casewright_problem::guard::Output;
use casewright_problem::jury::Jury;
use casewright_report::{self as report, Listed, Place};
use casewright_run::files;
use casewright_run::program::split;
use casewright_search::Question;
use serde_json::json;
use std::path::{Path, PathBuf};

/// Write one HTML page that shows the statement, the tests and how each solution does on them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright report brick-breaker --out brick-breaker.html")]
pub(super) struct Report {
    /// A folder, a bundled name, a contest, or another tool's package or a folder of them
    problem: PathBuf,
    /// Where to write the page; a contest's problems go beside it, as FILE-A.html and so on
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
}

impl Report {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let contest = app.contest(&self.problem)?;
        let problems = app.problems(&self.problem, contest.as_ref())?;
        let guard = find::guard(&problems).and_packages_of(contest.as_ref());
        guard.check(&self.out, Output::Page)?;
        let Some(contest) = &contest else {
            write(app, &problems[0].1, &self.out, None)?;
            return Ok(Finding::Fine);
        };
        let stem = self.out.file_stem().unwrap_or_default().to_string_lossy();
        let page_of = |label: &str| format!("{stem}-{label}.html");
        for (label, _) in &problems {
            guard.check(&self.out.with_file_name(page_of(label)), Output::Page)?;
        }
        let list = self.out.file_name().unwrap_or_default().to_string_lossy();
        let mut listed = Vec::new();
        let table = Table::of(app, contest, |entry, problem| {
            let file = page_of(&entry.label);
            let place = Place::new(contest, &entry.label, &list);
            let page = write(app, &problem, &self.out.with_file_name(&file), Some(&place))?;
            let summary = format!("{file}, {}", counted(page.warnings.len(), "warning"));
            listed.push(Listed::of(&entry.label, &problem, &page, &file));
            Ok(Conclusion::fine(summary, json!({})))
        })?;
        for (place, row) in table.rows.iter().enumerate() {
            if row.conclusion.finding != Finding::Fine {
                listed.insert(place, Listed::broken(&row.label));
            }
        }
        files::write_atomically(&self.out, report::index(contest, &listed)?.as_bytes())?;
        let (finding, name) = (table.show(app)?, paint(GOOD, &contest.name));
        app.say(format_args!("{name}: open {}", self.out.display()))?;
        Ok(finding)
    }
}

fn write(app: &App, problem: &Problem, out: &Path, place: Option<&Place>) -> Result<report::Page> {
    let open = Question::open_in(problem)?;
    let mut questions = Vec::new();
    for question in &open {
        questions.push(report::Question {
            name: split(&question.file).1,
            reason: &question.reason,
            input: &question.input,
        });
    }
    let page = report::page(&Jury::new(problem, &app.env), &questions, place)?;
    files::write_atomically(out, page.html.as_bytes())?;
    app.warn_of_each(&page.warnings);
    app.say(format_args!(
        "{}: {} and {} in {}",
        paint(GOOD, problem.name()),
        counted(problem.tests.len(), "test"),
        counted(problem.solutions.len(), "solution"),
        out.display()
    ))?;
    Ok(page)
}
