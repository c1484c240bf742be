//! The lock in the problem's own folder.

use crate::lock::{self, Difference, Lock};
use crate::names::listed;
use crate::problem::{DEFAULT_SEED, Problem};
use anyhow::{Context, Result, ensure};
use casewright_run::files;
use std::fmt;

/// The most tests that a sentence names.
const NAMED: usize = 5;

pub fn own_lock(problem: &Problem) -> Result<Lock> {
    let shown = problem.folder.show(lock::FILE_NAME);
    ensure!(
        problem.folder.has(lock::FILE_NAME),
        "there is no {shown}; `casewright build {}` writes it",
        problem.handle
    );
    let text = problem.folder.text(lock::FILE_NAME)?;
    Ok(Lock::parse(&text).map_err(|mistake| mistake.in_file(shown))?)
}

/// What became of the problem's own lock.
pub enum LockChange {
    /// A bundled lock cannot be written.
    Differs,
    Written(String),
    Updated(String, Vec<Difference>),
}

impl LockChange {
    /// Names the tests that have their old input and another answer, if there are any.
    pub fn changed_answers(&self) -> Option<String> {
        let Self::Updated(_, changes) = self else {
            return None;
        };
        let changes = changes.iter().filter(|it| it.what == lock::ANSWER_DIFFERS);
        let tests = listed(changes.map(|it| &it.test), NAMED);
        (!tests.is_empty()).then_some(tests)
    }
}

impl fmt::Display for LockChange {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Differs => out.write_str("the suite differs from the bundled lock"),
            Self::Written(file) => write!(out, "wrote {file}"),
            Self::Updated(file, changes) => {
                match &*listed(changes.iter().map(|it| &it.test), NAMED) {
                    "" => write!(out, "updated {file}: its order or name"),
                    tests => write!(out, "updated {file}: {tests}"),
                }
            }
        }
    }
}

/// Brings the problem's own lock up to date, if `lock` has the default seed.
pub fn record(problem: &Problem, lock: &Lock) -> Result<Option<LockChange>> {
    let has_lock = problem.folder.has(lock::FILE_NAME);
    let old = has_lock.then(|| own_lock(problem)).transpose().context(
        "the suite is built, but its lock is not recorded; repair or delete the one that is there",
    )?;
    if lock.seed != DEFAULT_SEED || old.as_ref() == Some(lock) {
        return Ok(None);
    }
    let Some(folder) = problem.folder.on_disk() else {
        return Ok(Some(LockChange::Differs));
    };
    files::write_atomically(&folder.join(lock::FILE_NAME), lock.text()?.as_bytes())?;
    let shown = problem.folder.show(lock::FILE_NAME);
    Ok(Some(match old {
        None => LockChange::Written(shown),
        Some(old) => LockChange::Updated(shown, old.differences(lock)),
    }))
}
