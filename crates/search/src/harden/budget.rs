//! How many tests `harden` adds unasked, and how large they are together.

use crate::candidates::FULL_BYTES;
use crate::context::Context;
use casewright_problem::TestKind;
use itertools::Itertools;
use std::collections::BTreeMap;

/// How a subtask's tests are divided among the kinds that no wrong solution calls for.
const SHARES: [(TestKind, usize); 7] = [
    (TestKind::Worst, 13),
    (TestKind::Small, 9),
    (TestKind::Tight, 4),
    (TestKind::Extreme, 3),
    (TestKind::OtherAnswer, 3),
    (TestKind::Bound, 4),
    (TestKind::Random, 4),
];
/// Random cases take the room that these kinds leave, in this order. Bounds come after them, and keep theirs.
pub(super) const LEAVING_ROOM: [TestKind; 5] = [
    TestKind::Tight,
    TestKind::OtherAnswer,
    TestKind::Extreme,
    TestKind::Small,
    TestKind::Worst,
];
/// The default number of tests without subtasks. It is also the sum of the shares.
const USUAL_TESTS: usize = 40;
const TESTS_OF_FURTHER_SUBTASK: usize = 24;

/// For a whole problem, over all runs. Its subtasks share it evenly.
#[derive(Clone, Copy)]
pub struct Budget {
    /// `None` lets it grow with the number of subtasks.
    pub tests: Option<usize>,
    /// For the inputs.
    pub bytes: usize,
}

/// What is left of one subtask's share.
struct Allowance {
    tests: BTreeMap<TestKind, usize>,
    bytes: usize,
}

/// What is left of the budget, by the index of a space.
pub(super) struct Allowances {
    spaces: Vec<Allowance>,
    /// The most bytes of one test, which may not take most of its subtask's share.
    pub(super) largest: usize,
}

impl Allowance {
    /// The earlier kinds are rounded up, so that a few tests go to those.
    fn new(total: usize, bytes: usize) -> Self {
        let mut tests = BTreeMap::new();
        let mut shares = 0;
        for (kind, share) in SHARES {
            shares += share;
            let given: usize = tests.values().sum();
            tests.insert(
                kind,
                total.saturating_mul(shares).div_ceil(USUAL_TESTS) - given,
            );
        }
        Self { tests, bytes }
    }
}

impl Allowances {
    pub(super) fn of(budget: Budget, context: &Context<'_>) -> Self {
        let count = context.spaces.len();
        let usual = USUAL_TESTS + TESTS_OF_FURTHER_SUBTASK * (count - 1);
        let tests = budget.tests.unwrap_or(usual) / count;
        let bytes = budget.bytes / count;
        let mut allowances = Self {
            spaces: (0..count).map(|_| Allowance::new(tests, bytes)).collect(),
            largest: FULL_BYTES.min(bytes / 4),
        };
        let problem = context.jury.problem;
        let kind_of = |index: usize| Some(problem.added_test(&problem.tests[index].name)?.kind);
        let is_random = |&index: &usize| kind_of(index) == Some(TestKind::Random);
        for index in (0..problem.tests.len()).sorted_by_key(is_random) {
            let group = Some(problem.group_index_of(index));
            // A group that an earlier run has filled may have no space now, and counts toward the widest.
            let space = context.spaces.iter().position(|it| it.group == group);
            let bytes = context.suite.input_size(index) as usize;
            match kind_of(index) {
                None | Some(TestKind::Mutant | TestKind::WrongSolution) => {}
                Some(TestKind::Bound) => allowances.spend_on_bound(),
                Some(kind) => allowances.spend(space.unwrap_or(count - 1), kind, bytes),
            }
        }
        allowances
    }

    pub(super) fn tests(&self, space: usize, kind: TestKind) -> usize {
        self.spaces[space].tests.get(&kind).copied().unwrap_or(0)
    }

    pub(super) fn allows(&self, space: usize, kind: TestKind, bytes: usize) -> bool {
        self.tests(space, kind) > 0 && bytes <= self.spaces[space].bytes
    }

    pub(super) fn spend(&mut self, space: usize, kind: TestKind, bytes: usize) {
        let allowance = &mut self.spaces[space];
        let payer = match kind {
            TestKind::Random => [kind]
                .into_iter()
                .chain(LEAVING_ROOM)
                .find(|it| allowance.tests[it] > 0),
            _ => Some(kind),
        };
        if let Some(left) = payer.and_then(|it| allowance.tests.get_mut(&it)) {
            *left = left.saturating_sub(1);
        }
        allowance.bytes = allowance.bytes.saturating_sub(bytes);
    }

    pub(super) fn leave_to_random(&mut self, space: usize, kind: TestKind) {
        let tests = &mut self.spaces[space].tests;
        let left = tests.insert(kind, 0).unwrap_or(0);
        *tests.entry(TestKind::Random).or_default() += left;
    }

    /// Bounds belong to the whole problem, so any subtask's share will do for one.
    pub(super) fn space_for_bound(&self) -> Option<usize> {
        (0..self.spaces.len()).find(|&space| self.tests(space, TestKind::Bound) > 0)
    }

    pub(super) fn spend_on_bound(&mut self) {
        if let Some(space) = self.space_for_bound() {
            self.spend(space, TestKind::Bound, 0);
        }
    }
}
