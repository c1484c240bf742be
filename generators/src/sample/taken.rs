//! `distinct` on a single integer, which has to differ between the rounds of a `repeat`.

use super::Sampler;
use super::failure::Step;
use super::number::Wish;
use crate::solve::{Interval, ValueSet};
use casewright_validators::format::{DistinctRounds, Slot, Variable};
use casewright_validators::{Int, Value};
use std::collections::{BTreeMap, HashSet};

/// The values that such variables may no longer take.
#[derive(Default)]
pub(super) struct Taken {
    /// By the slots of the block and of the variable.
    sets: BTreeMap<(Slot, Slot), HashSet<Int>>,
    /// In the order of drawing, so that a failed attempt can give them back.
    log: Vec<((Slot, Slot), Int)>,
}

impl Taken {
    pub(super) fn begin_block(&mut self, block: Slot) {
        self.sets.retain(|&(other, _), _| other != block);
    }

    pub(super) fn count(&self) -> usize {
        self.log.len()
    }

    pub(super) fn keep_first(&mut self, count: usize) {
        for (key, value) in self.log.drain(count..) {
            if let Some(set) = self.sets.get_mut(&key) {
                set.remove(&value);
            }
        }
    }
}

impl Sampler<'_> {
    /// Draws until a value is free, leaving out each run of taken ones that it comes upon.
    pub(super) fn untaken_number(
        &mut self,
        variable: &Variable,
        rounds: DistinctRounds,
        mut domain: ValueSet,
        wish: Wish,
    ) -> Step<Int> {
        let slot = variable.slot;
        let key = (rounds.block, variable.slot);
        let mut value = self.number(slot, &domain, wish)?;
        loop {
            let listed = || match rounds.list.map(|list| &self.known.scope.values[list]) {
                Some(Value::List(elements)) => elements.iter().copied().collect(),
                _ => HashSet::new(),
            };
            let taken = self.used.taken.sets.entry(key).or_insert_with(listed);
            if taken.insert(value) {
                self.used.taken.log.push((key, value));
                return Ok(value);
            }
            let length = |step: Int| {
                (1..)
                    .take_while(|n| taken.contains(&(value + n * step)))
                    .count()
            };
            let run = Interval::new(value - length(-1) as Int, value + length(1) as Int);
            domain = domain.without(&run.into());
            value = self.try_number(slot, &domain, wish).ok_or_else(|| {
                let explain = || format!("{} is distinct, and no value is left", variable.name);
                self.stuck(&[slot], explain)
            })?;
        }
    }
}
