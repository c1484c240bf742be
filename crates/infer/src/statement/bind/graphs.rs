//! States what the rows of a table form.

use super::Binder;
use crate::measure::{Id, Role};
use crate::rules::{Demand, patterns};
use crate::statement::term::{Chain, Name, Term};
use crate::structure::Count;
use casewright_validators::format::Operator::NotEqual;
use casewright_validators::format::{Property, TableLayout};
use casewright_validators::{Int, Stated, Syntax};

/// More vertices than this are counted by a value of the input.
const FEW_VERTICES: Int = 50;

impl Binder<'_> {
    /// The first column of each table that starts with two numbers.
    pub(super) fn tables_of_numbers(&self) -> Vec<Id> {
        let tables = self.inference.survey.tables();
        let starts = tables.filter_map(|table| table.columns.get(..2));
        starts
            .filter(|ids| !ids.iter().any(|&id| self.is_word(id)))
            .map(|ids| ids[0])
            .collect()
    }

    pub(super) fn is_graph(&self, first: Id) -> bool {
        [true, false]
            .into_iter()
            .any(|is_tree| self.has_rule(first, &Demand::Graph { is_tree }))
    }

    pub(super) fn has_property(&self, first: Id, property: Property) -> bool {
        self.has_rule(first, &Demand::Properties(vec![Stated::Plain(property)]))
    }

    /// For edges that are distinct, if none can be a loop.
    pub(super) fn make_simple(&mut self, first: Id) -> Option<()> {
        let second = self.places[first].columns[1];
        if self.inference.domains[second]
            .low
            .relative
            .contains(&(first, 1))
        {
            return self.add_graph(first, false, &[Stated::Plain(Property::Simple)]);
        }
        if !self.has_property(first, Property::Loopless) {
            self.take_rule_against_loops(first)?;
        }
        self.add_graph(
            first,
            false,
            &[Property::Directed, Property::Simple].map(Stated::Plain),
        )
    }

    /// Only plain rows can be `distinct`. `None` for a graph that says more than they do.
    pub(super) fn make_plain_rows(&mut self, first: Id) -> Option<()> {
        if !self.is_graph(first) {
            return Some(());
        }
        let says_nothing = [
            Demand::Graph { is_tree: false },
            Demand::Properties(vec![Stated::Plain(Property::Directed)]),
        ];
        let rules = &mut self.inference.rules;
        rules.retain(|it| it.on != first || !says_nothing.contains(&it.demand));
        let is_of_graph = |it: &Demand| matches!(it, Demand::Graph { .. } | Demand::Properties(_));
        (!rules
            .iter()
            .any(|it| it.on == first && is_of_graph(&it.demand)))
        .then_some(())
    }

    /// Removes `u_i != v_i`, which a property is about to say. `None` if there is no such rule.
    fn take_rule_against_loops(&mut self, first: Id) -> Option<()> {
        let names = &self.inference.names;
        let [u, v] =
            [first, self.places[first].columns[1]].map(|id| names.value(id).at(Syntax::name("i")));
        let differ = [u.is(NotEqual, &v), v.is(NotEqual, u)];
        let rules = &mut self.inference.rules;
        let is_it = |it: &Demand| matches!(it, Demand::Require(Syntax::Fold(_, _, parts)) if differ.contains(&parts[2]));
        rules.remove(rules.iter().position(|rule| is_it(&rule.demand))?);
        Some(())
    }

    /// `u_i != v_i` in a graph, `{u_i, v_i} != {u_j, v_j}`, and `(u_i, v_i) != (v_j, u_j)`.
    pub(super) fn state_of_edges(&mut self, chain: &Chain) -> Option<()> {
        let ([left, right], [NotEqual]) = (&chain.terms[..], &chain.relations[..]) else {
            return None;
        };
        let ids = |term: &Term| {
            term.names()
                .into_iter()
                .map(|it| self.whole(it))
                .collect::<Option<Vec<_>>>()
        };
        let ids = [ids(left)?, ids(right)?].concat();
        let first = *ids.first()?;
        let &[u, v, ..] = &self.places[first].columns[..] else {
            return None;
        };
        match (left, right) {
            (Term::Name(a), Term::Name(b))
                if ids == [u, v] && a.subscripts == b.subscripts && self.is_graph(u) =>
            {
                self.add_graph(
                    u,
                    self.has_rule(u, &Demand::Graph { is_tree: true }),
                    &[Stated::Plain(Property::Loopless)],
                )
            }
            (Term::Set(_), Term::Set(_)) if ids == [u, v, u, v] => self.make_undirected(u),
            (Term::Tuple(_), Term::Tuple(_)) if ids == [u, v, v, u] => self.make_undirected(u),
            _ => None,
        }
    }

    /// No two edges join the same vertices, in either direction.
    fn make_undirected(&mut self, first: Id) -> Option<()> {
        let directed = Demand::Properties(vec![Stated::Plain(Property::Directed)]);
        let is_replaced = |it: &Demand| *it == directed || *it == Demand::DistinctRows;
        self.inference
            .rules
            .retain(|it| it.on != first || !is_replaced(&it.demand));
        self.take_rule_against_loops(first);
        self.add_graph(first, false, &[Stated::Plain(Property::Simple)])
    }

    /// The samples say how it is written, and whether it is directed.
    pub(super) fn state_matrix(&mut self, name: &Name) -> bool {
        let is_plain = |demand: &Demand| matches!(demand, Demand::Adjacency(it) if it.properties.last() == Some(&Property::Simple));
        let id = self.resolve(name);
        let known = patterns::all(self.inference).into_iter().flatten();
        let mut graphs = known.filter(|it| Some(it.on) == id && is_plain(&it.demand));
        graphs.any(|graph| self.attempt(|binder| binder.add_to_table(graph.on, graph.demand)))
    }

    /// Makes a change to the first table of numbers that takes it.
    fn state_of_a_table(&mut self, change: impl Fn(&mut Self, Id) -> Option<()>) -> bool {
        let tables = self.tables_of_numbers();
        tables
            .into_iter()
            .any(|id| self.attempt(|binder| change(binder, id)))
    }

    pub(super) fn add_to_table(&mut self, first: Id, demand: Demand) -> Option<()> {
        self.add_rule(first, demand);
        Some(())
    }

    /// The first two columns must stay under one value, which counts the vertices. In the only table it may be fixed.
    fn add_graph(&mut self, first: Id, is_tree: bool, properties: &[Stated]) -> Option<()> {
        let place = &self.places[first];
        let [from, to] = [first, place.columns[1]].map(|id| &self.inference.domains[id].high);
        let has_vertices = match to.relative.first() {
            Some(&(vertices, _)) => self.role(vertices) == Role::Single && from.reads(vertices),
            None => {
                let is_numbered = self.inference.domains[first].low.constant == Some(1);
                is_numbered
                    && from.constant == to.constant
                    && to.constant? <= FEW_VERTICES
                    && self.tables_of_numbers().len() == 1
            }
        };
        (has_vertices && place.layout == TableLayout::Rows).then_some(())?;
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

    /// A list of parents that come before their children is a tree as it stands.
    pub(super) fn state_tree(&mut self) -> bool {
        let is_parent = |id: Id| {
            self.places[id]
                .index
                .is_some_and(|index| self.inference.domains[id].high.reads(index))
        };
        let has_parents =
            (0..self.places.len()).any(is_parent) && self.tables_of_numbers().is_empty();
        has_parents
            || self.state_of_a_table(|binder, first| {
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
