//! `list`

use super::console::{DOUBTFUL, STRONG, counted, paint, printable};
use super::{App, Finding, json_flag};
use crate::find;
use anyhow::Result;
use casewright_problem::Problem;
use casewright_problem::state::LockState;
use casewright_search::Question;
use serde::Serialize;
use serde_json::json;
use std::fmt;

/// List problems, with their limits and how far each has come
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright list", arg = json_flag())]
pub(super) struct List {}

fn bounds(problem: &Problem) -> Vec<String> {
    let variables = problem.format.iter().flat_map(|format| format.variables());
    let bounded = variables.filter(|variable| !variable.kind.is_listed());
    bounded.map(|variable| variable.limits()).collect()
}

#[derive(Serialize)]
struct State {
    /// Their languages.
    statements: Vec<String>,
    solutions: usize,
    lock: LockState,
    questions: usize,
}

impl State {
    fn of(problem: &Problem) -> Result<Self> {
        let statements = problem.statement_files().into_iter();
        Ok(Self {
            statements: statements.map(|(language, _)| language).collect(),
            solutions: problem.solutions.len(),
            lock: problem.lock_state(),
            questions: Question::open_in(problem)?.len(),
        })
    }
}

impl fmt::Display for State {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut parts = vec![
            match &self.statements[..] {
                [] => paint(DOUBTFUL, "no statement"),
                languages => format!("statement in {}", printable(&languages.join(", "))),
            },
            counted(self.solutions, "solution"),
            match self.lock {
                LockState::Current => "locked".into(),
                LockState::Outdated => paint(DOUBTFUL, "the lock lists other tests"),
                LockState::Missing => paint(DOUBTFUL, "no lock"),
            },
        ];
        if self.questions > 0 {
            parts.push(paint(DOUBTFUL, counted(self.questions, "open question")));
        }
        out.write_str(&parts.join("; "))
    }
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
            let state = State::of(&problem)?;
            app.say(format_args!("  {state}"))?;
            reports.push(json!({
                "name": problem.name,
                "aliases": problem.aliases,
                "title": problem.titles,
                "source": problem.credits.source,
                "time_limit": limits.time,
                "memory_limit": limits.memory,
                "tests": problem.tests.len(),
                "bounds": bounds,
                "state": state,
            }));
        }
        app.json(&json!({ "problems": reports }))?;
        Ok(Finding::Fine)
    }
}
