//! `suite.lock`: the recipes and digests from which a suite can be reproduced and checked.

use crate::names::{InnerPath, Name, TestName};
use crate::problem::{Origin, Recipe, RecipeError};
use anyhow::Result;
use casewright_run::digest::Digest;
use casewright_run::files;
use casewright_run::toml_file;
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

#[derive(Debug, thiserror::Error)]
pub(crate) enum EntryError {
    #[error("{0} needs either `file` or `generate`")]
    Origin(TestName),
    #[error(transparent)]
    Recipe(#[from] RecipeError),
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
    type Error = EntryError;

    fn try_from(text: EntryText) -> Result<Self, EntryError> {
        let origin = match (text.file, text.generate) {
            (Some(file), None) => Origin::File(file),
            (None, Some(recipe)) => Origin::Recipe(Recipe {
                repetition: text.repetition.unwrap_or(0),
                condition: text.condition,
                attempt: text.attempt,
                ..Recipe::parse(&recipe)?
            }),
            _ => return Err(EntryError::Origin(text.name)),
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

impl fmt::Display for Difference {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}: {}", self.test, self.what)
    }
}

/// Checks that `text` is a well-formed `suite.lock`.
pub fn check_lock(text: &str) -> Result<(), Diagnostic> {
    Lock::parse(text).map(drop)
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
        match lock
            .tests
            .iter()
            .map(|entry| entry.name.to_string())
            .find(|name| !seen.insert(name.to_lowercase()))
        {
            Some(name) => Err(Diagnostic::at(
                text,
                text.rfind(&name).unwrap_or(0),
                format!("{name} is listed twice"),
            )),
            None => Ok(lock),
        }
    }

    /// `path` is a lock, or the folder that holds one.
    pub fn read(path: &Path) -> Result<Self> {
        let path = if path.is_dir() {
            &path.join(FILE_NAME)
        } else {
            path
        };
        let text = files::read_text(path)?;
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
        let mut made: HashMap<_, _> = actual
            .tests
            .iter()
            .map(|entry| (&entry.name, entry))
            .collect();
        let mut compare = |locked: &Entry| match made.remove(&locked.name) {
            None => Some("missing: it is in the lock, but the problem does not make it"),
            Some(entry) if entry.input != locked.input => Some("the input differs"),
            Some(entry) if entry.answer != locked.answer => Some(ANSWER_DIFFERS),
            Some(entry) => (entry.origin != locked.origin).then_some("the recipe differs"),
        };
        let mut found: Vec<_> = self
            .tests
            .iter()
            .filter_map(|locked| Some((&locked.name, compare(locked)?)))
            .collect();
        let extra = actual
            .tests
            .iter()
            .filter(|entry| made.contains_key(&entry.name));
        found.extend(extra.map(|entry| {
            (
                &entry.name,
                "extra: the problem makes it, but it is not in the lock",
            )
        }));
        found
            .into_iter()
            .map(|(name, what)| Difference {
                test: name.to_string(),
                what,
            })
            .collect()
    }
}
