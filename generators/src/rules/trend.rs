//! Finds rules under which values drawn one by one would run into a bound: a convex or concave
//! array, and a number that must rise from each round of a loop to the next.

use super::collect::{Collector, Fact};
use super::element::DeclaredList;
use super::linear::{Linear, same};
use crate::expr::{operands, plus};
use casewright_validators::Int;
use casewright_validators::format::{Expr, Operator, Slot};

/// A column whose differences never fall, or never rise.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bend {
    pub(crate) column: Slot,
    /// 1 if it is convex, and -1 if it is concave.
    pub(crate) sign: Int,
    /// The least that each difference passes the one before by.
    pub(crate) step: Int,
}

/// A number that lies at least `step` beyond a state, which then takes its value.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Climb {
    pub(crate) state: Slot,
    /// 1 if it rises, and -1 if it falls.
    pub(crate) sign: Int,
    pub(crate) step: Int,
}

impl Collector<'_, '_> {
    pub(super) fn find_bends(&mut self, list: &DeclaredList) {
        let row = Expr::Number(self.slots.row());
        let mut bends = Vec::new();
        for slack in self.slacks_in(&list.path) {
            for member in list.members.iter().filter(|it| !it.kind.is_word()) {
                let column = member.slot;
                let back = |rows: Int| {
                    let is_there = |part: &Expr| {
                        matches!(part, Expr::Element(list, at)
                            if *list == column && at.len() == 1 && same(&at[0], &plus(&row, -rows)))
                    };
                    let found = slack.terms.iter().find(|(part, _)| is_there(part));
                    found.map_or(0, |(_, factor)| *factor)
                };
                let sign = slack.clone().take(&Expr::Number(column));
                if sign.abs() == 1
                    && [back(1), back(2)] == [-2 * sign, sign]
                    && slack.terms.len() == 3
                {
                    let step = (-slack.constant).max(0);
                    bends.push(Bend { column, sign, step });
                }
            }
        }
        self.list_rules[list.key].bends = bends;
    }

    pub(super) fn climb_of(&self, slot: Slot) -> Option<Climb> {
        let state = self.entries.iter().find_map(|entry| match &entry.fact {
            Fact::Set(state, value) if *value == Expr::Number(slot) => Some(*state),
            _ => None,
        })?;
        let climb = |mut slack: Linear| {
            let sign = slack.take(&Expr::Number(slot));
            let is_link = sign.abs() == 1 && slack.take(&Expr::Number(state)) == -sign;
            let step = -slack.fixed()?;
            (is_link && step >= 0).then_some(Climb { state, sign, step })
        };
        let slacks = self.slacks_in(&self.declarations[slot].path);
        slacks.filter_map(climb).max_by_key(|climb| climb.step)
    }

    /// The slack of each comparison that is claimed in the blocks of `path`.
    fn slacks_in(&self, path: &[usize]) -> impl Iterator<Item = Linear> {
        let claims = self.claims_in(path);
        let parts = claims.flat_map(|claim| operands(&claim.expr, Operator::And));
        parts.filter_map(Linear::slack)
    }
}
