//! The state of one import, and the steps that the readers of all layouts take.

use super::error::{ImportError, Result};
use super::outline::{Input, Outline, Test};
use super::source::{Content, Source};
use casewright_problem::ATTACHMENTS;
use casewright_problem::names::{InnerPath, Name, listed};
use casewright_run::files::MAX_DATA;
use casewright_run::program::{Environment, Languages, split};
use std::collections::BTreeMap;
use std::fmt::Display;

pub(crate) const NO_VERDICT: &str = "no verdict is expected";

pub(crate) struct Reading<'a> {
    pub source: &'a Source,
    pub problem: Outline,
    pub languages: &'a Languages,
    /// What runs the package's programs, unless none may run.
    pub env: Option<&'a Environment>,
    /// Whether its judge starts a script by the command in its first line.
    pub(crate) obeys_shebangs: bool,
    /// Their paths, by the reason.
    pub(super) unused_programs: BTreeMap<&'static str, Vec<String>>,
}

pub fn file_name(path: &str) -> &str {
    split(path).1
}

/// The name of a file without its ending.
pub fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// Names in lower case, each with the last number that was put after it.
pub(super) type Taken = BTreeMap<String, usize>;

/// The nearest name to `wanted` that is not in `taken` in any case. It is added there.
pub(super) fn vacant_name(wanted: &str, taken: &mut Taken) -> String {
    let plain = Name::try_from(wanted.to_owned()).ok();
    let base = plain.filter(|name| name.len() <= 80);
    let base = base.unwrap_or_else(|| Name::like(wanted)).to_string();
    let mut number = taken.get(&base.to_lowercase()).copied().unwrap_or(1);
    let mut name = base.clone();
    while taken.contains_key(&name.to_lowercase()) {
        number += 1;
        name = format!("{base}-{number}");
    }
    taken.insert(name.to_lowercase(), 1);
    taken.insert(base.to_lowercase(), number);
    name
}

/// The first few of many names.
pub(super) fn some_of(names: &[impl Display]) -> String {
    listed(names.iter(), 12)
}

impl<'a> Reading<'a> {
    pub(crate) fn new(
        source: &'a Source,
        languages: &'a Languages,
        env: Option<&'a Environment>,
    ) -> Self {
        let problem = Outline {
            name: source.name(),
            ..Outline::default()
        };
        Self {
            source,
            problem,
            languages,
            env,
            obeys_shebangs: true,
            unused_programs: BTreeMap::new(),
        }
    }

    /// For what cannot change a verdict or a score.
    pub(crate) fn lose(&mut self, loss: impl Into<String>) {
        let loss = loss.into();
        if !self.problem.losses.contains(&loss) {
            self.problem.losses.push(loss);
        }
    }

    /// For what could change a verdict or a score if it were only left out.
    pub(crate) fn refusal(
        &self,
        file: &str,
        what: impl Into<String>,
        remedy: &'static str,
    ) -> ImportError {
        ImportError::Inexact {
            file: self.source.show(file),
            what: what.into(),
            remedy,
        }
    }

    /// For a program that is copied, but not named in `problem.toml`.
    pub(crate) fn leave_unused(&mut self, path: &str, reason: &'static str) {
        let paths = self.unused_programs.entry(reason).or_default();
        if !paths.iter().any(|known| known == path) {
            paths.push(path.into());
        }
    }

    /// For a validator that cannot be run, once that has been listed. The problem keeps the fact.
    pub(crate) fn leave_unchecked(&mut self, path: &str) {
        let mut why = "it is missing";
        for (reason, paths) in &mut self.unused_programs {
            if paths.extract_if(.., |known| known == path).count() > 0 {
                why = reason;
            }
        }
        self.unused_programs.retain(|_, paths| !paths.is_empty());
        self.problem.unchecked.insert(path.into(), why.into());
    }

    /// Offers a file of the package to contestants, under its name alone.
    pub(crate) fn attach(&mut self, file: &str) -> Result<()> {
        let content = self.source.take(file)?;
        self.put(&format!("{ATTACHMENTS}/{}", file_name(file)), content);
        Ok(())
    }

    /// For a program that the package names.
    pub(crate) fn lose_missing(&mut self, path: &str) {
        let loss = format!("{path}: the package names it, but has no such file");
        self.lose(loss);
    }

    pub(crate) fn put(&mut self, path: &str, content: Content) {
        match InnerPath::try_from(path.to_owned()) {
            // A manifest reads a backslash as a slash, so the file could take another's place.
            Ok(inner) if !path.contains('\\') => {
                self.problem.files.insert(inner.to_string(), content);
            }
            _ => self.lose(format!("{path}: a problem's file cannot have this name")),
        }
    }

    pub(crate) fn put_text(&mut self, path: &str, text: String) {
        self.put(path, Content::Made(text.into_bytes()));
    }

    /// Programs keep their paths, so that they still find what they include.
    pub(crate) fn copy(&mut self, file: &str) -> Result<()> {
        let content = self.source.take(file)?;
        if !self.problem.files.contains_key(file) {
            self.put(file, content);
        }
        Ok(())
    }

    pub(crate) fn copy_folder(&mut self, folder: &str) -> Result<()> {
        self.copy_where(folder, |_| true)
    }

    /// Copies some of the files at any depth in `folder`.
    pub(crate) fn copy_where(&mut self, folder: &str, wanted: impl Fn(&str) -> bool) -> Result<()> {
        let mut files = self.source.files_below(folder);
        files.retain(|file| wanted(file));
        files.iter().try_for_each(|file| self.copy(file))
    }

    /// A test that is stored at `input`, with the file `answer` if the package has it.
    pub(crate) fn stored_test(&self, name: &str, input: &str, answer: &str) -> Result<Test> {
        let take = |file| self.source.take_up_to(file, MAX_DATA);
        let answer = self.source.has(answer).then(|| take(answer)).transpose()?;
        let input = take(input)?;
        Ok(Test::new(name, Input::Stored { input, answer }))
    }
}
