//! Searches against many programs at once, so that each input is made and solved only once.

use super::Deadline;
use super::supply::{Solved, Supply};
use super::target::Target;
use crate::jury::Jury;
use crate::problem::Verdict;
use anyhow::Result;
use rayon::prelude::*;

/// A round ends at this many inputs or bytes, whichever comes first.
const ROUND: (usize, usize) = (100, 64 << 10);

pub(super) struct Hunt<'a> {
    jury: &'a Jury<'a>,
    supply: Supply<'a>,
    drawn: usize,
}

impl<'a> Hunt<'a> {
    pub(super) fn new(jury: &'a Jury<'a>, supply: Supply<'a>) -> Self {
        Self {
            jury,
            supply,
            drawn: 0,
        }
    }

    pub(super) fn next_round(&mut self, deadline: Deadline) -> Result<Vec<Solved>> {
        let (mut round, mut bytes) = (Vec::new(), 0);
        while round.len() < ROUND.0 && bytes < ROUND.1 && !deadline.has_passed() {
            let numbers = self.drawn..self.drawn + 2 * rayon::current_num_threads();
            self.drawn = numbers.end;
            let draw = |number| {
                self.supply
                    .draw(number)?
                    .map_or(Ok(None), |input| Solved::new(self.jury, input))
            };
            for test in numbers
                .into_par_iter()
                .map(draw)
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .flatten()
            {
                bytes += test.input.len();
                round.push(test);
            }
        }
        Ok(round)
    }
}

/// For each target, the first of `tests` that it fails before the deadline, and how.
pub(super) fn first_failures(
    jury: &Jury<'_>,
    targets: &[&Target],
    tests: &[Solved],
    deadline: Deadline,
) -> Result<Vec<Option<(usize, Verdict)>>> {
    let first_failure = |target: &&Target| {
        let mut verdicts = tests
            .iter()
            .take_while(|_| !deadline.has_passed())
            .map(|test| target.verdict(jury, test))
            .enumerate();
        let found = verdicts.find(|(_, verdict)| !matches!(verdict, Ok(Verdict::Accepted)));
        // Hundreds of idle targets would otherwise hold as many processes.
        target.program.rest();
        jury.env.progress.step();
        found
            .filter(|_| !crate::process::interrupted())
            .map(|(index, verdict)| Ok((index, verdict?)))
            .transpose()
    };
    targets
        .par_iter()
        .with_max_len(1)
        .map(first_failure)
        .collect()
}

/// What a search has shown about a target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Difference {
    NotFound,
    /// It failed on an input, but does not in every run.
    Flaky,
    Repeatable,
}

/// Searches until the deadline for an input that each target fails.
pub(super) fn distinguish(
    jury: &Jury<'_>,
    suite: &crate::suite::Suite,
    targets: &[&Target],
    seed: &str,
    deadline: Deadline,
) -> Result<Vec<Difference>> {
    let mut hunt = Hunt::new(jury, Supply::new(jury, suite, seed)?);
    let mut differences = vec![Difference::NotFound; targets.len()];
    jury.env.progress.begin("Searching for differences", 0);
    while differences.contains(&Difference::NotFound) && !deadline.has_passed() {
        let round = hunt.next_round(deadline)?;
        let (live, open): (Vec<_>, Vec<_>) = targets
            .iter()
            .copied()
            .zip(&mut differences)
            .filter(|(_, found)| **found == Difference::NotFound)
            .unzip();
        let failures = first_failures(jury, &live, &round, deadline)?;
        live.into_par_iter().zip(open).zip(failures).try_for_each(
            |((target, difference), failure)| {
                if let Some((test, verdict)) = failure {
                    let repeats = target.repeats(jury, &round[test], verdict)?;
                    target.program.rest();
                    *difference = if repeats {
                        Difference::Repeatable
                    } else {
                        Difference::Flaky
                    };
                }
                anyhow::Ok(())
            },
        )?;
    }
    Ok(differences)
}
