//! How `stress` and `compare` show what they have found.

use super::console::{STRONG, counted, paint, printable};
use casewright_run::files::shell_word;
use casewright_search::{Find, Report};
use serde_json::{Value, json};
use std::borrow::Cow;

/// As much of a text as fits a screen.
const SHOWN_BYTES: usize = 2000;
const SHOWN_LINES: usize = 40;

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

pub(super) fn json(report: &Report, seed: &str, failed: bool, find: Option<&Value>) -> Value {
    json!({
        "seed": seed,
        "inputs": report.inputs,
        "inputs_per_second": rate(report),
        "failed": failed,
        "find": find,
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
