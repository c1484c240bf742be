//! The C++ that reads one variable and checks its modifiers.

use super::literal::{string_list, string_literal as quoted};
use super::writer::Writer;
use crate::format::{Kind, Order, Span, Variable};

fn type_of(variable: &Variable) -> &'static str {
    if variable.kind.is_word() {
        "Word"
    } else {
        "Int"
    }
}

/// The last argument of `as_number`, unless its default will do.
pub(super) fn spelling(variable: &Variable) -> String {
    let most = variable.kind.decimals();
    match variable.kind {
        _ if let Some(digits) = variable.digits => format!(", padded({digits})"),
        Kind::Number { least_decimals, .. } if most > 0 => {
            format!(", decimals({least_decimals}, {most})")
        }
        _ => String::new(),
    }
}

impl Writer<'_> {
    /// The two arguments.
    pub(super) fn bounds(&mut self, variable: &Variable) -> String {
        self.arguments([&variable.low.expr, &variable.high.expr])
    }

    /// The call that checks the text that `source` gives, and returns its value.
    pub(super) fn value(&self, variable: &Variable, source: &str, bounds: &str) -> String {
        let (function, last) = match &variable.kind {
            Kind::Number { .. } => ("as_number", spelling(variable)),
            Kind::Word(alphabet) => ("as_word", format!(", {}", quoted(alphabet))),
            Kind::OneOf(words) => ("as_one_of", format!(", {}", string_list(words))),
            Kind::From(list) => ("as_one_of", format!(", {}", self.word_sets[list])),
        };
        let label = quoted(&variable.name);
        format!("{function}({source}, {label}, {bounds}{last})")
    }

    pub(super) fn single(&mut self, variable: &Variable, source: &str) {
        let name = self.name(variable.slot);
        let bounds = self.bounds(variable);
        let value = self.value(variable, source, &bounds);
        self.put(format!("{} {name} = {value};", type_of(variable)));
        self.modifiers(variable);
    }

    pub(super) fn declare_list(&mut self, variable: &Variable, span: &Span) {
        let mut arguments = quoted(&variable.name);
        if span.counter.is_some() {
            arguments += &format!(", {}", self.translate(&span.first.expr));
        }
        let name = self.name(variable.slot);
        self.put(format!("List<{}> {name}({arguments});", type_of(variable)));
    }

    pub(super) fn declare_taken(&mut self, variable: &Variable) {
        let name = self.name(variable.slot);
        let set = self.identifiers.fresh(&format!("taken_by_{name}"));
        self.put(format!("std::set<Int> {set};"));
        if let Some(list) = variable.distinct_rounds.and_then(|rounds| rounds.list) {
            let list = self.name(list);
            let elements = format!("{list}.elements.begin(), {list}.elements.end()");
            self.put(format!("{set}.insert({elements});"));
        }
        self.taken.insert(variable.slot, set);
    }

    pub(super) fn append(&mut self, variable: &Variable, bounds: &str) {
        let name = self.name(variable.slot);
        let value = self.value(variable, "read_token()", bounds);
        self.put(format!("{name}.add({value});"));
    }

    /// All that is checked or prepared once the whole of `variable` has been read.
    pub(super) fn modifiers(&mut self, variable: &Variable) {
        let name = self.name(variable.slot);
        let label = quoted(&variable.name);
        self.libraries.lists |=
            variable.order.is_some() || variable.distinct || variable.total.is_some();
        match variable.order {
            Some(Order::Ascending) => self.put(format!("require_ascending({name});")),
            Some(Order::Descending) => self.put(format!("require_descending({name});")),
            None => {}
        }
        if variable.distinct {
            self.put(format!("require_distinct({name});"));
        }
        if let Some(set) = self.taken.get(&variable.slot) {
            let message = quoted(format!("the values of {} must differ", variable.name));
            self.put(format!("require({set}.insert({name}).second, {message});"));
        }
        if let Some(limit) = &variable.total {
            let total = self.identifiers.fresh(&format!("total_of_{name}"));
            let limit = self.translate(&limit.expr);
            self.put(format!("static Total {total}{{{label}, {limit}}};"));
            self.put(format!("{total}.add({name});"));
        }
        for (check, argument) in self.checks(&variable.properties) {
            self.put(format!("check_each({check}, {label}, {name}{argument});"));
        }
        let is_drawn_from = |other: &&Variable| other.kind == Kind::From(variable.slot);
        if self.format.variables().iter().any(is_drawn_from) {
            let set = self.identifiers.fresh(&format!("words_of_{name}"));
            self.put(format!("const WordSet {set} = word_set({name});"));
            self.word_sets.insert(variable.slot, set);
        }
    }
}
