//! Adds tests that reject what a suite lets through, and that reach the bounds that it misses.

use super::Deadline;
use super::goals::{Goal, Goals};
use super::hunt::{Hunt, first_failures};
use super::mutants::{self, Fate, Subject};
use super::save::Keeper;
use super::supply::{Solved, Supply};
use super::target::Target;
use crate::judge::{Entrant, Extent, Judge};
use crate::jury::Jury;
use crate::names::TestName;
use crate::problem::Verdict;
use crate::process;
use crate::program::Source;
use crate::suite::Suite;
use anyhow::Result;
use casewright_generators::{Plan, kit::Rng};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::VecDeque;
use std::time::Duration;

/// The longest that one find is shrunk.
const SHRINKING: Duration = Duration::from_millis(1500);
/// Rounds in a row without a find, after which the goals that are left are taken to be out of reach.
const IDLE_ROUNDS: usize = 100;

#[derive(Debug, Default, Serialize)]
pub(crate) struct Hardened {
    pub(crate) added: Vec<Added>,
    /// Mutants that compile and were tested, and how many of them the suite rejects now.
    pub(crate) mutants: usize,
    pub(crate) mutants_rejected: usize,
    /// Whether time ran out before every mutant was tested.
    pub(crate) mutants_left: bool,
    /// Declared wrong solutions that still pass, and bounds that are still missed.
    pub(crate) open: Vec<String>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Added {
    pub(crate) test: TestName,
    pub(crate) about: String,
}

/// A wrong solution or a mutant that passes every test.
struct Quarry {
    target: Target,
    /// For the name of a file.
    stem: String,
    description: String,
    declared: bool,
}

struct Hardener<'a> {
    jury: &'a Jury<'a>,
    suite: &'a Suite,
    keeper: Keeper<'a>,
    hunt: Hunt<'a>,
    quarries: Vec<Quarry>,
    kept: Vec<Solved>,
    result: Hardened,
}

/// Saves each test as soon as it is chosen, so that an interrupted run keeps what it had found.
pub(crate) fn harden(
    jury: &Jury<'_>,
    suite: &Suite,
    seed: &str,
    time: Duration,
) -> Result<Hardened> {
    let deadline = Deadline::after(time);
    let (keeper, hunt) = (
        Keeper::new(jury, &suite.lock)?,
        Hunt::new(jury, Supply::new(jury, suite, seed)?),
    );
    let mut hardener = Hardener {
        jury,
        suite,
        keeper,
        hunt,
        quarries: Vec::new(),
        kept: Vec::new(),
        result: Hardened::default(),
    };
    match hardener.run(time, deadline) {
        Err(error) if !process::interrupted() => return Err(error),
        _ => {}
    }
    let Hardener {
        quarries,
        mut result,
        ..
    } = hardener;
    result.mutants_rejected =
        result.mutants - quarries.iter().filter(|quarry| !quarry.declared).count();
    let passing = quarries
        .into_iter()
        .filter(|quarry| quarry.declared)
        .map(|quarry| format!("{} still passes", quarry.description));
    result.open.extend(passing);
    Ok(result)
}

fn stem_of(file: &str) -> String {
    std::path::Path::new(file)
        .file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

impl<'a> Hardener<'a> {
    /// Compiling mutants and searching take turns, so that a short run does some of each.
    fn run(&mut self, time: Duration, deadline: Deadline) -> Result<()> {
        self.enlist_declared()?;
        self.meet_goals(deadline.within(time / 4))?;
        let declared = std::mem::take(&mut self.quarries);
        self.enlist(declared, deadline)?;
        let mut sources: VecDeque<Source> = mutants::accepted_sources(self.jury)?.into();
        let mut current: Option<(Subject<'a>, usize)> = None;
        let turn = time / 8;
        while !deadline.has_passed() {
            let compiling = deadline.within(turn);
            while !compiling.has_passed() && !deadline.is_within(turn / 2) {
                if current
                    .as_ref()
                    .is_none_or(|(subject, done)| *done == subject.mutants.len())
                {
                    let Some(source) = sources.pop_front() else {
                        break;
                    };
                    // One missing compiler is no reason to lose the other solutions' mutants.
                    let skip = |error| {
                        self.jury
                            .env
                            .progress
                            .warn(&format!("{error:#}; its mutants are left out"))
                    };
                    current = Subject::new(self.jury, self.suite, source)
                        .map_err(skip)
                        .ok()
                        .map(|subject| (subject, 0));
                }
                if let Some((subject, done)) = &mut current {
                    *done += self.enlist_mutants(subject, *done, compiling, deadline)?;
                }
            }
            self.result.mutants_left = !sources.is_empty()
                || current
                    .as_ref()
                    .is_some_and(|(subject, done)| *done < subject.mutants.len());
            let searching = if self.result.mutants_left {
                deadline.within(turn)
            } else {
                deadline
            };
            self.jury.env.progress.begin("Searching", 0);
            while !searching.has_passed() && !self.quarries.is_empty() {
                let round = self.hunt.next_round(deadline)?;
                self.catch(&round, deadline)?;
            }
            if !self.result.mutants_left
                || (deadline.is_within(turn / 2) && self.quarries.is_empty())
            {
                break;
            }
        }
        Ok(())
    }

    fn enlist_declared(&mut self) -> Result<()> {
        let mut entrants = Entrant::declared(self.jury)?;
        entrants.retain(|entrant| {
            entrant
                .declared
                .is_some_and(|solution| !solution.is_right())
        });
        let judge = Judge::new(self.jury, self.suite, Extent::UntilFailure);
        for (entrant, judgement) in entrants
            .iter()
            .zip(judge.judge_all(&entrants, |_, _| Ok(()))?)
        {
            if judgement.verdict == Verdict::Accepted
                && let Some(source) = entrant.source()
            {
                let (target, file) = (Target::compile(self.jury, source)?, &source.main);
                self.quarries.push(Quarry {
                    target,
                    stem: stem_of(file),
                    description: file.clone(),
                    declared: true,
                });
            }
        }
        Ok(())
    }

    /// Tests the mutants of `subject` from `start` on until `turn` ends, and returns how many.
    fn enlist_mutants(
        &mut self,
        subject: &Subject<'_>,
        start: usize,
        turn: Deadline,
        deadline: Deadline,
    ) -> Result<usize> {
        let fates = subject.test(&subject.mutants[start..], Some(turn))?;
        let (tested, mut survivors) = (fates.len(), Vec::new());
        for (mutant, fate) in subject.mutants[start..].iter().zip(fates) {
            self.result.mutants += usize::from(!matches!(fate, Fate::DoesNotCompile));
            if let Fate::Survived(target) = fate {
                let stem = format!("{}-line-{}", stem_of(&mutant.file), mutant.line);
                survivors.push(Quarry {
                    target: *target,
                    stem,
                    description: mutant.to_string(),
                    declared: false,
                });
            }
        }
        self.enlist(survivors, deadline).map(|()| tested)
    }

    /// Takes on those `newcomers` that the tests found so far do not reject.
    fn enlist(&mut self, newcomers: Vec<Quarry>, deadline: Deadline) -> Result<()> {
        let targets: Vec<_> = newcomers.iter().map(|quarry| &quarry.target).collect();
        let mut failures = first_failures(self.jury, &targets, &self.kept, deadline)?.into_iter();
        self.quarries.extend(
            newcomers
                .into_iter()
                .filter(|_| failures.next().flatten().is_none()),
        );
        Ok(())
    }

    /// Keeps few tests that together reject every quarry which `round` does.
    fn catch(&mut self, round: &[Solved], deadline: Deadline) -> Result<()> {
        let jury = self.jury;
        let targets: Vec<_> = self.quarries.iter().map(|quarry| &quarry.target).collect();
        let failures = first_failures(jury, &targets, round, deadline)?;
        // What has been found is worth a little overtime.
        let overtime = Deadline::after(Duration::from_secs(5)).max(deadline);
        let mut caught: Vec<_> = failures
            .into_iter()
            .enumerate()
            .filter_map(|(quarry, failure)| Some((quarry, failure?)))
            .collect();
        let mut done = Vec::new();
        while !caught.is_empty() && !overtime.has_passed() {
            // Shrinking for one quarry often serves many, so only a few are shrunk before the rest are tried.
            let shrink = |&(quarry, (test, verdict)): &(usize, (usize, Verdict))| {
                let shrunk = targets[quarry].shrink(
                    jury,
                    round[test].clone(),
                    verdict,
                    overtime.within(SHRINKING),
                )?;
                // A failure that does not repeat would make a test that rejects nothing. A shrunk time-out lies close
                // to the limit, so it is confirmed more often.
                let confirmations = if verdict == Verdict::TimeLimit { 3 } else { 1 };
                let repeats = process::interrupted()
                    || (0..confirmations).all(|_| {
                        matches!(targets[quarry].repeats(jury, &shrunk, verdict), Ok(true))
                    });
                targets[quarry].program.rest();
                Ok(repeats.then_some((quarry, shrunk)))
            };
            let batch: Vec<_> = caught
                .drain(..caught.len().min(2 * rayon::current_num_threads()))
                .collect();
            let mut candidates = Vec::new();
            for (quarry, test) in batch
                .par_iter()
                .with_max_len(1)
                .map(shrink)
                .collect::<Result<Vec<_>>>()?
                .into_iter()
                .flatten()
            {
                let others: Vec<_> = batch
                    .iter()
                    .chain(&caught)
                    .map(|&(other, _)| other)
                    .filter(|&other| other != quarry)
                    .collect();
                let tried: Vec<_> = others.iter().map(|&other| targets[other]).collect();
                let failures = first_failures(jury, &tried, std::slice::from_ref(&test), overtime)?;
                let also = others
                    .into_iter()
                    .zip(failures)
                    .filter_map(|(other, failure)| failure.map(|_| other));
                candidates.push((test, [quarry].into_iter().chain(also).collect::<Vec<_>>()));
            }
            for (test, rejected) in cover(candidates) {
                let first = &self.quarries[rejected[0]];
                let more = if rejected.len() > 1 {
                    format!(" (and {} more)", rejected.len() - 1)
                } else {
                    String::new()
                };
                let about = format!("Rejects {}{more}", first.description);
                keep(
                    jury,
                    &mut self.keeper,
                    &mut self.result,
                    &test,
                    &first.stem,
                    about,
                )?;
                self.kept.push(test);
                caught.retain(|(quarry, _)| !rejected.contains(quarry));
                done.extend(rejected);
            }
        }
        let mut indices = 0..;
        self.quarries
            .retain(|_| indices.next().is_some_and(|index| !done.contains(&index)));
        Ok(())
    }

    /// Searches until the goals are met, the deadline passes, or nothing new has turned up for a long while.
    fn meet_goals(&mut self, deadline: Deadline) -> Result<()> {
        let (jury, Some(format)) = (self.jury, &self.jury.problem.released_format) else {
            return Ok(());
        };
        let mut goals = Goals::of(jury, format, self.suite, deadline)?;
        let (corners, mut rng, mut idle_rounds) = (Plan::boundary(format, &[]), Rng::new(0), 0);
        jury.env.progress.begin("Searching at the bounds", 0);
        while !goals.open.is_empty() && !deadline.has_passed() && idle_rounds < IDLE_ROUNDS {
            let mut round = self.hunt.next_round(deadline)?;
            if goals.open.iter().any(|goal| matches!(goal, Goal::Reach(_))) {
                let corner = corners
                    .as_ref()
                    .ok()
                    .and_then(|plan| plan.generate(&mut rng).ok());
                round.extend(corner.map_or(Ok(None), |input| Solved::new(jury, input))?);
            }
            round.extend(if format.cases().is_some() {
                goals.cases(&round)?
            } else {
                Vec::new()
            });
            let (met, first_new) = (goals.met_by(&round)?, self.kept.len());
            for (test, met) in cover(round.into_iter().zip(met).collect()) {
                let (test, about) = goals.shrink(test, &met, Deadline::after(SHRINKING))?;
                keep(
                    jury,
                    &mut self.keeper,
                    &mut self.result,
                    &test,
                    goals.open[met[0]]
                        .subject()
                        .split(',')
                        .next()
                        .unwrap_or_default(),
                    about,
                )?;
                self.kept.push(test);
            }
            idle_rounds = if self.kept.len() > first_new {
                0
            } else {
                idle_rounds + 1
            };
            goals.close(&self.kept[first_new..])?;
        }
        let missed = goals
            .open
            .iter()
            .filter(|goal| matches!(goal, Goal::Reach(_)));
        self.result
            .open
            .extend(missed.map(|goal| format!("no test reaches {}", goal.subject())));
        Ok(())
    }
}

fn keep(
    jury: &Jury<'_>,
    keeper: &mut Keeper<'_>,
    result: &mut Hardened,
    test: &Solved,
    stem: &str,
    about: String,
) -> Result<()> {
    let test = keeper.keep(test, stem, &about)?;
    jury.env.progress.note(&format!("added {test}"));
    result.added.push(Added { test, about });
    Ok(())
}

/// Greedy set cover: each chosen test, with the goals that it is the first to meet.
fn cover(mut candidates: Vec<(Solved, Vec<usize>)>) -> Vec<(Solved, Vec<usize>)> {
    let mut chosen = Vec::new();
    loop {
        candidates.retain(|(_, goals)| !goals.is_empty());
        candidates.sort_by_key(|(test, goals)| (goals.len(), std::cmp::Reverse(test.input.len())));
        let Some(best) = candidates.pop() else {
            return chosen;
        };
        candidates
            .iter_mut()
            .for_each(|(_, goals)| goals.retain(|goal| !best.1.contains(goal)));
        chosen.push(best);
    }
}
