//! What has been seen of one variable. A property is dropped, with its memory, at the first value that breaks it.

use super::spellings::Spellings;
use super::{Id, Part, Role, parts};
use crate::tokens::{MAX_WORD_LENGTH, Spelling};
use casewright_validators::Int;
use casewright_validators::eval::is_prime;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hasher};

/// The longest list that is checked for repeats, or for being a graph.
pub(super) const MAX_CHECKED: usize = 4_000_000;
/// The most words in a vocabulary, which are enough for a deck of cards.
const MAX_VOCABULARY: usize = 64;
/// Numbers are given up sooner, since looking each one up would slow the reading of large files.
const MAX_LISTED_NUMBERS: usize = 8;

/// The least and the greatest of some numbers. It is empty while `min > max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Extent {
    pub(crate) min: Int,
    pub(crate) max: Int,
}

impl Default for Extent {
    fn default() -> Self {
        Self::new(Int::MAX, Int::MIN)
    }
}

impl Extent {
    pub(crate) fn new(min: Int, max: Int) -> Self {
        Self { min, max }
    }

    pub(crate) fn is_empty(self) -> bool {
        self.min > self.max
    }

    #[inline]
    pub(super) fn add(&mut self, value: Int) {
        self.merge(Self::new(value, value));
    }

    #[inline]
    pub(crate) fn merge(&mut self, other: Self) {
        self.min = self.min.min(other.min);
        self.max = self.max.max(other.max);
    }

    /// How many integers it holds.
    pub(crate) fn size(self) -> f64 {
        (self.max as f64 - self.min as f64 + 1.0).max(1.0)
    }
}

/// One quantity of a variable: its value, or its length as a word.
#[derive(Default)]
pub(crate) struct Measure {
    pub(crate) all: Extent,
    /// For each variable that could bound it, the extent of this quantity less that variable.
    pub(crate) gaps: Vec<(Id, Extent)>,
    /// The extent in each sample, by its position.
    pub(crate) by_file: BTreeMap<usize, Extent>,
    /// The greatest sum over one file.
    pub(crate) total: Int,
    /// How many of `gaps` are to variables that stay the same throughout a list.
    outer: usize,
    list: Extent,
    file: Extent,
    file_total: Int,
}

impl Measure {
    fn new(outer: &[Id], in_row: &[Id]) -> Self {
        let ids = outer.iter().chain(in_row);
        Self {
            gaps: ids.map(|&id| (id, Extent::default())).collect(),
            outer: outer.len(),
            ..Self::default()
        }
    }

    pub(crate) fn gap(&self, to: Id) -> Option<Extent> {
        Some(self.gaps.iter().find(|(id, _)| *id == to)?.1)
    }

    #[inline]
    fn add(&mut self, value: Int, current: &[Int]) {
        self.list.add(value);
        self.file_total = self.file_total.saturating_add(value);
        for (id, gap) in &mut self.gaps[self.outer..] {
            gap.add(value - current[*id]);
        }
    }

    fn end_list(&mut self, current: &[Int]) {
        let list = std::mem::take(&mut self.list);
        if list.is_empty() {
            return;
        }
        self.file.merge(list);
        for (id, gap) in &mut self.gaps[..self.outer] {
            let bound = current[*id];
            gap.merge(Extent::new(list.min - bound, list.max - bound));
        }
    }

    fn end_file(&mut self, sample: usize) {
        self.all.merge(self.file);
        self.by_file.insert(sample, std::mem::take(&mut self.file));
        self.total = self.total.max(std::mem::take(&mut self.file_total));
    }
}

/// Whether any list has held the same thing twice.
#[derive(Default)]
pub(crate) struct Repeats {
    pub(crate) all_distinct: bool,
    /// How many repeats chance would have made by now.
    pub(crate) expected: f64,
    keys: Vec<u64>,
}

impl Repeats {
    pub(super) fn new(watch: bool) -> Self {
        Self {
            all_distinct: watch,
            ..Self::default()
        }
    }

    /// Unlike things may share a key, which errs on the safe side.
    #[inline]
    pub(super) fn add(&mut self, key: u64) {
        self.all_distinct &= self.keys.len() < MAX_CHECKED;
        if self.all_distinct {
            self.keys.push(key);
        }
    }

    /// `choices` is how many different things the list could have held.
    pub(super) fn end_list(&mut self, choices: f64) {
        let length = self.keys.len() as f64;
        self.expected += length * (length - 1.0) / 2.0 / choices;
        self.keys.sort_unstable();
        self.all_distinct &= self.keys.windows(2).all(|pair| pair[0] != pair[1]);
        self.keys = Vec::new();
    }
}

pub(crate) struct Values {
    pub(crate) count: u64,
    /// Lists that were not empty. A single value is a list of one.
    pub(crate) lists: u64,
    pub(crate) numbers: Measure,
    pub(crate) lengths: Measure,
    pub(crate) decimals: Extent,
    pub(crate) has_words: bool,
    /// How often each ASCII letter occurs, and in how many lists it occurs exactly once.
    pub(crate) letters: [u64; 128],
    pub(crate) letters_once: [u64; 128],
    pub(crate) spellings: Spellings,
    /// How many values of the lists' ranges chance would have left out by now.
    pub(crate) expected_gaps: f64,
    /// Every token, while they are few.
    pub(crate) vocabulary: Option<BTreeSet<Vec<u8>>>,
    /// What every token is made of, while they agree.
    pub(crate) parts: Option<Vec<Part>>,
    pub(crate) all_balanced: bool,
    pub(crate) all_prime: bool,
    /// How often an integer was above and below the one before it in its list.
    pub(crate) rises: u64,
    pub(crate) falls: u64,
    pub(crate) repeats: Repeats,
    /// The first integer of each list.
    pub(crate) firsts: Extent,
    role: Role,
    previous: Option<Int>,
    count_before_list: u64,
    letters_before_list: [u64; 128],
}

impl Values {
    pub(super) fn new(outer: &[Id], in_row: &[Id], role: Role) -> Self {
        Self {
            count: 0,
            lists: 0,
            numbers: Measure::new(outer, in_row),
            lengths: Measure::new(outer, in_row),
            decimals: Extent::default(),
            has_words: false,
            letters: [0; 128],
            letters_once: [0; 128],
            spellings: Spellings::default(),
            expected_gaps: 0.0,
            vocabulary: Some(BTreeSet::new()),
            parts: None,
            all_balanced: true,
            all_prime: true,
            rises: 0,
            falls: 0,
            repeats: Repeats::new(matches!(role, Role::Element | Role::Cell | Role::Column)),
            firsts: Extent::default(),
            role,
            previous: None,
            count_before_list: 0,
            letters_before_list: [0; 128],
        }
    }

    /// Takes in a token, given the `current` value of every variable. Returns the integer that it
    /// spells, if any, and a key for it.
    pub(super) fn add(&mut self, token: &[u8], current: &[Int]) -> (Option<Int>, u64) {
        self.add_text(token, current);
        let spelling = Spelling::of(token);
        if self.count == 1 && spelling == Spelling::Word {
            self.parts = parts::of(token);
        }
        self.parts.take_if(|parts| !parts::add(parts, token));
        let mut integer = None;
        match spelling {
            Spelling::Integer(value) => self.add_integer(*integer.insert(value), current),
            Spelling::Real([floor, ceiling], decimals) => {
                self.numbers.list.merge(Extent::new(floor, ceiling));
                self.decimals.add(decimals as Int);
            }
            Spelling::Word => {
                self.has_words = true;
                self.spellings.add_word(token);
            }
        }
        let key = integer.map_or_else(|| hash(token), |value| value as u64);
        self.repeats.add(key);
        (integer, key)
    }

    #[inline]
    pub(super) fn add_integer(&mut self, value: Int, current: &[Int]) {
        self.numbers.add(value, current);
        self.decimals.add(0);
        self.all_prime = self.all_prime && value < 1 << 63 && is_prime(value);
        match self.previous.replace(value) {
            Some(previous) => {
                self.rises += u64::from(value > previous);
                self.falls += u64::from(value < previous);
            }
            None => self.firsts.add(value),
        }
    }

    #[inline]
    fn add_text(&mut self, token: &[u8], current: &[Int]) {
        self.count += 1;
        self.spellings.add_start(token);
        self.lengths.add(token.len() as Int, current);
        for &letter in token {
            self.letters[usize::from(letter & 127)] += 1;
        }
        self.all_balanced = self.all_balanced && is_balanced(token);
        if let Some(words) = &mut self.vocabulary
            && !words.contains(token)
        {
            let most = if self.has_words {
                MAX_VOCABULARY
            } else {
                MAX_LISTED_NUMBERS
            };
            if words.len() >= most || token.len() > MAX_WORD_LENGTH {
                self.vocabulary = None;
            } else {
                words.insert(token.to_vec());
            }
        }
    }

    /// How many different values the list under way could hold.
    pub(super) fn choices(&self) -> f64 {
        if self.has_words {
            26f64.powf(self.lengths.list.max.clamp(1, 20) as f64)
        } else {
            self.numbers.list.size() * 10f64.powi(self.decimals.max.max(0) as i32)
        }
    }

    pub(super) fn end_list(&mut self, current: &[Int]) {
        self.lists += u64::from(!self.lengths.list.is_empty() || !self.numbers.list.is_empty());
        if !self.repeats.keys.is_empty() {
            self.repeats.end_list(self.choices());
        }
        let length = self.count - std::mem::replace(&mut self.count_before_list, self.count);
        if length > 1 {
            let size = self.numbers.list.size();
            self.expected_gaps += size * (1.0 - 1.0 / size).powf(length as f64);
        }
        if self.has_words && self.role == Role::Column {
            for (letter, once) in self.letters_once.iter_mut().enumerate() {
                *once += u64::from(self.letters[letter] - self.letters_before_list[letter] == 1);
            }
            self.letters_before_list = self.letters;
        }
        self.numbers.end_list(current);
        self.lengths.end_list(current);
        self.previous = None;
    }

    pub(super) fn end_file(&mut self, sample: usize) {
        self.numbers.end_file(sample);
        self.lengths.end_file(sample);
    }
}

fn hash(token: &[u8]) -> u64 {
    let mut hasher = DefaultHasher::new();
    hasher.write(token);
    hasher.finish()
}

fn is_balanced(token: &[u8]) -> bool {
    let depth = token.iter().try_fold(0usize, |depth, letter| match letter {
        b'(' => Some(depth + 1),
        b')' => depth.checked_sub(1),
        _ => None,
    });
    depth == Some(0)
}
