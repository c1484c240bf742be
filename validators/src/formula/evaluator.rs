//! Computes an expression from the values read so far.

use super::expr::{Expr, Word};
use super::operator::{Fold, NoValue, Operator};
use crate::value::{Int, Slot, Value};
use std::ops::RangeInclusive;

/// The most elements, rows or rounds that one span may have.
pub(crate) const MAX_COUNT: Int = 1_000_000_000;
/// The most fold steps that one formula may take.
const MAX_STEPS: u64 = 1_000_000_000;
/// A fold over pairs would otherwise list the square of the input.
const MAX_WITNESSES: usize = 1 << 22;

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

/// Why a formula, given by its text, could not be evaluated.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum EvalError {
    /// Its arithmetic fails.
    #[error("`{0}` has no value here: {1}")]
    NoValue(String, NoValue),
    /// It indexes a list, named second, outside its range.
    #[error("`{0}` has no value here: {1} has no element {2}")]
    NoElement(String, String, Int),
    /// It counts something, and is negative or too large.
    #[error("the count `{0}` is {1}, outside 0..{MAX_COUNT}")]
    BadCount(String, Int),
    /// It may well have a value, but finding that would take too long.
    #[error("`{0}` cannot be decided: it takes more than {MAX_STEPS} steps")]
    TooManySteps(String),
}

/// An [`EvalError`] that has yet to learn its formula, and costs no allocation.
pub(crate) enum Stop {
    NoValue(NoValue),
    NoElement(Slot, Int),
    NoColumn(Slot, Int),
    TooManySteps,
}

/// One evaluation.
pub(crate) struct Evaluator<'v> {
    names: &'v [String],
    numbers: &'v [Int],
    values: &'v [Value],
    firsts: &'v [Int],
    /// The counters of the folds that have been entered.
    pub(crate) counters: Vec<Int>,
    /// A fold is charged for its whole range when it is entered.
    pub(crate) steps_left: u64,
    witnesses: Option<Vec<Cell>>,
}

impl<'v> Evaluator<'v> {
    #[inline]
    pub(crate) fn new(
        names: &'v [String],
        numbers: &'v [Int],
        values: &'v [Value],
        firsts: &'v [Int],
    ) -> Self {
        Self {
            names,
            numbers,
            values,
            firsts,
            counters: Vec::new(),
            steps_left: MAX_STEPS,
            witnesses: None,
        }
    }

    /// Says why the formula that messages spell as `text` has no value.
    #[cold]
    pub(crate) fn explain(&self, stop: Stop, text: &str) -> EvalError {
        let text = text.to_owned();
        match stop {
            Stop::NoValue(reason) => EvalError::NoValue(text, reason),
            Stop::NoElement(slot, index) => {
                EvalError::NoElement(text, self.names[slot].clone(), index)
            }
            Stop::NoColumn(slot, index) => {
                EvalError::NoElement(text, format!("a row of {}", self.names[slot]), index)
            }
            Stop::TooManySteps => EvalError::TooManySteps(text),
        }
    }

    /// Up to `most` places where a condition fails, each as the cells that it read there.
    pub(crate) fn violations(mut self, condition: &Expr, most: usize) -> Vec<Vec<Cell>> {
        let mut found = Vec::new();
        // A condition that has no value from some step on has no more places to offer.
        let _ = self.collect_violations(condition, most, &mut found);
        found
    }

    fn collect_violations(
        &mut self,
        expr: &Expr,
        most: usize,
        found: &mut Vec<Vec<Cell>>,
    ) -> Result<(), Stop> {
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
                for counter in self.enter(parts)? {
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

    pub(crate) fn value(&mut self, expr: &Expr) -> Result<Int, Stop> {
        Ok(match expr {
            Expr::Literal(value) => *value,
            Expr::Counter(depth) => self.counters[*depth],
            Expr::Number(slot) => {
                self.witness(*slot, None, None);
                self.numbers[*slot]
            }
            Expr::Element(slot, indices) => self.element(*slot, indices)?,
            Expr::Length(slot, index) => self.whole_row(*slot, index)?.len() as Int,
            Expr::Binary(operator, left, right) => match (operator, self.value(left)?) {
                (Operator::And, 0) => 0,
                (Operator::Or, 1) => 1,
                (_, left) => {
                    let right = self.value(right)?;
                    operator.apply(left, right).map_err(Stop::NoValue)?
                }
            },
            Expr::Not(inner) => (self.value(inner)? == 0).into(),
            Expr::Abs(inner) => self.value(inner)?.abs(),
            Expr::Fold { fold, parts, .. } => self.fold(*fold, parts)?,
            Expr::Call(function, arguments) => {
                let mut values = [0; 2];
                for (value, argument) in values.iter_mut().zip(arguments) {
                    *value = self.value(argument)?;
                }
                function.apply(values).map_err(Stop::NoValue)?
            }
            Expr::SameWord(words) => (self.word(&words[0])? == self.word(&words[1])?).into(),
        })
    }

    fn word<'w>(&mut self, word: &'w Word) -> Result<&'w [Int], Stop>
    where
        'v: 'w,
    {
        match word {
            Word::Literal(letters) => Ok(letters),
            Word::Element(slot, index) => self.whole_row(*slot, index),
            Word::Single(slot) => {
                self.witness(*slot, None, None);
                match &self.values[*slot] {
                    Value::List(letters) => Ok(letters),
                    _ => Ok(&[]),
                }
            }
        }
    }

    fn row(&mut self, slot: Slot, index: &Expr) -> Result<usize, Stop> {
        let index = self.value(index)?;
        match usize::try_from(index - self.firsts[slot]) {
            Ok(row) if row < self.values[slot].count() => Ok(row),
            _ => Err(Stop::NoElement(slot, index)),
        }
    }

    fn whole_row(&mut self, slot: Slot, index: &Expr) -> Result<&'v [Int], Stop> {
        let row = self.row(slot, index)?;
        self.witness(slot, Some(row), None);
        Ok(self.values[slot].entry(row))
    }

    fn element(&mut self, slot: Slot, indices: &[Expr]) -> Result<Int, Stop> {
        let row = self.row(slot, &indices[0])?;
        let index = indices.get(1).map_or(Ok(0), |index| self.value(index))?;
        let column = usize::try_from(index).unwrap_or(usize::MAX);
        self.witness(slot, Some(row), indices.get(1).map(|_| column));
        let found = self.values[slot].entry(row).get(column);
        found.copied().ok_or(Stop::NoColumn(slot, index))
    }

    /// The values of a fold's counter.
    pub(crate) fn enter(
        &mut self,
        [first, last, _]: &[Expr; 3],
    ) -> Result<RangeInclusive<Int>, Stop> {
        let first = self.value(first)?;
        let last = self.value(last)?;
        let steps = (last - first + 1).clamp(0, u64::MAX.into()) as u64;
        let left = self.steps_left.checked_sub(steps);
        self.steps_left = left.ok_or(Stop::TooManySteps)?;
        Ok(first..=last)
    }

    fn fold(&mut self, fold: Fold, parts: &[Expr; 3]) -> Result<Int, Stop> {
        let (operator, mut result) = match fold {
            Fold::All => (Operator::And, Some(1)),
            Fold::Any => (Operator::Or, Some(0)),
            Fold::Sum => (Operator::Add, Some(0)),
            Fold::Min => (Operator::Min, None),
            Fold::Max => (Operator::Max, None),
        };
        for counter in self.enter(parts)? {
            self.counters.push(counter);
            let value = self.value(&parts[2])?;
            self.counters.pop();
            result = Some(match result {
                Some(so_far) => operator.apply(so_far, value).map_err(Stop::NoValue)?,
                None => value,
            });
            if matches!((fold, value), (Fold::All, 0) | (Fold::Any, 1)) {
                break;
            }
        }
        result.ok_or(Stop::NoValue(NoValue::EmptyFold))
    }

    #[inline]
    fn witness(&mut self, slot: Slot, row: Option<usize>, column: Option<usize>) {
        if let Some(witnesses) = &mut self.witnesses
            && witnesses.len() < MAX_WITNESSES
        {
            witnesses.push(Cell { slot, row, column });
        }
    }
}
