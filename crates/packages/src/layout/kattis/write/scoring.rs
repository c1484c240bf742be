//! The folders and settings under which each dialect gives the problem's scores.

use super::data::{Folder, Secret, numbered};
use crate::export::{Package, Shares, TaskType};
use crate::layout::kattis::{Dialect, GRADER};
use anyhow::Result;
use casewright_problem::{Group, Scoring};
use serde_json::{Value, json};

/// Also adds the settings of the folders above those that it returns.
pub(super) fn folders<'a>(
    package: &mut Package<'_>,
    dialect: Dialect,
    secrets: &[Secret<'a>],
) -> Result<Vec<Folder<'a>>> {
    let range = format!("0 {}", package.problem.total_points().0);
    let above =
        |flags: &str| json!({ "on_reject": "continue", "range": range, "grader_flags": flags });
    let mut folders = Vec::new();
    match dialect {
        Dialect::Of2025 => {
            // `require_pass` asks only for a verdict.
            package.refuse_shares_where(|_, _| true)?;
            for secret in secrets {
                folders.push(of_2025(package, secret, secrets)?);
            }
        }
        Dialect::Legacy => {
            // The grader sees only the score of a group, which here would not tell its least share.
            package.refuse_shares_where(|_, needed| adds_up(needed) || points(needed) == 0.0)?;
            package.add_yaml("data/testdata.yaml", above("first_error ignore_sample"))?;
            let mut settings = above("first_error sum accept_if_any_accepted");
            add_grader_if_needed(package, secrets, &mut settings);
            package.add_yaml("data/secret/testdata.yaml", settings)?;
            folders.extend(secrets.iter().map(legacy));
        }
        Dialect::Domjudge => {
            refuse_what_domjudge_miscounts(package)?;
            package.add_yaml("data/testdata.yaml", above("sum ignore_sample"))?;
            package.add_yaml("data/secret/testdata.yaml", above("sum"))?;
            for secret in secrets {
                folders.extend(domjudge(package, secret)?);
            }
        }
    }
    Ok(folders)
}

fn points(group: &Group) -> f64 {
    group.points.unwrap_or_default().0
}

fn adds_up(group: &Group) -> bool {
    group.scoring == Scoring::Sum && points(group) > 0.0
}

fn legacy<'a>(secret: &Secret<'a>) -> Folder<'a> {
    let (group, worth) = (secret.group, secret.group.points_of_test().unwrap_or(0.0));
    let (on_reject, flags) = if adds_up(group) {
        ("continue", "sum accept_if_any_accepted")
    } else {
        ("break", "min")
    };
    let scoring = json!({
        "on_reject": on_reject,
        "grading": "default",
        "grader_flags": format!("first_error {flags}"),
        "accept_score": worth,
        "range": format!("0 {}", points(group)),
    });
    Folder {
        worth: Some(worth),
        scoring,
        ..Folder::unscored(&secret.folder, group)
    }
}

/// `settings` are those of `data/secret`.
fn add_grader_if_needed(package: &mut Package<'_>, secrets: &[Secret<'_>], settings: &mut Value) {
    let mut needs = Vec::new();
    for (secret, number) in secrets.iter().zip(1..) {
        let needed = secrets
            .iter()
            .zip(1..)
            .filter(|(other, _)| secret.group.depends.contains(&other.index));
        for (other, other_number) in needed {
            let (full, own) = (points(other.group), points(secret.group));
            let condition = match () {
                _ if adds_up(other.group) => format!(":{full}"),
                _ if package.has_shares() && !adds_up(secret.group) => format!(":{full}:{own}"),
                _ => String::new(),
            };
            needs.push(format!("{number}:{other_number}{condition}"));
        }
    }
    // The default grader would accept a solution that passes only a group without points.
    if needs.is_empty() && secrets.iter().all(|secret| points(secret.group) > 0.0) {
        return;
    }
    package.add(GRADER, include_str!("grader.cpp"));
    settings["grading"] = json!("custom");
    settings["grader_flags"] = json!(needs.join(" "));
}

fn of_2025<'a>(
    package: &mut Package<'_>,
    secret: &Secret<'a>,
    secrets: &[Secret<'_>],
) -> Result<Folder<'a>> {
    let (group, name) = (secret.group, &secret.group.name);
    if points(group).fract() != 0.0 {
        let what = format!("the {} points of {name}", points(group));
        return Err(package.refusal(what, "make them a whole number, or use kattis"));
    }
    let is_needed = secrets
        .iter()
        .any(|other| other.group.depends.contains(&secret.index));
    let aggregation = match (adds_up(group), package.has_shares() && points(group) > 0.0) {
        (true, _) if is_needed => {
            let what = format!("a dependency on {name}, whose tests add up");
            return Err(package.refusal(what, "use kattis"));
        }
        (true, _) => "sum",
        (false, true) => "min",
        (false, false) => "pass-fail",
    };
    let folder = |index: &usize| {
        let needed = secrets.iter().find(|secret| secret.index == *index);
        needed.map_or("sample", |secret| &secret.folder)
    };
    let needed: Vec<_> = group.depends.iter().map(folder).collect();
    let mut folder = Folder::unscored(&secret.folder, group);
    folder.scoring = json!({
        "max_score": points(group) as u64,
        "score_aggregation": aggregation,
        "require_pass": (!needed.is_empty()).then_some(needed),
    });
    if aggregation != "pass-fail" {
        folder.worth = group.points_of_test();
    }
    Ok(folder)
}

fn refuse_what_domjudge_miscounts(package: &Package<'_>) -> Result<()> {
    // DOMjudge gives an interactor no arguments, so it cannot learn the worth of a test.
    if package.has_shares() && package.task.is(TaskType::Interactive) {
        let what = "an interactive problem whose tests may earn a part of their points";
        return Err(package.refusal(what, "use kattis, or add --scoring pass-fail"));
    }
    // A repeated test has the worth and the arguments of the subtask that repeats it.
    package.refuse_shares_where(|group, _| adds_up(group) || package.shares == Shares::Points)?;
    let groups = &package.problem.groups;
    for group in groups {
        let differs = |&index: &usize| groups[index].checker_args != group.checker_args;
        if group.depends.iter().any(differs) {
            let what = format!("the dependency of {} on other `checker_args`", group.name);
            return Err(package.refusal(what, "use kattis"));
        }
    }
    Ok(())
}

/// DOMjudge knows no dependencies, and gives `accept_score` once for all the tests of a folder. So a
/// subtask repeats the tests that it needs, and each test of a group that adds up has a folder.
fn domjudge<'a>(package: &mut Package<'_>, secret: &Secret<'a>) -> Result<Vec<Folder<'a>>> {
    let group = secret.group;
    let needed = package.tests_needed_by(group);
    let least = |path: String, tests: Vec<usize>, worth: f64| Folder {
        path,
        group,
        tests,
        worth: Some(worth),
        scoring: json!({
            "on_reject": "break",
            "grader_flags": "min",
            "accept_score": worth,
            "range": format!("0 {worth}"),
        }),
    };
    let above = |flag: &str| json!({ "on_reject": "continue", "grader_flags": flag });
    let mut path = secret.folder.clone();
    if !adds_up(group) {
        let tests = needed.into_iter().chain(group.tests.clone()).collect();
        return Ok(vec![least(path, tests, points(group))]);
    }
    let mut folders = Vec::new();
    if !needed.is_empty() {
        package.add_yaml(format!("data/{path}/testdata.yaml"), above("min"))?;
        folders.push(least(format!("{path}/1-needed"), needed, points(group)));
        path += "/2-own";
    }
    package.add_yaml(format!("data/{path}/testdata.yaml"), above("sum"))?;
    let worth = group.points_of_test().unwrap_or(0.0);
    for (position, test) in group.tests.clone().enumerate() {
        let name = &package.problem.tests[test].name.test;
        let name = numbered(position, group.tests.len(), name);
        folders.push(least(format!("{path}/{name}"), vec![test], worth));
    }
    Ok(folders)
}
