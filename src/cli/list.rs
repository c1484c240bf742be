//! `list`

use super::console::{STRONG, counted, paint};
use super::{App, Finding, json_flag};
use crate::find;
use anyhow::Result;
use casewright_problem::Problem;
use serde_json::json;

/// List problems, with their limits
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright list", arg = json_flag())]
pub(super) struct List {}

fn bounds(problem: &Problem) -> Vec<String> {
    let variables = problem.format.iter().flat_map(|format| format.variables());
    let bounded = variables.filter(|variable| !variable.kind.is_listed());
    bounded.map(|variable| variable.limits()).collect()
}

impl List {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let mut reports = Vec::new();
        for problem in find::problems(&[])? {
            let limits = &problem.stated_limits;
            let mut heading = paint(STRONG, &problem.name);
            heading.extend(problem.aliases.iter().map(|alias| format!(" ({alias})")));
            heading += &format!(": {}", problem.title("en"));
            heading.extend(problem.credits.source.iter().map(|it| format!(", {it}")));
            app.say(heading)?;
            let tests = counted(problem.tests.len(), "test");
            app.say(format!(
                "  {} s, {} MB, {tests}",
                limits.time, limits.memory
            ))?;
            let bounds = bounds(&problem);
            match problem.format {
                Some(_) => app.say(format_args!("  {}", bounds.join(", ")))?,
                None => app.say("  bounds are up to its validator program")?,
            }
            reports.push(json!({
                "name": problem.name,
                "aliases": problem.aliases,
                "title": problem.titles,
                "source": problem.credits.source,
                "time_limit": limits.time,
                "memory_limit": limits.memory,
                "tests": problem.tests.len(),
                "bounds": bounds,
            }));
        }
        app.json(&json!({ "problems": reports }))?;
        Ok(Finding::Fine)
    }
}
