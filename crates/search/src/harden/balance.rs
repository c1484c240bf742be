//! Adds large cases with other answers to a subtask whose worst cases mostly have the same one.

use super::Hardener;
use super::budget::Sort;
use super::worst::Made;
use crate::answer_kinds::{is_just, sole_token};
use crate::candidates::{SMALL, full_patterns, scaled_patterns};
use crate::deadline::Deadline;
use crate::objectives::other_answers;
use crate::space::Space;
use anyhow::Result;
use itertools::Itertools;
use rayon::prelude::*;

/// Fewer tests with one answer may be chance.
const LEAST_ALIKE: usize = 3;
/// So many patterns are sought for each test, since many lose their answer at full size.
const PATTERNS_PER_TEST: usize = 8;

/// What most worst cases of a subtask have in common.
struct Usual {
    /// All of their answer.
    token: String,
    are_small: bool,
}

impl Hardener<'_> {
    pub(super) fn add_other_answers(&mut self, deadline: Deadline) -> Result<()> {
        let progress = &self.context.jury.env.progress;
        progress.begin("Seeking other answers", 0);
        let spaces = self.context.spaces.iter();
        let usual: Vec<_> = spaces.map(|it| self.usual(it)).try_collect()?;
        let is_due = |index: usize| usual[index].is_some();
        for (index, turn) in self.turns(Sort::OtherAnswer, deadline, &is_due) {
            if let Some(usual) = &usual[index] {
                self.add_other_than(usual, index, turn)?;
            }
        }
        Ok(())
    }

    /// The length of the input and the sole token of the answer, for each large case of a space.
    fn large_cases(&self, space: &Space<'_>) -> Result<Vec<(usize, Option<String>)>> {
        let mut cases = Vec::new();
        for test in space.own_tests() {
            if Sort::of(&self.context.jury.problem.tests[test]) == Some(Sort::Worst) {
                let token = sole_token(&self.context.suite.answer(test)?).map(String::from);
                cases.push((self.context.suite.input_size(test) as usize, token));
            }
        }
        let drawn = self.kept.iter().filter(|test| test.pattern.is_some());
        for test in drawn.filter(|test| test.group == space.group) {
            let token = test.answer.as_deref().and_then(sole_token);
            cases.push((test.input.len(), token.map(String::from)));
        }
        Ok(cases)
    }

    /// `None` unless more than half have one answer.
    fn usual(&self, space: &Space<'_>) -> Result<Option<Usual>> {
        let cases = self.large_cases(space)?;
        let counts = cases.iter().flat_map(|(_, token)| token).counts();
        let least = LEAST_ALIKE.max(cases.len() / 2 + 1);
        let usual = counts.into_iter().find(|&(_, count)| count >= least);
        Ok(usual.map(|(token, _)| Usual {
            token: token.clone(),
            are_small: cases.iter().all(|&(bytes, _)| bytes <= SMALL),
        }))
    }

    fn add_other_than(&mut self, usual: &Usual, index: usize, turn: Deadline) -> Result<()> {
        let room = |hardener: &Self| hardener.allowances[index].tests(Sort::OtherAnswer);
        // Where full size is cheap, the very input that was tried can be kept.
        let source = match usual.are_small {
            true => full_patterns(self.allowances[index].largest),
            false => scaled_patterns(),
        };
        let engine = self.engine_in(index, source);
        let wanted = PATTERNS_PER_TEST * room(self);
        let others = other_answers(engine, &usual.token, wanted, turn.share(0.5))?;

        let aim = format!("not just `{}`. ", usual.token);
        for batch in others.chunks(rayon::current_num_threads()) {
            if room(self) == 0 || turn.has_passed() {
                break;
            }
            let made = batch.par_iter().map(|it| self.make(index, it, turn));
            for made in made.collect::<Result<Vec<_>>>()? {
                if !matches!(&made, Made::Test(test) if is_just(&usual.token, test)) {
                    self.keep_made(index, made, Sort::OtherAnswer, &aim)?;
                }
            }
        }
        Ok(())
    }
}
