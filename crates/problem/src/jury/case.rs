//! A test, as a solution and the jury meet it.

use super::Memory;
use crate::problem::Group;
use casewright_run::cache::Files;

static NO_NOTES: Files = Files::new();

#[derive(Clone, Copy)]
pub struct Case<'a> {
    pub(crate) input: &'a [u8],
    /// `None` while the reference solution is making it, or if the output is not to be checked.
    pub answer: Option<&'a [u8]>,
    /// A group may give the checker arguments, and says what a test's points are.
    pub(crate) group: Option<&'a Group>,
    pub(crate) is_recorded: bool,
    /// What the jury has kept from the pass before.
    pub(crate) notes: &'a Files,
    /// Only for a test of a suite.
    pub(crate) memory: Option<Memory>,
}

impl<'a> Case<'a> {
    pub fn new(input: &'a [u8], answer: &'a [u8], group: Option<&'a Group>) -> Self {
        Self {
            answer: Some(answer),
            ..Self::unanswered(input, group)
        }
    }

    pub fn unanswered(input: &'a [u8], group: Option<&'a Group>) -> Self {
        Self {
            input,
            answer: None,
            group,
            is_recorded: false,
            notes: &NO_NOTES,
            memory: None,
        }
    }

    pub(crate) fn solution_args(self) -> &'a [String] {
        self.group.map_or(&[], |group| &group.solution_args)
    }

    /// Asks for the dialogue, which makes an interaction slower.
    pub fn recorded(mut self) -> Self {
        self.is_recorded = true;
        self
    }
}
