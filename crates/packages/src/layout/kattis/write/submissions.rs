//! `submissions/`: each solution in the folder of its verdict.

use crate::export::{Package, Portable};
use crate::import::stem;
use crate::layout::kattis::Dialect;
use anyhow::Result;
use casewright_problem::{Expected, PointsRange, Solution, Verdict};
use casewright_run::program::java_names;
use itertools::Itertools;
use serde_json::{Value, json};

/// Outside `submissions/`, where judges do not look.
const UNJUDGED: &str = "unjudged";

/// A verdict that the format knows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Known {
    code: &'static str,
    folder: &'static str,
}

const fn known(code: &'static str, folder: &'static str) -> Known {
    Known { code, folder }
}

const ACCEPTED: Known = known("AC", "accepted");
const WRONG: Known = known("WA", "wrong_answer");
const SLOW: Known = known("TLE", "time_limit_exceeded");
const CRASHING: Known = known("RTE", "run_time_error");

/// Empty if the format has none of the verdicts, or the solution may not compile. A test with a part
/// of its points is accepted.
fn translate(verdicts: &[Verdict], has_shares: bool) -> Vec<Known> {
    let one = |verdict: &Verdict| match verdict {
        Verdict::Accepted => Some(ACCEPTED),
        Verdict::Partial if has_shares => Some(ACCEPTED),
        Verdict::WrongAnswer | Verdict::Partial => Some(WRONG),
        Verdict::TimeLimit => Some(SLOW),
        Verdict::MemoryLimit | Verdict::RuntimeError => Some(CRASHING),
        Verdict::OutputLimit | Verdict::CompileError => None,
    };
    let all: Vec<_> = verdicts.iter().filter_map(one).sorted().dedup().collect();
    let is_excluded = verdicts.contains(&Verdict::CompileError)
        || (verdicts.contains(&Verdict::OutputLimit) && all.len() < 3);
    if is_excluded { Vec::new() } else { all }
}

pub(super) fn add(package: &mut Package<'_>, dialect: Dialect) -> Result<()> {
    // A declared verdict is that of the first failed test, so later tests may fail in any way.
    let mut expectations = json!({});
    for Known { code, folder } in [WRONG, SLOW, CRASHING] {
        expectations[folder] =
            json!({ "permitted": ["AC", "WA", "TLE", "RTE"], "required": [code] });
    }
    for solution in package.solutions() {
        let mut program = Portable::solution(package, &solution.program)?;
        let verdicts = translate(&solution.expect, package.has_shares());
        let Some(folder) = folder(package, dialect, solution, &verdicts)? else {
            let verdicts = solution.expect.iter().join(" or ");
            let source = &solution.program.source;
            let path = program.add_to(package, UNJUDGED);
            package.warn(format!(
                "no folder means {verdicts}, so {source} is kept as {path}"
            ));
            continue;
        };
        if let Some(score) = solution.score
            && package.problem.is_scored()
            && score.high.0 > 0.0
        {
            if dialect == Dialect::Domjudge && score.low == score.high {
                program.append_comment(&format!("@EXPECTED_SCORE@: {}", score.low));
            } else if dialect != Dialect::Of2025 {
                package.lose_exact_scores();
            }
        }
        if dialect != Dialect::Of2025 && !solution.groups.is_empty() {
            package.warn("this format has no place for what solutions must get in single groups");
        }
        check_entry_point(package, solution, &program);
        let path = program.add_to(package, &format!("submissions/{folder}"));
        let key = path.trim_start_matches("submissions/");
        expectations[key] = settings(package, solution, &verdicts);
    }
    if !package.has("submissions/accepted") {
        package.warn("the format demands an accepted solution, and the problem has none");
    }
    if dialect == Dialect::Of2025 {
        package.add_yaml("submissions/submissions.yaml", expectations)?;
    }
    Ok(())
}

fn folder(
    package: &Package<'_>,
    dialect: Dialect,
    solution: &Solution,
    verdicts: &[Known],
) -> Result<Option<&'static str>> {
    let is_exact = |score: PointsRange| score.low == score.high && score.low.0 > 0.0;
    let is_told_score = package.problem.is_scored() && solution.score.is_some_and(is_exact);
    Ok(match (dialect, verdicts) {
        (_, []) => None,
        _ if solution.expect == [Verdict::Accepted] => Some(ACCEPTED.folder),
        (Dialect::Legacy, _) if earns_part(package, solution)? => Some("partially_accepted"),
        // DOMjudge goes by a score where it is told one, and otherwise takes a single verdict.
        (Dialect::Domjudge, _) if is_told_score => Some("partially_accepted"),
        (_, [ACCEPTED]) if solution.is_right() => Some(ACCEPTED.folder),
        (_, [only]) if *only != ACCEPTED => Some(only.folder),
        (Dialect::Of2025, _) if verdicts.contains(&ACCEPTED) => Some("mixed"),
        (Dialect::Of2025, _) => Some("rejected"),
        (Dialect::Legacy | Dialect::Domjudge, _) => None,
    })
}

fn range(score: PointsRange) -> Value {
    if score.low == score.high {
        json!(score.low)
    } else {
        json!([score.low, score.high])
    }
}

fn codes(verdicts: &[Known]) -> Value {
    verdicts.iter().map(|verdict| verdict.code).collect()
}

/// Its entry in `submissions.yaml`, or null if its folder says it all.
fn settings(package: &Package<'_>, solution: &Solution, verdicts: &[Known]) -> Value {
    let problem = package.problem;
    let mut entry = Value::Null;
    if verdicts.len() > 1 || (verdicts == [ACCEPTED] && !solution.is_right()) {
        entry["required"] = codes(verdicts);
    }
    if let Some(score) = solution.score
        && problem.is_scored()
    {
        entry["score"] = range(score);
    }
    for (index, expected) in &solution.groups {
        let rule = match expected {
            Expected::Verdicts(verdicts) if verdicts == &[Verdict::Accepted] => {
                json!({ "permitted": ["AC"] })
            }
            Expected::Verdicts(verdicts) => match &translate(verdicts, package.has_shares())[..] {
                [] => continue,
                known => json!({ "required": codes(known) }),
            },
            Expected::Points(score) if problem.is_scored() => json!({ "score": range(*score) }),
            Expected::Points(_) => continue,
        };
        entry[super::data::folder_of(problem, *index)] = rule;
    }
    if solution.is_reference {
        entry["model_solution"] = json!(true);
    }
    entry
}

/// Whether it gets some points but not all. It is judged if the manifest leaves that open.
fn earns_part(package: &Package<'_>, solution: &Solution) -> Result<bool> {
    let full = package.problem.total_points().0;
    let is_part = |points: f64| points > 0.0 && points < full - 1e-6;
    Ok(match solution.score {
        _ if !package.problem.is_scored() => false,
        Some(score) if score.low == score.high => is_part(score.low.0),
        Some(score) if is_part(score.low.0) && is_part(score.high.0) => true,
        _ => !solution.is_right() && is_part(package.points_of(solution)?),
    })
}

/// Judges start the class that has the name of the file.
fn check_entry_point(package: &mut Package<'_>, solution: &Solution, program: &Portable<'_>) {
    let names = program.is_java().then(|| java_names(&program.text()));
    if let Some(names) = names.filter(|names| names.has_main && names.main_class != names.file) {
        let class = names.main_class;
        let source = &solution.program.source;
        let warning = format!("give the judge {class} as the entry point of {source}");
        package.warn(warning);
    }
}

/// `include/LANGUAGE/` holds files that the judge puts beside every submission.
pub(super) fn add_graders(package: &mut Package<'_>) -> Result<()> {
    let (graders, headers) = package.graders()?;
    for grader in graders {
        let (language, name, others) = match &*grader.ending {
            ".java" => ("java", grader.main_file(), grader.modules),
            ".c" => ("c", "grader".into(), headers.clone()),
            _ if grader.is_c_or_cpp() => ("cpp", "grader".into(), headers.clone()),
            _ => {
                let what = format!("a grader in {}", grader.language.name);
                return Err(package.refusal(what, "keep to C, C++ and Java, or use cms"));
            }
        };
        let folder = format!("include/{language}");
        package.add_folder(&folder, others);
        let path = package.vacant(&folder, stem(&name), &grader.ending);
        package.add(path, grader.bytes);
    }
    Ok(())
}
