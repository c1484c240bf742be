//! Runs the declared solutions to learn which cases they fail on.

use super::candidates::{Candidates, line_for_each};
use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::task::{self, Attempt, Case, Reference, fewest_failing};
use casewright_problem::{CheckerSpec, Solution, Verdict};
use casewright_run::process::Limits;
use casewright_run::program::{Build, Program};
use rayon::prelude::*;
use std::ops::Range;

pub(super) struct Contestant<'a> {
    pub(super) declared: &'a Solution,
    jury: &'a Jury<'a>,
    program: Program,
    limits: Limits,
}

/// Where the suite rejects a wrong solution.
#[derive(Default)]
pub(super) struct Evidence {
    pub(super) first_test: Option<usize>,
    /// The cases whose own line of output was wrong.
    pub(super) cases: Vec<usize>,
}

impl<'a> Contestant<'a> {
    /// The solutions that are meant to compile.
    pub(super) fn all(jury: &'a Jury<'a>) -> Result<Vec<Self>> {
        let problem = jury.problem;
        let progress = &jury.env.progress;
        progress.begin("Compiling", problem.solutions.len());
        let enter = |declared: &'a Solution| {
            let program = task::compile(jury, &problem.source_of(&declared.program)?, Build::Fast)?;
            progress.step();
            Ok(Self {
                declared,
                jury,
                limits: problem.limits(&program.language),
                program,
            })
        };
        let solutions = problem.solutions.par_iter();
        let runnable = solutions.filter(|each| !each.expect.contains(&Verdict::CompileError));
        runnable.map(enter).collect()
    }

    /// Whether it has to be accepted, whatever else is in the file.
    pub(super) fn must_pass(&self) -> bool {
        self.declared.expect == [Verdict::Accepted]
    }

    fn attempt(&self, input: &[u8], answer: &[u8], limits: &Limits) -> Result<Attempt> {
        let case = Case::new(input, answer, None);
        Ok(task::attempt(self.jury, &self.program, case, limits)?)
    }

    pub(super) fn verdict(&self, input: &[u8], answer: &[u8]) -> Result<Verdict> {
        let attempt = self.attempt(input, answer, &self.limits);
        self.program.rest();
        Ok(attempt?.outcome.verdict)
    }

    /// Goes on past a failure only while the output shows which cases were wrong.
    pub(super) fn examine(&self, suite: &Suite, candidates: &Candidates<'_>) -> Result<Evidence> {
        let mut evidence = Evidence::default();
        if self.declared.is_right() {
            return Ok(evidence);
        }
        for (test, cases) in candidates.tests.iter().enumerate() {
            let input = suite.input(test)?;
            let answer = suite.answer(test)?;
            let attempt = self.attempt(&input, &answer, &self.limits)?;
            if attempt.outcome.verdict == Verdict::Accepted {
                continue;
            }
            evidence.first_test.get_or_insert(test);
            if attempt.outcome.verdict == Verdict::WrongAnswer
                && let CheckerSpec::BuiltIn(comparison) = &self.jury.problem.checker
                && let Some(found) = line_for_each(&attempt.output, cases.len())
                && let Some(expected) = line_for_each(&answer, cases.len())
            {
                let is_wrong =
                    |&line: &usize| comparison.check(found[line], expected[line]).is_err();
                let wrong = (0..cases.len()).filter(is_wrong);
                evidence.cases.extend(wrong.map(|line| cases.start + line));
            } else {
                break;
            }
        }
        self.program.rest();
        Ok(evidence)
    }

    /// Cuts both ends off the cases of a test that it fails on. A mistake may need several, as stale state does.
    pub(super) fn narrow(&self, candidates: &Candidates<'_>, test: usize) -> Result<Range<usize>> {
        let run = &candidates.tests[test];
        // A run that is only just too slow here might pass on the judge.
        let limits = Limits {
            cpu: 2 * self.limits.cpu,
            wall: 2 * self.limits.wall,
            ..self.limits
        };
        let fails = |run: Range<usize>| -> Result<bool> {
            let input = candidates.join(run);
            let answer = Reference::of(self.jury)?.solve(&input, None)?;
            Ok(self.attempt(&input, &answer, &limits)?.outcome.verdict != Verdict::Accepted)
        };
        let start = run.start;
        let end = start + fewest_failing(run.len(), |length| fails(start..start + length))?;
        let length = fewest_failing(end - start, |length| fails(end - length..end))?;
        self.program.rest();
        Ok(end - length..end)
    }
}
