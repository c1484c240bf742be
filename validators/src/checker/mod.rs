//! The built-in checkers.

mod lines;
mod mismatch;
mod reals;
mod tokens;

pub use mismatch::Mismatch;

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
