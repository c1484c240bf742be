//! Finds an input on which two programs differ, where there is no problem to say which is right.

use super::candidates::{self, Candidate, Corpus, SMALL, Schedule, WORST_CASES};
use super::context::Context;
use super::deadline::Deadline;
use super::engine::Engine;
use super::failure::{Failure, Report, Trial};
use super::faults::with_input;
use super::objectives::first_failure;
use super::solver::Solver;
use super::timeouts::is_tiny;
use anyhow::{Result, ensure};
use casewright_infer::{Sample, infer};
use casewright_problem::jury::{Case, Jury};
use casewright_problem::suite::Suite;
use casewright_problem::task::Attempt;
use casewright_problem::{Recipe, Verdict};
use casewright_validators::InputFormat;
use itertools::Itertools;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

/// How many of a generator's inputs a format is inferred from, and the most bytes of them.
const GENERATED: usize = 40;
const GENERATED_BYTES: usize = 16 << 20;

/// A generator that prints one input for this many seeds ignores its seed.
const SEEDS: usize = 20;

/// Where inputs come from, besides the format of the jury's problem.
pub struct Inputs<'a> {
    /// Canonical inputs that meet that format.
    pub samples: Vec<Vec<u8>>,
    pub recipe: Option<&'a Recipe>,
    /// The search ends after drawing this many, even if it has time left.
    pub most: Option<usize>,
}

pub struct Comparison {
    /// In its find, the output is the first program's and the answer is the second's.
    pub report: Report,
    /// The format that a generator's input was shrunk under.
    pub inferred: Option<String>,
}

struct Pair<'a> {
    context: &'a Context<'a>,
    solvers: &'a [Solver; 2],
    /// The jury whose checker compares the outputs.
    checking: &'a Jury<'a>,
    /// How many inputs the program that gives the answers crashed on.
    unanswered: AtomicUsize,
}

/// Searches for `time`, and then takes at most as long again to shrink.
pub fn compare(
    jury: &Jury<'_>,
    solvers: &[Solver; 2],
    checking: &Jury<'_>,
    inputs: Inputs<'_>,
    seed: &str,
    time: Duration,
) -> Result<Comparison> {
    let format = jury.problem.format.as_ref();
    if let Some(recipe) = inputs.recipe {
        // The search would pass over a generator that always fails.
        jury.generate(recipe, seed, None)?;
    }
    let no_tests = Suite::empty(jury, seed);
    let mut context = Context::bare(jury, &no_tests, format, inputs.most);
    context.recipe = inputs.recipe;
    let space = context.widest();
    let mut corpus = Corpus::default();
    let mut samples = Vec::new();
    for sample in inputs.samples.into_iter().sorted_by_key(Vec::len) {
        if let Some(structure) = space.structure.as_ref().filter(|_| sample.len() <= SMALL) {
            corpus.add_cases(structure, &sample);
        }
        samples.push(space.candidate(sample).settled());
    }
    let source = candidates::usual(&context)?;
    let source = Schedule::SPREAD.patterns(space, space.worst_cases(WORST_CASES), source);
    let source = Schedule::AT_ONCE.inputs(samples, source);
    let pair = Pair {
        context: &context,
        solvers,
        checking,
        unanswered: AtomicUsize::new(0),
    };
    let experiment = |candidate| pair.try_on(candidate);

    jury.env.progress.begin("Searching", 0);
    let mut engine = Engine::new(&context, seed, source);
    engine.corpus = corpus;
    engine.guide_by(&solvers[0], Vec::new());
    let report = first_failure(&mut engine, &experiment, Deadline::after(time));
    let crashes = pair.unanswered.load(Relaxed);
    if crashes > 0 {
        jury.env.progress.warn(&format!(
            "{} crashed on {crashes} of the inputs, which were passed over; \
             the inputs may break a rule of the problem",
            solvers[1].program.label
        ));
    }
    let (mut report, mut inferred) = (report?, None);
    engine.conclude(&report)?;
    if let (None, Some(recipe)) = (&report.find, inputs.recipe) {
        ensure_variety(jury, recipe)?;
    }
    if let Some(drawn) = report.find.take() {
        if let Some(recipe) = inputs.recipe {
            inferred = infer_format(jury, recipe, &drawn.failure.candidate.input)?;
        }
        let shrinking = Context::bare(jury, &no_tests, format.or(inferred.as_ref()), inputs.most);
        let find = drawn.failure.refine(shrinking.widest(), &experiment, time);
        report.find = Some(find?);
    }
    let inferred = inferred.map(|format| format.source().into());
    Ok(Comparison { report, inferred })
}

/// That two programs agree on one input many times over shows nothing.
fn ensure_variety(jury: &Jury<'_>, recipe: &Recipe) -> Result<()> {
    let mut inputs = (0..SEEDS).map(|seed| jury.generate(recipe, &seed.to_string(), None).ok());
    ensure!(
        !inputs.all_equal(),
        "the generator prints the same input for every seed; make it seed its random numbers \
         with its argument"
    );
    Ok(())
}

/// A format for `found` and more of the generator's inputs; `None` if no counts explain them.
fn infer_format(jury: &Jury<'_>, recipe: &Recipe, found: &[u8]) -> Result<Option<InputFormat>> {
    let (mut samples, mut bytes) = (vec![Sample::from_bytes("", found.to_vec())], 0);
    while samples.len() <= GENERATED && bytes < GENERATED_BYTES {
        let seed = samples.len().to_string();
        let Ok(input) = jury.generate(recipe, &seed, None) else {
            break;
        };
        bytes += input.len();
        samples.push(Sample::from_bytes(seed, input));
    }
    let inference = infer(&samples).ok().filter(|it| it.is_structured());
    let format = inference.map(|it| InputFormat::parse(&it.format()));
    Ok(format.transpose()?)
}

impl Pair<'_> {
    /// Warm runs may show that the two agree on a new input. A difference is one of ordinary runs.
    fn try_on(&self, candidate: Candidate) -> Result<Trial> {
        let jury = self.context.jury;
        if candidate.is_settled {
            return self.trial(jury, candidate);
        }
        let mut failure = match self.trial(&jury.warm(), candidate)? {
            Trial::Failed(failure) => failure,
            other => return Ok(other),
        };
        failure.candidate.is_settled = true;
        let programs = self.solvers.iter().map(|it| &it.program);
        if !programs.clone().any(|it| it.is_warm()) {
            return Ok(Trial::Failed(failure));
        }
        let again = self.trial(jury, failure.candidate)?;
        if !matches!(again, Trial::Failed(_)) {
            programs.for_each(|program| program.distrust_server());
        }
        Ok(again)
    }

    fn trial(&self, jury: &Jury<'_>, mut candidate: Candidate) -> Result<Trial> {
        candidate.answer = None;
        let [first, second] = self.solvers;
        let Some(mut tested) = self.run_first(jury, &candidate)? else {
            return Ok(Trial::Skipped);
        };
        let Some(other) = self.run(jury, second, &candidate)? else {
            return Ok(Trial::Skipped);
        };
        if other.outcome.verdict != Verdict::Accepted {
            self.unanswered.fetch_add(1, Relaxed);
            return Ok(Trial::Skipped);
        }
        if tested.outcome.verdict == Verdict::Accepted {
            let case = Case::new(&candidate.input, &other.output, None);
            let check = self.checking.check(case, &tested.output);
            let check = check.map_err(|error| with_input(jury, &candidate.input, error))?;
            if check.verdict() == Verdict::Accepted {
                return Ok(Trial::Passed);
            }
            tested.outcome.fail(check.verdict(), check.reason);
        }
        candidate.answer = Some(other.output);
        Ok(Trial::Failed(Failure {
            candidate,
            program: first.program.label.clone(),
            outcome: tested.outcome,
            output: tested.output,
        }))
    }

    /// On a tiny input the first program gets its whole time, and has failed if it needs more.
    fn run_first(&self, jury: &Jury<'_>, test: &Candidate) -> Result<Option<Attempt>> {
        let first = &self.solvers[0];
        if is_tiny(&test.input) {
            return Ok(Some(first.attempt(jury, test, &first.limits)?));
        }
        self.run(jury, first, test)
    }

    /// `None` if it takes too much time or memory, which is no difference: there are no limits.
    fn run(&self, jury: &Jury<'_>, solver: &Solver, test: &Candidate) -> Result<Option<Attempt>> {
        let (label, timeouts) = (&solver.program.label, &self.context.timeouts);
        timeouts.watch(label, solver.limits, &test.input, |limits| {
            let attempt = solver.attempt(jury, test, &limits)?;
            let too_costly = [Verdict::TimeLimit, Verdict::MemoryLimit];
            Ok((!too_costly.contains(&attempt.outcome.verdict)).then_some(attempt))
        })
    }
}
