//! The functions and folds of formulas.

use super::error::Parsed;
use super::expression::{OR, SUM, check_indices};
use super::lexer::Token;
use super::names::{Meaning, Value};
use super::parser::Parser;
use super::typed::{Term, combine};
use crate::diagnostic::did_you_mean;
use crate::format::{Expr, Fold, Function, Operator};

const FOLDS: [&str; 6] = ["min", "max", "sum", "count", "all", "any"];

impl<'a> Parser<'a> {
    /// What follows `name(`.
    pub(super) fn call(&mut self, name: &Token<'a>) -> Parsed<Term> {
        let function = Function::ALL
            .into_iter()
            .find(|known| known.name() == name.text);
        let has_counter = self.tokens.ahead(1).text == "in";
        let term = match name.text {
            "len" => self.length()?,
            "abs" => {
                let (inner, decimals) = self.expression(SUM)?.into_number()?;
                Term::Number(Expr::Abs(Box::new(inner)), decimals)
            }
            "sum" if let Some(list) = self.whole_list() => self.fold_list(Fold::Sum, list)?,
            "min" if let Some(list) = self.whole_list() => self.fold_list(Fold::Min, list)?,
            "max" if let Some(list) = self.whole_list() => self.fold_list(Fold::Max, list)?,
            "min" if !has_counter => self.extreme(Operator::Min)?,
            "max" if !has_counter => self.extreme(Operator::Max)?,
            fold if FOLDS.contains(&fold) => self.fold(name)?,
            _ if let Some(function) = function => self.function(function)?,
            other => {
                let known = ["abs", "len"].into_iter().chain(FOLDS);
                let advice = did_you_mean(other, known.chain(Function::ALL.map(Function::name)));
                return Err(name.error(format!("there is no function `{other}`{advice}")));
            }
        };
        self.tokens.expect(")").map(|()| term)
    }

    fn length(&mut self) -> Parsed<Term> {
        let name = self.tokens.name()?;
        let (Meaning::Value(value @ Value { word: true, .. })
        | Meaning::InRow(value @ Value { word: true, .. })) = self.names.look_up(&name)?
        else {
            return Err(name.error(format!("`{}` is not a word, so it has no `len`", name.text)));
        };
        let mut indices = self.indices()?;
        check_indices(&name, &indices, value.dimensions)?;
        let Some(index) = indices.pop() else {
            return Ok(Term::Number(Expr::Number(value.slot), 0));
        };
        self.names.indexed[value.slot] = true;
        Ok(Term::Number(Expr::Length(value.slot, Box::new(index)), 0))
    }

    fn function(&mut self, function: Function) -> Parsed<Term> {
        let mut arguments = vec![self.expression(SUM)?.scaled(0)?];
        while arguments.len() < function.arity() {
            self.tokens.expect(",")?;
            arguments.push(self.expression(SUM)?.scaled(0)?);
        }
        let call = Expr::Call(function, arguments);
        Ok(if function.is_condition() {
            Term::Condition(call)
        } else {
            Term::Number(call, 0)
        })
    }

    /// The inside of `min(x, y, ...)`.
    fn extreme(&mut self, operator: Operator) -> Parsed<Term> {
        let mut result = self.expression(SUM)?;
        while self.tokens.eat(",") {
            let next = self.expression(SUM)?;
            result = combine(&self.names, operator, result, next)?;
        }
        Ok(result.term)
    }

    /// The array or column of numbers that is the only argument, as in `sum(a)`.
    fn whole_list(&self) -> Option<Value> {
        match self.names.find(self.tokens.peek().text)? {
            Meaning::Value(
                list @ Value {
                    word: false,
                    dimensions: 1,
                    ..
                },
            ) => (self.tokens.ahead(1).text == ")").then_some(list),
            _ => None,
        }
    }

    pub(super) fn fold_list(&mut self, fold: Fold, list: Value) -> Parsed<Term> {
        let name = self.tokens.advance();
        let span = &self.names.spans[&list.slot];
        let (first, length) = (span.first.expr.clone(), span.length.expr.clone());
        // The span is evaluated again, so it must come to the same and bring no counters along.
        let is_state = |slot| {
            let mut meanings = self.names.visible.iter().map(|(_, meaning)| meaning);
            meanings
                .any(|meaning| matches!(*meaning, Meaning::State { slot: own, .. } if own == slot))
        };
        let unsteady = |expr: &Expr| match *expr {
            Expr::Number(slot) => is_state(slot),
            Expr::Fold { .. } => true,
            _ => false,
        };
        if first.contains(&unsteady) || length.contains(&unsteady) {
            return Err(name.error(format!(
                "the length of `{0}` is computed, so write the indices out: `i in 0..N-1: {0}[i]`",
                name.text
            )));
        }
        let last = match &first {
            Expr::Literal(first) => {
                Expr::binary(Operator::Subtract, length, Expr::Literal(1 - first))
            }
            _ => {
                let end = Expr::binary(Operator::Add, first.clone(), length);
                Expr::binary(Operator::Subtract, end, Expr::Literal(1))
            }
        };
        self.names.indexed[list.slot] = true;
        let element = Expr::Element(list.slot, vec![Expr::Counter(self.names.fold_depth())]);
        let mut counter = String::from("i");
        while self.names.find(&counter).is_some() || self.names.of_slots.contains(&counter) {
            counter.push('i');
        }
        let parts = Box::new([first, last, element]);
        Ok(Term::Number(
            Expr::Fold {
                fold,
                counter,
                parts,
            },
            list.decimals,
        ))
    }

    /// `i in first..last, j in ...: body`, as one fold inside another.
    fn fold(&mut self, function: &Token<'a>) -> Parsed<Term> {
        self.deepen()?;
        let counter = self.tokens.name()?;
        self.tokens.expect("in")?;
        let first = self.expression(SUM)?.scaled(0)?;
        self.tokens.expect("..")?;
        let last = self.expression(SUM)?.scaled(0)?;
        let depth = self.names.fold_depth();
        self.names.declare(&counter, Meaning::Counter { depth })?;
        let nested = self.tokens.eat(",");
        let body = if nested {
            self.fold(function)?.at(function.offset)
        } else {
            self.tokens.expect(":")?;
            self.expression(OR)?
        };
        self.names.visible.pop();
        self.nesting -= 1;

        let build = |fold, body| Expr::Fold {
            fold,
            counter: counter.text.into(),
            parts: Box::new([first, last, body]),
        };
        let fold = match function.text {
            "all" => return Ok(Term::Condition(build(Fold::All, body.into_condition()?))),
            "any" => return Ok(Term::Condition(build(Fold::Any, body.into_condition()?))),
            "count" if !nested => {
                return Ok(Term::Number(build(Fold::Sum, body.into_condition()?), 0));
            }
            "min" => Fold::Min,
            "max" => Fold::Max,
            _ => Fold::Sum,
        };
        let (body, decimals) = body.into_number()?;
        Ok(Term::Number(build(fold, body), decimals))
    }
}
