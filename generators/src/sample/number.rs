//! Draws one number: a value, a length, a letter, an element or an aggregate.

use super::Sampler;
use super::failure::Step;
use crate::pool::{Pool, any_of, uniform};
use crate::rules::{NumberRules, Total};
use crate::solve::{Condition, End, Interval, Lookahead, ValueSet};
use casewright_validators::Int;
use casewright_validators::format::{Expr, Slot};

/// Up to this many values come out evenly. Beyond it an arm of an `or` is picked first, since one
/// that few values meet would otherwise never turn up.
pub(super) const SMALL_DOMAIN: Int = 1000;

/// What a caller would like a number to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    /// Whatever the recipe says.
    Fresh,
    /// This if it will do, and otherwise a fresh one.
    Try(Int),
    /// The nearest to this that will do.
    Near(Int),
    Exactly(Int),
    /// The least or greatest that will do.
    End(End),
}

/// How much of a total one occurrence may take.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Allowance {
    EvenShare,
    /// All that the later occurrences can do without.
    Most,
}

impl Sampler<'_> {
    pub(super) fn number(&mut self, slot: Slot, domain: &ValueSet, wish: Wish) -> Step<Int> {
        self.try_number(slot, domain, wish)
            .ok_or_else(|| self.no_value(slot, domain))
    }

    /// A value of `domain` that leaves the rest of the input possible, which the slot then holds.
    pub(super) fn try_number(&mut self, slot: Slot, domain: &ValueSet, wish: Wish) -> Option<Int> {
        let rules = &self.job.rules.numbers[slot];
        let setting = &self.job.settings[slot];
        self.reach(slot);
        self.known.work += 1;
        // A recipe that mixes small and large values means the large ones.
        let is_mixed = setting.is_binding() && setting.values.len() > 1;
        let shares =
            !rules.totals.is_empty() && !is_mixed && matches!(wish, Wish::Fresh | Wish::End(_));
        let mut within = |allowance| {
            self.set_budgets(rules, allowance);
            self.search(rules, domain, wish)
        };
        let shared = if shares {
            within(Allowance::EvenShare)
        } else {
            None
        };
        let value = shared.or_else(|| within(Allowance::Most))?;
        self.known.set(slot, value);
        Some(value)
    }

    pub(super) fn set_budgets(&mut self, rules: &NumberRules, allowance: Allowance) {
        for total in &rules.totals {
            let budget = self.budget(total, allowance);
            self.known
                .set(self.job.rules.slots.budget(total.slot), budget);
        }
    }

    pub(super) fn budget(&self, total: &Total, allowance: Allowance) -> Int {
        let left = total.limit - self.used.spent[total.slot];
        let others = self.used.occurrences - 1;
        let most = Interval::ALL.clamp(left.saturating_sub(others.saturating_mul(total.least)));
        match allowance {
            Allowance::EvenShare => most.min((left + others) / self.used.occurrences),
            Allowance::Most => most,
        }
    }

    fn search(&mut self, rules: &NumberRules, domain: &ValueSet, wish: Wish) -> Option<Int> {
        let ahead = &rules.ahead;
        match wish {
            _ if domain.is_empty() => None,
            Wish::Fresh => self.fresh(rules, domain),
            Wish::End(end) => {
                let allowed = self.known.allowed(ahead, domain);
                let extreme = self.known.extreme(ahead, &allowed, end)?;
                let stray = uniform(self.rng, 0, self.corner.leeway)
                    * if end == End::Least { 1 } else { -1 };
                self.known.nearest(ahead, &allowed, extreme + stray)
            }
            Wish::Try(value) | Wish::Near(value) | Wish::Exactly(value) => {
                let asked = self.asked(ahead.slot, domain);
                if asked.contains(value) && self.known.accepts(ahead, value) {
                    return Some(value);
                }
                match wish {
                    Wish::Try(_) => self.fresh(rules, domain),
                    Wish::Near(_) => {
                        let allowed = self.known.allowed(ahead, &asked);
                        self.known.nearest(ahead, &allowed, value)
                    }
                    _ => None,
                }
            }
        }
    }

    /// The part of `domain` that the recipe insists on.
    pub(super) fn asked(&mut self, slot: Slot, domain: &ValueSet) -> ValueSet {
        let Some(ranges) = &self.job.rules.numbers[slot].asked else {
            return domain.clone();
        };
        let ranges: ValueSet = ranges
            .iter()
            .map(|[from, to]| self.between(from, to))
            .collect();
        domain.intersect(&ranges)
    }

    pub(super) fn between(&mut self, from: &Expr, to: &Expr) -> Interval {
        let from = self.known.evaluate(from);
        let to = self.known.evaluate(to);
        if from.is_empty() || to.is_empty() {
            return Interval::EMPTY;
        }
        Interval::new(from.low, to.high)
    }

    fn fresh(&mut self, rules: &NumberRules, domain: &ValueSet) -> Option<Int> {
        let ahead = &rules.ahead;
        let is_plain = self.job.settings[ahead.slot].values.is_empty();
        if is_plain && let Some(value) = self.as_foreseen(rules, domain) {
            return Some(value);
        }
        // Most values meet most rules, and trying one is cheaper than solving them.
        if is_plain && rules.alternatives.is_empty() && rules.ties.is_empty() {
            let value = any_of(self.rng, domain);
            if self.known.accepts(ahead, value) {
                return Some(value);
            }
        }
        if is_plain && let Some(value) = self.keeping_arms_open(rules, domain) {
            return Some(value);
        }
        let allowed = self.known.allowed(ahead, domain);
        if allowed.is_empty() {
            return None;
        }
        if is_plain
            && let Some(value) = self
                .among_few(rules, &allowed)
                .or_else(|| self.by_alternative(rules, &allowed))
                .or_else(|| self.with_partners(rules, &allowed))
        {
            return Some(value);
        }
        let pool = self.pool(ahead, &allowed)?;
        self.accepted(ahead, &pool).or_else(|| {
            let asked = self.asked(ahead.slot, &allowed);
            let wanted = pool.draw(self.rng);
            self.known.nearest(ahead, &asked, wanted)
        })
    }

    /// What the recipe makes of the `allowed` values.
    pub(super) fn pool(&mut self, ahead: &Lookahead, allowed: &ValueSet) -> Option<Pool> {
        let setting = &self.job.settings[ahead.slot];
        let slots = self.job.rules.slots;
        if setting.values.is_empty() {
            return Pool::even(allowed.clone());
        }
        let mut extremes = allowed.hull();
        if setting.exprs().any(|end| slots.is_relative(end)) {
            extremes.low = self.known.extreme(ahead, allowed, End::Least)?;
            extremes.high = self.known.extreme(ahead, allowed, End::Greatest)?;
            self.known.set(slots.min(), extremes.low);
            self.known.set(slots.max(), extremes.high);
        }
        let pool = Pool::new(setting.values.iter().map(|choice| {
            let Interval { mut low, mut high } = self.between(&choice.from, &choice.to);
            let relative = [&choice.from, &choice.to].map(|end| slots.is_relative(end));
            if relative[0] {
                low = extremes.clamp(low);
            }
            if relative[1] {
                high = extremes.clamp(high);
            }
            let values = allowed.within(Interval::new(low, high));
            let is_missed = values.is_empty() && relative == [true; 2];
            let values = if is_missed {
                Interval::point(allowed.nearest(low)).into()
            } else {
                values
            };
            (values, choice.weight)
        }));
        if setting.is_binding() {
            return pool;
        }
        pool.or_else(|| Pool::even(allowed.clone()))
    }

    /// Draws until a value is accepted, which keeps the weights of those that are.
    fn accepted(&mut self, ahead: &Lookahead, pool: &Pool) -> Option<Int> {
        let draw = |sampler: &mut Self, pool: &Pool, tries: Int| {
            (0..tries).find_map(|_| {
                let value = pool.draw(sampler.rng);
                sampler.known.accepts(ahead, value).then_some(value)
            })
        };
        draw(self, pool, 40.min(2 * pool.hull().size())).or_else(|| {
            let values = pool.values();
            let least = self.known.extreme(ahead, &values, End::Least)?;
            let greatest = self.known.extreme(ahead, &values, End::Greatest)?;
            let trimmed = pool.map(|part| part.within(Interval::new(least, greatest)))?;
            draw(self, &trimmed, 400.min(8 * trimmed.hull().size()))
        })
    }

    /// A blind value, if it leaves the choice among the arms of each `or` to a later number.
    fn keeping_arms_open(&mut self, rules: &NumberRules, domain: &ValueSet) -> Option<Int> {
        let mut arms = rules.alternatives.iter().flatten();
        let waits = |arms: &Vec<Condition>| arms.iter().all(|arm| !arm.unknowns.is_empty());
        if rules.alternatives.is_empty()
            || !rules.alternatives.iter().all(waits)
            || domain.size() <= SMALL_DOMAIN
        {
            return None;
        }
        let value = any_of(self.rng, domain);
        let is_accepted = self.known.accepts(&rules.ahead, value);
        (is_accepted && arms.all(|arm| self.known.evaluate(&arm.expr).high == 1)).then_some(value)
    }

    /// Picks an arm of each `or` that is still open, and a value under which those can hold.
    fn by_alternative(&mut self, rules: &NumberRules, allowed: &ValueSet) -> Option<Int> {
        let slot = rules.ahead.slot;
        let mut narrowed = None::<ValueSet>;
        let mut picked = Vec::new();
        for arms in &rules.alternatives {
            let is_last = arms.iter().all(|arm| arm.unknowns.is_empty());
            let is_met = |arm: &Condition| self.known.evaluate(&arm.expr) == Interval::TRUE;
            if (is_last && allowed.size() <= SMALL_DOMAIN)
                || arms.iter().any(is_met)
                || !self.known.applies(&arms[0])
            {
                continue;
            }
            let so_far = narrowed.as_ref().unwrap_or(allowed);
            let mut open: Vec<_> = arms
                .iter()
                .map(|arm| {
                    (
                        arm,
                        so_far.intersect(&self.known.satisfying(&arm.expr, slot)),
                    )
                })
                .collect();
            open.retain(|(_, values)| !values.is_empty());
            if !open.is_empty() {
                let (arm, values) = open.swap_remove(self.rng.below(open.len()));
                picked.push(arm);
                narrowed = Some(values);
            }
        }
        let narrowed = narrowed?;
        (0..30).find_map(|_| {
            let value = any_of(self.rng, &narrowed);
            let is_accepted = self.known.accepts(&rules.ahead, value);
            let is_open = |arm: &&Condition| self.known.evaluate(&arm.expr).high == 1;
            (is_accepted && picked.iter().all(is_open)).then_some(value)
        })
    }
}
