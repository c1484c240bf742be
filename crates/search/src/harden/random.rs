//! Adds random cases of medium size: a few early on, and more in the room that the other phases leave.

use super::Hardener;
use super::budget::LEAVING_ROOM;
use crate::answer_kinds::about_start;
use crate::candidates::medium;
use crate::effort::Effort;
use crate::objectives::assortment;
use anyhow::Result;
use casewright_problem::TestKind;

/// So many inputs of a subtask are kept in reserve.
const RESERVE: usize = 200;

impl Hardener<'_> {
    pub(super) fn add_random_cases(&mut self, effort: Effort) -> Result<()> {
        let context = self.context;
        context.jury.env.progress.begin("Choosing random cases", 0);
        for (index, turn) in self.turns(TestKind::Random, effort.deadline) {
            let draws = self.files_of(&context.spaces[index], effort);
            let mut engine = self.engine_in(index, medium(context), draws);
            engine.corpus = self.corpus()?;
            let mut tests = assortment(engine, turn)?;
            self.left_out.note_cut(turn);
            tests.truncate(RESERVE);
            self.reserves.insert(index, tests.into());
            self.keep_from_reserve(index)?;
        }
        Ok(())
    }

    /// It needs no search, so it has no limit. Worst cases that the clock has cut off keep their room for a later run.
    pub(super) fn fill_room(&mut self) -> Result<()> {
        let has_due_cases = !self.worst_cases.is_empty();
        let is_done = |kind: &TestKind| *kind != TestKind::Worst || !has_due_cases;
        for index in 0..self.context.spaces.len() {
            for kind in LEAVING_ROOM.into_iter().filter(is_done) {
                self.allowances.leave_to_random(index, kind);
            }
            self.keep_from_reserve(index)?;
        }
        Ok(())
    }

    fn keep_from_reserve(&mut self, index: usize) -> Result<()> {
        while self.allowances.tests(index, TestKind::Random) > 0
            && let Some(test) = self.reserves.get_mut(&index).and_then(|it| it.pop_front())
        {
            let about = match test.answer.as_deref().filter(|it| !it.is_empty()) {
                Some(answer) => {
                    format!("A random case, where {}", about_start(answer, &test.input))
                }
                None => "A random case".into(),
            };
            self.keep_unasked(index, test, TestKind::Random, "random", about)?;
        }
        Ok(())
    }
}
