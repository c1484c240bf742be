//! Shapes of trees, on vertices counted from 0. Every edge leads to a higher vertex.

use super::Parameter;
use crate::kit::Rng;
use strum::{EnumProperty, IntoStaticStr, VariantArray};

pub(crate) type Edge = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumProperty, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum TreeShape {
    Uniform,
    Path,
    Star,
    #[strum(props(parameter = "SPINE"))]
    Caterpillar,
    Binary,
    #[strum(props(parameter = "REACH"))]
    Deep,
    Shallow,
    #[strum(props(parameter = "HANDLE"))]
    Broom,
    #[strum(props(parameter = "LEGS"))]
    Spider,
    #[strum(serialize = "k-ary", props(parameter = "K"))]
    Complete,
}
use TreeShape::*;

impl TreeShape {
    /// The edges of the tree. All but a uniform one stop after `count` edges.
    pub(crate) fn edges(
        self,
        parameter: Parameter,
        vertices: usize,
        count: usize,
        rng: &mut Rng,
    ) -> Vec<Edge> {
        let size = |default: usize| parameter.count_or(default, vertices);
        let half = size(vertices.div_ceil(2));
        let root = size(vertices.isqrt());
        let parent: &mut dyn FnMut(usize) -> usize = match self {
            Uniform => return uniform_tree(vertices, rng),
            Path => &mut |child| child - 1,
            Star => &mut |_| 0,
            Caterpillar => &mut |child| match child < half {
                true => child - 1,
                false => rng.below(half),
            },
            Binary => &mut |child| (child - 1) / 2,
            Deep => &mut |child| child - 1 - rng.below(child.min(size(3))),
            Shallow => &mut |child| rng.below(child),
            Broom => &mut |child| child.min(half) - 1,
            Spider => &mut |child| child.saturating_sub(root),
            Complete => &mut |child| (child - 1) / size(3),
        };
        let edge = |child| (parent(child) as u32, child as u32);
        (1..vertices).take(count).map(edge).collect()
    }

    /// The parent of each vertex after the root, which is always an earlier one.
    pub(crate) fn parents(self, parameter: Parameter, vertices: usize, rng: &mut Rng) -> Vec<u32> {
        let edges = self.edges(parameter, vertices, vertices, rng);
        if self != Uniform {
            return edges.into_iter().map(|(parent, _)| parent).collect();
        }
        let mut neighbours = vec![Vec::new(); vertices];
        for (a, b) in edges {
            neighbours[a as usize].push(b as usize);
            neighbours[b as usize].push(a as usize);
        }
        // Vertices are numbered as a search from the root meets them.
        let mut order = vec![(0, 0)];
        let mut parents = Vec::new();
        for number in 0..vertices {
            let (vertex, from) = order[number];
            for &child in neighbours[vertex].iter().filter(|&&other| other != from) {
                order.push((child, vertex));
                parents.push(number as u32);
            }
        }
        parents
    }
}

/// Each labelled tree equally likely, by decoding a random Prüfer sequence. O(n).
pub(crate) fn uniform_tree(vertices: usize, rng: &mut Rng) -> Vec<Edge> {
    if vertices < 2 {
        return Vec::new();
    }
    let code: Vec<_> = (2..vertices).map(|_| rng.below(vertices)).collect();
    let mut waiting = vec![0u32; vertices];
    code.iter().for_each(|&vertex| waiting[vertex] += 1);
    let mut scanned = 0;
    let mut freed = None;
    let attach = |parent: usize| {
        let leaf: usize = freed.take().unwrap_or_else(|| {
            let inner = waiting[scanned..].iter().take_while(|&&count| count > 0);
            scanned += 1 + inner.count();
            scanned - 1
        });
        waiting[parent] = waiting[parent].saturating_sub(1);
        freed = (waiting[parent] == 0 && parent < scanned).then_some(parent);
        (leaf.min(parent) as u32, leaf.max(parent) as u32)
    };
    code.into_iter().chain([vertices - 1]).map(attach).collect()
}
