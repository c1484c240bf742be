//! Lists in `hardened.toml` what `harden` adds, and removes it again.

use super::{FolderLock, Question, Saver, Unlisted, questions};
use crate::candidates::Candidate;
use crate::deadline::Deadline;
use anyhow::{Context as _, Result};
use casewright_generators::{Cases, Explorer};
use casewright_problem::lock;
use casewright_problem::names::{InnerPath, Name, TestName};
use casewright_problem::suite;
use casewright_problem::{AddedTest, Additions, Group, HARDENED, Origin, Problem, TestKind};
use casewright_run::digest::{Digest, key};
use casewright_run::files;
use serde::Serialize;
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

/// So many digits of a digest go into a name or a seal.
const DIGITS: usize = 8;

/// What `harden --undo` has removed.
#[derive(Debug, Serialize)]
pub struct Undone {
    pub tests: Vec<TestName>,
    pub questions: usize,
}

fn short(digest: Digest) -> String {
    digest.to_string()[..DIGITS].into()
}

/// Covers an input, and all that the description of its kind of test may say of the format's bounds.
pub(crate) fn seal(
    problem: &Problem,
    group: Option<&Group>,
    kind: TestKind,
    input: &[u8],
) -> String {
    let mut facts = Vec::new();
    let speaks_of_bounds = !matches!(
        kind,
        TestKind::Random | TestKind::Tight | TestKind::Mutant | TestKind::WrongSolution
    );
    if speaks_of_bounds
        && let Some(format) = problem.format_of(group)
        && let Ok(coverage) = format.validate(input)
    {
        for variable in format.variables() {
            let reach = coverage.reach(variable.slot);
            let ends = [reach.low, reach.high, reach.total];
            facts.push(format!("{} {ends:?}", variable.name));
        }
        if kind == TestKind::Small
            && let Ok(record) = format.record(input)
        {
            facts.extend(Explorer::new(format, Cases::stated(format)).traits(&record));
        }
    }
    short(key!(input, Digest::of_parts(facts)))
}

impl Saver<'_> {
    /// Adds a solved input to its own group. `None` if it is in doubt.
    pub(crate) fn add_for_harden(
        &mut self,
        test: &Candidate,
        kind: TestKind,
        stem: &str,
        about: &str,
    ) -> Result<Option<TestName>> {
        let stem = format!("{}-{}", Name::like(stem), short(Digest::of(&test.input)));
        let Some(Unlisted { entry, about }) = self.write(test, &stem, about)? else {
            return Ok(None);
        };
        let mut problem = self.context.jury.problem.reload()?;
        let seal = seal(
            &problem,
            problem.group(&entry.name.group),
            kind,
            &test.input,
        );
        problem.additions.tests.push(AddedTest {
            name: entry.name.clone(),
            kind,
            origin: entry.origin.clone(),
            about,
            seal,
        });
        self.lock.write_additions(problem.additions)?;
        self.enter(entry).map(Some)
    }

    pub(crate) fn withdraw(&mut self, name: &TestName) -> Result<()> {
        let problem = self.context.jury.problem.reload()?;
        self.entries.retain(|entry| entry.name != *name);
        self.lock.remove_tests(&problem, &[name])
    }

    /// As [`Self::questions`], and lists the new ones as `harden`'s.
    pub(crate) fn ask_for_harden(mut self, deadline: Deadline) -> Result<Vec<Question>> {
        let asked = self.write_questions(deadline)?;
        let problem = self.context.jury.problem;
        let mut additions = problem.reload()?.additions;
        let listed = additions.questions.clone();
        additions.questions.extend(asked);
        additions.questions.retain(|file| problem.folder.has(file));
        if additions.questions != listed {
            self.lock.write_additions(additions)?;
        }
        questions::open(problem, &self.lock.folder)
    }
}

impl FolderLock {
    /// Removes all that `harden` has added.
    pub fn undo(&self, problem: &Problem) -> Result<Undone> {
        let Additions {
            tests, questions, ..
        } = &problem.additions;
        let mut removed = 0;
        for file in questions {
            removed += usize::from(self.remove_input(problem, file, questions::REASON)?);
        }
        let names = Vec::from_iter(tests.iter().map(|test| &test.name));
        self.remove_tests(problem, &names)?;
        self.write_additions(Additions::default())?;
        Ok(Undone {
            tests: names.into_iter().cloned().collect(),
            questions: removed,
        })
    }

    /// Takes added tests out of the list, then out of the lock, and then removes their files.
    pub(crate) fn remove_tests(&self, problem: &Problem, names: &[&TestName]) -> Result<()> {
        let lock = problem
            .folder
            .has(lock::FILE_NAME)
            .then(|| suite::own_lock(problem));
        let lock = lock.transpose()?;
        let mut additions = problem.additions.clone();
        let is_named = |test: &mut AddedTest| names.contains(&&test.name);
        let removed: Vec<_> = additions.tests.extract_if(.., is_named).collect();
        self.write_additions(additions)?;
        if let Some(mut lock) = lock {
            lock.tests.retain(|entry| !names.contains(&&entry.name));
            match lock.tests.is_empty() {
                true => remove_if_there(&self.folder.join(lock::FILE_NAME))?,
                false => drop(suite::record(problem, &lock)?),
            }
        }
        for test in removed {
            if let Origin::File(file) = &test.origin {
                self.remove_input(problem, file, "ans")?;
            }
        }
        Ok(())
    }

    fn write_additions(&self, additions: Additions) -> Result<()> {
        let path = self.folder.join(HARDENED);
        match additions.is_empty() {
            true => remove_if_there(&path),
            false => files::write_atomically(&path, additions.text()?.as_bytes()),
        }
    }

    /// Removes an input and the file beside it, and says whether it did. An input that a person has
    /// edited, or has listed in the manifest, is theirs and stays.
    fn remove_input(&self, problem: &Problem, file: &InnerPath, beside: &str) -> Result<bool> {
        let origin = Origin::File(file.clone());
        let mut users = problem.tests.iter().filter(|test| test.origin == origin);
        let is_adopted = users.any(|test| problem.added_test(&test.name).is_none())
            || problem.invalid.contains(file);
        let is_as_written = |input: Vec<u8>| file.contains(&short(Digest::of(&input)));
        if is_adopted || !problem.read(file).is_ok_and(is_as_written) {
            return Ok(false);
        }
        let path = self.folder.join(&**file);
        remove_if_there(&path)?;
        remove_if_there(&path.with_extension(beside))?;
        for folder in path.ancestors().skip(1).take_while(|it| *it != self.folder) {
            // Only an empty folder goes.
            let _ = fs::remove_dir(folder);
        }
        Ok(true)
    }
}

fn remove_if_there(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        removed => removed.with_context(|| format!("cannot remove {}", path.display())),
    }
}
