//! Keeps the problem folders that other tools' packages become.

use super::{Cache, Listing, UNWRITABLE, listing_key, mark_used};
use crate::digest::{Digest, key};
use anyhow::{Context, Result};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use walkdir::WalkDir;

const KIND: &str = "packages";

impl Cache {
    /// The folder kept under `key`, if every file in it is sound.
    pub fn package(&self, key: Digest) -> Option<PathBuf> {
        let name: Digest = self.fact(key)?;
        let folder = self.path(KIND, name);
        mark_used(&folder);
        (digest_of_folder(&folder).ok()? == name).then_some(folder)
    }

    /// An empty folder, to be filled and given to [`Self::keep_package`].
    pub fn draft_package(&self) -> Result<TempDir> {
        let packages = self.path(KIND, key!("")).with_file_name("");
        fs::create_dir_all(&packages).context(UNWRITABLE)?;
        TempDir::with_prefix_in(".casewright-", packages).context(UNWRITABLE)
    }

    /// Folders are named for their contents, so a command never replaces one that another is using.
    pub fn keep_package(&self, key: Digest, draft: TempDir) -> Result<PathBuf> {
        let name = digest_of_folder(draft.path())?;
        let folder = self.path(KIND, name);
        let is_there = || digest_of_folder(&folder).is_ok_and(|found| found == name);
        if fs::rename(&draft, &folder).is_err() && !is_there() {
            let replaced = fs::remove_dir_all(&folder).and_then(|()| fs::rename(&draft, &folder));
            replaced.context(UNWRITABLE)?;
        }
        self.remember(key, &name);
        Ok(folder)
    }
}

fn digest_of_folder(folder: &Path) -> Result<Digest> {
    let mut listing = Listing::new();
    for entry in WalkDir::new(folder) {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            let name = entry.path().strip_prefix(folder)?.to_string_lossy();
            listing.insert(name.into(), Digest::of_file(entry.path())?);
        }
    }
    Ok(listing_key(&listing))
}
