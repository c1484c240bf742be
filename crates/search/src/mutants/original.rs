//! Runs the mutants of one solution on the suite.

use super::schema::Schema;
use super::{Mutant, edits, mutants_of};
use crate::candidates::Candidate;
use crate::context::Context;
use crate::deadline::Deadline;
use crate::solver::Solver;
use crate::space::group_at;
use anyhow::{Context as _, Result, bail};
use casewright_generators::kit::Rng;
use casewright_problem::task;
use casewright_problem::{Group, Verdict};
use casewright_run::digest::{Digest, key};
use casewright_run::process::Limits;
use casewright_run::program::{Build, Runtime, Source};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// A mutant that takes this many seconds, and so many times the original's, loops for ever.
const ENDLESS_SECONDS: f64 = 0.25;
const ENDLESS_FACTOR: f64 = 50.0;
/// How many mutants share one build. Fewer builds save little, and would leave threads idle.
const PER_SCHEMA: usize = 80;
/// Building a schema may take all the time. Its mutants are quick to test, so they get this long in any case.
const OVERTIME: Duration = Duration::from_secs(2);
/// A schema that is slower than its original by more than this may be of no use.
const MAX_SLOWDOWN: f64 = 4.0;

pub(crate) enum Status {
    DoesNotCompile,
    Rejected,
    Survived(Solver),
}

/// A schema that passes a test with no mutant switched on.
struct CheckedSchema {
    schema: Schema,
    /// They make up for its switches.
    limits: Limits,
    /// Whether it passed on its server, so that a failure there is the mutant's own.
    passes_warm: bool,
}

/// What earlier runs found out about one mutant, by the keys of tests.
#[derive(Default, Serialize, Deserialize)]
struct History {
    broken: bool,
    rejected_by: Vec<Digest>,
    passed: Vec<Digest>,
}

/// How the original does on one test.
struct Baseline {
    /// Covers all of the test that a verdict depends on.
    key: Digest,
    bytes: u64,
    seconds: f64,
    share: f64,
    /// How many mutants the test has rejected.
    rejections: AtomicUsize,
}

/// An accepted solution and its mutants.
pub(crate) struct Original<'a> {
    context: &'a Context<'a>,
    /// Solved inputs that count as tests, after those of the suite.
    added: &'a [Candidate],
    source: Source,
    language: String,
    /// One for each stretch of the mutants.
    schemata: Vec<OnceLock<Option<CheckedSchema>>>,
    /// In a fixed random order, so that any start of them is a fair sample.
    pub mutants: Vec<Mutant>,
    /// Covers the compiler, the limits and the jury's programs.
    setting: Digest,
    limits: Limits,
    baselines: Vec<Baseline>,
}

impl<'a> Original<'a> {
    pub(crate) fn new(
        context: &'a Context<'a>,
        source: Source,
        added: &'a [Candidate],
    ) -> Result<Self> {
        let (jury, solver) = (context.jury, Solver::compile(context.jury, &source)?);
        // The ending decides, so that PyPy is read as Python.
        let by_ending = jury.problem.languages.of(&source.main).map(|it| &it.name);
        let language = by_ending.unwrap_or(&solver.program.language);
        if edits::grammar(language).is_none() {
            let label = source.label;
            bail!("{label} cannot be mutated; only C, C++, Rust, Java and Python can");
        }
        let mut mutants = mutants_of(jury.problem, &source, language);
        Rng::new(0).shuffle(&mut mutants);

        let (judges, limits) = (jury.prepare([].into_iter())?, solver.limits);
        let stretches = mutants.chunks(PER_SCHEMA);
        let mut original = Self {
            context,
            added,
            source,
            language: language.clone(),
            schemata: stretches.map(|_| OnceLock::new()).collect(),
            mutants,
            setting: key!(solver.program.identity, judges, format!("{limits:?}")),
            limits,
            baselines: Vec::new(),
        };
        let count = context.suite.len() + added.len();
        jury.env.progress.begin(&solver.program.label, count);
        let tests = (0..count).into_par_iter();
        let baselines = tests.map(|test| original.baseline(&solver, test));
        original.baselines = baselines.collect::<Result<_>>()?;
        Ok(original)
    }

    fn test_at(&self, test: usize) -> Result<Candidate> {
        match test.checked_sub(self.context.suite.len()) {
            Some(index) => Ok(self.added[index].clone()),
            None => self.context.test(test),
        }
    }

    /// The key of a test, and the length of its input.
    fn identify(&self, test: usize) -> (Digest, u64) {
        let (problem, suite) = (self.context.jury.problem, self.context.suite);
        let key = |input: Digest, answer: Digest, group: Option<&Group>| {
            let arguments = group.map(Group::judging_args).unwrap_or_default();
            let [checker, solution] = arguments.map(Digest::of_parts);
            key!(input, answer, checker, solution)
        };
        if let Some(entry) = suite.lock.tests.get(test) {
            let group = Some(problem.group_of(test));
            return (
                key(entry.input, entry.answer, group),
                suite.input_size(test),
            );
        }
        let added = &self.added[test - suite.len()];
        let answer = Digest::of(added.answer.as_deref().unwrap_or_default());
        let key = key(
            Digest::of(&added.input),
            answer,
            group_at(problem, added.group),
        );
        (key, added.input.len() as u64)
    }

    fn baseline(&self, solver: &Solver, test: usize) -> Result<Baseline> {
        let jury = self.context.jury;
        let (key, bytes) = self.identify(test);
        let fact = key!("baseline", self.setting, key);
        let (seconds, share) = match jury.env.cache.fact(fact) {
            Some(known) => known,
            None => self.measure(solver, test)?,
        };
        jury.env.cache.remember(fact, &(seconds, share));
        jury.env.progress.step();
        Ok(Baseline {
            key,
            bytes,
            seconds,
            share,
            rejections: AtomicUsize::new(0),
        })
    }

    /// The original's time and share.
    fn measure(&self, solver: &Solver, test: usize) -> Result<(f64, f64)> {
        let candidate = self.test_at(test)?;
        let attempt = solver.attempt(self.context.jury, &candidate, &self.limits)?;
        if !Solver::passes(self.context, &candidate, &attempt)? {
            let (label, verdict) = (&self.source.label, attempt.outcome.verdict);
            let entry = self.context.suite.lock.tests.get(test);
            let test = entry.map_or("a new test".into(), |it| it.name.to_string());
            bail!("only an accepted solution can be mutated, and {label} gets {verdict} on {test}");
        }
        Ok((attempt.outcome.seconds, attempt.outcome.share))
    }

    /// Tests the mutants side by side until the deadline. The result has those that were tested.
    pub(crate) fn test(&self, deadline: Option<Deadline>) -> Result<Vec<(Mutant, Status)>> {
        let (progress, count) = (&self.context.jury.env.progress, self.mutants.len());
        progress.begin(&format!("Mutants of {}", self.source.label), count);
        let in_time = |end: Option<Deadline>| end.is_none_or(|it| !it.has_passed());
        let test = |index: usize| {
            let status = self.status(index);
            progress.step();
            let mutant = || format!("mutant {}", self.mutants[index]);
            Ok((index, status.with_context(mutant)?))
        };
        let mut statuses = Vec::new();
        let at_once = rayon::current_num_threads() * PER_SCHEMA;
        for start in (0..count)
            .step_by(at_once)
            .take_while(|_| in_time(deadline))
        {
            let end = count.min(start + at_once);
            let stretches = (start / PER_SCHEMA..end.div_ceil(PER_SCHEMA)).into_par_iter();
            stretches
                .with_max_len(1)
                .try_for_each(|stretch| self.build_schema(stretch))?;
            let mut due = Vec::from_iter(start..end);
            // Those that are built alone take longest, and at the end would leave threads idle.
            // Before a deadline, though, the quick ones should have their turn.
            due.sort_by_key(|&index| self.in_schema(index).is_some() == deadline.is_none());
            let overtime = deadline.map(|it| it.max(Deadline::after(OVERTIME)));
            let end_for = |index| self.in_schema(index).map_or(deadline, |_| overtime);
            let due = due.into_iter().take_while(|&index| in_time(end_for(index)));
            statuses.extend(due.par_bridge().map(test).collect::<Result<Vec<_>>>()?);
        }
        statuses.sort_by_key(|(index, _)| *index);
        let named = |(index, status): (usize, Status)| (self.mutants[index].clone(), status);
        Ok(statuses.into_iter().map(named).collect())
    }

    fn build_schema(&self, stretch: usize) -> Result<()> {
        let mutants = self.mutants.chunks(PER_SCHEMA).nth(stretch);
        let Some(mutants) = mutants.filter(|_| self.schemata[stretch].get().is_none()) else {
            return Ok(());
        };
        let schema = Schema::build(self.context.jury, &self.source, &self.language, mutants)?;
        let checked = schema.map_or(Ok(None), |schema| self.check(schema))?;
        self.schemata[stretch].get_or_init(|| checked);
        Ok(())
    }

    /// Runs it on the slowest test; `None` if that fails.
    fn check(&self, schema: Schema) -> Result<Option<CheckedSchema>> {
        let tests = self.baselines.iter().enumerate();
        let slowest = tests.max_by(|a, b| a.1.seconds.total_cmp(&b.1.seconds));
        let Some((test, baseline)) = slowest else {
            return Ok(None);
        };
        let jury = self.context.jury;
        let candidate = self.test_at(test)?;
        let solver = Solver::new(jury, schema.program.variant(0));
        let generous = self.limits.slower(MAX_SLOWDOWN);
        let mut outcome = solver.attempt(&jury.warm(), &candidate, &generous)?.outcome;
        let passes_warm = solver.program.is_warm() && outcome.share >= baseline.share;
        if solver.program.is_warm() && !passes_warm {
            outcome = solver.attempt(jury, &candidate, &generous)?.outcome;
        }
        // The constant keeps the noise of short runs out of it.
        let slowdown = (outcome.seconds + 0.02) / (baseline.seconds + 0.02);
        let limits = self.limits.slower(slowdown.clamp(1.0, MAX_SLOWDOWN));
        Ok((outcome.share >= baseline.share).then_some(CheckedSchema {
            schema,
            limits,
            passes_warm,
        }))
    }

    fn schema_for(&self, index: usize) -> Option<&CheckedSchema> {
        self.schemata[index / PER_SCHEMA].get()?.as_ref()
    }

    fn in_schema(&self, index: usize) -> Option<Solver> {
        let CheckedSchema { schema, limits, .. } = self.schema_for(index)?;
        Some(Solver {
            limits: *limits,
            ..Solver::new(self.context.jury, schema.mutant(index % PER_SCHEMA)?)
        })
    }

    /// From its schema, or else built alone. `None` if it does not compile.
    fn solver(&self, index: usize, text: String) -> Result<Option<Solver>> {
        if let Some(solver) = self.in_schema(index) {
            return Ok(Some(solver));
        }
        let (jury, schema) = (self.context.jury, self.schema_for(index));
        // A schema shows that the server links, so that it will not be what fails to compile.
        let runtime = schema.map_or(Runtime::Nothing, |_| Runtime::Server);
        let source = self.source.with_text(&self.mutants[index].path, &text);
        match task::compile_with(jury, &source, Build::Plain, runtime) {
            Ok(program) => Ok(Some(Solver::new(jury, program))),
            Err(error) => error.into_fault().map(|_| None),
        }
    }

    fn status(&self, index: usize) -> Result<Status> {
        let Mutant { path, edit, .. } = &self.mutants[index];
        let text = edit.applied_to(&self.source.text_of(path));
        let (jury, key) = (self.context.jury, key!("mutant", self.setting, path, text));
        let mut history: History = jury.env.cache.fact(key).unwrap_or_default();
        let has_rejected = |test: &Baseline| history.rejected_by.contains(&test.key);
        if history.broken {
            return Ok(Status::DoesNotCompile);
        } else if self.baselines.iter().any(has_rejected) {
            return Ok(Status::Rejected);
        }
        let trusts_server = self.schema_for(index).is_some_and(|it| it.passes_warm);
        let status = match self.solver(index, text)? {
            Some(mut solver) => {
                solver.mutant = Some(self.mutants[index].to_string().into());
                self.run_suite(solver, trusts_server, &mut history)?
            }
            None => Status::DoesNotCompile,
        };
        history.broken = matches!(status, Status::DoesNotCompile);
        jury.env.cache.remember(key, &history);
        Ok(status)
    }

    fn run_suite(
        &self,
        mutant: Solver,
        trusts_server: bool,
        history: &mut History,
    ) -> Result<Status> {
        let mut tests: Vec<_> = self.baselines.iter().enumerate().collect();
        tests.retain(|(_, baseline)| !history.passed.contains(&baseline.key));
        // Tests that have rejected much for their time go first.
        tests.sort_by_cached_key(|(_, baseline)| {
            // The order decides whether a fault of the checker is met, and so what is asked.
            if self.context.options.defers_faults {
                return baseline.bytes as usize;
            }
            let microseconds = ((baseline.seconds + 0.002) * 1e6) as usize;
            microseconds / (1 + baseline.rejections.load(Relaxed))
        });
        let (ordinary, warm) = (self.context.jury, self.context.jury.warm());
        for (turn, (test, baseline)) in tests.into_iter().enumerate() {
            let endless = ENDLESS_SECONDS + ENDLESS_FACTOR * baseline.seconds;
            let mut limits = mutant.limits;
            limits.cpu = limits.cpu.min(Duration::from_secs_f64(endless));
            let candidate = self.test_at(test)?;
            let failure = |jury| {
                let attempt = mutant.attempt_or_defer(self.context, jury, &candidate, &limits)?;
                let Some(outcome) = attempt.map(|it| it.outcome) else {
                    return Ok(None);
                };
                let fails = outcome.verdict != Verdict::Accepted && outcome.share < baseline.share;
                anyhow::Ok(fails.then_some(outcome.verdict))
            };
            // Most mutants fail at once, which a server in doubt would only have to repeat.
            let starts_cold = turn == 0 && !trusts_server;
            let verdict = failure(if starts_cold { ordinary } else { &warm })?;
            let is_in_doubt = mutant.program.is_warm() && !trusts_server;
            let is_rejected = match verdict {
                Some(Verdict::WrongAnswer | Verdict::Partial) if is_in_doubt => {
                    failure(ordinary)?.is_some()
                }
                verdict => verdict.is_some(),
            };
            if is_rejected {
                baseline.rejections.fetch_add(1, Relaxed);
                history.rejected_by.push(baseline.key);
                return Ok(Status::Rejected);
            }
            history.passed.push(baseline.key);
        }
        mutant.program.rest();
        Ok(Status::Survived(mutant))
    }
}
