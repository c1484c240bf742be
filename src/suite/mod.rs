//! Suites: building one into a folder, verifying one against a lock, and holding one for other commands.

mod make;
mod store;
mod survey;

pub(crate) use make::duplicates;
pub(crate) use survey::{Bound, Survey};

use crate::cache::Cache;
use crate::digest::Digest;
use crate::files;
use crate::jury::Jury;
use crate::lock::{self, Difference, Entry, Lock};
use crate::problem::{DEFAULT_SEED, Group, Origin, Problem, Test};
use anyhow::{Context, Result, ensure};
use make::Maker;
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use store::Store;

/// A problem's tests, built and held in the cache.
pub(crate) struct Suite {
    /// Its entries are in the order of [`Problem::tests`].
    pub(crate) lock: Lock,
    cache: Cache,
}

impl Suite {
    /// Builds whatever the cache lacks.
    pub(crate) fn prepare(jury: &Jury<'_>, seed: &str) -> Result<Self> {
        let cache = jury.env.cache.clone();
        let lock = Maker {
            jury,
            seed,
            destination: Some(&cache),
        }
        .make(&jury.problem.tests)?;
        Ok(Self { lock, cache })
    }

    pub(crate) fn len(&self) -> usize {
        self.lock.tests.len()
    }

    pub(crate) fn input(&self, test: usize) -> Result<Vec<u8>> {
        make::read_blob(&self.cache, self.lock.tests[test].input)
    }

    pub(crate) fn answer(&self, test: usize) -> Result<Vec<u8>> {
        make::read_blob(&self.cache, self.lock.tests[test].answer)
    }

    /// The length of a test's input, without reading it.
    pub(crate) fn input_size(&self, test: usize) -> u64 {
        self.cache
            .blob_path(self.lock.tests[test].input)
            .metadata()
            .map_or(0, |file| file.len())
    }
}

/// One valid input, made afresh.
pub(crate) fn generate(
    jury: &Jury<'_>,
    origin: &Origin,
    group: Option<&Group>,
    seed: &str,
) -> Result<Vec<u8>> {
    Maker {
        jury,
        seed,
        destination: None,
    }
    .input(origin, group)
}

pub(crate) struct Built {
    pub(crate) lock: Lock,
    pub(crate) folder: PathBuf,
}

/// Writes `out/<name>`.
pub(crate) fn build(jury: &Jury<'_>, seed: &str, out: &Path) -> Result<Built> {
    let store = Store::open(out, jury.problem.name())?;
    let lock = Maker {
        jury,
        seed,
        destination: Some(&store),
    }
    .make(&jury.problem.tests)?;
    commit(jury, store, lock)
}

/// Writes the suite of `wanted` by its own recipes, or nothing if any test comes out differently.
pub(crate) fn reproduce(
    jury: &Jury<'_>,
    wanted: &Lock,
    out: &Path,
) -> Result<Result<Built, Vec<Difference>>> {
    let test = |entry: &Entry| Test {
        name: entry.name.clone(),
        about: String::new(),
        origin: entry.origin.clone(),
    };
    let store = Store::open(out, jury.problem.name())?;
    let lock = Maker {
        jury,
        seed: &wanted.seed,
        destination: Some(&store),
    }
    .make(&wanted.tests.iter().map(test).collect::<Vec<_>>())?;
    let differences = wanted.differences(&lock);
    if differences.is_empty() {
        commit(jury, store, lock).map(Ok)
    } else {
        Ok(Err(differences))
    }
}

fn commit(jury: &Jury<'_>, store: Store, lock: Lock) -> Result<Built> {
    let folder = store.folder.clone();
    for file in store.commit(&lock)? {
        jury.env.progress.warn(&format!(
            "a file of the suite had been edited; it is kept as {}",
            folder.join(file).display()
        ));
    }
    Ok(Built { lock, folder })
}

/// The lock in the problem's own folder.
pub(crate) fn own_lock(problem: &Problem) -> Result<Lock> {
    let shown = problem.folder.show(lock::FILE_NAME);
    ensure!(
        problem.folder.has(lock::FILE_NAME),
        "there is no {shown}; `casewright build {}` writes it",
        problem.handle
    );
    Ok(Lock::parse(&problem.folder.text(lock::FILE_NAME)?)
        .map_err(|mistake| mistake.in_file(shown))?)
}

/// Brings the problem's own lock up to date, if `lock` has the default seed. Returns a sentence on any change.
pub(crate) fn record(problem: &Problem, lock: &Lock) -> Result<Option<String>> {
    let old = problem
        .folder
        .has(lock::FILE_NAME)
        .then(|| own_lock(problem))
        .transpose();
    let old = old.context(
        "the suite is built, but its lock is not recorded; repair or delete the one that is there",
    )?;
    if lock.seed != DEFAULT_SEED || old.as_ref() == Some(lock) {
        return Ok(None);
    }
    let Some(folder) = problem.folder.on_disk() else {
        return Ok(Some("the suite differs from the bundled lock".into()));
    };
    files::write_atomically(&folder.join(lock::FILE_NAME), lock.text()?.as_bytes())?;
    let shown = problem.folder.show(lock::FILE_NAME);
    Ok(Some(match old.map(|old| old.differences(lock)) {
        None => format!("wrote {shown}"),
        Some(changes) => {
            let names: Vec<_> = changes
                .iter()
                .take(5)
                .map(|change| change.test.as_str())
                .collect();
            let more = changes
                .len()
                .checked_sub(6)
                .map(|more| format!(" and {} more", more + 1))
                .unwrap_or_default();
            format!(
                "updated {shown}: {}{more}",
                if names.is_empty() {
                    "its order or name".into()
                } else {
                    names.join(", ")
                }
            )
        }
    }))
}

/// Regenerates every test without the cache, and compares with `expected` and with the files of `folder`.
pub(crate) fn verify(
    jury: &Jury<'_>,
    expected: &Lock,
    folder: Option<&Path>,
) -> Result<Vec<Difference>> {
    let actual = Maker {
        jury,
        seed: &expected.seed,
        destination: None,
    }
    .make(&jury.problem.tests)?;
    let mut differences = expected.differences(&actual);
    let Some(folder) = folder else {
        return Ok(differences);
    };
    let mut listed = HashSet::new();
    for (file, digest) in expected.tests.iter().flat_map(Entry::files) {
        let what = match Digest::of_file(&folder.join(&file)) {
            Ok(found) if found == digest => None,
            Ok(_) => Some("the file differs"),
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
                Some("the file is missing")
            }
            Err(error) => {
                return Err(error)
                    .with_context(|| format!("cannot read {}", folder.join(file).display()));
            }
        };
        differences.extend(what.map(|what| Difference {
            test: file.clone(),
            what,
        }));
        listed.insert(file);
    }
    let present = crate::program::Folder::Disk(folder.into())
        .list()
        .into_iter();
    let extra = present
        .filter(|file| (file.ends_with(".in") || file.ends_with(".ans")) && !listed.contains(file));
    differences.extend(extra.map(|test| Difference {
        test,
        what: "the file is extra: it is not in the lock",
    }));
    Ok(differences)
}
