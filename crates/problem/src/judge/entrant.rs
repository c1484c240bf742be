//! What is handed in to be judged.

use crate::jury::Jury;
use crate::problem::{Problem, Solution};
use crate::task::{self, Outputs, needs};
use anyhow::Result;
use casewright_run::files::shell_word;
use casewright_run::program::{Build, Folder, MissingTool, Program, Source};
use std::path::Path;

pub enum Submission {
    Source(Source),
    Outputs(Outputs),
}

/// A submission, and what is expected of it if it is one of the problem's own.
pub struct Entrant<'a> {
    pub submission: Submission,
    pub declared: Option<&'a Solution>,
    /// The words that name it in a command, quoted for a shell.
    pub operands: String,
}

impl<'a> Entrant<'a> {
    /// All the problem's own solutions.
    pub fn declared(jury: &Jury<'a>) -> Result<Vec<Self>> {
        let solutions = jury.problem.solutions.iter();
        solutions.map(|it| Self::own(jury.problem, it)).collect()
    }

    pub fn own(problem: &Problem, solution: &'a Solution) -> Result<Self> {
        let (program, folder) = (&solution.program, &problem.folder);
        let submission = if folder.has_folder(&program.main) {
            Submission::Outputs(Outputs {
                label: folder.show(&program.source),
                folder: folder.clone(),
                below: program.source.to_string(),
            })
        } else {
            Submission::Source(problem.source_of(program)?)
        };
        Ok(Self {
            operands: shell_word(&folder.show(&program.source)),
            submission,
            declared: Some(solution),
        })
    }

    /// A path of the command line. `language` overrides its ending.
    pub fn named(problem: &Problem, path: &Path, language: Option<&str>) -> Result<Self> {
        let submission = if needs::takes_outputs(problem) && path.is_dir() {
            Submission::Outputs(Outputs {
                label: path.display().to_string(),
                folder: Folder::Disk(path.into()),
                below: String::new(),
            })
        } else {
            let mut source = problem.source(path)?;
            source.language = language.map(String::from).or(source.language);
            source.language(&problem.languages)?;
            Submission::Source(source)
        };
        Ok(Self {
            operands: shell_word(&path.to_string_lossy()),
            submission,
            declared: None,
        })
    }

    /// `None` for a folder of outputs.
    pub fn source(&self) -> Option<&Source> {
        match &self.submission {
            Submission::Source(source) => Some(source),
            Submission::Outputs(_) => None,
        }
    }

    /// Its ordinary build. `None` for a folder of outputs, and for a source that does not compile.
    pub fn program(&self, jury: &Jury<'_>) -> Result<Option<Program>> {
        let Some(source) = self.source() else {
            return Ok(None);
        };
        match task::compile(jury, source, Build::Fast) {
            Ok(program) => Ok(Some(program)),
            Err(error) => error.into_fault().map(|_| None),
        }
    }

    /// How a command names it.
    pub fn label(&self) -> &str {
        match &self.submission {
            Submission::Source(source) => &source.label,
            Submission::Outputs(outputs) => &outputs.label,
        }
    }

    /// How the problem names it, if it does.
    pub fn name(&self) -> &str {
        self.declared.map_or(self.label(), |it| &it.program.source)
    }

    /// The compiler or interpreter that this machine lacks for it.
    pub fn missing_tool(&self, jury: &Jury<'_>) -> Option<MissingTool> {
        let language = self.source()?.language(&jury.problem.languages).ok()?;
        jury.env.missing_tool(language)
    }

    /// Whether this machine has its compiler. If not, a warning says so.
    pub fn can_run(&self, jury: &Jury<'_>) -> bool {
        let lack = self.missing_tool(jury);
        if let Some(lack) = &lack {
            let warning = format!("{} is left out: {lack}", self.label());
            jury.env.progress.warn(&warning);
        }
        lack.is_none()
    }
}
