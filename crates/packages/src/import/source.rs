//! The files of a package, whether it is a folder or a zip. A zip is read in place, never unpacked.

use super::error::{ImportError, Result};
use super::listing::{Entry, Listing};
use casewright_run::digest::{Digest, key};
use casewright_run::files::{self, MAX_TEXT};
use casewright_run::process;
use casewright_run::program::resolve;
use itertools::Itertools;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use zip::ZipArchive;

/// Where the bytes of a file are. Links to one file have equal contents.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Content {
    OnDisk { path: PathBuf, size: u64 },
    Zipped { index: usize, size: u64 },
    Made(Vec<u8>),
}

impl Content {
    pub fn size(&self) -> u64 {
        match self {
            Self::OnDisk { size, .. } | Self::Zipped { size, .. } => *size,
            Self::Made(bytes) => bytes.len() as u64,
        }
    }
}

pub struct Source {
    path: PathBuf,
    archive: Option<RefCell<ZipArchive<File>>>,
    listing: Listing,
    /// The folder of the listing that is the problem, with its slash. Paths start there.
    root: String,
    used: RefCell<BTreeSet<String>>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let (listing, archive) = if path.is_dir() {
            (Listing::of_folder(path)?, None)
        } else {
            let unreadable = |error| ImportError::Read(path.display().to_string(), error);
            let archive = ZipArchive::new(File::open(path).map_err(unreadable)?);
            let mut archive = archive.map_err(|error| ImportError::Archive(path.into(), error))?;
            let listing = Listing::of_zip(&mut archive, path)?;
            (listing, Some(RefCell::new(archive)))
        };
        Ok(Self {
            path: path.into(),
            archive,
            listing,
            root: String::new(),
            used: RefCell::default(),
        })
    }

    /// Takes `folder` for the top of the package.
    pub(crate) fn enter(&mut self, folder: &str) {
        self.root = self.prefix(folder);
    }

    /// The name of the problem's folder or zip.
    pub fn name(&self) -> String {
        let place = self.path.join(&self.root);
        let place = place.canonicalize().unwrap_or(place);
        let name = place.file_stem().unwrap_or_default();
        name.to_string_lossy().into_owned()
    }

    /// A path as the user would find it.
    pub fn show(&self, path: &str) -> String {
        let whole = self.path.join(&self.root).join(path);
        whole.display().to_string().trim_end_matches('/').into()
    }

    fn prefix(&self, folder: &str) -> String {
        let slash = if folder.is_empty() { "" } else { "/" };
        format!("{}{folder}{slash}", self.root)
    }

    pub fn has(&self, file: &str) -> bool {
        self.find(file).is_some()
    }

    fn find(&self, file: &str) -> Option<(&String, &Content)> {
        let listed = |inside: &str| {
            let name = format!("{}{inside}", self.root);
            self.listing.files.get_key_value(&name)
        };
        // A backslash or a colon may be part of a name.
        listed(file).or_else(|| listed(&resolve("", file)?))
    }

    /// Every file at any depth, in byte order. Hidden files and folders are passed over.
    pub(crate) fn files_below(&self, folder: &str) -> Vec<String> {
        let prefix = self.prefix(folder);
        let names = self.listing.files.range(prefix.clone()..);
        names
            .map_while(|(name, _)| Some((name, name.strip_prefix(&prefix)?)))
            .filter(|(_, below)| !below.starts_with('.') && !below.contains("/."))
            .map(|(name, _)| name[self.root.len()..].to_owned())
            .collect()
    }

    /// The paths of the files and folders directly in `folder`.
    pub(crate) fn entries_in(&self, folder: &str) -> Vec<String> {
        let start = self.prefix(folder).len() - self.root.len();
        let entry = |mut file: String| {
            let slash = file[start..].find('/');
            file.truncate(slash.map_or(file.len(), |slash| start + slash));
            file
        };
        let entries = self.files_below(folder).into_iter().map(entry);
        entries.sorted().dedup().collect()
    }

    pub(crate) fn files_in(&self, folder: &str) -> Vec<String> {
        let mut entries = self.entries_in(folder);
        entries.retain(|entry| self.has(entry));
        entries
    }

    pub(crate) fn folders_in(&self, folder: &str) -> Vec<String> {
        let mut entries = self.entries_in(folder);
        entries.retain(|entry| !self.has(entry));
        entries
    }

    /// The files of the nearest folder called `name` in or above the package, by their paths in it.
    pub(crate) fn nearest_folder(&self, name: &str, levels: usize) -> Result<Vec<Entry>> {
        for level in 0..=levels {
            let path = format!("{}{name}", "../".repeat(level));
            let outside = self.path.join(&self.root).join(&path);
            let found: Vec<_> = match resolve(&self.root, &path) {
                Some(inside) => self.listing.starting_with(&format!("{inside}/")).collect(),
                None if outside.is_dir() && !outside.is_symlink() => {
                    Listing::of_folder(&outside)?.files.into_iter().collect()
                }
                None => continue,
            };
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    /// Finds a file, and counts it as carried.
    pub fn take(&self, file: &str) -> Result<Content> {
        let Some((name, content)) = self.find(file) else {
            let reason = self.listing.refused.get(&format!("{}{file}", self.root));
            let reason = reason.unwrap_or(&"the package has no such file");
            return Err(self.malformed(file, reason));
        };
        self.used.borrow_mut().insert(name.clone());
        Ok(content.clone())
    }

    /// As [`Self::take`], for a file that has to fit into memory.
    pub(crate) fn take_up_to(&self, file: &str, limit: u64) -> Result<Content> {
        let content = self.take(file)?;
        if content.size() > limit {
            let what = self.show(file);
            let limit = format!("{} MB", limit >> 20);
            return Err(ImportError::TooLarge { what, limit });
        }
        Ok(content)
    }

    /// Counts as carried a file that only repeats others, or that was built from them.
    pub(crate) fn pass_over(&self, file: &str) {
        let found = self.find(file).map(|(name, _)| name.clone());
        self.used.borrow_mut().extend(found);
    }

    /// Copies no more than the size that was listed, whatever a zip holds.
    pub(super) fn copy(&self, content: &Content, to: &mut impl Write) -> io::Result<()> {
        let mut pour = |from: &mut dyn Read| {
            if io::copy(&mut from.take(content.size() + 1), to)? == content.size() {
                return Ok(());
            }
            Err(io::Error::other("its size is not the one that was listed"))
        };
        match (content, &self.archive) {
            (Content::OnDisk { path, .. }, _) => pour(&mut File::open(path)?),
            (Content::Zipped { index, .. }, Some(archive)) => {
                pour(&mut archive.borrow_mut().by_index(*index)?)
            }
            (Content::Zipped { .. }, None) => Err(io::ErrorKind::NotFound.into()),
            (Content::Made(bytes), _) => pour(&mut bytes.as_slice()),
        }
    }

    /// Covers the bytes of `files`, and of every other file that a reader has taken.
    pub(crate) fn digest(&self, files: &BTreeMap<String, Content>) -> Result<Digest> {
        let used = self.used.borrow();
        let taken = used.iter().map(|name| (name, &self.listing.files[name]));
        let mut digests = BTreeMap::new();
        let mut parts = Vec::new();
        for (name, content) in taken.chain(files) {
            process::check_interrupt()?;
            if !digests.contains_key(content) {
                let unreadable = |error| ImportError::Read(self.show(name), error);
                digests.insert(content, self.digest_of(content).map_err(unreadable)?);
            }
            parts.push(key!(name, digests[content]));
        }
        Ok(Digest::of_parts(parts))
    }

    fn digest_of(&self, content: &Content) -> io::Result<Digest> {
        match (content, &self.archive) {
            (Content::OnDisk { path, .. }, _) => Digest::of_file(path),
            (Content::Zipped { index, size }, Some(archive)) => {
                Digest::of_reader(archive.borrow_mut().by_index(*index)?.take(size + 1))
            }
            (Content::Zipped { .. }, None) => Err(io::ErrorKind::NotFound.into()),
            (Content::Made(bytes), _) => Ok(Digest::of(bytes)),
        }
    }

    /// The package's own path for each of `files` that has one, and for the folders that keep theirs.
    pub(crate) fn origins(&self, files: &BTreeMap<String, Content>) -> BTreeMap<String, String> {
        let listed = Vec::from_iter(self.listing.starting_with(&self.root));
        let paths: BTreeMap<_, _> = listed.iter().rev().map(|(path, it)| (it, path)).collect();
        let mut origins = BTreeMap::new();
        for (name, content) in files {
            let namesake = self.find(name).map(|(_, namesake)| namesake);
            if let Some(&path) = paths.get(content)
                && namesake != Some(content)
            {
                origins.insert(name.clone(), path.clone());
            } else if namesake.is_some() {
                let ends = name.match_indices('/').map(|(slash, _)| slash);
                let kept = ends.chain([name.len()]).map(|end| &name[..end]);
                origins.extend(kept.map(|path| (path.into(), path.into())));
            }
        }
        origins
    }

    pub fn bytes(&self, file: &str) -> Result<Vec<u8>> {
        self.read(&self.take_up_to(file, MAX_TEXT)?, file)
    }

    /// `name` is for messages.
    pub fn read(&self, content: &Content, name: &str) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let copied = self.copy(content, &mut bytes);
        copied.map_err(|error| ImportError::Read(self.show(name), error))?;
        Ok(bytes)
    }

    /// For searching a program, whose comments may be in any encoding.
    pub(crate) fn lossy_text(&self, file: &str) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.bytes(file)?).into_owned())
    }

    /// UTF-8, or what a byte-order mark says, with `\n` for line ends.
    pub fn text(&self, file: &str) -> Result<String> {
        let bytes = self.bytes(file)?;
        let text = files::decode(&bytes, self.show(file))?;
        Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, file: &str) -> Result<T> {
        serde_json::from_str(&self.text(file)?).map_err(|error| self.malformed(file, error))
    }

    /// A file that is missing or empty gives the default.
    pub(crate) fn yaml<T: DeserializeOwned + Default>(&self, file: &str) -> Result<T> {
        if !self.has(file) {
            return Ok(T::default());
        }
        self.parse_yaml(file, &self.text(file)?)
    }

    pub(crate) fn parse_yaml<T: DeserializeOwned + Default>(
        &self,
        file: &str,
        text: &str,
    ) -> Result<T> {
        // As lenient as the judges' own parsers, except that `n` and `no` stay words.
        let options = serde_saphyr::options! {
         duplicate_keys: serde_saphyr::options::DuplicateKeyPolicy::LastWins,
         strict_booleans: true,
         null_as_string: true,
         with_snippet: false,
        };
        let parsed = serde_saphyr::from_str_with_options::<Option<T>>(text, options);
        let parsed = parsed.map_err(|error| self.malformed(file, error))?;
        Ok(parsed.unwrap_or_default())
    }

    pub(crate) fn malformed(&self, file: &str, reason: impl Display) -> ImportError {
        ImportError::Malformed {
            file: self.show(file),
            reason: reason.to_string(),
        }
    }

    /// The entries that were not listed, by the reason.
    pub(crate) fn refused(&self) -> BTreeMap<&'static str, Vec<&str>> {
        let mut by_reason = BTreeMap::<_, Vec<_>>::new();
        for (name, reason) in &self.listing.refused {
            let name = name.strip_prefix(&self.root).unwrap_or(name);
            by_reason.entry(*reason).or_default().push(name);
        }
        by_reason
    }

    /// What no reader took. A folder of which nothing was taken stands for its files.
    pub(super) fn unused(&self) -> Vec<String> {
        let used = self.used.borrow();
        let is_untouched = |folder: &&str| {
            let prefix = format!("{}{folder}", self.root);
            let next = used.range(prefix.clone()..).next();
            next.is_none_or(|name| !name.starts_with(&prefix))
        };
        let mut unused = Vec::new();
        for file in self.files_below("") {
            if !used.contains(&format!("{}{file}", self.root)) {
                let mut folders = file.match_indices('/').map(|(slash, _)| &file[..=slash]);
                unused.push(folders.find(is_untouched).unwrap_or(&file).to_owned());
            }
        }
        unused.dedup();
        unused
    }
}
