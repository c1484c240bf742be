//! What the readers of all layouts share: the files of a package, the plain value that a reader
//! fills, and the problem folder that the value becomes.

mod error;
mod finish;
mod folder;
mod format;
mod listing;
mod manifest;
mod outline;
mod programs;
mod python;
mod reading;
mod source;
mod statements;
mod study;
mod submissions;
mod tex;

pub(crate) use crate::problem::{Protocol, Scoring};
pub(crate) use error::{ImportError, Result};
pub(crate) use folder::NewFolder;
pub(crate) use outline::{
    Checker, Expected, Group, Input, NamedFiles, Number, Outline, ProgramOutline, Score, Solution,
    Test, WRONG,
};
pub(crate) use programs::PYPY;
pub(crate) use reading::{NO_VERDICT, PYTHON_2, Reading, file_name, stem};
pub(crate) use source::{Content, Source};
pub(crate) use study::Study;
pub(crate) use submissions::{Skipped, Submissions};
