//! Finds rules that put the values of a list in one rising order, such as disjoint ranges.
//!
//! Drawn one by one, such values would crowd against their upper bound within a few rows.

use super::collect::{Claim, Collector, Fact};
use super::element::DeclaredList;
use super::linear::{Linear, same};
use crate::expr::{at_most, binary, lists_read, numbers_read, plus, range_size, times};
use crate::solve::Interval;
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
    pub(super) fn find_chain(&mut self, list: usize) {
        let owner = self.lists[list].clone();
        let (Some([first_row, last_row]), None) = (&owner.rows, &owner.width) else {
            return;
        };
        let claims = self.entries.iter().filter(|entry| entry.path == owner.path);
        let claims: Vec<Claim> = claims
            .filter_map(|entry| match &entry.fact {
                Fact::Holds(claim) => Some(claim.clone()),
                _ => None,
            })
            .collect();
        let mut in_row = Vec::new();
        for claim in claims.iter().filter(|claim| claim.guards.is_empty()) {
            let parts = crate::expr::operands(&claim.expr, Operator::And);
            in_row.extend(parts.into_iter().filter_map(|part| self.link(&owner, part)));
        }
        let after_first = binary(
            &Expr::Number(self.slots.row()),
            Operator::Subtract,
            &plus(first_row, 1),
        );
        for claim in &claims {
            let is_after_first = |guard| {
                Linear::slack(guard).is_some_and(|slack| same(&slack.to_expr(), &after_first))
            };
            if let [guard] = &claim.guards[..]
                && is_after_first(guard)
                && let Some(across) = self.link(&owner, &claim.expr)
                && let Some(chain) = self.chain(&across, &in_row)
            {
                let room = self.room_for(&owner, &chain, &range_size(first_row, last_row));
                let guards = vec![range_size(first_row, last_row)];
                let claim = Claim {
                    guards,
                    ..Claim::new(room, &claim.origin)
                };
                self.at(owner.outside(), owner.end, |collector| {
                    collector.push(Fact::Holds(claim))
                });
                self.list_rules[owner.key].chain = Some(chain);
                return;
            }
        }
    }

    fn link(&mut self, list: &DeclaredList<'_>, condition: &Expr) -> Option<Link> {
        let mut slack = Linear::slack(condition)?;
        let is_element = |part: &Expr| match part {
            Expr::Number(slot) | Expr::Element(slot, _) => list
                .member(*slot)
                .is_some_and(|member| !member.kind.is_word()),
            _ => false,
        };
        let mut take = |factor| {
            let index = slack
                .terms
                .iter()
                .position(|term| term.1 == factor && is_element(&term.0))?;
            Some(slack.terms.remove(index).0)
        };
        let lower = take(-1)?;
        let upper = take(1)?;
        let step = binary(&Expr::Literal(0), Operator::Subtract, &slack.to_expr());
        let rises = self.is_steady(list, &step) && self.extents.evaluate(&step).low >= 0;
        rises.then_some(Link { lower, upper, step })
    }

    /// Whether `expr` is the same in every row.
    fn is_steady(&self, list: &DeclaredList<'_>, expr: &Expr) -> bool {
        let varies =
            |slot: Slot| slot == self.slots.row() || self.declarations[slot].position > list.start;
        lists_read(expr).is_empty() && !numbers_read(expr).into_iter().any(varies)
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
            let onward = in_row
                .iter()
                .filter(|link| link.lower == Expr::Number(column));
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
    fn room_for(&self, list: &DeclaredList<'_>, chain: &Chain, rows: &Expr) -> Expr {
        let bound = |slot: Slot, end: usize| {
            let Interval { low, high } = self.extents.ranges[slot];
            let own = self.declarations[slot]
                .bounds
                .as_ref()
                .map(|bounds| &bounds[end]);
            let steady = own.filter(|own| self.is_steady(list, own));
            steady.cloned().unwrap_or(Expr::Literal([low, high][end]))
        };
        // The least value of each column in the last row.
        let per_row = chain.links.iter().map(|(_, step)| step.clone());
        let per_row = per_row.fold(Expr::Literal(0), |sum, step| {
            binary(&sum, Operator::Add, &step)
        });
        let (first, _) = chain.links[0];
        let mut least = binary(
            &bound(first, 0),
            Operator::Add,
            &times(&plus(rows, -1), &per_row),
        );
        let mut fits = at_most(&least, &bound(first, 1));
        for (column, step) in &chain.links[1..] {
            least = binary(&least, Operator::Add, step);
            fits = binary(&fits, Operator::And, &at_most(&least, &bound(*column, 1)));
        }
        fits
    }
}
