//! Goes through a fold over the list that is being filled, without visiting each of its rows.
//!
//! A rule on all pairs of rows has such a fold for every cell. Of the rows that are drawn, an index
//! finds those that can matter. The rows still to come are all alike, so one stands for them all.

use super::folds::Progress;
use super::histogram::Histogram;
use super::rows::{Query, Rows};
use super::{Interval, Knowledge, ValueSet};
use crate::expr::mentions;
use casewright_validators::Int;
use casewright_validators::eval::{Key, Keyed, Memo};
use casewright_validators::format::Operator::{Greater, GreaterOrEqual, Less, LessOrEqual};
use casewright_validators::format::{Expr, Fold, Slot};
use smallvec::SmallVec;

/// The rows this close to the one at hand are visited one by one.
const MARGIN: Int = 3;

/// The lists of numbers, or the grid, that a pass is filling. Only their last row can still change.
#[derive(Default)]
pub(crate) struct Growing {
    pub(super) lists: Vec<Slot>,
    rows: Rows,
    pub(super) histogram: Option<Histogram>,
    /// How far the folds over the lists have come. These do not watch for changes, so they end with the pass.
    pub(super) progress: Memo<Progress>,
}

/// Terms of a fold for which the first can stand.
pub(super) struct Alike {
    pub(super) counter: Int,
    pub(super) count: u64,
    /// Under [`Purpose::Exclude`], the value of the slot that each term is about, if those differ.
    pub(super) excluded: Vec<Int>,
    /// The same under [`Purpose::Allow`].
    pub(super) allowed: Option<ValueSet>,
}

impl Alike {
    pub(super) fn one(counter: Int) -> Self {
        Self::many(counter, 1)
    }

    fn many(counter: Int, count: u64) -> Self {
        Self {
            counter,
            count,
            excluded: Vec::new(),
            allowed: None,
        }
    }
}

/// What the terms are visited for, which decides which of them are alike.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Evaluate,
    /// To find the values of this slot that each rules out.
    Exclude(Slot),
    /// To find the values that each allows.
    Allow(Slot),
}

impl Growing {
    pub(crate) fn of(lists: Vec<Slot>) -> Self {
        Self {
            rows: Rows::of(&lists),
            lists,
            ..Self::default()
        }
    }

    pub(super) fn has_all_keys(&self, keyed: &Keyed) -> bool {
        keyed.keys.iter().all(|key| self.lists.contains(&key.list))
    }

    pub(crate) fn grid(grid: Slot, height: usize, width: usize) -> Self {
        Self {
            histogram: Some(Histogram::of(grid, height, width)),
            ..Self::default()
        }
    }
}

impl Knowledge<'_> {
    /// The terms of a fold that can change its value, if it has keys in the lists being filled.
    pub(super) fn telling_terms(
        &mut self,
        (fold, body): (Fold, &Expr),
        counters: Interval,
        purpose: Purpose,
    ) -> Option<Vec<Alike>> {
        let lists = &self.growing.lists;
        let first = self.scope.firsts[*lists.first()?];
        let keyed = Keyed::of(fold, body, self.counters.len())?;
        let to_counter = first - keyed.offset;
        if !self.growing.has_all_keys(&keyed) || counters.low < to_counter {
            return None;
        }
        let mut near = self.unsettled_rows()?;
        // Such terms read no row but their own, so all before the one at hand are done with.
        if keyed.rest.is_empty()
            && keyed.orders.is_empty()
            && let Some(at_hand) = self.at_hand.filter(|it| lists.contains(&it.list))
        {
            near.low = (near.low + MARGIN).min(at_hand.position.0 as Int);
        }
        let near = near.plus(Interval::point(to_counter));
        let earlier = counters.intersect(Interval::at_most(near.low - 1));
        let later = counters.intersect(Interval::at_least(near.high + 1));
        let near = counters.intersect(near);
        if !later.is_empty() && !self.are_later_alike(&keyed, later) {
            return None;
        }
        let mut terms = Vec::new();
        if !earlier.is_empty() {
            terms = self.earlier_terms(&keyed, earlier, to_counter, purpose)?;
        }
        terms.extend((near.low..=near.high).map(Alike::one));
        if !later.is_empty() {
            terms.push(Alike::many(later.low, later.size() as u64));
        }
        Some(terms)
    }

    /// The last counter whose term reads only settled rows of the lists being filled. `None` if it
    /// reads them otherwise than at the counter plus something fixed, or not at all.
    pub(super) fn last_settled_counter(&self, body: &Expr) -> Option<Int> {
        let last_row = self.unsettled_rows()?.low - 1;
        let mut lasts = Vec::new();
        body.walk(|part| {
            if let Expr::Element(list, _) = part
                && self.growing.lists.contains(list)
            {
                let element = Keyed::element(part, self.counters.len());
                lasts.push(element.map(|(_, offset)| last_row + self.scope.firsts[*list] - offset));
            }
        });
        lasts.into_iter().min()?
    }

    /// The rows around the one at hand, counted from 0.
    fn unsettled_rows(&self) -> Option<Interval> {
        let lists = self.growing.lists.iter();
        let counts = lists.map(|&it| Interval::point(self.scope.values[it].count() as Int));
        let counts = counts.reduce(Interval::join)?;
        Some(Interval::new(counts.low - MARGIN, counts.high + MARGIN))
    }

    /// The terms about rows that are drawn, without those in which a key is sure to differ.
    fn earlier_terms(
        &mut self,
        keyed: &Keyed,
        counters: Interval,
        to_counter: Int,
        purpose: Purpose,
    ) -> Option<Vec<Alike>> {
        let mut ranges = SmallVec::<[_; 2]>::new();
        for key in &keyed.keys {
            let sought = Some(self.evaluate(key.sought)).filter(|it| !it.is_empty())?;
            ranges.push((key.list, sought.minus(Interval::point(key.shift))));
        }
        let has_steady_orders = self.has_steady_orders(keyed, counters)?;
        let keys = || keyed.keys.iter().zip(&ranges);
        let mut open = keys().filter(|(_, it)| it.1.size() > 1).map(|(key, _)| key);
        let only_open = open.next().filter(|_| open.next().is_none());
        // A term singles out a value only if the slot's key is the last one open.
        let (is_plain, slots_key) = match purpose {
            Purpose::Evaluate => (true, None),
            Purpose::Allow(slot) | Purpose::Exclude(slot) => {
                let mut on_slot = keyed.keys.iter().filter(|it| mentions(it.sought, slot));
                let is_slot = |key: &Key| *key.sought == Expr::Number(slot);
                let is_plain = on_slot.next().is_none_or(is_slot) && on_slot.next().is_none();
                (is_plain, only_open.filter(|key| mentions(key.sought, slot)))
            }
        };
        let are_alike = is_plain && has_steady_orders && keyed.rest.is_empty();
        let query = Query {
            values: &self.scope.values,
            ranges: &ranges,
            rows: (counters.low - to_counter) as usize..(counters.high + 1 - to_counter) as usize,
        };
        let counter = |&row: &u32| Int::from(row) + to_counter;

        let needs_no_list = match purpose {
            Purpose::Evaluate => true,
            Purpose::Allow(_) => slots_key.is_some(),
            Purpose::Exclude(_) => false,
        };
        if are_alike
            && needs_no_list
            && let Some(key) = only_open
            && let Some(summary) = self.growing.rows.summary(&query, key.shift)
        {
            let all = summary.example.map(|row| Alike {
                allowed: slots_key.map(|_| summary.values),
                ..Alike::many(counter(&row), summary.count as u64)
            });
            return Some(all.into_iter().collect());
        }

        let rows = self.growing.rows.list(&query);
        if rows.is_empty() || !are_alike || matches!(purpose, Purpose::Allow(_)) {
            return Some(rows.iter().map(counter).map(Alike::one).collect());
        }
        let mut all = Alike::many(counter(&rows[0]), rows.len() as u64);
        if let Some(key) = slots_key {
            let value = |&row: &u32| query.values[key.list].entry(row as usize)[0] + key.shift;
            all.excluded = rows.iter().map(value).collect();
        }
        Some(vec![all])
    }

    /// Whether the terms about rows still to come read nothing that tells those rows apart.
    fn are_later_alike(&mut self, keyed: &Keyed, counters: Interval) -> bool {
        let depth = self.counters.len();
        let lists = &self.growing.lists;
        let is_alike = |list: Slot, offset: Int| {
            let foreseen = self.by_position[list].len() as Int;
            let last = counters.high + offset - self.scope.firsts[list];
            lists.contains(&list)
                && (offset - keyed.offset).abs() <= 1
                && (foreseen == 0 || (last < foreseen && !self.positions_differ))
        };
        let is_undrawn =
            |expr: &Expr| Keyed::element(expr, depth).is_some_and(|(list, at)| is_alike(list, at));
        let is_counter = |expr: &Expr| *expr == Expr::Counter(depth);
        let mut uses = 0;
        let mut elements = 0;
        // Such as `p[i] < i`, which changes at most once as the counter rises.
        let mut bounds = Vec::new();
        for condition in &keyed.rest {
            condition.walk(|part| match part {
                Expr::Binary(Less | LessOrEqual | Greater | GreaterOrEqual, left, right) => {
                    let sides = [left, right].map(|side| side.without_offset().0);
                    if sides.into_iter().any(is_counter) && sides.into_iter().any(is_undrawn) {
                        bounds.push(part);
                    }
                }
                _ if is_undrawn(part) => elements += 1,
                _ => uses += usize::from(is_counter(part)),
            });
        }
        uses == elements + bounds.len()
            && keyed
                .keys
                .iter()
                .all(|key| is_alike(key.list, keyed.offset))
            && self.has_steady_orders(keyed, counters) == Some(true)
            && bounds.into_iter().all(|bound| {
                let [first, last] = self.at_ends(bound, counters);
                first == last
            })
    }

    /// The value of `expr` under the first and the last of `counters`.
    fn at_ends(&mut self, expr: &Expr, counters: Interval) -> [Interval; 2] {
        [counters.low, counters.high].map(|counter| {
            self.counters.push(counter);
            let value = self.evaluate(expr);
            self.counters.pop();
            value
        })
    }

    /// Whether each order comes to the same under all `counters`. `None` if that cannot be told.
    fn has_steady_orders(&mut self, keyed: &Keyed, counters: Interval) -> Option<bool> {
        let mut are_steady = true;
        for [left, right] in &keyed.orders {
            let [left, right] = [left, right].map(|side| self.at_ends(side, counters));
            let sign = |end: usize| left[end].minus(right[end]).only().map(Int::signum);
            are_steady &= sign(0)? == sign(1)?;
        }
        Some(are_steady)
    }
}
