//! What the commands that search have in common, and how they show what they have found.

use super::App;
use super::console::{DOUBTFUL, STRONG, counted, paint, printable};
use anyhow::{Result, bail};
use casewright_problem::Problem;
use casewright_run::files::shell_word;
use casewright_search::{Find, Question, Report};
use serde_json::{Value, json};
use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

const MAX_SECONDS: f64 = 1e7;

/// As much of a text as fits a screen.
const SHOWN_BYTES: usize = 2000;
const SHOWN_LINES: usize = 40;

/// The flags of `stress` and `compare`.
#[derive(clap::Args)]
pub(super) struct Search {
    /// How long to search; shrinking may take as long again
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    pub(super) time: Duration,
    /// End the search after this many inputs, even if it has time left
    #[arg(long = "inputs", value_name = "N")]
    pub(super) most_inputs: Option<usize>,
    /// Any text [default: a new one each time]
    #[arg(long, value_name = "S", allow_hyphen_values = true)]
    pub(super) seed: Option<String>,
    /// Write the input to this file
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
}

/// Parses `--time`.
pub(super) fn seconds(text: &str) -> Result<Duration> {
    match text.strip_suffix('s').unwrap_or(text).parse() {
        Ok(seconds @ 0.0..=MAX_SECONDS) => Ok(Duration::from_secs_f64(seconds)),
        _ => bail!("expected a number of seconds from 0 to {MAX_SECONDS}"),
    }
}

/// A search that is run again should look somewhere new.
pub(super) fn seed_or_fresh(seed: Option<String>) -> String {
    seed.unwrap_or_else(|| (RandomState::new().hash_one(()) % 1_000_000).to_string())
}

fn rate(report: &Report) -> f64 {
    report.inputs as f64 / report.time.as_secs_f64().max(1e-6)
}

pub(super) fn effort(report: &Report, seed: &str) -> String {
    format!(
        "Tried {} in {:.2} s ({:.0} inputs a second) with seed {}",
        counted(report.inputs, "input"),
        report.time.as_secs_f64(),
        rate(report),
        shell_word(seed)
    )
}

/// Says, after finds, which validators have not seen their inputs.
pub(super) fn say_unchecked(app: &App, problem: &Problem, inputs: &str) -> Result<()> {
    if problem.is_unconfirmed && problem.unchecked.is_empty() {
        let line = format!("{inputs} unchecked, and may be invalid: the package has no validator");
        app.say(paint(DOUBTFUL, line))?;
    }
    for rule in problem.unchecked_rules() {
        let line = format!("{inputs} not checked against this rule of the statement: {rule}");
        app.say(paint(DOUBTFUL, printable(&line)))?;
    }
    problem.unchecked.iter().try_for_each(|(source, reason)| {
        let line = format!("{inputs} unchecked, and may be invalid: {source} is not run: {reason}");
        app.say(paint(DOUBTFUL, printable(&line)))
    })
}

/// `details` gives the keys of a find that only one of the commands has.
pub(super) fn json(
    report: &Report,
    seed: &str,
    failed: bool,
    details: impl FnOnce(&Find) -> Value,
) -> Value {
    let describe = |find: &Find| {
        let mut json = details(find);
        json["verdict"] = json!(find.failure.outcome.verdict);
        json["reason"] = json!(find.failure.outcome.reason);
        json["flaky"] = json!(find.flaky);
        json["original_size"] = json!(find.original_size);
        json["input"] = json!(text(&find.failure.candidate.input));
        json
    };
    json!({
        "seed": seed,
        "inputs": report.inputs,
        "inputs_per_second": rate(report),
        "failed": failed,
        "find": report.find.as_ref().map(describe),
    })
}

pub(super) fn text(bytes: &[u8]) -> Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

pub(super) fn input_section(find: &Find) -> String {
    let (input, before) = (&find.failure.candidate.input, find.original_size);
    let title = match input.len() {
        size if size < before => format!("Input ({size} bytes, shrunk from {before})"),
        size => format!("Input ({size} bytes)"),
    };
    section(&title, input)
}

pub(super) fn show_questions(app: &App, questions: &[Question]) -> Result<()> {
    for question in questions {
        let title = format!("Question {}", printable(&question.file));
        app.say(format_args!("\n{}", paint(DOUBTFUL, title)))?;
        for line in question.reason.lines() {
            app.say(printable(line))?;
        }
        let title = format!("Input ({} bytes)", question.input.len());
        app.say(section(&title, &question.input))?;
    }
    if !questions.is_empty() {
        app.say(
            "\nA question is no test. Mend the program or rule the input out, and then delete \
             its file or move it to the tests",
        )?;
    }
    Ok(())
}

/// An empty line, a title, and the start of `bytes`, safe to print.
pub(super) fn section(title: &str, bytes: &[u8]) -> String {
    let start = text(&bytes[..bytes.len().min(SHOWN_BYTES)]);
    let mut lines: Vec<_> = start.lines().take(SHOWN_LINES).map(printable).collect();
    if bytes.is_empty() {
        lines.push("(nothing)".into());
    } else if bytes.len() > SHOWN_BYTES || start.lines().count() > SHOWN_LINES {
        lines.push("…".into());
    }
    format!("\n{}\n{}", paint(STRONG, title), lines.join("\n"))
}
