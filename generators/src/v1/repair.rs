//! Changes the cells of a list that break a `require`, rather than drawing the whole list again.

use super::builder::Builder;
use super::lists::spelled;
use crate::expr::fold_parts;
use casewright_validators::format::{Expr, Fold, Operator, Slot, Variable};
use casewright_validators::{Cell, Int, Value};
use std::ops::ControlFlow;

const SWEEPS: usize = 400;

/// `count(...: list[...] == value) relation target`
struct Quota<'e> {
    count: &'e Expr,
    relation: Operator,
    target: &'e Expr,
    slot: Slot,
    value: Int,
}

impl<'e> Quota<'e> {
    fn of(condition: &'e Expr) -> Option<Self> {
        let Expr::Binary(relation, count, target) = condition else {
            return None;
        };
        let mut body = count.as_ref();
        while let Some([_, _, inner]) = fold_parts(body, Fold::Sum) {
            body = inner;
        }
        let Expr::Binary(Operator::Equal, element, value) = body else {
            return None;
        };
        let (&Expr::Element(slot, _), &Expr::Literal(value)) = (&**element, &**value) else {
            return None;
        };
        Some(Self {
            count,
            relation: *relation,
            target,
            slot,
            value,
        })
    }
}

/// One change among very many cells would be a shot in the dark.
fn is_hopeless(condition: &Expr, cells: &[Cell]) -> bool {
    cells.is_empty() || cells.len() > 1000 && Quota::of(condition).is_none()
}

impl Builder<'_> {
    /// Works on the conditions that wait for the `filled` variables, changing only the `free` ones. It may fail;
    /// the `require` statement has the last word.
    pub(super) fn repair(&mut self, filled: &[&Variable], free: &[&Variable]) {
        let waiting = |variable: &&Variable| &self.plan.conditions.on_elements[variable.slot];
        let conditions: Vec<_> = filled.iter().flat_map(waiting).collect();
        let quotas = conditions.iter().copied().filter_map(Quota::of);
        let counted: Vec<_> = quotas.map(|quota| quota.value).collect();
        let mut free = free.to_vec();
        free.retain(|variable| variable.order.is_none());
        let values = free.iter().map(|it| &self.scope.values[it.slot]);
        let size: usize = values.map(|it| it.count() * it.entry(0).len()).sum();
        for _ in 0..SWEEPS {
            let mut broken = 0;
            for &condition in &conditions {
                for cells in self.broken_cells(condition, &free) {
                    broken += 1;
                    match Quota::of(condition) {
                        _ if is_hopeless(condition, &cells) => return,
                        Some(quota) => self.meet(&quota, &free, cells, &counted),
                        None if self.equate(condition, &free, &cells).is_some() => continue,
                        None => self.disturb(&free, &cells),
                    };
                }
            }
            if broken == 0 || !self.can_waste(broken + size / 16 + 4) {
                return;
            }
        }
    }

    /// The free cells of each place where a condition fails, up to the first that is hopeless. Each of the later
    /// places may well have read the whole list too, which would take quadratic memory.
    fn broken_cells(&self, condition: &Expr, free: &[&Variable]) -> Vec<Vec<Cell>> {
        let mut places = Vec::new();
        self.scope.violations(condition, |mut cells| {
            cells.retain(|cell| cell.row.is_some() && among(free, cell.slot).is_some());
            cells.shrink_to_fit();
            let is_last = is_hopeless(condition, &cells);
            places.push(cells);
            match is_last {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        places
    }

    fn cell(&mut self, cell: Cell) -> Option<&mut Int> {
        match &mut self.scope.values[cell.slot] {
            Value::List(list) => list.get_mut(cell.row?),
            Value::Rows(rows) => rows.get_mut(cell.row?)?.get_mut(cell.column?),
            Value::Number(_) | Value::Rounds(_) => None,
        }
    }

    fn fresh(&mut self, variable: &Variable) -> Option<Int> {
        let cell = self.cell_pool(variable).ok()?.draw(self.rng);
        spelled(variable, vec![cell]).pop()
    }

    /// Meets `a[i] == a[j]` or `a[i] == 5` outright, since chance would not.
    fn equate(&mut self, condition: &Expr, free: &[&Variable], cells: &[Cell]) -> Option<()> {
        let (left, right) = match condition {
            _ if let Some([_, _, body]) = fold_parts(condition, Fold::All) => {
                return self.equate(body, free, cells);
            }
            Expr::Binary(Operator::And, left, right) => {
                let by_left = self.equate(left, free, cells);
                return by_left.or_else(|| self.equate(right, free, cells));
            }
            Expr::Binary(Operator::Equal, left, right) => (left.as_ref(), right.as_ref()),
            _ => return None,
        };
        let cell = *cells.last()?;
        let variable = among(free, cell.slot).filter(|it| !it.distinct && it.total.is_none())?;
        let value = match (left, right, cells) {
            (Expr::Element(..), Expr::Element(..), &[other, _]) => *self.cell(other)?,
            (Expr::Element(..), &Expr::Literal(value), [_]) => value,
            _ => return None,
        };
        self.is_legal(variable, value)
            .then(|| self.cell(cell).map(|place| *place = value))?
    }

    fn is_legal(&self, variable: &Variable, value: Int) -> bool {
        let is_within = |(low, high)| (low..=high).contains(&value);
        match variable.kind.alphabet() {
            Some(alphabet) => alphabet.iter().any(|&letter| Int::from(letter) == value),
            None => variable.total.is_none() && self.bounds(variable).is_ok_and(is_within),
        }
    }

    /// Swaps two of the cells, which keeps the mix of values, or else redraws one.
    fn disturb(&mut self, free: &[&Variable], cells: &[Cell]) -> Option<()> {
        let cell = *self.rng.pick(cells);
        let other = *self.rng.pick(cells);
        let variable = among(free, cell.slot)?;
        let words_differ = variable.distinct && cell.column.is_some() && variable.kind.is_word();
        let partner = match variable.distinct {
            _ if words_differ => return None,
            true => Cell {
                row: Some(self.rng.below(self.scope.values[cell.slot].count())),
                ..cell
            },
            false if other.slot == cell.slot && other != cell => other,
            false => {
                let value = self.fresh(variable)?;
                if variable.total.is_some() && !variable.kind.is_word() {
                    return None;
                }
                return self.cell(cell).map(|place| *place = value);
            }
        };
        let second = *self.cell(partner)?;
        let first = std::mem::replace(self.cell(cell)?, second);
        self.cell(partner).map(|place| *place = first)
    }

    /// Adds or removes just enough of a counted value, leaving other `counted` values alone.
    fn meet(
        &mut self,
        quota: &Quota<'_>,
        free: &[&Variable],
        mut cells: Vec<Cell>,
        counted: &[Int],
    ) -> Option<()> {
        let variable = among(free, quota.slot).filter(|variable| !variable.distinct)?;
        let count = self.scope.try_value(quota.count)?;
        let target = self.scope.try_value(quota.target)?;
        let mut surplus = count - target + Int::from(quota.relation == Operator::Less)
            - Int::from(quota.relation == Operator::Greater);
        let legal = self.is_legal(variable, quota.value);
        cells.retain(|cell| legal && cell.slot == quota.slot);
        self.rng.shuffle(&mut cells);
        for cell in cells {
            let held = *self.cell(cell)?;
            if surplus > 0 && held == quota.value {
                let mut others = (0..50).filter_map(|_| self.fresh(variable));
                let other = others.find(|value| !counted.contains(value))?;
                *self.cell(cell)? = other;
                surplus -= 1;
            } else if surplus < 0 && !counted.contains(&held) {
                *self.cell(cell)? = quota.value;
                surplus += 1;
            }
        }
        Some(())
    }
}

fn among<'v>(variables: &[&'v Variable], slot: Slot) -> Option<&'v Variable> {
    variables.iter().copied().find(|it| it.slot == slot)
}
