//! Finds an input on which a solution fails, and shrinks it.

use super::Deadline;
use super::supply::{SMALL, Solved, Supply};
use super::target::Target;
use crate::jury::Jury;
use crate::problem::Verdict;
use crate::suite::Suite;
use crate::task::Outcome;
use anyhow::Result;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

/// Draws between one large test of the suite and the next, so that a wrong answer turns up before mere slowness.
const SPACING: usize = 100;

pub(crate) struct Search {
    /// How many inputs were tried, and in what time.
    pub(crate) inputs: usize,
    pub(crate) time: Duration,
    pub(crate) find: Option<Find>,
}

pub(crate) struct Find {
    pub(crate) test: Solved,
    pub(crate) outcome: Outcome,
    pub(crate) output: Vec<u8>,
    /// Its length before shrinking.
    pub(crate) original_size: usize,
    /// Whether the solution has also been seen to do otherwise on this very input.
    pub(crate) flaky: bool,
}

/// Searches for `time`, and then takes at most as long again to shrink.
pub(crate) fn stress(
    jury: &Jury<'_>,
    suite: &Suite,
    target: &Target,
    seed: &str,
    time: Duration,
) -> Result<Search> {
    let (supply, progress) = (Supply::new(jury, suite, seed)?, &jury.env.progress);
    let mut by_size: Vec<_> = (0..suite.len()).collect();
    by_size.sort_by_cached_key(|&test| suite.input_size(test));
    let (small, large) =
        by_size.split_at(by_size.partition_point(|&test| suite.input_size(test) <= SMALL as u64));
    let test = |number: usize| {
        let later = number
            .checked_sub(small.len())
            .filter(|later| later % SPACING == SPACING - 1);
        match small
            .get(number)
            .or(later.and_then(|later| large.get(later / SPACING)))
        {
            Some(&test) => Ok(Some(Solved {
                input: suite.input(test)?,
                answer: suite.answer(test)?,
            })),
            None => supply
                .draw(number)?
                .map_or(Ok(None), |input| Solved::new(jury, input)),
        }
    };

    progress.begin("Searching", 0);
    let (start, deadline) = (Instant::now(), Deadline::after(time));
    let (next, inputs, found) = (
        AtomicUsize::new(0),
        AtomicUsize::new(0),
        AtomicUsize::new(0),
    );
    let work = || -> Result<Option<(usize, Find)>> {
        while found.load(Ordering::Relaxed) == 0 && !deadline.has_passed() {
            let number = next.fetch_add(1, Ordering::Relaxed);
            let Some(test) = test(number)? else { continue };
            let (outcome, output) = target.attempt(jury, &test)?;
            inputs.fetch_add(1, Ordering::Relaxed);
            progress.step();
            if outcome.verdict != Verdict::Accepted {
                return Ok(Some((
                    number,
                    Find {
                        original_size: test.input.len(),
                        test,
                        outcome,
                        output,
                        flaky: false,
                    },
                )));
            }
        }
        Ok(None)
    };
    let results = rayon::broadcast(|_| {
        let result = work();
        found.fetch_add(1, Ordering::Relaxed);
        result
    });
    let (inputs, elapsed) = (inputs.into_inner(), start.elapsed());
    // Every lower number has been tried, so the lowest find is the same for any number of jobs.
    let first = results
        .into_iter()
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .flatten()
        .min_by_key(|(number, _)| *number);
    progress.begin("Shrinking", 0);
    let find = first.map(|(_, find)| {
        refine(
            jury,
            target,
            find,
            Deadline::after(time.max(Duration::from_secs(5))),
        )
    });
    Ok(Search {
        inputs,
        time: elapsed,
        find: find.transpose()?,
    })
}

fn refine(jury: &Jury<'_>, target: &Target, find: Find, deadline: Deadline) -> Result<Find> {
    let verdict = find.outcome.verdict;
    if !target.repeats(jury, &find.test, verdict)? {
        return Ok(Find {
            flaky: true,
            ..find
        });
    }
    let test = target.shrink(jury, find.test.clone(), verdict, deadline)?;
    if crate::process::interrupted() {
        return Ok(find);
    }
    let (outcome, output) = target.attempt(jury, &test)?;
    if outcome.verdict == verdict && target.repeats(jury, &test, verdict)? {
        return Ok(Find {
            test,
            outcome,
            output,
            ..find
        });
    }
    // Shrinking a time-out ends where the time is close to the limit, which says nothing against the program.
    Ok(Find {
        flaky: verdict != Verdict::TimeLimit,
        ..find
    })
}
