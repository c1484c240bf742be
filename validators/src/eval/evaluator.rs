//! Computes an expression from the values read so far.

use super::keyed::Found;
use super::{Keyed, LONG_FOLD, MAX_FILLED, Scope};
use crate::format::InputFormat;
use crate::formula::{Expr, Fold, NoValue, Operand, Operator, Tally, Word};
use crate::value::{Int, Slot, Value};
use std::ops::{ControlFlow, RangeInclusive};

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
    /// Its arithmetic fails, or it indexes a list outside its range.
    #[error("`{0}` has no value here: {1}")]
    NoValue(String, String),
    /// It counts something, and is negative or too large.
    #[error("the count `{0}` is {1}, outside 0..{most}", most = InputFormat::MAX_COUNT)]
    BadCount(String, Int),
    /// It may well have a value, but finding that would take too long.
    #[error("`{0}` cannot be decided: it takes more than {MAX_STEPS} steps")]
    TooManySteps(String),
    /// The `for` of a change could make the collection with this name too large.
    #[error("`{0}` cannot be decided: a `for` may bring it to at most {MAX_FILLED} elements")]
    TooManyElements(String),
}

/// An [`EvalError`] that has yet to learn its formula, and costs no allocation.
pub(super) enum Stop {
    NoValue(NoValue),
    NoElement(Slot, Int),
    NoColumn(Slot, Int),
    TooManySteps,
}

/// The values that a fold's counter takes.
enum Terms {
    All(RangeInclusive<Int>),
    Found(Found),
}

/// One evaluation.
pub(super) struct Evaluator<'v> {
    pub(super) scope: &'v Scope<'v>,
    numbers: &'v [Int],
    values: &'v [Value],
    firsts: &'v [Int],
    /// The counters of the folds that have been entered.
    pub(super) counters: Vec<Int>,
    pub(super) steps_left: u64,
    witnesses: Option<Vec<Cell>>,
}

impl<'v> Evaluator<'v> {
    #[inline]
    pub(super) fn new(scope: &'v Scope<'v>) -> Self {
        Self {
            scope,
            numbers: &scope.numbers,
            values: &scope.values,
            firsts: &scope.firsts,
            counters: Vec::new(),
            steps_left: MAX_STEPS,
            witnesses: None,
        }
    }

    /// Says why the formula that messages spell as `text` has no value.
    #[cold]
    pub(super) fn explain(&self, stop: Stop, text: &str) -> EvalError {
        let names = self.scope.names;
        let reason = match stop {
            Stop::NoValue(reason) => reason.to_string(),
            Stop::NoElement(slot, index) => format!("{} has no element {index}", names[slot]),
            Stop::NoColumn(slot, at) => format!("a row of {} has no element {at}", names[slot]),
            Stop::TooManySteps => return EvalError::TooManySteps(text.into()),
        };
        EvalError::NoValue(text.into(), reason)
    }

    /// Hands over each place where `expr` fails, as the cells that it read there, until `take` has enough.
    pub(super) fn find_violations(
        &mut self,
        expr: &Expr,
        take: &mut dyn FnMut(Vec<Cell>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stop> {
        let mut flow = ControlFlow::Continue(());
        match expr {
            Expr::Binary(Operator::And, left, right) => {
                flow = self.find_violations(left, take)?;
                if flow.is_continue() {
                    flow = self.find_violations(right, take)?;
                }
            }
            Expr::Fold(fold, _, parts) if *fold == Fold::All => {
                let mut terms = self.enter(*fold, parts)?;
                while flow.is_continue()
                    && let Some(counter) = self.next(&mut terms)?
                {
                    self.counters.push(counter);
                    flow = self.find_violations(&parts[2], take)?;
                    self.counters.pop();
                }
            }
            _ if self.value(expr)? == 0 => {
                self.witnesses = Some(Vec::new());
                self.value(expr)?;
                flow = self.witnesses.take().map_or(flow, take);
            }
            _ => {}
        }
        Ok(flow)
    }

    /// Charges the steps that `expr` is sure to take if it comes to `outcome`, without running its
    /// innermost folds.
    pub(super) fn charge_steps(&mut self, expr: &Expr, outcome: Option<bool>) -> Result<(), Stop> {
        match expr {
            Expr::Not(inner) => self.charge_steps(inner, outcome.map(|holds| !holds))?,
            Expr::Abs(inner) => self.charge_steps(inner, None)?,
            Expr::Binary(operator, left, right) => {
                let each = match (operator, outcome) {
                    (Operator::And, Some(true)) | (Operator::Or, Some(false)) => outcome,
                    (Operator::And | Operator::Or, _) => return self.charge_steps(left, None),
                    _ => None,
                };
                self.charge_steps(left, each)?;
                self.charge_steps(right, each)?;
            }
            Expr::Fold(..) if Tally::of(expr, self.counters.len()).is_some() => {}
            // It may be remembered from one round of the folds around it to the next.
            Expr::Fold(_, _, parts) if self.is_remembered(parts) => {}
            Expr::Fold(fold, _, parts)
                if Keyed::counts_its_keys(*fold, &parts[2], self.counters.len()) => {}
            Expr::Fold(fold, _, parts) => {
                let mut terms = self.enter(*fold, parts)?;
                let each = match (fold, outcome) {
                    (Fold::All, Some(true)) | (Fold::Any, Some(false)) => outcome,
                    (Fold::All | Fold::Any, _) => return Ok(()),
                    (Fold::Sum | Fold::Min | Fold::Max, _) => None,
                };
                if !parts[2].has_fold() {
                    return match terms {
                        Terms::All(_) => Ok(()),
                        Terms::Found(found) => self.spend(found.left() as u64),
                    };
                }
                while let Some(counter) = self.next(&mut terms)? {
                    self.counters.push(counter);
                    self.charge_steps(&parts[2], each)?;
                    self.counters.pop();
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Whether a fold lies within another, whose counter moves nothing but its end.
    fn is_remembered(&self, [first, _, body]: &[Expr; 3]) -> bool {
        let innermost = self.counters.len().checked_sub(1).map(Expr::Counter);
        let is_steady = |expr: &Expr| !expr.contains(&|part| Some(part) == innermost.as_ref());
        innermost.is_some() && !body.has_fold() && is_steady(first) && is_steady(body)
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Result<Int, Stop> {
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
            Expr::Fold(fold, _, parts) => self.fold(expr, *fold, parts)?,
            Expr::Call(function, arguments) => {
                let mut values = [0; 2];
                for (value, argument) in values.iter_mut().zip(arguments) {
                    *value = self.value(argument)?;
                }
                function.apply(values).map_err(Stop::NoValue)?
            }
            Expr::SameWord(words) => (self.word(&words[0])? == self.word(&words[1])?).into(),
            Expr::Has(slot, operands) => self.has(*slot, operands)?.into(),
        })
    }

    #[inline(never)]
    fn has(&mut self, slot: Slot, operands: &[Operand]) -> Result<bool, Stop> {
        let key = self.key(operands)?;
        Ok(self.scope.collection(slot).contains(&key))
    }

    /// The key of an element of a [`Collection`](super::Collection).
    pub(super) fn key(&mut self, operands: &[Operand]) -> Result<Vec<Int>, Stop> {
        let mut key = Vec::with_capacity(operands.len());
        for operand in operands {
            match operand {
                Operand::Number(number) => key.push(self.value(number)?),
                Operand::Word(word) => {
                    let letters = self.word(word)?;
                    key.push(letters.len() as Int);
                    key.extend(letters);
                }
            }
        }
        Ok(key)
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
    fn enter(&mut self, fold: Fold, [first, last, body]: &[Expr; 3]) -> Result<Terms, Stop> {
        let first = self.value(first)?;
        let last = self.value(last)?;
        self.terms(fold, body, first..=last)
    }

    pub(super) fn charge(&mut self, first: Int, last: Int) -> Result<RangeInclusive<Int>, Stop> {
        self.spend((last - first + 1).clamp(0, u64::MAX.into()) as u64)?;
        Ok(first..=last)
    }

    fn spend(&mut self, steps: u64) -> Result<(), Stop> {
        let left = self.steps_left.checked_sub(steps);
        self.steps_left = left.ok_or(Stop::TooManySteps)?;
        Ok(())
    }

    /// The value of `whole`, a fold of this kind with these parts. Terms that are remembered take no
    /// steps, so a prefix sum costs one step for each round of the fold around it.
    fn fold(&mut self, whole: &Expr, fold: Fold, parts: &[Expr; 3]) -> Result<Int, Stop> {
        if self.witnesses.is_none()
            && let Some(tally) = Tally::of(whole, self.counters.len())
        {
            return self.tally(whole, &tally);
        }
        let first = self.value(&parts[0])?;
        let last = self.value(&parts[1])?;
        let body = &parts[2];
        if last - first + 1 < LONG_FOLD || self.witnesses.is_some() {
            return self.combine(fold, body, first..=last, None);
        }
        let folds = &self.scope.folds;
        let mut inputs = self.scope.inputs(body, &self.counters);
        inputs.push(first);
        let remembered = folds.borrow().recall(whole, &inputs).copied();
        let value = match remembered {
            Some((done, value)) if done == last => return Ok(value),
            Some((done, value)) if done < last => {
                self.combine(fold, body, done + 1..=last, Some(value))?
            }
            _ => self.combine(fold, body, first..=last, None)?,
        };
        folds.borrow_mut().remember(whole, inputs, (last, value));
        Ok(value)
    }

    /// Takes a fold through `counters`, from what its earlier terms came to if it has had any.
    fn combine(
        &mut self,
        fold: Fold,
        body: &Expr,
        counters: RangeInclusive<Int>,
        earlier: Option<Int>,
    ) -> Result<Int, Stop> {
        let is_decided =
            |result| matches!((fold, result), (Fold::All, Some(0)) | (Fold::Any, Some(1)));
        let mut result = earlier.or(match fold {
            Fold::All => Some(1),
            Fold::Any | Fold::Sum => Some(0),
            Fold::Min | Fold::Max => None,
        });
        if is_decided(result) {
            return Ok(Int::from(fold == Fold::Any));
        }
        let mut terms = self.terms(fold, body, counters)?;
        if let Terms::Found(found) = &terms
            && Keyed::counts_its_keys(fold, body, self.counters.len())
        {
            let sum = Operator::Add.apply(earlier.unwrap_or(0), found.left() as Int);
            return sum.map_err(Stop::NoValue);
        }
        while !is_decided(result)
            && let Some(counter) = self.next(&mut terms)?
        {
            self.counters.push(counter);
            let value = self.value(body)?;
            self.counters.pop();
            result = Some(match result {
                Some(so_far) => fold
                    .operator()
                    .apply(so_far, value)
                    .map_err(Stop::NoValue)?,
                None => value,
            });
        }
        result.ok_or(Stop::NoValue(NoValue::EmptyFold))
    }

    /// The counters whose terms can change a fold. A whole range is charged for at once; those
    /// that an index has found are charged for one by one, by [`next`](Self::next).
    fn terms(
        &mut self,
        fold: Fold,
        body: &Expr,
        counters: RangeInclusive<Int>,
    ) -> Result<Terms, Stop> {
        match self.look_up(fold, body, counters.clone()) {
            Some(found) => Ok(Terms::Found(found)),
            None => self
                .charge(*counters.start(), *counters.end())
                .map(Terms::All),
        }
    }

    #[inline]
    fn next(&mut self, terms: &mut Terms) -> Result<Option<Int>, Stop> {
        match terms {
            Terms::All(counters) => Ok(counters.next()),
            Terms::Found(found) => {
                self.spend(found.left().min(1) as u64)?;
                Ok(found.next())
            }
        }
    }

    fn look_up(&mut self, fold: Fold, body: &Expr, counters: RangeInclusive<Int>) -> Option<Found> {
        if counters.end() - counters.start() < LONG_FOLD || self.witnesses.is_some() {
            return None;
        }
        let keyed = Keyed::of(fold, body, self.counters.len())?;
        let sought = keyed.keys.iter().map(|key| self.value(key.sought).ok());
        let sought: Vec<_> = sought.collect::<Option<_>>()?;
        self.scope.look_up(&keyed, &sought, &counters)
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
