//! Weaves a subtask's constraints into a format while it is being parsed, where their names are in scope.

use super::expression::operator;
use super::lexer::Tokens;
use super::{Mistake, Parsed, Parser};
use crate::diagnostic::Diagnostic;
use crate::tree::{Expr, Formula, Operator, Require, Variable};

pub(super) struct Constraint<'a> {
    text: &'a str,
    tokens: Tokens<'a>,
    narrowed: bool,
    required: bool,
    /// The failed attempt that got furthest.
    mistake: Option<Mistake>,
}

impl<'a> Constraint<'a> {
    pub(super) fn new(text: &'a str) -> Result<Self, Diagnostic> {
        let tokens = Tokens::new(text)
            .map_err(|mistake| Diagnostic::at(text, mistake.offset, mistake.message))?;
        if tokens.ahead(1).text == "=" {
            return Err(Diagnostic::at(
                text,
                tokens.ahead(1).offset,
                "equality is written `==`",
            ));
        }
        Ok(Self {
            text,
            tokens,
            narrowed: false,
            required: false,
            mistake: None,
        })
    }

    pub(super) fn finish(self) -> Result<(), Diagnostic> {
        match self.mistake {
            _ if self.narrowed || self.required => Ok(()),
            Some(mistake) => Err(Diagnostic::at(self.text, mistake.offset, mistake.message)),
            None => Err(Diagnostic::at(self.text, 0, "this mentions no variable")),
        }
    }
}

fn tighten(bound: &mut Formula, operator: Operator, limit: Formula) {
    let expr = Expr::binary(operator, bound.expr.clone(), limit.expr.clone());
    if expr == limit.expr {
        *bound = limit;
    } else if expr != bound.expr {
        let function = if operator == Operator::Min {
            "min"
        } else {
            "max"
        };
        *bound = Formula {
            expr,
            text: format!("{function}({}, {})", bound.text, limit.text),
        };
    }
}

impl<'a> Parser<'a> {
    /// Runs `parse` on the tokens of one constraint, which it must use up.
    fn attempt<T>(
        &mut self,
        index: usize,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let format_tokens =
            std::mem::replace(&mut self.tokens, self.constraints[index].tokens.clone());
        let visible = self.visible.len();
        let result = parse(self).and_then(|parsed| {
            if self.tokens.at_end() {
                Ok(parsed)
            } else {
                Err(self.tokens.unexpected("the end"))
            }
        });
        self.visible.truncate(visible);
        self.tokens = format_tokens;
        result
    }

    /// Applies the constraints that are plain bounds on `variable`.
    pub(super) fn narrow(&mut self, variable: &mut Variable) {
        for index in 0..self.constraints.len() {
            if let Ok((low, high)) = self.attempt(index, |parser| parser.bounds_on(variable)) {
                low.into_iter()
                    .for_each(|low| tighten(&mut variable.low, Operator::Max, low));
                high.into_iter()
                    .for_each(|high| tighten(&mut variable.high, Operator::Min, high));
                self.constraints[index].narrowed = true;
            }
        }
    }

    /// `x in 1..9`, `x <= 9`, `x == 9` or `1 <= x < 9`, with `len(x)` for a word.
    fn bounds_on(&mut self, variable: &Variable) -> Parsed<(Option<Formula>, Option<Formula>)> {
        let decimals = variable.kind.decimals();
        let step = |formula: Formula, by| {
            let expr = Expr::binary(Operator::Add, formula.expr, Expr::Literal(by));
            let text = if let Expr::Literal(value) = expr {
                variable.show(value)
            } else {
                format!("{}{by:+}", formula.text)
            };
            Formula { expr, text }
        };
        let subject = match variable.kind.alphabet() {
            Some(_) => vec!["len", "(", &variable.name, ")"],
            None => vec![variable.name.as_str()],
        };
        let mut low = None;
        if self.tokens.peek().text != subject[0] {
            let bound = self.scaled_number(decimals)?;
            low = Some(if self.tokens.eat("<") {
                step(bound, 1)
            } else {
                self.tokens.expect("<=").map(|()| bound)?
            });
        }
        subject
            .into_iter()
            .try_for_each(|text| self.tokens.expect(text))?;
        if self.tokens.at_end() && low.is_some() {
            return Ok((low, None));
        }
        let relation = self.tokens.advance().text;
        let bound = self.scaled_number(decimals)?;
        Ok(
            match (operator(relation).map(|(operator, _)| operator), low) {
                (Some(Operator::LessOrEqual), low) => (low, Some(bound)),
                (Some(Operator::Less), low) => (low, Some(step(bound, -1))),
                (Some(Operator::GreaterOrEqual), None) => (Some(bound), None),
                (Some(Operator::Greater), None) => (Some(step(bound, 1)), None),
                (Some(Operator::Equal), None) => (Some(bound.clone()), Some(bound)),
                (None, None) if relation == "in" && self.tokens.eat("..") => {
                    (Some(bound), Some(self.scaled_number(decimals)?))
                }
                _ => return Err(self.tokens.unexpected("a plain bound")),
            },
        )
    }

    /// Ends the scope that began with `outer` names visible. Returns the constraints that speak of its own names.
    pub(super) fn close_scope(&mut self, outer: usize) -> Vec<Require> {
        let mut requires = Vec::new();
        for index in 0..self.constraints.len() {
            if self.constraints[index].narrowed {
                continue;
            }
            let outcome = self.attempt(index, Self::condition);
            let constraint = &mut self.constraints[index];
            let words = || {
                constraint
                    .text
                    .split(|c: char| !c.is_alphanumeric() && c != '_')
            };
            match outcome {
                Ok(condition)
                    if self.visible[outer..]
                        .iter()
                        .any(|(name, _)| words().any(|word| word == *name)) =>
                {
                    constraint.required = true;
                    requires.push(Require {
                        message: format!("`{}` does not hold", condition.text),
                        condition,
                    });
                }
                Err(mistake)
                    if constraint
                        .mistake
                        .as_ref()
                        .is_none_or(|best| best.offset < mistake.offset) =>
                {
                    constraint.mistake = Some(mistake);
                }
                _ => {}
            }
        }
        self.visible.truncate(outer);
        requires
    }
}
