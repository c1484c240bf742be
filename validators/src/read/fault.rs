//! What can be wrong with an input.

use crate::diagnostic::Diagnostic;
use crate::tree::Slot;
use std::fmt;

/// Why an input is invalid.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The rule that it breaks.
    pub rule: Rule,
    /// The message and the place.
    pub diagnostic: Diagnostic,
}

/// One demand of a format.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The canonical layout.
    Layout,
    /// The right number of lines, of tokens on each, and the right fixed text.
    Structure,
    /// A number is spelled plainly, with the right decimals; a word keeps to its alphabet.
    Spelling(Slot),
    /// A lower bound.
    Low(Slot),
    /// An upper bound.
    High(Slot),
    /// A limit on a sum.
    Total(Slot),
    /// Elements or rows differ.
    Distinct(Slot),
    /// Elements are in order.
    Sorted(Slot),
    /// A graph has no loop and no edge twice.
    Simple(Slot),
    /// A graph is connected.
    Connected(Slot),
    /// A graph has no cycle.
    Acyclic(Slot),
    /// The `require` with this condition.
    Require(String),
    /// Every formula has a value.
    Arithmetic,
}

/// A harmless departure from the canonical bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "`Display` describes each")]
pub enum Layout {
    ByteOrderMark,
    Utf16,
    Crlf,
    CarriageReturn,
    Tab,
    NoBreakSpace,
    UnusualSpace,
    LeadingSpace,
    ExtraSpace,
    TrailingSpace,
    BlankLine,
    MissingEmptyLine,
    NoFinalNewline,
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::ByteOrderMark => "a byte-order mark",
            Self::Utf16 => "UTF-16, as PowerShell redirection saves it",
            Self::Crlf => "CRLF line ends",
            Self::CarriageReturn => "CR line ends",
            Self::Tab => "a tab",
            Self::NoBreakSpace => "a no-break space",
            Self::UnusualSpace => "an unusual or invisible space",
            Self::LeadingSpace => "a leading space",
            Self::ExtraSpace => "more than one space between values",
            Self::TrailingSpace => "a trailing space",
            Self::BlankLine => "a blank line",
            Self::MissingEmptyLine => "the empty line of an empty list is missing",
            Self::NoFinalNewline => "no final newline",
        })
    }
}

/// The first place where an input has one kind of [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// The kind.
    pub layout: Layout,
    /// The line, from 1.
    pub line: usize,
}

impl fmt::Display for Note {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}, line {}", self.layout, self.line)
    }
}

/// A token, found by counting, so that reading need not remember where each one was.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Place {
    pub(super) line: usize,
    /// Lines with tokens to move down from there.
    pub(super) below: usize,
    pub(super) token: usize,
    pub(super) letter: usize,
}

/// How many tokens a line should have had.
#[derive(Debug)]
pub(super) struct Expectation {
    pub(super) count: usize,
    /// Completes "line 3 has 2 values where ...".
    pub(super) wording: String,
    /// The width, if the line is a row of a grid of letters.
    pub(super) letters: Option<usize>,
}

/// A fault whose place has not been looked up yet.
#[derive(Debug)]
pub(super) struct Objection {
    pub(super) rule: Rule,
    pub(super) message: String,
    pub(super) place: Place,
    /// A wrong count on the line explains more than the token at which it came to light.
    pub(super) expectation: Option<Expectation>,
    /// Whether the file ended before a line.
    pub(super) ended: bool,
}

pub(super) type Checked<T> = Result<T, Box<Objection>>;

pub(super) fn object(rule: Rule, place: Place, message: String) -> Box<Objection> {
    Box::new(Objection {
        rule,
        message,
        place,
        expectation: None,
        ended: false,
    })
}
