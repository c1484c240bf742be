//! Adds the stock worst cases to every subtask, each as large as it may be.

use super::Hardener;
use super::budget::Sort;
use super::fit::largest_admitted;
use crate::search::candidates::{Candidate, SMALL, WORST_CASES};
use crate::search::context::Context;
use crate::search::deadline::Deadline;
use anyhow::Result;
use casewright_generators::Pattern;
use rayon::prelude::*;
use std::collections::VecDeque;

/// The reference has to solve a large case in this share of its time, or a build might fail.
const TIME_SHARE: f64 = 0.8;

/// What became of a pattern.
pub(super) enum Made {
    Test(Candidate),
    TooSlow(Candidate),
    /// By a validator program.
    Refused,
    Nothing,
}

pub(super) struct WorstCase {
    /// The index of its space.
    index: usize,
    pattern: Pattern,
    /// Whether it has been refused at full size.
    was_refused: bool,
}

/// The subtasks take turns, so that each has its first few however short the time.
pub(super) fn due(context: &Context<'_>) -> VecDeque<WorstCase> {
    let mut due = Vec::new();
    for (index, space) in context.spaces.iter().enumerate() {
        // Some come to nothing, or to a test that is there.
        let patterns = space.worst_cases(WORST_CASES + WORST_CASES / 2).into_iter();
        let cases = patterns.map(|pattern| WorstCase {
            index,
            pattern,
            was_refused: false,
        });
        due.extend(cases.enumerate());
    }
    due.sort_by_key(|&(turn, _)| turn);
    due.into_iter().map(|(_, it)| it).collect()
}

impl Hardener<'_> {
    /// Leaves in `due` those that there was no time for.
    pub(super) fn add_worst_cases(
        &mut self,
        due: &mut VecDeque<WorstCase>,
        deadline: Deadline,
    ) -> Result<()> {
        let progress = &self.context.jury.env.progress;
        progress.begin("Making worst cases", due.len());
        while !due.is_empty() && !deadline.has_passed() {
            let count = due.len().min(4 * rayon::current_num_threads());
            let batch: Vec<_> = due.drain(..count).collect();
            let made = batch.par_iter().with_max_len(1);
            let made = made.map(|case| self.make_worst(case));
            for (made, mut case) in made.collect::<Result<Vec<_>>>()?.into_iter().zip(batch) {
                // Finding the size takes many draws, so it waits for all the others.
                if matches!(made, Made::Refused) {
                    case.was_refused = true;
                    due.push_back(case);
                    continue;
                }
                let aim = match case.was_refused {
                    true => "as large as the validator allows. ",
                    false => "",
                };
                progress.step();
                self.keep_made(case.index, made, Sort::Worst, aim)?;
            }
        }
        Ok(())
    }

    fn make_worst(&self, case: &WorstCase) -> Result<Made> {
        let (space, allowance) = (
            &self.context.spaces[case.index],
            &self.allowances[case.index],
        );
        if !allowance.allows(Sort::Worst, SMALL) {
            return Ok(Made::Nothing);
        }
        if !case.was_refused {
            return self.make(case.index, &case.pattern, self.deadline);
        }
        let drawn = largest_admitted(space, &case.pattern, allowance.largest, self.deadline)?;
        let drawn = drawn.filter(|it| !self.saver.has(it));
        drawn.map_or(Ok(Made::Nothing), |it| self.solve_in_time(it))
    }

    /// Draws a pattern at full size in the space at `index`.
    pub(super) fn make(&self, index: usize, pattern: &Pattern, deadline: Deadline) -> Result<Made> {
        let (space, largest) = (&self.context.spaces[index], self.allowances[index].largest);
        let drawn = space.at_full_size(pattern, largest, deadline);
        match drawn.filter(|it| !self.saver.has(it)) {
            Some(drawn) if space.admits(&drawn.input)? => self.solve_in_time(drawn),
            Some(_) => Ok(Made::Refused),
            None => Ok(Made::Nothing),
        }
    }

    fn solve_in_time(&self, drawn: Candidate) -> Result<Made> {
        let solved = self.context.settle_within(drawn.clone(), TIME_SHARE)?;
        Ok(solved.map_or(Made::TooSlow(drawn), Made::Test))
    }

    pub(super) fn keep_made(
        &mut self,
        index: usize,
        made: Made,
        sort: Sort,
        aim: &str,
    ) -> Result<()> {
        let test = match made {
            Made::Test(test) => test,
            Made::TooSlow(drawn) => {
                self.too_slow.extend(drawn.recipe);
                return Ok(());
            }
            Made::Refused | Made::Nothing => return Ok(()),
        };
        let patterns = self.context.spaces[index].patterns();
        let Some((patterns, pattern)) = patterns.zip(test.pattern.as_ref()) else {
            return Ok(());
        };
        let (name, about) = (patterns.name(pattern), patterns.about(pattern));
        self.keep_unasked(index, test, sort, name, &format!("{aim}{about}"))
    }
}
