//! Inputs that hold a word which a solution quotes, or nearly that word.
//!
//! A task may turn on one word, such as `cat` within a text. Random letters never spell it, and the mistakes lie where
//! it is almost spelt: with a letter missing, or at the very start or end.

use super::{Candidate, Candidates, Draw, mix};
use crate::context::Context;
use casewright_generators::kit::Rng;
use casewright_validators::InputFormat;
use itertools::Itertools;
use regex_lite::Regex;
use std::ops::Range;
use std::sync::LazyLock;

/// How often, in percent, an input is made in this way.
const SHARE: u32 = 30;
/// So many ways to put a word in are tried for one that the format allows.
const TRIES: usize = 12;

/// A shorter word turns up by chance.
static QUOTED: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#""([!#-&(-~]{3,24})"|'([!#-&(-~]{3,24})'"#).expect("the pattern is a constant")
});

/// The words in quotes that an input could hold, though a random one would hardly.
pub(crate) fn quoted_words(format: &InputFormat, sources: &[String]) -> Vec<Vec<u8>> {
    let variables = format.variables();
    let alphabets = variables
        .iter()
        .filter_map(|it| it.kind.alphabet())
        .collect_vec();
    let fits = |word: &&str| {
        let spells = |alphabet: &&[u8]| word.bytes().all(|letter| alphabet.contains(&letter));
        alphabets.iter().any(spells)
    };
    let found = sources.iter().flat_map(|text| QUOTED.captures_iter(text));
    let words = found.map(|it| it.extract::<1>().1[0]).filter(fits);
    words.unique().map(|word| word.into()).collect()
}

/// Now and then such an input, and otherwise one of the `rest`.
pub(crate) fn with_quoted_words<'a>(context: &Context<'_>, rest: Candidates<'a>) -> Candidates<'a> {
    if context.quoted.is_empty() {
        return rest;
    }
    let words = context.quoted.clone();
    let quoting: Candidates<'a> = Box::new(move |draw| Ok(quoting(&words, draw)));
    mix([(SHARE, quoting), (100 - SHARE, rest)])
}

fn quoting(words: &[Vec<u8>], draw: &mut Draw<'_>) -> Option<Candidate> {
    let start = draw.varied(&[8, 16, 16, 64, 300])?.input;
    draw.explore(|structure, rng| {
        let mut attempts = (0..TRIES).filter_map(|_| {
            let word = rng.pick(words);
            let word = misspelt(word, &start, rng);
            let place = place_for(word.len(), &start, rng)?;
            Some([&start[..place.start], &word, &start[place.end..]].concat())
        });
        attempts.find(|input| structure.format.validate(input).is_ok())
    })
}

/// With up to two slips. A wrong letter is one of `others`.
fn misspelt(word: &[u8], others: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut word = word.to_vec();
    for _ in 0..*rng.pick(&[0, 1, 1, 2]) {
        let at = rng.below(word.len());
        let letter = *rng.pick(others);
        match rng.below(4) {
            0 => drop(word.remove(at)),
            1 => word.insert(at, letter),
            2 => word[at] = letter,
            _ => word.swap(at, at.saturating_sub(1)),
        }
    }
    word
}

/// A whole token, or so many letters at its start, at its end or within it.
fn place_for(length: usize, input: &[u8], rng: &mut Rng) -> Option<Range<usize>> {
    let at = rng.below(input.len());
    let start = input[..at]
        .iter()
        .rposition(u8::is_ascii_whitespace)
        .map_or(0, |it| it + 1);
    let end = at + input[at..].iter().position(u8::is_ascii_whitespace)?;
    let Some(room) = (end - start).checked_sub(length).filter(|_| rng.chance(80)) else {
        return Some(start..end);
    };
    let within = rng.below(room + 1);
    let first = start + rng.pick(&[0, room, within]);
    Some(first..first + length)
}
