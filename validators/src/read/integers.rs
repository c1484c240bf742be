//! The quick path: integers of at most 18 digits, cleanly spelled and cleanly spaced.

use super::scanner::LOOKAHEAD;
use std::hint::cold_path;
use std::ops::RangeInclusive;

/// Integers that follow each other on a line.
pub(super) struct Run {
    pub(super) count: usize,
    /// In bytes.
    pub(super) length: usize,
    pub(super) least: i64,
    pub(super) most: i64,
    pub(super) last: i64,
}

/// Up to `most` integers within `range` from the start of `text`, each after a space.
#[inline]
pub(super) fn run(
    text: &[u8],
    most: usize,
    range: &RangeInclusive<i64>,
    keep: impl FnMut(i64),
) -> Run {
    // Looking for a sign delays finding the next integer, so it is left out where none is valid.
    if *range.start() < 0 {
        run_of::<true>(text, most, range, keep)
    } else {
        run_of::<false>(text, most, range, keep)
    }
}

#[inline(never)]
fn run_of<const SIGNED: bool>(
    text: &[u8],
    most: usize,
    range: &RangeInclusive<i64>,
    mut keep: impl FnMut(i64),
) -> Run {
    let mut rest = text;
    let mut wanted = most;
    let mut least = i64::MAX;
    let mut greatest = i64::MIN;
    let mut last = 0;
    while wanted > 0
        && let Some([b' ', window @ ..]) = rest.first_chunk::<LOOKAHEAD>()
        && let Some((value, length)) = integer::<SIGNED>(window)
    {
        if value < least || value > greatest {
            cold_path();
            if !range.contains(&value) {
                break;
            }
            (least, greatest) = (least.min(value), greatest.max(value));
        }
        keep(value);
        (rest, wanted, last) = (&rest[1 + length..], wanted - 1, value);
    }
    Run {
        count: most - wanted,
        length: text.len() - rest.len(),
        least,
        most: greatest,
        last,
    }
}

/// The integer at the start of `text`, after a space if `spaced`, and the bytes up to its end.
#[inline(always)]
pub(super) fn one(text: &[u8], spaced: bool) -> Option<(i64, usize)> {
    let text = if spaced {
        text.strip_prefix(b" ")?
    } else {
        text
    };
    let (value, length) = integer::<true>(text.first_chunk()?)?;
    Some((value, length + usize::from(spaced)))
}

#[inline(always)]
fn integer<const SIGNED: bool>(window: &[u8; LOOKAHEAD - 1]) -> Option<(i64, usize)> {
    let negative = SIGNED && window[0] == b'-';
    let unsigned: &[u8; 24] = window[usize::from(negative)..].first_chunk()?;
    let (magnitude, digits) = leading_digits(unsigned)?;
    let padded = unsigned[0] == b'0' && (digits > 1 || negative);
    let ends = unsigned[digits] == b' ' || matches!(unsigned[digits], b'\n' | b'\r');
    let value = if negative { -magnitude } else { magnitude };
    (ends && !padded).then_some((value, usize::from(negative) + digits))
}

/// The value and count of the 1 to 18 digits that `bytes` starts with, taken eight at a time.
#[inline(always)]
fn leading_digits(bytes: &[u8; 24]) -> Option<(i64, usize)> {
    const POWERS: [i64; 8] = [1, 10, 100, 1000, 10_000, 100_000, 1_000_000, 10_000_000];
    const EIGHT: i64 = 100_000_000;
    let word =
        |index: usize| u64::from_le_bytes(bytes.as_chunks().0[index]) ^ 0x3030_3030_3030_3030;
    let join = |head: i64, word: u64, digits: usize| head * POWERS[digits] + value_of(word, digits);

    if let Some(digits) = digits_before_end(word(0)) {
        return (digits > 0).then(|| (value_of(word(0), digits), digits));
    }
    let head = merge(word(0));
    if let Some(digits) = digits_before_end(word(1)) {
        return Some((join(head, word(1), digits), 8 + digits));
    }
    let digits = digits_before_end(word(2)).filter(|&digits| digits <= 2)?;
    Some((
        join(head * EIGHT + merge(word(1)), word(2), digits),
        16 + digits,
    ))
}

/// In a word whose digits are the bytes 0 to 9, how many come before another byte, if one does.
#[inline(always)]
fn digits_before_end(word: u64) -> Option<usize> {
    let others = (word.wrapping_add(0x0606_0606_0606_0606) | word) & 0xf0f0_f0f0_f0f0_f0f0;
    (others != 0).then(|| others.trailing_zeros() as usize / 8)
}

/// The value of the first 0 to 7 `digits` of a word. Shifted to the top, they gain leading zeros.
#[inline(always)]
fn value_of(word: u64, digits: usize) -> i64 {
    merge(word << 8 << (56 - 8 * digits))
}

/// The value of eight digits. Neighbours merge into pairs, then fours, then the whole.
#[inline(always)]
fn merge(digits: u64) -> i64 {
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    (fours.wrapping_mul(10_000 << 32 | 1) >> 32) as i64
}
