//! `choose`

use super::failure::{Halt, Step};
use super::{FRESH, Sampler};
use crate::pool::Pool;
use crate::solve::{Interval, ValueSet};
use casewright_validators::format::Choose;
use casewright_validators::{Int, Record, Value};

impl<'a> Sampler<'a> {
    /// Tries forms by their weights, and drops each that the values so far rule out.
    pub(super) fn choose(&mut self, choose: &'a Choose, draft: Option<&Record>) -> Step {
        let arms = choose.arms.iter().zip(0..);
        let mut open: ValueSet = arms
            .filter(|(arm, _)| arm.excluded_by.is_none())
            .map(|(_, index): (_, Int)| index)
            .collect();
        let mut drafted = match draft.and_then(|draft| draft.get(choose.slot)) {
            Some(&Value::Number(index)) if index != FRESH && !open.is_empty() => {
                Some(open.nearest(index))
            }
            _ => None,
        };
        self.reach(choose.slot);
        let (checkpoint, furthest) = (self.checkpoint(), self.failures.furthest);
        while let Some(index) = drafted.take().or_else(|| self.any_form(choose, &open)) {
            let arm = &choose.arms[index as usize];
            self.solver.set(choose.slot, index);
            self.out.token(&arm.tag);
            match self
                .line(&arm.fields, draft)
                .and_then(|()| self.statements(&arm.after, draft))
            {
                Err(Halt::DeadEnd) => self.restore(&checkpoint),
                outcome => {
                    self.failures.furthest = furthest;
                    return outcome;
                }
            }
            open = open.without(&Interval::point(index).into());
        }
        self.reach(choose.slot);
        let name = &self.job.format.names[choose.slot];
        Err(self.stuck(&[choose.slot], || {
            let excluded = choose
                .arms
                .iter()
                .filter_map(|arm| arm.excluded_by.as_ref());
            let under = excluded
                .take(1)
                .map(|constraint| format!(" under `{constraint}`"));
            format!("no form of {name} is left{}", under.collect::<String>())
        }))
    }

    fn any_form(&mut self, choose: &Choose, open: &ValueSet) -> Option<Int> {
        let pool = self.pool(&self.job.rules.numbers[choose.slot].ahead, open);
        pool.as_ref().map(|pool: &Pool| pool.draw(self.rng))
    }
}
