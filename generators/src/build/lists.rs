//! Writes arrays and grids.

use super::numbers::letter_for;
use super::table::Rows;
use super::{Builder, FRESH, Step};
use crate::shapes::{Shape, grid, sequence};
use casewright_validators::tree::{Field, Formula, Grid, Item, Order, Span, Variable};
use casewright_validators::{Int, Value};
use std::collections::HashSet;

/// The most elements of one list that are held in memory.
const MAX_KEPT: usize = 100_000_000;
/// How many values of the last array are written at a time.
const CHUNK: usize = 1 << 14;

impl<'a> Builder<'a> {
    pub(super) fn array(
        &mut self,
        span: &Span,
        variable: &'a Variable,
        draft: Option<&Value>,
    ) -> Step {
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
            && draft.is_none()
            && count > 0
            && rows.is_uniform(variable)
            && self.plan.settings[slot].shape.is_none()
        {
            // Nothing looks back at these values, so they need no memory.
            let bounds = self.bounds(variable)?;
            let pool = self.pool(slot, &self.plan.settings[slot].values, bounds)?;
            let widest = pool
                .hull()
                .1
                .unsigned_abs()
                .max(pool.hull().0.unsigned_abs())
                .max(1)
                .ilog10() as usize;
            self.make_room(count * (widest + 1))?;
            let last = matches!(self.plan.format.body.last(), Some(Item::Line(fields)) if fields.last().and_then(Field::variable).is_some_and(|last| last.slot == slot));
            for start in (0..count).step_by(CHUNK) {
                if let Some(drain) = self.drain.as_mut().filter(|_| last && start > 0) {
                    drain(&self.out);
                    self.out.clear();
                }
                let numbers = pool.draw_many(CHUNK.min(count - start), self.rng);
                self.write_numbers(&numbers, variable);
            }
            return Ok(());
        }
        self.fill(&rows, vec![draft.cloned()])?;
        match variable.kind.alphabet() {
            Some(_) => self.write_kept(variable, Self::write_word),
            None => self.write_kept(variable, |builder, list| {
                builder.write_numbers(list, variable)
            }),
        }
        Ok(())
    }

    fn write_numbers(&mut self, numbers: &[Int], variable: &Variable) {
        numbers
            .iter()
            .for_each(|&number| self.write_number(number, variable));
    }

    pub(super) fn check_kept(&mut self, count: usize, variable: &Variable) -> Step {
        self.effort += count.min(MAX_KEPT);
        if count <= MAX_KEPT {
            Ok(())
        } else {
            Err(format!(
                "{} would have more than {MAX_KEPT} elements",
                variable.name
            ))
        }
    }

    /// `count` numbers within the same `bounds`, distinct and sorted if the variable says so.
    pub(super) fn list(
        &mut self,
        variable: &Variable,
        count: usize,
        bounds: (Int, Int),
        draft: &[Int],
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
            if shape.is_some_and(|shape| !shape.only_orders()) {
                return Err(format!(
                    "{name} is distinct, so its shape can only be sorted or reversed"
                ));
            }
            let (low, high) = if draft.is_empty() {
                pool.hull()
            } else {
                bounds
            };
            if high - low + 1 < count as Int {
                return Err(format!(
                    "{name} needs {count} different values, and has only {}",
                    high - low + 1
                ));
            }
            sequence::distinct(count, (low, high), self.rng)
        } else {
            sequence::fill(shape, count, &pool, self.rng)
        };
        shape
            .into_iter()
            .for_each(|shape| shape.order(&mut numbers));
        if !draft.is_empty() {
            numbers = follow(draft, numbers, bounds, variable.distinct);
        }
        match variable.order {
            Some(Order::Ascending) => sequence::SequenceShape::Sorted.order(&mut numbers),
            Some(Order::Descending) => sequence::SequenceShape::Reversed.order(&mut numbers),
            None => {}
        }
        Ok(numbers)
    }

    pub(super) fn grid(&mut self, grid: &'a Grid, draft: Option<&Value>) -> Step {
        let (cell, height, width) = (
            &grid.cell,
            self.count(&grid.height)?,
            self.count(&grid.width)?,
        );
        self.make_room(height * width)
            .and(self.check_kept(height * width, cell))?;
        let drafted = |index: usize| draft?.entry(index / width).get(index % width).copied();
        let draft: Vec<_> = (0..draft.map_or(0, |_| height * width))
            .map(|index| drafted(index).unwrap_or(FRESH))
            .collect();
        let mut cells = self.cells(cell, (height, width), &draft)?;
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

    fn cells(
        &mut self,
        cell: &Variable,
        (height, width): (usize, usize),
        draft: &[Int],
    ) -> Step<Vec<Int>> {
        let setting = &self.plan.settings[cell.slot];
        let (count, alphabet) = (height * width, cell.kind.alphabet());
        let bounds = alphabet.map_or_else(
            || self.bounds(cell),
            |alphabet| Ok((0, alphabet.len() as Int - 1)),
        )?;
        if count == 0 || (alphabet.is_none() && (cell.distinct || setting.shape.is_none())) {
            return self.list(cell, count, bounds, draft);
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
                pool.without(bounds.0),
                grid::mask(shape, height, width, self.rng),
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
            sequence::fill(None, count, &pool, self.rng)
        };
        for (index, value) in cells.iter_mut().enumerate() {
            *value = match (
                draft.get(index).filter(|&&drafted| drafted != FRESH),
                alphabet,
            ) {
                (Some(&code), Some(alphabet)) => letter_for(code, alphabet),
                (Some(&number), None) => number.clamp(bounds.0, bounds.1),
                (None, Some(alphabet)) => alphabet[*value as usize].into(),
                (None, None) => *value,
            };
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
            return Err(format!(
                "{} does not fit in its total of {}",
                cell.name, total.text
            ));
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

/// The draft where it has a usable value, and otherwise a `drawn` one.
fn follow(draft: &[Int], drawn: Vec<Int>, (low, high): (Int, Int), distinct: bool) -> Vec<Int> {
    let mut seen = HashSet::new();
    let usable = |index: usize| {
        draft
            .get(index)
            .filter(|&&value| value != FRESH)
            .map(|value| *value.clamp(&low, &high))
    };
    let kept: Vec<_> = (0..drawn.len())
        .map(|index| usable(index).filter(|&value| !distinct || seen.insert(value)))
        .collect();
    // There are as many distinct drawn values as places, so enough of them are unused.
    let mut unused = drawn.iter().filter(|value| !seen.contains(value));
    kept.into_iter()
        .map(|value| value.or_else(|| unused.next().copied()).unwrap_or(low))
        .collect()
}
