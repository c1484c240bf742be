//! Standard output for data, standard error for everything else, and colour only on a terminal.

use super::App;
use anstyle::{AnsiColor, Style};
use anyhow::{Context, Result};
use casewright_problem::Verdict;
use casewright_run::progress::Progress;
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::Arc;
use unicode_width::UnicodeWidthStr;

pub(super) const GOOD: Style = AnsiColor::Green.on_default().bold();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const DOUBTFUL: Style = AnsiColor::Yellow.on_default().bold();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();

pub(super) fn paint(style: Style, text: impl Display) -> String {
    format!("{style}{text}{style:#}")
}

pub(super) fn verdict_style(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Accepted => GOOD,
        Verdict::WrongAnswer | Verdict::CompileError => BAD,
        _ => DOUBTFUL,
    }
}

/// Someone else's text, which must not steer the terminal.
pub(super) fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// A column of a table. Its width is counted as a terminal shows it, where a Korean letter takes two places.
#[derive(Clone, Copy)]
pub(super) struct Column(usize);

impl Column {
    pub(super) fn fitting(cells: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let widths = cells.into_iter().map(|it| printable(it.as_ref()).width());
        Self(widths.max().unwrap_or(0))
    }

    pub(super) fn pad(self, cell: &str) -> String {
        let cell = printable(cell);
        let room = self.0.saturating_sub(cell.width());
        cell + &" ".repeat(room)
    }
}

/// "1 test", "2 tests".
pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

pub(super) struct Console {
    bar: ProgressBar,
}

impl Console {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{prefix}{msg} {wide_bar} {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::no_length().with_style(style),
        }
    }

    pub(super) fn clear(&self) {
        self.bar.finish_and_clear();
    }

    /// What stands before every progress bar from now on.
    pub(super) fn set_stage(&self, text: String) {
        self.bar.set_prefix(text);
    }

    /// Shows each command that is run and each cache hit, above the progress bar.
    pub(super) fn start_tracing(self: &Arc<Self>) {
        let console = self.clone();
        let subscriber = tracing_subscriber::fmt()
            .with_max_level(tracing::Level::DEBUG)
            .with_writer(move || Log(console.clone()))
            .with_timer(tracing_subscriber::fmt::time::uptime())
            .with_level(false)
            .with_target(false);
        // This fails only if the program that embeds the tool has a subscriber of its own.
        let _ = subscriber.try_init();
    }

    pub(super) fn error(&self, message: impl Display) {
        self.aside(BAD, "error", message);
    }

    fn aside(&self, style: Style, label: &str, message: impl Display) {
        let write = || writeln!(anstream::stderr(), "{}: {message}", paint(style, label));
        // There is nowhere left to report that standard error is closed.
        let _ = self.bar.suspend(write);
    }
}

impl App {
    pub(super) fn error(&self, message: impl Display) {
        self.console.error(message);
    }

    /// A line of a command's result, unless that is wanted as JSON.
    pub(super) fn say(&self, text: impl Display) -> Result<()> {
        if self.is_json {
            return Ok(());
        }
        self.console.clear();
        unless_closed(writeln!(anstream::stdout(), "{text}"))
    }

    /// A command's result, if that is wanted as JSON.
    pub(super) fn json(&self, value: &impl serde::Serialize) -> Result<()> {
        if !self.is_json {
            return Ok(());
        }
        self.data((serde_json::to_string_pretty(value)? + "\n").as_bytes())
    }

    /// Bytes exactly as they are.
    pub(super) fn data(&self, bytes: &[u8]) -> Result<()> {
        self.console.clear();
        let mut stdout = io::stdout().lock();
        unless_closed(stdout.write_all(bytes).and_then(|()| stdout.flush()))
    }

    pub(super) fn note(&self, message: impl Display) {
        self.console.note(&message.to_string());
    }

    pub(super) fn warn(&self, message: impl Display) {
        self.console.warn(&message.to_string());
    }

    pub(super) fn warn_of_each(&self, messages: impl IntoIterator<Item: Display>) {
        messages.into_iter().for_each(|message| self.warn(message));
    }
}

/// A reader that has left, as `head` does, changes neither the work nor the exit code.
fn unless_closed(written: io::Result<()>) -> Result<()> {
    match written {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

struct Log(Arc<Console>);

impl Write for Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        // There is nowhere left to report that standard error is closed.
        let _ = self.0.bar.suspend(|| io::stderr().write_all(line));
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Progress for Console {
    fn begin(&self, label: &str, total: usize) {
        self.bar.reset();
        self.bar.set_length(total as u64);
        self.bar.set_message(printable(label));
    }

    fn step(&self) {
        self.bar.inc(1);
    }

    fn note(&self, message: &str) {
        self.aside(STRONG, "note", message);
    }

    fn warn(&self, message: &str) {
        self.aside(DOUBTFUL, "warning", message);
    }
}
