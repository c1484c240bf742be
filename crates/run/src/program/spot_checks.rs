//! Chooses the warm runs that are repeated as ordinary ones: a steady share, and the first with each kind of output.
//!
//! A mistake often sits in a branch of its own, such as the one that prints `-1`, so a new kind of output is where a
//! difference is likeliest.

use crate::process::Run;
use parking_lot::Mutex;
use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// A program that prints words of its input has no end of them, so only this many count as kinds.
const MAX_WORDS: usize = 16;

#[derive(Default)]
pub(super) struct SpotChecks {
    runs: AtomicUsize,
    seen: Mutex<Seen>,
}

#[derive(Default)]
struct Seen {
    shapes: HashSet<Shape>,
    words: HashSet<Vec<u8>>,
}

/// What an output is like, apart from its values.
#[derive(PartialEq, Eq, Hash)]
struct Shape {
    start: Start,
    has_several_tokens: bool,
    ends_its_line: bool,
    has_stderr: bool,
}

/// The first token of an output.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Start {
    Nothing,
    Zero,
    MinusOne,
    Negative,
    Positive,
    Word,
}

impl Start {
    fn of(token: &[u8]) -> Self {
        match token {
            [] => Self::Nothing,
            b"0" => Self::Zero,
            b"-1" => Self::MinusOne,
            [b'-', b'0'..=b'9', ..] => Self::Negative,
            [b'0'..=b'9', ..] => Self::Positive,
            _ => Self::Word,
        }
    }
}

impl SpotChecks {
    /// Counts a warm run, and says whether to repeat it. One in `spacing` is repeated whatever its output.
    pub(super) fn is_due(&self, run: &Run, spacing: usize) -> bool {
        let pieces = run.stdout.split(u8::is_ascii_whitespace);
        let mut tokens = pieces.filter(|token| !token.is_empty());
        let first = tokens.next().unwrap_or_default();
        let start = Start::of(first);
        let shape = Shape {
            start,
            has_several_tokens: tokens.next().is_some(),
            ends_its_line: run.stdout.ends_with(b"\n"),
            has_stderr: !run.stderr.is_empty(),
        };
        let mut seen = self.seen.lock();
        let is_new_shape = seen.shapes.insert(shape);
        let is_new_word =
            start == Start::Word && seen.words.len() < MAX_WORDS && seen.words.insert(first.into());
        let is_its_turn = self.runs.fetch_add(1, Relaxed).is_multiple_of(spacing);
        is_new_shape || is_new_word || is_its_turn
    }
}
