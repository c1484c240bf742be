//! Climbs toward the input that costs a solution the most time or memory.

use super::Deadline;
use super::stress::{Find, Search};
use super::supply::{Solved, Supply, fit};
use super::target::Target;
use crate::jury::Jury;
use crate::process::{Ending, Limits};
use crate::program::Call;
use crate::suite::Suite;
use anyhow::Result;
use casewright_generators::kit::Rng;
use casewright_generators::{cases, explore_largest, mutate};
use rayon::prelude::*;
use std::time::{Duration, Instant};

const POPULATION: usize = 6;
const MAX_BYTES: usize = 64 << 20;
/// The climb goes this far past the time limit, so that its result also fails on a faster machine.
const OVERSHOOT: f64 = 1.5;

struct Climber<'a> {
    jury: &'a Jury<'a>,
    target: &'a Target,
    supply: Supply<'a>,
    /// The costliest inputs so far, costliest first.
    best: Vec<(Cost, Vec<u8>)>,
    /// What the cheapest run took, which is start-up and says nothing of an input.
    floor: Cost,
    inputs: usize,
}

/// Shares of the two limits.
#[derive(Clone, Copy)]
struct Cost {
    time: f64,
    memory: f64,
    fatal: bool,
}

pub(crate) fn slowest(
    jury: &Jury<'_>,
    suite: &Suite,
    target: &Target,
    seed: &str,
    time: Duration,
) -> Result<Search> {
    let floor = Cost {
        time: 1.0,
        memory: 1.0,
        fatal: false,
    };
    let mut climber = Climber {
        jury,
        target,
        supply: Supply::new(jury, suite, seed)?,
        best: Vec::new(),
        floor,
        inputs: 0,
    };
    let (start, deadline, width) = (
        Instant::now(),
        Deadline::after(time),
        rayon::current_num_threads(),
    );
    jury.env.progress.begin("Climbing", 0);
    let (mut number, mut filled_at) = (0, 0.0);
    while !deadline.has_passed() && climber.best.first().is_none_or(|(cost, _)| !cost.fatal) {
        let candidate = |number| match number {
            // The suite's tests alternate with new ones, which matter more.
            _ if number % 2 == 0 && number / 2 < suite.len() => suite.input(number / 2).map(Some),
            _ => climber.candidate(&mut climber.supply.rng(number)),
        };
        let candidates = (number..number + 2 * width)
            .into_par_iter()
            .map(candidate)
            .collect::<Result<Vec<_>>>()?;
        climber.admit(candidates.into_iter().flatten().collect())?;
        number += 2 * width;
        // One costly case is far cheaper to improve than a file of them, so it is repeated only now and then.
        if let Some(time) = climber
            .best
            .first()
            .map(|(cost, _)| cost.time)
            .filter(|&time| time > 2.0 * filled_at)
        {
            filled_at = time;
            climber.fill_file(|cost| cost.fatal)?;
        }
    }
    if !crate::process::interrupted() && climber.best.first().is_some_and(|(cost, _)| !cost.fatal) {
        climber.fill_file(|_| true)?;
    }
    let (inputs, time) = (climber.inputs, start.elapsed());
    let test = climber
        .best
        .into_iter()
        .next()
        .map_or(Ok(None), |(_, input)| Solved::new(jury, input))?;
    let find = |test: Solved| {
        let (outcome, output) = target.attempt(jury, &test)?;
        anyhow::Ok(Find {
            original_size: test.input.len(),
            test,
            outcome,
            output,
            flaky: false,
        })
    };
    Ok(Search {
        inputs,
        time,
        find: test.map(find).transpose()?,
    })
}

impl Climber<'_> {
    fn candidate(&self, rng: &mut Rng) -> Result<Option<Vec<u8>>> {
        let Some(format) = &self.jury.problem.released_format else {
            return self.supply.run_recipe(rng, usize::MAX);
        };
        let parent = self
            .best
            .get(rng.below(POPULATION).min(rng.below(POPULATION)));
        Ok(match (rng.below(20), parent) {
            (0, _) => self.supply.run_recipe(rng, usize::MAX)?,
            (1..=2, _) => self.supply.single(format, rng),
            (3..=9, _) | (_, None) => explore_largest(format, MAX_BYTES, rng),
            (_, Some((_, parent))) => {
                let parts = cases::split(format, parent);
                let part = parts
                    .get(rng.below(parts.len()))
                    .and_then(|part| fit(format, &vec![part; cases::capacity(format).0]));
                part.and_then(|part| mutate(format, &format.record(&part).ok()?, MAX_BYTES, rng))
            }
        })
    }

    fn measure(&self, input: &[u8]) -> Result<Option<Cost>> {
        if !self.jury.validator().run_programs(input, None)?.is_valid() {
            return Ok(None);
        }
        let limits = self.target.limits;
        let allowed = Limits {
            cpu: limits.cpu.mul_f64(OVERSHOOT),
            wall: limits.wall.mul_f64(OVERSHOOT),
            ..limits
        };
        let run = self.target.program.run(
            Call {
                stdin: input,
                ..Call::default()
            },
            &allowed,
        )?;
        self.jury.env.progress.step();
        let (time, memory) = (
            run.cpu.div_duration_f64(limits.cpu),
            run.peak_memory as f64 / limits.memory as f64,
        );
        Ok(Some(Cost {
            time,
            memory,
            fatal: run.ending != Ending::Exited(0),
        }))
    }

    fn admit(&mut self, inputs: Vec<Vec<u8>>) -> Result<()> {
        let costs = inputs
            .par_iter()
            .with_max_len(1)
            .map(|input| self.measure(input))
            .collect::<Result<Vec<_>>>()?;
        costs.into_iter().zip(inputs).for_each(|(cost, input)| {
            cost.into_iter()
                .for_each(|cost| self.rank(cost, input.clone()))
        });
        Ok(())
    }

    fn rank(&mut self, cost: Cost, input: Vec<u8>) {
        self.inputs += 1;
        self.floor = Cost {
            time: self.floor.time.min(cost.time),
            memory: self.floor.memory.min(cost.memory),
            fatal: false,
        };
        if self.best.iter().all(|(_, other)| *other != input) {
            self.best.push((cost, input));
        }
        let floor = self.floor;
        let height = |cost: &Cost| {
            f64::from(cost.fatal) * 1e6 + (cost.time - floor.time).max(cost.memory - floor.memory)
        };
        self.best
            .sort_by(|a, b| height(&b.0).total_cmp(&height(&a.0)));
        self.best.truncate(POPULATION);
    }

    /// Tries the cases of the costliest inputs over and over in one file, and keeps what is `worthwhile`.
    fn fill_file(&mut self, worthwhile: fn(&Cost) -> bool) -> Result<()> {
        let Some(format) = self
            .jury
            .problem
            .released_format
            .as_ref()
            .filter(|format| format.cases().is_some())
        else {
            return Ok(());
        };
        let parts: Vec<_> = self
            .best
            .iter()
            .map(|(_, input)| cases::split(format, input))
            .collect();
        // The leader may be a full file already; the best lone case may still beat it once repeated.
        let Some(shortest) = parts.iter().min_by_key(|cases| cases.len()) else {
            return Ok(());
        };
        let most = cases::capacity(format)
            .1
            .min(MAX_BYTES / shortest.iter().map(Vec::len).max().unwrap_or(1).max(1));
        if let Some(input) = fit(
            format,
            &shortest.iter().cycle().take(most).collect::<Vec<_>>(),
        ) && let Some(cost) = self.measure(&input)?.filter(worthwhile)
        {
            self.rank(cost, input);
        }
        Ok(())
    }
}
