//! Draws one number or one word.

use super::builder::{Builder, Obstacle, Step};
use super::choice::Choice;
use super::conditions::{is_inequality, range_size};
use super::lists::spelled;
use crate::pool::{Pool, uniform};
use crate::sample::corner_end;
use crate::shapes::{Parameter, Shape, sequence};
use crate::solve::End;
use casewright_validators::Int;
use casewright_validators::format::{Expr, Item, Slot, Variable};

impl Builder<'_> {
    pub(super) fn pool(&self, slot: Slot, bounds: (Int, Int)) -> Step<Pool> {
        let choices = &self.plan.settings[slot].values;
        Choice::pool(choices, bounds, bounds.1).ok_or_else(|| self.no_value(slot))
    }

    /// The bounds of a number, or the first and last position in the alphabet of a word.
    pub(super) fn cell_bounds(&self, variable: &Variable) -> Step<(Int, Int)> {
        match variable.kind.alphabet() {
            Some(alphabet) => Ok((0, alphabet.len() as Int - 1)),
            None => self.bounds(variable),
        }
    }

    /// What the recipe makes of the [`cell_bounds`](Self::cell_bounds).
    pub(super) fn cell_pool(&self, variable: &Variable) -> Step<Pool> {
        let bounds = self.cell_bounds(variable)?;
        if !variable.kind.is_word() {
            return self.pool(variable.slot, bounds);
        }
        let letters = &self.plan.settings[variable.slot].letters;
        Choice::pool(letters, bounds, bounds.1).ok_or_else(|| self.no_value(variable.slot))
    }

    fn no_value(&self, slot: Slot) -> Obstacle {
        Obstacle::NoValue(self.plan.format.names[slot].clone())
    }

    pub(super) fn bounds(&self, variable: &Variable) -> Step<(Int, Int)> {
        let low = self.scope.evaluate(&variable.low)?;
        let high = self.scope.evaluate(&variable.high)?;
        if variable.kind.is_word() {
            return Ok((low.max(1), high));
        }
        Ok((low, high))
    }

    /// A number, or the length of a word. `left` counts the elements of its list that are still to come, itself included.
    pub(super) fn number(&mut self, variable: &Variable, left: usize) -> Step<Int> {
        self.number_within(variable, self.bounds(variable)?, None, left)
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
            let spare = remaining.saturating_sub(others.saturating_mul(low.max(0)));
            high = high.min(remaining).min(spare.max(low));
            top = ((remaining + others) / (others + 1)).max(low);
        }
        if low > high {
            return Err(self.no_value(slot));
        }
        let conditions = &self.plan.conditions;
        let (low, high) = self.narrow(slot, (low, high), &conditions.on_number[slot]);
        let wanted = match proposed {
            Some(proposed) => proposed.clamp(low, high),
            None => {
                let (_, share) = self.narrow(slot, (low, high), &conditions.shares[slot]);
                self.draw(slot, (low, high), top.min(share).clamp(low, high))?
            }
        };
        let number = self.nearest_allowed(slot, wanted, (low, high));
        self.scope.numbers[slot] = number;
        self.sums[slot] += if variable.total.is_some() { number } else { 0 };
        Ok(number)
    }

    fn draw(&mut self, slot: Slot, (low, high): (Int, Int), top: Int) -> Step<Int> {
        let choices = &self.plan.settings[slot].values;
        if !choices.is_empty() {
            let pool = Choice::pool(choices, (low, high), top);
            return Ok(pool.ok_or_else(|| self.no_value(slot))?.draw(self.rng));
        }
        let corners = self.plan.corners.as_ref();
        Ok(match corner_end(corners, self.corner, slot) {
            Some(End::Greatest) => top,
            Some(End::Least) => low,
            None if let Some(count) = self.natural_edge_count(slot) => count.clamp(low, top),
            None => uniform(self.rng, low, top),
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

    /// For each condition that holds at one end only, bisects for where it stops holding.
    fn narrow(&mut self, slot: Slot, bounds: (Int, Int), conditions: &[Expr]) -> (Int, Int) {
        let (mut low, mut high) = bounds;
        for condition in conditions {
            let (mut good, mut bad) = match [low, high].map(|it| self.allows(slot, it, condition)) {
                [true, false] if is_inequality(condition) => (low, high),
                [false, true] if is_inequality(condition) => (high, low),
                _ => continue,
            };
            while good.abs_diff(bad) > 1 {
                let middle = good.midpoint(bad);
                if self.allows(slot, middle, condition) {
                    good = middle
                } else {
                    bad = middle
                }
            }
            if bad > good { high = good } else { low = good }
        }
        (low, high)
    }

    /// `wanted`, or a value near it that meets the conditions. A number that the recipe fixes is never moved.
    fn nearest_allowed(&mut self, slot: Slot, wanted: Int, (low, high): (Int, Int)) -> Int {
        let conditions = &self.plan.conditions.on_number[slot];
        let choices = &self.plan.settings[slot].values;
        let is_asked = |&number: &Int| {
            let covers = |choice: &Choice| choice.fixed().is_none_or(|it| it.contains(number));
            (low..=high).contains(&number) && (choices.is_empty() || choices.iter().any(covers))
        };
        let neighbours = (1..=100).flat_map(|step| [wanted - step, wanted + step]);
        let others = neighbours.chain([low, high]).filter(is_asked);
        let is_allowed = |&number: &Int| conditions.iter().all(|it| self.allows(slot, number, it));
        let mut candidates = [wanted].into_iter().chain(others);
        candidates.find(is_allowed).unwrap_or(wanted)
    }

    pub(super) fn word(&mut self, variable: &Variable, left: usize) -> Step<Vec<Int>> {
        let length = self.number(variable, left)?;
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        self.out.make_room(length)?;
        let pool = self.cell_pool(variable)?;
        Ok(spelled(variable, self.shaped(variable, length, &pool)))
    }

    /// `count` values of `pool`, in the shape of the variable if they can have it.
    pub(super) fn shaped(&mut self, variable: &Variable, count: usize, pool: &Pool) -> Vec<Int> {
        let shape = self.sequence_shape(variable);
        let shaped = shape.and_then(|it| it.fill(Parameter::default(), count, pool, self.rng));
        shaped.unwrap_or_else(|| pool.draw_many(count, self.rng))
    }

    pub(super) fn sequence_shape(&self, variable: &Variable) -> Option<sequence::SequenceShape> {
        match self.plan.settings[variable.slot].shape? {
            Shape::Sequence(shape) => Some(shape),
            _ => None,
        }
    }
}
