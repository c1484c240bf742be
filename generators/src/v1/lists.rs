//! Writes arrays and grids.

use super::builder::{Builder, Obstacle, Step};
use super::choice::without;
use super::table::Rows;
use crate::sample::{MAX_KEPT, check_kept, sort};
use crate::shapes::{Parameter, Shape, grid, sequence};
use casewright_validators::format::{Formula, Grid, Span, Variable};
use casewright_validators::{Int, Value};
use std::slice;

impl<'a> Builder<'a> {
    pub(super) fn array(&mut self, span: &Span, variable: &'a Variable) -> Step {
        let slot = variable.slot;
        let format = self.plan.format;
        let count = self.count(&span.length)?;
        let rows = Rows {
            span,
            columns: slice::from_ref(variable),
            count,
            distinct: false,
        };
        let unrelated = !variable.distinct && variable.order.is_none() && !format.indexed[slot];
        let is_plain = rows.is_uniform(variable) && self.plan.settings[slot].shape.is_none();
        if unrelated && is_plain && count > 0 {
            // Nothing looks back at these values, so they need no memory.
            let pool = self.pool(slot, self.bounds(variable)?)?;
            return Ok(self.out.stream(format, variable, count, &pool, self.rng)?);
        }
        self.fill(&rows, None)?;
        self.out.list(&self.scope.values[slot], variable);
        Ok(())
    }

    /// Notes the effort of holding `count` elements, and fails if they are too many.
    pub(super) fn keep(&mut self, count: usize, variable: &Variable) -> Step {
        self.effort += count.min(MAX_KEPT);
        Ok(check_kept(&variable.name, count as Int)?)
    }

    /// `count` numbers within the same `bounds`, distinct and sorted if the variable says so.
    pub(super) fn list(
        &mut self,
        variable: &Variable,
        count: usize,
        bounds: (Int, Int),
    ) -> Step<Vec<Int>> {
        if count == 0 {
            return Ok(Vec::new());
        }
        let name = &variable.name;
        let shape = self.sequence_shape(variable);
        let pool = self.pool(variable.slot, bounds)?;
        let mut numbers = if variable.distinct {
            if shape.is_some_and(|shape| shape.repeats()) {
                return Err(Obstacle::RepeatingShape(name.clone()));
            }
            if pool.hull().size() < count as Int {
                return Err(Obstacle::TooFewValues(name.clone(), count));
            }
            sequence::distinct(count, pool.hull(), self.rng)
        } else {
            self.shaped(variable, count, &pool)
        };
        if let Some(shape) = shape {
            shape.arrange(&mut numbers, Parameter::default(), self.rng);
        }
        sort(&mut numbers, variable.order);
        Ok(numbers)
    }

    pub(super) fn grid(&mut self, grid: &'a Grid) -> Step {
        let cell = &grid.cell;
        let height = self.count(&grid.height)?;
        let width = self.count(&grid.width)?;
        let kept = self.keep(height * width, cell);
        self.out.make_room(height * width)?;
        kept?;
        let mut cells = self.cells(cell, height, width)?;
        if let Some(total) = &cell.total {
            self.spend(cell, total, &mut cells)?;
        }
        let rows = (0..height).map(|row| cells[row * width..][..width].to_vec());
        self.scope.values[cell.slot] = Value::Rows(rows.collect());
        self.repair(&[cell], &[cell]);
        self.out
            .rows(&self.scope.values, slice::from_ref(cell), height);
        Ok(())
    }

    fn cells(&mut self, cell: &Variable, height: usize, width: usize) -> Step<Vec<Int>> {
        let shape = self.plan.settings[cell.slot].shape;
        let count = height * width;
        let bounds = self.cell_bounds(cell)?;
        if count == 0 || (!cell.kind.is_word() && (cell.distinct || shape.is_none())) {
            return self.list(cell, count, bounds);
        }
        let pool = self.cell_pool(cell)?;
        let cells = if let Some(Shape::Grid(shape)) = shape {
            let mask = grid::mask(shape, Parameter::default(), height, width, self.rng);
            without(&pool, bounds.0).draw_masked(mask, bounds.0, self.rng)
        } else {
            pool.draw_many(count, self.rng)
        };
        Ok(spelled(cell, cells))
    }

    /// Charges a grid to its total, first lowering its numbers in proportion if they take more than their share.
    fn spend(&mut self, cell: &Variable, total: &Formula, cells: &mut [Int]) -> Step {
        let remaining = self.scope.evaluate(total)? - self.sums[cell.slot];
        let word = cell.kind.is_word();
        let low = if word { 1 } else { self.bounds(cell)?.0 };
        let count = cells.len() as Int;
        let excess = |cells: &[Int]| {
            let numbers = if word { &[] } else { cells };
            let above = numbers.iter().map(|value| value - low);
            above.fold(0, Int::saturating_add)
        };
        let floor = low.saturating_mul(count);
        let taken = excess(cells);
        let allowed = (remaining / self.occurrences).saturating_sub(floor).max(0);
        if floor > remaining || (taken > allowed && cell.distinct) {
            return Err(Obstacle::OverTotal(cell.name.clone()));
        }
        if taken > allowed {
            for value in cells.iter_mut() {
                *value = low + (*value - low).saturating_mul(allowed) / taken;
            }
        }
        self.sums[cell.slot] += floor + excess(cells);
        Ok(())
    }
}

/// The letters at some positions of a word's alphabet. Numbers stay as they are.
pub(super) fn spelled(variable: &Variable, mut cells: Vec<Int>) -> Vec<Int> {
    if let Some(alphabet) = variable.kind.alphabet() {
        for cell in &mut cells {
            *cell = alphabet[*cell as usize].into();
        }
    }
    cells
}
