//! Formulas as C++ expressions over the validator's checked `Int`.

use super::literal::{number_literal, string_literal};
use super::writer::Writer;
use crate::format::{Expr, Function, Item, Operand, Operator, Property, Slot, Word};
use crate::formula::{Binding, Tally};
use crate::value::word_bytes;
use itertools::Itertools;

/// C++ has the precedence of a format, but a power is a call.
fn binding(expr: &Expr) -> Binding {
    match expr {
        Expr::Binary(operator, ..) if *operator != Operator::Power => operator.notation().1,
        Expr::SameWord(_) => Binding::Comparison,
        _ => Binding::Operand,
    }
}

impl Writer<'_> {
    pub(super) fn translate(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Literal(value) => number_literal(*value),
            Expr::Counter(depth) => self.counters[*depth].clone(),
            Expr::Number(slot) => self.latest(*slot),
            Expr::Element(slot, indices) => self.element(*slot, indices),
            Expr::Length(slot, index) => format!("len({})", self.element(*slot, [&**index])),
            Expr::Binary(operator, left, right) => self.binary(*operator, left, right),
            Expr::Not(inner) => format!(
                "!{}",
                self.operand(inner, binding(inner) < Binding::Operand)
            ),
            Expr::Abs(inner) => format!("absolute({})", self.translate(inner)),
            _ if let Some(tally) = Tally::of(expr, self.counters.len()) => self.tally(expr, &tally),
            Expr::Fold(fold, counter, parts) => self.fold(expr, *fold, counter, parts),
            Expr::Call(function, arguments) => {
                if *function == Function::IsPrime {
                    self.libraries.add_property(Property::Prime);
                }
                format!("{function}({})", self.arguments(arguments))
            }
            Expr::SameWord(words) => words.each_ref().map(|word| self.word(word)).join(" == "),
            Expr::Has(slot, operands) => {
                format!("{}.has({})", self.name(*slot), self.operands(operands))
            }
        }
    }

    /// The expressions with commas between them.
    pub(super) fn arguments<'e>(&mut self, parts: impl IntoIterator<Item = &'e Expr>) -> String {
        parts.into_iter().map(|it| self.translate(it)).join(", ")
    }

    /// The parts of an element of a collection, with commas between them.
    pub(super) fn operands(&mut self, operands: &[Operand]) -> String {
        let translate = |operand: &Operand| match operand {
            Operand::Number(number) => self.translate(number),
            Operand::Word(word) => self.word(word),
        };
        operands.iter().map(translate).join(", ")
    }

    fn is_word(&self, slot: Slot) -> bool {
        let variable = self.format.variable(slot);
        variable.is_some_and(|variable| variable.kind.is_word())
    }

    /// The number that `slot` took last.
    pub(super) fn latest(&mut self, slot: Slot) -> String {
        if self.format.is_collection(slot) {
            return self.name(slot) + ".size";
        }
        let is_column = self.format.items().iter().any(|item| match item {
            Item::Table(table) => table.columns.iter().any(|column| column.slot == slot),
            _ => false,
        });
        let value = self.name(slot) + if is_column { ".last()" } else { "" };
        if self.is_word(slot) {
            format!("len({value})")
        } else {
            value
        }
    }

    fn element<'e>(&mut self, slot: Slot, indices: impl IntoIterator<Item = &'e Expr>) -> String {
        let mut text = self.name(slot);
        for index in indices {
            text += &format!("[{}]", self.translate(index));
        }
        text
    }

    fn word(&mut self, word: &Word) -> String {
        match word {
            Word::Literal(letters) => format!("Word{{{}}}", string_literal(word_bytes(letters))),
            Word::Single(slot) => self.name(*slot),
            Word::Element(slot, index) => self.element(*slot, [index]),
        }
    }

    fn operand(&mut self, expr: &Expr, bracketed: bool) -> String {
        let text = self.translate(expr);
        if bracketed { format!("({text})") } else { text }
    }

    fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr) -> String {
        let (sign, own) = operator.notation();
        let sign = match operator {
            Operator::Power => return format!("power({})", self.arguments([left, right])),
            Operator::Min => return format!("smaller({})", self.arguments([left, right])),
            Operator::Max => return format!("larger({})", self.arguments([left, right])),
            Operator::And => "&&",
            Operator::Or => "||",
            _ => sign,
        };
        // Compilers ask for brackets around `&&` inside `||`.
        let unclear = |side| own == Binding::Or && binding(side) == Binding::And;
        let left_text = match (left, right) {
            (Expr::Literal(value), Expr::Literal(_)) => format!("Int({})", number_literal(*value)),
            _ => self.operand(left, binding(left) < own || unclear(left)),
        };
        let right_text = match (left, right) {
            (Expr::Element(slot, _), &Expr::Literal(code @ 32..=126)) if self.is_word(*slot) => {
                format!("'{}'", char::from(code as u8).escape_default())
            }
            _ => self.operand(right, binding(right) <= own || unclear(right)),
        };
        format!("{left_text} {sign} {right_text}")
    }
}
