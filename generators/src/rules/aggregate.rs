//! Takes a `require` apart: each fold over a list becomes a number, or a rule for its elements.

use super::collect::{Claim, Collector, Fact};
use super::element::Nest;
use crate::expr::{
    at_most, between, binary, fold, lists_read, numbers_read, operands, plus, range_size, rewrite,
    times, without_negations,
};
use crate::solve::{Interval, Origin};
use casewright_validators::format::{Expr, Fold, Operator, Require, Slot};
use std::sync::Arc;

/// A sum, count, minimum or maximum over a list.
#[derive(Clone, Debug)]
pub(crate) struct Aggregate {
    pub(crate) slot: Slot,
    pub(crate) kind: Fold,
    /// The whole fold.
    pub(crate) expr: Expr,
    /// The first and last value of each counter, outermost first.
    pub(crate) ranges: Vec<[Expr; 2]>,
    pub(crate) term: Expr,
    pub(crate) term_extent: Interval,
    /// If each element gives one term by itself: the element's slot, and the term in that.
    pub(crate) per_element: Option<(Slot, Expr)>,
    pub(crate) targets: Option<Targets>,
}

/// Slots through which a sampler can hold each term of an aggregate within limits of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Targets {
    /// 1 while the limits apply.
    pub(crate) switch: Slot,
    /// Lists with an entry for each term.
    pub(crate) lows: Slot,
    pub(crate) highs: Slot,
}

impl<'a> Collector<'a, '_> {
    pub(super) fn require(&mut self, require: &'a Require) {
        let origin = Arc::new(Origin::rule(require));
        // Rewriting drops the names of counters, so that equal folds compare equal.
        let written = rewrite(&require.condition.expr, &mut |_| None);
        let condition = rewrite(&without_negations(&written, true), &mut |part| {
            self.as_quantifier(part)
        });
        for part in operands(&condition, Operator::And) {
            let for_all = matches!(
                part,
                Expr::Fold {
                    fold: Fold::All,
                    ..
                }
            );
            let own_list = |collector: &Self, expr: &Expr| {
                let list = collector.last_list(expr);
                list.filter(|&list| collector.lists[list].outside() == collector.path)
            };
            let part = match own_list(self, part) {
                Some(_) if for_all => part.clone(),
                _ => self.with_aggregates(part, &origin),
            };
            match own_list(self, &part) {
                Some(list) => self.element_rule(list, &part, None, &origin),
                None => self.push(Fact::Holds(Claim::new(part, &origin))),
            }
        }
        let shortcut = rewrite(&written, &mut |part| match part {
            Expr::Fold { .. } => Some(
                self.known_aggregate(part)
                    .map_or_else(|| part.clone(), Expr::Number),
            ),
            _ => None,
        });
        if shortcut != written {
            self.shortcuts.push((require, shortcut));
        }
    }

    /// `max(a) <= K` says that all elements are, which narrows each of them.
    fn as_quantifier(&self, comparison: &Expr) -> Option<Expr> {
        let Expr::Binary(operator, left, right) = comparison else {
            return matches!(comparison, Expr::Fold { .. }).then(|| comparison.clone());
        };
        let is_upper_limit = match operator {
            Operator::Less | Operator::LessOrEqual => true,
            Operator::Greater | Operator::GreaterOrEqual => false,
            _ => return None,
        };
        let kind = if is_upper_limit { Fold::Max } else { Fold::Min };
        let nest = Nest::of(kind, left);
        let is_plain = !right.contains(&|part| matches!(part, Expr::Fold { .. }));
        if nest.ranges.is_empty() || !is_plain || self.last_list(comparison).is_none() {
            return None;
        }
        Some(nested(
            Fold::All,
            &nest.ranges,
            binary(&nest.body, *operator, right),
        ))
    }

    fn known_aggregate(&self, expr: &Expr) -> Option<Slot> {
        let rules = &self.list_rules[self.lists[self.last_list(expr)?].key];
        let found = rules
            .aggregates
            .iter()
            .find(|aggregate| aggregate.expr == *expr);
        found.map(|aggregate| aggregate.slot)
    }

    /// `expr`, which has no `not` around a fold, with a slot for each fold that a list decides.
    pub(super) fn with_aggregates(&mut self, expr: &Expr, origin: &Arc<Origin>) -> Expr {
        rewrite(expr, &mut |part| {
            let Expr::Fold { fold: kind, .. } = part else {
                return None;
            };
            let Some(list) = self.last_list(part) else {
                return Some(part.clone());
            };
            let nest = Nest::of(*kind, &rewrite(part, &mut |_| None));
            Some(match kind {
                Fold::All => Expr::Number(self.switch(list, part, origin)),
                Fold::Any => {
                    let count = self.aggregate(list, Fold::Sum, nest, origin);
                    at_most(&Expr::Literal(1), &Expr::Number(count))
                }
                _ => Expr::Number(self.aggregate(list, *kind, nest, origin)),
            })
        })
    }

    fn switch(&mut self, list: usize, condition: &Expr, origin: &Arc<Origin>) -> Slot {
        let owner = self.lists[list].clone();
        let slot = self.new_slot(owner.start, owner.outside(), Interval::MAYBE);
        self.list_rules[owner.key].switches.push(slot);
        self.element_rule(list, condition, Some(slot), origin);
        slot
    }

    fn aggregate(&mut self, list: usize, kind: Fold, nest: Nest, origin: &Arc<Origin>) -> Slot {
        let expr = nested(kind, &nest.ranges, nest.body.clone());
        if let Some(slot) = self.known_aggregate(&expr) {
            return slot;
        }
        let owner = self.lists[list].clone();
        let slot = self.new_slot(owner.end, owner.outside(), Interval::ALL);
        let aggregate = Aggregate {
            slot,
            kind,
            expr,
            term_extent: self.extents.evaluate(&nest.body),
            per_element: self.per_element(list, &nest),
            targets: self.targets(list, &nest, origin),
            ranges: nest.ranges,
            term: nest.body,
        };
        self.at(owner.outside(), owner.end, |collector| {
            collector.bound(list, &aggregate)
        });
        self.list_rules[owner.key].aggregates.push(aggregate);
        slot
    }

    fn per_element(&self, list: usize, nest: &Nest) -> Option<(Slot, Expr)> {
        let list = &self.lists[list];
        let [access] = &self.accesses(list, &nest.body)[..] else {
            return None;
        };
        let instance = self.instance(list, nest, access);
        let is_cursor = |slot: &Slot| [self.slots.row(), self.slots.column()].contains(slot);
        let stands_alone = instance.guards.is_empty()
            && self.declarations[access.cell].path == list.path
            && lists_read(&instance.expr).is_empty()
            && !numbers_read(&instance.expr).iter().any(is_cursor)
            && !instance
                .expr
                .contains(&|part| matches!(part, Expr::Fold { .. }));
        stands_alone.then_some((access.cell, instance.expr))
    }

    fn targets(&mut self, list: usize, nest: &Nest, origin: &Arc<Origin>) -> Option<Targets> {
        term_count(&nest.ranges)?;
        let owner = self.lists[list].clone();
        let [switch, lows, highs] =
            [(); 3].map(|()| self.new_slot(owner.start, &owner.path, Interval::MAYBE));
        let mut index = Expr::Literal(0);
        for (depth, [first, last]) in nest.ranges.iter().enumerate() {
            let offset = binary(&Expr::Counter(depth), Operator::Subtract, first);
            index = match depth {
                0 => offset,
                _ => binary(
                    &times(&index, &range_size(first, last)),
                    Operator::Add,
                    &offset,
                ),
            };
        }
        let [low, high] = [lows, highs].map(|limits| Expr::Element(limits, vec![index.clone()]));
        let within = nested(Fold::All, &nest.ranges, between(&low, &nest.body, &high));
        self.element_rule(list, &within, Some(switch), origin);
        Some(Targets {
            switch,
            lows,
            highs,
        })
    }

    /// States what the limits of the elements mean for their aggregate.
    fn bound(&mut self, list: usize, aggregate: &Aggregate) {
        let Some(count) = term_count(&aggregate.ranges) else {
            return;
        };
        let [mut low, mut high] = self.term_bounds(list, aggregate);
        let member = match &aggregate.per_element {
            Some((cell, term)) if *term == Expr::Number(*cell) => self.lists[list].member(*cell),
            _ => None,
        };
        let mut guards = Vec::new();
        if aggregate.kind == Fold::Sum {
            let is_distinct =
                member.is_some_and(|member| member.distinct && !member.kind.is_word());
            let steps = binary(
                &times(&count, &plus(&count, -1)),
                Operator::Divide,
                &Expr::Literal(2),
            );
            let steps = if is_distinct { steps } else { Expr::Literal(0) };
            low = binary(&times(&count, &low), Operator::Add, &steps);
            high = binary(&times(&count, &high), Operator::Subtract, &steps);
        } else {
            guards.push(count);
        }
        let origin = member.map_or(Origin::Internal, |member| Origin::Limit(member.limits()));
        let claim = Claim::new(
            between(&low, &Expr::Number(aggregate.slot), &high),
            &Arc::new(origin),
        );
        self.push(Fact::Holds(Claim { guards, ..claim }));
    }

    fn term_bounds(&mut self, list: usize, aggregate: &Aggregate) -> [Expr; 2] {
        let start = self.lists[list].start;
        let Some((cell, term)) = &aggregate.per_element else {
            let extent = aggregate.term_extent;
            return [extent.low, extent.high].map(Expr::Literal);
        };
        let extent = self.extents.evaluate(term);
        let mut bounds = [extent.low, extent.high].map(Expr::Literal);
        let is_steady =
            |slot: &Slot| self.declarations[*slot].position <= start && *slot != self.slots.row();
        let own = self.declarations[*cell]
            .bounds
            .iter()
            .flatten()
            .filter(|_| *term == Expr::Number(*cell));
        for (bound, own) in bounds.iter_mut().zip(own) {
            if numbers_read(own).iter().all(is_steady) {
                *bound = own.clone();
            }
        }
        bounds
    }

    /// Counts of different values share the cells of their list.
    pub(super) fn share_cells(&mut self, list: usize) {
        let owner = self.lists[list].clone();
        let mut counted: Vec<(Slot, i128)> = Vec::new();
        let mut sum = Expr::Literal(0);
        let mut cells = None;
        for aggregate in &self.list_rules[owner.key].aggregates {
            if let Some((cell, Expr::Binary(Operator::Equal, left, right))) = &aggregate.per_element
                && let (Expr::Number(_), Expr::Literal(value)) = (&**left, &**right)
                && counted
                    .iter()
                    .all(|(other, known)| other == cell && known != value)
            {
                counted.push((*cell, *value));
                sum = binary(&sum, Operator::Add, &Expr::Number(aggregate.slot));
                cells = term_count(&aggregate.ranges);
            }
        }
        if let (Some(cells), 2..) = (cells, counted.len()) {
            let claim = Claim::new(at_most(&sum, &cells), &Arc::new(Origin::Internal));
            self.at(owner.outside(), owner.end, |collector| {
                collector.push(Fact::Holds(claim))
            });
        }
    }
}

fn nested(kind: Fold, ranges: &[[Expr; 2]], body: Expr) -> Expr {
    let wrap = |body, [first, last]: &[Expr; 2]| fold(kind, first, last, body);
    ranges.iter().rev().fold(body, wrap)
}

/// The number of terms, unless one counter's range depends on another.
fn term_count(ranges: &[[Expr; 2]]) -> Option<Expr> {
    let is_counter = |part: &Expr| matches!(part, Expr::Counter(_));
    if ranges.iter().flatten().any(|end| end.contains(&is_counter)) {
        return None;
    }
    let size = |[first, last]: &[Expr; 2]| {
        let size = super::linear::Linear::of(&range_size(first, last)).to_expr();
        binary(&size, Operator::Max, &Expr::Literal(0))
    };
    ranges
        .iter()
        .map(size)
        .reduce(|product, size| times(&product, &size))
}
