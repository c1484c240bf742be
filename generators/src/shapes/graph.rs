//! Shapes of trees and graphs, on vertices counted from 0. Every edge leads to a higher vertex.

use crate::kit::Rng;

pub(crate) type Edge = (u32, u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GraphShape {
    Uniform,
    Path,
    Star,
    Caterpillar,
    Binary,
    Deep,
    Sparse,
    Dense,
    Grid,
}

impl GraphShape {
    /// The number of edges that suits the shape, where the recipe leaves it open.
    pub(crate) fn natural_size(self, vertices: usize) -> usize {
        let width = vertices.isqrt().max(1);
        match self {
            Self::Sparse => vertices + vertices / 10,
            Self::Dense => vertices.saturating_mul(vertices),
            Self::Grid => vertices - vertices.div_ceil(width) + vertices.saturating_sub(width),
            _ => vertices.saturating_sub(1),
        }
    }
}

/// At most `count` edges that give a graph its shape; any others are added at random.
pub(crate) fn skeleton(
    shape: GraphShape,
    vertices: usize,
    count: usize,
    rng: &mut Rng,
) -> Vec<Edge> {
    let edge = |from: usize, to: usize| (from as u32, to as u32);
    let tree = |parent: &mut dyn FnMut(usize) -> usize| {
        (1..vertices)
            .take(count)
            .map(|child| edge(parent(child), child))
            .collect()
    };
    let (spine, width) = (vertices.div_ceil(2), vertices.isqrt());
    match shape {
        GraphShape::Uniform => uniform_tree(vertices, rng),
        GraphShape::Path => tree(&mut |child| child - 1),
        GraphShape::Star => tree(&mut |_| 0),
        GraphShape::Caterpillar => tree(&mut |child| {
            if child < spine {
                child - 1
            } else {
                rng.below(spine)
            }
        }),
        GraphShape::Binary => tree(&mut |child| (child - 1) / 2),
        GraphShape::Deep => tree(&mut |child| child - 1 - rng.below(child.min(3))),
        GraphShape::Sparse => Vec::new(),
        GraphShape::Dense => (1..vertices)
            .flat_map(|to| (0..to).map(move |from| edge(from, to)))
            .take(count)
            .collect(),
        GraphShape::Grid => {
            let neighbours = |cell: usize| {
                [
                    (!cell.is_multiple_of(width)).then(|| cell - 1),
                    cell.checked_sub(width),
                ]
                .into_iter()
                .flatten()
            };
            (1..vertices)
                .flat_map(|cell| neighbours(cell).map(move |other| edge(other, cell)))
                .take(count)
                .collect()
        }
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
    let (mut scanned, mut freed) = (0, None);
    let attach = |parent: usize| {
        let leaf: usize = freed.take().unwrap_or_else(|| {
            scanned += 1 + waiting[scanned..]
                .iter()
                .take_while(|&&children| children > 0)
                .count();
            scanned - 1
        });
        waiting[parent] = waiting[parent].saturating_sub(1);
        freed = (waiting[parent] == 0 && parent < scanned).then_some(parent);
        (leaf.min(parent) as u32, leaf.max(parent) as u32)
    };
    code.into_iter().chain([vertices - 1]).map(attach).collect()
}
