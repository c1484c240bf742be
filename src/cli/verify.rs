//! `verify`

use super::build::problems_of_lock;
use super::console::{BAD, GOOD, counted, paint};
use super::{App, Finding};
use crate::jury::Jury;
use crate::lock::{self, Lock};
use crate::suite;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;

/// Regenerate suites without the cache, and compare them with their locks
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  casewright verify\n  casewright verify castle-defense --suite suites/castle-defense"
)]
pub(super) struct Verify {
    /// [default: the problem here, else those under ./problems, else the bundled ones]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Compare with the lock and the files of this built suite
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Verify {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let given = self
            .suite
            .as_ref()
            .map(|folder| Lock::read(&folder.join(lock::FILE_NAME)))
            .transpose()?;
        let (mut reports, mut finding) = (Vec::new(), Finding::Fine);
        for problem in problems_of_lock(app, &self.problems, given.as_ref())? {
            let expected = given
                .clone()
                .map_or_else(|| suite::own_lock(&problem), Ok)?;
            let differences = suite::verify(
                &Jury::new(&problem, &app.env),
                &expected,
                self.suite.as_deref(),
            )?;
            finding = finding.max(Finding::fine_if(differences.is_empty()));
            if self.json {
                reports
                    .push(json!({ "name": problem.name(), "tests": expected.tests.len(), "differences": differences }));
            } else if differences.is_empty() {
                app.console.say(format_args!(
                    "{}: the lock holds for {}",
                    paint(GOOD, problem.name()),
                    counted(expected.tests.len(), "test")
                ))?;
            } else {
                app.console.say(format_args!(
                    "{}: {}",
                    paint(BAD, problem.name()),
                    counted(differences.len(), "difference")
                ))?;
                differences
                    .iter()
                    .try_for_each(|difference| app.console.say(format_args!("  {difference}")))?;
            }
        }
        if self.json {
            app.console.json(&json!({ "problems": reports }))?;
        }
        Ok(finding)
    }
}
