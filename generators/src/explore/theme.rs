//! What the values of one drawn input have in common.
//!
//! Many mistakes need several variables to meet, as when a pattern occurs in a text or a budget just covers a price.
//! Distributions that are chosen for each variable alone seldom bring that about.

use crate::kit::Rng;
use crate::pool::uniform;
use crate::recipe::Choice;
use crate::slots::Slots;
use crate::solve::Interval;
use casewright_validators::Int;
use casewright_validators::format::Expr;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Theme {
    /// Each variable has a lopsided distribution of its own.
    Mixed,
    /// Each is even over its whole range.
    Plain,
    /// All keep within this distance of their origin, so that they often coincide.
    Narrow(Int),
    /// Each is even up to a magnitude of its own.
    Magnitudes,
    /// All are at their greatest, or close to it.
    High,
}

/// The values that one key of a recipe may take.
#[derive(Clone, Copy)]
pub(super) struct Range {
    pub(super) slots: Slots,
    pub(super) extent: Interval,
    /// Whether they are the codes of letters or the places of listed words, which have no size.
    pub(super) is_nominal: bool,
}

impl Theme {
    pub(super) fn any(rng: &mut Rng) -> Self {
        match rng.weighted(&[40, 12, 28, 15, 5]) {
            0 => Self::Mixed,
            1 => Self::Plain,
            2 => Self::Narrow(*rng.pick(&[1, 1, 2, 2, 3, 4, 6, 9, 20, 100])),
            3 => Self::Magnitudes,
            _ => Self::High,
        }
    }

    /// How often, in percent, a list or a graph gets a shape.
    pub(super) fn shape_share(self) -> usize {
        match self {
            Self::Mixed => 35,
            _ => 10,
        }
    }

    /// No choices leave the values even.
    pub(super) fn choices(self, range: Range, rng: &mut Rng) -> Vec<Choice> {
        match self {
            Self::Mixed => range.mixture(rng),
            Self::Plain => Vec::new(),
            Self::Narrow(reach) if range.is_nominal => vec![range.near_origin(reach.min(2))],
            Self::Narrow(reach) => vec![range.near_origin(reach)],
            Self::Magnitudes if rng.chance(35) => Vec::new(),
            Self::Magnitudes => vec![range.near_origin(range.any_reach(rng))],
            Self::High if range.is_nominal => Vec::new(),
            Self::High => vec![range.near_top(*rng.pick(&[0, 0, 1, 3]))],
        }
    }
}

impl Range {
    fn span(self) -> Int {
        (self.extent.high - self.extent.low).max(1)
    }

    fn is_signed(self) -> bool {
        self.extent.low < 0
    }

    /// A power of two within the span.
    fn any_reach(self, rng: &mut Rng) -> Int {
        1 << rng.range(0..=self.span().ilog2() as usize)
    }

    /// Around zero where values may be negative, and otherwise from the least on.
    fn near_origin(self, reach: Int) -> Choice {
        match self.is_signed() {
            true => Choice::between(Expr::Literal(-reach), Expr::Literal(reach)),
            false => self.near_bottom(reach),
        }
    }

    fn near_bottom(self, reach: Int) -> Choice {
        Choice::between(self.slots.above_min(0), self.slots.above_min(reach))
    }

    fn near_top(self, reach: Int) -> Choice {
        Choice::between(self.slots.below_max(reach), self.slots.below_max(0))
    }

    /// A number that programs have cases for, or one next to it: 1000, 4096, or among reals 2.5.
    fn round(self, rng: &mut Rng) -> Choice {
        let digits = self.extent.high.max(1).ilog10() as usize;
        let power = Int::pow(10, rng.range(0..=digits) as u32);
        let round = match rng.below(4) {
            0 | 1 => power,
            2 => power.saturating_mul(5 * uniform(rng, 1, 20)),
            _ => self.any_reach(rng),
        };
        let value = round.min(self.extent.high) + rng.pick(&[0, 0, 0, -1, 1]);
        Choice::only(Expr::Literal(value))
    }

    /// A few narrow ranges with very uneven weights.
    fn mixture(self, rng: &mut Rng) -> Vec<Choice> {
        if rng.chance(10) {
            return Vec::new();
        }
        let slots = self.slots;
        let part = |rng: &mut Rng| {
            let reach = self.any_reach(rng);
            let choice = match rng.below(10) {
                0 | 1 => Choice::only(slots.above_min(rng.below(2) as Int)),
                2 => Choice::only(slots.below_max(0)),
                3 => Choice::only(slots.above_min(uniform(rng, 0, self.span()))),
                4 => self.near_top(rng.below(4) as Int),
                5 if self.is_signed() => self.near_origin(reach.min(5)),
                5 | 6 => self.near_bottom(reach),
                7 | 8 if !self.is_nominal => self.round(rng),
                _ => Choice::any(slots),
            };
            choice.weighing(1 << rng.below(6))
        };
        let mut parts: Vec<_> = (0..rng.range(1..=3)).map(|_| part(rng)).collect();
        parts.extend(rng.chance(60).then(|| Choice::any(slots)));
        parts
    }
}
