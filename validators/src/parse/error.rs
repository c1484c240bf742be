//! A mistake in a format, before its line and column are known.

use crate::diagnostic::Diagnostic;

#[derive(Debug)]
pub(super) struct ParseError {
    pub(super) offset: usize,
    message: String,
}

pub(super) type Parsed<T> = Result<T, ParseError>;

impl ParseError {
    pub(super) fn new(offset: usize, message: impl Into<String>) -> Self {
        let message = message.into();
        Self { offset, message }
    }

    pub(super) fn within(self, source: &str) -> Diagnostic {
        Diagnostic::at(source, self.offset, self.message)
    }
}
