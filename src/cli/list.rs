//! `list`

use super::console::{STRONG, counted, paint};
use super::{App, Finding};
use crate::find;
use anyhow::Result;
use casewright_problem::Problem;
use serde_json::json;

/// List problems, with their limits
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright list")]
pub(super) struct List {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn bounds(problem: &Problem) -> Vec<String> {
    problem
        .format
        .iter()
        .flat_map(|format| format.variables())
        .filter(|variable| !variable.kind.is_listed())
        .map(|variable| variable.limits())
        .collect()
}

impl List {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problems = find::problems(&[])?;
        if self.json {
            let describe = |problem: &Problem| {
                let limits = &problem.stated_limits;
                json!({
                    "name": problem.name,
                    "aliases": problem.aliases,
                    "title": problem.titles,
                    "source": problem.credits.source,
                    "time_limit": limits.time,
                    "memory_limit": limits.memory,
                    "tests": problem.tests.len(),
                    "bounds": bounds(problem),
                })
            };
            app.console
                .json(&json!({ "problems": problems.iter().map(describe).collect::<Vec<_>>() }))?;
            return Ok(Finding::Fine);
        }
        for problem in &problems {
            let (limits, tests) = (&problem.stated_limits, counted(problem.tests.len(), "test"));
            let aliases: String = problem
                .aliases
                .iter()
                .map(|alias| format!(" ({alias})"))
                .collect();
            let source = problem
                .credits
                .source
                .as_ref()
                .map(|source| format!(", {source}"))
                .unwrap_or_default();
            app.console.say(format_args!(
                "{}{aliases}: {}{source}",
                paint(STRONG, &problem.name),
                problem.title("en")
            ))?;
            app.console.say(format_args!(
                "  {} s, {} MB, {tests}",
                limits.time, limits.memory
            ))?;
            let bounds = if problem.format.is_some() {
                bounds(problem).join(", ")
            } else {
                "bounds are up to its validator program".into()
            };
            app.console.say(format_args!("  {bounds}"))?;
        }
        Ok(Finding::Fine)
    }
}
