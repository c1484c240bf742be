//! The valid inputs of a problem, or of one of its subtasks.

use super::candidates::Candidate;
use super::effort::{Effort, cost};
use super::guarantee;
use anyhow::Result;
use casewright_generators::{Cases, Explorer, Patterns, Retest};
use casewright_problem::jury::Jury;
use casewright_problem::{FOUND, Group, Problem, Scoring};
use casewright_run::Error;
use casewright_validators::InputFormat;
use std::sync::{Once, OnceLock};

pub(super) struct Space<'a> {
    pub(super) jury: &'a Jury<'a>,
    /// The index of the group under which its inputs are validated and judged.
    pub(super) group: Option<usize>,
    /// `None` if the problem has no format.
    pub(super) structure: Option<Structure<'a>>,
    /// A search, and the shrinking of its find, each end after this many inputs, even if it has time left.
    pub(super) most_inputs: Option<usize>,
    /// Whether an input on which a validator breaks down counts as refused, and does not end the search.
    pub(super) defers_faults: bool,
    /// The warning of that.
    pub(super) breakdown: Once,
}

/// What a format lets a search do with inputs.
pub(super) struct Structure<'a> {
    pub(super) format: &'a InputFormat,
    pub(super) explorer: Explorer<'a>,
    /// Only where the cases are stated, or have been seen to be independent.
    pub(super) cases: Option<Cases<'a>>,
    patterns: OnceLock<Patterns>,
}

impl<'a> Structure<'a> {
    pub(super) fn new(format: &'a InputFormat, cases: Option<Cases<'a>>) -> Self {
        Self {
            format,
            explorer: Explorer::new(format, cases),
            cases,
            patterns: OnceLock::new(),
        }
    }

    /// Takes only the format's own word on cases.
    pub(super) fn as_stated(format: &'a InputFormat) -> Self {
        Self::new(format, Cases::stated(format))
    }

    /// The cases of an input; the input itself if the format has none.
    pub(super) fn split(&self, input: &[u8]) -> Vec<Vec<u8>> {
        let whole = || vec![input.to_vec()];
        self.cases.map_or_else(whole, |cases| cases.split(input))
    }

    /// The shortest valid input that holds this part of a [`split`](Self::split) and no other.
    pub(super) fn alone(&self, case: &[u8]) -> Option<Vec<u8>> {
        match self.cases {
            Some(cases) => self.join(&vec![case; cases.capacity().0]),
            None => Some(case.to_vec()),
        }
    }

    /// A valid input of the first of `parts`: all of them, unless the count or a total forbids it.
    pub(super) fn join(&self, parts: &[impl AsRef<[u8]>]) -> Option<Vec<u8>> {
        let cases = self.cases?;
        let mut count = parts.len().min(cases.capacity().1);
        while count > 0 {
            let input = cases.join(&parts[..count]);
            if self.format.validate(&input).is_ok() {
                return Some(input);
            }
            count = count * 2 / 3;
        }
        None
    }

    /// A valid input that repeats `parts` as often as the format and `max_bytes` allow.
    pub(super) fn fill(&self, parts: &[Vec<u8>], max_bytes: usize) -> Option<Vec<u8>> {
        let longest = parts.iter().map(Vec::len).max()?.max(1);
        let count = self.cases?.capacity().1.min(max_bytes / longest);
        self.join(&parts.iter().cycle().take(count).collect::<Vec<_>>())
    }
}

impl Space<'_> {
    pub(super) fn patterns(&self) -> Option<&Patterns> {
        let structure = self.structure.as_ref()?;
        let find = || Patterns::of(&structure.explorer);
        Some(structure.patterns.get_or_init(find))
    }

    /// The indices of the suite's tests that count in it.
    pub(super) fn tests(&self) -> impl Iterator<Item = usize> {
        let (problem, group) = (self.jury.problem, self.group);
        let counts = move |&test: &usize| {
            group.is_none_or(|own| counts_in(problem, Some(problem.group_index_of(test)), own))
        };
        (0..problem.tests.len()).filter(counts)
    }

    /// Those of the group that its finds join.
    pub(super) fn own_tests(&self) -> impl Iterator<Item = usize> {
        let problem = self.jury.problem;
        let group = self.group.or_else(|| problem.group_index(FOUND).ok());
        group.map_or(0..0, |group| problem.groups[group].tests.clone())
    }

    /// Whether the validator programs and the guarantee take an input that keeps to the format.
    /// One on which the reference fails is let through, to be dealt with when it is answered.
    pub(super) fn admits(&self, input: &[u8]) -> Result<bool> {
        let group = group_at(self.jury.problem, self.group);
        Ok(self.passes_validators(input)?
            && guarantee::is_met(&self.jury.warm(), input, group)? != Some(false))
    }

    pub(super) fn passes_validators(&self, input: &[u8]) -> Result<bool> {
        let group = group_at(self.jury.problem, self.group);
        match self.jury.warm().run_validators(input, group) {
            // Validators that work a rule out often count on the input to keep the simpler ones.
            Err(Error::Fault(fault)) if self.defers_faults && fault.ending.is_some() => {
                let warning = || format!("inputs are left out on which {fault}");
                self.breakdown
                    .call_once(|| self.jury.env.progress.warn(&warning()));
                Ok(false)
            }
            validity => Ok(validity?.is_ok()),
        }
    }

    pub(super) fn candidate(&self, input: Vec<u8>) -> Candidate {
        Candidate {
            input,
            group: self.group,
            ..Candidate::default()
        }
    }

    /// Tries ever smaller valid inputs, and returns what `keep` made of the last that it took.
    /// Ctrl-C only ends the shrinking.
    pub(super) fn shrink<T>(
        &self,
        input: &[u8],
        mut effort: Effort,
        keep: impl Fn(Candidate) -> Result<Option<T>>,
    ) -> Result<Option<T>> {
        let Some(structure) = &self.structure else {
            return Ok(None);
        };
        let try_input = |input: &[u8]| match self.admits(input)? {
            true => keep(self.candidate(input.to_vec())),
            false => Ok(None),
        };
        let mut best = Ok(None);
        let mut turns = 0..self.most_inputs.unwrap_or(usize::MAX);
        structure.explorer.shrink(input, &mut |input| {
            if turns.next().is_none() || effort.is_spent() {
                return Retest::Stop;
            }
            effort.spend(cost(input));
            match try_input(input) {
                Ok(None) => Retest::Passes,
                Err(_) if casewright_run::process::interrupted() => Retest::Stop,
                Ok(kept) => {
                    best = Ok(kept);
                    Retest::Fails
                }
                Err(error) => {
                    best = Err(error);
                    Retest::Stop
                }
            }
        });
        best
    }
}

pub(super) fn group_at(problem: &Problem, index: Option<usize>) -> Option<&Group> {
    index.map(|index| &problem.groups[index])
}

pub(super) const ONLY_SUMMED: &str = "no test is added, since it would join a group with \
    `scoring = \"sum\"` and change what each of its tests is worth";

/// A summed group shares its points among its tests, so one more would change every partial score.
/// So it would wherever a test that is passed adds to the score.
pub(super) fn takes_tests(group: &Group) -> bool {
    matches!(group.scoring, Scoring::Min | Scoring::Product) || group.tests.is_empty()
}

/// Whether a test of `group` can cost a solution points in `subtask`.
pub(super) fn counts_in(problem: &Problem, group: Option<usize>, subtask: usize) -> bool {
    group.is_some_and(|it| it == subtask || problem.groups[subtask].depends.contains(&it))
}

/// The groups that are worth a space of their own, with the widest last. `None` is the problem as
/// a whole.
pub(super) fn groups_to_search(problem: &Problem) -> Vec<Option<usize>> {
    let groups = &problem.groups;
    // A group that is left to `harden` stays so once it has been filled.
    let is_left_to_harden = |group: &Group| {
        let mut tests = problem.tests[group.tests.clone()].iter();
        let is_found = *group.name == *FOUND && !group.tests.is_empty();
        !is_found && tests.all(|test| problem.added_test(&test.name).is_some())
    };
    let has_own_terms = |&index: &usize| {
        let group = &groups[index];
        let has_arguments = problem.validates_apart(group) || group.has_judging_args();
        let needs_own_inputs = has_arguments || is_left_to_harden(group);
        // Samples are published, so a person chooses them.
        group.is_worth_points() || (needs_own_inputs && !group.is_sample())
    };
    let mut chosen: Vec<_> = (0..groups.len()).filter(has_own_terms).collect();
    chosen.sort_by_key(|&index| groups[index].constraints.is_empty());
    // A checker that is given arguments may not work without them.
    let covers_problem = chosen.last().is_some_and(|&index| {
        let widest = &groups[index];
        // Arguments that only some tests give the validators may allow less than the problem does.
        let is_told = |it: &Group| it.is_sample() || it.validator_args.is_some();
        let is_plain = is_left_to_harden(widest) && !problem.validates_apart(widest);
        let is_typical = widest.is_worth_points() || is_plain || groups.iter().all(is_told);
        (is_typical && widest.constraints.is_empty()) || widest.has_judging_args()
    });
    let whole = (!covers_problem).then_some(None);
    chosen.into_iter().map(Some).chain(whole).collect()
}
