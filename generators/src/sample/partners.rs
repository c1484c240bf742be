//! Draws a number together with the later ones that a rule ties to it.

use super::Sampler;
use super::number::SMALL_DOMAIN;
use crate::expr::mentions;
use crate::pool::{any_magnitude, any_of, uniform};
use crate::rules::NumberRules;
use crate::solve::ValueSet;
use casewright_validators::Int;
use casewright_validators::format::{Expr, Operator, Slot};

const TRIES: usize = 40;

impl Sampler<'_> {
    /// A value that suits the `or`s and the ties that a number has a part in, if it has any.
    pub(super) fn by_arms_and_partners(
        &mut self,
        rules: &NumberRules,
        allowed: &ValueSet,
    ) -> Option<Int> {
        if rules.ties.is_empty() {
            return self.by_alternative(rules, allowed);
        }
        if rules.alternatives.is_empty() {
            return self
                .by_chance(rules, allowed)
                .or_else(|| self.by_equation(rules, allowed))
                .or_else(|| self.by_magnitude(rules, allowed));
        }
        // Under an `or`, a value is weighed by its ways to go on only where those are few.
        // Otherwise a narrow arm would never turn up.
        let extents = &self.job.rules.extents;
        let sizes = rules.partners.iter().map(|it| extents[it.0].size());
        let is_few = sizes.fold(allowed.size(), Int::saturating_mul) <= SMALL_DOMAIN;
        let weighed = is_few.then(|| self.by_chance(rules, allowed)).flatten();
        weighed.or_else(|| self.by_alternative(rules, allowed))
    }

    /// Keeps a value only if blindly drawn partners meet the rule. That weighs it by the ways to
    /// go on, so that under `a < b` every pair is as likely.
    fn by_chance(&mut self, rules: &NumberRules, allowed: &ValueSet) -> Option<Int> {
        (0..TRIES).find_map(|_| {
            let value = any_of(self.rng, allowed);
            self.known.set(rules.ahead.slot, value);
            self.guess_partners(rules);
            let holds = self.ties_hold(rules) && self.known.accepts(&rules.ahead, value);
            holds.then_some(value)
        })
    }

    /// Under `n == a * b`, works out n from its partners, and remembers those for their turn.
    fn by_equation(&mut self, rules: &NumberRules, allowed: &ValueSet) -> Option<Int> {
        let slot = rules.ahead.slot;
        let formula = rules.ties.iter().find_map(|tie| formula_for(slot, tie))?;
        (0..TRIES).find_map(|_| {
            self.known.ranges[slot] = allowed.hull();
            self.guess_partners(rules);
            let value = self.known.evaluate(formula).only()?;
            self.known.set(slot, value);
            let partners = rules.partners.iter();
            let guesses = partners.map(|(later, _)| (*later, self.known.scope.numbers[*later]));
            let guesses = guesses.collect();
            let holds = allowed.contains(value) && self.ties_hold(rules);
            (holds && self.known.accepts(&rules.ahead, value)).then(|| {
                self.lessons.foreseen = guesses;
                value
            })
        })
    }

    /// Under a limit on a product, the ways to go on are in inverse proportion to the value.
    fn by_magnitude(&mut self, rules: &NumberRules, allowed: &ValueSet) -> Option<Int> {
        let is_product = |part: &Expr| {
            matches!(part, Expr::Binary(Operator::Multiply, ..))
                && mentions(part, rules.ahead.slot)
                && rules.partners.iter().any(|it| mentions(part, it.0))
        };
        rules.ties.iter().find(|tie| tie.contains(&is_product))?;
        let value = allowed.nth(any_magnitude(self.rng, allowed.size() - 1));
        self.known.accepts(&rules.ahead, value).then_some(value)
    }

    /// The value that an earlier number counted on for `slot`, if it will do.
    pub(super) fn as_foreseen(&mut self, rules: &NumberRules, domain: &ValueSet) -> Option<Int> {
        let mut foreseen = self.lessons.foreseen.iter();
        let index = foreseen.position(|(slot, _)| *slot == rules.ahead.slot)?;
        let (_, value) = self.lessons.foreseen.swap_remove(index);
        (domain.contains(value) && self.known.accepts(&rules.ahead, value)).then_some(value)
    }

    fn guess_partners(&mut self, rules: &NumberRules) {
        for (later, [low, high]) in &rules.partners {
            let range = self.between(low, high);
            let guess = uniform(self.rng, range.low, range.high.max(range.low));
            self.known.set(*later, guess);
        }
    }

    fn ties_hold(&mut self, rules: &NumberRules) -> bool {
        rules.ties.iter().all(|tie| self.known.is_open(tie))
    }
}

/// The other side, if `tie` says what `slot` equals.
fn formula_for(slot: Slot, tie: &Expr) -> Option<&Expr> {
    let Expr::Binary(Operator::Equal, left, right) = tie else {
        return None;
    };
    let solves =
        |&(own, other): &(&Expr, &Expr)| *own == Expr::Number(slot) && !mentions(other, slot);
    let sides = [(&**left, &**right), (&**right, &**left)];
    sides.into_iter().find(solves).map(|(_, other)| other)
}
