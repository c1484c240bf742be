//! `choose`

use super::failure::{Halt, Step};
use super::{Sampler, drafted_number};
use crate::solve::ValueSet;
use casewright_validators::format::{Choose, Order};
use casewright_validators::{Int, Record};
use smallvec::SmallVec;

const REDRAWS: usize = 20;

impl<'a> Sampler<'a> {
    /// Tries forms by their weights, and drops each that the values so far rule out.
    pub(super) fn choose(&mut self, choose: &'a Choose, draft: Option<&Record>) -> Step {
        let wanted = drafted_number(draft, choose.slot).or_else(|| self.form_in_turn(choose));
        let mut drafted = wanted.and_then(|index| {
            let open = open_forms(choose);
            (!open.is_empty()).then(|| open.nearest(index))
        });
        self.reach(choose.slot);
        let checkpoint = self.checkpoint();
        let furthest = self.failures.furthest;
        let mut failed = SmallVec::<[Int; 4]>::new();
        while let Some(index) = drafted.take().or_else(|| self.any_form(choose, &failed)) {
            let arm = &choose.arms[index as usize];
            self.known.set(choose.slot, index);
            self.out.token(&arm.tag);
            let line = self.line(&arm.fields, draft);
            match line.and_then(|()| self.statements(&arm.after, draft)) {
                Err(Halt::DeadEnd) if self.job.patience > 0 => self.restore(&checkpoint),
                outcome => {
                    self.failures.furthest = furthest;
                    return outcome;
                }
            }
            failed.push(index);
        }
        self.reach(choose.slot);
        let name = &self.job.format.names[choose.slot];
        let excluded = choose.arms.iter().find_map(|arm| arm.excluded_by.as_ref());
        let under = excluded.map_or(String::new(), |constraint| format!(" under `{constraint}`"));
        let why = format_args!("no form of {name} is left{under}");
        self.stuck(&[choose.slot], why)
    }

    /// The form whose stretch of the rounds this is, if the recipe gives them an order.
    fn form_in_turn(&self, choose: &Choose) -> Option<Int> {
        let order = self.job.settings[choose.slot].order?;
        let forms = choose.arms.len();
        let turn = self.rounds.stretch(forms);
        Some(match order {
            Order::Ascending => turn,
            Order::Descending => forms - 1 - turn,
        } as Int)
    }

    fn any_form(&mut self, choose: &Choose, failed: &[Int]) -> Option<Int> {
        let slot = choose.slot;
        let ahead = self.ahead(slot);
        if self.pools[slot].is_none() {
            self.pools[slot] = self.pool(ahead, &open_forms(choose));
        }
        // Drawing again keeps the weights of the other forms, and is mostly quick.
        let pool = self.pools[slot].as_ref()?;
        let mut draws = (0..REDRAWS).map(|_| pool.draw(self.rng));
        draws.find(|form| !failed.contains(form)).or_else(|| {
            let left = open_forms(choose).without(&failed.iter().copied().collect());
            Some(self.pool(ahead, &left)?.draw(self.rng))
        })
    }
}

/// The forms that no constraint excludes.
fn open_forms(choose: &Choose) -> ValueSet {
    let arms = choose.arms.iter().zip(0..);
    let open = arms.filter(|(arm, _)| arm.excluded_by.is_none());
    open.map(|(_, index): (_, Int)| index).collect()
}
