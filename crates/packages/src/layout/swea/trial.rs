//! Runs the declared solutions to learn which cases they fail on.

use super::candidates::{Candidates, line_for_each};
use crate::export::Package;
use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::task::{self, Attempt, Case, Reference};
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
    pub(super) fn all(package: &Package<'a>) -> Result<Vec<Self>> {
        let (jury, problem) = (package.jury, package.problem);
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
        let runnable = problem
            .solutions
            .par_iter()
            .filter(|each| !each.expect.contains(&Verdict::CompileError));
        runnable.map(enter).collect()
    }

    pub(super) fn verdict(&self, input: &[u8], answer: &[u8]) -> Result<Verdict> {
        let outcome = task::attempt(
            self.jury,
            &self.program,
            Case::new(input, answer, None),
            &self.limits,
        );
        self.program.rest();
        Ok(outcome?.outcome.verdict)
    }

    /// Goes on past a failure only while the output shows which cases were wrong.
    pub(super) fn examine(
        &self,
        package: &Package<'_>,
        candidates: &Candidates<'_>,
    ) -> Result<Evidence> {
        let mut evidence = Evidence::default();
        for (test, cases) in candidates.tests.iter().enumerate() {
            let (input, answer) = (package.suite.input(test)?, package.suite.answer(test)?);
            let Attempt {
                outcome, output, ..
            } = task::attempt(
                self.jury,
                &self.program,
                Case::new(&input, &answer, None),
                &self.limits,
            )?;
            if outcome.verdict == Verdict::Accepted {
                continue;
            }
            evidence.first_test.get_or_insert(test);
            let (Verdict::WrongAnswer, CheckerSpec::BuiltIn(comparison)) =
                (outcome.verdict, &package.problem.checker)
            else {
                break;
            };
            let Some((found, expected)) =
                line_for_each(&output, cases.len()).zip(line_for_each(&answer, cases.len()))
            else {
                break;
            };
            let lines = cases.clone().zip(found.into_iter().zip(expected));
            let wrong =
                lines.filter(|(_, (found, expected))| comparison.check(found, expected).is_err());
            evidence.cases.extend(wrong.map(|(case, _)| case));
        }
        self.program.rest();
        Ok(evidence)
    }

    /// Cuts both ends off a run of cases that it fails on. A mistake may need several, as stale state does.
    pub(super) fn narrow(
        &self,
        candidates: &Candidates<'_>,
        run: Range<usize>,
    ) -> Result<Range<usize>> {
        // A run that is only just too slow here might pass on the judge.
        let limits = Limits {
            cpu: 2 * self.limits.cpu,
            wall: 2 * self.limits.wall,
            ..self.limits
        };
        let fails = |run: Range<usize>| -> Result<bool> {
            let input = candidates.join(run);
            let Attempt { outcome, .. } = task::attempt(
                self.jury,
                &self.program,
                Case::new(
                    &input,
                    &Reference::of(self.jury)?.solve(&input, None)?,
                    None,
                ),
                &limits,
            )?;
            Ok(outcome.verdict != Verdict::Accepted)
        };
        let end = run.start + shortest(run.len(), |length| fails(run.start..run.start + length))?;
        let length = shortest(end - run.start, |length| fails(end - length..end))?;
        self.program.rest();
        Ok(end - length..end)
    }
}

/// By bisection, a length from 1 to `known` that fails, given that `known` does.
fn shortest(mut known: usize, fails: impl Fn(usize) -> Result<bool>) -> Result<usize> {
    let mut passing = 0;
    while passing + 1 < known {
        let middle = passing.midpoint(known);
        *(if fails(middle)? {
            &mut known
        } else {
            &mut passing
        }) = middle;
    }
    Ok(known)
}
