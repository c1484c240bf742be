//! The problem's own recipes, under new seeds.

use super::{Candidate, Candidates, Draw, SMALL};
use crate::context::Context;
use crate::space::group_at;
use anyhow::Result;
use casewright_problem::suite::Suite;
use casewright_problem::{Group, Recipe};
use casewright_run::Error;

struct Entry<'a> {
    recipe: &'a Recipe,
    group: Option<&'a Group>,
    /// Of the input that it made for the suite.
    size: u64,
}

#[derive(Default)]
pub(crate) struct Recipes<'a> {
    entries: Vec<Entry<'a>>,
    is_mostly_small: bool,
}

impl<'a> Recipes<'a> {
    pub(crate) fn of_suite(context: &Context<'a>, suite: &Suite) -> Self {
        let problem = context.jury.problem;
        let entry = |test: usize| {
            let recipe = problem.tests[test].origin.recipe()?;
            (recipe.repetition == 0).then(|| Entry {
                recipe,
                group: Some(problem.group_of(test)),
                size: suite.input_size(test),
            })
        };
        Self {
            entries: context.tests().filter_map(entry).collect(),
            is_mostly_small: false,
        }
    }

    pub(crate) fn one(recipe: &'a Recipe) -> Self {
        let (group, size) = (None, 0);
        Self {
            entries: vec![Entry {
                recipe,
                group,
                size,
            }],
            is_mostly_small: false,
        }
    }

    /// Makes a recipe of twice the size half as likely to run.
    pub(super) fn mostly_small(self) -> Self {
        Self {
            is_mostly_small: true,
            ..self
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }
}

impl Candidates for Recipes<'_> {
    fn draw(&self, Draw { space, rng, .. }: &mut Draw<'_>) -> Result<Option<Candidate>> {
        let affordable = match self.is_mostly_small {
            true => (SMALL as u64) << rng.bits().trailing_zeros().min(16),
            false => u64::MAX,
        };
        let entry = self.entries.get(rng.below(self.entries.len()));
        let Some(entry) = entry.filter(|entry| entry.size <= affordable) else {
            return Ok(None);
        };
        let (jury, seed) = (space.jury, rng.bits().to_string());
        let output = match jury.generator().generate(entry.recipe, &seed, entry.group) {
            // A recipe that fails for a rare seed is no reason to stop searching.
            Err(Error::Fault(_)) => return Ok(None),
            output => output?,
        };
        // It may have been written for another subtask.
        let group = group_at(jury.problem, space.group);
        let admitted = jury.validator().admit(output, group)?.valid();
        Ok(admitted.map(|admitted| space.candidate(admitted.bytes)))
    }
}
