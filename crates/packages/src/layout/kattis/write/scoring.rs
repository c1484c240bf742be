//! The folders and settings under which each dialect gives the problem's scores.

use super::data::{Folder, Secret, numbered};
use crate::export::Package;
use crate::export::escape::yaml;
use crate::layout::kattis::{Dialect, GRADER};
use anyhow::Result;
use casewright_problem::{Group, Scoring};

/// Also adds the settings of the folders above those that it returns.
pub(super) fn folders<'a>(
    package: &mut Package<'_>,
    dialect: Dialect,
    secrets: &[Secret<'a>],
) -> Result<Vec<Folder<'a>>> {
    let total = package.problem.total_points();
    let common = format!("on_reject: continue\nrange: 0 {total}\n");
    match dialect {
        Dialect::Of2025 => secrets
            .iter()
            .map(|secret| of_2025(package, secret, secrets))
            .collect(),
        Dialect::Legacy => {
            package.add(
                "data/testdata.yaml",
                format!("{common}grader_flags: first_error ignore_sample\n"),
            );
            let grading = legacy_grading(package, secrets);
            package.add("data/secret/testdata.yaml", common + &grading);
            Ok(secrets.iter().map(legacy).collect())
        }
        Dialect::Domjudge => {
            package.add(
                "data/testdata.yaml",
                format!("{common}grader_flags: sum ignore_sample\n"),
            );
            package.add("data/secret/testdata.yaml", common + "grader_flags: sum\n");
            Ok(secrets
                .iter()
                .flat_map(|secret| domjudge(package, secret))
                .collect())
        }
    }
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
    let scoring = vec![
        format!("on_reject: {on_reject}\ngrading: default\ngrader_flags: first_error {flags}"),
        format!("accept_score: {worth}\nrange: 0 {}", points(group)),
    ];
    Folder {
        worth: Some(worth),
        scoring,
        ..Folder::unscored(&secret.folder, group)
    }
}

fn legacy_grading(package: &mut Package<'_>, secrets: &[Secret<'_>]) -> String {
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
        return "grader_flags: first_error sum accept_if_any_accepted\n".into();
    }
    package.add(GRADER, include_str!("grader.cpp"));
    format!(
        "grading: custom\ngrader_flags: {}\n",
        yaml(&needs.join(" "))
    )
}

fn of_2025<'a>(
    package: &mut Package<'_>,
    secret: &Secret<'a>,
    secrets: &[Secret<'_>],
) -> Result<Folder<'a>> {
    let (group, name) = (secret.group, &secret.group.name);
    if points(group).fract() != 0.0 {
        let what = format!("the {} points of {name}", points(group));
        return Err(package.refusal(what, "make them a whole number"));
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
        (_, true) if !is_needed => "min",
        (_, true) => {
            package.warn(format!(
                "{name} earns all its points or none, since another group depends on it"
            ));
            "pass-fail"
        }
        (false, false) => "pass-fail",
    };
    let mut scoring = vec![format!(
        "max_score: {}\nscore_aggregation: {aggregation}",
        points(group)
    )];
    let folder = |index: &usize| {
        let needed = secrets.iter().find(|secret| secret.index == *index);
        yaml(needed.map_or("sample", |secret| &secret.folder))
    };
    let needed: Vec<_> = group.depends.iter().map(folder).collect();
    scoring.extend((!needed.is_empty()).then(|| format!("require_pass: [{}]", needed.join(", "))));
    Ok(Folder {
        worth: group
            .points_of_test()
            .filter(|_| aggregation != "pass-fail"),
        scoring,
        ..Folder::unscored(&secret.folder, group)
    })
}

/// DOMjudge knows no dependencies, and gives `accept_score` once for all the tests of a folder. So a
/// subtask repeats the tests that it needs, and each test of a group that adds up has a folder.
fn domjudge<'a>(package: &mut Package<'_>, secret: &Secret<'a>) -> Vec<Folder<'a>> {
    let (group, needed) = (secret.group, package.tests_needed_by(secret.group));
    let least = |path: String, tests: Vec<usize>, worth: f64| Folder {
        path,
        group,
        tests,
        worth: Some(worth),
        scoring: vec![format!(
            "on_reject: break\ngrader_flags: min\naccept_score: {worth}\nrange: 0 {worth}"
        )],
    };
    let mut path = secret.folder.clone();
    if !adds_up(group) {
        let tests = needed.into_iter().chain(group.tests.clone()).collect();
        return vec![least(path, tests, points(group))];
    }
    let mut folders = Vec::new();
    if !needed.is_empty() {
        package.add(
            format!("data/{path}/testdata.yaml"),
            "on_reject: continue\ngrader_flags: min\n",
        );
        folders.push(least(format!("{path}/1-needed"), needed, points(group)));
        path += "/2-own";
    }
    package.add(
        format!("data/{path}/testdata.yaml"),
        "on_reject: continue\ngrader_flags: sum\n",
    );
    for (position, test) in group.tests.clone().enumerate() {
        let name = numbered(
            position,
            group.tests.len(),
            &package.problem.tests[test].name.test,
        );
        folders.push(least(
            format!("{path}/{name}"),
            vec![test],
            group.points_of_test().unwrap_or(0.0),
        ));
    }
    folders
}
