//! States choices of values, orders, distinctness and the like.

use super::Binder;
use super::bounds::{HIGH, LOW};
use crate::guess::{Kind, Limit};
use crate::measure::{Id, Role};
use crate::rules::Demand;
use crate::statement::term::{Chain, Name, Term, members};
use casewright_validators::format::Operator::{Equal, NotEqual};
use casewright_validators::format::{Fold, Operator, Order, Property};
use casewright_validators::{Int, Syntax};
use itertools::Itertools;

/// A rule on how often each value occurs goes through all the values.
const MAX_TALLIED: Int = 1_000_000;

impl Binder<'_> {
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
        // `S_2` is one letter of the word `S`.
        let is_part = self.labels[id].suffix.is_empty()
            && name.subscripts.iter().any(|it| it.value().is_some());
        (!is_part).then_some(())?;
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
        ids.is_some_and(|ids| !ids.is_empty() && self.keep_apart(&ids))
    }

    /// The coordinates are the columns `x`, `y` and `z` of the only table, or else its first two.
    pub(super) fn state_distinct_points(&mut self) -> bool {
        let [first] = self.tables_of_numbers()[..] else {
            return false;
        };
        let columns = self.places[first].columns.clone();
        let is_axis =
            |&id: &Id| ["x", "y", "z"].contains(&&self.labels[id].name().to_lowercase()[..]);
        match Vec::from_iter(columns.iter().copied().filter(is_axis)) {
            axes if axes.is_empty() => self.keep_apart(&columns[..2]),
            axes => self.keep_apart(&axes),
        }
    }

    fn keep_apart(&mut self, ids: &[Id]) -> bool {
        let first = ids[0];
        let table = self.places[first].columns.clone();
        let are_ends = table.get(..2) == Some(ids);
        if are_ends && self.has_property(first, Property::Simple) {
            return true;
        }
        if let [id] = *ids
            && self.attempt(|binder| binder.make_distinct(id))
        {
            return true;
        }
        if are_ends
            && (table.len() > 2 || self.is_graph(first))
            && self.attempt(|binder| binder.make_simple(first))
        {
            return true;
        }
        let positions = ids.iter().map(|id| table.iter().position(|it| it == id));
        let demand = match positions.collect::<Option<Vec<_>>>() {
            Some(positions) if positions.len() == table.len() => Some(Demand::DistinctRows),
            Some(positions) if positions.len() > 1 => Some(Demand::DistinctColumns(positions)),
            _ => None,
        };
        if let Some(demand) = demand
            && self.attempt(|binder| {
                binder.make_plain_rows(table[0])?;
                binder.add_to_table(table[0], demand)
            })
        {
            return true;
        }
        self.is_short(first, 0) && self.attempt(|binder| binder.require_pairs_differ(ids))
    }

    /// `last` has to be where the range of the list ends.
    pub(super) fn state_covering(&mut self, name: &Name, last: &Term) -> Option<()> {
        let id = self.resolve(name)?;
        if self.inference.said[id].ends[HIGH].is_none() {
            self.add_bound(id, HIGH, last)?;
        }
        let [_, high] = self.inference.names.ends(&self.inference.domains[id]);
        self.add_rule(id, Demand::Covering);
        (self.formula_within(last, id)? == high).then_some(())
    }

    pub(super) fn state_tally(
        &mut self,
        name: &Name,
        relation: Operator,
        times: &Term,
    ) -> Option<()> {
        let id = self.resolve(name).filter(|&id| !self.is_word(id))?;
        let &count = self.places[id].sizes.iter().exactly_one().ok()?;
        let names = &self.inference.names;
        let first = self.first_index(id);
        let is_it = names
            .value(id)
            .at(Syntax::name("at"))
            .is(Equal, Syntax::name("value"));
        let tally = is_it.fold(
            Fold::Sum,
            "at",
            [first.into(), names.count(count) + (first - 1)],
        );
        let holds = tally.is(relation, self.formula_within(times, id)?);
        let values = names.ends(&self.inference.domains[id]);
        (self.greatest(id)? <= MAX_TALLIED).then_some(())?;
        self.add_to_table(id, Demand::Require(holds.fold(Fold::All, "value", values)))
    }

    pub(super) fn require_distinct_letters(&mut self, name: &Name) -> bool {
        let Some(id) = self.resolve(name).filter(|&id| self.is_word(id)) else {
            return false;
        };
        if let Kind::Word(alphabet) = &self.inference.domains[id].kind
            && !self.is_short(id, self.places[id].sizes.len())
        {
            let most = Term::Number(alphabet.len() as Int);
            self.attempt(|binder| binder.add_bound(id, HIGH, &most));
        }
        let letter = |index| {
            let mut letter = name.clone();
            letter
                .subscripts
                .resize(self.places[id].sizes.len(), Term::index());
            letter.subscripts.push(Term::Name(Name::plain(index)));
            Term::Name(letter)
        };
        let differ = Chain::pair(&letter("j"), NotEqual, &letter("k"));
        self.require_of_all(&differ)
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
        let all = earlier.fold(Fold::All, "at", [start.into(), count + (start - 1)]);
        self.add_rule(*ids.iter().max()?, Demand::Require(all));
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
}
