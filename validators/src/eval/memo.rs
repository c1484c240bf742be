//! Remembers what long folds came to, so that a bound such as `sum(a)` is worked out once, and not
//! for each value that it bounds.

use super::Scope;
use crate::formula::{Expr, Operand, Word};
use crate::value::{Int, Slot};

/// A fold of fewer terms is quicker to compute than to look up.
pub const LONG_FOLD: Int = 32;
/// Looking up goes through all entries.
const MAX_ENTRIES: usize = 64;

/// The latest result of each expression, with the [inputs](Scope::inputs) that it had then.
#[derive(Clone, Debug)]
pub struct Memo<T> {
    entries: Vec<Entry<T>>,
}

#[derive(Clone, Debug)]
struct Entry<T> {
    expr: Expr,
    inputs: Vec<Int>,
    result: T,
}

impl<T> Default for Memo<T> {
    fn default() -> Self {
        let entries = Vec::new();
        Self { entries }
    }
}

impl<T> Memo<T> {
    /// The result of `expr`, if it last had these inputs.
    pub fn recall(&self, expr: &Expr, inputs: &[Int]) -> Option<&T> {
        let mut entries = self.entries.iter();
        let entry = entries.find(|it| it.inputs == inputs && it.expr == *expr)?;
        Some(&entry.result)
    }

    /// Replaces what is known of `expr`.
    pub fn remember(&mut self, expr: &Expr, inputs: Vec<Int>, result: T) {
        if let Some(entry) = self.entries.iter_mut().find(|it| it.expr == *expr) {
            entry.inputs = inputs;
            entry.result = result;
            return;
        }
        if self.entries.len() == MAX_ENTRIES {
            self.entries.remove(0);
        }
        self.entries.push(Entry {
            expr: expr.clone(),
            inputs,
            result,
        });
    }
}

impl Scope<'_> {
    /// Numbers that stay the same only while all that `expr` reads does. `counters` are those of
    /// the folds around it. The length of a list does not add to the cost.
    pub fn inputs(&self, expr: &Expr, counters: &[Int]) -> Vec<Int> {
        self.inputs_but(&[], expr, counters)
    }

    /// As [`Self::inputs`], which do not follow the elements of the `unwatched` lists.
    pub fn inputs_but(&self, unwatched: &[Slot], expr: &Expr, counters: &[Int]) -> Vec<Int> {
        let of_list = |slot: Slot| match unwatched.contains(&slot) {
            true => [-1, self.firsts[slot]],
            false => [self.values.revision(slot).into(), self.firsts[slot]],
        };
        let mut inputs = vec![counters.len() as Int];
        expr.walk(|part| match part {
            Expr::Number(slot) => inputs.push(self.numbers[*slot]),
            Expr::Counter(depth) => inputs.extend(counters.get(*depth)),
            Expr::Element(slot, _) | Expr::Length(slot, _) => inputs.extend(of_list(*slot)),
            Expr::SameWord(words) => {
                inputs.extend(words.iter().filter_map(Word::slot).flat_map(of_list));
            }
            Expr::Has(slot, operands) => {
                let words = operands.iter().filter_map(Operand::word_slot);
                inputs.extend(words.chain([*slot]).flat_map(of_list));
            }
            _ => {}
        });
        inputs
    }
}
