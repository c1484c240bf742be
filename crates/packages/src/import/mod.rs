//! What the readers of all layouts share: the files of a package, the plain value that a reader
//! fills, and the problem folder that the value becomes.

mod checktestdata;
mod commands;
mod compiling;
mod error;
mod exactness;
mod finish;
mod folder;
mod format;
mod guarantee;
mod listing;
mod manifest;
mod outline;
mod programs;
mod python;
mod reading;
mod reference;
mod source;
mod statements;
mod study;
mod tex;
mod timing;
mod validators;

pub(crate) use casewright_problem::Protocol;
pub use casewright_problem::Scoring;
pub(crate) use commands::dialect_in;
pub(crate) use error::ImportError;
pub use error::Result;
pub use folder::NewFolder;
pub(crate) use listing::LEADS_OUT;
pub use outline::{Checker, Expected, Group, Input, Outline, Score, Solution, Test};
pub(crate) use outline::{LARGEST_OUTPUT, Number, ProgramOutline, Total, WRONG};
pub(crate) use programs::{PYPY, PYTHON_2};
pub(crate) use reading::{NO_VERDICT, Reading};
pub use reading::{file_name, stem};
pub(crate) use source::Content;
pub use source::Source;
pub use study::{Depth, Study};
