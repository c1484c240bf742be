//! `harden`

use super::console::{DOUBTFUL, GOOD, counted, paint};
use super::search_options::{seconds, seed_or_fresh};
use super::{App, Finding};
use crate::jury::Jury;
use crate::problem::{self, DEFAULT_SEED};
use crate::search::{Keeper, harden};
use crate::suite::Suite;
use anyhow::Result;
use std::path::PathBuf;
use std::time::Duration;

/// Add tests that reject surviving mutants and wrong solutions, and that reach missed bounds
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright harden my-problem --time 300")]
pub(super) struct Harden {
    /// A problem's folder
    problem: PathBuf,
    /// How long to work; another run goes on from the mutants that this one tested
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    time: Duration,
    /// Any text [default: a new one each time]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Harden {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let (problem, console) = (problem::find(&self.problem)?, &app.console);
        Keeper::folder_of(&problem)?;
        let (jury, seed) = (
            Jury::new(&problem, &app.env),
            seed_or_fresh(self.seed.as_deref()),
        );
        let hardened = harden(
            &jury,
            &Suite::prepare(&jury, DEFAULT_SEED)?,
            &seed,
            self.time,
        )?;
        if self.json {
            console.json(&hardened)?;
        } else {
            console.say(format_args!(
                "{} with seed {seed}",
                paint(
                    GOOD,
                    format_args!("Added {}", counted(hardened.added.len(), "test"))
                )
            ))?;
            hardened.added.iter().try_for_each(|added| {
                console.say(format_args!("  {}: {}", added.test, added.about))
            })?;
            let (tested, rejected) = (hardened.mutants, hardened.mutants_rejected);
            console.say(format_args!(
                "Mutants: {tested} tested, {rejected} rejected, {} with no difference found",
                tested - rejected
            ))?;
            if hardened.mutants_left {
                console
                    .say("More mutants are left to test; run it again, or give it more --time")?;
            }
            hardened
                .open
                .iter()
                .try_for_each(|gap| console.say(paint(DOUBTFUL, gap)))?;
        }
        if crate::process::interrupted() {
            return Err(crate::process::Interrupted.into());
        }
        Ok(Finding::fine_if(hardened.open.is_empty()))
    }
}
