//! Measures the cache, and removes the entries that were used longest ago.
//!
//! A command shares the cache's lock from its first entry to its end, and pruning needs the lock
//! alone. So nothing is removed while anyone may still need it.

use super::{Cache, KINDS};
use crate::digest::Digest;
use crate::process;
use anyhow::{Context, Result};
use serde::Serialize;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use walkdir::WalkDir;

const DEFAULT_CAP: u64 = 10 << 30;
/// Measuring reads every entry's size, so the cap is enforced no more often than this.
const CAP_INTERVAL: Duration = Duration::from_secs(600);
/// Even a small file takes a block of the disk.
const BLOCK: u64 = 4096;
/// A file whose time is that of the last pruning.
const STAMP: &str = "casewright.pruned";

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Usage {
    pub entries: usize,
    pub bytes: u64,
}

struct Entry {
    path: PathBuf,
    bytes: u64,
    used: SystemTime,
}

#[derive(Debug, thiserror::Error)]
#[error("{0:?} is not a size such as 500MB or 2GB")]
pub struct NotASize(String);

pub fn parse_size(text: &str) -> Result<u64, NotASize> {
    let parser = parse_size::Config::new().with_binary();
    parser.parse_size(text).map_err(|_| NotASize(text.into()))
}

/// `CASEWRIGHT_CACHE_SIZE`, or else the default.
pub(super) fn cap() -> Result<u64> {
    match std::env::var("CASEWRIGHT_CACHE_SIZE") {
        Ok(size) if !size.is_empty() => parse_size(&size).context("CASEWRIGHT_CACHE_SIZE"),
        _ => Ok(DEFAULT_CAP),
    }
}

impl Cache {
    pub fn usage(&self) -> Usage {
        usage_of(&self.entries())
    }

    /// Shrinks it to `size` bytes, and returns what was removed. While other commands use the
    /// cache this waits, and calls `on_wait` once.
    pub fn prune(&self, size: u64, on_wait: impl FnOnce()) -> Result<Usage> {
        if !self.root.exists() {
            return Ok(Usage::default());
        }
        let cannot = || format!("cannot lock the cache {}", self.root.display());
        let (lock, mut on_wait) = (self.open_lock().with_context(cannot)?, Some(on_wait));
        loop {
            match lock.try_lock() {
                Ok(()) => return self.remove_oldest(size),
                Err(TryLockError::Error(error)) => return Err(error).with_context(cannot),
                Err(TryLockError::WouldBlock) => {}
            }
            if let Some(on_wait) = on_wait.take() {
                on_wait();
            }
            process::check_interrupt()?;
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    /// For the end of a command. If another is running, the work is left to that one.
    pub fn enforce_cap(&self) {
        let Some(Some(lock)) = self.lock.get() else {
            return;
        };
        let pruned = fs::metadata(self.root.join(STAMP)).and_then(|stamp| stamp.modified());
        let age = pruned.ok().and_then(|time| time.elapsed().ok());
        if age.is_none_or(|age| age > CAP_INTERVAL)
            && lock.unlock().is_ok()
            && lock.try_lock().is_ok()
        {
            // A cache that cannot be pruned costs room, not the result.
            let _ = self.remove_oldest(self.cap);
        }
    }

    fn remove_oldest(&self, size: u64) -> Result<Usage> {
        let mut entries = self.entries();
        entries.sort_by_key(|entry| entry.used);
        let (whole, mut removed) = (usage_of(&entries).bytes, Usage::default());
        for Entry { path, bytes, .. } in entries {
            if whole - removed.bytes <= size {
                break;
            }
            process::check_interrupt()?;
            let removal = match path.is_dir() {
                true => fs::remove_dir_all(&path),
                false => fs::remove_file(&path),
            };
            removal.with_context(|| format!("cannot remove {}", path.display()))?;
            removed.entries += 1;
            removed.bytes += bytes;
        }
        File::create(self.root.join(STAMP))?.set_modified(SystemTime::now())?;
        Ok(removed)
    }

    fn entries(&self) -> Vec<Entry> {
        let folders = KINDS.iter().flat_map(|it| fs::read_dir(self.root.join(it)));
        let entry = |path: PathBuf| {
            let used = path.symlink_metadata().ok()?.modified().ok()?;
            let bytes = size_on_disk(&path);
            Some(Entry { path, bytes, used })
        };
        let paths = folders.flatten().flatten().map(|found| found.path());
        paths.filter(|it| is_ours(it)).filter_map(entry).collect()
    }
}

/// The user chooses the folder, and may keep other things in it.
fn is_ours(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.starts_with(".casewright-") || Digest::try_from(name.into_owned()).is_ok()
}

fn size_on_disk(path: &Path) -> u64 {
    let files = WalkDir::new(path).follow_root_links(false).into_iter();
    let sizes = files.flatten().flat_map(|file| file.metadata());
    sizes.map(|file| file.len().next_multiple_of(BLOCK)).sum()
}

fn usage_of(entries: &[Entry]) -> Usage {
    Usage {
        entries: entries.len(),
        bytes: entries.iter().map(|entry| entry.bytes).sum(),
    }
}
