//! All that the rest of the crate knows about one property.

use super::edges::Edges;
use crate::value::Int;

pub(crate) struct Definition {
    pub(crate) keyword: &'static str,
    pub(crate) parameter: Parameter,
    pub(crate) check: Check,
    /// Its line among a statement's limits, where `{name}` and `{argument}` are filled in.
    /// `{topic}` is the name with its Korean particle.
    pub(crate) english: &'static str,
    pub(crate) korean: &'static str,
    /// The C++ function that checks it, and the source that defines that function.
    pub(crate) cpp: Option<(&'static str, &'static str)>,
}

/// What a property needs besides its keyword.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Parameter {
    None,
    /// A number after this sign or word, as in `<= 3` and `from 1`.
    Limit(&'static str),
    /// Some letters of the alphabet, in quotes.
    Letters,
    /// The alphabet itself, which lists pairs.
    Pairs,
}

/// What a property is about, and how to check it. The last argument is that of its [`Parameter`].
#[derive(Clone, Copy)]
pub(crate) enum Check {
    /// Each integer. The message is the rest of a sentence about it.
    Integer(fn(Int) -> Verdict),
    /// Each word. The message is the rest of a sentence about it.
    Word(fn(&[u8], &[u8]) -> Verdict),
    /// The rows of a grid of letters.
    Grid(fn(&[Vec<Int>], &[u8]) -> Verdict),
    /// The rows of a `graph` or `tree`.
    Graph(fn(&Edges<'_>, Int) -> Verdict),
    /// The first two columns of `rows`.
    Points(fn(&[Point]) -> Verdict),
}

pub(crate) type Point = (Int, Int);

pub(crate) type Verdict = Result<(), Breach>;

/// Where and how a property fails to hold.
#[derive(Debug)]
pub(crate) struct Breach {
    pub(crate) row: usize,
    /// The letter of a word, or the column of a grid.
    pub(crate) column: usize,
    pub(crate) message: String,
}

impl Breach {
    pub(super) fn at(row: usize, column: usize, message: impl Into<String>) -> Verdict {
        Err(Self {
            row,
            column,
            message: message.into(),
        })
    }
}
