//! Shapes of graphs that are not trees, on vertices counted from 0.

use super::Parameter;
use super::sequence::distinct;
use super::tree::Edge;
use crate::kit::Rng;
use crate::solve::Interval;
use casewright_validators::Int;
use std::ops::Range;
use strum::{EnumProperty, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumProperty, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum GraphShape {
    Sparse,
    Dense,
    #[strum(props(parameter = "WIDTH"))]
    Grid,
    #[strum(props(parameter = "LENGTH"))]
    Cycle,
    #[strum(props(parameter = "WIDTH"))]
    Layered,
    #[strum(props(parameter = "COUNT"))]
    Components,
}
use GraphShape::*;

impl GraphShape {
    /// The width of a grid or a layer, or the number of components.
    fn measure(parameter: Parameter, vertices: usize) -> usize {
        parameter.count_or(vertices.isqrt(), vertices)
    }

    /// The number of edges that suits the shape, where the recipe leaves it open.
    pub(crate) fn natural_size(self, parameter: Parameter, vertices: usize) -> usize {
        let width = Self::measure(parameter, vertices);
        match self {
            Sparse => vertices + vertices / 10,
            Dense => vertices.saturating_mul(vertices),
            Grid => vertices - vertices.div_ceil(width) + vertices.saturating_sub(width),
            Cycle => vertices,
            Layered | Components => self.capacity(parameter, vertices).min(2 * vertices),
        }
    }

    /// Whether an edge added at random would spoil the shape.
    pub(crate) fn is_closed(self) -> bool {
        matches!(self, Layered | Components)
    }

    /// At most `count` different edges that give a graph its shape.
    pub(crate) fn edges(
        self,
        parameter: Parameter,
        vertices: usize,
        count: usize,
        rng: &mut Rng,
    ) -> Vec<Edge> {
        let edge = |from: usize, to: usize| (from as u32, to as u32);
        match self {
            Sparse => Vec::new(),
            Dense => {
                let up_to = |to| (0..to).map(move |from| edge(from, to));
                (1..vertices).flat_map(up_to).take(count).collect()
            }
            Grid => {
                let width = Self::measure(parameter, vertices);
                let up_to = |cell: usize| {
                    let left = (!cell.is_multiple_of(width)).then(|| cell - 1);
                    let before = left.into_iter().chain(cell.checked_sub(width));
                    before.map(move |other| edge(other, cell))
                };
                (1..vertices).flat_map(up_to).take(count).collect()
            }
            Cycle => {
                let length = parameter.count_or(vertices, vertices.min(count));
                let ring = (0..length).map(|vertex| edge(vertex, (vertex + 1) % length));
                let tail = (length..vertices).map(|vertex| edge(vertex - 1, vertex));
                ring.chain(tail).take(count).collect()
            }
            Layered | Components => self.between_partners(parameter, vertices, count, rng),
        }
    }

    /// The lower vertices that a closed shape lets `vertex` have edges from.
    fn partners(self, parameter: Parameter, vertices: usize, vertex: usize) -> Range<usize> {
        let measure = Self::measure(parameter, vertices);
        if self == Components {
            let component = vertex * measure / vertices;
            return (component * vertices).div_ceil(measure)..vertex;
        }
        // The first layer is a single source.
        let start = |layer: usize| layer.checked_sub(1).map_or(0, |full| full * measure + 1);
        let layer = vertex.div_ceil(measure);
        start(layer.saturating_sub(1))..start(layer)
    }

    fn capacity(self, parameter: Parameter, vertices: usize) -> usize {
        let partners = |vertex| self.partners(parameter, vertices, vertex).len();
        (0..vertices).map(partners).sum()
    }

    /// One edge into each vertex that can have one, then others that the shape allows.
    fn between_partners(
        self,
        parameter: Parameter,
        vertices: usize,
        count: usize,
        rng: &mut Rng,
    ) -> Vec<Edge> {
        let partners = |vertex| self.partners(parameter, vertices, vertex);
        let mut edges: Vec<Edge> = Vec::new();
        // The other edges are numbered, and each entry says how many come before its own.
        let mut others_before = Vec::new();
        let mut others = 0;
        for vertex in (0..vertices).filter(|&vertex| !partners(vertex).is_empty()) {
            let range = partners(vertex);
            edges.push((rng.range(range.start..=range.end - 1) as u32, vertex as u32));
            others_before.push(others);
            others += range.len() - 1;
        }
        let wanted = count.saturating_sub(edges.len()).min(others);
        for number in distinct(wanted, Interval::new(0, others as Int - 1), rng) {
            let index = others_before.partition_point(|&before| before <= number as usize) - 1;
            let (taken, vertex) = edges[index];
            let other =
                (partners(vertex as usize).start + number as usize - others_before[index]) as u32;
            edges.push((other + u32::from(other >= taken), vertex));
        }
        edges.truncate(count);
        edges
    }
}

/// An order that the edges follow, as far as their cycles allow.
pub(crate) fn topological_ranks(vertices: usize, rows: &[Option<Edge>]) -> Vec<u32> {
    let mut entering = vec![Vec::new(); vertices];
    for &(from, to) in rows.iter().flatten() {
        entering[to as usize].push(from as usize);
    }
    let mut ranks = vec![0; vertices];
    let mut met = vec![false; vertices];
    let mut meet = |vertex: usize| (!std::mem::replace(&mut met[vertex], true)).then_some(vertex);
    let mut next = 0;
    for start in 0..vertices {
        let mut stack = Vec::from_iter(meet(start));
        while let Some(&vertex) = stack.last() {
            if let Some(earlier) = entering[vertex].pop() {
                stack.extend(meet(earlier));
            } else {
                ranks[vertex] = next;
                next += 1;
                stack.pop();
            }
        }
    }
    ranks
}
