//! Whom `judge` is to judge. A class is only listed here, and read a few at a time.

use anyhow::{Result, ensure};
use casewright_packages::import::{Skipped, Submissions};
use casewright_problem::judge::{Entrant, Submission};
use casewright_problem::{Problem, Solution};
use casewright_run::digest::Digest;
use casewright_run::program::Source;
use std::path::{Path, PathBuf};

pub(super) struct Roster<'a> {
    problem: &'a Problem,
    language: Option<&'a str>,
    pub(super) members: Vec<Member<'a>>,
    classes: Vec<Submissions>,
}

pub(super) enum Member<'a> {
    Declared(&'a Solution),
    Named(&'a Path),
    OfClass { label: String, path: PathBuf },
}

/// Whether a SOURCE stands for many, and is not one solution of several files or outputs.
fn is_class(problem: &Problem, path: &Path) -> bool {
    let inner = problem.inner_path(path);
    let is_declared = |it: &Solution| Some(&it.program.source) == inner.as_ref();
    let holds_outputs = problem.task.output_only && path.is_dir();
    Submissions::are_at(path) && !holds_outputs && !problem.solutions.iter().any(is_declared)
}

impl<'a> Roster<'a> {
    /// With no sources, the problem's own solutions.
    pub(super) fn new(
        problem: &'a Problem,
        sources: &'a [PathBuf],
        language: Option<&'a str>,
    ) -> Result<Self> {
        let (mut members, mut classes) = (Vec::new(), Vec::new());
        if sources.is_empty() {
            ensure!(
                !problem.solutions.is_empty(),
                "{} declares no solutions; name the source to judge",
                problem.name
            );
            members.extend(problem.solutions.iter().map(Member::Declared));
        }
        for path in sources {
            if !is_class(problem, path) {
                // A mistyped name should not wait for the suite to be built.
                Entrant::named(problem, path, language)?;
                members.push(Member::Named(path));
                continue;
            }
            let mut class = Submissions::open(path, &problem.languages)?;
            members.extend(class.files.drain(..).map(|file| Member::OfClass {
                label: file.label,
                path: file.path,
            }));
            classes.push(class);
        }
        Ok(Self {
            problem,
            language,
            members,
            classes,
        })
    }

    pub(super) fn has_class(&self) -> bool {
        !self.classes.is_empty()
    }

    pub(super) fn skipped(&self) -> Vec<&Skipped> {
        self.classes.iter().flat_map(|it| &it.skipped).collect()
    }

    /// How the table names it.
    pub(super) fn name(&self, member: &Member<'a>) -> String {
        match member {
            Member::Declared(solution) => solution.program.source.to_string(),
            Member::Named(path) => path.display().to_string(),
            Member::OfClass { label, .. } => label.clone(),
        }
    }

    pub(super) fn entrant(&self, member: &Member<'a>) -> Result<Entrant<'a>> {
        match member {
            Member::Declared(solution) => Entrant::own(self.problem, solution),
            Member::Named(path) => Entrant::named(self.problem, path, self.language),
            Member::OfClass { label, path } => {
                let mut source = Source::from_path(path)?;
                source.label.clone_from(label);
                source.language = self.language.map(String::from);
                Ok(Entrant {
                    submission: Submission::Source(source),
                    declared: None,
                })
            }
        }
    }

    /// Covers all the sources, and not where they lie.
    pub(super) fn digest(&self) -> Digest {
        let digest = |member| Some(self.entrant(member).ok()?.source()?.digest());
        let digests = self.members.iter().map(digest);
        Digest::of_parts(digests.map(|it| it.unwrap_or(Digest::of(b""))))
    }
}
