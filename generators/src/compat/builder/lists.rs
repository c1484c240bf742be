//! Writes arrays and grids.

use super::table::Rows;
use super::{Builder, Obstacle, Step};
use crate::compat::choice::without;
use crate::kit::Rng;
use crate::pool::Pool;
use crate::shapes::sequence::{self, SequenceShape};
use crate::shapes::{Parameter, Shape, grid};
use crate::solve::Interval;
use casewright_validators::tree::{Field, Formula, Grid, Item, Order, Span, Variable};
use casewright_validators::{Int, Value};

/// The most elements of one list that are held in memory.
const MAX_KEPT: usize = 100_000_000;
/// How many values of the last array are written at a time.
const CHUNK: usize = 1 << 14;

impl<'a> Builder<'a> {
    pub(super) fn array(&mut self, span: &Span, variable: &'a Variable) -> Step {
        let (slot, count) = (variable.slot, self.count(&span.length)?);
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
            let last = matches!(self.plan.format.body.last(), Some(Item::Line(fields)) if fields.last().and_then(Field::variable).is_some_and(|last| last.slot == slot));
            for start in (0..count).step_by(CHUNK) {
                if let Some(drain) = self.drain.as_mut().filter(|_| last && start > 0) {
                    drain(&self.out);
                    self.out.clear();
                }
                self.make_room(0)?;
                let numbers = pool.draw_many(CHUNK.min(count - start), self.rng);
                self.write_numbers(&numbers, variable);
            }
            return Ok(());
        }
        self.fill(&rows, None)?;
        match variable.kind.alphabet() {
            Some(_) => self.write_kept(variable, Self::write_word),
            None => self.write_kept(variable, |builder, list| {
                builder.write_numbers(list, variable)
            }),
        }
        Ok(())
    }

    pub(super) fn check_kept(&mut self, count: usize, variable: &Variable) -> Step {
        self.effort += count.min(MAX_KEPT);
        if count <= MAX_KEPT {
            Ok(())
        } else {
            Err(Obstacle(format!(
                "{} would have more than {MAX_KEPT} elements",
                variable.name
            )))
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
        let (name, shape) = (&variable.name, self.sequence_shape(variable));
        let pool = self.pool(
            variable.slot,
            &self.plan.settings[variable.slot].values,
            bounds,
        )?;
        let mut numbers = if variable.distinct {
            if shape.is_some_and(|shape| shape.repeats()) {
                return Err(Obstacle(format!(
                    "{name} is distinct, so its shape can only be sorted or reversed"
                )));
            }
            let Interval { low, high } = pool.hull();
            if high - low + 1 < count as Int {
                return Err(Obstacle(format!(
                    "{name} needs {count} different values, and has only {}",
                    high - low + 1
                )));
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
        let (cell, height, width) = (
            &grid.cell,
            self.count(&grid.height)?,
            self.count(&grid.width)?,
        );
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
        self.write_kept(cell, |builder, row| {
            match cell.kind.alphabet() {
                Some(_) => builder.write_word(row),
                None => builder.write_numbers(row, cell),
            }
            builder.end_line();
        });
        Ok(())
    }

    fn cells(&mut self, cell: &Variable, (height, width): (usize, usize)) -> Step<Vec<Int>> {
        let setting = &self.plan.settings[cell.slot];
        let (count, alphabet) = (height * width, cell.kind.alphabet());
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
            let (filling, mask) = (
                without(&pool, bounds.0),
                grid::mask(shape, Parameter::default(), height, width, self.rng),
            );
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
        let word = cell.kind.alphabet().is_some();
        let (low, count) = (
            if word { 1 } else { self.bounds(cell)?.0 },
            cells.len() as Int,
        );
        let excess = |cells: &[Int]| {
            if word {
                0
            } else {
                cells
                    .iter()
                    .fold(0, |sum: Int, value| sum.saturating_add(value - low))
            }
        };
        let (floor, taken) = (low.saturating_mul(count), excess(cells));
        let allowed = (remaining / self.occurrences).saturating_sub(floor).max(0);
        if floor > remaining || (taken > allowed && cell.distinct) {
            return Err(Obstacle(format!(
                "{} does not fit in its total of {}",
                cell.name, total.text
            )));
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
