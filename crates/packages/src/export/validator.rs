//! A problem's format and subtasks as a standalone C++ validator.

use casewright_problem::Problem;
use casewright_validators::cpp;

pub use cpp::Convention;

/// `None` if the problem has no format. `--group NAME` adds the constraints of that group.
pub fn source(problem: &Problem, convention: Convention) -> Option<String> {
    let format = problem.format.as_ref()?;
    let constrained = problem
        .groups
        .iter()
        .filter(|group| !group.constraints.is_empty());
    let groups: Vec<_> = constrained
        .filter_map(|group| Some((&*group.name, group.format.as_ref()?)))
        .collect();
    Some(cpp::validator(problem.name(), format, &groups, convention))
}
