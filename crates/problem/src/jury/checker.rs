//! Judges an output, by a built-in comparison or by the checker program.

use super::{Check, Jury, JuryResult, Request, Role};
use crate::problem::{CheckerSpec, Group, ProgramSpec, Protocol};
use casewright_run::cache::Files;
use casewright_run::program::Call;

#[derive(Clone, Copy)]
pub struct Checker<'a>(pub(super) &'a Jury<'a>);

impl Checker<'_> {
    pub fn check(
        self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
        group: Option<&Group>,
    ) -> JuryResult<Check> {
        self.check_pass(input, output, answer, group, &Files::new())
    }

    /// `notes` are what the checker kept from the pass before.
    pub(crate) fn check_pass(
        self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
        group: Option<&Group>,
        notes: &Files,
    ) -> JuryResult<Check> {
        let problem = self.0.problem;
        let ask = |spec| self.ask(spec, input, output, answer, group, notes);
        let mut check = match &problem.checker {
            CheckerSpec::Program(spec) => ask(spec)?,
            CheckerSpec::BuiltIn(comparison) => match comparison.check(output, answer) {
                Ok(()) => Check::accepted(),
                Err(mismatch) => Check::rejected(mismatch.to_string()),
            },
        };
        for spec in &problem.further_checkers {
            if check.is_rejected() || check.next_pass.is_some() {
                break;
            }
            let further = ask(spec)?;
            if further.share <= check.share {
                check = further;
            }
        }
        Ok(check)
    }

    fn ask(
        self,
        spec: &ProgramSpec,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
        group: Option<&Group>,
        notes: &Files,
    ) -> JuryResult<Check> {
        let program = self.0.program(Role::Checker, spec)?;
        let request = Request {
            role: Role::Checker,
            spec,
            program: &program,
            group,
        };
        let (mut files, mut stdin) = (request.files(input, answer, notes), &[][..]);
        match spec.protocol {
            Protocol::Kattis => stdin = output,
            Protocol::Testlib | Protocol::Cms => files.push(("output", output)),
        }
        let call = Call {
            arguments: &request.arguments(),
            files: &files,
            stdin,
            results: request.results(),
            warm: self.0.warm,
            ..Call::default()
        };
        let mut finished = program.run_with_results(call, &self.0.problem.jury_limits())?;
        Ok(request.read(&finished.run, &mut finished.results)?)
    }
}
