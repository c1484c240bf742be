//! Parses blocks and the statements in them.

use super::lexer::Lexeme;
use super::variable::{MODIFIERS, Place, length_between};
use super::{Meaning, Mistake, Parsed, Parser};
use crate::diagnostic::did_you_mean;
use crate::tree::{
    Arm, Choose, Expr, Field, Formula, Graph, Grid, Item, Kind, Repeat, Require, Slot, Span, Table,
    Variable,
};

const MAX_BLOCKS: usize = 16;
const STATEMENTS: [&str; 9] = [
    "const", "line", "grid", "rows", "tree", "graph", "repeat", "choose", "require",
];

impl Parser<'_> {
    /// Statements up to `closer`, which is empty for the end of the file.
    pub(super) fn block(&mut self, closer: &str) -> Parsed<Vec<Item>> {
        let outer = self.visible.len();
        let mut body = Vec::new();
        while self.tokens.peek().text != closer {
            body.extend(self.statement()?);
        }
        if body.iter().all(|item| matches!(item, Item::Require(_))) {
            return Err(self
                .tokens
                .unexpected("a statement that reads something, such as `line N in 1..9`"));
        }
        self.tokens.advance();
        body.extend(self.close_scope(outer).into_iter().map(Item::Require));
        Ok(body)
    }

    fn statement(&mut self) -> Parsed<Option<Item>> {
        let keyword = self.tokens.advance();
        let object = |message: String| {
            Err(Mistake {
                offset: keyword.offset,
                message,
            })
        };
        Ok(Some(match keyword.text {
            ";" => return Ok(None),
            "const" => return self.constant().map(|()| None),
            "line" => Item::Line(self.fields()?),
            "grid" => Item::Grid(self.grid()?),
            "rows" => Item::Table(self.rows()?),
            "tree" | "graph" => Item::Table(self.graph(keyword.text == "tree")?),
            "repeat" => Item::Repeat(self.repeat()?),
            "choose" => Item::Choose(self.choose()?),
            "require" => Item::Require(self.require()?),
            "" => return object("a `{` is never closed".into()),
            _ if ["in", "of", "["].contains(&self.tokens.peek().text) => {
                return object(format!(
                    "expected `line` or a comma before `{}`",
                    keyword.text
                ));
            }
            other => {
                let advice = did_you_mean(other, STATEMENTS.into_iter().chain(MODIFIERS));
                return object(format!("expected a statement, found `{other}`{advice}"));
            }
        }))
    }

    fn constant(&mut self) -> Parsed<()> {
        let name = self.tokens.name()?;
        self.tokens.expect("=")?;
        let objection = self
            .tokens
            .mistake("a constant may use only numbers and other constants");
        let (typed, _) = self.number()?;
        let Expr::Literal(value) = typed.expr else {
            return Err(objection);
        };
        self.declare(
            &name,
            Meaning::Constant {
                value,
                decimals: typed.scale()?,
            },
        )
    }

    fn fields(&mut self) -> Parsed<Vec<Field>> {
        let mut fields = vec![self.field()?];
        while self.tokens.eat(",") {
            fields.push(self.field()?);
        }
        Ok(fields)
    }

    fn field(&mut self) -> Parsed<Field> {
        if let Lexeme::Text(_) = self.tokens.peek().lexeme {
            return self.literal().map(Field::Literal);
        }
        let name = self.tokens.name()?;
        if !self.tokens.eat("[") {
            return self.variable(&name, Place::Single).map(Field::Single);
        }
        let span = self.span()?;
        self.tokens.expect("]")?;
        let variable = self.variable(&name, Place::Array(&span))?;
        self.forget(span.counter);
        Ok(Field::Array(span, variable))
    }

    fn literal(&mut self) -> Parsed<String> {
        let objection = self
            .tokens
            .mistake("fixed text must be one token of 1 to 40 visible ASCII letters");
        let text = self.tokens.text("a tag in quotes")?;
        let fit =
            (1..=40).contains(&text.len()) && text.bytes().all(|letter| letter.is_ascii_graphic());
        if fit { Ok(text) } else { Err(objection) }
    }

    fn grid(&mut self) -> Parsed<Grid> {
        let name = self.tokens.name()?;
        let mut side = || {
            self.tokens.expect("[")?;
            let side = self.scaled_number(0)?;
            self.tokens.expect("]").map(|()| side)
        };
        let (height, width) = (side()?, side()?);
        let cell = self.variable(&name, Place::Grid(&width))?;
        Ok(Grid {
            height,
            width,
            cell,
        })
    }

    fn label(&mut self) -> Parsed<Slot> {
        let name = self.tokens.name()?;
        self.declare(&name, Meaning::Label)?;
        self.slot(name.text)
    }

    fn bracketed_span(&mut self) -> Parsed<Span> {
        self.tokens.expect("[")?;
        let span = self.span()?;
        self.tokens.expect("]").map(|()| span)
    }

    fn rows(&mut self) -> Parsed<Table> {
        let (slot, span) = (self.label()?, self.bracketed_span()?);
        let distinct = self.tokens.eat("distinct");
        self.tokens.expect(":")?;
        let name = self.tokens.name()?;
        let columns = vec![self.variable(&name, Place::Column(&span))?];
        self.more_columns(Table {
            slot,
            span,
            columns,
            distinct,
            graph: None,
        })
    }

    fn graph(&mut self, tree: bool) -> Parsed<Table> {
        let slot = self.label()?;
        let span = if tree {
            None
        } else {
            Some(self.bracketed_span()?)
        };
        self.tokens.expect("on")?;
        let objection = self
            .tokens
            .mistake("the vertices cannot depend on the index of an edge");
        let (low, high) = self.integer_range()?;
        let span = span.unwrap_or_else(|| {
            let after_first = Expr::binary(
                crate::tree::Operator::Add,
                low.expr.clone(),
                Expr::Literal(1),
            );
            let second = Formula {
                expr: after_first,
                text: format!("{}+1", low.text),
            };
            Span {
                counter: None,
                first: Formula::literal(0),
                length: length_between(&second, &high),
            }
        });
        if span
            .counter
            .is_some_and(|counter| low.expr.reads(counter) || high.expr.reads(counter))
        {
            return Err(objection);
        }
        let graph = if tree {
            self.tokens.expect(":").map(|()| Graph::TREE)?
        } else {
            self.demands()?
        };
        let mut columns = Vec::new();
        for end in 0..2 {
            if end == 1 {
                self.tokens.expect(",")?;
            }
            let token = self.tokens.name()?;
            if self.tokens.peek().text == "in" {
                return Err(self.tokens.mistake(
                    "the ends of an edge take their range from `on`; a `require` can say more",
                ));
            }
            let (slot, name, low, high) = (
                self.slot(token.text)?,
                token.text.into(),
                low.clone(),
                high.clone(),
            );
            self.declare(
                &token,
                Meaning::InRow {
                    slot,
                    decimals: 0,
                    word: false,
                },
            )?;
            columns.push(Variable {
                slot,
                name,
                kind: Kind::INTEGER,
                low,
                high,
                total: None,
                distinct: false,
                order: None,
            });
        }
        self.more_columns(Table {
            slot,
            span,
            columns,
            distinct: false,
            graph: Some(graph),
        })
    }

    fn demands(&mut self) -> Parsed<Graph> {
        let mut graph = Graph::default();
        while !self.tokens.eat(":") {
            *match self.tokens.peek().text {
                "directed" => &mut graph.directed,
                "simple" => &mut graph.simple,
                "connected" => &mut graph.connected,
                "acyclic" => &mut graph.acyclic,
                other => {
                    let advice =
                        did_you_mean(other, ["directed", "simple", "connected", "acyclic"]);
                    return Err(self.tokens.mistake(format!(
                        "expected `:` or a property, found `{other}`{advice}"
                    )));
                }
            } = true;
            self.tokens.advance();
        }
        Ok(graph)
    }

    fn more_columns(&mut self, mut table: Table) -> Parsed<Table> {
        while self.tokens.eat(",") {
            let name = self.tokens.name()?;
            table
                .columns
                .push(self.variable(&name, Place::Column(&table.span))?);
        }
        self.forget(table.span.counter);
        for (_, meaning) in &mut self.visible {
            if let Meaning::InRow {
                slot,
                decimals,
                word,
            } = *meaning
            {
                *meaning = Meaning::Value {
                    slot,
                    decimals,
                    word,
                    dimensions: 1 + usize::from(word),
                };
            }
        }
        Ok(table)
    }

    fn repeat(&mut self) -> Parsed<Repeat> {
        if self.blocks == MAX_BLOCKS {
            return Err(self
                .tokens
                .mistake(format!("blocks may nest at most {MAX_BLOCKS} deep")));
        }
        let (slot, span) = (self.slot("")?, self.span()?);
        self.tokens.expect("{")?;
        self.blocks += 1;
        let body = self.block("}")?;
        self.blocks -= 1;
        self.forget(span.counter);
        Ok(Repeat { slot, span, body })
    }

    fn choose(&mut self) -> Parsed<Choose> {
        let slot = self.label()?;
        self.tokens.expect("{")?;
        let mut arms: Vec<Arm> = Vec::new();
        while arms.is_empty() || !self.tokens.eat("}") {
            self.tokens.expect("line")?;
            let outer = self.visible.len();
            let objection = self
                .tokens
                .mistake("another line of this choice has the same tag");
            let tag = self.literal()?;
            if arms.iter().any(|arm| arm.tag == tag) {
                return Err(objection);
            }
            let fields = if self.tokens.eat(",") {
                self.fields()?
            } else {
                Vec::new()
            };
            let mut requires = Vec::new();
            while self.tokens.eat("require") {
                requires.push(self.require()?);
            }
            requires.extend(self.close_scope(outer));
            arms.push(Arm {
                tag,
                fields,
                requires,
            });
        }
        Ok(Choose { slot, arms })
    }

    fn require(&mut self) -> Parsed<Require> {
        let condition = self.condition()?;
        let message = if self.tokens.eat("else") {
            self.tokens.text("a message in quotes")?
        } else {
            format!("`{}` does not hold", condition.text)
        };
        Ok(Require { condition, message })
    }
}
