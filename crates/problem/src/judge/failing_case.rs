//! Which case of a file rejects a solution.

use crate::jury::{Jury, JuryResult};
use crate::problem::{Group, Verdict};
use crate::task::{self, Case, Reference};
use anyhow::Result;
use casewright_generators::Cases;
use casewright_run::program::Program;

/// The last case of the shortest start of a file on which a solution still fails.
pub struct FailingCase {
    /// From 1.
    pub number: usize,
    pub of: usize,
    pub input: Vec<u8>,
    /// False if the mistake is state that an earlier case has left.
    pub fails_alone: bool,
}

impl FailingCase {
    /// `program` gets `verdict` on `input`. `None` unless that has several cases, of which one can be to blame.
    /// Running it, where a comparison of lines would be quicker, suits every checker and a crash.
    pub fn find(
        jury: &Jury<'_>,
        program: &Program,
        input: &[u8],
        group: Option<&Group>,
        verdict: Verdict,
    ) -> Result<Option<Self>> {
        let problem = jury.problem;
        // Time and memory add up over the cases.
        let (Verdict::WrongAnswer | Verdict::RuntimeError) = verdict else {
            return Ok(None);
        };
        let format = problem.format.as_ref();
        let cases = format.and_then(|it| Cases::stated(it).or(Cases::guessed(it)));
        let Some(cases) = cases.filter(|_| problem.reference().is_some()) else {
            return Ok(None);
        };
        let texts = cases.split(input);
        if texts.len() < 2 {
            return Ok(None);
        }
        let reference = Reference::of(jury)?;
        let fails = |part: &[Vec<u8>]| -> JuryResult<bool> {
            let input = cases.join(part);
            let answer = reference.solve(&input, group)?;
            let case = Case::new(&input, &answer, group);
            let attempt = task::attempt(jury, program, case, &problem.limits(&program.language))?;
            Ok(attempt.outcome.verdict == verdict)
        };
        let bisect = || -> JuryResult<Self> {
            let number = task::fewest_failing(texts.len(), |count| fails(&texts[..count]))?;
            Ok(Self {
                number,
                of: texts.len(),
                input: texts[number - 1].clone(),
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
