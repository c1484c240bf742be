//! The groups, and what the page says about each test.

use super::picture::{self, Detail, Drawing};
use super::wording::{excerpt, preview};
use anyhow::Result;
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::{Group, Problem};
use casewright_validators::prose::{self, Language};
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::{Value, json};

/// Files of up to so many bytes are shown whole, as long as all of them together stay below the second figure.
const WHOLE_FILE: usize = 4 << 10;
const ALL_WHOLE_FILES: usize = 1 << 20;

pub(super) fn describe(jury: &Jury<'_>, suite: &Suite) -> Result<Vec<Value>> {
    let problem = jury.problem;
    let progress = &jury.env.progress;
    progress.begin("Drawing", suite.len());
    let describe_group = |group: &Group| {
        let tests = group.tests.clone().into_par_iter();
        let tests = tests.map(|test| describe_test(problem, suite, test));
        let tests = tests.inspect(|_| progress.step());
        let constraints = match &group.format {
            Some(format) if !group.constraints.is_empty() => {
                prose::constraints(format, Language::English)
            }
            _ => group.constraints.clone(),
        };
        Ok(json!({
            "name": group.name,
            "about": group.about,
            "points": group.points,
            "constraints": constraints,
            "depends": problem.needed_by(group).map(|other| &other.name).collect_vec(),
            "tests": tests.collect::<Result<Vec<_>>>()?,
        }))
    };
    problem.groups.iter().map(describe_group).collect()
}

/// `index` is also the test's column in the matrix.
fn describe_test(problem: &Problem, suite: &Suite, index: usize) -> Result<Value> {
    let test = &problem.tests[index];
    let input = suite.input(index)?;
    let answer = suite.answer(index)?;
    let whole = WHOLE_FILE.min(ALL_WHOLE_FILES / suite.len());
    let drawing = match &problem.format {
        Some(format) => picture::draw(format, &input, Detail::for_suite(suite.len()))?,
        None => Drawing::default(),
    };
    // A name is better than a path, since the reader has the problem in another place than the writer.
    let handle = match problem.folder.package() {
        Some(_) => &*problem.handle,
        None => &*problem.name,
    };
    Ok(json!({
        "index": index,
        "name": test.name.test,
        "about": test.about,
        "origin": problem.package_file(index).unwrap_or_else(|| test.origin.to_string()),
        "command": format!("casewright gen {handle} --test {}", test.name),
        "bytes": input.len(),
        "input": preview(&input, whole),
        "answer": preview(&answer, whole),
        "answer_start": excerpt(&answer, 17, 60),
        "pictures": drawing.picture_count(),
        "drawing": drawing,
    }))
}
