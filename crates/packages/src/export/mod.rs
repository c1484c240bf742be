//! What the writers of all layouts share: the package while it is put together, programs and
//! statements in the shapes that judges take, and the zip.

mod archive;
pub(crate) mod escape;
mod includes;
pub mod invalid;
mod losses;
pub(crate) mod markup;
mod package;
mod portable;
mod programs;
mod scoring;
mod shares;
mod task_types;
pub mod validator;
pub(crate) mod yaml;

pub use archive::join;
pub(crate) use losses::Part;
pub(crate) use package::Package;
pub(crate) use portable::{Portable, TESTLIB};
pub(crate) use shares::Shares;
pub(crate) use task_types::{Task, TaskType};

/// Why a problem cannot be exported.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error("the {layout} format cannot express {what}; {remedy}")]
    Inexpressible {
        layout: &'static str,
        what: String,
        remedy: String,
    },
    #[error("{0} is listed under `invalid`, but it is valid")]
    NotInvalid(String),
    #[error("{0} is too large with its headers")]
    TooLarge(String),
    #[error("`{0}` has an unclosed quote")]
    UnclosedQuote(String),

    #[error("the cases do not make a valid input together: {0}")]
    InvalidTogether(String),
}
