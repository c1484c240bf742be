//! One rule that may be added to a format, as text.

use crate::guess::round;
use crate::measure::Id;
use casewright_validators::Int;
use std::fmt;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    /// A `require` after the statement that declares this variable.
    After(Id),
    /// A property of the graph, rows or grid whose first column this is.
    Property(Id),
    /// Makes a graph of the rows whose first column this is. The text is its properties.
    Graph(Id),
    /// How this variable stands to its value in the round before. The text is the comparison.
    Rounds(Id),
    /// One of a subtask's `constraints`.
    Subtask,
}

#[derive(Clone)]
pub(crate) struct Rule {
    pub(crate) place: Place,
    /// The whole rule, or what `limit` is on.
    pub(super) text: String,
    /// The least round number that no valid input has passed so far.
    pub(super) limit: Option<Int>,
}

impl Rule {
    pub(crate) fn constraint(text: String) -> Self {
        let (place, limit) = (Place::Subtask, None);
        Self { place, text, limit }
    }

    /// Proposes that `quantity` is at most some round number in a subtask.
    pub(crate) fn limit_on(quantity: String) -> Self {
        Self {
            limit: Some(1),
            ..Self::constraint(quantity)
        }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.limit {
            Some(limit) => write!(f, "{} <= {}", self.text, round::spell(limit)),
            None => f.write_str(&self.text),
        }
    }
}
