//! The smallest changes to an input that a careless solution might not notice.
//!
//! An input that only reaches a bound proves little. If the answer changes when the value at the bound moves by a step,
//! then every solution that mishandles the bound in that way fails on it.

use super::Explorer;
use super::axis::{Edit, cells, descend, each_value, edit_axis};
use crate::kit::Rng;
use crate::sample::MAX_BYTES;
use casewright_validators::format::{Expr, Kind, Slot, Variable};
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
    /// Every value that is `from` moves by one.
    Step { from: Int, by: Int },
    /// An axis of this size loses its first or last position.
    Trim { size: Int, first: bool },
    /// The value is lowered to that of another variable.
    CapAt(Slot),
}

impl Explorer<'_> {
    /// The steps from every fixed bound, alone and at each extreme of a short header, and between each
    /// pair of header variables that could be confused.
    pub fn steps(&self) -> Vec<BoundaryStep> {
        let format = self.format;
        let sizes = &self.sizes;
        let header = self.header();
        let cases = self.case_count();
        let mut numbers = format.variables();
        numbers.retain(|variable| !variable.kind.is_word() && Some(variable.slot) != cases);
        let mut found = Vec::new();
        for variable in &numbers {
            let name = &variable.name;
            let slot = variable.slot;
            let mut add = |subject: String, change| {
                found.push(BoundaryStep {
                    subject,
                    slot,
                    change,
                    setting: None,
                })
            };
            match (&variable.low.expr, &variable.high.expr) {
                (_, &Expr::Literal(size)) if sizes.contains(&slot) && header.contains(&slot) => {
                    add(
                        format!("the first of {name} = {size}"),
                        Change::Trim { size, first: true },
                    );
                    add(
                        format!("the last of {name} = {size}"),
                        Change::Trim { size, first: false },
                    );
                }
                (&Expr::Literal(low), &Expr::Literal(high))
                    if low < high && !sizes.contains(&slot) =>
                {
                    add(
                        format!("{name} at its minimum"),
                        Change::Step { from: low, by: 1 },
                    );
                    add(
                        format!("{name} at its maximum"),
                        Change::Step { from: high, by: -1 },
                    );
                }
                _ => {}
            }
            let in_header = |other: Slot| {
                other != slot
                    && header
                        .iter()
                        .take(5)
                        .filter(|&&own| own == slot || own == other)
                        .count()
                        == 2
            };
            for other in numbers
                .iter()
                .filter(|other| in_header(other.slot) && is_plain(variable) && is_plain(other))
            {
                add(
                    format!("{name} above {}", other.name),
                    Change::CapAt(other.slot),
                );
            }
        }
        let extremes = numbers
            .iter()
            .filter(|variable| header.len() <= 4 && header.contains(&variable.slot))
            .flat_map(|variable| {
                [&variable.low.expr, &variable.high.expr].map(|bound| {
                    if let Expr::Literal(value) = *bound {
                        Some((variable, value))
                    } else {
                        None
                    }
                })
            });
        let at_bounds: Vec<_> = found
            .iter()
            .filter(|step| !matches!(step.change, Change::CapAt(_)))
            .cloned()
            .collect();
        for (other, value) in extremes.flatten() {
            for step in at_bounds
                .iter()
                .filter(|step| step.slot != other.slot && header.contains(&step.slot))
            {
                let subject = format!(
                    "{}, where {} = {}",
                    step.subject,
                    other.name,
                    other.show(value)
                );
                found.push(BoundaryStep {
                    subject,
                    setting: Some((other.slot, value)),
                    ..*step
                });
            }
        }
        found
    }
}

/// An integer with bounds of its own, which a solution could take for another.
fn is_plain(variable: &Variable) -> bool {
    variable.kind == Kind::INTEGER && matches!(variable.high.expr, Expr::Literal(_))
}

impl Explorer<'_> {
    /// The valid input that `input`, of one case, becomes; `None` if the step does not apply to it.
    pub fn take_step(&self, step: &BoundaryStep, input: &Record) -> Option<Vec<u8>> {
        let format = self.format;
        let mut draft = input.clone();
        let path = Vec::from_iter(self.cases.map(|cases| (cases.slot(), 0)));
        let case = descend(&mut draft, &path)?;
        let number = |slot| {
            if let Some(&Value::Number(number)) = case.get(slot) {
                Some(number)
            } else {
                None
            }
        };
        if step
            .setting
            .is_some_and(|(other, value)| number(other) != Some(value))
        {
            return None;
        }
        match step.change {
            Change::Step { from, by } => each_value(case, step.slot, &mut |value| {
                cells(value)
                    .into_iter()
                    .filter(|cell| **cell == from)
                    .for_each(|cell| *cell += by);
            }),
            Change::Trim { size, first } => {
                let position = if first {
                    0
                } else {
                    usize::try_from(size - 1).ok()?
                };
                number(step.slot).filter(|&own| own == size)?;
                edit_axis(
                    format,
                    case,
                    step.slot,
                    &Edit::Remove(position..position + 1),
                );
            }
            Change::CapAt(other) => {
                let cap = number(other).filter(|&cap| Some(cap) < number(step.slot))?;
                *case.get_mut(step.slot)? = Value::Number(cap);
            }
        }
        (draft != *input).then(|| self.follow(&draft, MAX_BYTES, &mut Rng::new(0)))?
    }
}
