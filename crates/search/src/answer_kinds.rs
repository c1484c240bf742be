//! Sorts answers into kinds, so that a suite can be given some of each.

use super::candidates::Candidate;
use itertools::Itertools;

/// Later tokens are not looked at for their kind.
const MAX_TOKENS: usize = 2000;
const EMPTY: &str = "empty";
const MAX_WORD: usize = 12;

fn tokens(answer: &[u8]) -> impl Iterator<Item = &str> {
    crate::tokens::tokens(answer).filter_map(|it| str::from_utf8(it).ok())
}

fn number(token: &str) -> Option<f64> {
    token.parse().ok().filter(|number: &f64| number.is_finite())
}

/// The kind of each token, each once and the first token's first. They continue "the answer is".
pub(super) fn kinds_of(answer: &[u8], input: &[u8]) -> Vec<String> {
    let mut kinds = Vec::new();
    for token in tokens(answer).take(MAX_TOKENS) {
        let kind = kind_of(token, input);
        if kinds.len() < 8 && kinds.iter().all(|known| known != kind) {
            kinds.push(kind.to_owned());
        }
    }
    if kinds.is_empty() {
        kinds.push(EMPTY.into());
    }
    kinds
}

/// The kind of its first token, in words that continue "a case where".
pub(super) fn about_start(answer: &[u8], input: &[u8]) -> String {
    let kind = tokens(answer)
        .next()
        .map_or(EMPTY, |token| kind_of(token, input));
    let is_fixed_word = tokens(answer).next() == Some(kind) && number(kind).is_none();
    match (tokens(answer).nth(1).is_some(), is_fixed_word) {
        (true, true) => format!("the answer starts with `{kind}`"),
        (true, false) => format!("the first answer is {kind}"),
        (false, true) => format!("the answer is `{kind}`"),
        (false, false) => format!("the answer is {kind}"),
    }
}

/// The same for each kind that only a later token has.
pub(super) fn about_rest(answer: &[u8], input: &[u8]) -> Vec<String> {
    let is_fixed_word =
        |kind: &str| tokens(answer).take(MAX_TOKENS).any(|it| it == kind) && number(kind).is_none();
    let about = |kind: &String| match is_fixed_word(kind) {
        true => format!("the answer also holds `{kind}`"),
        false => format!("a later answer is {kind}"),
    };
    kinds_of(answer, input)[1..].iter().map(about).collect()
}

fn kind_of<'a>(token: &'a str, input: &[u8]) -> &'a str {
    match number(token) {
        Some(number) => kind_of_number(number),
        None => kind_of_word(token, input),
    }
}

fn kind_of_number(number: f64) -> &'static str {
    match number {
        -1.0 => "-1",
        0.0 => "0",
        1.0 => "1",
        ..0.0 if number < -2f64.powi(31) => "below -2^31",
        ..0.0 => "negative",
        _ if number >= 2f64.powi(63) => "past 2^63",
        _ if number > 2f64.powi(53) => "past 2^53",
        _ if number >= 2f64.powi(31) => "past 2^31",
        _ => "positive",
    }
}

/// A short word that the input could not spell is a fixed one, such as NO or `:(`. One that repeats a few letters,
/// such as `+-+` or `LURDDL`, is a list of moves.
fn kind_of_word<'t>(word: &'t str, input: &[u8]) -> &'t str {
    let start = &input[..input.len().min(MAX_TOKENS)];
    let is_all = |class: fn(&u8) -> bool| word.as_bytes().iter().all(class);
    let is_repetitive = || match word.bytes().unique().count() {
        letters @ ..=2 if !is_all(u8::is_ascii_lowercase) => word.len() > letters,
        letters => letters <= 4 && word.len() > letters + 1,
    };
    let is_fixed = word.len() <= MAX_WORD
        && !is_repetitive()
        && (is_all(u8::is_ascii_alphabetic) || is_all(u8::is_ascii_punctuation))
        && word.bytes().any(|letter| !start.contains(&letter));
    if is_fixed { word } else { "a word" }
}

/// What an answer says at its start, apart from any quantity.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Gist {
    /// A fixed word, 0 or -1.
    Fixed(String),
    Other,
}

impl Gist {
    pub(super) fn of(test: &Candidate) -> Self {
        let first = tokens(test.answer.as_deref().unwrap_or_default()).next();
        match first.filter(|&token| token != "1" && kind_of(token, &test.input) == token) {
            Some(token) => Self::Fixed(token.into()),
            None => Self::Other,
        }
    }
}

/// The one short token that an answer consists of, once or over and over.
pub(super) fn sole_token(answer: &[u8]) -> Option<&str> {
    let mut tokens = tokens(answer);
    let first = tokens.next().filter(|it| it.len() <= MAX_WORD)?;
    tokens.all(|it| it == first).then_some(first)
}

pub(super) fn is_just(token: &str, test: &Candidate) -> bool {
    test.answer.as_deref().and_then(sole_token) == Some(token)
}

/// The least and the greatest number of an answer.
pub(super) fn range_of(answer: &[u8]) -> Option<(f64, f64)> {
    let numbers = tokens(answer).filter_map(number).map(|it| (it, it));
    numbers.reduce(|(least, greatest), (it, _)| (least.min(it), greatest.max(it)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fixed_words_and_overflows_are_kinds_of_their_own() {
        let kinds = kinds_of(b"NO\n2147483648 7 8 abba -1 nan", b"4\nabab\n");
        assert_eq!(
            kinds,
            ["NO", "past 2^31", "positive", "a word", "-1", "nan"]
        );
        assert_eq!(kinds_of(b"! a<b ()", b"(ab)\n"), ["!", "a word"]);
        let moves = kinds_of(b"+-+ ++ LURDDL none Bob Takahashi", b"1\n");
        assert_eq!(moves, ["a word", "none", "Bob", "Takahashi"]);
        assert_eq!(
            about_start(b"not sure\n", b"1\n"),
            "the answer starts with `not`"
        );
        assert_eq!(range_of(b"Case 3 -2.5 inf"), Some((-2.5, 3.0)));
    }
}
