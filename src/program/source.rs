//! A program's source together with the local files that it includes. Only these reach the compiler, so they are
//! all that the cache has to watch.

use super::folder::Folder;
use crate::bundled::{BUNDLES, Linked};
use crate::cache::Files;
use crate::digest::Digest;
use crate::files;
use anyhow::{Result, ensure};
use regex_lite::Regex;
use std::path::Path;
use std::sync::LazyLock;

const MAX_FILES: usize = 1000;

/// Only source code is followed, so that a solution cannot include an answer that lies beside it.
const INCLUDABLE: [&str; 12] = [
    "h", "hh", "hpp", "hxx", "inc", "inl", "c", "cc", "cpp", "cxx", "rs", "py",
];

static C_INCLUDE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?m)^\s*#\s*include\s*["<]([^">\n]+)[">]"#));
static RUST_PATH: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?:#\[path\s*=|include!\()\s*"([^"\n]+)""#));
static RUST_MODULE: LazyLock<Regex> = LazyLock::new(|| pattern(r"\bmod\s+(\w+)\s*;"));
static PYTHON_IMPORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^\s*(?:from\s+([\w. ]+)|import\s+([\w., ]+))"));

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("the pattern is a constant")
}

#[derive(Clone, Debug)]
pub(crate) struct Source {
    /// How messages and commands name it.
    pub(crate) label: String,
    /// The key of the main file in `files`.
    pub(crate) main: String,
    /// UTF-8, by path relative to the problem's folder or to the main file's own.
    pub(crate) files: Files,
}

impl Source {
    pub(crate) fn in_folder(folder: &Folder, main: &str) -> Result<Self> {
        Self::gather(folder.show(main), main, folder, folder.text(main)?)
    }

    /// Anyone's file. It may include files from its own folder downwards.
    pub(crate) fn from_path(path: &Path) -> Result<Self> {
        let text = files::decode(&files::read(path, files::MAX_TEXT)?);
        let parent = path
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let main = path.file_name().unwrap_or_default().to_string_lossy();
        Self::gather(
            path.display().to_string(),
            &main,
            &Folder::Disk(parent.into()),
            text,
        )
    }

    fn gather(label: String, main: &str, folder: &Folder, text: String) -> Result<Self> {
        let mut files = Files::new();
        let mut waiting = vec![(main.to_owned(), text)];
        while let Some((name, text)) = waiting.pop() {
            for wanted in references(&name, &text) {
                let known = wanted == name
                    || files.contains_key(&wanted)
                    || waiting.iter().any(|(other, _)| *other == wanted);
                if !known && folder.has(&wanted) {
                    waiting.push((wanted.clone(), folder.text(&wanted)?));
                }
            }
            files.insert(name, text.into_bytes());
            ensure!(
                files.len() <= MAX_FILES,
                "{label} includes more than {MAX_FILES} files"
            );
        }
        Ok(Self {
            label,
            main: main.into(),
            files,
        })
    }

    pub(crate) fn text(&self) -> &str {
        str::from_utf8(&self.files[&self.main]).unwrap_or_default()
    }

    /// The same program with another main file.
    pub(crate) fn with_text(&self, text: String) -> Self {
        let mut changed = self.clone();
        changed.files.insert(self.main.clone(), text.into_bytes());
        changed
    }

    pub(crate) fn digest(&self) -> Digest {
        let contents = self
            .files
            .iter()
            .flat_map(|(name, bytes)| [name.as_bytes(), bytes]);
        Digest::of_parts([self.main.as_bytes()].into_iter().chain(contents))
    }

    /// The copy inside the binary, if every file is still what was linked.
    pub(super) fn linked(&self) -> Option<Linked> {
        BUNDLES.iter().find_map(|bundle| {
            let &(_, linked) = bundle.linked.iter().find(|(name, _)| *name == self.main)?;
            let original = Self::in_folder(&Folder::Bundled(bundle), &self.main).ok()?;
            (original.files == self.files).then_some(linked)
        })
    }
}

/// Every path that `text` may mean by its includes, modules and imports: beside `file`, or at the top.
fn references(file: &str, text: &str) -> Vec<String> {
    let captures = |regex: &Regex| {
        regex
            .captures_iter(text)
            .filter_map(|found| Some(found.iter().skip(1).flatten().next()?.as_str()))
            .collect::<Vec<_>>()
    };
    let (stem, extension) = file.rsplit_once('.').unwrap_or((file, ""));
    let names: Vec<String> = match extension {
        "rs" => {
            let own = stem.rsplit('/').next().unwrap_or_default();
            let modules = captures(&RUST_MODULE).into_iter();
            let modules = modules.flat_map(|name| {
                [
                    format!("{name}.rs"),
                    format!("{name}/mod.rs"),
                    format!("{own}/{name}.rs"),
                ]
            });
            captures(&RUST_PATH)
                .into_iter()
                .map(String::from)
                .chain(modules)
                .collect()
        }
        "py" => captures(&PYTHON_IMPORT)
            .into_iter()
            .flat_map(python_modules)
            .collect(),
        _ => captures(&C_INCLUDE).into_iter().map(String::from).collect(),
    };
    let beside = file.rsplit_once('/').map_or("", |(folder, _)| folder);
    let includable = |name: &&String| {
        name.rsplit_once('.')
            .is_some_and(|(_, ending)| INCLUDABLE.contains(&ending))
    };
    names
        .iter()
        .filter(includable)
        .flat_map(|name| [resolve(beside, name), resolve("", name)])
        .flatten()
        .collect()
}

/// The files behind `a.b, c as d` or `a import b`.
fn python_modules(clause: &str) -> Vec<String> {
    let clause = clause.replace(" import ", ".");
    let paths = clause
        .split(',')
        .filter_map(|module| Some(module.split_whitespace().next()?.replace('.', "/")));
    let with_parents = |path: String| {
        Path::new(&path)
            .ancestors()
            .map(|part| part.display().to_string())
            .collect::<Vec<_>>()
    };
    let modules = paths
        .flat_map(|path| with_parents(path.trim_start_matches('/').into()))
        .filter(|module| !module.is_empty());
    modules
        .flat_map(|module| [format!("{module}.py"), format!("{module}/__init__.py")])
        .collect()
}

/// `None` if the path leaves the top folder.
pub(crate) fn resolve(folder: &str, relative: &str) -> Option<String> {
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
