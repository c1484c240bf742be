//! What a person knows of an input beyond its samples: `--statement` and `--where`.

use super::samples::Input;
use anyhow::{Result, ensure};
use casewright_infer::{Inference, Statement, infer};
use casewright_run::files::{self, shell_word};
use std::path::PathBuf;

#[derive(clap::Args)]
pub(super) struct Knowledge {
    /// Take names, bounds and rules from this statement, in Markdown, TeX, HTML or plain text
    #[arg(long, value_name = "FILE")]
    pub(super) statement: Option<PathBuf>,
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    #[arg(help = "Add a bound or a rule, such as 'd in 1..4' or 'a[0] == 1'; may be repeated")]
    pub(super) conditions: Vec<String>,
}

impl Knowledge {
    pub(super) fn infer(&self, inputs: &[Input]) -> Result<Inference> {
        let samples: Vec<_> = inputs.iter().map(Input::sample).collect();
        let mut inference = match &self.statement {
            Some(path) => {
                let text = files::read_text(path)?;
                ensure!(!text.trim().is_empty(), "{} is empty", path.display());
                let statement = Statement::read(&text);
                let mut inference = statement.infer(&samples)?;
                inference.follow(&statement, &samples)?;
                inference
            }
            None => infer(&samples)?,
        };
        for condition in &self.conditions {
            inference.assume(condition, &samples)?;
        }
        Ok(inference)
    }

    /// These options as a shell takes them, each after a space.
    pub(super) fn options(&self) -> String {
        let mut text = String::new();
        if let Some(path) = &self.statement {
            text += &format!(" --statement {}", shell_word(&path.to_string_lossy()));
        }
        for condition in &self.conditions {
            text += &format!(" --where {}", shell_word(condition));
        }
        text
    }
}
