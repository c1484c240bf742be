//! `verify`

use super::build::problems_of_lock;
use super::console::{BAD, GOOD, counted, paint};
use super::contest::{Conclusion, Table};
use super::{App, Finding};
use anyhow::{Result, ensure};
use casewright_problem::Problem;
use casewright_problem::contest::Contest;
use casewright_problem::jury::Jury;
use casewright_problem::lock::{self, Lock};
use casewright_problem::suite;
use serde_json::json;
use std::path::PathBuf;

/// Regenerate suites without the cache, and compare them with their locks
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  casewright verify\n  casewright verify castle-defense --suite suites/castle-defense"
)]
pub(super) struct Verify {
    /// Problems or contests [default: the one here, else those under ./problems, else the bundled ones]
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
        if let Some(contest) = Contest::among(&self.problems)? {
            ensure!(
                self.suite.is_none(),
                "a suite belongs to one problem, not to a contest"
            );
            let work = |_: &_, problem| self.run_on(app, &problem, None);
            return Table::of(app, &contest, self.json, work)?.show(app);
        }
        let given = self
            .suite
            .as_ref()
            .map(|folder| Lock::read(&folder.join(lock::FILE_NAME)))
            .transpose()?;
        let (mut reports, mut finding) = (Vec::new(), Finding::Fine);
        for problem in problems_of_lock(app, &self.problems, given.as_ref())? {
            let conclusion = self.run_on(app, &problem, given.clone())?;
            finding = finding.max(conclusion.finding);
            reports.push(conclusion.json);
        }
        if self.json {
            app.console.json(&json!({ "problems": reports }))?;
        }
        Ok(finding)
    }

    fn run_on(&self, app: &App, problem: &Problem, given: Option<Lock>) -> Result<Conclusion> {
        let expected = given.map_or_else(|| suite::own_lock(problem), Ok)?;
        let jury = Jury::new(problem, &app.env);
        let differences = suite::verify(&jury, &expected, self.suite.as_deref())?;
        let (name, tests) = (problem.name(), expected.tests.len());
        let (style, summary) = match differences.len() {
            0 => (
                GOOD,
                format!("the lock holds for {}", counted(tests, "test")),
            ),
            count => (BAD, counted(count, "difference")),
        };
        if !self.json {
            app.console
                .say(format_args!("{}: {summary}", paint(style, name)))?;
            for difference in &differences {
                app.console.say(format_args!("  {difference}"))?;
            }
        }
        Ok(Conclusion {
            finding: Finding::fine_if(differences.is_empty()),
            summary,
            json: json!({ "name": name, "tests": tests, "differences": differences }),
        })
    }
}
