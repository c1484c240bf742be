//! The two files from which DOMjudge's `import-contest` makes a contest.

use crate::export::escape::yaml;
use crate::layout::contest::{Index, Packed};
use casewright_problem::contest::{Contest, FILE_NAME};

/// DOMjudge insists on a start. One so far ahead shows no problem too early.
const DISTANT_START: &str = "2099-01-01T00:00:00+00:00";
const USUAL_MINUTES: u32 = 300;

pub(in crate::layout) fn index(contest: &Contest, problems: &[Packed]) -> Index {
    let minutes = contest.minutes.unwrap_or(USUAL_MINUTES);
    let is_scored = problems.iter().all(|problem| problem.is_scored);
    let start = contest.start.as_ref().map_or(DISTANT_START, |it| &it.text);
    let mut settings = vec![
        format!("id: {}", yaml(&contest.name)),
        format!("name: {}", yaml(contest.title("en"))),
        format!("start_time: {}", yaml(start)),
        format!("duration: \"{}:{:02}:00\"", minutes / 60, minutes % 60),
    ];
    settings.extend(is_scored.then(|| "scoreboard_type: score".into()));
    let describe = |problem: &Packed| {
        let [id, label, name] =
            [&problem.folder, &problem.label, &problem.title].map(|it| yaml(it));
        let seconds = problem.time_limit;
        format!("- id: {id}\n  label: {label}\n  name: {name}\n  time_limit: {seconds}\n")
    };
    let lacks_times = contest.start.is_none() || contest.minutes.is_none();
    let warning = format!(
        "the contest is given {minutes} minutes from {start}; set `start` and `minutes` in {FILE_NAME}"
    );
    Index {
        files: vec![
            ("contest.yaml", settings.join("\n") + "\n"),
            ("problems.yaml", problems.iter().map(describe).collect()),
        ],
        warnings: Vec::from_iter(lacks_times.then_some(warning)),
    }
}
