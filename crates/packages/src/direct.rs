//! Lets commands work on another tool's package as it is. The package is imported into the cache,
//! under the digest of all that was read of it, and messages go on naming its own files.

use crate::import::{Depth, ImportError, NewFolder, Outline, Source, Study};
use crate::layout;
use anyhow::{Context, Result};
use casewright_problem::{MANIFEST, Problem};
use casewright_run::digest::{Digest, key};
use casewright_run::program::{Environment, Folder, Languages, Package};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use walkdir::WalkDir;

#[derive(Clone)]
pub struct Opened {
    pub folder: Folder,
    pub layout: &'static str,
    /// What was worked out, and which programs are not run.
    pub notes: Vec<String>,
    /// All that `import` would list as not carried.
    pub losses: Vec<String>,
    has_guessed_bounds: bool,
}

impl Opened {
    pub fn problem(&self) -> Result<Problem> {
        let mut problem = Problem::load(self.folder.clone())?;
        // Nobody has seen this format, so tests that miss its guesses are no fault of the package.
        if self.has_guessed_bounds {
            problem.waive_bounds("it is a guess, which no validator confirms");
            problem.is_unconfirmed = problem.validators.is_empty();
        }
        Ok(problem)
    }
}

/// What the making of a copy brought to light.
#[derive(Serialize, Deserialize)]
struct Remarks {
    notes: Vec<String>,
    has_guessed_bounds: bool,
}

/// The packages and problem folders at or below `path`, in natural order. Only a layout that has a
/// file of its own is found, and what cannot be read is listed so that it is not missed.
pub fn find(path: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    let walk = WalkDir::new(path).sort_by(|a, b| {
        natord::compare(
            &a.file_name().to_string_lossy(),
            &b.file_name().to_string_lossy(),
        )
    });
    let mut walk = walk.into_iter();
    while let Some(step) = walk.next() {
        let entry = match step {
            Ok(entry) => entry,
            Err(error) => {
                found.extend(error.path().filter(|it| it.is_dir()).map(PathBuf::from));
                continue;
            }
        };
        let place = entry.path();
        let is_hidden = entry.depth() > 0 && entry.file_name().as_encoded_bytes()[0] == b'.';
        let mut markers = layout::markers().chain([MANIFEST]);
        let is_marked = markers.any(|marker| place.join(marker).is_file());
        if is_marked && entry.depth() == 0 {
            return vec![path.into()];
        }
        if (is_hidden || is_marked) && entry.file_type().is_dir() {
            walk.skip_current_dir();
        }
        if is_marked && !is_hidden {
            found.push(place.into());
        } else if is_zip(place) && !is_hidden {
            found.extend(find_in_zip(place));
        }
    }
    found
}

fn find_in_zip(zip: &Path) -> Vec<PathBuf> {
    match Source::open(zip).and_then(|source| layout::recognise(&source)) {
        Ok(None) => Vec::new(),
        Err(ImportError::Several { found, .. }) => found.iter().map(|it| zip.join(it)).collect(),
        _ => vec![zip.into()],
    }
}

fn is_zip(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("zip") && path.is_file()
}

/// `path` is a folder, a zip, or a folder inside a zip. `None` if it holds no package.
pub fn open(
    path: &Path,
    depth: Depth,
    time_factor: f64,
    env: &Environment,
) -> Result<Option<Opened>> {
    let mut source = match path.ancestors().find(|it| is_zip(it)) {
        Some(zip) => {
            let mut source = Source::open(zip)?;
            let inside = path.strip_prefix(zip)?.iter();
            source.enter(&inside.map(|it| it.to_string_lossy()).join("/"));
            source
        }
        None if path.is_dir() => Source::open(path)?,
        None => return Ok(None),
    };
    let languages = Languages::load()?;
    let (layout, mut outline) = match layout::read(&mut source, &languages, Some(env)) {
        Err(ImportError::Unrecognised(_)) => return Ok(None),
        read => read?,
    };
    // Otherwise guesses would stand in for all that takes a run, and be kept.
    env.ensure_containment()?;
    let copier = Copier {
        contents: contents_key(&source, &outline, &languages, env)?,
        package: Arc::new(Package {
            path: path.into(),
            root: source.show("").into(),
            origins: source.origins(&outline.files),
        }),
        source,
        depth,
        time_factor,
        env,
    };
    let mut notes = outline.idle_programs.clone();
    let losses = std::mem::take(&mut outline.losses);
    let (copy, remarks) = copier.copy(outline)?;
    notes.extend(remarks.notes);
    Ok(Some(Opened {
        folder: Folder::Imported(copy, copier.package),
        layout,
        notes,
        losses,
        has_guessed_bounds: remarks.has_guessed_bounds,
    }))
}

/// Covers the package's files, and the compilers, since a program is left out for want of one.
fn contents_key(
    source: &Source,
    outline: &Outline,
    languages: &Languages,
    env: &Environment,
) -> Result<Digest> {
    let endings = outline.files.keys().flat_map(|file| languages.of(file));
    let named = outline.named_languages().flat_map(|it| languages.named(it));
    let used = endings.chain(named).unique_by(|language| &language.name);
    let missing = used.filter(|language| env.missing_tool(language).is_some());
    let tools = format!("{:?}", (languages, missing.collect_vec()));
    let files = source.digest(&outline.files)?;
    let text = outline.manifest() + &outline.notes.concat();
    Ok(key!("package", env.salt, text, files, tools))
}

struct Copier<'a> {
    source: Source,
    package: Arc<Package>,
    contents: Digest,
    depth: Depth,
    time_factor: f64,
    env: &'a Environment,
}

impl Copier<'_> {
    /// Finds the problem's folder in the cache, or makes it.
    fn copy(&self, mut outline: Outline) -> Result<(PathBuf, Remarks)> {
        let cache = &self.env.cache;
        let is_measured = outline.limits.time.is_none();
        let factor = format!("{:?}", is_measured.then_some(self.time_factor));
        let limit_key = key!(self.contents, factor);
        let key = key!(limit_key, format!("{:?}", self.depth));
        let remarks_key = key!(key, "remarks");
        if let Some(known) = cache.package(key).zip(cache.fact(remarks_key)) {
            return Ok(known);
        }

        // All commands have to agree on a limit that is measured, so that is done once.
        let mut notes = Vec::new();
        if is_measured && let Some(limit) = cache.fact::<f64>(limit_key) {
            outline.limits.time = Some(limit);
            notes.push(format!(
                "the package has no time limit, so it is set to {limit} s, as in an earlier run"
            ));
        }
        let draft = cache.draft_package()?;
        notes.extend(self.import(&mut outline, draft.path())?);
        notes.extend(outline.losses);
        let remarks = Remarks {
            notes,
            has_guessed_bounds: outline.has_guessed_bounds,
        };
        cache.remember(limit_key, &outline.limits.time);
        cache.remember(remarks_key, &remarks);
        Ok((cache.keep_package(key, draft)?, remarks))
    }

    /// Returns what was worked out.
    fn import(&self, outline: &mut Outline, draft: &Path) -> Result<Vec<String>> {
        let mut folder = NewFolder::at(draft)?;
        folder.package = Some(self.package.clone());
        folder.fill(outline, &self.source, &*self.env.progress)?;
        let mut study = Study {
            folder: &mut folder,
            outline,
            env: self.env,
            may_run: true,
            depth: self.depth,
            time_factor: self.time_factor,
            notes: Vec::new(),
        };
        study.load().with_context(|| {
            let path = self.package.path.display();
            format!("{path} cannot be used as it is; `casewright import` makes a copy to edit")
        })?;
        study.run()?;
        let notes = study.notes;
        folder.keep();
        Ok(notes)
    }
}
