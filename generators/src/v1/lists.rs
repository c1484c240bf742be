//! Writes arrays and grids.

use super::builder::{Builder, Obstacle, Step};
use super::choice::without;
use super::table::Rows;
use crate::kit::Rng;
use crate::pool::Pool;
use crate::shapes::sequence::{self, SequenceShape};
use crate::shapes::{Parameter, Shape, grid};
use casewright_validators::format::{Field, Formula, Grid, Item, Order, Span, Variable};
use casewright_validators::{Int, Value};

/// The most elements of one list that are held in memory.
const MAX_KEPT: usize = 100_000_000;
/// How many values of the last array are written at a time.
const CHUNK: usize = 1 << 14;

impl<'a> Builder<'a> {
    pub(super) fn array(&mut self, span: &Span, variable: &'a Variable) -> Step {
        let slot = variable.slot;
        let count = self.count(&span.length)?;
        let rows = Rows {
            span,
            columns: std::slice::from_ref(variable),
            count,
            distinct: false,
            graph: false,
        };
        let unrelated =
            !variable.distinct && variable.order.is_none() && !self.plan.format.indexed[slot];
        if unrelated
            && count > 0
            && rows.is_uniform(variable)
            && self.plan.settings[slot].shape.is_none()
        {
            // Nothing looks back at these values, so they need no memory.
            let bounds = self.bounds(variable)?;
            let pool = self.pool(slot, &self.plan.settings[slot].values, bounds)?;
            let widest = pool.hull().abs().high.max(1).ilog10() as usize;
            self.make_room(count * (widest + 1))?;
            let last_field = match self.plan.format.body.last() {
                Some(Item::Line(fields)) => fields.last().and_then(Field::variable),
                _ => None,
            };
            let ends_file = last_field.is_some_and(|last| last.slot == slot);
            for start in (0..count).step_by(CHUNK) {
                if ends_file
                    && start > 0
                    && let Some(drain) = &mut self.drain
                {
                    drain(&self.out.bytes);
                    self.out.bytes.clear();
                }
                self.make_room(0)?;
                let numbers = pool.draw_many(CHUNK.min(count - start), self.rng);
                self.out.numbers(&numbers, variable);
            }
            return Ok(());
        }
        self.fill(&rows, None)?;
        match &self.scope.values[slot] {
            Value::List(numbers) => self.out.numbers(numbers, variable),
            words => (0..count).for_each(|index| self.out.word(words.entry(index))),
        }
        Ok(())
    }

    pub(super) fn check_kept(&mut self, count: usize, variable: &Variable) -> Step {
        self.effort += count.min(MAX_KEPT);
        if count <= MAX_KEPT {
            Ok(())
        } else {
            Err(Obstacle::TooMany(variable.name.clone(), MAX_KEPT))
        }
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
        let pool = self.pool(
            variable.slot,
            &self.plan.settings[variable.slot].values,
            bounds,
        )?;
        let mut numbers = if variable.distinct {
            if shape.is_some_and(|shape| shape.repeats()) {
                return Err(Obstacle::RepeatingShape(name.clone()));
            }
            if pool.hull().size() < count as Int {
                return Err(Obstacle::TooFewValues(name.clone(), count));
            }
            sequence::distinct(count, pool.hull(), self.rng)
        } else {
            fill(shape, count, &pool, self.rng)
        };
        if let Some(shape) = shape {
            shape.arrange(&mut numbers, Parameter::default(), self.rng);
        }
        match variable.order {
            Some(Order::Ascending) => numbers.sort_unstable(),
            Some(Order::Descending) => numbers.sort_unstable_by(|a, b| b.cmp(a)),
            None => {}
        }
        Ok(numbers)
    }

    pub(super) fn grid(&mut self, grid: &'a Grid) -> Step {
        let cell = &grid.cell;
        let height = self.count(&grid.height)?;
        let width = self.count(&grid.width)?;
        self.make_room(height * width)
            .and(self.check_kept(height * width, cell))?;
        let mut cells = self.cells(cell, (height, width))?;
        if let Some(total) = &cell.total {
            self.spend(cell, total, &mut cells)?;
        }
        self.scope.values[cell.slot] = Value::Rows(
            (0..height)
                .map(|row| cells[row * width..][..width].to_vec())
                .collect(),
        );
        self.repair(&[cell], &[cell]);
        for row in 0..height {
            self.out.entry(&self.scope.values[cell.slot], row, cell);
            self.out.end_line();
        }
        Ok(())
    }

    fn cells(&mut self, cell: &Variable, (height, width): (usize, usize)) -> Step<Vec<Int>> {
        let setting = &self.plan.settings[cell.slot];
        let count = height * width;
        let alphabet = cell.kind.alphabet();
        let bounds = alphabet.map_or_else(
            || self.bounds(cell),
            |alphabet| Ok((0, alphabet.len() as Int - 1)),
        )?;
        if count == 0 || (alphabet.is_none() && (cell.distinct || setting.shape.is_none())) {
            return self.list(cell, count, bounds);
        }
        let pool = self.pool(
            cell.slot,
            if alphabet.is_some() {
                &setting.letters
            } else {
                &setting.values
            },
            bounds,
        )?;
        let mut cells = if let Some(Shape::Grid(shape)) = setting.shape {
            let filling = without(&pool, bounds.0);
            let mask = grid::mask(shape, Parameter::default(), height, width, self.rng);
            mask.into_iter()
                .map(|filled| {
                    if filled {
                        filling.draw(self.rng)
                    } else {
                        bounds.0
                    }
                })
                .collect()
        } else {
            fill(None, count, &pool, self.rng)
        };
        if let Some(alphabet) = alphabet {
            cells
                .iter_mut()
                .for_each(|cell| *cell = alphabet[*cell as usize].into());
        }
        Ok(cells)
    }

    /// Charges a grid to its total, first lowering its numbers in proportion if they take more than their share.
    fn spend(&mut self, cell: &Variable, total: &Formula, cells: &mut [Int]) -> Step {
        let remaining = self.scope.evaluate(total)? - self.sums[cell.slot];
        let word = cell.kind.is_word();
        let low = if word { 1 } else { self.bounds(cell)?.0 };
        let count = cells.len() as Int;
        let excess = |cells: &[Int]| {
            if word {
                0
            } else {
                cells
                    .iter()
                    .fold(0, |sum: Int, value| sum.saturating_add(value - low))
            }
        };
        let floor = low.saturating_mul(count);
        let taken = excess(cells);
        let allowed = (remaining / self.occurrences).saturating_sub(floor).max(0);
        if floor > remaining || (taken > allowed && cell.distinct) {
            return Err(Obstacle::OverTotal(cell.name.clone()));
        }
        if taken > allowed {
            cells
                .iter_mut()
                .for_each(|value| *value = low + (*value - low).saturating_mul(allowed) / taken);
        }
        self.sums[cell.slot] += floor + excess(cells);
        Ok(())
    }
}

pub(super) fn fill(
    shape: Option<SequenceShape>,
    count: usize,
    pool: &Pool,
    rng: &mut Rng,
) -> Vec<Int> {
    let shaped = shape.and_then(|shape| shape.fill(Parameter::default(), count, pool, rng));
    shaped.unwrap_or_else(|| pool.draw_many(count, rng))
}
