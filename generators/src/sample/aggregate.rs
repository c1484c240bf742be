//! Gives the sums, counts, minima and maxima of a list the values that the rules want.

use super::Sampler;
use super::column::{Column, Hold};
use super::failure::Step;
use super::list::List;
use super::number::Wish;
use super::retry::Checkpoint;
use super::sums::rescale;
use crate::rules::{Aggregate, Nest};
use crate::solve::{Interval, ValueSet};
use casewright_validators::format::{Fold, Slot};
use casewright_validators::{Int, Value};

impl<'a> Sampler<'a> {
    /// Decides which of the rules inside an `or` the elements are to keep to.
    pub(super) fn decide_switches(&mut self, list: &List<'a>) -> Step {
        for targets in list.rules.aggregates.iter().filter_map(|it| it.targets) {
            self.known.set(targets.switch, 0);
        }
        for &switch in &list.rules.switches {
            let wish = if self.is_needless(switch) {
                Wish::Exactly(0)
            } else {
                Wish::Fresh
            };
            self.number(switch, &Interval::MAYBE.into(), wish)?;
        }
        Ok(())
    }

    /// Whether the rules that read a switch hold even if it is off.
    fn is_needless(&mut self, switch: Slot) -> bool {
        let ahead = self.ahead(switch);
        if !self.known.accepts(ahead, 0) {
            return false;
        }
        self.known.widen(ahead, Interval::FALSE);
        let mut conditions = ahead.conditions.iter();
        conditions.all(|it| !it.expr.reads(switch) || self.known.is_sure(&it.expr))
    }

    /// Records the value of each aggregate, after another pass for any that the rules refuse.
    pub(super) fn meet_aggregates(
        &mut self,
        list: &List<'a>,
        columns: &mut [Column<'a>],
        before: &Checkpoint,
    ) -> Step {
        let mut passes = 0;
        while let Some((aggregate, value)) = self.first_refused(list, columns) {
            let target = self.number(aggregate.slot, &ValueSet::all(), Wish::Near(value))?;
            let is_late = passes > list.rules.aggregates.len();
            if is_late || self.set_targets(aggregate, value, target).is_none() {
                return Err(self.no_value(aggregate.slot, &Interval::point(value).into()));
            }
            for column in columns.iter_mut() {
                match &self.known.scope.values[column.variable.slot] {
                    Value::Rows(words) if column.holds_words => column.words.clone_from(words),
                    _ => column.values = self.stored(list.layout, column.variable.slot).collect(),
                }
                column.is_free = false;
                if column.hold == Hold::Loosely {
                    column.hold = Hold::Closely;
                }
            }
            self.restore(before);
            self.pass(list, columns)?;
            passes += 1;
        }
        Ok(())
    }

    /// Sets the slot of each aggregate to its value, up to one whose value the rules refuse.
    pub(super) fn first_refused(
        &mut self,
        list: &List<'a>,
        columns: &[Column<'a>],
    ) -> Option<(&'a Aggregate, Int)> {
        for aggregate in &list.rules.aggregates {
            let column = columns.iter().find(|it| aggregate.cell() == Some(it.cell));
            let counted = column.and_then(|column| {
                let matching = self.matching(aggregate, column)?;
                let cells = self.stored(list.layout, column.variable.slot);
                Some(cells.filter(|&cell| matching.contains(cell)).count() as Int)
            });
            let Some(value) = counted.or_else(|| self.known.scope.try_value(&aggregate.expr))
            else {
                self.lessons.doubts_aggregates = true;
                self.known.ranges[aggregate.slot] = Interval::ALL;
                continue;
            };
            self.known.work += list.count as u64 / 2;
            if !self.takes(aggregate.slot, &ValueSet::all(), value) {
                return Some((aggregate, value));
            }
        }
        None
    }

    /// Limits each term so that together they go from `value` to `target`.
    fn set_targets(&mut self, aggregate: &Aggregate, value: Int, target: Int) -> Option<()> {
        let targets = aggregate.targets?;
        let terms = self.terms(&aggregate.nest, &mut Vec::new())?;
        let count = terms.len();
        let mut reached_once = |others| {
            let mut limits = vec![others; count];
            limits[self.rng.below(count)] = Interval::point(target);
            limits
        };
        let limits = match aggregate.kind {
            _ if count == 0 => return None,
            Fold::Sum => self.shares(aggregate, terms, value, target)?,
            Fold::Max => reached_once(Interval::at_most(target)),
            _ => reached_once(Interval::at_least(target)),
        };
        let (lows, highs) = limits.iter().map(|limit| (limit.low, limit.high)).unzip();
        self.known.scope.values[targets.lows] = Value::List(lows);
        self.known.scope.values[targets.highs] = Value::List(highs);
        self.known.set(targets.switch, 1);
        Some(())
    }

    fn shares(
        &mut self,
        aggregate: &Aggregate,
        mut terms: Vec<Int>,
        value: Int,
        target: Int,
    ) -> Option<Vec<Interval>> {
        let count = terms.len() as Int;
        // The widest range of a term is often far beyond what the other rules allow it.
        let points = terms.iter().copied().map(Interval::point);
        let seen = points.fold(Interval::point(0), Interval::join);
        let mean = Interval::new(target.div_euclid(count), target.div_euclid(count) + 1);
        let range = seen.join(mean).intersect(aggregate.term_extent);
        let least = range.low.checked_mul(count)?;
        terms.iter_mut().for_each(|term| *term -= range.low);
        let cap = range.high - range.low;
        rescale(&mut terms, cap, (target - least).max(0), self.rng);
        let beyond = if target < value {
            least
        } else {
            range.high.checked_mul(count)?
        };
        let next = target + (beyond - target).signum();
        let ahead = self.ahead(aggregate.slot);
        let is_open = self.known.accepts(ahead, beyond) && self.known.accepts(ahead, next);
        let limit = |amount: Int| match range.low + amount {
            term if !is_open => Interval::point(term),
            term if target < value => Interval::at_most(term),
            term => Interval::at_least(term),
        };
        Some(terms.into_iter().map(limit).collect())
    }

    fn terms(&mut self, nest: &Nest, counters: &mut Vec<Int>) -> Option<Vec<Int>> {
        let scope = &self.known.scope;
        let Some([first, last]) = nest.ranges.get(counters.len()) else {
            self.known.work += 1;
            return Some(vec![scope.try_value_within(&nest.body, counters)?]);
        };
        let mut terms = Vec::new();
        for counter in scope.try_value(first)?..=scope.try_value(last)? {
            counters.push(counter);
            terms.extend(self.terms(nest, counters)?);
            counters.pop();
        }
        Some(terms)
    }
}
