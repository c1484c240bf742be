//! The groups, and what the page says about each test.

use super::picture::{self, Detail, Drawing};
use super::wording::excerpt;
use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::names::Name;
use casewright_problem::suite::Suite;
use casewright_problem::{Group, Points, Problem};
use casewright_validators::prose::{self, Language};
use rayon::prelude::*;
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct GroupView<'a> {
    name: &'a Name,
    about: &'a str,
    points: Option<Points>,
    /// In words.
    constraints: Vec<String>,
    depends: Vec<&'a Name>,
    largest: usize,
    /// The most pictures of any test, which decides how many tests fit side by side.
    pictures: usize,
    tests: Vec<TestView<'a>>,
}

#[derive(Serialize)]
struct TestView<'a> {
    /// Its column in the matrix.
    index: usize,
    name: &'a Name,
    about: &'a str,
    origin: String,
    command: String,
    bytes: usize,
    input: String,
    answer: String,
    drawing: Drawing,
}

pub(super) fn describe<'a>(jury: &Jury<'a>, suite: &Suite) -> Result<Vec<GroupView<'a>>> {
    let (problem, progress) = (jury.problem, &jury.env.progress);
    progress.begin("Drawing", suite.len());
    let describe_group = |group: &'a Group| {
        let members = (0..suite.len())
            .into_par_iter()
            .filter(|&test| problem.tests[test].name.group == group.name);
        let tests = members
            .map(|test| describe_test(problem, suite, test).inspect(|_| progress.step()))
            .collect::<Result<Vec<_>>>()?;
        Ok(GroupView {
            name: &group.name,
            about: &group.about,
            points: group.points,
            constraints: constraints(group),
            depends: group
                .depends
                .iter()
                .map(|&other| &problem.groups[other].name)
                .collect(),
            largest: tests.iter().map(|test| test.bytes).max().unwrap_or(0),
            pictures: tests
                .iter()
                .map(|test| test.drawing.picture_count())
                .max()
                .unwrap_or(0),
            tests,
        })
    };
    problem.groups.iter().map(describe_group).collect()
}

fn constraints(group: &Group) -> Vec<String> {
    match &group.format {
        Some(format) if !group.constraints.is_empty() => {
            prose::constraints(format, Language::English)
        }
        _ => group.constraints.clone(),
    }
}

fn describe_test<'a>(problem: &'a Problem, suite: &Suite, index: usize) -> Result<TestView<'a>> {
    let (test, input) = (&problem.tests[index], suite.input(index)?);
    let draw = |format| picture::draw(format, &input, Detail::for_suite(suite.len()));
    Ok(TestView {
        index,
        name: &test.name.test,
        about: &test.about,
        origin: test.origin.to_string(),
        // The name, since the reader has the problem in another place than the writer.
        command: format!("casewright gen {} --test {}", problem.name, test.name),
        bytes: input.len(),
        input: excerpt(&input, 17, 60),
        answer: excerpt(&suite.answer(index)?, 17, 60),
        drawing: problem
            .format
            .as_ref()
            .map(draw)
            .transpose()?
            .unwrap_or_default(),
    })
}
