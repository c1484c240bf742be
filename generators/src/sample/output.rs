//! The text of an input, in the canonical layout.

use crate::digits;
use casewright_validators::format::Variable;
use casewright_validators::{Int, Value};

/// Every token is followed by a space, which the end of its line replaces.
#[derive(Default)]
pub(crate) struct Output {
    pub(crate) bytes: Vec<u8>,
}

impl Output {
    pub(crate) fn token(&mut self, token: &str) {
        self.bytes.extend_from_slice(token.as_bytes());
        self.bytes.push(b' ');
    }

    pub(crate) fn word(&mut self, letters: &[Int]) {
        self.bytes
            .extend(letters.iter().map(|&letter| letter as u8));
        self.bytes.push(b' ');
    }

    pub(crate) fn numbers(&mut self, numbers: &[Int], variable: &Variable) {
        if variable.kind.decimals() > 0 || variable.digits.is_some() {
            return numbers
                .iter()
                .for_each(|&number| self.token(&variable.spell(number)));
        }
        digits::push_integers(&mut self.bytes, numbers);
    }

    /// The element or row at `index` of a list.
    pub(crate) fn entry(&mut self, list: &Value, index: usize, variable: &Variable) {
        if variable.kind.is_word() {
            self.word(list.entry(index));
        } else {
            self.numbers(list.entry(index), variable);
        }
    }

    /// Lets the next token continue the last.
    pub(crate) fn glue(&mut self) {
        self.bytes.pop_if(|last| *last == b' ');
    }

    pub(crate) fn end_line(&mut self) {
        self.glue();
        self.bytes.push(b'\n');
    }
}
