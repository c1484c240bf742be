//! The rules that problems often have, spelled for the variables of one survey. Most are false, and
//! some do not even parse where they stand; the files weed out both.

use super::Rule;
use crate::infer::guess::{Domain, Evidence, Kind};
use crate::infer::measure::{Fields, Id, Node, Role, Table};
use crate::infer::names::Names;
use crate::infer::spell;
use crate::infer::structure::{Count, Length};

pub(super) fn all(evidence: Evidence<'_>, domains: &[Domain]) -> Vec<Rule> {
    let mut proposer = Proposer {
        evidence,
        domains,
        names: Names::new(evidence, domains),
        rules: Vec::new(),
    };
    proposer.nodes(&evidence.survey.nodes);
    proposer.rules
}

struct Proposer<'a> {
    evidence: Evidence<'a>,
    domains: &'a [Domain],
    names: Names,
    rules: Vec<Rule>,
}

impl Proposer<'_> {
    fn propose(&mut self, after: Id, conditions: impl IntoIterator<Item = String>) {
        let rule = |condition| Rule { after, condition };
        self.rules.extend(conditions.into_iter().map(rule));
    }

    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Line(fields) => self.line(fields),
                Node::Grid { height, cell, .. } => self.matrix(*cell, *height),
                Node::Table(table) => self.table(table),
                Node::Choose(arms) => arms.iter().for_each(|(_, fields)| self.line(fields)),
                Node::Block(block) => self.nodes(&block.body),
            }
        }
    }

    fn is_integer(&self, id: Id) -> bool {
        self.domains[id].kind == Kind::Integer
    }

    /// The single values that are in scope where `id` is declared.
    fn singles_before(&self, id: Id) -> Vec<Id> {
        let gaps = self.evidence.measure(id).gaps.iter();
        let is_single = |other: &Id| self.evidence.survey.variables[*other].role == Role::Single;
        gaps.map(|&(other, _)| other).filter(is_single).collect()
    }

    /// The index of the last of `count` elements.
    fn last(&self, count: Count) -> String {
        match count {
            Count::Linear { times, of, plus } => {
                let plus = plus - 1;
                spell::count(Count::Linear { times, of, plus }, &self.names)
            }
            _ => format!("{}-1", spell::count(count, &self.names)),
        }
    }

    fn line(&mut self, fields: &Fields) {
        for (position, &id) in fields.leading.iter().enumerate() {
            self.parity(id);
            for other in self.singles_before(id) {
                self.lengths(id, other);
            }
            for &other in &fields.leading[..position] {
                self.neighbours(id, other);
            }
        }
        if let Some(array) = &fields.array
            && let Length::Counted(count) = array.length
        {
            self.list(array.element, count);
        }
    }

    fn parity(&mut self, id: Id) {
        let name = &self.names[id];
        let number = match self.domains[id].kind {
            Kind::Integer => name.clone(),
            Kind::Word { .. } => format!("len({name})"),
            _ => return,
        };
        self.propose(id, [0, 1].map(|rest| format!("{number} % 2 == {rest}")));
    }

    fn lengths(&mut self, id: Id, earlier: Id) {
        for (word, bound) in [(id, earlier), (earlier, id)] {
            if self.evidence.is_word(word) && self.is_integer(bound) {
                let condition = format!("len({}) <= {}", self.names[word], self.names[bound]);
                self.propose(id, [condition]);
            }
        }
    }

    fn neighbours(&mut self, id: Id, earlier: Id) {
        if !(self.is_integer(id) && self.is_integer(earlier)) {
            return;
        }
        let (a, b) = (&self.names[earlier], &self.names[id]);
        let conditions = [
            format!("{a} != {b}"),
            format!("{a} % {b} == 0"),
            format!("gcd({a}, {b}) == 1"),
        ];
        self.propose(id, conditions);
    }

    /// An array or a column.
    fn list(&mut self, id: Id, count: Count) {
        if !self.is_integer(id) {
            return;
        }
        let (a, last) = (&self.names[id], self.last(count));
        let [this, before, first] = ["at", "at-1", "at-2"].map(|index| format!("{a}[{index}]"));
        let mut conditions = vec![
            format!("all(at in 1..{last}: {this} != {before})"),
            format!("all(at in 2..{last}: {this} - {before} >= {before} - {first})"),
            format!("all(at in 2..{last}: {this} - {before} <= {before} - {first})"),
        ];
        for other in self.singles_before(id) {
            let value = &self.names[other];
            conditions.extend([">=", "<="].map(|is| format!("sum({a}) {is} {value}")));
            conditions.push(format!("sum({a}) % {value} == 0"));
        }
        self.propose(id, conditions);
    }

    fn table(&mut self, table: &Table) {
        for &column in &table.columns {
            self.list(column, table.count);
        }
        match table.columns[..] {
            [word] if self.evidence.is_word(word) => {
                self.matrix(word, table.count);
                self.border(word, table.count);
            }
            [first, second, ..] if self.is_integer(first) && self.is_integer(second) => {
                let (x, y) = (&self.names[first], &self.names[second]);
                let last = self.last(table.count);
                let conditions = [
                    format!("all(at in 0..{last}: {x}[at] != {y}[at])"),
                    format!("all(at in 1..{last}: {x}[at] >= {y}[at-1])"),
                    format!("all(at in 1..{last}: {x}[at] > {y}[at-1])"),
                ];
                self.propose(second, conditions);
            }
            _ => {}
        }
    }

    /// A grid that may be square, and hold distances or edges.
    fn matrix(&mut self, cell: Id, height: Count) {
        let (g, last) = (&self.names[cell], self.last(height));
        let zero = if self.is_integer(cell) { "0" } else { "'0'" };
        let cells = format!("row in 0..{last}, column in 0..{last}");
        let conditions = [
            format!("all(at in 0..{last}: {g}[at][at] == {zero})"),
            format!("all({cells}: {g}[row][column] == {g}[column][row])"),
        ];
        self.propose(cell, conditions);
    }

    /// A map with a wall all round.
    fn border(&mut self, word: Id, height: Count) {
        let domain = &self.domains[word];
        let Kind::Word { alphabet, .. } = &domain.kind else {
            return;
        };
        let (s, bottom) = (self.names[word].clone(), self.last(height));
        let [width, _] = spell::ends(domain, &self.names);
        for wall in alphabet.iter().map(|&letter| char::from(letter)) {
            let rows = format!("{s}[0][at] == '{wall}' and {s}[{bottom}][at] == '{wall}'");
            let columns = format!("{s}[at][0] == '{wall}' and {s}[at][{width}-1] == '{wall}'");
            let conditions = [
                format!("all(at in 0..{width}-1: {rows})"),
                format!("all(at in 0..{bottom}: {columns})"),
            ];
            self.propose(word, conditions);
        }
    }
}
