//! Inputs that wait for a person, in a folder of the problem. Each has its reason in a file beside it.

use super::unlisted_file;
use super::vote::Doubt;
use crate::space::group_at;
use anyhow::{Context as _, Result};
use casewright_problem::Problem;
use casewright_problem::names::InnerPath;
use casewright_run::digest::Digest;
use casewright_run::files;
use itertools::Itertools;
use serde::Serialize;
use std::path::Path;

pub(super) const FOLDER: &str = "questions";
/// The ending of a file with a reason.
pub(super) const REASON: &str = "why";
/// So many digits of its input's digest name a question.
const NAME_DIGITS: usize = 10;

/// An input that may be invalid, or may show a fault of the jury.
#[derive(Debug, Serialize)]
pub struct Question {
    /// The file with the input, as a command would name it.
    pub file: String,
    pub reason: String,
    #[serde(skip)]
    pub input: Vec<u8>,
}

/// A question is open while its input and its reason are both there.
pub(super) fn open(problem: &Problem, root: &Path) -> Result<Vec<Question>> {
    let mut questions = Vec::new();
    for file in problem.folder.list_below(FOLDER, 1) {
        let path = root.join(&file);
        let reason = path.with_extension(REASON);
        if path != reason && reason.is_file() {
            let file = problem.folder.show(&file);
            questions.push(Question {
                input: std::fs::read(&path).with_context(|| format!("cannot read {file}"))?,
                reason: files::read_text(&reason)?.trim_end().into(),
                file,
            });
        }
    }
    Ok(questions)
}

impl Question {
    /// Those that wait in a problem's own folder.
    pub fn open_in(problem: &Problem) -> Result<Vec<Self>> {
        problem
            .folder
            .on_disk()
            .map_or(Ok(Vec::new()), |root| open(problem, root))
    }
}

/// Doubts about one input make one question. Returns the files with their inputs.
pub(super) fn write(problem: &Problem, root: &Path, doubts: &[Doubt]) -> Result<Vec<InnerPath>> {
    let mut written = Vec::new();
    for (input, doubts) in doubts.iter().into_group_map_by(|it| &it.test.input) {
        let mut reasons = doubts.iter().map(|it| explain(problem, it)).unique();
        let digest = Digest::of(input).to_string();
        let stem = format!("{FOLDER}/{}", &digest[..NAME_DIGITS]);
        let file = unlisted_file(problem, &stem, Some(REASON))?;
        write_one(&root.join(&*file), input, &reasons.join("\n"))?;
        written.push(file);
    }
    Ok(written)
}

pub(super) fn write_one(path: &Path, input: &[u8], reason: &str) -> Result<()> {
    files::write_atomically(path, input)?;
    files::write_atomically(
        &path.with_extension(REASON),
        format!("{reason}\n").as_bytes(),
    )
}

fn explain(problem: &Problem, doubt: &Doubt) -> String {
    let mut lines = vec![doubt.reason.clone()];
    if let Some(group) = group_at(problem, doubt.test.group) {
        lines.push(format!("The input was meant for the group {}", group.name));
    }
    if let Some(recipe) = &doubt.test.recipe {
        lines.push(format!("Its recipe is `{recipe}`"));
    }
    lines.join("\n")
}
