//! What verdicts add up to: a solution's points, and the room around the time limit.

use super::{Judgement, Selection};
use crate::jury::{Jury, JuryResult, OVERTIME};
use crate::names::Name;
use crate::problem::{Branch, Grade, Group, Points, Rules, Scoring, Verdict};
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

/// Works out the results of groups and totals from those of the tests.
pub(super) struct Grading<'a> {
    pub(super) jury: &'a Jury<'a>,
    pub(super) outcomes: &'a [Option<Outcome>],
}

impl Grading<'_> {
    /// The verdict, if the problem's rules decide it, and the score, if a subtask was judged whole.
    pub(super) fn of(&self, selection: Selection) -> JuryResult<(Option<Verdict>, Option<Score>)> {
        let problem = self.jury.problem;
        let mut grades = Vec::new();
        let mut passed = Vec::new();
        let mut subtasks = Vec::new();
        for (index, group) in problem.groups.iter().enumerate() {
            let depends = match selection {
                Selection::Suite => &group.depends[..],
                _ if selection == Selection::Group(index) => &[],
                _ => continue,
            };
            let grade = self.group(group, depends)?;
            grades.push(grade);
            let Some(of) = group.points else { continue };
            let is_bounded = of.0 > 0.0 && of.0.is_finite();
            if (is_bounded && grade.is_full()) || (!is_bounded && self.passes(group, depends)) {
                passed.push(group.name.to_string());
            }
            subtasks.push(SubtaskScore {
                name: group.name.clone(),
                points: Points(grade.points),
                of,
            });
        }
        let whole = match (selection, grades.first()) {
            (Selection::Suite, _) => self.whole(&grades)?,
            (_, Some(&only)) => only,
            (_, None) => return Ok((None, None)),
        };
        let has_rules = selection == Selection::Suite && problem.has_verdict_rules();
        let score = (!subtasks.is_empty()).then_some(Score {
            points: Points(whole.points),
            of: Points(whole.of),
            passed,
            subtasks,
        });
        Ok((has_rules.then(|| self.verdict(whole)), score))
    }

    /// What is accepted with less than all the points is partly correct.
    fn verdict(&self, whole: Grade) -> Verdict {
        let mut outcomes = self.outcomes.iter().flatten();
        let falls_short = if self.jury.problem.is_scored() {
            whole.of.is_finite() && !whole.is_full()
        } else {
            outcomes.any(|outcome| outcome.verdict == Verdict::Partial)
        };
        match whole.verdict {
            Verdict::Accepted if falls_short => Verdict::Partial,
            verdict => verdict,
        }
    }

    fn whole(&self, groups: &[Grade]) -> JuryResult<Grade> {
        let problem = self.jury.problem;
        let mut totals = Vec::new();
        let grades = |branches: &[Branch], totals: &[Grade]| -> Vec<Grade> {
            let grade = |branch: &Branch| match *branch {
                Branch::Group(index) => groups[index],
                Branch::Total(index) => totals[index],
            };
            branches.iter().map(grade).collect()
        };
        for total in &problem.totals {
            let parts = grades(&total.parts, &totals);
            totals.push(self.join(parts, total.scoring, &total.rules, total.points)?);
        }
        let top = grades(&problem.top_branches(), &totals);
        self.join(top, Scoring::Sum, &Rules::default(), problem.total_points())
    }

    /// Under `min`, the tests of its dependencies count as its own. Otherwise, or if the checker
    /// gives its own points, none of them may be rejected.
    fn group(&self, group: &Group, depends: &[usize]) -> JuryResult<Grade> {
        let of = group.points.unwrap_or_default();
        let needed = depends.iter().map(|&it| &self.jury.problem.groups[it]);
        let mut parts: Vec<_> = needed.flat_map(|it| self.tests(it, group)).collect();
        if group.scoring != Scoring::Min || group.each_test.from_checker {
            if let Some(&failure) = parts.iter().find(|part| !part.is_accepted()) {
                return Ok(Grade {
                    verdict: failure.verdict,
                    points: 0.0,
                    of: of.0,
                });
            }
            parts.clear();
        }
        parts.extend(self.tests(group, group));
        self.join(parts, group.scoring, &group.rules, of)
    }

    /// The tests of `owner`, with the points that they have in `group`. One that was not run fails
    /// as the one that ended its group did.
    fn tests(&self, owner: &Group, group: &Group) -> Vec<Grade> {
        let worth = group.points_of_test().filter(|worth| worth.is_finite());
        let worth = worth.unwrap_or(0.0);
        let mut failure = Verdict::CompileError;
        let grade = |outcome: &Option<Outcome>| {
            let (verdict, points) = match outcome {
                Some(outcome) if !outcome.is_rejected() => {
                    (Verdict::Accepted, outcome.share * worth)
                }
                _ => {
                    failure = outcome.as_ref().map_or(failure, |it| it.verdict);
                    (failure, group.each_test.rejected)
                }
            };
            let written = match outcome {
                Some(outcome) if group.each_test.from_checker && group.points.is_some() => {
                    outcome.points
                }
                _ => None,
            };
            Grade {
                verdict,
                points: written.unwrap_or(points),
                of: worth,
            }
        };
        let outcomes = self.outcomes[owner.tests.clone()].iter();
        outcomes.map(grade).collect()
    }

    fn passes(&self, group: &Group, depends: &[usize]) -> bool {
        let needed = depends.iter().map(|&it| &self.jury.problem.groups[it]);
        let mut tests = needed.chain([group]).flat_map(|it| it.tests.clone());
        tests.all(|test| matches!(&self.outcomes[test], Some(it) if it.share == 1.0))
    }

    fn join(
        &self,
        mut parts: Vec<Grade>,
        scoring: Scoring,
        rules: &Rules,
        Points(of): Points,
    ) -> JuryResult<Grade> {
        if let Some(position) = parts.iter().position(|it| rules.on_reject.breaks_at(it)) {
            parts.truncate(position + 1);
        }
        let has_run = self.outcomes.iter().any(Option::is_some);
        let (verdict, points) = match scoring.combine(&parts, of) {
            _ if !has_run => (Verdict::CompileError, 0.0),
            Some(points) => (rules.verdict_of(&parts), points),
            None => self.jury.ask_scorer(&parts, &rules.scorer_args)?,
        };
        Ok(rules.settle(Grade {
            verdict,
            points,
            of,
        }))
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
            stopped: share >= OVERTIME,
        }
    }
}
