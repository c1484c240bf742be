//! Validation by the format, by the validator program, or by both.

use super::{Jury, Role, fault, reason, tidy};
use crate::problem::Group;
use crate::process::Ending;
use crate::program::Call;
use anyhow::Result;
use casewright_validators::{Fault, Note, ReadOptions};
use std::fmt;

/// Why an input is refused.
#[derive(Debug)]
pub(crate) enum Invalid {
    Format(Box<Fault>),
    Program { validator: String, reason: String },
}

impl Invalid {
    /// The reason alone, on one line.
    pub(crate) fn message(&self) -> String {
        match self {
            Self::Format(fault) => fault.diagnostic.message.clone(),
            Self::Program { validator, reason } => format!("{validator} says: {reason}"),
        }
    }

    /// The reason and the place in the file `name`.
    pub(crate) fn in_file(&self, name: impl fmt::Display) -> String {
        match self {
            Self::Format(fault) => fault.diagnostic.clone().in_file(name).to_string(),
            Self::Program { .. } => format!("{}\n --> {name}", self.message()),
        }
    }
}

/// A valid input in its canonical layout.
pub(crate) struct Admitted {
    pub(crate) bytes: Vec<u8>,
    pub(crate) notes: Vec<Note>,
    /// Whether it came in another layout.
    pub(crate) repaired: bool,
}

impl<'a> Jury<'a> {
    /// Validates an input in any layout, for the problem or for one of its groups.
    pub(crate) fn admit(
        &self,
        input: Vec<u8>,
        group: Option<&'a Group>,
    ) -> Result<Result<Admitted, Invalid>> {
        let admitted = match self.format(group) {
            Some(format) => {
                let read = |canonical| {
                    format.read_bytes(
                        &input,
                        ReadOptions {
                            canonical,
                            ..ReadOptions::default()
                        },
                    )
                };
                // Most inputs are clean, and need no copy.
                match read(false).and_then(|reading| {
                    if reading.notes.is_empty() {
                        Ok(None)
                    } else {
                        read(true).map(Some)
                    }
                }) {
                    Ok(None) => Admitted {
                        bytes: input,
                        notes: Vec::new(),
                        repaired: false,
                    },
                    Ok(Some(reading)) => Admitted {
                        bytes: reading.canonical,
                        notes: reading.notes,
                        repaired: true,
                    },
                    Err(fault) => return Ok(Err(Invalid::Format(fault))),
                }
            }
            // Only the program knows whether a blank at the end of a line belongs there.
            None if tidy::is_unix_text(&input) && self.run_validator(&input, group)?.is_ok() => {
                return Ok(Ok(Admitted {
                    bytes: input,
                    notes: Vec::new(),
                    repaired: false,
                }));
            }
            None => Admitted {
                bytes: tidy::tidy_input(&input),
                notes: Vec::new(),
                repaired: true,
            },
        };
        Ok(self
            .run_validator(&admitted.bytes, group)?
            .map(|()| admitted))
    }

    /// Validates an input to the byte.
    pub(crate) fn validate_strictly(&self, input: &[u8]) -> Result<Result<(), Invalid>> {
        match self
            .problem
            .format
            .as_ref()
            .map(|format| format.validate(input))
        {
            Some(Err(fault)) => Ok(Err(Invalid::Format(fault))),
            _ => self.run_validator(input, None),
        }
    }

    /// The verdict of the validator program alone; valid if there is none.
    pub(crate) fn run_validator(
        &self,
        input: &[u8],
        group: Option<&Group>,
    ) -> Result<Result<(), Invalid>> {
        let Some(path) = &self.problem.manifest.validator else {
            return Ok(Ok(()));
        };
        let validator = self.program(Role::Validator, path.get_ref())?;
        let subtask = group.filter(|group| group.points.is_some());
        let arguments = subtask
            .map(|group| vec!["--group".into(), group.name.to_string()])
            .unwrap_or_default();
        let run = validator.run(
            Call {
                arguments: &arguments,
                stdin: input,
                files: &[],
            },
            &self.problem.jury_limits(),
        )?;
        let asserted = || String::from_utf8_lossy(&run.stderr).contains("Assertion");
        match run.ending {
            // 42 is how validators written for Kattis say yes.
            Ending::Exited(0 | 42) => Ok(Ok(())),
            Ending::Exited(_) => Ok(Err(Invalid::Program {
                validator: validator.label.clone(),
                reason: reason(&run),
            })),
            Ending::Signalled(_) if asserted() => Ok(Err(Invalid::Program {
                validator: validator.label.clone(),
                reason: reason(&run),
            })),
            _ => Err(fault(Role::Validator, &validator, &run)),
        }
    }
}
