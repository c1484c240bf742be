//! `sol/`: graders, and solutions with what task-maker's `@check-` comments expect of them.

use crate::import::{Expected, Group, Reading, Result, Solution, WRONG, stem};
use casewright_problem::Verdict::{
    self, Accepted, MemoryLimit, RuntimeError, TimeLimit, WrongAnswer,
};
use glob::Pattern;

fn verdicts(check: &str) -> &'static [Verdict] {
    match check {
        "accepted" => &[Accepted],
        "wrong-answer" | "partial-score" => &[WrongAnswer],
        "time-limit-exceeded" | "wall-time-limit-exceeded" => &[TimeLimit],
        "memory-limit-exceeded" => &[MemoryLimit],
        "runtime-error" => &[RuntimeError],
        _ => &WRONG,
    }
}

pub(super) fn read(reading: &mut Reading<'_>) -> Result<()> {
    let source = reading.source;
    reading.copy_folder("sol")?;
    let paths = [
        source.files_in("sol"),
        source.entries_in("sol/accepted"),
        source.entries_in("sol/rejected"),
    ];

    for path in paths.concat() {
        if Reading::is_header(&path) {
            reading.problem.include = vec!["sol".into()];
            continue;
        }
        let Some(program) = reading.program(&path)? else {
            continue;
        };
        if ["grader", "stub"].contains(&stem(&path)) {
            reading.problem.graders.push(path);
            continue;
        }
        let is_official = ["solution", "soluzione"].contains(&stem(&path));
        // Only this one is sure to be a program that makes the answers.
        if is_official && reading.problem.output_only {
            reading.problem.reference = Some(program);
            continue;
        }
        let is_right = is_official || path.starts_with("sol/accepted/");
        let mut solution = Solution::new(program, &[]);
        if source.has(&path) {
            let text = source.lossy_text(&path)?;
            apply_checks(&mut solution, &text, &reading.problem.groups);
        }
        if is_right {
            solution.expect = Expected::any_of(&[Accepted]);
        } else if path.starts_with("sol/rejected/") {
            solution.expect = Expected::any_of(&WRONG);
        }
        reading.declare(&path, solution);
    }
    Ok(())
}

/// Reads lines such as `@check-wrong-answer: large-*`.
fn apply_checks(solution: &mut Solution, text: &str, groups: &[Group]) {
    let checks = text.lines().filter_map(|line| line.split_once("@check-"));
    for (check, patterns) in checks.filter_map(|(_, rest)| rest.split_once(':')) {
        for pattern in patterns.split_whitespace().flat_map(Pattern::new) {
            for group in groups.iter().filter(|group| pattern.matches(&group.name)) {
                let expected = Expected::any_of(verdicts(check));
                solution.groups.insert(group.name.clone(), expected);
            }
        }
    }
    if solution.groups.is_empty() {
        return;
    }
    // The whole verdict is that of the first subtask that fails.
    let mut possible = Vec::new();
    let subtasks = groups.iter().filter(|group| group.points.is_some());
    for expected in subtasks.map(|group| solution.groups.get(&group.name)) {
        match expected {
            None => possible.extend(WRONG),
            Some(expected) if expected.is_right() => {}
            Some(expected) => {
                solution.expect = Expected::any_of(&[&possible[..], &expected.0].concat());
                return;
            }
        }
    }
    possible.push(Accepted);
    solution.expect = Expected::any_of(&possible);
}
