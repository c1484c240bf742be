//! Rows that are ranges, of which no two share a value.

use super::column::{Column, Hold};
use super::failure::Step;
use super::{FRESH, Sampler};
use crate::pool::{Pool, uniform};
use crate::rules::least_gap;
use crate::shapes::Parameter;
use crate::shapes::ranges::RangeShape;
use crate::solve::Interval;
use casewright_validators::Int;
use casewright_validators::format::{Order, Table};

type Range = (Int, Int);

impl<'a> Sampler<'a> {
    pub(super) fn propose_disjoint(
        &mut self,
        table: &Table,
        count: usize,
        columns: &mut [Column<'a>],
    ) -> Step {
        let [first, last, ..] = columns else {
            return Ok(());
        };
        let hull = |end: &Column<'_>| end.pool.as_ref().map_or(end.domain.hull(), Pool::hull);
        let whole = Interval::new(hull(first).low, hull(last).high);
        let gap = least_gap(&mut self.known, table);
        if whole.size() < count as Int * (gap + 1) {
            let name = &self.job.format.names[table.slot];
            let explain = || format!("{name} has no room for {count} disjoint ranges");
            return Err(self.stuck(&[first.cell, last.cell], explain));
        }
        let mut ranges = if first.is_drafted && last.is_drafted {
            let mut end = |value| match value {
                FRESH => uniform(self.rng, whole.low, whole.high),
                _ => whole.clamp(value),
            };
            let ends = first.values.iter().zip(&last.values);
            let mut ranges: Vec<_> = ends.map(|(&l, &r)| (end(l), end(r))).collect();
            separate(&mut ranges, whole, gap);
            ranges
        } else {
            let [firsts, lasts] =
                RangeShape::Disjoint.fill(Parameter(None), count, whole, gap, self.rng);
            let mut ranges: Vec<_> = firsts.into_iter().zip(lasts).collect();
            self.rng.shuffle(&mut ranges);
            ranges
        };
        match first.variable.order.or(last.variable.order) {
            Some(Order::Ascending) => ranges.sort_unstable(),
            Some(Order::Descending) => ranges.sort_unstable_by(|a, b| b.cmp(a)),
            None => {}
        }
        let (firsts, lasts) = ranges.into_iter().unzip();
        for (end, values) in [(first, firsts), (last, lasts)] {
            end.propose(values, Hold::Exactly);
            end.is_free &= end.domain.even_step() == Some(1) && end.variable.total.is_none();
            end.is_free &= end.values.iter().all(|&value| end.domain.contains(value));
        }
        Ok(())
    }
}

/// Moves ranges apart, and leaves those alone that are apart already. They must fit in `whole`.
fn separate(ranges: &mut [Range], whole: Interval, gap: Int) {
    let mut rows: Vec<_> = (0..ranges.len()).collect();
    rows.sort_by_key(|&row| ranges[row]);
    let mut free = whole.low;
    for (row, later) in rows.into_iter().zip((0..ranges.len() as Int).rev()) {
        let latest = whole.high - later * (gap + 1);
        let first = ranges[row].0.clamp(free, latest - gap);
        ranges[row] = (first, ranges[row].1.clamp(first + gap, latest));
        free = ranges[row].1 + 1;
    }
}
