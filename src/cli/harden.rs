//! `harden`

use super::console::{DOUBTFUL, GOOD, counted, paint};
use super::search::{say_unchecked, seconds, seed_or_fresh, show_questions};
use super::{App, Finding, json_flag};
use anyhow::Result;
use casewright_problem::DEFAULT_SEED;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_run::files::shell_word;
use casewright_run::process;
use casewright_search::{Budget, Context, FolderLock, Hardened, Options, Saver, harden};
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

/// Add worst cases, and tests that reach missed bounds or reject wrong solutions and mutants
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright harden my-problem --time 300")]
#[command(arg = json_flag())]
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
}

impl Harden {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let mut problem = app.problem(&self.problem)?;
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
        let saver = Saver::new(&context, &lock)?;
        let seed = seed_or_fresh(self.seed);
        let hardened = harden(&context, saver, &seed, self.time, budget)?;
        let mut json = json!(hardened);
        app.annotate(&mut json, &self.problem);
        json["unchecked"] = json!(problem.unchecked);
        app.json(&json)?;
        show(app, &hardened, &seed)?;
        say_unchecked(app, &problem, "The inputs that were found are")?;
        // What it had added by then is worth showing, but is no verdict.
        process::check_interrupt()?;
        let is_done = hardened.open.is_empty() && hardened.questions.is_empty();
        Ok(Finding::fine_if(is_done))
    }
}

fn show(app: &App, hardened: &Hardened, seed: &str) -> Result<()> {
    let added = format!("Added {}", counted(hardened.added.len(), "test"));
    let seed = shell_word(seed);
    app.say(format_args!("{} with seed {seed}", paint(GOOD, added)))?;
    for added in &hardened.added {
        app.say(format_args!("  {}: {}", added.test, added.about))?;
    }
    let (tested, rejected) = (hardened.mutants, hardened.mutants_rejected);
    app.say(format_args!(
        "Mutants: {tested} tested, {rejected} rejected, {} with no difference found",
        tested - rejected
    ))?;
    if hardened.mutants_left {
        app.say("More mutants are left to test; run it again, or give it more --time")?;
    }
    let mut gaps = hardened.open.iter();
    gaps.try_for_each(|gap| app.say(paint(DOUBTFUL, gap)))?;
    show_questions(app, &hardened.questions)
}
