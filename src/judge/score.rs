//! What verdicts add up to: a solution's points, and the room around the time limit.

use super::{Judgement, Outcome};
use crate::problem::{Problem, Verdict};
use serde::Serialize;

#[derive(Debug, Serialize)]
pub(crate) struct Score {
    pub(crate) points: u32,
    pub(crate) of: u32,
    /// The subtasks that earned them.
    pub(crate) passed: Vec<String>,
}

impl Score {
    pub(super) fn of(problem: &Problem, outcomes: &[Option<Outcome>]) -> Self {
        let clean = |group: usize| {
            let mut members = problem
                .tests
                .iter()
                .zip(outcomes)
                .filter(|(test, _)| test.name.group == problem.groups[group].name);
            members.all(|(_, outcome)| {
                outcome
                    .as_ref()
                    .is_some_and(|outcome| outcome.verdict == Verdict::Accepted)
            })
        };
        let mut score = Self {
            points: 0,
            of: 0,
            passed: Vec::new(),
        };
        for (index, group) in problem.groups.iter().enumerate() {
            let Some(points) = group.points else { continue };
            score.of = score.of.saturating_add(points);
            if clean(index) && group.depends.iter().copied().all(clean) {
                score.points = score.points.saturating_add(points);
                score.passed.push(group.name.to_string());
            }
        }
        score
    }
}

/// A solution's longest time, as a share of the limit for its language.
#[derive(Debug, Serialize)]
pub(crate) struct Margin {
    pub(crate) source: String,
    pub(crate) seconds: f64,
    pub(crate) share: f64,
    /// Whether it was stopped, and would have taken longer.
    pub(crate) stopped: bool,
}

impl Margin {
    /// The slowest accepted solution, and the fastest that is too slow.
    pub(crate) fn around_limit(judgements: &[Judgement<'_>]) -> (Option<Self>, Option<Self>) {
        let with = |verdict| {
            judgements
                .iter()
                .filter(move |judgement| judgement.verdict == verdict)
                .map(|judgement| {
                    let share = judgement.seconds() / judgement.time_limit.as_secs_f64();
                    let stopped = share >= super::OVERTIME.into();
                    Self {
                        source: judgement.label.clone(),
                        seconds: judgement.seconds(),
                        share,
                        stopped,
                    }
                })
        };
        let by_share = |a: &Self, b: &Self| a.share.total_cmp(&b.share);
        (
            with(Verdict::Accepted).max_by(by_share),
            with(Verdict::TimeLimit).min_by(by_share),
        )
    }
}
