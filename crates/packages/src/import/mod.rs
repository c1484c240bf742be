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
mod tex;

pub(crate) use casewright_problem::Protocol;
pub use casewright_problem::Scoring;
pub(crate) use error::ImportError;
pub use error::Result;
pub use folder::NewFolder;
pub(crate) use listing::LEADS_OUT;
pub use outline::{Checker, Expected, Group, Input, Outline, Score, Solution, Test};
pub(crate) use outline::{Number, ProgramOutline, Total, WRONG};
pub(crate) use programs::PYPY;
pub(crate) use reading::{NO_VERDICT, PYTHON_2, Reading};
pub use reading::{file_name, stem};
pub(crate) use source::Content;
pub use source::Source;
pub use study::Study;
