//! A class's submissions: every source in a folder or a zip, at any depth.

use super::source::Source;
use anyhow::{Result, ensure};
use casewright_run::files;
use casewright_run::program::Languages;
use serde::Serialize;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// Judges take far less. A larger file is data or a mistake.
const MAX_SOURCE: u64 = 4 << 20;
const MAX_SOURCES: usize = 100_000;

pub struct Submissions {
    /// In natural order.
    pub files: Vec<Submitted>,
    pub skipped: Vec<Skipped>,
    /// Holds the files of a zip.
    _unpacked: Option<TempDir>,
}

pub struct Submitted {
    /// A path through the folder or zip, which names it on a command line too.
    pub label: String,
    pub path: PathBuf,
}

#[derive(Clone, Debug, Serialize)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
}

/// The zip that a path names or leads into.
fn zip_of(path: &Path) -> Option<&Path> {
    let is_zip = |it: &&Path| {
        it.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case("zip"))
    };
    path.ancestors().filter(is_zip).find(|it| it.is_file())
}

impl Submissions {
    pub fn are_at(path: &Path) -> bool {
        path.is_dir() || zip_of(path).is_some()
    }

    pub fn open(path: &Path, languages: &Languages) -> Result<Self> {
        let zip = zip_of(path);
        let top = zip.unwrap_or(path);
        let (source, wanted) = (Source::open(top)?, path.strip_prefix(top)?);
        let unpacked = zip.map(|_| TempDir::new()).transpose()?;
        let (mut found, mut skipped) = (Vec::new(), Vec::new());
        let mut skip = |name: &str, reason: &str| {
            if Path::new(name).starts_with(wanted) {
                let (file, reason) = (source.show(name), reason.into());
                skipped.push(Skipped { file, reason });
            }
        };
        for (reason, names) in source.refused() {
            names.iter().for_each(|name| skip(name, reason));
        }
        let mut names = source.files_below("");
        names.sort_by(|a, b| natord::compare(a, b));
        for name in names {
            casewright_run::process::check_interrupt()?;
            let (size, is_source) = (source.take(&name)?.size(), languages.of(&name).is_ok());
            let path = unpacked.as_ref().map_or(top, TempDir::path).join(&name);
            let may_be_included = is_source || casewright_run::program::is_code(&name);
            if unpacked.is_some() && may_be_included && size <= MAX_SOURCE {
                let unpack = || files::write_atomically(&path, &source.bytes(&name)?);
                if let Err(error) = unpack() {
                    skip(
                        &name,
                        &format!("it cannot be unpacked: {}", error.root_cause()),
                    );
                    continue;
                }
            }
            if !is_source {
                skip(&name, "it is no source in a known language");
            } else if size > MAX_SOURCE {
                skip(&name, &format!("it is over {} MB", MAX_SOURCE >> 20));
            } else if Path::new(&name).starts_with(wanted) {
                let label = source.show(&name);
                found.push(Submitted { label, path });
            }
            let count = found.len();
            ensure!(
                count <= MAX_SOURCES,
                "{} holds over {MAX_SOURCES} sources",
                top.display()
            );
        }
        ensure!(
            !found.is_empty(),
            "{} holds no source in a known language",
            path.display()
        );
        Ok(Self {
            files: found,
            skipped,
            _unpacked: unpacked,
        })
    }
}
