//! Reads `problem.xml` and what it names. Tests that are not stored become recipes.

mod assets;
mod groups;
mod statements;
mod testset;

use crate::import::{ImportError, Reading, Result};
use casewright_problem::SecondRun;
use roxmltree::{Document, Node};

const XML: &str = "problem.xml";

type Element<'a> = Node<'a, 'a>;

/// The elements at a path such as `tests/test`.
fn all<'a>(from: Element<'a>, path: &str) -> Vec<Element<'a>> {
    path.split('/').fold(vec![from], |parents, name| {
        let children = parents.iter().flat_map(Node::children);
        children.filter(|child| child.has_tag_name(name)).collect()
    })
}

fn first<'a>(from: Element<'a>, path: &str) -> Option<Element<'a>> {
    all(from, path).into_iter().next()
}

fn text<'a>(from: Element<'a>, path: &str) -> Option<&'a str> {
    Some(first(from, path)?.text()?.trim())
}

/// An attribute, or nothing if it is missing.
fn attribute<'a>(element: Element<'a>, name: &str) -> &'a str {
    element.attribute(name).unwrap_or_default()
}

/// The path of test `number` under a pattern such as `tests/%02d`.
fn numbered(pattern: &str, number: usize) -> String {
    let (before, rest) = pattern.split_once('%').unwrap_or((pattern, "d"));
    let (width, after) = rest.split_once('d').unwrap_or_default();
    let width = width.parse::<u8>().map_or(0, usize::from);
    format!("{before}{number:0width$}{after}")
}

pub(in crate::layout) fn read(reading: &mut Reading<'_>) -> Result<&'static str> {
    // Polygon judges on Windows, where a program that reads text gets no carriage returns.
    reading.problem.tidies_inputs = true;
    let source = reading.source;
    let xml = source.text(XML)?;
    let document = Document::parse(&xml).map_err(|error| source.malformed(XML, error))?;
    let problem = document.root_element();
    if let Some(name) = problem.attribute("short-name") {
        reading.problem.name = name.into();
    }
    let Some(judging) = first(problem, "judging") else {
        return Err(source.malformed(XML, "there is no <judging> element"));
    };
    let named = |key| match attribute(judging, key) {
        "" | "stdin" | "stdout" => None,
        name => Some(name.into()),
    };
    reading.problem.named_files.input = named("input-file");
    reading.problem.named_files.output = named("output-file");
    reading.problem.second_run = second_run(problem, judging)?;
    assets::read(reading, problem)?;
    for material in all(problem, "materials/material") {
        let path = attribute(material, "path");
        if attribute(material, "publish") == "with-statement" && source.has(path) {
            reading.attach(path)?;
        }
    }
    testset::read(reading, judging)?;
    statements::read(reading, problem)?;
    Ok("polygon")
}

fn second_run(problem: Element<'_>, judging: Element<'_>) -> Result<Option<SecondRun>> {
    let runs = all(problem, "assets/interactor/runs/run");
    let runs: Vec<_> = runs.iter().filter_map(Node::text).map(str::trim).collect();
    let is_interactive = first(problem, "assets/interactor").is_some();
    match (attribute(judging, "run-count"), &runs[..]) {
        ("" | "1", _) => Ok(None),
        ("2", [] | ["1"]) if is_interactive => Ok(Some(SecondRun::Batch)),
        ("2", ["1", "2"]) => Ok(Some(SecondRun::Interactive)),
        _ => Err(ImportError::TaskType(
            "a Polygon problem that runs again with no interactor in the first run, or more than twice,",
        )),
    }
}
