//! What the writers of all layouts share: the package while it is put together, programs and
//! statements in the shapes that judges take, and the zip.

mod archive;
pub(crate) mod escape;
mod includes;
mod losses;
pub(crate) mod markup;
mod package;
mod portable;
mod programs;
mod scoring;
mod shares;
pub(crate) mod validation;
pub(crate) mod yaml;

pub(crate) use archive::join;
pub(crate) use casewright_problem::TaskType;
pub(crate) use losses::Part;
pub(crate) use package::Package;
pub(crate) use portable::{Portable, TESTLIB};
pub(crate) use shares::Shares;

/// For what a layout would judge wrongly if it were only left out.
pub(crate) fn refusal(layout: &str, what: &str, remedy: &str) -> anyhow::Error {
    anyhow::anyhow!("the {layout} format cannot express {what}; {remedy}")
}
