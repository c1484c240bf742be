//! Creates a problem folder, alone or in a new contest: a small starter, or a copy of another problem.

mod starters;

pub use starters::TaskType;

use crate::contest;
use crate::lock::{self, Lock};
use crate::names::Name;
use crate::problem::{self, MANIFEST, Problem};
use anyhow::{Context, Result, ensure};
use casewright_run::cache::Files;
use casewright_run::files;
use std::fs;
use std::path::Path;
use toml_edit::DocumentMut;

pub const SCHEMA: &str = "problem.schema.json";

pub const FIRST_PROBLEM: &str = "first";

/// Built suites follow from the lock, so they need not be committed.
pub(crate) const IGNORED: (&str, &str) = (".gitignore", "/suites/\n__pycache__/\n");

/// What a new problem starts from.
pub enum Original<'a> {
    Starter(TaskType),
    Problem(&'a Problem),
}

/// Makes the folder `path`, which must be new or empty. The problem takes the folder's name.
pub fn scaffold(path: &Path, original: Original<'_>) -> Result<()> {
    let name = name_of_vacant(path)?;
    write_all_or_none(path, &contents_of(original, name)?)
}

/// Makes a contest of one problem, which is called [`FIRST_PROBLEM`] and starts from `original`.
pub fn scaffold_contest(path: &Path, original: Original<'_>) -> Result<()> {
    let name = name_of_vacant(path)?;
    let problem = contents_of(original, Name::like(FIRST_PROBLEM))?.into_iter();
    let mut contents: Files = problem
        .map(|(file, bytes)| (format!("{FIRST_PROBLEM}/{file}"), bytes))
        .collect();
    let manifest = format!(
        "version = 1\nname = \"{name}\"\ntitle = {{ en = \"{name}\" }}\n\
         problems = [\n  {{ label = \"A\", path = \"{FIRST_PROBLEM}\" }},\n]\n"
    );
    contents.insert(contest::FILE_NAME.into(), manifest.into());
    contents.insert(IGNORED.0.into(), IGNORED.1.into());
    write_all_or_none(path, &contents)
}

fn name_of_vacant(path: &Path) -> Result<Name> {
    let absolute = std::path::absolute(path)?;
    let folder_name = absolute.file_name().unwrap_or_default().to_string_lossy();
    let name = Name::try_from(folder_name.into_owned())?;
    let is_empty = |mut entries: fs::ReadDir| entries.next().is_none();
    let vacant = !path.exists() || path.read_dir().is_ok_and(is_empty);
    ensure!(vacant, "{} already exists", path.display());
    Ok(name)
}

fn contents_of(original: Original<'_>, name: Name) -> Result<Files> {
    let mut contents = match original {
        Original::Starter(task) => task.starter(),
        Original::Problem(problem) => copy_of(problem)?,
    };
    let manifest = renamed(&files::decode(&contents[MANIFEST], MANIFEST)?, &name)?;
    contents.insert(MANIFEST.into(), manifest.into());
    contents.insert(SCHEMA.into(), problem::schema()?.into());
    contents.insert(IGNORED.0.into(), IGNORED.1.into());
    let lock = contents.remove(lock::FILE_NAME);
    let lock = lock.and_then(|bytes| files::decode(&bytes, lock::FILE_NAME).ok());
    if let Some(mut lock) = lock.and_then(|text| Lock::parse(&text).ok()) {
        lock.problem = name;
        contents.insert(lock::FILE_NAME.into(), lock.text()?.into());
    }
    Ok(contents)
}

fn copy_of(problem: &Problem) -> Result<Files> {
    let read = |file: String| problem.read(&file).map(|bytes| (file, bytes));
    problem.folder.list().into_iter().map(read).collect()
}

/// The manifest under another name, without its aliases, and pointing editors to the schema.
fn renamed(text: &str, name: &str) -> Result<String> {
    let mut manifest: DocumentMut = text.parse().context(MANIFEST)?;
    if let Some(value) = manifest["name"].as_value_mut() {
        let comments = value.decor().clone();
        *value = name.into();
        *value.decor_mut() = comments;
    }
    manifest.remove("aliases");
    if text.contains("#:schema") {
        return Ok(manifest.to_string());
    }
    Ok(format!("#:schema ./{SCHEMA}\n{manifest}"))
}

/// Half a problem would make the next attempt fail with "already exists".
fn write_all_or_none(folder: &Path, contents: &Files) -> Result<()> {
    let write =
        |(file, bytes): (&String, &Vec<u8>)| files::write_atomically(&folder.join(file), bytes);
    contents.iter().try_for_each(write).inspect_err(|_| {
        for file in contents.keys().map(|file| folder.join(file)) {
            let _ = fs::remove_file(&file);
            let parents = file.ancestors().skip(1);
            for parent in parents.take_while(|parent| *parent != folder) {
                let _ = fs::remove_dir(parent);
            }
        }
    })
}
