//! Adds tests at the bounds of the format.

use super::cover::cover;
use super::{Hardener, SHRINKING};
use crate::candidates::Candidate;
use crate::deadline::Deadline;
use crate::objectives::{Bounds, Goal};
use anyhow::Result;
use itertools::Itertools;
use std::cell::OnceCell;

/// These tests stand in for mistakes that nobody has named, and a minimal input would catch few of
/// them. So they are shrunk no further than this many bytes.
const LEAST_BYTES: usize = 600;

impl Hardener<'_> {
    /// Searches until the goals are met, the deadline passes, or nothing turns up for a long while.
    pub(super) fn meet_bounds(&mut self, deadline: Deadline) -> Result<()> {
        let Some(mut bounds) = Bounds::of(self.context, deadline)? else {
            return Ok(());
        };
        bounds.close(&self.kept)?;
        let progress = &self.context.jury.env.progress;
        progress.begin("Searching at the bounds", 0);
        while !bounds.open.is_empty() {
            let useful = bounds.search(&mut self.engine)?;
            if useful.is_empty() {
                break;
            }
            let first_new = self.kept.len();
            for (test, met) in cover(useful) {
                let goals: Vec<_> = met.iter().map(|&index| &bounds.open[index]).collect();
                let test = self.saver.placed(self.shrink(&bounds, test, &goals)?)?;
                let subject = goals[0].subject();
                let stem = subject.split(',').next().unwrap_or_default();
                self.keep(test, stem, purpose(&goals))?;
            }
            bounds.close(&self.kept[first_new..])?;
        }
        let missed = bounds.open.iter().filter(|goal| goal.is_reach());
        let gaps = missed.map(|goal| format!("no test reaches {}", goal.subject()));
        self.result.open.extend(gaps);
        Ok(())
    }

    /// The smallest test found that still meets these goals.
    fn shrink(&self, bounds: &Bounds<'_>, test: Candidate, goals: &[&Goal]) -> Result<Candidate> {
        if test.input.len() <= LEAST_BYTES {
            return Ok(test);
        }
        let meets_all = |candidate: Candidate| {
            if candidate.input.len() < LEAST_BYTES {
                return Ok(None);
            }
            let Some(candidate) = self.context.solve(candidate)? else {
                return Ok(None);
            };
            let coverage = OnceCell::new();
            for goal in goals {
                if !bounds.meets(&candidate, goal, &coverage)? {
                    return Ok(None);
                }
            }
            Ok(Some(candidate))
        };
        let space = self.context.space_of(test.group);
        let smaller = space.shrink(&test.input, Deadline::after(SHRINKING), meets_all)?;
        Ok(smaller.unwrap_or(test))
    }
}

/// The `about` of a test that meets these goals.
fn purpose(goals: &[&Goal]) -> String {
    let sentence = |(start, deciding): (&str, bool)| {
        let of_kind = |goal: &&&Goal| matches!(goal, Goal::Decide(_)) == deciding;
        let subjects = goals.iter().filter(of_kind).map(|it| it.subject());
        let subjects = subjects.collect_vec().join("; ");
        (!subjects.is_empty()).then(|| format!("{start} {subjects}"))
    };
    let kinds = [("Reaches", false), ("The answer depends on", true)];
    kinds.into_iter().filter_map(sentence).join(". ")
}
