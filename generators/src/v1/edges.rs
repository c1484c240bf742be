//! Completes the edges of a shape to a graph that has the format's properties.

use super::builder::{Builder, Obstacle, Step};
use crate::expr::binary;
use crate::kit::Rng;
use crate::recipe::Shuffle;
use crate::rules::EdgeRules;
use crate::sample::PartialGraph;
use crate::shapes::tree::{Edge, uniform_tree};
use crate::shapes::{Parameter, Shape};
use casewright_validators::Int;
use casewright_validators::format::{Expr, Operator, Table};

const MAX_VERTICES: usize = 100_000_000;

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
        if vertices > MAX_VERTICES as Int {
            return Err(Obstacle::TooMany(name.clone(), MAX_VERTICES));
        }
        let vertices = vertices as usize;
        if count > capacity(&rules, vertices) || (rules.connected && count + 1 < vertices) {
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
        let mut edges = complete(&rules, vertices, rows, self.rng);
        let shuffle = setting
            .shuffle
            .unwrap_or(Shuffle::usual(setting.shape.is_some()));
        if shuffle.shuffles_labels() {
            let mut labels: Vec<_> = (0..vertices as u32).collect();
            self.rng.shuffle(&mut labels);
            for edge in &mut edges {
                *edge = (labels[edge.0 as usize], labels[edge.1 as usize]);
            }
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
        let labelled = |(from, to): Edge| (low + Int::from(from), low + Int::from(to));
        Ok(edges.into_iter().map(labelled).unzip().into())
    }
}

fn capacity(rules: &EdgeRules, vertices: usize) -> usize {
    let others = vertices.saturating_sub(1);
    if rules.is_forest() {
        others
    } else if rules.simple && rules.directed && !rules.acyclic {
        vertices * others
    } else if rules.simple {
        vertices * others / 2
    } else if vertices == 0 || (rules.acyclic && vertices == 1) {
        0
    } else {
        usize::MAX
    }
}

/// Keeps the rows that will do, and finds an edge for each of the others.
fn complete(
    rules: &EdgeRules,
    vertices: usize,
    mut rows: Vec<Option<Edge>>,
    rng: &mut Rng,
) -> Vec<Edge> {
    let mut graph = PartialGraph::new(rules, vertices, None, &rows, rng);
    for row in &mut rows {
        *row = row.and_then(|edge| admit(&mut graph, edge));
    }
    let is_incomplete = rows.contains(&None);
    let is_dense = rows.len() > capacity(rules, vertices) / 2;
    let mut offers = Vec::new();
    if is_incomplete && is_dense && rules.simple && graph.spare > 0 {
        // Random pairs would mostly be taken already.
        let all = 0..vertices as u32;
        offers.extend(
            all.clone()
                .flat_map(|from| all.clone().map(move |to| (from, to))),
        );
        rng.shuffle(&mut offers);
    } else if is_incomplete && (rules.connected || graph.spare == 0) {
        offers = uniform_tree(vertices, rng);
        rng.shuffle(&mut offers);
    }
    let mut next = || loop {
        let any_pair = || (rng.below(vertices) as u32, rng.below(vertices) as u32);
        if let Some(edge) = admit(&mut graph, offers.pop().unwrap_or_else(any_pair)) {
            return edge;
        }
    };
    rows.into_iter()
        .map(|row| row.unwrap_or_else(&mut next))
        .collect()
}

/// Takes an edge into the graph if the properties allow, turning it round if a DAG needs that.
fn admit(graph: &mut PartialGraph<'_>, edge: Edge) -> Option<Edge> {
    let edge = graph.forced(edge).unwrap_or(edge);
    graph.add(edge).then_some(edge)
}
