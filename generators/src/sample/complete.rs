//! Finds the edges that a graph still lacks: first those that connect it, then any.

use super::Sampler;
use super::edges::PartialGraph;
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
        rows.iter_mut()
            .for_each(|row| *row = row.and_then(|edge| self.admit(edge)));
        let wanted = rows.iter().filter(|row| row.is_none()).count();
        let rules = self.graph.rules;
        let mut found = Vec::with_capacity(wanted);
        if wanted > 0 && (rules.connected || rules.is_forest()) {
            match self.ends {
                Some(_) => self.join_by_rule(&mut found, wanted),
                None if self.graph.is_open() => self.join_by_tree(&mut found, wanted),
                None => self.join_by_growth(&mut found, wanted),
            }
        }
        let tries_all =
            is_dense && rules.simple && !rules.is_forest() && !self.graph.limits_degrees();
        if found.len() < wanted && tries_all {
            self.try_all_pairs(&mut found, wanted);
        }
        if self.add_at_random(&mut found, wanted).is_none() {
            let room = rows.len() - wanted + found.len();
            // Chance finds the last few edges one time and not the next.
            return Err(if tries_all { room } else { room - room / 100 });
        }
        let mut found = found.into_iter();
        let rows = rows.into_iter();
        Ok(rows
            .filter_map(|row| row.or_else(|| found.next()))
            .collect())
    }

    /// Takes an edge into the graph, turned round if it has to be.
    fn admit(&mut self, edge: Edge) -> Option<Edge> {
        self.sampler.known.work += 1;
        let directions = match self.graph.forced(edge) {
            Some(forced) => [Some(forced), None],
            None => [Some(edge), self.ends.map(|_| (edge.1, edge.0))],
        };
        directions
            .into_iter()
            .flatten()
            .find(|&edge| self.is_allowed(edge) && self.graph.add(edge))
    }

    fn is_allowed(&mut self, (from, to): Edge) -> bool {
        let mut ends = self.ends.into_iter().flatten().zip([from, to]);
        ends.all(|(slot, vertex)| {
            self.end(slot, Wish::Exactly(self.labels.nth(vertex.into())))
                .is_some()
        })
    }

    fn end(&mut self, slot: Slot, wish: Wish) -> Option<u32> {
        let label = self.sampler.try_number(slot, &self.labels, wish)?;
        Some((label - self.labels.hull().low) as u32)
    }

    fn join(&mut self, edge: Edge, found: &mut Vec<Edge>, wanted: usize) {
        if found.len() < wanted && self.graph.joins(edge) {
            found.extend(self.admit(edge));
        }
    }

    fn join_by_tree(&mut self, found: &mut Vec<Edge>, wanted: usize) {
        let mut tree = uniform_tree(self.graph.vertices, self.sampler.rng);
        self.sampler.rng.shuffle(&mut tree);
        for (low, high) in tree {
            let turns = self.graph.rules.directed && self.sampler.rng.chance(50);
            self.join(if turns { (high, low) } else { (low, high) }, found, wanted);
        }
    }

    /// Lets the rules pick a partner for each vertex, again and again.
    fn join_by_rule(&mut self, found: &mut Vec<Edge>, wanted: usize) {
        let mut vertices = self.shuffled_vertices();
        let mut idle_visits = 0;
        let enough = (20 * vertices.len()).min(MAX_IDLE_VISITS);
        while !vertices.is_empty() && idle_visits < enough && !self.graph.is_connected() {
            let before = found.len();
            vertices.retain(|&vertex| {
                let goes_on = found.len() < wanted && !(self.sampler.job.stop)();
                goes_on && self.join_vertex(vertex, found, wanted)
            });
            idle_visits += vertices.len();
            if found.len() > before {
                idle_visits = 0;
            }
        }
    }

    /// Says whether the vertex has partners that it has not tried.
    fn join_vertex(&mut self, vertex: u32, found: &mut Vec<Edge>, wanted: usize) -> bool {
        let (Some([from, to]), label) = (self.ends, self.labels.nth(vertex.into())) else {
            return false;
        };
        let Some(first) = self.end(from, Wish::Try(label)) else {
            return true;
        };
        if first == vertex {
            let ahead = &self.sampler.job.rules.numbers[to].ahead;
            let partners = self.sampler.known.allowed(ahead, &self.labels);
            if partners.size() <= FEW_PARTNERS {
                let mut partners: Vec<_> = partners
                    .iter()
                    .map(|it| self.labels.rank(it) as u32)
                    .collect();
                self.sampler.rng.shuffle(&mut partners);
                let open = partners
                    .into_iter()
                    .filter(|&other| self.graph.joins((vertex, other)));
                let open: Vec<_> = open.collect();
                let before = found.len();
                return open.into_iter().any(|other| {
                    self.join((vertex, other), found, wanted);
                    found.len() > before
                });
            }
        }
        let wish = if first == vertex {
            Wish::Fresh
        } else {
            Wish::Try(label)
        };
        if let Some(second) = self.end(to, wish) {
            self.join((first, second), found, wanted);
        }
        true
    }

    /// Attaches one component after another to a vertex that has room on the right side.
    fn join_by_growth(&mut self, found: &mut Vec<Edge>, wanted: usize) {
        let order = self.shuffled_vertices();
        let mut vertices: Vec<_> = order
            .iter()
            .map(|&vertex| (order[self.graph.components.root(vertex) as usize], vertex))
            .collect();
        vertices.sort_by_key(|&(component, _)| component);
        let mut waiting: VecDeque<_> = vertices.chunk_by(|a, b| a.0 == b.0).collect();
        let mut open = Open::default();
        let mut misses = 0;
        let mut is_first = true;
        while found.len() < wanted
            && misses <= waiting.len()
            && let Some(component) = waiting.pop_front()
        {
            let attach = |&(_, vertex): &(u32, u32)| {
                let partner = self.any_open(&mut open[self.graph.far_side(vertex)])?;
                self.admit((partner, vertex))
            };
            let edge = component.iter().find_map(attach);
            if edge.is_some() || std::mem::take(&mut is_first) {
                component
                    .iter()
                    .for_each(|&(_, vertex)| open[self.graph.side(vertex)].push(vertex));
                found.extend(edge);
                misses = 0;
            } else {
                waiting.push_back(component);
                misses += 1;
            }
        }
    }

    fn shuffled_vertices(&mut self) -> Vec<u32> {
        let mut vertices: Vec<_> = (0..self.graph.vertices as u32).collect();
        self.sampler.rng.shuffle(&mut vertices);
        vertices
    }

    fn any_open(&mut self, open: &mut Vec<u32>) -> Option<u32> {
        loop {
            let index = self.sampler.rng.below(open.len());
            if self.graph.has_room(*open.get(index)?) {
                return Some(open[index]);
            }
            open.swap_remove(index);
        }
    }

    /// In a dense graph, random pairs would mostly be taken already.
    fn try_all_pairs(&mut self, found: &mut Vec<Edge>, wanted: usize) {
        let vertices = self.graph.vertices as u32;
        let mut pairs: Vec<_> = (0..vertices)
            .flat_map(|from| (0..vertices).map(move |to| (from, to)))
            .collect();
        while found.len() < wanted && !pairs.is_empty() {
            let pair = pairs.swap_remove(self.sampler.rng.below(pairs.len()));
            found.extend(self.admit(pair));
        }
    }

    fn add_at_random(&mut self, found: &mut Vec<Edge>, wanted: usize) -> Option<()> {
        let mut open = Open::default();
        let fixed = found.len();
        if found.len() < wanted {
            (0..self.graph.vertices as u32)
                .for_each(|vertex| open[self.graph.side(vertex)].push(vertex));
        }
        let mut misses = 0;
        while found.len() < wanted {
            let pair = self.any_pair(&mut open)?;
            if misses >= 2000 || (self.sampler.job.stop)() {
                return None;
            }
            match self.admit(pair) {
                Some(edge) => found.push(edge),
                None if misses > 20
                    && self.graph.limits_degrees()
                    && self.switch(pair, found, fixed) => {}
                None => {
                    misses += 1;
                    continue;
                }
            }
            misses = 0;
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
    fn switch(&mut self, (a, b): Edge, found: &mut Vec<Edge>, fixed: usize) -> bool {
        let index = fixed + self.sampler.rng.below(found.len() - fixed);
        let Some(&old) = found.get(index) else {
            return false;
        };
        let (c, d) = if self.graph.side(old.0) == self.graph.far_side(a) {
            old
        } else {
            (old.1, old.0)
        };
        self.graph.remove(old);
        if let Some(first) = self.admit((a, c)) {
            if let Some(second) = self.admit((d, b)) {
                found[index] = first;
                found.push(second);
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
                false => self.shuffled_vertices(),
            };
            edges
                .iter_mut()
                .for_each(|edge| *edge = (labels[edge.0 as usize], labels[edge.1 as usize]));
        }
        if shuffle.shuffles_edges() {
            self.sampler.rng.clone().shuffle(weights);
            self.sampler.rng.shuffle(edges);
        }
        for edge in edges {
            let may_turn = !rules.directed && self.ends.is_none();
            if rules.orientation.is_some() {
                *edge = self.graph.forced(*edge).unwrap_or(*edge);
            } else if may_turn
                && (shuffle == Shuffle::Turned
                    || (shuffle.shuffles_edges() && self.sampler.rng.chance(50)))
            {
                *edge = (edge.1, edge.0);
            }
        }
    }
}
