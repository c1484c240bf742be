//! The values of a parsed input.

use std::fmt::Display;

/// The position of a name in a format's `names`.
pub type Slot = usize;

/// Every number of the language. A real is held times 10^decimals, and a letter as its ASCII code.
pub type Int = i128;

/// What one name of a format holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Value {
    /// A number, or the index of the arm that a `choose` took.
    Number(Int),
    /// An array, a column or the letters of a word.
    List(Vec<Int>),
    /// A grid, or several words.
    Rows(Vec<Vec<Int>>),
    /// The rounds of a `repeat`.
    Rounds(Vec<Record>),
}

impl Value {
    /// How many elements, rows or rounds there are; 1 for a number.
    pub fn count(&self) -> usize {
        match self {
            Self::Number(_) => 1,
            Self::List(list) => list.len(),
            Self::Rows(rows) => rows.len(),
            Self::Rounds(rounds) => rounds.len(),
        }
    }

    /// The element or row at `index` as a slice, so that both kinds compare alike. Empty if there
    /// is none.
    pub fn entry(&self, index: usize) -> &[Int] {
        match self {
            Self::List(list) => list.get(index..=index).unwrap_or_default(),
            Self::Rows(rows) => rows.get(index).map_or(&[], Vec::as_slice),
            Self::Number(_) | Self::Rounds(_) => &[],
        }
    }
}

/// The values of a whole input, or of one round of a `repeat`, in reading order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Record(pub Vec<(Slot, Value)>);

impl Record {
    /// The value of `slot` at this level.
    pub fn get(&self, slot: Slot) -> Option<&Value> {
        let (_, value) = self.0.iter().find(|(other, _)| *other == slot)?;
        Some(value)
    }

    /// The value of `slot` at this level, to change.
    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut Value> {
        let (_, value) = self.0.iter_mut().find(|(other, _)| *other == slot)?;
        Some(value)
    }
}

/// Writes `value` / 10^`decimals` with exactly that many decimals.
pub fn decimal(value: Int, decimals: u32) -> String {
    if decimals == 0 {
        return value.to_string();
    }
    let digits = format!("{:01$}", value.unsigned_abs(), decimals as usize + 1);
    let (whole, fraction) = digits.split_at(digits.len() - decimals as usize);
    format!("{}{whole}.{fraction}", if value < 0 { "-" } else { "" })
}

/// [`decimal`] without the zeros that end its fraction.
pub(crate) fn short_decimal(value: Int, decimals: u32) -> String {
    let text = decimal(value, decimals);
    if decimals == 0 {
        return text;
    }
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// The text of a word that is held as codes.
pub(crate) fn word_bytes(letters: &[Int]) -> Vec<u8> {
    letters.iter().map(|&letter| letter as u8).collect()
}

/// The codes in which a word is held.
pub(crate) fn word_codes(text: &[u8]) -> Vec<Int> {
    text.iter().copied().map(Int::from).collect()
}

/// `low..high`, or only one of them if they are the same.
pub(crate) fn range_text<T: Display + PartialEq>(low: T, high: T) -> String {
    if low == high {
        return low.to_string();
    }
    format!("{low}..{high}")
}

/// An alphabet with its runs shortened, such as `a-z0-9`.
pub(crate) fn alphabet_text(alphabet: &[u8]) -> String {
    let spell = |run: &[u8]| match *run {
        [first, _, _, .., last] => format!("{}-{}", first as char, last as char),
        _ => run.iter().copied().map(char::from).collect(),
    };
    alphabet.chunk_by(|a, b| a + 1 == *b).map(spell).collect()
}

/// The earliest index in `0..count` whose key occurred before, and where it did. O(n log n).
pub(crate) fn first_repeat<K: Ord>(
    count: usize,
    key: impl Fn(usize) -> K,
) -> Option<(usize, usize)> {
    let mut keyed: Vec<_> = (0..count).map(|index| (key(index), index)).collect();
    keyed.sort_unstable();
    keyed
        .windows(2)
        .filter(|pair| pair[0].0 == pair[1].0)
        .map(|pair| (pair[1].1, pair[0].1))
        .min()
}
