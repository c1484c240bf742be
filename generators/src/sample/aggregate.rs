//! Gives the sums, counts, minima and maxima of a list the values that the rules want.

use super::Sampler;
use super::column::{Column, Hold};
use super::failure::Step;
use super::list::List;
use super::number::Wish;
use super::retry::Checkpoint;
use super::sums::rescale;
use crate::rules::Aggregate;
use crate::solve::{Interval, ValueSet};
use casewright_validators::format::Fold;
use casewright_validators::{Int, Value};

impl<'a> Sampler<'a> {
    /// Decides which of the rules inside an `or` the elements are to keep to.
    pub(super) fn decide_switches(&mut self, list: &List<'a>) -> Step {
        let rules = self.job.rules;
        for targets in rules.lists[list.key]
            .aggregates
            .iter()
            .filter_map(|aggregate| aggregate.targets)
        {
            self.known.set(targets.switch, 0);
        }
        for &switch in &rules.lists[list.key].switches {
            let ahead = &rules.numbers[switch].ahead;
            let is_needless = self.known.accepts(ahead, 0) && {
                self.known.widen(ahead, Interval::FALSE);
                let on_switch = ahead
                    .conditions
                    .iter()
                    .filter(|condition| condition.expr.reads(switch));
                on_switch
                    .into_iter()
                    .all(|condition| self.known.evaluate(&condition.expr) == Interval::TRUE)
            };
            self.number(
                switch,
                &Interval::MAYBE.into(),
                if is_needless {
                    Wish::Exactly(0)
                } else {
                    Wish::Fresh
                },
            )?;
        }
        Ok(())
    }

    /// Records the value of each aggregate, after another pass for any that the rules refuse.
    pub(super) fn meet_aggregates(
        &mut self,
        list: &List<'a>,
        columns: &mut [Column<'a>],
        before: &Checkpoint,
    ) -> Step {
        let aggregates = &self.job.rules.lists[list.key].aggregates;
        for passes in 0.. {
            let refused = aggregates.iter().find_map(|aggregate| {
                Some((aggregate, self.refused_value(list, columns, aggregate)?))
            });
            let Some((aggregate, value)) = refused else {
                break;
            };
            let target = self.number(aggregate.slot, &ValueSet::all(), Wish::Near(value))?;
            if passes > aggregates.len() || self.set_targets(aggregate, value, target).is_none() {
                return Err(self.no_value(aggregate.slot, &Interval::point(value).into()));
            }
            for column in columns.iter_mut() {
                match &self.known.scope.values[column.variable.slot] {
                    Value::Rows(words) if list.holds_words(column.variable) => {
                        column.words.clone_from(words)
                    }
                    _ => column.values = self.stored(list.layout, column.variable.slot).collect(),
                }
                column.is_free = false;
                if column.hold == Hold::Loosely {
                    column.hold = Hold::Closely;
                }
            }
            self.restore(before);
            self.pass(list, columns)?;
        }
        Ok(())
    }

    pub(super) fn accepts_aggregates(&mut self, list: &List<'a>, columns: &[Column<'a>]) -> bool {
        let mut aggregates = self.job.rules.lists[list.key].aggregates.iter();
        aggregates.all(|aggregate| self.refused_value(list, columns, aggregate).is_none())
    }

    /// Sets the slot of an aggregate to its value, and gives that if the rules refuse it.
    fn refused_value(
        &mut self,
        list: &List<'a>,
        columns: &[Column<'a>],
        aggregate: &Aggregate,
    ) -> Option<Int> {
        let column = aggregate
            .per_element
            .as_ref()
            .and_then(|(cell, _)| columns.iter().find(|column| column.cell == *cell));
        let counted = column.and_then(|column| {
            let matching = self.matching(aggregate, column)?;
            Some(
                self.stored(list.layout, column.variable.slot)
                    .filter(|&cell| matching.contains(cell))
                    .count() as Int,
            )
        });
        let Some(value) = counted.or_else(|| self.known.scope.try_value(&aggregate.expr)) else {
            self.lessons.trusts_aggregates = false;
            self.known.ranges[aggregate.slot] = Interval::ALL;
            return None;
        };
        self.known.work += list.count as u64 / 2;
        self.try_number(aggregate.slot, &ValueSet::all(), Wish::Exactly(value))
            .is_none()
            .then_some(value)
    }

    /// Limits each term so that together they go from `value` to `target`.
    fn set_targets(&mut self, aggregate: &Aggregate, value: Int, target: Int) -> Option<()> {
        let targets = aggregate.targets?;
        let terms = self
            .terms(aggregate, &mut Vec::new())
            .filter(|terms| !terms.is_empty())?;
        let limits = match aggregate.kind {
            Fold::Sum => self.shares(aggregate, terms, value, target)?,
            kind => {
                let others = if kind == Fold::Max {
                    Interval::at_most(target)
                } else {
                    Interval::at_least(target)
                };
                let mut limits = vec![others; terms.len()];
                limits[self.rng.below(terms.len())] = Interval::point(target);
                limits
            }
        };
        let (lows, highs) = limits
            .into_iter()
            .map(|limit| (limit.low, limit.high))
            .unzip();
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
        let seen = terms
            .iter()
            .map(|&term| Interval::point(term))
            .fold(Interval::point(0), Interval::join);
        let mean = Interval::new(target.div_euclid(count), target.div_euclid(count) + 1);
        let range = seen.join(mean).intersect(aggregate.term_extent);
        let least = range.low.checked_mul(count)?;
        terms.iter_mut().for_each(|term| *term -= range.low);
        rescale(
            &mut terms,
            range.high - range.low,
            (target - least).max(0),
            self.rng,
        );
        let beyond = if target < value {
            least
        } else {
            range.high.checked_mul(count)?
        };
        let ahead = &self.job.rules.numbers[aggregate.slot].ahead;
        let is_open = self.known.accepts(ahead, beyond)
            && self
                .known
                .accepts(ahead, target + (beyond - target).signum());
        let limit = |amount: Int| match range.low + amount {
            term if !is_open => Interval::point(term),
            term if target < value => Interval::at_most(term),
            term => Interval::at_least(term),
        };
        Some(terms.into_iter().map(limit).collect())
    }

    fn terms(&mut self, aggregate: &Aggregate, counters: &mut Vec<Int>) -> Option<Vec<Int>> {
        let scope = &self.known.scope;
        let Some([first, last]) = aggregate.ranges.get(counters.len()) else {
            self.known.work += 1;
            return Some(vec![scope.try_value_within(&aggregate.term, counters)?]);
        };
        let mut terms = Vec::new();
        for counter in scope.try_value(first)?..=scope.try_value(last)? {
            counters.push(counter);
            terms.extend(self.terms(aggregate, counters)?);
            counters.pop();
        }
        Some(terms)
    }
}
