//! The alternatives for trees and graphs, and for their weights.

use super::numbers::BOUNDS;
use super::{Row, Subject, Subjects};
use crate::patterns::alternative::Rank::{Classic, Core, High, Rare};
use crate::patterns::alternative::{Alternative, Part, PartKind, Rank};
use crate::patterns::argument::Demand::{self, Between, Only, Shaped};
use crate::patterns::argument::Number::{AboveHalf, AboveMin, Half, Max, Min, NearMax};
use crate::patterns::argument::{shaped, shaped_with};
use crate::recipe::Shuffle::{self, Backwards, Edges, Mirrored, Turned, Yes};
use crate::shapes::Shape::{Graph, Sequence, Tree, Weighted};
use crate::shapes::graph::GraphShape;
use crate::shapes::sequence::SequenceShape::*;
use crate::shapes::tree::TreeShape::*;
use crate::shapes::weighted::WeightedShape;

use casewright_validators::format::{Expr, Table};

/// A [`Row`] with a shuffle beside its shape.
type GraphRow = (Rank, &'static str, Demand, Option<Shuffle>, &'static str);

/// These have as many edges as suits them.
#[rustfmt::skip]
const SPARSE: &[GraphRow] = &[
    (High, "path", shaped(Tree(Path)), None, "a path"),
    (Core, "star", shaped(Tree(Star)), None, "a star"),
    (Classic, "anti-dijkstra", shaped(Weighted(WeightedShape::Hub)), None, "against Dijkstra without the stale check, and SPFA"),
    (Classic, "anti-spfa", shaped(Weighted(WeightedShape::Grid)), Some(Edges), "against SPFA"),
    (Core, "path", shaped(Tree(Path)), Some(Backwards), "a path from its far end"),
    (Core, "two-paths", shaped_with(Tree(Spider), 2), None, "two long paths"),
    (Classic, "path", shaped(Tree(Path)), Some(Yes), "a shuffled path"),
    (Classic, "star", shaped(Tree(Star)), Some(Mirrored), "a star around the last vertex"),
    (Classic, "broom", shaped(Tree(Broom)), Some(Edges), "a broom"),
    (Classic, "star", shaped(Tree(Star)), Some(Turned), "a star with its centre second"),
    (Classic, "caterpillar", shaped(Tree(Caterpillar)), None, "a caterpillar"),
    (Classic, "binary", shaped(Tree(Binary)), None, "a binary tree"),
    (Classic, "path", shaped(Tree(Path)), Some(Turned), "a path with each edge turned"),
    (Classic, "cycle", shaped(Graph(GraphShape::Cycle)), None, "a cycle"),
    (Classic, "layers", shaped_with(Graph(GraphShape::Layered), 2), None, "in layers of two, with very many paths"),
    (Classic, "grid", shaped(Graph(GraphShape::Grid)), None, "a grid"),
    (Classic, "components", shaped(Graph(GraphShape::Components)), None, "in many components"),
    (Classic, "deep", shaped(Tree(Deep)), Some(Yes), "a deep tree"),
    (Rare, "path", shaped(Tree(Path)), Some(Mirrored), "a path from the last vertex"),
    (Rare, "spider", shaped(Tree(Spider)), None, "a spider"),
    (Rare, "shallow", shaped(Tree(Shallow)), None, "a shallow tree"),
    (Rare, "sparse", shaped(Graph(GraphShape::Sparse)), None, "sparse"),
];

/// These have as many edges as the sizes say.
#[rustfmt::skip]
const FULL: &[GraphRow] = &[
    (Classic, "dense", shaped(Graph(GraphShape::Dense)), None, "a clique among lone vertices"),
    (Classic, "path", shaped(Tree(Path)), None, "a path and then further edges"),
    (Classic, "path", shaped(Tree(Path)), Some(Backwards), "a path from its far end and then further edges"),
    (Classic, "star", shaped(Tree(Star)), None, "a star and then further edges"),
    (Classic, "star", shaped(Tree(Star)), Some(Turned), "a star with its centre second and then further edges"),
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
        if let (Shaped(Weighted(_), _), [weight, ..]) = (shape, weights) {
            sparse = sparse.with(&weight.key, Demand::Open);
        }
        if let Shaped(Tree(Broom), _) = shape {
            let is_marks =
                |it: &&Subject<'_>| it.is_array && !it.is_parents && it.is_vertex_of(table);
            for marks in subjects.lists.iter().filter(is_marks) {
                sparse = on_leaves(subjects, sparse, marks);
            }
        }
        edges.add([sparse]);
    }
    if count.is_some() {
        edges.add(FULL.iter().map(|row| alternative(row, name)));
    }
    let rows = [BOUNDS, WEIGHTS].concat();
    let of_weight = |weight: &Subject<'_>| weight.part(PartKind::Setting, &rows);
    [edges]
        .into_iter()
        .chain(weights.iter().map(of_weight))
        .collect()
}

fn alternative(row: &GraphRow, graph: &str) -> Alternative {
    let (rank, name, demand, shuffle, about) = row.clone();
    let shaped = Alternative::from_row(&(rank, name, demand, about), graph, graph);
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
