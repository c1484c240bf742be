//! Writes a task for the `italy_yaml` loader. The loader wants a PDF and a checker of one executable
//! file, which `make` builds.

mod programs;

use crate::export::escape::{self, yaml};
use crate::export::markup::{self, Tex, TexWriter};
use crate::export::{Package, Part};
use anyhow::Result;
use casewright_problem::Scoring;
use casewright_problem::statement::{Samples, Statement};

/// A file that `make` builds.
struct Rule {
    target: &'static str,
    source: String,
    command: String,
}

pub(super) fn write(package: &mut Package<'_>) -> Result<()> {
    package.root = format!("{}/", package.problem.name());
    for test in 0..package.suite.len() {
        let (input, answer) = (
            format!("input/input{test}.txt"),
            format!("output/output{test}.txt"),
        );
        package.add_test(test, input, answer);
    }
    let is_shown = !package.problem.task.has_dialogue();
    for (number, test) in package
        .samples()
        .into_iter()
        .enumerate()
        .filter(|_| is_shown)
    {
        let (input, answer) = (
            format!("att/input{number}.txt"),
            format!("att/output{number}.txt"),
        );
        package.add_test(test, input, answer);
    }
    programs::add_solutions(package)?;
    programs::add_graders(package)?;
    let statements = markup::statements(package, Samples::From(package.jury, package.suite))?;
    let rules = [
        programs::add_checker(package)?,
        add_statements(package, &statements)?,
    ];
    add_makefile(package, &rules);
    add_task_yaml(package, &statements[0]);
    package.has_no_place_for(&[
        Part::Groups,
        Part::TestNotes,
        Part::TimeFactors,
        Part::OutputLimit,
        Part::StackLimit,
        Part::Verdicts,
        Part::Validator,
        Part::InvalidInputs,
        Part::Credits,
    ]);
    Ok(())
}

fn add_task_yaml(package: &mut Package<'_>, statement: &Statement) {
    let (problem, task) = (package.problem, &package.problem.task);
    let memory = package.whole_megabytes("memory", problem.stated_limits.memory);
    let file = |name: &Option<String>| yaml(name.as_deref().unwrap_or_default());
    let mut lines = vec![
        format!("name: {}", yaml(problem.name())),
        format!("title: {}", yaml(&statement.title)),
        format!("primary_language: {}", yaml(&statement.language)),
        format!("time_limit: {:?}", problem.stated_limits.time),
        format!("memory_limit: {memory}"),
        format!("infile: {}", file(&task.input_file)),
        format!("outfile: {}", file(&task.output_file)),
        "token_mode: disabled\npublic_testcases: all".into(),
    ];
    lines.extend(task.output_only.then(|| "output_only: true".into()));
    lines.extend(task.interactor.is_some().then(|| "user_io: std_io".into()));
    lines.push(format!("n_input: {}", package.suite.len()));
    lines.push("score_mode: max_subtask\nscore_type: GroupMin\nscore_type_parameters:".into());
    for (points, tests) in subtasks(package) {
        // Counts would not do: CMS sorts its names for tests as text, so 1000 comes before 101.
        let names: Vec<_> = tests.iter().map(|test| format!("{test:03}")).collect();
        lines.push(format!("  - [{points}, \"({})$\"]", names.join("|")));
    }
    package.add_lines("task.yaml", &lines);
}

/// The points and tests of each. A problem without points is one subtask of 100, a subtask has the
/// tests that it depends on too, and each test of a group that adds up is a subtask.
fn subtasks(package: &Package<'_>) -> Vec<(f64, Vec<usize>)> {
    if !package.problem.is_scored() {
        return vec![(100.0, (0..package.suite.len()).collect())];
    }
    let mut subtasks = Vec::new();
    for group in &package.problem.groups {
        let (needed, own) = (
            package.tests_needed_by(group),
            Vec::from_iter(group.tests.clone()),
        );
        let size = if group.scoring == Scoring::Sum {
            1
        } else {
            own.len().max(1)
        };
        let points = group.points_of_test().unwrap_or(0.0);
        subtasks.extend(
            own.chunks(size)
                .map(|tests| (points, [&needed, tests].concat())),
        );
    }
    subtasks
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
    tex += "\\usepackage[normalem]{ulem}\n\\begin{document}\n";
    for statement in statements {
        let title = escape::tex(&statement.title);
        let body = TexWriter::new(package, statement, Tex::Latex, &["statement"]).whole()?;
        tex += &format!("\\part*{{{title}}}\n\n{body}\\clearpage\n");
    }
    let source = String::from("statement/statement.tex");
    package.add(&source, tex + "\\end{document}\n");
    Ok(Rule {
        target: "statement/statement.pdf",
        source,
        command: "cd statement && lualatex -interaction=nonstopmode -halt-on-error statement.tex"
            .into(),
    })
}

fn add_makefile(package: &mut Package<'_>, rules: &[Rule]) {
    let targets: Vec<_> = rules.iter().map(|rule| rule.target).collect();
    let mut makefile = format!("all: {}\n", targets.join(" "));
    for rule in rules {
        makefile += &format!("\n{}: {}\n\t{}\n", rule.target, rule.source, rule.command);
    }
    package.add("Makefile", makefile);
    let targets = targets.join(" and ");
    package.warn(format!(
        "run `make` in the task's folder before importing it, to build {targets}"
    ));
}
