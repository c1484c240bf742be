//! Expressions and tests, as formulas of a format.
//!
//! Checktestdata has integers of any size. So each number carries the range of its values, and one
//! that might leave the range of a formula, or have no value, is not translated.

use super::script::Tokens;
use casewright_validators::format::Operator;
use casewright_validators::{Int, Interval};
use std::collections::HashMap;

const LARGEST: Int = Int::pow(10, 35);

/// The operators on numbers, from the loosest level to the tightest.
const LEVELS: [&[(&str, Operator)]; 2] = [
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[
        ("*", Operator::Multiply),
        ("/", Operator::Divide),
        ("%", Operator::Remainder),
    ],
];
const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];

#[derive(Clone)]
pub(super) struct Number {
    pub(super) text: String,
    pub(super) range: Interval,
}

/// What a variable of the script stands for at one place.
#[derive(Clone)]
pub(super) enum Meaning {
    Number(Number),
    /// A `var`, which `set` changes.
    State(Number),
    /// The length of a word.
    Word(Number),
    /// The element of an array at this variable of the script.
    Element(String, Number),
}

pub(super) type Scope<'a> = HashMap<&'a str, Meaning>;

pub(super) fn number(rest: Tokens<'_>, scope: &Scope<'_>) -> Option<Number> {
    let mut parser = Parser { rest, scope };
    let number = parser.number(0)?;
    parser.rest.is_empty().then_some(number)
}

pub(super) fn condition(rest: Tokens<'_>, scope: &Scope<'_>) -> Option<String> {
    let mut parser = Parser { rest, scope };
    let condition = parser.condition()?;
    parser.rest.is_empty().then_some(condition)
}

struct Parser<'a> {
    rest: Tokens<'a>,
    scope: &'a Scope<'a>,
}

impl<'a> Parser<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.rest.split_off_first().copied()
    }

    fn take(&mut self, token: &'a str) -> Option<()> {
        self.rest = self.rest.strip_prefix(&[token])?;
        Some(())
    }

    /// The implementations rank `&&` and `||` differently, so only brackets may mix them.
    fn condition(&mut self) -> Option<String> {
        let mut parts = vec![self.test()?];
        let (joint, word) = match self.rest.first() {
            Some(&"||") => ("||", " or "),
            _ => ("&&", " and "),
        };
        while self.take(joint).is_some() {
            parts.push(self.test()?);
        }
        Some(parts.join(word))
    }

    fn test(&mut self) -> Option<String> {
        let start = self.rest;
        if let Some(comparison) = self.comparison() {
            return Some(comparison);
        }
        self.rest = start;
        let negation = self.take("!").map_or("", |()| "not ");
        self.take("(")?;
        let inner = self.condition()?;
        self.take(")")?;
        Some(format!("{negation}({inner})"))
    }

    fn comparison(&mut self) -> Option<String> {
        let left = self.number(0)?.text;
        let sign = self.next().filter(|sign| COMPARISONS.contains(sign))?;
        Some(format!("{left} {sign} {}", self.number(0)?.text))
    }

    fn number(&mut self, level: usize) -> Option<Number> {
        let Some(operators) = LEVELS.get(level) else {
            return self.factor();
        };
        let mut left = self.number(level + 1)?;
        while let Some(&(sign, operator)) = operators.iter().find(|it| self.take(it.0).is_some()) {
            let right = self.number(level + 1)?;
            if matches!(operator, Operator::Divide | Operator::Remainder) && right.range.contains(0)
            {
                return None;
            }
            let range = Interval::apply(operator, left.range, right.range);
            left = bounded(format!("{} {sign} {}", left.text, right.text), range)?;
        }
        Some(left)
    }

    fn factor(&mut self) -> Option<Number> {
        if self.take("-").is_some() {
            let inner = self.factor()?;
            return bounded(format!("-{}", inner.text), inner.range.negated());
        }
        let base = self.value()?;
        if self.take("^").is_none() {
            return Some(base);
        }
        let exponent = self.value()?;
        if !(0..=100).contains(&exponent.range.only()?) {
            return None;
        }
        let range = Interval::apply(Operator::Power, base.range, exponent.range);
        bounded(format!("{}^{}", base.text, exponent.text), range)
    }

    fn value(&mut self) -> Option<Number> {
        let token = self.next()?;
        if token == "(" {
            let inner = self.number(0)?;
            self.take(")")?;
            return bounded(format!("({})", inner.text), inner.range);
        }
        if token == "STRLEN" {
            self.take("(")?;
            let Meaning::Word(length) = self.scope.get(self.next()?)? else {
                return None;
            };
            return self.take(")").map(|()| length.clone());
        }
        match self.scope.get(token) {
            Some(Meaning::Number(number) | Meaning::State(number)) => Some(number.clone()),
            Some(Meaning::Element(index, element)) => {
                self.rest = self.rest.strip_prefix(&["[", &**index, "]"])?;
                Some(element.clone())
            }
            // With a leading zero it would be a real.
            _ if token.len() > 1 && token.starts_with('0') => None,
            _ => bounded(token.into(), Interval::point(token.parse().ok()?)),
        }
    }
}

fn bounded(text: String, range: Interval) -> Option<Number> {
    let fits = !range.is_empty() && -LARGEST <= range.low && range.high <= LARGEST;
    fits.then_some(Number { text, range })
}
