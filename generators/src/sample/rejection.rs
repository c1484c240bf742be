//! Draws a small list blindly until it meets its rules, which makes every valid one as likely.
//!
//! Building cell by cell favours the lists whose early cells leave few choices. That shows only
//! where there are few lists, and there chance meets the rules often enough.

use super::Sampler;
use super::column::{Column, Hold};
use super::failure::{Halt, Step};
use super::list::{List, ListLayout};
use super::number::SMALL_DOMAIN;
use crate::shapes::sequence::{different, rising};
use crate::solve::{Interval, Origin};
use casewright_validators::Int;
use casewright_validators::format::{Order, Table};

const MAX_CELLS: usize = 12;
/// The blind draws that may fail in a row, in a whole input.
pub(super) const CREDIT: usize = 400;
/// What a success earns back, so that many small cases go on only where few draws fail.
const REFUND: usize = 8;

impl<'a> Sampler<'a> {
    /// Whether it filled the list.
    pub(super) fn fill_by_rejection(
        &mut self,
        list: &List<'a>,
        columns: &[Column<'a>],
    ) -> Step<bool> {
        if !self.suits_rejection(list, columns) {
            return Ok(false);
        }
        let checkpoint = self.checkpoint();
        let furthest = self.failures.furthest;
        while self.lessons.blind_credit > 0 {
            self.lessons.blind_credit -= 1;
            let blind = columns.iter().map(|it| self.drawn_blindly(it, list.count));
            let Some(mut blind) = blind.collect::<Option<Vec<_>>>() else {
                break;
            };
            let is_valid = match self.pass(list, &mut blind) {
                Ok(()) => self.accepts_aggregates(list, &blind) && self.check_region(list).is_ok(),
                Err(Halt::DeadEnd) => false,
                Err(fatal) => return Err(fatal),
            };
            self.failures.furthest = furthest;
            if is_valid {
                self.lessons.blind_credit = CREDIT.min(self.lessons.blind_credit + REFUND);
                return Ok(true);
            }
            self.restore(&checkpoint);
        }
        self.reopen(list, columns);
        Ok(false)
    }

    fn suits_rejection(&self, list: &List<'a>, columns: &[Column<'a>]) -> bool {
        let rules = self.job.rules;
        let settings = self.job.settings;
        let is_small = self.lessons.blind_credit > 0 && list.count * columns.len() <= MAX_CELLS;
        let is_built = |table: &Table| {
            table.graph || self.has_distinct_rows(list) || !table.properties.is_empty()
        };
        if !is_small || settings.corners.is_some() || list.table().is_some_and(is_built) {
            return false;
        }
        let is_simple = |column: &Column<'_>| {
            let variable = column.variable;
            let is_word = variable.kind.is_word();
            !column.is_drafted
                && settings[column.cell].shaping.is_none()
                && column.domain.size() <= SMALL_DOMAIN
                && (variable.total.is_none() || is_word)
                && (variable.properties.is_empty() || !is_word)
                && !list.holds_words(variable)
        };
        let is_tied = |column: &Column<'_>| {
            let mut conditions = rules.numbers[column.cell].ahead.conditions.iter();
            let has_rule = conditions.any(|it| matches!(*it.origin, Origin::Rule(_)));
            column.variable.order.is_some() || (has_rule && !column.is_free)
        };
        let has_region =
            matches!(list.layout, ListLayout::Grid { grid, .. } if !grid.properties.is_empty());
        let has_aggregates = !rules.lists[list.key].aggregates.is_empty();
        columns.iter().all(is_simple)
            && (has_region || has_aggregates || columns.iter().any(is_tied))
    }

    /// `None` if the recipe leaves a distinct column too few values.
    fn drawn_blindly(&mut self, column: &Column<'a>, count: usize) -> Option<Column<'a>> {
        let pool = column.pool.as_ref()?;
        let order = column.variable.order;
        let all = pool.values();
        let mut values = if column.is_distinct() {
            (all.size() >= count as Int).then(|| different(count, &all, self.rng))?
        } else if order.is_some() && pool.parts().count() == 1 {
            let ranks = rising(count, Interval::new(0, all.size() - 1), self.rng);
            ranks.into_iter().map(|rank| all.nth(rank)).collect()
        } else {
            pool.draw_many(count, self.rng)
        };
        match order {
            Some(Order::Ascending) => values.sort_unstable(),
            Some(Order::Descending) => values.sort_unstable_by(|a, b| b.cmp(a)),
            None => {}
        }
        Some(Column {
            values,
            hold: Hold::Exactly,
            ..column.clone()
        })
    }
}
