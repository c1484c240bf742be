//! Evaluates a format's formulas against the values read or drawn so far.

mod collection;
mod evaluator;
mod keyed;
mod lists;
mod memo;
mod tally;

pub use crate::formula::{NoValue, is_prime};
pub use collection::{Checkpoint, Collection, MAX_FILLED};
pub use evaluator::{Cell, EvalError};
pub use keyed::{Key, Keyed};
pub use lists::Lists;
pub use memo::{LONG_FOLD, Memo};

use crate::format::InputFormat;
use crate::formula::{Expr, Formula};
use crate::value::Int;
use collection::Journal;
use evaluator::{Evaluator, Stop};
use std::cell::RefCell;
use std::ops::ControlFlow;

/// The steps that a formula may take before it is asked whether it could finish at all.
const TRIAL_STEPS: u64 = 1 << 22;

/// The current value of every name.
#[derive(Clone, Debug)]
pub struct Scope<'a> {
    names: &'a [String],
    /// The number that each slot took last. For a word it is the length, for a `choose` the index
    /// of the arm, and for a collection its size.
    pub numbers: Vec<Int>,
    /// The elements of each slot whose elements are kept.
    pub values: Lists,
    /// The index of the first element of each slot.
    pub firsts: Vec<Int>,
    collections: Vec<Collection>,
    journal: Journal,
    tallies: RefCell<Memo<tally::Counts>>,
    /// Each with its last counter and its value.
    folds: RefCell<Memo<(Int, Int)>>,
    indexes: RefCell<Vec<keyed::Index>>,
}

impl<'a> Scope<'a> {
    /// A scope in which nothing has been read.
    pub fn new(format: &'a InputFormat) -> Self {
        Self::of_names(&format.names)
    }

    pub(crate) fn of_names(names: &'a [String]) -> Self {
        Self {
            names,
            numbers: vec![0; names.len()],
            values: Lists::new(names.len()),
            firsts: vec![0; names.len()],
            collections: vec![Collection::default(); names.len()],
            journal: Journal::default(),
            tallies: RefCell::default(),
            folds: RefCell::default(),
            indexes: RefCell::default(),
        }
    }

    /// Adds a slot that the format has no name for.
    pub fn add_slot(&mut self) {
        self.numbers.push(0);
        self.values.add_slot();
        self.firsts.push(0);
        self.collections.push(Collection::default());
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
            count @ 0..=InputFormat::MAX_COUNT => Ok(count as usize),
            count => Err(EvalError::BadCount(formula.text.clone(), count)),
        }
    }

    /// Whether a condition holds. One that could not hold within the limit on steps is given up
    /// at once.
    pub fn holds(&self, condition: &Formula) -> Result<bool, EvalError> {
        Ok(self.compute(condition, Some(true))? != 0)
    }

    fn compute(&self, formula: &Formula, hoped: Option<bool>) -> Result<Int, EvalError> {
        let mut trial = Evaluator::new(self);
        trial.steps_left = TRIAL_STEPS;
        let mut result = trial.value(&formula.expr);
        if matches!(result, Err(Stop::TooManySteps)) {
            let forecast = Evaluator::new(self).charge_steps(&formula.expr, hoped);
            if !matches!(forecast, Err(Stop::TooManySteps)) {
                result = Evaluator::new(self).value(&formula.expr);
            }
        }
        result.map_err(|stop| trial.explain(stop, &formula.text))
    }

    /// The value of a part of a formula, if it has one.
    pub fn try_value(&self, expr: &Expr) -> Option<Int> {
        Evaluator::new(self).value(expr).ok()
    }

    /// The value of a part of a fold's body, given the counters around it, outermost first.
    pub fn try_value_within(&self, expr: &Expr, counters: &[Int]) -> Option<Int> {
        let mut evaluator = Evaluator::new(self);
        evaluator.counters.extend(counters);
        evaluator.value(expr).ok()
    }

    /// Hands over each place where a condition fails, as the cells that it read there, until `take` has enough.
    /// `all` and `and` fail in one place for each false step.
    pub fn violations(&self, condition: &Expr, mut take: impl FnMut(Vec<Cell>) -> ControlFlow<()>) {
        // A condition that has no value from some step on has no more places to offer.
        let _ = Evaluator::new(self).find_violations(condition, &mut take);
    }
}
