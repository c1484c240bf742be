//! Which variables are words, and of what letters or parts.

use super::{Domain, Kind, TELLING, round};
use crate::measure::{Extent, Id, Part, Role, Survey, Table};
use crate::tokens::MAX_DIGITS;
use casewright_validators::format::{Long, LongRange, TableLayout};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// With fewer letters than this, a missing one may just not have turned up.
const MANY_LETTERS: u64 = 500;
/// More words than this are listed only where a validator refuses others.
const FEW_WORDS: usize = 8;
/// Each class of letters, and how many different ones suggest all of it. `LRUD` and `ACGT` are whole alphabets.
const CLASSES: [(RangeInclusive<u8>, usize); 3] =
    [(b'a'..=b'z', 3), (b'A'..=b'Z', 6), (b'0'..=b'9', 4)];

impl Survey {
    /// Digits are a word too where their number is stated, as in a row `1011` of a grid that is 4 wide.
    pub(crate) fn is_word(&self, id: Id) -> bool {
        let variable = &self.variables[id];
        let values = self.values(id);
        if values.has_words || variable.is_count {
            return values.has_words;
        }
        let is_binary = (b'2'..=b'9').all(|digit| values.letters[usize::from(digit)] == 0);
        let is_digits = values.decimals.max == 0 && values.numbers.all.min >= 0;
        let mut stated = values.lengths.gaps.iter().filter(|&&(other, gap)| {
            // `1 10 100` is a list of numbers.
            let is_position = variable.role == Role::Element && self.is_index(other);
            gap.min == 0 && gap.max == 0 && !self.is_difference(other) && !is_position
        });
        // Three numbers of three digits each are no grid, unless another value says 3 as well.
        let is_width = |&(other, _): &(Id, _)| {
            variable.role == Role::Column && !self.variables[other].is_count
        };
        let is_likely = is_binary || stated.clone().any(is_width);
        let needed = if is_likely { 3 } else { 5 };
        is_digits && stated.next().is_some() && values.lengths.all.max >= needed
    }

    /// The variable that the length of a word follows. One that counts nothing else is preferred.
    pub(crate) fn stated_length(&self, id: Id) -> Option<Id> {
        let lengths = &self.values(id).lengths;
        let slack = i128::from(self.has_many_files() && lengths.all.min < lengths.all.max);
        let follows = lengths.gaps.iter().filter(|&&(other, gap)| {
            let is_number = !self.is_difference(other)
                && !self.values(other).has_words
                && self.values(other).decimals.max <= 0;
            gap.min == gap.max && gap.min.abs() <= slack && is_number && lengths.all.max > 1
        });
        let best =
            follows.min_by_key(|(other, gap)| (gap.min != 0, self.variables[*other].is_count));
        best.map(|&(other, _)| other)
    }

    pub(crate) fn word_kind(&self, id: Id) -> Kind {
        let values = self.values(id);
        if let Some(words) = values
            .vocabulary
            .as_ref()
            .filter(|it| it.len() <= FEW_WORDS)
        {
            let each = if self.has_many_files() { 3 } else { 2 };
            let recur = values.count >= each * words.len() as u64;
            let are_long = values.lengths.all.max > 1 || words.len() == 1 && self.has_many_files();
            let is_name = |word: &Vec<u8>| word.iter().any(u8::is_ascii_alphabetic);
            if recur && are_long && self.stated_length(id).is_none() && words.iter().all(is_name) {
                return one_of(words);
            }
        }
        Kind::Word(self.alphabet(id))
    }

    /// Words of a stated length are mostly rows of a map, and single letters come again by chance.
    pub(super) fn source(&self, id: Id, kind: &Kind, earlier: &[Domain]) -> Option<Id> {
        let is_name = |id: Id, kind: &Kind| {
            let is_long = self.values(id).lengths.all.max > 1;
            matches!(kind, Kind::Word(_)) && is_long && self.stated_length(id).is_none()
        };
        if !is_name(id, kind) || (self.values(id).count as f64) < TELLING {
            return None;
        }
        let is_beside = |source: Id| {
            self.tables()
                .any(|it| it.columns.contains(&source) && it.columns.contains(&id))
        };
        let mut sources = self.variables[id].roster.sources.iter().copied();
        sources.find(|&source| {
            is_name(source, &earlier[source].kind)
                && self.values(source).repeats.all_distinct
                && !is_beside(source)
        })
    }

    pub(super) fn is_balanced(&self, id: Id) -> bool {
        let values = self.values(id);
        values.all_balanced && values.lengths.total >= 8 && self.has_many_files()
    }

    /// The kind that lists every word of a variable, if those are few and of no stated length.
    pub(crate) fn vocabulary(&self, id: Id) -> Option<Kind> {
        let values = self.values(id);
        let is_free = values.has_words && self.stated_length(id).is_none();
        values.vocabulary.as_ref().filter(|_| is_free).map(one_of)
    }

    /// `None` unless all its values are integers, and some too long for formulas.
    pub(super) fn long_range(&self, id: Id) -> Option<LongRange> {
        let values = self.values(id);
        let is_binary = (b'2'..=b'9').all(|digit| values.letters[usize::from(digit)] == 0);
        let is_integer = !values.spellings.has_others && values.decimals.max <= 0;
        let (seen, is_reached) = values.spellings.ceiling;
        let exponent = round::up(seen as i128, self.is_plentiful(id)) as usize;
        let has_digits = (MAX_DIGITS + 1..Long::MAX_DIGITS).contains(&exponent);
        let is_free = self.stated_length(id).is_none() && self.role(id) != Role::Cell;
        if !is_integer || is_binary || !has_digits || !is_free {
            return None;
        }
        let end = |sign| match Long::times_power_of_ten(sign, exponent) {
            power if is_reached || exponent > seen => power,
            power => power.plus(-sign),
        };
        let low = match values.spellings.first.has(b'-') {
            true => end(-1),
            false => Long::from(values.numbers.all.min.min(1)),
        };
        Some(LongRange { low, high: end(1) })
    }

    /// The ranges within a token such as `23:59`.
    /// `None` for a plain word, and in an array, where a format has no tokens with parts.
    pub(super) fn parts(&self, id: Id) -> Option<Vec<Part>> {
        let stands_alone = matches!(self.role(id), Role::Single | Role::Column);
        // A row of a map may happen to read `1.2#3`.
        if !stands_alone || self.stated_length(id).is_some() && !self.has_many_files() {
            return None;
        }
        let mut parts = self.values(id).parts.clone()?;
        if self
            .tables()
            .any(|it| it.layout != TableLayout::Rows && it.columns.contains(&id))
        {
            return None;
        }
        let is_time = parts.iter().all(|part| match part {
            Part::Marks(marks) => marks == ":",
            Part::AnyMark(_) => false,
            Part::Number(digits) => digits.widths.min == 2 && digits.values.max < 60,
        });
        for (position, part) in parts.iter_mut().enumerate() {
            let Part::Number(digits) = part else { continue };
            let Extent { min, max } = digits.values;
            if is_time {
                let is_hour = position == 0 && max < 24;
                digits.values = Extent::new(0, if is_hour { 23 } else { 59 });
                digits.padded = Extent::new(2, 2);
            } else {
                digits.values = Extent::new(min.min(1), round::up(max, self.is_plentiful(id)));
            }
        }
        Some(parts)
    }

    pub(crate) fn alphabet(&self, id: Id) -> Vec<u8> {
        let counts = &self.values(id).letters;
        let occurs = |letter: &u8| counts[usize::from(*letter)] > 0;
        let mut alphabet: Vec<u8> = (0..128).filter(occurs).collect();
        let is_map = alphabet.iter().any(|letter| b".#*".contains(letter));
        for (class, telling) in CLASSES {
            let seen: u64 = class.clone().map(|it| counts[usize::from(it)]).sum();
            if seen < MANY_LETTERS && !is_map && class.clone().filter(occurs).count() >= telling {
                alphabet.extend(class);
            }
        }
        alphabet.sort_unstable();
        alphabet.dedup();
        alphabet
    }

    /// The letters that every grid holds exactly once, such as the start and the goal of a maze.
    pub(crate) fn unique_letters(&self, id: Id) -> Vec<u8> {
        let values = self.values(id);
        let is_unique = |letter: &u8| {
            let position = usize::from(*letter);
            let could_be_chance =
                !self.has_many_files() && !letter.is_ascii_uppercase() && *letter != b'@';
            values.letters_once[position] == values.lists
                && values.letters[position] == values.lists
                && !could_be_chance
        };
        let mut unique: Vec<_> = (b'!'..=b'~').filter(is_unique).collect();
        let is_map = self.role(id) == Role::Column && values.lengths.total >= 6;
        if !is_map || unique.len() > 3 {
            unique.clear();
        }
        unique
    }
}

pub(crate) fn has_parts(table: &Table, domains: &[Domain]) -> bool {
    let mut columns = table.columns.iter();
    columns.any(|&id| matches!(domains[id].kind, Kind::Parts(_)))
}

fn one_of(words: &BTreeSet<Vec<u8>>) -> Kind {
    let spell = |word: &Vec<u8>| String::from_utf8_lossy(word).into_owned();
    Kind::OneOf(words.iter().map(spell).collect())
}
