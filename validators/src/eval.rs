//! Evaluates a format's formulas against the values read or drawn so far.

pub use crate::formula::{EvalError, NoValue, is_prime};

use crate::format::InputFormat;
use crate::formula::{Cell, Evaluator, Expr, Fold, Formula, MAX_COUNT, Operator, Stop};
use crate::value::{Int, Value};

/// The steps that a formula may take before it is asked whether it could finish at all.
const TRIAL_STEPS: u64 = 1 << 22;

/// The current value of every name.
#[derive(Clone, Debug)]
pub struct Scope<'a> {
    names: &'a [String],
    /// The number that each slot took last. For a word it is the length, and for a `choose` the
    /// index of the arm.
    pub numbers: Vec<Int>,
    /// The elements of each slot whose elements are kept.
    pub values: Vec<Value>,
    /// The index of the first element of each slot.
    pub firsts: Vec<Int>,
}

impl<'a> Scope<'a> {
    /// A scope in which nothing has been read.
    pub fn new(format: &'a InputFormat) -> Self {
        let slots = format.names.len();
        Self {
            names: &format.names,
            numbers: vec![0; slots],
            values: vec![Value::Number(0); slots],
            firsts: vec![0; slots],
        }
    }

    #[inline]
    fn evaluator(&self) -> Evaluator<'_> {
        Evaluator::new(self.names, &self.numbers, &self.values, &self.firsts)
    }

    /// The value of `formula`.
    #[inline]
    pub fn evaluate(&self, formula: &Formula) -> Result<Int, EvalError> {
        match formula.expr {
            Expr::Literal(value) => Ok(value),
            Expr::Number(slot) => Ok(self.numbers[slot]),
            _ => self.compute(formula, None),
        }
    }

    /// The value of a formula that counts something.
    pub fn count(&self, formula: &Formula) -> Result<usize, EvalError> {
        match self.evaluate(formula)? {
            count @ 0..=MAX_COUNT => Ok(count as usize),
            count => Err(EvalError::BadCount(formula.text.clone(), count)),
        }
    }

    /// Whether a condition holds. One that could not hold within the limit on steps is given up
    /// at once.
    pub fn holds(&self, condition: &Formula) -> Result<bool, EvalError> {
        Ok(self.compute(condition, Some(true))? != 0)
    }

    fn compute(&self, formula: &Formula, hoped: Option<bool>) -> Result<Int, EvalError> {
        let mut trial = self.evaluator();
        trial.steps_left = TRIAL_STEPS;
        let mut result = trial.value(&formula.expr);
        if matches!(result, Err(Stop::TooManySteps)) {
            let forecast = charge_steps(&mut self.evaluator(), &formula.expr, hoped);
            if !matches!(forecast, Err(Stop::TooManySteps)) {
                result = self.evaluator().value(&formula.expr);
            }
        }
        result.map_err(|stop| trial.explain(stop, &formula.text))
    }

    /// The value of a part of a formula, if it has one.
    pub fn try_value(&self, expr: &Expr) -> Option<Int> {
        self.evaluator().value(expr).ok()
    }

    /// The value of a part of a fold's body, given the counters around it, outermost first.
    pub fn try_value_within(&self, expr: &Expr, counters: &[Int]) -> Option<Int> {
        let mut evaluator = self.evaluator();
        evaluator.counters.extend(counters);
        evaluator.value(expr).ok()
    }

    /// Up to `most` places where a condition fails, each as the cells that it read there. `all`
    /// and `and` fail in one place for each false step.
    pub fn violations(&self, condition: &Expr, most: usize) -> Vec<Vec<Cell>> {
        self.evaluator().violations(condition, most)
    }
}

/// Charges the steps that `expr` is sure to take if it comes to `outcome`, without running its
/// innermost folds.
fn charge_steps(
    evaluator: &mut Evaluator<'_>,
    expr: &Expr,
    outcome: Option<bool>,
) -> Result<(), Stop> {
    match expr {
        Expr::Not(inner) => charge_steps(evaluator, inner, outcome.map(|holds| !holds)),
        Expr::Abs(inner) => charge_steps(evaluator, inner, None),
        Expr::Binary(operator, left, right) => match (operator, outcome) {
            (Operator::And, Some(true)) | (Operator::Or, Some(false)) => {
                charge_steps(evaluator, left, outcome)?;
                charge_steps(evaluator, right, outcome)
            }
            (Operator::And | Operator::Or, _) => charge_steps(evaluator, left, None),
            _ => {
                charge_steps(evaluator, left, None)?;
                charge_steps(evaluator, right, None)
            }
        },
        Expr::Fold { fold, parts, .. } => {
            let range = evaluator.enter(parts)?;
            let each = match (fold, outcome) {
                (Fold::All, Some(true)) | (Fold::Any, Some(false)) => outcome,
                (Fold::All | Fold::Any, _) => return Ok(()),
                (Fold::Sum | Fold::Min | Fold::Max, _) => None,
            };
            if !parts[2].contains(&|part| matches!(part, Expr::Fold { .. })) {
                return Ok(());
            }
            for counter in range {
                evaluator.counters.push(counter);
                charge_steps(evaluator, &parts[2], each)?;
                evaluator.counters.pop();
            }
            Ok(())
        }
        _ => Ok(()),
    }
}
