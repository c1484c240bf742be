//! The ranges that a version 1 recipe allows a variable.

use crate::pool::Pool;
use crate::solve::{Interval, ValueSet};
use casewright_validators::Int;

/// One end of a range in a recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Limit {
    /// This far above the lower bound.
    Min(Int),
    /// This far below the upper bound.
    Max(Int),
    Fixed(Int),
}

/// `2..9:20`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Choice {
    pub(super) from: Limit,
    pub(super) to: Limit,
    pub(super) weight: u32,
}

impl Choice {
    pub(super) const ALL: Self = Self::between(Limit::Min(0), Limit::Max(0));

    pub(super) const fn between(from: Limit, to: Limit) -> Self {
        Self {
            from,
            to,
            weight: 1,
        }
    }

    pub(super) const fn only(limit: Limit) -> Self {
        Self::between(limit, limit)
    }

    /// Its range, if neither end depends on the bounds.
    pub(super) fn fixed(&self) -> Option<Interval> {
        match (self.from, self.to) {
            (Limit::Fixed(from), Limit::Fixed(to)) => Some(Interval::new(from, to)),
            _ => None,
        }
    }

    /// What is left of `choices` within the bounds; no choices means all values. `max` stands for
    /// `top`, which is below `high` when a total has to be shared.
    pub(super) fn pool(choices: &[Self], (low, high): (Int, Int), top: Int) -> Option<Pool> {
        let place = |limit| match limit {
            Limit::Min(above) => (low + above).min(top),
            Limit::Max(below) => (top - below).max(low),
            Limit::Fixed(value) => value,
        };
        let choices = match choices {
            [] => &[Self::ALL],
            _ => choices,
        };
        Pool::new(choices.iter().map(|choice| {
            let range = Interval::new(place(choice.from).max(low), place(choice.to).min(high));
            (range.into(), choice.weight)
        }))
    }
}

/// The pool without one value, unless that would empty it. Each half of a range keeps its weight.
pub(super) fn without(pool: &Pool, value: Int) -> Pool {
    let halves = |(values, weight): (&ValueSet, u32)| {
        [Interval::at_most(value - 1), Interval::at_least(value + 1)]
            .map(|half| (values.within(half), weight))
    };
    Pool::new(pool.parts().flat_map(halves)).unwrap_or_else(|| pool.clone())
}
