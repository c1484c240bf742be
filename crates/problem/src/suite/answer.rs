//! The answer of a test: the reference solution's, or the one that is stored beside its input.

use super::make::{Maker, Purpose};
use crate::jury::JuryResult;
use crate::problem::{CheckerSpec, Group, Origin, Problem, Test};
use crate::task::{Case, needs};
use anyhow::anyhow;
use casewright_run::Error;
use casewright_run::digest::Digest;
use casewright_run::files;

/// An answer that lies beside a literal input, or that a test names.
pub(super) struct Stored {
    file: String,
    pub(super) bytes: Vec<u8>,
}

impl Stored {
    pub(super) fn file_of(problem: &Problem, test: &Test) -> Option<String> {
        match (&test.answer, &test.origin) {
            (Some(named), _) => Some(named.to_string()),
            (None, Origin::File(input)) => problem.stored_answer(input),
            (None, Origin::Recipe(_)) => None,
        }
    }

    pub(super) fn of(problem: &Problem, test: &Test) -> anyhow::Result<Option<Self>> {
        let read = |file: String| {
            let bytes = files::without_mark(problem.read(&file)?);
            Ok(Self { file, bytes })
        };
        Self::file_of(problem, test).map(read).transpose()
    }
}

impl Maker<'_> {
    /// `case` has the stored answer, if there is one, and `digest` is that of its input.
    pub(super) fn answer(
        &self,
        case: Case<'_>,
        digest: Digest,
        stored: Option<&Stored>,
    ) -> JuryResult<Vec<u8>> {
        let problem = self.jury.problem;
        // Version 1 ships the reference's output, and only compares it with the stored answer.
        let ships_output = stored.is_none() || needs::ships_reference_output(problem);
        let mut answer = None;
        if problem.reference().is_some() && (stored.is_none() || self.distrusts_stored()) {
            let output = self.checked_output(case, digest)?;
            answer = ships_output.then_some(output);
        }
        // An interactor may need no answer.
        let answer = answer.unwrap_or_else(|| case.answer.unwrap_or_default().to_vec());
        let is_sample = case.group.is_some_and(Group::is_sample);
        if let Some(stored) = stored
            && is_sample
            && self.purpose == Purpose::Build
        {
            self.check_sample(Case::new(case.input, &answer, case.group), stored)?;
        }
        if let CheckerSpec::BuiltIn(comparison) = &problem.checker {
            comparison.check_answer(&answer).map_err(Error::tool)?;
        }
        Ok(answer)
    }

    /// What the reference gives, once it has passed against the stored answer or else itself. Where
    /// an answerer gives the answers, it is the answer that the reference has passed against.
    fn checked_output(&self, case: Case<'_>, digest: Digest) -> JuryResult<Vec<u8>> {
        let reference = self.reference()?;
        let Case { input, group, .. } = case;
        if !needs::has_single_output(self.jury.problem) {
            return match case.answer {
                Some(_) => Ok(reference.pass(case)?.output),
                None => reference.solve(input, group),
            };
        }
        if self.jury.problem.answerer.is_some() {
            let answer = match case.answer {
                Some(stored) => stored.to_vec(),
                None => reference.solve(input, group)?,
            };
            reference.pass(Case::new(input, &answer, group))?;
            return Ok(answer);
        }
        let output = match self.destination {
            Some(_) => reference.recall(case, digest)?,
            None => reference.solve(input, group)?,
        };
        let answer = case.answer.unwrap_or(&output);
        let check = self.jury.check(
            Case {
                answer: Some(answer),
                ..case
            },
            &output,
        )?;
        if check.is_rejected() {
            let judge = case.answer.map_or("the checker", |_| "the stored answer");
            let what = format!("gave an output that {judge} rejects: {}", check.reason);
            return Err(reference.fault(what).into());
        }
        Ok(output)
    }

    /// Contestants take a sample's answer for a right output. Other answers may be only hints.
    fn check_sample(&self, shipped: Case<'_>, stored: &Stored) -> JuryResult<()> {
        let problem = self.jury.problem;
        let is_an_output = needs::has_single_output(problem) && problem.answerer.is_none();
        if !is_an_output || problem.checker.program().is_none() {
            return Ok(());
        }
        let check = self.jury.check(shipped, &stored.bytes)?;
        if !check.is_rejected() {
            return Ok(());
        }
        let file = problem.folder.show(&stored.file);
        let what = format!("the checker rejects the sample's answer {file} as an output");
        Err(anyhow!("{what}: {}", check.reason).into())
    }
}
