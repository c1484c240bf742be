//! Runs solutions on tests and gives verdicts.

mod score;

pub(crate) use score::{Margin, Score};

use crate::jury::{Jury, JuryFault};
use crate::problem::{Solution, Verdict};
use crate::process::{Ending, Limits, Run};
use crate::program::{Build, Call, Compiled, Program, Source, quote_stderr};
use crate::suite::Suite;
use anyhow::{Context, Result, anyhow};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// A solution that is meant to be too slow may run this many times the limit, to show by how much.
const OVERTIME: u32 = 2;

/// How a solution did on one input.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Outcome {
    pub(crate) verdict: Verdict,
    /// CPU time.
    pub(crate) seconds: f64,
    /// Peak bytes.
    pub(crate) memory: u64,
    /// Empty if it was accepted.
    pub(crate) reason: String,
}

/// Runs `program` on one input. Returns its output too.
pub(crate) fn attempt(
    jury: &Jury<'_>,
    program: &Program,
    input: &[u8],
    answer: &[u8],
    limits: &Limits,
) -> Result<(Outcome, Vec<u8>)> {
    let Run {
        ending,
        cpu,
        peak_memory,
        stdout,
        stderr,
        ..
    } = program.run(
        Call {
            stdin: input,
            ..Call::default()
        },
        limits,
    )?;
    let (verdict, reason) = match ending {
        Ending::Exited(0) => match jury.check(input, &stdout, answer)? {
            Ok(()) => (Verdict::Accepted, String::new()),
            Err(reason) => (Verdict::WrongAnswer, reason),
        },
        Ending::Exited(_) | Ending::Signalled(_) => (
            Verdict::RuntimeError,
            format!("it {ending}{}", quote_stderr(&stderr)),
        ),
        Ending::OverCpu | Ending::OverWall => (Verdict::TimeLimit, format!("it {ending}")),
        Ending::OverMemory => (Verdict::MemoryLimit, format!("it {ending}")),
        Ending::OverOutput => (Verdict::OutputLimit, format!("it {ending}")),
    };
    Ok((
        Outcome {
            verdict,
            seconds: cpu.as_secs_f64(),
            memory: peak_memory,
            reason,
        },
        stdout,
    ))
}

pub(crate) fn compile(jury: &Jury<'_>, source: &Source, build: Build) -> Result<Compiled> {
    let memory = jury.problem.limits("").memory;
    jury.env
        .compile(source, &jury.problem.languages, build, memory)
        .with_context(|| format!("cannot compile {}", source.label))
}

/// A source to judge, and what is expected of it if it is one of the problem's own.
pub(crate) struct Entrant<'a> {
    pub(crate) source: Source,
    pub(crate) declared: Option<&'a Solution>,
}

impl<'a> Entrant<'a> {
    pub(crate) fn declared(jury: &Jury<'a>) -> Result<Vec<Self>> {
        let problem = jury.problem;
        let enter = |solution: &'a Solution| {
            Ok(Self {
                source: Source::in_folder(&problem.folder, &solution.source)?,
                declared: Some(solution),
            })
        };
        problem.solutions.iter().map(enter).collect()
    }
}

/// Which tests to run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extent {
    /// Up to the first failure in each subtask.
    UntilFailure,
    All,
    /// All, except that a subtask ends at its first time-out, after which more would only cost time.
    UntilTimeOut,
    Only(usize),
}

impl Extent {
    fn stops_at(self, verdict: Verdict) -> bool {
        match self {
            Self::UntilFailure => verdict != Verdict::Accepted,
            Self::UntilTimeOut => matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit),
            Self::All | Self::Only(_) => false,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Judgement<'a> {
    pub(crate) label: String,
    pub(crate) declared: Option<&'a Solution>,
    /// That of the first test that failed.
    pub(crate) verdict: Verdict,
    /// By test; `None` where it was not run.
    pub(crate) outcomes: Vec<Option<Outcome>>,
    pub(crate) compile_error: Option<String>,
    /// The time limit of its language.
    pub(crate) time_limit: Duration,
    pub(crate) score: Option<Score>,
}

impl Judgement<'_> {
    pub(crate) fn failures(&self) -> impl Iterator<Item = (usize, &Outcome)> {
        let ran = self
            .outcomes
            .iter()
            .enumerate()
            .filter_map(|(test, outcome)| Some((test, outcome.as_ref()?)));
        ran.filter(|(_, outcome)| outcome.verdict != Verdict::Accepted)
    }

    pub(crate) fn seconds(&self) -> f64 {
        self.outcomes
            .iter()
            .flatten()
            .map(|outcome| outcome.seconds)
            .fold(0.0, f64::max)
    }

    pub(crate) fn memory(&self) -> u64 {
        self.outcomes
            .iter()
            .flatten()
            .map(|outcome| outcome.memory)
            .max()
            .unwrap_or(0)
    }

    /// A declared solution has to get its verdict and score; any other has to be accepted.
    pub(crate) fn is_as_expected(&self) -> bool {
        let Some(solution) = self.declared else {
            return self.verdict == Verdict::Accepted;
        };
        let points = self.score.as_ref().map(|score| score.points);
        solution.expect.contains(&self.verdict)
            && solution
                .score
                .is_none_or(|wanted| points.is_none_or(|points| points == wanted))
    }
}

pub(crate) struct Judge<'a> {
    pub(crate) jury: &'a Jury<'a>,
    pub(crate) suite: &'a Suite,
    pub(crate) build: Build,
    pub(crate) extent: Extent,
}

impl<'a> Judge<'a> {
    /// Compiles all the entrants side by side, then judges each in turn and shows it to `finished`.
    pub(crate) fn judge_all(
        &self,
        entrants: &[Entrant<'a>],
        mut finished: impl FnMut(&Judgement<'a>) -> Result<()>,
    ) -> Result<Vec<Judgement<'a>>> {
        let progress = &self.jury.env.progress;
        progress.begin("Compiling", entrants.len());
        let compile = |entrant: &Entrant<'_>| {
            compile(self.jury, &entrant.source, self.build).inspect(|_| progress.step())
        };
        let programs = entrants
            .par_iter()
            .with_max_len(1)
            .map(compile)
            .collect::<Result<Vec<_>>>()?;
        let judge = |(entrant, program)| {
            self.judge(entrant, program)
                .and_then(|judgement| finished(&judgement).map(|()| judgement))
        };
        entrants.iter().zip(programs).map(judge).collect()
    }

    fn judge(&self, entrant: &Entrant<'a>, program: Compiled) -> Result<Judgement<'a>> {
        let problem = self.jury.problem;
        let language = problem.languages.of(&entrant.source.main)?;
        let mut limits = problem.limits(&language.name);
        if self.build == Build::Sanitized && language.has_sanitizer() {
            // The checks cost time, and their shadow memory and quarantine cost room.
            limits = Limits {
                cpu: 5 * limits.cpu,
                wall: 5 * limits.wall,
                memory: 3 * limits.memory + (512 << 20),
                ..limits
            };
        }
        let too_slow = entrant
            .declared
            .is_some_and(|solution| solution.expect.contains(&Verdict::TimeLimit));
        let (outcomes, compile_error) = match program {
            Ok(program) => (
                self.run_tests(
                    &program,
                    &limits,
                    too_slow && self.extent == Extent::UntilFailure,
                )?,
                None,
            ),
            Err(said) => (vec![None; self.suite.len()], Some(said)),
        };
        let first_failure = outcomes
            .iter()
            .flatten()
            .map(|outcome| outcome.verdict)
            .find(|&verdict| verdict != Verdict::Accepted);
        let verdict = first_failure.unwrap_or(if compile_error.is_some() {
            Verdict::CompileError
        } else {
            Verdict::Accepted
        });
        let score = (problem.is_scored() && !matches!(self.extent, Extent::Only(_)))
            .then(|| Score::of(problem, &outcomes));
        let (label, declared) = (entrant.source.label.clone(), entrant.declared);
        Ok(Judgement {
            label,
            declared,
            verdict,
            outcomes,
            compile_error,
            time_limit: limits.cpu,
            score,
        })
    }

    fn run_tests(
        &self,
        program: &Program,
        limits: &Limits,
        overtime: bool,
    ) -> Result<Vec<Option<Outcome>>> {
        let (problem, progress) = (self.jury.problem, &self.jury.env.progress);
        progress.begin(&program.label, self.suite.len());
        let allowed = if overtime {
            Limits {
                cpu: OVERTIME * limits.cpu,
                wall: OVERTIME * limits.wall,
                ..*limits
            }
        } else {
            *limits
        };
        let subtask = |test: usize| {
            let group = problem
                .groups
                .iter()
                .position(|group| group.name == problem.tests[test].name.group);
            group.filter(|_| problem.is_scored()).unwrap_or(0)
        };
        let last_to_run: Vec<_> = problem
            .groups
            .iter()
            .map(|_| AtomicUsize::new(usize::MAX))
            .collect();
        let wanted = |&test: &usize| match self.extent {
            Extent::Only(only) => test == only,
            _ => test <= last_to_run[subtask(test)].load(Ordering::Relaxed),
        };
        let run = |test: usize| {
            let (input, answer) = (self.suite.input(test)?, self.suite.answer(test)?);
            let (mut outcome, _) = attempt(self.jury, program, &input, &answer, &allowed)
                .map_err(|error| self.blame(program, test, error))?;
            // Whatever it did in overtime, a judge would have stopped it before.
            if overtime && outcome.seconds > limits.cpu.as_secs_f64() {
                (outcome.verdict, outcome.reason) =
                    (Verdict::TimeLimit, format!("it {}", Ending::OverCpu));
            }
            progress.step();
            Ok(outcome)
        };
        let run_and_note = |test: usize| {
            let outcome: Result<Outcome> = run(test);
            if outcome
                .as_ref()
                .map_or(true, |outcome| self.extent.stops_at(outcome.verdict))
            {
                last_to_run[subtask(test)].fetch_min(test, Ordering::Relaxed);
            }
            (test, outcome)
        };
        // The bridge hands out tests in order, so little is run past a failure. What was is dropped, faults of the
        // checker included, so that the result is the same for any number of jobs.
        let ran: BTreeMap<_, _> = (0..self.suite.len())
            .filter(wanted)
            .par_bridge()
            .map(run_and_note)
            .collect();
        let mut outcomes = vec![None; self.suite.len()];
        for (test, outcome) in ran.into_iter().filter(|(test, _)| wanted(test)) {
            outcomes[test] = Some(outcome?);
        }
        Ok(outcomes)
    }

    fn blame(&self, program: &Program, test: usize, error: anyhow::Error) -> anyhow::Error {
        if !error.is::<JuryFault>() {
            return error;
        }
        let name = &self.jury.problem.tests[test].name;
        anyhow!(
            "test {name}, output of {}: {error}\nreproduce: {}",
            program.label,
            self.command(&program.label, test)
        )
    }

    /// The command that runs one solution on one test.
    pub(crate) fn command(&self, source: &str, test: usize) -> String {
        let problem = self.jury.problem;
        let sanitize = if self.build == Build::Sanitized {
            " --sanitize"
        } else {
            ""
        };
        format!(
            "casewright judge {} {} --test {}{sanitize}",
            problem.handle,
            crate::files::shell_word(source),
            problem.tests[test].name
        )
    }
}
