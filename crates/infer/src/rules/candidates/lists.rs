//! Rules on arrays, rows and graphs.

use super::{Indices, Place, Proposer, bounds, relations};
use crate::guess::Kind;
use crate::measure::{Id, Table};
use crate::spell;

impl Proposer<'_> {
    pub(super) fn array(&mut self, id: Id, indices: Indices) {
        self.list(id, &indices);
        if !self.is_integer(id) {
            return;
        }
        for (earlier, its_indices) in self.arrays.clone() {
            let (a, b) = (self.names[earlier].clone(), self.names[id].clone());
            self.require(id, [format!("sum({a}) == sum({b})")]);
            if its_indices == indices {
                self.side_by_side([earlier, id], &indices);
            }
        }
        self.arrays.push((id, indices));
    }

    /// An array or a column.
    fn list(&mut self, id: Id, indices: &Indices) {
        if self.is_integer(id) {
            self.integers(id, indices);
        } else if self.evidence.is_word(id) {
            self.words(id, indices);
        }
    }

    fn integers(&mut self, id: Id, indices: &Indices) {
        let (a, Indices { first, last }) = (self.names[id].clone(), indices);
        let [this, before, third] = ["at", "at-1", "at-2"].map(|index| format!("{a}[{index}]"));
        let bend = |is| format!("{this} - {before} {is} {before} - {third}");
        let conditions = [
            format!("{a}[{first}] != 0"),
            format!("{a}[{last}] != 0"),
            format!("{a}[{first}] == 0"),
            format!("{a}[{first}] == 1"),
            format!("{a}[{last}] == 0"),
            format!("{a}[{last}] == 1"),
            format!("sum({a}) == 0"),
            format!("sum({a}) % 2 == 0"),
            indices.all(&format!("{this} != 0")),
            indices.all(&format!("{this} != at")),
            indices.all(&format!("{this} != at+1")),
            indices.fold("all", 1, &format!("{this} != {before}")),
            indices.fold("all", 2, &bend(">=")),
            indices.fold("all", 2, &bend("<=")),
            indices.fold("all", 1, &format!("{this} == {before}")),
            indices.fold("all", 1, &format!("{this} >= {before}")),
            indices.fold("all", 1, &format!("{this} <= {before}")),
            indices.all(&format!("{this} == at-1")),
            indices.all(&format!("{this} == at")),
            indices.all(&format!("{this} == at+1")),
            indices.all(&format!("{this} == at+2")),
        ];
        self.require(id, conditions);
        self.limit(id, [format!("sum({a})")]);
        for size in self.integers_before(id) {
            self.require(id, bounds(&this, &size).map(|it| indices.all(&it)));
            self.require(
                id,
                ["!=", "=="].map(|is| indices.all(&format!("{this} {is} {size}"))),
            );
            let sums = [">=", "<=", "=="].map(|is| format!("sum({a}) {is} {size}"));
            self.require(id, sums);
            self.require(id, [format!("sum({a}) % {size} == 0")]);
        }
    }

    fn words(&mut self, id: Id, indices: &Indices) {
        let word = format!("{}[at]", self.names[id]);
        let length = format!("len({word})");
        for size in self.integers_before(id) {
            self.require(id, [indices.all(&format!("{length} <= {size}"))]);
            if let Kind::Word { alphabet, .. } = &self.domains[id].kind {
                let first = char::from(alphabet[0]);
                let early = format!("all(on in 0..{length}-1: {word}[on] < '{first}' + {size})");
                self.require(id, [indices.all(&early)]);
            }
        }
        // The letters, and the line with its spaces.
        let letters = indices.fold("sum", 0, &length);
        let line = format!("{letters} + {}", indices.last);
        self.limit(id, [letters, line]);
    }

    /// Two lists of one length.
    fn side_by_side(&mut self, ids: [Id; 2], indices: &Indices) {
        let [x, y] = ids.map(|id| format!("{}[at]", self.names[id]));
        self.require(ids[1], relations(&x, &y).map(|it| indices.all(&it)));
        for size in self.integers_before(ids[0]) {
            self.require(ids[1], [indices.all(&format!("{x} + {y} <= {size}"))]);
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
            }
        }
        match *columns {
            [word] if self.evidence.is_word(word) => self.map(word, table.count),
            [from, to, ..] if self.is_integer(from) && self.is_integer(to) => {
                let (l, r) = (self.names[from].clone(), self.names[to].clone());
                let follows = |is| indices.fold("all", 1, &format!("{l}[at] {is} {r}[at-1]"));
                self.require(to, [">=", ">"].map(follows));
            }
            _ => {}
        }
        if let [first, second, third, fourth, ..] = *columns {
            let [x1, y1, x2, y2] =
                [first, second, third, fourth].map(|id| format!("{}[at]", self.names[id]));
            let differ = format!("{x1} != {x2} or {y1} != {y2}");
            self.require(fourth, [indices.all(&differ)]);
        }
    }

    fn properties(&mut self, table: &Table) {
        let (first, place) = (table.columns[0], Place::Property(table.columns[0]));
        let Some(graph) = self.evidence.graph(table) else {
            let properties = ["distinct", "disjoint", "polygon", "convex"];
            self.add(place, properties.map(String::from), false);
            // No size gives the vertices, but the ends share a range.
            if let [from, to, ..] = table.columns[..]
                && self.is_integer(from)
                && let [from, to] =
                    [from, to].map(|end| spell::ends(&self.domains[end], self.names))
                && from == to
            {
                self.add(Place::Graph(first), ["simple".into()], false);
            }
            return;
        };
        let properties = ["loopless", "simple", "connected", "acyclic", "bipartite"];
        self.add(place, properties.map(String::from), false);
        self.add(place, ["degree".into()], true);
        let mut roots = self.integers_before(first);
        roots.insert(0, if graph.from_zero { "0" } else { "1" }.into());
        let is_directed = graph.properties.contains(&"directed");
        let directed = if is_directed { "" } else { "directed " };
        let reachable = roots
            .iter()
            .map(|root| format!("{directed}reachable from {root}"));
        self.add(place, reachable, false);
    }
}
