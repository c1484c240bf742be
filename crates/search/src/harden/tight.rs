//! Adds cases on the edge between two answers, where a slip in a comparison or a missing condition shows.

use super::Hardener;
use crate::answer_kinds::{Gist, about_start};
use crate::candidates::{Candidate, near_misses, tight_inputs};
use crate::deadline::Deadline;
use crate::effort::Effort;
use crate::engine::{Engine, Round};
use anyhow::Result;
use casewright_problem::TestKind;
use itertools::Itertools;
use std::cmp::Reverse;

/// So many of the random cases in reserve are changed.
const PARENTS: usize = 24;
/// A search ends once it has so many inputs for each test that it may add.
const CHOICE: usize = 3;

impl Hardener<'_> {
    pub(super) fn add_tight_cases(&mut self, effort: Effort) -> Result<()> {
        let context = self.context;
        context.jury.env.progress.begin("Choosing tight cases", 0);
        let draws = self.draws_of_each(effort);
        for (index, turn) in self.turns(TestKind::Tight, effort.deadline) {
            let room = self.allowances.tests(index, TestKind::Tight);
            let mut near = self.engine_in(index, near_misses(context), draws);
            near.corpus.inputs = self.parents_of_near_misses(index);
            let near = match near.corpus.inputs.is_empty() {
                true => Vec::new(),
                false => first_found(near, room, turn.share(0.5))?,
            };
            let steps = self.engine_in(index, tight_inputs(context), draws);
            let steps = first_found(steps, room, turn)?;
            self.left_out.note_cut(turn);

            let near = near
                .into_iter()
                .map(|it| (it, "a small change gives another kind of answer"));
            let steps = steps
                .into_iter()
                .map(|it| (it, "one step in a number changes it"));
            for (test, edge) in near.interleave(steps) {
                let answer = test.answer.as_deref().unwrap_or_default();
                let about = format!(
                    "A tight case, where {} and {edge}",
                    about_start(answer, &test.input)
                );
                self.keep_unasked(index, test, TestKind::Tight, "tight", about)?;
            }
        }
        Ok(())
    }

    /// None where all answers say the same, or where a file of many cases has near misses by itself.
    fn parents_of_near_misses(&self, index: usize) -> Vec<Vec<u8>> {
        let structure = self.context.spaces[index].structure.as_ref();
        let reserve = self.reserves.get(&index).into_iter().flatten();
        let parents = reserve.take(PARENTS).collect_vec();
        if structure.is_none_or(|it| it.cases.is_some())
            || parents.iter().map(|it| Gist::of(it)).all_equal()
        {
            return Vec::new();
        }
        parents.into_iter().map(|it| it.input.clone()).collect()
    }
}

/// The engine's first solved inputs. The longer come first, and what their answers say takes turns.
fn first_found(mut engine: Engine<'_>, room: usize, deadline: Deadline) -> Result<Vec<Candidate>> {
    let context = engine.context;
    let mut found = Vec::new();
    while found.len() < CHOICE * room
        && let Some(round) = engine.next_round(&Round::of(8), deadline, |it| context.solve(it))?
    {
        found.extend(round);
    }
    found.sort_by_key(|it| Reverse(it.input.len()));
    let mut earlier = Vec::new();
    let with_turn = |test: Candidate| {
        let gist = Gist::of(&test);
        let turn = earlier.iter().filter(|it| **it == gist).count();
        earlier.push(gist);
        (turn, test)
    };
    let turns = found
        .into_iter()
        .map(with_turn)
        .sorted_by_key(|(turn, _)| *turn);
    Ok(turns.map(|(_, test)| test).collect())
}
