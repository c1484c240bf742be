//! A program's source together with the local files that it includes. Only these reach the
//! compiler, so they are all that the cache has to watch.

use super::folder::Folder;
use super::imports::{self, HEADERS};
use super::language::{Language, Languages};
use crate::bundle::{Bundle, Linked};
use crate::cache::Files;
use crate::digest::{Digest, key};
use crate::files;
use anyhow::{Result, bail};
use std::path::Path;

const MAX_FILES: usize = 1000;
/// How deep to look for a module of a Python program that changes its own search path.
const MODULE_DEPTH: usize = 4;

/// A place in which included files are looked for.
#[derive(Clone, Debug)]
pub struct SearchPath {
    pub folder: Folder,
    /// A folder inside that one, or nothing.
    pub below: String,
    /// Keeps a contestant from including the jury's solutions.
    pub headers_only: bool,
}

impl SearchPath {
    pub fn new(folder: &Folder, below: &str) -> Self {
        Self {
            folder: folder.clone(),
            below: below.into(),
            headers_only: false,
        }
    }

    fn find(&self, name: &str) -> Option<String> {
        let allowed = !self.headers_only || HEADERS.contains(&&*imports::ending(name));
        resolve(&self.below, name).filter(|path| allowed && self.folder.has(path))
    }
}

#[derive(Clone, Debug)]
pub struct Source {
    /// How messages and commands name it.
    pub label: String,
    /// The key of the main file in `files`.
    pub main: String,
    /// Their own bytes unless they have a byte-order mark, by path relative to the problem's folder or to the main file's own.
    pub files: Files,
    /// The keys of further files that are compiled with the main one.
    pub units: Vec<String>,
    /// Files that it reads as it runs, by the same kind of path.
    pub data: Files,
    /// Its language, where the main file's ending does not decide.
    pub language: Option<String>,
    /// The grader that calls it, which is also among the units.
    pub grader: Option<Grader>,
    /// Its own folder comes first.
    search_paths: Vec<SearchPath>,
}

#[derive(Clone, Debug)]
pub struct Grader {
    /// A key of [`Source::files`].
    pub file: String,
    /// The names under which a Python grader may import the solution.
    pub modules: Vec<String>,
}

/// A byte that is not UTF-8 stands in a text as the character this far on, which no script uses.
const ESCAPED_BYTES: u32 = 0x10_ff00;

impl Source {
    /// It may include any source file of `folder`.
    pub fn in_folder(folder: &Folder, main: &str) -> Result<Self> {
        let bytes = folder.read(main, files::MAX_TEXT)?;
        Self::gather(folder.show(main), main, folder, &bytes)
    }

    /// Anyone's file. It may include files from its own folder downwards.
    pub fn from_path(path: &Path) -> Result<Self> {
        let bytes = files::read(path, files::MAX_TEXT)?;
        let parent = path.parent().filter(|it| !it.as_os_str().is_empty());
        let folder = Folder::Disk(parent.unwrap_or(Path::new(".")).into());
        let main = path.file_name().unwrap_or_default().to_string_lossy();
        Self::gather(path.display().to_string(), &main, &folder, &bytes)
    }

    /// One file, which has no folder to include others from.
    pub fn standalone(main: &str, bytes: &[u8]) -> Self {
        Self {
            label: main.into(),
            main: main.into(),
            files: Files::from([(main.into(), files::without_mark(bytes.into()))]),
            units: Vec::new(),
            data: Files::new(),
            language: None,
            grader: None,
            search_paths: Vec::new(),
        }
    }

    fn gather(label: String, main: &str, folder: &Folder, bytes: &[u8]) -> Result<Self> {
        let mut source = Self::standalone(main, bytes);
        source.label = label;
        source.search_in([SearchPath::new(folder, "")])?;
        Ok(source)
    }

    /// Looks in these places too, now and whenever a file is added.
    pub fn search_in(&mut self, paths: impl IntoIterator<Item = SearchPath>) -> Result<()> {
        let known = self.search_paths.len();
        self.search_paths.extend(paths);
        if self.search_paths.len() == known {
            return Ok(());
        }
        self.follow_imports(self.files.keys().cloned().collect())
    }

    /// Looks in the library folders of its language too.
    pub fn search_libraries(&mut self, language: &Language) -> Result<()> {
        let folders = language.include.iter().cloned().map(Folder::Disk);
        self.search_in(folders.map(|folder| SearchPath::new(&folder, "")))
    }

    /// Adds a file of its own folder, with all that it includes.
    pub fn add_file(&mut self, name: &str) -> Result<()> {
        let bytes = self.search_paths[0].folder.read(name, files::MAX_TEXT)?;
        self.files.insert(name.into(), files::without_mark(bytes));
        self.follow_imports(vec![name.into()])
    }

    /// Adds a file that the compiler has asked for, and says whether that changed anything.
    pub(super) fn add_import(&mut self, wanted: &str) -> Result<bool> {
        let includers: Vec<_> = self.files.keys().cloned().collect();
        let mut added = Vec::new();
        for includer in &includers {
            added.extend(self.import(includer, wanted)?);
        }
        let changed = !added.is_empty();
        self.follow_imports(added).map(|()| changed)
    }

    /// Joins another program's files to its own, as units. The other's win where names clash.
    pub fn link_with(&mut self, other: Self) {
        if other.files.contains_key(&self.main) {
            let text = self.files.remove(&self.main).unwrap_or_default();
            let (folder, file) = split(&self.main);
            self.main = resolve(folder, &format!("submitted-{file}")).unwrap_or_default();
            self.files.insert(self.main.clone(), text);
        }
        self.files.extend(other.files);
        self.units.push(other.main);
        self.units.extend(other.units);
    }

    fn follow_imports(&mut self, mut waiting: Vec<String>) -> Result<()> {
        while let Some(name) = waiting.pop() {
            let text = String::from_utf8_lossy(&self.files[&name]).into_owned();
            let mut wanted = imports::wanted_by(&name, &text);
            if imports::is_python(&name) && text.contains("sys.path") {
                let anywhere = self.search_paths[0].folder.list_below("", MODULE_DEPTH);
                let is_module =
                    |file: &String| wanted.iter().any(|it| Path::new(file).ends_with(it));
                let modules: Vec<_> = anywhere.into_iter().filter(is_module).collect();
                wanted.extend(modules);
            }
            for wanted in wanted {
                waiting.extend(self.import(&name, &wanted)?);
            }
            if self.files.len() > MAX_FILES {
                bail!("{} includes more than {MAX_FILES} files", self.label);
            }
        }
        Ok(())
    }

    /// Adds what `includer` may mean by `wanted`: a file beside it, or at the top. Returns the new.
    fn import(&mut self, includer: &str, wanted: &str) -> Result<Vec<String>> {
        let places = [resolve(split(includer).0, wanted), resolve("", wanted)];
        let mut added = Vec::new();
        for name in places.into_iter().flatten() {
            if self.files.contains_key(&name) || !imports::is_code(&name) {
                continue;
            }
            let mut paths = self.search_paths.iter();
            if let Some((folder, path)) = paths.find_map(|it| Some((&it.folder, it.find(&name)?))) {
                let text = files::without_mark(folder.read(&path, files::MAX_TEXT)?);
                self.files.insert(name.clone(), text);
                added.push(name);
            }
        }
        Ok(added)
    }

    pub fn language<'a>(&self, languages: &'a Languages) -> Result<&'a Language> {
        languages.choose(self.language.as_deref(), &self.main)
    }

    /// The [text](Self::text_of) of the main file.
    pub fn text(&self) -> String {
        self.text_of(&self.main)
    }

    /// One of [`Self::files`] in a form that can be edited, and turned back into bytes by [`Self::bytes_of`].
    pub fn text_of(&self, file: &str) -> String {
        let mut text = String::new();
        for chunk in self.files[file].utf8_chunks() {
            text += chunk.valid();
            let escape = |&byte: &u8| char::from_u32(ESCAPED_BYTES + u32::from(byte));
            text.extend(chunk.invalid().iter().filter_map(escape));
        }
        text
    }

    /// The bytes that a [text](Self::text_of) stands for.
    pub fn bytes_of(text: &str) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(text.len());
        for character in text.chars() {
            match u32::from(character).checked_sub(ESCAPED_BYTES) {
                Some(byte) => bytes.push(byte as u8),
                None => bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes()),
            }
        }
        bytes
    }

    /// The same program with another text in one file.
    pub fn with_text(&self, file: &str, text: &str) -> Self {
        let mut changed = self.clone();
        changed.files.insert(file.into(), Self::bytes_of(text));
        changed
    }

    /// Whether any of its files holds any of these words.
    pub(super) fn mentions(&self, words: &[&str]) -> bool {
        let mut texts = self.files.values().map(|it| String::from_utf8_lossy(it));
        texts.any(|text| words.iter().any(|word| text.contains(word)))
    }

    pub(super) fn uses_kit(&self) -> bool {
        self.mentions(&["CASEWRIGHT_KIT"])
    }

    pub fn digest(&self) -> Digest {
        let files = self.files.iter().chain(&self.data);
        let contents = files.flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        let layout = format!("{:?}", (&self.main, &self.units, &self.grader));
        key!(layout, Digest::of_parts(contents))
    }

    /// The copy inside the binary, if every file is still what was linked.
    pub(super) fn linked(&self, bundles: &'static [Bundle]) -> Option<Linked> {
        bundles.iter().find_map(|bundle| {
            let &(_, linked) = bundle.linked.iter().find(|(name, _)| *name == self.main)?;
            let original = Self::in_folder(&Folder::Bundled(bundle), &self.main).ok()?;
            (original.files == self.files).then_some(linked)
        })
    }
}

/// A path's folder, which is empty at the top, and its last part.
pub fn split(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

/// `None` if the path leaves the top folder.
pub fn resolve(folder: &str, relative: &str) -> Option<String> {
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    (!relative.starts_with('/') && !relative.contains(':')).then(|| parts.join("/"))
}
