//! Words and `text`: of an alphabet, or from a list.

use super::Sampler;
use super::failure::Step;
use super::list::{List, ListLayout, MAX_KEPT};
use super::number::{Allowance, Wish};
use crate::expr::walk;
use crate::recipe::codes;
use crate::solve::{Interval, ValueSet};
use casewright_validators::format::{Expr, Kind, Slot, Variable};
use casewright_validators::{Int, Record, Value};

/// How often a word is drawn again when a comparison with another refuses it.
const TRIES: usize = 60;

impl<'a> Sampler<'a> {
    pub(super) fn text(&mut self, variable: &'a Variable, draft: Option<&Record>) -> Step {
        self.single_word(variable, draft)?;
        self.out.end_line();
        Ok(())
    }

    pub(super) fn single_word(&mut self, variable: &'a Variable, draft: Option<&Record>) -> Step {
        let draft = match draft.and_then(|draft| draft.get(variable.slot)) {
            Some(Value::List(letters)) => Some(letters.as_slice()),
            _ => None,
        };
        self.word(variable, None, draft)?;
        if let Value::List(letters) = &self.known.scope.values[variable.slot] {
            self.out.word(letters);
        }
        Ok(())
    }

    /// Leaves a word in the scope: alone, or as the entry at `row` of its list.
    pub(super) fn word(
        &mut self,
        variable: &'a Variable,
        row: Option<usize>,
        draft: Option<&[Int]>,
    ) -> Step {
        let whole = self.job.rules.slots.whole(variable.slot);
        let ahead = &self.job.rules.numbers[whole].ahead;
        let checkpoint = self.checkpoint();
        let mut draft = draft;
        let mut rival;
        for _ in 0..TRIES {
            let is_legal = match &variable.kind {
                Kind::Word(_) => self.spelled(variable, row, draft).map(|()| true)?,
                _ => self.listed(variable, row, draft)?,
            };
            if is_legal && self.known.accepts(ahead, 0) {
                return Ok(());
            }
            self.restore(&checkpoint);
            rival = self.rival(variable);
            draft = rival.as_deref();
        }
        self.reach(whole);
        let slot = if ahead.conditions.is_empty() {
            variable.slot
        } else {
            whole
        };
        Err(self.no_value(slot, &Interval::point(0).into()))
    }

    /// Every other time, a word that a rule compares this one with: chance would never spell it.
    fn rival(&mut self, variable: &Variable) -> Option<Vec<Int>> {
        let rules = self.job.rules;
        let mut compared = Vec::new();
        for condition in &rules.numbers[rules.slots.whole(variable.slot)]
            .ahead
            .conditions
        {
            walk(&condition.expr, &mut |part| {
                if let Expr::SameWord(words) = part {
                    compared.extend(words.iter());
                }
            });
        }
        let word = compared.get(self.rng.below(2 * compared.len()))?;
        self.known.word(word)
    }

    fn spelled(
        &mut self,
        variable: &'a Variable,
        row: Option<usize>,
        draft: Option<&[Int]>,
    ) -> Step {
        let length = self.measure(variable, draft.map(|letters| letters.len() as Int))?;
        let count = usize::try_from(length).unwrap_or(usize::MAX);
        self.make_room(count)?;
        let key = if row.is_some() {
            self.job.rules.slots.letter(variable.slot)
        } else {
            variable.slot
        };
        if draft.is_none() && self.spell_freely(variable, key, row, count) {
            return Ok(());
        }
        let list = List {
            key,
            layout: ListLayout::Letters { row },
            count,
            members: std::slice::from_ref(variable),
        };
        self.fill(
            &list,
            &[draft.map(|letters| Value::List(letters.into())).as_ref()],
        )
    }

    /// Most words have no rule on their letters, and a long list of them should not pay for any.
    /// False for another word.
    fn spell_freely(
        &mut self,
        word: &Variable,
        key: Slot,
        row: Option<usize>,
        count: usize,
    ) -> bool {
        let rules = self.job.rules;
        let letter = self.job.rules.slots.letter(word.slot);
        let setting = &self.job.settings[letter];
        let is_free = rules.numbers[letter].ahead.conditions.is_empty()
            && rules.lists[key].aggregates.is_empty()
            && rules.lists[key].switches.is_empty()
            && setting.shaping.is_none()
            && word.properties.is_empty()
            && word.kind.alphabet().is_some_and(|it| !it.contains(&b' '));
        if !is_free || count > MAX_KEPT {
            return false;
        }
        if self.cache.pools[word.slot].is_none() {
            let alphabet = self.alphabet(word);
            self.cache.pools[word.slot] = self.pool(&rules.numbers[letter].ahead, &alphabet);
        }
        let Some(pool) = &self.cache.pools[word.slot] else {
            return false;
        };
        let letters = pool.draw_many(count, self.rng);
        self.known.work += count as u64 / 8;
        self.store(ListLayout::Letters { row }, word.slot, letters);
        true
    }

    /// Picks from `of {...}` or `from`. False if the length of that word will not do.
    fn listed(
        &mut self,
        variable: &Variable,
        row: Option<usize>,
        draft: Option<&[Int]>,
    ) -> Step<bool> {
        let slot = variable.slot;
        let rules = self.job.rules;
        let count = match &variable.kind {
            Kind::OneOf(words) => words.len(),
            Kind::From(list) => self.known.scope.values[*list].count(),
            Kind::Number { .. } | Kind::Word(_) => 0,
        };
        let drafted = draft
            .and_then(|draft| (0..count).find(|&index| self.listed_word(variable, index) == draft));
        // The rules on the word are checked once it is in place.
        let anything = crate::solve::Lookahead {
            slot: rules.slots.whole(slot),
            ..Default::default()
        };
        let pool = self.pool(&anything, &Interval::new(0, count as Int - 1).into());
        let Some(index) = drafted.or_else(|| pool.map(|pool| pool.draw(self.rng) as usize)) else {
            return Err(self.stuck(&[slot], || {
                format!("{} has no word to pick from", variable.name)
            }));
        };
        let letters = self.listed_word(variable, index);
        let length = letters.len() as Int;
        let bounds = self.bounds(variable)?;
        self.set_budgets(&rules.numbers[slot], Allowance::Most);
        let fits = self
            .try_number(slot, &bounds, Wish::Exactly(length))
            .is_some();
        self.charge(variable, length);
        self.store(ListLayout::Letters { row }, slot, letters);
        Ok(fits)
    }

    fn listed_word(&self, variable: &Variable, index: usize) -> Vec<Int> {
        match &variable.kind {
            Kind::OneOf(words) => words[index].bytes().map(Int::from).collect(),
            Kind::From(list) => self.known.scope.values[*list].entry(index).into(),
            Kind::Number { .. } | Kind::Word(_) => Vec::new(),
        }
    }

    pub(super) fn alphabet(&mut self, word: &Variable) -> ValueSet {
        let known = &mut self.cache.alphabets[word.slot];
        known
            .get_or_insert_with(|| codes(word.kind.alphabet().unwrap_or_default()))
            .clone()
    }
}
