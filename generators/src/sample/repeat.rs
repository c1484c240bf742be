//! `repeat` and `cases`.

use super::Sampler;
use super::failure::Step;
use crate::pool::uniform;
use crate::rules::Climb;
use crate::solve::Interval;
use casewright_validators::format::{Ending, Repeat, Slot, Variable};
use casewright_validators::{Int, Record, Value};

/// The innermost loop.
pub(super) struct Rounds {
    index: usize,
    count: usize,
    /// For each number with a shape, its value in every round.
    planned: Vec<(Slot, Vec<Int>)>,
}

impl Default for Rounds {
    fn default() -> Self {
        Self {
            index: 0,
            count: 1,
            planned: Vec::new(),
        }
    }
}

impl Rounds {
    /// Which of so many equal stretches the round at hand lies in.
    pub(super) fn stretch(&self, stretches: usize) -> usize {
        self.index * stretches / self.count
    }

    pub(super) fn planned(&self, slot: Slot) -> Option<Int> {
        let (_, values) = self.planned.iter().find(|(other, _)| *other == slot)?;
        Some(values[self.index])
    }
}

impl<'a> Sampler<'a> {
    pub(super) fn repeat(&mut self, repeat: &'a Repeat, draft: Option<&Record>) -> Step {
        let (first, count) = self.span(&repeat.span, draft)?;
        self.used.taken.begin_block(repeat.slot);
        let drafts = match draft.and_then(|draft| draft.get(repeat.slot)) {
            Some(Value::Rounds(rounds)) => rounds.as_slice(),
            _ => &[],
        };
        let rounds = Rounds {
            count,
            ..Rounds::default()
        };
        let outer = std::mem::replace(&mut self.rounds, rounds);
        let occurrences = self.used.occurrences;
        let corners = self.job.settings.corners.as_ref();
        let walks_corners = repeat.cases && corners.is_some_and(|it| it.fixed.is_none());
        let outcome = (0..count).try_for_each(|index| {
            if let Some(counter) = repeat.span.counter {
                self.known.set(counter, first + index as Int);
            }
            self.rounds.index = index;
            self.used.occurrences = (occurrences * count as Int - index as Int).min(1 << 60);
            self.corner.bits += u64::from(walks_corners);
            self.retrying(false, |sampler| sampler.round(repeat, drafts.get(index)))
        });
        (self.rounds, self.used.occurrences) = (outer, occurrences);
        outcome?;
        if let Some(sentinel) = sentinel(repeat) {
            self.out.token(sentinel);
            self.out.end_line();
        }
        Ok(())
    }

    fn round(&mut self, repeat: &'a Repeat, draft: Option<&Record>) -> Step {
        let start = self.out.bytes.len();
        self.known.work += 1;
        self.statements(&repeat.body, draft)?;
        let first_line = self.out.bytes[start..].split(|&byte| byte == b'\n').next();
        if let Some(sentinel) =
            sentinel(repeat).filter(|sentinel| first_line == Some(sentinel.as_bytes()))
        {
            return Err(self.dead_end(|_| {
                format!("every round that was tried begins with the closing line `{sentinel}`")
            }));
        }
        self.stay_on_course(repeat)
    }

    /// Refuses a round after which the state cannot get to where a later rule wants it.
    fn stay_on_course(&mut self, repeat: &Repeat) -> Step {
        let Some(course) = &self.job.rules.lists[repeat.slot].course else {
            return Ok(());
        };
        let left = Interval::point((self.rounds.count - self.rounds.index - 1) as Int);
        for &(state, change) in &course.changes {
            self.known.ranges[state] = self.known.ranges[state].plus(change.times(left));
        }
        let missed = course
            .goals
            .iter()
            .find(|goal| self.known.evaluate(&goal.condition.expr) == Interval::FALSE);
        for &(state, _) in &course.changes {
            self.known.set(state, self.known.scope.numbers[state]);
        }
        self.failures.position += 1;
        missed.map_or(Ok(()), |goal| {
            Err(self.dead_end(|sampler| sampler.broken_rule(goal)))
        })
    }

    /// For a number that rises or falls from round to round, a value that leaves each later round
    /// as much room.
    pub(super) fn next_of_climb(&mut self, slot: Slot, range: Interval) -> Option<Int> {
        let Climb { state, sign, step } = self.job.rules.numbers[slot].climb?;
        let later = (self.rounds.count - self.rounds.index - 1) as Int;
        let range = self.asked(slot, &range.into()).hull();
        let facing = if sign > 0 { range } else { range.negated() };
        let least = facing
            .low
            .max(sign * self.known.scope.numbers[state] + step);
        let spare = facing.high - least - Interval::ALL.clamp(later.saturating_mul(step));
        if later == 0 || range.is_empty() {
            return None;
        }
        // Twice an even share at most, rounded at random so that small shares add up.
        let share = uniform(self.rng, 0, 2 * spare.max(0)) + uniform(self.rng, 0, later + 1);
        Some(sign * (least + (share / (later + 2)).min(spare.max(0))))
    }

    /// Lays the shape of a single number over all the rounds, when it is first met in them.
    pub(super) fn plan_rounds(&mut self, variable: &Variable, next: Option<&Variable>) -> Step {
        let slot = variable.slot;
        let Some(shaping) = &self.job.settings[slot].shaping else {
            return Ok(());
        };
        if self.rounds.count > 1 && self.rounds.planned(slot).is_some() {
            return Ok(());
        }
        let ahead = &self.job.rules.numbers[slot].ahead;
        self.set_budgets(
            &self.job.rules.numbers[slot],
            super::number::Allowance::Most,
        );
        let bounds = self.bounds(variable)?;
        let allowed = self.known.allowed(ahead, &bounds);
        let Some(pool) = self.pool(ahead, &allowed) else {
            return Ok(());
        };
        self.known.ranges[slot] = pool.hull();
        let second = next.map(|next| (next, self.between(&next.low.expr, &next.high.expr)));
        let shaped = self.shaped(shaping, self.rounds.count, (variable, &pool), second)?;
        let slots = [Some(variable), next]
            .into_iter()
            .flatten()
            .map(|variable| variable.slot);
        for (slot, values) in slots.zip(shaped) {
            self.rounds.planned.retain(|(other, _)| *other != slot);
            self.rounds.planned.push((slot, values));
        }
        Ok(())
    }
}

fn sentinel(repeat: &Repeat) -> Option<&str> {
    match &repeat.span.until.as_ref()?.ending {
        Ending::Sentinel(line) => Some(line),
        _ => None,
    }
}
