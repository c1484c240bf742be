//! The command line. This is the only module that prints, and the only one that knows exit codes.

mod audit;
mod build;
mod cache;
mod check;
mod compare;
mod console;
mod contest;
mod export;
mod generate;
mod generator_flags;
mod harden;
mod import;
mod infer;
mod judge;
mod judge_table;
mod judge_tally;
mod list;
mod merge;
mod new;
mod operand;
mod pdf;
mod report;
mod search_options;
mod search_report;
mod stress;
mod support;
mod time;
mod trust;
mod validate;
mod verify;

use anyhow::Result;
use casewright_run::process;
use casewright_run::program::Environment;
use clap::{CommandFactory, Parser, Subcommand};
use console::Console;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Arc;

/// Builds online-judge test data from one description of the input, and shows that it catches wrong solutions.
///
/// PROBLEM is a folder or a bundled name, and for most commands may be a contest. The exit code is 0 if all is well, 1 if the thing examined is wrong, and 2
/// if the command could not do its job.
#[derive(Parser)]
#[command(
    name = "casewright",
    version,
    max_term_width = 100,
    after_help = "Example:\n  casewright new sum && casewright judge sum"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Run this many things at once [default: one for each core]
    #[arg(short, long, global = true, value_name = "N", display_order = 100)]
    jobs: Option<NonZeroUsize>,
    /// Run programs with no containment, where the system offers none
    #[arg(long, global = true, display_order = 101)]
    uncontained: bool,
    /// Show each command that is run, and each cache hit
    #[arg(long, global = true, display_order = 102)]
    verbose: bool,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    New(new::New),
    Import(import::Import),
    Build(build::Build),
    Verify(verify::Verify),
    Infer(infer::Infer),
    Gen(generate::Gen),
    Validate(validate::Validate),
    Solve(check::Solve),
    Check(check::Check),
    Judge(judge::Judge),
    Time(time::Time),
    Compare(compare::Compare),
    Stress(stress::Stress),
    Audit(audit::Audit),
    Harden(harden::Harden),
    Export(export::Export),
    Report(report::Report),
    Pdf(pdf::Pdf),
    Merge(merge::Merge),
    Cache(cache::Cache),
    Trust(trust::Trust),
    Completions(support::Completions),
    Schema(support::Schema),
    Manual(support::Manual),
}

/// What a command found out about the thing that it examined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Finding {
    Fine = 0,
    Wrong = 1,
    /// Part of the job could not be done, and the command has said why.
    Incomplete = 2,
}

impl Finding {
    fn fine_if(condition: bool) -> Self {
        if condition { Self::Fine } else { Self::Wrong }
    }

    fn exit_code(self) -> u8 {
        self as u8
    }
}

/// What every command works with.
struct App {
    console: Arc<Console>,
    env: Environment,
}

/// Runs the command that the process's arguments name.
pub(crate) fn main() -> ExitCode {
    process::serve_if_supervisor();
    let words = generator_flags::set_apart(std::env::args_os().collect(), Cli::command);
    let cli = Cli::parse_from(words);
    let console = Arc::new(Console::new());
    let outcome = run(cli, console.clone());
    console.clear();
    if let Some(fault) = process::MachineFault::raised() {
        console.error(format_args!("{fault}"));
        return ExitCode::from(2);
    }
    ExitCode::from(match outcome {
        Ok(finding) => finding.exit_code(),
        Err(_) if process::interrupted() => 130,
        Err(error) => {
            console.error(format_args!("{error:#}"));
            2
        }
    })
}

fn run(cli: Cli, console: Arc<Console>) -> Result<Finding> {
    if cli.verbose {
        console.start_tracing();
    }
    // Left to its first use, a pool that cannot start its threads would panic.
    rayon::ThreadPoolBuilder::new()
        .num_threads(cli.jobs.map_or(0, |jobs| jobs.get().min(256)))
        .build_global()
        .map_err(|_| process::MachineFault::NoProcesses)?;
    // Commands that may wait on the keyboard keep the plain meaning of Ctrl-C, and have nothing to tidy.
    if !matches!(
        cli.command,
        Command::Infer(_)
            | Command::Validate(_)
            | Command::Solve(_)
            | Command::Check(_)
            | Command::Gen(_)
    ) {
        process::watch_interrupts();
    }
    let is_foreign = match &cli.command {
        Command::Import(_) => true,
        Command::Judge(judge) => judge.names_class(),
        _ => false,
    };
    let uncontained = cli.uncontained || (!is_foreign && trust::applies());
    let app = &App {
        env: Environment::new(console.clone(), crate::bundled::BUNDLES, !uncontained)?,
        console,
    };
    let finding = dispatch(cli.command, app);
    app.env.cache.enforce_cap();
    finding
}

fn dispatch(command: Command, app: &App) -> Result<Finding> {
    match command {
        Command::List(command) => command.run(app),
        Command::New(command) => command.run(app),
        Command::Import(command) => command.run(app),
        Command::Build(command) => command.run(app),
        Command::Verify(command) => command.run(app),
        Command::Infer(command) => command.run(app),
        Command::Gen(command) => command.run(app),
        Command::Validate(command) => command.run(app),
        Command::Solve(command) => command.run(app),
        Command::Check(command) => command.run(app),
        Command::Judge(command) => command.run(app),
        Command::Time(command) => command.run(app),
        Command::Compare(command) => command.run(app),
        Command::Stress(command) => command.run(app),
        Command::Audit(command) => command.run(app),
        Command::Harden(command) => command.run(app),
        Command::Export(command) => command.run(app),
        Command::Report(command) => command.run(app),
        Command::Pdf(command) => command.run(app),
        Command::Merge(command) => command.run(app),
        Command::Cache(command) => command.run(app),
        Command::Trust(command) => command.run(app),
        Command::Completions(command) => command.run(app),
        Command::Schema(command) => command.run(app),
        Command::Manual(command) => command.run(app),
    }
}
