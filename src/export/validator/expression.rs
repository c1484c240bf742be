//! Formulas as C++ expressions over the validator's checked `Int`.

use super::identifiers::Identifiers;
use casewright_validators::tree::{Expr, Fold, Item, Operator, Slot};
use casewright_validators::{Format, Int};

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

enum Spelling {
    Infix(&'static str, Binding),
    Function(&'static str),
}

fn spelling(operator: Operator) -> Spelling {
    use Spelling::{Function, Infix};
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
        Expr::Binary(operator, ..) if let Spelling::Infix(_, binding) = spelling(*operator) => {
            binding
        }
        _ => Binding::Atom,
    }
}

pub(super) fn has_fold(expr: &Expr) -> bool {
    match expr {
        Expr::Literal(_) | Expr::Number(_) | Expr::Counter(_) => false,
        Expr::Element(_, indices) => indices.iter().any(has_fold),
        Expr::Length(_, inner) | Expr::Not(inner) | Expr::Abs(inner) => has_fold(inner),
        Expr::Binary(_, left, right) => has_fold(left) || has_fold(right),
        Expr::Fold { .. } => true,
    }
}

fn literal(value: Int) -> String {
    let (sign, digits) = (
        if value < 0 { "-" } else { "" },
        value.unsigned_abs().to_string(),
    );
    match digits.len() {
        ..=5 => value.to_string(),
        19.. => format!("{sign}from_digits(\"{digits}\")"),
        _ => {
            let thousands: Vec<_> = digits
                .as_bytes()
                .rchunks(3)
                .rev()
                .map(String::from_utf8_lossy)
                .collect();
            format!("{sign}{}", thousands.join("'"))
        }
    }
}

pub(super) struct Translator<'a> {
    format: &'a Format,
    pub(super) identifiers: &'a mut Identifiers,
    words: Vec<Slot>,
    columns: Vec<Slot>,
    /// Those of the enclosing folds, the outermost first.
    counters: Vec<String>,
    pub(super) has_folds: bool,
}

impl<'a> Translator<'a> {
    pub(super) fn new(format: &'a Format, identifiers: &'a mut Identifiers) -> Self {
        let words = format
            .variables()
            .into_iter()
            .filter(|variable| variable.kind.alphabet().is_some());
        let tables = format
            .items()
            .into_iter()
            .filter(|item| matches!(item, Item::Table(_)));
        Self {
            format,
            identifiers,
            words: words.map(|variable| variable.slot).collect(),
            columns: tables
                .flat_map(Item::variables)
                .map(|column| column.slot)
                .collect(),
            counters: Vec::new(),
            has_folds: false,
        }
    }

    pub(super) fn name(&mut self, slot: Slot) -> String {
        self.identifiers.of(&self.format.names[slot])
    }

    pub(super) fn translate(&mut self, expr: &Expr) -> String {
        match expr {
            Expr::Literal(value) => literal(*value),
            Expr::Counter(depth) => self.counters[*depth].clone(),
            Expr::Number(slot) => {
                let value = self.name(*slot)
                    + if self.columns.contains(slot) {
                        ".last()"
                    } else {
                        ""
                    };
                if self.words.contains(slot) {
                    format!("len({value})")
                } else {
                    value
                }
            }
            Expr::Element(slot, indices) => indices.iter().fold(self.name(*slot), |list, index| {
                format!("{list}[{}]", self.translate(index))
            }),
            Expr::Length(slot, index) => {
                format!("len({}[{}])", self.name(*slot), self.translate(index))
            }
            Expr::Binary(operator, left, right) => self.binary(*operator, left, right),
            Expr::Not(inner) => format!("!{}", self.operand(inner, binding(inner) < Binding::Atom)),
            Expr::Abs(inner) => format!("absolute({})", self.translate(inner)),
            Expr::Fold {
                fold,
                counter,
                parts,
            } => self.fold(*fold, counter, parts),
        }
    }

    fn operand(&mut self, expr: &Expr, bracketed: bool) -> String {
        if bracketed {
            format!("({})", self.translate(expr))
        } else {
            self.translate(expr)
        }
    }

    fn binary(&mut self, operator: Operator, left: &Expr, right: &Expr) -> String {
        let (sign, own) = match spelling(operator) {
            Spelling::Function(name) => {
                return format!(
                    "{name}({}, {})",
                    self.translate(left),
                    self.translate(right)
                );
            }
            Spelling::Infix(sign, own) => (sign, own),
        };
        // Compilers ask for brackets around `&&` inside `||`.
        let unclear = |side| own == Binding::Or && binding(side) == Binding::And;
        let left_text = match (left, right) {
            (Expr::Literal(value), Expr::Literal(_)) => format!("Int({})", literal(*value)),
            _ => self.operand(left, binding(left) < own || unclear(left)),
        };
        let right_text = match (left, right) {
            (Expr::Element(slot, _), &Expr::Literal(code @ 33..=126))
                if self.words.contains(slot) =>
            {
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
        let (first, last, counter) = (
            self.translate(first),
            self.translate(last),
            self.identifiers.of(counter),
        );
        self.has_folds = true;
        self.counters.push(counter.clone());
        let body = self.translate(body).replace('\n', "\n    ");
        self.counters.pop();
        format!("{function}({first}, {last}, [&](Int {counter}) {{\n    return {body};\n}})")
    }
}
