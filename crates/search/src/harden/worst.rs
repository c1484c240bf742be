//! Adds the stock worst cases to every subtask, each as large as it may be.

use super::Hardener;
use super::budget::Sort;
use super::repair::{Refused, repairs};
use crate::candidates::{Candidate, SMALL, WORST_CASES};
use crate::context::Context;
use crate::deadline::Deadline;
use anyhow::Result;
use casewright_generators::Pattern;
use parking_lot::Mutex;
use rayon::prelude::*;
use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet, VecDeque};

/// The reference has to solve a large case in this share of its time, or a build might fail.
const TIME_SHARE: f64 = 0.8;

/// What became of a pattern.
pub(super) enum Made {
    Test(Candidate),
    TooSlow(Candidate),
    /// By a validator program.
    Refused(Candidate),
    Nothing,
}

struct WorstCase {
    /// The index of its space.
    index: usize,
    /// Its place among the cases of that space.
    turn: usize,
    pattern: Pattern,
    /// Why it was put off, if it was.
    delay: Option<Delay>,
}

/// Both take long, so they wait for all the other cases.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Delay {
    /// A repair or a size has to be searched for.
    Refused,
    /// The reference was too slow for it in another subtask, and may well loop on it.
    SlowElsewhere,
}

/// What became of a case, and the start of its test's `about`.
type Outcome = (Made, &'static str);

/// The worst cases that have not been made yet.
#[derive(Default)]
pub(super) struct Due {
    cases: VecDeque<WorstCase>,
    /// The arguments of those that the reference was too slow for.
    slow: Mutex<HashSet<Vec<String>>>,
    /// By the index of a space, once a case that was refused there has come up again.
    repairs: HashMap<usize, Vec<Pattern>>,
}

impl Due {
    /// The subtasks take turns, so that each has its first few however short the time.
    pub(super) fn of(context: &Context<'_>) -> Self {
        let mut due = Vec::new();
        for (index, space) in context.spaces.iter().enumerate() {
            // Some come to nothing, or to a test that is there.
            let patterns = space.worst_cases(WORST_CASES + WORST_CASES / 2).into_iter();
            due.extend(patterns.enumerate().map(|(turn, pattern)| WorstCase {
                index,
                turn,
                pattern,
                delay: None,
            }));
        }
        due.sort_by_key(|case| case.turn);
        Self {
            cases: due.into(),
            ..Self::default()
        }
    }
}

impl Hardener<'_> {
    /// Those that there is no time for stay due.
    pub(super) fn add_worst_cases(&mut self, deadline: Deadline) -> Result<()> {
        let mut due = std::mem::take(&mut self.worst_cases);
        let progress = &self.context.jury.env.progress;
        progress.begin("Making worst cases", due.cases.len());
        while !due.cases.is_empty() && !deadline.has_passed() {
            let count = due.cases.len().min(4 * rayon::current_num_threads());
            let batch: Vec<_> = due.cases.drain(..count).collect();
            for case in batch.iter().filter(|it| it.delay == Some(Delay::Refused)) {
                if let Entry::Vacant(slot) = due.repairs.entry(case.index) {
                    slot.insert(repairs(&self.context.spaces[case.index], self.deadline)?);
                }
            }
            let cases = batch.par_iter().with_max_len(1);
            let outcomes = cases.map(|case| self.try_case(case, &due));
            let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
            for (outcome, case) in outcomes.into_iter().zip(batch) {
                let delay = match outcome {
                    Some((Made::Refused(drawn), _)) => {
                        let refused = drawn.recipe.map(|it| (drawn.group, it));
                        self.left_out.refused.extend(refused);
                        Delay::Refused
                    }
                    Some((made, aim)) => {
                        progress.step();
                        self.keep_made(case.index, made, Sort::Worst, aim)?;
                        continue;
                    }
                    None => Delay::SlowElsewhere,
                };
                let delay = Some(delay);
                due.cases.push_back(WorstCase { delay, ..case });
            }
        }
        self.worst_cases = due;
        Ok(())
    }

    /// `None` if it should wait, since it was too slow elsewhere.
    fn try_case(&self, case: &WorstCase, due: &Due) -> Result<Option<Outcome>> {
        let has_room = self.allowances[case.index].allows(Sort::Worst, SMALL);
        let (Some(patterns), true) = (self.context.spaces[case.index].patterns(), has_room) else {
            return Ok(Some((Made::Nothing, "")));
        };
        let arguments = patterns.arguments(&case.pattern, None);
        if case.delay.is_none() && due.slow.lock().contains(&arguments) {
            let words = arguments.join(" ");
            tracing::debug!("`{words}` is put off, since it was too slow");
            return Ok(None);
        }
        let (made, aim) = match (case.delay, due.repairs.get(&case.index)) {
            (Some(Delay::Refused), Some(repairs)) => self.make_admitted(case, repairs)?,
            _ => (self.make(case.index, &case.pattern, self.deadline)?, ""),
        };
        if matches!(made, Made::TooSlow(_)) {
            due.slow.lock().insert(arguments);
        }
        Ok(Some((made, aim)))
    }

    /// A case that the validator has refused: repaired, or else cut down.
    fn make_admitted(&self, case: &WorstCase, repairs: &[Pattern]) -> Result<Outcome> {
        let refused = Refused {
            space: &self.context.spaces[case.index],
            pattern: &case.pattern,
            max_bytes: self.allowances[case.index].largest,
            deadline: self.deadline,
        };
        let mut drawn = refused.repaired(repairs, case.turn)?;
        let mut aim = "";
        if drawn.is_none() {
            drawn = refused.cut_down()?;
            aim = "as large as the validator allows. ";
        }
        let new = drawn.filter(|it| !self.saver.has(it));
        let made = new.map_or(Ok(Made::Nothing), |it| self.solve_in_time(it))?;
        Ok((made, aim))
    }

    /// Draws a pattern at full size in the space at `index`.
    pub(super) fn make(&self, index: usize, pattern: &Pattern, deadline: Deadline) -> Result<Made> {
        let (space, largest) = (&self.context.spaces[index], self.allowances[index].largest);
        let drawn = space.at_full_size(pattern, largest, deadline);
        match drawn.filter(|it| !self.saver.has(it)) {
            Some(drawn) if space.admits(&drawn.input)? => self.solve_in_time(drawn),
            Some(drawn) => Ok(Made::Refused(drawn)),
            None => Ok(Made::Nothing),
        }
    }

    fn solve_in_time(&self, drawn: Candidate) -> Result<Made> {
        let solved = self.context.settle_within(drawn.clone(), TIME_SHARE)?;
        Ok(match solved {
            Some(test) => Made::Test(test),
            None if self.context.faults.has(&drawn.input) => Made::Nothing,
            None => Made::TooSlow(drawn),
        })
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
                self.left_out.too_slow.extend(drawn.recipe);
                return Ok(());
            }
            Made::Refused(_) | Made::Nothing => return Ok(()),
        };
        let patterns = self.context.spaces[index].patterns();
        let Some((patterns, pattern)) = patterns.zip(test.pattern.as_ref()) else {
            return Ok(());
        };
        let (name, about) = (patterns.name(pattern), patterns.about(pattern));
        self.keep_unasked(index, test, sort, name, &format!("{aim}{about}"))
    }
}
