//! `line`, with its fields and tokens, and `text`.

use super::error::Parsed;
use super::lexer::Token;
use super::parser::Parser;
use super::variable::Site;
use crate::format::{Ending, Field, Kind, Part, Variable};
use crate::value::Int;

impl<'a> Parser<'a> {
    pub(super) fn text(&mut self) -> Parsed<Variable> {
        let name = self.tokens.name()?;
        self.variable(&name, Site::Text)
    }

    pub(super) fn fields(&mut self) -> Parsed<Vec<Field>> {
        let mut fields = Vec::new();
        loop {
            let field = self.field()?;
            let ends_line = matches!(&field, Field::Array(span, _) if span.until.is_some());
            if ends_line && self.tokens.peek().text == "," {
                return Err(self
                    .tokens
                    .error("nothing is left of the line after `until eol`"));
            }
            fields.push(field);
            if !self.tokens.eat(",") {
                return Ok(fields);
            }
        }
    }

    fn field(&mut self) -> Parsed<Field> {
        if self.tokens.peek().is_text() {
            return self.tokens.word("fixed text").map(Field::Literal);
        }
        let name = self.tokens.name()?;
        if name.text == "token" && self.tokens.eat("(") {
            return self.token_parts().map(Field::Token);
        }
        if !self.tokens.eat("[") {
            return self.variable(&name, Site::Single).map(Field::Single);
        }
        let count_name = self.tokens.peek().clone();
        let span = self.span("]")?;
        self.tokens.expect("]")?;
        let variable = self.variable(&name, Site::Array(&span))?;
        self.names.forget(span.counter);
        if let Some(until) = &span.until {
            if until.ending != Ending::EndOfLine {
                return Err(count_name.error("an array can only end at `eol`"));
            }
            self.names.declare_integer(&count_name, until.count.slot)?;
        }
        Ok(Field::Array(span, variable))
    }

    fn token_parts(&mut self) -> Parsed<Vec<Part>> {
        let mut parts = Vec::new();
        let mut previous_start = self.tokens.peek().clone();
        loop {
            let start = self.tokens.peek().clone();
            let part = self.token_part()?;
            if let Some(Part::Value { variable, width }) = parts.last_mut()
                && runs_into(variable, &part)
            {
                *width = Some(self.fixed_width(variable, &previous_start)?);
            }
            parts.push(part);
            previous_start = start;
            if !self.tokens.eat(",") {
                return self.tokens.expect(")").map(|()| parts);
            }
        }
    }

    fn token_part(&mut self) -> Parsed<Part> {
        if self.tokens.peek().is_text() {
            return self.tokens.word("fixed text").map(Part::Literal);
        }
        let name = self.tokens.name()?;
        let variable = self.variable(&name, Site::Single)?;
        let shortest = self
            .names
            .extents
            .of_slot(variable.slot)
            .map(|extent| extent.0);
        match variable.kind {
            Kind::From(_) => Err(name.error("`from` cannot stand inside a token")),
            Kind::Word(_) if shortest.is_some_and(|length| length <= 0) => {
                Err(name.error("a part of a token is never empty"))
            }
            _ => Ok(Part::Value {
                variable,
                width: None,
            }),
        }
    }

    /// The length that every value of `variable` has.
    pub(super) fn fixed_width(&self, variable: &Variable, name: &Token<'a>) -> Parsed<usize> {
        let width = |value: Int| match variable.kind {
            Kind::Number {
                least_decimals,
                most_decimals,
            } if least_decimals != most_decimals => None,
            Kind::Number { .. } => Some((value < 0, variable.spell(value).len())),
            _ => Some((false, usize::try_from(value).ok()?)),
        };
        if let Some((low, high)) = self.names.extents.of_slot(variable.slot)
            && let Some(least) = width(low)
            && Some(least) == width(high)
        {
            return Ok(least.1);
        }
        Err(name.error(format!(
            "nothing shows where {} ends; fix its `digits` or `length`, or put other text after it",
            name.text
        )))
    }
}

/// Whether the start of `next` could be taken for more of `variable`.
pub(super) fn runs_into(variable: &Variable, next: &Part) -> bool {
    let starts = match next {
        Part::Literal(text) => text.as_bytes()[..1].to_vec(),
        Part::Value { variable, .. } => match &variable.kind {
            Kind::Number { .. } if variable.low.fixed() >= Some(0) => b"0123456789".into(),
            Kind::Number { .. } => b"-0123456789".into(),
            Kind::OneOf(words) => words.iter().map(|word| word.as_bytes()[0]).collect(),
            _ => variable.letters(),
        },
    };
    variable
        .letters()
        .iter()
        .any(|letter| starts.contains(letter))
}
