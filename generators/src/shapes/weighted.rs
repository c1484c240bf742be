//! Weighted graphs against searches for shortest paths that start at the first vertex.

use super::Parameter;
use super::graph::GraphShape;
use super::tree::Edge;
use crate::kit::Rng;
use crate::pool::uniform;
use crate::solve::Interval;
use casewright_validators::Int;
use strum::{IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
pub(crate) enum WeightedShape {
    /// A chain, in which each vertex has a shorter way to one hub than the one before. Whoever
    /// scans the hub's many edges for each of those ways takes quadratic time.
    #[strum(serialize = "anti-dijkstra")]
    Hub,
    /// A narrow grid that is cheap to cross and costly to go down, so that the best ways have many
    /// edges and a queue finds them late.
    #[strum(serialize = "anti-spfa")]
    Grid,
}

const GRID_WIDTH: Parameter = Parameter(Some(10));

/// The hub's number, which is also the length of the chain.
fn hub(vertices: usize, count: usize) -> usize {
    let spare = (count + 1).saturating_sub(vertices);
    let is_dense = spare > vertices / 8;
    let wanted = if is_dense { spare } else { count / 3 };
    wanted.min(vertices / 2)
}

impl WeightedShape {
    /// The number of edges that suits it.
    pub(crate) fn natural_size(self, vertices: usize) -> usize {
        match self {
            Self::Hub => (vertices + vertices / 2).saturating_sub(2),
            Self::Grid => GraphShape::Grid.natural_size(GRID_WIDTH, vertices),
        }
    }

    /// At most `count` different edges, each to a higher vertex.
    pub(crate) fn edges(self, vertices: usize, count: usize, rng: &mut Rng) -> Vec<Edge> {
        if self == Self::Grid {
            return GraphShape::Grid.edges(GRID_WIDTH, vertices, count, rng);
        }
        let hub = hub(vertices, count) as u32;
        let last = vertices as u32;
        let ways = (0..hub).flat_map(|vertex| [(vertex, hub), (vertex, vertex + 1)]);
        let ways = ways.take((2 * hub as usize).saturating_sub(1));
        let leaves = (hub + 1..last).rev().map(|leaf| (hub, leaf));
        ways.chain(leaves).take(count).collect()
    }

    /// A weight for each of `edges`, which may include some that were added at random.
    pub(crate) fn weights(
        self,
        edges: &[Edge],
        vertices: usize,
        range: Interval,
        rng: &mut Rng,
    ) -> Vec<Int> {
        let hub = hub(vertices, edges.len()) as u32;
        let cheap = range.clamp(1);
        let weigh = |&(from, to): &Edge| match self {
            Self::Grid if to == from + 1 => cheap,
            Self::Grid => uniform(rng, cheap, range.high),
            Self::Hub if to == hub && from < hub => {
                range.clamp((cheap + 1).saturating_mul((hub - from).into()))
            }
            // A search that stops at the last vertex has to reach it last.
            Self::Hub if to as usize + 1 == vertices => range.high,
            Self::Hub if from == hub || (to == from + 1 && to < hub) => cheap,
            Self::Hub => range.high,
        };
        edges.iter().map(weigh).collect()
    }
}
