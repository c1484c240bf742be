//! Parses what follows the name of a variable: its extent, its bounds and their modifiers.

use super::lexer::{MAX_DECIMALS, Token};
use super::{Meaning, Mistake, Parsed, Parser};
use crate::tree::{Expr, Formula, Kind, Operator, Order, Span, Variable};

pub(super) const MODIFIERS: [&str; 5] = ["decimals", "distinct", "sorted", "descending", "total"];

/// Where a variable stands, which decides what it may say.
#[derive(Clone, Copy)]
pub(super) enum Place<'a> {
    Single,
    Array(&'a Span),
    Column(&'a Span),
    /// A cell of a grid of this width.
    Grid(&'a Formula),
}

/// The number of integers from `first` to `last`.
pub(super) fn length_between(first: &Formula, last: &Formula) -> Formula {
    let before = Expr::binary(Operator::Subtract, first.expr.clone(), Expr::Literal(1));
    let text = match before {
        Expr::Literal(0) => last.text.clone(),
        Expr::Literal(before) => format!("{}{:+}", last.text, -before),
        _ => format!("{}-({})+1", last.text, first.text),
    };
    Formula {
        expr: Expr::binary(Operator::Subtract, last.expr.clone(), before),
        text,
    }
}

impl<'a> Parser<'a> {
    /// `N` or `i in 2..N`. The counter stays visible until it is forgotten.
    pub(super) fn span(&mut self) -> Parsed<Span> {
        if self.tokens.ahead(1).text != "in" {
            return Ok(Span {
                counter: None,
                first: Formula::literal(0),
                length: self.scaled_number(0)?,
            });
        }
        let name = self.tokens.name()?;
        self.tokens.advance();
        let (first, last) = self.integer_range()?;
        let slot = self.slot(name.text)?;
        self.declare(
            &name,
            Meaning::Value {
                slot,
                decimals: 0,
                dimensions: 0,
                word: false,
            },
        )?;
        Ok(Span {
            counter: Some(slot),
            length: length_between(&first, &last),
            first,
        })
    }

    pub(super) fn integer_range(&mut self) -> Parsed<(Formula, Formula)> {
        let first = self.scaled_number(0)?;
        self.tokens.expect("..")?;
        Ok((first, self.scaled_number(0)?))
    }

    /// `5` or `2..7`.
    fn count_or_range(&mut self) -> Parsed<(Formula, Formula)> {
        let low = self.scaled_number(0)?;
        let high = if self.tokens.eat("..") {
            self.scaled_number(0)?
        } else {
            low.clone()
        };
        Ok((low, high))
    }

    pub(super) fn variable(&mut self, name: &Token<'a>, place: Place<'_>) -> Parsed<Variable> {
        let offset = self.tokens.peek().offset;
        let mut distinct = false;
        let (kind, low, high) = match place {
            _ if self.tokens.peek().text == "in" && self.tokens.ahead(1).text == "[" => {
                self.tokens.advance();
                return Err(self.tokens.unexpected("a range such as `1..9`"));
            }
            _ if self.tokens.eat("in") => self.numeric_bounds()?,
            Place::Grid(width) if self.tokens.eat("of") => {
                (self.alphabet()?, width.clone(), width.clone())
            }
            _ if self.tokens.eat("of") => {
                let alphabet = self.alphabet()?;
                let letter = (Formula::literal(1), Formula::literal(1));
                let (low, high) = if self.tokens.eat("length") {
                    self.count_or_range()?
                } else {
                    letter
                };
                (alphabet, low, high)
            }
            Place::Array(span) | Place::Column(span) if self.tokens.eat("permutation") => {
                if self.tokens.peek().text == "in" {
                    return Err(self.tokens.mistake(
                        "a permutation counts from 1; write `in 0..N-1 distinct` for another",
                    ));
                }
                distinct = true;
                (Kind::INTEGER, Formula::literal(1), span.length.clone())
            }
            _ => {
                return Err(self
                    .tokens
                    .unexpected(&format!("the limits of {}, such as `in 1..9`", name.text)));
            }
        };
        if let (&Expr::Literal(least), &Expr::Literal(most)) = (&low.expr, &high.expr)
            && least > most
        {
            return Err(Mistake {
                offset,
                message: format!("the range {}..{} is empty", low.text, high.text),
            });
        }
        let slot = self.slot(name.text)?;
        let mut variable = Variable {
            slot,
            name: name.text.into(),
            kind,
            low,
            high,
            total: None,
            distinct,
            order: None,
        };
        self.modifiers(&mut variable, place)?;
        self.narrow(&mut variable);
        let (decimals, word) = (variable.kind.decimals(), variable.kind.alphabet().is_some());
        let meaning = match place {
            Place::Column(_) => Meaning::InRow {
                slot,
                decimals,
                word,
            },
            Place::Single => Meaning::Value {
                slot,
                decimals,
                word,
                dimensions: word.into(),
            },
            Place::Array(_) => Meaning::Value {
                slot,
                decimals,
                word,
                dimensions: 1 + usize::from(word),
            },
            Place::Grid(_) => Meaning::Value {
                slot,
                decimals,
                word,
                dimensions: 2,
            },
        };
        self.declare(name, meaning)?;
        Ok(variable)
    }

    fn numeric_bounds(&mut self) -> Parsed<(Kind, Formula, Formula)> {
        let (low, low_text) = self.number()?;
        self.tokens.expect("..")?;
        let (high, high_text) = self.number()?;
        let kind = if self.tokens.eat("decimals") {
            self.decimals()?
        } else {
            Kind::INTEGER
        };
        let low = Formula {
            expr: low.scaled(kind.decimals())?,
            text: low_text,
        };
        let high = Formula {
            expr: high.scaled(kind.decimals())?,
            text: high_text,
        };
        Ok((kind, low, high))
    }

    fn decimals(&mut self) -> Parsed<Kind> {
        let objection = self.tokens.mistake(format!(
            "decimals must be a fixed number or range in 0..{MAX_DECIMALS}"
        ));
        let (least, most) = self.count_or_range()?;
        match (least.expr, most.expr) {
            (Expr::Literal(least), Expr::Literal(most))
                if 0 <= least && least <= most && most <= MAX_DECIMALS.into() =>
            {
                Ok(Kind::Number {
                    least_decimals: least as u32,
                    most_decimals: most as u32,
                })
            }
            _ => Err(objection),
        }
    }

    /// Letters and runs such as `a-z`; a `-` at either end is itself.
    fn alphabet(&mut self) -> Parsed<Kind> {
        let objection = self
            .tokens
            .mistake("an alphabet lists visible ASCII letters, or rising runs such as a-z");
        let text = self.tokens.text("an alphabet in quotes")?;
        let mut letters = Vec::new();
        let mut rest = text.as_bytes();
        while let [first, after @ ..] = rest {
            let (last, after) = if let [b'-', last, after @ ..] = after {
                (last, after)
            } else {
                (first, after)
            };
            if !first.is_ascii_graphic() || !last.is_ascii_graphic() || first > last {
                return Err(objection);
            }
            let fresh: Vec<u8> = (*first..=*last)
                .filter(|letter| !letters.contains(letter))
                .collect();
            letters.extend(fresh);
            rest = after;
        }
        if letters.is_empty() {
            Err(objection)
        } else {
            Ok(Kind::Word(letters))
        }
    }

    fn modifiers(&mut self, variable: &mut Variable, place: Place<'_>) -> Parsed<()> {
        let word = variable.kind.alphabet().is_some();
        let list = matches!(place, Place::Array(_) | Place::Column(_));
        loop {
            match self.tokens.peek().text {
                "distinct" if list || matches!(place, Place::Grid(_) if !word) => {
                    self.tokens.advance();
                    variable.distinct = true;
                }
                "sorted" if list && !word => {
                    self.tokens.advance();
                    variable.order = Some(if self.tokens.eat("descending") {
                        Order::Descending
                    } else {
                        Order::Ascending
                    });
                }
                "total" => {
                    self.tokens.advance();
                    self.tokens.expect("<=")?;
                    let objection = self.tokens.mistake("a total must be a fixed number");
                    let total = self.scaled_number(variable.kind.decimals())?;
                    variable.total = Some(if matches!(total.expr, Expr::Literal(_)) {
                        total
                    } else {
                        return Err(objection);
                    });
                }
                "decimals" => {
                    return Err(self
                        .tokens
                        .mistake("`decimals` goes straight after the range of a number"));
                }
                "descending" => return Err(self.tokens.mistake("write `sorted descending`")),
                modifier @ ("distinct" | "sorted") => {
                    return Err(self
                        .tokens
                        .mistake(format!("{} cannot be `{modifier}`", variable.name)));
                }
                _ => return Ok(()),
            }
        }
    }
}
