//! The type of a problem's task, as layouts see it, and the types that only some judges have.

use casewright_problem::names::InnerPath;
use casewright_problem::{Problem, ProgramSpec};

/// How a solution is run.
#[derive(Clone, Copy)]
pub(crate) struct Task<'a> {
    pub kind: Kind<'a>,
    /// The most times that a solution runs on one test.
    pub passes: u32,
    /// Graders, and the headers that go with them.
    pub graders: &'a [InnerPath],
}

#[derive(Clone, Copy)]
pub(crate) enum Kind<'a> {
    Batch(NamedFiles<'a>),
    /// With its interactor.
    Interactive(&'a ProgramSpec),
    OutputOnly,
}

/// `None` stands for the standard stream.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct NamedFiles<'a> {
    pub input: Option<&'a str>,
    pub output: Option<&'a str>,
}

impl<'a> Task<'a> {
    pub(crate) fn of(problem: &'a Problem) -> Self {
        let task = &problem.task;
        let kind = match &task.interactor {
            Some(interactor) => Kind::Interactive(interactor),
            None if task.output_only => Kind::OutputOnly,
            None => Kind::Batch(NamedFiles {
                input: task.input_file.as_deref(),
                output: task.output_file.as_deref(),
            }),
        };
        Self {
            kind,
            passes: task.passes,
            graders: &task.graders,
        }
    }

    pub(crate) fn is(self, wanted: TaskType) -> bool {
        match wanted {
            TaskType::Interactive => self.interactor().is_some(),
            TaskType::Passes => self.passes > 1,
            TaskType::Graders => !self.graders.is_empty(),
            TaskType::NamedFiles => self.files() != NamedFiles::default(),
            TaskType::OutputOnly => matches!(self.kind, Kind::OutputOnly),
        }
    }

    pub(crate) fn interactor(self) -> Option<&'a ProgramSpec> {
        match self.kind {
            Kind::Interactive(interactor) => Some(interactor),
            _ => None,
        }
    }

    pub(crate) fn files(self) -> NamedFiles<'a> {
        match self.kind {
            Kind::Batch(files) => files,
            _ => NamedFiles::default(),
        }
    }

    /// Whether a test's input is the jury's secret, so that a sample is shown as a dialogue.
    pub(crate) fn has_dialogue(self) -> bool {
        self.is(TaskType::Interactive) || self.is(TaskType::Passes)
    }
}

/// What a task may ask of a judge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TaskType {
    Interactive,
    Passes,
    Graders,
    NamedFiles,
    OutputOnly,
}

impl TaskType {
    pub(crate) const ALL: [Self; 5] = [
        Self::Interactive,
        Self::Passes,
        Self::Graders,
        Self::NamedFiles,
        Self::OutputOnly,
    ];

    pub(crate) fn in_words(self) -> &'static str {
        match self {
            Self::Interactive => "an interactive problem",
            Self::Passes => "several passes",
            Self::Graders => "graders",
            Self::NamedFiles => "named input and output files",
            Self::OutputOnly => "an output-only problem",
        }
    }
}
