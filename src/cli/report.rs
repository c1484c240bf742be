//! `report`

use super::console::{GOOD, counted, paint};
use super::{App, Finding};
use crate::jury::Jury;
use crate::progress::Progress;
use crate::{files, problem, report};
use anyhow::Result;
use std::path::PathBuf;

/// Write one HTML page that shows the statement, the tests and how each solution does on them
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright report brick-breaker --out brick-breaker.html")]
pub(super) struct Report {
    /// A folder or a bundled name
    problem: PathBuf,
    /// Where to write the page
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
}

impl Report {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problem = problem::find(&self.problem)?;
        problem.ensure_replaceable(&self.out)?;
        let page = report::page(&Jury::new(&problem, &app.env))?;
        files::write_atomically(&self.out, page.html.as_bytes())?;
        page.warnings
            .iter()
            .for_each(|warning| app.console.warn(warning));
        app.console.say(format_args!(
            "{}: {} and {} in {}",
            paint(GOOD, problem.name()),
            counted(problem.tests.len(), "test"),
            counted(problem.solutions.len(), "solution"),
            self.out.display()
        ))?;
        Ok(Finding::Fine)
    }
}
