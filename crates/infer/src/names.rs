//! Names variables as a statement would: `N` for the first size, `a` for an array, `u` and `v` for the ends of an edge.

use super::guess::{Domain, Evidence, Kind};
use super::measure::{Fields, Id, Node, Role, Table};
use super::structure::{Ending, Length};
use std::collections::HashSet;

const SIZES: &[&str] = &["N", "M", "K", "L", "P"];
const VALUES: &[&str] = &["A", "B", "C", "D", "E", "F"];
const ARRAYS: &[&str] = &["a", "b", "c", "d", "e", "f"];
const COLUMNS: &[&str] = &["x", "y", "z", "w", "p", "q"];
const WORDS: &[&str] = &["s", "t"];
const INDICES: &[&str] = &["i", "j", "k"];

/// Every name is unique, so that a recipe or a constraint means one variable.
#[derive(Clone)]
pub(super) struct Names {
    of: Vec<String>,
    taken: HashSet<String>,
}

impl std::ops::Index<Id> for Names {
    type Output = String;

    fn index(&self, id: Id) -> &String {
        &self.of[id]
    }
}

impl Names {
    pub(super) fn new(evidence: Evidence<'_>, domains: &[Domain]) -> Self {
        let names = Self {
            of: vec![String::new(); domains.len()],
            taken: HashSet::new(),
        };
        let mut namer = Namer {
            names,
            evidence,
            domains,
        };
        namer.special_counts(&evidence.survey.nodes);
        namer.nodes(&evidence.survey.nodes, 0);
        namer.names
    }

    /// The first free name of `choices`, and after those `x2`, `y2` and so on.
    pub(super) fn fresh(&mut self, choices: &[&str]) -> String {
        let mut round = 1;
        loop {
            let suffix = if round == 1 {
                String::new()
            } else {
                round.to_string()
            };
            for choice in choices {
                let name = format!("{choice}{suffix}");
                if self.taken.insert(name.clone()) {
                    return name;
                }
            }
            round += 1;
        }
    }
}

struct Namer<'a> {
    names: Names,
    evidence: Evidence<'a>,
    domains: &'a [Domain],
}

impl Namer<'_> {
    fn give(&mut self, id: Id, choices: &[&str]) {
        if self.names.of[id].is_empty() {
            self.names.of[id] = self.names.fresh(choices);
        }
    }

    /// `T` for cases and `Q` for queries, which are declared before what they count is met.
    fn special_counts(&mut self, nodes: &[Node]) {
        for node in nodes {
            let Node::Block(block) = node else { continue };
            let count = match block.ending {
                Ending::Counted(count) => count.operands().next(),
                _ => Some(block.tally),
            };
            match (count, &block.body[..]) {
                (Some(id), _) if block.is_cases => self.give(id, &["T"]),
                (Some(id), [Node::Choose(_)]) => self.give(id, &["Q"]),
                _ => {}
            }
            self.special_counts(&block.body);
        }
    }

    fn nodes(&mut self, nodes: &[Node], depth: usize) {
        // Only one index of each depth is in scope at a time.
        let index = INDICES[depth.min(INDICES.len() - 1)].repeat(1 + depth / INDICES.len());
        for node in nodes {
            match node {
                Node::Line(fields) => self.fields(fields, &index),
                Node::Grid { cell, .. } => self.give(*cell, &["g", "h"]),
                Node::Table(table) => self.table(table, &index),
                Node::Choose(arms) => arms
                    .iter()
                    .for_each(|(_, fields)| self.fields(fields, &index)),
                Node::Block(block) if block.is_cases => self.nodes(&block.body, depth),
                Node::Block(block) => {
                    self.names.of[block.index].clone_from(&index);
                    if !matches!(block.ending, Ending::Counted(_)) {
                        self.give(block.tally, SIZES);
                    }
                    self.nodes(&block.body, depth + 1);
                }
            }
        }
    }

    fn fields(&mut self, fields: &Fields, index: &str) {
        self.values(&fields.leading, index != INDICES[0]);
        if let Some(array) = &fields.array {
            self.names.of[array.index] = index.into();
            if array.length == Length::RestOfLine {
                self.give(array.tally, SIZES);
            }
            self.give(array.element, ARRAYS);
        }
        self.values(&fields.trailing, true);
    }

    fn table(&mut self, table: &Table, index: &str) {
        self.names.of[table.index] = index.into();
        if self.evidence.graph(table).is_some() {
            for (&id, name) in table.columns.iter().zip(["u", "v", "w"]) {
                self.give(id, &[name]);
            }
        }
        self.values(&table.columns, true);
        for &id in table.differences.iter().flatten() {
            if let Role::Difference(of, less) = self.evidence.survey.variables[id].role {
                self.names.of[id] = format!("{}-{}", self.names[of], self.names[less]);
            }
        }
    }

    fn values(&mut self, ids: &[Id], in_row: bool) {
        for (position, &id) in ids.iter().enumerate() {
            let is_floor_of = |other: &Domain| other.low.reads(id);
            if in_row
                && !self.evidence.is_size(id)
                && let Some(&next) = ids.get(position + 1)
                && is_floor_of(&self.domains[next])
            {
                self.give(id, &["l"]);
                self.give(next, &["r"]);
            }
            let choices = match self.domains[id].kind {
                Kind::Word { .. } | Kind::OneOf(_) | Kind::Parts(_) => WORDS,
                _ if self.evidence.is_size(id) => SIZES,
                _ if in_row => COLUMNS,
                _ if self.bounds_lists(id) => SIZES,
                _ => VALUES,
            };
            self.give(id, choices);
        }
    }

    fn bounds_lists(&self, id: Id) -> bool {
        let variables = self.evidence.survey.variables.iter().zip(self.domains);
        let mut lists =
            variables.filter(|(variable, _)| variable.role != Role::Single || variable.depth > 0);
        lists.any(|(_, domain)| domain.high.reads(id))
    }
}
