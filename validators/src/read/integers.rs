//! The quick path: integers of at most 18 digits, cleanly spelled and cleanly spaced.

use super::scanner::LOOKAHEAD;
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

/// Up to `most` integers within `range` from the start of `text`, which is a space if `spaced`.
#[inline(always)]
pub(super) fn run(
    text: &[u8],
    mut spaced: bool,
    most: usize,
    range: &RangeInclusive<i64>,
    mut keep: impl FnMut(i64),
) -> Run {
    let (low, high) = (*range.start(), *range.end());
    let mut run = Run {
        count: 0,
        length: 0,
        least: i64::MAX,
        most: i64::MIN,
        last: 0,
    };
    while run.count < most
        && let Some((value, length)) = one(&text[run.length..], spaced)
        && low <= value
        && value <= high
    {
        keep(value);
        run.count += 1;
        run.length += length;
        (run.least, run.most, run.last) = (run.least.min(value), run.most.max(value), value);
        spaced = true;
    }
    run
}

/// The integer at the start of `text`, after a space if `spaced`, and the bytes up to its end.
#[inline(always)]
pub(super) fn one(text: &[u8], spaced: bool) -> Option<(i64, usize)> {
    let window: &[u8; LOOKAHEAD] = text.first_chunk()?;
    let gap = usize::from(spaced);
    let negative = window[gap] == b'-';
    let start = gap + usize::from(negative);
    let (magnitude, digits) = leading_digits(&window[start..])?;
    let clean = (!spaced || window[0] == b' ')
        && (window[start] != b'0' || (digits == 1 && !negative))
        && matches!(window.get(start + digits), Some(b' ' | b'\n' | b'\r'));
    clean.then_some((
        if negative { -magnitude } else { magnitude },
        start + digits,
    ))
}

/// The value and count of the 1 to 18 digits that `bytes` starts with, taken eight at a time.
#[inline(always)]
fn leading_digits(bytes: &[u8]) -> Option<(i64, usize)> {
    const POWERS: [u64; 9] = [
        1,
        10,
        100,
        1000,
        10_000,
        100_000,
        1_000_000,
        10_000_000,
        100_000_000,
    ];
    let (mut value, mut count) = (0u64, 0);
    for chunk in 0..3 {
        let word = u64::from_le_bytes(*bytes[8 * chunk..].first_chunk()?) ^ 0x3030_3030_3030_3030;
        let others = (word.wrapping_add(0x0606_0606_0606_0606) | word) & 0xf0f0_f0f0_f0f0_f0f0;
        let digits = others.trailing_zeros() as usize / 8;
        // Shifted to the top, the digits gain leading zeros. Neighbours then merge in three steps.
        let mut merged = word.unbounded_shl(64 - 8 * digits as u32);
        merged = (merged * 10 + (merged >> 8)) & 0x00ff_00ff_00ff_00ff;
        merged = (merged * 100 + (merged >> 16)) & 0x0000_ffff_0000_ffff;
        merged = (merged.wrapping_mul(10_000) + (merged >> 32)) & 0xffff_ffff;
        (value, count) = (
            value.wrapping_mul(POWERS[digits]).wrapping_add(merged),
            count + digits,
        );
        if digits < 8 {
            break;
        }
    }
    (1..=18).contains(&count).then_some((value as i64, count))
}
