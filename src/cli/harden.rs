//! `harden`

use super::console::{DOUBTFUL, GOOD, counted, paint};
use super::search_options::{seconds, seed_or_fresh};
use super::{App, Finding};
use crate::find;
use anyhow::Result;
use casewright_problem::DEFAULT_SEED;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_run::files::shell_word;
use casewright_run::process::{self, Interrupted};
use casewright_search::{Budget, Context, FolderLock, Hardened, Options, Saver, harden};
use std::path::PathBuf;
use std::time::Duration;

/// Add worst cases, and tests that reach missed bounds or reject wrong solutions and mutants
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright harden my-problem --time 300")]
pub(super) struct Harden {
    /// A problem's folder
    problem: PathBuf,
    /// How long to work; another run goes on from the mutants that this one tested
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// End each search after this many inputs, even if it has time left
    #[arg(long, value_name = "N")]
    inputs: Option<usize>,
    /// The most tests that no wrong solution calls for, over all subtasks and all runs
    #[arg(long, value_name = "N", default_value_t = 280)]
    max_tests: usize,
    /// The most that their inputs may take together
    #[arg(long, value_name = "MB", default_value_t = 256)]
    max_size: u16,
    /// Any text [default: a new one each time]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Harden {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let mut problem = find::problem(&self.problem)?;
        let lock = FolderLock::take(&mut problem)?;
        let jury = Jury::new(&problem, &app.env);
        let suite = Suite::so_far(&jury, DEFAULT_SEED)?;
        let options = Options {
            resumes: self.seed.is_none(),
            defers_faults: true,
            adds_tests: true,
            most_inputs: self.inputs,
            ..Options::default()
        };
        let context = Context::new(&jury, &suite, options)?;
        let budget = Budget {
            tests: self.max_tests,
            bytes: usize::from(self.max_size) << 20,
        };
        let (saver, seed) = (Saver::new(&context, &lock), seed_or_fresh(self.seed));
        let hardened = harden(&context, saver, &seed, self.time, budget)?;
        if self.json {
            app.console.json(&hardened)?;
        } else {
            app.console.say(summary(&hardened, &seed).join("\n"))?;
        }
        // What it had added by then is worth showing, but is no verdict.
        if process::interrupted() {
            return Err(Interrupted.into());
        }
        context.conclude()?;
        Ok(Finding::fine_if(hardened.open.is_empty()))
    }
}

fn summary(hardened: &Hardened, seed: &str) -> Vec<String> {
    let added = format!("Added {}", counted(hardened.added.len(), "test"));
    let mut lines = vec![format!(
        "{} with seed {}",
        paint(GOOD, added),
        shell_word(seed)
    )];
    let tests = hardened.added.iter();
    lines.extend(tests.map(|added| format!("  {}: {}", added.test, added.about)));
    let (tested, rejected) = (hardened.mutants, hardened.mutants_rejected);
    lines.push(format!(
        "Mutants: {tested} tested, {rejected} rejected, {} with no difference found",
        tested - rejected
    ));
    if hardened.mutants_left {
        lines.push("More mutants are left to test; run it again, or give it more --time".into());
    }
    lines.extend(hardened.open.iter().map(|gap| paint(DOUBTFUL, gap)));
    lines
}
