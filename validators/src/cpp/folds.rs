//! Folds as C++, with the ways in which the reader spares their work.

use super::libraries::Library;
use super::writer::Writer;
use crate::eval::{Key, Keyed};
use crate::format::{Expr, Fold, Operand, Operator, Word};
use crate::formula::Tally;
use itertools::Itertools;

impl Writer<'_> {
    /// `whole` is the fold that has this kind, counter and parts.
    pub(super) fn fold(
        &mut self,
        whole: &Expr,
        fold: Fold,
        counter: &str,
        parts: &[Expr; 3],
    ) -> String {
        let [first, last, body] = parts;
        let depth = self.counters.len();
        let innermost = depth.checked_sub(1).map(Expr::Counter);
        let moves = |expr: &Expr| expr.contains(&|part| Some(part) == innermost.as_ref());
        let ends = self.arguments([first, last]);
        if !moves(last) || moves(first) || moves(body) {
            let call = self.terms(fold, counter, &ends, body);
            return self.remembered(whole, call);
        }
        // Only its end moves with the fold around it, so it goes on from where it stopped, as in the reader.
        let inputs = self.inputs(body).into_iter().unique().join(", ");
        let terms = self
            .terms(fold, counter, "fold_from, fold_to", body)
            .replace('\n', "\n    ");
        let terms = format!("[&](Int fold_from, Int fold_to) {{\n    return {terms};\n}}");
        format!("running(Fold::{fold:?}, {{{inputs}}}, {ends}, {terms})")
    }

    /// What the terms between two `ends` come to.
    fn terms(&mut self, fold: Fold, counter: &str, ends: &str, body: &Expr) -> String {
        let look_up = self.look_up(fold, ends, body);
        let function = match fold {
            Fold::All | Fold::Any => format!("for_{fold}"),
            Fold::Sum
                if look_up.is_some() && Keyed::counts_its_keys(fold, body, self.counters.len()) =>
            {
                "count_of".into()
            }
            Fold::Sum | Fold::Min | Fold::Max => format!("{fold}_of"),
        };
        let steps = look_up.unwrap_or_else(|| format!("steps({ends})"));
        self.loop_over(&function, counter, &steps, |it| it.translate(body))
    }

    /// A call of `function` with the values of a counter, and a lambda that returns `body`.
    fn loop_over(
        &mut self,
        function: &str,
        counter: &str,
        steps: &str,
        body: impl FnOnce(&mut Self) -> String,
    ) -> String {
        self.libraries.add(Library::Folds);
        let counter = self.identifiers.of(counter);
        self.counters.push(counter.clone());
        let body = body(self).replace('\n', "\n    ");
        self.counters.pop();
        format!("{function}({steps}, [&](Int {counter}) {{\n    return {body};\n}})")
    }

    /// A count that is looked up, as the reader does. `whole` is the fold that `tally` takes apart.
    pub(super) fn tally(&mut self, whole: &Expr, tally: &Tally<'_>) -> String {
        let outer = std::mem::take(&mut self.counters);
        let inputs = self.inputs(whole).into_iter().unique().join(", ");
        self.counters = outer;
        let sought = self.translate(tally.sought);
        let values = self
            .tallied_values(&tally.ranges, tally.counted)
            .replace('\n', "\n    ");
        let visit = format!("[&](Tallied& tallied) {{\n    return {values};\n}}");
        format!("occurrences([&] {{ return {sought}; }}, {{{inputs}}}, {visit})")
    }

    fn tallied_values(&mut self, ranges: &[(&str, &Expr, &Expr)], counted: &Expr) -> String {
        let [(counter, first, last), inner @ ..] = ranges else {
            return format!("tallied.add({})", self.translate(counted));
        };
        let steps = format!("steps({})", self.arguments([*first, *last]));
        self.loop_over("sum_of", counter, &steps, |writer| {
            writer.tallied_values(inner, counted)
        })
    }

    /// The counters whose terms matter, if an index can find them.
    fn look_up(&mut self, fold: Fold, ends: &str, body: &Expr) -> Option<String> {
        if !self.is_in_loop && self.counters.is_empty() {
            return None;
        }
        let keyed = Keyed::of(fold, body, self.counters.len())?;
        self.libraries.add(Library::LookUps);
        let element = |key: &Key<'_>| {
            Expr::binary(
                Operator::Subtract,
                key.sought.clone(),
                Expr::Literal(key.shift),
            )
        };
        let sought = self.arguments(&keyed.keys.iter().map(element).collect_vec());
        let count = keyed.keys.len();
        let sought = format!("[&] {{ return std::array<Int, {count}>{{{sought}}}; }}");
        let lists = keyed.keys.iter().map(|key| self.name(key.list)).join(", ");
        Some(format!(
            "look_up({ends}, {}, {sought}, {lists})",
            keyed.offset
        ))
    }

    /// The `call` that computes `fold`. Where it may be asked for again with nothing changed, it is
    /// remembered, as the reader does. Otherwise a bound such as `sum(a)` would take quadratic time.
    fn remembered(&mut self, fold: &Expr, call: String) -> String {
        let may_recur = match self.counters.len().checked_sub(1) {
            Some(innermost) => !fold.contains(&|part| *part == Expr::Counter(innermost)),
            None => self.is_in_loop,
        };
        if !may_recur {
            return call;
        }
        let inputs = self.inputs(fold).into_iter().unique().join(", ");
        let call = call.replace('\n', "\n    ");
        format!("remembered({{{inputs}}}, [&] {{\n    return {call};\n}})")
    }

    /// Numbers that stay the same only while all that `expr` reads does.
    fn inputs(&mut self, expr: &Expr) -> Vec<String> {
        let mut inputs = Vec::new();
        let mut lists = Vec::new();
        expr.walk(|part| match part {
            Expr::Number(slot) => inputs.push(self.latest(*slot)),
            Expr::Counter(depth) => inputs.extend(self.counters.get(*depth).cloned()),
            Expr::Element(slot, _) | Expr::Length(slot, _) => lists.push(*slot),
            Expr::SameWord(words) => lists.extend(words.iter().filter_map(Word::slot)),
            Expr::Has(slot, operands) => {
                lists.push(*slot);
                for operand in operands {
                    if let Operand::Word(word) = operand {
                        lists.extend(word.slot());
                    }
                }
            }
            _ => {}
        });
        inputs.extend(lists.into_iter().map(|slot| self.name(slot) + ".revision"));
        inputs
    }
}
