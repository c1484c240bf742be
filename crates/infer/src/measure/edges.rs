//! What holds of the first two columns of a table, taken as the edges of a graph.

use super::Id;
use super::values::MAX_CHECKED;
use casewright_validators::{Components, Int, has_directed_cycle};

/// What has turned up in any table so far.
#[derive(Default)]
pub(crate) struct Edges {
    /// The columns could be vertices. The other flags mean nothing without this one.
    pub(crate) are_vertices: bool,
    pub(crate) has_loops: bool,
    /// An edge occurs twice, with `u v` and `v u` as different edges.
    pub(crate) repeats_arcs: bool,
    pub(crate) repeats_edges: bool,
    pub(crate) has_cycles: bool,
    pub(crate) has_directed_cycles: bool,
    /// The variables that were the number of vertices in one component.
    pub(crate) spanned: Vec<Id>,
    /// How many loops and repeated edges chance would have made by now.
    pub(crate) expected_loops: f64,
    pub(crate) expected_repeats: f64,
    edges: Vec<(u32, u32)>,
}

impl Edges {
    pub(super) fn new(in_scope: &[Id], width: usize) -> Self {
        Self {
            are_vertices: width >= 2,
            spanned: in_scope.to_vec(),
            ..Self::default()
        }
    }

    pub(super) fn add(&mut self, from: Int, to: Int) {
        let has_room = self.are_vertices && self.edges.len() < MAX_CHECKED;
        match (from.try_into(), to.try_into()) {
            (Ok(from), Ok(to)) if has_room => self.edges.push((from, to)),
            _ => self.are_vertices = false,
        }
    }

    pub(super) fn end_table(&mut self, current: &[Int]) {
        let mut edges = std::mem::take(&mut self.edges);
        let largest = edges.iter().map(|&(from, to)| from.max(to)).max();
        let largest = largest.unwrap_or(0) as usize;
        // Vertices are counted by some value, so anything above them all is a coordinate or a weight.
        self.are_vertices &= current.iter().any(|&value| value >= largest as Int);
        if !self.are_vertices {
            return;
        }
        let density = edges.len() as f64 / largest.max(1) as f64;
        self.expected_loops += density;
        self.expected_repeats += density * density / 2.0;
        self.has_loops |= edges.iter().any(|(from, to)| from == to);
        self.find_repeats(&mut edges);
        if self.has_cycles && self.has_directed_cycles && self.spanned.is_empty() {
            return;
        }
        let vertices = match largest > 4 * edges.len() {
            true => renumber(&mut edges),
            false => largest + 1,
        };
        let mut components = Components::new(vertices);
        let joins = edges.iter().filter(|it| components.join(it.0, it.1));
        let joins = joins.count();
        let has_cycle = joins < edges.len();
        self.has_cycles |= has_cycle;
        self.spanned.retain(|&id| current[id] == joins as Int + 1);
        if has_cycle && !self.has_directed_cycles {
            let widen = |&(from, to): &(u32, u32)| (Int::from(from), Int::from(to));
            let (from, to): (Vec<_>, Vec<_>) = edges.iter().map(widen).unzip();
            self.has_directed_cycles = has_directed_cycle([&from, &to], (0, vertices as Int));
        }
    }

    fn find_repeats(&mut self, edges: &mut [(u32, u32)]) {
        if self.repeats_arcs {
            return;
        }
        let undirected = |&(from, to): &(u32, u32)| (from.min(to), from.max(to));
        edges.sort_unstable_by_key(|edge| (undirected(edge), edge.0));
        for pair in edges.windows(2) {
            self.repeats_arcs |= pair[0] == pair[1];
            self.repeats_edges |= undirected(&pair[0]) == undirected(&pair[1]);
        }
    }
}

/// Numbers the vertices that have edges from 0, and returns how many they are.
fn renumber(edges: &mut [(u32, u32)]) -> usize {
    let mut vertices: Vec<_> = edges.iter().flat_map(|&(from, to)| [from, to]).collect();
    vertices.sort_unstable();
    vertices.dedup();
    for end in edges.iter_mut().flat_map(|(from, to)| [from, to]) {
        *end = vertices.partition_point(|vertex| vertex < end) as u32;
    }
    vertices.len()
}
