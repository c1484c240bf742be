//! The methods of the first release's tree.

use super::tree::{Format, Formula, Slot, Variable};
use crate::coverage::Coverage;
use crate::diagnostic::Diagnostic;
use crate::format::{self, InputFormat};
use crate::read::{Fault, ReadError, ReadOptions, Reading};
use crate::value::{Int, Record};
use std::io::{self, Read, Seek};

impl Format {
    /// Parses the text of an `input.format` file that keeps to the first release's constructs.
    pub fn parse(source: &str) -> Result<Self, Diagnostic> {
        narrow(&InputFormat::parse(source)?, source)
    }

    /// See [`InputFormat::constrained`].
    pub fn constrained(&self, constraint: &str) -> Result<Self, Diagnostic> {
        narrow(
            &InputFormat::from(self).constrained(constraint)?,
            constraint,
        )
    }

    /// See [`InputFormat::extent`].
    pub fn extent(&self, slot: Slot) -> Option<(Int, Int)> {
        InputFormat::from(self).extent(slot)
    }

    /// See [`InputFormat::read`].
    pub fn read(
        &self,
        source: impl Read + Seek,
        options: ReadOptions,
    ) -> io::Result<Result<Reading, Box<Fault>>> {
        match InputFormat::from(self).read(source, options) {
            Ok(reading) => Ok(Ok(reading)),
            Err(ReadError::Fault(fault)) => Ok(Err(fault)),
            Err(ReadError::Io(error)) => Err(error),
        }
    }

    /// See [`InputFormat::read_bytes`].
    pub fn read_bytes(&self, input: &[u8], options: ReadOptions) -> Result<Reading, Box<Fault>> {
        InputFormat::from(self).read_bytes(input, options)
    }

    /// See [`InputFormat::validate`].
    pub fn validate(&self, input: &[u8]) -> Result<Coverage, Box<Fault>> {
        InputFormat::from(self).validate(input)
    }

    /// See [`InputFormat::record`].
    pub fn record(&self, input: &[u8]) -> Result<Record, Box<Fault>> {
        InputFormat::from(self).record(input)
    }
}

fn narrow(format: &InputFormat, text: &str) -> Result<Format, Diagnostic> {
    let message = "this uses a construct that `Format` cannot hold; parse it as an `InputFormat`";
    format
        .released()
        .ok_or_else(|| Diagnostic::at(text, 0, message))
}

impl Coverage {
    /// [`new`](Self::new), for a [`Format`].
    pub fn empty(format: &Format) -> Self {
        Self::of_slots(format.names.len())
    }
}

impl Variable {
    /// See [`format::Variable::limits`].
    pub fn limits(&self) -> String {
        format::Variable::from(self).limits()
    }

    /// See [`format::Variable::bound_text`].
    pub fn bound_text(&self, bound: &Formula) -> String {
        format::Variable::from(self).bound_text(&bound.into())
    }

    /// See [`format::Variable::show`].
    pub fn show(&self, value: Int) -> String {
        crate::value::short_decimal(value, self.kind.decimals())
    }

    /// See [`format::Variable::alphabet_text`].
    pub fn alphabet_text(&self) -> String {
        crate::value::alphabet_text(self.kind.alphabet().unwrap_or_default())
    }
}
