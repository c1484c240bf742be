//! `data/`: the tests, their groups, and how groups add up to a score.

use super::{Dialect, validators};
use crate::export::escape::{one_line, yaml};
use crate::export::invalid;
use crate::export::package::Package;
use crate::problem::{Group, Problem};
use anyhow::Result;

/// A group of `data/secret`.
struct Secret<'a> {
    group: &'a Group,
    /// Its position in [`Problem::groups`].
    index: usize,
    /// Numbered, because judges go in alphabetical order.
    folder: String,
}

fn numbered(position: usize, count: usize, name: &str) -> String {
    format!(
        "{:0width$}-{name}",
        position + 1,
        width = count.to_string().len()
    )
}

/// Samples are repeated here if they earn points, which they cannot as samples, or if there are no other tests.
fn secret_groups(problem: &Problem) -> Vec<Secret<'_>> {
    let is_secret = |group: &Group| {
        !group.is_sample()
            || group.points.unwrap_or_default().0 > 0.0
            || problem.groups.iter().all(Group::is_sample)
    };
    let indices: Vec<_> = (0..problem.groups.len())
        .filter(|&index| is_secret(&problem.groups[index]))
        .collect();
    let secret = |(position, &index): (usize, &usize)| {
        let group = &problem.groups[index];
        Secret {
            group,
            index,
            folder: format!("secret/{}", numbered(position, indices.len(), &group.name)),
        }
    };
    indices.iter().enumerate().map(secret).collect()
}

pub(super) fn add(package: &mut Package<'_>, dialect: Dialect) -> Result<()> {
    let (problem, secrets) = (package.problem, secret_groups(package.problem));
    let samples: Vec<_> = (0..package.suite.len())
        .filter(|&test| package.is_sample(test))
        .collect();
    add_tests(package, dialect, "sample", &samples);
    if let Some(group) = problem.groups.iter().find(|group| group.is_sample()) {
        let mut lines = Vec::from_iter(group_flags(group, dialect));
        if problem.is_scored() && dialect != Dialect::Of2025 {
            lines.extend(
                ["accept_score: 0", "range: 0 0", "grader_flags: first_error"].map(String::from),
            );
        }
        add_settings(package, dialect, "sample", lines);
    }
    if dialect == Dialect::Domjudge && !problem.is_scored() {
        // Without points DOMjudge has no use for groups.
        let tests: Vec<_> = secrets
            .iter()
            .flat_map(|secret| package.tests_of(secret.group))
            .collect();
        add_tests(package, dialect, "secret", &tests);
        return Ok(());
    }
    for secret in &secrets {
        let repeats = dialect == Dialect::Domjudge;
        let tests = if repeats {
            package.tests_with_dependencies(secret.group)
        } else {
            package.tests_of(secret.group)
        };
        add_tests(package, dialect, &secret.folder, &tests);
        let mut lines = Vec::from_iter(group_flags(secret.group, dialect));
        lines.extend(
            problem
                .is_scored()
                .then(|| subtask(secret.group, &secrets, dialect)),
        );
        add_settings(package, dialect, &secret.folder, lines);
    }
    if dialect == Dialect::Of2025 {
        let total = problem
            .is_scored()
            .then(|| format!("max_score: {}", full_score(problem)));
        add_settings(package, dialect, "secret", Vec::from_iter(total));
        add_settings(package, dialect, "valid_output", Vec::new());
        let inputs = invalid::inputs(package.jury)?;
        for (position, (name, input)) in inputs.iter().enumerate() {
            package.add(
                format!(
                    "data/invalid_input/{}.in",
                    numbered(position, inputs.len(), name)
                ),
                input.clone(),
            );
        }
    } else if problem.is_scored() {
        add_legacy_totals(package, dialect, &secrets);
    }
    Ok(())
}

pub(super) fn full_score(problem: &Problem) -> crate::problem::Points {
    problem.total_points()
}

fn add_tests(package: &mut Package<'_>, dialect: Dialect, folder: &str, tests: &[usize]) {
    for (position, &index) in tests.iter().enumerate() {
        let test = &package.problem.tests[index];
        let stem = format!(
            "data/{folder}/{}",
            numbered(position, tests.len(), &test.name.test)
        );
        package.add_test(index, format!("{stem}.in"), format!("{stem}.ans"));
        match dialect {
            _ if test.about.is_empty() => {}
            Dialect::Of2025 => package.add(
                format!("{stem}.yaml"),
                format!("description: {}\n", yaml(&test.about)),
            ),
            _ => package.add(format!("{stem}.desc"), one_line(&test.about) + "\n"),
        }
    }
}

fn add_settings(package: &mut Package<'_>, dialect: Dialect, folder: &str, mut lines: Vec<String>) {
    if dialect == Dialect::Of2025 {
        lines.push(format!(
            "output_validator_args: [{}]",
            validators::strictness(package.problem).join(", ")
        ));
        package.add(
            format!("data/{folder}/test_group.yaml"),
            lines.join("\n") + "\n",
        );
    } else if !lines.is_empty() {
        package.add(
            format!("data/{folder}/testdata.yaml"),
            lines.join("\n") + "\n",
        );
    }
}

fn group_flags(group: &Group, dialect: Dialect) -> Option<String> {
    match dialect {
        _ if group.points.is_none() && group.constraints.is_empty() => None,
        Dialect::Of2025 => Some(format!(
            "input_validator_args: [\"--group\", {}]",
            yaml(&group.name)
        )),
        Dialect::Legacy => Some(format!(
            "input_validator_flags: {}",
            yaml(&format!("--group {}", group.name))
        )),
        Dialect::Domjudge => None,
    }
}

/// The settings that give a group all its points or none.
fn subtask(group: &Group, secrets: &[Secret<'_>], dialect: Dialect) -> String {
    let points = group.points.unwrap_or_default();
    if dialect != Dialect::Of2025 {
        let grading = "on_reject: break\ngrading: default\ngrader_flags: first_error min";
        return format!("{grading}\naccept_score: {points}\nrange: 0 {points}");
    }
    let folder = |&index: &usize| {
        yaml(
            secrets
                .iter()
                .find(|secret| secret.index == index)
                .map_or("sample", |secret| &secret.folder),
        )
    };
    let needed: Vec<_> = group.depends.iter().map(folder).collect();
    let needed = if needed.is_empty() {
        String::new()
    } else {
        format!("\nrequire_pass: [{}]", needed.join(", "))
    };
    format!("max_score: {points}\nscore_aggregation: pass-fail{needed}")
}

fn add_legacy_totals(package: &mut Package<'_>, dialect: Dialect, secrets: &[Secret<'_>]) {
    let common = format!(
        "on_reject: continue\nrange: 0 {}\n",
        full_score(package.problem)
    );
    package.add(
        "data/testdata.yaml",
        format!("{common}grader_flags: first_error ignore_sample\n"),
    );
    let mut needs = Vec::new();
    for (secret, number) in secrets
        .iter()
        .zip(1..)
        .filter(|_| dialect == Dialect::Legacy)
    {
        for &index in &secret.group.depends {
            match secrets.iter().position(|other| other.index == index) {
                Some(position) => needs.push(format!("{number}:{}", position + 1)),
                None => package.warn(format!(
                    "the legacy format cannot make {} depend on samples",
                    secret.group.name
                )),
            }
        }
    }
    // The default grader would accept a solution that passes only a group without points.
    let pointless = dialect == Dialect::Legacy
        && secrets
            .iter()
            .any(|secret| secret.group.points.unwrap_or_default().0 == 0.0);
    let grading = if needs.is_empty() && !pointless {
        "grader_flags: first_error sum accept_if_any_accepted\n".into()
    } else {
        package.add("graders/subtasks.cpp", include_str!("grader.cpp"));
        format!(
            "grading: custom\ngrader_flags: {}\n",
            yaml(&needs.join(" "))
        )
    };
    package.add("data/secret/testdata.yaml", common + &grading);
}
