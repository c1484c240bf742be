//! The strings and regular expressions that read one word.

use super::script::Tokens;
use casewright_validators::{Int, Interval};
use itertools::Itertools;
use regex_lite::Regex;
use std::sync::LazyLock;

/// A set of letters and its repetition, in the syntax that means the same in a format.
static LETTERS: LazyLock<Regex> = LazyLock::new(|| {
    let letter = r"[^-\[\]\\^]";
    let count = "([1-9][0-9]{0,8})";
    let set = format!("-?(?:{letter}(?:-{letter})?)+-?");
    Regex::new(&format!(r"^\[({set})\](?:\{{{count}(?:,{count})?\}})?$"))
        .expect("the pattern is a constant")
});

/// What stands between the quotes, if that is visible ASCII with no escape.
pub(super) fn literal<'a>(argument: Tokens<'a>) -> Option<&'a str> {
    let [token] = argument else { return None };
    let text = token.strip_prefix('"')?.strip_suffix('"')?;
    let is_plain = |letter: char| letter.is_ascii_graphic() && letter != '\\';
    (!text.is_empty() && text.chars().all(is_plain)).then_some(text)
}

/// The alphabet and the lengths of a pattern such as `[a-z]{1,9}`.
pub(super) fn letters(pattern: &str) -> Option<(&str, Interval)> {
    let parts = LETTERS.captures(pattern)?;
    let count = |part| parts.get(part)?.as_str().parse::<Int>().ok();
    let least = count(2).unwrap_or(1);
    let lengths = Interval::new(least, count(3).unwrap_or(least));
    Some((parts.get(1)?.as_str(), lengths))
}

/// The words of a pattern such as `(left|right)`. None may begin another, since the implementations
/// differ in which of the two they take.
fn listed(pattern: &str) -> Option<Vec<&str>> {
    let inner = pattern
        .strip_prefix('(')
        .and_then(|it| it.strip_suffix(')'));
    let words: Vec<_> = inner.unwrap_or(pattern).split('|').collect();
    let is_plain = |word: &&str| !word.is_empty() && word.chars().all(char::is_alphanumeric);
    let mut neighbours = words.iter().sorted().tuple_windows();
    let has_prefix = neighbours.any(|(first, second)| second.starts_with(first));
    (words.iter().all(is_plain) && !has_prefix).then_some(words)
}

/// The limits of a word that matches a pattern, and its lengths.
pub(super) fn limits(pattern: &str) -> Option<(String, Interval)> {
    if let Some((alphabet, lengths)) = letters(pattern) {
        let Interval { low, high } = lengths;
        return Some((format!("of \"{alphabet}\" length {low}..{high}"), lengths));
    }
    let words = listed(pattern)?.join("\", \"");
    let lengths = Interval::new(1, pattern.len() as Int);
    Some((format!("of {{\"{words}\"}}"), lengths))
}
