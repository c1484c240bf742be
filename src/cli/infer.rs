//! `casewright infer`.

use super::{App, Finding};
use anyhow::{Context, Result, ensure};
use casewright_infer::{Sample, infer};
use std::fs::{self, File};
use std::path::PathBuf;

/// Print an input.format that all the files meet
///
/// Bounds are rounded to the numbers that setters write, and a comment marks each guess.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  casewright infer tests/*.in > input.format")]
pub(super) struct Infer {
    /// Input files of one problem
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

impl Infer {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let mut samples = Vec::new();
        for path in &self.files {
            let name = path.display().to_string();
            let unreadable = || format!("cannot read {name}");
            let metadata = fs::metadata(path).with_context(unreadable)?;
            ensure!(
                !metadata.is_dir(),
                "{name} is a folder; name the input files in it"
            );
            samples.push(if metadata.is_file() {
                Sample::new(name, metadata.len(), move || File::open(path))
            } else {
                // A pipe can be read only once.
                let bytes = fs::read(path).with_context(unreadable)?;
                Sample::from_bytes(name, bytes)
            });
        }
        app.data(infer(&samples)?.format().as_bytes())?;
        Ok(Finding::Fine)
    }
}
