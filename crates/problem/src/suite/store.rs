//! Replaces a suite on disk in one step, keeping every file that a build did not write.
//!
//! New files go to a staging folder beside the suite. Files that stay are linked into it, and then the two folders
//! change places, so that a failure at any moment leaves one whole suite.

use super::make::Destination;
use crate::lock::{self, Lock};
use crate::names::Name;
use anyhow::{Context, Result, bail, ensure};
use casewright_run::digest::Digest;
use casewright_run::process;
use parking_lot::Mutex;
use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use tempfile::TempDir;

const STAGING: &str = ".casewright-staging-";

pub(super) struct Store {
    pub(super) folder: PathBuf,
    staging: TempDir,
    previous: Option<Lock>,
    /// Files of the previous suite that are right as they are.
    kept: Mutex<HashSet<String>>,
    /// Makes a second build into the same place wait.
    _turn: Option<File>,
}

impl Store {
    pub(super) fn open(out: &Path, name: &Name) -> Result<Self> {
        let unusable = || format!("cannot write to {}", out.display());
        ensure!(
            !out.is_file(),
            "{} is in the way: it is not a folder",
            out.display()
        );
        fs::create_dir_all(out).with_context(unusable)?;
        let folder = out.join(&**name);
        // Through a link, it is the folder behind it that has to be replaced.
        let folder = if folder.is_symlink() {
            folder.canonicalize().with_context(unusable)?
        } else {
            folder
        };
        ensure!(
            !folder.exists() || folder.is_dir(),
            "{} is in the way: it is not a folder",
            folder.display()
        );
        ensure!(
            !folder.join(crate::problem::MANIFEST).exists(),
            "{} is a problem's own folder; choose another --out",
            folder.display()
        );
        let parent = folder.parent().unwrap_or(out);
        let turn = File::open(parent)
            .ok()
            .filter(|parent| parent.lock().is_ok());
        // With the turn held, any staging folder is that of a build that was killed.
        for stale in fs::read_dir(parent)?.flatten().filter(|entry| {
            turn.is_some() && entry.file_name().to_string_lossy().starts_with(STAGING)
        }) {
            fs::remove_dir_all(stale.path()).with_context(unusable)?;
        }
        let staging = tempfile::Builder::new()
            .prefix(STAGING)
            .tempdir_in(parent)
            .with_context(unusable)?;
        fs::create_dir(staging.path().join("suite")).with_context(unusable)?;
        let previous = Lock::read(&folder.join(lock::FILE_NAME)).ok();
        Ok(Self {
            folder,
            staging,
            previous,
            kept: Mutex::default(),
            _turn: turn,
        })
    }

    fn staged(&self, file: &str) -> PathBuf {
        self.staging.path().join("suite").join(file)
    }

    /// Puts the new suite in place. Returns the edited files that had to be moved out of its way.
    pub(super) fn commit(self, lock: &Lock) -> Result<Vec<String>> {
        let kept = self.kept.lock().clone();
        if self.previous.as_ref() == Some(lock) && kept.len() == 2 * lock.tests.len() {
            return Ok(Vec::new());
        }
        let lock_path = self.staged(lock::FILE_NAME);
        fs::write(&lock_path, lock.text()?)
            .with_context(|| format!("cannot write {}", self.folder.display()))?;
        let replace = |moved| {
            let staged = self.staged("");
            let done = if self.folder.exists() {
                process::exchange_folders(&staged, &self.folder)
            } else {
                fs::rename(&staged, &self.folder)
            };
            done.map(|()| moved)
                .with_context(|| format!("cannot replace {}", self.folder.display()))
        };
        replace(if self.folder.exists() {
            self.carry_over(&kept)?
        } else {
            Vec::new()
        })
    }

    fn carry_over(&self, kept: &HashSet<String>) -> Result<Vec<String>> {
        let ours: HashMap<_, _> = self
            .previous
            .iter()
            .flat_map(|lock| &lock.tests)
            .flat_map(|entry| entry.files())
            .collect();
        let our_groups: HashSet<_> = ours
            .keys()
            .filter_map(|file| file.split('/').next())
            .collect();
        let mut moved = Vec::new();
        for entry in walkdir::WalkDir::new(&self.folder).min_depth(1) {
            let entry = entry?;
            let relative = entry.path().strip_prefix(&self.folder)?;
            let (file, mut target) = (
                relative.to_string_lossy().replace('\\', "/"),
                self.staged("").join(relative),
            );
            let untouched = || {
                entry.file_type().is_file()
                    && ours.get(&file).is_some_and(|&digest| {
                        Digest::of_file(entry.path()).is_ok_and(|found| found == digest)
                    })
            };
            if entry.file_type().is_dir() {
                if !our_groups.contains(file.as_str()) {
                    fs::create_dir_all(&target)
                        .with_context(|| format!("{} is in the way", entry.path().display()))?;
                }
                continue;
            } else if !kept.contains(&file)
                && (untouched() || (file == lock::FILE_NAME && self.previous.is_some()))
            {
                continue;
            } else if target.exists() && !ours.contains_key(&file) && file != lock::FILE_NAME {
                bail!(
                    "{} is in the way, and no build wrote it; move it, or choose another --out",
                    entry.path().display()
                );
            } else if target.exists() {
                let mut names = (1..).map(|number| {
                    format!(
                        "{file}.edited{}",
                        if number == 1 {
                            String::new()
                        } else {
                            format!("-{number}")
                        }
                    )
                });
                let aside = names
                    .find(|name| !self.folder.join(name).exists())
                    .unwrap_or_default();
                target = self.staged(&aside);
                moved.push(aside);
            }
            target.parent().map_or(Ok(()), fs::create_dir_all)?;
            let link = fs::hard_link(entry.path(), &target)
                .or_else(|_| fs::copy(entry.path(), &target).map(drop));
            link.with_context(|| format!("cannot keep {}", entry.path().display()))?;
        }
        Ok(moved)
    }
}

impl Destination for Store {
    fn holds(&self, file: &str, digest: Digest) -> bool {
        let held = Digest::of_file(&self.folder.join(file)).is_ok_and(|found| found == digest);
        // A group's folder that is a link is not walked into, so its files could not be carried over.
        let held = held
            && self
                .folder
                .join(file)
                .parent()
                .is_some_and(|group| !group.is_symlink());
        self.kept.lock().extend(held.then(|| file.into()));
        held
    }

    fn put(&self, file: &str, digest: Digest, bytes: &[u8]) -> Result<()> {
        if self.holds(file, digest) {
            return Ok(());
        }
        self.kept.lock().remove(file);
        let path = self.staged(file);
        let write = || fs::write(&path, bytes);
        let written = write().or_else(|_| {
            path.parent()
                .map_or(Ok(()), fs::create_dir_all)
                .and_then(|()| write())
        });
        written.with_context(|| format!("cannot write {}", self.folder.join(file).display()))
    }
}
