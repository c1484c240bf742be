//! Input validators and the output validator.

use super::Dialect;
use crate::export::package::Package;
use crate::export::portable::Portable;
use crate::export::{checker, validator};
use crate::problem::{CheckerSpec, Problem};
use anyhow::Result;
use casewright_validators::Checker as Comparison;

/// The flags under which the judge's own checker means the same as the problem's, if there are any. Its tolerance
/// would cover integers too, and its exact mode would demand the final newline.
pub(super) fn default_checker_flags(problem: &Problem) -> Option<&'static str> {
    match problem.checker {
        CheckerSpec::BuiltIn(Comparison::Tokens | Comparison::Cases) => Some("case_sensitive"),
        CheckerSpec::BuiltIn(Comparison::CaseBlind) => Some(""),
        _ => None,
    }
}

/// The packed checker ignores these, but they tell BAPCtools which changes to an answer it should not try.
pub(super) fn strictness(problem: &Problem) -> &'static [&'static str] {
    match problem.checker {
        CheckerSpec::BuiltIn(Comparison::CaseBlind) => &[],
        CheckerSpec::BuiltIn(Comparison::Exact) | CheckerSpec::Program(_) => {
            &["case_sensitive", "space_change_sensitive"]
        }
        CheckerSpec::BuiltIn(_) => &["case_sensitive"],
    }
}

pub(super) fn add(package: &mut Package<'_>, dialect: Dialect) -> Result<()> {
    let problem = package.problem;
    if let Some(source) = validator::source(problem, validator::Convention::Kattis) {
        package.add("input_validators/format.cpp", source);
    }
    if let Some(validator) = problem.validators.first() {
        let program = Portable::new(package, &validator.source)?;
        add_wrapped(
            package,
            "input_validators/program",
            &program,
            validator_script(problem, &program)?,
        )?;
    }
    let folder = if dialect == Dialect::Of2025 {
        "output_validator"
    } else {
        "output_validators/checker"
    };
    match &problem.checker {
        // BAPCtools wants a program of the package to look at the answers, so 2025-09 always gets one.
        _ if dialect != Dialect::Of2025 && default_checker_flags(problem).is_some() => {}
        CheckerSpec::BuiltIn(comparison) => {
            package.add(
                format!("{folder}/checker.cpp"),
                checker::built_in(*comparison, checker::Convention::Kattis),
            );
        }
        CheckerSpec::Program(crate::problem::ProgramSpec { source: path, .. }) => {
            let program = Portable::new(package, path)?;
            if dialect == Dialect::Domjudge && program.modules.keys().any(|name| name.contains('/'))
            {
                package.warn(format!(
                    "DOMjudge puts all the files of {path} in one folder, which breaks its imports"
                ));
            }
            add_wrapped(package, folder, &program, checker::kattis_script(&program)?)?;
        }
    }
    Ok(())
}

/// A folder with `build` and `run` scripts, which lets a program keep its language and its own convention.
fn add_wrapped(
    package: &mut Package<'_>,
    folder: &str,
    program: &Portable<'_>,
    run: String,
) -> Result<()> {
    program
        .files()
        .into_iter()
        .for_each(|(name, bytes)| package.add(format!("{folder}/{name}"), bytes));
    let build = format!(
        "#!/bin/sh\ncd \"$(dirname \"$0\")\" || exit 1\nhere=$PWD\n{}\n",
        program.compile_command()?
    );
    package.add_script(format!("{folder}/build"), build);
    package.add_script(format!("{folder}/run"), run);
    Ok(())
}

fn validator_script(problem: &Problem, program: &Portable<'_>) -> Result<String> {
    let subtasks = problem.groups.iter().filter(|group| group.points.is_some());
    let kept: String = subtasks
        .map(|group| format!("  '--group {}') ;;\n", group.name))
        .collect();
    Ok(format!(
        r#"#!/bin/sh
# run [--group NAME] < INPUT, for a validator that knows only subtasks and accepts with exit code 0 or 42.
here=$(dirname "$0")
case "$*" in
{kept}  *) set -- ;;
esac
{} "$@"
case $? in
  0 | 42) exit 42 ;;
  *) exit 43 ;;
esac
"#,
        program.run_command()?
    ))
}
