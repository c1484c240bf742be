//! Picks, for each number, the conditions that it has to leave room for.

use super::collect::{Block, Claim, Collector, Entry, Fact};
use super::linear::Linear;
use super::{NumberRules, Rules, Total};
use crate::expr::{at_most, lists_read, mentions, numbers_read, operands, rewrite, times};
use crate::solve::{Condition, Interval, Lookahead, Origin};
use casewright_validators::format::{Expr, Operator, Slot};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Setting state from itself again and again would double a formula each time.
const MAX_SETS: usize = 8;
/// Far conditions seldom bite, and each one slows every draw.
const MAX_CONDITIONS: usize = 64;

/// What state will be at some later point, in terms of now. `None` where that cannot be told.
type Future = BTreeMap<Slot, Option<Expr>>;

/// A condition as one number sees it.
struct Candidate {
    condition: Condition,
    reads: Vec<Slot>,
    is_own: bool,
    total: Option<Total>,
}

impl<'a> Collector<'a, '_> {
    pub(super) fn into_rules(mut self) -> Rules<'a> {
        self.entries.sort_by_key(|entry| entry.position);
        let numbers = (0..self.declarations.len())
            .map(|slot| self.number_rules(slot))
            .collect();
        Rules {
            slots: self.slots,
            positions: self
                .declarations
                .iter()
                .map(|place| place.position)
                .collect(),
            extents: self.extents.ranges,
            elements: self.extents.elements,
            numbers,
            lists: self.list_rules,
            symmetric: self.symmetric,
            shortcuts: self.shortcuts,
        }
    }

    fn is_later(&self, slot: Slot, than: Slot) -> bool {
        let order = |slot: Slot| (self.declarations[slot].position, slot);
        let is_declared = self.declarations[slot].drawn || !self.declarations[slot].path.is_empty();
        is_declared && order(slot) > order(than)
    }

    fn number_rules(&mut self, slot: Slot) -> NumberRules {
        let mut rules = NumberRules {
            ahead: Lookahead {
                slot,
                ..Lookahead::default()
            },
            asked: self.settings[slot].fixed_ranges(self.slots),
            ..NumberRules::default()
        };
        if !self.declarations[slot].drawn {
            return rules;
        }
        let mut graphs = self
            .lists
            .iter()
            .filter_map(|list| list.table)
            .filter(|table| table.graph);
        let counted = graphs.find(|table| table.span.length.expr == Expr::Number(slot));
        rules.counts_edges_of = counted.map(|table| table.slot);
        rules.climb = self.climb_of(slot);
        let mut candidates = self.candidates(slot);
        let own = candidates.extract_if(.., |candidate| candidate.is_own);
        rules.own = own.map(|candidate| candidate.condition).collect();
        // A condition matters if it reads the slot, or a later one that such a condition reads.
        let mut linked = vec![slot];
        while rules.ahead.conditions.len() < MAX_CONDITIONS
            && let Some(index) = candidates
                .iter()
                .position(|candidate| candidate.reads.iter().any(|read| linked.contains(read)))
        {
            let Candidate {
                condition,
                reads,
                total,
                ..
            } = candidates.remove(index);
            for read in reads {
                if self.is_later(read, slot) && !linked.contains(&read) {
                    linked.push(read);
                }
            }
            rules.totals.extend(total);
            rules.ahead.conditions.push(condition);
        }
        rules.ahead.unknowns = linked[1..]
            .iter()
            .map(|&later| (later, self.extents.ranges[later]))
            .collect();
        self.drop_idle(&mut rules.ahead);
        self.find_alternatives(&mut rules);
        self.find_partners(&mut rules);
        rules
    }

    /// Drops the bounds of later numbers that have a value whatever is drawn, and matter to
    /// nothing else. Most formats have no other conditions.
    fn drop_idle(&mut self, ahead: &mut Lookahead) {
        for index in (0..ahead.unknowns.len()).rev() {
            let later = ahead.unknowns[index].0;
            let reads = |condition: &Condition| {
                condition
                    .guards
                    .iter()
                    .chain([&condition.expr])
                    .any(|expr| mentions(expr, later))
            };
            let Some([low, high]) = self.declarations[later].bounds.clone() else {
                continue;
            };
            let is_idle = ahead
                .conditions
                .iter()
                .filter(|condition| reads(condition))
                .count()
                == 1
                && self.settings[later].fixed_ranges(self.slots).is_none()
                && ahead.conditions.iter().any(|condition| {
                    condition.expr == crate::expr::between(&low, &Expr::Number(later), &high)
                })
                && self.leaves_room(ahead.slot, &low, &high);
            if is_idle {
                ahead.conditions.retain(|condition| !reads(condition));
                ahead.unknowns.remove(index);
            }
        }
    }

    /// Whether `low..high` has a value for any value of `slot`, as `l..N` has for `l in 1..N`.
    fn leaves_room(&mut self, slot: Slot, low: &Expr, high: &Expr) -> bool {
        if self.extents.evaluate(&at_most(low, high)) == Interval::TRUE {
            return true;
        }
        let Some([least, greatest]) = &self.declarations[slot].bounds else {
            return false;
        };
        let mut room = Linear::difference(high, low);
        let factor = room.take(&Expr::Number(slot));
        room.add(if factor > 0 { least } else { greatest }, factor);
        room.fixed().is_some_and(|room| room >= 0)
    }

    fn candidates(&mut self, slot: Slot) -> Vec<Candidate> {
        let entries = std::mem::take(&mut self.entries);
        let place = self.declarations[slot].clone();
        let mut found = Vec::new();
        let mut future = Future::new();
        let mut sets = 0;
        for entry in entries
            .iter()
            .filter(|entry| entry.position >= place.position)
        {
            let shared = place
                .path
                .iter()
                .zip(&entry.path)
                .take_while(|(ours, theirs)| ours == theirs)
                .count();
            let left = &place.path[shared..];
            let entered = &entry.path[shared..];
            for &block in entered {
                if let Block::Rounds(_, changed) = &self.blocks[block] {
                    future.extend(changed.iter().map(|&state| (state, None)));
                }
            }
            // Nothing is sure past the end of a loop, or inside a form that need not be taken.
            let is_sure = left
                .iter()
                .all(|&block| matches!(self.blocks[block], Block::Arm))
                && entered
                    .iter()
                    .all(|&block| self.blocks[block].count().is_some());
            match &entry.fact {
                Fact::Set(state, value) => {
                    sets += 1;
                    let is_followed = is_sure && entered.is_empty() && sets <= MAX_SETS;
                    let known = if is_followed {
                        in_future(value, &future)
                    } else {
                        None
                    };
                    future.insert(*state, known);
                }
                Fact::Holds(claim) if is_sure => {
                    found.extend(self.claim_for(slot, entry, claim, entered, &future))
                }
                Fact::Total(variable, each) if is_sure => {
                    found.extend(self.total_for(slot, *variable, each, entered, &future))
                }
                Fact::Holds(_) | Fact::Total(..) => {}
            }
        }
        self.entries = entries;
        found
    }

    fn claim_for(
        &self,
        slot: Slot,
        entry: &Entry,
        claim: &Claim,
        entered: &[usize],
        future: &Future,
    ) -> Option<Candidate> {
        let counts = entered
            .iter()
            .filter_map(|&block| self.blocks[block].count());
        let guards = counts
            .chain(&claim.guards)
            .map(|guard| in_future(guard, future));
        let guards: Vec<_> = guards.collect::<Option<_>>()?;
        let claim = Claim {
            expr: in_future(&claim.expr, future)?,
            guards,
            ..claim.clone()
        };
        let reads = self.reads(&claim);
        // A cursor is set only within its own list, and the elements of a later list are stale.
        let enters_list = entered
            .iter()
            .any(|&block| matches!(self.blocks[block], Block::Elements(_)));
        let in_rows = self.lists.iter().any(|list| {
            self.declarations[slot].path.starts_with(&list.path)
                && entry.path.starts_with(&list.path)
        });
        let lacks_cursor = (reads.contains(&self.slots.row()) && !in_rows)
            || (reads.contains(&self.slots.column()) && enters_list);
        let is_stale = |list: &Slot| match self
            .lists
            .iter()
            .find(|owner| owner.member(*list).is_some())
        {
            Some(owner) => owner.start >= self.declarations[slot].position,
            None => !in_rows,
        };
        let lists: Vec<_> = claim
            .guards
            .iter()
            .chain([&claim.expr])
            .flat_map(lists_read)
            .collect();
        if lacks_cursor || lists.iter().any(is_stale) {
            return None;
        }
        let is_own = claim.of == Some(slot);
        Some(Candidate {
            condition: self.condition(slot, claim),
            reads,
            is_own,
            total: None,
        })
    }

    fn total_for(
        &mut self,
        slot: Slot,
        variable: Slot,
        each: &Expr,
        entered: &[usize],
        future: &Future,
    ) -> Option<Candidate> {
        let mut used = each.clone();
        for &block in entered {
            used = times(&used, &in_future(self.blocks[block].count()?, future)?);
        }
        // Where values can be negative, the sum of many says nothing of each.
        if self.extents.evaluate(each).low < 0 && slot != variable {
            return None;
        }
        let least = self.extents.evaluate(&used).low.max(0);
        let limit = self.format.variable(variable)?.total.as_ref()?;
        let total = Total {
            slot: variable,
            limit: limit.fixed()?,
            least,
        };
        let words = format!(
            "the total of {} is at most {}",
            self.format.names[variable], limit.text
        );
        let fits = at_most(&used, &Expr::Number(self.slots.budget(variable)));
        let claim = Claim::new(fits, &Arc::new(Origin::Limit(words)));
        let reads = self.reads(&claim);
        Some(Candidate {
            condition: self.condition(slot, claim),
            reads,
            is_own: false,
            total: Some(total),
        })
    }

    fn condition(&self, slot: Slot, claim: Claim) -> Condition {
        let mut unknowns = numbers_read(&claim.expr);
        unknowns.retain(|&read| self.is_later(read, slot));
        Condition {
            expr: claim.expr,
            guards: claim.guards,
            unknowns,
            origin: claim.origin,
        }
    }

    fn find_alternatives(&self, rules: &mut NumberRules) {
        let slot = rules.ahead.slot;
        for condition in rules
            .ahead
            .conditions
            .iter()
            .filter(|condition| is_rule_on(condition, slot))
        {
            let arm = |expr: &Expr| {
                let claim = Claim {
                    guards: condition.guards.clone(),
                    ..Claim::new(expr.clone(), &condition.origin)
                };
                self.condition(slot, claim)
            };
            let arms: Vec<_> = operands(&condition.expr, Operator::Or)
                .into_iter()
                .map(arm)
                .collect();
            if arms.len() > 1 {
                rules.alternatives.push(arms);
            }
        }
    }

    fn find_partners(&self, rules: &mut NumberRules) {
        let slot = rules.ahead.slot;
        let is_free = |later: &Slot| {
            let place = &self.declarations[*later];
            place.bounds.is_some()
                && place.path == self.declarations[slot].path
                && self.settings[*later].values.is_empty()
        };
        let mut partners = Vec::new();
        for condition in &rules.ahead.conditions {
            let is_tie = is_rule_on(condition, slot)
                && condition.guards.is_empty()
                && !condition.unknowns.is_empty();
            if is_tie && condition.unknowns.iter().all(is_free) {
                partners.extend(&condition.unknowns);
                rules.ties.push(condition.expr.clone());
            }
        }
        partners.sort_unstable();
        partners.dedup();
        let with_bounds = |later: Slot| Some((later, self.declarations[later].bounds.clone()?));
        rules.partners = partners.into_iter().filter_map(with_bounds).collect();
    }
}

fn is_rule_on(condition: &Condition, slot: Slot) -> bool {
    matches!(*condition.origin, Origin::Rule(_)) && mentions(&condition.expr, slot)
}

/// `expr` as it will be evaluated later, in terms of the state as it is now.
fn in_future(expr: &Expr, future: &Future) -> Option<Expr> {
    let mut is_known = true;
    let expr = rewrite(expr, &mut |part| match part {
        Expr::Number(slot) => {
            let value = future.get(slot)?;
            is_known &= value.is_some();
            value.clone()
        }
        _ => None,
    });
    is_known.then_some(expr)
}
