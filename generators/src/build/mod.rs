//! Writes a valid input by walking its format.
//!
//! The walk may be given a *draft*: a record that it follows as closely as the format allows, clamping values and
//! drawing what is missing. Generation is the walk with no draft; mutation and shrinking edit a record carelessly
//! and leave the repairs to it.

mod demands;
mod digits;
mod edges;
mod lists;
mod numbers;
mod repair;
mod table;

pub(crate) use demands::Demands;

use crate::kit::Rng;
use crate::plan::Plan;
use casewright_validators::tree::{Choose, Field, Formula, Item, Repeat, Require, Variable};
use casewright_validators::{Int, Record, Scope, Value, decimal};

/// In a draft, a value to be drawn afresh.
pub(crate) const FRESH: Int = Int::MIN / 2;

/// Bytes that failed attempts may waste in all, so that a hopeless recipe fails quickly.
const PATIENCE: usize = 4_000_000;

/// Takes the text so far, once nothing can fail any more.
type Drain<'a> = &'a mut dyn FnMut(&[u8]);
/// The error is a sentence on why the walk could not go on.
type Step<T = ()> = Result<T, String>;

pub(crate) struct Builder<'a> {
    plan: &'a Plan<'a>,
    rng: &'a mut Rng,
    scope: Scope<'a>,
    out: Vec<u8>,
    drain: Option<Drain<'a>>,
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
    pub(crate) fn new(plan: &'a Plan<'a>, rng: &'a mut Rng) -> Self {
        let corner = plan.corners.as_ref().map_or(0, |corners| {
            corners.fixed.unwrap_or_else(|| rng.up_to(0xffff))
        });
        let (scope, sums) = (Scope::new(plan.format), vec![0; plan.format.names.len()]);
        Self {
            plan,
            rng,
            scope,
            out: Vec::new(),
            drain: None,
            sums,
            occurrences: 1,
            corner,
            effort: 0,
            wasted: 0,
        }
    }

    pub(crate) fn draining(self, drain: Drain<'a>) -> Self {
        Self {
            drain: Some(drain),
            ..self
        }
    }

    /// The input; or as much of it as could be written, and why no more.
    pub(crate) fn input(mut self, draft: Option<&Record>) -> Result<Vec<u8>, (Vec<u8>, String)> {
        match self.block(&self.plan.format.body, draft) {
            Ok(()) => Ok(self.out),
            Err(reason) => Err((self.out, reason)),
        }
    }

    fn block(&mut self, body: &'a [Item], draft: Option<&Record>) -> Step {
        let (start, sums, occurrences) = (self.out.len(), self.sums.clone(), self.occurrences);
        // A draft leaves little to chance, so trying again seldom helps it.
        let mut attempts = if draft.is_some() { 2 } else { 200 };
        loop {
            let effort = self.effort;
            let outcome = body.iter().try_for_each(|item| self.item(item, draft));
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
        (self.wasted < PATIENCE.min(self.plan.max_bytes.saturating_mul(16))).then_some(())
    }

    fn item(&mut self, item: &'a Item, draft: Option<&Record>) -> Step {
        match item {
            Item::Line(fields) => self.line(fields, draft),
            Item::Grid(grid) => self.grid(grid, draft.and_then(|draft| draft.get(grid.cell.slot))),
            Item::Table(table) => self.table(table, draft),
            Item::Repeat(repeat) => self.repeat(repeat, draft),
            Item::Choose(choose) => self.choose(choose, draft),
            Item::Require(require) => self.require(require),
        }
    }

    fn count(&mut self, formula: &Formula) -> Step<usize> {
        let count = self.scope.count(formula)?;
        self.make_room(count.saturating_mul(2)).map(|()| count)
    }

    fn make_room(&self, bytes: usize) -> Step {
        if self.out.len().saturating_add(bytes) <= self.plan.max_bytes {
            return Ok(());
        }
        Err(format!(
            "the input would pass {} MB; narrow its sizes",
            self.plan.max_bytes >> 20
        ))
    }

    fn line(&mut self, fields: &'a [Field], draft: Option<&Record>) -> Step {
        for field in fields {
            let draft = draft
                .zip(field.variable())
                .and_then(|(draft, variable)| draft.get(variable.slot));
            match field {
                Field::Literal(text) => self.write_token(text.as_bytes()),
                Field::Single(variable) => self.single(variable, draft)?,
                Field::Array(span, variable) => self.array(span, variable, draft)?,
            }
        }
        self.end_line();
        self.make_room(0)
    }

    fn single(&mut self, variable: &'a Variable, draft: Option<&Value>) -> Step {
        if variable.kind.alphabet().is_none() {
            let draft = if let Some(&Value::Number(number)) = draft {
                number
            } else {
                FRESH
            };
            let number = self.number(variable, draft, 1)?;
            self.write_number(number, variable);
            return Ok(());
        }
        let draft = if let Some(Value::List(letters)) = draft {
            Some(letters.as_slice())
        } else {
            None
        };
        self.scope.values[variable.slot] = Value::List(self.word(variable, draft, 1)?);
        self.repair(&[variable], &[variable]);
        self.write_kept(variable, |builder, letters| builder.write_word(letters));
        Ok(())
    }

    fn repeat(&mut self, repeat: &'a Repeat, draft: Option<&Record>) -> Step {
        let (first, count) = (
            self.scope.evaluate(&repeat.span.first)?,
            self.count(&repeat.span.length)?,
        );
        let drafts = match draft.and_then(|draft| draft.get(repeat.slot)) {
            Some(Value::Rounds(rounds)) => rounds.as_slice(),
            _ => &[],
        };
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
            self.block(&repeat.body, drafts.get(round))?;
        }
        self.occurrences = outer;
        Ok(())
    }

    fn choose(&mut self, choose: &'a Choose, draft: Option<&Record>) -> Step {
        let last = choose.arms.len() as Int - 1;
        let index = match draft.and_then(|draft| draft.get(choose.slot)) {
            Some(&Value::Number(index)) if index != FRESH => index.clamp(0, last),
            _ => self
                .pool(
                    choose.slot,
                    &self.plan.settings[choose.slot].values,
                    (0, last),
                )?
                .draw(self.rng),
        };
        let arm = &choose.arms[index as usize];
        self.write_token(arm.tag.as_bytes());
        self.line(&arm.fields, draft)?;
        arm.requires
            .iter()
            .try_for_each(|require| self.require(require))
    }

    fn require(&mut self, require: &Require) -> Step {
        match self.scope.evaluate(&require.condition)? {
            0 if require.condition.text.starts_with("sum(")
                && require.condition.text.contains("<=") =>
            {
                Err(format!(
                    "every input that was tried breaks a rule: {}; `total` bounds a sum by construction",
                    require.message
                ))
            }
            0 => Err(format!(
                "every input that was tried breaks a rule: {}",
                require.message
            )),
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

    #[inline]
    fn write_number(&mut self, number: Int, variable: &Variable) {
        match (variable.kind.decimals(), u64::try_from(number)) {
            (0, Ok(small)) if small < digits::LIMIT => {
                digits::push(&mut self.out, small);
                self.out.push(b' ');
            }
            (0, _) => self.write_token(itoa::Buffer::new().format(number).as_bytes()),
            (decimals, _) => self.write_token(decimal(number, decimals).as_bytes()),
        }
    }

    fn end_line(&mut self) {
        self.out.pop_if(|last| *last == b' ');
        self.out.push(b'\n');
    }
}
