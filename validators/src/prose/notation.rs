//! Formulas as a statement writes them, in plain signs or in TeX.

use crate::format::{Formula, Variable};
use std::iter::Peekable;

/// The language of a statement.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// A [`condition`] as a statement would put it, where it is one range or one `all` or `any`.
pub(super) fn rule(text: &str, language: Language) -> String {
    let text = text.trim();
    let worded = quantified(text, language).or_else(|| range(text, language));
    worded.unwrap_or_else(|| condition(text, language))
}

/// The parts between the `separator`s that lie outside all brackets; none if those do not pair up.
fn split_outside_brackets<'a>(text: &'a str, separator: &str) -> Vec<&'a str> {
    let (mut parts, mut depth, mut start, mut end) = (Vec::new(), 0, 0, 0);
    for piece in pieces(text) {
        match piece {
            "(" | "[" => depth += 1,
            ")" | "]" if depth == 0 => return Vec::new(),
            ")" | "]" => depth -= 1,
            _ if piece == separator && depth == 0 => {
                parts.push(text[start..end].trim());
                start = end + piece.len();
            }
            _ => {}
        }
        end += piece.len();
    }
    parts.push(text[start..].trim());
    parts
}

/// `a in 1..9` as `1 ≤ a ≤ 9`.
fn range(text: &str, language: Language) -> Option<String> {
    if pieces(text).any(|piece| ["and", "or", "not"].contains(&piece)) {
        return None;
    }
    let [name, ends] = split_outside_brackets(text, "in").try_into().ok()?;
    let [low, high] = split_outside_brackets(ends, "..").try_into().ok()?;
    Some(condition(&format!("{low} <= {name} <= {high}"), language))
}

fn quantified(text: &str, language: Language) -> Option<String> {
    let (fold, inside) = text.strip_suffix(')')?.split_once('(')?;
    let quantifier = match fold.trim_end() {
        "all" => language.pick("all", "모든"),
        "any" => language.pick("some", "어떤"),
        _ => return None,
    };
    let [counters, body] = split_outside_brackets(inside, ":").try_into().ok()?;
    let ranges = split_outside_brackets(counters, ",").into_iter();
    let ranges: Option<Vec<_>> = ranges.map(|counter| range(counter, language)).collect();
    let (ranges, body) = (ranges?.join(", "), rule(body, language));
    Some(language.pick(
        format!("for {quantifier} {ranges}: {body}"),
        format!("{quantifier} {ranges}에 대해 {body}"),
    ))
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
