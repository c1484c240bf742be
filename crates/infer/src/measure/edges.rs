//! What holds of the first two columns of a table, taken as the edges of a graph.

use super::Id;
use super::values::MAX_CHECKED;
use casewright_validators::{Components, Int};

/// Each flag says that something has held in every table so far.
pub(crate) struct Edges {
    /// The columns could be vertices. The other flags mean nothing without this one.
    pub(crate) are_vertices: bool,
    pub(crate) no_loops: bool,
    /// No edge occurs twice, with `u v` and `v u` as different edges.
    pub(crate) no_repeated_arcs: bool,
    pub(crate) no_repeated_edges: bool,
    pub(crate) no_cycles: bool,
    pub(crate) no_directed_cycles: bool,
    /// The variables that were the number of vertices in one component.
    pub(crate) spanned: Vec<Id>,
    /// How many loops and repeated edges chance would have made by now.
    pub(crate) expected_loops: f64,
    pub(crate) expected_repeats: f64,
    edges: Vec<[u32; 2]>,
}

impl Edges {
    pub(super) fn new(in_scope: &[Id], width: usize) -> Self {
        Self {
            are_vertices: width >= 2,
            no_loops: true,
            no_repeated_arcs: true,
            no_repeated_edges: true,
            no_cycles: true,
            no_directed_cycles: true,
            spanned: in_scope.to_vec(),
            expected_loops: 0.0,
            expected_repeats: 0.0,
            edges: Vec::new(),
        }
    }

    pub(super) fn add(&mut self, ends: [Option<Int>; 2]) {
        match ends.map(|end| u32::try_from(end?).ok()) {
            [Some(from), Some(to)] if self.are_vertices && self.edges.len() < MAX_CHECKED => {
                self.edges.push([from, to]);
            }
            _ => self.are_vertices = false,
        }
    }

    pub(super) fn end_table(&mut self, current: &[Int]) {
        let mut edges = std::mem::take(&mut self.edges);
        let largest = edges
            .iter()
            .flatten()
            .max()
            .map_or(0, |&vertex| vertex as usize);
        // Vertices are counted by some value, so anything above them all is a coordinate or a weight.
        self.are_vertices &= current.iter().any(|&value| value >= largest as Int);
        if !self.are_vertices {
            return;
        }
        let density = edges.len() as f64 / largest.max(1) as f64;
        self.expected_loops += density;
        self.expected_repeats += density * density / 2.0;
        self.no_loops &= edges.iter().all(|[from, to]| from != to);
        self.find_repeats(&mut edges);
        if self.no_cycles || self.no_directed_cycles || !self.spanned.is_empty() {
            let is_sparse = largest > 4 * edges.len();
            let vertices = if is_sparse {
                renumber(&mut edges)
            } else {
                largest + 1
            };
            let mut components = Components::new(vertices);
            let joins = edges
                .iter()
                .filter(|&&[from, to]| components.join(from, to))
                .count();
            self.no_cycles &= joins == edges.len();
            self.spanned.retain(|&id| current[id] == joins as Int + 1);
            self.no_directed_cycles = self.no_directed_cycles && is_acyclic(&mut edges, vertices);
        }
    }

    fn find_repeats(&mut self, edges: &mut [[u32; 2]]) {
        if !self.no_repeated_arcs {
            return;
        }
        let undirected = |&[from, to]: &[u32; 2]| (from.min(to), from.max(to));
        edges.sort_unstable_by_key(|edge| (undirected(edge), edge[0]));
        for pair in edges.windows(2) {
            self.no_repeated_arcs &= pair[0] != pair[1];
            self.no_repeated_edges &= undirected(&pair[0]) != undirected(&pair[1]);
        }
    }
}

/// Numbers the vertices that have edges from 0, and returns how many they are.
fn renumber(edges: &mut [[u32; 2]]) -> usize {
    let mut vertices = edges.as_flattened().to_vec();
    vertices.sort_unstable();
    vertices.dedup();
    for end in edges.as_flattened_mut() {
        *end = vertices.partition_point(|vertex| vertex < end) as u32;
    }
    vertices.len()
}

/// Kahn's algorithm: a graph has no directed cycle if removing sources removes every edge.
fn is_acyclic(edges: &mut [[u32; 2]], vertices: usize) -> bool {
    edges.sort_unstable();
    let mut incoming = vec![0u32; vertices];
    edges.iter().for_each(|&[_, to]| incoming[to as usize] += 1);
    let is_source = |&vertex: &u32| incoming[vertex as usize] == 0;
    let mut sources: Vec<_> = (0..vertices as u32).filter(is_source).collect();
    let mut removed = 0;
    while let Some(source) = sources.pop() {
        let first = edges.partition_point(|&[from, _]| from < source);
        for &[_, to] in edges[first..]
            .iter()
            .take_while(|&&[from, _]| from == source)
        {
            removed += 1;
            incoming[to as usize] -= 1;
            if incoming[to as usize] == 0 {
                sources.push(to);
            }
        }
    }
    removed == edges.len()
}
