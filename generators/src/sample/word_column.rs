//! Shapes that run down a column of single letters or listed words, or across the rounds of a loop.

use super::Sampler;
use super::column::Column;
use super::failure::Step;
use crate::solve::{Interval, Lookahead, ValueSet};
use casewright_validators::Int;
use casewright_validators::format::{Kind, Variable};

impl Sampler<'_> {
    /// Proposes the words of a column that has such a shape and no draft.
    pub(super) fn propose_words(&mut self, column: &mut Column<'_>) -> Step {
        if column.holds_words && !column.is_drafted {
            let variable = column.variable;
            let picks = self.shaped_picks(variable, column.list.count)?;
            column.words = picks.into_iter().map(|it| picked(variable, it)).collect();
        }
        Ok(())
    }

    /// The word that such a shape has for the round at hand.
    pub(super) fn planned_word(&mut self, variable: &Variable) -> Step<Option<Vec<Int>>> {
        let whole = self.job.rules.slots.whole(variable.slot);
        if self.job.settings[whole].shaping.is_none() {
            return Ok(None);
        }
        if self.rounds.planned(whole).is_none() {
            let picks = self.shaped_picks(variable, self.rounds.count)?;
            self.rounds.plan(whole, picks);
        }
        let pick = self.rounds.planned(whole);
        Ok(pick.map(|pick| picked(variable, pick)))
    }

    /// The codes of letters or the positions of listed words. Empty if there is no such shape.
    fn shaped_picks(&mut self, variable: &Variable, count: usize) -> Step<Vec<Int>> {
        let rules = self.job.rules;
        let whole = rules.slots.whole(variable.slot);
        let Some(shaping) = &self.job.settings[whole].shaping else {
            return Ok(Vec::new());
        };
        let (slot, options) = match &variable.kind {
            Kind::OneOf(words) => {
                let positions = Interval::new(0, words.len() as Int - 1);
                (whole, ValueSet::from(positions))
            }
            _ => {
                let alphabet = rules.alphabets[variable.slot].clone();
                (rules.slots.letter(variable.slot), alphabet)
            }
        };
        // The rules on each word are checked once it is in place.
        let anything = Lookahead {
            slot,
            ..Lookahead::default()
        };
        let Some(pool) = self.pool(&anything, &options) else {
            let why = format_args!("{} has no word to pick from", variable.name);
            return self.stuck(&[variable.slot], why);
        };
        let allowed = pool.values();
        let shaped = self.shaped(shaping, count, (variable, &pool), None)?;
        let picks = shaped.into_iter().flatten();
        Ok(picks.map(|pick| allowed.nearest(pick)).collect())
    }
}

/// The letters of the word that `pick` stands for.
fn picked(variable: &Variable, pick: Int) -> Vec<Int> {
    match &variable.kind {
        Kind::OneOf(words) => words[pick as usize].bytes().map(Int::from).collect(),
        _ => vec![pick],
    }
}
