//! A task for the `italy_yaml` loader of CMS. The loader wants a PDF and a compiled checker, which `make` builds.

use super::checker::{self, Convention};
use super::escape::{self, yaml};
use super::losses::Part;
use super::markup::{self, Headings};
use super::package::Package;
use super::portable::Portable;
use crate::problem::{CheckerSpec, Points};
use crate::statement::{Samples, Statement};
use anyhow::Result;

pub(super) fn fill(package: &mut Package<'_>) -> Result<()> {
    let problem = package.problem;
    package.root = format!("{}/", problem.name());
    let subtasks = subtasks(package);
    let tests: Vec<usize> = subtasks
        .iter()
        .flat_map(|(_, tests)| tests)
        .copied()
        .collect();
    for (number, &test) in tests.iter().enumerate() {
        package.add_test(
            test,
            format!("input/input{number}.txt"),
            format!("output/output{number}.txt"),
        );
    }
    let samples: Vec<_> = (0..package.suite.len())
        .filter(|&test| package.is_sample(test))
        .collect();
    for (number, test) in samples.into_iter().enumerate() {
        package.add_test(
            test,
            format!("att/input{number}.txt"),
            format!("att/output{number}.txt"),
        );
    }
    for solution in &problem.solutions {
        let folder = if solution.is_right() {
            "sol/accepted"
        } else {
            "sol/rejected"
        };
        Portable::new(package, &solution.program.source)?.add_to(package, folder);
    }
    let statements = markup::statements(package, Samples::From(package.jury, package.suite))?;
    let mut rules = vec![add_statements(package, &statements)?];
    rules.extend(add_checker(package)?);
    add_makefile(package, &rules);

    let scores: Vec<_> = subtasks
        .iter()
        .map(|(points, tests)| format!("[{points}, {}]", tests.len()))
        .collect();
    let lines = [
        format!("name: {}", yaml(problem.name())),
        format!("title: {}", yaml(&statements[0].title)),
        format!("primary_language: {}", yaml(&statements[0].language)),
        format!("time_limit: {:?}", problem.stated_limits.time),
        format!(
            "memory_limit: {}",
            package.whole_megabytes("memory", problem.stated_limits.memory)
        ),
        "infile: \"\"\noutfile: \"\"\ntoken_mode: disabled\npublic_testcases: all".into(),
        format!("n_input: {}", tests.len()),
        format!(
            "score_mode: max_subtask\nscore_type: GroupMin\nscore_type_parameters: [{}]",
            scores.join(", ")
        ),
    ];
    package.add("task.yaml", lines.join("\n") + "\n");
    package.has_no_place_for(&[
        Part::Groups,
        Part::TestNotes,
        Part::TimeFactors,
        Part::OutputLimit,
        Part::Verdicts,
        Part::Validator,
        Part::InvalidInputs,
        Part::Credits,
    ]);
    Ok(())
}

/// The points and tests of each. A problem without points is one subtask of 100.
fn subtasks(package: &Package<'_>) -> Vec<(Points, Vec<usize>)> {
    if !package.problem.is_scored() {
        return vec![(Points(100.0), (0..package.suite.len()).collect())];
    }
    let groups = package.problem.groups.iter();
    groups
        .map(|group| {
            (
                group.points.unwrap_or_default(),
                package.tests_with_dependencies(group),
            )
        })
        .collect()
}

/// A file that `make` builds.
struct Rule {
    target: &'static str,
    source: String,
    command: &'static str,
}

/// One document with every language, since the loader is sure to read only one.
fn add_statements(package: &mut Package<'_>, statements: &[Statement]) -> Result<Rule> {
    let mut tex = String::from(
        "\\documentclass{article}\n\\usepackage{fontspec,amsmath,amssymb,graphicx,parskip}\n",
    );
    if statements
        .iter()
        .any(|statement| statement.language == "ko")
    {
        tex += "\\usepackage{kotex}\n";
    }
    tex += "\\begin{document}\n";
    for statement in statements {
        let (title, body) = (
            escape::tex(&statement.title),
            markup::tex(&statement.markdown, Headings::Sections),
        );
        tex += &format!("\\part*{{{title}}}\n\n{body}\\clearpage\n");
        markup::add_pictures(package, statement, "statement")?;
    }
    let source = String::from("statement/statement.tex");
    package.add(&source, tex + "\\end{document}\n");
    let command = "cd statement && lualatex -interaction=nonstopmode -halt-on-error statement.tex";
    Ok(Rule {
        target: "statement/statement.pdf",
        source,
        command,
    })
}

/// The judge's own comparison minds line breaks, so even plain tokens need a checker.
fn add_checker(package: &mut Package<'_>) -> Result<Option<Rule>> {
    let (text, is_c) = match &package.problem.checker {
        CheckerSpec::BuiltIn(comparison) => {
            (checker::built_in(*comparison, Convention::Cms), false)
        }
        CheckerSpec::Program(crate::problem::ProgramSpec { source: path, .. }) => {
            let program = Portable::new(package, path)?;
            if !program.is_c_or_cpp() {
                package.add_script("check/checker", checker::cms_script(&program)?);
                let language = &program.language.name;
                package.warn(format!(
                    "check/checker is a script: the judge's sandbox needs a shell and {language}"
                ));
                return Ok(None);
            }
            (checker::cms_source(&program), program.language.name == "c")
        }
    };
    let (source, command) = match is_c {
        true => ("check/checker.c", "$(CC) -O2 -static -o $@ $< -lm"),
        false => (
            "check/checker.cpp",
            "$(CXX) -O2 -std=gnu++20 -static -o $@ $<",
        ),
    };
    package.add(source, text);
    Ok(Some(Rule {
        target: "check/checker",
        source: source.into(),
        command,
    }))
}

fn add_makefile(package: &mut Package<'_>, rules: &[Rule]) {
    let targets: Vec<_> = rules.iter().rev().map(|rule| rule.target).collect();
    let recipes = rules.iter().map(
        |Rule {
             target,
             source,
             command,
         }| format!("\n{target}: {source}\n\t{command}\n"),
    );
    package.add(
        "Makefile",
        format!(
            "all: {}\n{}",
            targets.join(" "),
            recipes.collect::<String>()
        ),
    );
    package.warn(format!(
        "run `make` in the task's folder before importing it, to build {}",
        targets.join(" and ")
    ));
}
