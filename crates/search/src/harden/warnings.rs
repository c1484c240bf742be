//! Says what has left the new tests weaker than they look, or may have broken the scoring.

use super::Hardener;
use crate::space::group_at;
use casewright_problem::{CheckerSpec, Protocol, Scoring};

impl Hardener<'_> {
    pub(super) fn warn(&self) {
        let warnings = [self.slow_reference(), self.refusals(), self.changed_worth()];
        for warning in warnings.into_iter().flatten() {
            self.context.jury.env.progress.warn(&warning);
        }
    }

    fn slow_reference(&self) -> Option<String> {
        let (first, count) = (self.too_slow.first()?, self.too_slow.len());
        Some(format!(
            "the reference takes most of its time or too much memory on valid large inputs, \
             which are left out; the first of {count} is `{first}`"
        ))
    }

    fn refusals(&self) -> Option<String> {
        let ((group, first), count) = (self.refused.first()?, self.refused.len());
        let group = group_at(self.context.jury.problem, *group);
        let place = group.map_or(String::new(), |it| format!(" in {}", it.name));
        Some(format!(
            "the validator refused worst cases that keep to the format, so the large tests may \
             be weak; the first of {count} is `{first}`{place}"
        ))
    }

    /// Only under Kattis can the jury give points in place of a share.
    fn changed_worth(&self) -> Option<String> {
        let problem = self.context.jury.problem;
        let checker = match &problem.checker {
            CheckerSpec::Program(program) => Some(program),
            CheckerSpec::BuiltIn(_) => None,
        };
        let mut scorers = checker.into_iter().chain(&problem.task.interactor);
        let scorer = scorers.find(|it| it.protocol == Protocol::Kattis)?;
        let mut summed = problem
            .groups
            .iter()
            .filter(|it| it.scoring == Scoring::Sum);
        let added = &self.result.added;
        let grown = summed.find(|group| added.iter().any(|it| it.test.group == group.name))?;
        Some(format!(
            "each test of {} is worth less now that it has more; if {} gives points in \
             score.txt, change them to match",
            grown.name,
            problem.folder.show(&scorer.source)
        ))
    }
}
