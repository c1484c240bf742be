//! Adds the small and the extreme cases that every subtask should have, whatever solutions it meets.

use super::Hardener;
use super::worst::Made;
use crate::candidates::{Candidate, Corpus, scaled_patterns, tiny};
use crate::deadline::Deadline;
use crate::effort::Effort;
use crate::objectives::{Aim, Aims, extremes, heights, most_varied};
use crate::space::Space;
use anyhow::Result;
use casewright_problem::TestKind;
use rayon::prelude::*;
use std::collections::BTreeMap;

/// So many of the suite's own small tests are looked at for what it has already.
const KNOWN_TESTS: usize = 200;
/// However many subtasks share the effort, each draws this many inputs.
const FEWEST_DRAWS: usize = 24;
/// A file of many tiny cases costs about as much as this many single ones.
const COST_OF_CASES: usize = 10;

impl Hardener<'_> {
    pub(super) fn keep_unasked(
        &mut self,
        index: usize,
        test: Candidate,
        kind: TestKind,
        stem: &str,
        about: String,
    ) -> Result<()> {
        let bytes = test.input.len();
        let is_wanted = self.allowances.allows(index, kind, bytes) && !self.saver.has(&test);
        if is_wanted && self.keep(test, kind, stem, about)? {
            self.allowances.spend(index, kind, bytes);
        }
        Ok(())
    }

    /// The index of each space that has room for tests of a kind, with the end of its turn. A turn
    /// may take twice an even share of the time left, so that few are cut short while time remains.
    pub(super) fn turns(
        &self,
        kind: TestKind,
        deadline: Deadline,
    ) -> impl Iterator<Item = (usize, Deadline)> + use<> {
        let spaces = &self.context.spaces;
        let can_splice =
            matches!(kind, TestKind::Small | TestKind::Random) && !self.context.stock.is_empty();
        let has_inputs = |index: usize| spaces[index].structure.is_some() || can_splice;
        let is_open = |&it: &usize| has_inputs(it) && self.allowances.tests(it, kind) > 0;
        let open: Vec<_> = (0..spaces.len()).filter(is_open).collect();
        let turns = (1..=open.len()).rev().zip(open);
        turns.map(move |(left, index)| (index, deadline.share(2.0 / (left + 1) as f64)))
    }

    /// One space's share of an effort that counts inputs.
    pub(super) fn draws_of_each(&self, effort: Effort) -> usize {
        FEWEST_DRAWS.max(effort.runs / self.context.spaces.len())
    }

    /// The same for an effort that counts cases, many of which may share a file.
    pub(super) fn files_of(&self, space: &Space<'_>, effort: Effort) -> usize {
        let draws = self.draws_of_each(effort);
        match space.structure.as_ref().and_then(|it| it.cases) {
            Some(_) => FEWEST_DRAWS.max(draws / COST_OF_CASES),
            None => draws,
        }
    }

    pub(super) fn add_small_cases(&mut self, effort: Effort) -> Result<()> {
        let context = self.context;
        context.jury.env.progress.begin("Choosing small cases", 0);
        // Building the traced reference should not count against the first subtask's turn.
        if let Some(tracer) = self.tracer.filter(|_| !effort.is_spent()) {
            tracer.traced(context.jury);
        }
        for (index, turn) in self.turns(TestKind::Small, effort.deadline) {
            let space = &context.spaces[index];
            let known = space.tests().filter(|&it| context.is_small(it));
            let mut engine =
                self.engine_in(index, tiny(self.context), self.files_of(space, effort));
            // Where a validator has a rule that the format lacks, little else gets past it.
            engine.corpus = Corpus::of_suite(context)?;
            let wanted = self.allowances.tests(index, TestKind::Small);
            let chosen = most_varied(engine, self.tracer, known.take(KNOWN_TESTS), wanted, turn)?;
            self.left_out.note_cut(turn);
            for (test, about) in chosen {
                self.keep_unasked(index, test, TestKind::Small, "small", about)?;
            }
        }
        Ok(())
    }

    pub(super) fn add_extreme_cases(&mut self, effort: Effort) -> Result<()> {
        let context = self.context;
        context.jury.env.progress.begin("Climbing", 0);
        // Without tracing, only the clock could tell what costs most.
        let tracer = self
            .tracer
            .filter(|it| !effort.is_spent() && it.traced(context.jury).is_some());
        for (index, turn) in self.turns(TestKind::Extreme, effort.deadline) {
            let engine = self.engine_in(index, scaled_patterns(), self.draws_of_each(effort));
            let climb = turn.share(0.7);
            let best = extremes(engine, tracer, Aims::CostAndAnswers, climb)?;
            self.left_out.note_cut(climb);
            let patterns = best.par_iter().with_max_len(1);
            let made = patterns.map(|(_, pattern)| self.make(index, pattern));
            let made = made.collect::<Result<Vec<_>>>()?;
            let mut records = self.records(&context.spaces[index])?;
            for ((aim, _), made) in best.into_iter().zip(made) {
                let Made::Test(test) = &made else {
                    continue;
                };
                // What a pattern does at full size may differ from what it was chosen for.
                let broken = raise(&mut records, test).into_iter().next();
                if let Some(aim) = broken.or((aim == Aim::Cost).then_some(aim)) {
                    self.keep_made(index, made, TestKind::Extreme, Some(&aim.to_string()))?;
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
}

/// Notes the records that a test breaks, and returns their aims.
fn raise(records: &mut BTreeMap<Aim, f64>, test: &Candidate) -> Vec<Aim> {
    let mut broken = heights(test);
    broken.retain(|(aim, height)| records.get(aim).is_none_or(|record| height > record));
    records.extend(broken.iter().cloned());
    broken.into_iter().map(|(aim, _)| aim).collect()
}
