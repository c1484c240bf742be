//! Writes a task for the `italy_yaml` loader. The loader wants a PDF and a checker of one executable
//! file, which `make` builds.

mod programs;

use crate::export::markup::{self, Tex};
use crate::export::{Package, Part, TaskType, escape};
use anyhow::Result;
use casewright_problem::Scoring;
use casewright_problem::statement::{Samples, Statement};
use itertools::Itertools;
use serde_json::json;

/// A file that `make` builds.
struct Rule {
    target: &'static str,
    source: String,
    command: String,
}

pub(in crate::layout) fn write(package: &mut Package<'_>) -> Result<()> {
    package.root = format!("{}/", package.problem.name());
    for test in 0..package.suite.len() {
        let (input, answer) = super::test_files(test);
        package.add_test(test, input, answer);
    }
    // The input of a dialogue is the jury's secret.
    if !package.task.has_dialogue() {
        for (number, test) in package.samples().into_iter().enumerate() {
            let input = format!("att/input{number}.txt");
            package.add_test(test, input, format!("att/output{number}.txt"));
        }
    }
    programs::add_solutions(package)?;
    programs::add_graders(package)?;
    let statements = markup::statements(package, Samples::From(package.jury, package.suite))?;
    let rules = [
        programs::add_checker(package)?,
        add_statements(package, &statements)?,
    ];
    add_makefile(package, &rules);
    add_task_yaml(package, &statements[0])?;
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

fn add_task_yaml(package: &mut Package<'_>, statement: &Statement) -> Result<()> {
    let Package { problem, task, .. } = *package;
    // Each test of a sum is a subtask, which would take the least share of those that it repeats.
    package.refuse_shares_where(|group, _| group.scoring == Scoring::Sum)?;
    let subtasks = subtasks(package);
    let describe = |(points, tests): &(f64, Vec<usize>)| {
        // Counts would not do: CMS sorts its names for tests as text, so 1000 comes before 101.
        let names = tests.iter().map(|test| format!("{test:03}")).join("|");
        json!([points, format!("({names})$")])
    };
    let has_fractions =
        package.has_shares() || subtasks.iter().any(|(points, _)| points.fract() != 0.0);
    // `max_subtask` would add up the single tests that different submissions pass.
    let has_sum = problem.groups.iter().any(|it| it.scoring == Scoring::Sum);
    let [input_file, output_file] = task.judged_files();
    let has_fifos = task.communication.is_some_and(|it| it.fifos);
    let user_io = if has_fifos { "fifo_io" } else { "std_io" };
    let keys = json!({
        "name": problem.name(),
        "title": statement.title,
        "primary_language": statement.language,
        "time_limit": problem.stated_limits.time,
        "memory_limit": package.whole_megabytes("memory", problem.stated_limits.memory),
        "infile": input_file.unwrap_or_default(),
        "outfile": output_file.unwrap_or_default(),
        "token_mode": "disabled",
        "public_testcases": "all",
        "output_only": task.is(TaskType::OutputOnly).then_some(true),
        "user_io": task.is(TaskType::Interactive).then_some(user_io),
        "num_processes": task.communication.map(|it| it.processes),
        "n_input": package.suite.len(),
        "score_mode": if has_sum { "max" } else { "max_subtask" },
        "score_precision": if has_fractions { 3 } else { 0 },
        "score_type": "GroupMin",
        "score_type_parameters": Vec::from_iter(subtasks.iter().map(describe)),
    });
    package.add_yaml("task.yaml", keys)
}

/// The points and tests of each. A problem without points is one subtask of 100, a subtask has the
/// tests that it depends on too, and each test of a group that adds up is a subtask.
fn subtasks(package: &Package<'_>) -> Vec<(f64, Vec<usize>)> {
    if !package.problem.is_scored() {
        return vec![(100.0, (0..package.suite.len()).collect())];
    }
    let mut subtasks = Vec::new();
    for group in &package.problem.groups {
        let needed = package.tests_needed_by(group);
        let own = Vec::from_iter(group.tests.clone());
        let size = match group.scoring {
            Scoring::Sum => 1,
            _ => own.len().max(1),
        };
        let points = group.points_of_test().unwrap_or(0.0);
        for tests in own.chunks(size) {
            subtasks.push((points, [&needed, tests].concat()));
        }
    }
    subtasks
}

/// One document with every language, since the loader is sure to read only one.
fn add_statements(package: &mut Package<'_>, statements: &[Statement]) -> Result<Rule> {
    let mut tex = String::from(
        "\\documentclass{article}\n\\usepackage{fontspec,amsmath,amssymb,graphicx,parskip}\n",
    );
    if statements.iter().any(|it| it.language == "ko") {
        tex += "\\usepackage{kotex}\n";
    }
    tex += "\\usepackage[normalem]{ulem}\n\\begin{document}\n";
    for statement in statements {
        let title = escape::tex(&statement.title);
        let body = Tex::Latex.write(package, statement, &statement.blocks, &["statement"])?;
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
    let targets = || rules.iter().map(|rule| rule.target);
    let mut makefile = format!("all: {}\n", targets().join(" "));
    for rule in rules {
        makefile += &format!("\n{}: {}\n\t{}\n", rule.target, rule.source, rule.command);
    }
    package.add("Makefile", makefile);
    let targets = targets().join(" and ");
    package.warn(format!(
        "run `make` in the task's folder before importing it, to build {targets}"
    ));
}
