//! Builds lists with a given sum. The work is done on *amounts*: values in `0..=cap`.

use super::Sampler;
use super::column::{Column, Hold};
use super::failure::Step;
use super::list::List;
use super::number::{Allowance, Wish};
use crate::kit::Rng;
use crate::rules::{Aggregate, Total};
use crate::shapes::sequence::rising;
use crate::solve::{Interval, ValueSet};
use casewright_validators::Int;
use casewright_validators::format::{Expr, Fold};

impl<'a> Sampler<'a> {
    /// Builds a column of numbers so that its plain sum suits its total and the rules.
    pub(super) fn meet_sums(&mut self, list: &List<'a>, column: &mut Column<'a>) -> Step {
        let rules = self.job.rules;
        let is_plain_sum = |aggregate: &&Aggregate| {
            aggregate.kind == Fold::Sum
                && aggregate.per_element == Some((column.cell, Expr::Number(column.cell)))
        };
        let aggregate = rules.lists[list.key].aggregates.iter().find(is_plain_sum);
        let total = rules.numbers[column.cell]
            .totals
            .iter()
            .find(|total| total.slot == column.cell);
        let (Some(step), true) = (
            column.domain.even_step(),
            aggregate.is_some() || total.is_some(),
        ) else {
            // A total is kept cell by cell in the pass.
            column.is_free &= total.is_none();
            return Ok(());
        };
        let scale = Scale::of(column, list.count, step);
        let natural = sum(&column.values);
        let mut sums = scale.sums();
        if let Some(total) = total {
            let least = Total {
                least: total.least.saturating_mul(list.count as Int),
                ..*total
            };
            let allowance = if column.is_drafted {
                Allowance::Most
            } else {
                Allowance::EvenShare
            };
            let most = self
                .budget(&least, allowance)
                .max(sums.hull().low)
                .min(total.limit - self.used.spent[total.slot]);
            sums = sums.within(Interval::at_most(most));
        }
        let accepts = |sampler: &mut Self, value| {
            aggregate.is_none_or(|aggregate| {
                sampler
                    .known
                    .accepts(&rules.numbers[aggregate.slot].ahead, value)
            })
        };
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
        let is_plain =
            column.hold == Hold::Loosely && self.job.settings[column.cell].values.is_empty();
        // Under a mere limit, smaller sums have their share of the lists too.
        let spare = target < natural
            && wanted > 0
            && accepts(self, target - step)
            && accepts(self, sums.hull().low);
        match is_plain
            .then(|| composition(list.count, cap, wanted, spare, self.rng))
            .flatten()
        {
            Some(composed) if accepts(self, scale.sum_of_amount(sum(&composed))) => {
                amounts = composed
            }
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
    is_distinct: bool,
}

impl Scale {
    fn of(column: &Column<'_>, count: usize, step: Int) -> Self {
        let count = count as Int;
        let is_distinct = column.is_distinct();
        let cap = column.domain.size() - if is_distinct { count } else { 1 };
        Self {
            low: column.domain.hull().low,
            step,
            cap,
            count,
            is_distinct,
        }
    }

    fn sum_of_amount(&self, amount: Int) -> Int {
        let ranks = if self.is_distinct {
            self.count * (self.count - 1) / 2
        } else {
            0
        };
        let above = amount.saturating_add(ranks).saturating_mul(self.step);
        Interval::ALL.clamp(self.low.saturating_mul(self.count).saturating_add(above))
    }

    fn amount_of_sum(&self, sum: Int) -> Int {
        (sum - self.sum_of_amount(0)) / self.step
    }

    /// Every sum that the column can have.
    fn sums(&self) -> ValueSet {
        let [least, most] =
            [0, self.cap.saturating_mul(self.count)].map(|amount| self.sum_of_amount(amount));
        ValueSet::congruent(Interval::new(least, most), self.step, least)
    }

    /// The places of the values from the least up, if their ranks count; else in order.
    fn order(&self, values: &[Int]) -> Vec<usize> {
        let mut order: Vec<_> = (0..values.len()).collect();
        if self.is_distinct {
            order.sort_by_key(|&index| values[index]);
        }
        order
    }

    fn amounts(&self, values: &[Int]) -> Vec<Int> {
        let amount = |(index, rank): (usize, Int)| {
            (values[index] - self.low) / self.step - rank * Int::from(self.is_distinct)
        };
        self.order(values)
            .into_iter()
            .zip(0..)
            .map(amount)
            .collect()
    }

    fn apply(&self, mut amounts: Vec<Int>, values: &mut [Int]) {
        if self.is_distinct {
            amounts.sort_unstable();
        }
        for ((index, amount), rank) in self.order(values).into_iter().zip(amounts).zip(0..) {
            values[index] = self.low + (amount + rank * Int::from(self.is_distinct)) * self.step;
        }
    }
}

pub(super) fn sum(values: &[Int]) -> Int {
    let sum = values
        .iter()
        .fold(0, |sum: Int, &value| sum.saturating_add(value));
    Interval::ALL.clamp(sum)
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
        let mut cuts = rising(count - usize::from(!spare), Interval::new(0, total), rng);
        cuts.resize(count, total);
        let mut before = 0;
        let amounts: Vec<_> = cuts
            .into_iter()
            .map(|cut| cut - std::mem::replace(&mut before, cut))
            .collect();
        amounts
            .iter()
            .all(|&amount| amount <= cap)
            .then_some(amounts)
    })
}

/// Makes the amounts add up to `total`, keeping their proportions as far as whole numbers can.
pub(super) fn rescale(amounts: &mut [Int], cap: Int, total: Int, rng: &mut Rng) {
    let current = sum(amounts);
    if total > current {
        // Raising amounts is lowering what they lack.
        let lacking = Interval::ALL.clamp(cap.saturating_mul(amounts.len() as Int)) - total;
        amounts
            .iter_mut()
            .for_each(|amount| *amount = cap - *amount);
        lower(amounts, lacking.max(0), rng);
        amounts
            .iter_mut()
            .for_each(|amount| *amount = cap - *amount);
    } else {
        lower(amounts, total, rng);
    }
}

fn lower(amounts: &mut [Int], total: Int, rng: &mut Rng) {
    let current = sum(amounts);
    if total >= current {
        return;
    }
    let mut lowered = Vec::new();
    for (index, amount) in amounts
        .iter_mut()
        .enumerate()
        .filter(|(_, amount)| **amount > 0)
    {
        let scaled = amount.checked_mul(total).map_or_else(
            || *amount / (current / total + 1),
            |product| product / current,
        );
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
            (amounts[*index], *room, left) = (amounts[*index] + given, *room - given, left - given);
        }
    }
}
