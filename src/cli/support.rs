//! Commands that describe the tool to shells and to `man`.

use super::Cli;
use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

pub(super) fn completions(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "casewright", &mut script);
    script
}

/// One page, in which each command has a section of its own.
pub(super) fn manual() -> Result<Vec<u8>> {
    let mut page = Vec::new();
    let mut cli = Cli::command().disable_help_subcommand(true);
    cli.build();
    let top = clap_mangen::Man::new(cli.clone());
    top.render_title(&mut page)?;
    top.render_name_section(&mut page)?;
    top.render_synopsis_section(&mut page)?;
    top.render_description_section(&mut page)?;
    for command in cli.get_subcommands_mut() {
        let name = command.get_name().to_uppercase();
        let help = command.render_help().to_string();
        let help = help.replace('\\', "\\e").replace('\n', "\n\\&");
        page.extend(format!(".SH {name}\n.nf\n{help}\n.fi\n").bytes());
    }
    Ok(page)
}
