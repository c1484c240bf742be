//! `import`

use super::console::{GOOD, counted, paint};
use super::{App, Finding};
use crate::files::shell_word;
use crate::import::{NewFolder, Outline, Source};
use crate::layout;
use crate::program::Languages;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;

/// Make a problem from another tool's package, and say what could not be carried
///
/// It recognises Kattis, DOMjudge, Polygon, CMS, task-maker, Library Checker, and plain pairs such
/// as 1.in and 1.out.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright import 'tolls-3$linux.zip' --out tolls")]
pub(super) struct Import {
    /// A folder or a zip
    source: PathBuf,
    /// The folder to create; it must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Import {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let mut folder = NewFolder::at(&self.out)?;
        let mut source = Source::open(&self.source)?;
        let (layout, problem) = layout::read(&mut source, &Languages::load()?)?;
        folder.fill(&problem, &source, &*app.console)?;
        let _ = folder.path();
        folder.keep();
        self.report(app, layout, &problem)?;
        Ok(Finding::Fine)
    }

    fn report(&self, app: &App, layout: &str, problem: &Outline) -> Result<()> {
        let tests = problem.groups.iter().map(|group| group.tests.len()).sum();
        let solutions = problem.solutions.len() + usize::from(problem.reference.is_some());
        let out = self.out.display().to_string();
        if self.json {
            return app.console.json(&json!({
                "name": problem.name, "layout": layout, "out": out, "tests": tests,
                "groups": problem.groups.len(), "solutions": solutions, "not_carried": problem.losses,
            }));
        }
        let counts = [
            (tests, "test"),
            (problem.groups.len(), "group"),
            (solutions, "solution"),
        ];
        let counts = counts
            .map(|(count, thing)| counted(count, thing))
            .join(", ");
        let (done, name) = (paint(GOOD, "Imported"), &problem.name);
        let mut lines = vec![format!("{done} {name} ({layout}) to {out}: {counts}")];
        lines.extend((!problem.losses.is_empty()).then(|| "Not carried:".into()));
        lines.extend(problem.losses.iter().map(|loss| format!("  - {loss}")));
        let next = if solutions > 0 { "judge" } else { "build" };
        lines.push(format!("Next: casewright {next} {}", shell_word(&out)));
        Ok(app.console.say(lines.join("\n"))?)
    }
}
