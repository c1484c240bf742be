//! The functions and folds of formulas.

use super::lexer::{Parsed, Token};
use super::parser::Parser;
use super::typed::Term;
use crate::diagnostic::did_you_mean;
use crate::format::{Expr, Fold, Function, Operator};
use crate::formula::Binding;
use strum::VariantNames;

pub(super) const BUILT_IN: [&str; 10] = [
    "abs", "len", "has", "size", "min", "max", "sum", "count", "all", "any",
];

impl Parser<'_> {
    /// What follows `name(`.
    pub(super) fn call(&mut self, name: &Token<'_>) -> Parsed<Term> {
        let second = self.tokens.ahead(1).text;
        let list = self.names.list(self.tokens.peek().text);
        let term = match (name.text, name.text.parse()) {
            ("len", _) => {
                let word = self.tokens.name()?;
                self.names.word(&word)?;
                let indices = self.indices()?;
                self.names.length(&word, indices)?
            }
            ("has", _) => self.has()?,
            ("size", _) => self.names.size(&self.tokens.name()?)?,
            ("abs", _) => {
                let (inner, decimals) = self.expression(Binding::Sum)?.into_number()?;
                Term::Number(Expr::Abs(Box::new(inner)), decimals)
            }
            ("sum" | "min" | "max", Ok(fold)) if let (Some(list), ")") = (list, second) => {
                self.names.fold_list(fold, &self.tokens.advance(), list)?
            }
            ("min", _) if second != "in" => self.extreme(Operator::Min)?,
            ("max", _) if second != "in" => self.extreme(Operator::Max)?,
            ("count", _) => self.fold(Fold::Sum, name)?,
            (_, Ok(fold)) => self.fold(fold, name)?,
            _ if let Ok(function) = name.text.parse() => self.function(function)?,
            _ => {
                let known = BUILT_IN.iter().chain(Function::VARIANTS);
                let advice = did_you_mean(name.text, known.copied());
                return Err(name.error(format!("there is no function `{name}`{advice}")));
            }
        };
        self.tokens.expect(")").map(|()| term)
    }

    fn function(&mut self, function: Function) -> Parsed<Term> {
        let mut arguments = vec![self.integer()?];
        while arguments.len() < function.arity() {
            self.tokens.expect(",")?;
            arguments.push(self.integer()?);
        }
        Ok(Term::of_call(function, arguments))
    }

    /// The inside of `min(x, y, ...)`.
    fn extreme(&mut self, operator: Operator) -> Parsed<Term> {
        let mut result = self.expression(Binding::Sum)?;
        while self.tokens.eat(",") {
            let next = self.expression(Binding::Sum)?;
            result = self.names.combine(operator, result, next)?;
        }
        Ok(result.term)
    }

    /// `i in first..last, j in ...: body`, as one fold inside another.
    fn fold(&mut self, fold: Fold, function: &Token<'_>) -> Parsed<Term> {
        self.deepen()?;
        let counter = self.tokens.name()?;
        self.tokens.expect("in")?;
        let first = self.integer()?;
        self.tokens.expect("..")?;
        let last = self.integer()?;
        self.names.enter_fold(&counter)?;
        let body = if self.tokens.eat(",") {
            self.fold(fold, function)?.at(function.offset)
        } else {
            self.tokens.expect(":")?;
            match self.expression(Binding::Or)? {
                condition if function.text == "count" => condition.counted()?,
                body => body,
            }
        };
        self.names.visible.pop();
        self.nesting -= 1;
        body.folded(fold, counter.text, [first, last])
    }
}
