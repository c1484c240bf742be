//! The rules that problems often have, spelled for the variables of one survey. Most are false, and
//! some do not even parse where they stand; the files weed out both.

mod grids;
mod lists;
mod singles;

use super::{Place, Rule};
use crate::guess::{Domain, Evidence, Kind, has_parts};
use crate::measure::{Block, Fields, Id, Node, Role};
use crate::names::Names;
use crate::structure::{Count, Length};
use crate::{Inference, spell};

pub(super) fn all(inference: &Inference) -> Vec<Rule> {
    let mut proposer = Proposer {
        evidence: inference.evidence(),
        domains: &inference.domains,
        names: &inference.names,
        rules: Vec::new(),
        arrays: Vec::new(),
    };
    proposer.nodes(&inference.survey.nodes);
    proposer.rules
}

struct Proposer<'a> {
    evidence: Evidence<'a>,
    domains: &'a [Domain],
    names: &'a Names,
    rules: Vec<Rule>,
    /// The arrays of integers so far.
    arrays: Vec<(Id, Indices)>,
}

/// The first and the last index of a list.
#[derive(Clone, PartialEq)]
struct Indices {
    first: usize,
    last: String,
}

impl Indices {
    /// `term` folded over the list, but for its first `skipped` elements. The index is `at`.
    fn fold(&self, fold: &str, skipped: usize, term: &str) -> String {
        let (first, last) = (self.first + skipped, &self.last);
        format!("{fold}(at in {first}..{last}: {term})")
    }

    fn all(&self, condition: &str) -> String {
        self.fold("all", 0, condition)
    }
}

impl Proposer<'_> {
    fn add(&mut self, place: Place, texts: impl IntoIterator<Item = String>, is_limit: bool) {
        let limit = is_limit.then_some(1);
        let rule = |text| Rule { place, text, limit };
        self.rules.extend(texts.into_iter().map(rule));
    }

    fn require(&mut self, after: Id, conditions: impl IntoIterator<Item = String>) {
        self.add(Place::After(after), conditions, false);
    }

    /// Proposes that each quantity is at most some round number.
    fn limit(&mut self, after: Id, quantities: impl IntoIterator<Item = String>) {
        self.add(Place::After(after), quantities, true);
    }

    fn nodes(&mut self, nodes: &[Node]) {
        for node in nodes {
            match node {
                Node::Line(fields) => self.line(fields),
                Node::Grid { height, cell, .. } => self.matrix(*cell, *height),
                Node::Table(table) if has_parts(table, self.domains) => {
                    table.columns.iter().for_each(|&id| self.single(id));
                }
                Node::Table(table) => self.table(table),
                Node::Choose(arms) => arms.iter().for_each(|(_, fields)| self.line(fields)),
                Node::Block(block) => {
                    self.nodes(&block.body);
                    self.rounds(block);
                }
            }
        }
    }

    /// A value may rise from round to round, as the time of an event does.
    fn rounds(&mut self, block: &Block) {
        for id in block.singles() {
            if self.is_integer(id) && !block.is_cases {
                self.add(Place::Rounds(id), [">", ">="].map(String::from), false);
            }
        }
    }

    fn line(&mut self, fields: &Fields) {
        for &id in &fields.leading {
            self.single(id);
        }
        if let Some(array) = &fields.array {
            let indices = match array.length {
                Length::Counted(count) => self.indices(count, array.index),
                Length::RestOfLine => Indices {
                    first: 0,
                    last: format!("{}-1", self.names[array.tally]),
                },
            };
            self.array(array.element, indices);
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

    /// The integers among those, and the lengths of the words.
    fn integers_before(&self, id: Id) -> Vec<String> {
        let integer = |other: Id| match self.domains[other].kind {
            Kind::Integer => Some(self.names[other].clone()),
            Kind::Word { .. } => Some(format!("len({})", self.names[other])),
            _ => None,
        };
        let singles = self.singles_before(id).into_iter();
        singles.filter_map(integer).collect()
    }

    /// The last of `count` indices that start from 0.
    fn last(&self, count: Count) -> String {
        match count {
            Count::Linear { times, of, plus } => {
                let plus = plus - 1;
                spell::count(Count::Linear { times, of, plus }, self.names)
            }
            _ => format!("{}-1", spell::count(count, self.names)),
        }
    }

    fn indices(&self, count: Count, index: Id) -> Indices {
        if self.evidence.is_read(index, self.domains) {
            let last = spell::count(count, self.names);
            Indices { first: 1, last }
        } else {
            let last = self.last(count);
            Indices { first: 0, last }
        }
    }
}

/// How one integer may stand to another beside it.
fn relations(a: &str, b: &str) -> [String; 9] {
    [
        format!("{a} != {b}"),
        format!("{a} <= {b}"),
        format!("{a} >= {b}"),
        format!("{a} < {b}"),
        format!("{a} > {b}"),
        format!("{a} != 0 or {b} != 0"),
        format!("gcd({a}, {b}) == 1"),
        format!("{b} == {a}"),
        format!("{b} == {a} + 1"),
    ]
}

/// How an integer may be bounded by an earlier `size`, in ways that the files' extremes do not show.
fn bounds(value: &str, size: &str) -> [String; 8] {
    [
        format!("{value} <= {size}"),
        format!("{value} < {size}"),
        format!("-{size} <= {value}"),
        format!("2 * {value} <= {size}"),
        format!("{value} <= 2 * {size}"),
        format!("{value} <= 4 * {size}"),
        format!("{value} <= {size} * ({size}-1) / 2"),
        format!("{value} < 2^{size}"),
    ]
}
