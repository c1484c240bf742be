//! Sums of multiples, in which `N - 1 - i` and `N - (i + 1)` look the same.

use crate::expr::{plus, times};
use casewright_validators::Int;
use casewright_validators::format::{Expr, Operator, Slot};

/// A constant plus multiples of different parts that are not sums themselves.
#[derive(Clone, Debug, Default)]
pub(super) struct Linear {
    pub(super) terms: Vec<(Expr, Int)>,
    pub(super) constant: Int,
}

impl Linear {
    pub(super) fn of(expr: &Expr) -> Self {
        let mut linear = Self::default();
        linear.add(expr, 1);
        linear
    }

    pub(super) fn difference(left: &Expr, right: &Expr) -> Self {
        let mut linear = Self::of(left);
        linear.add(right, -1);
        linear
    }

    /// The amount by which a comparison holds, which must not be negative.
    pub(super) fn slack(comparison: &Expr) -> Option<Self> {
        let Expr::Binary(operator, left, right) = comparison else {
            return None;
        };
        let mut slack = match operator {
            Operator::Less | Operator::LessOrEqual => Self::difference(right, left),
            Operator::Greater | Operator::GreaterOrEqual => Self::difference(left, right),
            _ => return None,
        };
        slack.constant -= Int::from(matches!(operator, Operator::Less | Operator::Greater));
        Some(slack)
    }

    pub(super) fn add(&mut self, expr: &Expr, factor: Int) {
        let scaled = |by: Int| Operator::Multiply.apply(factor, by).ok();
        match expr {
            Expr::Literal(value) if let Some(value) = scaled(*value) => {
                self.constant = self.constant.saturating_add(value);
            }
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                let sign = if *operator == Operator::Add { 1 } else { -1 };
                self.add(left, factor);
                self.add(right, sign * factor);
            }
            Expr::Binary(Operator::Multiply, left, right)
                if let (Expr::Literal(by), other) | (other, Expr::Literal(by)) =
                    (&**left, &**right)
                    && let Some(factor) = scaled(*by) =>
            {
                self.add(other, factor);
            }
            _ => {
                let factor = self.take(expr).saturating_add(factor);
                self.terms
                    .extend((factor != 0).then(|| (expr.clone(), factor)));
            }
        }
    }

    /// Removes `part`, and gives the factor that it had.
    pub(super) fn take(&mut self, part: &Expr) -> Int {
        let index = self.terms.iter().position(|(other, _)| other == part);
        index.map_or(0, |index| self.terms.remove(index).1)
    }

    /// Puts whichever end of its range makes the sum least in the place of `slot`.
    pub(super) fn minimise(&mut self, slot: Slot, least: &Expr, greatest: &Expr) {
        let factor = self.take(&Expr::Number(slot));
        self.add(if factor > 0 { least } else { greatest }, factor);
    }

    pub(super) fn fixed(&self) -> Option<Int> {
        self.terms.is_empty().then_some(self.constant)
    }

    pub(super) fn to_expr(&self) -> Expr {
        let terms = self.terms.iter().map(|(part, factor)| times(part, *factor));
        match terms.reduce(|sum, term| plus(&sum, &term)) {
            Some(sum) => plus(&sum, self.constant),
            None => Expr::Literal(self.constant),
        }
    }
}

/// Whether the two are equal whatever the values are.
pub(super) fn same(left: &Expr, right: &Expr) -> bool {
    Linear::difference(left, right).fixed() == Some(0)
}
