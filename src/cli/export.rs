//! `export`

use super::console::{GOOD, counted, paint};
use super::contest::{Conclusion, Table};
use super::{App, Finding};
use crate::find;
use anyhow::{Result, ensure};
use casewright_packages::layout::{self, ContestPackage, Exported, Layout};
use casewright_problem::contest::Contest;
use casewright_problem::guard::{Guard, Output};
use casewright_problem::jury::Jury;
use casewright_problem::{DEFAULT_SEED, Problem};
use casewright_run::progress::Progress;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::json;
use std::path::PathBuf;

/// Pack a problem or a contest for a judge, and say what that judge cannot express
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  casewright export castle-defense --format kattis --out castledefense.zip"
)]
pub(super) struct Export {
    /// A folder, a bundled name or a contest
    problem: PathBuf,
    /// The judge's format
    #[arg(long, value_name = "F", value_parser = formats())]
    format: Layout,
    /// The archive to write; a failed export leaves it as it was
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
    /// Any text; another seed gives another suite of the same design
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Whether subtasks keep their points
    #[arg(long, value_name = "HOW", default_value = "points")]
    scoring: Scoring,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Scoring {
    Points,
    PassFail,
}

fn formats() -> impl TypedValueParser<Value = Layout> {
    let values = Layout::ALL.map(|it| PossibleValue::new(it.name()).help(it.about()));
    PossibleValuesParser::new(values).try_map(|name| Layout::named(&name).ok_or("no such format"))
}

impl Export {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        if let Some(contest) = Contest::find(&self.problem)? {
            return self.run_on_contest(app, &contest);
        }
        let mut problem = find::problem(&self.problem)?;
        Guard::of([&problem]).check(&self.out, Output::Package)?;
        self.settle_scoring(&mut problem, false)?;
        let jury = Jury::new(&problem, &app.env);
        let exported = layout::write(&jury, self.seed(), self.format, &self.out)?;
        exported.warnings.iter().for_each(|it| app.console.warn(it));
        match self.json {
            true => app
                .console
                .json(&self.describe(problem.name(), &exported))?,
            false => self.announce(app, problem.name(), &exported)?,
        }
        Ok(Finding::Fine)
    }

    /// Writes nothing unless every problem can be packed.
    fn run_on_contest(&self, app: &App, contest: &Contest) -> Result<Finding> {
        let problems = find::sound_problems(contest);
        let problems = problems.iter().map(|(_, problem)| problem);
        Guard::of(problems.clone()).check(&self.out, Output::Package)?;
        let needs_points =
            self.format == Layout::Domjudge && problems.clone().any(Problem::is_scored);
        let mut package = ContestPackage::new(contest, self.format, self.seed());
        let table = Table::of(app, contest, self.json, |entry, mut problem| {
            self.settle_scoring(&mut problem, needs_points)?;
            let exported = package.add(&entry.label, &Jury::new(&problem, &app.env))?;
            exported.warnings.iter().for_each(|it| app.console.warn(it));
            let summary = format!(
                "{}, {}",
                size(&exported),
                counted(exported.warnings.len(), "warning")
            );
            Ok(Conclusion::fine(
                summary,
                json!({ "warnings": exported.warnings }),
            ))
        })?;
        if table.finding() != Finding::Fine {
            table.show(app)?;
            app.console
                .error("nothing was written, since the package would lack a problem");
            return Ok(table.finding());
        }
        let exported = package.write(&self.out)?;
        exported.warnings.iter().for_each(|it| app.console.warn(it));
        if self.json {
            let mut json = self.describe(&contest.name, &exported);
            json["problems"] = table.json()["problems"].take();
            app.console.json(&json)?;
        } else {
            table.show(app)?;
            self.announce(app, &contest.name, &exported)?;
        }
        Ok(Finding::Fine)
    }

    fn seed(&self) -> &str {
        self.seed.as_deref().unwrap_or(DEFAULT_SEED)
    }

    /// Takes away the points if the user has asked for that.
    fn settle_scoring(&self, problem: &mut Problem, needs_points: bool) -> Result<()> {
        problem.spell_out_partial_verdicts();
        if self.scoring == Scoring::Points {
            ensure!(
                problem.is_scored() || !needs_points,
                "it has no points, and DOMjudge wants them in every problem of a contest or in none; \
                 give it points, or pass --scoring pass-fail"
            );
            return Ok(());
        }
        problem.forget_scoring();
        Ok(())
    }

    fn describe(&self, name: &str, exported: &Exported) -> serde_json::Value {
        json!({
            "name": name, "format": self.format.name(), "seed": self.seed(),
            "out": self.out.display().to_string(),
            "bytes": exported.bytes, "files": exported.files, "warnings": exported.warnings,
        })
    }

    fn announce(&self, app: &App, name: &str, exported: &Exported) -> Result<()> {
        let (done, out, size) = (paint(GOOD, "Exported"), self.out.display(), size(exported));
        Ok(app
            .console
            .say(format_args!("{done} {name} to {out} ({size})"))?)
    }
}

fn size(exported: &Exported) -> String {
    let files = counted(exported.files.len(), "file");
    format!("{files}, {} KB", exported.bytes.div_ceil(1024))
}
