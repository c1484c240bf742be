//! `data/`: the tests in their folders, and what validators are told in each.

use super::{scoring, validators};
use crate::export::escape::one_line;
use crate::export::{Package, validation};
use crate::layout::kattis::Dialect;
use crate::layout::wrapper::WORTH;
use anyhow::Result;
use casewright_problem::{Group, Problem};
use itertools::Itertools;
use serde_json::{Value, json};

/// A group of `data/secret`.
pub(super) struct Secret<'a> {
    pub(super) group: &'a Group,
    /// Its position in [`Problem::groups`].
    pub(super) index: usize,
    /// Numbered, because judges go in alphabetical order.
    pub(super) folder: String,
}

/// A folder of tests with its settings, which are those of `group`.
pub(super) struct Folder<'a> {
    pub(super) path: String,
    pub(super) group: &'a Group,
    pub(super) tests: Vec<usize>,
    /// What a wrapped checker gives a perfect test.
    pub(super) worth: Option<f64>,
    /// Its settings on scoring, or null.
    pub(super) scoring: Value,
}

pub(super) fn numbered(position: usize, count: usize, name: &str) -> String {
    let width = count.to_string().len();
    format!("{:0width$}-{name}", position + 1)
}

/// Samples are repeated here if they earn points or are depended on in a dialect where they cannot
/// be as samples, or if there are no other tests.
fn secret_groups(problem: &Problem, dialect: Dialect) -> Vec<Secret<'_>> {
    let groups = &problem.groups;
    let is_secret = |(index, group): (usize, &Group)| {
        let is_needed = groups.iter().any(|other| other.depends.contains(&index));
        !group.is_sample()
            || group.is_worth_points()
            || (is_needed && dialect == Dialect::Legacy && problem.is_scored())
            || groups.iter().all(Group::is_sample)
    };
    let chosen: Vec<_> = groups.iter().enumerate().positions(is_secret).collect();
    let secret = |(position, &index): (usize, &usize)| {
        let group = &groups[index];
        let folder = format!("secret/{}", numbered(position, chosen.len(), &group.name));
        Secret {
            group,
            index,
            folder,
        }
    };
    chosen.iter().enumerate().map(secret).collect()
}

pub(super) fn add(package: &mut Package<'_>, dialect: Dialect) -> Result<()> {
    let problem = package.problem;
    let secrets = secret_groups(problem, dialect);
    let mut folders = Vec::new();
    if let Some(group) = problem.groups.iter().find(|group| group.is_sample()) {
        let mut samples = Folder::unscored("sample", group);
        samples.tests = package.samples();
        if problem.is_scored() && dialect != Dialect::Of2025 {
            samples.worth = Some(0.0);
            samples.scoring = json!({
                "accept_score": 0,
                "range": "0 0",
                "grader_flags": (dialect == Dialect::Legacy).then_some("first_error"),
            });
        }
        folders.push(samples);
    }
    let has_arguments = secrets.iter().any(|it| !it.group.checker_args.is_empty());
    match secrets.first() {
        _ if problem.is_scored() => folders.extend(scoring::folders(package, dialect, &secrets)?),
        // Without points DOMjudge has no use for groups.
        Some(first) if dialect == Dialect::Domjudge && !has_arguments => {
            let mut all = Folder::unscored("secret", first.group);
            let tests = secrets.iter().flat_map(|it| it.group.tests.clone());
            all.tests = tests.collect();
            folders.push(all);
        }
        _ => {
            for secret in &secrets {
                folders.push(Folder::unscored(&secret.folder, secret.group));
            }
        }
    }
    for folder in folders {
        folder.add_tests(package, dialect)?;
        folder.add_settings(package, dialect)?;
    }
    if dialect == Dialect::Of2025 {
        add_2025_files(package)?;
    }
    Ok(())
}

fn add_2025_files(package: &mut Package<'_>) -> Result<()> {
    let problem = package.problem;
    let mut settings = json!({ "output_validator_args": validators::strictness(problem) });
    package.add_yaml("data/valid_output/test_group.yaml", settings.clone())?;
    if problem.is_scored() {
        settings["max_score"] = json!(problem.total_points());
    }
    package.add_yaml("data/secret/test_group.yaml", settings)?;
    let inputs = validation::invalid_inputs(package.jury)?;
    for (position, (name, input)) in inputs.iter().enumerate() {
        let name = numbered(position, inputs.len(), name);
        package.add(format!("data/invalid_input/{name}.in"), input.clone());
    }
    Ok(())
}

impl<'a> Folder<'a> {
    pub(super) fn unscored(path: &str, group: &'a Group) -> Self {
        Self {
            path: path.into(),
            group,
            tests: group.tests.clone().collect(),
            worth: None,
            scoring: Value::Null,
        }
    }

    fn add_tests(&self, package: &mut Package<'_>, dialect: Dialect) -> Result<()> {
        for (position, &index) in self.tests.iter().enumerate() {
            let test = &package.problem.tests[index];
            let name = numbered(position, self.tests.len(), &test.name.test);
            let stem = format!("data/{}/{name}", self.path);
            package.add_test(index, format!("{stem}.in"), format!("{stem}.ans"));
            // Contestants are shown the dialogue of a sample whose input is the jury's secret.
            if self.path == "sample"
                && let Some(dialogue) = package.dialogue(index)?
            {
                if dialect == Dialect::Of2025 {
                    package.add(format!("{stem}.in.download"), dialogue.side('<'));
                    package.add(format!("{stem}.ans.download"), dialogue.side('>'));
                }
                package.add(format!("{stem}.interaction"), dialogue.0);
            }
            match dialect {
                _ if test.about.is_empty() => {}
                Dialect::Of2025 => package
                    .add_yaml(format!("{stem}.yaml"), json!({ "description": test.about }))?,
                _ => package.add(format!("{stem}.desc"), one_line(&test.about) + "\n"),
            }
        }
        Ok(())
    }

    fn add_settings(&self, package: &mut Package<'_>, dialect: Dialect) -> Result<()> {
        let group = self.group;
        let mut input = Vec::new();
        if validators::is_told_of(group) && dialect != Dialect::Domjudge {
            input = vec!["--group".into(), group.name.to_string()];
        }
        let mut output = Vec::new();
        if dialect == Dialect::Of2025 {
            let strictness = validators::strictness(package.problem);
            output.extend(strictness.iter().map(ToString::to_string));
        }
        if let Some(worth) = self.worth
            && package.has_shares()
        {
            output.push(format!("{WORTH}{worth}"));
        }
        output.extend(group.checker_args.iter().cloned());

        let mut settings = self.scoring.clone();
        let is_unwritable = |word: &String| word.is_empty() || word.contains(char::is_whitespace);
        for (kind, words) in [("input", input), ("output", output)] {
            if dialect == Dialect::Of2025 && (kind == "output" || !words.is_empty()) {
                settings[format!("{kind}_validator_args")] = json!(words);
            } else if words.iter().any(is_unwritable) {
                return Err(package.refusal("`checker_args` with spaces", "use kattis-2025"));
            } else if !words.is_empty() {
                settings[format!("{kind}_validator_flags")] = json!(words.join(" "));
            }
        }
        let file = match dialect {
            Dialect::Of2025 => "test_group.yaml",
            _ => "testdata.yaml",
        };
        if !settings.is_null() {
            package.add_yaml(format!("data/{}/{file}", self.path), settings)?;
        }
        Ok(())
    }
}

/// The folder of a group's tests in version 2025-09.
pub(super) fn folder_of(problem: &Problem, group: usize) -> String {
    let secrets = secret_groups(problem, Dialect::Of2025);
    let secret = secrets.into_iter().find(|secret| secret.index == group);
    secret.map_or("sample".into(), |secret| secret.folder)
}
