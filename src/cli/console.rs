//! Standard output for data, standard error for everything else, and colour only on a terminal.

use crate::problem::Verdict;
use crate::progress::Progress;
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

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

/// "1 test", "2 tests".
pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

pub(super) struct Console {
    bar: ProgressBar,
    closed: AtomicBool,
}

impl Console {
    pub(super) fn new() -> Self {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        Self {
            bar: ProgressBar::no_length().with_style(style),
            closed: AtomicBool::new(false),
        }
    }

    pub(super) fn clear(&self) {
        self.bar.finish_and_clear();
    }

    /// A line of a command's result.
    pub(super) fn say(&self, text: impl Display) -> io::Result<()> {
        self.clear();
        writeln!(anstream::stdout(), "{text}").map_err(|error| self.unwritable(&error))
    }

    /// Bytes exactly as they are.
    pub(super) fn data(&self, bytes: &[u8]) -> io::Result<()> {
        self.clear();
        let mut stdout = io::stdout().lock();
        stdout
            .write_all(bytes)
            .and_then(|()| stdout.flush())
            .map_err(|error| self.unwritable(&error))
    }

    fn unwritable(&self, error: &io::Error) -> io::Error {
        self.closed
            .store(error.kind() == io::ErrorKind::BrokenPipe, Ordering::Relaxed);
        io::Error::new(
            error.kind(),
            format!("cannot write to standard output: {error}"),
        )
    }

    /// Whether the reader of standard output has left, as `head` does. Any other broken pipe is a real failure.
    pub(super) fn is_closed(&self) -> bool {
        self.closed.load(Ordering::Relaxed)
    }

    pub(super) fn json(&self, value: &impl serde::Serialize) -> Result<()> {
        Ok(self.data((serde_json::to_string_pretty(value)? + "\n").as_bytes())?)
    }

    pub(super) fn error(&self, message: impl Display) {
        self.aside(BAD, "error", message);
    }

    fn aside(&self, style: Style, label: &str, message: impl Display) {
        // There is nowhere left to report that standard error is closed.
        let _ = self
            .bar
            .suspend(|| writeln!(anstream::stderr(), "{}: {message}", paint(style, label)));
    }
}

impl Progress for Console {
    fn begin(&self, label: &str, total: usize) {
        self.bar.reset();
        self.bar.set_length(total as u64);
        self.bar.set_message(label.to_owned());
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
