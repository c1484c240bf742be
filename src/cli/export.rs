//! `export`

use super::console::{GOOD, counted, paint};
use super::{App, Finding};
use crate::jury::Jury;
use crate::layout::{self, Exported, Layout};
use crate::problem::{self, DEFAULT_SEED};
use crate::progress::Progress;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;

/// Pack a problem for a judge, and say what that judge cannot express
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  casewright export castle-defense --format kattis --out castledefense.zip"
)]
pub(super) struct Export {
    /// A problem's folder, or a bundled name
    problem: PathBuf,
    /// The judge's format
    #[arg(long, value_name = "F")]
    format: Layout,
    /// The archive to write; a failed export leaves it as it was
    #[arg(long, value_name = "FILE.zip")]
    out: PathBuf,
    /// Any text; another seed gives another suite of the same design
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Whether subtasks keep their points [default: points, except in kattis-2025]
    #[arg(long, value_name = "HOW")]
    scoring: Option<Scoring>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Scoring {
    Points,
    PassFail,
}

const POINTS_LEFT_OUT: &str = "points and dependencies are left out, since BAPCtools refuses them; to keep them, add --scoring points";

impl Export {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let mut problem = problem::find(&self.problem)?;
        problem.ensure_replaceable(&self.out)?;
        let for_bapctools =
            self.scoring.is_none() && self.format == Layout::Kattis2025 && problem.is_scored();
        if for_bapctools || self.scoring == Some(Scoring::PassFail) {
            for group in &mut problem.groups {
                (group.points, group.depends) = (None, Vec::new());
            }
        }
        let (jury, seed) = (
            Jury::new(&problem, &app.env),
            self.seed.as_deref().unwrap_or(DEFAULT_SEED),
        );
        let Exported {
            files,
            bytes,
            mut warnings,
        } = layout::write(&jury, seed, self.format, &self.out)?;
        warnings.extend(for_bapctools.then(|| POINTS_LEFT_OUT.into()));
        warnings
            .iter()
            .for_each(|warning| app.console.warn(warning));
        let (name, out) = (problem.name(), self.out.display().to_string());
        if self.json {
            app.console.json(&json!({
                "name": name, "format": self.format, "seed": seed, "out": out,
                "bytes": bytes, "files": files, "warnings": warnings,
            }))?;
        } else {
            let size = format!(
                "{}, {} KB",
                counted(files.len(), "file"),
                bytes.div_ceil(1024)
            );
            app.console.say(format_args!(
                "{} {name} to {out} ({size})",
                paint(GOOD, "Exported")
            ))?;
        }
        Ok(Finding::Fine)
    }
}
