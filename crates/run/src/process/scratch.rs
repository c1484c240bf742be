//! A program's working folder.

use std::io::Write;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result};

use super::files::unlock_folder;
use super::machine::blame;
use super::{MachineFault, interrupts};

/// A disk with less room counts as full, since another run may have freed some just after a write had failed.
#[cfg(unix)]
const LEAST_ROOM: u64 = 4 << 20;

/// A private temporary folder, removed on drop whatever a program left in it.
pub struct Scratch(PathBuf);

impl Scratch {
    pub(super) fn new() -> Result<Self> {
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let folder = builder.prefix("casewright-").tempdir().map_err(blame);
        Ok(Self(
            folder.context("cannot create a scratch folder")?.keep(),
        ))
    }

    /// Fails if a write to it may have been cut short.
    pub(super) fn ensure_room(&self) -> Result<()> {
        #[cfg(unix)]
        if let Ok(disk) = rustix::fs::statvfs(&self.0) {
            // A file system with no fixed size reports a total of 0.
            let lacks_bytes =
                disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < LEAST_ROOM;
            let lacks_entries = disk.f_files > 0 && disk.f_favail == 0;
            if lacks_bytes || lacks_entries {
                return Err(MachineFault::full_scratch().raise());
            }
        }
        Ok(())
    }

    /// Writes to it, which also shows what [`Self::ensure_room`] cannot see, such as a user's quota.
    pub(crate) fn try_writing(&self) -> Result<()> {
        let written =
            tempfile::tempfile_in(&self.0).and_then(|mut file| file.write_all(&[0; 8192]));
        match written.err().as_ref().and_then(MachineFault::behind) {
            Some(fault) => Err(fault.raise()),
            None => Ok(()),
        }
    }

    pub(crate) fn clear(&self) -> Result<()> {
        interrupts::check()?;
        empty(&self.0)
            .with_context(|| format!("cannot empty the scratch folder {}", self.0.display()))
    }
}

impl Deref for Scratch {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let _ = remove(&self.0);
    }
}

pub(super) fn remove(folder: &Path) -> io::Result<()> {
    empty(folder)?;
    fs::remove_dir(folder)
}

/// Unlike `remove_dir_all`, this copes with folders that are unreadable or nested deeper than a path can name.
fn empty(root: &Path) -> io::Result<()> {
    let mut pending = remove_files(root)?;
    if pending.is_empty() {
        return Ok(());
    }
    let spare = tempfile::tempdir_in(root)?;
    let mut moved = 0_u64;
    while let Some(folder) = pending.pop() {
        for inner in remove_files(&folder)? {
            moved += 1;
            let shallow = spare.path().join(moved.to_string());
            fs::rename(inner, &shallow)?;
            pending.push(shallow);
        }
        fs::remove_dir(folder)?;
    }
    spare.close()
}

/// Removes everything in `folder` but its folders, which it unlocks and returns.
fn remove_files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut folders = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if entry.file_type()?.is_dir() {
            unlock_folder(&entry.path())?;
            folders.push(entry.path());
        } else {
            fs::remove_file(entry.path())?;
        }
    }
    Ok(folders)
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{DirBuilderExt, symlink};

    use super::*;

    #[test]
    fn clearing_removes_locked_folders_and_follows_no_link() {
        let outside = tempfile::tempdir().unwrap();
        fs::write(outside.path().join("kept"), "").unwrap();
        let scratch = Scratch::new().unwrap();
        fs::create_dir_all(scratch.join("a/b/c")).unwrap();
        fs::DirBuilder::new()
            .mode(0o000)
            .create(scratch.join("a/locked"))
            .unwrap();
        symlink(outside.path(), scratch.join("a/b/link")).unwrap();

        scratch.clear().unwrap();

        assert_eq!(fs::read_dir(&*scratch).unwrap().count(), 0);
        assert!(outside.path().join("kept").exists());
    }
}
