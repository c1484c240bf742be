//! Turns a format and a recipe into the conditions that bear on each value.
//!
//! Everything becomes a condition on numbers. An element of a list is a number with a cursor
//! beside it, and a sum or count over a list is a number of its own, which earlier values look
//! ahead to as they do to any other.

mod aggregate;
mod chain;
mod collect;
mod course;
mod element;
mod graph;
mod implied;
mod linear;
mod lookahead;
mod order;
mod trend;

pub(crate) use aggregate::Aggregate;
pub(crate) use graph::{EdgeRules, Orientation};
pub(crate) use implied::least_gap;
pub(crate) use trend::Climb;

use crate::recipe::Settings;
use crate::slots::Slots;
use crate::solve::{Condition, Interval, Lookahead};
use casewright_validators::format::{Expr, Require, Slot};
use casewright_validators::{InputFormat, Int};

/// What a sampler needs to know beyond the tree. The vectors are indexed by slot.
#[derive(Clone, Debug)]
pub(crate) struct Rules<'a> {
    pub(crate) slots: Slots,
    /// The widest range of each number.
    pub(crate) extents: Vec<Interval>,
    /// The widest range of the elements of each list.
    pub(crate) elements: Vec<Interval>,
    /// The place of each slot in the order of drawing.
    pub(crate) positions: Vec<usize>,
    pub(crate) numbers: Vec<NumberRules>,
    /// By the slot of an array, a word, a grid, a table or a loop.
    pub(crate) lists: Vec<ListRules<'a>>,
    /// The grids that equal their transpose.
    pub(crate) symmetric: Vec<Slot>,
    /// Conditions that need not go through a list again, since its aggregates are known.
    pub(crate) shortcuts: Vec<(&'a Require, Expr)>,
}

/// What bears on one number.
#[derive(Clone, Debug, Default)]
pub(crate) struct NumberRules {
    pub(crate) ahead: Lookahead,
    /// Its own bounds and argument. A draw applies them itself, so only messages use these.
    pub(crate) own: Vec<Condition>,
    /// The ranges that its argument insists on.
    pub(crate) asked: Option<Vec<[Expr; 2]>>,
    /// The graph whose edges it counts.
    pub(crate) counts_edges_of: Option<Slot>,
    pub(crate) climb: Option<Climb>,
    /// The totals whose budgets the conditions read.
    pub(crate) totals: Vec<Total>,
    /// The arms of each `or` that it has a part in.
    pub(crate) alternatives: Vec<Vec<Condition>>,
    /// Later numbers that a `require` ties to it, with their bounds.
    pub(crate) partners: Vec<(Slot, [Expr; 2])>,
    /// The conditions that tie it to those.
    pub(crate) ties: Vec<Expr>,
}

/// A `total`, as seen from one number.
#[derive(Clone, Debug)]
pub(crate) struct Total {
    pub(crate) slot: Slot,
    pub(crate) limit: Int,
    /// The least that the variable uses up between two draws of that number.
    pub(crate) least: Int,
}

/// What bears on a list as a whole.
#[derive(Clone, Debug, Default)]
pub(crate) struct ListRules<'a> {
    /// For each `all` inside an `or`, a slot that is 1 if it is to hold.
    pub(crate) switches: Vec<Slot>,
    pub(crate) aggregates: Vec<Aggregate>,
    pub(crate) chain: Option<chain::Chain>,
    pub(crate) bends: Vec<trend::Bend>,
    pub(crate) order: Option<order::RowOrder>,
    pub(crate) edges: Option<EdgeRules>,
    pub(crate) course: Option<course::Course<'a>>,
}

impl<'a> Rules<'a> {
    pub(crate) fn of(format: &'a InputFormat, settings: &Settings) -> Self {
        collect::Collector::run(format, settings).into_rules()
    }

    /// These rules without looking ahead, so that a value may leave the rest impossible.
    pub(crate) fn shortsighted(mut self) -> Self {
        for number in &mut self.numbers {
            number.ahead.conditions.clear();
            number.alternatives.clear();
        }
        self
    }
}
