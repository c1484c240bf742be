//! From tests to their files: generate, validate, solve, check, and put in their destination.

use crate::cache::Cache;
use crate::digest::{Digest, key};
use crate::files::{self, shell_word};
use crate::jury::{Jury, JuryFault, Role};
use crate::lock::{Entry, Lock};
use crate::problem::{Group, Origin, Recipe, Test};
use crate::process::{self, Interrupted};
use anyhow::{Result, anyhow, bail};
use rayon::prelude::*;
use std::collections::HashMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// A test that is made faster than this is not worth a cache entry.
const TRIVIAL: Duration = Duration::from_millis(1);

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

pub(super) struct Maker<'a> {
    pub(super) jury: &'a Jury<'a>,
    pub(super) seed: &'a str,
    /// `None` makes everything afresh and keeps only the digests.
    pub(super) destination: Option<&'a dyn Destination>,
}

impl<'a> Maker<'a> {
    /// Each worker holds one test at a time, so memory follows the largest test.
    pub(super) fn make(&self, tests: &[Test]) -> Result<Lock> {
        let (problem, progress) = (self.jury.problem, &self.jury.env.progress);
        let recipes = tests.iter().filter_map(|test| {
            if let Origin::Recipe(recipe) = &test.origin {
                Some(recipe)
            } else {
                None
            }
        });
        let judges = self.jury.prepare(recipes)?;
        progress.begin(&format!("Building {}", problem.name()), tests.len());
        // Tests after a failed one are skipped and those before it are not, so the error is the same in every run.
        let first_failure = AtomicUsize::new(usize::MAX);
        let make = |(index, test): (usize, &Test)| {
            (index < first_failure.load(Ordering::Relaxed)).then(|| {
                let entry = self
                    .make_one(test, judges)
                    .map_err(|error| self.blame(test, error));
                entry
                    .inspect(|_| progress.step())
                    .inspect_err(|_| _ = first_failure.fetch_min(index, Ordering::Relaxed))
            })
        };
        let entries: Vec<_> = tests
            .par_iter()
            .enumerate()
            .with_max_len(8)
            .filter_map(make)
            .collect();
        Ok(Lock::new(
            problem.name().clone(),
            self.seed,
            entries.into_iter().collect::<Result<_>>()?,
        ))
    }

    fn make_one(&self, test: &Test, judges: Digest) -> Result<Entry> {
        if process::interrupted() {
            return Err(Interrupted.into());
        }
        let (jury, cache) = (self.jury, &self.jury.env.cache);
        let group = jury.problem.group(&test.name.group);
        let (origin, stated_answer) = match &test.origin {
            Origin::File(file) => {
                let (folder, stem) = (
                    &jury.problem.folder,
                    file.strip_suffix(".in").unwrap_or(file),
                );
                let beside = ["ans", "out"]
                    .map(|ending| format!("{stem}.{ending}"))
                    .into_iter()
                    .find(|name| folder.has(name));
                (
                    Digest::of(&jury.literal(file)?),
                    beside.map(|name| folder.text(&name)).transpose()?,
                )
            }
            Origin::Recipe(recipe) => (self.recipe_key(recipe)?, None),
        };
        let subtask = group.map(|group| {
            format!(
                "{:?} {:?}",
                group.constraints,
                group.points.map(|_| &group.name)
            )
        });
        let key = key!(
            "test",
            judges,
            origin,
            subtask.unwrap_or_default(),
            format!("{stated_answer:?}")
        );
        let entry = |(input, answer)| Entry {
            name: test.name.clone(),
            origin: test.origin.clone(),
            input,
            answer,
        };
        if let Some((destination, known)) = self
            .destination
            .and_then(|destination| Some((destination, entry(cache.fact(key)?))))
            && known
                .files()
                .iter()
                .all(|(file, digest)| destination.holds(file, *digest))
        {
            return Ok(known);
        }

        let start = Instant::now();
        let input = self.input(&test.origin, group)?;
        let input_digest = Digest::of(&input);
        let answer = if self.destination.is_some() {
            jury.recall_answer(&input, input_digest)?
        } else {
            jury.solve(&input)?
        };
        let stated = stated_answer
            .as_ref()
            .map_or(answer.as_slice(), String::as_bytes);
        if let Err(reason) = jury.check(&input, &answer, stated)? {
            let what = format!(
                "gave an output that {} rejects: {reason}",
                if stated_answer.is_some() {
                    "the stored answer"
                } else {
                    "the checker"
                }
            );
            bail!(JuryFault {
                role: Role::Reference,
                program: jury.problem.folder.show(&jury.problem.solutions[0].source),
                what
            });
        }
        let (made, worthwhile) = (
            entry((input_digest, Digest::of(&answer))),
            start.elapsed() > TRIVIAL,
        );
        if let Some(destination) = self.destination {
            made.files()
                .iter()
                .zip([input, answer])
                .try_for_each(|((file, digest), bytes)| destination.put(file, *digest, &bytes))?;
            if worthwhile {
                cache.remember(key, &(made.input, made.answer));
            }
        }
        Ok(made)
    }

    fn recipe_key(&self, recipe: &Recipe) -> Result<Digest> {
        let program = self
            .jury
            .generator(recipe)?
            .map_or(self.jury.env.salt, |program| program.identity);
        Ok(key!("input", program, recipe.key(self.seed)))
    }

    /// The valid, canonical input of a test.
    pub(super) fn input(&self, origin: &Origin, group: Option<&'a Group>) -> Result<Vec<u8>> {
        let jury = self.jury;
        let recipe = match origin {
            Origin::File(file) => {
                let admitted = jury.admit(jury.literal(file)?, group)?;
                return Ok(admitted
                    .map_err(|invalid| anyhow!(invalid.in_file(jury.problem.folder.show(file))))?
                    .bytes);
            }
            Origin::Recipe(recipe) => recipe,
        };
        let program = jury.generator(recipe)?;
        let label = program
            .as_ref()
            .map_or_else(|| format!("`{recipe}`"), |program| program.label.clone());
        let fault = |what: String| JuryFault {
            role: Role::Generator,
            program: label.clone(),
            what,
        };
        let generate = || jury.generate(recipe, self.seed, group);
        let generate_twice = || {
            let output = generate()?;
            // Once for each recipe is enough to notice a clock or an address.
            if recipe.repetition == 0 && generate()? != output {
                bail!(fault(
                    "is not deterministic: two runs with the same arguments differ; seed it from its last argument"
                        .into()
                ));
            }
            Ok(output)
        };
        let output = match program.filter(|program| !program.is_linked()) {
            Some(_) if self.destination.is_some() => jury
                .env
                .cache
                .bytes(self.recipe_key(recipe)?, generate_twice)?,
            Some(_) => generate_twice()?,
            None => generate()?,
        };
        let admitted = jury.admit(output, group)?;
        Ok(admitted
            .map_err(|invalid| {
                fault(format!(
                    "made an invalid input: {}",
                    invalid.in_file("its output")
                ))
            })?
            .bytes)
    }

    /// Adds the test, and for a fault of the jury the command that shows it again.
    fn blame(&self, test: &Test, error: anyhow::Error) -> anyhow::Error {
        let (handle, generate) = (
            &self.jury.problem.handle,
            self.jury.problem.gen_command(&test.name, self.seed),
        );
        let command = match error.downcast_ref::<JuryFault>() {
            None => return error.context(format!("test {}", test.name)),
            Some(JuryFault {
                role: Role::Generator | Role::Validator,
                ..
            }) => generate,
            Some(JuryFault {
                role: Role::Reference,
                ..
            }) => format!("{generate} | casewright solve {handle}"),
            Some(JuryFault {
                role: Role::Checker,
                ..
            }) => {
                let file = shell_word(&format!("{}.in", test.name.test));
                format!(
                    "{generate} > {file} && casewright solve {handle} {file} | casewright check {handle} {file} -"
                )
            }
        };
        anyhow!("test {}: {error}\nreproduce: {command}", test.name)
    }
}

/// Sets of tests that have the same input.
pub(crate) fn duplicates(lock: &Lock) -> Vec<Vec<&Entry>> {
    let mut by_input: HashMap<Digest, Vec<&Entry>> = HashMap::new();
    lock.tests
        .iter()
        .for_each(|entry| by_input.entry(entry.input).or_default().push(entry));
    lock.tests
        .iter()
        .filter_map(|entry| by_input.remove(&entry.input))
        .filter(|same| same.len() > 1)
        .collect()
}

/// A file of the cache, which nothing else should have touched.
pub(super) fn read_blob(cache: &Cache, digest: Digest) -> Result<Vec<u8>> {
    files::read(&cache.blob_path(digest), files::MAX_DATA)
}
