//! Completes any list of edges to a graph that meets a format's conditions.

use super::{Builder, Obstacle, Step};
use crate::kit::Rng;
use crate::recipe::Shuffle;
use crate::shapes::graph::topological_ranks;
use crate::shapes::tree::{Edge, uniform_tree};
use crate::shapes::{Parameter, Shape};
use casewright_validators::tree::{Expr, Graph, Operator, Table};
use casewright_validators::{Components, Int};
use std::collections::HashSet;

const MAX_VERTICES: Int = 100_000_000;

impl Builder<'_> {
    /// The two columns of ends.
    pub(super) fn edges(
        &mut self,
        table: &Table,
        graph: Graph,
        count: usize,
    ) -> Step<[Vec<Int>; 2]> {
        let (low, high) = self.bounds(&table.columns[0])?;
        let (name, setting) = (
            &self.plan.format.names[table.slot],
            &self.plan.settings[table.slot],
        );
        let ends = [0, 1].map(|end| Box::new(Expr::Number(table.columns[end].slot)));
        let rising = self.plan.conditions.on_number[table.columns[1].slot].contains(&Expr::Binary(
            Operator::Less,
            ends[0].clone(),
            ends[1].clone(),
        ));
        // Under the rule u < v there are no loops, and an edge has only one direction to take.
        let graph = match graph {
            Graph {
                simple: true,
                directed: true,
                ..
            } if rising => Graph {
                directed: false,
                acyclic: false,
                ..graph
            },
            Graph {
                simple: false,
                acyclic: false,
                ..
            } if rising => Graph {
                directed: true,
                acyclic: true,
                ..graph
            },
            _ => graph,
        };
        let vertices = (high - low + 1).max(0);
        if vertices > MAX_VERTICES {
            return Err(Obstacle(format!(
                "{name} would have more than {MAX_VERTICES} vertices"
            )));
        }
        let vertices = vertices as usize;
        if count > capacity(graph, vertices) || (graph.connected && count + 1 < vertices) {
            return Err(Obstacle(format!(
                "{name} cannot have {count} edges on {vertices} vertices"
            )));
        }
        let shaped = match setting.shape {
            Some(Shape::Tree(shape)) => {
                shape.edges(Parameter::default(), vertices, count, self.rng)
            }
            Some(Shape::Graph(shape)) => {
                shape.edges(Parameter::default(), vertices, count, self.rng)
            }
            _ => Vec::new(),
        };
        let mut rows: Vec<_> = shaped.into_iter().map(Some).collect();
        rows.resize(count, None);
        let mut edges = Completion::new(graph, vertices, &rows).complete(rows, self.rng);
        let unshaped = setting.shape.is_none();
        let shuffle = setting.shuffle.unwrap_or(Shuffle::new(unshaped, unshaped));
        if shuffle.labels {
            let mut labels: Vec<_> = (0..vertices as u32).collect();
            self.rng.shuffle(&mut labels);
            edges
                .iter_mut()
                .for_each(|edge| *edge = (labels[edge.0 as usize], labels[edge.1 as usize]));
        }
        if shuffle.edges {
            self.rng.shuffle(&mut edges);
            let reversible = !(graph.directed && (graph.acyclic || graph.simple));
            edges
                .iter_mut()
                .filter(|_| reversible && self.rng.chance(50))
                .for_each(|edge| *edge = (edge.1, edge.0));
        }
        edges
            .iter_mut()
            .filter(|edge| rising && edge.0 > edge.1)
            .for_each(|edge| *edge = (edge.1, edge.0));
        Ok(edges
            .into_iter()
            .map(|(from, to)| (low + Int::from(from), low + Int::from(to)))
            .unzip()
            .into())
    }
}

fn capacity(graph: Graph, vertices: usize) -> usize {
    let others = vertices.saturating_sub(1);
    match graph {
        Graph {
            acyclic: true,
            directed: false,
            ..
        } => others,
        Graph {
            simple: true,
            directed: true,
            acyclic: false,
            ..
        } => vertices * others,
        Graph { simple: true, .. } => vertices * others / 2,
        _ if vertices < 1 + usize::from(graph.acyclic) => 0,
        _ => usize::MAX,
    }
}

struct Completion {
    graph: Graph,
    vertices: usize,
    components: Components,
    /// Edges that may still be spent without joining two components.
    spare: usize,
    taken: HashSet<Edge>,
    /// For a DAG, each vertex's place in a topological order.
    ranks: Vec<u32>,
}

impl Completion {
    fn new(graph: Graph, vertices: usize, rows: &[Option<Edge>]) -> Self {
        let spare = match graph {
            Graph {
                acyclic: true,
                directed: false,
                ..
            } => 0,
            Graph {
                connected: true, ..
            } => rows.len() - vertices.saturating_sub(1),
            _ => rows.len(),
        };
        let ranks = if graph.directed && graph.acyclic {
            topological_ranks(vertices, rows)
        } else {
            Vec::new()
        };
        Self {
            graph,
            vertices,
            components: Components::new(vertices),
            spare,
            taken: HashSet::new(),
            ranks,
        }
    }

    /// Takes an edge into the graph if the conditions allow, turning it round if a DAG needs that.
    fn admit(&mut self, (from, to): Edge) -> Option<Edge> {
        let backwards =
            !self.ranks.is_empty() && self.ranks[from as usize] > self.ranks[to as usize];
        let edge = if backwards { (to, from) } else { (from, to) };
        let joins = self.components.root(from) != self.components.root(to);
        if !joins && (self.spare == 0 || (from == to && (self.graph.simple || self.graph.acyclic)))
        {
            return None;
        }
        // With nothing to spare, every edge joins two components and so cannot be a repeat.
        let key = if self.graph.directed {
            edge
        } else {
            (from.min(to), from.max(to))
        };
        if self.graph.simple && self.spare > 0 && !self.taken.insert(key) {
            return None;
        }
        self.components.join(from, to);
        self.spare -= usize::from(!joins);
        Some(edge)
    }

    fn complete(mut self, mut rows: Vec<Option<Edge>>, rng: &mut Rng) -> Vec<Edge> {
        rows.iter_mut()
            .for_each(|row| *row = row.and_then(|edge| self.admit(edge)));
        let (vertices, count) = (self.vertices, rows.len());
        let mut offers = Vec::new();
        if rows.contains(&None)
            && self.graph.simple
            && self.spare > 0
            && count > capacity(self.graph, vertices) / 2
        {
            // Random pairs would mostly be taken already.
            offers.extend(
                (0..vertices as u32)
                    .flat_map(|from| (0..vertices as u32).map(move |to| (from, to))),
            );
            rng.shuffle(&mut offers);
        } else if rows.contains(&None) && (self.graph.connected || self.spare == 0) {
            offers = uniform_tree(vertices, rng);
            rng.shuffle(&mut offers);
        }
        let mut next = || loop {
            let offer = offers
                .pop()
                .unwrap_or_else(|| (rng.below(vertices) as u32, rng.below(vertices) as u32));
            if let Some(edge) = self.admit(offer) {
                return edge;
            }
        };
        rows.into_iter()
            .map(|row| row.unwrap_or_else(&mut next))
            .collect()
    }
}
