//! Builds lists with a given sum. The work is done on *amounts*: values in `0..=cap`.

use super::Sampler;
use super::column::{Column, Hold};
use super::failure::Step;
use super::number::{Allowance, Wish};
use crate::kit::Rng;
use crate::rules::{Aggregate, Total};
use crate::shapes::sequence::rising;
use crate::solve::{Interval, ValueSet};
use casewright_validators::Int;
use casewright_validators::format::Fold;

impl<'a> Sampler<'a> {
    /// Builds a column of numbers so that its plain sum suits its total and the rules.
    pub(super) fn meet_sums(&mut self, column: &mut Column<'a>) -> Step {
        let Column { list, cell, .. } = *column;
        let is_plain_sum = |it: &&Aggregate| it.kind == Fold::Sum && it.plain_cell() == Some(cell);
        let aggregate = list.rules.aggregates.iter().find(is_plain_sum);
        let totals = &self.job.rules.numbers[cell].totals;
        let total = totals.iter().find(|total| total.slot == cell);
        let is_summed = aggregate.is_some() || total.is_some();
        let (Some(step), true) = (column.domain.even_step(), is_summed) else {
            // A total is kept cell by cell in the pass.
            column.is_free &= total.is_none();
            return Ok(());
        };
        let scale = Scale::of(column, step);
        let natural = sum(&column.values);
        let mut sums = scale.sums();
        if let Some(total) = total {
            let least = total.least.saturating_mul(list.count as Int);
            let whole = Total { least, ..*total };
            let allowance = if column.is_drafted {
                Allowance::Most
            } else {
                Allowance::EvenShare
            };
            let share = self.budget(&whole, allowance).max(sums.hull().low);
            let left = total.limit - self.used.spent[cell];
            sums = sums.within(Interval::at_most(share.min(left)));
        }
        let ahead = aggregate.map(|aggregate| self.ahead(aggregate.slot));
        let target = match aggregate {
            Some(aggregate) => self.number(aggregate.slot, &sums, Wish::Near(natural))?,
            None if sums.is_empty() => return Err(self.no_value(column.cell, &sums)),
            None => sums.nearest(natural),
        };
        if target == natural {
            return Ok(());
        }
        let mut amounts = scale.amounts(&column.values);
        let cap = scale.cap;
        let wanted = scale.amount_of_sum(target);
        let is_plain = column.hold == Hold::Loosely && self.job.settings[cell].values.is_empty();
        let mut accepts = |sum| ahead.is_none_or(|ahead| self.known.accepts(ahead, sum));
        // Under a mere limit, smaller sums have their share of the lists too.
        let spare =
            target < natural && wanted > 0 && accepts(target - step) && accepts(sums.hull().low);
        let composed = is_plain.then(|| composition(list.count, cap, wanted, spare, self.rng));
        match composed.flatten() {
            Some(composed) if accepts(scale.sum_of_amount(sum(&composed))) => amounts = composed,
            _ => rescale(&mut amounts, cap, wanted, self.rng),
        }
        scale.apply(amounts, &mut column.values);
        column.hold = Hold::Closely;
        Ok(())
    }
}

/// The values of a column as amounts from 0. Distinct values count from the least that their rank
/// among the others leaves them, so that amounts in the same order are distinct values again.
struct Scale {
    low: Int,
    step: Int,
    cap: Int,
    count: Int,
    /// 1 if each rank adds a step, and otherwise 0.
    per_rank: Int,
}

impl Scale {
    fn of(column: &Column<'_>, step: Int) -> Self {
        let count = column.list.count as Int;
        let per_rank = Int::from(column.is_distinct());
        Self {
            low: column.domain.hull().low,
            step,
            cap: column.domain.size() - 1 - per_rank * (count - 1),
            count,
            per_rank,
        }
    }

    fn sum_of_amount(&self, amount: Int) -> Int {
        let ranks = self.per_rank * self.count * (self.count - 1) / 2;
        let above = amount.saturating_add(ranks).saturating_mul(self.step);
        Interval::ALL.clamp(self.low.saturating_mul(self.count).saturating_add(above))
    }

    fn amount_of_sum(&self, sum: Int) -> Int {
        (sum - self.sum_of_amount(0)) / self.step
    }

    /// Every sum that the column can have.
    fn sums(&self) -> ValueSet {
        let least = self.sum_of_amount(0);
        let most = self.sum_of_amount(self.cap.saturating_mul(self.count));
        ValueSet::congruent(Interval::new(least, most), self.step, least)
    }

    /// The places of the values from the least up, if their ranks count; else in order.
    fn order(&self, values: &[Int]) -> Vec<usize> {
        let mut order: Vec<_> = (0..values.len()).collect();
        if self.per_rank > 0 {
            order.sort_by_key(|&index| values[index]);
        }
        order
    }

    fn amounts(&self, values: &[Int]) -> Vec<Int> {
        let amount = |(index, rank): (usize, Int)| {
            (values[index] - self.low) / self.step - rank * self.per_rank
        };
        let ranked = self.order(values).into_iter().zip(0..);
        ranked.map(amount).collect()
    }

    fn apply(&self, mut amounts: Vec<Int>, values: &mut [Int]) {
        if self.per_rank > 0 {
            amounts.sort_unstable();
        }
        for ((index, amount), rank) in self.order(values).into_iter().zip(amounts).zip(0..) {
            values[index] = self.low + (amount + rank * self.per_rank) * self.step;
        }
    }
}

pub(super) fn sum(values: &[Int]) -> Int {
    Interval::ALL.clamp(values.iter().copied().fold(0, Int::saturating_add))
}

/// `count` amounts that add up to `total`, each such list as likely, and one more amount if `spare`
/// that is left out. `None` if the cap spoiled every try.
fn composition(count: usize, cap: Int, total: Int, spare: bool, rng: &mut Rng) -> Option<Vec<Int>> {
    let full = cap.saturating_mul(count as Int);
    if !spare && total > full / 2 {
        let lacking = composition(count, cap, full - total, false, rng)?;
        return Some(lacking.into_iter().map(|lack| cap - lack).collect());
    }
    // Where the mean is near the cap, a long list is sure to pass it somewhere.
    if count > 100 && total / count as Int * 8 > cap {
        return None;
    }
    (0..1 + 400 / count).find_map(|_| {
        let mut amounts = rising(count - usize::from(!spare), Interval::new(0, total), rng);
        amounts.resize(count, total);
        // Those are cuts, and the amounts are the distances between them.
        for index in (1..count).rev() {
            amounts[index] -= amounts[index - 1];
        }
        amounts.iter().all(|&it| it <= cap).then_some(amounts)
    })
}

/// Makes the amounts add up to `total`, keeping their proportions as far as whole numbers can.
pub(super) fn rescale(amounts: &mut [Int], cap: Int, total: Int, rng: &mut Rng) {
    if total <= sum(amounts) {
        return lower(amounts, total, rng);
    }
    // Raising amounts is lowering what they lack.
    let invert = |amounts: &mut [Int]| amounts.iter_mut().for_each(|it| *it = cap - *it);
    let lacking = Interval::ALL.clamp(cap.saturating_mul(amounts.len() as Int)) - total;
    invert(amounts);
    lower(amounts, lacking.max(0), rng);
    invert(amounts);
}

fn lower(amounts: &mut [Int], total: Int, rng: &mut Rng) {
    let current = sum(amounts);
    if total >= current {
        return;
    }
    let mut lowered = Vec::new();
    for (index, amount) in amounts.iter_mut().enumerate().filter(|(_, it)| **it > 0) {
        let scaled = match amount.checked_mul(total) {
            Some(product) => product / current,
            None => *amount / (current / total + 1),
        };
        lowered.push((index, *amount - scaled));
        *amount = scaled;
    }
    // What rounding lost goes back to amounts picked at random.
    let mut left = total - sum(amounts);
    rng.shuffle(&mut lowered);
    let step = left / lowered.len() as Int + 1;
    for most in [step, Int::MAX] {
        for (index, room) in &mut lowered {
            let given = left.min(most).min(*room).max(0);
            amounts[*index] += given;
            *room -= given;
            left -= given;
        }
    }
}
