//! `suite.lock`: the recipes and digests from which a suite can be reproduced and checked.

use crate::names::{InnerPath, Name, TestName};
use crate::problem::{Origin, Recipe};
use anyhow::{Result, bail};
use casewright_run::digest::Digest;
use casewright_run::{files, toml_file};
use casewright_validators::Diagnostic;
use serde::{Deserialize, Serialize};
use std::collections::{HashMap, HashSet};
use std::fmt;
use std::path::Path;

pub const FILE_NAME: &str = "suite.lock";
const VERSION: u32 = 1;
/// What is said of a test whose input is the same.
pub(crate) const ANSWER_DIFFERS: &str = "the answer differs";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    version: u32,
    pub problem: Name,
    pub seed: String,
    pub tests: Vec<Entry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "EntryText", try_from = "EntryText")]
pub struct Entry {
    pub name: TestName,
    pub origin: Origin,
    pub input: Digest,
    pub answer: Digest,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct EntryText {
    name: TestName,
    file: Option<InnerPath>,
    generate: Option<String>,
    repetition: Option<usize>,
    #[serde(rename = "where")]
    condition: Option<String>,
    attempt: Option<usize>,
    input: Digest,
    answer: Digest,
}

impl From<Entry> for EntryText {
    fn from(entry: Entry) -> Self {
        let (file, recipe) = match entry.origin {
            Origin::File(file) => (Some(file), None),
            Origin::Recipe(recipe) => (None, Some(recipe)),
        };
        let recipe = recipe.as_ref();
        Self {
            name: entry.name,
            file,
            generate: recipe.map(Recipe::to_string),
            repetition: recipe.map(|it| it.repetition).filter(|&count| count > 0),
            condition: recipe.and_then(|recipe| recipe.condition.clone()),
            attempt: recipe.and_then(|recipe| recipe.attempt),
            input: entry.input,
            answer: entry.answer,
        }
    }
}

impl TryFrom<EntryText> for Entry {
    type Error = anyhow::Error;

    fn try_from(text: EntryText) -> Result<Self> {
        let origin = match (text.file, text.generate) {
            (Some(file), None) => Origin::File(file),
            (None, Some(recipe)) => Origin::Recipe(Recipe {
                repetition: text.repetition.unwrap_or(0),
                condition: text.condition,
                attempt: text.attempt,
                ..Recipe::parse(&recipe)?
            }),
            _ => bail!("{} needs either `file` or `generate`", text.name),
        };
        Ok(Self {
            name: text.name,
            origin,
            input: text.input,
            answer: text.answer,
        })
    }
}

impl Entry {
    /// The test's two files, relative to the suite, with their digests.
    pub fn files(&self) -> [(String, Digest); 2] {
        [
            (format!("{}.in", self.name), self.input),
            (format!("{}.ans", self.name), self.answer),
        ]
    }
}

/// One way in which a suite departs from a lock.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Difference {
    pub test: String,
    pub what: &'static str,
}

impl Difference {
    pub(crate) fn new(test: impl ToString, what: &'static str) -> Self {
        let test = test.to_string();
        Self { test, what }
    }
}

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.test, self.what)
    }
}

impl Lock {
    pub fn new(problem: Name, seed: &str, tests: Vec<Entry>) -> Self {
        Self {
            version: VERSION,
            problem,
            seed: seed.into(),
            tests,
        }
    }

    pub fn parse(text: &str) -> Result<Self, Diagnostic> {
        let lock: Self = toml_file::parse_versioned(text, VERSION)?;
        let mut seen = HashSet::new();
        for name in lock.tests.iter().map(|entry| entry.name.to_string()) {
            if !seen.insert(name.to_lowercase()) {
                let place = text.rfind(&name).unwrap_or(0);
                let message = format!("{name} is listed twice");
                return Err(Diagnostic::at(text, place, message));
            }
        }
        Ok(lock)
    }

    /// `path` is a lock, or the folder that holds one.
    pub fn read(path: &Path) -> Result<Self> {
        let mut path = path.to_owned();
        if path.is_dir() {
            path.push(FILE_NAME);
        }
        let text = files::read_text(&path)?;
        Ok(Self::parse(&text).map_err(|diagnostic| diagnostic.in_file(path.display()))?)
    }

    pub fn text(&self) -> Result<String> {
        Ok(format!(
            "# Written by casewright. `casewright build --from` reproduces this suite.\n{}",
            toml::to_string(self)?
        ))
    }

    /// How `actual` departs from this lock, test by test.
    pub fn differences(&self, actual: &Self) -> Vec<Difference> {
        let mut made: HashMap<_, _> = actual.tests.iter().map(|it| (&it.name, it)).collect();
        let mut found = Vec::new();
        for locked in &self.tests {
            let what = match made.remove(&locked.name) {
                None => "missing: it is in the lock, but the problem does not make it",
                Some(entry) if entry.input != locked.input => "the input differs",
                Some(entry) if entry.answer != locked.answer => ANSWER_DIFFERS,
                Some(entry) if entry.origin != locked.origin => "the recipe differs",
                Some(_) => continue,
            };
            found.push(Difference::new(&locked.name, what));
        }
        for extra in actual.tests.iter().filter(|it| made.contains_key(&it.name)) {
            let what = "extra: the problem makes it, but it is not in the lock";
            found.push(Difference::new(&extra.name, what));
        }
        found
    }
}
