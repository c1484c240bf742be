//! A list of edges, prepared for the checks of graph properties.

use super::definition::{Breach, Verdict};
use crate::components::Components;
use crate::value::Int;
use std::collections::HashMap;

/// Memory follows the number of edges, however many vertices the input claims.
pub(crate) struct Edges<'a> {
    /// The ends as the input has them.
    pub(super) ends: [&'a [Int]; 2],
    /// The first and last vertex.
    pub(super) range: (Int, Int),
    pub(super) directed: bool,
    /// The ends, numbered from 0.
    pub(super) pairs: Vec<(u32, u32)>,
    /// How many vertices are numbered.
    pub(super) vertices: usize,
    /// Whether every vertex is numbered, and in order. If not, only those on an edge are.
    pub(super) dense: bool,
    /// The first row whose ends the rows before it connect.
    pub(super) closing: Option<usize>,
    /// The least numbered vertex that is not connected to vertex 0.
    pub(super) apart: Option<u32>,
}

impl<'a> Edges<'a> {
    pub(crate) fn new(ends: [&'a [Int]; 2], range: (Int, Int), directed: bool) -> Self {
        let (first, last) = range;
        let dense = last - first <= 2 * ends[0].len() as Int;
        let mut numbers = HashMap::new();
        let mut number = |vertex: Int| {
            if dense {
                return (vertex - first) as u32;
            }
            let fresh = numbers.len() as u32;
            *numbers.entry(vertex).or_insert(fresh)
        };
        let rows = ends[0].iter().zip(ends[1]);
        let pairs: Vec<_> = rows.map(|(&a, &b)| (number(a), number(b))).collect();
        let vertices = if dense {
            (last - first + 1).max(0) as usize
        } else {
            numbers.len()
        };

        let mut components = Components::new(vertices);
        let mut closing = None;
        for (row, &(from, to)) in pairs.iter().enumerate() {
            if !components.join(from, to) {
                closing.get_or_insert(row);
            }
        }
        let apart = (1..vertices as u32).find(|&vertex| components.root(vertex) != 0);
        Self {
            ends,
            range,
            directed,
            pairs,
            vertices,
            dense,
            closing,
            apart,
        }
    }

    /// The complaint is the rest of a sentence about the edge in `row`.
    pub(super) fn blame(&self, row: usize, complaint: &str) -> Verdict {
        let [from, to] = self.ends.map(|ends| ends[row]);
        Breach::at(row, 0, format!("the edge {from} {to} {complaint}"))
    }

    /// For each vertex, those to which an edge leads from it.
    fn neighbours(&self) -> Vec<Vec<usize>> {
        let mut leaving = vec![Vec::new(); self.vertices];
        for &(from, to) in &self.pairs {
            leaving[from as usize].push(to as usize);
            if !self.directed {
                leaving[to as usize].push(from as usize);
            }
        }
        leaving
    }

    /// The least numbered vertex to which no path leads from `root`.
    pub(super) fn out_of_reach(&self, root: usize) -> Option<usize> {
        let mut leaving = self.neighbours();
        let mut reached = vec![false; self.vertices];
        let mut pending = vec![root];
        while let Some(vertex) = pending.pop() {
            reached[vertex] = true;
            pending.append(&mut leaving[vertex]);
        }
        reached.iter().position(|reached| !reached)
    }

    /// A row on a directed cycle, if there is one.
    pub(super) fn on_directed_cycle(&self) -> Option<usize> {
        let leaving = self.neighbours();
        let mut entering = vec![0u32; self.vertices];
        for &(_, to) in &self.pairs {
            entering[to as usize] += 1;
        }
        let mut sources: Vec<_> = (0..self.vertices).filter(|&v| entering[v] == 0).collect();
        while let Some(source) = sources.pop() {
            for &next in &leaving[source] {
                entering[next] -= 1;
                if entering[next] == 0 {
                    sources.push(next);
                }
            }
        }
        // Every vertex left has an edge from another, so a long walk backwards ends on a cycle.
        let mut row_into = vec![0; self.vertices];
        let mut start = None;
        for (row, &(from, to)) in self.pairs.iter().enumerate() {
            if entering[from as usize] > 0 {
                row_into[to as usize] = row;
                start = Some(row);
            }
        }
        let step_back = |row: usize, _| row_into[self.pairs[row].0 as usize];
        Some((0..self.vertices).fold(start?, step_back))
    }
}

/// Whether the edges with these ends, between vertices of `range`, make a directed cycle.
pub fn has_directed_cycle(ends: [&[Int]; 2], range: (Int, Int)) -> bool {
    Edges::new(ends, range, true).on_directed_cycle().is_some()
}
