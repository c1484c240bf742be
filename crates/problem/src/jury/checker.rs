//! Judges an output, by a built-in comparison or by the checker program.

use super::{Case, Check, Jury, JuryResult, Request};
use crate::problem::{CheckerSpec, ProgramSpec, Protocol, Role};
use casewright_run::program::Call;

impl Jury<'_> {
    pub fn check(&self, case: Case<'_>, output: &[u8]) -> JuryResult<Check> {
        let mut check = match &self.problem.checker {
            CheckerSpec::Program(spec) => self.ask_checker(spec, case, output)?,
            CheckerSpec::BuiltIn(comparison) => {
                match comparison.check(output, case.answer.unwrap_or_default()) {
                    Ok(()) => Check::accepted(),
                    Err(mismatch) => Check::rejected(mismatch.to_string()),
                }
            }
        };
        for spec in &self.problem.further_checkers {
            if check.is_rejected() || check.next_pass.is_some() {
                break;
            }
            let further = self.ask_checker(spec, case, output)?;
            if further.share <= check.share {
                check = further;
            }
        }
        Ok(check)
    }

    fn ask_checker(&self, spec: &ProgramSpec, case: Case<'_>, output: &[u8]) -> JuryResult<Check> {
        let request = Request::new(self, Role::Checker, spec, case)?;
        let run = || self.run_checker(spec, &request, output);
        self.recall_check((spec, &request.program), case, output, run)
    }

    fn run_checker(
        &self,
        spec: &ProgramSpec,
        request: &Request<'_>,
        output: &[u8],
    ) -> JuryResult<Check> {
        let (mut files, mut stdin) = (request.files(), &[][..]);
        match spec.protocol {
            Protocol::Kattis => stdin = output,
            Protocol::Testlib | Protocol::Cms => files.push(("output", output)),
        }
        let call = Call {
            arguments: &request.arguments(),
            files: &files,
            stdin,
            results: request.results(),
            warm: self.warm,
            ..Call::default()
        };
        let limits = self.problem.jury_limits();
        let mut finished = request.program.run_with_results(call, &limits)?;
        Ok(request.read(&finished.run, &mut finished.results)?)
    }
}
