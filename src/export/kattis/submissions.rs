//! `submissions/`: each solution in the folder of its verdict.

use super::{Dialect, data};
use crate::export::escape::yaml;
use crate::export::package::Package;
use crate::export::portable::Portable;
use crate::judge::{Entrant, Extent, Judge};
use crate::problem::{Solution, Verdict};
use crate::program::java_names;
use anyhow::Result;
use std::collections::BTreeSet;

/// Outside `submissions/`, where judges do not look.
const UNJUDGED: &str = "unjudged";

/// A verdict that the format knows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Outcome {
    code: &'static str,
    folder: &'static str,
    domjudge: &'static str,
}

const ACCEPTED: Outcome = Outcome {
    code: "AC",
    folder: "accepted",
    domjudge: "CORRECT",
};
const WRONG: Outcome = Outcome {
    code: "WA",
    folder: "wrong_answer",
    domjudge: "WRONG-ANSWER",
};
const SLOW: Outcome = Outcome {
    code: "TLE",
    folder: "time_limit_exceeded",
    domjudge: "TIMELIMIT",
};
const CRASHING: Outcome = Outcome {
    code: "RTE",
    folder: "run_time_error",
    domjudge: "RUN-ERROR",
};

/// `None` if the solution may get a verdict that the format lacks.
fn outcomes(solution: &Solution) -> Option<Vec<Outcome>> {
    let translate = |verdict: &Verdict| match verdict {
        Verdict::Accepted => Some(ACCEPTED),
        Verdict::WrongAnswer | Verdict::Partial => Some(WRONG),
        Verdict::TimeLimit => Some(SLOW),
        Verdict::MemoryLimit | Verdict::RuntimeError => Some(CRASHING),
        Verdict::OutputLimit | Verdict::CompileError => None,
    };
    solution
        .expect
        .iter()
        .map(translate)
        .collect::<Option<BTreeSet<_>>>()
        .map(Vec::from_iter)
}

pub(super) fn add(package: &mut Package<'_>, dialect: Dialect) -> Result<()> {
    // A declared verdict is that of the first failed test, so later tests may fail in any way.
    let loosen = |Outcome { code, folder, .. }| {
        format!("{folder}:\n  permitted: [AC, WA, TLE, RTE]\n  required: [{code}]\n")
    };
    let mut expectations = [WRONG, SLOW, CRASHING].map(loosen).concat();
    for (index, solution) in package.problem.solutions.iter().enumerate() {
        let mut program = Portable::new(package, &solution.program.source)?;
        let outcomes = outcomes(solution).unwrap_or_default();
        let folder = match (dialect, &outcomes[..]) {
            (_, []) => None,
            (_, [ACCEPTED]) => Some(ACCEPTED.folder),
            (Dialect::Legacy, _) if !solution.is_right() && earns_part(package, solution)? => {
                Some("partially_accepted")
            }
            (_, [only]) => Some(only.folder),
            (Dialect::Legacy, _) => None,
            (Dialect::Of2025, _) if !solution.is_right() => Some("rejected"),
            (Dialect::Of2025 | Dialect::Domjudge, _) => Some("mixed"),
        };
        let Some(folder) = folder else {
            let verdicts: Vec<_> = solution.expect.iter().map(Verdict::to_string).collect();
            let path = program.add_to(package, UNJUDGED);
            package.warn(format!(
                "no folder means {}, so {} is kept as {path}",
                verdicts.join(" or "),
                solution.program.source
            ));
            continue;
        };
        if dialect == Dialect::Domjudge && outcomes.len() > 1 {
            let results: Vec<_> = outcomes.iter().map(|outcome| outcome.domjudge).collect();
            let comment = if program.language.name == "python" {
                "#"
            } else {
                "//"
            };
            program.text += &format!("\n{comment} @EXPECTED_RESULTS@: {}\n", results.join(", "));
        }
        check_entry_point(package, solution, &program);
        let path = program.add_to(package, &format!("submissions/{folder}"));
        let lines = settings(package, solution, &program, &outcomes).into_iter();
        let lines: String = lines
            .chain((index == 0).then(|| "model_solution: true".into()))
            .map(|line| format!("  {line}\n"))
            .collect();
        if !lines.is_empty() {
            expectations += &format!(
                "{}:\n{lines}",
                yaml(path.trim_start_matches("submissions/"))
            );
        }
        if dialect != Dialect::Of2025
            && package.problem.is_scored()
            && solution.score.is_some_and(|score| score.high.0 > 0.0)
        {
            package.warn("this format has no place for the exact scores that solutions must get");
        }
    }
    if dialect == Dialect::Of2025 {
        package.add("submissions/submissions.yaml", expectations);
    }
    Ok(())
}

/// Its entry in `submissions.yaml`.
fn settings(
    package: &Package<'_>,
    solution: &Solution,
    program: &Portable<'_>,
    outcomes: &[Outcome],
) -> Vec<String> {
    let (problem, mut lines) = (package.problem, Vec::new());
    if outcomes.len() > 1 {
        let codes: Vec<_> = outcomes.iter().map(|outcome| outcome.code).collect();
        lines.push(format!("required: [{}]", codes.join(", ")));
    }
    lines.extend(
        solution
            .score
            .filter(|_| problem.is_scored())
            .map(|score| format!("score: {score}")),
    );
    if problem.limits(&program.language.name).cpu != problem.limits("").cpu {
        lines.push("use_for_time_limit: false".into());
    }
    lines
}

/// Whether it gets some points but not all. It is judged if the manifest does not say.
fn earns_part(package: &Package<'_>, solution: &Solution) -> Result<bool> {
    let problem = package.problem;
    let points = match solution.score {
        _ if !problem.is_scored() => return Ok(false),
        Some(points) => points.high,
        None => {
            let judge = Judge::new(package.jury, package.suite, Extent::UntilFailure);
            let entrant = Entrant::own(problem, solution)?;
            let judgement = judge.judge_all(&[entrant], |_, _| Ok(()))?.pop();
            let score = judgement.and_then(|judgement| judgement.score);
            score.map(|score| score.points).unwrap_or_default()
        }
    };
    Ok(points.0 > 0.0 && points < data::full_score(problem))
}

/// Judges start the class that has the name of the file.
fn check_entry_point(package: &mut Package<'_>, solution: &Solution, program: &Portable<'_>) {
    let names = (program.language.name == "java").then(|| java_names(&program.text));
    if let Some(names) = names.filter(|names| names.main_class != names.file) {
        package.warn(format!(
            "give the judge {} as the entry point of {}",
            names.main_class, solution.program.source
        ));
    }
}
