//! Lists the files of a class's folder or zip, and unpacks those that may be judged.
//!
//! A zip's files are unpacked under numbers, so no name in it can lead anywhere or replace another.

use crate::problem::Problem;
use crate::task::needs;
use anyhow::{Context, Result, ensure};
use casewright_run::files::MAX_DATA;
use casewright_run::process;
use casewright_run::program::is_code;
use encoding_rs::Encoding;
use itertools::Itertools;
use std::fs::File;
use std::io::{self, BufReader, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use walkdir::WalkDir;
use zip::ZipReadOptions;
use zip::read::{Config, ZipFileEntry};
// Unlike `ZipArchive`, it shows both of two entries that have one name.
use zip::unstable::read::ZipIterable;

/// Judges take far less. A larger source is data or a mistake.
const MAX_SOURCE: u64 = 4 << 20;
/// The bit by which a zip says that the name of an entry is UTF-8.
const UTF8_FLAG: u16 = 1 << 11;
/// What archivers, file managers and development tools leave behind, besides hidden files.
const CLUTTER: [&str; 8] = [
    "__MACOSX",
    "__pycache__",
    "CMakeFiles",
    "Thumbs.db",
    "desktop.ini",
    "node_modules",
    "site-packages",
    "venv",
];

/// Fails with the reason why one file or zip is of no use, which spoils nothing else.
pub(super) type Usable<T> = Result<T, String>;
type Reader = BufReader<File>;
type Entry = ZipFileEntry<'static>;

/// The encoding of the names in a zip that does not mark them as UTF-8.
#[derive(Clone, Copy, Debug)]
pub enum NameEncoding {
    /// The zip format's own, which the web's list of encodings lacks.
    Cp437,
    Other(&'static Encoding),
}

impl FromStr for NameEncoding {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let label = match &*text.to_lowercase() {
            "cp437" => return Ok(Self::Cp437),
            "cp932" => "shift_jis",
            "cp936" => "gbk",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            _ => text,
        };
        let known = Encoding::for_label_no_replacement(label.as_bytes());
        let advice = "name an encoding such as cp949, cp932, gbk, big5, cp866 or cp437";
        known.map(Self::Other).ok_or(advice)
    }
}

impl NameEncoding {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cp437 => "cp437",
            Self::Other(encoding) => encoding.name(),
        }
    }
}

/// What a file is, by its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Source,
    /// Code that is only ever included.
    Header,
    Output,
    Zip,
    Folder,
    Other,
}

pub(super) struct Item {
    /// Its path in the folder or zip. That of a folder ends in `/`.
    pub path: String,
    pub kind: Kind,
    /// Where its bytes are, or why they cannot be had. `None` if they are of no use.
    pub bytes: Option<Usable<PathBuf>>,
}

/// How much more may be unpacked.
#[derive(Clone, Copy)]
pub(super) struct Room {
    limit: &'static str,
    files: usize,
    bytes: u64,
}

impl Room {
    pub(super) const CLASS: Self = Self {
        limit: "500,000 files and 8 GB",
        files: 500_000,
        bytes: 8 << 30,
    };
    /// For all the zips that one student has handed in.
    pub(super) const STUDENT: Self = Self {
        limit: "10,000 files and 256 MB",
        files: 10_000,
        bytes: 256 << 20,
    };

    fn take(&mut self, bytes: u64) -> Usable<()> {
        if self.files == 0 || bytes > self.bytes {
            return Err(format!("it holds more than the limit of {}", self.limit));
        }
        self.files -= 1;
        self.bytes -= bytes;
        Ok(())
    }
}

pub(super) struct Lister<'a> {
    pub problems: Vec<&'a Problem>,
    pub encoding: Option<NameEncoding>,
    /// The folder into which files are unpacked.
    pub store: &'a Path,
    pub unpacked: usize,
    /// What is left for the whole class.
    pub room: Room,
}

impl Lister<'_> {
    /// `main.py` for `main.py.txt`, as Notepad saves it and as some upload forms demand.
    pub(super) fn without_txt<'p>(&self, path: &'p str) -> &'p str {
        match path.rsplit_once('.') {
            Some((rest, "txt" | "TXT")) if self.kind_of_code(rest).is_some() => rest,
            _ => path,
        }
    }

    fn kind_of_code(&self, path: &str) -> Option<Kind> {
        if self.problems.iter().any(|it| it.languages.of(path).is_ok()) {
            return Some(Kind::Source);
        }
        let is_header = Path::new(path).extension().is_some() && is_code(path);
        is_header.then_some(Kind::Header)
    }

    fn kind(&self, path: &str) -> Kind {
        let is_output = |it: &&Problem| needs::folder_of_output(it, path).is_some();
        if path.ends_with('/') {
            Kind::Folder
        } else if is_zip(Path::new(path)) {
            Kind::Zip
        } else if self.problems.iter().any(is_output) {
            Kind::Output
        } else {
            let code = self.kind_of_code(self.without_txt(path));
            code.unwrap_or(Kind::Other)
        }
    }

    pub(super) fn folder(&mut self, folder: &Path) -> Result<Vec<Item>> {
        let unreadable = || format!("cannot read {}", folder.display());
        let root = folder.canonicalize().with_context(unreadable)?;
        let walk = WalkDir::new(&root).min_depth(1).follow_links(true);
        let mut walk = walk.into_iter();
        let mut items = Vec::new();
        while let Some(step) = walk.next() {
            let place = match &step {
                Ok(entry) => entry.path(),
                Err(error) => error.path().unwrap_or(&root),
            };
            let below = place.strip_prefix(&root)?;
            let mut path = below.iter().map(|it| self.name_on_disk(it)).join("/");
            let real = follow(&root, below);
            let is_folder = step.as_ref().is_ok_and(|it| it.file_type().is_dir());
            if is_folder && (is_clutter(&path) || real.is_err()) {
                walk.skip_current_dir();
            }
            if is_clutter(&path) {
                continue;
            }
            if is_folder {
                path.push('/');
            }
            let kind = self.kind(&path);
            let size = place.metadata().map_or(0, |it| it.len());
            let bytes = match (&step, real) {
                (Err(error), _) => Some(Err(format!("it cannot be read: {error}"))),
                (_, Err(reason)) => Some(Err(reason)),
                (_, Ok(real)) if real.is_file() => admit(kind, size).map(|it| it.map(|()| real)),
                _ => None,
            };
            let room = self.room.take(0).map_err(anyhow::Error::msg);
            room.with_context(unreadable)?;
            items.push(Item { path, kind, bytes });
        }
        Ok(items)
    }

    fn name_on_disk(&self, name: &std::ffi::OsStr) -> String {
        match (name.to_str(), self.encoding) {
            (None, Some(NameEncoding::Other(it))) => decode(it, name.as_encoded_bytes()),
            _ => name.to_string_lossy().into_owned(),
        }
    }

    /// The inner error is the zip's own fault. The outer one ends the command.
    pub(super) fn zip(&mut self, zip: &Path, room: &mut Room) -> Result<Usable<Vec<Item>>> {
        let file = File::open(zip).with_context(|| format!("cannot read {}", zip.display()))?;
        let mut reader = BufReader::new(file);
        let entries = match self.entries(&mut reader, room) {
            Ok(entries) => entries,
            Err(reason) => return Ok(Err(reason)),
        };
        let mut items = Vec::new();
        for (path, entry) in entries {
            process::check_interrupt()?;
            let kind = self.kind(&path);
            let bytes = match admit(kind, entry.size()) {
                Some(_) if entry.is_symlink() => Some(Err("it is a link".into())),
                Some(Ok(())) => Some(self.unpack(entry, &mut reader)?),
                Some(Err(reason)) => Some(Err(reason)),
                None => None,
            };
            items.push(Item { path, kind, bytes });
        }
        Ok(Ok(items))
    }

    /// The limits are checked on the sizes that the zip states, before anything is unpacked.
    fn entries(&self, reader: &mut Reader, room: &mut Room) -> Usable<Vec<(String, Entry)>> {
        let damaged = |error| format!("it is damaged, or no zip ({error})");
        let mut archive = ZipIterable::try_new(reader, Config::default()).map_err(damaged)?;
        let mut entries = Vec::new();
        for entry in archive.files().map_err(damaged)? {
            let entry = entry.map_err(damaged)?;
            let is_marked_utf8 = entry.flags().as_u16() & UTF8_FLAG != 0;
            let name = match self.encoding {
                _ if is_marked_utf8 => decode(encoding_rs::UTF_8, entry.name_raw()),
                None => decode(encoding_rs::UTF_8, entry.name_raw()),
                Some(NameEncoding::Cp437) => entry.name().map_err(damaged)?.into_owned(),
                Some(NameEncoding::Other(encoding)) => decode(encoding, entry.name_raw()),
            };
            let path = tidy(&name);
            if path.is_empty() || is_clutter(&path) {
                continue;
            }
            let is_unpacked = admit(self.kind(&path), entry.size()) == Some(Ok(()));
            room.take(if is_unpacked { entry.size() } else { 0 })?;
            entries.push((path, entry));
        }
        Ok(entries)
    }

    /// Writes no more than the size that the zip states.
    fn unpack(&mut self, entry: Entry, reader: &mut Reader) -> Result<Usable<PathBuf>> {
        let size = entry.size();
        let room = self.room.take(size).map_err(anyhow::Error::msg);
        room.context("cannot unpack the class")?;
        if entry.encrypted() {
            return Ok(Err("it is locked with a password".into()));
        }
        self.unpacked += 1;
        let path = self.store.join(format!("file-{}", self.unpacked));
        let unwritable = || format!("cannot write {}", path.display());
        let mut file = File::create_new(&path).with_context(unwritable)?;
        let packed = entry.with_reader(reader, ZipReadOptions::new());
        let packed = packed.map_err(io::Error::other);
        match packed.and_then(|it| io::copy(&mut it.take(size + 1), &mut file)) {
            Ok(written) if written == size => Ok(Ok(path)),
            Ok(_) => Ok(Err("its size is not the one that the zip states".into())),
            Err(error) if is_lack_of_room(&error) => Err(error).with_context(unwritable),
            Err(error) => Ok(Err(format!("it cannot be unpacked ({error})"))),
        }
    }
}

/// A full disk is no student's fault.
pub(super) fn is_lack_of_room(error: &io::Error) -> bool {
    use ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
    matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge)
}

pub(super) fn is_zip(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("zip")
}

/// Bytes that are not in the encoding become U+FFFD.
fn decode(encoding: &'static Encoding, name: &[u8]) -> String {
    encoding.decode_without_bom_handling(name).0.into_owned()
}

/// A zip's name for a file, with `/` between its parts and no part that leads elsewhere.
fn tidy(name: &str) -> String {
    let parts = name.split(['/', '\\']);
    let parts: Vec<_> = parts.filter(|it| !["", ".", ".."].contains(it)).collect();
    let is_folder = name.ends_with(['/', '\\']) && !parts.is_empty();
    parts.join("/") + if is_folder { "/" } else { "" }
}

fn is_clutter(path: &str) -> bool {
    let mut parts = path.split('/');
    parts.any(|part| part.starts_with('.') || CLUTTER.contains(&part))
}

/// `None` if a file of this kind is not needed, and an error if this one is too large.
fn admit(kind: Kind, size: u64) -> Option<Usable<()>> {
    let limit = match kind {
        Kind::Source | Kind::Header => MAX_SOURCE,
        Kind::Output | Kind::Zip => MAX_DATA,
        Kind::Folder | Kind::Other => return None,
    };
    let excess = || format!("it is over {} MB", limit >> 20);
    Some((size <= limit).then_some(()).ok_or_else(excess))
}

/// A link at the top of the folder is the teacher's, and may lead anywhere. A deeper one may not.
fn follow(root: &Path, below: &Path) -> Usable<PathBuf> {
    let follow = || {
        let real = root.join(below).canonicalize()?;
        let top = root.join(below.iter().next().unwrap_or_default());
        let is_inside = real.starts_with(root) || real.starts_with(top.canonicalize()?);
        ensure!(is_inside, "it is a link that leads outside the folder");
        Ok(real)
    };
    follow().map_err(|error| error.to_string())
}
