//! `tree` and `graph`: takes the edges of a shape or a draft, and completes them.

use super::column::{Column, Hold};
use super::complete::Completion;
use super::edges::PartialGraph;
use super::failure::Step;
use super::list::MAX_KEPT;
use super::{DrawError, Sampler};
use crate::expr::numbers_read;
use crate::recipe::Shuffle;
use crate::rules::EdgeRules;
use crate::shapes::Shape;
use crate::shapes::tree::Edge;
use casewright_validators::Int;
use casewright_validators::format::{Expr, Slot, Table};

impl<'a> Sampler<'a> {
    /// If `slot` counts the edges of a graph that was given a shape, the count that suits that.
    pub(super) fn natural_edge_count(&mut self, slot: Slot) -> Option<Int> {
        let rules = self.job.rules;
        let table = rules.numbers[slot].counts_edges_of?;
        let shaping = self.job.settings[table].shaping.as_ref()?;
        let vertices = &rules.lists[table].edges.as_ref()?.vertices;
        let is_known = |expr: &Expr| {
            numbers_read(expr)
                .into_iter()
                .all(|read| rules.positions[read] < rules.positions[slot])
        };
        if !shaping.parameter.iter().chain([vertices]).all(is_known) {
            return None;
        }
        let vertices = usize::try_from(self.known.scope.try_value(vertices)?)
            .ok()
            .filter(|&count| count <= MAX_KEPT)?;
        Some(match shaping.shape {
            Shape::Graph(shape) => shape.natural_size(self.parameter(shaping), vertices) as Int,
            Shape::Weighted(shape) => shape.natural_size(vertices) as Int,
            _ => vertices as Int - 1,
        })
    }

    fn edge_rules(&self, table: &Table) -> &'a EdgeRules {
        let rules = self.job.rules.lists[table.slot].edges.as_ref();
        rules.expect("every graph has rules for its edges")
    }

    pub(super) fn check_edge_count(&mut self, table: &Table, count: usize) -> Step {
        let rules = self.edge_rules(table);
        let name = &self.job.format.names[table.slot];
        let vertices = self.bounds(&table.columns[0])?.size();
        if vertices > MAX_KEPT as Int {
            return Err(DrawError::TooMany {
                name: name.clone(),
                limit: MAX_KEPT,
            }
            .into());
        }
        let capacity = self.known.scope.try_value(&rules.capacity);
        if capacity < Some(count as Int) || (rules.connected && count as Int + 1 < vertices) {
            let explain = || format!("{name} cannot have {count} edges on {vertices} vertices");
            return Err(self.stuck(&[table.columns[0].slot], explain));
        }
        // No edges are proposed then, but the root still has to be a vertex.
        if count == 0 {
            self.reach_from_root(table, rules, &mut [])?;
        }
        Ok(())
    }

    pub(super) fn propose_edges(
        &mut self,
        table: &'a Table,
        count: usize,
        columns: &mut [Column<'a>],
    ) -> Step {
        let rules = self.edge_rules(table);
        let setting = &self.job.settings[table.slot];
        let labels = self.bounds(&table.columns[0])?;
        let low = labels.hull().low;
        let vertices = labels.size() as usize;
        let is_drafted = columns[0].is_drafted && columns[1].is_drafted;
        let mut rows = if is_drafted {
            let vertex = |end: Int| labels.contains(end).then(|| (end - low) as u32);
            let ends = columns[0].values.iter().zip(&columns[1].values);
            ends.map(|(&from, &to)| vertex(from).zip(vertex(to)))
                .collect()
        } else {
            self.shaped_edges(table, vertices, count)?
        };
        rows.resize(count, None);
        let degree = rules
            .degree
            .as_ref()
            .map(|limit| self.known.evaluate(limit).low.clamp(0, u32::MAX.into()) as u32);
        let is_ruled = columns[..2]
            .iter()
            .any(|end| !end.is_free || end.domain != labels);
        let graph = PartialGraph::new(rules, vertices, degree, &rows, self.rng);
        let ends = is_ruled.then(|| [columns[0].cell, columns[1].cell]);
        let capacity = self.known.scope.try_value(&rules.capacity).unwrap_or(0);
        let mut completion = Completion {
            sampler: self,
            graph,
            labels,
            ends,
        };
        let completed = completion.complete(rows, 2 * count as Int > capacity);
        // Rules on the ends may leave room for fewer edges than the properties do.
        completion.sampler.lessons.edge_limit = match (&table.span.length.expr, &completed) {
            (Expr::Number(slot), Err(room)) => Some((*slot, *room as Int)),
            _ => None,
        };
        let Ok(mut edges) = completed else {
            self.make_room(0)?;
            let name = &self.job.format.names[table.slot];
            let explain = || {
                format!(
                    "no graph {name} with {count} edges on {vertices} vertices was found that keeps its rules"
                )
            };
            return Err(self.stuck(&[table.slot, columns[0].cell, columns[1].cell], explain));
        };
        let shuffle = setting
            .shuffle
            .unwrap_or(Shuffle::usual(setting.shaping.is_some()));
        let mut weights = Vec::new();
        if let Some(Shape::Weighted(shape)) = setting.shaping.as_ref().map(|it| it.shape)
            && let Some(pool) = &columns[2].pool
        {
            weights = shape.weights(&edges, vertices, pool.hull(), completion.sampler.rng);
        }
        if !is_drafted {
            completion.shuffle(&mut edges, &mut weights, shuffle);
        }
        if !weights.is_empty() {
            columns[2].propose(weights, Hold::Closely);
        }
        self.reach_from_root(table, rules, &mut edges)?;
        let label = |vertex: u32| low + Int::from(vertex);
        let (from, to) = edges
            .into_iter()
            .map(|(from, to)| (label(from), label(to)))
            .unzip();
        columns[0].propose(from, Hold::Exactly);
        columns[1].propose(to, Hold::Exactly);
        Ok(())
    }

    fn shaped_edges(
        &mut self,
        table: &Table,
        vertices: usize,
        count: usize,
    ) -> Step<Vec<Option<Edge>>> {
        let setting = &self.job.settings[table.slot];
        let Some(shaping) = &setting.shaping else {
            return Ok(Vec::new());
        };
        let parameter = self.parameter(shaping);
        let mut edges = match shaping.shape {
            Shape::Tree(shape) => shape.edges(parameter, vertices, count, self.rng),
            Shape::Graph(shape) => shape.edges(parameter, vertices, count, self.rng),
            Shape::Weighted(shape) => shape.edges(vertices, count, self.rng),
            _ => Vec::new(),
        };
        if setting.shuffle == Some(Shuffle::Backwards) {
            edges.reverse();
        }
        if matches!(shaping.shape, Shape::Graph(shape) if shape.is_closed()) && edges.len() < count
        {
            let most = edges.len();
            if most > 0 && !self.edge_rules(table).simple {
                edges = edges.into_iter().cycle().take(count).collect();
            } else if !shaping.argument.is_empty() {
                let explain = || {
                    format!(
                        "in that shape, {vertices} vertices have room for {most} edges, not {count}"
                    )
                };
                return Err(self.stuck(&[table.slot, table.columns[0].slot], explain));
            }
        }
        Ok(edges.into_iter().map(Some).collect())
    }
}
