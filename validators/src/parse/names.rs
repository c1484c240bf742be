//! The names of a format: which are visible, and what each stands for.

use super::error::Parsed;
use super::lexer::Token;
use crate::diagnostic::did_you_mean;
use crate::format::{Extents, Span};
use crate::value::{Int, Slot};
use std::collections::HashMap;

pub(super) const MAX_NAMES: usize = 1000;

/// Words that would be misread if they named something. The other keywords stand only where no
/// name could.
const RESERVED: [&str; 14] = [
    "const", "line", "grid", "rows", "tree", "graph", "repeat", "choose", "require", "else", "in",
    "and", "or", "not",
];

#[derive(Clone, Copy, Debug)]
pub(super) enum Meaning {
    Constant {
        value: Int,
        decimals: u32,
    },
    Value(Value),
    /// A column, while its own row is being described.
    InRow(Value),
    /// A `var`.
    State {
        slot: Slot,
        decimals: u32,
    },
    /// The counter of a fold.
    Counter {
        depth: usize,
    },
    /// A `choose`, which compares with its tags.
    Choice(Slot),
    /// A table, whose name only recipes use.
    Table,
}

/// Something that is read, or the counter of a span.
#[derive(Clone, Copy, Debug)]
pub(super) struct Value {
    pub(super) slot: Slot,
    pub(super) decimals: u32,
    pub(super) word: bool,
    /// The indices that select one number or one whole word.
    pub(super) dimensions: usize,
}

impl Value {
    pub(super) fn integer(slot: Slot) -> Self {
        Self {
            slot,
            decimals: 0,
            word: false,
            dimensions: 0,
        }
    }
}

#[derive(Default)]
pub(super) struct Names<'a> {
    pub(super) visible: Vec<(&'a str, Meaning)>,
    /// The name of each slot.
    pub(super) of_slots: Vec<String>,
    pub(super) indexed: Vec<bool>,
    pub(super) extents: Extents,
    /// The tags of each `choose`, and the words of each `of {...}`.
    pub(super) options: HashMap<Slot, Vec<String>>,
    /// The span of each array and column.
    pub(super) spans: HashMap<Slot, Span>,
}

impl<'a> Names<'a> {
    pub(super) fn new_slot(&mut self, name: &Token<'a>) -> Parsed<Slot> {
        if self.of_slots.len() == MAX_NAMES {
            return Err(name.error(format!("a format may have at most {MAX_NAMES} names")));
        }
        self.of_slots.push(name.text.into());
        self.indexed.push(false);
        Ok(self.of_slots.len() - 1)
    }

    pub(super) fn declare(&mut self, name: &Token<'a>, meaning: Meaning) -> Parsed<()> {
        if RESERVED.contains(&name.text) {
            return Err(name.error(format!(
                "`{}` is a keyword, and cannot be a name",
                name.text
            )));
        }
        if self.find(name.text).is_some() {
            return Err(name.error(format!("`{}` is already a name here", name.text)));
        }
        self.visible.push((name.text, meaning));
        Ok(())
    }

    pub(super) fn declare_integer(&mut self, name: &Token<'a>, slot: Slot) -> Parsed<()> {
        self.declare(name, Meaning::Value(Value::integer(slot)))
    }

    pub(super) fn find(&self, name: &str) -> Option<Meaning> {
        let found = self.visible.iter().find(|(other, _)| *other == name);
        found.map(|&(_, meaning)| meaning)
    }

    pub(super) fn look_up(&self, name: &Token<'a>) -> Parsed<Meaning> {
        self.find(name.text).ok_or_else(|| {
            let advice = did_you_mean(name.text, self.visible.iter().map(|&(name, _)| name));
            name.error(format!(
                "`{}` is not known at this point{advice}",
                name.text
            ))
        })
    }

    /// Ends the life of a counter, which may lie under names that live on.
    pub(super) fn forget(&mut self, counter: Option<Slot>) {
        self.visible.retain(|(_, meaning)| match meaning {
            Meaning::Value(value) => Some(value.slot) != counter,
            _ => true,
        });
    }

    /// After its table, a column's name stands for all of its values.
    pub(super) fn end_row(&mut self) {
        for (_, meaning) in &mut self.visible {
            if let Meaning::InRow(value) = *meaning {
                let dimensions = 1;
                *meaning = Meaning::Value(Value {
                    dimensions,
                    ..value
                });
            }
        }
    }

    pub(super) fn fold_depth(&self) -> usize {
        let is_counter = |(_, meaning): &&(_, Meaning)| matches!(meaning, Meaning::Counter { .. });
        self.visible.iter().filter(is_counter).count()
    }
}
