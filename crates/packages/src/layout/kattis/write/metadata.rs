//! `problem.yaml`, and the time limit for DOMjudge.

use super::validators;
use crate::export::Package;
use crate::export::escape::yaml;
use crate::layout::kattis::Dialect;
use casewright_problem::Problem;
use casewright_problem::statement::Statement;
use casewright_run::digest::Digest;

const LICENSES: [&str; 6] = [
    "public domain",
    "cc0",
    "cc by",
    "cc by-sa",
    "educational",
    "permission",
];

pub(super) fn add(package: &mut Package<'_>, dialect: Dialect, statements: &[Statement]) {
    let (problem, mut lines) = (package.problem, Vec::new());
    if dialect == Dialect::Of2025 {
        lines.extend(["problem_format_version: 2025-09".into(), "name:".into()]);
        lines.extend(
            statements
                .iter()
                .map(|each| format!("  {}: {}", yaml(&each.language), yaml(&each.title))),
        );
    } else {
        lines.push(format!("name: {}", yaml(problem.title("en"))));
    }
    lines.push(format!("uuid: {}", uuid(problem)));
    lines.extend(kind(package, dialect));
    lines.extend(credits(package));
    match dialect {
        _ if !problem.is_scored() => {}
        Dialect::Legacy => lines.push("grading:\n  show_test_data_groups: true".into()),
        Dialect::Of2025 => {
            package.warn("BAPCtools refuses problems with points; for it, use --scoring pass-fail")
        }
        Dialect::Domjudge => {
            package.warn("points need DOMjudge 10; for an earlier one, add --scoring pass-fail")
        }
    }
    lines.push("limits:".into());
    lines.extend(
        limits(package, dialect)
            .into_iter()
            .map(|line| format!("  {line}")),
    );
    package.add("problem.yaml", lines.join("\n") + "\n");
}

/// The keys that say how solutions are run and checked.
fn kind(package: &Package<'_>, dialect: Dialect) -> Vec<String> {
    let (problem, task) = (package.problem, &package.problem.task);
    let is_interactive = task.interactor.is_some();
    let mut types = vec![if problem.is_scored() {
        "scoring"
    } else {
        "pass-fail"
    }];
    if dialect != Dialect::Legacy {
        types.extend(is_interactive.then_some("interactive"));
        types.extend((task.passes > 1).then_some("multi-pass"));
        types.extend(task.output_only.then_some("submit-answer"));
    }
    if dialect == Dialect::Of2025 {
        return vec![match types[..] {
            [only] => format!("type: {only}"),
            _ => format!("type: [{}]", types.join(", ")),
        }];
    }
    let mut validation = vec!["custom"];
    validation.extend(is_interactive.then_some("interactive"));
    // DOMjudge knows `custom` with at most one more word, and `score` is not among them.
    match dialect {
        Dialect::Legacy if package.has_shares() => validation.push("score"),
        Dialect::Domjudge if task.passes > 1 && !is_interactive => validation.push("multi-pass"),
        _ => {}
    }
    let validation = match validators::default_checker_flags(problem) {
        Some(flags) => format!("validation: default\nvalidator_flags: {}", yaml(flags)),
        None => format!("validation: {}", validation.join(" ")),
    };
    vec![format!("type: {}", types.join(" ")), validation]
}

/// A version 8 UUID that stays the same while the problem keeps its name, source and author.
fn uuid(problem: &Problem) -> String {
    let [source, author] =
        [&problem.credits.source, &problem.credits.author].map(|text| text.as_deref());
    let mut bytes =
        Digest::of_parts([problem.name(), source.unwrap_or(""), author.unwrap_or("")]).0;
    (bytes[6], bytes[8]) = (0x80 | bytes[6] & 0x0f, 0x80 | bytes[8] & 0x3f);
    [0..4, 4..6, 6..8, 8..10, 10..16]
        .map(|part| hex::encode(&bytes[part]))
        .join("-")
}

fn credits(package: &mut Package<'_>) -> Vec<String> {
    let credits = &package.problem.credits;
    let license = credits
        .license
        .as_ref()
        .map(|license| license.to_lowercase());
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
    let owner = credits.author.as_ref().filter(|_| !public);
    let keys = [
        ("source", credits.source.as_ref()),
        ("license", license.as_ref()),
        ("rights_owner", owner),
    ];
    keys.into_iter()
        .filter_map(|(key, value)| Some(format!("{key}: {}", yaml(value?))))
        .collect()
}

fn limits(package: &mut Package<'_>, dialect: Dialect) -> Vec<String> {
    let limits = &package.problem.stated_limits;
    let output = package.problem.limits("").output as f64 / 1_048_576.0;
    let mut lines = vec![
        format!(
            "memory: {}",
            package.whole_megabytes("memory", limits.memory)
        ),
        format!("output: {}", package.whole_megabytes("output", output)),
    ];
    let passes = package.problem.task.passes;
    lines.extend((passes > 1).then(|| format!("validation_passes: {passes}")));
    let time = limits.time;
    match dialect {
        Dialect::Legacy => package.warn(format!(
            "the legacy format has no time limit: the judge derives one from accepted solutions, in place of {time} s"
        )),
        Dialect::Of2025 => {
            lines.push(format!("time_limit: {time:?}"));
            // The limit has to be a multiple of the resolution, which is 1 by default.
            lines.extend((time.fract() != 0.0).then(|| format!("time_resolution: {time:?}")));
        }
        Dialect::Domjudge => package.add("domjudge-problem.ini", format!("timelimit = {time}\n")),
    }
    lines
}
