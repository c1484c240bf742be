//! `list`

use super::console::{STRONG, counted, paint};
use super::{App, Finding};
use crate::problem::{self, Problem};
use anyhow::Result;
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
        .map(|variable| variable.limits())
        .collect()
}

impl List {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let problems = problem::find_all(&[])?;
        if self.json {
            let describe = |problem: &Problem| {
                let manifest = &problem.manifest;
                json!({
                    "name": manifest.name, "aliases": manifest.aliases, "title": manifest.title, "source": manifest.source,
                    "time_limit": manifest.limits.time.0, "memory_limit": manifest.limits.memory.0,
                    "tests": problem.tests.len(), "bounds": bounds(problem),
                })
            };
            app.console
                .json(&json!({ "problems": problems.iter().map(describe).collect::<Vec<_>>() }))?;
            return Ok(Finding::Fine);
        }
        for problem in &problems {
            let (manifest, tests) = (&problem.manifest, counted(problem.tests.len(), "test"));
            let aliases: String = manifest
                .aliases
                .iter()
                .map(|alias| format!(" ({alias})"))
                .collect();
            let source = manifest
                .source
                .as_ref()
                .map(|source| format!(", {source}"))
                .unwrap_or_default();
            app.console.say(format_args!(
                "{}{aliases}: {}{source}",
                paint(STRONG, &manifest.name),
                problem.title("en")
            ))?;
            app.console.say(format_args!(
                "  {} s, {} MB, {tests}",
                manifest.limits.time.0, manifest.limits.memory.0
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
