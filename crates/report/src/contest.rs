//! The page that lists a contest's problems, and leads to the page of each.

use super::Page;
use anyhow::Result;
use casewright_problem::Problem;
use casewright_problem::contest::Contest;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

/// Where a problem's page stands in its contest.
#[derive(Serialize)]
pub struct Place {
    label: String,
    contest: String,
    link: String,
}

impl Place {
    /// `list` is the name of the contest's own page.
    pub fn new(contest: &Contest, label: &str, list: &str) -> Self {
        Self {
            label: label.into(),
            contest: contest.title("en").into(),
            link: link(list),
        }
    }
}

fn link(file: &str) -> String {
    utf8_percent_encode(file, NON_ALPHANUMERIC).to_string()
}

/// One problem's row.
#[derive(Serialize)]
pub struct Listed(Value);

impl Listed {
    /// `file` is the name of its page, which lies beside the list.
    pub fn of(label: &str, problem: &Problem, page: &Page, file: &str) -> Self {
        let limits = &problem.stated_limits;
        Self(json!({
            "label": label,
            "link": link(file),
            "title": problem.title("en"),
            "limits": format!("{} s, {} MB", limits.time, limits.memory),
            "tests": problem.tests.len(),
            "solutions": problem.solutions.len(),
            "as_expected": page.as_expected,
            "warnings": page.warnings,
        }))
    }

    /// The cause is left to the terminal, since it names the setter's own paths.
    pub fn broken(label: &str) -> Self {
        Self(json!({ "label": label, "link": null }))
    }
}

pub fn index(contest: &Contest, problems: &[Listed]) -> Result<String> {
    let values = json!({ "title": contest.title("en"), "problems": problems });
    super::render("contest.html", values)
}
