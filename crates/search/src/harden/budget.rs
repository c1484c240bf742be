//! How many tests `harden` adds unasked, and how large they are together.

use crate::candidates::{FULL_BYTES, WORST_CASES};
use crate::context::Context;
use crate::space::Space;
use casewright_problem::Test;

/// For a whole problem. Its subtasks share it evenly.
#[derive(Clone, Copy)]
pub struct Budget {
    pub tests: usize,
    /// Of inputs.
    pub bytes: usize,
}

/// The sorts of test that need no wrong solution to call for them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Worst,
    Small,
    Extreme,
    OtherAnswer,
}

impl Sort {
    const ALL: [Self; 4] = [Self::Worst, Self::Small, Self::Extreme, Self::OtherAnswer];

    /// Starts the `about` of its tests, by which a later run knows them.
    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Worst => "Worst case: ",
            Self::Small => "Small case: ",
            Self::Extreme => "Extreme case: ",
            Self::OtherAnswer => "Other answer: ",
        }
    }

    /// The sort of a test that an earlier run has added. A `problem.toml` stores it in no other way.
    pub(super) fn of(test: &Test) -> Option<Self> {
        let labels = |sort: &Self| test.about.starts_with(sort.label());
        Self::ALL.into_iter().find(labels)
    }

    /// The most in one subtask.
    fn most(self) -> usize {
        match self {
            Self::Worst => WORST_CASES,
            Self::Small => 32,
            Self::Extreme => 8,
            Self::OtherAnswer => 16,
        }
    }
}

/// What is left of one subtask's share.
pub(super) struct Allowance {
    tests: [usize; Sort::ALL.len()],
    bytes: usize,
    /// One test may not take most of the share.
    pub(super) largest: usize,
}

impl Allowance {
    pub(super) fn of(budget: Budget, context: &Context<'_>, space: &Space<'_>) -> Self {
        let (shares, full) = (context.spaces.len(), Sort::ALL.map(Sort::most).iter().sum());
        let (tests, bytes) = ((budget.tests / shares).min(full), budget.bytes / shares);
        let mut allowance = Self {
            tests: Sort::ALL.map(|sort| sort.most() * tests / full),
            bytes,
            largest: FULL_BYTES.min(bytes / 4),
        };
        // A group that an earlier run has filled may have no space now, and counts toward the widest.
        let problem = context.jury.problem;
        let space_of = |test| context.space_of(Some(problem.group_index_of(test)));
        for test in (0..problem.tests.len()).filter(|&it| space_of(it).group == space.group) {
            if let Some(sort) = Sort::of(&problem.tests[test]) {
                allowance.spend(sort, context.suite.input_size(test) as usize);
            }
        }
        allowance
    }

    pub(super) fn tests(&self, sort: Sort) -> usize {
        self.tests[sort as usize]
    }

    pub(super) fn allows(&self, sort: Sort, bytes: usize) -> bool {
        self.tests(sort) > 0 && bytes <= self.bytes
    }

    pub(super) fn spend(&mut self, sort: Sort, bytes: usize) {
        self.tests[sort as usize] = self.tests(sort).saturating_sub(1);
        self.bytes = self.bytes.saturating_sub(bytes);
    }
}
