//! The types of task, behind one interface: a solution and a test give an outcome.
//!
//! Nothing above this module knows which type it runs. Graders are a matter of compiling alone.

mod batch;
mod interactive;
pub mod needs;
mod outcome;
mod output_only;
mod passes;
mod reference;

pub use outcome::{Attempt, Outcome};
pub(crate) use output_only::Outputs;
pub use reference::Reference;

use crate::jury::JuryResult;
use crate::jury::{Check, Jury};
use crate::problem::Group;
use casewright_run::Error;
use casewright_run::cache::Files;
use casewright_run::process::Limits;
use casewright_run::program::{Build, Compiled, Program, Runtime, Source};

static NO_NOTES: Files = Files::new();

/// A test, as a solution meets it.
#[derive(Clone, Copy)]
pub struct Case<'a> {
    input: &'a [u8],
    /// `None` while the reference solution is making it.
    answer: Option<&'a [u8]>,
    group: Option<&'a Group>,
    recorded: bool,
    /// What the jury has kept from the pass before.
    notes: &'a Files,
}

impl<'a> Case<'a> {
    pub fn new(input: &'a [u8], answer: &'a [u8]) -> Self {
        Self {
            answer: Some(answer),
            ..Self::unanswered(input)
        }
    }

    fn unanswered(input: &'a [u8]) -> Self {
        Self {
            input,
            answer: None,
            group: None,
            recorded: false,
            notes: &NO_NOTES,
        }
    }

    /// A group may give the checker arguments, and says what a test's points are.
    pub fn in_group(self, group: Option<&'a Group>) -> Self {
        Self { group, ..self }
    }

    /// Asks for [`Attempt::dialogue`], which makes an interaction slower.
    pub fn recorded(self) -> Self {
        Self {
            recorded: true,
            ..self
        }
    }
}

trait Task {
    /// Runs a solution on a test, and judges what it does.
    fn attempt(&self, solution: &Program, case: Case<'_>, limits: &Limits) -> JuryResult<Attempt>;
}

/// Runs a solution on a test, in the way of the problem's type.
pub fn attempt(
    jury: &Jury<'_>,
    solution: &Program,
    case: Case<'_>,
    limits: &Limits,
) -> JuryResult<Attempt> {
    let one_pass: &dyn Task = match &jury.problem.task.interactor {
        Some(interactor) => &interactive::Interactive { jury, interactor },
        None => &batch::Batch { jury },
    };
    passes::Passes { jury, one_pass }.attempt(solution, case, limits)
}

/// Runs a solution on an input that has no answer. Any output passes, except in a dialogue, which
/// the jury judges as it goes.
pub fn measure(
    jury: &Jury<'_>,
    solution: &Program,
    input: &[u8],
    group: Option<&Group>,
    limits: &Limits,
) -> JuryResult<Attempt> {
    if jury.problem.task.has_dialogue() {
        let case = Case::unanswered(input).in_group(group);
        return attempt(jury, solution, case, limits);
    }
    let batch::Written { run, output, trace } =
        batch::Batch { jury }.run(solution, input, limits)?;
    let clean = || Attempt::checked(Check::accepted(), Some(&run));
    Ok(Attempt {
        output: output.unwrap_or_default(),
        trace,
        ..Attempt::of_bad_ending(&run).unwrap_or_else(clean)
    })
}

/// Compiles a solution, with the grader if there is one.
pub fn compile(jury: &Jury<'_>, source: &Source, build: Build) -> Compiled {
    compile_with(jury, source, build, Runtime::Nothing)
}

/// [`compile`], for a program that only a search runs.
pub fn compile_with(jury: &Jury<'_>, source: &Source, build: Build, runtime: Runtime) -> Compiled {
    let problem = jury.problem;
    for folder in problem
        .folder
        .on_disk()
        .into_iter()
        .chain([&*jury.env.cache.root])
    {
        jury.env.ensure_private(folder)?;
    }
    let (whole, limits) = (problem.with_grader(source)?, problem.limits(""));
    let compiled = (jury.env).compile_with(&whole, &problem.languages, build, &limits, runtime);
    compiled.map_err(|error| match error {
        Error::Tool(error) => {
            Error::Tool(error.context(format!("cannot compile {}", source.label)))
        }
        fault => fault,
    })
}
