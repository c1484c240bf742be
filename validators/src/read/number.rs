//! The one spelling that a number may have.

use crate::diagnostic::quoted;
use crate::value::Int;
use std::ops::RangeInclusive;

/// Displays as the rest of a sentence about the variable. Each holds the quoted token.
#[derive(Debug, thiserror::Error)]
pub(super) enum Misspelling {
    #[error("is {0}, not an integer{1}")]
    NotAnInteger(String, &'static str),
    #[error("is {0}, not a plain decimal number{1}")]
    NotAReal(String, &'static str),
    #[error("has a plus sign: {0}")]
    PlusSign(String),
    #[error("has a leading zero: {0}")]
    LeadingZero(String),
    #[error("is a zero with a minus sign: {0}")]
    NegativeZero(String),
    #[error("is not padded to {1} digits: {0}")]
    Padding(String, usize),
    #[error("has fewer than {1} decimals: {0}")]
    FewDecimals(String, u32),
    #[error("has more than {1} decimals: {0}")]
    ManyDecimals(String, u32),
}

/// The value of `token`, scaled by the most `decimals` and saturated. Zeros pad it to `digits`.
pub(super) fn parse(
    token: &[u8],
    decimals: RangeInclusive<u32>,
    digits: Option<usize>,
) -> Result<Int, Misspelling> {
    let (fewest, most) = decimals.into_inner();
    let (sign, unsigned) = match token {
        [sign @ (b'-' | b'+'), rest @ ..] => (Some(*sign), rest),
        _ => (None, token),
    };
    let (whole, fraction) = match unsigned.iter().position(|&byte| byte == b'.') {
        Some(point) if most > 0 => (&unsigned[..point], Some(&unsigned[point + 1..])),
        _ => (unsigned, None),
    };
    let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    if !is_digits(whole) || !fraction.is_none_or(is_digits) {
        let error = if most == 0 {
            Misspelling::NotAnInteger
        } else {
            Misspelling::NotAReal
        };
        return Err(error(quoted(token), advice(token)));
    }
    let fraction = fraction.unwrap_or_default();
    let append = |value: Int, digit: &u8| {
        value
            .saturating_mul(10)
            .saturating_add((digit - b'0').into())
    };
    let magnitude = whole.iter().chain(fraction).fold(0, append);

    let width = digits.unwrap_or(1);
    let found = fraction.len() as u32;
    let badly_padded = whole.len() < width || (whole.len() > width && whole[0] == b'0');
    Err(match sign {
        Some(b'+') => Misspelling::PlusSign(quoted(token)),
        _ if badly_padded && width > 1 => Misspelling::Padding(quoted(token), width),
        _ if badly_padded => Misspelling::LeadingZero(quoted(token)),
        Some(_) if magnitude == 0 => Misspelling::NegativeZero(quoted(token)),
        _ if found < fewest => Misspelling::FewDecimals(quoted(token), fewest),
        _ if found > most => Misspelling::ManyDecimals(quoted(token), most),
        _ => {
            let scaled = magnitude.saturating_mul(Int::pow(10, most - found));
            return Ok(if sign.is_some() { -scaled } else { scaled });
        }
    })
}

fn advice(token: &[u8]) -> &'static str {
    match token {
        _ if token.contains(&0) => {
            "; a NUL byte suggests a binary file, or UTF-16 without its byte-order mark"
        }
        _ if token.contains(&b',') => "; commas have no place in an input",
        _ if !token.is_ascii() => "; it has a character that is not ASCII",
        _ => "",
    }
}
