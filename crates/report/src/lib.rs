//! One self-contained HTML page about a problem.
//!
//! The modules here work out plain values, and the templates in `page/` escape them. The only markup made in Rust is
//! that of the statements.

mod answers;
pub mod booklet;
mod contest;
mod evidence;
mod groups;
mod matrix;
mod picture;
mod wording;

pub use contest::{Listed, Place, index};

use anyhow::{Context, Result};
use base64::prelude::{BASE64_STANDARD, Engine};
use casewright_problem::jury::Jury;
use casewright_problem::statement::html::{self, Html};
use casewright_problem::statement::{Samples, statements};
use casewright_problem::suite::{self, Suite, Survey};
use casewright_problem::{DEFAULT_SEED, Problem};
use itertools::Itertools;
use matrix::Matrix;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use wording::{counted, excerpt, listed};

/// The name of each ends in `.html`, which turns escaping on.
const TEMPLATES: [(&str, &str); 6] = [
    ("head.html", include_str!("page/head.html")),
    ("contest.html", include_str!("page/contest.html")),
    ("page.html", include_str!("page/page.html")),
    ("solutions.html", include_str!("page/solutions.html")),
    ("tests.html", include_str!("page/tests.html")),
    ("survey.html", include_str!("page/survey.html")),
];
const STYLE: &str = concat!(
    include_str!("page/page.css"),
    include_str!("page/pictures.css")
);
const SCRIPT: &str = include_str!("page/page.js");

pub struct Page {
    pub html: String,
    /// What the page opens with, since the setter should look into it.
    pub warnings: Vec<String>,
    /// How many of the problem's solutions do what they are declared to.
    pub as_expected: usize,
}

/// An input that waits for a person's decision.
pub struct Question<'a> {
    pub name: &'a str,
    pub reason: &'a str,
    pub input: &'a [u8],
}

/// Builds the suite, judges the problem's solutions on it, and describes both.
pub fn page(jury: &Jury<'_>, questions: &[Question<'_>], place: Option<&Place>) -> Result<Page> {
    let problem = jury.problem;
    let suite = Suite::for_judging(jury, DEFAULT_SEED)?;
    let statements = statements(problem, Samples::From(jury, &suite))?;
    let survey = Survey::of(problem, &suite)?;
    let matrix = Matrix::of(jury, &suite)?;
    let groups = groups::describe(jury, &suite)?;
    let mut warnings = [matrix.warnings(), suite_warnings(&suite, &survey)].concat();
    if !questions.is_empty() {
        warnings.push(counted(questions.len(), "open question"));
    }
    let question = |it: &Question<'_>| {
        let (reason, input) = (
            excerpt(it.reason.as_bytes(), 20, 200),
            excerpt(it.input, 40, 100),
        );
        json!({ "name": it.name, "reason": reason, "input": input })
    };
    let mut articles = Vec::new();
    for statement in &statements {
        let html = Html::of(statement, &problem.folder, html::Page::Report);
        warnings.extend(html.mistakes);
        articles.push(json!({ "language": statement.language, "title": statement.title, "html": html.markup }));
    }
    let values = json!({
        "problem": heading(problem, &suite),
        "place": place,
        "questions": questions.iter().map(question).collect_vec(),
        "warnings": warnings,
        "statements": articles,
        "groups": groups,
        "matrix": matrix,
        "runs": serde_json::to_string(&matrix.runs)?,
        "bounds": survey.bounds,
        "answers": answers::spread(&survey),
    });
    Ok(Page {
        html: render("page.html", values)?,
        warnings,
        as_expected: matrix.as_expected(),
    })
}

fn heading(problem: &Problem, suite: &Suite) -> Value {
    let limits = &problem.stated_limits;
    let title = problem.title("en");
    let other_titles = problem.titles.iter().filter(|(_, other)| *other != title);
    json!({
        "name": problem.name(), "title": title, "other_titles": other_titles.collect_vec(),
        "source": problem.credits.source, "author": problem.credits.author,
        "time_factors": limits.time_factors.iter().map(|(name, it)| format!("{name} ×{it}")).collect::<Vec<_>>(),
        "machine_factor": (problem.time_factor() != 1.0).then(|| problem.time_factor().to_string()),
        "time_limit": limits.time.to_string(), "memory_limit": limits.memory.to_string(),
        "tests": suite.len(), "bytes": (0..suite.len()).map(|test| suite.input_size(test)).sum::<u64>(),
        "solutions": problem.solutions.len(), "has_format": problem.format.is_some(), "is_scored": problem.is_scored(),
    })
}

fn suite_warnings(suite: &Suite, survey: &Survey) -> Vec<String> {
    let mut warnings = Vec::new();
    let missed = survey.bounds.iter().filter(|bound| bound.is_missed());
    let missed = missed.map(|bound| bound.name()).collect_vec();
    if !missed.is_empty() {
        warnings.push(format!("no test reaches {}", listed(&missed)));
    }
    let repeats = suite::duplicates(&suite.lock);
    let repeats = repeats.iter().flat_map(|same| &same[1..]);
    let repeats = repeats.map(|entry| entry.name.to_string()).collect_vec();
    if !repeats.is_empty() {
        let tests = counted(repeats.len(), "test");
        let names = listed(&repeats);
        warnings.push(format!("{tests} with the input of an earlier one: {names}"));
    }
    if let Some((answer, share)) = survey.dominant_answer() {
        warnings.push(format!("{share}% of the answers are `{answer}`"));
    }
    warnings
}

fn render(template: &str, values: Value) -> Result<String> {
    let mut templates = Environment::new();
    templates.set_undefined_behavior(UndefinedBehavior::Strict);
    templates.add_filter("counted", counted);
    templates.add_filter("size", wording::size);
    // The page's policy lets only a script with this hash run, and a browser hashes it with plain line ends.
    let script = SCRIPT.replace("\r\n", "\n");
    let hash = BASE64_STANDARD.encode(Sha256::digest(&script));
    templates.add_global("script_hash", hash);
    templates.add_global("script", script);
    templates.add_global("style", STYLE);
    templates.add_global("version", env!("CARGO_PKG_VERSION"));
    for (name, text) in TEMPLATES {
        templates.add_template(name, text)?;
    }
    let page = templates.get_template(template)?.render(Serde(values));
    page.context("cannot fill in the page")
}
