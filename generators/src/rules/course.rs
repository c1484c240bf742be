//! Rules on where the state must be after a loop, such as a stack that has to end up empty.

use super::collect::Collector;
use super::linear::Linear;
use crate::expr::{lists_read, numbers_read};
use crate::solve::Interval;
use casewright_validators::format::{Expr, Item, Repeat, Require, Slot};

/// What each round of a loop has to keep within reach. Most loops have no goals.
#[derive(Clone, Debug, Default)]
pub(crate) struct Course<'a> {
    /// What one round can add to each state that the goals read.
    pub(crate) changes: Vec<(Slot, Interval)>,
    pub(crate) goals: Vec<&'a Require>,
}

impl<'a> Collector<'a, '_> {
    /// Takes the rules straight after a loop as its goals.
    pub(super) fn find_course(&mut self, repeat: &Repeat, after: &'a [Item]) {
        let mut course = Course::default();
        let changed = super::collect::state_set_in(&repeat.body);
        for item in after {
            let Item::Require(goal) = item else {
                break;
            };
            let mut states = numbers_read(&goal.condition.expr);
            states.retain(|slot| changed.contains(slot));
            if states.is_empty() || !lists_read(&goal.condition.expr).is_empty() {
                continue;
            }
            course.goals.push(goal);
            for state in states {
                if course.changes.iter().all(|(known, _)| *known != state) {
                    let change = self.change(state, &repeat.body);
                    course.changes.push((state, change));
                }
            }
        }
        self.list_rules[repeat.slot].course = course;
    }

    /// What the statements can add to a state.
    fn change(&mut self, state: Slot, body: &[Item]) -> Interval {
        let mut total = Interval::point(0);
        for item in body {
            let blocks = item.blocks().into_iter();
            let change = blocks.fold(Interval::EMPTY, |all, it| all.join(self.change(state, it)));
            total = total.plus(match item {
                Item::Set(set) if set.slot == state => {
                    let added = Linear::difference(&set.value.expr, &Expr::Number(state));
                    self.extents.evaluate(&added.to_expr())
                }
                Item::Repeat(repeat) => {
                    change.times(self.extents.evaluate(&repeat.span.length.expr))
                }
                _ if change.is_empty() => continue,
                _ => change,
            });
        }
        total
    }
}
