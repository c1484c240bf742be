//! An input that rejects each of many solutions. Each input is made and solved only once.

use super::{Objective, Round};
use crate::candidates::{Candidate, Corpus};
use crate::context::Context;
use crate::deadline::Deadline;
use crate::failure::{Failure, Trial};
use crate::solver::Solver;
use crate::space::counts_in;
use anyhow::Result;
use rayon::prelude::*;

/// A solution that passes tests which it should not.
#[derive(Clone, Copy)]
pub(crate) struct Passing<'a> {
    pub solver: &'a Solver,
    /// The index of the group in which it has to fail; `None` if any will do.
    pub subtask: Option<usize>,
}

impl<'a> Passing<'a> {
    pub(crate) fn everywhere(solver: &'a Solver) -> Self {
        let subtask = None;
        Self { solver, subtask }
    }
}

pub(crate) struct Rejections<'a> {
    pub context: &'a Context<'a>,
    pub solutions: Vec<Passing<'a>>,
    /// A round that has been drawn is run on the solutions until then.
    pub(crate) deadline: Deadline,
}

impl Objective for Rejections<'_> {
    type Observation = Candidate;
    /// For each solution, how it failed, if it did.
    type Find = Vec<Option<Failure>>;

    fn round(&self) -> Round {
        Round::OF_SMALL_INPUTS
    }

    fn subtasks(&self) -> Vec<usize> {
        self.solutions.iter().filter_map(|it| it.subtask).collect()
    }

    fn observe(&self, candidate: Candidate) -> Result<Option<Candidate>> {
        self.context.solve(candidate)
    }

    fn review(&mut self, round: Vec<Candidate>, _: &mut Corpus) -> Result<Option<Self::Find>> {
        let tests = Vec::from_iter(&round);
        let failures = first_failures(self.context, &self.solutions, &tests, self.deadline)?;
        Ok(failures.iter().any(Option::is_some).then_some(failures))
    }
}

/// For each solution, the first of `tests` that it fails before the deadline.
pub(crate) fn first_failures(
    context: &Context<'_>,
    solutions: &[Passing<'_>],
    tests: &[&Candidate],
    deadline: Deadline,
) -> Result<Vec<Option<Failure>>> {
    let first_failure = |&Passing { solver, subtask }: &Passing<'_>| {
        let counts = |test: &&Candidate| {
            subtask.is_none_or(|subtask| counts_in(context.jury.problem, test.group, subtask))
        };
        let due = tests.iter().copied().take_while(|_| !deadline.has_passed());
        for test in due.filter(counts) {
            if let Trial::Failed(failure) = solver.try_on(context, test.clone())? {
                return Ok(Some(failure));
            }
        }
        Ok(None)
    };
    // Hundreds of idle solutions would otherwise hold as many processes.
    let run_and_rest = |solution: &Passing<'_>| {
        let failure = first_failure(solution);
        solution.solver.program.rest();
        failure
    };
    let solutions = solutions.par_iter().with_max_len(1);
    solutions.map(run_and_rest).collect()
}
