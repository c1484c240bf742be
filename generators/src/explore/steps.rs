//! The smallest changes to an input that a careless solution might not notice.
//!
//! An input that only reaches a bound proves little. If the answer changes when the value at the bound moves by a step,
//! then every solution that mishandles the bound in that way fails on it.

use super::Explorer;
use super::axis::{Edit, descend, each_cell, edit_axis, number};
use crate::kit::Rng;
use crate::sample::MAX_BYTES;
use casewright_validators::format::{Kind, Slot, Variable};
use casewright_validators::{Int, Record, Value};

/// One way to step back from a bound in the inputs of a format.
#[derive(Clone, Debug)]
pub struct BoundaryStep {
    /// What decides the answer if the step changes it, such as `D at its maximum`.
    pub subject: String,
    slot: Slot,
    change: Change,
    /// Another variable, and the extreme that it has to be at.
    setting: Option<(Slot, Int)>,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    /// Every value that is this bound moves by this much.
    Step(Int, Int),
    /// An axis of this size loses the position with this number, counted from 1.
    Trim(Int, Int),
    /// The value is lowered to that of another variable.
    CapAt(Slot),
}
use Change::{CapAt, Step, Trim};

impl Explorer<'_> {
    /// The steps from every fixed bound, alone and at each extreme of a short header, and between each
    /// pair of header variables that could be confused.
    pub fn steps(&self) -> Vec<BoundaryStep> {
        let header = self.header();
        let mut numbers = self.format.variables();
        numbers.retain(|it| !it.kind.is_word() && Some(it.slot) != self.case_count());
        let mut found = Vec::new();
        for variable in &numbers {
            let changes = self.changes(variable, &numbers, &header).into_iter();
            found.extend(changes.map(|(subject, change)| BoundaryStep {
                subject,
                slot: variable.slot,
                change,
                setting: None,
            }));
        }
        let mut at_bounds = found.clone();
        at_bounds.retain(|it| header.contains(&it.slot) && !matches!(it.change, CapAt(_)));
        numbers.retain(|variable| header.len() <= 4 && header.contains(&variable.slot));
        for other in numbers {
            for value in other.low.fixed().into_iter().chain(other.high.fixed()) {
                let setting = format!("{} = {}", other.name, other.show(value));
                let steps = at_bounds.iter().filter(|step| step.slot != other.slot);
                found.extend(steps.map(|step| BoundaryStep {
                    subject: format!("{}, where {setting}", step.subject),
                    setting: Some((other.slot, value)),
                    ..*step
                }));
            }
        }
        found
    }

    /// The changes to one of the `numbers`, each with its subject.
    fn changes(
        &self,
        own: &Variable,
        numbers: &[&Variable],
        header: &[Slot],
    ) -> Vec<(String, Change)> {
        let name = &own.name;
        let is_size = self.sizes.contains(&own.slot);
        let mut changes = match (own.low.fixed(), own.high.fixed()) {
            (_, Some(size)) if is_size && header.contains(&own.slot) => {
                let trim =
                    |end, place| (format!("the {end} of {name} = {size}"), Trim(size, place));
                vec![trim("first", 1), trim("last", size)]
            }
            (Some(low), Some(high)) if low < high && !is_size => vec![
                (format!("{name} at its minimum"), Step(low, 1)),
                (format!("{name} at its maximum"), Step(high, -1)),
            ],
            _ => Vec::new(),
        };
        // A solution could take one early integer with bounds of its own for another.
        let is_confusable = |it: &Variable| {
            let is_early = header.iter().take(5).any(|&slot| slot == it.slot);
            is_early && it.kind == Kind::INTEGER && it.high.fixed().is_some()
        };
        for other in numbers {
            if other.slot != own.slot && is_confusable(own) && is_confusable(other) {
                let subject = format!("{name} above {}", other.name);
                changes.push((subject, CapAt(other.slot)));
            }
        }
        changes
    }

    /// The valid input that `input`, of one case, becomes; `None` if the step does not apply to it.
    pub fn take_step(&self, step: &BoundaryStep, input: &Record) -> Option<Vec<u8>> {
        let mut draft = input.clone();
        let path = Vec::from_iter(self.cases.map(|cases| (cases.slot(), 0)));
        let case = descend(&mut draft, &path)?;
        if let Some((other, value)) = step.setting
            && number(case, other)? != value
        {
            return None;
        }
        match step.change {
            Step(bound, by) => each_cell(case, step.slot, |cell| {
                if *cell == bound {
                    *cell += by;
                }
            }),
            Trim(size, _) if number(case, step.slot)? != size => return None,
            Trim(_, place) => {
                let position = usize::try_from(place - 1).ok()?;
                let edit = Edit::Remove(position..position + 1);
                edit_axis(self.format, case, step.slot, &edit);
            }
            CapAt(other) => {
                let capped = number(case, other)?.min(number(case, step.slot)?);
                *case.get_mut(step.slot)? = Value::Number(capped);
            }
        }
        (draft != *input).then(|| self.follow(&draft, MAX_BYTES, &mut Rng::new(0)))?
    }
}
