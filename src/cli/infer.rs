//! `casewright infer`.

use super::knowledge::Knowledge;
use super::samples;
use super::{App, Finding};
use anyhow::Result;
use std::path::PathBuf;

/// Print an input.format that all the files meet
///
/// Bounds are rounded to the numbers that setters write, and a comment marks each guess.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright infer tests/*.in > input.format")]
pub(super) struct Infer {
    /// Inputs of one problem: files, folders of .in files, or problem files of CPH
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    knowledge: Knowledge,
}

impl Infer {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let inputs = samples::gather(&self.files)?;
        app.data(self.knowledge.infer(&inputs)?.format().as_bytes())?;
        Ok(Finding::Fine)
    }
}
