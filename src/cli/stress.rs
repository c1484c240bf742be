//! `stress`

use super::console::{BAD, GOOD, STRONG, counted, paint, verdict_style};
use super::search_options::{seconds, seed_or_fresh};
use super::{App, Finding};
use crate::files::{self, shell_word};
use crate::jury::Jury;
use crate::problem::{self, DEFAULT_SEED, FORMAT, Verdict};
use crate::progress::Progress;
use crate::search::{Find, Keeper, Target, slowest, stress};
use crate::suite::Suite;
use anyhow::Result;
use serde_json::json;
use std::path::PathBuf;
use std::time::Duration;

/// Search for an input on which a solution fails, and shrink it
#[derive(clap::Args)]
#[command(after_help = "Examples:
  casewright stress castle-defense mine.cpp --out hack.in
  casewright stress brick-breaker mine.py --slowest --time 60")]
pub(super) struct Stress {
    /// A folder or a bundled name
    problem: PathBuf,
    /// The solution to test
    source: PathBuf,
    /// How long to search; shrinking may take as long again
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time: Duration,
    /// Any text [default: a new one each time]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    seed: Option<String>,
    /// Write the input to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Climb toward the input that costs the most time or memory
    #[arg(long)]
    slowest: bool,
    /// Add the input to the problem's tests
    #[arg(long)]
    save: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Stress {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let (problem, console) = (problem::find(&self.problem)?, &app.console);
        self.out
            .iter()
            .try_for_each(|out| problem.ensure_replaceable(out))?;
        if self.save {
            Keeper::folder_of(&problem)?;
        }
        if problem.format.is_none() {
            console.note(&format!(
                "without an {FORMAT}, inputs come from the generators alone and are not shrunk"
            ));
        }
        let (jury, source, seed) = (
            Jury::new(&problem, &app.env),
            problem.source(&self.source)?,
            seed_or_fresh(self.seed.as_deref()),
        );
        let (target, suite) = rayon::join(
            || Target::compile(&jury, &source),
            || Suite::prepare(&jury, DEFAULT_SEED),
        );
        let (target, suite) = (target?, suite?);
        let search =
            if self.slowest { slowest } else { stress }(&jury, &suite, &target, &seed, self.time)?;
        let (find, rate) = (
            search.find.as_ref(),
            search.inputs as f64 / search.time.as_secs_f64().max(1e-6),
        );
        let failed = find.is_some_and(|find| find.outcome.verdict != Verdict::Accepted);
        if !self.json {
            let (inputs, seconds) = (counted(search.inputs, "input"), search.time.as_secs_f64());
            console.say(format_args!(
                "Tried {inputs} in {seconds:.2} s ({rate:.0} inputs a second) with seed {}",
                shell_word(&seed)
            ))?;
            find.map_or_else(
                || Ok(console.say(paint(GOOD, "No failing input found"))?),
                |find| self.show(app, find),
            )?;
        }
        if let Some((find, out)) = find.zip(self.out.as_ref()) {
            files::write_atomically(out, &find.test.input)?;
        }
        let mut saved = None;
        if let Some(find) = find.filter(|_| self.save) {
            let file = self
                .source
                .file_name()
                .unwrap_or_default()
                .to_string_lossy();
            let about = if failed {
                format!("Rejects {file}: {}", find.outcome.verdict)
            } else {
                format!("The costliest input found for {file}")
            };
            let name = Keeper::new(&jury, &suite.lock)?.keep(
                &find.test,
                file.split('.').next().unwrap_or_default(),
                &about,
            )?;
            console.note(&format!("the input is the test {name}"));
            saved = Some(name);
        }
        if self.json {
            let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
            let find = find.map(|Find { test, outcome, output, original_size, flaky }| {
                json!({
                    "verdict": outcome.verdict, "reason": outcome.reason, "seconds": outcome.seconds, "memory": outcome.memory,
                    "flaky": flaky, "original_size": original_size,
                    "input": text(&test.input), "expected": text(&test.answer), "actual": text(output), "saved": saved,
                })
            });
            console.json(&json!({ "seed": seed, "inputs": search.inputs, "inputs_per_second": rate, "failed": failed, "find": find }))?;
        }
        Ok(Finding::fine_if(!failed))
    }

    fn show(
        &self,
        app: &App,
        Find {
            test,
            outcome,
            output,
            original_size,
            flaky,
        }: &Find,
    ) -> Result<()> {
        let (console, verdict) = (
            &app.console,
            paint(verdict_style(outcome.verdict), outcome.verdict),
        );
        let cost = format!(
            "{:.2} s, {} MB",
            outcome.seconds,
            outcome.memory.div_ceil(1 << 20)
        );
        match outcome.verdict {
            Verdict::Accepted => console.say(format_args!(
                "{verdict} on the costliest input found: {cost}"
            ))?,
            Verdict::TimeLimit | Verdict::MemoryLimit => {
                console.say(format_args!("{verdict}: {} ({cost})", outcome.reason))?
            }
            _ => console.say(format_args!("{verdict}: {}", outcome.reason))?,
        }
        if *flaky {
            console.say(format_args!(
                "The solution is {}: it does not always fail on this input, which is therefore not shrunk",
                paint(BAD, "flaky")
            ))?;
        }
        let size = test.input.len();
        let shrunk = if size < *original_size {
            format!(", shrunk from {original_size}")
        } else {
            String::new()
        };
        let mut sections = vec![(format!("Input ({size} bytes{shrunk})"), &test.input)];
        if outcome.verdict != Verdict::Accepted {
            sections.extend([
                ("Expected output".into(), &test.answer),
                ("Actual output".into(), output),
            ]);
        }
        for (title, bytes) in sections {
            console.say(format_args!(
                "\n{}\n{}",
                paint(STRONG, title),
                excerpt(bytes)
            ))?;
        }
        Ok(())
    }
}

/// As much as fits a screen, safe to print.
fn excerpt(bytes: &[u8]) -> String {
    let text = String::from_utf8_lossy(&bytes[..bytes.len().min(2000)]);
    let lines: Vec<String> = text
        .lines()
        .take(40)
        .map(|line| line.replace(char::is_control, " "))
        .collect();
    let cut = bytes.len() > 2000 || text.lines().count() > lines.len();
    if bytes.is_empty() {
        "(nothing)".into()
    } else {
        lines.join("\n") + if cut { "\n…" } else { "" }
    }
}
