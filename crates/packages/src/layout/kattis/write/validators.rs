//! Input validators and the output validator.

use crate::export::{Package, TaskType, validation};
use crate::import::stem;
use crate::layout::checker::{self, Convention};
use crate::layout::kattis::Dialect;
use crate::layout::wrapper::{self, Judge, Role, Wrapped};
use anyhow::Result;
use casewright_problem::names::Name;
use casewright_problem::{CheckerSpec, Group, Problem, ProgramSpec, Protocol};
use casewright_run::files::shell_word;
use casewright_run::program::split;
use casewright_validators::Checker;
use itertools::Itertools;

/// The flags under which the judge's own checker means the same as the problem's, if there are any.
/// Its tolerance would cover integers too, and its exact mode would demand the final newline.
pub(super) fn default_checker_flags(package: &Package<'_>) -> Option<&'static str> {
    match package.problem.checker {
        _ if package.task.is(TaskType::Interactive) => None,
        CheckerSpec::BuiltIn(Checker::Tokens | Checker::Cases) => Some("case_sensitive"),
        CheckerSpec::BuiltIn(Checker::CaseBlind) => Some(""),
        _ => None,
    }
}

/// The packed checker ignores these, but they tell BAPCtools which changes to an answer it should
/// not try.
pub(super) fn strictness(problem: &Problem) -> &'static [&'static str] {
    match problem.checker {
        CheckerSpec::BuiltIn(Checker::CaseBlind) => &[],
        CheckerSpec::BuiltIn(Checker::Exact | Checker::Lines) | CheckerSpec::Program(_) => {
            &["case_sensitive", "space_change_sensitive"]
        }
        CheckerSpec::BuiltIn(_) => &["case_sensitive"],
    }
}

/// Whether input validators get `--group NAME` for its tests.
pub(super) fn is_told_of(group: &Group) -> bool {
    group.points.is_some() || !group.constraints.is_empty() || group.validator_args.is_some()
}

pub(super) fn add(package: &mut Package<'_>, dialect: Dialect) -> Result<()> {
    let problem = package.problem;
    if let Some(source) = validation::source(problem, validation::Convention::Kattis) {
        package.add("input_validators/format.cpp", source);
    } else if problem.validators.is_empty() {
        package.warn("the format demands an input validator; add an input.format or a `validator`");
    }
    for spec in &problem.validators {
        if !spec.groups.is_empty() {
            let groups = spec.groups.iter().join(", ");
            package.warn(format!(
                "{}, which checks only {groups}, is left out",
                spec.source
            ));
        } else if !add_script(package, &spec.main)? {
            add_input_validator(package, spec)?;
        }
    }
    for source in problem.unchecked.keys() {
        add_script(package, source)?;
    }
    let is_interactive = package.task.is(TaskType::Interactive);
    // DOMjudge gives an interactor no arguments.
    if is_interactive && dialect == Dialect::Domjudge {
        package.refuse_checker_args()?;
    }
    let (folder, judge) = match dialect {
        Dialect::Of2025 => ("output_validator", Judge::Kattis2025),
        Dialect::Legacy => ("output_validators/checker", Judge::Kattis),
        Dialect::Domjudge => ("output_validators/checker", Judge::Domjudge),
    };
    match &problem.checker {
        // BAPCtools wants a program of the package to look at the answers, so 2025-09 always gets one.
        _ if dialect != Dialect::Of2025 && default_checker_flags(package).is_some() => {}
        CheckerSpec::BuiltIn(built_in) if !is_interactive => {
            let source = checker::built_in(*built_in, Convention::Kattis);
            package.add(format!("{folder}/checker.cpp"), source);
        }
        _ => wrapper::add_judging(package, folder, judge)?,
    }
    if dialect != Dialect::Domjudge {
        return Ok(());
    }
    // DOMjudge puts all these files in one folder.
    let mut paths = package.paths();
    paths.retain(|path| path.contains(folder));
    if let Some(name) = paths.iter().map(|path| split(path).1).duplicates().next() {
        let what = format!("two files called {name} among those of the checker and interactor");
        return Err(package.refusal(what, "rename one"));
    }
    Ok(())
}

/// Copies a validator in Checktestdata or Viva, which the judge runs itself. Returns whether it is one.
fn add_script(package: &mut Package<'_>, source: &str) -> Result<bool> {
    let ending = [".ctd", ".viva"]
        .into_iter()
        .find(|it| source.ends_with(it));
    let Some(ending) = ending.filter(|_| package.problem.folder.has(source)) else {
        return Ok(false);
    };
    let path = package.vacant("input_validators", &Name::like(stem(source)), ending);
    package.add(path, package.problem.read(source)?);
    Ok(true)
}

/// Its script turns `--group NAME` into whatever the program is told of that group.
fn add_input_validator(package: &mut Package<'_>, spec: &ProgramSpec) -> Result<()> {
    let groups = &package.problem.groups;
    let mut cases = String::new();
    for group in groups {
        let is_subtask = group.points.is_some() && spec.protocol == Protocol::Testlib;
        let usual = is_subtask.then(|| vec!["--group".into(), group.name.to_string()]);
        let stated = group.validator_args.as_ref().map(|it| it.of(spec).to_vec());
        if let Some(words) = stated.or(usual) {
            let words = words.iter().map(|word| shell_word(word)).join(" ");
            cases += &format!("  '--group {}') set -- {words} ;;\n", group.name);
        }
    }
    let validator = Wrapped::new(package, spec, Role::Validator)?;
    // The program does without its script only if it understands `--group NAME` itself.
    let is_plain = spec.protocol == Protocol::Testlib
        && groups.iter().all(|group| group.validator_args.is_none());
    let comment = validator.comment()?;
    let comment = if is_plain { &comment } else { "" };
    let valid = match spec.protocol {
        Protocol::Kattis => "42",
        _ => "0 | 42",
    };
    let call = validator.call("")?;
    let run = format!(
        r#"#!/bin/sh
{comment}# run [--group NAME] < INPUT
top=$(dirname "$0")
case "$*" in
{cases}  *) set -- ;;
esac
{call}
case $? in
  {valid}) exit 42 ;;
  *) exit 43 ;;
esac
"#
    );
    let folder = package.vacant("input_validators", "program", "");
    wrapper::add(package, &folder, &[validator], run)
}
