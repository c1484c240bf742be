//! Walks a format for version 1, and starts a block again when something is in the way.

use super::cases;
use super::plan::Plan;
use crate::kit::Rng;
use crate::recipe::Corners;
use crate::sample::{Drain, DrawError, MAX_BYTES, Output};
use casewright_validators::eval::{EvalError, Scope};
use casewright_validators::format::{Choose, Field, Formula, Item, Repeat, Variable};
use casewright_validators::{Int, Value};

/// Bytes that failed attempts may waste in all, so that a hopeless recipe fails quickly.
const PATIENCE: usize = 4_000_000;
/// How often one block is tried.
const ATTEMPTS: usize = 200;

pub(super) type Step<T = ()> = Result<T, Obstacle>;

/// Why the walk could not go on. Each `String` but a rule's message is a name in the format.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Obstacle {
    #[error(transparent)]
    Limit(#[from] DrawError),
    #[error(transparent)]
    Formula(#[from] EvalError),
    #[error("every input that was tried breaks a rule: {0}")]
    BrokenRule(String),
    #[error("the format and the recipe's other values leave no value for {0}")]
    NoValue(String),
    #[error("{1} different values of {0} could not be found")]
    TooFewValues(String, usize),
    #[error("{0} is distinct, so its shape can only be sorted or reversed")]
    RepeatingShape(String),
    #[error("{0} does not fit in its total")]
    OverTotal(String),
    #[error("{0} cannot have {1} edges on {2} vertices")]
    EdgeCount(String, usize, usize),
}

pub(super) struct Builder<'a> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) rng: &'a mut Rng,
    pub(super) scope: Scope<'a>,
    pub(super) out: Output<'a>,
    /// What each variable with a total has used of it.
    pub(super) sums: Vec<Int>,
    /// How often the statement at hand will still be written, this time included.
    pub(super) occurrences: Int,
    pub(super) corner: u64,
    /// Elements held so far, in all attempts.
    pub(super) effort: usize,
    pub(super) wasted: usize,
}

impl Plan<'_> {
    /// The input, or what is left of it once `drain` has taken the start of a long last array.
    pub(crate) fn run(
        &self,
        rng: &mut Rng,
        stop: &dyn Fn() -> bool,
        mut drain: Option<Drain<'_>>,
    ) -> Result<Vec<u8>, Obstacle> {
        let mut builder = Builder {
            plan: self,
            corner: Corners::first(self.corners.as_ref(), rng),
            rng,
            scope: Scope::new(self.format),
            out: Output::new(MAX_BYTES, stop, drain.as_mut().map(|drain| drain as _)),
            sums: vec![0; self.format.names.len()],
            occurrences: 1,
            effort: 0,
            wasted: 0,
        };
        builder.block(&self.format.body)?;
        Ok(builder.out.bytes)
    }
}

impl<'a> Builder<'a> {
    fn block(&mut self, body: &'a [Item]) -> Step {
        let start = self.out.bytes.len();
        let sums = self.sums.clone();
        let occurrences = self.occurrences;
        let mut attempts = 0;
        loop {
            let effort = self.effort;
            let outcome = body.iter().try_for_each(|item| self.item(item));
            attempts += 1;
            if outcome.is_ok() || attempts == ATTEMPTS {
                return outcome;
            }
            let spent = (self.out.bytes.len() - start).max(self.effort - effort);
            if !self.can_waste(spent + 100) {
                return outcome;
            }
            self.out.bytes.truncate(start);
            self.sums.clone_from(&sums);
            self.occurrences = occurrences;
        }
    }

    /// Notes work as wasted, and says whether more may be.
    pub(super) fn can_waste(&mut self, amount: usize) -> bool {
        self.wasted += amount;
        self.wasted < PATIENCE && !(self.out.stop)()
    }

    fn item(&mut self, item: &'a Item) -> Step {
        match item {
            Item::Line(fields) => self.line(fields),
            Item::Grid(grid) => self.grid(grid),
            Item::Table(table) => self.table(table),
            Item::Repeat(repeat) => self.repeat(repeat),
            Item::Choose(choose) => self.choose(choose),
            Item::Require(require) => match self.scope.evaluate(&require.condition)? {
                0 => Err(Obstacle::BrokenRule(require.message.clone())),
                _ => Ok(()),
            },
            _ => unreachable!("a plan is made only for a format that version 1 covers"),
        }
    }

    pub(super) fn count(&mut self, formula: &Formula) -> Step<usize> {
        let count = self.scope.count(formula)?;
        self.out.make_room(count.saturating_mul(2))?;
        Ok(count)
    }

    fn line(&mut self, fields: &'a [Field]) -> Step {
        for field in fields {
            match field {
                Field::Literal(text) => self.out.token(text),
                Field::Single(variable) => self.single(variable)?,
                Field::Array(span, variable) => self.array(span, variable)?,
                _ => unreachable!("a plan is made only for a format that version 1 covers"),
            }
        }
        self.out.end_line();
        Ok(self.out.make_room(0)?)
    }

    fn single(&mut self, variable: &'a Variable) -> Step {
        if !variable.kind.is_word() {
            let number = self.number(variable, 1)?;
            self.out.values(&[number], variable);
            return Ok(());
        }
        self.scope.values[variable.slot] = Value::List(self.word(variable, 1)?);
        self.repair(&[variable], &[variable]);
        self.out.list(&self.scope.values[variable.slot], variable);
        Ok(())
    }

    fn repeat(&mut self, repeat: &'a Repeat) -> Step {
        let first = self.scope.evaluate(&repeat.span.first)?;
        let count = self.count(&repeat.span.length)?;
        let corners = self.plan.corners.as_ref();
        let walks_corners = corners.is_some_and(|it| it.fixed.is_none())
            && cases(self.plan.format).is_some_and(|(_, block)| block.slot == repeat.slot);
        let outer = self.occurrences;
        for round in 0..count {
            if let Some(counter) = repeat.span.counter {
                self.scope.numbers[counter] = first + round as Int;
            }
            self.occurrences = (outer * count as Int - round as Int).min(1 << 60);
            self.corner += u64::from(walks_corners);
            self.block(&repeat.body)?;
        }
        self.occurrences = outer;
        Ok(())
    }

    fn choose(&mut self, choose: &'a Choose) -> Step {
        let last = choose.arms.len() as Int - 1;
        let index = self.pool(choose.slot, (0, last))?.draw(self.rng);
        let arm = &choose.arms[index as usize];
        self.out.token(&arm.tag);
        self.line(&arm.fields)?;
        arm.after.iter().try_for_each(|item| self.item(item))
    }
}
