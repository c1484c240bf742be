//! The answer of a test: the reference solution's, or the one that is stored beside its input.

use super::make::{Maker, Purpose};
use crate::jury::JuryResult;
use crate::problem::{CheckerSpec, Group, Origin, Problem, Test, Version};
use crate::task::needs;
use crate::task::{Case, Reference};
use anyhow::anyhow;
use casewright_run::digest::Digest;
use casewright_run::files;

/// An answer that lies beside a literal input.
pub(super) struct Stored {
    file: String,
    pub(super) bytes: Vec<u8>,
}

impl Stored {
    pub(super) fn of(problem: &Problem, test: &Test) -> anyhow::Result<Option<Self>> {
        let Origin::File(input) = &test.origin else {
            return Ok(None);
        };
        let read = |file: String| {
            let bytes = files::without_mark(problem.read(&file)?);
            Ok(Self { file, bytes })
        };
        problem.stored_answer(input).map(read).transpose()
    }
}

impl Maker<'_> {
    pub(super) fn answer(
        &self,
        input: &[u8],
        digest: Digest,
        stored: Option<Stored>,
        group: Option<&Group>,
    ) -> JuryResult<Vec<u8>> {
        let answer = self.choose_answer(input, digest, stored, group)?;
        if let CheckerSpec::BuiltIn(comparison) = &self.jury.problem.checker {
            comparison
                .check_answer(&answer)
                .map_err(anyhow::Error::from)?;
        }
        Ok(answer)
    }

    fn choose_answer(
        &self,
        input: &[u8],
        digest: Digest,
        stored: Option<Stored>,
        group: Option<&Group>,
    ) -> JuryResult<Vec<u8>> {
        let problem = self.jury.problem;
        let reference = problem.reference().map(|_| Reference::of(self.jury));
        let reference = reference.transpose()?;
        let Some(stored) = stored else {
            return match reference {
                Some(reference) => self.checked_output(&reference, input, digest, None, group),
                // An interactor may need no answer.
                None => Ok(Vec::new()),
            };
        };
        // Version 1 ships the reference's output, and only compares it with the stored answer.
        let ships_output = needs::ships_reference_output(problem);
        let reference = reference.filter(|_| ships_output || self.purpose != Purpose::Judge);
        let output = reference
            .map(|it| self.checked_output(&it, input, digest, Some(&stored.bytes), group))
            .transpose()?;
        if self.purpose == Purpose::Build && group.is_some_and(Group::is_sample) {
            self.check_sample(input, &stored, output.as_deref(), group)?;
        }
        Ok(output.filter(|_| ships_output).unwrap_or(stored.bytes))
    }

    /// What the reference gives, once it has passed against the stored answer or else itself.
    fn checked_output(
        &self,
        reference: &Reference<'_>,
        input: &[u8],
        digest: Digest,
        stored: Option<&[u8]>,
        group: Option<&Group>,
    ) -> JuryResult<Vec<u8>> {
        if !needs::has_single_output(self.jury.problem) {
            return match stored {
                Some(answer) => Ok(reference
                    .pass(Case::new(input, answer).in_group(group))?
                    .output),
                None => reference.solve(input, group),
            };
        }
        let output = match self.destination {
            Some(_) => reference.recall(input, digest, group)?,
            None => reference.solve(input, group)?,
        };
        let answer = stored.unwrap_or(&output);
        let check = self.jury.checker().check(input, &output, answer, group)?;
        if check.is_rejected() {
            let judge = stored.map_or("the checker", |_| "the stored answer");
            let what = format!("gave an output that {judge} rejects: {}", check.reason);
            return Err(reference.fault(what).into());
        }
        Ok(output)
    }

    /// Contestants take a sample's answer for a right output. Other answers may be only hints.
    fn check_sample(
        &self,
        input: &[u8],
        stored: &Stored,
        references: Option<&[u8]>,
        group: Option<&Group>,
    ) -> JuryResult<()> {
        let problem = self.jury.problem;
        if !needs::has_single_output(problem) || matches!(problem.checker, CheckerSpec::BuiltIn(_))
        {
            return Ok(());
        }
        let shipped = references.filter(|_| problem.version == Version::One);
        let answer = shipped.unwrap_or(&stored.bytes);
        let check = self
            .jury
            .checker()
            .check(input, &stored.bytes, answer, group)?;
        if !check.is_rejected() {
            return Ok(());
        }
        let file = problem.folder.show(&stored.file);
        Err(anyhow!(
            "the checker rejects the sample's answer {file} as an output: {}",
            check.reason
        )
        .into())
    }
}
