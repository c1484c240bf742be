//! Blocks, and the statements that only compute: `const`, `var`, `set` and `require`.

use super::error::Parsed;
use super::lexer::Token;
use super::modifier::modifier_keywords;
use super::names::Meaning;
use super::parser::Parser;
use super::variable::Site;
use crate::diagnostic::did_you_mean;
use crate::format::{Constant, Ending, Expr, Field, Item, Kind, Repeat, Require, Set, Span};

const MAX_BLOCKS: usize = 16;
const STATEMENTS: [&str; 13] = [
    "const", "line", "text", "grid", "rows", "tree", "graph", "repeat", "cases", "choose",
    "require", "var", "set",
];

impl<'a> Parser<'a> {
    /// Statements up to `closer`, which is empty for the end of the file.
    pub(super) fn block(&mut self, closer: &str) -> Parsed<Vec<Item>> {
        let outer = self.names.visible.len();
        let mut body = self.statements(closer)?;
        body.extend(self.close_scope(outer));
        Ok(body)
    }

    /// A block whose names stay visible.
    pub(super) fn statements(&mut self, closer: &str) -> Parsed<Vec<Item>> {
        let mut body = Vec::new();
        while self.tokens.peek().text != closer {
            let (keyword, file_ended) = (self.tokens.advance(), self.file_ended);
            let items = self.statement(&keyword)?;
            if file_ended && items.iter().any(Item::reads_input) {
                return Err(keyword.error("nothing is left to read after `until eof`"));
            }
            body.extend(items);
        }
        if !body.iter().any(Item::reads_input) {
            let wanted = "a statement that reads something, such as `line N in 1..9`";
            return Err(self.tokens.unexpected(wanted));
        }
        self.tokens.advance();
        Ok(body)
    }

    fn statement(&mut self, keyword: &Token<'a>) -> Parsed<Vec<Item>> {
        let item = match keyword.text {
            ";" => return Ok(Vec::new()),
            "" => return Err(keyword.error("a `{` is never closed")),
            name if !STATEMENTS.contains(&name)
                && ["in", "of", "["].contains(&self.tokens.peek().text) =>
            {
                return Err(keyword.error(format!("expected `line` or a comma before `{name}`")));
            }
            "const" => return self.constant().map(|()| Vec::new()),
            "cases" => return self.cases(keyword),
            "line" => Item::Line(self.fields()?),
            "text" => Item::Text(self.text()?),
            "grid" => Item::Grid(self.grid()?),
            "rows" => Item::Table(self.rows()?),
            "tree" => Item::Table(self.tree()?),
            "graph" => Item::Table(self.graph()?),
            "repeat" => Item::Repeat(self.repeat(keyword)?),
            "choose" => Item::Choose(self.choose()?),
            "require" => Item::Require(self.require()?),
            "var" => Item::Set(self.var()?),
            "set" => Item::Set(self.set()?),
            other => {
                let advice = did_you_mean(other, STATEMENTS.into_iter().chain(modifier_keywords()));
                return Err(keyword.error(format!("expected a statement, found `{other}`{advice}")));
            }
        };
        Ok(vec![item])
    }

    fn constant(&mut self) -> Parsed<()> {
        let name = self.tokens.name()?;
        self.tokens.expect("=")?;
        let start = self.tokens.peek().clone();
        let (typed, text) = self.number()?;
        let (Expr::Literal(value), decimals) = typed.into_number()? else {
            return Err(start.error("a constant may use only numbers and other constants"));
        };
        self.constants.push(Constant {
            name: name.text.into(),
            value: text.of(Expr::Literal(value)),
            decimals,
            depth: self.blocks,
            slots_before: self.names.of_slots.len(),
        });
        self.names
            .declare(&name, Meaning::Constant { value, decimals })
    }

    /// The first value decides how many decimals the state has.
    fn var(&mut self) -> Parsed<Set> {
        let name = self.tokens.name()?;
        self.tokens.expect("=")?;
        let (typed, text) = self.number()?;
        let (expr, decimals) = typed.into_number()?;
        let slot = self.names.new_slot(&name)?;
        self.names
            .declare(&name, Meaning::State { slot, decimals })?;
        Ok(Set {
            slot,
            value: text.of(expr),
            decimals,
            declares: true,
        })
    }

    pub(super) fn set(&mut self) -> Parsed<Set> {
        let name = self.tokens.name()?;
        let Meaning::State { slot, decimals } = self.names.look_up(&name)? else {
            return Err(name.error(format!(
                "`{}` is not a `var`, so it cannot be set",
                name.text
            )));
        };
        self.tokens.expect("=")?;
        Ok(Set {
            slot,
            value: self.scaled_number(decimals)?,
            decimals,
            declares: false,
        })
    }

    pub(super) fn require(&mut self) -> Parsed<Require> {
        let mut require = Require::new(self.condition()?);
        if self.tokens.eat("else") {
            require.message = self.tokens.text("a message in quotes")?;
        }
        Ok(require)
    }

    fn cases(&mut self, keyword: &Token<'a>) -> Parsed<Vec<Item>> {
        if self.tokens.ahead(1).text != "in" {
            let wanted = "a count with its limits, as in `cases T in 1..100`";
            return Err(self.tokens.unexpected(wanted));
        }
        let (mut items, repeat);
        if self.until_follows("{") {
            (items, repeat) = (Vec::new(), self.repeat(keyword)?);
        } else {
            let name = self.tokens.name()?;
            let count = self.variable(&name, Site::Single)?;
            if count.kind != Kind::INTEGER {
                return Err(name.error("the number of cases must be a whole number"));
            }
            let span = Span::counted_by(&count);
            let slot = self.nameless_slot(keyword)?;
            repeat = self.rounds(keyword, slot, span)?;
            items = vec![Item::Line(vec![Field::Single(count)])];
        }
        items.push(Item::Repeat(repeat));
        Ok(items)
    }

    fn repeat(&mut self, keyword: &Token<'a>) -> Parsed<Repeat> {
        let slot = self.nameless_slot(keyword)?;
        let name = self.tokens.peek().clone();
        let span = self.span("{")?;
        let ending = span.until.as_ref().map(|until| until.ending.clone());
        match ending {
            Some(Ending::EndOfLine) => {
                return Err(
                    name.error("a block ends at `eof` or at a line in quotes, not at `eol`")
                );
            }
            Some(Ending::EndOfFile) if self.blocks > 0 => {
                return Err(name.error("`until eof` cannot stand inside another block"));
            }
            _ => {}
        }
        let mut repeat = self.rounds(keyword, slot, span)?;
        if let Some(until) = &mut repeat.span.until {
            until.opening = self.opening(&repeat.body);
            self.file_ended |= until.ending == Ending::EndOfFile;
            self.names.declare_integer(&name, until.count.slot)?;
        }
        Ok(repeat)
    }

    fn nameless_slot(&mut self, keyword: &Token<'a>) -> Parsed<usize> {
        let text = "";
        self.names.new_slot(&Token {
            text,
            ..keyword.clone()
        })
    }

    fn rounds(&mut self, keyword: &Token<'a>, slot: usize, span: Span) -> Parsed<Repeat> {
        if self.blocks == MAX_BLOCKS {
            let message = format!("blocks may nest at most {MAX_BLOCKS} deep");
            return Err(self.tokens.error(message));
        }
        self.tokens.expect("{")?;
        let cases = keyword.text == "cases";
        let outer = std::mem::replace(&mut self.repeat, (!cases).then_some(slot));
        self.blocks += 1;
        let body = self.block("}")?;
        self.repeat = outer;
        self.blocks -= 1;
        self.names.forget(span.counter);
        Ok(Repeat {
            slot,
            span,
            cases,
            body,
        })
    }
}
