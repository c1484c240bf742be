//! Completes the edges of a shape to a graph that has the format's properties.

use super::builder::{Builder, Obstacle, Step};
use crate::expr::{binary, half, minus, times};
use crate::kit::Rng;
use crate::recipe::Shuffle;
use crate::rules::EdgeRules;
use crate::sample::{PartialGraph, all_pairs, check_kept, labelled, relabel, shuffled_vertices};
use crate::shapes::tree::{Edge, uniform_tree};
use crate::shapes::{Parameter, Shape};
use casewright_validators::format::{Expr, Operator, Table};
use casewright_validators::{InputFormat, Int};

impl Builder<'_> {
    /// The two columns of ends.
    pub(super) fn edges(&mut self, table: &Table, count: usize) -> Step<[Vec<Int>; 2]> {
        let (low, high) = self.bounds(&table.columns[0])?;
        let name = &self.plan.format.names[table.slot];
        let setting = &self.plan.settings[table.slot];
        let [from, to] = [0, 1].map(|end| table.columns[end].slot);
        let rising = binary(&Expr::Number(from), Operator::Less, &Expr::Number(to));
        let is_rising = self.plan.conditions.on_number[to].contains(&rising);
        let mut rules = EdgeRules::of(table);
        // Under the rule u < v there are no loops, and an edge has only one direction to take.
        if is_rising && rules.simple && rules.directed {
            rules.directed = false;
            rules.acyclic = false;
        } else if is_rising && !rules.simple && !rules.acyclic {
            rules.directed = true;
            rules.acyclic = true;
            rules.loopless = true;
        }
        let vertices = (high - low + 1).max(0);
        check_kept(name, vertices)?;
        let most = match capacity(&rules, &Expr::Literal(vertices)) {
            _ if vertices == 0 => 0,
            Some(Expr::Literal(most)) => most as usize,
            _ => usize::MAX,
        };
        let vertices = vertices as usize;
        if count > most || (rules.connected && count + 1 < vertices) {
            return Err(Obstacle::EdgeCount(name.clone(), count, vertices));
        }
        let parameter = Parameter::default();
        let shaped = match setting.shape {
            Some(Shape::Tree(shape)) => shape.edges(parameter, vertices, count, self.rng),
            Some(Shape::Graph(shape)) => shape.edges(parameter, vertices, count, self.rng),
            _ => Vec::new(),
        };
        let mut rows: Vec<_> = shaped.into_iter().map(Some).collect();
        rows.resize(count, None);
        let mut edges = complete(&rules, vertices, rows, count > most / 2, self.rng);
        let usual = Shuffle::usual(setting.shape.is_some());
        let shuffle = setting.shuffle.unwrap_or(usual);
        if shuffle.shuffles_labels() {
            relabel(&mut edges, &shuffled_vertices(vertices, self.rng));
        }
        if shuffle.shuffles_edges() {
            self.rng.shuffle(&mut edges);
        }
        let keeps_directions = rules.directed && (rules.acyclic || rules.simple);
        for (from, to) in &mut edges {
            if shuffle.shuffles_edges() && !keeps_directions && self.rng.chance(50) {
                std::mem::swap(from, to);
            }
            if is_rising && from > to {
                std::mem::swap(from, to);
            }
        }
        Ok(labelled(edges, low))
    }
}

/// The most edges that a graph can have, if its properties limit them.
pub(super) fn capacity(rules: &EdgeRules, vertices: &Expr) -> Option<Expr> {
    let others = minus(vertices, 1);
    let ordered_pairs = times(vertices, &others);
    match rules.simple {
        _ if rules.is_forest() => Some(others),
        true if rules.directed && !rules.acyclic => Some(ordered_pairs),
        true => Some(half(&ordered_pairs)),
        false if rules.acyclic => Some(times(&others, InputFormat::MAX_COUNT)),
        false => None,
    }
}

/// Keeps the rows that will do, and finds an edge for each of the others.
fn complete(
    rules: &EdgeRules,
    vertices: usize,
    mut rows: Vec<Option<Edge>>,
    is_dense: bool,
    rng: &mut Rng,
) -> Vec<Edge> {
    let mut graph = PartialGraph::new(rules, vertices, None, &rows, rng);
    for row in &mut rows {
        *row = row.and_then(|edge| admit(&mut graph, edge));
    }
    let is_incomplete = rows.contains(&None);
    let mut offers = Vec::new();
    if is_incomplete && is_dense && rules.simple && graph.spare > 0 {
        // Random pairs would mostly be taken already.
        offers = all_pairs(vertices);
    } else if is_incomplete && (rules.connected || graph.spare == 0) {
        offers = uniform_tree(vertices, rng);
    }
    rng.shuffle(&mut offers);
    let mut next = || loop {
        let any_pair = || (rng.below(vertices) as u32, rng.below(vertices) as u32);
        if let Some(edge) = admit(&mut graph, offers.pop().unwrap_or_else(any_pair)) {
            return edge;
        }
    };
    let rows = rows.into_iter();
    rows.map(|row| row.unwrap_or_else(&mut next)).collect()
}

/// Takes an edge into the graph if the properties allow, turning it round if a DAG needs that.
fn admit(graph: &mut PartialGraph<'_>, edge: Edge) -> Option<Edge> {
    let edge = graph.forced(edge).unwrap_or(edge);
    graph.add(edge).then_some(edge)
}
