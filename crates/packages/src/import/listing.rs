//! Lists the files of a folder or zip, with links followed as far as is safe.

use super::error::{ImportError, Result};
use super::source::Content;
use casewright_run::program::{resolve, split};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path};
use walkdir::WalkDir;
use zip::ZipArchive;

pub(crate) const LEADS_OUT: &str =
    "it is a link that leads out of the package and its Git repository";
const MAX_FILES: usize = 500_000;
/// Of all files together, unpacked.
const MAX_BYTES: u64 = 8 << 30;
/// How many links one path may go through.
const MAX_LINKS: usize = 8;
/// What version control and archivers leave behind.
const CLUTTER: [&str; 3] = [".git", "__MACOSX", "__pycache__"];

/// A file's name, or a part of it, and where its bytes are.
pub(super) type Entry = (String, Content);

#[derive(Default)]
pub(super) struct Listing {
    pub(super) files: BTreeMap<String, Content>,
    /// Entries that cannot be used, each with the reason.
    pub(super) refused: BTreeMap<String, &'static str>,
    bytes: u64,
}

impl Listing {
    pub(super) fn of_folder(folder: &Path) -> Result<Self> {
        let unreadable = |path: &Path, error| ImportError::Read(path.display().to_string(), error);
        let root = folder.canonicalize().map_err(|it| unreadable(folder, it))?;
        let repository = root.ancestors().find(|above| above.join(".git").exists());
        let mut listing = Self::default();
        let mut walk = WalkDir::new(&root).follow_links(true).into_iter();
        while let Some(step) = walk.next() {
            let entry = match step {
                Ok(entry) => entry,
                Err(error) => {
                    let path = error.path().unwrap_or(&root).to_owned();
                    if !path.is_symlink() {
                        return Err(unreadable(&path, error.into()));
                    }
                    listing.refuse(name_below(&root, &path), "it is a link that leads nowhere");
                    continue;
                }
            };
            let name = name_below(&root, entry.path());
            let target = entry.path().canonicalize().unwrap_or_default();
            let is_near = target.starts_with(&root)
                || repository.is_some_and(|top| is_plainly_below(top, &target));
            if let Some(script) = entry.path().read_link().ok().and_then(|it| stand_in(&it)) {
                listing.add(name, script)?;
                continue;
            } else if !is_near {
                listing.refuse(name.clone(), LEADS_OUT);
            }
            if !is_near || is_clutter(&name) {
                if entry.file_type().is_dir() {
                    walk.skip_current_dir();
                }
            } else if entry.file_type().is_file() {
                let size = entry.metadata().map_or(0, |metadata| metadata.len());
                listing.add(name, Content::OnDisk { path: target, size })?;
            }
        }
        Ok(listing)
    }

    fn refuse(&mut self, name: String, reason: &'static str) {
        self.refused.insert(name, reason);
    }

    pub(super) fn of_zip(archive: &mut ZipArchive<File>, path: &Path) -> Result<Self> {
        let damaged = |error| ImportError::Archive(path.into(), error);
        let mut listing = Self::default();
        let mut links = BTreeMap::new();
        for index in 0..archive.len() {
            let entry = archive.by_index(index).map_err(damaged)?;
            let written = entry.name().map_err(damaged)?.replace('\\', "/");
            if written.ends_with('/') || is_clutter(&written) {
                continue;
            }
            let Some(name) = resolve("", &written) else {
                listing.refuse(written, "its path leads out of the package");
                continue;
            };
            if entry.is_symlink() {
                let mut target = String::new();
                let read = entry.take(4096).read_to_string(&mut target);
                read.map_err(|error| damaged(error.into()))?;
                match stand_in(Path::new(&target)) {
                    Some(script) => listing.add(name, script)?,
                    None => drop(links.insert(name, target)),
                }
            } else {
                let size = entry.size();
                listing.add(name, Content::Zipped { index, size })?;
            }
        }
        listing.follow(links)?;
        Ok(listing)
    }

    /// Gives each link of a zip the file, or the files of the folder, that it names.
    fn follow(&mut self, mut links: BTreeMap<String, String>) -> Result<()> {
        for _ in 0..MAX_LINKS {
            for (name, written) in std::mem::take(&mut links) {
                let target = resolve(split(&name).0, &written);
                let mut found = Vec::from_iter(target.iter().flat_map(|it| self.starting_with(it)));
                found.retain(|(rest, _)| rest.is_empty() || rest.starts_with('/'));
                if found.is_empty() {
                    links.insert(name.clone(), written);
                }
                for (rest, content) in found {
                    self.add(format!("{name}{rest}"), content)?;
                }
            }
        }
        for name in links.into_keys() {
            self.refuse(name, "it is a link to nothing in the package");
        }
        Ok(())
    }

    /// The files whose names start with `start`, each by the rest of its name.
    pub(super) fn starting_with(&self, start: &str) -> impl Iterator<Item = Entry> {
        let files = self.files.range(start.to_owned()..);
        files.map_while(move |(name, it)| Some((name.strip_prefix(start)?.into(), it.clone())))
    }

    fn add(&mut self, name: String, content: Content) -> Result<()> {
        self.bytes = self.bytes.saturating_add(content.size());
        self.files.insert(name, content);
        let limit = if self.bytes > MAX_BYTES {
            format!("{} GB, unpacked", MAX_BYTES >> 30)
        } else if self.files.len() > MAX_FILES {
            format!("{MAX_FILES} files")
        } else {
            return Ok(());
        };
        let what = "the package".into();
        Err(ImportError::TooLarge { what, limit })
    }
}

/// Old tasks link their generator to `echo`, or their validator to `true`. A script does the same.
fn stand_in(target: &Path) -> Option<Content> {
    let tools = ["/bin/echo", "/usr/bin/echo", "/bin/true", "/usr/bin/true"];
    let tool = tools.into_iter().find(|tool| target == Path::new(tool))?;
    let script = format!("#!/bin/sh\nexec env {} \"$@\"\n", split(tool).1);
    Some(Content::Made(script.into_bytes()))
}

fn name_below(root: &Path, path: &Path) -> String {
    let below = path.strip_prefix(root).unwrap_or(path);
    below.iter().map(|part| part.to_string_lossy()).join("/")
}

fn is_clutter(name: &str) -> bool {
    name.split('/').any(|part| CLUTTER.contains(&part))
}

/// Contests link shared headers from elsewhere in their repository. Hidden folders may hold secrets.
fn is_plainly_below(top: &Path, path: &Path) -> bool {
    let is_hidden = |part: Component<'_>| part.as_os_str().as_encoded_bytes().starts_with(b".");
    path.strip_prefix(top)
        .is_ok_and(|below| !below.components().any(is_hidden))
}
