//! Puts the tree of a format together without any text. Names, scopes and types are the parser's own.

use super::constraint::tighten;
use super::error::Parsed;
use super::expression::check_indices;
use super::lexer::{Lexeme, Token, Tokens};
use super::line::runs_into;
use super::names::{Meaning, Value};
use super::parser::Parser;
use super::table::check_ranges;
use super::typed::{Term, Typed, combine};
use super::variable::Site;
use crate::format::{
    Ending, Expr, Field, Fold, Formula, Grid, InputFormat, Item, Kind, Operator, Part, Properties,
    Property, Repeat, Require, Set, Slot, Span, Table, Variable,
};
use crate::print::Syntax;
use crate::property::{Argument, Check};
use std::sync::OnceLock;

/// Stands for every token, since there is no text to point at.
const NOWHERE: Token<'static> = Token {
    lexeme: Lexeme::End,
    text: "",
    offset: 0,
};

/// A property, with what follows its keyword.
#[derive(Clone, Debug, PartialEq)]
pub enum Stated {
    /// `simple`
    Plain(Property),
    /// `degree <= 3` or `reachable from S`
    Limit(Property, Syntax),
    /// `connected "."`, or `balanced` with its alphabet.
    Letters(Property, Vec<u8>),
}

/// Makes the parts of one format, in reading order.
///
/// A formula with an unknown name or a wrong type, an empty range or a misplaced property stops
/// nothing, so that the format can still be printed. It only ends [`is_sound`](Self::is_sound).
pub struct Builder {
    parser: Parser<'static>,
    is_sound: bool,
}

impl Default for Builder {
    fn default() -> Self {
        Self {
            parser: Parser::new(Tokens::new("").expect("an empty text has no mistakes")),
            is_sound: true,
        }
    }
}

impl Builder {
    /// Whether nothing so far was a mistake. An unsound format is fit only to be printed.
    pub fn is_sound(&self) -> bool {
        self.is_sound
    }

    /// The format with these statements.
    pub fn finish(self, body: Vec<Item>) -> InputFormat {
        InputFormat {
            source: OnceLock::new(),
            ..super::finish(self.parser, "", body)
        }
    }

    /// A slot for a table or a `choose`. That of a block has an empty name.
    pub fn slot(&mut self, name: &str) -> Slot {
        let names = &mut self.parser.names;
        self.is_sound &= names.of_slots.len() < super::names::MAX_NAMES;
        names.of_slots.push(name.into());
        names.indexed.push(false);
        names.of_slots.len() - 1
    }

    /// Marks where a block or a form of `choose` begins.
    pub fn open_scope(&self) -> usize {
        self.parser.names.visible.len()
    }

    /// Ends the life of the names that were declared since the mark.
    pub fn close_scope(&mut self, mark: usize) {
        self.parser.names.visible.truncate(mark);
    }

    /// A formula for a number with this many decimals.
    pub fn number(&mut self, syntax: &Syntax, decimals: u32) -> Formula {
        let expr = self.typed(syntax).and_then(|it| it.scaled(decimals));
        self.formula(syntax, expr)
    }

    /// `require condition`
    pub fn require(&mut self, condition: &Syntax) -> Item {
        let expr = self.typed(condition).and_then(Typed::into_condition);
        Item::Require(Require::new(self.formula(condition, expr)))
    }

    /// `set name = value` for a whole number, or `var name = value` if the name is new.
    pub fn set(&mut self, name: &str, value: &Syntax) -> Item {
        let value = self.number(value, 0);
        let (slot, declares) = match self.find(name) {
            Some(Meaning::State { slot, .. }) => (slot, false),
            _ => (self.slot(name), true),
        };
        if declares {
            self.show(name, Meaning::State { slot, decimals: 0 });
        }
        Item::Set(Set {
            slot,
            value,
            decimals: 0,
            declares,
        })
    }

    /// A variable with no modifier. Formulas see it once it has a place, such as a [`single`](Self::single).
    pub fn variable(&mut self, name: &str, kind: Kind, ends: &[Syntax; 2]) -> Variable {
        let [low, high] = ends.each_ref().map(|end| self.number(end, kind.decimals()));
        if let (Some(low), Some(high)) = (low.fixed(), high.fixed()) {
            self.is_sound &= low <= high;
        }
        Variable::new(self.slot(name), name, kind, low, high)
    }

    /// Narrows `variable` as the constraint of a subtask does, by `<=`, `>=` or `==`.
    pub fn narrow(&mut self, variable: &mut Variable, relation: Operator, bound: &Syntax) {
        let bound = self.number(bound, variable.kind.decimals());
        if relation != Operator::LessOrEqual {
            tighten(&mut variable.low, Operator::Max, bound.clone());
        }
        if relation != Operator::GreaterOrEqual {
            tighten(&mut variable.high, Operator::Min, bound);
        }
    }

    /// Limits the total of `variable`, unless it has a lower limit already.
    pub fn limit_total(&mut self, variable: &mut Variable, limit: &Syntax) {
        let limit = self.number(limit, variable.kind.decimals());
        tighten(
            variable.total.get_or_insert(limit.clone()),
            Operator::Min,
            limit,
        );
    }

    /// Adds a property of a variable, a grid or a table.
    pub fn state(&mut self, properties: &mut Properties, stated: &Stated) {
        let (property, argument) = match stated {
            Stated::Plain(property) => return properties.insert(*property, Argument::None),
            Stated::Limit(property, limit) => (*property, Argument::Limit(self.number(limit, 0))),
            Stated::Letters(property, letters) => (*property, Argument::Letters(letters.clone())),
        };
        self.is_sound &= !properties.has(property);
        properties.insert(property, argument);
    }

    /// `length` occurrences, or with a counter those of `counter in 1..length`.
    pub fn span(&mut self, counter: Option<&str>, length: &Syntax) -> Span {
        let length = self.number(length, 0);
        let Some(name) = counter else {
            return Span::of_length(length);
        };
        let slot = self.slot(name);
        let span = Span::with_counter(slot, Formula::literal(1), &length);
        self.parser.names.extents.add_span(&span);
        self.show(name, Meaning::Value(Value::integer(slot)));
        span
    }

    /// `count until ending`
    pub fn until(&mut self, count: Variable, ending: Ending) -> Span {
        self.parser.note_variable(&count, Site::Single);
        Span::until(count, ending)
    }

    /// Places `variable` by itself on a line or within a token.
    pub fn single(&mut self, variable: &Variable) {
        self.place(variable, Site::Single);
    }

    /// `token(parts)`, whose variables have been placed.
    pub fn token(&mut self, mut parts: Vec<Part>) -> Field {
        for next in 1..parts.len() {
            if let [Part::Value { variable, width }, following] = &mut parts[next - 1..=next]
                && runs_into(variable, following)
            {
                *width = self.parser.fixed_width(variable, &NOWHERE).ok();
                self.is_sound &= width.is_some();
            }
        }
        Field::Token(parts)
    }

    /// `variable[span]`
    pub fn array(&mut self, span: Span, variable: Variable) -> Field {
        self.place(&variable, Site::Array(&span));
        self.end_span(&span);
        Field::Array(span, variable)
    }

    /// Ends a grid.
    pub fn grid(&mut self, grid: Grid) -> Item {
        self.place(&grid.cell, Site::Grid(&grid.width));
        self.is_sound &= all_are(&grid.properties, |check| matches!(check, Check::Grid(_)));
        Item::Grid(grid)
    }

    /// Adds `column` to `table`, for the later columns to see.
    pub fn column(&mut self, table: &mut Table, column: Variable) {
        self.place(&column, Site::Column(&table.span));
        table.columns.push(column);
    }

    /// Ends a table.
    pub fn table(&mut self, table: Table) -> Item {
        let properties = &table.properties;
        self.is_sound &= if table.graph {
            !table.distinct && all_are(properties, |check| matches!(check, Check::Graph(_)))
        } else if !all_are(properties, |check| matches!(check, Check::Points(_))) {
            false
        } else if properties.has(Property::Disjoint) {
            check_ranges(&table, &NOWHERE).is_ok()
        } else {
            properties.is_empty() || self.parser.check_coordinates(&table, &NOWHERE).is_ok()
        };
        self.end_span(&table.span);
        self.parser.names.end_row();
        Item::Table(table)
    }

    /// Ends a block, whose scope has been closed.
    pub fn repeat(&mut self, mut repeat: Repeat) -> Item {
        if let Some(until) = &mut repeat.span.until {
            until.opening = self.parser.opening(&repeat.body);
        }
        self.end_span(&repeat.span);
        Item::Repeat(repeat)
    }

    fn end_span(&mut self, span: &Span) {
        self.parser.names.forget(span.counter);
        if let Some(count) = span.count() {
            self.show(&count.name, Meaning::Value(Value::integer(count.slot)));
        }
    }

    fn place(&mut self, variable: &Variable, place: Site<'_>) {
        self.parser.note_variable(variable, place);
        self.show(&variable.name, place.meaning(variable));
    }

    /// The parser borrows names from its text. With no text, a name is known by its slot.
    fn show(&mut self, name: &str, meaning: Meaning) {
        self.is_sound &= self.find(name).is_none();
        self.parser.names.visible.push(("", meaning));
    }

    fn find(&self, name: &str) -> Option<Meaning> {
        let names = &self.parser.names;
        let found = names
            .visible
            .iter()
            .find(|(counter, meaning)| match *meaning {
                Meaning::Value(Value { slot, .. })
                | Meaning::InRow(Value { slot, .. })
                | Meaning::State { slot, .. } => names.of_slots[slot] == name,
                _ => *counter == name,
            });
        found.map(|&(_, meaning)| meaning)
    }

    fn formula(&mut self, syntax: &Syntax, expr: Parsed<Expr>) -> Formula {
        self.is_sound &= expr.is_ok();
        Formula::new(expr.unwrap_or(Expr::Literal(0)), syntax.to_string())
    }

    fn integers(&mut self, parts: &[Syntax]) -> Parsed<Vec<Expr>> {
        parts
            .iter()
            .map(|part| self.typed(part)?.scaled(0))
            .collect()
    }

    fn typed(&mut self, syntax: &Syntax) -> Parsed<Typed> {
        let term = match syntax {
            Syntax::Number(value) => Term::Number(Expr::Literal(*value), 0),
            Syntax::Letter(letter) => Term::Number(Expr::Literal((*letter).into()), 0),
            Syntax::Name(name, indices) => {
                let meaning = self.find(name).ok_or(NOWHERE.error("unknown name"))?;
                let indices = self.integers(indices)?;
                self.parser.indexed(&NOWHERE, meaning, indices)?
            }
            Syntax::Length(word) => Term::Number(self.length(word)?, 0),
            Syntax::Sum(name) => match self.find(name) {
                Some(Meaning::Value(list)) if list.dimensions == 1 && !list.word => {
                    self.parser.fold_list(Fold::Sum, list)?
                }
                _ => return Err(NOWHERE.error("not a list of numbers")),
            },
            Syntax::Binary(operator, left, right) => {
                let left = self.typed(left)?;
                let right = self.typed(right)?;
                return combine(&self.parser.names, *operator, left, right);
            }
            Syntax::Call(function, arguments) if arguments.len() == function.arity() => {
                let call = Expr::Call(*function, self.integers(arguments)?);
                if function.is_condition() {
                    Term::Condition(call)
                } else {
                    Term::Number(call, 0)
                }
            }
            Syntax::Call(..) => return Err(NOWHERE.error("wrong number of arguments")),
            Syntax::Fold(fold, counter, parts) => self.fold(*fold, counter, parts)?,
        };
        Ok(term.at(0))
    }

    fn length(&mut self, word: &Syntax) -> Parsed<Expr> {
        if let Syntax::Name(name, indices) = word
            && let Some(Meaning::Value(value) | Meaning::InRow(value)) = self.find(name)
            && value.word
        {
            let mut indices = self.integers(indices)?;
            check_indices(&NOWHERE, &indices, value.dimensions)?;
            let Some(index) = indices.pop() else {
                return Ok(Expr::Number(value.slot));
            };
            self.parser.names.indexed[value.slot] = true;
            return Ok(Expr::Length(value.slot, Box::new(index)));
        }
        Err(NOWHERE.error("not a word"))
    }

    fn fold(&mut self, fold: Fold, counter: &'static str, parts: &[Syntax; 3]) -> Parsed<Term> {
        let first = self.typed(&parts[0])?.scaled(0)?;
        let last = self.typed(&parts[1])?.scaled(0)?;
        let depth = self.parser.names.fold_depth();
        self.is_sound &= self.find(counter).is_none();
        self.parser
            .names
            .visible
            .push((counter, Meaning::Counter { depth }));
        let body = self.typed(&parts[2]);
        self.parser.names.visible.pop();
        let build = |body| Expr::Fold {
            fold,
            counter: counter.into(),
            parts: Box::new([first, last, body]),
        };
        Ok(match fold {
            Fold::All | Fold::Any => Term::Condition(build(body?.into_condition()?)),
            Fold::Sum if parts[2].is_condition() => Term::Number(build(body?.into_condition()?), 0),
            Fold::Sum | Fold::Min | Fold::Max => {
                let (body, decimals) = body?.into_number()?;
                Term::Number(build(body), decimals)
            }
        })
    }
}

fn all_are(properties: &Properties, fits: impl Fn(Check) -> bool) -> bool {
    properties.iter().all(|it| fits(it.definition().check))
}
