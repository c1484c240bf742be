//! What other modules have to know about a task, asked without naming its type.

use crate::names::TestName;
use crate::problem::{Problem, Version};
use casewright_run::program::split;

/// Whether a solution's time counts, so that the problem needs a time limit.
pub fn is_timed(problem: &Problem) -> bool {
    !problem.task.output_only
}

/// Whether the outputs may be handed in, in the place of a program.
pub fn takes_outputs(problem: &Problem) -> bool {
    problem.task.output_only
}

/// Whether a solution writes one output for each test, which can be checked or shown on its own.
pub fn has_single_output(problem: &Problem) -> bool {
    !problem.task.has_dialogue()
}

/// Whether all that a solution says on a test can come from one program's standard output.
pub fn speaks_with_one_voice(problem: &Problem) -> bool {
    let communication = problem.task.communication;
    communication.is_none_or(|it| it.processes == 1 && !it.fifos)
}

/// Whether a suite ships the reference's output even where an answer is stored, as version 1 does.
pub fn ships_reference_output(problem: &Problem) -> bool {
    problem.version == Version::One && has_single_output(problem)
}

/// Whether the problem supplies the start of the program, so that a solution has no `main`.
pub fn supplies_main(problem: &Problem) -> bool {
    !problem.task.graders.is_empty()
}

/// Whether the problem compiles a file of this name into every solution.
pub fn supplies_file(problem: &Problem, path: &str) -> bool {
    let mut graders = problem.task.graders.iter();
    graders.any(|grader| split(grader).1 == split(path).1)
}

/// If `path` is where the output of a test would be handed in, the folder that holds the outputs.
pub fn folder_of_output<'a>(problem: &Problem, path: &'a str) -> Option<&'a str> {
    if !takes_outputs(problem) {
        return None;
    }
    let (folder, file) = split(path);
    let (above, group) = split(folder);
    let test = file.strip_suffix(".out")?;
    let names = problem.tests.iter().map(|it| &it.name);
    let namesakes: Vec<&TestName> = names.filter(|name| *name.test == *test).collect();
    if namesakes.iter().any(|name| *name.group == *group) {
        return Some(above);
    }
    namesakes.first().map(|_| folder)
}
