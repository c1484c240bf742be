//! The alternatives for trees and graphs, and for their weights.

use super::numbers::BOUNDS;
use super::{Place, Places, Row};
use crate::patterns::alternative::Rank::{Classic, Core, High, Rare};
use crate::patterns::alternative::{Alternative, Kind, Part, Value};
use casewright_validators::format::{Expr, Table};

/// These have as many edges as suits them.
#[rustfmt::skip]
const SPARSE: &[Row] = &[
    (High, "path", ".shape=path", "a path"),
    (Core, "star", ".shape=star", "a star"),
    (Classic, "anti-dijkstra", ".shape=anti-dijkstra", "against Dijkstra without the stale check, and SPFA"),
    (Classic, "anti-spfa", ".shape=anti-spfa .shuffle=edges", "against SPFA"),
    (Core, "path", ".shape=path .shuffle=backwards", "a path from its far end"),
    (Core, "two-paths", ".shape=spider:2", "two long paths"),
    (Classic, "path", ".shape=path .shuffle=yes", "a shuffled path"),
    (Classic, "star", ".shape=star .shuffle=mirrored", "a star around the last vertex"),
    (Classic, "broom", ".shape=broom .shuffle=edges", "a broom"),
    (Classic, "star", ".shape=star .shuffle=turned", "a star with its centre second"),
    (Classic, "caterpillar", ".shape=caterpillar", "a caterpillar"),
    (Classic, "binary", ".shape=binary", "a binary tree"),
    (Classic, "path", ".shape=path .shuffle=turned", "a path with each edge turned"),
    (Classic, "cycle", ".shape=cycle", "a cycle"),
    (Classic, "layers", ".shape=layered:2", "in layers of two, with very many paths"),
    (Classic, "grid", ".shape=grid", "a grid"),
    (Classic, "components", ".shape=components", "in many components"),
    (Classic, "deep", ".shape=deep .shuffle=yes", "a deep tree"),
    (Rare, "path", ".shape=path .shuffle=mirrored", "a path from the last vertex"),
    (Rare, "spider", ".shape=spider", "a spider"),
    (Rare, "shallow", ".shape=shallow", "a shallow tree"),
    (Rare, "sparse", ".shape=sparse", "sparse"),
];

#[rustfmt::skip]
const FULL: &[Row] = &[
    (Classic, "dense", ".shape=dense", "a clique among lone vertices"),
    (Classic, "path", ".shape=path", "a path and then further edges"),
    (Classic, "path", ".shape=path .shuffle=backwards", "a path from its far end and then further edges"),
    (Classic, "star", ".shape=star", "a star and then further edges"),
    (Classic, "star", ".shape=star .shuffle=turned", "a star with its centre second and then further edges"),
];

#[rustfmt::skip]
const WEIGHTS: &[Row] = &[
    (Core, "", "=max-max/1000-1..max", "close to its greatest"),
    (Core, "", ".shape=extremes", "at either bound"),
    (Core, "", ".shape=magnitudes", "of every magnitude"),
    (Rare, "", ".shape=sorted", "sorted"),
    (Rare, "", ".shape=reversed", "falling"),
    (Rare, "", "=min..min+2", "close to its least"),
];

/// The part of the edges, and one for each further column.
pub(super) fn of(places: &Places<'_>, table: &Table, weights: &[Place<'_>]) -> Vec<Part> {
    let names = &places.format.names;
    let name = &names[table.slot];
    let is_own_count = |&slot: &usize| !table.columns[0].high.expr.reads(slot);
    let count = match table.span.length.expr {
        Expr::Number(slot) => Some(slot).filter(is_own_count),
        _ => None,
    };
    let sparse = SPARSE.iter().map(|row| {
        let weight = weights.first().filter(|_| row.1.starts_with("anti-"));
        let open = count
            .iter()
            .map(|&it| &names[it])
            .chain(weight.map(|it| &it.key));
        let shaped = Alternative::from_row(row, name, name);
        let shaped = open.fold(shaped, |it, key| it.with_value(key, Value::Open));
        let marks = places
            .lists
            .iter()
            .filter(|it| it.is_array && !it.is_parents);
        let marks = marks.filter(|it| row.1 == "broom" && it.is_vertex_of(table));
        marks.fold(shaped, |it, marks| on_leaves(places, it, marks))
    });
    let full = FULL.iter().filter(|_| count.is_some());
    let full = full.map(|row| Alternative::from_row(row, name, name));
    let mut parts = vec![Part::new(Kind::Data, sparse.chain(full))];
    parts.extend(weights.iter().map(|place| {
        let rows = BOUNDS.iter().chain(WEIGHTS);
        Part::new(Kind::Setting, rows.map(|row| place.alternative(row)))
    }));
    parts
}

/// Puts a list of vertices on the leaves of a broom, from each of which the whole handle leads to
/// the root. They are the later half of the vertices.
fn on_leaves(places: &Places<'_>, mut broom: Alternative, marks: &Place<'_>) -> Alternative {
    broom.about += &format!(" with {} at its leaves", marks.variable.name);
    if let Some(length) = marks.length.filter(|_| marks.variable.distinct) {
        broom = broom.with(&places.format.names[length], "max/2");
    }
    broom.with(&marks.key, "max/2+1..max")
}
