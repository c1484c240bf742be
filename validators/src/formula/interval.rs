//! Interval arithmetic: the result of an operator holds its result for any values of its operands.

use super::operator::Operator;
use crate::value::Int;

/// No formula has a value beyond this.
const LIMIT: Int = Int::pow(10, 37);

/// The integers from `low` to `high`. An empty interval stands for a formula with no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Interval {
    /// The least value.
    pub low: Int,
    /// The greatest value.
    pub high: Int,
}

impl Interval {
    /// Every value that a formula can have.
    pub const ALL: Self = Self::new(-LIMIT, LIMIT);
    /// No value.
    pub const EMPTY: Self = Self::new(1, 0);
    /// A condition that holds.
    pub const TRUE: Self = Self::point(1);
    /// A condition that does not hold.
    pub const FALSE: Self = Self::point(0);
    /// A condition that is not decided yet.
    pub const MAYBE: Self = Self::new(0, 1);

    /// The integers from `low` to `high`, both included.
    #[inline]
    pub const fn new(low: Int, high: Int) -> Self {
        Self { low, high }
    }

    /// One value.
    #[inline]
    pub const fn point(value: Int) -> Self {
        Self::new(value, value)
    }

    /// `low` and everything above it.
    #[inline]
    pub const fn at_least(low: Int) -> Self {
        Self::new(low, LIMIT)
    }

    /// `high` and everything below it.
    #[inline]
    pub const fn at_most(high: Int) -> Self {
        Self::new(-LIMIT, high)
    }

    /// Whether it has no value.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    /// Whether `value` lies within it.
    #[inline]
    pub fn contains(self, value: Int) -> bool {
        self.low <= value && value <= self.high
    }

    /// The number of its values.
    #[inline]
    pub fn size(self) -> Int {
        (self.high - self.low + 1).max(0)
    }

    /// Its only value, if it has just one.
    #[inline]
    pub fn only(self) -> Option<Int> {
        (self.low == self.high).then_some(self.low)
    }

    /// The value nearest to `value`.
    #[inline]
    pub fn clamp(self, value: Int) -> Int {
        value.min(self.high).max(self.low)
    }

    /// The values that are in both.
    #[inline]
    pub fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The least interval that holds both.
    #[inline]
    pub fn join(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::new(self.low.min(other.low), self.high.max(other.high)),
        }
    }

    /// The range of `-x`.
    #[inline]
    pub fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    /// The range of `x + y`.
    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high).intersect(Self::ALL)
    }

    /// The range of `x - y`.
    #[inline]
    pub fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    /// The range of `x * y`.
    #[inline]
    pub fn times(self, other: Self) -> Self {
        self.over_corners(other, Int::saturating_mul)
    }

    /// The range of `abs(x)`.
    #[inline]
    pub fn abs(self) -> Self {
        let positive = self.intersect(Self::at_least(0));
        positive.join(self.negated().intersect(Self::at_least(0)))
    }

    /// From the least to the greatest result of `operation` on an end of each interval. If it is
    /// monotonic in each operand, no other values give a result outside that.
    #[inline]
    fn corners(self, other: Self, mut operation: impl FnMut(Int, Int) -> Int) -> Self {
        let [a, b] = [other.low, other.high].map(|right| operation(self.low, right));
        let [c, d] = [other.low, other.high].map(|right| operation(self.high, right));
        Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    /// The [`corners`](Self::corners), within the values that a formula can have.
    #[inline]
    fn over_corners(self, other: Self, operation: impl Fn(Int, Int) -> Int) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::EMPTY;
        }
        let corners = self.corners(other, operation);
        Self::new(Self::ALL.clamp(corners.low), Self::ALL.clamp(corners.high))
    }

    /// Like [`apply`](Self::apply), but only where both ends of the result are sure to be reached.
    pub(crate) fn apply_exactly(operator: Operator, left: Self, right: Self) -> Option<Self> {
        use Operator::{Add, Divide, Max, Min, Multiply, Power, Subtract};
        let mut is_exact = match operator {
            Add | Subtract | Multiply | Min | Max => true,
            Divide => right.low > 0,
            Power => left.low > 0,
            _ => false,
        };
        let corners = left.corners(right, |a, b| {
            let result = operator.apply(a, b);
            is_exact &= result.is_ok();
            result.unwrap_or(0)
        });
        is_exact.then_some(corners)
    }

    fn divided_by(self, divisor: Self) -> Self {
        let [negative, positive] = [Self::at_most(-1), Self::at_least(1)]
            .map(|sign| self.over_corners(divisor.intersect(sign), |a, b| a / b));
        negative.join(positive)
    }

    fn remainder(self, divisor: Self) -> Self {
        let largest = divisor.abs().high - 1;
        Self::new(self.low.min(0), self.high.max(0)).intersect(Self::new(-largest, largest))
    }

    fn power(self, exponent: Self) -> Self {
        // Any base but 0 and 1 has passed the limit by then.
        let raise = |base: Int, exponent: Int| base.saturating_pow(exponent.min(200) as u32);
        let sizes = self
            .abs()
            .over_corners(exponent.intersect(Self::at_least(0)), raise);
        match exponent.only() {
            _ if self.low >= 0 => sizes,
            Some(even) if even % 2 == 0 => sizes,
            _ => sizes.join(sizes.negated()),
        }
    }

    #[inline]
    fn truth(surely: bool, possibly: bool) -> Self {
        Self::new(surely.into(), possibly.into())
    }

    /// An interval that holds the result for every pair of values that has one.
    #[inline]
    pub fn apply(operator: Operator, left: Self, right: Self) -> Self {
        if let (Some(left), Some(right)) = (left.only(), right.only()) {
            return operator.apply(left, right).map_or(Self::EMPTY, Self::point);
        }
        if left.is_empty() || right.is_empty() {
            return Self::EMPTY;
        }
        let low = left.low;
        let high = left.high;
        let overlap = !left.intersect(right).is_empty();
        match operator {
            Operator::Add => left.plus(right),
            Operator::Subtract => left.minus(right),
            Operator::Multiply => left.times(right),
            Operator::Divide => left.divided_by(right),
            Operator::Remainder => left.remainder(right),
            Operator::Power => left.power(right),
            Operator::Min | Operator::And => Self::new(low.min(right.low), high.min(right.high)),
            Operator::Max | Operator::Or => Self::new(low.max(right.low), high.max(right.high)),
            Operator::Less => Self::truth(high < right.low, low < right.high),
            Operator::LessOrEqual => Self::truth(high <= right.low, low <= right.high),
            Operator::Greater => Self::truth(low > right.high, high > right.low),
            Operator::GreaterOrEqual => Self::truth(low >= right.high, high >= right.low),
            Operator::Equal => Self::truth(false, overlap),
            Operator::NotEqual => Self::truth(!overlap, true),
        }
    }
}
