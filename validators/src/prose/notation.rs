//! Formulas as a statement writes them, in plain signs or in TeX.

use crate::format::{Formula, Variable};
use std::iter::Peekable;

/// The language of a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Language {
    English,
    Korean,
}

impl Language {
    /// The language with a code such as `ko`; English for any that has no wording here.
    pub fn from_code(code: &str) -> Self {
        if code == "ko" {
            Self::Korean
        } else {
            Self::English
        }
    }

    /// Whichever of the two is in this language.
    pub fn pick<T>(self, english: T, korean: T) -> T {
        match self {
            Self::English => english,
            Self::Korean => korean,
        }
    }
}

fn is_name_letter(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// The length of the name, number, quoted text, sign or space that `text` begins with.
fn piece_length(text: &str) -> usize {
    let run = |from: usize| {
        text[from..]
            .find(|c| !is_name_letter(c))
            .map_or(text.len(), |end| from + end)
    };
    match *text.as_bytes() {
        [b'\'', _, b'\'', ..] => 3,
        [b'"', ..] => {
            let mut escaped = false;
            let closes = |letter| {
                let closes = letter == '"' && !escaped;
                escaped = letter == '\\' && !escaped;
                closes
            };
            text[1..].find(closes).map_or(text.len(), |end| end + 2)
        }
        [b'<' | b'>' | b'=' | b'!', b'=', ..] | [b'.', b'.', ..] => 2,
        [b'0'..=b'9', ..] => match text.as_bytes()[run(0)..] {
            [b'.', b'0'..=b'9', ..] => run(0) + 1 + piece_length(&text[run(0) + 1..]),
            [b'-', ..] if text[..run(0)].ends_with(['e', 'E']) => run(run(0) + 1),
            _ => run(0),
        },
        _ => run(0).max(text.ceil_char_boundary(1)),
    }
}

fn pieces(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let piece;
        (piece, text) = text.split_at((!text.is_empty()).then(|| piece_length(text))?);
        Some(piece)
    })
}

/// The text of a condition in the signs of mathematics.
pub fn condition(text: &str, language: Language) -> String {
    let sign = |piece| match piece {
        "<=" => "≤",
        ">=" => "≥",
        "==" => "=",
        "!=" => "≠",
        "and" => language.pick("and", "그리고"),
        "or" => language.pick("or", "또는"),
        other => other,
    };
    pieces(text).map(sign).collect()
}

/// Whether a fold is written out, with its counter.
pub(super) fn has_written_fold(text: &str) -> bool {
    pieces(text).any(|piece| piece == ":")
}

/// A bound of `variable` for TeX's mathematics, such as `2 \cdot 10^{5}`.
pub fn bound_in_tex(variable: &Variable, bound: &Formula) -> String {
    let text = variable.bound_text(bound);
    let mut pieces = pieces(&text).filter(|piece| *piece != " ").peekable();
    let mut tex = String::new();
    while pieces.peek().is_some() {
        tex += &term(&mut pieces);
    }
    tex
}

/// A sign, or an operand with its indices, arguments and exponent.
fn term<'a>(pieces: &mut Peekable<impl Iterator<Item = &'a str>>) -> String {
    let mut tex = match pieces.next().unwrap_or_default() {
        "(" => format!("({})", inside(pieces, ")")),
        "len" | "abs" if pieces.next_if_eq(&"(").is_some() => format!("|{}|", inside(pieces, ")")),
        function @ ("min" | "max" | "gcd") if pieces.peek() == Some(&"(") => {
            format!("\\{function}")
        }
        "*" => return " \\cdot ".into(),
        "%" => return " \\bmod ".into(),
        "in" => return " \\in ".into(),
        sign @ ("+" | "-" | "/" | "," | ":" | "..") => return sign.into(),
        number if number.starts_with(|c: char| c.is_ascii_digit()) => {
            number_in_tex(number, pieces.peek() == Some(&"^"))
        }
        letter if letter.starts_with('\'') => letter.as_bytes()[1].to_string(),
        name if name.len() == 1 && name != "_" => name.into(),
        name => format!("\\mathit{{{}}}", name.replace('_', "\\_")),
    };
    loop {
        match pieces.next_if(|piece| ["[", "(", "^"].contains(piece)) {
            Some("[") => tex += &format!("[{}]", inside(pieces, "]")),
            Some("(") => tex += &format!("({})", inside(pieces, ")")),
            Some(_) if pieces.next_if_eq(&"(").is_some() => {
                tex += &format!("^{{{}}}", inside(pieces, ")"))
            }
            Some(_) => {
                let minus = pieces.next_if_eq(&"-").unwrap_or_default();
                tex += &format!("^{{{minus}{}}}", term(pieces));
            }
            None => return tex,
        }
    }
}

fn inside<'a>(pieces: &mut Peekable<impl Iterator<Item = &'a str>>, closer: &str) -> String {
    let mut tex = String::new();
    while pieces.peek().is_some_and(|piece| *piece != closer) {
        tex += &term(pieces);
    }
    pieces.next();
    tex
}

/// A digit and five or more zeros become a power of ten, and so does `2e5`.
fn number_in_tex(number: &str, is_base: bool) -> String {
    let digits = number.replace('_', "");
    let round = digits.len() > 5 && digits[1..].bytes().all(|digit| digit == b'0');
    let power = match digits.split_once(['e', 'E']) {
        Some((factor, exponent)) => format!("{factor} \\cdot 10^{{{exponent}}}"),
        None if round => format!("{} \\cdot 10^{{{}}}", &digits[..1], digits.len() - 1),
        None => return digits,
    };
    let power = power.strip_prefix("1 \\cdot ").unwrap_or(&power);
    if is_base {
        format!("({power})")
    } else {
        power.into()
    }
}
