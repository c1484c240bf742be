//! A file as the editor has it, and places in it as the protocol counts them.

use casewright_problem::MANIFEST;
use casewright_validators::Diagnostic;
use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// Both count from 0, and `character` counts the units of UTF-16.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
pub(crate) struct Position {
    pub(crate) line: usize,
    pub(crate) character: usize,
}

#[derive(Debug, PartialEq, Serialize)]
pub(crate) struct Range {
    pub(crate) start: Position,
    pub(crate) end: Position,
}

pub(crate) struct Document {
    /// `None` if it is no file on this machine, as a new buffer is not.
    pub(crate) path: Option<PathBuf>,
    /// Its lines end in LF, which moves no position.
    pub(crate) text: String,
}

impl Document {
    pub(crate) fn new(uri: &str, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}');
        Self {
            path: path_of(uri),
            text: text.replace("\r\n", "\n").replace('\r', "\n"),
        }
    }

    pub(crate) fn is_manifest(&self) -> bool {
        self.path.as_ref().is_some_and(|it| it.ends_with(MANIFEST))
    }

    fn line(&self, index: usize) -> &str {
        self.text.lines().nth(index).unwrap_or_default()
    }

    /// The line of a position, before and after it.
    pub(crate) fn around(&self, position: Position) -> (&str, &str) {
        let line = self.line(position.line);
        let mut units = 0;
        let is_past = |letter: char| {
            units += letter.len_utf16();
            units > position.character
        };
        line.split_at(line.find(is_past).unwrap_or(line.len()))
    }

    /// The word that a diagnostic points at, or else one letter.
    pub(crate) fn range_of(&self, diagnostic: &Diagnostic) -> Range {
        let line = diagnostic.line - 1;
        let mut letters = self.line(line).chars();
        let before = letters.by_ref().take(diagnostic.column - 1);
        let character = before.map(char::len_utf16).sum();
        let length = letters.take_while(|&it| is_in_word(it)).count().max(1);
        Range {
            start: Position { line, character },
            end: Position {
                line,
                character: character + length,
            },
        }
    }
}

pub(crate) fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

fn path_of(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file://")?)
        .decode_utf8()
        .ok()?;
    // There a slash stands before the drive.
    let path = if cfg!(windows) {
        path.trim_start_matches('/')
    } else {
        &path
    };
    Some(path.into())
}
