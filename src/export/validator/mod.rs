//! Writes a format as a standalone C++ validator that agrees with `validate --strict`.
//!
//! The C++ files beside this one hold all that is the same for every format.

mod expression;
mod identifiers;
mod statements;

use super::escape;
use crate::problem::Problem;
use casewright_validators::Format;
use casewright_validators::tree::{Item, Variable};
use identifiers::Identifiers;
use statements::Function;

/// How the validator reads, and how it gives its verdict.
#[derive(Clone, Copy)]
pub(super) enum Convention {
    /// Exits with 42 or 43.
    Kattis,
    Testlib,
}

/// `None` if the problem has no format. `--group NAME` adds the constraints of that group.
pub(super) fn source(problem: &Problem, convention: Convention) -> Option<String> {
    let format = problem.format.as_ref()?;
    let groups = problem
        .groups
        .iter()
        .filter(|group| !group.constraints.is_empty());
    let groups: Vec<_> = groups
        .filter_map(|group| Some((&*group.name, group.format.as_ref()?)))
        .collect();
    let mut identifiers = Identifiers::new(format);
    let (mut functions, mut dispatch) = (Vec::new(), String::new());
    functions.push(Function::write("check_format", format, &mut identifiers));
    for (group, format) in groups {
        let name = identifiers.fresh(&format!("check_group_{}", group.replace('-', "_")));
        functions.push(Function::write(&name, format, &mut identifiers));
        dispatch += &format!(
            "    if (group == {}) return {name}();\n",
            escape::cpp(group)
        );
    }
    let parameter = if dispatch.is_empty() { "" } else { " group" };
    let mut parts = vec![
        format!(
            "// The input validator of {}, written by casewright from input.format. Its rules are at the end.\n\
             // It needs C++17 and a 64-bit GCC or Clang. `--group NAME` adds the constraints of a group.\n",
            problem.name()
        ),
        match convention {
            Convention::Kattis => include_str!("standalone.cpp").into(),
            Convention::Testlib => include_str!("testlib.cpp").into(),
        },
        include_str!("reading.cpp").into(),
    ];
    parts.extend(
        libraries(format, functions.iter().any(|function| function.has_folds)).map(String::from),
    );
    parts.extend(identifiers.undefine_macros());
    parts.push("namespace rules {\n".into());
    parts.extend(functions.into_iter().map(|function| function.text));
    parts.push(format!(
        "void check_input(const std::string&{parameter}) {{\n{dispatch}    check_format();\n}}\n"
    ));
    parts.push("}  // namespace rules\n".into());
    Some(parts.join("\n"))
}

/// Only what the format uses, to spare the reader the rest.
fn libraries(format: &Format, has_folds: bool) -> impl Iterator<Item = &'static str> {
    let items = format.items();
    let has_graphs = items
        .iter()
        .any(|item| matches!(item, Item::Table(table) if table.graph.is_some()));
    let has_distinct_rows = items
        .iter()
        .any(|item| matches!(item, Item::Table(table) if table.distinct));
    let relates = |variable: &Variable| {
        variable.distinct || variable.order.is_some() || variable.total.is_some()
    };
    let has_lists = has_graphs || has_distinct_rows || format.variables().into_iter().any(relates);
    [
        has_folds.then_some(include_str!("folds.cpp")),
        has_lists.then_some(include_str!("lists.cpp")),
        has_graphs.then_some(include_str!("graphs.cpp")),
    ]
    .into_iter()
    .flatten()
}
