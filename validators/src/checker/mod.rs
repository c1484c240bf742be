//! The built-in checkers, and what they say about a wrong output.

mod lines;
mod reals;
mod tokens;

use crate::diagnostic::{QUOTED_BYTES, quoted};

/// A way to compare an output with the answer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Checker {
    /// The same tokens, whatever the white space between them.
    Tokens,
    /// The same bytes, except that the final newline may be missing.
    Exact,
    /// The same lines, whatever the white space at the end of each and of the whole.
    Lines,
    /// The same tokens, whatever their ASCII case.
    CaseBlind,
    /// The same tokens, where `#1`, `#2`, ... begin the cases that a message names.
    Cases,
    /// The same tokens, but a real may be off by either tolerance. No other whole number passes
    /// for an answer that is written as an integer.
    Floats {
        /// The largest difference.
        absolute: f64,
        /// The largest difference as a share of the answer.
        relative: f64,
    },
}

impl Checker {
    /// Accepts `output`, or says where and how it differs from `answer`. O(n), with no allocation
    /// on success.
    pub fn check(self, output: &[u8], answer: &[u8]) -> Result<(), Mismatch> {
        match self {
            Self::Exact => lines::exact(output, answer),
            Self::Lines => lines::trimmed(output, answer),
            Self::Tokens | Self::Cases => {
                tokens::compare(output, answer, self == Self::Cases, |_, _| false)
            }
            Self::CaseBlind => tokens::compare(output, answer, false, <[u8]>::eq_ignore_ascii_case),
            Self::Floats { absolute, relative } => {
                let close = |found: &[u8], expected: &[u8]| {
                    reals::close(found, expected, absolute, relative)
                };
                tokens::compare(output, answer, false, close)
            }
        }
    }

    /// Refuses an answer that could only come of a fault in the reference: under `Floats`, one
    /// with a number that is not finite, as C, Java, Python or Rust prints it.
    pub fn check_answer(self, answer: &[u8]) -> Result<(), Mismatch> {
        match self {
            Self::Floats { .. } => reals::all_finite(answer),
            _ => Ok(()),
        }
    }
}

/// Where and how an output or an answer is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Mismatch(String);

/// The line, from 1, that `position` lies on.
fn line_at(text: &[u8], position: usize) -> usize {
    text[..position].split(|&byte| byte == b'\n').count()
}

fn common_prefix(a: &[u8], b: &[u8], same: impl Fn(&[u8], &[u8]) -> bool) -> usize {
    let pairs = a.chunks(1).zip(b.chunks(1));
    pairs.take_while(|(a, b)| a == b || same(a, b)).count()
}

/// Two texts that first differ at byte `common`. If that is too far in to be quoted from the
/// start, says which letter it is, and quotes from just before it.
fn expected_and_found(expected: &[u8], found: &[u8], common: usize) -> String {
    if common < QUOTED_BYTES {
        return format!("expected {}, found {}", quoted(expected), quoted(found));
    }
    let begins_letter = |byte: &u8| !(0x80..0xc0).contains(byte);
    let lead = expected[..=common - 10].iter().rposition(begins_letter);
    let start = lead.unwrap_or(0);
    // The end of the text counts as one more letter.
    let up_to_difference = expected.iter().chain(b" ").take(common + 1);
    let letter = up_to_difference.filter(|byte| begins_letter(byte)).count();
    let [expected, found] =
        [expected, found].map(|text| quoted(&text[start..]).replacen('`', "`…", 1));
    format!("at letter {letter}, expected {expected}, found {found}")
}
