//! What can be wrong with an input.

use crate::diagnostic::Diagnostic;
use crate::format::{Property, Slot};
use std::{fmt, io};

/// Why an input is invalid.
#[derive(Clone, Debug)]
pub struct Fault {
    /// The rule that it breaks.
    pub rule: Rule,
    /// The message and the place.
    pub diagnostic: Diagnostic,
}

impl Fault {
    /// Whether the input may be valid after all, since a formula takes too many steps to tell.
    pub fn is_undecided(&self) -> bool {
        self.diagnostic.undecided
    }
}

/// Why an input was not read to its end.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// Its source failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It breaks a rule.
    #[error("{}", .0.diagnostic)]
    Fault(Box<Fault>),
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
    /// The `require` or constraint with this condition, or a [property](Self::of_property).
    Require(String),
    /// Every formula has a value.
    Arithmetic,
}

impl Rule {
    /// The rule that an input breaks if the variable, grid or table `name` lacks `property`.
    pub fn of_property(property: Property, slot: Slot, name: &str) -> Self {
        match property {
            Property::Simple => Self::Simple(slot),
            Property::Connected => Self::Connected(slot),
            Property::Acyclic => Self::Acyclic(slot),
            _ => Self::Require(format!("{name} {}", property.keyword())),
        }
    }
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
