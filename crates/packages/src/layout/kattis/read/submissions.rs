//! `submissions/`, with what their folders, `submissions.yaml` and DOMjudge's tags expect of each.

use super::metadata::Metadata;
use super::scoring::Judge;
use super::{include, yaml};
use crate::import::{
    Expected, Group, NO_VERDICT, Number, Outline, Reading, Result, Score, Solution, WRONG,
    file_name,
};
use crate::layout::kattis::Dialect;
use casewright_problem::Verdict::{
    self, Accepted, CompileError, MemoryLimit, OutputLimit, Partial, RuntimeError, TimeLimit,
    WrongAnswer,
};
use casewright_problem::expand_braces;
use glob::{MatchOptions, Pattern};
use serde_json::{Map, Value};

const SETTINGS: &str = "submissions/submissions.yaml";

/// The verdicts that a folder, a code or a tag stands for. The format has no verdict for memory.
fn verdicts(word: &str) -> &'static [Verdict] {
    match &*word.trim().to_lowercase().replace('-', "_") {
        "ac" | "accepted" | "correct" => &[Accepted],
        "wa" | "wrong_answer" | "no_output" => &[WrongAnswer],
        "tle" | "time_limit_exceeded" | "timelimit" => &[TimeLimit],
        "rte" | "run_time_error" | "runtime_error" | "run_error" => &[MemoryLimit, RuntimeError],
        "output_limit" => &[OutputLimit],
        "compiler_error" => &[CompileError],
        "brute_force" => &[TimeLimit, MemoryLimit, RuntimeError],
        "rejected" | "partially_accepted" => &WRONG,
        _ => &[],
    }
}

fn listed(value: &Value) -> Vec<Verdict> {
    yaml::words(value)
        .iter()
        .flat_map(|word| verdicts(word))
        .copied()
        .collect()
}

pub(super) fn read(
    reading: &mut Reading<'_>,
    metadata: &Metadata,
    dialect: Dialect,
    judge: Judge,
) -> Result<()> {
    let source = reading.source;
    let settings: Map<String, Value> = source.yaml(SETTINGS)?;
    let has_shares = metadata.checker_gives_scores(reading)
        || (dialect == Dialect::Domjudge
            && reading.problem.has_own_checker()
            && metadata.is("scoring"));
    for file in source.files_in("submissions") {
        if reading.language_of(&file).is_some() {
            reading.copy(&file)?;
            reading.leave_unused(&file, NO_VERDICT);
        }
    }
    let mut timed = Vec::new();
    for folder in source.folders_in("submissions") {
        reading.copy_folder(&folder)?;
        for path in source.entries_in(&folder) {
            if Reading::is_header(&path) || path.ends_with(".disabled") {
                continue;
            }
            let Some(program) = reading.program(&path)? else {
                continue;
            };
            let mut solution = Solution::new(program, verdicts(file_name(&folder)));
            if folder.ends_with("/partially_accepted") {
                solution.expect = partly_accepted(&reading.problem, judge == Judge::Legacy);
            }
            if bounds_time_limit(&path, &settings, dialect) {
                timed.push(solution.program.source.clone());
            }
            let is_model = apply_settings(reading, &mut solution, &path, &settings);
            apply_tags(reading, &mut solution, &path)?;
            if !metadata.is("scoring") {
                solution.score = None;
            } else if has_shares {
                allow_shares(&mut solution, &reading.problem.groups);
            }
            if solution.expect.0.is_empty() {
                reading.leave_unused(&path, NO_VERDICT);
            } else if solution.expect.is_right() && writes_answers(reading, &solution) {
                // The reference makes the answers without being told to.
                reading.problem.answerer = None;
                let model = reading.problem.reference.replace(solution.program);
                let model = model.map(|program| Solution::new(program, &[Accepted]));
                reading.problem.solutions.extend(model);
            } else if is_model && solution.expect.is_right() && reading.problem.reference.is_none()
            {
                reading.problem.reference = Some(solution.program);
            } else {
                reading.problem.solutions.push(solution);
            }
        }
    }
    reading.problem.limits.timed = (!timed.is_empty()).then_some(timed);
    include::read(reading)?;
    reading.problem.right_may_earn_part = has_shares;
    reading.run_python_under_pypy();
    Ok(())
}

fn writes_answers(reading: &Reading<'_>, solution: &Solution) -> bool {
    let answerer = reading.problem.answerer.as_ref();
    answerer.is_some_and(|it| it.source == solution.program.source)
}

fn full_score(groups: &[Group]) -> f64 {
    groups.iter().filter_map(|group| group.points).sum()
}

/// What a solution gets that Kattis accepts with less than the best score. Without rules for the
/// verdict, or under DOMjudge's, that is the failure of a test.
fn partly_accepted(problem: &Outline, is_legacy: bool) -> Expected {
    let is_unbounded = |group: &Group| group.points.is_some_and(f64::is_infinite);
    let has_no_best = match problem.totals.last().and_then(|root| root.points) {
        Some(best) => best.is_infinite(),
        None => problem.scorer.is_some() || problem.groups.iter().any(is_unbounded),
    };
    match (is_legacy, has_no_best) {
        (true, true) => Expected::any_of(&[Accepted, Partial]),
        (true, false) => Expected::any_of(&[Partial]),
        (false, _) => Expected::any_of(&WRONG),
    }
}

/// Whether the judge makes the time limit long enough for it.
fn bounds_time_limit(path: &str, settings: &Map<String, Value>, dialect: Dialect) -> bool {
    let path = &path["submissions/".len()..];
    let folder = path.split('/').next().unwrap_or_default();
    if dialect != Dialect::Of2025 {
        return folder == "accepted";
    }
    let bounds = |entry: &Value, is_usual: bool| match &entry["use_for_time_limit"] {
        Value::Null | Value::Bool(true) if entry["permitted"].is_null() => is_usual,
        Value::Null | Value::Bool(true) => !listed(&entry["permitted"]).contains(&TimeLimit),
        choice => choice == "lower",
    };
    let is_usual = ["accepted", "wrong_answer", "run_time_error"].contains(&folder);
    let mut others = settings
        .iter()
        .filter(|(pattern, _)| *pattern != folder && matches(pattern, path));
    bounds(settings.get(folder).unwrap_or(&Value::Null), is_usual)
        || others.any(|(_, entry)| bounds(entry, false))
}

/// The format calls a test with part of its worth accepted, so a solution that scores less than
/// everything may pass every test.
fn allow_shares(solution: &mut Solution, groups: &[Group]) {
    if solution
        .score
        .is_some_and(|score| !score.allows(full_score(groups)))
    {
        let either = [&solution.expect.0[..], &[Accepted, WrongAnswer]].concat();
        solution.expect = Expected::any_of(&either);
    }
}

/// A pattern for a folder also stands for everything in it.
fn matches(pattern: &str, path: &str) -> bool {
    let options = MatchOptions {
        require_literal_separator: true,
        ..MatchOptions::new()
    };
    let folders = path.match_indices('/').map(|(slash, _)| &path[..slash]);
    let paths: Vec<_> = folders.chain([path]).collect();
    let alternatives = expand_braces(pattern).unwrap_or_default();
    let mut globs = alternatives.iter().flat_map(|text| Pattern::new(text));
    globs.any(|glob| paths.iter().any(|path| glob.matches_with(path, options)))
}

/// What an entry allows of the first test that fails, or `None` if it says nothing.
fn expected(entry: &Value) -> Option<Vec<Verdict>> {
    let (permitted, required) = (listed(&entry["permitted"]), listed(&entry["required"]));
    match required.is_empty() || required.contains(&Accepted) {
        true if permitted.is_empty() => (required.len() > 1).then_some(required),
        true => Some(permitted),
        false => Some(required),
    }
}

/// Returns whether it is the model solution.
fn apply_settings(
    reading: &mut Reading<'_>,
    solution: &mut Solution,
    path: &str,
    settings: &Map<String, Value>,
) -> bool {
    let path = &path["submissions/".len()..];
    let mut entries: Vec<_> = settings
        .iter()
        .filter(|(pattern, _)| matches(pattern, path))
        .collect();
    // An entry for the folder replaces its default, and the others narrow that.
    entries.sort_by_key(|(pattern, _)| pattern.contains(['/', '*']));
    let mut is_model = false;
    for (pattern, entry) in entries {
        if let Some(mut verdicts) = expected(entry) {
            let earlier = &solution.expect.0;
            if pattern.contains(['/', '*'])
                && verdicts.iter().any(|verdict| earlier.contains(verdict))
            {
                verdicts.retain(|verdict| earlier.contains(verdict));
            }
            solution.expect = Expected::any_of(&verdicts);
        }
        let bound = |value: &Value| yaml::number(value).map(Number);
        let range = bound(&entry["score"][0]).zip(bound(&entry["score"][1]));
        let score = range.map(|(low, high)| Score::Between(low, high));
        solution.score = score
            .or(bound(&entry["score"]).map(Score::Exactly))
            .or(solution.score);
        is_model |= entry["model_solution"] == true;
        let main = entry["entrypoint"].as_str();
        if let Some(main) = main.filter(|main| {
            reading
                .source
                .has(&format!("{}/{main}", solution.program.source))
        }) {
            solution.program.main = Some(main.into());
        }
        for (tests, rule) in entry
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, rule)| rule.is_object())
        {
            let name = if tests == "sample" {
                Group::SAMPLES
            } else {
                tests.trim_start_matches("secret/")
            };
            let is_group = reading
                .problem
                .groups
                .iter()
                .any(|group| group.name == name);
            match expected(rule) {
                // A verdict that is only required leaves the other tests free to fail.
                Some(verdicts)
                    if is_group && !(verdicts == [Accepted] && rule["permitted"].is_null()) =>
                {
                    _ = solution
                        .groups
                        .insert(name.into(), Expected::any_of(&verdicts))
                }
                _ => reading.lose(format!("{SETTINGS}: what `{pattern}` must do on `{tests}`")),
            }
        }
        if !entry["message"].is_null() {
            reading.lose(format!(
                "{SETTINGS}: the message that `{pattern}` must draw"
            ));
        }
    }
    is_model
}

fn apply_tags(reading: &Reading<'_>, solution: &mut Solution, path: &str) -> Result<()> {
    let source = reading.source;
    let files = if source.has(path) {
        vec![path.to_owned()]
    } else {
        source.files_below(path)
    };
    for file in files {
        let text = source.lossy_text(&file)?.to_uppercase();
        let tag = |name: &str| {
            Some(
                text.split_once(name)?
                    .1
                    .split(['\n', '\r'])
                    .next()?
                    .trim_end_matches(['*', '/', ' ']),
            )
        };
        let score = tag("@EXPECTED_SCORE@:");
        let points = score.and_then(|score| score.trim().parse().ok());
        solution.score = points
            .map(|points| Score::Exactly(Number(points)))
            .or(solution.score);
        if let Some(words) = tag("@EXPECTED_RESULTS@:").or(score.filter(|_| points.is_none())) {
            let all: Vec<_> = words.split(',').flat_map(verdicts).copied().collect();
            solution.expect = Expected::any_of(&all);
        }
    }
    Ok(())
}
