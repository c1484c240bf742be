//! Keeps two commands from adding tests to one problem at once.

use crate::error::SearchError;
use anyhow::Result;
use casewright_problem::Problem;
use std::fs::{File, TryLockError};
use std::path::PathBuf;

/// The right to add tests to a problem. It ends with the process, however that ends.
pub struct FolderLock {
    pub(super) folder: PathBuf,
    /// `None` on a system that cannot lock a folder.
    _handle: Option<File>,
}

impl FolderLock {
    /// Reads `problem` again, since the last holder may have changed it.
    pub fn take(problem: &mut Problem) -> Result<Self> {
        let Some(folder) = problem.folder.on_disk().map(PathBuf::from) else {
            return Err(SearchError::Bundled(problem.name.clone()).into());
        };
        let mut programs = problem.solutions.iter().map(|solution| &solution.program);
        if let Some(outputs) = programs.find(|it| problem.folder.has_folder(&it.main)) {
            return Err(SearchError::FolderOfOutputs(problem.folder.show(&outputs.source)).into());
        }
        let handle = File::open(&folder).ok();
        if let Some(Err(TryLockError::WouldBlock)) = handle.as_ref().map(File::try_lock) {
            return Err(SearchError::Busy(folder.display().to_string()).into());
        }
        *problem = Problem::load(problem.folder.clone())?;
        Ok(Self {
            folder,
            _handle: handle,
        })
    }
}
