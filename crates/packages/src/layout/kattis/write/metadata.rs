//! `problem.yaml`, and the time limit for DOMjudge.

use super::validators;
use crate::export::{Package, TaskType};
use crate::layout::kattis::Dialect;
use anyhow::Result;
use casewright_problem::Problem;
use casewright_problem::statement::Statement;
use casewright_run::digest::Digest;
use serde_json::{Value, json};

const LICENSES: [&str; 6] = [
    "public domain",
    "cc0",
    "cc by",
    "cc by-sa",
    "educational",
    "permission",
];

pub(super) fn add(
    package: &mut Package<'_>,
    dialect: Dialect,
    statements: &[Statement],
) -> Result<()> {
    let problem = package.problem;
    let mut keys = credits(package);
    keys["uuid"] = json!(uuid(problem));
    keys["limits"] = limits(package, dialect);
    let types = types(package, dialect);
    if dialect == Dialect::Of2025 {
        keys["problem_format_version"] = json!("2025-09");
        for statement in statements {
            keys["name"][&*statement.language] = json!(statement.title);
        }
        keys["type"] = match types[..] {
            [only] => json!(only),
            _ => json!(types),
        };
    } else {
        keys["name"] = json!(problem.title("en"));
        keys["type"] = json!(types.join(" "));
        keys["validation"] = json!(validation(package, dialect));
        keys["validator_flags"] = json!(validators::default_checker_flags(package));
    }
    match dialect {
        _ if !problem.is_scored() => {}
        Dialect::Legacy => keys["grading"] = json!({ "show_test_data_groups": true }),
        Dialect::Of2025 => {
            package.warn("BAPCtools refuses problems with points; for it, use --scoring pass-fail")
        }
        Dialect::Domjudge => {
            package.warn("points need DOMjudge 10; for an earlier one, add --scoring pass-fail")
        }
    }
    package.add_yaml("problem.yaml", keys)
}

/// The words of `type`.
fn types(package: &Package<'_>, dialect: Dialect) -> Vec<&'static str> {
    let is_scored = package.problem.is_scored();
    let mut types = vec![if is_scored { "scoring" } else { "pass-fail" }];
    for (task_type, word) in [
        (TaskType::Interactive, "interactive"),
        (TaskType::Passes, "multi-pass"),
        (TaskType::OutputOnly, "submit-answer"),
    ] {
        if dialect != Dialect::Legacy && package.task.is(task_type) {
            types.push(word);
        }
    }
    types
}

/// DOMjudge knows `custom` with at most one more word, and `score` is not among them.
fn validation(package: &Package<'_>, dialect: Dialect) -> &'static str {
    let gives_score = dialect == Dialect::Legacy && package.has_shares();
    match (package.task.is(TaskType::Interactive), gives_score) {
        _ if validators::default_checker_flags(package).is_some() => "default",
        (true, true) => "custom interactive score",
        (true, false) => "custom interactive",
        (false, true) => "custom score",
        (false, false) if package.task.is(TaskType::Passes) => "custom multi-pass",
        (false, false) => "custom",
    }
}

/// A version 8 UUID that stays the same while the problem keeps its name, source and author.
fn uuid(problem: &Problem) -> String {
    let source = problem.credits.source.as_deref().unwrap_or_default();
    let author = problem.credits.author.as_deref().unwrap_or_default();
    let mut bytes = Digest::of_parts([problem.name(), source, author]).0;
    bytes[6] = 0x80 | bytes[6] & 0x0f;
    bytes[8] = 0x80 | bytes[8] & 0x3f;
    let parts = [0..4, 4..6, 6..8, 8..10, 10..16];
    parts.map(|part| hex::encode(&bytes[part])).join("-")
}

fn credits(package: &mut Package<'_>) -> Value {
    let credits = &package.problem.credits;
    let license = credits.license.as_deref().map(str::to_lowercase);
    let license = license.filter(|license| LICENSES.contains(&&**license));
    let public = license.as_deref() == Some("public domain");
    if license.is_none() {
        package.warn(format!(
            "the licence is given as unknown; set `license` to one of: {}",
            LICENSES.join(", ")
        ));
    } else if !public && credits.author.is_none() && credits.source.is_none() {
        package.warn("this licence needs a rights owner; set `author`");
    }
    // The format forbids an owner for what is in the public domain.
    let owner = if public { &None } else { &credits.author };
    json!({ "source": credits.source, "license": license, "rights_owner": owner })
}

fn limits(package: &mut Package<'_>, dialect: Dialect) -> Value {
    let stated = &package.problem.stated_limits;
    let output = package.problem.limits("").output as f64 / 1_048_576.0;
    let mut limits = json!({
        "memory": package.whole_megabytes("memory", stated.memory),
        "output": package.whole_megabytes("output", output),
    });
    if package.task.is(TaskType::Passes) {
        limits["validation_passes"] = json!(package.task.passes);
    }
    let time = stated.time;
    match dialect {
        Dialect::Legacy => {
            package.add(".timelimit", format!("{time}\n"));
            package.warn(format!(
                "Kattis derives a time limit for its own machines from the accepted solutions; other tools find the {time} s in .timelimit"
            ));
        }
        Dialect::Of2025 => {
            limits["time_limit"] = json!(time);
            // The limit has to be a multiple of the resolution, which is 1 by default.
            if time.fract() != 0.0 {
                limits["time_resolution"] = json!(time);
            }
        }
        Dialect::Domjudge => package.add("domjudge-problem.ini", format!("timelimit = {time}\n")),
    }
    limits
}
