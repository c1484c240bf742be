//! Evaluates the first release's formulas.

use super::tree::{Expr, Format, Formula};
use crate::formula::{Cell, EvalError, Evaluator};
use crate::value::{Int, Value};

/// The current value of every name of a [`Format`]. See [`eval::Scope`](crate::eval::Scope).
#[derive(Debug)]
pub struct Scope<'a> {
    names: &'a [String],
    /// The number that each slot took last; for a word, its length.
    pub numbers: Vec<Int>,
    /// The elements of each slot whose elements are kept.
    pub values: Vec<Value>,
    /// The index of the first element of each slot.
    pub firsts: Vec<Int>,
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
        }
    }

    fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self.names, &self.numbers, &self.values, &self.firsts)
    }

    /// The value of `formula`, or a sentence on why it has none.
    #[inline]
    pub fn evaluate(&mut self, formula: &Formula) -> Result<Int, String> {
        match formula.expr {
            Expr::Literal(value) => Ok(value),
            Expr::Number(slot) => Ok(self.numbers[slot]),
            _ => self.compute(formula).map_err(|error| error.to_string()),
        }
    }

    fn compute(&self, formula: &Formula) -> Result<Int, EvalError> {
        let mut evaluator = self.evaluator();
        let value = evaluator.value(&formula.expr);
        value.map_err(|stop| evaluator.explain(stop, &formula.text))
    }

    /// The value of a formula that counts something.
    pub fn count(&mut self, formula: &Formula) -> Result<usize, String> {
        match self.evaluate(formula)? {
            count @ 0..=Format::MAX_COUNT => Ok(count as usize),
            count => Err(EvalError::BadCount(formula.text.clone(), count).to_string()),
        }
    }

    /// Up to `most` places where a condition fails, each as the cells that it read there. `all`
    /// and `and` fail in one place for each false step.
    pub fn violations(&mut self, condition: &Expr, most: usize) -> Vec<Vec<Cell>> {
        self.evaluator().violations(condition, most)
    }

    /// The value of a part of a formula, if it has one.
    pub fn try_value(&mut self, expr: &Expr) -> Option<Int> {
        self.evaluator().value(expr).ok()
    }
}
