//! How far a problem has come, as its folder shows without running anything.

use crate::guard;
use crate::lock::{self, Lock};
use crate::problem::Problem;
use serde::Serialize;

const SOLUTIONS: &str = "solutions";

/// Whether the lock lists the problem's tests. Only `verify` can tell that their bytes are the same too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LockState {
    Missing,
    /// It cannot be read, or lists other tests.
    Outdated,
    Current,
}

impl Problem {
    pub fn lock_state(&self) -> LockState {
        if !self.folder.has(lock::FILE_NAME) {
            return LockState::Missing;
        }
        let text = self.folder.text(lock::FILE_NAME).unwrap_or_default();
        let Ok(lock) = Lock::parse(&text) else {
            return LockState::Outdated;
        };
        let locked = lock.tests.iter().map(|entry| &entry.name);
        match locked.eq(self.tests.iter().map(|test| &test.name)) {
            true => LockState::Current,
            false => LockState::Outdated,
        }
    }

    /// The code and the file of each statement.
    pub fn statement_files(&self) -> Vec<(String, String)> {
        let with_language = |file: String| {
            let language = file.strip_prefix("statement.")?.strip_suffix(".md")?;
            Some((language.to_owned(), file))
        };
        self.folder
            .list()
            .into_iter()
            .filter_map(with_language)
            .collect()
    }

    /// The sources in `solutions/` that no program of the manifest is or includes.
    pub fn undeclared_solutions(&self) -> Vec<String> {
        let mut sources = self.folder.list_below(SOLUTIONS, usize::MAX);
        sources.retain(|file| self.languages.of(file).is_ok());
        sources.retain(|file| self.solutions.iter().all(|it| *it.program.source != **file));
        if !sources.is_empty() {
            let used = guard::files_of_programs(self);
            sources.retain(|file| !used.contains(file));
        }
        sources
    }
}
