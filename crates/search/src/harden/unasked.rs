//! Adds the small and the extreme cases that every subtask should have, whatever solutions it meets.

use super::Hardener;
use super::budget::Sort;
use super::worst::Made;
use crate::candidates::{Candidate, Candidates, scaled_patterns, tiny};
use crate::deadline::Deadline;
use crate::engine::Engine;
use crate::objectives::{Aim, Aims, extremes, heights, most_varied};
use crate::space::Space;
use anyhow::Result;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// How many inputs the extreme cases of a subtask are chosen from.
const SCALED_INPUTS: usize = 500;
/// So many of the suite's own small tests are looked at for what it has already.
const KNOWN_TESTS: usize = 200;

impl<'a> Hardener<'a> {
    pub(super) fn keep_unasked(
        &mut self,
        index: usize,
        test: Candidate,
        sort: Sort,
        stem: &str,
        about: &str,
    ) -> Result<()> {
        let bytes = test.input.len();
        if !self.allowances[index].allows(sort, bytes) || self.saver.has(&test) {
            return Ok(());
        }
        if self.keep(test, stem, format!("{}{about}", sort.label()))? {
            self.allowances[index].spend(sort, bytes);
        }
        Ok(())
    }

    /// The index of each space that is due and has room for tests of a sort, with its share of the
    /// time left.
    pub(super) fn turns(
        &self,
        sort: Sort,
        deadline: Deadline,
        is_due: &dyn Fn(usize) -> bool,
    ) -> impl Iterator<Item = (usize, Deadline)> + use<> {
        let is_open = |&index: &usize| {
            let has_format = self.context.spaces[index].structure.is_some();
            has_format && self.allowances[index].tests(sort) > 0 && is_due(index)
        };
        let mut open: Vec<_> = (0..self.allowances.len()).filter(is_open).collect();
        // Time may run out, and a subtask that is left empty cannot be built.
        open.sort_by_cached_key(|&index| {
            let space = &self.context.spaces[index];
            space.tests().next().is_some() || self.kept.iter().any(|it| it.group == space.group)
        });
        // A build or a slow run may overrun one turn, which should not cost the others theirs.
        let end = self.deadline;
        let least = deadline.left() / (2 * open.len().max(1) as u32);
        let turns = (1..=open.len()).rev().zip(open);
        let in_time = turns.take_while(move |_| !end.has_passed());
        in_time.map(move |(left, index)| {
            let share = deadline.left() / left as u32;
            (index, end.within(share.max(least)))
        })
    }

    pub(super) fn add_small_cases(&mut self, deadline: Deadline) -> Result<()> {
        let context = self.context;
        context.jury.env.progress.begin("Choosing small cases", 0);
        for (index, turn) in self.turns(Sort::Small, deadline, &|_| true) {
            let tests = context.spaces[index].tests();
            let known = tests.filter(|&it| context.is_small(it)).take(KNOWN_TESTS);
            let engine = self.engine_in(index, tiny());
            let wanted = self.allowances[index].tests(Sort::Small);
            for (test, about) in most_varied(engine, self.tracer, known, wanted, turn)? {
                self.keep_unasked(index, test, Sort::Small, "small", &about)?;
            }
        }
        Ok(())
    }

    pub(super) fn add_extreme_cases(&mut self, deadline: Deadline) -> Result<()> {
        self.context.jury.env.progress.begin("Climbing", 0);
        for (index, turn) in self.turns(Sort::Extreme, deadline, &|_| true) {
            let engine = self.engine_in(index, scaled_patterns());
            let aims = Aims::CostAndAnswers;
            let best = extremes(engine, self.tracer, aims, SCALED_INPUTS, turn.share(0.5))?;
            let patterns = best.par_iter().with_max_len(1);
            let made = patterns.map(|(_, pattern)| self.make(index, pattern, turn));
            let made = made.collect::<Result<Vec<_>>>()?;
            let mut records = self.records(&self.context.spaces[index])?;
            for ((aim, _), made) in best.into_iter().zip(made) {
                let Made::Test(test) = &made else {
                    continue;
                };
                // What a pattern does at full size may differ from what it was chosen for.
                let broken = raise(&mut records, test).into_iter().next();
                if let Some(aim) = broken.or((aim == Aim::Cost).then_some(aim)) {
                    self.keep_made(index, made, Sort::Extreme, &format!("{aim}. "))?;
                }
            }
        }
        Ok(())
    }

    /// How far the tests of a space get toward each aim.
    fn records(&self, space: &Space<'_>) -> Result<BTreeMap<Aim, f64>> {
        let mut records = BTreeMap::new();
        for test in space.tests() {
            raise(&mut records, &self.context.test(test)?);
        }
        for test in self.kept.iter().filter(|test| test.group == space.group) {
            raise(&mut records, test);
        }
        Ok(records)
    }

    /// A new engine that keeps to the space at `index`.
    pub(super) fn engine_in(&self, index: usize, source: Candidates<'a>) -> Engine<'a> {
        Engine::new(self.context, self.seed, source).within(&self.context.spaces[index])
    }
}

/// Notes the records that a test breaks, and returns their aims.
fn raise(records: &mut BTreeMap<Aim, f64>, test: &Candidate) -> Vec<Aim> {
    let mut broken = heights(test);
    broken.retain(|(aim, height)| records.get(aim).is_none_or(|record| height > record));
    records.extend(broken.iter().cloned());
    broken.into_iter().map(|(aim, _)| aim).collect()
}
