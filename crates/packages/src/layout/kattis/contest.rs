//! The two files from which DOMjudge's `import-contest` makes a contest.

use crate::export::yaml;
use crate::layout::contest::{Index, Packed};
use anyhow::Result;
use casewright_problem::contest::{Contest, FILE_NAME};
use serde_json::json;

/// DOMjudge insists on a start. One so far ahead shows no problem too early.
const DISTANT_START: &str = "2099-01-01T00:00:00+00:00";
const USUAL_MINUTES: u32 = 300;

pub(in crate::layout) fn index(contest: &Contest, problems: &[Packed]) -> Result<Index> {
    let minutes = contest.minutes.unwrap_or(USUAL_MINUTES);
    let is_scored = problems.iter().all(|problem| problem.is_scored);
    let start = contest.start.as_ref().map_or(DISTANT_START, |it| &it.text);
    let settings = json!({
        "id": contest.name,
        "name": contest.title("en"),
        "start_time": start,
        "duration": format!("{}:{:02}:00", minutes / 60, minutes % 60),
        "scoreboard_type": is_scored.then_some("score"),
    });
    let describe = |problem: &Packed| {
        json!({
            "id": problem.folder,
            "label": problem.label,
            "name": problem.title,
            "time_limit": problem.time_limit,
        })
    };
    let lacks_times = contest.start.is_none() || contest.minutes.is_none();
    let warning = format!(
        "the contest is given {minutes} minutes from {start}; set `start` and `minutes` in {FILE_NAME}"
    );
    let problems = problems.iter().map(describe).collect();
    Ok(Index {
        files: vec![
            ("contest.yaml", yaml::text(settings)?),
            ("problems.yaml", yaml::text(problems)?),
        ],
        warnings: Vec::from_iter(lacks_times.then_some(warning)),
    })
}
