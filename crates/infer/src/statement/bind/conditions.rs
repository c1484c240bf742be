//! Makes a `require` of a comparison that is no bound, unless a format has a word of its own for it.

use super::Binder;
use super::bounds::HIGH;
use super::translator::{COUNTERS, Translator};
use crate::measure::{Id, Role};
use crate::rules::{Demand, Rule};
use crate::statement::term::{Chain, Name, Term};
use crate::structure::Count;
use casewright_validators::format::Operator::*;
use casewright_validators::format::{Fold, Order};
use casewright_validators::{Int, Syntax};
use itertools::Itertools;

/// Inputs under a rule on all pairs of a longer list take too long to draw.
const MAX_PAIRED: Int = 3000;
impl Binder<'_> {
    /// Demands that one of the comparisons holds.
    pub(super) fn require(&mut self, choices: &[Chain]) -> bool {
        if let Some(columns) = distinct_columns(choices) {
            return self.state_distinct_rows(&columns);
        }
        if let [only] = choices {
            if self.is_implied(only)
                || self.attempt(|binder| binder.state_otherwise(only))
                || self.attempt(|binder| binder.state_of_edges(only))
            {
                return true;
            }
            self.bound_roughly(only);
        }
        self.require_that(Fold::All, &|translator| {
            let each: Option<Vec<_>> = choices.iter().map(|it| translator.chain(it)).collect();
            each?.into_iter().reduce(|a, b| a | b)
        })
    }

    pub(super) fn require_of_all(&mut self, chain: &Chain) -> bool {
        self.require_that(Fold::All, &|translator| translator.chain(chain))
    }

    pub(super) fn require_of_some(&mut self, chain: &Chain) -> bool {
        self.require_that(Fold::Any, &|translator| translator.chain(chain))
    }

    pub(super) fn require_times(&mut self, chain: &Chain, times: Int) -> bool {
        let counted = |translator: &mut Translator<'_>| translator.chain(chain);
        self.require_of_fold(Fold::Sum, &counted, &|count| count.is(Equal, times))
    }

    pub(super) fn require_where(&mut self, guards: &[Chain], chain: &Chain) -> bool {
        self.require_that(Fold::All, &|translator| {
            let mut condition = translator.chain(chain)?;
            for guard in guards {
                let opposite = match guard.relations[..] {
                    [Equal] => NotEqual,
                    [NotEqual] => Equal,
                    [Less] => GreaterOrEqual,
                    [LessOrEqual] => Greater,
                    [Greater] => LessOrEqual,
                    [GreaterOrEqual] => Less,
                    _ => return None,
                };
                condition =
                    translator.compare(&guard.terms[0], opposite, &guard.terms[1])? | condition;
            }
            Some(condition)
        })
    }

    /// `fold` goes through the subscripts.
    fn require_that(
        &mut self,
        fold: Fold,
        condition: &dyn Fn(&mut Translator<'_>) -> Option<Syntax>,
    ) -> bool {
        self.require_of_fold(fold, condition, &|holds| holds)
    }

    /// `demand` makes a condition of the fold's value.
    fn require_of_fold(
        &mut self,
        fold: Fold,
        term: &dyn Fn(&mut Translator<'_>) -> Option<Syntax>,
        demand: &dyn Fn(Syntax) -> Syntax,
    ) -> bool {
        COUNTERS.into_iter().any(|names| {
            self.attempt(|binder| {
                let mut translator = binder.translator(None, names);
                let body = term(&mut translator)?;
                let (on, value) = translator.finish(fold, body)?;
                binder.add_rule(on, Demand::Require(demand(value)));
                Some(())
            })
        })
    }

    /// Whether it has been stated.
    pub(super) fn has_rule(&self, on: Id, demand: &Demand) -> bool {
        self.inference
            .rules
            .iter()
            .any(|rule| rule.on == on && rule.demand == *demand)
    }

    pub(super) fn add_rule(&mut self, on: Id, demand: Demand) {
        if !self.has_rule(on, &demand) {
            self.inference.rules.push(Rule::by(self.origin, on, demand));
        }
    }

    /// The comparisons that a format has a word of its own for: a total, an order and a choice of values.
    fn state_otherwise(&mut self, chain: &Chain) -> Option<()> {
        match (&chain.terms[..], &chain.relations[..]) {
            ([Term::Sum(summed), limit], [LessOrEqual]) => {
                let id = self.resolve(summed.names().into_iter().exactly_one().ok()?)?;
                let is_length =
                    matches!(**summed, Term::Bars(_) | Term::Length(_)) && self.is_word(id);
                let is_in_cases =
                    self.role(id) != Role::Single && self.inference.survey.variables[id].depth > 0;
                let is_plain = summed.name().is_some()
                    && !is_in_cases
                    && self.inference.domains[id].low.seen >= 0;
                (is_length || is_plain).then_some(())?;
                self.inference.domains[id].total = Some(limit.value()?);
                self.inference.said[id].has_total = true;
                if self.inference.said[id].ends[HIGH].is_none() {
                    self.add_bound(id, HIGH, limit)?;
                }
                // No word is empty, so there are no more of them than letters.
                if let [Count::Linear { of: count, .. }] = self.places[id].sizes[..]
                    && is_length
                    && self.inference.said[count].ends[HIGH].is_none()
                {
                    self.add_bound(count, HIGH, limit)?;
                }
                Some(())
            }
            (
                [Term::Set(values), Term::Name(name)] | [Term::Name(name), Term::Set(values)],
                [Equal],
            ) => self.state_values(name, values),
            ([Term::Name(left), Term::Name(right)], [relation @ (Less | LessOrEqual)])
                if left.base == right.base =>
            {
                let next = left.subscripts.last()?.clone().join(Add, Term::Number(1));
                (right.subscripts.last()? == &next
                    && self.state_order(left, Order::Ascending, *relation == Less))
                .then_some(())
            }
            // "A sequence A of length N" only repeats the layout.
            ([Term::Length(list), _] | [_, Term::Length(list)], [Equal]) => {
                let id = self.resolve(list.name()?)?;
                (self.role(id) == Role::Element && !self.is_word(id)).then_some(())
            }
            _ => None,
        }
    }

    /// Whether a list is short enough along one subscript for a rule on all its pairs.
    pub(super) fn is_short(&self, list: Id, axis: usize) -> bool {
        let Some(count) = self.places[list].sizes.get(axis) else {
            return self
                .greatest(list)
                .is_some_and(|length| length <= MAX_PAIRED);
        };
        count
            .value(|id| self.greatest(id))
            .is_some_and(|count| count as Int <= MAX_PAIRED)
    }

    /// The index that a format gives the first element.
    pub(super) fn first_index(&self, id: Id) -> Int {
        let is_read = |index| {
            self.inference
                .survey
                .is_read(index, &self.inference.domains)
        };
        self.places[id].index.is_some_and(is_read).into()
    }
}

/// The columns of `(x_i, y_i) != (x_j, y_j)`, or of `x_i != x_j or y_i != y_j`.
fn distinct_columns(choices: &[Chain]) -> Option<Vec<Name>> {
    let mut columns = Vec::new();
    for chain in choices {
        let ([left, right], [NotEqual]) = (&chain.terms[..], &chain.relations[..]) else {
            return None;
        };
        let is_plain = |term: &Term| {
            let by_letter = |name: &&Name| name.subscripts.last().and_then(Term::letter).is_some();
            matches!(term, Term::Name(_) | Term::Tuple(_)) && term.names().iter().all(by_letter)
        };
        let are_rows = is_plain(left) && is_plain(right) && left.generic() == right.generic();
        (are_rows && left != right).then_some(())?;
        columns.extend(left.names().into_iter().cloned());
    }
    Some(columns)
}
