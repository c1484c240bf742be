//! The values that a recipe allows a variable, and drawing from them.

use crate::kit::Rng;
use casewright_validators::Int;

/// One end of a range in a recipe.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    /// This far above the lower bound.
    Min(Int),
    /// This far below the upper bound.
    Max(Int),
    Fixed(Int),
}

/// `2..9:20`
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Choice {
    pub(crate) from: Limit,
    pub(crate) to: Limit,
    pub(crate) weight: u32,
}

impl Choice {
    pub(crate) const ALL: Self = Self::between(Limit::Min(0), Limit::Max(0), 1);

    pub(crate) const fn between(from: Limit, to: Limit, weight: u32) -> Self {
        Self { from, to, weight }
    }

    pub(crate) const fn only(limit: Limit, weight: u32) -> Self {
        Self::between(limit, limit, weight)
    }
}

/// Uniform in `low..=high`.
#[inline]
pub(crate) fn uniform(rng: &mut Rng, low: Int, high: Int) -> Int {
    let span = high.abs_diff(low);
    if let Ok(span) = u64::try_from(span) {
        return low + Int::from(rng.up_to(span));
    }
    loop {
        let offset = u128::from(rng.up_to((span >> 64) as u64)) << 64 | u128::from(rng.bits());
        if offset <= span {
            return low + offset as Int;
        }
    }
}

/// Weighted ranges; never empty.
#[derive(Clone, Debug)]
pub(crate) struct Pool {
    ranges: Vec<(Int, Int)>,
    weights: Vec<u32>,
}

impl Pool {
    /// What is left of `choices` within the bounds; no choices means all values. `max` stands for `top`, which is
    /// below `high` when a total has to be shared.
    pub(crate) fn new(choices: &[Choice], (low, high): (Int, Int), top: Int) -> Option<Self> {
        let place = |limit| match limit {
            Limit::Min(above) => (low + above).min(top),
            Limit::Max(below) => (top - below).max(low),
            Limit::Fixed(value) => value,
        };
        let choices = if choices.is_empty() {
            &[Choice::ALL]
        } else {
            choices
        };
        let (ranges, weights): (Vec<_>, _) = choices
            .iter()
            .map(|choice| {
                (
                    (place(choice.from).max(low), place(choice.to).min(high)),
                    choice.weight,
                )
            })
            .filter(|&((from, to), weight)| from <= to && weight > 0)
            .unzip();
        (!ranges.is_empty()).then_some(Self { ranges, weights })
    }

    #[inline]
    pub(crate) fn draw(&self, rng: &mut Rng) -> Int {
        let (low, high) = self.ranges[if self.ranges.len() == 1 {
            0
        } else {
            rng.weighted(&self.weights)
        }];
        uniform(rng, low, high)
    }

    /// The same as `count` calls of [`Self::draw`], with the usual single range kept out of the loop.
    pub(crate) fn draw_many(&self, count: usize, rng: &mut Rng) -> Vec<Int> {
        let (low, high) = self.ranges[0];
        match u64::try_from(high.abs_diff(low)) {
            Ok(span) if self.ranges.len() == 1 => (0..count)
                .map(|_| low + Int::from(rng.up_to(span)))
                .collect(),
            _ => (0..count).map(|_| self.draw(rng)).collect(),
        }
    }

    /// The least and the greatest value.
    pub(crate) fn hull(&self) -> (Int, Int) {
        self.ranges
            .iter()
            .fold(self.ranges[0], |(low, high), &(from, to)| {
                (low.min(from), high.max(to))
            })
    }

    /// This pool without one value, unless that would empty it.
    pub(crate) fn without(&self, value: Int) -> Self {
        let halves = self
            .ranges
            .iter()
            .zip(&self.weights)
            .flat_map(|(&(from, to), &weight)| {
                [
                    ((from, to.min(value - 1)), weight),
                    ((from.max(value + 1), to), weight),
                ]
            });
        let (ranges, weights): (Vec<_>, _) = halves.filter(|((from, to), _)| from <= to).unzip();
        if ranges.is_empty() {
            self.clone()
        } else {
            Self { ranges, weights }
        }
    }
}
