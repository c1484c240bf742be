//! From the PROBLEM of a command line to a problem.

use crate::bundled::BUNDLES;
use anyhow::{Result, bail};
use casewright_problem::contest::Contest;
use casewright_problem::guard::Guard;
use casewright_problem::{MANIFEST, Problem};
use casewright_run::program::Folder;
use casewright_validators::did_you_mean;
use itertools::{Itertools, chain};
use std::path::{Path, PathBuf};

fn is_problem(path: &Path) -> bool {
    path.join(MANIFEST).is_file()
}

fn local_folders() -> Vec<Folder> {
    let entries = std::fs::read_dir("problems").into_iter().flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    let problems = paths.filter(|path| is_problem(path));
    problems.sorted().map(Folder::Disk).collect()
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

/// A folder, or else a name or alias: of the problem here, of one under `./problems`, or of a bundled one.
pub(crate) fn problem(argument: &Path) -> Result<Problem> {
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
    for folder in chain!(here, local_folders(), bundled_folders()) {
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
    let entries = contest.entries.iter();
    let loaded = entries.filter_map(|it| Some((it.label.clone(), problem(&it.path).ok()?)));
    loaded.collect()
}

/// The problem that an argument names, or the sound ones of the contest that it names.
pub(crate) fn problems_behind(argument: &Path) -> Result<Vec<(String, Problem)>> {
    Ok(match Contest::find(argument)? {
        Some(contest) => sound_problems(&contest),
        None => vec![(String::new(), problem(argument)?)],
    })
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
