//! Replaces a suite on disk in one step, keeping every file that a build did not write.
//!
//! New files go to a staging folder beside the suite. Files that stay are linked into it, and then the two folders
//! change places, so that a failure at any moment leaves one whole suite.

use super::make::Destination;
use crate::lock::{self, Entry, Lock};
use crate::names::{Name, first_free};
use anyhow::{Context, Result, bail};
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
        if out.is_file() {
            bail!("{} is in the way: it is not a folder", out.display());
        }
        fs::create_dir_all(out).with_context(unusable)?;
        let mut folder = out.join(&**name);
        // Through a link, it is the folder behind it that has to be replaced.
        if folder.is_symlink() {
            folder = folder.canonicalize().with_context(unusable)?;
        }
        let shown = folder.display();
        if folder.exists() && !folder.is_dir() {
            bail!("{shown} is in the way: it is not a folder");
        } else if folder.join(crate::problem::MANIFEST).exists() {
            bail!("{shown} is a problem's own folder; choose another --out");
        }
        let parent = folder.parent().unwrap_or(out);
        let turn = File::open(parent).ok().filter(|it| it.lock().is_ok());
        // With the turn held, any staging folder is that of a build that was killed.
        for entry in fs::read_dir(parent)?.flatten() {
            if turn.is_some() && entry.file_name().to_string_lossy().starts_with(STAGING) {
                fs::remove_dir_all(entry.path()).with_context(unusable)?;
            }
        }
        let staging = TempDir::with_prefix_in(STAGING, parent).with_context(unusable)?;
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
        let mut moved = Vec::new();
        let replaced = if self.folder.exists() {
            moved = self.carry_over(&kept)?;
            process::exchange_folders(&self.staged(""), &self.folder)
        } else {
            fs::rename(self.staged(""), &self.folder)
        };
        replaced.with_context(|| format!("cannot replace {}", self.folder.display()))?;
        Ok(moved)
    }

    fn carry_over(&self, kept: &HashSet<String>) -> Result<Vec<String>> {
        let tests = self.previous.iter().flat_map(|lock| &lock.tests);
        let ours: HashMap<_, _> = tests.clone().flat_map(Entry::files).collect();
        let our_groups: HashSet<_> = tests.map(|test| &*test.name.group).collect();
        let mut moved = Vec::new();
        for entry in walkdir::WalkDir::new(&self.folder).min_depth(1) {
            let entry = entry?;
            let (path, shown) = (entry.path(), entry.path().display());
            let relative = path.strip_prefix(&self.folder)?;
            let file = relative.to_string_lossy().replace('\\', "/");
            let mut target = self.staged("").join(relative);
            let is_untouched = || {
                let written = ours.get(&file);
                entry.file_type().is_file() && written.is_some_and(|&it| has_digest(path, it))
            };
            let is_our_lock = file == lock::FILE_NAME && self.previous.is_some();
            if entry.file_type().is_dir() {
                if !our_groups.contains(file.as_str()) {
                    fs::create_dir_all(&target)
                        .with_context(|| format!("{shown} is in the way"))?;
                }
                continue;
            } else if !kept.contains(&file) && (is_untouched() || is_our_lock) {
                continue;
            } else if target.exists() && !ours.contains_key(&file) && file != lock::FILE_NAME {
                let advice = "move it, or choose another --out";
                bail!("{shown} is in the way, and no build wrote it; {advice}");
            } else if target.exists() {
                let is_free = |name: &str| !self.folder.join(name).exists();
                let aside = first_free(&format!("{file}.edited"), is_free);
                target = self.staged(&aside);
                moved.push(aside);
            }
            target.parent().map_or(Ok(()), fs::create_dir_all)?;
            let link = fs::hard_link(path, &target).or_else(|_| fs::copy(path, &target).map(drop));
            link.with_context(|| format!("cannot keep {shown}"))?;
        }
        Ok(moved)
    }
}

fn has_digest(file: &Path, digest: Digest) -> bool {
    Digest::of_file(file).is_ok_and(|found| found == digest)
}

impl Destination for Store {
    fn holds(&self, file: &str, digest: Digest) -> bool {
        let path = self.folder.join(file);
        // A group's folder that is a link is not walked into, so its files could not be carried over.
        let held = has_digest(&path, digest) && !path.parent().is_some_and(Path::is_symlink);
        self.kept.lock().extend(held.then(|| file.into()));
        held
    }

    fn put(&self, file: &str, digest: Digest, bytes: &[u8]) -> Result<()> {
        if self.holds(file, digest) {
            return Ok(());
        }
        self.kept.lock().remove(file);
        let path = self.staged(file);
        let written = fs::write(&path, bytes).or_else(|_| {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            fs::write(&path, bytes)
        });
        written.with_context(|| format!("cannot write {}", self.folder.join(file).display()))
    }
}
