//! The smallest changes to an input that a careless solution might not notice.
//!
//! An input that only reaches a bound proves little. If the answer changes when the value at the bound is nudged,
//! then every solution that mishandles the bound in that way fails on it.

use crate::axis::{Edit, cells, descend, each_value, edit_axis, size_slots};
use crate::build::Builder;
use crate::kit::Rng;
use crate::plan::Plan;
use casewright_validators::tree::{Expr, Kind, Slot, Variable};
use casewright_validators::{Format, Int, Record, Value};

/// One way to nudge the inputs of a format.
#[derive(Clone, Debug)]
pub struct Nudge {
    /// What decides the answer if the nudge changes it, such as `D at its maximum`.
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

/// The nudges of every fixed bound of `format`, alone and at each extreme of a short header, and of each pair of
/// header variables that could be confused.
pub fn nudges(format: &Format) -> Vec<Nudge> {
    let (sizes, header) = (size_slots(format), Plan::header(format));
    let cases = format.cases().map(|(count, _)| count.slot);
    let mut numbers = format.variables();
    numbers.retain(|variable| variable.kind.alphabet().is_none() && Some(variable.slot) != cases);
    let mut found = Vec::new();
    for variable in &numbers {
        let (name, slot) = (&variable.name, variable.slot);
        let mut add = |subject: String, change| {
            found.push(Nudge {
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
            (&Expr::Literal(low), &Expr::Literal(high)) if low < high && !sizes.contains(&slot) => {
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
        .filter(|nudge| !matches!(nudge.change, Change::CapAt(_)))
        .cloned()
        .collect();
    for (other, value) in extremes.flatten() {
        for nudge in at_bounds
            .iter()
            .filter(|nudge| nudge.slot != other.slot && header.contains(&nudge.slot))
        {
            let subject = format!(
                "{}, where {} = {}",
                nudge.subject,
                other.name,
                other.show(value)
            );
            found.push(Nudge {
                subject,
                setting: Some((other.slot, value)),
                ..*nudge
            });
        }
    }
    found
}

/// An integer with bounds of its own, which a solution could take for another.
fn is_plain(variable: &Variable) -> bool {
    variable.kind == Kind::INTEGER && matches!(variable.high.expr, Expr::Literal(_))
}

impl Nudge {
    /// The valid input that `input`, of one case, becomes; `None` if the nudge does not apply to it.
    pub fn apply(&self, format: &Format, input: &Record) -> Option<Vec<u8>> {
        let mut draft = input.clone();
        let path: Vec<_> = format
            .cases()
            .map(|(_, cases)| (cases.slot, 0))
            .into_iter()
            .collect();
        let case = descend(&mut draft, &path)?;
        let number = |slot| {
            if let Some(&Value::Number(number)) = case.get(slot) {
                Some(number)
            } else {
                None
            }
        };
        if self
            .setting
            .is_some_and(|(other, value)| number(other) != Some(value))
        {
            return None;
        }
        match self.change {
            Change::Step { from, by } => each_value(case, self.slot, &mut |value| {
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
                number(self.slot).filter(|&own| own == size)?;
                edit_axis(
                    format,
                    case,
                    self.slot,
                    &Edit::Remove(position..position + 1),
                );
            }
            Change::CapAt(other) => {
                let cap = number(other).filter(|&cap| Some(cap) < number(self.slot))?;
                *case.get_mut(self.slot)? = Value::Number(cap);
            }
        }
        (draft != *input).then(|| {
            Builder::new(&Plan::uniform(format), &mut Rng::new(0))
                .input(Some(&draft))
                .ok()
        })?
    }
}
