//! A whole format, and the questions that callers ask of it.

use super::extent::Extents;
use super::line::Field;
use super::statement::{Item, Repeat};
use super::variable::Variable;
use crate::diagnostic::Diagnostic;
use crate::formula::{Expr, Formula};
use crate::long::Long;
use crate::value::{Int, Slot};
use itertools::Itertools;
use std::sync::OnceLock;

/// The description of one problem's input.
#[derive(Clone, Debug)]
pub struct InputFormat {
    /// The statements, in order.
    pub body: Vec<Item>,
    /// The name of each slot.
    pub names: Vec<String>,
    /// For each slot, whether a formula or a `from` reads its elements, so that they are kept.
    pub indexed: Vec<bool>,
    /// Each `const`, in order. Formulas hold their values.
    pub constants: Vec<Constant>,
    /// Empty in a format that was built, until its text is asked for.
    pub(crate) source: OnceLock<String>,
    pub(crate) constraints: Vec<String>,
    /// What each of those says.
    pub(crate) restrictions: Vec<Restriction>,
    pub(crate) guesses_cases: bool,
    pub(crate) warnings: Vec<Diagnostic>,
}

/// `const MAX = 10^5`
#[derive(Clone, Debug)]
pub struct Constant {
    /// What the format calls it.
    pub name: String,
    /// A fixed number, scaled by 10^`decimals`.
    pub value: Formula,
    /// The digits after its point.
    pub decimals: u32,
    /// How many blocks are around it.
    pub(crate) depth: usize,
    pub(crate) slots_before: usize,
}

/// What the constraint of a subtask says.
#[derive(Clone, Debug)]
pub(crate) enum Restriction {
    /// A lower bound, an upper bound or both.
    Bounds(Slot, Option<Expr>, Option<Expr>),
    /// The same for a long integer.
    LongBounds(Slot, Option<Long>, Option<Long>),
    Total(Slot, Expr),
    /// The words that are left to a variable.
    Words(Slot, Vec<String>),
    /// Whether each form of a `choose` may occur.
    Forms(Slot, Vec<bool>),
    Condition(Expr),
}

impl InputFormat {
    /// The most elements, rows or rounds that one span may have.
    pub const MAX_COUNT: Int = 1_000_000_000;

    /// Starts a comment that quotes a rule of the statement which the format lacks.
    pub const UNCHECKED_RULE: &str = "# unchecked rule:";

    /// The rules that its comments say it lacks.
    pub fn unchecked_rules(&self) -> Vec<String> {
        let rule = |line: &str| {
            let line = line.split_whitespace().join(" ");
            Some(line.strip_prefix(Self::UNCHECKED_RULE)?.trim_start().into())
        };
        self.source().split(['\r', '\n']).filter_map(rule).collect()
    }

    /// The conditions that [`constrained`](Self::constrained) has added.
    pub fn constraints(&self) -> &[String] {
        &self.constraints
    }

    /// Mistakes that still parse because problems of version 1 may have them, such as a word of
    /// `length 0..3`.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Every statement in reading order: also those in a block, or after a form of `choose`.
    pub fn items(&self) -> Vec<&Item> {
        let mut found = Vec::new();
        let mut pending: Vec<_> = self.body.iter().rev().collect();
        while let Some(item) = pending.pop() {
            found.push(item);
            pending.extend(item.blocks().into_iter().flatten().rev());
        }
        found
    }

    /// Every variable, in reading order.
    pub fn variables(&self) -> Vec<&Variable> {
        self.items().into_iter().flat_map(Item::variables).collect()
    }

    /// The variable in `slot`, unless that holds a counter, a `var` or a statement's name.
    pub fn variable(&self, slot: Slot) -> Option<&Variable> {
        let mut variables = self.variables().into_iter();
        variables.find(|variable| variable.slot == slot)
    }

    /// Whether `slot` holds a set or a multiset, whose size formulas read as its number.
    pub fn is_collection(&self, slot: Slot) -> bool {
        let changes_it = |item: &Item| matches!(item, Item::Change(change) if change.slot == slot);
        self.items().into_iter().any(changes_it)
    }

    /// What tells `variable` from others of its name: `op.link.u` in the form `link` of `op`, and
    /// otherwise `u.2` for the second. A name that is not shared stays as it is.
    pub fn unique_name(&self, variable: &Variable) -> String {
        let name = &variable.name;
        let mut namesakes = self.variables();
        namesakes.retain(|other| other.name == *name);
        if namesakes.len() == 1 {
            return name.clone();
        }
        let forms: Vec<_> = namesakes.iter().map(|it| self.form_of(it.slot)).collect();
        let position = namesakes.iter().position(|it| it.slot == variable.slot);
        let position = position.unwrap_or_default();
        let is_alone = |form| forms.iter().flatten().filter(|it| *it == form).count() == 1;
        match forms.get(position) {
            Some(Some(form)) if is_alone(form) => format!("{form}.{name}"),
            _ => format!("{name}.{}", position + 1),
        }
    }

    /// The `choose` and the tag of the form that has `slot` among its fields, as in `op.link`.
    fn form_of(&self, slot: Slot) -> Option<String> {
        for item in self.items() {
            let Item::Choose(choose) = item else { continue };
            for arm in &choose.arms {
                let mut variables = arm.fields.iter().flat_map(Field::variables);
                if variables.any(|variable| variable.slot == slot) {
                    return Some(format!("{}.{}", self.names[choose.slot], arm.tag));
                }
            }
        }
        None
    }

    /// Limits that the value (for a word, the length) of `slot` never leaves; `None` if a bound is
    /// too intricate.
    pub fn extent(&self, slot: Slot) -> Option<(Int, Int)> {
        self.extent_of(&Expr::Number(slot))
    }

    /// Limits that the value of `expr` never leaves, like [`extent`](Self::extent).
    pub fn extent_of(&self, expr: &Expr) -> Option<(Int, Int)> {
        let mut extents = Extents::default();
        for item in self.items() {
            extents.add_item(item);
        }
        extents.of(expr)
    }

    /// The count and the block of `cases`, if the input holds nothing else. The count is a line of
    /// its own unless the block's span has an [`until`](super::Span::until).
    pub fn cases(&self) -> Option<(&Variable, &Repeat)> {
        let reading: Vec<_> = self.body.iter().filter(|item| item.reads_input()).collect();
        let (count, repeat) = match reading[..] {
            [Item::Repeat(repeat)] => (&repeat.span.until.as_ref()?.count, repeat),
            [line, repeat] => counted_block(line, repeat)?,
            _ => return None,
        };
        repeat.cases.then_some((count, repeat))
    }

    /// The count and the block, if the input is one count and a `repeat` of it. That is only a
    /// guess at cases: the rounds may as well be the lines of one list.
    pub fn guessed_cases(&self) -> Option<(&Variable, &Repeat)> {
        let [line, repeat] = self.body.as_slice() else {
            return None;
        };
        let (count, repeat) = counted_block(line, repeat)?;
        // Lines that begin with a tag are queries on a shared state, not cases.
        let queries = matches!(repeat.body.first(), Some(Item::Choose(_)));
        let apart = !queries && self.distinct_in(repeat).is_empty();
        (self.guesses_cases && !repeat.cases && apart).then_some((count, repeat))
    }

    /// The variables whose values differ between the rounds of `repeat`.
    pub(crate) fn distinct_in(&self, repeat: &Repeat) -> Vec<&Variable> {
        let mut variables = self.variables();
        variables.retain(|it| it.distinct_rounds.map(|rounds| rounds.block) == Some(repeat.slot));
        variables
    }

    /// The [`cases`](Self::cases) that are stated, or else the [guessed](Self::guessed_cases) ones.
    pub fn apparent_cases(&self) -> Option<(&Variable, &Repeat)> {
        self.cases().or_else(|| self.guessed_cases())
    }

    /// This format with no [`guessed_cases`](Self::guessed_cases), so that messages speak of cases
    /// only where `cases` is written.
    #[must_use]
    pub fn without_guessing(mut self) -> Self {
        self.guesses_cases = false;
        self
    }
}

fn counted_block<'a>(line: &'a Item, block: &'a Item) -> Option<(&'a Variable, &'a Repeat)> {
    let (Item::Line(fields), Item::Repeat(repeat)) = (line, block) else {
        return None;
    };
    let [Field::Single(count)] = fields.as_slice() else {
        return None;
    };
    (repeat.span.length.expr == Expr::Number(count.slot)).then_some((count, repeat))
}
