//! Keeps results by the digest of all that they depend on.
//!
//! Every entry is checked as it is read and put in place by a rename, so a damaged one is only a miss, and
//! commands need not wait for each other. An entry's time is that of its last use.

mod packages;
mod prune;

pub use prune::{Usage, parse_size};

use crate::digest::Digest;
use crate::files;
use crate::process::make_executable;
use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

const UNWRITABLE: &str = "the cache is not writable (CASEWRIGHT_CACHE chooses another folder)";

const KINDS: [&str; 4] = ["facts", "blobs", "programs", "packages"];

/// The files of a folder, by relative path.
pub type Files = BTreeMap<String, Vec<u8>>;

/// The digests of the files of a folder.
type Listing = BTreeMap<String, Digest>;

#[derive(Clone, Debug)]
pub struct Cache {
    pub root: PathBuf,
    /// The bytes to which it is pruned unasked.
    pub cap: u64,
    /// Shared with other commands from the first use on. `None` where it cannot be had.
    lock: Arc<OnceLock<Option<File>>>,
}

impl Cache {
    /// `CASEWRIGHT_CACHE`, or else the platform's cache folder. Nothing is created until it is needed.
    pub fn open() -> Result<Self> {
        let root = match std::env::var_os("CASEWRIGHT_CACHE") {
            Some(chosen) if !chosen.is_empty() => Some(chosen.into()),
            _ => dirs::cache_dir().map(|folder| folder.join("casewright")),
        };
        let root = root.context("there is no cache folder; set CASEWRIGHT_CACHE")?;
        Ok(Self {
            root: std::path::absolute(root)?,
            cap: prune::cap()?,
            lock: Arc::default(),
        })
    }

    fn open_lock(&self) -> std::io::Result<File> {
        fs::create_dir_all(&self.root)?;
        let path = self.root.join("casewright.lock");
        let mut options = File::options();
        options.create(true).write(true).truncate(false).open(path)
    }

    fn path(&self, kind: &str, key: Digest) -> PathBuf {
        let share = |lock: &File| lock.lock_shared().is_ok();
        self.lock
            .get_or_init(|| self.open_lock().ok().filter(share));
        self.root.join(kind).join(key.to_string())
    }

    pub fn fact<T: DeserializeOwned>(&self, key: Digest) -> Option<T> {
        let path = self.path("facts", key);
        let entry = fs::read(&path).ok()?;
        mark_used(&path);
        let (check, json) = entry.split_first_chunk()?;
        (Digest::of_parts([key.as_ref(), json]).0 == *check)
            .then(|| serde_json::from_slice(json).ok())?
    }

    /// A cache that cannot be written costs time, not the result.
    pub fn remember(&self, key: Digest, fact: &impl Serialize) {
        if let Ok(json) = serde_json::to_vec(fact) {
            let entry = [Digest::of_parts([key.as_ref(), &json]).as_ref(), &json].concat();
            let _ = files::write_atomically(&self.path("facts", key), &entry);
        }
    }

    /// A fact that cannot be removed could not have been written either.
    pub fn forget(&self, key: Digest) {
        let _ = fs::remove_file(self.path("facts", key));
    }

    pub fn blob(&self, digest: Digest) -> Option<Vec<u8>> {
        let path = self.blob_path(digest);
        mark_used(&path);
        fs::read(path).ok().filter(|it| Digest::of(it) == digest)
    }

    pub fn blob_path(&self, digest: Digest) -> PathBuf {
        self.path("blobs", digest)
    }

    pub fn has_blob(&self, digest: Digest) -> bool {
        let path = self.blob_path(digest);
        mark_used(&path);
        Digest::of_file(&path).is_ok_and(|found| found == digest)
    }

    pub fn put_blob(&self, digest: Digest, bytes: &[u8]) -> Result<()> {
        if self.has_blob(digest) {
            return Ok(());
        }
        files::write_atomically(&self.blob_path(digest), bytes).context(UNWRITABLE)
    }

    /// The bytes that `make` gave for this key before, or gives now.
    pub fn bytes<E>(
        &self,
        key: Digest,
        what: impl Display,
        make: impl FnOnce() -> Result<Vec<u8>, E>,
    ) -> Result<Vec<u8>, E> {
        if let Some(bytes) = self.fact(key).and_then(|digest| self.blob(digest)) {
            tracing::debug!("cache hit: {what}");
            return Ok(bytes);
        }
        let bytes = make()?;
        let digest = Digest::of(&bytes);
        if self.put_blob(digest, &bytes).is_ok() {
            self.remember(key, &digest);
        }
        Ok(bytes)
    }

    /// The folder stored under `key`, if every file in it is sound.
    pub(crate) fn folder(&self, key: Digest) -> Option<PathBuf> {
        let listing: Listing = self.fact(key)?;
        let folder = self.folder_path(&listing);
        mark_used(&folder);
        listing
            .iter()
            .all(|(name, &digest)| is_sound(&folder.join(name), digest))
            .then_some(folder)
    }

    /// Folders are named for their contents, so two processes that build one program never disturb each other.
    fn folder_path(&self, listing: &Listing) -> PathBuf {
        self.path("programs", listing_key(listing))
    }

    /// Stores `contents` as files that can be executed.
    pub(crate) fn put_folder(&self, key: Digest, contents: &Files) -> Result<PathBuf> {
        let listing: Listing = contents
            .iter()
            .map(|(name, bytes)| (name.clone(), Digest::of(bytes)))
            .collect();
        let folder = self.folder_path(&listing);
        for (name, bytes) in contents {
            let path = folder.join(name);
            if !is_sound(&path, listing[name]) {
                files::write_finished(&path, bytes, make_executable).context(UNWRITABLE)?;
            }
        }
        self.remember(key, &listing);
        Ok(folder)
    }
}

fn listing_key(listing: &Listing) -> Digest {
    let files = listing.iter();
    Digest::of_parts(files.flat_map(|(name, digest)| [name.as_bytes(), digest.as_ref()]))
}

/// An entry that cannot be marked is only pruned sooner.
fn mark_used(path: &Path) {
    let _ = filetime::set_file_mtime(path, filetime::FileTime::now());
}

/// It is made executable again because a cache that has been through an archive may have lost its file modes.
fn is_sound(path: &Path, digest: Digest) -> bool {
    Digest::of_file(path).is_ok_and(|found| found == digest) && make_executable(path).is_ok()
}
