//! The ranges of the numbers within a token such as `23:59`.

use super::{Domain, Evidence, Kind, round};
use crate::measure::{self, Extent, Id, Role, Table};
use casewright_validators::Int;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Part {
    Marks(String),
    AnyMark(Vec<u8>),
    Number {
        low: Int,
        high: Int,
        /// The width that zeros pad it to.
        digits: Option<Int>,
    },
}

pub(crate) fn has_parts(table: &Table, domains: &[Domain]) -> bool {
    let mut columns = table.columns.iter();
    columns.any(|&id| matches!(domains[id].kind, Kind::Parts(_)))
}

impl Evidence<'_> {
    /// `None` for a plain word, and in an array, where a format has no tokens with parts.
    pub(super) fn parts(self, id: Id) -> Option<Vec<Part>> {
        let stands_alone = matches!(self.survey.variables[id].role, Role::Single | Role::Column);
        let seen = self.values(id).parts.as_ref().filter(|_| stands_alone)?;
        // A row of a map may happen to read `1.2#3`.
        if self.stated_length(id).is_some() && !self.has_many_files() {
            return None;
        }
        let is_time = seen.iter().all(|part| match part {
            measure::Part::Marks(marks) => marks == ":",
            measure::Part::AnyMark(_) => false,
            measure::Part::Number { values, widths, .. } => widths.min == 2 && values.max < 60,
        });
        let guess = |(position, part): (usize, &measure::Part)| match *part {
            measure::Part::Marks(ref marks) => Part::Marks(marks.clone()),
            measure::Part::AnyMark(ref marks) => Part::AnyMark(marks.clone()),
            measure::Part::Number { values, .. } if is_time => {
                let is_hour = position == 0 && values.max < 24;
                Part::Number {
                    low: 0,
                    high: if is_hour { 23 } else { 59 },
                    digits: Some(2),
                }
            }
            measure::Part::Number { values, padded, .. } => self.number(id, values, padded),
        };
        Some(seen.iter().enumerate().map(guess).collect())
    }

    fn number(self, id: Id, values: Extent, padded: Extent) -> Part {
        let high = if self.is_plentiful(id) {
            round::up_a_little(values.max)
        } else {
            round::up_a_lot(values.max)
        };
        Part::Number {
            low: values.min.min(1),
            high,
            digits: (!padded.is_empty()).then_some(padded.max),
        }
    }
}
