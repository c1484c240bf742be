//! `merge`

use super::{App, Finding};
use anyhow::{Context, Result};
use casewright_problem::class::marks::Marks;
use casewright_problem::guard::{Guard, Output};
use casewright_problem::shard::{self, Merged};
use casewright_run::files;
use std::path::PathBuf;

/// Print the JSON of a whole run of `judge` or `audit`, from that of its shards
#[derive(clap::Args)]
#[command(after_help = "Example:
  parallel 'casewright judge sum class/ --shard {}/4 --json > {}.json' ::: 1 2 3 4
  casewright merge 1.json 2.json 3.json 4.json --csv marks.csv > whole.json")]
pub(super) struct Merge {
    /// One for each shard, in any order
    #[arg(value_name = "FILE.json", required = true)]
    parts: Vec<PathBuf>,
    /// Also write what `judge --csv` would have
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
}

impl Merge {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        if let Some(csv) = &self.csv {
            Guard::of([]).and(&self.parts).check(csv, Output::Marks)?;
        }
        let read = |path: &PathBuf| {
            let name = path.display().to_string();
            let text = files::decode(&files::read(path, files::MAX_DATA)?, &name)?;
            let json =
                serde_json::from_str(&text).with_context(|| format!("{name} is not JSON"))?;
            anyhow::Ok((name, json))
        };
        let parts = self.parts.iter().map(read).collect::<Result<_>>()?;
        let Merged { json, exit_code } = shard::merge(parts)?;
        if let Some(csv) = &self.csv {
            Marks::write_json(&json, csv)?;
        }
        app.data(format!("{json:#}\n").as_bytes())?;
        Ok(match exit_code {
            0 => Finding::Fine,
            1 => Finding::Wrong,
            _ => Finding::Incomplete,
        })
    }
}
