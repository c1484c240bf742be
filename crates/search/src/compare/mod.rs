//! Finds an input on which two programs differ, where there is no problem to say which is right.
//!
//! Nothing validates that input but a format, which may have been guessed. So a difference counts only if nothing
//! [casts doubt](doubts) on its input. Where rules are known to be missing, the search starts close to the samples.

mod doubts;
mod pair;

use super::candidates::{self, Candidate, Corpus, SMALL, Schedule, WORST_CASES};
use super::context::Context;
use super::deadline::Deadline;
use super::engine::Engine;
use super::failure::{Report, Trial};
use super::objectives::first_failure;
use super::save::Question;
use super::solver::Solver;
use crate::tokens::tokens;
use anyhow::{Result, ensure};
use casewright_infer::{Sample, infer};
use casewright_problem::Recipe;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_run::program::Source;
use casewright_validators::InputFormat;
use doubts::Doubts;
use itertools::Itertools;
use pair::Pair;
use std::time::Duration;

/// Where rules are missing, so many draws are small changes to the samples before any other is made.
const NEAR_DRAWS: usize = 200;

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
    /// Whether the problem is known to have rules that the format lacks.
    pub lacks_rules: bool,
    /// Earlier finds. Inputs that resemble one are passed over.
    pub unlike: Vec<Vec<u8>>,
}

pub struct Comparison {
    /// In its find, the output is the first program's and the answer is the second's.
    pub report: Report,
    /// The format that a generator's input was shrunk under.
    pub inferred: Option<String>,
    /// For each cause of doubt, the shortest input that was passed over for it.
    pub questions: Vec<Question>,
}

/// Searches for `time`, and then takes at most as long again to shrink.
pub fn compare(
    jury: &Jury<'_>,
    sources: &[Source; 2],
    checking: &Jury<'_>,
    inputs: Inputs<'_>,
    seed: &str,
    time: Duration,
) -> Result<Comparison> {
    let compile = |source| Solver::compile(jury, source);
    let (first, second) = rayon::join(|| compile(&sources[0]), || compile(&sources[1]));
    let solvers = &[first?, second?];
    let format = jury.problem.format.as_ref();
    if let Some(recipe) = inputs.recipe {
        // The search would pass over a generator that always fails.
        jury.generate(recipe, seed, None)?;
    }
    let no_tests = Suite::empty(jury, seed);
    let mut context = Context::bare(jury, &no_tests, format, inputs.most);
    context.recipe = inputs.recipe;
    context.note_words_of(sources);
    let space = context.widest();
    let mut corpus = Corpus::default();
    let mut samples = Vec::new();
    for sample in inputs.samples.iter().cloned().sorted_by_key(Vec::len) {
        if let Some(structure) = space.structure.as_ref().filter(|_| sample.len() <= SMALL) {
            corpus.add_cases(structure, &sample);
        }
        samples.push(space.candidate(sample).settled());
    }
    let source = candidates::usual(&context)?;
    let source = Schedule::SPREAD.patterns(space, space.worst_cases(WORST_CASES), source);
    let near_draws = if inputs.lacks_rules { NEAR_DRAWS } else { 0 };
    let source = candidates::near_corpus(near_draws, source);
    let source = Schedule::AT_ONCE.inputs(samples, source);
    let doubts = Doubts::new(jury, &sources[1], &solvers[1], &inputs);
    let pair = Pair {
        context: &context,
        solvers,
        checking,
        doubts: &doubts,
    };
    let experiment = |candidate: Candidate| {
        if resembles_any(&candidate.input, &inputs.unlike) {
            return Ok(Trial::Skipped);
        }
        Ok(match pair.try_on(candidate)? {
            Trial::Failed(failure) if doubts.are_cast_on(&failure.candidate)? => Trial::Skipped,
            trial => trial,
        })
    };

    jury.env.progress.begin("Searching", 0);
    let mut engine = Engine::new(&context, seed, source);
    engine.corpus = corpus;
    engine.guide_by(&solvers[0], Vec::new());
    let report = first_failure(&mut engine, &experiment, Deadline::after(time));
    let questions = doubts.questions()?;
    let (mut report, mut inferred) = (report?, None);
    engine.conclude(&report)?;
    if let (None, Some(recipe)) = (&report.find, inputs.recipe) {
        ensure_variety(jury, recipe)?;
    }
    if let Some(drawn) = report.find.take() {
        if let Some(recipe) = inputs.recipe {
            inferred = infer_format(jury, recipe, &drawn.failure.candidate.input)?;
        }
        // Shrinking would take it away from the only inputs that are known to be valid.
        let input = &drawn.failure.candidate.input;
        let stays = inputs.lacks_rules && resembles_any(input, &inputs.samples);
        let format = if stays {
            None
        } else {
            format.or(inferred.as_ref())
        };
        let shrinking = Context::bare(jury, &no_tests, format, inputs.most);
        let find = drawn.failure.refine(shrinking.widest(), &experiment, time);
        report.find = Some(find?);
    }
    let inferred = inferred.map(|format| format.source().into());
    Ok(Comparison {
        report,
        inferred,
        questions,
    })
}

/// Whether an input shares three quarters of its tokens with one of `others`, in any order.
fn resembles_any(input: &[u8], others: &[Vec<u8>]) -> bool {
    others.iter().any(|other| {
        let theirs = tokens(other).counts();
        let own = tokens(input).counts();
        let shared = own
            .iter()
            .filter_map(|(token, count)| Some(count.min(theirs.get(token)?)));
        4 * shared.sum::<usize>() >= 3 * tokens(input).count().max(tokens(other).count())
    })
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
