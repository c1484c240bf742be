//! The alternatives for trees and graphs, and for their weights.

use super::numbers::BOUNDS;
use super::{Row, Subject, Subjects};
use crate::patterns::alternative::Rank::{Classic, Core, High, Rare};
use crate::patterns::alternative::{Alternative, Part, PartKind, Rank};
use crate::patterns::argument::Demand::{self, Between, Only};
use crate::patterns::argument::Number::{AboveHalf, AboveMin, Fixed, Half, Max, Min, NearMax};
use crate::patterns::argument::shaped;
use crate::recipe::Shuffle::{self, Backwards, Edges, Mirrored, Turned, Yes};
use crate::shapes::Shape::{self, Graph, Sequence, Tree, Weighted};
use crate::shapes::graph::GraphShape;
use crate::shapes::sequence::SequenceShape::*;
use crate::shapes::tree::TreeShape::*;
use crate::shapes::weighted::WeightedShape;
use casewright_validators::Int;
use casewright_validators::format::{Expr, Table};

/// Like a [`Row`], with a shape, its parameter and a shuffle for what it asks.
type GraphRow = (
    Rank,
    &'static str,
    Shape,
    Option<Int>,
    Option<Shuffle>,
    &'static str,
);

/// These have as many edges as suits them.
#[rustfmt::skip]
const SPARSE: &[GraphRow] = &[
    (High, "path", Tree(Path), None, None, "a path"),
    (Core, "star", Tree(Star), None, None, "a star"),
    (Classic, "anti-dijkstra", Weighted(WeightedShape::Hub), None, None, "against Dijkstra without the stale check, and SPFA"),
    (Classic, "anti-spfa", Weighted(WeightedShape::Grid), None, Some(Edges), "against SPFA"),
    (Core, "path", Tree(Path), None, Some(Backwards), "a path from its far end"),
    (Core, "two-paths", Tree(Spider), Some(2), None, "two long paths"),
    (Classic, "path", Tree(Path), None, Some(Yes), "a shuffled path"),
    (Classic, "star", Tree(Star), None, Some(Mirrored), "a star around the last vertex"),
    (Classic, "broom", Tree(Broom), None, Some(Edges), "a broom"),
    (Classic, "star", Tree(Star), None, Some(Turned), "a star with its centre second"),
    (Classic, "caterpillar", Tree(Caterpillar), None, None, "a caterpillar"),
    (Classic, "binary", Tree(Binary), None, None, "a binary tree"),
    (Classic, "path", Tree(Path), None, Some(Turned), "a path with each edge turned"),
    (Classic, "cycle", Graph(GraphShape::Cycle), None, None, "a cycle"),
    (Classic, "layers", Graph(GraphShape::Layered), Some(2), None, "in layers of two, with very many paths"),
    (Classic, "grid", Graph(GraphShape::Grid), None, None, "a grid"),
    (Classic, "components", Graph(GraphShape::Components), None, None, "in many components"),
    (Classic, "deep", Tree(Deep), None, Some(Yes), "a deep tree"),
    (Rare, "path", Tree(Path), None, Some(Mirrored), "a path from the last vertex"),
    (Rare, "spider", Tree(Spider), None, None, "a spider"),
    (Rare, "shallow", Tree(Shallow), None, None, "a shallow tree"),
    (Rare, "sparse", Graph(GraphShape::Sparse), None, None, "sparse"),
];

/// These have as many edges as the sizes say.
#[rustfmt::skip]
const FULL: &[GraphRow] = &[
    (Classic, "dense", Graph(GraphShape::Dense), None, None, "a clique among lone vertices"),
    (Classic, "path", Tree(Path), None, None, "a path and then further edges"),
    (Classic, "path", Tree(Path), None, Some(Backwards), "a path from its far end and then further edges"),
    (Classic, "star", Tree(Star), None, None, "a star and then further edges"),
    (Classic, "star", Tree(Star), None, Some(Turned), "a star with its centre second and then further edges"),
];

#[rustfmt::skip]
const WEIGHTS: &[Row] = &[
    (Core, "", Between(NearMax, Max), "close to its greatest"),
    (Core, "", shaped(Sequence(Extremes)), "at either bound"),
    (Core, "", shaped(Sequence(Magnitudes)), "of every magnitude"),
    (Rare, "", shaped(Sequence(Sorted)), "sorted"),
    (Rare, "", shaped(Sequence(Reversed)), "falling"),
    (Rare, "", Between(Min, AboveMin(2)), "close to its least"),
];

/// The part of the edges, and one for each further column.
pub(super) fn of(subjects: &Subjects<'_>, table: &Table, weights: &[Subject<'_>]) -> Vec<Part> {
    let names = &subjects.format.names;
    let name = &names[table.slot];
    let is_own_count = |&slot: &usize| !table.columns[0].high.expr.reads(slot);
    let count = match table.span.length.expr {
        Expr::Number(slot) => Some(slot).filter(is_own_count),
        _ => None,
    };
    let mut edges = Part::new(PartKind::Data, []);
    for row @ (_, _, shape, ..) in SPARSE {
        let mut sparse = alternative(row, name);
        if let Some(count) = count {
            sparse = sparse.with(&names[count], Demand::Open);
        }
        if let (Weighted(_), [weight, ..]) = (shape, weights) {
            sparse = sparse.with(&weight.key, Demand::Open);
        }
        if *shape == Tree(Broom) {
            let is_marks =
                |it: &&Subject<'_>| it.is_array && !it.is_parents && it.is_vertex_of(table);
            for marks in subjects.lists.iter().filter(is_marks) {
                sparse = on_leaves(subjects, sparse, marks);
            }
        }
        edges.alternatives.push(sparse);
    }
    if count.is_some() {
        edges
            .alternatives
            .extend(FULL.iter().map(|row| alternative(row, name)));
    }
    let mut parts = vec![edges];
    parts.extend(weights.iter().map(|subject| {
        let rows = BOUNDS.iter().chain(WEIGHTS);
        Part::new(PartKind::Setting, rows.map(|row| subject.alternative(row)))
    }));
    parts
}

fn alternative(
    &(rank, name, shape, parameter, shuffle, about): &GraphRow,
    graph: &str,
) -> Alternative {
    let row = (
        rank,
        name,
        Demand::Shaped(shape, parameter.map(Fixed)),
        about,
    );
    let shaped = Alternative::from_row(&row, graph, graph);
    match shuffle {
        Some(shuffle) => shaped.with(graph, Demand::Shuffle(shuffle)),
        None => shaped,
    }
}

/// Puts a list of vertices on the leaves of a broom, from each of which the whole handle leads to
/// the root. They are the later half of the vertices.
fn on_leaves(subjects: &Subjects<'_>, mut broom: Alternative, marks: &Subject<'_>) -> Alternative {
    broom.about += &format!(" with {} at its leaves", marks.variable.name);
    if marks.variable.distinct
        && let Some(length) = marks.length
    {
        broom = broom.with(&subjects.format.names[length], Only(Half));
    }
    broom.with(&marks.key, Between(AboveHalf, Max))
}
