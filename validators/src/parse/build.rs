//! Puts the tree of a format together without any text. Names, scopes and types are the parser's own.

use super::adjacency::check_layout;
use super::lexer::{Parsed, Token};
use super::names::Meaning;
use super::parser::Parser;
use super::typed::{Term, Typed};
use super::variable::check_range;
use crate::format::{
    Action, Change, Element, Ending, Expr, Field, Fold, Formula, Grid, InputFormat, Item, Kind,
    Long, LongRange, Operator, Part, Pattern, Properties, Property, Repeat, Require, Set, Site,
    Slot, Span, Table, TableLayout, Variable,
};
use crate::print::Syntax;
use crate::property::{Argument, Check};
use std::sync::OnceLock;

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

/// What a statement does to a collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    /// `var keys = {}`
    Set,
    /// `var bag = []`
    Multiset,
    /// `add x to keys`
    Add,
    /// `remove x from keys`
    Remove,
}

/// Makes the parts of one format, in reading order.
///
/// A formula with an unknown name or a wrong type, an empty range or a misplaced property stops
/// nothing, so that the format can still be printed. It only ends [`is_sound`](Self::is_sound).
#[derive(Default)]
pub struct Builder {
    parser: Parser<'static>,
    has_mistake: bool,
}

impl Builder {
    /// Whether nothing so far was a mistake. An unsound format is fit only to be printed.
    pub fn is_sound(&self) -> bool {
        !self.has_mistake
    }

    /// The format with these statements.
    pub fn finish(self, body: Vec<Item>) -> InputFormat {
        InputFormat {
            source: OnceLock::new(),
            ..self.parser.finish(body)
        }
    }

    /// A slot for a table or a `choose`. That of a block has an empty name.
    pub fn slot(&mut self, name: &str) -> Slot {
        self.has_mistake |= self.parser.names.new_slot(&named(name)).is_err();
        self.parser.names.of_slots.len() - 1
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
        Item::Require(Require::new(self.condition(condition)))
    }

    /// The condition of an `if`.
    pub fn condition(&mut self, condition: &Syntax) -> Formula {
        let expr = self.typed(condition).and_then(Typed::into_condition);
        self.formula(condition, expr)
    }

    /// A statement about the collection `name`. One that declares it ignores `parts`.
    pub fn change(&mut self, name: &str, verb: Verb, parts: &[Syntax]) -> Item {
        let mut element = || Element {
            member: self.condition(&Syntax::Has(name.into(), parts.into())),
            each: None,
        };
        let multiset = verb == Verb::Multiset;
        let action = match verb {
            Verb::Add => Action::Add(element()),
            Verb::Remove => Action::Remove(element()),
            Verb::Set | Verb::Multiset => {
                let declared = self.parser.names.declare_collection(&named(name), multiset);
                self.has_mistake |= declared.is_err();
                Action::Declare { multiset }
            }
        };
        // An unsound format is still printed, so an unknown name gets a slot too.
        let slot = self.parser.names.collection(&named(name));
        let slot = slot.unwrap_or_else(|_| self.slot(name));
        Item::Change(Change { slot, action })
    }

    /// `set name = value` for a whole number, or `var name = value` if the name is new.
    pub fn set(&mut self, name: &str, value: &Syntax) -> Item {
        let value = self.number(value, 0);
        let (slot, declares) = match self.parser.names.find(name) {
            Some(Meaning::State(slot, _)) => (slot, false),
            _ => (self.slot(name), true),
        };
        if declares {
            let state = Meaning::State(slot, 0);
            self.has_mistake |= self.parser.names.declare(&named(name), state).is_err();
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
        self.has_mistake |= check_range(&low, &high, &named(name)).is_err();
        Variable::new(self.slot(name), name, kind, low, high)
    }

    /// An integer whose range is too wide for formulas.
    pub fn long(&mut self, name: &str, low: Long, high: Long) -> Variable {
        self.has_mistake |= low > high;
        Variable::long(self.slot(name), name, LongRange { low, high })
    }

    /// A word that matches `pattern`, with a length between `ends`.
    pub fn matching(&mut self, name: &str, pattern: Pattern, ends: &[Syntax; 2]) -> Variable {
        let mut variable = self.variable(name, Kind::Word(pattern.alphabet().into()), ends);
        variable.pattern = Some(pattern.into());
        variable
    }

    /// A word that is an element of the earlier `list`. `None` if that is no list of words here.
    pub fn element_of(&mut self, name: &str, list: &str) -> Option<Variable> {
        let (kind, low, high) = self.parser.words_of(&named(list)).ok()?;
        Some(Variable::new(self.slot(name), name, kind, low, high))
    }

    /// Narrows `variable` as the constraint of a subtask does, by `<=`, `>=` or `==`.
    pub fn narrow(&mut self, variable: &mut Variable, relation: Operator, bound: &Syntax) {
        let bound = self.number(bound, variable.kind.decimals());
        if relation != Operator::LessOrEqual {
            variable.low.tighten(Operator::Max, &bound);
        }
        if relation != Operator::GreaterOrEqual {
            variable.high.tighten(Operator::Min, &bound);
        }
    }

    /// Limits the total of `variable`, unless it has a lower limit already.
    pub fn limit_total(&mut self, variable: &mut Variable, limit: &Syntax) {
        variable.limit_total(&self.number(limit, variable.kind.decimals()));
    }

    /// Adds a property of a variable, a grid or a table.
    pub fn state(&mut self, properties: &mut Properties, stated: &Stated) {
        let (property, argument) = match stated {
            Stated::Plain(property) => return properties.insert(*property, Argument::None),
            Stated::Limit(property, limit) => (*property, Argument::Limit(self.number(limit, 0))),
            Stated::Letters(property, letters) => (*property, Argument::Letters(letters.clone())),
        };
        self.has_mistake |= properties.has(property);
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
        let counter = self.parser.names.begin_span(&span, slot, &named(name));
        self.has_mistake |= counter.is_err();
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
            if let [part, following] = &mut parts[next - 1..=next] {
                self.has_mistake |= self.parser.separate(part, following, &named("")).is_err();
            }
        }
        Field::Token(parts)
    }

    /// `variable[span]`
    pub fn array(&mut self, span: Span, variable: Variable) -> Field {
        self.place(&variable, Site::Array(&span));
        self.has_mistake |= self.parser.names.end_span(&span, 0).is_err();
        Field::Array(span, variable)
    }

    /// Ends a grid.
    pub fn grid(&mut self, grid: Grid) -> Item {
        self.place(&grid.cell, Site::Grid(&grid.width));
        self.has_mistake |= !all_are(&grid.properties, |check| matches!(check, Check::Grid(_)));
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
        let is_sound = if table.graph {
            !table.distinct
                && all_are(properties, |check| matches!(check, Check::Graph(_)))
                && check_layout(&table, &named("")).is_ok()
        } else {
            all_are(properties, |check| matches!(check, Check::Points(_)))
                && self.parser.check_rows(&table, &named("")).is_ok()
        };
        self.has_mistake |= self.parser.names.end_rows(&table.span).is_err() || !is_sound;
        Item::Table(table)
    }

    /// A whole tree, or a simple graph, `as lists` or `as matrix`, with the names that it implies.
    pub fn adjacency(
        &mut self,
        name: &str,
        vertices: &[Syntax; 2],
        properties: Properties,
        layout: TableLayout,
    ) -> Item {
        let vertices = vertices.each_ref().map(|end| self.number(end, 0));
        let mut table = Table::new(self.slot(name), Span::of_tree(&vertices[0], &vertices[1]));
        if !properties.is_tree() {
            match self
                .parser
                .implied_span(&named(name), &vertices, &properties)
            {
                Ok(span) => table.span = span,
                Err(_) => self.has_mistake = true,
            }
        }
        self.has_mistake |= !properties.has(Property::Simple);
        table.graph = true;
        table.properties = properties;
        table.layout = layout;
        self.has_mistake |= self.parser.implied_ends(&mut table, &vertices, 0).is_err();
        self.table(table)
    }

    /// Ends a block, whose scope has been closed.
    pub fn repeat(&mut self, mut repeat: Repeat) -> Item {
        self.has_mistake |= self.parser.end_repeat(&mut repeat, 0).is_err();
        Item::Repeat(repeat)
    }

    fn place(&mut self, variable: &Variable, site: Site<'_>) {
        self.has_mistake |= self.parser.place(variable, site, 0).is_err();
    }

    fn formula(&mut self, syntax: &Syntax, expr: Parsed<Expr>) -> Formula {
        self.has_mistake |= expr.is_err();
        Formula::new(expr.unwrap_or(Expr::Literal(0)), syntax.to_string())
    }

    fn integers(&mut self, parts: &[Syntax]) -> Parsed<Vec<Expr>> {
        parts.iter().map(|it| self.typed(it)?.scaled(0)).collect()
    }

    fn typed(&mut self, syntax: &Syntax) -> Parsed<Typed> {
        let term = match syntax {
            Syntax::Number(value) => Term::Number(Expr::Literal(*value), 0),
            Syntax::Letter(letter) => Term::Number(Expr::Literal((*letter).into()), 0),
            Syntax::Name(name, indices) => {
                let meaning = self.parser.names.look_up(&named(name))?;
                let indices = self.integers(indices)?;
                self.parser.names.term(&named(name), meaning, indices)?
            }
            Syntax::Length(word) if let Syntax::Name(name, indices) = &**word => {
                let indices = self.integers(indices)?;
                self.parser.names.length(&named(name), indices)?
            }
            Syntax::Sum(name) if let Some(list) = self.parser.names.list(name) => {
                self.parser.names.fold_list(Fold::Sum, &named(name), list)?
            }
            Syntax::Call(function, arguments) if arguments.len() == function.arity() => {
                Term::of_call(*function, self.integers(arguments)?)
            }
            Syntax::Has(name, parts) => {
                let operands = parts.iter().map(|it| self.typed(it)?.into_operand());
                let operands = operands.collect::<Parsed<_>>()?;
                Term::Condition(self.parser.names.has(&named(name), operands)?)
            }
            Syntax::Not(inner) => {
                Term::Condition(Expr::Not(Box::new(self.typed(inner)?.into_condition()?)))
            }
            Syntax::Size(name) => self.parser.names.size(&named(name))?,
            Syntax::Length(_) | Syntax::Sum(_) | Syntax::Call(..) => {
                return Err(self.parser.error("wrong arguments"));
            }
            Syntax::Binary(operator, left, right) => {
                let left = self.typed(left)?;
                let right = self.typed(right)?;
                return self.parser.names.combine(*operator, left, right);
            }
            Syntax::Fold(fold, counter, parts) => self.fold(*fold, counter, parts)?,
        };
        Ok(term.at(0))
    }

    fn fold(&mut self, fold: Fold, counter: &str, parts: &[Syntax; 3]) -> Parsed<Term> {
        let first = self.typed(&parts[0])?.scaled(0)?;
        let last = self.typed(&parts[1])?.scaled(0)?;
        self.parser.names.enter_fold(&named(counter))?;
        let mut body = self.typed(&parts[2]);
        self.parser.names.visible.pop();
        if fold == Fold::Sum && parts[2].is_condition() {
            body = body?.counted();
        }
        body?.folded(fold, counter, [first, last])
    }
}

/// There is no text for a mistake to point at.
fn named(name: &str) -> Token<'_> {
    Token::implied(name, 0)
}

fn all_are(properties: &Properties, fits: impl Fn(Check) -> bool) -> bool {
    properties.iter().all(|it| fits(it.definition().check))
}
