//! What verdicts add up to: a solution's points, and the room around the time limit.

use super::{Judgement, Selection};
use crate::names::Name;
use crate::problem::{Group, Points, Problem, Scoring, Verdict};
use crate::task::Outcome;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Score {
    pub points: Points,
    pub of: Points,
    /// The subtasks that earned all their points.
    pub passed: Vec<String>,
    pub subtasks: Vec<SubtaskScore>,
}

#[derive(Debug, Serialize)]
pub struct SubtaskScore {
    pub name: Name,
    pub points: Points,
    pub of: Points,
}

impl Score {
    /// `None` if no subtask was judged whole.
    pub(super) fn of(
        problem: &Problem,
        outcomes: &[Option<Outcome>],
        selection: Selection,
    ) -> Option<Self> {
        let (mut passed, mut subtasks) = (Vec::new(), Vec::new());
        for (index, group) in problem.groups.iter().enumerate() {
            let depends = match selection {
                Selection::Suite => &group.depends[..],
                _ if selection == Selection::Group(index) => &[],
                _ => continue,
            };
            let Some(of) = group.points else { continue };
            let depends = depends.iter().map(|&other| &problem.groups[other]);
            let share = share(group, depends, outcomes);
            if share == 1.0 {
                passed.push(group.name.to_string());
            }
            let (name, points) = (group.name.clone(), Points(of.0 * share));
            subtasks.push(SubtaskScore { name, points, of });
        }
        (!subtasks.is_empty()).then(|| Self {
            points: subtasks.iter().map(|subtask| subtask.points).sum(),
            of: subtasks.iter().map(|subtask| subtask.of).sum(),
            passed,
            subtasks,
        })
    }
}

/// Under `min`, the tests of its dependencies count as its own. Under `sum`, they must all earn
/// something.
fn share<'a>(
    group: &Group,
    depends: impl Iterator<Item = &'a Group>,
    outcomes: &[Option<Outcome>],
) -> f64 {
    let shares = |group: &Group| {
        let outcomes = outcomes[group.tests.clone()].iter();
        outcomes.map(|outcome| outcome.as_ref().map_or(0.0, |it| it.share))
    };
    let least_before = depends.flat_map(shares).fold(1.0, f64::min);
    match group.scoring {
        Scoring::Min => shares(group).fold(least_before, f64::min),
        Scoring::Sum if least_before == 0.0 => 0.0,
        Scoring::Sum => shares(group).sum::<f64>() / group.tests.len() as f64,
    }
}

/// A solution's longest time, as a share of the limit for its language.
#[derive(Debug, Serialize)]
pub struct Margin {
    pub source: String,
    pub seconds: f64,
    pub share: f64,
    /// Whether it was stopped, and would have taken longer.
    pub stopped: bool,
}

/// The slowest accepted solution, and the fastest that is too slow.
#[derive(Debug, Default)]
pub struct Margins {
    pub slowest_accepted: Option<Margin>,
    pub fastest_too_slow: Option<Margin>,
}

impl Margins {
    pub fn include(&mut self, judgement: &Judgement<'_>) {
        let new = Margin::of(judgement);
        let (slowest, fastest) = (&mut self.slowest_accepted, &mut self.fastest_too_slow);
        // One that only waited, as in a deadlock, says nothing about the limit.
        let is_too_slow = judgement.verdict == Verdict::TimeLimit && new.share >= 1.0;
        if judgement.verdict == Verdict::Accepted {
            if slowest.as_ref().is_none_or(|old| new.share >= old.share) {
                *slowest = Some(new);
            }
        } else if is_too_slow && fastest.as_ref().is_none_or(|old| new.share < old.share) {
            *fastest = Some(new);
        }
    }
}

impl Margin {
    fn of(judgement: &Judgement<'_>) -> Self {
        let share = judgement.seconds() / judgement.time_limit.as_secs_f64();
        Self {
            source: judgement.label.clone(),
            seconds: judgement.seconds(),
            share,
            stopped: share >= super::OVERTIME,
        }
    }
}
