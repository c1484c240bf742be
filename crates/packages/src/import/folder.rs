//! Writes the new problem's folder: all of it or, after a failure, none.

use super::error::{ImportError, Result};
use super::manifest;
use super::outline::Outline;
use super::source::{Content, Source};
use casewright_problem::MANIFEST;
use casewright_run::process;
use casewright_run::progress::Progress;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// Removes what it has written when it is dropped, unless it is [kept](Self::keep).
pub struct NewFolder {
    path: PathBuf,
    files: BTreeSet<PathBuf>,
    /// Those that it made. In this order, each comes before those inside it.
    folders: BTreeSet<PathBuf>,
}

impl NewFolder {
    /// Refuses a place that holds anything. Nothing is written yet.
    pub fn at(path: &Path) -> Result<Self> {
        let is_empty = path.read_dir().is_ok_and(|mut all| all.next().is_none());
        if path.symlink_metadata().is_ok() && !is_empty {
            return Err(ImportError::Occupied(path.into()));
        }
        Ok(Self {
            path: path.into(),
            files: BTreeSet::new(),
            folders: BTreeSet::new(),
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn fill(
        &mut self,
        problem: &Outline,
        source: &Source,
        progress: &dyn Progress,
    ) -> Result<()> {
        progress.begin("Copying", problem.files.len());
        for (name, content) in &problem.files {
            process::check_interrupt()?;
            self.copy(name, content, source)?;
            progress.step();
        }
        if let Ok(schema) = casewright_problem::schema() {
            self.write(casewright_problem::scaffold::SCHEMA, &schema)?;
        }
        self.write_manifest(problem)
    }

    pub(crate) fn write_manifest(&mut self, problem: &Outline) -> Result<()> {
        self.write(MANIFEST, &manifest::text(problem))
    }

    /// Writes a file, or one of its own again.
    pub fn write(&mut self, name: &str, text: &str) -> Result<()> {
        let path = self.path.join(name);
        if !self.files.contains(&path) {
            self.create(&path)?;
        }
        fs::write(&path, text).map_err(|error| ImportError::Write(path, error))
    }

    pub(super) fn remove(&mut self, name: &str) -> Result<()> {
        let path = self.path.join(name);
        if !self.files.remove(&path) {
            return Ok(());
        }
        fs::remove_file(&path).map_err(|error| ImportError::Write(path, error))
    }

    fn copy(&mut self, name: &str, content: &Content, source: &Source) -> Result<()> {
        let path = self.path.join(name);
        let copied = source.copy(content, &mut self.create(&path)?);
        let origin = || format!("the file of {} that becomes {name}", source.show(""));
        copied.map_err(|error| match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => ImportError::Write(path, error),
            _ => ImportError::Read(origin(), error),
        })
    }

    fn create(&mut self, path: &Path) -> Result<File> {
        let parent = path.parent().unwrap_or(&self.path);
        let missing = parent.ancestors().take_while(|folder| !folder.exists());
        self.folders.extend(missing.map(Path::to_owned));
        let created = fs::create_dir_all(parent).and_then(|()| File::create_new(path));
        let file = created.map_err(|error| ImportError::Write(path.into(), error))?;
        self.files.insert(path.into());
        Ok(file)
    }

    pub fn keep(mut self) {
        self.files.clear();
        self.folders.clear();
    }
}

impl Drop for NewFolder {
    fn drop(&mut self) {
        // The failure that led here is the one to report.
        for file in &self.files {
            let _ = fs::remove_file(file);
        }
        for folder in self.folders.iter().rev() {
            let _ = fs::remove_dir(folder);
        }
    }
}
