//! Whom to judge: the problem's own solutions, or what the command line names.

use super::{Entrant, Submission};
use crate::class::{self, Class, Row, Skipped, Unjudged};
use crate::jury::Jury;
use crate::problem::{Problem, Solution};
use crate::task::{self, needs};
use anyhow::{Result, ensure};
use casewright_run::digest::Digest;
use casewright_run::files::shell_word;
use casewright_run::program::{Build, Folder};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// A SOURCE of the command line.
pub enum Operand {
    One(PathBuf),
    Class(Box<Class>),
}

impl Operand {
    /// The problems are as [`Class::open`] takes them.
    pub fn open(
        path: &Path,
        problems: &[(&str, &Problem)],
        options: class::Options,
    ) -> Result<Self> {
        let is_one = |&(_, problem): &(&str, &Problem)| is_one_solution(problem, path);
        if Class::is_at(path) && (options.is_contest || !problems.iter().any(is_one)) {
            return Ok(Self::Class(Box::new(Class::open(path, problems, options)?)));
        }
        ensure!(
            !options.is_contest && options.only.is_none(),
            "{} is no folder or zip of a class, which a contest and --only need",
            path.display()
        );
        Ok(Self::One(path.into()))
    }
}

/// Whether a folder is a declared solution of several files, or holds outputs.
fn is_one_solution(problem: &Problem, path: &Path) -> bool {
    let inner = problem.inner_path(path);
    let is_declared = |it: &Solution| Some(&it.program.source) == inner.as_ref();
    let is_output = |file: &String| needs::folder_of_output(problem, file) == Some("");
    let files = || Folder::Disk(path.into()).list_below("", 2);
    let holds_outputs = || files().iter().any(is_output);
    problem.solutions.iter().any(is_declared) || (needs::takes_outputs(problem) && holds_outputs())
}

pub struct Roster<'a> {
    problem: &'a Problem,
    language: Option<&'a str>,
    pub members: Vec<Member<'a>>,
    classes: Vec<&'a Class>,
}

pub enum Member<'a> {
    Declared(&'a Solution),
    Named(&'a Path),
    Student(Row<'a>),
}

impl<'a> Roster<'a> {
    /// With no operands, the problem's own solutions. `language` overrides the endings of the rest.
    pub fn new(
        problem: &'a Problem,
        operands: &'a [Operand],
        language: Option<&'a str>,
    ) -> Result<Self> {
        let mut members = Vec::new();
        let mut classes = Vec::new();
        if operands.is_empty() {
            ensure!(
                !problem.solutions.is_empty(),
                "{} declares no solutions; name the source to judge",
                problem.name
            );
            members.extend(problem.solutions.iter().map(Member::Declared));
        }
        // A mistyped name should not wait for the suite to be built.
        if let Some(language) = language {
            problem.languages.named(language)?;
        }
        for operand in operands {
            match operand {
                Operand::One(path) => {
                    Entrant::named(problem, path, language)?;
                    members.push(Member::Named(path));
                }
                Operand::Class(class) => {
                    members.extend(class.rows(problem)?.into_iter().map(Member::Student));
                    classes.push(&**class);
                }
            }
        }
        Ok(Self {
            problem,
            language,
            members,
            classes,
        })
    }

    pub fn has_class(&self) -> bool {
        !self.classes.is_empty()
    }

    pub fn skipped(&self) -> Vec<&Skipped> {
        self.classes.iter().flat_map(|it| &it.skipped).collect()
    }

    /// Reads a member's files.
    pub fn entrant(&self, member: &Member<'a>) -> Result<Entrant<'a>, Unjudged> {
        let mut entrant = match member {
            Member::Declared(solution) => return Ok(Entrant::own(self.problem, solution)?),
            Member::Named(path) => Entrant::named(self.problem, path, self.language)?,
            Member::Student(row) => Entrant {
                submission: row.read(self.problem)?,
                declared: None,
                operands: row.operands(),
            },
        };
        if let Submission::Source(source) = &mut entrant.submission
            && let Some(language) = self.language
        {
            source.language = Some(language.into());
            entrant.operands += &format!(" --language {}", shell_word(language));
        }
        Ok(entrant)
    }

    /// Does `work`, and compiles the members that are no students on whatever cores that leaves idle.
    pub fn compiling_beside<T: Send, E: Send>(
        &self,
        positions: &[usize],
        jury: &Jury<'_>,
        build: Build,
        work: impl FnOnce() -> Result<T, E> + Send,
    ) -> Result<T, E> {
        let is_over = AtomicBool::new(false);
        // The work may be compiling the reference.
        let is_reference =
            |it: &Solution| self.problem.reference().is_some_and(|own| ptr::eq(own, it));
        let compile = |&position: &usize| {
            let member = &self.members[position];
            let is_wanted = match member {
                Member::Declared(solution) => !is_reference(solution),
                Member::Named(_) => true,
                Member::Student(_) => false,
            };
            if is_wanted
                && !is_over.load(Relaxed)
                && let Ok(entrant) = self.entrant(member)
                && let Some(source) = entrant.source()
            {
                // Judging asks again, and then reports any failure.
                drop(task::compile(jury, source, build));
            }
        };
        let finish = || {
            let result = work();
            is_over.store(true, Relaxed);
            result
        };
        rayon::join(finish, || {
            positions.par_iter().with_max_len(1).for_each(compile)
        })
        .0
    }

    /// Covers all the sources, and not where they lie.
    pub fn digest(&self) -> Result<Digest> {
        let mut parts = Vec::new();
        for member in self.members.iter().filter(|it| it.student().is_none()) {
            parts.extend(self.entrant(member)?.source().map(|it| it.digest()));
        }
        for class in &self.classes {
            parts.push(class.digest()?);
        }
        Ok(Digest::of_parts(parts))
    }
}

impl Member<'_> {
    /// How the table names it.
    pub fn name(&self) -> String {
        match self {
            Self::Declared(solution) => solution.program.source.to_string(),
            Self::Named(path) => path.display().to_string(),
            Self::Student(row) => row.label().into(),
        }
    }

    pub fn student(&self) -> Option<&str> {
        match self {
            Self::Student(row) => Some(row.student()),
            Self::Declared(_) | Self::Named(_) => None,
        }
    }
}
