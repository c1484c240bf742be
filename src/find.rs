//! From the PROBLEM of a command line to a problem.

use anyhow::{Result, bail};
use casewright_bundled::BUNDLES;
use casewright_packages::direct;
use casewright_problem::contest::{self, Contest};
use casewright_problem::guard::Guard;
use casewright_problem::{MANIFEST, Problem};
use casewright_run::program::Folder;
use casewright_validators::did_you_mean;
use itertools::{Itertools, chain};
use std::path::{Path, PathBuf};

fn is_problem(path: &Path) -> bool {
    path.join(MANIFEST).is_file()
}

fn is_problem_or_contest(path: &Path) -> bool {
    is_problem(path) || path.join(contest::FILE_NAME).is_file()
}

/// The way from the current folder up to the nearest that is a problem or a contest.
pub(crate) fn enclosing() -> Option<PathBuf> {
    let current = std::env::current_dir().ok()?;
    Some(match current.ancestors().position(is_problem_or_contest)? {
        0 => ".".into(),
        steps => std::iter::repeat_n("..", steps).collect(),
    })
}

/// Whether an argument names a problem, a contest or packages, and so is no source or input.
pub(crate) fn is_subject(argument: &Path) -> bool {
    let is_manifest = argument.ends_with(MANIFEST) || argument.ends_with(contest::FILE_NAME);
    is_manifest
        || is_problem_or_contest(argument)
        || is_problem(&Path::new("problems").join(argument))
        || !packages(argument).is_empty()
        || problem(argument).is_ok()
}

fn local_folders() -> Vec<Folder> {
    let entries = std::fs::read_dir("problems").into_iter().flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    let problems = paths.filter(|path| is_problem(path));
    problems.sorted().map(Folder::Disk).collect()
}

/// Those of the contest here, unless that is broken.
fn contest_folders() -> Vec<Folder> {
    let contest = Contest::find(Path::new(".")).unwrap_or_default();
    let entries = contest.into_iter().flat_map(|it| it.entries);
    entries.map(|it| Folder::Disk(it.path)).collect()
}

fn bundled_folders() -> impl Iterator<Item = Folder> {
    BUNDLES.iter().map(Folder::Bundled)
}

/// For a problem that does not load: whether its folder has this name, or its manifest mentions it.
fn seems_called(folder: &Folder, name: &str) -> bool {
    let on_disk = folder.on_disk().and_then(|path| path.canonicalize().ok());
    on_disk.is_some_and(|path| path.ends_with(name))
        || folder
            .text(MANIFEST)
            .is_ok_and(|text| text.split(['"', '\'']).any(|quoted| quoted == name))
}

/// Other tools' packages in or below a folder or zip, and the problem folders that lie among them.
/// A problem or a contest holds none, whatever lies in its folder.
pub(crate) fn packages(argument: &Path) -> Vec<PathBuf> {
    if argument.join(contest::FILE_NAME).is_file() {
        return Vec::new();
    }
    let tidy = |path: PathBuf| match path.strip_prefix(".") {
        Ok(inside) if inside != Path::new("") => inside.components().collect(),
        _ => path.components().collect(),
    };
    let found: Vec<PathBuf> = direct::find(argument).into_iter().map(tidy).collect();
    match found.iter().all(|path| is_problem(path)) {
        true => Vec::new(),
        false => found,
    }
}

/// Whether a folder without a manifest holds one further down, and so is no heap of plain pairs.
fn holds_problems(argument: &Path) -> bool {
    !direct::find(argument).is_empty()
}

/// A folder, or else a name or alias: of the problem here, of one in the contest here or under `./problems`, or of a bundled one.
pub(crate) fn problem(argument: &Path) -> Result<Problem> {
    problem_or_else(argument, || Ok(None))
}

/// As [`problem`], with one more thing to try before it gives up.
pub(crate) fn problem_or_else(
    argument: &Path,
    last_resort: impl FnOnce() -> Result<Option<Problem>>,
) -> Result<Problem> {
    let named = match argument.parent() {
        Some(parent) if argument.ends_with(MANIFEST) => Path::new(".").join(parent),
        _ => argument.into(),
    };
    let folders = [named, Path::new("problems").join(argument)];
    if let Some(folder) = folders.into_iter().find(|folder| is_problem(folder)) {
        return Problem::load(Folder::Disk(folder.components().collect()));
    }
    let wanted = argument.to_string_lossy();
    let here = is_problem(Path::new(".")).then(|| Folder::Disk(".".into()));
    let mut known = Vec::new();
    for folder in chain!(here, contest_folders(), local_folders(), bundled_folders()) {
        let problem = match Problem::load(folder.clone()) {
            Ok(problem) => problem,
            // A broken copy must not give way to the bundled problem of the same name.
            Err(error) if seems_called(&folder, &wanted) => return Err(error),
            Err(_) => continue,
        };
        known.extend(chain([problem.name()], &problem.aliases).map(ToString::to_string));
        if known.iter().any(|name| *name == wanted) {
            return Ok(problem);
        }
    }
    if argument.join("contest.toml").is_file() {
        bail!("{wanted} is a contest, and this command takes one of its problems");
    } else if !packages(argument).is_empty() {
        bail!(
            "{wanted} is another tool's, and this command needs a problem folder; \
             `casewright import` makes one"
        );
    } else if !holds_problems(argument)
        && let Some(problem) = last_resort()?
    {
        return Ok(problem);
    } else if argument.is_dir() {
        bail!("the folder {wanted} has no {MANIFEST}");
    } else if argument.is_file() {
        bail!("{wanted} is a file; name the problem first, by its folder or its bundled name");
    }
    let advice = did_you_mean(&wanted, known.iter().map(String::as_str).sorted());
    bail!("there is no problem `{wanted}`{advice}")
}

/// The problems of a contest with their labels. A broken one is reported when its turn comes.
pub(crate) fn sound_problems(contest: &Contest) -> Vec<(String, Problem)> {
    sound_problems_by(contest, problem)
}

pub(crate) fn sound_problems_by(
    contest: &Contest,
    load: impl Fn(&Path) -> Result<Problem>,
) -> Vec<(String, Problem)> {
    let entries = contest.entries.iter();
    let loaded = entries.filter_map(|it| Some((it.label.clone(), load(&it.path).ok()?)));
    loaded.collect()
}

/// Keeps a command's output from replacing the files of these problems.
pub(crate) fn guard(problems: &[(String, Problem)]) -> Guard<'_> {
    Guard::of(problems.iter().map(|(_, problem)| problem))
}

/// With no arguments: the problem or contest here, else those under `./problems`, else the bundled ones.
pub(crate) fn problems(arguments: &[PathBuf]) -> Result<Vec<Problem>> {
    if !arguments.is_empty() {
        return arguments.iter().map(|argument| problem(argument)).collect();
    }
    if let Some(contest) = Contest::find(Path::new("."))? {
        return contest.entries.iter().map(|it| problem(&it.path)).collect();
    }
    let mut folders = if is_problem(Path::new(".")) {
        vec![Folder::Disk(".".into())]
    } else {
        local_folders()
    };
    if folders.is_empty() {
        folders.extend(bundled_folders());
    }
    folders.into_iter().map(Problem::load).collect()
}
