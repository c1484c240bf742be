//! One rule that may be added to a format.

use crate::measure::Id;
use casewright_validators::format::{Operator, Property};
use casewright_validators::{Int, Stated, Syntax};

#[derive(Clone)]
pub(crate) struct Rule {
    /// The variable whose declaration it follows or changes. For a table that is the first column.
    pub(crate) on: Id,
    pub(crate) demand: Demand,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Demand {
    Require(Syntax),
    /// A quantity is at most this.
    AtMost(Syntax, Int),
    /// The value, or the length of a word, is `<=`, `>=` or `==` this.
    Bound(Operator, Int),
    Total(Int),
    /// How the value stands to that of the round before.
    Rises(Operator),
    Properties(Vec<Stated>),
    Degree(Int),
    DistinctRows,
    /// Makes a graph of some rows.
    SimpleGraph,
    /// The same, on the vertices that the ranges of the first two columns span.
    Graph {
        is_tree: bool,
    },
}

impl Rule {
    pub(crate) fn new(on: Id, demand: Demand) -> Self {
        Self { on, demand }
    }

    /// The least round number that no valid input has passed so far, if the rule has such a limit.
    pub(super) fn limit(&mut self) -> Option<&mut Int> {
        match &mut self.demand {
            Demand::AtMost(_, limit) | Demand::Total(limit) | Demand::Degree(limit) => Some(limit),
            _ => None,
        }
    }

    pub(crate) fn is_bound(&self) -> bool {
        matches!(self.demand, Demand::Bound(..) | Demand::Total(_))
    }

    /// What must hold, if the rule is a `require`.
    pub(crate) fn condition(&self) -> Option<Syntax> {
        match &self.demand {
            Demand::Require(condition) => Some(condition.clone()),
            Demand::AtMost(quantity, limit) => Some(quantity.is(Operator::LessOrEqual, *limit)),
            _ => None,
        }
    }
}

impl Demand {
    pub(crate) fn properties(&self) -> Vec<Stated> {
        match self {
            Self::Properties(stated) => stated.clone(),
            Self::Degree(limit) => vec![Stated::Limit(Property::Degree, (*limit).into())],
            _ => Vec::new(),
        }
    }
}
