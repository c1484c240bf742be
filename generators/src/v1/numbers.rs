//! Draws one number or one word.

use super::builder::{Builder, Obstacle, Step};
use super::choice::{Choice, Limit};
use super::conditions::{is_inequality, range_size};
use super::lists::fill;
use crate::pool::{Pool, uniform};
use crate::shapes::{Parameter, Shape, sequence};
use casewright_validators::Int;
use casewright_validators::format::{Expr, Item, Slot, Variable};

impl<'a> Builder<'a> {
    pub(super) fn pool(&self, slot: Slot, choices: &[Choice], bounds: (Int, Int)) -> Step<Pool> {
        Choice::pool(choices, bounds, bounds.1).ok_or_else(|| self.no_value(slot))
    }

    fn no_value(&self, slot: Slot) -> Obstacle {
        Obstacle::NoValue(self.plan.format.names[slot].clone())
    }

    pub(super) fn bounds(&mut self, variable: &Variable) -> Step<(Int, Int)> {
        let low = self.scope.evaluate(&variable.low)?;
        let high = self.scope.evaluate(&variable.high)?;
        if variable.kind.is_word() {
            return Ok((low.max(1), high));
        }
        Ok((low, high))
    }

    /// A number, or the length of a word. `left` counts the elements of its list that are still to come, itself included.
    pub(super) fn number(&mut self, variable: &Variable, left: usize) -> Step<Int> {
        let bounds = self.bounds(variable)?;
        self.number_within(variable, bounds, None, left)
    }

    pub(super) fn number_within(
        &mut self,
        variable: &Variable,
        (low, mut high): (Int, Int),
        proposed: Option<Int>,
        left: usize,
    ) -> Step<Int> {
        let slot = variable.slot;
        let mut top = high;
        if let Some(total) = &variable.total {
            let remaining = self.scope.evaluate(total)? - self.sums[slot];
            let others = self.occurrences - 1 + left as Int - 1;
            high = high.min(remaining).min(
                remaining
                    .saturating_sub(others.saturating_mul(low.max(0)))
                    .max(low),
            );
            top = ((remaining + others) / (others + 1)).max(low);
        }
        if low > high {
            return Err(self.no_value(slot));
        }
        let conditions = &self.plan.conditions.on_number[slot];
        let (low, high) = conditions.iter().fold((low, high), |bounds, condition| {
            self.narrow(slot, bounds, condition)
        });
        let wanted = match proposed {
            Some(proposed) => proposed.clamp(low, high),
            None => {
                let mut share = (low, high);
                for condition in &self.plan.conditions.shares[slot] {
                    share = self.narrow(slot, share, condition);
                }
                self.draw(slot, (low, high), top.min(share.1).clamp(low, high))?
            }
        };
        let number = self.nearest_allowed(slot, wanted, (low, high), conditions);
        self.scope.numbers[slot] = number;
        self.sums[slot] += if variable.total.is_some() { number } else { 0 };
        Ok(number)
    }

    fn draw(&mut self, slot: Slot, (low, high): (Int, Int), top: Int) -> Step<Int> {
        let choices = &self.plan.settings[slot].values;
        if !choices.is_empty() {
            let pool =
                Choice::pool(choices, (low, high), top).ok_or_else(|| self.no_value(slot))?;
            return Ok(pool.draw(self.rng));
        }
        let bit = self
            .plan
            .corners
            .as_ref()
            .and_then(|corners| corners.header.iter().position(|&other| other == slot));
        Ok(match (bit, self.natural_edge_count(slot)) {
            (Some(bit), _) if self.corner >> bit & 1 == 1 => top,
            (Some(_), _) => low,
            (_, Some(count)) => count.clamp(low, top),
            _ => uniform(self.rng, low, top),
        })
    }

    /// If `slot` counts the edges of a graph that was given a shape, the count that suits it.
    fn natural_edge_count(&mut self, slot: Slot) -> Option<Int> {
        let settings = &self.plan.settings;
        settings[slot..]
            .iter()
            .find(|setting| matches!(setting.shape, Some(Shape::Graph(_) | Shape::Tree(_))))?;
        self.plan.format.items().into_iter().find_map(|item| {
            let Item::Table(table) = item else {
                return None;
            };
            let shape = settings[table.slot].shape?;
            let vertices = range_size(&table.columns[0]);
            let known = (slot..settings.len()).all(|later| !vertices.reads(later));
            let vertices = (known && table.span.length.expr == Expr::Number(slot))
                .then(|| self.scope.try_value(&vertices))??;
            let vertices = usize::try_from(vertices).ok()?;
            Some(match shape {
                Shape::Graph(shape) => shape.natural_size(Parameter::default(), vertices),
                _ => vertices.saturating_sub(1),
            } as Int)
        })
    }

    fn allows(&mut self, slot: Slot, number: Int, condition: &Expr) -> bool {
        self.scope.numbers[slot] = number;
        self.scope.try_value(condition) != Some(0)
    }

    /// If `condition` holds at one end only, bisects for where it stops holding.
    fn narrow(&mut self, slot: Slot, (low, high): (Int, Int), condition: &Expr) -> (Int, Int) {
        let (mut good, mut bad) = match (
            self.allows(slot, low, condition),
            self.allows(slot, high, condition),
        ) {
            (true, false) => (low, high),
            (false, true) => (high, low),
            _ => return (low, high),
        };
        if !is_inequality(condition) {
            return (low, high);
        }
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            if self.allows(slot, middle, condition) {
                good = middle;
            } else {
                bad = middle;
            }
        }
        if bad > good {
            (low, good)
        } else {
            (good, high)
        }
    }

    /// `wanted`, or a value near it that meets the conditions. A number that the recipe fixes is never moved.
    fn nearest_allowed(
        &mut self,
        slot: Slot,
        wanted: Int,
        (low, high): (Int, Int),
        conditions: &[Expr],
    ) -> Int {
        if conditions
            .iter()
            .all(|condition| self.allows(slot, wanted, condition))
        {
            return wanted;
        }
        let choices = &self.plan.settings[slot].values;
        let asked = |number: Int| {
            let covers = |choice: &Choice| match (choice.from, choice.to) {
                (Limit::Fixed(from), Limit::Fixed(to)) => (from..=to).contains(&number),
                _ => true,
            };
            choices.is_empty() || choices.iter().any(covers)
        };
        let neighbours = (0..=100)
            .flat_map(|step| [wanted - step, wanted + step])
            .chain([low, high]);
        let mut candidates =
            neighbours.filter(|&number| (low..=high).contains(&number) && asked(number));
        candidates
            .find(|&number| {
                conditions
                    .iter()
                    .all(|condition| self.allows(slot, number, condition))
            })
            .unwrap_or(wanted)
    }

    pub(super) fn letters(&self, variable: &Variable) -> Step<Pool> {
        let last = variable.kind.alphabet().unwrap_or_default().len() as Int - 1;
        self.pool(
            variable.slot,
            &self.plan.settings[variable.slot].letters,
            (0, last),
        )
    }

    pub(super) fn word(&mut self, variable: &Variable, left: usize) -> Step<Vec<Int>> {
        let length = self.number(variable, left)?;
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        self.make_room(length)?;
        let alphabet = variable.kind.alphabet().unwrap_or_default();
        let pool = self.letters(variable)?;
        let places = fill(self.sequence_shape(variable), length, &pool, self.rng);
        Ok(places
            .into_iter()
            .map(|place| alphabet[place as usize].into())
            .collect())
    }

    pub(super) fn sequence_shape(&self, variable: &Variable) -> Option<sequence::SequenceShape> {
        if let Some(Shape::Sequence(shape)) = self.plan.settings[variable.slot].shape {
            Some(shape)
        } else {
            None
        }
    }
}
