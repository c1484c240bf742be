//! From the text of a format to its tree.

mod constraint;
mod expression;
mod lexer;
mod statement;
mod variable;

use crate::diagnostic::{Diagnostic, did_you_mean};
use crate::tree::{Format, Slot};
use crate::value::Int;
use constraint::Constraint;
use lexer::{Token, Tokens};

const MAX_BYTES: usize = 1 << 20;
const MAX_NAMES: usize = 1000;

/// Words that would be misread if they named something.
const RESERVED: [&str; 14] = [
    "const", "line", "grid", "rows", "tree", "graph", "repeat", "choose", "require", "else", "in",
    "and", "or", "not",
];

#[derive(Debug)]
struct Mistake {
    offset: usize,
    message: String,
}

type Parsed<T> = Result<T, Mistake>;

#[derive(Clone, Copy, Debug)]
enum Meaning {
    Constant {
        value: Int,
        decimals: u32,
    },
    /// A word has one more dimension than the array of numbers in its place.
    Value {
        slot: Slot,
        decimals: u32,
        dimensions: usize,
        word: bool,
    },
    /// A column, while its own row is being described.
    InRow {
        slot: Slot,
        decimals: u32,
        word: bool,
    },
    Counter {
        depth: usize,
    },
    /// The name of a table or a choice, which only recipes use.
    Label,
}

struct Parser<'a> {
    tokens: Tokens<'a>,
    visible: Vec<(&'a str, Meaning)>,
    names: Vec<String>,
    indexed: Vec<bool>,
    constraints: Vec<Constraint<'a>>,
    blocks: usize,
    /// Where the formula being parsed began.
    formula_start: usize,
    nesting: usize,
}

impl Format {
    /// Parses the text of an `input.format` file.
    pub fn parse(source: &str) -> Result<Self, Diagnostic> {
        Self::parse_with(source, Vec::new())
    }

    /// This format with one more condition, such as `N <= 1000`. A plain bound narrows its variable, so that
    /// generation keeps to it; any other condition becomes a `require`. Slots stay as they are.
    pub fn constrained(&self, constraint: &str) -> Result<Self, Diagnostic> {
        Self::parse_with(
            &self.source,
            self.constraints
                .iter()
                .cloned()
                .chain([constraint.into()])
                .collect(),
        )
    }

    fn parse_with(source: &str, constraints: Vec<String>) -> Result<Self, Diagnostic> {
        if source.len() > MAX_BYTES {
            return Err(Diagnostic::at(
                source,
                0,
                "a format may be at most 1 MB long",
            ));
        }
        let locate = |mistake: Mistake| Diagnostic::at(source, mistake.offset, mistake.message);
        let mut parser = Parser {
            tokens: Tokens::new(source).map_err(locate)?,
            visible: Vec::new(),
            names: Vec::new(),
            indexed: Vec::new(),
            constraints: constraints
                .iter()
                .map(|text| Constraint::new(text))
                .collect::<Result<_, _>>()?,
            blocks: 0,
            formula_start: 0,
            nesting: 0,
        };
        let body = parser.block("").map_err(locate)?;
        parser
            .constraints
            .into_iter()
            .try_for_each(Constraint::finish)?;
        let (names, indexed) = (parser.names, parser.indexed);
        Ok(Self {
            body,
            names,
            indexed,
            source: source.into(),
            constraints,
        })
    }
}

impl<'a> Parser<'a> {
    fn slot(&mut self, name: &str) -> Parsed<Slot> {
        if self.names.len() == MAX_NAMES {
            return Err(self
                .tokens
                .mistake(format!("a format may have at most {MAX_NAMES} names")));
        }
        self.names.push(name.into());
        self.indexed.push(false);
        Ok(self.names.len() - 1)
    }

    fn declare(&mut self, name: &Token<'a>, meaning: Meaning) -> Parsed<()> {
        let objection = if RESERVED.contains(&name.text) {
            "is a keyword, and cannot be a name"
        } else if self.visible.iter().any(|(other, _)| *other == name.text) {
            "is already a name here"
        } else {
            self.visible.push((name.text, meaning));
            return Ok(());
        };
        Err(Mistake {
            offset: name.offset,
            message: format!("`{}` {objection}", name.text),
        })
    }

    fn look_up(&self, name: &Token<'a>) -> Parsed<Meaning> {
        let found = self.visible.iter().find(|(other, _)| *other == name.text);
        found.map(|&(_, meaning)| meaning).ok_or_else(|| {
            let advice = did_you_mean(name.text, self.visible.iter().map(|&(name, _)| name));
            Mistake {
                offset: name.offset,
                message: format!("`{}` is not known at this point{advice}", name.text),
            }
        })
    }

    /// Ends the life of a counter, which may lie under names that live on.
    fn forget(&mut self, counter: Option<Slot>) {
        self.visible.retain(|(_, meaning)| !matches!(meaning, Meaning::Value { slot, .. } if Some(*slot) == counter));
    }
}
