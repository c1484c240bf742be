//! Sets a formula as mathematics, in TeX or in plain signs. The TeX needs no package.

use super::numbering::plus;
use super::{Entry, Prose, Shape};
use crate::format::{
    Constant, Expr, Fold, Formula, Function, Item, Operator, Slot, Variable, Word,
};
use crate::formula::Binding;
use crate::value::{Int, short_decimal, word_bytes};
use itertools::Itertools;

/// A formula that has been set, without dollar signs.
#[derive(Clone, Debug)]
pub struct Math {
    /// Such as `2 \cdot 10^5`.
    pub text: String,
    binding: Binding,
}

impl Math {
    fn new(text: String, binding: Binding) -> Self {
        Self { text, binding }
    }

    fn operand(text: String) -> Self {
        Self::new(text, Binding::Operand)
    }

    fn negative(&self) -> Self {
        Self::new(format!("-{}", self.within(Binding::Product)), Binding::Sum)
    }

    /// Its text, in brackets unless it holds together at least as tightly as `needed`.
    pub fn within(&self, needed: Binding) -> String {
        if self.binding < needed {
            format!("({})", self.text)
        } else {
            self.text.clone()
        }
    }
}

/// What the numbers of a formula stand for.
#[derive(Clone, Copy)]
pub(super) enum Unit {
    /// They are ten to this power times what is meant.
    Scaled(u32),
    Letter,
}

const WHOLE: Unit = Unit::Scaled(0);

impl Prose<'_> {
    /// A bound or the total of `variable`.
    pub fn bound(&self, variable: &Variable, bound: &Formula) -> Math {
        self.bound_of(self.entries[&variable.slot], &bound.expr)
    }

    /// The value of a `const`.
    pub fn constant(&self, constant: &Constant) -> Math {
        let unit = Unit::Scaled(constant.decimals);
        self.math(&constant.value.expr, unit)
    }

    pub(super) fn bound_of(&self, entry: Entry<'_>, bound: &Expr) -> Math {
        let mut inner = self.clone();
        if let Shape::List(span) = entry.shape {
            inner.element = Some(self.index_of(span));
        }
        let unit = Unit::Scaled(entry.variable.kind.decimals());
        inner.math(&self.renumbered(bound), unit)
    }

    /// A whole number that has been renumbered.
    pub(super) fn integer(&self, expr: &Expr) -> String {
        self.math(expr, WHOLE).text
    }

    /// The same within text.
    pub(super) fn number(&self, expr: &Expr) -> String {
        self.inline(&self.integer(expr))
    }

    /// The bare name of a slot, within text.
    pub(super) fn named(&self, slot: Slot) -> String {
        self.inline(&self.element(slot, &[]))
    }

    pub(super) fn sign(&self, tex: &'static str, plain: &'static str) -> &'static str {
        if self.is_plain { plain } else { tex }
    }

    pub(super) fn relation(&self, operator: Operator) -> &'static str {
        match operator {
            Operator::Less => "<",
            Operator::Greater => ">",
            Operator::LessOrEqual => self.sign(r"\le", "≤"),
            Operator::GreaterOrEqual => self.sign(r"\ge", "≥"),
            Operator::NotEqual => self.sign(r"\ne", "≠"),
            _ => "=",
        }
    }

    /// A name with its indices as a subscript. The digit of `x1` joins them.
    pub(super) fn name(&self, name: &str, indices: &[String]) -> String {
        let (letter, rest) = name.split_at(name.len().min(1));
        let digits = rest.strip_prefix('_').unwrap_or(rest);
        let is_numbered = !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit());
        let mut subscript = indices.to_vec();
        let stem = if self.is_plain || rest.is_empty() && letter != "_" {
            name.to_owned()
        } else if is_numbered && letter != "_" {
            subscript.insert(0, digits.into());
            letter.into()
        } else {
            format!(r"\mathit{{{}}}", name.replace('_', r"\_"))
        };
        stem + &self.script('_', &subscript.join(","))
    }

    fn script(&self, mark: char, text: &str) -> String {
        let text = text.replace(" + ", "+").replace(" - ", "-");
        let is_one_word = text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        match text.len() {
            0 => text,
            1 => format!("{mark}{text}"),
            _ if self.is_plain && is_one_word => format!("{mark}{text}"),
            _ if self.is_plain => format!("{mark}({text})"),
            _ => format!("{mark}{{{text}}}"),
        }
    }

    /// Any one value of a variable, such as `N`, `a_i` or `g_{i,j}`. In a grid of letters that is a row.
    pub(super) fn any_value(&self, entry: Entry<'_>) -> String {
        let indices = match entry.shape {
            Shape::Single | Shape::Count(_) => Vec::new(),
            Shape::List(span) => vec![self.index_of(span)],
            Shape::Grid(_) if entry.variable.kind.is_word() => vec![self.free_index(&[])],
            Shape::Grid(_) => self.cell_indices().into(),
        };
        let indices: Vec<_> = indices.iter().map(|it| self.name(it, &[])).collect();
        self.name(&entry.variable.name, &indices)
    }

    pub(super) fn cell_indices(&self) -> [String; 2] {
        let row = self.free_index(&[]);
        let column = self.free_index(&[&row]);
        [row, column]
    }

    /// What the bounds of a variable are on: its value, or the length of a word.
    pub(super) fn measure(&self, entry: Entry<'_>) -> String {
        let value = self.any_value(entry);
        if entry.variable.kind.is_word() {
            format!("|{value}|")
        } else {
            value
        }
    }

    /// Enters a fold. A counter keeps its name if that is one letter that is free.
    pub(super) fn enter(&self, counter: &str, first: &Expr) -> (String, Self) {
        let counters = self.counters.iter().map(|(name, _)| name);
        let in_use: Vec<_> = counters.chain(&self.element).map(String::as_str).collect();
        let name = if counter.len() == 1 && !in_use.contains(&counter) {
            counter.into()
        } else {
            self.free_index(&in_use)
        };
        let mut inner = self.clone();
        inner.counters.push((name.clone(), self.least(first)));
        (self.name(&name, &[]), inner)
    }

    pub(super) fn math(&self, expr: &Expr, unit: Unit) -> Math {
        let part = |expr| self.math(expr, unit);
        match expr {
            Expr::Literal(value) => self.literal(*value, unit),
            Expr::Binary(Operator::Subtract, zero, right) if **zero == Expr::Literal(0) => {
                part(right).negative()
            }
            Expr::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                let sign = if *operator == Operator::Add { '+' } else { '-' };
                let is_letter = self.is_letter(left);
                let unit = if is_letter { Unit::Letter } else { unit };
                let right = self.math(right, unit).within(Binding::Product);
                Math::new(format!("{} {sign} {right}", part(left).text), Binding::Sum)
            }
            Expr::Binary(Operator::Min, left, right) => {
                self.call("min", &[part(left), part(right)])
            }
            Expr::Binary(Operator::Max, left, right) => {
                self.call("max", &[part(left), part(right)])
            }
            Expr::Binary(Operator::Multiply, left, right) => self.product(left, right, unit),
            Expr::Abs(inner) => Math::operand(format!("|{}|", part(inner).text)),
            Expr::Fold(fold, counter, parts) => self.fold(*fold, counter, parts, unit),
            _ => match unit {
                // The factor of `N * 0.1` is held as 1, which the tree leaves out.
                Unit::Scaled(scale) if scale > self.scale(expr) => {
                    let factor = self.literal(1, Unit::Scaled(scale - self.scale(expr)));
                    self.times(&factor, &self.unscaled(expr))
                }
                _ => self.unscaled(expr),
            },
        }
    }

    /// A formula whose operands do not share its unit.
    fn unscaled(&self, expr: &Expr) -> Math {
        let whole = |expr| self.math(expr, WHOLE);
        match expr {
            Expr::Number(slot) => Math::operand(match self.entries.get(slot) {
                Some(entry) => self.measure(*entry),
                None => self.element(*slot, &[]),
            }),
            Expr::Counter(depth) => Math::operand(self.name(&self.counters[*depth].0, &[])),
            Expr::Element(slot, indices) => Math::operand(self.element(*slot, indices)),
            Expr::Length(slot, row) => {
                let word = self.element(*slot, std::slice::from_ref(row));
                Math::operand(format!("|{word}|"))
            }
            Expr::Call(Function::Gcd, parts) => {
                self.call("gcd", &[&parts[0], &parts[1]].map(whole))
            }
            Expr::Call(Function::IsPrime, parts) => self.call("prime", &[whole(&parts[0])]),
            Expr::Not(inner) => {
                let inner = whole(inner).within(Binding::Operand);
                Math::operand(format!("{}{inner}", self.sign(r"\lnot ", "¬")))
            }
            Expr::SameWord(words) => {
                let [left, right] = words.each_ref().map(|word| self.word(word));
                Math::new(format!("{left} = {right}"), Binding::Comparison)
            }
            Expr::Binary(Operator::Power, base, exponent) => {
                let base = whole(base).within(Binding::Operand);
                let exponent = self.script('^', &whole(exponent).text);
                Math::new(base + &exponent, Binding::Power)
            }
            Expr::Binary(operator @ (Operator::Divide | Operator::Remainder), left, right) => {
                self.division(*operator, left, right)
            }
            Expr::Binary(operator @ (Operator::And | Operator::Or), left, right) => {
                let sign = match operator {
                    Operator::And => self.sign(r"\land", "∧"),
                    _ => self.sign(r"\lor", "∨"),
                };
                let [left, right] =
                    [&**left, right].map(|it| whole(it).within(Binding::Comparison));
                Math::new(format!("{left} {sign} {right}"), Binding::Or)
            }
            Expr::Binary(operator, left, right) => self.chain(left, &[(*operator, right)]),
            Expr::Literal(_) | Expr::Abs(_) | Expr::Fold(..) => whole(expr),
        }
    }

    /// `first < a ≤ b`, and so on.
    pub(super) fn chain(&self, first: &Expr, links: &[(Operator, &Expr)]) -> Math {
        let operands = || links.iter().map(|(_, operand)| *operand).chain([first]);
        let unit = if operands().any(|operand| self.is_letter(operand)) {
            Unit::Letter
        } else {
            Unit::Scaled(operands().map(|it| self.scale(it)).max().unwrap_or(0))
        };
        let mut text = self.math(first, unit).text;
        for (operator, operand) in links {
            let operand = match self.tag_of(first, operand) {
                Some(tag) => self.typed_text(tag.as_bytes()),
                None => self.math(operand, unit).text,
            };
            text += &format!(" {} {operand}", self.relation(*operator));
        }
        Math::new(text, Binding::Comparison)
    }

    /// The tag that `number` stands for, if `choice` is the form that a `choose` took.
    pub(super) fn tag_of(&self, choice: &Expr, number: &Expr) -> Option<&str> {
        let (Expr::Number(slot), Expr::Literal(index)) = (choice, number) else {
            return None;
        };
        self.tags(*slot).get(usize::try_from(*index).ok()?).copied()
    }

    fn element(&self, slot: Slot, indices: &[Expr]) -> String {
        let indices: Vec<_> = indices.iter().map(|it| self.integer(it)).collect();
        self.name(&self.format.names[slot], &indices)
    }

    pub(super) fn word(&self, word: &Word) -> String {
        match word {
            Word::Literal(letters) => self.typed_text(&word_bytes(letters)),
            Word::Single(slot) => self.element(*slot, &[]),
            Word::Element(slot, row) => self.element(*slot, std::slice::from_ref(row)),
        }
    }

    /// Letters of the input within a formula. One that TeX might misread is given by its code.
    fn typed_text(&self, letters: &[u8]) -> String {
        if self.is_plain {
            return self.code(&String::from_utf8_lossy(letters));
        }
        let spell = |&letter: &u8| match char::from(letter) {
            sign @ ('#' | '%' | '&' | '_') => format!(r"\{sign}"),
            sign if sign.is_ascii_alphanumeric() || ".,:;!?()[]+-*/=<>@".contains(sign) => {
                sign.into()
            }
            _ => format!(r"\langle {letter} \rangle "),
        };
        let letters: String = letters.iter().map(spell).collect();
        format!(r"\mathtt{{{letters}}}")
    }

    fn call(&self, name: &str, arguments: &[Math]) -> Math {
        let arguments = arguments.iter().map(|it| &it.text).join(", ");
        Math::operand(match name {
            _ if self.is_plain => format!("{name}({arguments})"),
            "min" | "max" | "gcd" => format!(r"\{name}({arguments})"),
            _ => format!(r"\mathrm{{{name}}}({arguments})"),
        })
    }

    fn product(&self, left: &Expr, right: &Expr, unit: Unit) -> Math {
        let scale = match unit {
            Unit::Scaled(scale) => scale,
            Unit::Letter => 0,
        };
        let spare = scale.saturating_sub(self.scale(left) + self.scale(right));
        // A factor that only lines up decimals is none of the author's.
        if let Expr::Literal(factor @ 1..) = *right
            && Int::pow(10, factor.ilog10()) == factor
            && factor.ilog10() <= spare
        {
            return self.math(left, Unit::Scaled(scale - factor.ilog10()));
        }
        let set = |expr, more| self.math(expr, Unit::Scaled(self.scale(expr) + more));
        match (left, right) {
            (Expr::Literal(_), _) => self.times(&set(left, spare), &set(right, 0)),
            (_, Expr::Literal(_)) => self.times(&set(right, spare), &set(left, 0)),
            _ => self.times(&set(left, 0), &set(right, spare)),
        }
    }

    fn times(&self, left: &Math, right: &Math) -> Math {
        let [left, right] = [left, right].map(|factor| factor.within(Binding::Product));
        let is_coefficient = left.bytes().all(|byte| byte.is_ascii_digit())
            && right.starts_with(|c: char| c.is_ascii_alphabetic());
        let is_bracketed = left.len() == 1 && right.starts_with('(');
        let is_implied = is_coefficient || is_bracketed;
        let dot = self.sign(r" \cdot ", "·");
        let sign = if is_implied { "" } else { dot };
        Math::new(format!("{left}{sign}{right}"), Binding::Product)
    }

    /// A format rounds towards zero, which is what a statement means only for numbers from 0 up.
    fn division(&self, operator: Operator, left: &Expr, right: &Expr) -> Math {
        let [top, bottom] = [left, right].map(|part| self.math(part, WHOLE));
        let is_usual = self.is_natural(left) && self.is_natural(right);
        let divisor = bottom.within(Binding::Power);
        let quotient = format!("{}/{divisor}", top.within(Binding::Product));
        let are_neighbours = |a: &Expr, b: &Expr| [-1, 1].iter().any(|&step| plus(a, step) == *b);
        let is_exact = *right == Expr::Literal(2)
            && matches!(left, Expr::Binary(Operator::Multiply, a, b) if are_neighbours(a, b));
        match operator {
            Operator::Divide if is_exact => Math::new(quotient, Binding::Product),
            Operator::Divide if is_usual => {
                let [open, close] = [self.sign(r"\lfloor ", "⌊"), self.sign(r" \rfloor", "⌋")];
                Math::operand(format!("{open}{quotient}{close}"))
            }
            Operator::Divide => self.call("trunc", &[Math::new(quotient, Binding::Product)]),
            _ if is_usual => {
                let sign = self.sign(r"\bmod", "mod");
                let top = top.within(Binding::Power);
                Math::new(format!("{top} {sign} {divisor}"), Binding::Sum)
            }
            _ => self.call("rem", &[top, bottom]),
        }
    }

    fn fold(&self, fold: Fold, counter: &str, parts: &[Expr; 3], unit: Unit) -> Math {
        let [first, last] = [&parts[0], &parts[1]].map(|end| self.integer(end));
        let (counter, inner) = self.enter(counter, &parts[0]);
        let body = inner.math(&parts[2], unit);
        let body = match body.binding {
            Binding::Or | Binding::Comparison => format!("[{}]", body.text),
            _ => body.within(Binding::Product),
        };
        let sign = match fold {
            Fold::All => self.sign(r"\forall", "∀"),
            Fold::Any => self.sign(r"\exists", "∃"),
            Fold::Sum => self.sign(r"\sum", "Σ"),
            Fold::Min => self.sign(r"\min", "min"),
            Fold::Max => self.sign(r"\max", "max"),
        };
        let text = match fold {
            _ if self.is_plain => format!("{sign}({first} ≤ {counter} ≤ {last}) {body}"),
            Fold::Sum => format!("{sign}_{{{counter}={first}}}^{{{last}}} {body}"),
            _ => format!(r"{sign}_{{{first} \le {counter} \le {last}}} {body}"),
        };
        match fold {
            Fold::All | Fold::Any => Math::new(text, Binding::Or),
            _ => Math::new(text, Binding::Sum),
        }
    }

    fn literal(&self, value: Int, unit: Unit) -> Math {
        let text = match (unit, u8::try_from(value)) {
            (Unit::Letter, Ok(letter)) if letter.is_ascii_alphanumeric() => {
                return Math::operand(self.typed_text(&[letter]));
            }
            (Unit::Letter, _) => value.to_string(),
            (Unit::Scaled(scale), _) => short_decimal(value, scale),
        };
        let size = text.trim_start_matches('-');
        let size = match size.parse() {
            Ok(whole) => self.whole_number(whole),
            Err(_) => Math::operand(size.into()),
        };
        if value < 0 { size.negative() } else { size }
    }

    /// A number from 0 up as a setter writes it: `2 \cdot 10^5`, `10^9 + 7`, `2^{31} - 1` or `50\,000`.
    fn whole_number(&self, value: Int) -> Math {
        let power =
            |base, exponent: u32| format!("{base}{}", self.script('^', &exponent.to_string()));
        let digits = value.to_string();
        if value >= 100_000 {
            for (base, margin) in [(10, 9), (2, 1)] {
                let exponent = value.saturating_add(margin).ilog(base);
                let power = power(base, exponent);
                match value - base.pow(exponent) {
                    0 => return Math::new(power, Binding::Power),
                    rest if rest.abs() <= margin => {
                        let sign = if rest < 0 { '-' } else { '+' };
                        return Math::new(format!("{power} {sign} {}", rest.abs()), Binding::Sum);
                    }
                    _ => {}
                }
            }
            let exponent = value.ilog10();
            let factor = short_decimal(value, exponent);
            if factor.len() == 1 || factor.len() == 3 && exponent > 5 {
                let dot = self.sign(r" \cdot ", "·");
                let product = format!("{factor}{dot}{}", power(10, exponent));
                return Math::new(product, Binding::Product);
            }
        }
        if value < 10_000 || self.is_plain {
            return Math::operand(digits);
        }
        let groups = digits.as_bytes().rchunks(3).rev();
        Math::operand(groups.map(String::from_utf8_lossy).join(r"\,"))
    }

    /// Whether it is one letter of a word.
    pub(super) fn is_letter(&self, expr: &Expr) -> bool {
        matches!(expr, Expr::Element(slot, _) if self.entries[slot].variable.kind.is_word())
    }

    /// The power of ten by which the reals in a formula scale it. A number in it does not show its own.
    fn scale(&self, expr: &Expr) -> u32 {
        use Operator::{Add, Max, Min, Multiply, Subtract};
        match expr {
            Expr::Number(slot) | Expr::Element(slot, _) => self.decimals(*slot),
            Expr::Binary(Multiply, left, right) => self.scale(left) + self.scale(right),
            Expr::Binary(Add | Subtract | Min | Max, left, right) => {
                self.scale(left).max(self.scale(right))
            }
            Expr::Abs(inner) => self.scale(inner),
            Expr::Fold(_, _, parts) => self.scale(&parts[2]),
            _ => 0,
        }
    }

    fn decimals(&self, slot: Slot) -> u32 {
        if let Some(entry) = self.entries.get(&slot) {
            return entry.variable.kind.decimals();
        }
        let state = self.format.items().into_iter().find_map(|item| match item {
            Item::Set(set) if set.slot == slot => Some(set.decimals),
            _ => None,
        });
        state.unwrap_or(0)
    }

    pub(super) fn is_natural(&self, expr: &Expr) -> bool {
        self.least(expr) >= Some(0)
    }

    /// A number that a formula is never below.
    fn least(&self, expr: &Expr) -> Option<Int> {
        match expr {
            _ if let Some((least, _)) = self.format.extent_of(expr) => Some(least),
            Expr::Counter(depth) => self.counters[*depth].1,
            Expr::Binary(Operator::Add, left, right) => {
                self.least(left)?.checked_add(self.least(right)?)
            }
            Expr::Binary(Operator::Subtract, left, right) => self
                .least(left)?
                .checked_sub(self.format.extent_of(right)?.1),
            Expr::Binary(_, left, right) => {
                (self.is_natural(left) && self.is_natural(right)).then_some(0)
            }
            Expr::Fold(_, counter, parts) => {
                let (_, inner) = self.enter(counter, &parts[0]);
                inner.is_natural(&parts[2]).then_some(0)
            }
            Expr::Abs(_) | Expr::Length(..) | Expr::Call(..) | Expr::Not(_) | Expr::SameWord(_) => {
                Some(0)
            }
            Expr::Literal(_) | Expr::Number(_) | Expr::Element(..) => None,
        }
    }
}
