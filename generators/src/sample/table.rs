//! `rows`, and the polygons that they may form.

use super::column::{Column, Hold};
use super::failure::Step;
use super::list::{List, ListLayout};
use super::{FRESH, Sampler};
use crate::shapes::points::{self, Point};
use crate::shapes::{polygon, sequence};
use crate::solve::Interval;
use casewright_validators::format::{Order, Property, Table};
use casewright_validators::{Int, Record, Value};
use std::mem::take;

/// The largest coordinate that a polygon may have.
const MAX_COORDINATE: Int = Int::pow(10, 18);

impl<'a> Sampler<'a> {
    pub(super) fn table(&mut self, table: &'a Table, draft: Option<&Record>) -> Step {
        let span = &table.span;
        let members = &table.columns[..];
        let (first, count) = self.span(span, draft)?;
        self.make_room(2 * count * members.len())?;
        self.check_table_size(table, count)?;
        let drafts: Vec<_> = members
            .iter()
            .map(|member| draft?.get(member.slot))
            .collect();
        let layout = ListLayout::Rows {
            span,
            first,
            table: Some(table),
        };
        self.fill(
            &List {
                key: table.slot,
                layout,
                count,
                members,
            },
            &drafts,
        )?;
        self.sort_rows(table, count);
        for row in 0..count {
            for member in members {
                self.out
                    .entry(&self.known.scope.values[member.slot], row, member);
            }
            self.out.end_line();
        }
        Ok(())
    }

    fn sort_rows(&mut self, table: &Table, count: usize) {
        let Some(order) = &self.job.rules.lists[table.slot].order else {
            return;
        };
        let values = &mut self.known.scope.values;
        let mut rows: Vec<_> = (0..count).collect();
        for &(key, direction) in order.keys.iter().rev() {
            let sign = if direction == Order::Ascending { 1 } else { -1 };
            rows.sort_by_key(|&row| sign * values[key].entry(row)[0]);
        }
        for column in &table.columns {
            match &mut values[column.slot] {
                Value::List(cells) => *cells = rows.iter().map(|&row| cells[row]).collect(),
                Value::Rows(words) => {
                    *words = rows.iter().map(|&row| take(&mut words[row])).collect()
                }
                _ => {}
            }
        }
    }

    /// Looking ahead sees to this, unless the sizes are fixed or follow the state.
    fn check_table_size(&mut self, table: &Table, count: usize) -> Step {
        let name = &self.job.format.names[table.slot];
        if table.graph {
            return self.check_edge_count(table, count);
        }
        if is_polygon(table) && count < 3 {
            return Err(self.stuck(&[table.columns[0].slot], || {
                format!("the polygon {name} cannot have {count} vertices")
            }));
        }
        Ok(())
    }

    pub(super) fn propose_polygon(
        &mut self,
        table: &Table,
        count: usize,
        columns: &mut [Column<'a>],
    ) -> Step {
        let ([x, y, ..], true) = (columns, is_polygon(table)) else {
            return Ok(());
        };
        let reach = Interval::new(-MAX_COORDINATE, MAX_COORDINATE);
        let ranges = [&*x, &*y].map(|axis| {
            let wanted = match &axis.pool {
                Some(pool) if self.job.settings[axis.cell].is_binding() => pool.hull(),
                _ => axis.domain.hull(),
            };
            wanted.intersect(reach)
        });
        let mut drafted = Vec::new();
        for (&x, &y) in x.values.iter().zip(&y.values) {
            let [x, y] = [(x, ranges[0]), (y, ranges[1])].map(|(value, range)| match value {
                FRESH => crate::pool::uniform(self.rng, range.low, range.high),
                _ => range.clamp(value),
            });
            drafted.push((x, y));
        }
        let vertices = match table.properties.has(Property::Convex) {
            _ if ranges.iter().any(|range| range.is_empty()) => None,
            true if drafted.is_empty() => self.convex_polygon(count, ranges),
            true => Some(drafted).filter(|drafted| polygon::is_convex(drafted)),
            false if drafted.is_empty() => self.simple_polygon(count, ranges),
            // Whoever gave the draft reads the result, and so finds out whether it is simple.
            false => Some(drafted),
        };
        let Some(vertices) = vertices else {
            let name = &self.job.format.names[table.slot];
            let explain = || {
                format!("no polygon {name} with {count} vertices was found within its coordinates")
            };
            return Err(self.stuck(&[x.cell, y.cell], explain));
        };
        let (xs, ys) = vertices.into_iter().unzip();
        for (axis, values) in [(x, xs), (y, ys)] {
            axis.propose(values, Hold::Exactly);
            axis.is_free &= axis.domain.even_step() == Some(1) && axis.variable.total.is_none();
            axis.is_free &= !axis.variable.distinct && axis.variable.order.is_none();
        }
        Ok(())
    }

    fn convex_polygon(&mut self, count: usize, ranges: [Interval; 2]) -> Option<Vec<Point>> {
        let mut vertices =
            polygon::convex(count, ranges.map(|range| range.high - range.low), self.rng)?;
        points::place(&mut vertices, ranges, self.rng);
        Some(vertices)
    }

    fn simple_polygon(&mut self, count: usize, [xs, ys]: [Interval; 2]) -> Option<Vec<Point>> {
        let cells = Some(xs.size() * ys.size()).filter(|&cells| cells >= count as Int)?;
        let numbers = sequence::distinct(count, Interval::new(0, cells - 1), self.rng);
        let point = |number: Int| (xs.low + number % xs.size(), ys.low + number / xs.size());
        polygon::simple(numbers.into_iter().map(point).collect(), self.rng)
    }
}

fn is_polygon(table: &Table) -> bool {
    table.properties.has(Property::Convex) || table.properties.has(Property::Polygon)
}
