//! Finds the words that only ever name an element of an earlier list, as the two ends of a friendship name people.

use super::values::MAX_CHECKED;
use super::{Id, Role, Variable};
use std::collections::HashSet;

/// What one variable's words have to do with those of others.
#[derive(Default)]
pub(crate) struct Roster {
    /// The earlier lists that have held each of its words so far.
    pub(crate) sources: Vec<Id>,
    /// The keys of its words in the file under way.
    keys: HashSet<u64>,
}

impl Roster {
    /// For the variable that comes after the `earlier` ones. Only a list outside all blocks is read once in a file.
    pub(super) fn after(earlier: &[Variable]) -> Self {
        Self {
            sources: (0..earlier.len())
                .filter(|&id| is_list(&earlier[id]))
                .collect(),
            keys: HashSet::new(),
        }
    }

    pub(super) fn end_file(&mut self) {
        self.keys = HashSet::new();
    }
}

fn is_list(variable: &Variable) -> bool {
    variable.depth == 0 && matches!(variable.role, Role::Element | Role::Column)
}

/// Takes in a token of the variable `id` that spells no integer.
pub(super) fn add(variables: &mut [Variable], id: Id, key: u64) {
    let (earlier, [variable, ..]) = variables.split_at_mut(id) else {
        return;
    };
    let is_kept = is_list(variable) && variable.values.has_words;
    let Roster { sources, keys } = &mut variable.roster;
    sources.retain(|&source| earlier[source].roster.keys.contains(&key));
    if is_kept && keys.len() < MAX_CHECKED {
        keys.insert(key);
    }
}
