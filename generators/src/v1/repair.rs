//! Changes the cells of a list that break a `require`, rather than drawing the whole list again.

use super::builder::Builder;
use super::choice::Choice;
use casewright_validators::format::{Expr, Fold, Operator, Slot, Variable};
use casewright_validators::{Cell, Int, Value};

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
        while let Expr::Fold {
            fold: Fold::Sum,
            parts,
            ..
        } = body
        {
            body = &parts[2];
        }
        let Expr::Binary(Operator::Equal, element, value) = body else {
            return None;
        };
        let (&Expr::Element(slot, _), &Expr::Literal(value)) = (element.as_ref(), value.as_ref())
        else {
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

impl Builder<'_> {
    /// Works on the conditions that wait for the `filled` variables, changing only the `free` ones. It may fail;
    /// the `require` statement has the last word.
    pub(super) fn repair(&mut self, filled: &[&Variable], free: &[&Variable]) {
        let conditions: Vec<_> = filled
            .iter()
            .flat_map(|variable| &self.plan.conditions.on_elements[variable.slot])
            .collect();
        let counted: Vec<_> = conditions
            .iter()
            .filter_map(|condition| Some(Quota::of(condition)?.value))
            .collect();
        let free: Vec<_> = free
            .iter()
            .filter(|variable| variable.order.is_none())
            .copied()
            .collect();
        let size: usize = free
            .iter()
            .map(|variable| self.cell_count(variable.slot))
            .sum();
        for _ in 0..SWEEPS {
            let mut broken = 0;
            for &condition in &conditions {
                for mut cells in self.scope.violations(condition, usize::MAX) {
                    broken += 1;
                    cells.retain(|cell| {
                        cell.row.is_some() && free.iter().any(|variable| variable.slot == cell.slot)
                    });
                    match Quota::of(condition) {
                        _ if cells.is_empty() => return,
                        Some(quota) => self.meet(&quota, &free, cells, &counted),
                        // One change among so many cells would be a shot in the dark.
                        None if cells.len() > 1000 => return,
                        None => self
                            .equate(condition, &free, &cells)
                            .or_else(|| self.disturb(&free, &cells)),
                    };
                }
            }
            if broken == 0 || !self.can_waste(broken + size / 16 + 4) {
                return;
            }
        }
    }

    fn cell_count(&self, slot: Slot) -> usize {
        let value = &self.scope.values[slot];
        value.count() * value.entry(0).len()
    }

    fn cell(&mut self, cell: Cell) -> Option<&mut Int> {
        match &mut self.scope.values[cell.slot] {
            Value::List(list) => list.get_mut(cell.row?),
            Value::Rows(rows) => rows.get_mut(cell.row?)?.get_mut(cell.column?),
            Value::Number(_) | Value::Rounds(_) => None,
        }
    }

    fn fresh(&mut self, variable: &Variable) -> Option<Int> {
        let setting = &self.plan.settings[variable.slot];
        let (choices, bounds) = match variable.kind.alphabet() {
            Some(alphabet) => (&setting.letters, (0, alphabet.len() as Int - 1)),
            None => (&setting.values, self.bounds(variable).ok()?),
        };
        let value = Choice::pool(choices, bounds, bounds.1)?.draw(self.rng);
        Some(
            variable
                .kind
                .alphabet()
                .map_or(value, |alphabet| alphabet[value as usize].into()),
        )
    }

    /// Meets `a[i] == a[j]` or `a[i] == 5` outright, since chance would not.
    fn equate(&mut self, condition: &Expr, free: &[&Variable], cells: &[Cell]) -> Option<()> {
        let (left, right) = match condition {
            Expr::Fold {
                fold: Fold::All,
                parts,
                ..
            } => return self.equate(&parts[2], free, cells),
            Expr::Binary(Operator::And, left, right) => {
                return self
                    .equate(left, free, cells)
                    .or_else(|| self.equate(right, free, cells));
            }
            Expr::Binary(Operator::Equal, left, right) => (left.as_ref(), right.as_ref()),
            _ => return None,
        };
        let cell = *cells.last()?;
        let variable = free
            .iter()
            .find(|found| found.slot == cell.slot && !found.distinct && found.total.is_none())?;
        let value = match (left, right, cells) {
            (Expr::Element(..), Expr::Element(..), &[other, _]) => *self.cell(other)?,
            (Expr::Element(..), &Expr::Literal(value), [_]) => value,
            _ => return None,
        };
        self.is_legal(variable, value)
            .then(|| self.cell(cell).map(|place| *place = value))?
    }

    fn is_legal(&mut self, variable: &Variable, value: Int) -> bool {
        match variable.kind.alphabet() {
            Some(alphabet) => alphabet.iter().any(|&letter| Int::from(letter) == value),
            None => {
                variable.total.is_none()
                    && self
                        .bounds(variable)
                        .is_ok_and(|(low, high)| (low..=high).contains(&value))
            }
        }
    }

    /// Swaps two of the cells, which keeps the mix of values, or else redraws one.
    fn disturb(&mut self, free: &[&Variable], cells: &[Cell]) -> Option<()> {
        let cell = *self.rng.pick(cells);
        let other = *self.rng.pick(cells);
        let variable = free.iter().find(|variable| variable.slot == cell.slot)?;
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
        let first = *self.cell(cell)?;
        let second = *self.cell(partner)?;
        *self.cell(cell)? = second;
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
        let variable = free
            .iter()
            .find(|variable| variable.slot == quota.slot && !variable.distinct)?;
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
                let other = (0..50)
                    .filter_map(|_| self.fresh(variable))
                    .find(|value| !counted.contains(value))?;
                (*self.cell(cell)?, surplus) = (other, surplus - 1);
            } else if surplus < 0 && !counted.contains(&held) {
                (*self.cell(cell)?, surplus) = (quota.value, surplus + 1);
            }
        }
        Some(())
    }
}
