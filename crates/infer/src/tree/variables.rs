//! Turns a domain into a variable, a literal or a token of several parts.

use super::TreeMaker;
use crate::guess::{Domain, Kind};
use crate::measure::{Id, Part};
use crate::rules::Demand;
use casewright_validators::format::{self, Field, Property, Variable};
use casewright_validators::{Int, Stated};

impl TreeMaker<'_> {
    pub(super) fn variable(&mut self, id: Id, domain: &Domain) -> Variable {
        let source = domain.source.filter(|&it| !self.has_own_limits(id, it));
        let list = source.map(|source| &self.names[source]);
        if let Some(word) = list.and_then(|list| self.builder.element_of(&self.names[id], list)) {
            self.note_rules(id);
            self.origins.push(self.inference.evidence());
            return Variable {
                distinct: domain.distinct,
                ..word
            };
        }
        self.note_guesses(id);
        let mut ends = self.names.ends(domain);
        let kind = match &domain.kind {
            Kind::Integer | Kind::Parts(_) | Kind::Long(_) => format::Kind::INTEGER,
            Kind::Real(decimals) => format::Kind::Number {
                least_decimals: decimals.min as u32,
                most_decimals: decimals.max as u32,
            },
            Kind::Word(alphabet) => format::Kind::Word(hyphen_last(alphabet)),
            Kind::OneOf(words) => {
                let lengths = || words.iter().map(|word| word.len() as Int);
                ends = [lengths().min(), lengths().max()].map(|it| it.unwrap_or(1).into());
                format::Kind::OneOf(words.clone())
            }
        };
        let name = &self.names[id];
        let mut variable = match (&domain.kind, &domain.pattern) {
            (Kind::Long(range), _) => {
                self.builder
                    .long(name, range.low.clone(), range.high.clone())
            }
            (Kind::Word(alphabet), Some(pattern))
                if let Ok(pattern) = format::Pattern::new(&pattern.source(alphabet), false) =>
            {
                self.builder.matching(name, pattern, &ends)
            }
            _ => self.builder.variable(name, kind, &ends),
        };
        variable.covering = self.demands(id).any(|it| *it == Demand::Covering);
        if !variable.kind.is_listed() {
            self.modify(&mut variable, domain);
        }
        for demand in self.demands(id) {
            match *demand {
                Demand::Bound(relation, bound) => {
                    self.builder.narrow(&mut variable, relation, &bound.into())
                }
                Demand::Total(limit) => self.builder.limit_total(&mut variable, &limit.into()),
                _ => continue,
            }
            self.unapplied_bounds -= 1;
        }
        variable
    }

    /// Whether a statement limits a word more than the list that it comes from, which `from` cannot say.
    fn has_own_limits(&self, id: Id, source: Id) -> bool {
        let [own, listed] = [id, source].map(|it| self.domains[it].high.constant);
        let said = self.inference.said.get(id);
        said.is_some_and(|it| it.has_total || it.ends[1].is_some() && own < listed)
    }

    fn modify(&mut self, variable: &mut Variable, domain: &Domain) {
        variable.distinct = domain.distinct;
        variable.order = domain.order;
        if let Some(total) = domain.total {
            self.builder.limit_total(variable, &total.into());
        }
        if domain.prime {
            let prime = Stated::Plain(Property::Prime);
            self.builder.state(&mut variable.properties, &prime);
        }
        if let Kind::Word(alphabet) = &domain.kind
            && domain.balanced
        {
            let balanced = Stated::Letters(Property::Balanced, alphabet.clone());
            self.builder.state(&mut variable.properties, &balanced);
        }
    }

    /// One value on a line.
    pub(super) fn single(&mut self, id: Id) -> Field {
        match &self.domains[id].kind {
            Kind::OneOf(words) if words.len() == 1 => {
                self.note_guesses(id);
                Field::Literal(words[0].clone())
            }
            Kind::Parts(parts) => {
                self.note_guesses(id);
                let part = |(position, part)| self.part(id, position, part);
                let parts = parts.iter().enumerate().map(part).collect();
                self.builder.token(parts)
            }
            _ => {
                // A column that stands on a line of its own is no list.
                let mut domain = self.domains[id].clone();
                domain.distinct = false;
                domain.order = None;
                let variable = self.variable(id, &domain);
                self.builder.single(&variable);
                Field::Single(variable)
            }
        }
    }

    fn part(&mut self, id: Id, position: usize, part: &Part) -> format::Part {
        let name = self.names.part(id, position, part);
        let variable = match *part {
            Part::Marks(ref marks) => return format::Part::Literal(marks.clone()),
            Part::AnyMark(ref marks) => {
                let kind = format::Kind::Word(hyphen_last(marks));
                self.builder.variable(&name, kind, &[1.into(), 1.into()])
            }
            Part::Number(digits) => {
                let ends = [digits.values.min.into(), digits.values.max.into()];
                let mut number = self.builder.variable(&name, format::Kind::INTEGER, &ends);
                number.digits = usize::try_from(digits.padded.max).ok();
                number
            }
        };
        self.builder.single(&variable);
        format::Part::Value {
            variable,
            width: None,
        }
    }
}

/// A hyphen at the end of an alphabet is not taken for a run.
fn hyphen_last(letters: &[u8]) -> Vec<u8> {
    let mut letters = letters.to_vec();
    letters.sort_by_key(|&letter| letter == b'-');
    letters
}
