//! A small working problem of each type.

use casewright_run::cache::Files;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum TaskType {
    /// One input, one output
    #[default]
    Batch,
    /// Solutions talk to an interactor
    Interactive,
    /// The checker gives partial scores
    Scored,
    /// Solutions run twice
    #[value(alias = "multi-pass")]
    TwoPass,
    /// Solutions are functions that a grader calls
    Grader,
    /// Solutions use named files
    #[value(alias = "named-files")]
    Files,
    /// Solutions are folders of outputs
    OutputOnly,
}

macro_rules! files {
    ($folder:literal: $($name:literal),+) => {
        Files::from([$(($name.into(), include_bytes!(concat!($folder, "/", $name)).into())),+])
    };
}

impl TaskType {
    pub(super) fn starter(self) -> Files {
        let mut files = self.own_files();
        // Those with no format of their own are variations on the sum.
        if !files.contains_key("input.format") {
            files.extend(files!("starter": "input.format", "tests/sample.in"));
        }
        files
    }

    fn own_files(self) -> Files {
        match self {
            Self::Batch => files!("starter": "problem.toml", "statement.en.md",
                "solutions/reference.cpp", "solutions/overflow.cpp"),
            Self::Interactive => files!("types/interactive": "input.format", "interactor.py",
                "problem.toml", "solutions/one-by-one.cpp", "solutions/reference.cpp",
                "statement.en.md", "tests/sample.in"),
            Self::Scored => files!("types/scored": "checker.py", "problem.toml",
                "solutions/overflow.cpp", "solutions/reference.cpp",
                "statement.en.md"),
            Self::TwoPass => files!("types/two-pass": "checker.py", "input.format", "problem.toml",
                "solutions/eight-bits.cpp", "solutions/reference.cpp",
                "statement.en.md", "tests/sample.in"),
            Self::Grader => files!("types/grader": "graders/Grader.java", "graders/grader.cpp",
                "graders/grader.py", "graders/sum.h", "problem.toml",
                "solutions/overflow.cpp", "solutions/reference.cpp",
                "statement.en.md"),
            Self::Files => files!("types/files": "problem.toml", "solutions/reference.cpp",
                "solutions/standard-streams.cpp", "statement.en.md"),
            Self::OutputOnly => files!("types/output-only": "input.format", "problem.toml",
                "solutions/half/1.out", "solutions/right/1.out",
                "solutions/right/2.out", "statement.en.md", "tests/1.ans",
                "tests/1.in", "tests/2.ans", "tests/2.in"),
        }
    }
}
