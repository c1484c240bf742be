//! The files of a package while it is put together, and the zip that they become.

use crate::jury::Jury;
use crate::problem::{Group, Problem};
use crate::suite::Suite;
use anyhow::{Context, Result};
use rayon::prelude::*;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

/// Tests stay in the cache until they are compressed.
enum Content {
    Data(Vec<u8>),
    Script(String),
    Input(usize),
    Answer(usize),
}

pub(super) struct Package<'a> {
    pub(super) jury: &'a Jury<'a>,
    pub(super) problem: &'a Problem,
    pub(super) suite: &'a Suite,
    /// The folder that holds everything, with its slash; empty if there is none.
    pub(super) root: String,
    /// What the judge cannot express, and what is left for the user to do.
    pub(super) warnings: Vec<String>,
    files: BTreeMap<String, Content>,
}

impl<'a> Package<'a> {
    pub(super) fn new(jury: &'a Jury<'a>, suite: &'a Suite) -> Self {
        Self {
            jury,
            problem: jury.problem,
            suite,
            root: String::new(),
            warnings: Vec::new(),
            files: BTreeMap::new(),
        }
    }

    pub(super) fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), Content::Data(bytes.into()));
    }

    pub(super) fn add_script(&mut self, path: impl Into<String>, text: String) {
        self.files.insert(path.into(), Content::Script(text));
    }

    pub(super) fn add_test(&mut self, test: usize, input: String, answer: String) {
        self.files.extend([
            (input, Content::Input(test)),
            (answer, Content::Answer(test)),
        ]);
    }

    /// `folder/stem` + `ending`, with a number after the stem if a file or folder has that name in any case.
    pub(super) fn vacant(&self, folder: &str, stem: &str, ending: &str) -> String {
        let is_taken = |wanted: &str| {
            let prefix = wanted.to_lowercase() + "/";
            self.files
                .keys()
                .any(|path| (path.to_lowercase() + "/").starts_with(&prefix))
        };
        let (mut path, mut number) = (format!("{folder}/{stem}{ending}"), 1);
        while is_taken(&path) {
            number += 1;
            path = format!("{folder}/{stem}-{number}{ending}");
        }
        path
    }

    pub(super) fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        self.warnings
            .extend((!self.warnings.contains(&warning)).then_some(warning));
    }

    pub(super) fn tests_of(&self, group: &Group) -> Vec<usize> {
        (0..self.suite.len())
            .filter(|&test| self.problem.tests[test].name.group == group.name)
            .collect()
    }

    /// How a judge that knows no dependencies gets the same scores: the group repeats the tests that it depends on.
    pub(super) fn tests_with_dependencies(&self, group: &Group) -> Vec<usize> {
        let groups = group
            .depends
            .iter()
            .map(|&index| &self.problem.groups[index])
            .chain([group]);
        groups.flat_map(|group| self.tests_of(group)).collect()
    }

    pub(super) fn is_sample(&self, test: usize) -> bool {
        self.problem
            .group(&self.problem.tests[test].name.group)
            .is_some_and(Group::is_sample)
    }

    pub(super) fn paths(&self) -> Vec<String> {
        self.files
            .keys()
            .map(|path| format!("{}{path}", self.root))
            .collect()
    }

    /// Sorted entries with fixed dates and modes, so the bytes depend on nothing but the contents.
    pub(super) fn zip(&self) -> Result<Vec<u8>> {
        let progress = &self.jury.env.progress;
        progress.begin("Compressing", self.files.len());
        let compress =
            |(path, content)| self.zip_of_one(path, content).inspect(|_| progress.step());
        let parts = self
            .files
            .par_iter()
            .map(compress)
            .collect::<Result<Vec<_>>>()?;
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for part in parts {
            archive.merge_archive(ZipArchive::new(part)?)?;
        }
        Ok(archive.finish()?.into_inner())
    }

    fn zip_of_one(&self, path: &String, content: &Content) -> Result<Cursor<Vec<u8>>> {
        let (bytes, mode): (Cow<'_, [u8]>, _) = match content {
            Content::Data(bytes) => (bytes.into(), 0o644),
            Content::Script(text) => (text.as_bytes().into(), 0o755),
            Content::Input(test) => (self.suite.input(*test)?.into(), 0o644),
            Content::Answer(test) => (self.suite.answer(*test)?.into(), 0o644),
        };
        let options = SimpleFileOptions::default()
            .compression_method(CompressionMethod::Deflated)
            .last_modified_time(DateTime::default())
            .system(System::Unix)
            .unix_permissions(mode);
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive
            .start_file(format!("{}{path}", self.root), options)
            .with_context(|| format!("cannot pack {path}"))?;
        archive.write_all(&bytes)?;
        Ok(archive.finish()?)
    }
}
