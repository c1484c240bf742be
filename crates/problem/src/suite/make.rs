//! From tests to their files: generate, validate, solve, check, and store.

use super::answer::Stored;
use crate::jury::{Case, Freshness, Jury, JuryFault, JuryResult, Memory};
use crate::lock::{Entry, Lock};
use crate::names::TestName;
use crate::problem::{Group, Origin, Role, Test};
use crate::task::{Reference, needs};
use anyhow::Result;
use casewright_run::Error;
use casewright_run::cache::Cache;
use casewright_run::digest::{Digest, key};
use casewright_run::files::shell_word;
use casewright_run::process;
use itertools::Itertools;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// A test that is made faster than this is not worth a cache entry.
const TRIVIAL: Duration = Duration::from_millis(1);

/// How many times its limit the reference may take for [`Purpose::Overtime`].
const OVERTIME: f64 = 5.0;

/// A fault of the jury's has stopped the making of a test.
#[derive(Debug, thiserror::Error)]
#[error("test {test}: {fault}\nreproduce: {command}")]
pub struct TestFault {
    pub test: TestName,
    pub fault: Box<JuryFault>,
    command: String,
}

/// The result of making tests.
pub type SuiteResult<T> = Result<T, Error<TestFault>>;

/// Where the files of a suite go.
pub(super) trait Destination: Sync {
    /// Whether it has this file with these contents already.
    fn holds(&self, file: &str, digest: Digest) -> bool;
    fn put(&self, file: &str, digest: Digest, bytes: &[u8]) -> Result<()>;
}

impl Destination for Cache {
    fn holds(&self, _: &str, digest: Digest) -> bool {
        self.has_blob(digest)
    }

    fn put(&self, _: &str, digest: Digest, bytes: &[u8]) -> Result<()> {
        self.put_blob(digest, bytes)
    }
}

/// Why a suite is made, which decides how far stored answers are trusted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// For `build`: the reference must agree with them, and those of samples must pass as outputs.
    Build,
    /// For a lock that exists: the reference must agree with them.
    Reproduce,
    /// For running solutions. A reference that is too slow here should get a verdict like any other.
    Judge,
    /// For running solutions, once the reference has proved too slow. It gives only the answers
    /// that are not stored, and has more time for them.
    Overtime,
}

pub(super) struct Maker<'a> {
    pub(super) jury: &'a Jury<'a>,
    pub(super) seed: &'a str,
    pub(super) purpose: Purpose,
    /// `None` makes everything afresh and keeps only the digests.
    pub(super) destination: Option<&'a dyn Destination>,
}

/// What the cache keeps of a test.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Made {
    input: Digest,
    answer: Digest,
    attempt: Option<usize>,
}

impl Made {
    fn entry(self, test: &Test) -> Entry {
        let mut origin = test.origin.clone();
        if let Origin::Recipe(recipe) = &mut origin {
            recipe.attempt = self.attempt;
        }
        Entry {
            name: test.name.clone(),
            origin,
            input: self.input,
            answer: self.answer,
        }
    }
}

impl<'a> Maker<'a> {
    pub(super) fn new(
        jury: &'a Jury<'a>,
        seed: &'a str,
        purpose: Purpose,
        destination: Option<&'a dyn Destination>,
    ) -> Self {
        Self {
            jury,
            seed,
            purpose,
            destination,
        }
    }

    /// Each worker holds one test at a time, so memory follows the largest test.
    pub(super) fn make(&self, tests: &[Test]) -> SuiteResult<Lock> {
        let (problem, progress) = (self.jury.problem, &self.jury.env.progress);
        let recipes = tests.iter().filter_map(|test| test.origin.recipe());
        let mut judges = problem.judging_programs();
        if !tests.iter().any(|test| self.needs_reference(test)) {
            judges.retain(|(role, _)| *role != Role::Reference);
        }
        let judges = self.jury.prepare_with(judges, recipes);
        let judges = judges.map_err(Error::tool)?;
        progress.begin(&format!("Building {}", problem.name), tests.len());
        // Tests after a failed one are skipped and those before it are not, so the error is the
        // same in every run.
        let first_failure = AtomicUsize::new(usize::MAX);
        let make = |(index, test): (usize, &Test)| {
            if index > first_failure.load(Ordering::Relaxed) {
                return None;
            }
            let entry = self.make_one(test, judges);
            match entry {
                Ok(_) => progress.step(),
                Err(_) => _ = first_failure.fetch_min(index, Ordering::Relaxed),
            }
            Some(entry.map_err(|error| self.blame(test, error)))
        };
        let numbered = tests.par_iter().enumerate().with_max_len(8);
        let entries: Vec<_> = numbered.filter_map(make).collect();
        let entries = entries.into_iter().collect::<SuiteResult<_>>()?;
        Ok(Lock::new(problem.name.clone(), self.seed, entries))
    }

    pub(super) fn reference(&self) -> JuryResult<Reference<'a>> {
        let mut reference = Reference::of(self.jury)?;
        if self.purpose == Purpose::Overtime {
            reference.limits = reference.limits.slower(OVERTIME);
        }
        Ok(reference)
    }

    /// Whether the reference runs on a test whose answer is stored.
    pub(super) fn distrusts_stored(&self) -> bool {
        match self.purpose {
            Purpose::Build | Purpose::Reproduce => true,
            Purpose::Judge => needs::ships_reference_output(self.jury.problem),
            Purpose::Overtime => false,
        }
    }

    fn needs_reference(&self, test: &Test) -> bool {
        let recipe = test.origin.recipe();
        self.distrusts_stored()
            || self.jury.problem.guarantee.is_some()
            || Stored::file_of(self.jury.problem, test).is_none()
            || recipe.is_some_and(|recipe| recipe.condition.is_some())
    }

    fn make_one(&self, test: &Test, judges: Digest) -> JuryResult<Entry> {
        process::check_interrupt().map_err(Error::tool)?;
        let problem = self.jury.problem;
        let (group, stored) = (problem.group(&test.name.group), Stored::of(problem, test)?);
        let key = self.key(test, stored.as_ref(), judges)?;
        if let Some(known) = self.recall(test, key) {
            tracing::debug!("cache hit: the test {}", test.name);
            return Ok(known);
        }

        let start = Instant::now();
        let mut origin = test.origin.clone();
        let input = self.input(&mut origin, group)?;
        let digest = Digest::of(&input);
        let mut case = Case::unanswered(&input, group);
        case.answer = stored.as_ref().map(|it| &*it.bytes);
        case.memory = self.destination.map(|_| Memory {
            input: digest,
            freshness: Freshness::Remembered,
        });
        let answer = self.answer(case, digest, stored.as_ref())?;
        let made = Made {
            input: digest,
            answer: Digest::of(&answer),
            attempt: origin.recipe().and_then(|recipe| recipe.attempt),
        };
        let (entry, worthwhile) = (made.entry(test), start.elapsed() > TRIVIAL);
        if let Some(destination) = self.destination {
            for ((file, digest), bytes) in entry.files().iter().zip([input, answer]) {
                destination.put(file, *digest, &bytes)?;
            }
            if worthwhile {
                self.jury.env.cache.remember(key, &made);
            }
        }
        Ok(entry)
    }

    /// Covers all that a test's files, and its passing the checks, depend on.
    fn key(&self, test: &Test, stored: Option<&Stored>, judges: Digest) -> Result<Digest> {
        let origin = match &test.origin {
            Origin::File(file) => Digest::of(&self.jury.problem.read(file)?),
            Origin::Recipe(recipe) => {
                let condition = format!("{:?}", (&recipe.condition, recipe.attempt));
                key!(self.recipe_key(recipe)?, condition)
            }
        };
        let group = self.jury.problem.group(&test.name.group);
        let settings = group.map(|group| {
            let subtask = group.points_of_test();
            let arguments = (&group.name, &group.validator_args, group.judging_args());
            (&group.constraints, subtask, group.each_test, arguments)
        });
        let is_sample = group.is_some_and(Group::is_sample);
        let stored = stored.map(|it| (Digest::of(&it.bytes), self.purpose, is_sample));
        let is_overtime = self.purpose == Purpose::Overtime;
        let is_verbatim = self.jury.problem.is_verbatim;
        let terms = format!("{settings:?} {stored:?} {is_overtime} {is_verbatim}");
        Ok(key!("test", judges, origin, terms))
    }

    fn recall(&self, test: &Test, key: Digest) -> Option<Entry> {
        let destination = self.destination?;
        let entry = self.jury.env.cache.fact::<Made>(key)?.entry(test);
        let is_held = |(file, digest): &(String, Digest)| destination.holds(file, *digest);
        entry.files().iter().all(is_held).then_some(entry)
    }

    /// Adds the test, and for a fault of the jury the command that shows it again.
    fn blame(&self, test: &Test, error: Error<JuryFault>) -> Error<TestFault> {
        let fault = match error {
            Error::Fault(fault) => fault,
            Error::Tool(error) if self.jury.problem.added_test(&test.name).is_some() => {
                let advice = "which `harden` added and replaces if it no longer fits";
                return Error::Tool(error.context(format!("test {}, {advice}", test.name)));
            }
            Error::Tool(error) => return Error::Tool(error.context(format!("test {}", test.name))),
        };
        let problem = self.jury.problem;
        let (handle, generate) = (&problem.handle, problem.gen_command(&test.name, self.seed));
        let command = match fault.role {
            Role::Generator | Role::Validator => generate,
            Role::Checker if needs::has_single_output(problem) => {
                let file = shell_word(&format!("{}.in", test.name.test));
                let (solve, check) = ("casewright solve", "casewright check");
                format!(
                    "{generate} > {file} && {solve} {handle} {file} | {check} {handle} {file} -"
                )
            }
            _ => format!("{generate} | casewright solve {handle}"),
        };
        let test = test.name.clone();
        Error::Fault(TestFault {
            test,
            fault: fault.into(),
            command,
        })
    }
}

/// Sets of tests that have the same input.
pub fn duplicates(lock: &Lock) -> Vec<Vec<&Entry>> {
    let mut by_input = lock.tests.iter().into_group_map_by(|entry| entry.input);
    let entries = lock.tests.iter();
    let sets = entries.filter_map(|entry| by_input.remove(&entry.input));
    sets.filter(|same| same.len() > 1).collect()
}
