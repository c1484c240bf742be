//! What follows the name of a variable: its kind and its bounds.

use super::lexer::{MAX_DECIMALS, Parsed, Token};
use super::names::{Meaning, Value};
use super::parser::Parser;
use crate::format::{Formula, InputFormat, Kind, Pattern, Site, Variable};
use crate::value::{Int, range_text};
use itertools::Itertools;

type KindAndBounds = (Kind, Formula, Formula);

impl Parser<'_> {
    /// A name and all that follows it.
    pub(super) fn next_variable(&mut self, site: Site<'_>) -> Parsed<Variable> {
        let name = self.tokens.name()?;
        self.variable(&name, site)
    }

    pub(super) fn variable(&mut self, name: &Token<'_>, site: Site<'_>) -> Parsed<Variable> {
        let mut variable = self.unplaced(name, site)?;
        self.narrow(&mut variable);
        self.place(&variable, site, name.offset)?;
        Ok(variable)
    }

    /// A variable as the format states it, which the caller still has to narrow and to place.
    pub(super) fn unplaced(&mut self, name: &Token<'_>, site: Site<'_>) -> Parsed<Variable> {
        let start = self.tokens.peek().clone();
        let mut variable = match start.text {
            "matching" => self.matching(name, site)?,
            _ => {
                let (kind, low, high) = self.limits(name, site)?;
                Variable::new(self.names.new_slot(name)?, name.text, kind, low, high)
            }
        };
        let Variable {
            kind, low, high, ..
        } = &variable;
        check_range(low, high, &start)?;
        let may_be_empty = kind.is_word() && low.fixed().is_some_and(|length| length <= 0);
        if may_be_empty && !matches!(site, Site::Text | Site::Grid(_)) {
            self.warnings.push(start.error(
                "a word is never empty, so its length starts at 1; `text` reads a line that may be",
            ));
        }
        if let Kind::OneOf(words) = kind {
            self.names.options.insert(variable.slot, words.clone());
        }
        variable.distinct = start.text == "permutation";
        self.modifiers(&mut variable, site)?;
        Ok(variable)
    }

    /// Makes `variable`, whose name stands `at` that offset, visible to formulas.
    pub(super) fn place(&mut self, variable: &Variable, site: Site<'_>, at: usize) -> Parsed<()> {
        self.note_variable(variable, site);
        let word = variable.kind.is_word();
        let value = Value {
            slot: variable.slot,
            decimals: variable.kind.decimals(),
            word,
            dimensions: match site {
                Site::Single | Site::Text | Site::Column(_) => 0,
                Site::Array(_) => 1,
                Site::Grid(_) => 2 - usize::from(word),
            },
        };
        let meaning = match site {
            Site::Column(_) => Meaning::InRow(value),
            _ => Meaning::Value(value),
        };
        let name = Token::implied(&variable.name, at);
        self.names.declare(&name, meaning)
    }

    /// Records what later formulas may ask about `variable`.
    pub(super) fn note_variable(&mut self, variable: &Variable, site: Site<'_>) {
        self.names.extents.add_variable(variable);
        if let Site::Array(span) | Site::Column(span) = site {
            self.names.spans.insert(variable.slot, span.clone());
        }
        if self.watched == Some(variable.slot) {
            self.at_watched = Some((self.names.clone(), variable.kind.decimals()));
        }
    }

    fn limits(&mut self, name: &Token<'_>, site: Site<'_>) -> Parsed<KindAndBounds> {
        let start = self.tokens.advance();
        match (start.text, self.tokens.peek().text, site) {
            ("of", "{", Site::Single | Site::Array(_) | Site::Column(_)) => self.listed_words(),
            ("of", _, _) => self.word_limits(site),
            (_, _, Site::Text) => {
                Err(start.error("a text needs its letters, as in `of \" -~\" length 0..80`"))
            }
            ("in", "[", _) => Err(self.tokens.unexpected("a range such as `1..9`")),
            ("in", _, _) if !self.long_range_follows() => self.number_limits(),
            ("in", _, Site::Grid(_)) => Err(self.error("a cell of a grid has at most 36 digits")),
            ("in", _, _) => {
                let range = self.long_range()?;
                let [low, high] = range.lengths().map(Formula::literal);
                Ok((Kind::Long(range.into()), low, high))
            }
            ("from", _, Site::Single | Site::Array(_) | Site::Column(_)) => self.earlier_words(),
            ("permutation", "in", _) => {
                let message = "a permutation counts from 1; write `in 0..N-1 distinct` for another";
                Err(self.error(message))
            }
            ("permutation", _, Site::Array(span) | Site::Column(span)) => {
                if span.until.is_some() {
                    return Err(start.error("a permutation needs a length that is known before it"));
                }
                Ok((Kind::INTEGER, Formula::literal(1), span.length.clone()))
            }
            _ => {
                self.tokens.position -= 1;
                let wanted = format!("the limits of {name}, such as `in 1..9`");
                Err(self.tokens.unexpected(&wanted))
            }
        }
    }

    /// What follows `of`. The row of a grid has the grid's width, and a word may leave out its
    /// length if that is 1.
    fn word_limits(&mut self, site: Site<'_>) -> Parsed<KindAndBounds> {
        let is_text = matches!(site, Site::Text);
        let kind = Kind::Word(self.alphabet(is_text)?);
        if let Site::Grid(width) = site {
            return Ok((kind, width.clone(), width.clone()));
        }
        if !is_text && self.tokens.peek().text != "length" {
            return Ok((kind, Formula::literal(1), Formula::literal(1)));
        }
        self.tokens.expect("length")?;
        let (low, high) = self.value_or_range(0)?;
        Ok((kind, low, high))
    }

    /// `matching "[a-z]+" length 1..9`. A pattern that bounds the length may leave it out.
    fn matching(&mut self, name: &Token<'_>, site: Site<'_>) -> Parsed<Variable> {
        let keyword = self.tokens.advance();
        if let Site::Grid(_) = site {
            return Err(
                keyword.error("a grid takes an alphabet; write `rows g[H]: row matching ...`")
            );
        }
        let is_text = matches!(site, Site::Text);
        let start = self.tokens.peek().clone();
        let source = self.tokens.text("a regular expression in quotes")?;
        let pattern = Pattern::new(&source, is_text).map_err(|message| start.error(message))?;
        let (shortest, longest) = pattern.lengths();
        let shortest = shortest.max(usize::from(!is_text)) as Int;
        let longest = longest.map(|length| length as Int);
        let (low, high) = match longest {
            _ if self.tokens.eat("length") => self.value_or_range(0)?,
            Some(longest) => (Formula::literal(shortest), Formula::literal(longest)),
            None => {
                return Err(self
                    .tokens
                    .unexpected("a `length`, since this expression has no longest match"));
            }
        };
        let is_too_short = high.fixed().is_some_and(|high| high < shortest);
        if is_too_short
            || low
                .fixed()
                .zip(longest)
                .is_some_and(|(low, longest)| low > longest)
        {
            let lengths = range_text(&low.text, &high.text);
            return Err(start.error(format!("no match of this expression has length {lengths}")));
        }
        let kind = Kind::Word(pattern.alphabet().into());
        let mut variable = Variable::new(self.names.new_slot(name)?, name.text, kind, low, high);
        variable.pattern = Some(pattern.into());
        Ok(variable)
    }

    fn number_limits(&mut self) -> Parsed<KindAndBounds> {
        let low = self.number()?;
        self.tokens.expect("..")?;
        let high = self.number()?;
        let mut kind = Kind::INTEGER;
        if self.tokens.eat("decimals") {
            kind = self.decimals()?;
        }
        let decimals = kind.decimals();
        Ok((kind, low.scaled(decimals)?, high.scaled(decimals)?))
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
        let start = self.tokens.peek().clone();
        let rule = "an alphabet lists visible ASCII letters, or rising runs such as a-z";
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
                return Err(start.error(rule));
            }
            letters.extend(*first..=*last);
            rest = after;
        }
        if letters.is_empty() {
            return Err(start.error(rule));
        }
        Ok(letters.into_iter().unique().collect())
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
        let lengths = words.iter().map(|word| word.len() as Int);
        let (shortest, longest) = lengths.minmax().into_option().unwrap_or((1, 1));
        let [low, high] = [shortest, longest].map(Formula::literal);
        Ok((Kind::OneOf(words), low, high))
    }

    /// The list after `from`.
    fn earlier_words(&mut self) -> Parsed<KindAndBounds> {
        let name = self.tokens.name()?;
        self.words_of(&name)
    }

    pub(super) fn words_of(&mut self, name: &Token<'_>) -> Parsed<KindAndBounds> {
        let slot = match self.names.look_up(name)? {
            Meaning::Value(list) if list.word && list.dimensions == 1 => list.slot,
            _ => return Err(name.error(format!("`{name}` is not a list of words"))),
        };
        self.names.indexed[slot] = true;
        let extent = self.names.extents.of_slot(slot);
        let (low, high) = extent.unwrap_or((1, InputFormat::MAX_COUNT));
        let [low, high] = [low, high].map(|length| Formula::literal(length.max(1)));
        Ok((Kind::From(slot), low, high))
    }
}

pub(super) fn check_range(low: &Formula, high: &Formula, start: &Token<'_>) -> Parsed<()> {
    if low.fixed().zip(high.fixed()).is_some_and(|(a, b)| a > b) {
        return Err(start.error(format!("the range {low}..{high} is empty")));
    }
    Ok(())
}
