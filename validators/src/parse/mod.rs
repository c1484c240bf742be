//! From the text of a format to its tree. Names and types are checked on the way.

mod answer;
mod block;
mod build;
mod call;
mod choose;
mod constraint;
mod error;
mod expression;
mod lexer;
mod line;
mod modifier;
mod names;
mod parser;
mod span;
mod table;
mod typed;
mod variable;

pub use build::{Builder, Stated};

use crate::diagnostic::Diagnostic;
use crate::format::{Formula, InputFormat, Item, Slot};
use answer::Answer;
use lexer::Tokens;
use parser::{Constraint, Parser, Setting};

const MAX_BYTES: usize = 1 << 20;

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
        let setting = Setting {
            slot,
            tokens: tokens(text)?,
            extremes,
            range: None,
        };
        let (parser, _) = run(self.source(), &self.constraints, Some(setting))?;
        match parser.setting.and_then(|setting| setting.range) {
            Some(range) => range.map_err(|error| error.within(text)),
            None => Err(Diagnostic::at(text, 0, "only a variable takes a range")),
        }
    }

    pub(crate) fn parse_with(source: &str, constraints: &[String]) -> Result<Self, Diagnostic> {
        let (parser, body) = run(source, constraints, None)?;
        Ok(finish(parser, source, body))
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
    let mut parser = Parser::new(tokens(source)?);
    let body = match format {
        Some(_) => parser
            .statements("")
            .map_err(|error| error.within(source))?,
        None => Vec::new(),
    };
    parser.answer = Some(Answer(answer.into()));
    let condition = parser.aside(tokens(text)?, Parser::condition);
    let condition = condition.map_err(|error| error.within(text))?;
    Ok((finish(parser, source, body), condition))
}

fn finish(parser: Parser<'_>, source: &str, body: Vec<Item>) -> InputFormat {
    let warnings = parser.warnings.into_iter();
    let constraints = || parser.constraints.iter();
    InputFormat {
        body,
        names: parser.names.of_slots,
        indexed: parser.names.indexed,
        constants: parser.constants,
        source: source.to_owned().into(),
        constraints: constraints()
            .map(|constraint| constraint.text.into())
            .collect(),
        restrictions: constraints()
            .filter_map(|constraint| constraint.restriction.clone())
            .collect(),
        guesses_cases: true,
        warnings: warnings.map(|warning| warning.within(source)).collect(),
    }
}

fn tokens(text: &str) -> Result<Tokens<'_>, Diagnostic> {
    if text.len() > MAX_BYTES {
        return Err(Diagnostic::at(text, 0, "a format may be at most 1 MB long"));
    }
    Tokens::new(text).map_err(|error| error.within(text))
}

fn run<'a>(
    source: &'a str,
    constraints: &'a [String],
    setting: Option<Setting<'a>>,
) -> Result<(Parser<'a>, Vec<Item>), Diagnostic> {
    let mut parser = Parser::new(tokens(source)?);
    parser.setting = setting;
    for text in constraints {
        parser
            .constraints
            .push(Constraint::new(text, tokens(text)?)?);
    }
    let body = parser.block("").map_err(|error| error.within(source))?;
    parser
        .constraints
        .iter_mut()
        .try_for_each(Constraint::check)?;
    Ok((parser, body))
}
