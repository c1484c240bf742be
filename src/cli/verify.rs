//! `verify`

use super::build::problems_of_lock;
use super::console::{BAD, GOOD, counted, paint};
use super::contest::{Conclusion, Table, on_each};
use super::{App, Finding, json_flag};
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
#[command(arg = json_flag())]
pub(super) struct Verify {
    /// Problems or contests [default: the one here, else those under ./problems, else the bundled ones]
    #[arg(value_name = "PROBLEM")]
    problems: Vec<PathBuf>,
    /// Compare with the lock and the files of this built suite
    #[arg(long, value_name = "DIR")]
    suite: Option<PathBuf>,
}

impl Verify {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        if let Some(contest) = Contest::among(&self.problems)? {
            ensure!(
                self.suite.is_none(),
                "a suite belongs to one problem, not to a contest"
            );
            let work = |_: &_, problem| self.run_on(app, &problem, None);
            return Table::of(app, &contest, work)?.report(app);
        }
        let read = |folder: &PathBuf| Lock::read(&folder.join(lock::FILE_NAME));
        let given = self.suite.as_ref().map(read).transpose()?;
        let problems = problems_of_lock(app, &self.problems, given.as_ref())?;
        on_each(app, &problems, |it| self.run_on(app, it, given.clone()))
    }

    fn run_on(&self, app: &App, problem: &Problem, given: Option<Lock>) -> Result<Conclusion> {
        let expected = given.map_or_else(|| suite::own_lock(problem), Ok)?;
        let jury = Jury::new(problem, &app.env);
        let differences = suite::verify(&jury, &expected, self.suite.as_deref())?;
        let (name, tests) = (problem.name(), expected.tests.len());
        let holds = format!("the lock holds for {}", counted(tests, "test"));
        let (finding, style, summary) = match differences.len() {
            0 => (Finding::Fine, GOOD, holds),
            count => (Finding::Wrong, BAD, counted(count, "difference")),
        };
        app.say(format_args!("{}: {summary}", paint(style, name)))?;
        for difference in &differences {
            app.say(format_args!("  {difference}"))?;
        }
        let json = json!({ "name": name, "tests": tests, "differences": differences });
        Ok(Conclusion::new(finding, summary, json))
    }
}
