//! The values of a parsed input.

use crate::tree::Slot;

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

    /// The element or row at `index` as a slice, so that both kinds compare alike. Empty if there is none.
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
        self.0
            .iter()
            .find(|(other, _)| *other == slot)
            .map(|(_, value)| value)
    }

    /// The value of `slot` at this level, to change.
    pub fn get_mut(&mut self, slot: Slot) -> Option<&mut Value> {
        self.0
            .iter_mut()
            .find(|(other, _)| *other == slot)
            .map(|(_, value)| value)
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
