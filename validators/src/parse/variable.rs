//! What follows the name of a variable: its kind and its bounds.

use super::error::Parsed;
use super::lexer::{MAX_DECIMALS, Token};
use super::names::{Meaning, Value};
use super::parser::Parser;
use crate::format::{Formula, InputFormat, Kind, Span, Variable};
use crate::value::Int;

/// Where a variable stands, which decides what it may say.
#[derive(Clone, Copy)]
pub(super) enum Site<'a> {
    Single,
    /// A whole line.
    Text,
    Array(&'a Span),
    Column(&'a Span),
    /// A cell of a grid of this width.
    Grid(&'a Formula),
}

impl Site<'_> {
    /// What the name of a variable that stands here means in formulas.
    pub(super) fn meaning(self, variable: &Variable) -> Meaning {
        let word = variable.kind.is_word();
        let dimensions = match self {
            Self::Single | Self::Text | Self::Column(_) => 0,
            Self::Array(_) => 1,
            Self::Grid(_) => 2 - usize::from(word),
        };
        let value = Value {
            slot: variable.slot,
            decimals: variable.kind.decimals(),
            word,
            dimensions,
        };
        match self {
            Self::Column(_) => Meaning::InRow(value),
            _ => Meaning::Value(value),
        }
    }
}

type KindAndBounds = (Kind, Formula, Formula);

impl<'a> Parser<'a> {
    pub(super) fn variable(&mut self, name: &Token<'a>, place: Site<'_>) -> Parsed<Variable> {
        let variable = self.undeclared_variable(name, place)?;
        self.declare_variable(name, &variable, place)?;
        Ok(variable)
    }

    pub(super) fn undeclared_variable(
        &mut self,
        name: &Token<'a>,
        place: Site<'_>,
    ) -> Parsed<Variable> {
        let start = self.tokens.peek().clone();
        let (kind, low, high) = self.limits(name, place)?;
        if low
            .fixed()
            .zip(high.fixed())
            .is_some_and(|(low, high)| low > high)
        {
            return Err(start.error(format!("the range {}..{} is empty", low.text, high.text)));
        }
        let may_be_empty = kind.is_word() && low.fixed().is_some_and(|length| length <= 0);
        if may_be_empty && !matches!(place, Site::Text | Site::Grid(_)) {
            self.warnings.push(start.error(
                "a word is never empty, so its length starts at 1; `text` reads a line that may be",
            ));
        }
        let slot = self.names.new_slot(name)?;
        if let Kind::OneOf(words) = &kind {
            self.names.options.insert(slot, words.clone());
        }
        let mut variable = Variable::new(slot, name.text, kind, low, high);
        variable.distinct = start.text == "permutation";
        self.modifiers(&mut variable, place)?;
        self.narrow(&mut variable);
        self.note_variable(&variable, place);
        Ok(variable)
    }

    /// Records what later formulas may ask about `variable`, and parses a recipe's range for it.
    pub(super) fn note_variable(&mut self, variable: &Variable, place: Site<'_>) {
        self.names.extents.add_variable(variable);
        if let Site::Array(span) | Site::Column(span) = place {
            self.names.spans.insert(variable.slot, span.clone());
        }
        if let Some(mut setting) = self
            .setting
            .take_if(|setting| setting.slot == variable.slot)
        {
            self.extremes = Some((setting.extremes, variable.kind.decimals()));
            let range = |parser: &mut Self| parser.value_or_range(variable.kind.decimals());
            setting.range = Some(self.aside(setting.tokens.clone(), range));
            (self.extremes, self.setting) = (None, Some(setting));
        }
    }

    pub(super) fn declare_variable(
        &mut self,
        name: &Token<'a>,
        variable: &Variable,
        place: Site<'_>,
    ) -> Parsed<()> {
        self.names.declare(name, place.meaning(variable))
    }

    fn limits(&mut self, name: &Token<'a>, place: Site<'_>) -> Parsed<KindAndBounds> {
        let start = self.tokens.advance();
        match (start.text, self.tokens.peek().text, place) {
            ("of", _, Site::Text) => {
                let kind = Kind::Word(self.alphabet(true)?);
                self.tokens.expect("length")?;
                let (low, high) = self.value_or_range(0)?;
                Ok((kind, low, high))
            }
            (_, _, Site::Text) => {
                Err(start.error("a text needs its letters, as in `of \" -~\" length 0..80`"))
            }
            ("in", "[", _) => Err(self.tokens.unexpected("a range such as `1..9`")),
            ("in", _, _) => self.number_limits(),
            ("of", _, Site::Grid(width)) => Ok((
                Kind::Word(self.alphabet(false)?),
                width.clone(),
                width.clone(),
            )),
            ("of", "{", _) => self.listed_words(),
            ("of", _, _) => {
                let kind = Kind::Word(self.alphabet(false)?);
                if !self.tokens.eat("length") {
                    return Ok((kind, Formula::literal(1), Formula::literal(1)));
                }
                let (low, high) = self.value_or_range(0)?;
                Ok((kind, low, high))
            }
            ("from", _, Site::Single | Site::Array(_) | Site::Column(_)) => self.earlier_words(),
            ("permutation", "in", _) => Err(self
                .tokens
                .error("a permutation counts from 1; write `in 0..N-1 distinct` for another")),
            ("permutation", _, Site::Array(span) | Site::Column(span)) => {
                if span.until.is_some() {
                    return Err(start.error("a permutation needs a length that is known before it"));
                }
                Ok((Kind::INTEGER, Formula::literal(1), span.length.clone()))
            }
            _ => {
                self.tokens.position -= 1;
                let wanted = format!("the limits of {}, such as `in 1..9`", name.text);
                Err(self.tokens.unexpected(&wanted))
            }
        }
    }

    fn number_limits(&mut self) -> Parsed<KindAndBounds> {
        let (low, low_text) = self.number()?;
        self.tokens.expect("..")?;
        let (high, high_text) = self.number()?;
        let kind = if self.tokens.eat("decimals") {
            self.decimals()?
        } else {
            Kind::INTEGER
        };
        let low = low_text.of(low.scaled(kind.decimals())?);
        let high = high_text.of(high.scaled(kind.decimals())?);
        Ok((kind, low, high))
    }

    fn decimals(&mut self) -> Parsed<Kind> {
        let start = self.tokens.peek().clone();
        let (least, most) = self.value_or_range(0)?;
        match (least.fixed(), most.fixed()) {
            (Some(least @ 0..), Some(most)) if least <= most && most <= MAX_DECIMALS.into() => {
                Ok(Kind::Number {
                    least_decimals: least as u32,
                    most_decimals: most as u32,
                })
            }
            _ => Err(start.error(format!(
                "decimals must be a fixed number or range in 0..{MAX_DECIMALS}"
            ))),
        }
    }

    /// Letters and runs such as `a-z`; a `-` at either end is itself.
    pub(super) fn alphabet(&mut self, spaces: bool) -> Parsed<Vec<u8>> {
        let error = self
            .tokens
            .error("an alphabet lists visible ASCII letters, or rising runs such as a-z");
        let start = self.tokens.peek().clone();
        let text = self.tokens.text("an alphabet in quotes")?;
        if !spaces && text.contains(' ') {
            return Err(start.error("a word holds no spaces; `text` reads a line that may"));
        }
        let mut letters = Vec::new();
        let mut rest = text.as_bytes();
        while let [first, after @ ..] = rest {
            let (last, after) = match after {
                [b'-', last, after @ ..] => (last, after),
                _ => (first, after),
            };
            if !(b' ' <= *first && first <= last && *last <= b'~') {
                return Err(error);
            }
            for letter in *first..=*last {
                if !letters.contains(&letter) {
                    letters.push(letter);
                }
            }
            rest = after;
        }
        if letters.is_empty() {
            Err(error)
        } else {
            Ok(letters)
        }
    }

    /// `{"left", "right"}`
    fn listed_words(&mut self) -> Parsed<KindAndBounds> {
        self.tokens.expect("{")?;
        let mut words = Vec::new();
        while words.is_empty() || self.tokens.eat(",") {
            let start = self.tokens.peek().clone();
            let word = self.tokens.word("a word in quotes")?;
            if words.contains(&word) {
                return Err(start.error("this word is already in the list"));
            }
            words.push(word);
        }
        self.tokens.expect("}")?;
        let lengths = || words.iter().map(|word| word.len() as Int);
        let [low, high] = [lengths().min(), lengths().max()];
        let [low, high] = [low, high].map(|length| Formula::literal(length.unwrap_or(1)));
        Ok((Kind::OneOf(words), low, high))
    }

    /// The list after `from`.
    fn earlier_words(&mut self) -> Parsed<KindAndBounds> {
        let name = self.tokens.name()?;
        let Meaning::Value(Value {
            slot,
            word: true,
            dimensions: 1,
            ..
        }) = self.names.look_up(&name)?
        else {
            return Err(name.error(format!("`{}` is not a list of words", name.text)));
        };
        self.names.indexed[slot] = true;
        let extent = self.names.extents.of_slot(slot);
        let (low, high) = extent.unwrap_or((1, InputFormat::MAX_COUNT));
        let [low, high] = [low, high].map(|length| Formula::literal(length.max(1)));
        Ok((Kind::From(slot), low, high))
    }
}
