//! The files of a package while it is put together.

use super::{Shares, yaml};
use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::names::first_free;
use casewright_problem::suite::Suite;
use casewright_problem::{Group, Problem, Protocol, TaskSpec};
use casewright_run::cache::Files;
use casewright_run::digest::Digest;
use serde_json::Value;
use std::collections::BTreeMap;

/// Tests stay in the cache until they are compressed.
pub(super) enum Content {
    Data(Vec<u8>),
    Script(String),
    Input(usize),
    Answer(usize),
}

pub(crate) struct Package<'a> {
    /// The name of the layout, for messages.
    layout: &'static str,
    pub jury: &'a Jury<'a>,
    pub problem: &'a Problem,
    pub suite: &'a Suite,
    pub task: &'a TaskSpec,
    pub shares: Shares,
    /// The folder that holds everything, with its slash; empty if there is none.
    pub root: String,
    /// What the judge cannot express, and what is left for the user to do.
    pub warnings: Vec<String>,
    pub(super) files: BTreeMap<String, Content>,
}

impl<'a> Package<'a> {
    pub(crate) fn new(layout: &'static str, jury: &'a Jury<'a>, suite: &'a Suite) -> Result<Self> {
        Ok(Self {
            layout,
            jury,
            problem: jury.problem,
            suite,
            task: &jury.problem.task,
            shares: Shares::of(jury.problem)?,
            root: String::new(),
            warnings: Vec::new(),
            files: BTreeMap::new(),
        })
    }

    pub(crate) fn add(&mut self, path: impl Into<String>, bytes: impl Into<Vec<u8>>) {
        self.files.insert(path.into(), Content::Data(bytes.into()));
    }

    pub(crate) fn add_yaml(&mut self, path: impl Into<String>, document: Value) -> Result<()> {
        self.add(path, yaml::text(document)?);
        Ok(())
    }

    pub(crate) fn add_folder(&mut self, folder: &str, files: Files) {
        for (name, bytes) in files {
            self.add(format!("{folder}/{name}"), bytes);
        }
    }

    pub(crate) fn add_script(&mut self, path: impl Into<String>, text: String) {
        self.files.insert(path.into(), Content::Script(text));
    }

    pub(crate) fn add_test(&mut self, test: usize, input: String, answer: String) {
        self.files.insert(input, Content::Input(test));
        self.files.insert(answer, Content::Answer(test));
    }

    /// `folder/stem` + `ending`, with a number after the stem if a file or folder has that name in
    /// any case.
    pub(crate) fn vacant(&self, folder: &str, stem: &str, ending: &str) -> String {
        let is_free = |name: &str| !self.has(&format!("{name}{ending}"));
        first_free(&format!("{folder}/{stem}"), is_free) + ending
    }

    /// Whether a file or folder has this path in any case.
    pub(crate) fn has(&self, path: &str) -> bool {
        let prefix = path.to_lowercase() + "/";
        let mut known = self.files.keys();
        known.any(|known| (known.to_lowercase() + "/").starts_with(&prefix))
    }

    pub(crate) fn warn(&mut self, warning: impl Into<String>) {
        let warning = warning.into();
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// For what would be judged wrongly if it were only left out.
    pub(crate) fn refusal(&self, what: impl AsRef<str>, remedy: &str) -> anyhow::Error {
        super::refusal(self.layout, what.as_ref(), remedy)
    }

    /// Refuses the first dependency, of a subtask on another group, that the judge would count in
    /// another way once a test earns a share.
    pub(crate) fn refuse_shares_where(
        &self,
        is_miscounted: impl Fn(&Group, &Group) -> bool,
    ) -> Result<()> {
        let groups = &self.problem.groups;
        for group in groups.iter().filter(|group| group.points.is_some()) {
            for needed in self.problem.needed_by(group) {
                if self.has_shares() && is_miscounted(group, needed) {
                    let what = format!(
                        "the dependency of {} on {}, whose tests may earn a part of their points",
                        group.name, needed.name
                    );
                    return Err(self.refusal(what, "remove it, or add --scoring pass-fail"));
                }
            }
        }
        Ok(())
    }

    /// For a judge that calls the checker in the same way on every test.
    pub(crate) fn refuse_checker_args(&self) -> Result<()> {
        let mut groups = self.problem.groups.iter();
        if groups.all(|group| group.checker_args.is_empty()) {
            return Ok(());
        }
        let remedy = "let the program tell the groups by their inputs, or use kattis";
        Err(self.refusal("`checker_args`", remedy))
    }

    /// The tests of the groups that `group` depends on.
    pub(crate) fn tests_needed_by(&self, group: &Group) -> Vec<usize> {
        let groups = self.problem.needed_by(group);
        groups.flat_map(|group| group.tests.clone()).collect()
    }

    pub(crate) fn samples(&self) -> Vec<usize> {
        let groups = self.problem.groups.iter().filter(|group| group.is_sample());
        groups.flat_map(|group| group.tests.clone()).collect()
    }

    /// What contestants are shown of a sample, if the task has dialogues.
    pub(crate) fn dialogue(&self, test: usize) -> Result<Option<Transcript>> {
        let dialogue = self.suite.dialogue(self.jury, test)?;
        if dialogue.is_none() && self.task.has_dialogue() {
            let name = &self.problem.tests[test].name;
            let what = format!("the sample {name} without showing the jury's secret input");
            let remedy = "add a `reference`, or a .interaction file beside the input";
            return Err(self.refusal(what, remedy));
        }
        Ok(dialogue.map(Transcript))
    }

    pub(crate) fn has_answers(&self) -> bool {
        let mut tests = self.suite.lock.tests.iter();
        tests.any(|test| test.answer != Digest::of(b""))
    }

    /// Whether a testlib interactor may leave an output for a built-in checker to compare.
    pub(crate) fn compares_interactors_output(&self) -> bool {
        let interactor = self.task.interactor.as_ref();
        self.has_answers() && interactor.is_some_and(|it| it.protocol == Protocol::Testlib)
    }

    /// Whether a test may earn a part of its points.
    pub(crate) fn has_shares(&self) -> bool {
        self.shares != Shares::Never
    }

    /// The paths of its files in the archive.
    pub(crate) fn paths(&self) -> Vec<String> {
        let paths = self.files.keys();
        paths.map(|path| format!("{}{path}", self.root)).collect()
    }
}

/// A dialogue in which `<` starts a line of the judge's, and `>` one of the solution's.
pub(crate) struct Transcript(pub String);

impl Transcript {
    /// The lines that start with `mark`, without it.
    pub(crate) fn side(&self, mark: char) -> String {
        let lines = self.0.lines().filter_map(|line| line.strip_prefix(mark));
        lines.map(|line| format!("{line}\n")).collect()
    }
}
