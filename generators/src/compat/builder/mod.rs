//! Version 1 of the built-in generators: walks a format, and repairs what breaks a rule.

mod conditions;
mod edges;
mod lists;
mod numbers;
mod repair;
mod table;

pub(crate) use conditions::Conditions;

use crate::compat::plan::Plan;
use crate::digits;
use crate::kit::Rng;
use crate::sample::{Drain, MAX_BYTES};
use casewright_validators::tree::{Choose, Field, Formula, Item, Repeat, Require, Variable};
use casewright_validators::{Int, Scope, Value, decimal};

/// Bytes that failed attempts may waste in all, so that a hopeless recipe fails quickly.
const PATIENCE: usize = 4_000_000;

type Step<T = ()> = Result<T, Obstacle>;

/// Why the walk could not go on. The first release hands it to callers as text.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct Obstacle(String);

impl From<String> for Obstacle {
    fn from(reason: String) -> Self {
        Self(reason)
    }
}

pub(crate) struct Builder<'a> {
    plan: &'a Plan<'a>,
    rng: &'a mut Rng,
    scope: Scope<'a>,
    out: Vec<u8>,
    drain: Option<Drain<'a>>,
    stop: &'a dyn Fn() -> bool,
    /// What each variable with a total has used of it.
    sums: Vec<Int>,
    /// How often the statement at hand will still be written, this time included.
    occurrences: Int,
    corner: u64,
    /// Elements held so far, in all attempts.
    effort: usize,
    wasted: usize,
}

impl<'a> Builder<'a> {
    pub(crate) fn new(
        plan: &'a Plan<'a>,
        rng: &'a mut Rng,
        stop: &'a dyn Fn() -> bool,
        drain: Option<Drain<'a>>,
    ) -> Self {
        let corner = plan.corners.as_ref().map_or(0, |corners| {
            corners.fixed.unwrap_or_else(|| rng.up_to(0xffff))
        });
        let (scope, sums) = (Scope::new(plan.format), vec![0; plan.format.names.len()]);
        Self {
            plan,
            rng,
            scope,
            out: Vec::new(),
            drain,
            stop,
            sums,
            occurrences: 1,
            corner,
            effort: 0,
            wasted: 0,
        }
    }

    pub(crate) fn input(mut self) -> Step<Vec<u8>> {
        self.block(&self.plan.format.body)?;
        Ok(self.out)
    }

    fn block(&mut self, body: &'a [Item]) -> Step {
        let (start, sums, occurrences) = (self.out.len(), self.sums.clone(), self.occurrences);
        let mut attempts = 200;
        loop {
            let effort = self.effort;
            let outcome = body.iter().try_for_each(|item| self.item(item));
            attempts -= 1;
            if outcome.is_ok()
                || attempts == 0
                || self
                    .waste((self.out.len() - start).max(self.effort - effort) + 100)
                    .is_none()
            {
                return outcome;
            }
            self.out.truncate(start);
            (self.sums, self.occurrences) = (sums.clone(), occurrences);
        }
    }

    fn waste(&mut self, amount: usize) -> Option<()> {
        self.wasted += amount;
        (self.wasted < PATIENCE && !(self.stop)()).then_some(())
    }

    fn item(&mut self, item: &'a Item) -> Step {
        match item {
            Item::Line(fields) => self.line(fields),
            Item::Grid(grid) => self.grid(grid),
            Item::Table(table) => self.table(table),
            Item::Repeat(repeat) => self.repeat(repeat),
            Item::Choose(choose) => self.choose(choose),
            Item::Require(require) => self.require(require),
        }
    }

    fn count(&mut self, formula: &Formula) -> Step<usize> {
        let count = self.scope.count(formula)?;
        self.make_room(count.saturating_mul(2)).map(|()| count)
    }

    fn make_room(&self, bytes: usize) -> Step {
        if (self.stop)() {
            return Err(Obstacle("interrupted".into()));
        }
        if self.out.len().saturating_add(bytes) <= MAX_BYTES {
            return Ok(());
        }
        Err(Obstacle(format!(
            "the input would pass {} MB; narrow its sizes",
            MAX_BYTES >> 20
        )))
    }

    fn line(&mut self, fields: &'a [Field]) -> Step {
        for field in fields {
            match field {
                Field::Literal(text) => self.write_token(text.as_bytes()),
                Field::Single(variable) => self.single(variable)?,
                Field::Array(span, variable) => self.array(span, variable)?,
            }
        }
        self.end_line();
        self.make_room(0)
    }

    fn single(&mut self, variable: &'a Variable) -> Step {
        if variable.kind.alphabet().is_none() {
            let number = self.number(variable, 1)?;
            self.write_number(number, variable);
            return Ok(());
        }
        self.scope.values[variable.slot] = Value::List(self.word(variable, 1)?);
        self.repair(&[variable], &[variable]);
        self.write_kept(variable, |builder, letters| builder.write_word(letters));
        Ok(())
    }

    fn repeat(&mut self, repeat: &'a Repeat) -> Step {
        let (first, count) = (
            self.scope.evaluate(&repeat.span.first)?,
            self.count(&repeat.span.length)?,
        );
        let walking = self
            .plan
            .corners
            .as_ref()
            .is_some_and(|corners| corners.fixed.is_none())
            && self
                .plan
                .format
                .cases()
                .is_some_and(|(_, cases)| cases.slot == repeat.slot);
        let outer = self.occurrences;
        for round in 0..count {
            repeat
                .span
                .counter
                .into_iter()
                .for_each(|counter| self.scope.numbers[counter] = first + round as Int);
            self.occurrences = (outer * count as Int - round as Int).min(1 << 60);
            self.corner += u64::from(walking);
            self.block(&repeat.body)?;
        }
        self.occurrences = outer;
        Ok(())
    }

    fn choose(&mut self, choose: &'a Choose) -> Step {
        let last = choose.arms.len() as Int - 1;
        let choices = &self.plan.settings[choose.slot].values;
        let index = self.pool(choose.slot, choices, (0, last))?.draw(self.rng);
        let arm = &choose.arms[index as usize];
        self.write_token(arm.tag.as_bytes());
        self.line(&arm.fields)?;
        arm.requires
            .iter()
            .try_for_each(|require| self.require(require))
    }

    fn require(&mut self, require: &Require) -> Step {
        match self.scope.evaluate(&require.condition)? {
            0 if require.condition.text.starts_with("sum(")
                && require.condition.text.contains("<=") =>
            {
                Err(Obstacle(format!(
                    "every input that was tried breaks a rule: {}; `total` bounds a sum by construction",
                    require.message
                )))
            }
            0 => Err(Obstacle(format!(
                "every input that was tried breaks a rule: {}",
                require.message
            ))),
            _ => Ok(()),
        }
    }

    /// Calls `write` on a variable's list, or on each of its rows.
    fn write_kept(&mut self, variable: &Variable, write: impl Fn(&mut Self, &[Int])) {
        let value = std::mem::replace(&mut self.scope.values[variable.slot], Value::Number(0));
        match &value {
            Value::List(list) => write(self, list),
            _ => (0..value.count()).for_each(|row| write(self, value.entry(row))),
        }
        self.scope.values[variable.slot] = value;
    }

    /// Every token is followed by a space, which [`Self::end_line`] turns into the line end.
    #[inline]
    fn write_token(&mut self, token: &[u8]) {
        self.out.extend_from_slice(token);
        self.out.push(b' ');
    }

    fn write_word(&mut self, letters: &[Int]) {
        self.out.extend(letters.iter().map(|&letter| letter as u8));
        self.out.push(b' ');
    }

    fn write_number(&mut self, number: Int, variable: &Variable) {
        self.write_numbers(&[number], variable);
    }

    fn write_numbers(&mut self, numbers: &[Int], variable: &Variable) {
        match variable.kind.decimals() {
            0 => digits::push_integers(&mut self.out, numbers),
            decimals => {
                for &number in numbers {
                    self.write_token(decimal(number, decimals).as_bytes());
                }
            }
        }
    }

    fn end_line(&mut self) {
        self.out.pop_if(|last| *last == b' ');
        self.out.push(b'\n');
    }
}
