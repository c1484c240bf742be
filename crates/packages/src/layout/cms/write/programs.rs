//! Solutions, graders, and the checker or manager.

use super::Rule;
use crate::export::{Package, Portable};
use crate::layout::checker::{self, Convention};
use crate::layout::cms::WRAPPED;
use crate::layout::wrapper::{self, Judge};
use anyhow::Result;
use casewright_problem::{CheckerSpec, Protocol};

/// CMS keeps a single file, so the wrapped folder travels as a tar archive after these lines.
const UNPACK: &str = r#"#!/bin/sh
folder=$(mktemp -d) || exit 1
trap 'rm -rf "$folder"' EXIT
tail -n +6 "$0" | tar -xf - -C "$folder" && "$folder/run" "$@"
exit
"#;

pub(super) fn add_solutions(package: &mut Package<'_>) -> Result<()> {
    for solution in package.solutions() {
        let folder = if solution.is_right() {
            "sol/accepted"
        } else {
            "sol/rejected"
        };
        Portable::solution(package, &solution.program)?.add_to(package, folder);
    }
    Ok(())
}

/// The loader takes `sol/grader.*`, or `sol/stub.*` beside a manager, and the headers there.
pub(super) fn add_graders(package: &mut Package<'_>) -> Result<()> {
    let is_interactive = package.problem.task.interactor.is_some();
    let stem = if is_interactive { "stub" } else { "grader" };
    let (graders, headers) = package.graders()?;
    for grader in graders {
        let path = format!("sol/{stem}{}", grader.ending);
        if package.has(&path) || !grader.modules.is_empty() {
            return Err(package.refusal("a grader of several files", "join them into one"));
        }
        if grader.is_java() && grader.main_file() != format!("{stem}.java") {
            let what = format!("a Java grader whose class is not called `{stem}`");
            return Err(package.refusal(what, "rename it"));
        }
        package.add(path, grader.text);
    }
    package.add_folder("sol", headers);
    Ok(())
}

/// The judge's own comparison minds line breaks, so even plain tokens need a checker.
pub(super) fn add_checker(package: &mut Package<'_>) -> Result<Rule> {
    let problem = package.problem;
    if problem
        .groups
        .iter()
        .any(|group| !group.checker_args.is_empty())
    {
        return Err(package.refusal(
            "`checker_args`",
            "let the checker tell the groups by their inputs",
        ));
    }
    if problem.task.interactor.is_some() {
        package.warn("CMS gives a manager no answer file, so the interactor gets an empty one");
        return wrapped(package, "check/manager");
    }
    let spec = match &problem.checker {
        CheckerSpec::Program(spec) => spec,
        CheckerSpec::BuiltIn(built_in) => {
            return Ok(compiled(
                package,
                checker::built_in(*built_in, Convention::Cms),
                ".cpp",
            ));
        }
    };
    let program = Portable::new(package, spec)?;
    let is_one_file = program.is_c_or_cpp() && program.modules.is_empty() && spec.args.is_empty();
    match spec.protocol {
        Protocol::Cms if is_one_file => Ok(compiled(package, program.text, &program.ending)),
        Protocol::Testlib if is_one_file => Ok(compiled(
            package,
            checker::for_cms(&program.text),
            &program.ending,
        )),
        _ => wrapped(package, "check/checker"),
    }
}

fn compiled(package: &mut Package<'_>, text: String, ending: &str) -> Rule {
    let (source, command) = match ending {
        ".c" => ("check/checker.c", "$(CC) -O2 -static -o $@ $< -lm"),
        _ => (
            "check/checker.cpp",
            "$(CXX) -O2 -std=gnu++20 -static -o $@ $<",
        ),
    };
    package.add(source, text);
    Rule {
        target: "check/checker",
        source: source.into(),
        command: command.into(),
    }
}

fn wrapped(package: &mut Package<'_>, target: &'static str) -> Result<Rule> {
    wrapper::add_judging(package, WRAPPED, Judge::Cms)?;
    package.add(format!("{WRAPPED}.sh"), UNPACK);
    package.warn(format!(
        "{target} is a script: the judge's sandbox needs sh, awk, tar and whatever runs the program"
    ));
    let steps = [
        format!("chmod +x {WRAPPED}/run && sh {WRAPPED}/build"),
        format!("(cat {WRAPPED}.sh && tar -cf - -C {WRAPPED} .) >$@ && chmod +x $@"),
    ];
    Ok(Rule {
        target,
        source: format!("{WRAPPED}/run"),
        command: steps.join("\n\t"),
    })
}
