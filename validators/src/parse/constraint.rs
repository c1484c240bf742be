//! Weaves a subtask's constraints into a format while it is parsed, where their names are in scope.

use super::error::Parsed;
use super::lexer::Tokens;
use super::parser::{Constraint, Parser};
use crate::diagnostic::Diagnostic;
use crate::format::{
    Choose, Expr, Formula, Item, Kind, Operator, Require, Restriction, Slot, Variable,
};
use crate::formula::{Evaluator, Spelling};
use crate::value::Int;

/// What a constraint says about one variable alone.
enum Narrowing {
    Bounds(Option<Formula>, Option<Formula>),
    Total(Formula),
    Words(Vec<String>),
}

impl Narrowing {
    fn of(&self, slot: Slot) -> Restriction {
        let expr = |bound: &Option<Formula>| bound.as_ref().map(|bound| bound.expr.clone());
        match self {
            Self::Bounds(low, high) => Restriction::Bounds(slot, expr(low), expr(high)),
            Self::Total(limit) => Restriction::Total(slot, limit.expr.clone()),
            Self::Words(words) => Restriction::Words(slot, words.clone()),
        }
    }
}

impl<'a> Constraint<'a> {
    pub(super) fn new(text: &'a str, tokens: Tokens<'a>) -> Result<Self, Diagnostic> {
        if tokens.ahead(1).text == "=" {
            return Err(tokens
                .ahead(1)
                .error("equality is written `==`")
                .within(text));
        }
        Ok(Self {
            text,
            tokens,
            restriction: None,
            absorbed: false,
            required: false,
            error: None,
        })
    }

    pub(super) fn check(&mut self) -> Result<(), Diagnostic> {
        match self.error.take() {
            _ if self.absorbed || self.required => Ok(()),
            Some(error) => Err(error.within(self.text)),
            None => Err(Diagnostic::at(self.text, 0, "this mentions no variable")),
        }
    }

    fn mentions(&self, name: &str) -> bool {
        let texts = (0..).map(|distance| self.tokens.ahead(distance).text);
        texts
            .take_while(|text| !text.is_empty())
            .any(|text| text == name)
    }
}

pub(super) fn tighten(bound: &mut Formula, operator: Operator, limit: Formula) {
    let expr = Expr::binary(operator, bound.expr.clone(), limit.expr.clone());
    if expr == limit.expr {
        *bound = limit;
    } else if expr != bound.expr {
        let function = if operator == Operator::Min {
            "min"
        } else {
            "max"
        };
        let join = |[own, other]: [&str; 2]| format!("{function}({own}, {other})");
        *bound = Spelling::from_parts([bound, &limit], join).of(expr);
    }
}

/// The next value of `variable` above or below a strict bound.
fn step(variable: &Variable, bound: Formula, by: Int) -> Formula {
    match Expr::binary(Operator::Add, bound.expr.clone(), Expr::Literal(by)) {
        Expr::Literal(value) => Formula::new(Expr::Literal(value), variable.show(value)),
        expr => {
            let sign = if by < 0 { '-' } else { '+' };
            let join = |[bound]: [&str; 1]| format!("{bound}{sign}{}", variable.show(1));
            Spelling::from_parts([&bound], join).of(expr)
        }
    }
}

impl Parser<'_> {
    fn attempt<T>(
        &mut self,
        index: usize,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        self.aside(self.constraints[index].tokens.clone(), parse)
    }

    /// Applies the constraints that are plain limits on `variable`.
    pub(super) fn narrow(&mut self, variable: &mut Variable) {
        for index in 0..self.constraints.len() {
            let Ok(narrowing) = self.attempt(index, |parser| parser.narrowing(variable)) else {
                continue;
            };
            let constraint = &mut self.constraints[index];
            constraint.absorbed = true;
            constraint
                .restriction
                .get_or_insert(narrowing.of(variable.slot));
            match narrowing {
                Narrowing::Bounds(low, high) => {
                    if let Some(low) = low {
                        tighten(&mut variable.low, Operator::Max, low);
                    }
                    if let Some(high) = high {
                        tighten(&mut variable.high, Operator::Min, high);
                    }
                }
                Narrowing::Total(limit) => {
                    tighten(
                        variable.total.get_or_insert(limit.clone()),
                        Operator::Min,
                        limit,
                    );
                }
                Narrowing::Words(words) => variable.kind = Kind::OneOf(words),
            }
        }
    }

    fn narrowing(&mut self, variable: &Variable) -> Parsed<Narrowing> {
        if self.tokens.peek().text != variable.name {
            return self.bounds_on(variable);
        }
        match (&variable.kind, self.tokens.ahead(1).text) {
            (_, ".total") => self.total_of(variable),
            (Kind::OneOf(words), relation @ ("==" | "!=")) => {
                self.tokens.position += 2;
                let word = self.tokens.text("a word in quotes")?;
                let mut kept = words.clone();
                kept.retain(|other| (*other == word) == (relation == "=="));
                if kept.is_empty() || !words.contains(&word) {
                    return Err(self.tokens.unexpected("one of several words"));
                }
                Ok(Narrowing::Words(kept))
            }
            _ => self.bounds_on(variable),
        }
    }

    /// `x.total <= 9` or `x.total < 9`.
    fn total_of(&mut self, variable: &Variable) -> Parsed<Narrowing> {
        self.tokens.position += 2;
        let relation = self.tokens.advance().text;
        let limit = self.scaled_number(variable.kind.decimals())?;
        match (relation, limit.fixed()) {
            ("<=", Some(_)) => Ok(Narrowing::Total(limit)),
            ("<", Some(_)) => Ok(Narrowing::Total(step(variable, limit, -1))),
            _ => Err(self.tokens.unexpected("a fixed limit")),
        }
    }

    /// `x in 1..9`, `x <= 9`, `x == 9` or `1 <= x < 9`, with `len(x)` for a word.
    fn bounds_on(&mut self, variable: &Variable) -> Parsed<Narrowing> {
        let decimals = variable.kind.decimals();
        let subject = if variable.kind.is_word() {
            vec!["len", "(", &variable.name, ")"]
        } else {
            vec![variable.name.as_str()]
        };
        let mut low = None;
        if self.tokens.peek().text != subject[0] {
            let bound = self.scaled_number(decimals)?;
            low = Some(match self.tokens.advance().text {
                "<" => step(variable, bound, 1),
                "<=" => bound,
                _ => return Err(self.tokens.unexpected("a plain bound")),
            });
        }
        for text in subject {
            self.tokens.expect(text)?;
        }
        if self.tokens.at_end() && low.is_some() {
            return Ok(Narrowing::Bounds(low, None));
        }
        let relation = self.tokens.advance().text;
        let bound = self.scaled_number(decimals)?;
        let (low, high) = match (relation, low) {
            ("<=", low) => (low, Some(bound)),
            ("<", low) => (low, Some(step(variable, bound, -1))),
            (">=", None) => (Some(bound), None),
            (">", None) => (Some(step(variable, bound, 1)), None),
            ("==", None) => (Some(bound.clone()), Some(bound)),
            ("in", None) if self.tokens.eat("..") => {
                (Some(bound), Some(self.scaled_number(decimals)?))
            }
            _ => return Err(self.tokens.unexpected("a plain bound")),
        };
        Ok(Narrowing::Bounds(low, high))
    }

    /// Applies the constraints that speak of nothing but the tag of `choose`.
    pub(super) fn exclude_arms(&mut self, choose: &mut Choose) {
        let reads_more = |part: &Expr| match part {
            Expr::Number(slot) => *slot != choose.slot,
            Expr::Literal(_) | Expr::Binary(..) | Expr::Not(_) => false,
            _ => true,
        };
        for index in 0..self.constraints.len() {
            let Ok(condition) = self.attempt(index, Self::condition) else {
                continue;
            };
            if !condition.expr.reads(choose.slot) || condition.expr.contains(&reads_more) {
                continue;
            }
            let mut allowed = Vec::new();
            let mut numbers = vec![0; choose.slot + 1];
            for (arm, number) in choose.arms.iter_mut().zip(0..) {
                numbers[choose.slot] = number;
                let value = Evaluator::new(&[], &numbers, &[], &[]).value(&condition.expr);
                let is_allowed = matches!(value, Ok(1));
                allowed.push(is_allowed);
                if !is_allowed {
                    arm.excluded_by
                        .get_or_insert_with(|| condition.text.clone());
                }
            }
            let constraint = &mut self.constraints[index];
            constraint.absorbed = true;
            constraint
                .restriction
                .get_or_insert(Restriction::Forms(choose.slot, allowed));
        }
    }

    /// Ends the scope that began with `outer` names visible. Returns the constraints that speak of
    /// its own names, each as a `require`.
    pub(super) fn close_scope(&mut self, outer: usize) -> Vec<Item> {
        let mut requires = Vec::new();
        for index in 0..self.constraints.len() {
            if self.constraints[index].absorbed {
                continue;
            }
            let outcome = self.attempt(index, Self::condition);
            let constraint = &mut self.constraints[index];
            let mut own_names = self.names.visible[outer..].iter().map(|(name, _)| name);
            let furthest = constraint.error.as_ref().map(|error| error.offset);
            match outcome {
                Ok(condition) if own_names.any(|name| constraint.mentions(name)) => {
                    constraint.required = true;
                    let restriction = Restriction::Condition(condition.expr.clone());
                    constraint.restriction.get_or_insert(restriction);
                    requires.push(Item::Require(Require::new(condition)));
                }
                Err(error) if Some(error.offset) > furthest => constraint.error = Some(error),
                _ => {}
            }
        }
        self.names.visible.truncate(outer);
        requires
    }
}
