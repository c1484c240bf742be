//! Names variables as a statement would: `N` for the first size, `a` for an array, `u` and `v` for the ends of an edge.
//! Counts and bounds become formulas over those names.

use super::guess::{Domain, Kind, Limit};
use super::measure::{Fields, Id, Node, Part, Role, Survey, Table};
use super::statement::Label;
use super::structure::Count;
use casewright_validators::Syntax;
use casewright_validators::format::{Fold, Operator};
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
    roles: Vec<Role>,
    taken: HashSet<String>,
}

impl std::ops::Index<Id> for Names {
    type Output = String;

    fn index(&self, id: Id) -> &String {
        &self.of[id]
    }
}

impl Names {
    pub(super) fn new(survey: &Survey, domains: &[Domain], labels: &[Option<Label>]) -> Self {
        let names = Self {
            of: vec![String::new(); domains.len()],
            roles: survey.variables.iter().map(|it| it.role).collect(),
            taken: HashSet::new(),
        };
        let mut namer = Namer {
            names,
            survey,
            domains,
        };
        for (id, label) in labels.iter().enumerate() {
            if let Some(name) = label.as_ref().map(Label::name).filter(|it| !it.is_empty()) {
                namer.give(id, &[&name]);
            }
        }
        namer.special_counts(&survey.nodes);
        namer.nodes(&survey.nodes, 0);
        namer.names
    }

    /// The first free name of `choices`, and after those `x2`, `y2` and so on.
    pub(super) fn fresh(&mut self, choices: &[&str]) -> String {
        let numbered = (2..).flat_map(|round| choices.iter().map(move |it| format!("{it}{round}")));
        let mut names = choices.iter().map(|it| it.to_string()).chain(numbered);
        let free = names.find(|name| self.taken.insert(name.clone()));
        free.expect("the names never end")
    }

    /// The name of the number or mark at this position within the token `id`.
    pub(super) fn part(&self, id: Id, position: usize, part: &Part) -> String {
        let number = position / 2 + 1;
        match part {
            Part::AnyMark(_) => format!("{}_mark{number}", self[id]),
            _ => format!("{}_{number}", self[id]),
        }
    }

    /// The name of the `var` that holds the value of `id` from the round before.
    pub(super) fn last(&self, id: Id) -> String {
        format!("last_{}", self[id])
    }

    pub(super) fn value(&self, id: Id) -> Syntax {
        match self.roles[id] {
            Role::Difference(of, less) => self.value(of) - self.value(less),
            _ => Syntax::name(&self[id]),
        }
    }

    /// The cell of a grid that [`over_cells`] is at.
    pub(super) fn cell(&self, grid: Id) -> Syntax {
        let row = self.value(grid).at(Syntax::name("row"));
        row.at(Syntax::name("column"))
    }

    pub(super) fn count(&self, count: Count) -> Syntax {
        let number = |value: i32| Syntax::Number(value.into());
        match count {
            Count::Fixed(count) => number(count),
            Count::Linear { times: 1, of, plus } => self.value(of) + number(plus),
            Count::Linear { times, of, plus } => number(times) * self.value(of) + number(plus),
            Count::Sum(a, b) => self.value(a) + self.value(b),
            Count::Difference(a, b, plus) => self.value(a) - self.value(b) + number(plus),
            Count::Product(a, b) => self.value(a) * self.value(b),
            Count::PowerOfTwo(of, plus) => {
                number(2).join(Operator::Power, self.value(of)) + number(plus)
            }
        }
    }

    pub(super) fn ends(&self, domain: &Domain) -> [Syntax; 2] {
        let end = |limit: &Limit, tightest| {
            let relative = limit.relative.iter();
            let bounds = relative.map(|&(id, plus)| self.value(id) + plus);
            let bounds = bounds.chain(limit.formulas.iter().cloned());
            let bounds = bounds.chain(limit.constant.map(Syntax::Number));
            let joined = bounds.reduce(|a, b| a.join(tightest, b));
            joined.unwrap_or(limit.seen.into())
        };
        let low = end(&domain.low, Operator::Max);
        [low, end(&domain.high, Operator::Min)]
    }
}

/// `body` folded over the cells of a grid of this height and width.
pub(super) fn over_cells(fold: Fold, body: Syntax, [height, width]: &[Syntax; 2]) -> Syntax {
    let row = body.fold(fold, "column", [0.into(), width - 1]);
    row.fold(fold, "row", [0.into(), height - 1])
}

struct Namer<'a> {
    names: Names,
    survey: &'a Survey,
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
            let count = block.ending.count();
            let count = count.map_or(Some(block.tally), |count| count.operands().next());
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
                Node::Grid(_, cell) => self.give(*cell, &["g", "h"]),
                Node::Table(table) => self.table(table, &index),
                Node::Choose(arms) => arms.iter().for_each(|arm| self.fields(&arm.1, &index)),
                Node::Block(block) if block.is_cases => self.nodes(&block.body, depth),
                Node::Block(block) => {
                    self.names.of[block.index].clone_from(&index);
                    if block.ending.count().is_none() {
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
            if array.count.is_none() {
                self.give(array.tally, SIZES);
            }
            self.give(array.element, ARRAYS);
        }
        self.values(&fields.trailing, true);
    }

    fn table(&mut self, table: &Table, index: &str) {
        self.names.of[table.index] = index.into();
        if self.survey.graph(table).is_some() {
            for (&id, name) in table.columns.iter().zip(["u", "v", "w"]) {
                self.give(id, &[name]);
            }
        }
        self.values(&table.columns, true);
    }

    fn values(&mut self, ids: &[Id], in_row: bool) {
        for (position, &id) in ids.iter().enumerate() {
            if in_row
                && !self.survey.is_size(id)
                && let Some(&next) = ids.get(position + 1)
                && self.domains[next].low.reads(id)
            {
                self.give(id, &["l"]);
                self.give(next, &["r"]);
            }
            let choices = match self.domains[id].kind {
                Kind::Word(_) | Kind::OneOf(_) | Kind::Parts(_) => WORDS,
                _ if self.survey.is_size(id) => SIZES,
                _ if in_row => COLUMNS,
                _ if self.bounds_lists(id) => SIZES,
                _ => VALUES,
            };
            self.give(id, choices);
        }
    }

    fn bounds_lists(&self, id: Id) -> bool {
        let variables = self.survey.variables.iter().zip(self.domains);
        let mut lists =
            variables.filter(|(variable, _)| variable.role != Role::Single || variable.depth > 0);
        lists.any(|(_, domain)| domain.high.reads(id))
    }
}
