//! Interval arithmetic: the result of an operator holds its result for any values of its operands.

use casewright_validators::Int;
use casewright_validators::format::Operator;

/// No formula has a value beyond this.
const LIMIT: Int = Int::pow(10, 37);

/// The integers from `low` to `high`. An empty interval stands for a formula with no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Interval {
    pub(crate) low: Int,
    pub(crate) high: Int,
}

impl Interval {
    pub(crate) const ALL: Self = Self::new(-LIMIT, LIMIT);
    pub(crate) const EMPTY: Self = Self::new(1, 0);
    pub(crate) const TRUE: Self = Self::point(1);
    pub(crate) const FALSE: Self = Self::point(0);
    pub(crate) const MAYBE: Self = Self::new(0, 1);

    pub(crate) const fn new(low: Int, high: Int) -> Self {
        Self { low, high }
    }

    pub(crate) const fn point(value: Int) -> Self {
        Self::new(value, value)
    }

    pub(crate) const fn at_least(low: Int) -> Self {
        Self::new(low, LIMIT)
    }

    pub(crate) const fn at_most(high: Int) -> Self {
        Self::new(-LIMIT, high)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub(crate) fn contains(self, value: Int) -> bool {
        self.low <= value && value <= self.high
    }

    pub(crate) fn size(self) -> Int {
        (self.high - self.low + 1).max(0)
    }

    /// Its only value, if it has just one.
    pub(crate) fn only(self) -> Option<Int> {
        (self.low == self.high).then_some(self.low)
    }

    /// The value nearest to `value`.
    pub(crate) fn clamp(self, value: Int) -> Int {
        value.min(self.high).max(self.low)
    }

    pub(crate) fn intersect(self, other: Self) -> Self {
        Self::new(self.low.max(other.low), self.high.min(other.high))
    }

    /// The least interval that holds both.
    pub(crate) fn join(self, other: Self) -> Self {
        match (self.is_empty(), other.is_empty()) {
            (true, _) => other,
            (_, true) => self,
            _ => Self::new(self.low.min(other.low), self.high.max(other.high)),
        }
    }

    pub(crate) fn negated(self) -> Self {
        Self::new(-self.high, -self.low)
    }

    pub(crate) fn plus(self, other: Self) -> Self {
        Self::new(self.low + other.low, self.high + other.high).intersect(Self::ALL)
    }

    pub(crate) fn minus(self, other: Self) -> Self {
        self.plus(other.negated())
    }

    pub(crate) fn times(self, other: Self) -> Self {
        self.over_corners(other, Int::saturating_mul)
    }

    pub(crate) fn abs(self) -> Self {
        let positive = self.intersect(Self::at_least(0));
        positive.join(self.negated().intersect(Self::at_least(0)))
    }

    /// For an operation that is monotonic in each operand.
    fn over_corners(self, other: Self, operation: impl Fn(Int, Int) -> Int) -> Self {
        if self.is_empty() || other.is_empty() {
            return Self::EMPTY;
        }
        let [a, b] = [other.low, other.high].map(|right| operation(self.low, right));
        let [c, d] = [other.low, other.high].map(|right| operation(self.high, right));
        let corners = Self::new(a.min(b).min(c).min(d), a.max(b).max(c).max(d));
        Self::new(Self::ALL.clamp(corners.low), Self::ALL.clamp(corners.high))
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

    fn truth(surely: bool, possibly: bool) -> Self {
        Self::new(surely.into(), possibly.into())
    }

    #[inline]
    pub(crate) fn apply(operator: Operator, left: Self, right: Self) -> Self {
        if let (Some(left), Some(right)) = (left.only(), right.only()) {
            return operator.apply(left, right).map_or(Self::EMPTY, Self::point);
        }
        if left.is_empty() || right.is_empty() {
            return Self::EMPTY;
        }
        let (low, high) = (left.low, left.high);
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

#[cfg(test)]
mod tests {
    use super::*;
    use Operator::*;

    #[test]
    fn a_result_holds_that_of_every_pair_of_values() {
        let operators = [
            Add,
            Subtract,
            Multiply,
            Divide,
            Remainder,
            Power,
            Min,
            Max,
            Less,
            LessOrEqual,
            Greater,
            GreaterOrEqual,
            Equal,
            NotEqual,
        ];
        let from = |low| (low..=3).map(move |high| Interval::new(low, high));
        let intervals: Vec<_> = (-3..=3).flat_map(from).collect();
        for operator in operators {
            for (&left, &right) in intervals
                .iter()
                .flat_map(|a| intervals.iter().map(move |b| (a, b)))
            {
                let result = Interval::apply(operator, left, right);
                for a in left.low..=left.high {
                    let mut values = (right.low..=right.high).flat_map(|b| operator.apply(a, b));
                    let inside = values.all(|value| result.contains(value));
                    assert!(inside, "{left:?} {operator:?} {right:?} gave {result:?}");
                }
            }
        }
    }
}
