//! Finds the edges that a graph still lacks: first those that connect it, then any.

use super::Sampler;
use super::edges::{PartialGraph, all_pairs, relabel, shuffled_vertices};
use super::number::Wish;
use crate::recipe::Shuffle;
use crate::shapes::tree::{Edge, uniform_tree};
use crate::solve::ValueSet;
use casewright_validators::Int;
use casewright_validators::format::Slot;
use std::collections::VecDeque;

/// A vertex with no more possible partners than this tries them all.
const FEW_PARTNERS: Int = 16;
const MAX_IDLE_VISITS: usize = 100_000;

pub(super) struct Completion<'s, 'a> {
    pub(super) sampler: &'s mut Sampler<'a>,
    pub(super) graph: PartialGraph<'a>,
    /// What the input calls the vertices.
    pub(super) labels: ValueSet,
    /// The slots of the two ends, if rules beyond the properties bear on them.
    pub(super) ends: Option<[Slot; 2]>,
    /// The edges that it has added.
    pub(super) found: Vec<Edge>,
    /// How many it is to add in all.
    pub(super) wanted: usize,
}

/// The vertices of each side that may still have room for an edge.
type Open = [Vec<u32>; 2];

impl Completion<'_, '_> {
    /// Keeps the rows that will do, and finds an edge for each of the others. Failing that,
    /// says how many edges there was room for.
    pub(super) fn complete(
        &mut self,
        mut rows: Vec<Option<Edge>>,
        is_dense: bool,
    ) -> Result<Vec<Edge>, usize> {
        for row in &mut rows {
            *row = row.and_then(|edge| self.admit(edge));
        }
        self.wanted = rows.iter().filter(|row| row.is_none()).count();
        self.found.reserve(self.wanted);
        let rules = self.graph.rules;
        if self.lacks_edges() && (rules.connected || rules.is_forest()) {
            match self.ends {
                Some(ends) => self.join_by_rule(ends),
                None if rules.bipartite || self.graph.limits_degrees() => self.join_by_growth(),
                None => self.join_by_tree(),
            }
        }
        let tries_all =
            is_dense && rules.simple && !rules.is_forest() && !self.graph.limits_degrees();
        if self.lacks_edges() && tries_all {
            self.try_all_pairs();
        }
        if self.lacks_edges() && self.add_at_random().is_none() {
            let room = rows.len() - self.wanted + self.found.len();
            // Chance finds the last few edges one time and not the next.
            return Err(if tries_all { room } else { room - room / 100 });
        }
        let mut found = self.found.drain(..);
        let filled = |row: Option<Edge>| row.or_else(|| found.next());
        Ok(rows.into_iter().filter_map(filled).collect())
    }

    fn lacks_edges(&self) -> bool {
        self.found.len() < self.wanted
    }

    /// Takes an edge into the graph, turned round if it has to be.
    fn admit(&mut self, edge: Edge) -> Option<Edge> {
        self.sampler.known.work += 1;
        let directions = match self.graph.forced(edge) {
            Some(forced) => [Some(forced), None],
            None => [Some(edge), self.ends.map(|_| (edge.1, edge.0))],
        };
        let mut directions = directions.into_iter().flatten();
        directions.find(|&edge| self.is_allowed(edge) && self.graph.add(edge))
    }

    /// Counts an edge as found, if the graph admits it.
    fn add(&mut self, edge: Edge) -> bool {
        let admitted = self.admit(edge);
        self.found.extend(admitted);
        admitted.is_some()
    }

    fn is_allowed(&mut self, (from, to): Edge) -> bool {
        let labels = &self.labels;
        let mut ends = self.ends.into_iter().flatten().zip([from, to]);
        ends.all(|(slot, vertex)| self.sampler.takes(slot, labels, labels.nth(vertex.into())))
    }

    fn end(&mut self, slot: Slot, wish: Wish) -> Option<u32> {
        let label = self.sampler.try_number(slot, &self.labels, wish)?;
        Some((label - self.labels.hull().low) as u32)
    }

    /// Adds an edge only if it joins two components.
    fn join(&mut self, edge: Edge) -> bool {
        self.lacks_edges() && self.graph.joins(edge) && self.add(edge)
    }

    fn join_by_tree(&mut self) {
        let mut tree = uniform_tree(self.graph.vertices, self.sampler.rng);
        self.sampler.rng.shuffle(&mut tree);
        for (low, high) in tree {
            let turns = self.graph.rules.directed && self.sampler.rng.chance(50);
            self.join(if turns { (high, low) } else { (low, high) });
        }
    }

    /// Lets the rules pick a partner for each vertex, again and again.
    fn join_by_rule(&mut self, ends: [Slot; 2]) {
        let mut vertices = shuffled_vertices(self.graph.vertices, self.sampler.rng);
        let mut idle_visits = 0;
        let enough = (20 * vertices.len()).min(MAX_IDLE_VISITS);
        while !vertices.is_empty() && idle_visits < enough && !self.graph.is_connected() {
            let before = self.found.len();
            let stop = self.sampler.job.stop;
            vertices.retain(|&it| self.lacks_edges() && !stop() && self.join_vertex(it, ends));
            idle_visits += vertices.len();
            if self.found.len() > before {
                idle_visits = 0;
            }
        }
    }

    /// Says whether the vertex has partners that it has not tried.
    fn join_vertex(&mut self, vertex: u32, [from, to]: [Slot; 2]) -> bool {
        let mut wish = Wish::Try(self.labels.nth(vertex.into()));
        let Some(first) = self.end(from, wish) else {
            return true;
        };
        if first == vertex {
            let ahead = self.sampler.ahead(to);
            let partners = self.sampler.known.allowed(ahead, &self.labels);
            if partners.size() <= FEW_PARTNERS {
                let partners = partners.iter().map(|it| self.labels.rank(it) as u32);
                let mut partners: Vec<_> = partners.collect();
                self.sampler.rng.shuffle(&mut partners);
                return partners.into_iter().any(|other| self.join((vertex, other)));
            }
            wish = Wish::Fresh;
        }
        if let Some(second) = self.end(to, wish) {
            self.join((first, second));
        }
        true
    }

    /// Attaches one component after another to a vertex that has room on the right side.
    fn join_by_growth(&mut self) {
        let order = shuffled_vertices(self.graph.vertices, self.sampler.rng);
        let mut component = |vertex| order[self.graph.components.root(vertex) as usize];
        let mut vertices: Vec<_> = order.iter().map(|&it| (component(it), it)).collect();
        vertices.sort_by_key(|&(component, _)| component);
        let mut waiting: VecDeque<_> = vertices.chunk_by(|a, b| a.0 == b.0).collect();
        let mut open = Open::default();
        let mut misses = 0;
        let mut is_first = true;
        while self.lacks_edges()
            && misses <= waiting.len()
            && let Some(component) = waiting.pop_front()
        {
            let is_attached = component.iter().any(|&(_, vertex)| {
                let partner = self.any_open(&mut open[self.graph.far_side(vertex)]);
                partner.is_some_and(|partner| self.add((partner, vertex)))
            });
            if is_attached || std::mem::take(&mut is_first) {
                for &(_, vertex) in component {
                    open[self.graph.side(vertex)].push(vertex);
                }
                misses = 0;
            } else {
                waiting.push_back(component);
                misses += 1;
            }
        }
    }

    fn any_open(&mut self, open: &mut Vec<u32>) -> Option<u32> {
        loop {
            let index = self.sampler.rng.below(open.len());
            if self.graph.has_room(*open.get(index)?, 1) {
                return Some(open[index]);
            }
            open.swap_remove(index);
        }
    }

    /// In a dense graph, random pairs would mostly be taken already.
    fn try_all_pairs(&mut self) {
        let mut pairs = all_pairs(self.graph.vertices);
        while self.lacks_edges() && !pairs.is_empty() {
            let pair = pairs.swap_remove(self.sampler.rng.below(pairs.len()));
            self.add(pair);
        }
    }

    fn add_at_random(&mut self) -> Option<()> {
        let mut open = Open::default();
        for vertex in 0..self.graph.vertices as u32 {
            open[self.graph.side(vertex)].push(vertex);
        }
        let fixed = self.found.len();
        let mut misses = 0;
        while self.lacks_edges() {
            let pair = self.any_pair(&mut open)?;
            if misses >= 2000 || (self.sampler.job.stop)() {
                return None;
            }
            let may_switch = misses > 20 && self.graph.limits_degrees();
            let is_added = self.add(pair) || (may_switch && self.switch(pair, fixed));
            misses = if is_added { 0 } else { misses + 1 };
        }
        Some(())
    }

    fn any_pair(&mut self, open: &mut Open) -> Option<Edge> {
        if let Some([from, to]) = self.ends {
            return Some((self.end(from, Wish::Fresh)?, self.end(to, Wish::Fresh)?));
        }
        let side = if self.graph.rules.bipartite {
            self.sampler.rng.below(2)
        } else {
            0
        };
        let from = self.any_open(&mut open[side])?;
        Some((from, self.any_open(&mut open[self.graph.far_side(from)])?))
    }

    /// The last vertices with room may be unable to have an edge between them. Then an edge from
    /// `fixed` on gives way to one from each of its ends to one of them.
    fn switch(&mut self, (a, b): Edge, fixed: usize) -> bool {
        let index = fixed + self.sampler.rng.below(self.found.len() - fixed);
        let Some(&old) = self.found.get(index) else {
            return false;
        };
        let is_facing = self.graph.side(old.0) == self.graph.far_side(a);
        let (c, d) = if is_facing { old } else { (old.1, old.0) };
        self.graph.remove(old);
        if let Some(first) = self.admit((a, c)) {
            if self.add((d, b)) {
                self.found[index] = first;
                return true;
            }
            self.graph.remove(first);
        }
        self.graph.add(old);
        false
    }

    /// Rules on the ends pin the labels, so then only the order of the edges changes. The
    /// `weights`, if there are any, move with their edges.
    pub(super) fn shuffle(&mut self, edges: &mut [Edge], weights: &mut [Int], shuffle: Shuffle) {
        let rules = self.graph.rules;
        let is_mirrored = shuffle == Shuffle::Mirrored;
        if (shuffle.shuffles_labels() || is_mirrored) && self.ends.is_none() {
            let labels = match is_mirrored {
                true => (0..self.graph.vertices as u32).rev().collect(),
                false => shuffled_vertices(self.graph.vertices, self.sampler.rng),
            };
            relabel(edges, &labels);
        }
        if shuffle.shuffles_edges() {
            self.sampler.rng.clone().shuffle(weights);
            self.sampler.rng.shuffle(edges);
        }
        let may_turn = !rules.directed && self.ends.is_none();
        let mut wants_turn = || match shuffle {
            Shuffle::Turned => true,
            _ => shuffle.shuffles_edges() && self.sampler.rng.chance(50),
        };
        for edge in edges {
            if rules.orientation.is_some() {
                *edge = self.graph.forced(*edge).unwrap_or(*edge);
            } else if may_turn && wants_turn() {
                *edge = (edge.1, edge.0);
            }
        }
    }
}
