//! `grid`

use super::column::{Column, Hold};
use super::failure::Step;
use super::list::ListLayout;
use super::{FRESH, Sampler};
use crate::recipe::codes;
use crate::shapes::{Shape, arrows, grid};
use crate::solve::Interval;
use casewright_validators::format::{Grid, Property};
use casewright_validators::{Int, Record, Value};

impl<'a> Sampler<'a> {
    pub(super) fn grid(&mut self, grid: &'a Grid, draft: Option<&Record>) -> Step {
        let cell = &grid.cell;
        let height = self.count(&grid.height)?;
        let width = self.count(&grid.width)?;
        let count = height * width;
        self.out.make_room(count + height)?;
        if cell.kind.is_word() {
            self.known.set(cell.slot, width as Int);
            self.charge(cell, count as Int);
            if let Some(total) = &cell.total
                && total.fixed() < Some(self.used.spent[cell.slot])
            {
                let why = format_args!("{} does not fit in its total of {}", cell.name, total.text);
                return self.stuck(&[cell.slot], why);
            }
        }
        let draft = draft.and_then(|draft| draft.get(cell.slot)).map(|rows| {
            let drafted = (0..count).map(|index| rows.entry(index / width).get(index % width));
            Value::List(drafted.map(|cell| *cell.unwrap_or(&FRESH)).collect())
        });
        let members = std::slice::from_ref(cell);
        let layout = ListLayout::Grid { height, width };
        let mut list = self.list(cell.slot, members, layout, count);
        list.region = grid.properties.letters(Property::Region);
        self.fill(&list, &[draft.as_ref()])?;
        self.out.rows(&self.known.scope.values, members, height);
        Ok(())
    }

    pub(super) fn propose_picture(&mut self, column: &mut Column<'a>, height: usize, width: usize) {
        let shaping = &self.job.settings[column.cell].shaping;
        let (Some(shaping), Some(pool)) = (shaping, &column.pool) else {
            return;
        };
        if shaping.shape == Shape::Arrows
            && let Some(directions) = column.variable.kind.alphabet().and_then(arrows::directions)
        {
            let cells = arrows::route(directions, height, width).map(Int::from);
            column.propose(cells.collect(), Hold::Closely);
        } else if let Shape::Grid(shape) = shaping.shape {
            let empty = background(column);
            let open = column.list.region.map(codes);
            let filling = pool.avoiding(&open.unwrap_or(Interval::point(empty).into()));
            let parameter = self.parameter(shaping);
            let mask = if self.is_walled(column, height, width) {
                let inner = grid::mask(shape, parameter, height - 2, width - 2, self.rng);
                grid::framed(&inner, width - 2)
            } else {
                grid::mask(shape, parameter, height, width, self.rng)
            };
            column.propose(filling.draw_masked(mask, empty, self.rng), Hold::Closely);
        }
    }

    /// Whether the rules keep the background from the whole rim, so that a shape belongs inside.
    fn is_walled(&mut self, column: &Column<'a>, height: usize, width: usize) -> bool {
        let empty = Interval::point(background(column)).into();
        if column.is_free || height < 3 || width < 3 {
            return false;
        }
        let is_on_rim = |cell: &usize| {
            [0, height - 1].contains(&(cell / width)) || [0, width - 1].contains(&(cell % width))
        };
        let mut rim = (0..height * width).filter(is_on_rim);
        let is_walled = rim.all(|cell| !self.may_hold(column, cell, &empty));
        self.reopen(&column.list, std::slice::from_ref(column));
        is_walled
    }
}

/// What the cells that a shape leaves empty hold: the first letter of the region or of the alphabet
/// that they may have, or the least number.
pub(super) fn background(column: &Column) -> Int {
    let letters = column.list.region.or(column.variable.kind.alphabet());
    let mut letters = letters.into_iter().flatten().copied().map(Int::from);
    let letter = letters.find(|&letter| column.domain.contains(letter));
    letter.unwrap_or(column.domain.hull().low)
}
