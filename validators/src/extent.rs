//! The least and greatest value that a variable can take in any input, by interval arithmetic.

use crate::tree::{Expr, Field, Format, Item, Operator, Slot, Span};
use crate::value::Int;

type Extent = Option<(Int, Int)>;

impl Format {
    /// Limits that the value (for a word, the length) of `slot` never leaves; `None` if a bound is too intricate.
    pub fn extent(&self, slot: Slot) -> Option<(Int, Int)> {
        let mut extents = vec![None; self.names.len()];
        for item in self.items() {
            match item {
                Item::Repeat(repeat) => count(&repeat.span, &mut extents),
                Item::Table(table) => count(&table.span, &mut extents),
                _ => {}
            }
            for variable in item.variables() {
                for field in item.lines().into_iter().flatten() {
                    if let Field::Array(span, _) = field {
                        count(span, &mut extents);
                    }
                }
                let bounds = interval(&variable.low.expr, &extents)
                    .zip(interval(&variable.high.expr, &extents));
                extents[variable.slot] = bounds.map(|((low, _), (_, high))| (low, high));
            }
        }
        extents[slot]
    }
}

fn count(span: &Span, extents: &mut [Extent]) {
    if let Some(counter) = span.counter {
        let ends = interval(&span.first.expr, extents).zip(interval(&span.length.expr, extents));
        extents[counter] = ends.map(|(first, length)| (first.0, first.1 + length.1 - 1));
    }
}

fn interval(expr: &Expr, extents: &[Extent]) -> Extent {
    use Operator::{Add, Divide, Max, Min, Multiply, Power, Subtract};
    match expr {
        Expr::Literal(value) => Some((*value, *value)),
        Expr::Number(slot) | Expr::Length(slot, _) | Expr::Element(slot, _) => extents[*slot],
        Expr::Binary(operator, left, right) => {
            let (left, right) = (interval(left, extents)?, interval(right, extents)?);
            // These are monotonic in each operand, so the extremes lie at the corners.
            let monotonic = match operator {
                Add | Subtract | Multiply | Min | Max => true,
                Divide => right.0 > 0,
                Power => left.0 > 0,
                _ => false,
            };
            let corners = [
                (left.0, right.0),
                (left.0, right.1),
                (left.1, right.0),
                (left.1, right.1),
            ];
            let values = corners
                .iter()
                .map(|&(a, b)| operator.apply(a, b).ok())
                .collect::<Option<Vec<_>>>()?;
            monotonic.then_some((*values.iter().min()?, *values.iter().max()?))
        }
        _ => None,
    }
}
