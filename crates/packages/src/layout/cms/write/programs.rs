//! Solutions, graders, and the checker or manager.

use super::Rule;
use crate::export::{Package, Portable, Shares, TaskType};
use crate::layout::checker::{self, Convention};
use crate::layout::cms::{ADAPTER, WRAPPED, adapter};
use crate::layout::wrapper::{self, Judge};
use anyhow::Result;
use casewright_problem::{CheckerSpec, ProgramSpec, Protocol};
use regex_lite::{Captures, Regex};

/// CMS keeps a single file, so the wrapped folder travels as a tar archive after these lines.
const UNPACK: &str = r#"#!/bin/sh
folder=$(mktemp -d) || exit 1
trap 'rm -rf "$folder"' EXIT
tail -n +6 "$0" | tar -xf - -C "$folder" && "$folder/run" "$@"
exit
"#;

pub(super) fn add_solutions(package: &mut Package<'_>) -> Result<()> {
    for solution in package.solutions() {
        let is_right = solution.is_right();
        let folder = format!("sol/{}", if is_right { "accepted" } else { "rejected" });
        Portable::solution(package, &solution.program)?.add_to(package, &folder);
    }
    Ok(())
}

/// The loader takes `sol/grader.*`, or `sol/stub.*` beside a manager, and the headers there.
pub(super) fn add_graders(package: &mut Package<'_>) -> Result<()> {
    let is_interactive = package.task.is(TaskType::Interactive);
    let stem = if is_interactive { "stub" } else { "grader" };
    let (graders, headers) = package.graders()?;
    for mut grader in graders {
        let path = format!("sol/{stem}{}", grader.ending);
        if package.has(&path) || !grader.modules.is_empty() {
            return Err(package.refusal("a grader of several files", "join them into one"));
        }
        if grader.is_java() && grader.main_file() != format!("{stem}.java") {
            let what = format!("a Java grader whose class is not called `{stem}`");
            return Err(package.refusal(what, "rename it"));
        }
        if grader.ending == ".py" {
            import_by_task_name(package, &mut grader)?;
        }
        package.add(path, grader.bytes);
    }
    package.add_folder("sol", headers);
    Ok(())
}

/// CMS names a submission after the task, where a Python grader may import it as `solution`.
fn import_by_task_name(package: &Package<'_>, grader: &mut Portable<'_>) -> Result<()> {
    let name = package.problem.name();
    if name.contains(['-', '.']) || name.starts_with(|first: char| first.is_ascii_digit()) {
        let what = format!("a Python grader in a task called {name}, which Python cannot import");
        return Err(package.refusal(what, "give the problem a `name` of letters"));
    }
    let import = Regex::new(r"(?m)^(\s*)(from|import)(\s+)solution\b(\s+as\b)?")?;
    let rename = |found: &Captures<'_>| {
        let alias = match found.get(4) {
            Some(given) => given.as_str(),
            None if &found[2] == "import" => " as solution",
            None => "",
        };
        format!("{}{} {name}{alias}", &found[1], &found[2])
    };
    let text = grader.text().into_owned();
    if import.is_match(&text) {
        grader.bytes = import.replace_all(&text, rename).into_owned().into_bytes();
    }
    Ok(())
}

/// The judge's own comparison minds line breaks, so even plain tokens need a checker.
pub(super) fn add_checker(package: &mut Package<'_>) -> Result<Rule> {
    package.refuse_checker_args()?;
    if package.shares == Shares::Points {
        let what = "the points in score.txt, since a program is not told the worth of a test";
        return Err(package.refusal(what, "write a share to score_multiplier.txt"));
    }
    if let Some(interactor) = &package.task.interactor {
        return manager(package, interactor);
    }
    let program = match &package.problem.checker {
        CheckerSpec::BuiltIn(built_in) => {
            Portable::written(package, checker::built_in(*built_in, Convention::Cms))?
        }
        CheckerSpec::Program(spec) => {
            let mut program = Portable::new(package, spec)?;
            if !is_one_file(&program, spec) || spec.protocol == Protocol::Kattis {
                return wrapped(package);
            }
            if spec.protocol == Protocol::Testlib {
                program.append(checker::CMS_ADAPTER);
            }
            program
        }
    };
    Ok(compiled(package, program, "checker", "check/checker"))
}

fn is_one_file(program: &Portable<'_>, spec: &ProgramSpec) -> bool {
    program.is_c_or_cpp() && program.modules.is_empty() && spec.args.is_empty()
}

/// CMS gives a manager one process and no answer file.
fn manager(package: &mut Package<'_>, spec: &ProgramSpec) -> Result<Rule> {
    let remedy = match spec.protocol {
        Protocol::Cms => "make it one",
        _ => "use kattis or domjudge",
    };
    let may_read_answers = spec.protocol != Protocol::Cms && package.has_answers();
    if may_read_answers || matches!(package.problem.checker, CheckerSpec::Program(_)) {
        return Err(package.refusal("an interactor with answers or with a checker", remedy));
    }
    let program = Portable::new(package, spec)?;
    if !is_one_file(&program, spec) {
        let what = "an interactor that is not one file of C or C++ without arguments";
        return Err(package.refusal(what, remedy));
    }
    if spec.protocol == Protocol::Cms {
        return Ok(compiled(package, program, "manager", "check/manager"));
    }
    package.add(ADAPTER, adapter(spec.protocol));
    let mut rule = compiled(package, program, "interactor", "check/manager");
    rule.command += &format!(" -Wl,--wrap=main {ADAPTER}");
    Ok(rule)
}

fn compiled(
    package: &mut Package<'_>,
    program: Portable<'_>,
    stem: &str,
    target: &'static str,
) -> Rule {
    let (ending, command) = match &*program.ending {
        ".c" => ("c", "$(CC) -O2 -static -o $@ $< -lm"),
        _ => ("cpp", "$(CXX) -O2 -std=gnu++20 -static -o $@ $<"),
    };
    let source = format!("check/{stem}.{ending}");
    package.add(&source, program.bytes);
    Rule {
        target,
        source,
        command: command.into(),
    }
}

fn wrapped(package: &mut Package<'_>) -> Result<Rule> {
    wrapper::add_judging(package, WRAPPED, Judge::Cms)?;
    package.add(format!("{WRAPPED}.sh"), UNPACK);
    package.warn(
        "check/checker is a script: the judge's sandbox needs sh, awk, tar and whatever runs the program",
    );
    let steps = [
        format!("chmod +x {WRAPPED}/run && sh {WRAPPED}/build"),
        format!("(cat {WRAPPED}.sh && tar -cf - -C {WRAPPED} .) >$@ && chmod +x $@"),
    ];
    Ok(Rule {
        target: "check/checker",
        source: format!("{WRAPPED}/run"),
        command: steps.join("\n\t"),
    })
}
