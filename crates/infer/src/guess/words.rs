//! Which variables are words, and of what letters.

use super::{Evidence, Kind};
use crate::measure::{Id, Role};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// With fewer letters than this, a missing one may just not have turned up.
const MANY_LETTERS: u64 = 500;
/// Each class of letters, and how many different ones suggest all of it. `LRUD` and `ACGT` are whole alphabets.
const CLASSES: [(RangeInclusive<u8>, usize); 3] =
    [(b'a'..=b'z', 3), (b'A'..=b'Z', 6), (b'0'..=b'9', 4)];

impl Evidence<'_> {
    /// Digits are a word too where their number is stated, as in a row `1011` of a grid that is 4 wide.
    pub(crate) fn is_word(self, id: Id) -> bool {
        let variable = &self.survey.variables[id];
        let values = self.values(id);
        if values.has_words || variable.is_count {
            return values.has_words;
        }
        let is_binary = values.letters[usize::from(b'2')..=usize::from(b'9')]
            .iter()
            .all(|&count| count == 0);
        let is_digits = values.decimals.max == 0 && values.numbers.all.min >= 0;
        let mut stated = values.lengths.gaps.iter().filter(|&&(other, gap)| {
            // `1 10 100` is a list of numbers.
            let is_position = variable.role == Role::Element && self.is_index(other);
            gap.min == 0 && gap.max == 0 && !self.is_difference(other) && !is_position
        });
        // Three numbers of three digits each are no grid, unless another value says 3 as well.
        let is_width = |&(other, _): &(Id, _)| {
            variable.role == Role::Column && !self.survey.variables[other].is_count
        };
        let needed = if is_binary || stated.clone().any(is_width) {
            3
        } else {
            5
        };
        let is_stated = stated.next().is_some();
        is_digits && is_stated && values.lengths.all.max >= needed
    }

    /// The variable that the length of a word follows. One that counts nothing else is preferred.
    pub(crate) fn stated_length(self, id: Id) -> Option<Id> {
        let lengths = &self.values(id).lengths;
        let slack = i128::from(self.has_many_files() && lengths.all.min < lengths.all.max);
        let follows = lengths.gaps.iter().filter(|&&(other, gap)| {
            let is_number = !self.is_difference(other)
                && !self.values(other).has_words
                && self.values(other).decimals.max <= 0;
            gap.min == gap.max && gap.min.abs() <= slack && is_number && lengths.all.max > 1
        });
        let best = follows
            .min_by_key(|(other, gap)| (gap.min != 0, self.survey.variables[*other].is_count));
        best.map(|&(other, _)| other)
    }

    pub(crate) fn word_kind(self, id: Id) -> Kind {
        let values = self.values(id);
        if let Some(words) = &values.vocabulary {
            let each = if self.has_many_files() { 3 } else { 2 };
            let recur = values.count >= each * words.len() as u64;
            let are_names = (values.lengths.all.max > 1
                || words.len() == 1 && self.has_many_files())
                && self.stated_length(id).is_none()
                && words
                    .iter()
                    .all(|word| word.iter().any(u8::is_ascii_alphabetic));
            if recur && are_names {
                return one_of(words);
            }
        }
        let balanced = values.all_balanced && values.lengths.total >= 8 && self.has_many_files();
        Kind::Word {
            alphabet: self.alphabet(id),
            balanced,
        }
    }

    /// The kind that lists every word of a variable, if those are few and of no stated length.
    pub(crate) fn vocabulary(self, id: Id) -> Option<Kind> {
        let values = self.values(id);
        let is_free = values.has_words && self.stated_length(id).is_none();
        values.vocabulary.as_ref().filter(|_| is_free).map(one_of)
    }

    fn alphabet(self, id: Id) -> Vec<u8> {
        let counts = &self.values(id).letters;
        let occurs = |letter: &u8| counts[usize::from(*letter)] > 0;
        let mut alphabet: Vec<u8> = (0..128).filter(occurs).collect();
        let is_map = alphabet.iter().any(|letter| b".#*".contains(letter));
        for (class, telling) in CLASSES {
            let seen: u64 = class
                .clone()
                .map(|letter| counts[usize::from(letter)])
                .sum();
            if seen < MANY_LETTERS && !is_map && class.clone().filter(occurs).count() >= telling {
                alphabet.extend(class);
            }
        }
        alphabet.sort_unstable();
        alphabet.dedup();
        alphabet
    }

    /// The letters that every grid holds exactly once, such as the start and the goal of a maze.
    pub(crate) fn unique_letters(self, id: Id) -> Vec<u8> {
        let values = self.values(id);
        let is_unique = |letter: &u8| {
            let position = usize::from(*letter);
            let could_be_chance =
                !self.has_many_files() && !letter.is_ascii_uppercase() && *letter != b'@';
            values.letters_once[position] == values.lists
                && values.letters[position] == values.lists
                && !could_be_chance
        };
        let unique: Vec<_> = (b'!'..=b'~').filter(is_unique).collect();
        let is_map = self.survey.variables[id].role == Role::Column && values.lengths.total >= 6;
        if is_map && unique.len() <= 3 {
            unique
        } else {
            Vec::new()
        }
    }
}

fn one_of(words: &BTreeSet<Vec<u8>>) -> Kind {
    let spell = |word: &Vec<u8>| String::from_utf8_lossy(word).into_owned();
    Kind::OneOf(words.iter().map(spell).collect())
}
