//! One rule that may be added to a format.

use crate::measure::Id;
use crate::statement::Origin;
use crate::structure::Count;
use casewright_validators::format::{Operator, Property, TableLayout};
use casewright_validators::{Int, Stated, Syntax};

#[derive(Clone)]
pub(crate) struct Rule {
    /// The variable whose declaration it follows or changes. For a table that is the first column.
    pub(crate) on: Id,
    pub(crate) demand: Demand,
    pub(crate) origin: Origin,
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
    /// No two rows agree in the columns at these positions.
    DistinctColumns(Vec<usize>),
    Covering,
    /// Of the table whose first column this is: the validator does not demand what every file shows.
    Lacks(Habit),
    /// The grid of this cell, or the lines of this array, are the edges of a graph.
    Adjacency(Adjacency),
    /// The line of this array is left out when it would be empty.
    IfAny,
    /// Of the block with this index: what the query with each tag does with the things that queries store.
    Stock(Vec<(String, Use)>),
    /// Of the block with this index: some query has this tag.
    Occurs(String),
}

/// Something about a table that is guessed from the files.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Habit {
    Of(Property),
    /// Each edge names its smaller end first.
    RisingEnds,
    DistinctRows,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Adjacency {
    pub(crate) layout: TableLayout,
    /// The first vertex, and how many there are.
    pub(crate) first: Int,
    pub(crate) count: Count,
    /// Empty for a tree.
    pub(crate) properties: Vec<Property>,
}

/// The thing in question is the values of the query. If queries that take things have none, only their number is kept.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Use {
    /// It is stored.
    Has,
    Lacks,
    /// At least so many things are stored.
    Needs(Int),
    /// Its value is no more than their number.
    Position,
    Adds,
    Removes,
    /// Removes it if it is stored, and else adds it.
    Toggles,
    /// The order of its two values makes no difference, in any query.
    Unordered,
}

impl Use {
    pub(crate) fn is_change(self) -> bool {
        matches!(self, Self::Adds | Self::Removes | Self::Toggles)
    }
}

impl Rule {
    /// One that a validator may insist on.
    pub(crate) fn new(on: Id, demand: Demand) -> Self {
        Self::by(Origin::Validator, on, demand)
    }

    pub(crate) fn by(origin: Origin, on: Id, demand: Demand) -> Self {
        Self { on, demand, origin }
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
