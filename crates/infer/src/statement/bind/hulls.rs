//! The ends of ranges that a statement only implies. A guess in their place would keep out valid inputs.

use super::Binder;
use super::bounds::{HIGH, LOW};
use crate::measure::Id;
use crate::statement::claims::{Claim, Reading};
use crate::statement::term::{Chain, Term};
use casewright_validators::format::Operator::*;
use casewright_validators::{Int, Interval};
use itertools::Itertools;
use std::collections::BTreeMap;

impl Binder<'_> {
    /// `1 <= a <= N or a = -1`, or a range for each of several conditions, make one range that holds them all.
    pub(super) fn state_hulls(&mut self, readings: &[Reading]) {
        let mut ends = BTreeMap::<_, Vec<Term>>::new();
        for reading in readings.iter().filter(|it| it.tags.is_empty()) {
            for claim in &reading.claims {
                let choices = match claim {
                    Claim::Either(choices) => &choices[..],
                    Claim::Chain(chain) if !self.guards(reading).is_empty() => {
                        std::slice::from_ref(chain)
                    }
                    _ => &[],
                };
                for (id, [low, high]) in choices.iter().filter_map(|it| self.range_in(it)) {
                    ends.entry((id, LOW)).or_default().push(low);
                    ends.entry((id, HIGH)).or_default().push(high);
                }
            }
        }
        for ((id, end), terms) in ends {
            if terms.len() > 1 && self.inference.said[id].ends[end].is_none() {
                self.attempt(|binder| binder.add_bound(id, end, &binder.loosest(&terms, end)?));
            }
        }
    }

    /// The variable and its ends, for `low <= x <= high` and `x = value`.
    fn range_in(&self, chain: &Chain) -> Option<(Id, [Term; 2])> {
        let (subject, ends) = match (&chain.terms[..], &chain.relations[..]) {
            ([low, subject, high], [Less | LessOrEqual, Less | LessOrEqual]) => {
                (subject, [low, high])
            }
            ([subject, value], [Equal]) => (subject, [value, value]),
            _ => return None,
        };
        let id = self
            .whole(subject.name()?)
            .filter(|&id| !self.is_word(id))?;
        Some((id, ends.map(Term::clone)))
    }

    fn loosest(&self, terms: &[Term], end: usize) -> Option<Term> {
        let is_passed = |term: &&Term| {
            terms.iter().filter(|it| it != term).any(|other| match end {
                LOW => self.is_at_most(other, term),
                _ => self.is_at_most(term, other),
            })
        };
        let needed = terms.iter().filter(|it| !is_passed(it)).dedup().cloned();
        needed.reduce(|a, b| a.join(if end == LOW { Min } else { Max }, b))
    }

    /// Whether the stated ranges say as much.
    pub(super) fn is_implied(&self, link: &Chain) -> bool {
        link.relations == [LessOrEqual] && self.is_at_most(&link.terms[0], &link.terms[1])
    }

    fn is_at_most(&self, left: &Term, right: &Term) -> bool {
        let ranges = self.range_of(left, None).zip(self.range_of(right, None));
        ranges.is_some_and(|(left, right)| left.high <= right.low)
    }

    /// `H * W <= 10^6` and `sum(a) = M` are also the high ends of H, W and `a`, unless those have their own.
    pub(super) fn bound_roughly(&mut self, link: &Chain) {
        let sides: &[_] = match link.relations[..] {
            [Less | LessOrEqual] => &[(0, 1)],
            [Equal] => &[(0, 1), (1, 0)],
            _ => &[],
        };
        for &(lesser, greater) in sides {
            let limit = &link.terms[greater];
            for id in self.parts_below(&link.terms[lesser], 0).unwrap_or_default() {
                if self.inference.said[id].ends[HIGH].is_some()
                    || self.attempt(|binder| binder.add_bound(id, HIGH, limit))
                {
                    continue;
                }
                self.attempt(|binder| {
                    let most = binder.range_of(limit, Some(id))?.high;
                    binder.add_bound(id, HIGH, &Term::Number(most))
                });
            }
        }
    }

    /// The variables that cannot pass a sum or a product. `None` if a part of it may be below `least`.
    fn parts_below(&self, term: &Term, least: Int) -> Option<Vec<Id>> {
        let of_both = |parts: &[Term; 2], least| {
            Some(
                [
                    self.parts_below(&parts[0], least)?,
                    self.parts_below(&parts[1], least)?,
                ]
                .concat(),
            )
        };
        match term {
            _ if let Some(value) = term.value() => (value >= least).then(Vec::new),
            Term::Name(name) if let Some(product) = self.product(name) => {
                self.parts_below(&product, least)
            }
            Term::Name(name) => {
                let id = self.whole(name).filter(|&id| !self.is_word(id))?;
                (self.extreme(id, LOW)? >= least).then(|| vec![id])
            }
            Term::Binary(Add, parts) => of_both(parts, least),
            // `2K - 1` is no less than a positive K.
            Term::Binary(Subtract, parts)
                if let [Term::Binary(Multiply, factors), Term::Number(1)] = &**parts
                    && factors[0].value() >= Some(2) =>
            {
                self.parts_below(&factors[1], 1)
            }
            Term::Binary(Multiply, parts) => {
                let factor = |at: usize| {
                    parts[at]
                        .value()
                        .is_some_and(|it| it > 0)
                        .then(|| self.parts_below(&parts[1 - at], least))
                };
                factor(0).unwrap_or_else(|| of_both(parts, 1))
            }
            Term::Sum(inner) => self.parts_below(inner, least),
            _ => None,
        }
    }

    /// The values that a term can have, as far as they have been stated. A bare index is that of the list `within`.
    fn range_of(&self, term: &Term, within: Option<Id>) -> Option<Interval> {
        let count = |id: Id| {
            self.places[id]
                .sizes
                .last()?
                .value(|it| self.greatest(it))
                .map(|it| it as Int)
        };
        Some(match term {
            _ if let Some(value) = term.value() => Interval::new(value, value),
            Term::Name(name) if let Some(product) = self.product(name) => {
                self.range_of(&product, within)?
            }
            Term::Floor(inner) if let Term::Binary(Divide, parts) = &**inner => Interval::apply(
                Divide,
                self.range_of(&parts[0], within)?,
                self.range_of(&parts[1], within)?,
            ),
            Term::Name(name) if self.candidates(name).is_empty() => {
                Interval::new(0, count(within?)?)
            }
            Term::Name(name) => {
                let id = self.resolve(name).filter(|&id| !self.is_word(id))?;
                (!self.inference.said[id].ends.contains(&None)).then_some(())?;
                Interval::new(self.extreme(id, LOW)?, self.greatest(id)?)
            }
            Term::Binary(operator @ (Add | Subtract | Multiply | Min | Max), parts) => {
                Interval::apply(
                    *operator,
                    self.range_of(&parts[0], within)?,
                    self.range_of(&parts[1], within)?,
                )
            }
            Term::Bars(inner) => Interval::new(0, self.range_of(inner, within)?.abs().high),
            Term::Sum(list) => {
                let id = self.resolve(list.name()?)?;
                let terms = count(id).or(self.inference.domains[id].total)?;
                Interval::apply(
                    Multiply,
                    self.range_of(list, within)?,
                    Interval::new(1, terms),
                )
            }
            _ => return None,
        })
    }

    pub(super) fn greatest(&self, id: Id) -> Option<Int> {
        self.extreme(id, HIGH)
    }

    /// A number that the variable does not pass at this end.
    fn extreme(&self, id: Id, end: usize) -> Option<Int> {
        let domain = &self.inference.domains[id];
        let limit = if end == LOW {
            &domain.low
        } else {
            &domain.high
        };
        let relative = limit
            .relative
            .iter()
            .filter_map(|&(other, plus)| Some(self.extreme(other, end)? + plus));
        let known = relative.chain(limit.constant);
        if end == LOW { known.max() } else { known.min() }
    }
}
