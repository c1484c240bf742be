//! The state of a parse. Each file beside this one adds the methods for some constructs.

use super::answer::Answer;
use super::error::{ParseError, Parsed};
use super::lexer::Tokens;
use super::names::Names;
use crate::format::{Constant, Formula, Restriction, Slot};

pub(super) struct Parser<'a> {
    pub(super) tokens: Tokens<'a>,
    pub(super) names: Names<'a>,
    pub(super) constants: Vec<Constant>,
    pub(super) constraints: Vec<Constraint<'a>>,
    pub(super) setting: Option<Setting<'a>>,
    /// While a setting is parsed, the slots that `min` and `max` stand for, and their decimals.
    pub(super) extremes: Option<([Slot; 2], u32)>,
    /// While a condition on it is parsed, what `answer` stands for.
    pub(super) answer: Option<Answer>,
    pub(super) warnings: Vec<ParseError>,
    /// The blocks that are open.
    pub(super) blocks: usize,
    /// The slot of the innermost block, unless its rounds are independent cases.
    pub(super) repeat: Option<Slot>,
    /// Whether a block has read up to the end of the file.
    pub(super) file_ended: bool,
    /// Where the formula being parsed began.
    pub(super) formula_start: usize,
    pub(super) nesting: usize,
}

/// A subtask's condition, which is tried wherever its names may be in scope.
pub(super) struct Constraint<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: Tokens<'a>,
    /// What it says, where it first applied.
    pub(super) restriction: Option<Restriction>,
    /// Whether it has become part of a variable or a choice.
    pub(super) absorbed: bool,
    /// Whether it has become a `require`.
    pub(super) required: bool,
    /// The failed attempt that got furthest.
    pub(super) error: Option<ParseError>,
}

/// A recipe's value or range for one variable, which is parsed where that variable is declared.
pub(super) struct Setting<'a> {
    pub(super) slot: Slot,
    pub(super) tokens: Tokens<'a>,
    pub(super) extremes: [Slot; 2],
    pub(super) range: Option<Parsed<(Formula, Formula)>>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(tokens: Tokens<'a>) -> Self {
        Self {
            tokens,
            names: Names::default(),
            constants: Vec::new(),
            constraints: Vec::new(),
            setting: None,
            extremes: None,
            answer: None,
            warnings: Vec::new(),
            blocks: 0,
            repeat: None,
            file_ended: false,
            formula_start: 0,
            nesting: 0,
        }
    }

    /// Runs `parse` on other tokens, which it must use up, with the names that are visible here.
    pub(super) fn aside<T>(
        &mut self,
        tokens: Tokens<'a>,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let own_tokens = std::mem::replace(&mut self.tokens, tokens);
        let visible = self.names.visible.len();
        let mut result = parse(self);
        if result.is_ok() && !self.tokens.at_end() {
            result = Err(self.tokens.unexpected("the end"));
        }
        self.names.visible.truncate(visible);
        self.tokens = own_tokens;
        result
    }
}
