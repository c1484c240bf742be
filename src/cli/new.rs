//! `new`

use super::{App, Finding};
use crate::files::shell_word;
use crate::problem;
use crate::scaffold::scaffold;
use anyhow::Result;
use std::path::PathBuf;

/// Create a small working problem, or an editable copy of another
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  casewright new sum\n  casewright new towers --from castle-defense"
)]
pub(super) struct New {
    /// The folder to create
    name: PathBuf,
    /// Copy this problem
    #[arg(long, value_name = "PROBLEM")]
    from: Option<PathBuf>,
}

impl New {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        scaffold(
            &self.name,
            self.from
                .as_deref()
                .map(problem::find)
                .transpose()?
                .as_ref(),
        )?;
        let folder = shell_word(&self.name.to_string_lossy());
        app.console.say(format_args!(
            "Created {folder}. Start with its input.format and problem.toml, then run:"
        ))?;
        app.console.say(format_args!(
            "  casewright build {folder}\n  casewright judge {folder}"
        ))?;
        Ok(Finding::Fine)
    }
}
