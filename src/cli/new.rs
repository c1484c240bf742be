//! `new`

use super::{App, Finding};
use crate::find;
use anyhow::Result;
use casewright_problem::scaffold::{FIRST_PROBLEM, Original, TaskType, scaffold, scaffold_contest};
use casewright_run::files::shell_word;
use std::path::PathBuf;

/// Create a small working problem, or an editable copy of another
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  casewright new sum\n  casewright new guess --type interactive\n  casewright new towers --from castle-defense\n  casewright new spring --contest"
)]
pub(super) struct New {
    /// The folder to create
    name: PathBuf,
    /// Copy this problem
    #[arg(long, value_name = "PROBLEM")]
    from: Option<PathBuf>,
    /// Create a contest, with one problem to start from
    #[arg(long)]
    contest: bool,
    /// The type of task
    #[arg(
        long = "type",
        value_name = "TYPE",
        value_enum,
        default_value_t,
        conflicts_with = "from"
    )]
    task: TaskType,
}

impl New {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let copied = self.from.as_deref().map(find::problem).transpose()?;
        let starter = Original::Starter(self.task);
        let original = copied.as_ref().map_or(starter, Original::Problem);
        let folder = shell_word(&self.name.to_string_lossy());
        if self.contest {
            scaffold_contest(&self.name, original)?;
            app.say(format_args!(
                "Created the contest {folder}, with the problem `{FIRST_PROBLEM}`. Make others there with \
                 `casewright new`, list them in its contest.toml, and run:\n  casewright judge {folder}"
            ))?;
            return Ok(Finding::Fine);
        }
        scaffold(&self.name, original)?;
        app.say(format_args!(
            "Created {folder}. Start with its input.format and problem.toml, then run:\n  \
             casewright build {folder}\n  casewright judge {folder}"
        ))?;
        Ok(Finding::Fine)
    }
}
