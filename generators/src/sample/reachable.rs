//! `reachable from`: turns the edges of a connected graph so that they lead away from the root.

use super::Sampler;
use super::failure::Step;
use crate::rules::EdgeRules;
use crate::shapes::tree::Edge;
use casewright_validators::format::{Order, Property, Table};
use std::collections::VecDeque;

impl Sampler<'_> {
    /// Edges that reach every vertex already stay as they are.
    pub(super) fn reach_from_root(
        &mut self,
        table: &Table,
        rules: &EdgeRules,
        edges: &mut [Edge],
    ) -> Step {
        let Some(root) = table.properties.limit(Property::Reachable) else {
            return Ok(());
        };
        let labels = self.bounds(&table.columns[0])?;
        let root = self.evaluate(root)?;
        let vertices = labels.size() as usize;
        let start = (root - labels.low) as usize;
        let is_directed = table.properties.has(Property::Directed);
        if labels.contains(root) && (!is_directed || lead_away(rules, edges, vertices, start)) {
            return Ok(());
        }
        let name = &self.job.format.names[table.slot];
        let why = format_args!("no graph {name} that keeps its rules is reachable from {root}");
        self.stuck(&[table.columns[0].slot], why)
    }
}

/// False if the rules let no edge leave `root` for some of the vertices.
fn lead_away(rules: &EdgeRules, edges: &mut [Edge], vertices: usize, root: usize) -> bool {
    let (ranks, against) = walk(edges, vertices, root);
    if against.is_empty() {
        return true;
    }
    let ranked = |(from, to): Edge| (ranks[from as usize], ranks[to as usize]);
    if let Some(orientation) = rules.orientation {
        // The labels decide the directions, so it is the labels that have to change.
        let label = |rank: u32| match orientation {
            Order::Ascending => rank,
            Order::Descending => vertices as u32 - 1 - rank,
        };
        for edge in edges {
            let (from, to) = ranked(*edge);
            *edge = (label(from.min(to)), label(from.max(to)));
        }
        return label(0) as usize == root;
    }
    let is_backward = |row: &usize| matches!(ranked(edges[*row]), (from, to) if from > to);
    let turned = match rules.acyclic {
        true => (0..edges.len()).filter(is_backward).collect(),
        false => against,
    };
    for row in turned {
        edges[row] = (edges[row].1, edges[row].0);
    }
    true
}

/// Each vertex's place in a walk from `root`, and the rows that it takes against their direction.
/// It takes one only when no other leads on, so turning it round repeats no edge. O(n + m).
fn walk(edges: &[Edge], vertices: usize, root: usize) -> (Vec<u32>, Vec<usize>) {
    const UNREACHED: u32 = u32::MAX;
    let mut leaving = vec![Vec::new(); vertices];
    let mut entering = vec![Vec::new(); vertices];
    for (row, &(from, to)) in edges.iter().enumerate() {
        leaving[from as usize].push(to as usize);
        entering[to as usize].push(row);
    }
    let mut ranks = vec![UNREACHED; vertices];
    let mut reached = 0;
    let mut ahead = vec![root];
    let mut behind = VecDeque::new();
    let mut against = Vec::new();
    loop {
        if let Some(vertex) = ahead.pop() {
            if ranks[vertex] == UNREACHED {
                ranks[vertex] = reached;
                reached += 1;
                ahead.extend(&leaving[vertex]);
                behind.extend(entering[vertex].iter().copied());
            }
        } else if let Some(row) = behind.pop_front() {
            let from = edges[row].0 as usize;
            if ranks[from] == UNREACHED {
                against.push(row);
                ahead.push(from);
            }
        } else {
            return (ranks, against);
        }
    }
}
