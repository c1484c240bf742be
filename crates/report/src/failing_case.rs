//! Which case of a file rejects a solution. A test's preview shows only its first few.

use super::wording::excerpt;
use anyhow::Result;
use casewright_generators::Cases;
use casewright_problem::Verdict;
use casewright_problem::judge::{Entrant, Judge, Judgement};
use casewright_problem::jury::JuryResult;
use casewright_problem::task::{self, Case, Reference};
use casewright_run::program::Build;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct FailingCase {
    /// From 1.
    number: usize,
    of: usize,
    input: String,
    /// False if the mistake is state that an earlier case has left.
    fails_alone: bool,
}

impl FailingCase {
    /// The last case of the shortest start of its first failing test on which it still fails.
    /// Running it, where a comparison of lines would be quicker, suits every checker and a crash.
    pub(super) fn find(
        judge: &Judge<'_>,
        entrant: &Entrant<'_>,
        judgement: &Judgement<'_>,
    ) -> Result<Option<Self>> {
        let jury = judge.jury;
        let problem = jury.problem;
        let format = problem.format.as_ref();
        let cases = format.and_then(|it| Cases::stated(it).or(Cases::guessed(it)));
        // Time and memory add up over the cases, so no one of them is to blame.
        let (Verdict::WrongAnswer | Verdict::RuntimeError) = judgement.verdict else {
            return Ok(None);
        };
        let failure = judgement.first_failure();
        let (Some(cases), Some((test, _)), Some(source), Some(_)) =
            (cases, failure, entrant.source(), problem.reference())
        else {
            return Ok(None);
        };
        let texts = cases.split(&judge.suite.input(test)?);
        if texts.len() < 2 {
            return Ok(None);
        }
        let reference = Reference::of(jury)?;
        let group = Some(problem.group_of(test));
        let program = task::compile(jury, source, Build::Fast)?;
        let fails = |part: &[Vec<u8>]| -> JuryResult<bool> {
            let input = cases.join(part);
            let answer = reference.solve(&input, group)?;
            let case = Case::new(&input, &answer, group);
            let attempt = task::attempt(jury, &program, case, &problem.limits(&program.language))?;
            Ok(attempt.outcome.verdict == judgement.verdict)
        };
        let bisect = || -> JuryResult<Self> {
            let number = task::fewest_failing(texts.len(), |count| fails(&texts[..count]))?;
            Ok(Self {
                number,
                of: texts.len(),
                input: excerpt(&texts[number - 1], 17, 60),
                fails_alone: number == 1 || fails(&texts[number - 1..number])?,
            })
        };
        match bisect() {
            // The jury's programs need not take a file of fewer cases than the format allows.
            Err(error) => error.into_fault().map(|_| None),
            Ok(found) => Ok(Some(found)),
        }
    }
}
