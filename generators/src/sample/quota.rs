//! Counts of the cells that meet a condition, such as the one start of a maze.

use super::Sampler;
use super::column::{Column, LISTABLE};
use super::failure::Step;
use super::list::{List, ListLayout};
use super::number::Wish;
use crate::expr::{is_condition, without_negations};
use crate::pool::Pool;
use crate::rules::Aggregate;
use crate::solve::{Interval, ValueSet};
use casewright_validators::Int;
use casewright_validators::format::{Fold, Slot};

pub(super) struct Quota {
    /// The slot of the count.
    slot: Slot,
    cell: Slot,
    /// The values that are counted.
    matching: ValueSet,
    /// Whether chance would give far too many, so that they are left out and then put in.
    is_rare: bool,
}

impl<'a> Sampler<'a> {
    /// The values of a column that an aggregate counts, if it is a count and they can be told.
    pub(super) fn matching(
        &mut self,
        aggregate: &Aggregate,
        column: &Column<'_>,
    ) -> Option<ValueSet> {
        let (cell, term) = aggregate.per_element.as_ref()?;
        if aggregate.kind != Fold::Sum || !is_condition(term) || !column.is_steady {
            return None;
        }
        let kept = self.known.ranges[*cell];
        let domain = &column.domain;
        let matching = if domain.size() <= LISTABLE {
            let matches = |&value: &Int| {
                self.known.ranges[*cell] = Interval::point(value);
                self.known.evaluate(term) == Interval::TRUE
            };
            Some(domain.iter().filter(matches).collect())
        } else {
            self.known.ranges[*cell] = domain.hull();
            let [others, matching] = [false, true].map(|truth| {
                domain.intersect(
                    &self
                        .known
                        .satisfying(&without_negations(term, truth), *cell),
                )
            });
            others.intersect(&matching).is_empty().then_some(matching)
        };
        self.known.ranges[*cell] = kept;
        matching
    }

    /// The counts that can be met directly. Rare values leave the pools of their columns.
    pub(super) fn quotas(&mut self, list: &List<'a>, columns: &mut [Column<'a>]) -> Vec<Quota> {
        let rules = self.job.rules;
        let cells = list.count as Int;
        let mut quotas = Vec::new();
        for aggregate in &rules.lists[list.key].aggregates {
            let ahead = &rules.numbers[aggregate.slot].ahead;
            let most = self.known.allowed(ahead, &ValueSet::all()).hull().high;
            let is_its = |column: &&mut Column<'_>| {
                aggregate
                    .per_element
                    .as_ref()
                    .is_some_and(|(cell, _)| *cell == column.cell)
            };
            let Some(column) = columns
                .iter_mut()
                .find(is_its)
                .filter(|column| !column.is_distinct())
            else {
                continue;
            };
            let Some(matching) = self
                .matching(aggregate, column)
                .filter(|matching| !matching.is_empty())
            else {
                continue;
            };
            let expected = cells / (column.domain.size() / matching.size());
            let drawn = column.pool.as_ref().map(Pool::values);
            let is_drawn = drawn.is_some_and(|drawn| !drawn.intersect(&matching).is_empty());
            let is_few = most < cells && (most <= 1 || 2 * most < expected);
            let is_rare = is_drawn && is_few && !column.is_drafted;
            if is_rare {
                column.pool = column.pool.as_ref().map(|pool| pool.avoiding(&matching));
            }
            quotas.push(Quota {
                slot: aggregate.slot,
                cell: column.cell,
                matching,
                is_rare,
            });
        }
        quotas
    }

    pub(super) fn meet_quotas(
        &mut self,
        list: &List<'a>,
        column: &mut Column<'a>,
        quotas: &[Quota],
    ) -> Step {
        let cell = column.cell;
        let mut settled = ValueSet::empty();
        for quota in quotas.iter().filter(|quota| quota.cell == cell) {
            let natural = column
                .values
                .iter()
                .filter(|&&value| quota.matching.contains(value))
                .count();
            let wish = if quota.is_rare {
                Wish::Fresh
            } else {
                Wish::Near(natural as Int)
            };
            let target = self.number(
                quota.slot,
                &Interval::new(0, list.count as Int).into(),
                wish,
            )? as usize;
            if target != natural && !self.resize_region(list, column, &quota.matching, target) {
                let from = quota.matching.clone();
                let to = column.domain.without(&quota.matching);
                let (from, to) = if target < natural {
                    (from, to)
                } else {
                    (to, from)
                };
                self.convert(
                    list,
                    column,
                    [from, to].map(|values| values.without(&settled)),
                    natural.abs_diff(target),
                );
            }
            settled = settled.union(&quota.matching);
        }
        Ok(())
    }

    /// Changes up to `count` cells from one set of values to another, keeping regions and pictures
    /// as they are where it can.
    fn convert(
        &mut self,
        list: &List<'a>,
        column: &mut Column<'a>,
        [from, to]: [ValueSet; 2],
        mut count: usize,
    ) {
        let mut steps = Vec::new();
        if let Some(region) = super::region::letters(list) {
            steps.push([from.intersect(&region), to.intersect(&region)]);
            steps.push([from.without(&region), to.without(&region)]);
        } else if matches!(list.layout, ListLayout::Grid { .. })
            && self.job.settings[column.cell].shaping.is_some()
        {
            steps.push([
                from.within(Interval::point(self.background(list, column))),
                to.clone(),
            ]);
        }
        steps.push([from, to]);
        for [from, to] in steps {
            let weighted = column
                .pool
                .as_ref()
                .and_then(|pool| pool.map(|part| part.intersect(&to)));
            let pool = match weighted.or_else(|| Pool::even(to)) {
                Some(pool) if count > 0 => pool,
                _ => continue,
            };
            let mut places: Vec<u32> = (0..list.count as u32)
                .filter(|&place| from.contains(column.values[place as usize]))
                .collect();
            while count > 0 && !places.is_empty() {
                let place = places.swap_remove(self.rng.below(places.len()));
                column.values[place as usize] = pool.draw(self.rng);
                count -= 1;
            }
        }
    }
}
