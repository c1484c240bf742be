//! Checks on a whole list: repeats, and what a list of edges forms.

use super::fault::Rule;
use crate::components::Components;
use crate::tree::{Graph, Slot};
use crate::value::Int;
use std::collections::HashMap;

/// The earliest index in `0..count` whose key occurred before, and where it did. O(n log n).
pub(super) fn first_repeat<K: Ord>(
    count: usize,
    key: impl Fn(usize) -> K,
) -> Option<(usize, usize)> {
    let mut keyed: Vec<_> = (0..count).map(|index| (key(index), index)).collect();
    keyed.sort_unstable();
    keyed
        .windows(2)
        .filter(|pair| pair[0].0 == pair[1].0)
        .map(|pair| (pair[1].1, pair[0].1))
        .min()
}

/// The broken rule, the row to point at, and the message. Memory follows the edges, whatever `vertices` claims.
pub(super) fn check_graph(
    slot: Slot,
    graph: Graph,
    (first, last): (Int, Int),
    ends: (&[Int], &[Int]),
) -> Result<(), (Rule, usize, String)> {
    let count = ends.0.len();
    let edge = |row: usize| format!("the edge {} {}", ends.0[row], ends.1[row]);
    let dense = last - first <= 2 * count as Int;
    let mut labels = HashMap::new();
    let mut label = |vertex: Int| {
        let fresh = labels.len() as u32;
        if dense {
            (vertex - first) as u32
        } else {
            *labels.entry(vertex).or_insert(fresh)
        }
    };
    let edges: Vec<_> = ends
        .0
        .iter()
        .zip(ends.1)
        .map(|(&from, &to)| (label(from), label(to)))
        .collect();
    let vertices = if dense {
        (last - first + 1).max(0) as usize
    } else {
        labels.len()
    };

    let mut components = Components::new(vertices);
    let mut closing = None;
    for (row, &(from, to)) in edges.iter().enumerate() {
        if !components.join(from, to) {
            closing.get_or_insert(row);
        }
    }
    // A loop or a repeated edge always closes a cycle, so forests skip the sort.
    if graph.simple && closing.is_some() {
        if let Some(row) = edges.iter().position(|(from, to)| from == to) {
            return Err((Rule::Simple(slot), row, format!("{} is a loop", edge(row))));
        }
        let key = |row: usize| match edges[row] {
            (from, to) if graph.directed || from < to => (from, to),
            (from, to) => (to, from),
        };
        if let Some((row, earlier)) = first_repeat(count, key) {
            return Err((
                Rule::Simple(slot),
                row,
                format!("{} repeats edge number {}", edge(row), earlier + 1),
            ));
        }
    }
    if graph.acyclic
        && let Some(row) = if graph.directed {
            edge_on_cycle(vertices, &edges)
        } else {
            closing
        }
    {
        return Err((
            Rule::Acyclic(slot),
            row,
            format!("{} closes a cycle", edge(row)),
        ));
    }
    if graph.connected && !dense {
        return Err((
            Rule::Connected(slot),
            0,
            format!("{count} edges cannot connect {} vertices", last - first + 1),
        ));
    }
    if graph.connected
        && let Some(apart) =
            (1..vertices as u32).find(|&vertex| components.root(vertex) != components.root(0))
    {
        let message = format!(
            "the graph is not connected: no path joins {first} and {}",
            first + Int::from(apart)
        );
        return Err((Rule::Connected(slot), 0, message));
    }
    Ok(())
}

/// A row on a directed cycle, if there is one.
fn edge_on_cycle(vertices: usize, edges: &[(u32, u32)]) -> Option<usize> {
    let mut leaving = vec![Vec::new(); vertices];
    let mut entering = vec![0u32; vertices];
    for &(from, to) in edges {
        leaving[from as usize].push(to as usize);
        entering[to as usize] += 1;
    }
    let mut sources: Vec<_> = (0..vertices)
        .filter(|&vertex| entering[vertex] == 0)
        .collect();
    while let Some(source) = sources.pop() {
        for &next in &leaving[source] {
            entering[next] -= 1;
            sources.extend((entering[next] == 0).then_some(next));
        }
    }
    // Every vertex left has an edge from another, so a long enough walk backwards ends on a cycle.
    let mut back = vec![0; vertices];
    let mut walker = None;
    for (row, &(_, to)) in edges
        .iter()
        .enumerate()
        .filter(|(_, (from, _))| entering[*from as usize] > 0)
    {
        (back[to as usize], walker) = (row, Some(row));
    }
    walker.map(|row| (0..vertices).fold(row, |row, _| back[edges[row].0 as usize]))
}
