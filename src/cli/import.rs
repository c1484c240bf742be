//! `import`

use super::console::{GOOD, counted, paint};
use super::{App, Finding, json_flag};
use anyhow::Result;
use casewright_packages::import::{Depth, NewFolder, Outline, Source, Study};
use casewright_packages::layout;
use casewright_run::files::shell_word;
use casewright_run::program::Languages;
use serde_json::json;
use std::path::PathBuf;

/// Make a problem from another tool's package, and say what could not be carried
///
/// It recognises Kattis, DOMjudge, Polygon, CMS, task-maker, TPS, Hydro, Rime, Library Checker, and
/// plain pairs such as 1.in and 1.out.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright import 'tolls-3$linux.zip' --out tolls")]
#[command(arg = json_flag())]
pub(super) struct Import {
    /// A folder or a zip
    source: PathBuf,
    /// The folder to create; it must be new or empty
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The time limit in seconds, if the package has none [default: from its right solutions]
    #[arg(long, value_name = "S", value_parser = seconds)]
    time: Option<f64>,
    /// Run none of the package's programs
    #[arg(long)]
    copy_only: bool,
}

fn seconds(text: &str) -> Result<f64> {
    let seconds = text.parse()?;
    anyhow::ensure!(
        (0.001..=100_000.0).contains(&seconds),
        "a time limit is from 0.001 to 100000 seconds"
    );
    Ok(seconds)
}

impl Import {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let mut folder = NewFolder::at(&self.out)?;
        let mut source = Source::open(&self.source)?;
        let env = (!self.copy_only).then_some(&app.env);
        let (layout, mut problem) = layout::read(&mut source, &Languages::load()?, env)?;
        problem.limits.time = problem.limits.time.or(self.time);
        folder.fill(&problem, &source, &*app.console)?;
        let mut study = Study {
            folder: &mut folder,
            outline: &mut problem,
            env: &app.env,
            may_run: !self.copy_only,
            depth: Depth::Searching,
            time_factor: app.time_factor,
            notes: Vec::new(),
        };
        let mistake = study.load().err();
        if mistake.is_none() {
            study.run()?;
        }
        let notes = study.notes;
        folder.keep();
        self.report(app, layout, &problem, &notes)?;
        if let Some(mistake) = &mistake {
            app.error(format_args!(
                "the problem needs an edit before it can be used: {mistake:#}"
            ));
        }
        Ok(Finding::fine_if(mistake.is_none()))
    }

    fn report(&self, app: &App, layout: &str, problem: &Outline, notes: &[String]) -> Result<()> {
        let tests = problem.groups.iter().map(|group| group.tests.len()).sum();
        let solutions = problem.count_solutions();
        let out = self.out.display().to_string();
        app.json(&json!({
            "name": problem.name, "layout": layout, "out": out, "tests": tests,
            "groups": problem.groups.len(), "solutions": solutions, "notes": notes,
            "not_carried": problem.losses,
        }))?;
        let tests = counted(tests, "test");
        let groups = counted(problem.groups.len(), "group");
        let counts = format!("{tests}, {groups}, {}", counted(solutions, "solution"));
        let (done, name) = (paint(GOOD, "Imported"), &problem.name);
        let mut lines = vec![format!("{done} {name} ({layout}) to {out}: {counts}")];
        for (heading, items) in [("Worked out:", notes), ("Not carried:", &problem.losses)] {
            lines.extend((!items.is_empty()).then(|| heading.into()));
            lines.extend(items.iter().map(|item| format!("  - {item}")));
        }
        let next = if solutions > 0 { "judge" } else { "build" };
        lines.push(format!("Next: casewright {next} {}", shell_word(&out)));
        app.say(lines.join("\n"))
    }
}
