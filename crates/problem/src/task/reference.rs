//! The reference solution, which makes the answers.

use super::batch::{self, Clock, Written};
use super::{Attempt, Case};
use crate::jury::{Jury, JuryFault, JuryResult, tidy};
use crate::problem::{CheckerSpec, Group, MANIFEST, ProgramSpec, Role, Verdict};
use anyhow::Context;
use casewright_run::digest::{Digest, key};
use casewright_run::process::{Dialogue, Ending, Limits};
use casewright_run::program::{Call, Program};
use casewright_validators::Checker as Comparison;
use std::sync::Arc;

pub struct Reference<'a> {
    jury: &'a Jury<'a>,
    pub program: Arc<Program>,
    pub limits: Limits,
}

impl<'a> Reference<'a> {
    /// The problem's own. Fails if it has none.
    pub fn of(jury: &'a Jury<'a>) -> JuryResult<Self> {
        let name = &jury.problem.name;
        let lack = || format!("{name} has no `reference` in its {MANIFEST} to solve an input");
        let solution = jury.problem.reference().with_context(lack)?;
        let program = jury.program(Role::Reference, &solution.program)?;
        Ok(Self::new(jury, program))
    }

    /// Any solution, in the reference's place.
    pub fn new(jury: &'a Jury<'a>, program: Arc<Program>) -> Self {
        let limits = jury.problem.limits(&program.language);
        Self {
            jury,
            program,
            limits,
        }
    }

    /// The answer to a valid, canonical input. If the solution fails, that is a [`JuryFault`].
    ///
    /// An interactive task's answer is the output file of its interactor, if that writes one. A
    /// task of several passes has an empty answer otherwise.
    pub fn solve(&self, input: &[u8], group: Option<&Group>) -> JuryResult<Vec<u8>> {
        self.answer(Case::unanswered(input, group))
    }

    fn answer(&self, case: Case<'_>) -> JuryResult<Vec<u8>> {
        let (jury, task) = (self.jury, &self.jury.problem.task);
        if task.has_dialogue() {
            let output = self.pass(case)?.output;
            return Ok(task.interactor.as_ref().map_or(Vec::new(), |_| output));
        }
        if let Some(answerer) = &jury.problem.answerer {
            return self.ask(answerer, case.input);
        }
        let Written { run, output, .. } =
            batch::run(jury, &self.program, case, &self.limits, Clock::Unread)?;
        if run.ending != Ending::Exited(0) {
            return Err(JuryFault::of_run(Role::Reference, &self.program, &run).into());
        }
        let output = output.ok_or_else(|| self.fault(batch::missing_output(jury)))?;
        if self.is_exact() {
            return Ok(output);
        }
        Ok(tidy(output))
    }

    fn ask(&self, answerer: &ProgramSpec, input: &[u8]) -> JuryResult<Vec<u8>> {
        let program = self.jury.program(Role::Answerer, answerer)?;
        let call = Call {
            arguments: &answerer.args,
            stdin: input,
            ..Call::default()
        };
        let run = program.run(call, &self.jury.problem.jury_limits())?;
        match run.ending {
            Ending::Exited(0) => Ok(run.stdout),
            _ => Err(JuryFault::of_run(Role::Answerer, &program, &run).into()),
        }
    }

    /// [`Self::solve`], by way of the cache where the answer depends on the solution alone.
    pub(crate) fn recall(&self, case: Case<'_>, digest: Digest) -> JuryResult<Vec<u8>> {
        let case = Case {
            answer: None,
            ..case
        };
        let (env, task) = (self.jury.env, &self.jury.problem.task);
        if self.program.is_linked() || task.has_dialogue() {
            return self.answer(case);
        }
        let arguments = case.solution_args();
        let settings = format!("{:?}", (self.is_exact(), self.limits, task, arguments));
        let key = key!("answer", env.salt, self.program.identity, settings, digest);
        let what = format_args!("an answer of {}", self.program.label);
        env.cache.bytes(key, what, || self.answer(case))
    }

    /// What it and the jury say to each other on a case.
    pub fn dialogue(&self, case: Case<'_>) -> JuryResult<Dialogue> {
        Ok(self.pass(case.recorded())?.dialogue)
    }

    /// Runs it as any solution is run, and requires that it is not rejected.
    pub fn pass(&self, case: Case<'_>) -> JuryResult<Attempt> {
        let attempt = super::attempt(self.jury, &self.program, case, &self.limits)?;
        let outcome = &attempt.outcome;
        if outcome.is_rejected() {
            let what = format!("gets {}: {}", outcome.verdict, outcome.reason);
            let mut fault = self.fault(what);
            fault.ending = match outcome.verdict {
                Verdict::TimeLimit => Some(Ending::OverCpu),
                Verdict::MemoryLimit => Some(Ending::OverMemory),
                _ => None,
            };
            return Err(fault.into());
        }
        Ok(attempt)
    }

    pub fn fault(&self, what: String) -> JuryFault {
        JuryFault::new(Role::Reference, &self.program.label, what)
    }

    fn is_exact(&self) -> bool {
        let checker = &self.jury.problem.checker;
        matches!(checker, CheckerSpec::BuiltIn(Comparison::Exact))
    }
}
