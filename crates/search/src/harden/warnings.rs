//! Says what has left the new tests weaker than they look.

use crate::space::{group_at, takes_tests};
use casewright_problem::Recipe;
use casewright_problem::jury::Jury;
use itertools::Itertools;

/// The large cases that have not become tests.
#[derive(Default)]
pub(super) struct LeftOut {
    /// The reference took too long on these.
    pub(super) too_slow: Vec<Recipe>,
    /// A validator program refused these. Each has the group of its space.
    pub(super) refused: Vec<(Option<usize>, Recipe)>,
}

impl LeftOut {
    pub(super) fn warn(&self, jury: &Jury<'_>) {
        let (problem, progress) = (jury.problem, &jury.env.progress);
        if let Some(first) = self.too_slow.first() {
            progress.warn(&format!(
                "the reference takes most of its time or too much memory on valid large inputs, \
                 which are left out; the first of {} is `{first}`",
                self.too_slow.len()
            ));
        }
        if let Some((group, first)) = self.refused.first() {
            let group = group_at(problem, *group);
            let place = group.map_or(String::new(), |it| format!(" in {}", it.name));
            progress.warn(&format!(
                "the validator refused worst cases that keep to the format, so the large tests may \
                 be weak; the first of {} is `{first}`{place}",
                self.refused.len()
            ));
        }
        let summed = problem.groups.iter().filter(|it| !takes_tests(it));
        let summed = summed.map(|it| &it.name).join(", ");
        if !summed.is_empty() {
            progress.warn(&format!(
                "no test is added to {summed}, since that would change what each test of a summed \
                 group is worth"
            ));
        }
    }
}
