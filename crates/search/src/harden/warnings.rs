//! Says what has left the new tests weaker than they look.

use crate::space::{group_at, takes_tests};
use casewright_problem::jury::Jury;
use casewright_problem::{Problem, Recipe};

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
        let problem = jury.problem;
        let warnings = [
            self.slow_reference(),
            self.refusals(problem),
            summed_groups(problem),
        ];
        for warning in warnings.into_iter().flatten() {
            jury.env.progress.warn(&warning);
        }
    }

    fn slow_reference(&self) -> Option<String> {
        let (first, count) = (self.too_slow.first()?, self.too_slow.len());
        Some(format!(
            "the reference takes most of its time or too much memory on valid large inputs, \
             which are left out; the first of {count} is `{first}`"
        ))
    }

    fn refusals(&self, problem: &Problem) -> Option<String> {
        let ((group, first), count) = (self.refused.first()?, self.refused.len());
        let group = group_at(problem, *group);
        let place = group.map_or(String::new(), |it| format!(" in {}", it.name));
        Some(format!(
            "the validator refused worst cases that keep to the format, so the large tests may \
             be weak; the first of {count} is `{first}`{place}"
        ))
    }
}

fn summed_groups(problem: &Problem) -> Option<String> {
    let groups = problem.groups.iter();
    let summed: Vec<_> = groups
        .filter(|it| !takes_tests(it))
        .map(|it| &*it.name)
        .collect();
    summed.first()?;
    Some(format!(
        "no test is added to {}, since that would change what each test of a summed group is worth",
        summed.join(", ")
    ))
}
