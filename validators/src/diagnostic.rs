//! A message that points at a place in a file.

use std::fmt;
use unicode_width::UnicodeWidthStr;

/// The most characters shown on each side of the place.
pub(crate) const CONTEXT: usize = 60;

/// The most of a token that a message quotes.
pub(crate) const QUOTED_BYTES: usize = 40;

/// What is wrong and where. It displays as the message, the place and the line with a caret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// The file's name, for the caller to fill in.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The case, from 1, in a file of several.
    pub case: Option<usize>,
    // Boxed to keep small every `Result` that carries a diagnostic.
    before: Box<str>,
    after: Box<str>,
}

impl Diagnostic {
    /// Points at byte `offset` of `source`.
    pub fn at(source: &str, offset: usize, message: impl Into<String>) -> Self {
        let (before, after) = source.split_at(source.floor_char_boundary(offset));
        let line = before.matches('\n').count() + 1;
        let before = before.rsplit('\n').next().unwrap_or_default();
        let column = before.chars().count() + 1;
        Self::between(message.into(), line, column, [before, after])
    }

    /// Points at a line and column, given the text on either side of that place.
    pub(crate) fn between(message: String, line: usize, column: usize, sides: [&str; 2]) -> Self {
        let [before, after] = sides;
        let skipped = before.chars().count().saturating_sub(CONTEXT);
        let mut before = visible(before.chars().skip(skipped));
        if column > CONTEXT + 1 {
            before.insert(0, '…');
        }
        let rest = after.split(['\r', '\n']).next().unwrap_or_default();
        let mut after = visible(rest.chars().take(CONTEXT));
        if rest.chars().nth(CONTEXT).is_some() {
            after.push('…');
        }
        Self {
            message,
            file: "input".into(),
            line,
            column,
            case: None,
            before: before.into(),
            after: after.into(),
        }
    }

    /// The same message about the file `name`.
    #[must_use]
    pub fn in_file(mut self, name: impl fmt::Display) -> Self {
        self.file = name.to_string();
        self
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gutter = " ".repeat(self.line.to_string().len());
        writeln!(out, "{}", self.message)?;
        let Self { line, column, .. } = self;
        write!(out, "{gutter}--> {}:{line}:{column}", self.file)?;
        if let Some(case) = self.case {
            write!(out, " (case {case})")?;
        }
        writeln!(out, "\n{gutter} |")?;
        writeln!(out, "{line} | {}{}", self.before, self.after)?;
        write!(out, "{gutter} | {}^", " ".repeat(self.before.width()))
    }
}

impl std::error::Error for Diagnostic {}

/// Keeps a file's control characters away from the terminal.
fn visible(text: impl Iterator<Item = char>) -> String {
    let replace = |c: char| match c {
        '\t' => ' ',
        _ if c.is_control() => '\u{fffd}',
        _ => c,
    };
    text.map(replace).collect()
}

/// A token from a file, shortened and safe to print.
pub(crate) fn quoted(token: &[u8]) -> String {
    let mut text = String::new();
    for letter in String::from_utf8_lossy(&token[..token.len().min(QUOTED_BYTES)]).chars() {
        if letter.is_control() {
            text.extend(letter.escape_default());
        } else {
            text.push(letter);
        }
    }
    if token.len() > QUOTED_BYTES {
        text.push('…');
    }
    format!("`{text}`")
}

/// The end of a message about the unknown `word`: the closest of the `known` words, or else all of them.
pub fn did_you_mean<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let mut known: Vec<_> = known.into_iter().filter(|name| !name.is_empty()).collect();
    known.dedup();
    let typed: String = word.to_lowercase().chars().take(100).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&typed, &name.to_lowercase());
    let close = |name: &&&str| {
        distance(name) <= (typed.len() + 1) / 3 || (typed.len() > 3 && name.starts_with(&typed))
    };
    match known.iter().filter(close).min_by_key(|name| distance(name)) {
        Some(name) => format!("; did you mean `{name}`?"),
        None if known.is_empty() => String::new(),
        None if let [only] = known[..] => format!("; there is only {only}"),
        None => format!("; there are {}", known.join(", ")),
    }
}
