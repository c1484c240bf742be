//! Where each part of a format came from, and which guesses a statement leaves standing.

use crate::Inference;
use crate::guess::{Graph, Kind};
use crate::measure::{Id, Role, Table};
use crate::tree::Tree;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    Statement,
    /// `--where`
    Option,
    /// A pattern that they all follow.
    Tests,
    Validator,
}

/// What has been said of one variable, and so is no guess.
#[derive(Clone, Default)]
pub(crate) struct Said {
    /// The low end and the high end.
    pub(crate) ends: [Option<Origin>; 2],
    pub(crate) is_word: bool,
    pub(crate) has_letters: bool,
    pub(crate) has_pattern: bool,
    pub(crate) has_total: bool,
    pub(crate) has_property: bool,
    pub(crate) is_distinct: bool,
    pub(crate) is_sorted: bool,
    /// Whether the statement says all about it, so that what the samples share besides is chance.
    pub(crate) is_complete: bool,
}

impl Origin {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Statement => "statement",
            Self::Option => "--where",
            Self::Tests => "tests",
            Self::Validator => "tests and validator",
        }
    }
}

impl Inference {
    /// Patterns of a few samples stay only on the `doubted` variables, where an unread sentence may be their cause.
    pub(super) fn drop_habits(&mut self, doubted: &[Id]) {
        if self.survey.files > 2 * crate::guess::MANY_FILES {
            return;
        }
        for (id, (domain, said)) in self.domains.iter_mut().zip(&mut self.said).enumerate() {
            // An index stands for its block, and has no ends to state.
            let is_unbounded = said.ends.contains(&None) && self.survey.role(id) != Role::Index;
            if is_unbounded || doubted.contains(&id) {
                continue;
            }
            said.is_complete = true;
            if !said.has_pattern {
                domain.drop_pattern();
            }
            domain.first = None;
            domain.source = None;
            domain.distinct &= said.is_distinct;
            domain.prime &= said.has_property;
            domain.balanced &= said.has_property;
            domain.order.take_if(|_| !said.is_sorted);
            domain.total.take_if(|_| !said.has_total);
        }
    }

    pub(crate) fn keeps_habits(&self, id: Id) -> bool {
        !self.said.get(id).is_some_and(|said| said.is_complete)
    }

    /// Whether a graph that was guessed agrees with what has been said of its ends.
    pub(crate) fn allows(&self, graph: &Graph, table: &Table) -> bool {
        let agrees = |&id: &Id| {
            let domain = &self.domains[id];
            let is_stated = self.said.get(id).is_some_and(|said| said.ends[1].is_some());
            let is_range = domain.low.relative.contains(&(table.columns[0], 0));
            !is_stated
                || domain.high.reads(graph.vertices) && domain.high.constant.is_none() && !is_range
        };
        table.columns[..2].iter().all(agrees)
            && (graph.is_tree || self.keeps_habits(table.columns[0]))
    }

    /// Who stated the limits of a variable, and whether they stated them all.
    pub(crate) fn origins(&self, id: Id) -> (Vec<&'static str>, bool) {
        let Some(said) = self.said.get(id) else {
            return (Vec::new(), false);
        };
        let domain = &self.domains[id];
        let mut origins: Vec<_> = said.ends.iter().flatten().map(|it| it.name()).collect();
        if said.has_letters || said.is_distinct || said.is_sorted || said.has_total {
            origins.push(Origin::Statement.name());
        }
        let has_kind = said.has_letters || domain.kind == Kind::Integer;
        (
            origins,
            !said.ends.contains(&None) && has_kind && !self.has_unstated_order(id),
        )
    }

    /// Whether a list is sorted or distinct, though nobody has said so.
    pub(crate) fn has_unstated_order(&self, id: Id) -> bool {
        let (domain, said) = (
            &self.domains[id],
            self.said.get(id).cloned().unwrap_or_default(),
        );
        domain.distinct && !said.is_distinct || domain.order.is_some() && !said.is_sorted
    }

    /// What a part that nobody stated rests on.
    pub(crate) fn evidence(&self) -> &'static str {
        if self.is_probed {
            Origin::Validator
        } else {
            Origin::Tests
        }
        .name()
    }

    /// The text of a format, with the conditions of `--where`, the origin of each rule and the unread sentences.
    pub(crate) fn annotated(&self, tree: &Tree) -> String {
        let plain = tree.format.print(&tree.comments);
        let mut format = tree.format.clone();
        for condition in &self.conditions {
            format = format.constrained(condition).unwrap_or(format);
        }
        let mut text = String::new();
        for line in format.print(&tree.comments).lines() {
            let is_new = !plain.lines().any(|old| old == line);
            text += line;
            if let Some(condition) = line.trim_start().strip_prefix("require ") {
                let source = tree.sources.iter().find(|(known, _)| known == condition);
                text += "  # ";
                text += match source {
                    _ if is_new => Origin::Option.name(),
                    Some((_, origin)) => origin.name(),
                    None => self.evidence(),
                };
            } else if is_new {
                text += &format!("; {}", Origin::Option.name());
            }
            text.push('\n');
        }
        text + &self.unchecked_lines() + &self.unused_lines()
    }
}
