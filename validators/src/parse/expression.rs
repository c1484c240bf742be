//! Parses formulas by precedence, checking types and lining up decimals on the way.

use super::lexer::{Lexeme, MAX_DECIMALS, Token};
use super::{Meaning, Mistake, Parsed, Parser};
use crate::diagnostic::did_you_mean;
use crate::tree::{Expr, Fold, Formula, Operator};
use crate::value::Int;

/// Together these bound the depth of every recursion over an expression.
const MAX_NESTING: usize = 40;
const MAX_TOKENS: usize = 500;

const FUNCTIONS: [&str; 8] = ["abs", "len", "min", "max", "sum", "count", "all", "any"];

const OR: u8 = 1;
const AND: u8 = 2;
const COMPARISON: u8 = 3;
const SUM: u8 = 4;
const PRODUCT: u8 = 5;
const POWER: u8 = 6;

#[derive(Clone)]
pub(super) struct Typed {
    pub(super) expr: Expr,
    /// The scale of a number; `None` for a condition.
    pub(super) decimals: Option<u32>,
    offset: usize,
}

impl Typed {
    fn objection<T>(&self, message: impl Into<String>) -> Parsed<T> {
        Err(Mistake {
            offset: self.offset,
            message: message.into(),
        })
    }

    fn truth(self) -> Parsed<Expr> {
        if self.decimals.is_none() {
            Ok(self.expr)
        } else {
            self.objection("expected a condition, found a number")
        }
    }

    pub(super) fn scale(&self) -> Parsed<u32> {
        self.decimals.map_or_else(
            || self.objection("expected a number, found a condition"),
            Ok,
        )
    }

    pub(super) fn scaled(self, decimals: u32) -> Parsed<Expr> {
        match decimals.checked_sub(self.scale()?) {
            Some(more) => Ok(Expr::binary(
                Operator::Multiply,
                self.expr,
                Expr::Literal(Int::pow(10, more)),
            )),
            None if decimals == 0 => {
                self.objection("expected a whole number; a real needs `decimals`")
            }
            None => self.objection(format!("this has more than {decimals} decimals")),
        }
    }
}

pub(super) fn operator(text: &str) -> Option<(Operator, u8)> {
    Some(match text {
        "or" => (Operator::Or, OR),
        "and" => (Operator::And, AND),
        "<" => (Operator::Less, COMPARISON),
        "<=" => (Operator::LessOrEqual, COMPARISON),
        ">" => (Operator::Greater, COMPARISON),
        ">=" => (Operator::GreaterOrEqual, COMPARISON),
        "==" => (Operator::Equal, COMPARISON),
        "!=" => (Operator::NotEqual, COMPARISON),
        "+" => (Operator::Add, SUM),
        "-" => (Operator::Subtract, SUM),
        "*" => (Operator::Multiply, PRODUCT),
        "/" => (Operator::Divide, PRODUCT),
        "%" => (Operator::Remainder, PRODUCT),
        "^" => (Operator::Power, POWER),
        _ => return None,
    })
}

fn combine(operator: Operator, left: Typed, right: Typed) -> Parsed<Typed> {
    use Operator::{Add, And, Divide, Max, Min, Multiply, Or, Power, Remainder, Subtract};
    let offset = left.offset;
    let (decimals, left, right) = match operator {
        And | Or => (None, left.truth()?, right.truth()?),
        Divide | Remainder | Power => (Some(0), left.scaled(0)?, right.scaled(0)?),
        Multiply => match left.scale()? + right.scale()? {
            decimals if decimals > 2 * MAX_DECIMALS => {
                return left.objection("this product has too many decimals");
            }
            decimals => (Some(decimals), left.expr, right.expr),
        },
        _ => {
            let common = left.scale()?.max(right.scale()?);
            let decimals = matches!(operator, Add | Subtract | Min | Max).then_some(common);
            (decimals, left.scaled(common)?, right.scaled(common)?)
        }
    };
    if let (&Expr::Literal(a), &Expr::Literal(b)) = (&left, &right) {
        operator.apply(a, b).map_err(|reason| Mistake {
            offset,
            message: format!("this has no value: {reason}"),
        })?;
    }
    Ok(Typed {
        expr: Expr::binary(operator, left, right),
        decimals,
        offset,
    })
}

impl<'a> Parser<'a> {
    /// A number, not yet scaled, and its spelling.
    pub(super) fn number(&mut self) -> Parsed<(Typed, String)> {
        self.whole_formula(SUM)
    }

    pub(super) fn scaled_number(&mut self, decimals: u32) -> Parsed<Formula> {
        let (typed, text) = self.number()?;
        Ok(Formula {
            expr: typed.scaled(decimals)?,
            text,
        })
    }

    pub(super) fn condition(&mut self) -> Parsed<Formula> {
        let (typed, text) = self.whole_formula(OR)?;
        if self.tokens.peek().text == "=" {
            return Err(self.tokens.mistake("equality is written `==`"));
        }
        Ok(Formula {
            expr: typed.truth()?,
            text,
        })
    }

    fn whole_formula(&mut self, level: u8) -> Parsed<(Typed, String)> {
        (self.formula_start, self.nesting) = (self.tokens.position, 0);
        Ok((
            self.expression(level)?,
            self.tokens.spelling(self.formula_start),
        ))
    }

    fn expression(&mut self, level: u8) -> Parsed<Typed> {
        self.deepen()?;
        let mut left = self.operand()?;
        // In `a < b < c`, the operand that the next comparison shares with the last.
        let mut shared: Option<Typed> = None;
        while let Some((operator, binding)) =
            operator(self.tokens.peek().text).filter(|found| found.1 >= level)
        {
            self.tokens.advance();
            let right = self.expression(if binding == POWER { POWER } else { binding + 1 })?;
            let next_shared = (binding == COMPARISON).then(|| right.clone());
            left = match shared.filter(|_| binding == COMPARISON) {
                Some(middle) => combine(Operator::And, left, combine(operator, middle, right)?)?,
                None => combine(operator, left, right)?,
            };
            shared = next_shared;
        }
        self.nesting -= 1;
        Ok(left)
    }

    fn deepen(&mut self) -> Parsed<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING || self.tokens.position - self.formula_start > MAX_TOKENS {
            let limits = format!(
                "a formula may have {MAX_TOKENS} tokens and nest {MAX_NESTING} deep, and no more"
            );
            return Err(self.tokens.mistake(limits));
        }
        Ok(())
    }

    fn operand(&mut self) -> Parsed<Typed> {
        let Token { offset, lexeme, .. } = self.tokens.peek().clone();
        let (expr, decimals) = if let Lexeme::Number { value, decimals } = lexeme {
            self.tokens.advance();
            (Expr::Literal(value), Some(decimals))
        } else if self.tokens.eat("-") {
            let zero = Typed {
                expr: Expr::Literal(0),
                decimals: Some(0),
                offset,
            };
            return combine(Operator::Subtract, zero, self.expression(POWER)?);
        } else if self.tokens.eat("not") {
            (
                Expr::Not(Box::new(self.expression(COMPARISON)?.truth()?)),
                None,
            )
        } else if self.tokens.eat("(") {
            let inner = self.expression(OR)?;
            self.tokens.expect(")")?;
            return Ok(inner);
        } else if let Lexeme::Text(_) = lexeme {
            return Err(self
                .tokens
                .mistake("in a formula, a letter goes in single quotes: 'A'"));
        } else if !self.tokens.peek().is_name() {
            return Err(self.tokens.unexpected("a number or a name"));
        } else if self.tokens.ahead(1).text == "(" {
            return self.call();
        } else {
            return self.reference(false);
        };
        Ok(Typed {
            expr,
            decimals,
            offset,
        })
    }

    /// A name with its indices; with `length`, the inside of `len(...)`.
    fn reference(&mut self, length: bool) -> Parsed<Typed> {
        let name = self.tokens.name()?;
        let meaning = self.look_up(&name)?;
        let mut indices = Vec::new();
        while self.tokens.eat("[") {
            indices.push(self.expression(SUM)?.scaled(0)?);
            self.tokens.expect("]")?;
        }
        let object = |message: &str| {
            Err(Mistake {
                offset: name.offset,
                message: format!("`{}` {message}", name.text),
            })
        };
        let (word, dimensions) = match meaning {
            Meaning::Value {
                word, dimensions, ..
            } => (word, dimensions),
            Meaning::InRow { word, .. } => (word, usize::from(word)),
            _ => (false, 0),
        };
        let (expr, decimals) = match (meaning, dimensions - usize::from(length && word)) {
            (Meaning::Label, _) => return object("is not a number"),
            _ if length && !word => return object("is not a word, so it has no `len`"),
            (Meaning::InRow { word: true, .. }, _) if !length => {
                return object("offers only `len` within its row");
            }
            (_, 0) if !indices.is_empty() => return object("takes no index here"),
            (_, 1) if indices.len() != 1 => {
                return object("needs one index here, as in `all(i in 0..N-1: a[i] > 0)`");
            }
            (_, 2) if indices.len() != 2 => return object("needs two indices here"),
            (Meaning::Constant { value, decimals }, _) => (Expr::Literal(value), decimals),
            (Meaning::Counter { depth }, _) => (Expr::Counter(depth), 0),
            (Meaning::InRow { slot, decimals, .. }, _)
            | (Meaning::Value { slot, decimals, .. }, 0) => (Expr::Number(slot), decimals),
            (Meaning::Value { slot, decimals, .. }, _) => {
                self.indexed[slot] = true;
                let expr = if length {
                    Expr::Length(slot, Box::new(indices.remove(0)))
                } else {
                    Expr::Element(slot, indices)
                };
                (expr, decimals)
            }
        };
        Ok(Typed {
            expr,
            decimals: Some(decimals),
            offset: name.offset,
        })
    }

    fn call(&mut self) -> Parsed<Typed> {
        let name = self.tokens.advance();
        self.tokens.advance();
        let result = match name.text {
            "len" => self.reference(true)?,
            "abs" => {
                let inner = self.expression(SUM)?;
                Typed {
                    decimals: Some(inner.scale()?),
                    expr: Expr::Abs(Box::new(inner.expr)),
                    offset: name.offset,
                }
            }
            "min" | "max" if self.tokens.ahead(1).text != "in" => {
                let operator = if name.text == "min" {
                    Operator::Min
                } else {
                    Operator::Max
                };
                let mut result = self.expression(SUM)?;
                while self.tokens.eat(",") {
                    result = combine(operator, result, self.expression(SUM)?)?;
                }
                result
            }
            function if FUNCTIONS.contains(&function) => self.fold(&name)?,
            other => {
                let message = format!(
                    "there is no function `{other}`{}",
                    did_you_mean(other, FUNCTIONS)
                );
                return Err(Mistake {
                    offset: name.offset,
                    message,
                });
            }
        };
        self.tokens.expect(")")?;
        Ok(result)
    }

    /// `i in first..last, j in ...: body`, as one fold inside another.
    fn fold(&mut self, function: &Token<'a>) -> Parsed<Typed> {
        self.deepen()?;
        let counter = self.tokens.name()?;
        self.tokens.expect("in")?;
        let first = self.expression(SUM)?.scaled(0)?;
        self.tokens.expect("..")?;
        let last = self.expression(SUM)?.scaled(0)?;
        let depth = self
            .visible
            .iter()
            .filter(|(_, meaning)| matches!(meaning, Meaning::Counter { .. }))
            .count();
        self.declare(&counter, Meaning::Counter { depth })?;
        let nested = self.tokens.eat(",");
        let body = if nested {
            self.fold(function)?
        } else {
            self.tokens.expect(":").and_then(|()| self.expression(OR))?
        };
        self.visible.pop();
        self.nesting -= 1;
        let (fold, decimals, body) = match function.text {
            "all" => (Fold::All, None, body.truth()?),
            "any" => (Fold::Any, None, body.truth()?),
            "count" if !nested => (Fold::Sum, Some(0), body.truth()?),
            "min" => (Fold::Min, Some(body.scale()?), body.expr),
            "max" => (Fold::Max, Some(body.scale()?), body.expr),
            _ => (Fold::Sum, Some(body.scale()?), body.expr),
        };
        let expr = Expr::Fold {
            fold,
            counter: counter.text.into(),
            parts: Box::new([first, last, body]),
        };
        Ok(Typed {
            expr,
            decimals,
            offset: function.offset,
        })
    }
}
