//! Commands that describe the tool to shells, editors and `man`.

use super::{App, Cli, Finding};
use anyhow::Result;
use clap::{Args, CommandFactory};

/// Print shell completions
#[derive(Args)]
#[command(after_help = "Example:\n  source <(casewright completions bash)")]
pub(super) struct Completions {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

/// Print the JSON Schema of problem.toml, for editors
#[derive(Args)]
#[command(after_help = "Example:\n  casewright schema > problem.schema.json")]
pub(super) struct Schema {}

/// Print the man page
#[derive(Args)]
#[command(after_help = "Example:\n  casewright manual | man -l -")]
pub(super) struct Manual {}

impl Completions {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "casewright", &mut script);
        app.console.data(&script)?;
        Ok(Finding::Fine)
    }
}

impl Schema {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        app.console.data(casewright_problem::schema()?.as_bytes())?;
        Ok(Finding::Fine)
    }
}

impl Manual {
    /// One page, in which each command has a section of its own.
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let (mut page, mut cli) = (Vec::new(), Cli::command().disable_help_subcommand(true));
        cli.build();
        let top = clap_mangen::Man::new(cli.clone());
        top.render_title(&mut page)?;
        top.render_name_section(&mut page)?;
        top.render_synopsis_section(&mut page)?;
        top.render_description_section(&mut page)?;
        for command in cli.get_subcommands_mut() {
            let help = command
                .render_help()
                .to_string()
                .replace('\\', "\\e")
                .replace('\n', "\n\\&");
            page.extend(
                format!(
                    ".SH {}\n.nf\n{help}\n.fi\n",
                    command.get_name().to_uppercase()
                )
                .into_bytes(),
            );
        }
        app.console.data(&page)?;
        Ok(Finding::Fine)
    }
}
