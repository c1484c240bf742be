//! The score types that `task.yaml` may name, and how CMS rounds a score.

use super::{Task, WHITE_DIFF};
use crate::import::{Group, Reading, Result, Scoring, Test, Total};
use casewright_problem::{Branch, Rules};
use regex_lite::Regex;
use serde_json::Value;
use std::collections::BTreeSet;

pub(super) fn sum(points: f64, tests: Vec<Test>) -> Group {
    Group {
        points: Some(points),
        scoring: Scoring::Sum,
        ..Group::new("tests", tests)
    }
}

/// Whether an outcome can be anything but 0 or 1.
fn has_shares(reading: &Reading<'_>) -> bool {
    reading.problem.has_own_checker() && !reading.problem.files.contains_key(WHITE_DIFF)
}

/// The groups that `score_type` and `score_type_parameters` describe.
pub(super) fn groups(reading: &Reading<'_>, task: &Task, tests: Vec<Test>) -> Result<Vec<Group>> {
    let wrong = |reason: String| reading.source.malformed("task.yaml", reason);
    let kind = task.score_type.as_deref().unwrap_or_default();
    let parameters = &task.score_type_parameters;
    let subtasks = match (kind, parameters.as_f64(), parameters.as_array()) {
        ("Sum", Some(each), _) => return Ok(vec![sum(each * tests.len() as f64, tests)]),
        ("GroupMin" | "GroupMul" | "GroupThreshold", _, Some(subtasks)) => subtasks,
        _ => {
            let what = format!("the score type {kind} with these parameters");
            return Err(reading.refusal("task.yaml", what, "use one that comes with CMS"));
        }
    };
    let name = |number| format!("{number:03}");
    // CMS counts in the order of the names, in which 1000 comes before 101.
    let names: BTreeSet<_> = (0..tests.len()).map(name).collect();
    let mut uncounted = names.iter();
    let mut unscored = names.clone();
    let test = |name: &String| tests.get(name.parse::<usize>().ok()?).cloned();
    let mut groups = Vec::new();
    for (subtask, number) in subtasks.iter().zip(1..) {
        let lacks = |what: &str| wrong(format!("subtask {number} has no {what}"));
        let field = |index: usize, key: &str| subtask.get(index).unwrap_or(&subtask[key]);
        let own = chosen(field(1, "testcases"), &names, &mut uncounted);
        let own = own.ok_or_else(|| lacks("count, pattern or list of its tests"))?;
        for name in &own {
            unscored.remove(*name);
        }
        let own = own.into_iter().filter_map(test).collect();
        let mut group = Group::new(&format!("subtask{number}"), own);
        group.points = Some(
            field(0, "max_score")
                .as_f64()
                .ok_or_else(|| lacks("points"))?,
        );
        if kind == "GroupMul" && has_shares(reading) {
            group.scoring = Scoring::Product;
        } else if kind == "GroupThreshold" {
            let threshold = field(2, "threshold").as_f64();
            let threshold = threshold.ok_or_else(|| lacks("threshold"))?;
            if has_shares(reading) {
                group.each_test.threshold = Some(threshold);
            } else if threshold < 1.0 {
                return Err(lacks("checker that could stay below its threshold"));
            }
        }
        groups.push(group);
    }
    let mut rest = Group::new("unscored", unscored.iter().filter_map(test).collect());
    rest.each_test = groups.last().map(|it| it.each_test).unwrap_or_default();
    groups.push(rest);
    Ok(groups)
}

/// The names that a count, a pattern or a list picks.
fn chosen<'n>(
    choice: &Value,
    names: &'n BTreeSet<String>,
    uncounted: &mut impl Iterator<Item = &'n String>,
) -> Option<Vec<&'n String>> {
    match choice {
        Value::Number(count) => Some(uncounted.take(count.as_u64()? as usize).collect()),
        Value::String(pattern) => {
            let pattern = Regex::new(&format!("^(?:{pattern})")).ok()?;
            Some(names.iter().filter(|it| pattern.is_match(it)).collect())
        }
        Value::Array(list) => list.iter().map(|it| names.get(it.as_str()?)).collect(),
        _ => None,
    }
}

/// CMS rounds the score, and under `max_subtask` that of each subtask before. Nothing is added to
/// a problem in which this can change no score.
pub(super) fn round(reading: &mut Reading<'_>, decimals: u8, is_by_subtask: bool) {
    let has_shares = has_shares(reading);
    let problem = &mut reading.problem;
    let needs_rounding = |group: &Group| {
        let mut step = group.points.unwrap_or(0.0) * 10_f64.powi(decimals.into());
        if group.scoring == Scoring::Sum {
            step /= group.tests.len() as f64;
        }
        let may_earn_part = has_shares && step > 0.0 && group.each_test.threshold.is_none();
        may_earn_part || (step - step.round()).abs() > 1e-9
    };
    if !problem.groups.iter().any(needs_rounding) {
        return;
    }
    let rules = Rules {
        decimals: Some(decimals),
        ..Rules::default()
    };
    for group in &mut problem.groups {
        if is_by_subtask && group.points.is_some() && group.scoring != Scoring::Sum {
            group.rules = rules.clone();
        }
    }
    problem.totals.push(Total {
        name: "score".into(),
        parts: (0..problem.groups.len()).map(Branch::Group).collect(),
        points: None,
        scoring: Scoring::Sum,
        rules,
    });
}
