//! What the edges of a graph must be, from its properties and from rules on the two ends.

use super::collect::{Collector, Fact};
use super::linear::Linear;
use crate::expr::{at_most, binary, plus, range_size, times};
use casewright_validators::InputFormat;
use casewright_validators::format::{Expr, Operator, Property, Slot, Table};

/// Which end of every edge is the smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Orientation {
    Rising,
    Falling,
}

/// The properties of a graph, with what rules add to them.
#[derive(Clone, Debug)]
pub(crate) struct EdgeRules {
    pub(crate) directed: bool,
    pub(crate) simple: bool,
    pub(crate) loopless: bool,
    pub(crate) acyclic: bool,
    pub(crate) connected: bool,
    pub(crate) bipartite: bool,
    pub(crate) degree: Option<Expr>,
    pub(crate) orientation: Option<Orientation>,
    /// The number of vertices.
    pub(crate) vertices: Expr,
    /// The most edges that it can have.
    pub(crate) capacity: Expr,
}

impl EdgeRules {
    pub(crate) fn of(table: &Table) -> Self {
        let has = |property| table.properties.has(property);
        let no_loops = [
            Property::Loopless,
            Property::Simple,
            Property::Acyclic,
            Property::Bipartite,
        ];
        Self {
            directed: has(Property::Directed),
            simple: has(Property::Simple),
            loopless: no_loops.into_iter().any(has),
            acyclic: has(Property::Acyclic),
            connected: has(Property::Connected) || has(Property::Reachable),
            bipartite: has(Property::Bipartite),
            degree: table
                .properties
                .limit(Property::Degree)
                .map(|limit| limit.expr.clone()),
            orientation: None,
            vertices: range_size(&table.columns[0].low.expr, &table.columns[0].high.expr),
            capacity: Expr::Literal(InputFormat::MAX_COUNT),
        }
    }

    pub(crate) fn is_forest(&self) -> bool {
        self.acyclic && !self.directed
    }

    /// Takes on a condition that only compares the two ends. False for any other.
    fn absorb(&mut self, condition: &Expr, ends: [Slot; 2]) -> bool {
        let [from, to] = ends.map(Expr::Number);
        let differ = [
            binary(&from, Operator::NotEqual, &to),
            binary(&to, Operator::NotEqual, &from),
        ];
        if differ.contains(condition) {
            self.loopless = true;
            return true;
        }
        let (Some(mut slack), None) = (Linear::slack(condition), self.orientation) else {
            return false;
        };
        self.orientation = match (slack.take(&from), slack.take(&to), slack.fixed()) {
            (-1, 1, Some(-1 | 0)) => Some(Orientation::Rising),
            (1, -1, Some(-1 | 0)) => Some(Orientation::Falling),
            _ => return false,
        };
        self.loopless |= slack.constant < 0;
        // An edge has only one direction to take, and no directed cycle can form.
        self.acyclic = self.is_forest();
        self.directed = false;
        true
    }

    fn find_capacity(&mut self) {
        let vertices = &binary(&self.vertices, Operator::Max, &Expr::Literal(0));
        let half = |expr: &Expr| binary(expr, Operator::Divide, &Expr::Literal(2));
        let others = binary(&plus(vertices, -1), Operator::Max, &Expr::Literal(0));
        let mut limits = vec![times(
            if self.loopless { &others } else { vertices },
            &self.capacity,
        )];
        if self.is_forest() {
            limits.push(others.clone());
        } else if self.simple {
            let pairs = match self.bipartite {
                true => half(&half(&times(vertices, vertices))),
                false => half(&times(vertices, &others)),
            };
            let directions = if self.directed && !self.acyclic { 2 } else { 1 };
            limits.push(times(&pairs, &Expr::Literal(directions)));
        }
        limits.extend(self.degree.iter().map(|degree| match self.bipartite {
            true => times(&half(vertices), degree),
            false => half(&times(vertices, degree)),
        }));
        let least = |least: Expr, limit: &Expr| binary(&least, Operator::Min, limit);
        self.capacity = limits[1..].iter().fold(limits[0].clone(), least);
    }
}

impl Collector<'_, '_> {
    pub(super) fn find_edge_rules(&mut self, list: usize) {
        let owner = self.lists[list].clone();
        let Some(table) = owner.table.filter(|table| table.graph) else {
            return;
        };
        let mut rules = EdgeRules::of(table);
        let ends = [0, 1].map(|end| table.columns[end].slot);
        self.entries.retain(|entry| match &entry.fact {
            Fact::Holds(claim) if entry.path == owner.path && claim.guards.is_empty() => {
                !rules.absorb(&claim.expr, ends)
            }
            _ => true,
        });
        rules.find_capacity();
        let format = self.format;
        let count = &table.span.length;
        let name = &format.names[table.slot];
        self.at(owner.outside(), owner.end, |collector| {
            let mut words: Vec<_> = table.properties.iter().map(Property::keyword).collect();
            if rules.loopless && words.is_empty() {
                words.push("loopless");
            }
            let limit = || {
                format!(
                    "{name} ({}) must have room for {} edges",
                    words.join(", "),
                    count.text
                )
            };
            collector.limit(at_most(&count.expr, &rules.capacity), limit);
            if rules.connected {
                let words = || format!("{} edges must connect {name}", count.text);
                collector.limit(at_most(&plus(&rules.vertices, -1), &count.expr), words);
            }
        });
        self.list_rules[owner.key].edges = Some(rules);
    }
}
