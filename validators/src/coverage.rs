//! Which bounds the inputs have reached.

use crate::format::InputFormat;
use crate::value::{Int, Slot};

/// What the values of one variable came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    /// The least value seen; above `most` if there was none.
    pub least: Int,
    /// The greatest value seen.
    pub most: Int,
    /// Whether a value equalled its lower bound, or came as close as a property such as `prime`
    /// allows.
    pub low: bool,
    /// The same for the upper bound.
    pub high: bool,
    /// Whether a file's values added up to the whole `total`.
    pub total: bool,
}

impl Reach {
    #[inline]
    pub(crate) fn see(&mut self, value: Int, low: Int, high: Int) {
        self.least = self.least.min(value);
        self.most = self.most.max(value);
        self.low |= value == low;
        self.high |= value == high;
    }
}

/// The [`Reach`] of every variable of a format, over one input or many.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Coverage(pub(crate) Vec<Reach>);

impl Coverage {
    /// The coverage of no inputs.
    pub fn new(format: &InputFormat) -> Self {
        let nothing = Reach {
            least: Int::MAX,
            most: Int::MIN,
            low: false,
            high: false,
            total: false,
        };
        Self(vec![nothing; format.names.len()])
    }

    /// Adds what other inputs of the same format reached.
    pub fn merge(&mut self, other: &Self) {
        for (ours, theirs) in self.0.iter_mut().zip(&other.0) {
            ours.least = ours.least.min(theirs.least);
            ours.most = ours.most.max(theirs.most);
            ours.low |= theirs.low;
            ours.high |= theirs.high;
            ours.total |= theirs.total;
        }
    }

    /// What one variable reached.
    pub fn reach(&self, slot: Slot) -> Reach {
        self.0[slot]
    }
}
