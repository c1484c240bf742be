//! What a suite should contain whatever solutions it meets: each bound, and a test in which it decides the answer.

use super::Deadline;
use super::supply::{SMALL, Solved, fit};
use super::target::shrink_while;
use crate::jury::Jury;
use crate::suite::{Bound, Suite, Survey};
use anyhow::Result;
use casewright_generators::{Nudge, Plan, cases, nudges};
use casewright_validators::Format;
use rayon::prelude::*;

/// These tests stand in for mistakes that nobody has named, and a minimal input would catch few of them. So they
/// are shrunk no further than this many bytes.
const RICH: usize = 600;

pub(super) enum Goal {
    Reach(Bound),
    /// Every element of a list is at the bound.
    Fill(Bound),
    Decide(Nudge),
}

impl Goal {
    pub(super) fn subject(&self) -> String {
        match self {
            Self::Reach(bound) => bound.name(),
            Self::Fill(bound) => format!("{} throughout", bound.name()),
            Self::Decide(nudge) => nudge.subject.clone(),
        }
    }

    fn is_met_by(&self, jury: &Jury<'_>, format: &Format, test: &Solved) -> Result<bool> {
        let nudge = match self {
            Self::Reach(bound) => {
                return Ok(format
                    .validate(&test.input)
                    .is_ok_and(|coverage| bound.is_reached_by(&coverage)));
            }
            Self::Fill(_) | Self::Decide(_) if test.input.len() > SMALL => return Ok(false),
            Self::Fill(bound) => {
                return Ok(format
                    .validate(&test.input)
                    .is_ok_and(|coverage| bound.is_filled_by(&coverage)));
            }
            Self::Decide(nudge) => nudge,
        };
        let nudged = format
            .record(&test.input)
            .ok()
            .and_then(|record| nudge.apply(format, &record));
        Ok(nudged
            .map_or(Ok(None), |input| Solved::new(jury, input))?
            .is_some_and(|nudged| nudged.answer != test.answer))
    }
}

/// The goals that no test meets yet.
pub(super) struct Goals<'a> {
    jury: &'a Jury<'a>,
    format: &'a Format,
    pub(super) open: Vec<Goal>,
}

impl<'a> Goals<'a> {
    pub(super) fn of(
        jury: &'a Jury<'a>,
        format: &'a Format,
        suite: &Suite,
        deadline: Deadline,
    ) -> Result<Self> {
        let bounds = Survey::of(jury.problem, suite)?.bounds;
        let fills = bounds
            .iter()
            .filter(|bound| {
                bound.waiver.is_none()
                    && bound.end != "total"
                    && !Plan::header(format).contains(&bound.slot)
                    && format
                        .cases()
                        .is_none_or(|(count, _)| count.slot != bound.slot)
            })
            .cloned()
            .map(Goal::Fill);
        let open = fills
            .chain(nudges(format).into_iter().map(Goal::Decide))
            .collect();
        let mut goals = Self { jury, format, open };
        for test in (0..suite.len()).filter(|&test| suite.input_size(test) <= SMALL as u64) {
            let cases = goals.cases(&[Solved {
                input: suite.input(test)?,
                answer: suite.answer(test)?,
            }])?;
            goals.close(&cases)?;
            // Goals that the suite may well meet already are no reason to add tests.
            goals.open.retain(|_| !deadline.has_passed());
        }
        let missed = bounds.into_iter().filter(Bound::is_missed);
        goals.open.splice(0..0, missed.map(Goal::Reach));
        Ok(goals)
    }

    /// Each case as a test of its own, since a nudge changes one.
    pub(super) fn cases(&self, tests: &[Solved]) -> Result<Vec<Solved>> {
        if self.format.cases().is_none()
            || self.open.iter().all(|goal| matches!(goal, Goal::Reach(_)))
        {
            return Ok(tests.to_vec());
        }
        let parts: Vec<_> = tests
            .iter()
            .flat_map(|test| cases::split(self.format, &test.input))
            .collect();
        let alone = |part| {
            fit(self.format, &vec![part; cases::capacity(self.format).0])
                .map_or(Ok(None), |input| Solved::new(self.jury, input))
        };
        parts
            .par_iter()
            .map(alone)
            .filter_map(Result::transpose)
            .collect()
    }

    /// For each test, the indices of the open goals that it meets.
    pub(super) fn met_by(&self, tests: &[Solved]) -> Result<Vec<Vec<usize>>> {
        let met = |test: &Solved| {
            let check = |(index, goal): (usize, &Goal)| {
                goal.is_met_by(self.jury, self.format, test)
                    .map(|met| met.then_some(index))
            };
            self.open
                .iter()
                .enumerate()
                .map(check)
                .filter_map(Result::transpose)
                .collect()
        };
        tests.par_iter().map(met).collect()
    }

    pub(super) fn close(&mut self, tests: &[Solved]) -> Result<()> {
        let (met, mut indices) = (self.met_by(tests)?.concat(), 0..);
        self.open
            .retain(|_| indices.next().is_some_and(|index| !met.contains(&index)));
        Ok(())
    }

    /// The smallest test found that still meets these goals, and a line on what it is for.
    pub(super) fn shrink(
        &self,
        test: Solved,
        goals: &[usize],
        deadline: Deadline,
    ) -> Result<(Solved, String)> {
        let goals: Vec<_> = goals.iter().map(|&index| &self.open[index]).collect();
        let holds = |candidate: &Solved| {
            goals
                .iter()
                .try_fold(candidate.input.len() >= RICH, |so_far, goal| {
                    Ok(so_far && goal.is_met_by(self.jury, self.format, candidate)?)
                })
        };
        let (reached, deciding): (Vec<&Goal>, Vec<&Goal>) = goals
            .iter()
            .partition(|goal| !matches!(goal, Goal::Decide(_)));
        let sentence = |(start, goals): (&str, Vec<&Goal>)| {
            let subjects: Vec<_> = goals.iter().map(|goal| goal.subject()).collect();
            (!subjects.is_empty()).then(|| format!("{start} {}", subjects.join("; ")))
        };
        let sentences: Vec<_> = [("Reaches", reached), ("The answer depends on", deciding)]
            .into_iter()
            .filter_map(sentence)
            .collect();
        let test = if test.input.len() > RICH {
            shrink_while(self.jury, test, deadline, holds)?
        } else {
            test
        };
        Ok((test, sentences.join(". ")))
    }
}
