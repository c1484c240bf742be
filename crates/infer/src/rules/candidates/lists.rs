//! Rules on arrays, rows and graphs.

use super::{Demand, Indices, Proposer, at, bounds, relations};
use crate::guess::Kind;
use crate::measure::{Id, Table};
use casewright_validators::format::Operator::{
    Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual,
};
use casewright_validators::format::{Fold, Property};
use casewright_validators::{Int, Stated, Syntax};

impl Proposer<'_> {
    pub(super) fn array(&mut self, id: Id, indices: Indices) {
        self.list(id, &indices);
        if !self.is_integer(id) {
            return;
        }
        for (earlier, its_indices) in self.arrays.clone() {
            self.require(id, [self.sum(earlier).is(Equal, self.sum(id))]);
            if its_indices == indices {
                self.side_by_side([earlier, id], &indices);
            }
        }
        self.arrays.push((id, indices));
    }

    fn sum(&self, id: Id) -> Syntax {
        Syntax::Sum(self.names[id].clone())
    }

    fn element(&self, id: Id) -> Syntax {
        self.names.value(id).at(at())
    }

    /// An array or a column.
    fn list(&mut self, id: Id, indices: &Indices) {
        if self.is_integer(id) {
            self.integers(id, indices);
        } else if self.survey.is_word(id) {
            self.words(id, indices);
        }
    }

    fn integers(&mut self, id: Id, indices: &Indices) {
        let list = self.names.value(id);
        let sum = self.sum(id);
        let first = list.at(indices.first);
        let last = list.at(&indices.last);
        let [this, before, third] = [0, 1, 2].map(|back| list.at(at() - back));
        let bend =
            |relation| indices.all_after(2, (&this - &before).is(relation, &before - &third));
        let step = |relation| indices.all_after(1, this.is(relation, &before));
        let each = |relation, value: Syntax| indices.all(this.is(relation, value));
        self.require(id, [&first, &last].map(|end| end.is(NotEqual, 0)));
        for end in [first, last] {
            self.require(id, [0, 1].map(|value| end.is(Equal, value)));
        }
        self.require(id, [sum.is(Equal, 0), (&sum % 2).is(Equal, 0)]);
        self.require(id, [0.into(), at(), at() + 1].map(|it| each(NotEqual, it)));
        self.require(id, [step(NotEqual)]);
        self.require(id, [GreaterOrEqual, LessOrEqual].map(bend));
        self.require(id, [Equal, GreaterOrEqual, LessOrEqual].map(step));
        self.require(id, [-1, 0, 1, 2].map(|offset| each(Equal, at() + offset)));
        self.limit(id, [sum.clone()]);
        for size in self.integers_before(id) {
            self.require(id, bounds(&this, &size).map(|it| indices.all(it)));
            self.require(id, [NotEqual, Equal].map(|it| each(it, size.clone())));
            let relations = [GreaterOrEqual, LessOrEqual, Equal];
            self.require(id, relations.map(|it| sum.is(it, &size)));
            self.require(id, [(&sum % size).is(Equal, 0)]);
        }
    }

    fn words(&mut self, id: Id, indices: &Indices) {
        let word = self.element(id);
        for size in self.integers_before(id) {
            self.require(id, [indices.all(word.length().is(LessOrEqual, &size))]);
            if let Kind::Word(alphabet) = &self.domains[id].kind {
                let letter = word.at(Syntax::name("on"));
                let early = letter.is(Less, Syntax::Letter(alphabet[0]) + size);
                let letters = [0.into(), word.length() - 1];
                self.require(id, [indices.all(early.fold(Fold::All, "on", letters))]);
            }
        }
        let letters = word.length().fold(Fold::Sum, "at", indices.after(0));
        let line_with_spaces = &letters + &indices.last;
        self.limit(id, [letters, line_with_spaces]);
    }

    /// Two lists of one length.
    fn side_by_side(&mut self, ids: [Id; 2], indices: &Indices) {
        let [x, y] = ids.map(|id| self.element(id));
        self.require(ids[1], relations(&x, &y).map(|it| indices.all(it)));
        for size in self.integers_before(ids[0]) {
            self.require(ids[1], [indices.all((&x + &y).is(LessOrEqual, size))]);
        }
    }

    pub(super) fn table(&mut self, table: &Table) {
        let indices = self.indices(table.count, table.index);
        let columns = &table.columns[..];
        self.properties(table);
        for (position, &column) in columns.iter().enumerate() {
            self.list(column, &indices);
            for &earlier in &columns[position.saturating_sub(2)..position] {
                if self.is_integer(earlier) && self.is_integer(column) {
                    self.side_by_side([earlier, column], &indices);
                }
                let [source, same] = [earlier, column].map(|id| self.domains[id].source);
                if source.is_some() && source == same {
                    let differ = self.element(earlier).is(NotEqual, self.element(column));
                    self.require(column, [indices.all(differ)]);
                }
            }
        }
        match *columns {
            [word] if self.survey.is_word(word) => self.map(word, table.count),
            [from, to, ..] if self.is_integer(from) && self.is_integer(to) => {
                let start = self.element(from);
                let end_before = self.names.value(to).at(at() - 1);
                let follows = |relation| indices.all_after(1, start.is(relation, &end_before));
                self.require(to, [GreaterOrEqual, Greater].map(follows));
            }
            _ => {}
        }
        if let [first, second, third, fourth, ..] = *columns {
            let [x1, y1, x2, y2] = [first, second, third, fourth].map(|id| self.element(id));
            let are_apart = x1.is(NotEqual, x2) | y1.is(NotEqual, y2);
            self.require(fourth, [indices.all(are_apart)]);
        }
    }

    fn properties(&mut self, table: &Table) {
        use Property::{
            Acyclic, Bipartite, Connected, Convex, Directed, Disjoint, Loopless, Polygon,
            Reachable, Simple,
        };
        let first = table.columns[0];
        let plain = |property| Demand::Properties(vec![Stated::Plain(property)]);
        let Some(graph) = self.survey.graph(table) else {
            self.add(first, [Demand::DistinctRows]);
            self.add(first, [Disjoint, Polygon, Convex].map(plain));
            // No size gives the vertices, but the ends share a range.
            if let [from, to, ..] = table.columns[..]
                && self.is_integer(from)
                && self.names.ends(&self.domains[from]) == self.names.ends(&self.domains[to])
            {
                self.add(first, [Demand::SimpleGraph]);
            }
            return;
        };
        let properties = [Loopless, Simple, Connected, Acyclic, Bipartite];
        self.add(first, properties.map(plain));
        self.add(first, [Demand::Degree(1)]);
        if graph.is_tree {
            return;
        }
        let first_vertex = [Int::from(!graph.from_zero).into()];
        for root in first_vertex.into_iter().chain(self.integers_before(first)) {
            let reachable = vec![Stated::Plain(Directed), Stated::Limit(Reachable, root)];
            self.add(first, [Demand::Properties(reachable)]);
        }
    }
}
