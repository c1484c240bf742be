//! Formulas, by precedence.

use super::error::Parsed;
use super::lexer::{Lexeme, Token};
use super::names::{Meaning, Value};
use super::parser::Parser;
use super::typed::{Term, Typed, combine};
use crate::format::{Expr, Formula, Operator, Word};
use crate::formula::Spelling;
use crate::value::{Int, short_decimal};

/// Together these bound the depth of every recursion over an expression.
const MAX_NESTING: usize = 40;
const MAX_TOKENS: usize = 500;

pub(super) const OR: u8 = 1;
const AND: u8 = 2;
const COMPARISON: u8 = 3;
pub(super) const SUM: u8 = 4;
const PRODUCT: u8 = 5;
const POWER: u8 = 6;

/// The operator that `text` spells, and how tightly it binds.
fn operator(text: &str) -> Option<(Operator, u8)> {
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

impl<'a> Parser<'a> {
    /// A number, not yet scaled, and its spelling.
    pub(super) fn number(&mut self) -> Parsed<(Typed, Spelling)> {
        self.whole_formula(SUM)
    }

    pub(super) fn scaled_number(&mut self, decimals: u32) -> Parsed<Formula> {
        let (typed, text) = self.number()?;
        Ok(text.of(typed.scaled(decimals)?))
    }

    pub(super) fn condition(&mut self) -> Parsed<Formula> {
        let (typed, text) = self.whole_formula(OR)?;
        if self.tokens.peek().text == "=" {
            return Err(self.tokens.error("equality is written `==`"));
        }
        Ok(text.of(typed.into_condition()?))
    }

    fn whole_formula(&mut self, level: u8) -> Parsed<(Typed, Spelling)> {
        (self.formula_start, self.nesting) = (self.tokens.position, 0);
        let typed = self.expression(level)?;
        let spelling = Spelling {
            text: self.tokens.spelling(self.formula_start, |_| None),
            expanded: self.expanded_since(self.formula_start),
        };
        Ok((typed, spelling))
    }

    /// The source from token `start` on, with constants replaced by their values.
    fn expanded_since(&self, start: usize) -> String {
        self.tokens.spelling(start, |name| {
            let Meaning::Constant { value, decimals } = self.names.find(name)? else {
                return None;
            };
            let text = short_decimal(value, decimals);
            Some(if value < 0 { format!("({text})") } else { text })
        })
    }

    /// Operands joined by operators that bind at least as tightly as `level`.
    pub(super) fn expression(&mut self, level: u8) -> Parsed<Typed> {
        self.deepen()?;
        let mut left = self.operand()?;
        // In `a < b < c`, the operand that the next comparison shares with the last.
        let mut shared: Option<Typed> = None;
        while let Some((operator, binding)) = operator(self.tokens.peek().text)
            && binding >= level
        {
            self.tokens.advance();
            let right = self.expression(if binding == POWER { POWER } else { binding + 1 })?;
            let next_shared = (binding == COMPARISON).then(|| right.clone());
            left = match shared.filter(|_| binding == COMPARISON) {
                Some(middle) => {
                    let link = combine(&self.names, operator, middle, right)?;
                    combine(&self.names, Operator::And, left, link)?
                }
                None => combine(&self.names, operator, left, right)?,
            };
            shared = next_shared;
        }
        self.nesting -= 1;
        Ok(left)
    }

    pub(super) fn deepen(&mut self) -> Parsed<()> {
        self.nesting += 1;
        if self.nesting > MAX_NESTING || self.tokens.position - self.formula_start > MAX_TOKENS {
            return Err(self.tokens.error(format!(
                "a formula may have {MAX_TOKENS} tokens and nest {MAX_NESTING} deep, and no more"
            )));
        }
        Ok(())
    }

    fn operand(&mut self) -> Parsed<Typed> {
        let token = self.tokens.advance();
        let term = match (&token.lexeme, token.text) {
            (&Lexeme::Number { value, decimals }, _) => {
                Term::Number(Expr::Literal(value), decimals)
            }
            (Lexeme::Text(text), _) => {
                Term::Word(Word::Literal(text.bytes().map(Int::from).collect()))
            }
            (_, "-") => {
                let zero = Term::Number(Expr::Literal(0), 0).at(token.offset);
                let operand = self.expression(POWER)?;
                return combine(&self.names, Operator::Subtract, zero, operand);
            }
            (_, "not") => {
                let inner = self.expression(COMPARISON)?.into_condition()?;
                Term::Condition(Expr::Not(Box::new(inner)))
            }
            (_, "(") => {
                let inner = self.expression(OR)?;
                return self.tokens.expect(")").map(|()| inner);
            }
            _ if !token.is_name() => {
                self.tokens.position -= 1;
                return Err(self.tokens.unexpected("a number or a name"));
            }
            _ if self.tokens.eat("(") => self.call(&token)?,
            (_, "answer") if let Some(answer) = &self.answer => Term::Answer(answer.clone()),
            _ if let Some(bound) = self.extreme_of_setting(token.text) => bound,
            _ => self.reference(&token)?,
        };
        Ok(term.at(token.offset))
    }

    /// `min` or `max`, in a recipe.
    fn extreme_of_setting(&self, name: &str) -> Option<Term> {
        let (slots, decimals) = self.extremes?;
        let end = ["min", "max"].iter().position(|&word| word == name)?;
        Some(Term::Number(Expr::Number(slots[end]), decimals))
    }

    /// A name with its indices.
    fn reference(&mut self, name: &Token<'a>) -> Parsed<Term> {
        let meaning = self.names.look_up(name)?;
        if self.tokens.peek().text == ".total" {
            return Err(name.error(format!(
                "a total can only be given a fixed limit, in a subtask: `{}.total <= 1000`",
                name.text
            )));
        }
        let indices = self.indices()?;
        self.indexed(name, meaning, indices)
    }

    /// What a name with this meaning stands for, given its indices.
    pub(super) fn indexed(
        &mut self,
        name: &Token<'a>,
        meaning: Meaning,
        indices: Vec<Expr>,
    ) -> Parsed<Term> {
        let refuse = |problem: &str| Err(name.error(format!("`{}` {problem}", name.text)));
        Ok(match meaning {
            Meaning::Table => return refuse("is not a number"),
            Meaning::InRow(Value { word: true, .. }) => {
                return refuse("offers only `len` within its row");
            }
            Meaning::Value(value) | Meaning::InRow(value) => self.element(name, value, indices)?,
            _ if !indices.is_empty() => return refuse("takes no index here"),
            Meaning::Constant { value, decimals } => Term::Number(Expr::Literal(value), decimals),
            Meaning::State { slot, decimals } => Term::Number(Expr::Number(slot), decimals),
            Meaning::Counter { depth } => Term::Number(Expr::Counter(depth), 0),
            Meaning::Choice(slot) => Term::Tag(slot),
        })
    }

    pub(super) fn indices(&mut self) -> Parsed<Vec<Expr>> {
        let mut indices = Vec::new();
        while self.tokens.eat("[") {
            indices.push(self.expression(SUM)?.scaled(0)?);
            self.tokens.expect("]")?;
        }
        Ok(indices)
    }

    /// A number, a letter or a whole word out of `value`.
    fn element(&mut self, name: &Token<'a>, value: Value, mut indices: Vec<Expr>) -> Parsed<Term> {
        let Value {
            slot,
            decimals,
            word,
            dimensions,
        } = value;
        if word && indices.len() == dimensions {
            self.names.indexed[slot] = true;
            let word = indices
                .pop()
                .map_or(Word::Single(slot), |index| Word::Element(slot, index));
            return Ok(Term::Word(word));
        }
        check_indices(name, &indices, dimensions + usize::from(word))?;
        if indices.is_empty() {
            return Ok(Term::Number(Expr::Number(slot), decimals));
        }
        self.names.indexed[slot] = true;
        Ok(Term::Number(Expr::Element(slot, indices), decimals))
    }
}

pub(super) fn check_indices(name: &Token<'_>, indices: &[Expr], wanted: usize) -> Parsed<()> {
    let problem = match wanted {
        _ if indices.len() == wanted => return Ok(()),
        0 => "takes no index here",
        1 => "needs one index here, as in `all(i in 0..N-1: a[i] > 0)`",
        _ => "needs two indices here",
    };
    Err(name.error(format!("`{}` {problem}", name.text)))
}
