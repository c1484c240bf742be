//! Finds rules that put the values of a list in one rising order, such as disjoint ranges.
//!
//! Drawn one by one, such values would crowd against their upper bound within a few rows.

use super::collect::Collector;
use super::element::DeclaredList;
use super::linear::{Linear, same};
use crate::expr::{at_most, binary, lists_read, minus, operands, plus, range_size, times};
use crate::solve::Condition;
use casewright_validators::format::{Expr, Operator, Slot};

/// Columns whose values rise through each row, and on through the next.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    /// Each column, with the least step from the value before it.
    pub(crate) links: Vec<(Slot, Expr)>,
    /// Whether the order runs from the last row to the first.
    pub(crate) backwards: bool,
}

/// `upper >= lower + step`
struct Link {
    lower: Expr,
    upper: Expr,
    step: Expr,
}

impl Collector<'_, '_> {
    pub(super) fn find_chain(&mut self, list: &DeclaredList) {
        let (Some([first_row, last_row]), None) = (&list.rows, &list.width) else {
            return;
        };
        let claims: Vec<_> = self.claims_in(&list.path).cloned().collect();
        let mut in_row = Vec::new();
        for claim in claims.iter().filter(|claim| claim.guards.is_empty()) {
            let parts = operands(&claim.expr, Operator::And);
            in_row.extend(parts.into_iter().filter_map(|part| self.link(list, part)));
        }
        let after_first = minus(&Expr::Number(self.slots.row()), &plus(first_row, 1));
        for claim in &claims {
            if let [guard] = &claim.guards[..]
                && Linear::slack(guard).is_some_and(|slack| same(&slack.to_expr(), &after_first))
                && let Some(across) = self.link(list, &claim.expr)
                && let Some(chain) = self.chain(&across, &in_row)
            {
                let rows = range_size(first_row, last_row);
                let room = self.room_for(list, &chain, &rows);
                self.claim_after(list, Condition::new(room, vec![rows], &claim.origin));
                self.list_rules[list.key].chain = Some(chain);
                return;
            }
        }
    }

    fn link(&mut self, list: &DeclaredList, condition: &Expr) -> Option<Link> {
        let mut slack = Linear::slack(condition)?;
        let is_element = |part: &Expr| match part {
            Expr::Number(slot) | Expr::Element(slot, _) => list.has_numbers(*slot),
            _ => false,
        };
        let mut take = |factor| {
            let mut terms = slack.terms.iter();
            let index = terms.position(|term| term.1 == factor && is_element(&term.0))?;
            Some(slack.terms.remove(index).0)
        };
        let lower = take(-1)?;
        let upper = take(1)?;
        let step = minus(0, &slack.to_expr());
        let rises = self.is_steady(list, &step) && self.extents.evaluate(&step).low >= 0;
        rises.then_some(Link { lower, upper, step })
    }

    /// Whether `expr` is the same in every row.
    fn is_steady(&self, list: &DeclaredList, expr: &Expr) -> bool {
        lists_read(expr).is_empty() && self.precedes(expr, list)
    }

    /// The chain that a link between neighbouring rows closes.
    fn chain(&self, across: &Link, in_row: &[Link]) -> Option<Chain> {
        let previous_row = plus(&Expr::Number(self.slots.row()), -1);
        let (first, last, index, backwards) = match (&across.upper, &across.lower) {
            (Expr::Number(first), Expr::Element(last, index)) => (*first, *last, index, false),
            (Expr::Element(first, index), Expr::Number(last)) => (*first, *last, index, true),
            _ => return None,
        };
        let mut links = vec![(first, across.step.clone())];
        let mut column = first;
        while column != last && links.len() <= in_row.len() {
            let onward = in_row.iter().filter(|it| it.lower == Expr::Number(column));
            // A rule such as `l < r` is stricter than the bound `r in l..N` beside it.
            let link = onward.max_by_key(|link| link.step != Expr::Literal(0))?;
            let Expr::Number(next) = link.upper else {
                return None;
            };
            links.push((next, link.step.clone()));
            column = next;
        }
        (column == last && same(&index[0], &previous_row)).then_some(Chain { links, backwards })
    }

    /// The condition that the steps of `rows` rows fit between the bounds.
    fn room_for(&self, list: &DeclaredList, chain: &Chain, rows: &Expr) -> Expr {
        let bounds = |slot| self.steady_bounds(slot, |bound| self.is_steady(list, bound));
        let steps = chain.links.iter().map(|(_, step)| step);
        let per_row = steps.fold(Expr::Literal(0), |sum, step| plus(&sum, step));
        let [low, high] = bounds(chain.links[0].0);
        // The least value of each column in the last row.
        let mut least = plus(&low, &times(&plus(rows, -1), &per_row));
        let mut fits = at_most(&least, &high);
        for (column, step) in &chain.links[1..] {
            least = plus(&least, step);
            fits = binary(&fits, Operator::And, &at_most(&least, &bounds(*column)[1]));
        }
        fits
    }
}
