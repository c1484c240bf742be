//! `export`

use super::console::{GOOD, counted, paint};
use super::contest::{Conclusion, Table};
use super::{App, Finding, json_flag};
use crate::find;
use anyhow::{Result, ensure};
use casewright_packages::layout::{self, ContestPackage, Exported, Layout};
use casewright_problem::contest::Contest;
use casewright_problem::guard::{Guard, Output};
use casewright_problem::jury::Jury;
use casewright_problem::{DEFAULT_SEED, Problem};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use serde_json::json;
use std::path::PathBuf;

/// Pack a problem or a contest for a judge, and say what that judge cannot express
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  casewright export castle-defense --format kattis --out castledefense.zip"
)]
#[command(arg = json_flag())]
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
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Scoring {
    Points,
    PassFail,
}

fn formats() -> impl TypedValueParser<Value = Layout> {
    let describe = |layout: &Layout| PossibleValue::new(layout.name()).help(layout.about());
    PossibleValuesParser::new(Layout::ALL.iter().map(describe)).try_map(|it| it.parse::<Layout>())
}

impl Export {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        if let Some(contest) = Contest::find(&self.problem)? {
            return self.run_on_contest(app, &contest);
        }
        let mut problem = app.problem(&self.problem)?;
        Guard::of([&problem]).check(&self.out, Output::Package)?;
        self.settle_scoring(&mut problem, false)?;
        let jury = Jury::new(&problem, &app.env);
        let exported = layout::write(&jury, self.seed(), self.format, &self.out)?;
        self.announce(app, problem.name(), &exported, None)
    }

    /// Writes nothing unless every problem can be packed.
    fn run_on_contest(&self, app: &App, contest: &Contest) -> Result<Finding> {
        let problems = find::sound_problems(contest);
        find::guard(&problems).check(&self.out, Output::Package)?;
        let is_any_scored = problems.iter().any(|(_, problem)| problem.is_scored());
        let needs_points = self.format == Layout::Domjudge && is_any_scored;
        let mut package = ContestPackage::new(contest, self.format, self.seed());
        let table = Table::of(app, contest, |entry, mut problem| {
            self.settle_scoring(&mut problem, needs_points)?;
            let exported = package.add(&entry.label, &Jury::new(&problem, &app.env))?;
            app.warn_of_each(&exported.warnings);
            let warnings = counted(exported.warnings.len(), "warning");
            let summary = format!("{}, {warnings}", size(&exported));
            let json = json!({ "warnings": exported.warnings });
            Ok(Conclusion::fine(summary, json))
        })?;
        if table.finding() != Finding::Fine {
            table.report(app)?;
            app.error("nothing was written, since the package would lack a problem");
            return Ok(table.finding());
        }
        self.announce(app, &contest.name, &package.write(&self.out)?, Some(&table))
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

    /// `table` is that of a contest.
    fn announce(
        &self,
        app: &App,
        name: &str,
        exported: &Exported,
        table: Option<&Table<'_>>,
    ) -> Result<Finding> {
        app.warn_of_each(&exported.warnings);
        let out = self.out.display().to_string();
        let mut json = json!({
            "name": name, "format": self.format.name(), "seed": self.seed(), "out": out,
            "bytes": exported.bytes, "files": exported.files, "warnings": exported.warnings,
        });
        if let Some(table) = table {
            json["problems"] = table.json()["problems"].take();
            table.show(app)?;
        }
        app.json(&json)?;
        let done = paint(GOOD, "Exported");
        app.say(format_args!("{done} {name} to {out} ({})", size(exported)))?;
        Ok(Finding::Fine)
    }
}

fn size(exported: &Exported) -> String {
    let files = counted(exported.files.len(), "file");
    format!("{files}, {} KB", exported.bytes.div_ceil(1024))
}
