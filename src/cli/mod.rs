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
mod here;
mod holes;
mod import;
mod infer;
mod judge;
mod judge_table;
mod judge_tally;
mod knowledge;
mod list;
mod merge;
mod new;
mod operand;
mod pdf;
mod report;
mod run;
mod samples;
mod search;
mod stress;
mod subject;
mod support;
mod time;
mod trust;
mod validate;
mod verify;
mod watch;

use anyhow::Result;
use casewright_packages::import::Depth;
use casewright_run::process;
use casewright_run::program::Environment;
use clap::{Arg, ArgAction, CommandFactory, FromArgMatches, Parser, Subcommand};
use console::Console;
use std::num::NonZeroUsize;
use std::process::ExitCode;
use std::sync::Arc;

/// Builds online-judge test data from one description of the input, and shows that it catches wrong solutions.
///
/// PROBLEM is a folder or a bundled name, and for most commands may be a contest. Inside its folder it may be left out. `judge`, `audit`, `stress`, `time` and `report` also
/// take another tool's package, or a folder of them. The exit code is 0 if all is well, 1 if the thing examined is wrong, and 2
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
    /// Multiply the time limits by this, on a machine that is slower than the judge's
    #[arg(long, global = true, value_name = "F", display_order = 103)]
    #[arg(env = "CASEWRIGHT_TIME_FACTOR", hide_env_values = true, value_parser = subject::time_factor)]
    time_factor: Option<f64>,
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
    Run(run::Run),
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
    /// Help an editor with input.format and with recipes, as a language server
    #[command(after_help = "Example, as an editor starts it:\n  casewright lsp")]
    Lsp {
        /// Some editors pass this. There is no other way to talk
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Print shell completions
    #[command(after_help = "Example:\n  source <(casewright completions bash)")]
    Completions {
        /// The shell to complete for
        shell: clap_complete::Shell,
    },
    /// Print the JSON Schema of problem.toml, for editors
    #[command(after_help = "Example:\n  casewright schema > problem.schema.json")]
    Schema,
    /// Print the man page
    #[command(after_help = "Example:\n  casewright manual | man -l -")]
    Manual,
}

impl Command {
    /// How much it has to know of another tool's package. `None` if it takes none.
    fn depth(&self) -> Option<Depth> {
        match self {
            Self::Judge(_) | Self::Run(_) | Self::Time(_) | Self::Solve(_) | Self::Check(_) => {
                Some(Depth::Judging)
            }
            Self::Audit(_) | Self::Stress(_) | Self::Report(_) => Some(Depth::Searching),
            Self::Harden(_) => Some(Depth::Adding),
            Self::Gen(command) => Some(command.depth()),
            _ => None,
        }
    }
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
    /// Whether the result is wanted as JSON, in place of text.
    is_json: bool,
    /// What every time limit is multiplied by.
    time_factor: f64,
    packages: subject::Packages,
}

/// The flag of the commands that can print JSON. [`App::is_json`] holds its value.
fn json_flag() -> Arg {
    let flag = Arg::new("json").long("json").action(ArgAction::SetTrue);
    flag.help("Print JSON")
}

/// Runs the command that the process's arguments name.
pub(crate) fn main() -> ExitCode {
    process::serve_if_supervisor();
    let words = here::with_problem(std::env::args_os().collect(), Cli::command);
    let words = generator_flags::set_apart(words, Cli::command);
    let matches = Cli::command().get_matches_from(words);
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let flags = matches.subcommand().map_or(&matches, |(_, flags)| flags);
    let is_json = matches!(flags.try_get_one("json"), Ok(Some(&true)));
    let console = Arc::new(Console::new());
    let outcome = run(cli, is_json, console.clone());
    console.clear();
    match (outcome, process::MachineFault::raised()) {
        (_, Some(fault)) => console.error(fault),
        (Ok(finding), None) => return finding.exit_code().into(),
        (Err(_), None) if process::interrupted() => return ExitCode::from(130),
        (Err(error), None) => console.error(format_args!("{error:#}")),
    }
    Finding::Incomplete.exit_code().into()
}

fn run(cli: Cli, is_json: bool, console: Arc<Console>) -> Result<Finding> {
    if cli.verbose {
        console.start_tracing();
    }
    // Left to its first use, a pool that cannot start its threads would panic.
    rayon::ThreadPoolBuilder::new()
        .num_threads(cli.jobs.map_or(0, |jobs| jobs.get().min(256)))
        .build_global()
        .map_err(|_| process::MachineFault::NoProcesses)?;
    // Commands that may wait on the keyboard keep the plain meaning of Ctrl-C, and have nothing to tidy.
    use Command::{Check, Gen, Infer, Lsp, Run, Solve, Validate};
    if !matches!(
        cli.command,
        Infer(_) | Validate(_) | Solve(_) | Check(_) | Gen(_) | Run(_) | Lsp { .. }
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
        env: Environment::new(console.clone(), casewright_bundled::BUNDLES, !uncontained)?,
        console,
        is_json,
        time_factor: cli.time_factor.unwrap_or(1.0),
        packages: subject::Packages {
            depth: cli.command.depth(),
            rests_on_trust: uncontained && !cli.uncontained,
            opened: Default::default(),
        },
    };
    if app.packages.depth.is_some() && app.time_factor != 1.0 {
        app.note(format!("time limits are multiplied by {}", app.time_factor));
    }
    let finding = dispatch(cli.command, app);
    app.env.cache.enforce_cap();
    finding
}

fn dispatch(command: Command, app: &App) -> Result<Finding> {
    let print = |bytes: &[u8]| app.data(bytes).map(|()| Finding::Fine);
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
        Command::Run(command) => command.run(app),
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
        Command::Lsp { .. } => casewright_editor::serve().map(|()| Finding::Fine),
        Command::Completions { shell } => print(&support::completions(shell)),
        Command::Schema => print(casewright_problem::schema()?.as_bytes()),
        Command::Manual => print(&support::manual()?),
    }
}
