//! The types of task, behind one interface: a solution and a test give an outcome.
//!
//! Nothing above this module knows which type it runs. Graders are a matter of compiling alone.

mod batch;
mod communication;
mod interactive;
pub mod needs;
mod outcome;
mod output_only;
mod passes;
mod reference;

pub use crate::jury::Case;
pub use outcome::{Attempt, Outcome};
pub(crate) use output_only::Outputs;
pub use reference::Reference;

use crate::jury::{Jury, JuryResult};
use casewright_run::Error;
use casewright_run::process::Limits;
use casewright_run::program::{Build, Compiled, Program, Runtime, Source};

/// Runs a solution on a test, in the way of the problem's type, and judges what it does.
///
/// Any output passes on a case that has no answer, except in a dialogue, which the jury judges as it goes.
pub fn attempt(
    jury: &Jury<'_>,
    solution: &Program,
    case: Case<'_>,
    limits: &Limits,
) -> JuryResult<Attempt> {
    passes::attempt(jury, case, |case| match &jury.problem.task.interactor {
        Some(interactor) => match jury.problem.task.communication {
            Some(spec) => communication::attempt(jury, interactor, spec, solution, case, limits),
            None => interactive::attempt(jury, interactor, solution, case, limits),
        },
        None => batch::attempt(jury, solution, case, limits),
    })
}

/// By bisection, a number of cases from 1 to `known` that fails, given that `known` does.
pub fn fewest_failing<E>(
    mut known: usize,
    fails: impl Fn(usize) -> Result<bool, E>,
) -> Result<usize, E> {
    let mut passing = 0;
    while passing + 1 < known {
        match passing.midpoint(known) {
            middle if fails(middle)? => known = middle,
            middle => passing = middle,
        }
    }
    Ok(known)
}

/// Compiles a solution, with the grader if there is one.
pub fn compile(jury: &Jury<'_>, source: &Source, build: Build) -> Compiled {
    compile_with(jury, source, build, Runtime::Nothing)
}

/// [`compile`], for a program that only a search runs.
pub fn compile_with(jury: &Jury<'_>, source: &Source, build: Build, runtime: Runtime) -> Compiled {
    let problem = jury.problem;
    if let Some(folder) = problem.folder.on_disk() {
        jury.env.ensure_private(folder)?;
    }
    jury.env.ensure_private(&jury.env.cache.root)?;
    let (whole, limits) = (problem.with_grader(source)?, problem.limits(""));
    let compiled = (jury.env).compile_with(&whole, &problem.languages, build, &limits, runtime);
    compiled.map_err(|error| match error {
        Error::Tool(error) => {
            Error::Tool(error.context(format!("cannot compile {}", source.label)))
        }
        fault => fault,
    })
}
