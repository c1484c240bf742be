//! Tokens as real numbers.

use super::Mismatch;
use crate::diagnostic::quoted;

/// A finite number in decimal or scientific notation.
fn real(token: &[u8]) -> Option<f64> {
    let value: f64 = str::from_utf8(token).ok()?.parse().ok()?;
    value.is_finite().then_some(value)
}

fn is_integer(token: &[u8]) -> bool {
    !token.iter().any(|byte| b".eE".contains(byte))
}

/// Such as `12.000`.
fn has_zero_fraction(token: &[u8]) -> bool {
    token.iter().rfind(|&&byte| byte != b'0') == Some(&b'.')
}

/// Whether a token that is not spelled like the expected one passes for it.
pub(super) fn close(found: &[u8], expected: &[u8], absolute: f64, relative: f64) -> bool {
    let (Some(value), Some(wanted)) = (real(found), real(expected)) else {
        return false;
    };
    // An integer may be a real that was printed short, but it may also be a count.
    if is_integer(expected) && is_integer(found) {
        return false;
    }
    if is_integer(expected) && has_zero_fraction(found) {
        return value == wanted;
    }
    // The slack lets a difference of exactly the tolerance pass despite binary rounding.
    (value - wanted).abs() <= absolute.max(relative * wanted.abs()) * (1.0 + 1e-9)
}

/// The spellings of the standard libraries. Others, such as `INF`, are words that problems ask for.
fn is_not_finite(token: &[u8]) -> bool {
    let ([b'-' | b'+', unsigned @ ..] | unsigned) = token;
    matches!(unsigned, b"nan" | b"NaN" | b"inf" | b"Infinity") || unsigned.starts_with(b"nan(")
}

pub(super) fn all_finite(answer: &[u8]) -> Result<(), Mismatch> {
    for (line, number) in answer.split(|&byte| byte == b'\n').zip(1..) {
        let mut tokens = line.split(u8::is_ascii_whitespace);
        if let Some(token) = tokens.find(|token| is_not_finite(token)).map(quoted) {
            let message = format!("line {number}: {token} is not a finite number");
            return Err(Mismatch(message));
        }
    }
    Ok(())
}
