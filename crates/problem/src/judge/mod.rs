//! Runs solutions on a suite, and gives verdicts and scores.

mod entrant;
mod failing_case;
mod judgement;
mod recall;
mod roster;
mod score;
mod timing;

pub use entrant::{Entrant, Submission};
pub use failing_case::FailingCase;
pub use judgement::{Judgement, Surprise};
pub use recall::Freshness;
pub use roster::{Member, Operand, Roster};
pub use score::{Margins, Score};
pub use timing::{Proposal, Separation, Timed, Timing};

use crate::jury::{Jury, JuryFault, JuryResult};
use crate::problem::Verdict;
use crate::suite::Suite;
use crate::task::{self, Attempt, Case, Outcome, Outputs};
use anyhow::{Result, anyhow};
use casewright_run::Error;
use casewright_run::process::{Ending, Limits};
use casewright_run::program::{Build, Program};
use rayon::prelude::*;
use recall::Recall;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

/// A solution that is meant to be too slow may run this many times the limit, to show by how much.
const OVERTIME: f64 = 2.0;

/// How far to go on after a failure.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    /// In each subtask, until its score is certain.
    UntilFailure,
    All,
    /// All, except that a subtask ends at its first time-out, after which more would only cost time.
    UntilTimeOut,
}

/// Which tests to run, by index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Selection {
    Suite,
    Group(usize),
    Test(usize),
}

/// An entrant that is ready for tests.
struct Ready<'e, 'a> {
    entrant: &'e Entrant<'a>,
    compiled: Compiled<'e>,
    /// Empty for a folder of outputs.
    language: String,
    limits: Limits,
}

enum Compiled<'a> {
    Program(Program),
    Outputs(&'a Outputs),
    /// With what the compiler said.
    Failed(String),
}

pub struct Judge<'a> {
    pub jury: &'a Jury<'a>,
    pub suite: &'a Suite,
    pub build: Build,
    pub extent: Extent,
    pub selection: Selection,
    pub freshness: Freshness,
}

impl<'a> Judge<'a> {
    /// For the whole suite, ordinary builds and fresh runs.
    pub fn new(jury: &'a Jury<'a>, suite: &'a Suite, extent: Extent) -> Self {
        Self {
            jury,
            suite,
            build: Build::Fast,
            extent,
            selection: Selection::Suite,
            freshness: Freshness::Fresh,
        }
    }

    /// Compiles all the entrants side by side, and judges each as the iterator gets to it.
    pub fn judge_each<'e>(
        &'e self,
        entrants: &'e [Entrant<'a>],
    ) -> impl Iterator<Item = Result<Judgement<'a>>> + 'e {
        let progress = &self.jury.env.progress;
        progress.begin("Compiling", entrants.len());
        let compiling = entrants.par_iter().with_max_len(1);
        let ready = compiling.map(|entrant| self.compile(entrant).inspect(|_| progress.step()));
        let ready: Vec<_> = ready.collect();
        ready.into_iter().map(|ready| self.judge(ready?))
    }

    pub fn judge_all(&self, entrants: &[Entrant<'a>]) -> Result<Vec<Judgement<'a>>> {
        self.judge_each(entrants).collect()
    }

    /// Runs an entrant on one test again, and keeps the dialogue.
    pub fn replay(&self, entrant: &Entrant<'a>, test: usize) -> Result<Attempt> {
        Ok(self.attempt(&self.compile(entrant)?, test, 1.0, true)?)
    }

    /// The case that is to blame for a judgement's first failure, if that test has several.
    pub fn failing_case(
        &self,
        entrant: &Entrant<'a>,
        judgement: &Judgement<'_>,
    ) -> Result<Option<FailingCase>> {
        let Some((test, outcome)) = judgement.first_failure() else {
            return Ok(None);
        };
        let Compiled::Program(program) = self.compile(entrant)?.compiled else {
            return Ok(None);
        };
        let group = Some(self.jury.problem.group_of(test));
        FailingCase::find(
            self.jury,
            &program,
            &self.suite.input(test)?,
            group,
            outcome.verdict,
        )
    }

    fn compile<'e>(&self, entrant: &'e Entrant<'a>) -> Result<Ready<'e, 'a>> {
        let problem = self.jury.problem;
        let compiled = match &entrant.submission {
            Submission::Outputs(outputs) => Compiled::Outputs(outputs),
            Submission::Source(source) => match task::compile(self.jury, source, self.build) {
                Ok(program) => Compiled::Program(program),
                Err(error) => Compiled::Failed(error.into_fault()?.said),
            },
        };
        let language = entrant.source().map(|it| it.language(&problem.languages));
        let language = language.transpose()?;
        let name = language.map_or("", |it| &it.name);
        let mut limits = problem.limits(name);
        if self.build == Build::Sanitized && language.is_some_and(|it| it.has_sanitizer()) {
            limits = limits.under_sanitizers();
        }
        Ok(Ready {
            entrant,
            compiled,
            language: name.into(),
            limits,
        })
    }

    fn judge(&self, ready: Ready<'_, 'a>) -> Result<Judgement<'a>> {
        let outcomes = match ready.compiled {
            Compiled::Failed(_) => vec![None; self.suite.len()],
            _ => self.run_tests(&ready)?,
        };
        let label = ready.entrant.label();
        let judgement = Judgement::new(self, ready, outcomes);
        judgement.map_err(|error| match error {
            Error::Tool(error) => error,
            fault => anyhow!("the results of {label}: {fault}"),
        })
    }

    fn selected_tests(&self) -> Range<usize> {
        match self.selection {
            Selection::Suite => 0..self.suite.len(),
            Selection::Group(group) => self.jury.problem.groups[group].tests.clone(),
            Selection::Test(test) => test..test + 1,
        }
    }

    /// Whether a group matters even after a test of another has failed.
    fn counts_groups_apart(&self) -> bool {
        self.jury.problem.is_scored() || self.jury.problem.has_verdict_rules()
    }

    /// Whether the tests after this one, in its subtask, need not run.
    fn ends_subtask(&self, test: usize, outcome: &Outcome) -> bool {
        let problem = self.jury.problem;
        match self.extent {
            Extent::All => false,
            Extent::UntilTimeOut => {
                matches!(outcome.verdict, Verdict::TimeLimit | Verdict::MemoryLimit)
            }
            Extent::UntilFailure if self.counts_groups_apart() => {
                outcome.is_rejected() && problem.ends_at_rejection(problem.group_index_of(test))
            }
            Extent::UntilFailure => outcome.verdict != Verdict::Accepted,
        }
    }

    fn run_tests(&self, ready: &Ready<'_, '_>) -> Result<Vec<Option<Outcome>>> {
        let entrant = ready.entrant;
        let (problem, progress) = (self.jury.problem, &self.jury.env.progress);
        progress.begin(entrant.label(), self.selected_tests().len());
        let declared = entrant.declared;
        let too_slow = declared.is_some_and(|it| it.expect.contains(&Verdict::TimeLimit));
        let overtime = too_slow && self.extent == Extent::UntilFailure;
        let by_group =
            self.counts_groups_apart() || declared.is_some_and(|it| !it.groups.is_empty());
        let limit = |_| AtomicUsize::new(usize::MAX);
        let last_to_run: Vec<_> = problem.groups.iter().map(limit).collect();
        let last_of = |test| &last_to_run[usize::from(by_group) * problem.group_index_of(test)];
        let wanted = |&test: &usize| test <= last_of(test).load(Ordering::Relaxed);
        let recall = match &ready.compiled {
            Compiled::Program(program) => {
                Recall::of(self.jury, self.suite, program, ready.limits, overtime)?
            }
            _ => None,
        };
        let run = |test: usize| {
            let outcome = self.outcome(ready, recall.as_ref(), test, overtime);
            if !matches!(&outcome, Ok(it) if !self.ends_subtask(test, it)) {
                last_of(test).fetch_min(test, Ordering::Relaxed);
            }
            progress.step();
            (test, outcome)
        };
        // The bridge hands out tests in order, so little is run past a failure. What was is dropped,
        // faults of the checker included, so that the result is the same for any number of jobs.
        let tests = self.selected_tests().filter(wanted);
        let ran: BTreeMap<_, _> = tests.par_bridge().map(run).collect();
        let mut outcomes = vec![None; self.suite.len()];
        for (test, outcome) in ran.into_iter().filter(|(test, _)| wanted(test)) {
            outcomes[test] = Some(outcome.map_err(|error| self.blame(entrant, test, error))?);
        }
        Ok(outcomes)
    }

    fn outcome(
        &self,
        ready: &Ready<'_, '_>,
        recall: Option<&Recall<'_>>,
        test: usize,
        overtime: bool,
    ) -> JuryResult<Outcome> {
        if self.freshness == Freshness::Remembered
            && let Some(outcome) = recall.and_then(|it| it.outcome(test))
        {
            return Ok(outcome);
        }
        let slack = if overtime { OVERTIME } else { 1.0 };
        let mut outcome = self.attempt(ready, test, slack, false)?.outcome;
        // Whatever it did in overtime, a judge would have stopped it before.
        if overtime && outcome.seconds > ready.limits.cpu.as_secs_f64() {
            outcome.fail(Verdict::TimeLimit, format!("it {}", Ending::OverCpu));
        }
        if let Some(recall) = recall {
            recall.remember(test, &outcome);
        }
        Ok(outcome)
    }

    /// It may take `slack` times its limit.
    fn attempt(
        &self,
        ready: &Ready<'_, '_>,
        test: usize,
        slack: f64,
        record: bool,
    ) -> JuryResult<Attempt> {
        let problem = self.jury.problem;
        let (input, answer) = (self.suite.input(test)?, self.suite.answer(test)?);
        let case = Case::new(&input, &answer, Some(problem.group_of(test)));
        let case = if record { case.recorded() } else { case };
        let (name, limits) = (&problem.tests[test].name, ready.limits.slower(slack));
        match &ready.compiled {
            Compiled::Program(program) => task::attempt(self.jury, program, case, &limits),
            Compiled::Outputs(outputs) => outputs.attempt(self.jury, name, case),
            Compiled::Failed(said) => Err(anyhow!("it does not compile\n{said}").into()),
        }
    }

    fn blame(&self, entrant: &Entrant<'_>, test: usize, error: Error<JuryFault>) -> anyhow::Error {
        if let Error::Tool(error) = error {
            return error;
        }
        let (name, label) = (&self.jury.problem.tests[test].name, entrant.label());
        let command = self.command(entrant, test);
        anyhow!("test {name}, output of {label}: {error}\nreproduce: {command}")
    }

    /// The command that runs one solution on one test.
    pub fn command(&self, entrant: &Entrant<'_>, test: usize) -> String {
        let handle = &self.jury.problem.handle;
        let source = &entrant.operands;
        let test = &self.jury.problem.tests[test].name;
        let sanitize = match self.build {
            Build::Sanitized => " --sanitize",
            _ => "",
        };
        format!("casewright judge {handle} {source} --test {test}{sanitize}")
    }
}
