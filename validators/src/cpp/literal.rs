//! Numbers and text as C++ literals.

use crate::value::Int;
use itertools::Itertools;

/// `text` as a string literal that stays on one line and is plain ASCII.
pub(super) fn string_literal(text: impl AsRef<[u8]>) -> String {
    let mut literal = String::from('"');
    for &byte in text.as_ref() {
        match byte {
            b'"' | b'\\' => literal.extend(['\\', byte.into()]),
            // Two question marks may begin a trigraph.
            b'?' if literal.ends_with('?') => literal += "\\?",
            b' '..=b'~' => literal.push(byte.into()),
            _ => literal += &format!("\\{byte:03o}"),
        }
    }
    literal + "\""
}

/// Such as `{"a", "b"}`.
pub(super) fn string_list<'a>(texts: impl IntoIterator<Item = &'a String>) -> String {
    format!("{{{}}}", texts.into_iter().map(string_literal).join(", "))
}

pub(super) fn number_literal(value: Int) -> String {
    let sign = if value < 0 { "-" } else { "" };
    let digits = value.unsigned_abs().to_string();
    match digits.len() {
        ..=5 => value.to_string(),
        19.. => format!("{sign}from_digits(\"{digits}\")"),
        _ => {
            let thousands = digits.as_bytes().rchunks(3).rev();
            format!("{sign}{}", thousands.map(String::from_utf8_lossy).join("'"))
        }
    }
}
