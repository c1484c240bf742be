//! The sample inputs that `infer` and `compare` are given: files, folders and CPH's problem files.

use super::operand::Operand;
use anyhow::{Context, Result, ensure};
use casewright_infer::Sample;
use casewright_run::files;
use itertools::Itertools;
use serde::Deserialize;
use std::fs::{self, File};
use std::path::{Path, PathBuf};

/// One input, with its name for messages.
pub(super) struct Input {
    pub(super) name: String,
    content: Content,
}

enum Content {
    File(PathBuf, u64),
    /// From a pipe, which can be read only once, or from within a file.
    Bytes(Vec<u8>),
}

/// What the editor extension CPH keeps in `.cph/*.prob`.
#[derive(Deserialize)]
struct CphProblem {
    tests: Vec<CphTest>,
}

#[derive(Deserialize)]
struct CphTest {
    input: String,
}

/// The inputs that these arguments stand for.
pub(super) fn gather(paths: &[PathBuf]) -> Result<Vec<Input>> {
    let mut inputs = Vec::new();
    for path in paths {
        if path.is_dir() {
            inputs.extend(in_folder(path)?);
        } else if path.extension().is_some_and(|it| it == "prob") {
            inputs.extend(in_cph_problem(path)?);
        } else {
            inputs.push(Input::of(path)?);
        }
    }
    Ok(inputs)
}

/// The `.in` files of a folder, or else those of its `test`, where online-judge-tools puts them.
fn in_folder(folder: &Path) -> Result<Vec<Input>> {
    let mut paths = input_files(folder)?;
    let test = folder.join("test");
    if paths.is_empty() && test.is_dir() {
        paths = input_files(&test)?;
    }
    ensure!(
        !paths.is_empty(),
        "{} is a folder with no .in file; name the input files in it",
        folder.display()
    );
    paths.iter().map(|path| Input::of(path)).collect()
}

fn input_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let list = || fs::read_dir(folder)?.map_ok(|it| it.path()).try_collect();
    let mut paths: Vec<_> = list().with_context(|| format!("cannot read {}", folder.display()))?;
    paths.retain(|path| path.extension().is_some_and(|it| it == "in") && path.is_file());
    paths.sort();
    Ok(paths)
}

fn in_cph_problem(path: &Path) -> Result<Vec<Input>> {
    let name = path.display();
    let problem: CphProblem = serde_json::from_str(&files::read_text(path)?)
        .with_context(|| format!("{name} is no problem file of CPH"))?;
    let mut inputs = Vec::new();
    for (number, test) in (1..).zip(problem.tests) {
        // CPH starts a problem of one's own with a blank test.
        if !test.input.trim().is_empty() {
            inputs.push(Input {
                name: format!("{name} (test {number})"),
                content: Content::Bytes(test.input.into_bytes()),
            });
        }
    }
    ensure!(!inputs.is_empty(), "{name} holds no input");
    Ok(inputs)
}

impl Input {
    fn of(path: &Path) -> Result<Self> {
        let operand = Operand(path);
        let content = match operand.size() {
            Some(size) => Content::File(path.into(), size),
            None => Content::Bytes(operand.bytes()?),
        };
        let name = operand.name();
        Ok(Self { name, content })
    }

    /// The file that holds nothing but this input, if there is one.
    pub(super) fn path(&self) -> Option<&PathBuf> {
        match &self.content {
            Content::File(path, _) => Some(path),
            Content::Bytes(_) => None,
        }
    }

    pub(super) fn sample(&self) -> Sample<'_> {
        match &self.content {
            Content::File(path, size) => Sample::new(&self.name, *size, move || File::open(path)),
            Content::Bytes(bytes) => Sample::from_bytes(&self.name, bytes.clone()),
        }
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        Ok(files::without_mark(match &self.content {
            Content::File(path, _) => files::read(path, files::MAX_DATA)?,
            Content::Bytes(bytes) => bytes.clone(),
        }))
    }
}
