//! From the text of a format to its tree. Names and types are checked on the way.

mod adjacency;
mod answer;
mod block;
mod build;
mod call;
mod choose;
mod collection;
mod constraint;
mod expression;
mod keywords;
mod lexer;
mod line;
mod long;
mod modifier;
mod names;
mod parser;
mod reference;
mod row_rule;
mod span;
mod table;
mod typed;
mod variable;

pub use block::MAX_BLOCKS;
pub use build::{Builder, Stated, Verb};
pub use keywords::{KEYWORDS, Keyword};

use crate::diagnostic::Diagnostic;
use crate::format::{Formula, InputFormat, Slot};
use answer::Answer;
use lexer::Tokens;
use parser::Parser;

impl InputFormat {
    /// Parses the text of an `input.format` file.
    pub fn parse(source: &str) -> Result<Self, Diagnostic> {
        Self::parse_with(source, &[])
    }

    /// This format with one more condition, such as `N <= 1000`. A plain bound or a limit on
    /// `N.total` narrows its variable, and a condition on the tag of a `choose` excludes forms, so
    /// that generation keeps to them. Any other condition becomes a `require`. Slots stay as they
    /// are.
    pub fn constrained(&self, constraint: &str) -> Result<Self, Diagnostic> {
        let mut constraints = self.constraints.clone();
        constraints.push(constraint.into());
        Ok(Self {
            guesses_cases: self.guesses_cases,
            ..Self::parse_with(self.source(), &constraints)?
        })
    }

    /// Parses a recipe's value or range for the variable in `slot`, such as `N/2`, `1..N` or
    /// `sum(a)`. A single value is both ends. It may use what the variable's own bounds may use,
    /// and `min` and `max` stand for the numbers in the slots `extremes`, which the caller fills.
    /// It may read the elements of a slot that is not [`indexed`](Self::indexed).
    pub fn range_for(
        &self,
        slot: Slot,
        text: &str,
        extremes: [Slot; 2],
    ) -> Result<(Formula, Formula), Diagnostic> {
        let tokens = Tokens::new(text)?;
        let mut parser = Parser::new(self.source(), &self.constraints)?;
        parser.watched = Some(slot);
        parser.file()?;
        let Some((names, decimals)) = parser.at_watched.take() else {
            return Err(Diagnostic::at(text, 0, "only a variable takes a range"));
        };
        parser.names = names;
        parser.extremes = Some((extremes, decimals));
        let range = parser.aside(tokens, |parser| parser.value_or_range(decimals));
        range.map_err(|error| error.within(text))
    }

    fn parse_with(source: &str, constraints: &[String]) -> Result<Self, Diagnostic> {
        let mut parser = Parser::new(source, constraints)?;
        let body = parser.file()?;
        Ok(parser.finish(body))
    }
}

/// Parses `text` after all of `format`, with `answer` standing for that token. Also returns the
/// format as it must be read for that condition.
pub(crate) fn answer_condition(
    format: Option<&InputFormat>,
    text: &str,
    answer: &str,
) -> Result<(InputFormat, Formula), Diagnostic> {
    let source = format.map_or("", InputFormat::source);
    let mut parser = Parser::new(source, &[])?;
    let mut body = Vec::new();
    if format.is_some() {
        body = parser.statements("").map_err(|it| it.within(source))?;
    }
    parser.answer = Some(Answer(answer.into()));
    let condition = parser.aside(Tokens::new(text)?, Parser::condition);
    let condition = condition.map_err(|error| error.within(text))?;
    Ok((parser.finish(body), condition))
}
