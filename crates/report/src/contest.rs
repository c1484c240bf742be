//! The page that lists a contest's problems, and leads to the page of each.

use super::Page;
use anyhow::Result;
use casewright_problem::Problem;
use casewright_problem::contest::Contest;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::json;

/// One problem's row.
#[derive(Default, Serialize)]
pub struct Listed {
    label: String,
    /// `None` if the problem has no page.
    link: Option<String>,
    title: String,
    limits: String,
    tests: usize,
    solutions: usize,
    as_expected: usize,
    warnings: Vec<String>,
}

impl Listed {
    /// `file` is the name of its page, which lies beside the list.
    pub fn of(label: &str, problem: &Problem, page: &Page, file: &str) -> Self {
        let limits = &problem.stated_limits;
        Self {
            label: label.into(),
            link: Some(utf8_percent_encode(file, NON_ALPHANUMERIC).to_string()),
            title: problem.title("en").into(),
            limits: format!("{} s, {} MB", limits.time, limits.memory),
            tests: problem.tests.len(),
            solutions: problem.solutions.len(),
            as_expected: page.as_expected,
            warnings: page.warnings.clone(),
        }
    }

    /// The cause is left to the terminal, since it names the setter's own paths.
    pub fn broken(label: &str) -> Self {
        Self {
            label: label.into(),
            ..Self::default()
        }
    }
}

pub fn index(contest: &Contest, problems: &[Listed]) -> Result<String> {
    let values = json!({ "title": contest.title("en"), "problems": problems });
    super::render("contest.html", values)
}
