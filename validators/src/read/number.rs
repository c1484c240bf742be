//! The one spelling that a number may have.

use crate::diagnostic::quoted;
use crate::value::Int;

/// The value of `token`, which has from `fewest` to `most` decimals, scaled by the most and
/// saturated. Zeros pad it to `width`. An error is the rest of a sentence about the variable.
pub(super) fn parse(token: &[u8], fewest: u32, most: u32, width: usize) -> Result<Int, String> {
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
        let wanted = match most {
            0 => "an integer",
            _ => "a plain decimal number",
        };
        let shown = quoted(token);
        return Err(format!("is {shown}, not {wanted}{}", advice(token)));
    }
    let fraction = fraction.unwrap_or_default();
    let digits = whole.iter().chain(fraction).map(|it| Int::from(it - b'0'));
    let append = |value: Int, digit| value.saturating_mul(10).saturating_add(digit);
    let magnitude = digits.fold(0, append);

    let found = fraction.len() as u32;
    let badly_padded = whole.len() < width || (whole.len() > width && whole[0] == b'0');
    let problem = match sign {
        Some(b'+') => "has a plus sign".into(),
        _ if badly_padded && width > 1 => format!("is not padded to {width} digits"),
        _ if badly_padded => "has a leading zero".into(),
        Some(_) if magnitude == 0 => "is a zero with a minus sign".into(),
        _ if found < fewest => format!("has fewer than {fewest} decimals"),
        _ if found > most => format!("has more than {most} decimals"),
        _ => {
            let scaled = magnitude.saturating_mul(Int::pow(10, most - found));
            return Ok(if sign.is_some() { -scaled } else { scaled });
        }
    };
    Err(format!("{problem}: {}", quoted(token)))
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
