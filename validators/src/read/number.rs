//! The one spelling that a number may have.

use crate::diagnostic::quoted;
use crate::value::Int;

/// The value of `token` times 10^`most_decimals`, saturated; or the rest of a sentence about the variable.
pub(super) fn parse(token: &[u8], least_decimals: u32, most_decimals: u32) -> Result<Int, String> {
    let unsigned = token
        .strip_prefix(b"-")
        .or(token.strip_prefix(b"+"))
        .unwrap_or(token);
    let point = unsigned
        .iter()
        .position(|&byte| byte == b'.')
        .filter(|_| most_decimals > 0);
    let (whole, fraction) = point.map_or((unsigned, &[][..]), |point| {
        (&unsigned[..point], &unsigned[point + 1..])
    });
    let digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
    if !digits(whole) || (point.is_some() && !digits(fraction)) {
        let wanted = if most_decimals == 0 {
            "an integer"
        } else {
            "a plain decimal number"
        };
        let advice = match token {
            _ if token.contains(&0) => {
                "; a NUL byte suggests a binary file, or UTF-16 without its byte-order mark"
            }
            _ if token.contains(&b',') => "; commas have no place in an input",
            _ if !token.is_ascii() => "; it has a character that is not ASCII",
            _ => "",
        };
        return Err(format!("is {}, not {wanted}{advice}", quoted(token)));
    }
    let decimals = fraction.len() as u32;
    let append = |value: Int, digit: &u8| {
        value
            .saturating_mul(10)
            .saturating_add((digit - b'0').into())
    };
    let magnitude = whole.iter().chain(fraction).fold(0, append);
    let complaint = match (token[0], whole) {
        (b'+', _) => "has a plus sign".into(),
        (_, [b'0', _, ..]) => "has a leading zero".into(),
        (b'-', _) if magnitude == 0 => "is a zero with a minus sign".into(),
        _ if decimals < least_decimals => format!("has fewer than {least_decimals} decimals"),
        _ if decimals > most_decimals => format!("has more than {most_decimals} decimals"),
        (sign, _) => {
            let scaled = magnitude.saturating_mul(Int::pow(10, most_decimals - decimals));
            return Ok(if sign == b'-' { -scaled } else { scaled });
        }
    };
    Err(format!("{complaint}: {}", quoted(token)))
}
