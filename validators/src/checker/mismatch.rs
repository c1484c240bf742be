//! What a checker says about a wrong output.

use crate::diagnostic::{QUOTED_BYTES, quoted};

/// Where and how an output or an answer is wrong.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Mismatch(pub(super) String);

/// The line, from 1, that `position` lies on.
pub(super) fn line_at(text: &[u8], position: usize) -> usize {
    1 + text[..position]
        .iter()
        .filter(|&&byte| byte == b'\n')
        .count()
}

pub(super) fn common_prefix(a: &[u8], b: &[u8], same: impl Fn(&[u8], &[u8]) -> bool) -> usize {
    let pairs = a.chunks(1).zip(b.chunks(1));
    pairs.take_while(|(a, b)| a == b || same(a, b)).count()
}

/// Two texts that first differ at byte `common`. If that is too far in to be quoted from the
/// start, says which letter it is, and quotes from just before it.
pub(super) fn expected_and_found(expected: &[u8], found: &[u8], common: usize) -> String {
    if common < QUOTED_BYTES {
        return format!("expected {}, found {}", quoted(expected), quoted(found));
    }
    let begins_letter = |byte: &u8| !(0x80..0xc0).contains(byte);
    let start = expected[..=common - 10]
        .iter()
        .rposition(begins_letter)
        .unwrap_or(0);
    let letters = expected[..common]
        .iter()
        .filter(|byte| begins_letter(byte))
        .count();
    let inside_letter = expected
        .get(common)
        .is_some_and(|byte| !begins_letter(byte));
    let letter = letters + usize::from(!inside_letter);
    let [expected, found] =
        [expected, found].map(|text| quoted(&text[start..]).replacen('`', "`…", 1));
    format!("at letter {letter}, expected {expected}, found {found}")
}
