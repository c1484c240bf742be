//! States alphabets, orders, distinctness, and what the rows of a table form.

use super::Binder;
use super::bounds::{HIGH, LOW};
use crate::guess::{Kind, Limit};
use crate::measure::{Id, Role};
use crate::rules::Demand;
use crate::statement::term::{Chain, Name, Term, members};
use crate::structure::Count;
use casewright_validators::format::Operator::{Equal, NotEqual};
use casewright_validators::format::{Fold, Order, Property};
use casewright_validators::{Stated, Syntax};
use itertools::Itertools;

impl Binder<'_> {
    /// Without `letters`, it only says that the variable is a word.
    pub(super) fn state_letters(&mut self, name: &Name, letters: Option<&[u8]>) -> bool {
        self.attempt(|binder| binder.make_word(binder.resolve(name)?, letters))
    }

    pub(super) fn make_word(&mut self, id: Id, letters: Option<&[u8]>) -> Option<()> {
        let inference = &mut *self.inference;
        let domain = &mut inference.domains[id];
        if !matches!(domain.kind, Kind::Word(_)) {
            let lengths = inference.survey.values(id).lengths.all;
            domain.kind = Kind::Word(inference.survey.alphabet(id));
            domain.low = Limit::exactly(1);
            domain.high = Limit::exactly(lengths.max.max(1));
            domain.order = None;
            domain.first = None;
            domain.prime = false;
        }
        // A validator's alphabet is not widened.
        if let Some(letters) = letters.filter(|_| !inference.is_probed) {
            domain.kind = Kind::Word(letters.into());
            inference.said[id].has_letters = true;
        }
        Some(())
    }

    /// "`x` is one of these."
    pub(super) fn state_values(&mut self, name: &Name, values: &[Term]) -> Option<()> {
        let id = self.whole(name)?;
        let numbers: Option<Vec<_>> = values.iter().map(Term::value).collect();
        if let Some(numbers) = numbers.filter(|_| !self.is_word(id)) {
            let (&least, &greatest) = numbers.iter().minmax().into_option()?;
            self.merge(id, LOW, Limit::exactly(least));
            self.merge(id, HIGH, Limit::exactly(greatest));
            let is_it = |value| Chain::pair(&Term::Name(name.clone()), Equal, value);
            let has_gaps = greatest - least >= numbers.len() as i128;
            return (!has_gaps || self.require(&Vec::from_iter(values.iter().map(is_it))))
                .then_some(());
        }
        let spell = |value: &Term| match value {
            Term::Text(text) => {
                Some(text.clone()).filter(|it| it.bytes().all(|letter| letter.is_ascii_graphic()))
            }
            _ => value.value().map(|number| number.to_string()),
        };
        let words: Vec<_> = values.iter().map(spell).collect::<Option<_>>()?;
        if words.iter().all(|word| word.len() == 1) {
            self.make_word(id, Some(&Vec::from_iter(words.concat().bytes().unique())))?;
            if self.inference.survey.values(id).lengths.all.max > 1 {
                return Some(());
            }
        } else {
            self.inference.domains[id].kind = Kind::OneOf(words.into_iter().unique().collect());
            self.inference.said[id].has_letters = true;
        }
        [LOW, HIGH]
            .into_iter()
            .for_each(|end| self.merge(id, end, Limit::exactly(1)));
        Some(())
    }

    pub(super) fn make_distinct(&mut self, id: Id) -> Option<()> {
        self.inference.domains[id].distinct = true;
        self.inference.said[id].is_distinct = true;
        (self.role(id) != Role::Single).then_some(())
    }

    pub(super) fn state_order(&mut self, name: &Name, order: Order, is_strict: bool) -> bool {
        self.attempt(|binder| {
            let id = binder.resolve(name).filter(|&id| !binder.is_word(id))?;
            binder.inference.domains[id].order = Some(order);
            binder.inference.said[id].is_sorted = true;
            matches!(binder.role(id), Role::Element | Role::Column).then_some(())?;
            if is_strict {
                binder.make_distinct(id)
            } else {
                Some(())
            }
        })
    }

    pub(super) fn state_distinct(&mut self, written: &[Term]) -> bool {
        match &members(written)[..] {
            [only] => self.state_distinct_rows(&Vec::from_iter(only.names().into_iter().cloned())),
            // No rule says that long lists share no value.
            _ if written.contains(&Term::Dots) => false,
            several => {
                let pairs: Vec<_> = several
                    .iter()
                    .tuple_combinations()
                    .map(|(a, b)| Chain::pair(a, NotEqual, b))
                    .collect();
                pairs
                    .into_iter()
                    .filter(|pair| !self.require(std::slice::from_ref(pair)))
                    .count()
                    == 0
            }
        }
    }

    /// No two rows agree in all these columns, or no two elements or letters are equal.
    pub(super) fn state_distinct_rows(&mut self, columns: &[Name]) -> bool {
        let ids: Option<Vec<_>> = columns.iter().map(|name| self.resolve(name)).collect();
        let Some(ids) = ids.filter(|ids| !ids.is_empty()) else {
            return false;
        };
        let first = ids[0];
        let table = self.places[first].columns.clone();
        let is_graph = self
            .inference
            .rules
            .iter()
            .any(|it| it.on == first && matches!(it.demand, Demand::Graph { .. }));
        let are_ends = table.get(..2) == Some(&ids[..]);
        let simple = Demand::Properties(vec![Stated::Plain(Property::Simple)]);
        if are_ends
            && self
                .inference
                .rules
                .iter()
                .any(|it| it.on == first && it.demand == simple)
        {
            return true;
        }
        if let [id] = ids[..]
            && self.attempt(|binder| binder.make_distinct(id))
        {
            return true;
        }
        if table == ids
            && !is_graph
            && self.attempt(|binder| binder.add_to_table(first, Demand::DistinctRows))
        {
            return true;
        }
        if are_ends
            && self.has_no_loops(&table)
            && self.attempt(|binder| {
                binder.add_graph(
                    first,
                    false,
                    &[Property::Directed, Property::Simple].map(Stated::Plain),
                )
            })
        {
            return true;
        }
        self.is_short(first) && self.attempt(|binder| binder.require_pairs_differ(&ids))
    }

    fn has_no_loops(&self, columns: &[Id]) -> bool {
        let ascends = self.inference.domains[columns[1]]
            .low
            .relative
            .contains(&(columns[0], 1));
        let names = &self.inference.names;
        let end = |id| names.value(id).at(Syntax::name("i"));
        let differ = [[0, 1], [1, 0]]
            .map(|[a, b]| end(columns[a]).is(NotEqual, end(columns[b])).to_string());
        let conditions = &self.inference.said[columns[1]].conditions;
        ascends
            || conditions
                .iter()
                .any(|it| differ.iter().any(|text| it.contains(text)))
    }

    fn require_pairs_differ(&mut self, ids: &[Id]) -> Option<()> {
        let names = &self.inference.names;
        let count = match self.places[ids[0]].sizes[..] {
            [count] => names.count(count),
            [] => names.value(ids[0]).length(),
            _ => return None,
        };
        let start = self.first_index(ids[0]);
        let element = |id, counter| names.value(id).at(Syntax::name(counter));
        let differences = ids
            .iter()
            .map(|&id| element(id, "at").is(NotEqual, element(id, "to")));
        let earlier = differences.reduce(|a, b| a | b)?.fold(
            Fold::All,
            "to",
            [start.into(), Syntax::name("at") - 1],
        );
        self.add_require(
            *ids.iter().max()?,
            earlier.fold(Fold::All, "at", [start.into(), count + (start - 1)]),
        );
        Some(())
    }

    pub(super) fn state_property(&mut self, name: &Name, property: Property) -> bool {
        self.attempt(|binder| {
            let id = binder.resolve(name)?;
            let domain = &mut binder.inference.domains[id];
            match (property, &domain.kind) {
                (Property::Prime, Kind::Integer) => domain.prime = true,
                (Property::Balanced, Kind::Word(_)) => domain.balanced = true,
                _ => return None,
            }
            binder.inference.said[id].has_property = true;
            Some(())
        })
    }

    /// Makes a change to the first table of numbers that takes it.
    fn state_of_a_table(&mut self, change: impl Fn(&mut Self, Id) -> Option<()>) -> bool {
        let starts_table = |&id: &Id| matches!(self.places[id].columns[..], [a, b, ..] if a == id && !self.is_word(a) && !self.is_word(b));
        let tables: Vec<_> = (0..self.places.len()).filter(starts_table).collect();
        tables
            .into_iter()
            .any(|id| self.attempt(|binder| change(binder, id)))
    }

    fn add_to_table(&mut self, first: Id, demand: Demand) -> Option<()> {
        self.add_rule(first, demand);
        Some(())
    }

    /// The first two columns must stay under one value, which counts the vertices.
    fn add_graph(&mut self, first: Id, is_tree: bool, properties: &[Stated]) -> Option<()> {
        let domains = &self.inference.domains;
        let &(vertices, _) = domains[self.places[first].columns[1]]
            .high
            .relative
            .first()?;
        (self.role(vertices) == Role::Single && domains[first].high.reads(vertices))
            .then_some(())?;
        self.add_rule(first, Demand::Graph { is_tree });
        for property in properties {
            self.add_rule(first, Demand::Properties(vec![property.clone()]));
        }
        Some(())
    }

    pub(super) fn state_graph(&mut self, property: Property, limit: Option<&Term>) -> bool {
        let stated = match limit.map(Term::value) {
            None => [Stated::Plain(property)],
            Some(Some(limit)) => [Stated::Limit(property, limit.into())],
            Some(None) => return false,
        };
        self.state_of_a_table(|binder, first| binder.add_graph(first, false, &stated))
    }

    pub(super) fn state_tree(&mut self) -> bool {
        self.state_of_a_table(|binder, first| {
            let is_one_short = matches!(
                binder.places[first].sizes[..],
                [Count::Linear { plus: -1, .. }]
            );
            is_one_short.then_some(())?;
            binder.add_graph(first, true, &[])
        })
    }

    pub(super) fn state_polygon(&mut self, property: Property) -> bool {
        self.state_of_a_table(|binder, first| {
            binder.add_to_table(first, Demand::Properties(vec![Stated::Plain(property)]))
        })
    }
}
