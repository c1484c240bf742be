//! `grid`

use super::column::{Column, Hold};
use super::failure::Step;
use super::list::{List, ListLayout};
use super::{FRESH, Sampler};
use crate::shapes::{Shape, arrows, grid};
use crate::solve::{Interval, ValueSet};
use casewright_validators::format::{Grid, Property};
use casewright_validators::{Int, Record, Value};

impl<'a> Sampler<'a> {
    pub(super) fn grid(&mut self, grid: &'a Grid, draft: Option<&Record>) -> Step {
        let cell = &grid.cell;
        let height = self.count(&grid.height)?;
        let width = self.count(&grid.width)?;
        let count = height * width;
        self.make_room(count + height)?;
        if cell.kind.is_word() {
            self.known.set(cell.slot, width as Int);
            self.charge(cell, count as Int);
            if let Some(total) = cell
                .total
                .as_ref()
                .filter(|total| total.fixed() < Some(self.used.spent[cell.slot]))
            {
                return Err(self.stuck(&[cell.slot], || {
                    format!("{} does not fit in its total of {}", cell.name, total.text)
                }));
            }
        }
        let draft = draft.and_then(|draft| draft.get(cell.slot)).map(|rows| {
            let drafted = |index: usize| {
                *rows
                    .entry(index / width)
                    .get(index % width)
                    .unwrap_or(&FRESH)
            };
            Value::List((0..count).map(drafted).collect())
        });
        let layout = ListLayout::Grid {
            grid,
            height,
            width,
        };
        self.fill(
            &List {
                key: cell.slot,
                layout,
                count,
                members: std::slice::from_ref(cell),
            },
            &[draft.as_ref()],
        )?;
        for row in 0..height {
            self.out
                .entry(&self.known.scope.values[cell.slot], row, cell);
            self.out.end_line();
        }
        Ok(())
    }

    /// What the cells that a shape leaves empty hold.
    pub(super) fn background(&self, list: &List<'_>, column: &Column<'_>) -> Int {
        match list.layout {
            ListLayout::Grid { grid, .. } => background(grid, column),
            _ => column.domain.hull().low,
        }
    }

    pub(super) fn propose_picture(&mut self, list: &List<'a>, column: &mut Column<'a>) {
        let ListLayout::Grid {
            grid,
            height,
            width,
        } = list.layout
        else {
            return;
        };
        let (Some(shaping), Some(pool)) = (&self.job.settings[column.cell].shaping, &column.pool)
        else {
            return;
        };
        if shaping.shape == Shape::Arrows
            && let Some(directions) = grid.cell.kind.alphabet().and_then(arrows::directions)
        {
            let cells = arrows::route(directions, height, width).map(Int::from);
            column.propose(cells.collect(), Hold::Closely);
        } else if let Shape::Grid(shape) = shaping.shape {
            let empty = background(grid, column);
            let open = grid
                .properties
                .letters(Property::Region)
                .map(crate::recipe::codes);
            let filling =
                pool.avoiding(&open.unwrap_or_else(|| ValueSet::from(Interval::point(empty))));
            let parameter = self.parameter(shaping);
            let mask = if self.is_walled(list, column, empty, width) {
                let inner = grid::mask(shape, parameter, height - 2, width - 2, self.rng);
                grid::framed(&inner, width - 2)
            } else {
                grid::mask(shape, parameter, height, width, self.rng)
            };
            let cells = mask.into_iter().map(|filled| {
                if filled {
                    filling.draw(self.rng)
                } else {
                    empty
                }
            });
            column.propose(cells.collect(), Hold::Closely);
        }
    }

    /// Whether the rules keep `empty` from the whole rim of a grid, so that a shape belongs inside.
    fn is_walled(
        &mut self,
        list: &List<'a>,
        column: &Column<'a>,
        empty: Int,
        width: usize,
    ) -> bool {
        let height = list.count / width;
        let empty = Interval::point(empty).into();
        if column.is_free || height < 3 || width < 3 {
            return false;
        }
        let is_on_rim = |cell: &usize| {
            [0, height - 1].contains(&(cell / width)) || [0, width - 1].contains(&(cell % width))
        };
        let mut rim = (0..list.count).filter(is_on_rim);
        let is_walled = rim.all(|cell| !self.may_hold(list, column, cell, &empty));
        self.reopen(list, std::slice::from_ref(column));
        is_walled
    }
}

/// The first letter of the region or of the alphabet that the cells may have, or the least number.
fn background(grid: &Grid, column: &Column<'_>) -> Int {
    let letters = grid
        .properties
        .letters(Property::Region)
        .or(grid.cell.kind.alphabet());
    let mut letters = letters
        .into_iter()
        .flatten()
        .map(|&letter| Int::from(letter));
    letters
        .find(|&letter| column.domain.contains(letter))
        .unwrap_or(column.domain.hull().low)
}
