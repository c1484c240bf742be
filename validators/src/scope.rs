//! Evaluates formulas against the values read so far.

use crate::tree::{Expr, Fold, Format, Formula, Operator, Slot};
use crate::value::{Int, Value};
use std::ops::RangeInclusive;

/// The most fold steps that one formula may take.
const MAX_STEPS: u64 = 1_000_000_000;

/// One number inside a value, by its position from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The value that holds it.
    pub slot: Slot,
    /// The element of a list or the row of a grid; `None` for a single number.
    pub row: Option<usize>,
    /// The position within the row.
    pub column: Option<usize>,
}

/// The current value of every name.
#[derive(Debug)]
pub struct Scope<'a> {
    names: &'a [String],
    /// The number that each slot took last; for a word, its length.
    pub numbers: Vec<Int>,
    /// The elements of each slot whose elements are kept.
    pub values: Vec<Value>,
    /// The index of the first element of each slot.
    pub firsts: Vec<Int>,
    counters: Vec<Int>,
    steps: u64,
    witnesses: Option<Vec<Cell>>,
}

impl<'a> Scope<'a> {
    /// A scope in which nothing has been read.
    pub fn new(format: &'a Format) -> Self {
        let slots = format.names.len();
        Self {
            names: &format.names,
            numbers: vec![0; slots],
            values: vec![Value::Number(0); slots],
            firsts: vec![0; slots],
            counters: Vec::new(),
            steps: 0,
            witnesses: None,
        }
    }

    /// The value of `formula`, or a sentence on why it has none.
    #[inline]
    pub fn evaluate(&mut self, formula: &Formula) -> Result<Int, String> {
        match formula.expr {
            Expr::Literal(value) => Ok(value),
            Expr::Number(slot) => Ok(self.numbers[slot]),
            _ => self.compute(formula),
        }
    }

    /// The value of a formula that counts something.
    pub fn count(&mut self, formula: &Formula) -> Result<usize, String> {
        match self.evaluate(formula)? {
            count @ 0..=Format::MAX_COUNT => Ok(count as usize),
            count => Err(format!(
                "the count `{}` is {count}, outside 0..{}",
                formula.text,
                Format::MAX_COUNT
            )),
        }
    }

    /// Up to `most` places where a condition fails, each as the cells that it read there. `all` and `and` fail
    /// in one place for each false step.
    pub fn violations(&mut self, condition: &Expr, most: usize) -> Vec<Vec<Cell>> {
        let mut found = Vec::new();
        self.steps = 0;
        self.counters.clear();
        // A condition that has no value from some step on has no more places to offer.
        let _ = self.collect_violations(condition, most, &mut found);
        self.witnesses = None;
        found
    }

    fn collect_violations(
        &mut self,
        expr: &Expr,
        most: usize,
        found: &mut Vec<Vec<Cell>>,
    ) -> Result<(), String> {
        match expr {
            Expr::Binary(Operator::And, left, right) => {
                self.collect_violations(left, most, found)?;
                self.collect_violations(right, most, found)?;
            }
            Expr::Fold {
                fold: Fold::All,
                parts,
                ..
            } => {
                for counter in self.steps_of(parts)? {
                    if found.len() == most {
                        break;
                    }
                    self.counters.push(counter);
                    self.collect_violations(&parts[2], most, found)?;
                    self.counters.pop();
                }
            }
            _ if found.len() < most && self.value(expr)? == 0 => {
                self.witnesses = Some(Vec::new());
                self.value(expr)?;
                found.extend(self.witnesses.take());
            }
            _ => {}
        }
        Ok(())
    }

    /// The value of a part of a formula, if it has one.
    pub fn try_value(&mut self, expr: &Expr) -> Option<Int> {
        self.steps = 0;
        self.counters.clear();
        self.value(expr).ok()
    }

    fn compute(&mut self, formula: &Formula) -> Result<Int, String> {
        self.steps = 0;
        self.counters.clear();
        self.value(&formula.expr)
            .map_err(|reason| format!("`{}` has no value here: {reason}", formula.text))
    }

    fn value(&mut self, expr: &Expr) -> Result<Int, String> {
        Ok(match expr {
            Expr::Literal(value) => *value,
            Expr::Counter(depth) => self.counters[*depth],
            Expr::Number(slot) => {
                self.witness(Cell {
                    slot: *slot,
                    row: None,
                    column: None,
                });
                self.numbers[*slot]
            }
            Expr::Element(slot, indices) => self.element(*slot, indices)?,
            Expr::Length(slot, index) => {
                let row = self.row(*slot, index)?;
                self.witness(Cell {
                    slot: *slot,
                    row: Some(row),
                    column: None,
                });
                self.values[*slot].entry(row).len() as Int
            }
            Expr::Binary(operator, left, right) => match (operator, self.value(left)?) {
                (Operator::And, 0) => 0,
                (Operator::Or, 1) => 1,
                (_, left) => operator.apply(left, self.value(right)?)?,
            },
            Expr::Not(inner) => (self.value(inner)? == 0).into(),
            Expr::Abs(inner) => self.value(inner)?.abs(),
            Expr::Fold { fold, parts, .. } => self.fold(*fold, parts)?,
        })
    }

    fn row(&mut self, slot: Slot, index: &Expr) -> Result<usize, String> {
        let (index, first) = (self.value(index)?, self.firsts[slot]);
        let row = usize::try_from(index - first)
            .ok()
            .filter(|&row| row < self.values[slot].count());
        row.ok_or_else(|| format!("{} has no element {index}", self.names[slot]))
    }

    fn element(&mut self, slot: Slot, indices: &[Expr]) -> Result<Int, String> {
        let row = self.row(slot, &indices[0])?;
        let index = indices.get(1).map_or(Ok(0), |index| self.value(index))?;
        let column = usize::try_from(index).unwrap_or(usize::MAX);
        let found = self.values[slot].entry(row).get(column).copied();
        self.witness(Cell {
            slot,
            row: Some(row),
            column: indices.get(1).map(|_| column),
        });
        found.ok_or_else(|| format!("a row of {} has no element {index}", self.names[slot]))
    }

    fn steps_of(&mut self, [first, last, _]: &[Expr; 3]) -> Result<RangeInclusive<Int>, String> {
        let (first, last) = (self.value(first)?, self.value(last)?);
        self.steps = self
            .steps
            .saturating_add((last - first + 1).clamp(0, u64::MAX.into()) as u64);
        if self.steps > MAX_STEPS {
            Err(format!("it takes more than {MAX_STEPS} steps"))
        } else {
            Ok(first..=last)
        }
    }

    fn fold(&mut self, fold: Fold, parts: &[Expr; 3]) -> Result<Int, String> {
        let (operator, mut result) = match fold {
            Fold::All => (Operator::And, Some(1)),
            Fold::Any => (Operator::Or, Some(0)),
            Fold::Sum => (Operator::Add, Some(0)),
            Fold::Min => (Operator::Min, None),
            Fold::Max => (Operator::Max, None),
        };
        for counter in self.steps_of(parts)? {
            self.counters.push(counter);
            let value = self.value(&parts[2])?;
            self.counters.pop();
            result = Some(result.map_or(Ok(value), |so_far| operator.apply(so_far, value))?);
            if matches!((fold, value), (Fold::All, 0) | (Fold::Any, 1)) {
                break;
            }
        }
        result.ok_or_else(|| "it takes the min or max of nothing".into())
    }

    fn witness(&mut self, cell: Cell) {
        // A fold over pairs would otherwise list the square of the input.
        if let Some(witnesses) = self
            .witnesses
            .as_mut()
            .filter(|witnesses| witnesses.len() < 1 << 22)
        {
            witnesses.push(cell);
        }
    }
}
