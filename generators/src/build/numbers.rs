//! Draws one number or one word.

use super::demands::{is_inequality, range_size};
use super::{Builder, FRESH, Step};
use crate::pool::{Choice, Limit, Pool, uniform};
use crate::shapes::{Shape, sequence};
use casewright_validators::Int;
use casewright_validators::tree::{Expr, Item, Slot, Variable};

/// The letter of `alphabet` that stands in for a draft's `code`.
pub(super) fn letter_for(code: Int, alphabet: &[u8]) -> Int {
    let known = alphabet.iter().find(|&&letter| Int::from(letter) == code);
    Int::from(*known.unwrap_or(&alphabet[if code > 255 { alphabet.len() - 1 } else { 0 }]))
}

impl<'a> Builder<'a> {
    pub(super) fn pool(&self, slot: Slot, choices: &[Choice], bounds: (Int, Int)) -> Step<Pool> {
        Pool::new(choices, bounds, bounds.1).ok_or_else(|| self.no_value(slot, bounds))
    }

    fn no_value(&self, slot: Slot, (low, high): (Int, Int)) -> String {
        let name = &self.plan.format.names[slot];
        let variable = self
            .plan
            .format
            .variables()
            .into_iter()
            .find(|variable| variable.slot == slot);
        let [from, to] = [low, high]
            .map(|bound| variable.map_or_else(|| bound.to_string(), |found| found.show(bound)));
        match low <= high {
            true => {
                format!("the format and the recipe's other values need {name} within {from}..{to}")
            }
            false => format!("the other values leave {name} the empty range {from}..{to}"),
        }
    }

    pub(super) fn bounds(&mut self, variable: &Variable) -> Step<(Int, Int)> {
        let (low, high) = (
            self.scope.evaluate(&variable.low)?,
            self.scope.evaluate(&variable.high)?,
        );
        Ok((
            if variable.kind.alphabet().is_some() {
                low.max(1)
            } else {
                low
            },
            high,
        ))
    }

    /// A number, or the length of a word. `left` counts the elements of its list that are still to come, itself included.
    pub(super) fn number(&mut self, variable: &Variable, draft: Int, left: usize) -> Step<Int> {
        let bounds = self.bounds(variable)?;
        self.number_within(variable, bounds, draft, left)
    }

    pub(super) fn number_within(
        &mut self,
        variable: &Variable,
        (low, mut high): (Int, Int),
        draft: Int,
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
            return Err(self.no_value(slot, (low, high)));
        }
        let demands = &self.plan.demands.on_number[slot];
        let (low, high) = demands.iter().fold((low, high), |bounds, demand| {
            self.narrow(slot, bounds, demand)
        });
        let shares = self.plan.demands.shares[slot]
            .iter()
            .filter(|_| draft == FRESH);
        let share = shares
            .fold((low, high), |bounds, demand| {
                self.narrow(slot, bounds, demand)
            })
            .1;
        let wanted = match draft {
            FRESH => self.draw(slot, (low, high), top.min(share).clamp(low, high))?,
            _ => draft.clamp(low, high),
        };
        let number = self.nearest_allowed(slot, wanted, (low, high), demands);
        self.scope.numbers[slot] = number;
        self.sums[slot] += if variable.total.is_some() { number } else { 0 };
        Ok(number)
    }

    fn draw(&mut self, slot: Slot, (low, high): (Int, Int), top: Int) -> Step<Int> {
        let choices = &self.plan.settings[slot].values;
        if !choices.is_empty() {
            let pool = Pool::new(choices, (low, high), top)
                .ok_or_else(|| self.no_value(slot, (low, high)))?;
            return Ok(pool.draw(self.rng));
        }
        let bit = self
            .plan
            .corners
            .as_ref()
            .and_then(|corners| corners.header.iter().position(|&other| other == slot));
        Ok(match (bit, self.natural_edge_count(slot)) {
            (Some(bit), _) => [low, top][(self.corner >> bit & 1) as usize],
            (_, Some(count)) => count.clamp(low, top),
            _ => uniform(self.rng, low, top),
        })
    }

    /// If `slot` counts the edges of a graph that was given a shape, the count that suits it.
    fn natural_edge_count(&mut self, slot: Slot) -> Option<Int> {
        let settings = &self.plan.settings;
        settings[slot..]
            .iter()
            .find(|setting| matches!(setting.shape, Some(Shape::Graph(_))))?;
        self.plan.format.items().into_iter().find_map(|item| {
            let Item::Table(table) = item else {
                return None;
            };
            let (Some(Shape::Graph(shape)), vertices) =
                (settings[table.slot].shape, range_size(&table.columns[0]))
            else {
                return None;
            };
            let known = (slot..settings.len()).all(|later| !vertices.reads(later));
            let vertices = (known && table.span.length.expr == Expr::Number(slot))
                .then(|| self.scope.try_value(&vertices))??;
            Some(shape.natural_size(vertices.try_into().ok()?) as Int)
        })
    }

    fn allows(&mut self, slot: Slot, number: Int, demand: &Expr) -> bool {
        self.scope.numbers[slot] = number;
        self.scope.try_value(demand) != Some(0)
    }

    /// If `demand` holds at one end only, bisects for where it stops holding.
    fn narrow(&mut self, slot: Slot, (low, high): (Int, Int), demand: &Expr) -> (Int, Int) {
        let (mut good, mut bad) = match (
            self.allows(slot, low, demand),
            self.allows(slot, high, demand),
        ) {
            (true, false) => (low, high),
            (false, true) => (high, low),
            _ => return (low, high),
        };
        if !is_inequality(demand) {
            return (low, high);
        }
        while good.abs_diff(bad) > 1 {
            let middle = good.midpoint(bad);
            *if self.allows(slot, middle, demand) {
                &mut good
            } else {
                &mut bad
            } = middle;
        }
        if bad > good {
            (low, good)
        } else {
            (good, high)
        }
    }

    /// `wanted`, or a value near it that meets the demands. A number that the recipe fixes is never moved.
    fn nearest_allowed(
        &mut self,
        slot: Slot,
        wanted: Int,
        (low, high): (Int, Int),
        demands: &[Expr],
    ) -> Int {
        if demands
            .iter()
            .all(|demand| self.allows(slot, wanted, demand))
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
                demands
                    .iter()
                    .all(|demand| self.allows(slot, number, demand))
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

    pub(super) fn word(
        &mut self,
        variable: &Variable,
        draft: Option<&[Int]>,
        left: usize,
    ) -> Step<Vec<Int>> {
        let length = self.number(
            variable,
            draft.map_or(FRESH, |letters| letters.len() as Int),
            left,
        )?;
        let length = usize::try_from(length).unwrap_or(usize::MAX);
        self.make_room(length)?;
        let (alphabet, pool) = (
            variable.kind.alphabet().unwrap_or_default(),
            self.letters(variable)?,
        );
        let mut letters = sequence::fill(self.sequence_shape(variable), length, &pool, self.rng);
        for (index, letter) in letters.iter_mut().enumerate() {
            *letter = match draft.and_then(|draft| draft.get(index)) {
                Some(&code) if code != FRESH => letter_for(code, alphabet),
                _ => alphabet[*letter as usize].into(),
            };
        }
        Ok(letters)
    }

    pub(super) fn sequence_shape(&self, variable: &Variable) -> Option<sequence::SequenceShape> {
        if let Some(Shape::Sequence(shape)) = self.plan.settings[variable.slot].shape {
            Some(shape)
        } else {
            None
        }
    }
}
