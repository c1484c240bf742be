//! Formulas as C++ expressions over the validator's checked `Int`.

use super::literal::{number_literal, string_literal};
use super::writer::Writer;
use crate::format::{Expr, Fold, Function, Item, Operator, Property, Slot, Word};
use crate::value::word_bytes;

/// How tightly an expression binds, loosest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Atom,
}

enum CppOperator {
    Infix(&'static str, Binding),
    Function(&'static str),
}

fn cpp_operator(operator: Operator) -> CppOperator {
    use CppOperator::{Function, Infix};
    match operator {
        Operator::Add => Infix("+", Binding::Sum),
        Operator::Subtract => Infix("-", Binding::Sum),
        Operator::Multiply => Infix("*", Binding::Product),
        Operator::Divide => Infix("/", Binding::Product),
        Operator::Remainder => Infix("%", Binding::Product),
        Operator::Power => Function("power"),
        Operator::Min => Function("smaller"),
        Operator::Max => Function("larger"),
        Operator::Less => Infix("<", Binding::Comparison),
        Operator::LessOrEqual => Infix("<=", Binding::Comparison),
        Operator::Greater => Infix(">", Binding::Comparison),
        Operator::GreaterOrEqual => Infix(">=", Binding::Comparison),
        Operator::Equal => Infix("==", Binding::Comparison),
        Operator::NotEqual => Infix("!=", Binding::Comparison),
        Operator::And => Infix("&&", Binding::And),
        Operator::Or => Infix("||", Binding::Or),
    }
}

fn binding(expr: &Expr) -> Binding {
    match expr {
        Expr::Binary(operator, ..)
            if let CppOperator::Infix(_, binding) = cpp_operator(*operator) =>
        {
            binding
        }
        Expr::SameWord(_) => Binding::Comparison,
        _ => Binding::Atom,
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
            Expr::Not(inner) => format!("!{}", self.operand(inner, binding(inner) < Binding::Atom)),
            Expr::Abs(inner) => format!("absolute({})", self.translate(inner)),
            Expr::Fold {
                fold,
                counter,
                parts,
            } => self.fold(*fold, counter, parts),
            Expr::Call(function, arguments) => {
                if *function == Function::IsPrime {
                    self.libraries.add_property(Property::Prime);
                }
                let arguments: Vec<_> = arguments.iter().map(|part| self.translate(part)).collect();
                format!("{}({})", function.name(), arguments.join(", "))
            }
            Expr::SameWord(words) => words.each_ref().map(|word| self.word(word)).join(" == "),
        }
    }

    fn is_word(&self, slot: Slot) -> bool {
        self.format
            .variable(slot)
            .is_some_and(|variable| variable.kind.is_word())
    }

    /// The number that `slot` took last.
    fn latest(&mut self, slot: Slot) -> String {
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
        let (sign, own) = match cpp_operator(operator) {
            CppOperator::Function(name) => {
                let [left, right] = [left, right].map(|side| self.translate(side));
                return format!("{name}({left}, {right})");
            }
            CppOperator::Infix(sign, own) => (sign, own),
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

    fn fold(&mut self, fold: Fold, counter: &str, [first, last, body]: &[Expr; 3]) -> String {
        let function = match fold {
            Fold::All => "for_all",
            Fold::Any => "for_any",
            Fold::Sum => "sum_of",
            Fold::Min => "min_of",
            Fold::Max => "max_of",
        };
        self.libraries.folds = true;
        let [first, last] = [first, last].map(|end| self.translate(end));
        let counter = self.identifiers.of(counter);
        self.counters.push(counter.clone());
        let body = self.translate(body).replace('\n', "\n    ");
        self.counters.pop();
        format!("{function}({first}, {last}, [&](Int {counter}) {{\n    return {body};\n}})")
    }
}
