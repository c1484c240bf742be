//! Runs a formula backwards: from the result that is wanted to the values of one slot.

use super::growing::{Alike, Purpose};
use super::{Interval, Knowledge, ValueSet, primes};
use crate::expr::mentions;
use casewright_validators::Int;
use casewright_validators::format::{Expr, Fold, Function, Operator, Slot};
use num_integer::Integer;
use std::ops::ControlFlow;

impl Knowledge<'_> {
    /// At least the values of `slot` for which a condition can hold.
    pub(crate) fn satisfying(&mut self, condition: &Expr, slot: Slot) -> ValueSet {
        self.giving(condition, Interval::TRUE, slot)
    }

    /// At least the values of `slot` for which `expr` can lie in `wanted`.
    pub(super) fn giving(&mut self, expr: &Expr, wanted: Interval, slot: Slot) -> ValueSet {
        if matches!(*expr, Expr::Number(own) if own == slot) {
            return wanted.into();
        }
        let possible = self.evaluate(expr);
        let wanted = wanted.intersect(possible);
        if wanted.is_empty() {
            return ValueSet::empty();
        }
        if wanted == possible || !mentions(expr, slot) {
            return ValueSet::all();
        }
        self.work += 1;
        match expr {
            Expr::Binary(operator, left, right) => {
                self.binary(*operator, [left, right], wanted, slot)
            }
            Expr::Not(inner) => self.giving(inner, Interval::TRUE.minus(wanted), slot),
            Expr::Abs(inner) => {
                let negative = self.giving(inner, wanted.negated(), slot);
                negative.union(&self.giving(inner, wanted, slot))
            }
            Expr::Fold(fold, _, parts) => self.through_fold(*fold, parts, wanted, slot),
            Expr::Has(collection, operands) => {
                self.through_has(*collection, operands, wanted == Interval::TRUE, slot)
            }
            Expr::Call(Function::IsPrime, arguments) if wanted == Interval::TRUE => {
                self.giving(&arguments[0], Interval::at_least(2), slot)
            }
            Expr::Call(Function::Gcd, arguments)
                if let Some(factor @ 1..) = wanted.only()
                    && arguments.contains(&Expr::Number(slot)) =>
            {
                ValueSet::congruent(Interval::ALL, factor, 0)
            }
            _ => ValueSet::all(),
        }
    }

    fn binary(
        &mut self,
        operator: Operator,
        sides: [&Expr; 2],
        wanted: Interval,
        slot: Slot,
    ) -> ValueSet {
        let [left, right] = sides.map(|side| self.evaluate(side));
        let for_sides = match operator {
            Operator::Add => [wanted.minus(right), wanted.minus(left)],
            Operator::Subtract => [wanted.plus(right), left.minus(wanted)],
            Operator::Multiply => [cofactor(wanted, right), cofactor(wanted, left)],
            Operator::Divide if right.low > 0 => {
                let widened = wanted.plus(Interval::new(-1, 1));
                [widened.times(right), Interval::ALL]
            }
            Operator::Remainder => return self.with_remainder(sides, wanted, slot),
            Operator::Divide | Operator::Power => return ValueSet::all(),
            Operator::Min | Operator::And => {
                return self.with_extreme(sides, wanted, Interval::at_least(wanted.low), slot);
            }
            Operator::Max | Operator::Or => {
                return self.with_extreme(sides, wanted, Interval::at_most(wanted.high), slot);
            }
            _ if wanted == Interval::FALSE => {
                let operator = operator.opposite().unwrap_or(operator);
                return self.binary(operator, sides, Interval::TRUE, slot);
            }
            Operator::Less => ordered(left, right, 1),
            Operator::LessOrEqual => ordered(left, right, 0),
            Operator::Greater | Operator::GreaterOrEqual => {
                let [for_right, for_left] =
                    ordered(right, left, (operator == Operator::Greater).into());
                [for_left, for_right]
            }
            Operator::Equal => [right, left],
            Operator::NotEqual => {
                let less = self.binary(Operator::Less, sides, wanted, slot);
                return less.union(&self.binary(Operator::Greater, sides, wanted, slot));
            }
        };
        let by_left = self.giving(sides[0], for_sides[0], slot);
        by_left.intersect(&self.giving(sides[1], for_sides[1], slot))
    }

    /// For a minimum or maximum: both sides lie in `both`, and one of them in `wanted`.
    fn with_extreme(
        &mut self,
        sides: [&Expr; 2],
        wanted: Interval,
        both: Interval,
        slot: Slot,
    ) -> ValueSet {
        let mut every = ValueSet::all();
        let mut some = ValueSet::empty();
        for side in sides {
            // A side with no value is one that `and` or `or` does not reach.
            if !self.evaluate(side).is_empty() {
                every = every.intersect(&self.giving(side, both, slot));
                some = some.union(&self.giving(side, wanted, slot));
            }
        }
        every.intersect(&some)
    }

    fn with_remainder(&mut self, sides: [&Expr; 2], wanted: Interval, slot: Slot) -> ValueSet {
        let [dividend, divisor] = sides;
        match (wanted.only(), sides.map(|side| self.evaluate(side).only())) {
            (Some(remainder), [_, Some(modulus)]) => match self.offset(dividend, slot) {
                Some((sign, offset)) => {
                    ValueSet::congruent(Interval::ALL, modulus.abs(), sign * (remainder - offset))
                }
                None => ValueSet::all(),
            },
            (Some(remainder), [Some(dividend), _]) if *divisor == Expr::Number(slot) => {
                let (divisors, work) = primes::divisors(dividend - remainder);
                self.work += work;
                divisors.unwrap_or_else(ValueSet::all)
            }
            _ => ValueSet::all(),
        }
    }

    /// The sign and the offset, if `expr` is a known number plus or minus the slot.
    fn offset(&mut self, expr: &Expr, slot: Slot) -> Option<(Int, Int)> {
        let Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) = expr
        else {
            return (*expr == Expr::Number(slot)).then_some((1, 0));
        };
        let right_sign = if *operator == Operator::Add { 1 } else { -1 };
        if mentions(left, slot) {
            let (sign, offset) = self.offset(left, slot)?;
            let offset = operator.apply(offset, self.evaluate(right).only()?).ok()?;
            Some((sign, offset))
        } else {
            let (sign, offset) = self.offset(right, slot)?;
            let offset = operator.apply(self.evaluate(left).only()?, offset).ok()?;
            Some((right_sign * sign, offset))
        }
    }

    fn through_fold(
        &mut self,
        fold: Fold,
        parts: &[Expr; 3],
        wanted: Interval,
        slot: Slot,
    ) -> ValueSet {
        let (counters, known) = self.sure_counters(parts);
        let body = &parts[2];
        match (fold, wanted) {
            (Fold::All, Interval::TRUE) | (Fold::Any, Interval::FALSE) => {
                // Intersecting one by one would be quadratic, so collect what each term rules out.
                let mut excluded = Vec::new();
                let range = self.ranges[slot];
                let step = |knowledge: &mut Self, alike: &Alike| {
                    let refused = ValueSet::all().without(&knowledge.giving(body, wanted, slot));
                    excluded.extend(refused.ranges());
                    if !refused.is_empty() {
                        excluded.extend(alike.excluded.iter().map(|&it| unequal_to(it, range)));
                    }
                    ControlFlow::Continue(())
                };
                self.each_term((fold, body), counters, Purpose::Exclude(slot), step);
                ValueSet::all().without(&excluded.into_iter().collect())
            }
            (Fold::All | Fold::Any, _) if known => {
                let mut by_earlier_rows = ValueSet::empty();
                let mut by_others = Vec::new();
                let step = |knowledge: &mut Self, alike: &Alike| {
                    let by_one = knowledge.giving(body, wanted, slot);
                    match &alike.allowed {
                        Some(by_all) if !by_one.is_empty() => by_earlier_rows = by_all.clone(),
                        _ => by_others.extend(by_one.ranges()),
                    }
                    ControlFlow::Continue(())
                };
                self.each_term((fold, body), counters, Purpose::Allow(slot), step);
                by_earlier_rows.union(&by_others.into_iter().collect())
            }
            _ => ValueSet::all(),
        }
    }
}

/// What `x != value` rules out where x lies in `range`. At an end, that takes in all beyond it.
fn unequal_to(value: Int, range: Interval) -> Interval {
    match value {
        _ if value == range.low => Interval::at_most(value),
        _ if value == range.high => Interval::at_least(value),
        _ => Interval::point(value),
    }
}

/// What `lower + gap <= upper` leaves each of the two.
fn ordered(lower: Interval, upper: Interval, gap: Int) -> [Interval; 2] {
    let for_lower = Interval::at_most(upper.high - gap);
    [for_lower, Interval::at_least(lower.low + gap)]
}

/// The numbers that some value of `factor` multiplies into `product`.
fn cofactor(product: Interval, factor: Interval) -> Interval {
    if product.contains(0) && factor.contains(0) {
        return Interval::ALL;
    }
    let by_positive = |product: Interval, factor: Interval| {
        let factor = factor.intersect(Interval::at_least(1));
        if factor.is_empty() {
            return factor;
        }
        let [a, b] = [factor.low, factor.high].map(|by| Integer::div_ceil(&product.low, &by));
        let [c, d] = [factor.low, factor.high].map(|by| Integer::div_floor(&product.high, &by));
        Interval::new(a.min(b), c.max(d))
    };
    by_positive(product, factor).join(by_positive(product.negated(), factor.negated()))
}
