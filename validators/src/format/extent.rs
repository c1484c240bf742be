//! The least and greatest value that a name can take in any input, by interval arithmetic.

use super::line::Span;
use super::statement::Item;
use super::variable::Variable;
use crate::formula::{Expr, Interval};
use crate::value::{Int, Slot};

/// `None` where a bound is too intricate.
type Extent = Option<(Int, Int)>;

/// The extents of the names declared so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Extents(Vec<Extent>);

impl Extents {
    pub(crate) fn of_slot(&self, slot: Slot) -> Extent {
        self.0.get(slot).copied().flatten()
    }

    fn set(&mut self, slot: Slot, extent: Extent) {
        self.0.resize(self.0.len().max(slot + 1), None);
        self.0[slot] = extent;
    }

    pub(crate) fn add_variable(&mut self, variable: &Variable) {
        let low = self.of(&variable.low.expr).map(|(low, _)| low);
        let high = self.of(&variable.high.expr).map(|(_, high)| high);
        self.set(variable.slot, low.zip(high));
    }

    pub(crate) fn add_span(&mut self, span: &Span) {
        if let Some(counter) = span.counter {
            let ends = self.of(&span.first.expr).zip(self.of(&span.length.expr));
            let extent = ends.map(|(first, length)| (first.0, first.1 + length.1 - 1));
            self.set(counter, extent);
        }
    }

    pub(super) fn add_item(&mut self, item: &Item) {
        let spans = item.spans();
        // A span may use the variables before it, and a variable the span that it lies in.
        spans.iter().for_each(|span| self.add_span(span));
        for variable in item.variables() {
            self.add_variable(variable);
            spans.iter().for_each(|span| self.add_span(span));
        }
    }

    pub(crate) fn of(&self, expr: &Expr) -> Extent {
        match expr {
            Expr::Literal(value) => Some((*value, *value)),
            Expr::Number(slot) | Expr::Length(slot, _) | Expr::Element(slot, _) => {
                self.of_slot(*slot)
            }
            Expr::Binary(operator, left, right) => {
                let operands = [self.of(left)?, self.of(right)?];
                let [left, right] = operands.map(|(low, high)| Interval::new(low, high));
                let result = Interval::apply_exactly(*operator, left, right)?;
                Some((result.low, result.high))
            }
            _ => None,
        }
    }
}
