//! Tokens that are numbers with marks between them, such as `23:59` or `3+4`.

use super::Extent;
use casewright_validators::Int;

const MAX_PARTS: usize = 15;
const MAX_LENGTH: usize = 18;

/// What has been seen at one position of such tokens, or what is claimed of it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Marks(String),
    /// One mark, which is not always the same. They are sorted.
    AnyMark(Vec<u8>),
    Number(Digits),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Digits {
    pub(crate) values: Extent,
    pub(crate) widths: Extent,
    /// The widths of the numbers that began with a needless zero.
    pub(crate) padded: Extent,
}

fn runs(token: &[u8]) -> impl Iterator<Item = &[u8]> {
    token.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit())
}

/// The parts of a first token, with no values yet. `None` unless it has two numbers and no letter.
pub(super) fn of(token: &[u8]) -> Option<Vec<Part>> {
    let part = |run: &[u8]| match run[0] {
        b'0'..=b'9' => Part::Number(Digits::default()),
        _ => Part::Marks(String::from_utf8_lossy(run).into_owned()),
    };
    let numbers = runs(token).filter(|run| run[0].is_ascii_digit()).count();
    let is_plain = !token.iter().any(u8::is_ascii_alphabetic) && runs(token).count() <= MAX_PARTS;
    (numbers >= 2 && is_plain).then(|| runs(token).map(part).collect())
}

/// Takes in a token, and says whether it has these parts.
pub(super) fn add(parts: &mut [Part], token: &[u8]) -> bool {
    runs(token).count() == parts.len()
        && std::iter::zip(parts, runs(token)).all(|(part, run)| part.add(run))
}

impl Part {
    fn add(&mut self, run: &[u8]) -> bool {
        match self {
            _ if run.len() > MAX_LENGTH => false,
            Self::Marks(marks) if marks.as_bytes() == run => true,
            Self::Marks(marks) if marks.len() == 1 => {
                *self = Self::AnyMark(marks.as_bytes().into());
                self.add(run)
            }
            Self::Marks(_) => false,
            Self::AnyMark(marks) => {
                if let Err(place) = marks.binary_search(&run[0]) {
                    marks.insert(place, run[0]);
                }
                run.len() == 1 && run[0].is_ascii_punctuation()
            }
            Self::Number(_) if !run[0].is_ascii_digit() => false,
            Self::Number(digits) => {
                let append = |value, &digit| value * 10 + Int::from(digit - b'0');
                digits.values.add(run.iter().fold(0, append));
                digits.widths.add(run.len() as Int);
                if run.len() > 1 && run[0] == b'0' {
                    digits.padded.add(run.len() as Int);
                }
                // Zeros pad every number to one least width.
                digits.padded.max <= digits.widths.min
            }
        }
    }
}
