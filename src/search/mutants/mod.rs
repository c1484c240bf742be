//! Mutation testing: does the suite notice when an accepted solution is changed a little?

mod edits;
mod score;

pub(crate) use score::MutationScore;

use super::Deadline;
use super::supply::Solved;
use super::target::Target;
use crate::digest::{Digest, key};
use crate::jury::Jury;
use crate::problem::Verdict;
use crate::process::Limits;
use crate::program::{Build, CompileError, Source};
use crate::suite::Suite;
use crate::task::{self, Case};
use anyhow::{Result, ensure};
use casewright_generators::kit::Rng;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

/// The languages that can be mutated, those whose mutants cost least first.
const LANGUAGES: [&str; 5] = ["c", "cpp", "python", "rust", "java"];

#[derive(Clone, Debug, Serialize)]
pub(crate) struct Mutant {
    pub(crate) file: String,
    pub(crate) line: usize,
    /// The line, with the change as `«old → new»`.
    pub(crate) diff: String,
    #[serde(skip)]
    edit: edits::Edit,
}

impl fmt::Display for Mutant {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{}:{}: {}",
            self.file.rsplit(['/', '\\']).next().unwrap_or_default(),
            self.line,
            self.diff
        )
    }
}

pub(super) enum Fate {
    DoesNotCompile,
    Rejected,
    Survived(Box<Target>),
}

/// What earlier runs found out about one mutant, by the digests of inputs.
#[derive(Default, Serialize, Deserialize)]
struct History {
    broken: bool,
    rejected_by: Vec<Digest>,
    passed: Vec<Digest>,
}

/// An accepted solution and its mutants.
pub(super) struct Subject<'a> {
    jury: &'a Jury<'a>,
    suite: &'a Suite,
    source: Source,
    /// In a fixed random order, so that any start of them is a fair sample.
    pub(super) mutants: Vec<Mutant>,
    /// Covers the compiler, the limits and the jury's programs.
    setting: Digest,
    limits: Limits,
    /// For each test, the original's time and how many mutants the test has rejected.
    tests: Vec<(f64, AtomicUsize)>,
}

/// The problem's accepted solutions that can be mutated, the cheapest first.
pub(crate) fn accepted_sources(jury: &Jury<'_>) -> Result<Vec<Source>> {
    let problem = jury.problem;
    let rank = |file: &str| {
        LANGUAGES.iter().position(|name| {
            problem
                .languages
                .of(file)
                .is_ok_and(|language| language.name == *name)
        })
    };
    let mut accepted: Vec<_> = problem
        .solutions
        .iter()
        .filter(|solution| solution.expect == [Verdict::Accepted])
        .collect();
    accepted.retain(|solution| rank(&solution.program.source).is_some());
    accepted.sort_by_key(|solution| rank(&solution.program.source));
    accepted
        .into_iter()
        .map(|solution| problem.source_of(&solution.program))
        .collect()
}

impl<'a> Subject<'a> {
    pub(super) fn new(jury: &'a Jury<'a>, suite: &'a Suite, source: Source) -> Result<Self> {
        let original = Target::compile(jury, &source)?;
        let (language, text) = (&original.program.language, source.text());
        ensure!(
            edits::grammar(language).is_some(),
            "{} cannot be mutated; only {} can",
            source.label,
            LANGUAGES.join(", ")
        );
        let setting = key!(
            original.program.identity,
            jury.prepare([].into_iter())?,
            format!("{:?}", original.limits)
        );
        jury.env.progress.begin(&source.label, suite.len());
        let time = |test: usize| {
            let key = key!("time", setting, suite.lock.tests[test].input);
            if let Some(seconds) = jury.env.cache.fact(key) {
                return Ok((seconds, AtomicUsize::new(0)));
            }
            let (outcome, _) = original.attempt(
                jury,
                &Solved {
                    input: suite.input(test)?,
                    answer: suite.answer(test)?,
                },
            )?;
            let name = &suite.lock.tests[test].name;
            ensure!(
                outcome.verdict == Verdict::Accepted,
                "only an accepted solution can be mutated, and {} gets {} on {name}",
                source.label,
                outcome.verdict
            );
            jury.env.progress.step();
            jury.env.cache.remember(key, &outcome.seconds);
            Ok((outcome.seconds, AtomicUsize::new(0)))
        };
        let tests = (0..suite.len())
            .into_par_iter()
            .map(time)
            .collect::<Result<_>>()?;
        let mut mutants: Vec<_> = edits::edits(text, language)
            .into_iter()
            .map(|edit| describe(&source, edit))
            .collect();
        Rng::new(0).shuffle(&mut mutants);
        Ok(Self {
            jury,
            suite,
            source,
            mutants,
            setting,
            limits: original.limits,
            tests,
        })
    }

    /// Tests the mutants side by side until the deadline, and returns the fates of those that it got to.
    pub(super) fn test(&self, mutants: &[Mutant], deadline: Option<Deadline>) -> Result<Vec<Fate>> {
        let progress = &self.jury.env.progress;
        progress.begin(&format!("Mutants of {}", self.source.label), mutants.len());
        let due = mutants
            .iter()
            .enumerate()
            .take_while(|_| deadline.is_none_or(|deadline| !deadline.has_passed()));
        let test = |(index, mutant)| {
            self.fate(mutant)
                .inspect(|_| progress.step())
                .map(|fate| (index, fate))
        };
        let mut fates = due.par_bridge().map(test).collect::<Result<Vec<_>>>()?;
        fates.sort_by_key(|(index, _)| *index);
        Ok(fates.into_iter().map(|(_, fate)| fate).collect())
    }

    /// A mutant that takes this much longer than the original is taken to loop for ever.
    fn patience(&self, seconds: f64) -> Limits {
        Limits {
            cpu: self
                .limits
                .cpu
                .min(Duration::from_secs_f64(0.25 + 50.0 * seconds)),
            ..self.limits
        }
    }

    fn fate(&self, mutant: &Mutant) -> Result<Fate> {
        let mut text = self.source.text().to_owned();
        text.replace_range(mutant.edit.range.clone(), &mutant.edit.replacement);
        let (cache, key) = (&self.jury.env.cache, key!("mutant", self.setting, text));
        let mut history: History = cache.fact(key).unwrap_or_default();
        let input = |test: usize| self.suite.lock.tests[test].input;
        if history.broken {
            return Ok(Fate::DoesNotCompile);
        } else if (0..self.suite.len()).any(|test| history.rejected_by.contains(&input(test))) {
            return Ok(Fate::Rejected);
        }
        let program = match task::compile(self.jury, &self.source.with_text(text), Build::Plain) {
            Err(error) if error.is::<CompileError>() => None,
            compiled => Some(compiled?),
        };
        let Some(program) = program else {
            cache.remember(
                key,
                &History {
                    broken: true,
                    ..history
                },
            );
            return Ok(Fate::DoesNotCompile);
        };
        // Tests that have rejected much for their time go first.
        let mut order: Vec<_> = (0..self.suite.len())
            .filter(|&test| !history.passed.contains(&input(test)))
            .collect();
        order.sort_by_cached_key(|&test| {
            ((self.tests[test].0 + 0.002) * 1e6) as usize
                / (1 + self.tests[test].1.load(Ordering::Relaxed))
        });
        for test in order {
            let (seconds, rejections) = &self.tests[test];
            let (data, answer) = (self.suite.input(test)?, self.suite.answer(test)?);
            if task::attempt(
                self.jury,
                &program,
                Case::new(&data, &answer),
                &self.patience(*seconds),
            )?
            .outcome
            .verdict
                != Verdict::Accepted
            {
                rejections.fetch_add(1, Ordering::Relaxed);
                history.rejected_by.push(input(test));
                cache.remember(key, &history);
                return Ok(Fate::Rejected);
            }
            history.passed.push(input(test));
        }
        cache.remember(key, &history);
        program.rest();
        Ok(Fate::Survived(Box::new(Target {
            program,
            limits: self.limits,
        })))
    }
}

fn describe(source: &Source, edit: edits::Edit) -> Mutant {
    let (before, old, after) = (
        &source.text()[..edit.range.start],
        &source.text()[edit.range.clone()],
        &source.text()[edit.range.end..],
    );
    let start = before.rsplit('\n').next().unwrap_or_default().trim_start();
    let cut = start.floor_char_boundary(start.len().saturating_sub(60));
    let rest = after.lines().next().unwrap_or_default().trim_end();
    let end = &rest[..rest.floor_char_boundary(50)];
    let ellipsis = |shortened: bool| if shortened { "…" } else { "" };
    let (opening, closing) = (ellipsis(cut > 0), ellipsis(end.len() < rest.len()));
    let diff = format!(
        "{opening}{}«{old} → {}»{end}{closing}",
        &start[cut..],
        edit.replacement
    );
    Mutant {
        file: source.label.clone(),
        line: before.matches('\n').count() + 1,
        diff,
        edit,
    }
}
