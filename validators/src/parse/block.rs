//! Blocks, and the statements that only compute: `const`, `var`, `set` and `require`.

use super::lexer::{Parsed, Token};
use super::modifier::modifier_keywords;
use super::names::Meaning;
use super::parser::Parser;
use crate::diagnostic::did_you_mean;
use crate::format::{
    Constant, Ending, Field, Formula, If, Item, Kind, Repeat, Require, Set, Site, Span,
};

/// Blocks may nest this deep.
pub const MAX_BLOCKS: usize = 16;
pub(super) const STATEMENTS: [&str; 16] = [
    "const", "line", "text", "grid", "rows", "tree", "graph", "repeat", "cases", "choose",
    "require", "var", "set", "add", "remove", "if",
];

impl Parser<'_> {
    /// Statements up to `closer`, which is empty for the end of the file.
    pub(super) fn block(&mut self, closer: &str) -> Parsed<Vec<Item>> {
        let outer = self.names.visible.len();
        let mut body = self.statements(closer)?;
        body.extend(self.close_scope(outer));
        Ok(body)
    }

    /// A block whose names stay visible.
    pub(super) fn statements(&mut self, closer: &str) -> Parsed<Vec<Item>> {
        let body = self.statements_before(closer)?;
        if !body.iter().any(Item::reads_input) {
            let wanted = "a statement that reads something, such as `line N in 1..9`";
            return Err(self.tokens.unexpected(wanted));
        }
        self.tokens.advance();
        Ok(body)
    }

    fn statements_before(&mut self, closer: &str) -> Parsed<Vec<Item>> {
        let mut body = Vec::new();
        while self.tokens.peek().text != closer {
            let keyword = self.tokens.peek().clone();
            let file_ended = self.file_ended;
            let items = self.statement()?;
            if file_ended && items.iter().any(Item::reads_input) {
                return Err(keyword.error("nothing is left to read after `until eof`"));
            }
            body.extend(items);
        }
        Ok(body)
    }

    pub(super) fn statement(&mut self) -> Parsed<Vec<Item>> {
        let keyword = &self.tokens.advance();
        let item = match keyword.text {
            ";" => return Ok(Vec::new()),
            "" => return Err(keyword.error("a `{` is never closed")),
            name if !STATEMENTS.contains(&name)
                && ["in", "of", "["].contains(&self.tokens.peek().text) =>
            {
                return Err(keyword.error(format!("expected `line` or a comma before `{name}`")));
            }
            "where" => {
                return Err(
                    keyword.error("`where` follows the columns of a table; here write `require`")
                );
            }
            "const" => return self.constant().map(|()| Vec::new()),
            "cases" => return self.cases(keyword),
            "line" => return self.line(),
            "text" => Item::Text(self.next_variable(Site::Text)?),
            "grid" => Item::Grid(self.grid()?),
            "rows" => return self.rows(),
            "tree" => return self.tree(),
            "graph" if self.is_by_vertex() => return self.graph_by_vertex(),
            "graph" => return self.graph(),
            "repeat" => Item::Repeat(self.repeat(keyword)?),
            "choose" => Item::Choose(self.choose()?),
            "require" => Item::Require(self.require()?),
            "var" => self.var()?,
            "add" | "remove" => Item::Change(self.change(keyword)?),
            "if" => Item::If(self.branches(keyword)?),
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
        let (value, decimals) = self.number()?.with_own_decimals()?;
        let Some(fixed) = value.fixed() else {
            return Err(start.error("a constant may use only numbers and other constants"));
        };
        self.constants.push(Constant {
            name: name.text.into(),
            value,
            decimals,
            depth: self.blocks,
            slots_before: self.names.of_slots.len(),
        });
        self.names
            .declare(&name, Meaning::Constant(fixed, decimals))
    }

    /// The first value decides how many decimals the state has.
    fn var(&mut self) -> Parsed<Item> {
        let name = self.tokens.name()?;
        self.tokens.expect("=")?;
        if ["{", "["].contains(&self.tokens.peek().text) {
            return self.empty_collection(&name).map(Item::Change);
        }
        let (value, decimals) = self.number()?.with_own_decimals()?;
        let slot = self.names.new_slot(&name)?;
        self.names.declare(&name, Meaning::State(slot, decimals))?;
        Ok(Item::Set(Set {
            slot,
            value,
            decimals,
            declares: true,
        }))
    }

    fn set(&mut self) -> Parsed<Set> {
        let name = self.tokens.name()?;
        let (slot, decimals) = match self.names.look_up(&name)? {
            Meaning::State(slot, decimals) => (slot, decimals),
            Meaning::Collection(_) => {
                return Err(name.error(format!("only `add` and `remove` change `{name}`")));
            }
            _ => return Err(name.error(format!("`{name}` is not a `var`, so it cannot be set"))),
        };
        self.tokens.expect("=")?;
        Ok(Set {
            slot,
            value: self.scaled_number(decimals)?,
            decimals,
            declares: false,
        })
    }

    fn require(&mut self) -> Parsed<Require> {
        let condition = self.condition()?;
        self.with_message(condition)
    }

    /// A rule, with the message of the `else` that may follow.
    pub(super) fn with_message(&mut self, condition: Formula) -> Parsed<Require> {
        let mut require = Require::new(condition);
        if self.tokens.eat("else") {
            require.message = self.tokens.text("a message in quotes")?;
        }
        Ok(require)
    }

    fn branches(&mut self, keyword: &Token<'_>) -> Parsed<If> {
        let slot = self.names.new_slot(&Token::implied("", keyword.offset))?;
        let condition = self.condition()?;
        self.deepen_blocks()?;
        let then = self.branch()?;
        let mut otherwise = Vec::new();
        if self.tokens.eat("else") {
            otherwise = match self.tokens.peek().text {
                "if" => self.statement()?,
                _ => self.branch()?,
            };
        }
        self.blocks -= 1;
        Ok(If {
            slot,
            condition,
            then,
            otherwise,
        })
    }

    /// A block that need not read anything.
    fn branch(&mut self) -> Parsed<Vec<Item>> {
        self.tokens.expect("{")?;
        let outer = self.names.visible.len();
        let constants = self.constants.len();
        let start = self.tokens.peek().clone();
        let mut body = self.statements_before("}")?;
        // A constant is placed by the slots around it, which do not tell two branches apart.
        if self.constants[constants..]
            .iter()
            .any(|it| it.depth == self.blocks)
        {
            return Err(start.error("a branch cannot hold a `const`; put it before the `if`"));
        }
        self.tokens.advance();
        body.extend(self.close_scope(outer));
        Ok(body)
    }

    fn deepen_blocks(&mut self) -> Parsed<()> {
        if self.blocks == MAX_BLOCKS {
            return Err(self.error(format!("blocks may nest at most {MAX_BLOCKS} deep")));
        }
        self.blocks += 1;
        Ok(())
    }

    fn cases(&mut self, keyword: &Token<'_>) -> Parsed<Vec<Item>> {
        if self.tokens.ahead(1).text != "in" {
            let wanted = "a count with its limits, as in `cases T in 1..100`";
            return Err(self.tokens.unexpected(wanted));
        }
        if self.until_follows("{") {
            return Ok(vec![Item::Repeat(self.repeat(keyword)?)]);
        }
        let name = self.tokens.name()?;
        let count = self.variable(&name, Site::Single)?;
        if count.kind != Kind::INTEGER {
            return Err(name.error("the number of cases must be a whole number"));
        }
        let slot = self.names.new_slot(&Token::implied("", keyword.offset))?;
        let repeat = self.rounds(keyword, slot, Span::counted_by(&count))?;
        let line = Item::Line(vec![Field::Single(count)]);
        Ok(vec![line, Item::Repeat(repeat)])
    }

    fn repeat(&mut self, keyword: &Token<'_>) -> Parsed<Repeat> {
        let slot = self.names.new_slot(&Token::implied("", keyword.offset))?;
        let start = self.tokens.peek().clone();
        let span = self.span("{")?;
        if span.ending() == Some(&Ending::EndOfLine) {
            return Err(start.error("a block ends at `eof` or at a line in quotes, not at `eol`"));
        }
        if span.ending() == Some(&Ending::EndOfFile) && self.blocks > 0 {
            return Err(start.error("`until eof` cannot stand inside another block"));
        }
        let mut repeat = self.rounds(keyword, slot, span)?;
        self.end_repeat(&mut repeat, start.offset)?;
        Ok(repeat)
    }

    /// Ends a block whose span was written at `offset`.
    pub(super) fn end_repeat(&mut self, repeat: &mut Repeat, offset: usize) -> Parsed<()> {
        if let Some(until) = &mut repeat.span.until {
            until.opening = self.opening(&repeat.body);
            self.file_ended |= until.ending == Ending::EndOfFile;
        }
        self.names.end_span(&repeat.span, offset)
    }

    fn rounds(&mut self, keyword: &Token<'_>, slot: usize, span: Span) -> Parsed<Repeat> {
        self.deepen_blocks()?;
        self.tokens.expect("{")?;
        let cases = keyword.text == "cases";
        let outer = std::mem::replace(&mut self.repeat, (!cases).then_some(slot));
        let body = self.block("}")?;
        self.repeat = outer;
        self.blocks -= 1;
        Ok(Repeat {
            slot,
            span,
            cases,
            body,
        })
    }
}
