//! The ways of running a solution that only some judges have.

use casewright_problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TaskType {
    Interactive,
    Passes,
    Graders,
    NamedFiles,
    OutputOnly,
}

impl TaskType {
    /// Those that a problem uses.
    pub fn of(problem: &Problem) -> impl Iterator<Item = Self> {
        let task = &problem.task;
        let has_files = task.input_file.is_some() || task.output_file.is_some();
        let all = [
            (Self::Interactive, task.interactor.is_some()),
            (Self::Passes, task.passes > 1),
            (Self::Graders, !task.graders.is_empty()),
            (Self::NamedFiles, has_files),
            (Self::OutputOnly, task.output_only),
        ];
        all.into_iter()
            .filter_map(|(kind, used)| used.then_some(kind))
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Interactive => "an interactive problem",
            Self::Passes => "several passes",
            Self::Graders => "graders",
            Self::NamedFiles => "named input and output files",
            Self::OutputOnly => "an output-only problem",
        }
    }
}
