//! A statement may give the length of a word a name that the input does not hold, as in "S has length N - 1".

use super::Binder;
use crate::statement::claims::{Claim, Reading};
use crate::statement::term::{Chain, Name, Term};
use casewright_validators::Int;
use casewright_validators::format::Operator::{Add, Equal, Subtract};
use itertools::Itertools;

/// `length` is `name + plus`.
struct NamedLength {
    name: Name,
    plus: Int,
    length: Term,
}

impl Binder<'_> {
    /// Puts the length in the place of its name, in every comparison.
    pub(super) fn resolve_named_lengths(&self, readings: &mut [Reading]) {
        let mut named: Vec<NamedLength> = Vec::new();
        for reading in readings.iter_mut() {
            reading.claims.retain(|claim| {
                let is_new = |it: &NamedLength| named.iter().all(|known| known.name != it.name);
                let definition = self.named_length(claim).filter(is_new);
                let is_definition = definition.is_some();
                named.extend(definition);
                !is_definition
            });
        }
        for claim in readings.iter_mut().flat_map(|it| &mut it.claims) {
            if let Claim::Chain(chain) = claim {
                named.iter().for_each(|it| it.substitute_in(chain));
            }
        }
    }

    fn named_length(&self, claim: &Claim) -> Option<NamedLength> {
        let Claim::Chain(chain) = claim else {
            return None;
        };
        let ([length @ (Term::Length(word) | Term::Bars(word)), other]
        | [other, length @ (Term::Length(word) | Term::Bars(word))]) = &chain.terms[..]
        else {
            return None;
        };
        let is_single = self.places[self.resolve(word.name()?)?].sizes.is_empty();
        let name = other.names().into_iter().exactly_one().ok()?;
        let is_unknown = name.base.len() == 1 && self.candidates(name).is_empty();
        let linear = other.linear(&|_| Some(0))?;
        linear.shifted()?;
        (chain.relations == [Equal] && is_single && is_unknown).then(|| NamedLength {
            name: name.clone(),
            plus: linear.constant,
            length: length.clone(),
        })
    }
}

impl NamedLength {
    fn substitute_in(&self, chain: &mut Chain) {
        let alone = Term::Name(self.name.clone());
        let is_bounded = chain.terms.contains(&alone);
        let value = match self.plus {
            0 => self.length.clone(),
            plus => self.length.clone().join(Subtract, Term::Number(plus)),
        };
        for term in &mut chain.terms {
            let replaced = term.substituted(&|it| (*it == self.name).then(|| value.clone()));
            // A bound needs the length on its own, so the other terms move instead.
            *term = match self.plus {
                _ if *term == alone => self.length.clone(),
                plus if is_bounded && plus != 0 => replaced.join(Add, Term::Number(plus)),
                _ => replaced,
            };
        }
    }
}
