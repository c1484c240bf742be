//! Runs solutions on a suite, and gives verdicts and scores.

mod entrant;
mod failing_case;
mod judgement;
mod recall;
mod roster;
mod schedule;
mod score;
mod timing;

pub use crate::jury::Freshness;
pub use entrant::{Entrant, Submission};
pub use failing_case::FailingCase;
pub use judgement::{Judgement, Surprise};
pub use roster::{Member, Operand, Roster};
pub use score::{Margins, Score};
pub use timing::{Proposal, Separation, Timed, Timing};

use crate::jury::{Jury, JuryFault, JuryResult, Memory};
use crate::problem::Verdict;
use crate::shard::Shard;
use crate::suite::Suite;
use crate::task::{self, Attempt, Case, Outcome, Outputs};
use anyhow::{Result, anyhow};
use casewright_run::Error;
use casewright_run::process::Limits;
use casewright_run::program::{Build, Program};
use rayon::prelude::*;
use schedule::Schedule;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering};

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
    /// Its share of the tests. The others are presumed to pass.
    pub shard: Shard,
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
            shard: Shard::WHOLE,
        }
    }

    /// Compiles all the entrants side by side, and judges each as `read` gets to it.
    pub fn judge_each<T>(
        &self,
        entrants: &[Entrant<'a>],
        read: impl FnOnce(&mut dyn Iterator<Item = Result<Judgement<'a>>>) -> T,
    ) -> T {
        let progress = &self.jury.env.progress;
        progress.begin("Compiling", entrants.len());
        let plan = |entrant| {
            let ready = self.compile(entrant).inspect(|_| progress.step())?;
            Schedule::new(self, ready)
        };
        let planned: Vec<_> = entrants.par_iter().with_max_len(1).map(plan).collect();
        let mut schedules = Vec::new();
        let mut keep = |schedule| {
            schedules.push(schedule);
            schedules.len() - 1
        };
        let places: Vec<_> = planned.into_iter().map(|it| it.map(&mut keep)).collect();

        let is_read = AtomicBool::new(false);
        rayon::in_place_scope(|scope| {
            // On all cores at once, a slow solution would run into its limit on each of them, and only one counts.
            if entrants.len() > 1 && rayon::current_num_threads() > 1 {
                let slow = schedules.iter().rev().filter(|it| it.has_overtime);
                scope.spawn(|_| slow.for_each(|it| it.start_early(&is_read)));
            }
            let judge = |place: Result<usize>| self.judge(&schedules[place?]);
            let result = read(&mut places.into_iter().map(judge));
            is_read.store(true, Ordering::Relaxed);
            result
        })
    }

    pub fn judge_all(&self, entrants: &[Entrant<'a>]) -> Result<Vec<Judgement<'a>>> {
        self.judge_each(entrants, |judgements| judgements.collect())
    }

    /// Runs an entrant on one test again, and keeps the dialogue.
    pub fn replay(&self, entrant: &Entrant<'a>, test: usize) -> Result<Attempt> {
        Ok(self.attempt(&self.compile(entrant)?, test, 1.0, None)?)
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

    fn judge(&self, schedule: &Schedule<'_, 'a>) -> Result<Judgement<'a>> {
        let label = schedule.ready.entrant.label();
        let judgement = Judgement::new(self, &schedule.ready, schedule.finish()?);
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
            Extent::UntilTimeOut => outcome.verdict.is_over_limit(),
            Extent::UntilFailure if self.counts_groups_apart() => {
                outcome.is_rejected() && problem.ends_at_rejection(problem.group_index_of(test))
            }
            Extent::UntilFailure => outcome.verdict != Verdict::Accepted,
        }
    }

    /// It may take `slack` times its limit. With no `memory`, it is a replay, and keeps the dialogue.
    fn attempt(
        &self,
        ready: &Ready<'_, '_>,
        test: usize,
        slack: f64,
        memory: Option<Memory>,
    ) -> JuryResult<Attempt> {
        let problem = self.jury.problem;
        let (input, answer) = (self.suite.input(test)?, self.suite.answer(test)?);
        let case = Case::new(&input, &answer, Some(problem.group_of(test)));
        let case = match memory {
            Some(_) => Case { memory, ..case },
            None => case.recorded(),
        };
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
