//! Finds the values that a slot can take so that the rest of the input can still be completed.
//!
//! What is drawn already is a point, and what is still to come is an interval. Conditions narrow
//! those intervals until one is empty or none changes. That never rules out a value that would do,
//! and once everything is a point it is exact.

mod evaluate;
mod folds;
mod growing;
mod histogram;
mod members;
mod narrow;
pub(crate) mod primes;
mod refute;
mod rows;
mod runs;
mod values;

pub(crate) use casewright_validators::Interval;
pub(crate) use growing::Growing;
pub(crate) use members::Contents;
pub(crate) use refute::Necessities;
pub(crate) use values::ValueSet;

use crate::expr::mentions;
use crate::slots::Slots;
use casewright_validators::eval::Scope;
use casewright_validators::format::{Expr, Require, Slot};
use casewright_validators::{InputFormat, Int};
use std::fmt;

/// Conditions such as `a < b and b < a` would narrow by one value a pass.
const MAX_PASSES: usize = 8;
/// Enough to cross any gap between primes below 2^64.
const MAX_PROBES: usize = 4000;
/// For a search among the elements of a collection, where a miss costs only one round.
const HASTY_PROBES: usize = 12;

/// Something that must hold.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Condition {
    pub(crate) expr: Expr,
    /// Counts around it. It is void where one of them is 0.
    pub(crate) guards: Vec<Expr>,
    /// The slots that it reads and that are still to be drawn, once it is known who looks ahead.
    pub(crate) unknowns: Vec<Slot>,
    pub(crate) origin: Origin,
    /// The slot whose own bound or argument this is.
    pub(crate) of: Option<Slot>,
    /// A slot that it depends on through an index, without naming its number.
    pub(crate) also_reads: Option<Slot>,
}

impl Condition {
    pub(crate) fn new(expr: Expr, guards: Vec<Expr>, origin: &Origin) -> Self {
        Self {
            expr,
            guards,
            unknowns: Vec::new(),
            origin: origin.clone(),
            of: None,
            also_reads: None,
        }
    }

    /// Its guards, and then what must hold.
    pub(crate) fn exprs(&self) -> impl Iterator<Item = &Expr> {
        self.guards.iter().chain([&self.expr])
    }

    pub(crate) fn is_rule(&self) -> bool {
        matches!(self.origin, Origin::Rule(_))
    }
}

/// Where a condition comes from, in the words of a message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// A `require`.
    Rule(String),
    /// A bound, or what a property implies.
    Limit(String),
    /// The most that the sampler can build, where a valid input might have more.
    Ability(String),
    /// An argument of the recipe.
    Argument(String),
    /// An element that the format looks for. The condition holds whether it is there or not.
    Lookup,
    /// Bookkeeping that no message mentions.
    Internal,
}

impl Origin {
    pub(crate) fn rule(require: &Require) -> Self {
        let quoted = format!("`{}`", require.condition.text);
        Self::Rule(match require.has_own_message() {
            true => format!("{quoted} ({})", require.message),
            false => quoted,
        })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rule(text) => write!(out, "the rule {text}"),
            Self::Limit(text) | Self::Ability(text) => write!(out, "the limit that {text}"),
            Self::Argument(text) => write!(out, "the argument `{text}`"),
            Self::Lookup | Self::Internal => Ok(()),
        }
    }
}

/// The conditions that bear on one slot, directly or through later ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Lookahead {
    pub(crate) slot: Slot,
    pub(crate) conditions: Vec<Condition>,
    /// The later slots, each with the widest range that it can have.
    pub(crate) unknowns: Vec<(Slot, Interval)>,
    /// Whether a condition looks for the slot's value in a collection.
    pub(crate) is_looked_up: bool,
}

/// Which way to search.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum End {
    Least,
    Greatest,
}

/// An element of a list, and the slot that stands for it.
#[derive(Clone, Copy)]
pub(crate) struct AtHand {
    pub(crate) list: Slot,
    pub(crate) position: (usize, usize),
    pub(crate) cell: Slot,
}

/// What is known of every slot: the value that it has, or the range that it may still take.
pub(crate) struct Knowledge<'a> {
    /// The values so far. A list that is being filled holds the elements that it has.
    pub(crate) scope: Scope<'a>,
    /// For each slot, what its number can be.
    pub(crate) ranges: Vec<Interval>,
    /// For each list, what an element that it lacks can be.
    pub(crate) elements: Vec<Interval>,
    /// For each list of words, how long one that it lacks can be.
    pub(crate) lengths: Vec<Interval>,
    /// What an element can be at each position, where a pass from the end has worked that out.
    pub(crate) by_position: Vec<Vec<Interval>>,
    /// Whether that is not the same for all positions of a list.
    pub(crate) positions_differ: bool,
    /// The grids that a rule makes symmetric, so that a cell is known once its mirror image is.
    pub(crate) symmetric: &'a [Slot],
    /// The element that is being drawn, for a formula that reaches it by an index.
    pub(crate) at_hand: Option<AtHand>,
    /// The lists that are being filled, if they are long.
    pub(crate) growing: Growing,
    /// Whether a search among the elements of a collection may end before it has seen them all.
    pub(crate) is_hasty: bool,
    slots: Slots,
    indexes: members::Indexes,
    counters: Vec<Int>,
    shortcuts: folds::Shortcuts,
    /// Steps taken so far: a measure of time that is the same on every machine.
    pub(crate) work: u64,
}

impl<'a> Knowledge<'a> {
    /// Nothing is known yet of these `slots` slots, which begin with those of `format`.
    pub(crate) fn new(format: &'a InputFormat, slots: usize) -> Self {
        let mut scope = Scope::new(format);
        scope.keep_changes();
        for _ in format.names.len()..slots {
            scope.add_slot();
        }
        Self {
            scope,
            ranges: vec![Interval::ALL; slots],
            elements: vec![Interval::ALL; slots],
            lengths: vec![Interval::at_least(0); format.names.len()],
            by_position: vec![Vec::new(); slots],
            positions_differ: false,
            symmetric: &[],
            at_hand: None,
            growing: Growing::default(),
            is_hasty: false,
            slots: Slots::of(format),
            indexes: members::Indexes::default(),
            counters: Vec::new(),
            shortcuts: folds::Shortcuts::default(),
            work: 0,
        }
    }

    pub(crate) fn add_slot(&mut self, range: Interval) {
        self.scope.add_slot();
        self.ranges.push(range);
        self.elements.push(Interval::ALL);
        self.by_position.push(Vec::new());
    }

    #[inline]
    pub(crate) fn set(&mut self, slot: Slot, value: Int) {
        self.scope.numbers[slot] = value;
        self.ranges[slot] = Interval::point(value);
    }

    /// Sets the slot to `value`, and says whether no condition rules that out.
    pub(crate) fn accepts(&mut self, ahead: &Lookahead, value: Int) -> bool {
        self.scope.numbers[ahead.slot] = value;
        self.is_possible(ahead, Interval::point(value))
    }

    /// Lets the slot be anything in `range`, and the later ones anything at all.
    pub(crate) fn widen(&mut self, ahead: &Lookahead, range: Interval) {
        self.ranges[ahead.slot] = range;
        for &(slot, widest) in &ahead.unknowns {
            self.ranges[slot] = widest;
        }
    }

    /// False only if no value in `range` will do.
    pub(crate) fn is_possible(&mut self, ahead: &Lookahead, range: Interval) -> bool {
        self.widen(ahead, range);
        for _ in 0..MAX_PASSES {
            let mut changed = false;
            for condition in &ahead.conditions {
                match self.propagate(condition) {
                    Some(narrowed) => changed |= narrowed,
                    None => return false,
                }
            }
            if !changed || ahead.conditions.len() == 1 {
                break;
            }
        }
        true
    }

    /// Whether it narrowed any range; `None` if the condition cannot hold.
    fn propagate(&mut self, condition: &Condition) -> Option<bool> {
        self.work += 1;
        if !self.applies(condition) {
            return Some(false);
        }
        match self.evaluate(&condition.expr) {
            Interval::TRUE => return Some(false),
            Interval::MAYBE => {}
            _ => return None,
        }
        let mut changed = false;
        for &slot in &condition.unknowns {
            let before = self.ranges[slot];
            let after = self.satisfying(&condition.expr, slot).within(before).hull();
            if after.is_empty() {
                return None;
            }
            self.ranges[slot] = after;
            changed |= after != before;
        }
        Some(changed)
    }

    pub(crate) fn applies(&mut self, condition: &Condition) -> bool {
        let mut guards = condition.guards.iter();
        guards.all(|count| self.evaluate(count).low > 0)
    }

    /// The values of `domain` that the conditions do not rule out at a glance.
    pub(crate) fn allowed(&mut self, ahead: &Lookahead, domain: &ValueSet) -> ValueSet {
        if domain.is_empty() || !self.is_possible(ahead, domain.hull()) {
            return ValueSet::empty();
        }
        let mut allowed = domain.clone();
        for condition in &ahead.conditions {
            if mentions(&condition.expr, ahead.slot) && self.applies(condition) {
                allowed = allowed.intersect(&self.satisfying(&condition.expr, ahead.slot));
                self.ranges[ahead.slot] = allowed.hull();
            }
        }
        allowed
    }

    /// The least or greatest of `values` that is accepted, by halving and dropping hopeless halves.
    pub(crate) fn extreme(
        &mut self,
        ahead: &Lookahead,
        values: &ValueSet,
        end: End,
    ) -> Option<Int> {
        // An index leads straight to the outermost value that is there, or is missing.
        let trimmed = ahead.is_looked_up.then(|| self.allowed(ahead, values));
        let values = trimmed.as_ref().unwrap_or(values);
        let last = values.size() - 1;
        if last < 0 {
            return None;
        }
        let outermost = values.nth(if end == End::Least { 0 } else { last });
        if self.accepts(ahead, outermost) {
            return Some(outermost);
        }
        let mut pending = vec![(0, last)];
        let probes = if ahead.is_looked_up && self.is_hasty {
            HASTY_PROBES
        } else {
            MAX_PROBES
        };
        for _ in 0..probes {
            let (from, to) = pending.pop()?;
            let range = Interval::new(values.nth(from), values.nth(to));
            if !self.is_possible(ahead, range) {
                continue;
            }
            if from == to {
                return Some(range.low);
            }
            let middle = from + (to - from) / 2;
            pending.extend(match end {
                End::Least => [(middle + 1, to), (from, middle)],
                End::Greatest => [(from, middle), (middle + 1, to)],
            });
        }
        None
    }

    /// The accepted value of `values` that is nearest to `wanted`.
    pub(crate) fn nearest(
        &mut self,
        ahead: &Lookahead,
        values: &ValueSet,
        wanted: Int,
    ) -> Option<Int> {
        let wanted = Interval::ALL.clamp(wanted);
        let below = self.extreme(
            ahead,
            &values.within(Interval::at_most(wanted)),
            End::Greatest,
        );
        let reach = below.map_or(Interval::ALL.high, |below| 2 * wanted - below - 1);
        let above = values.within(Interval::new(wanted, reach));
        self.extreme(ahead, &above, End::Least).or(below)
    }

    /// Whether a search of `domain` finds no value.
    pub(crate) fn is_hopeless(&mut self, ahead: &Lookahead, domain: &ValueSet) -> bool {
        let allowed = self.allowed(ahead, domain);
        self.extreme(ahead, &allowed, End::Least).is_none()
    }

    /// Conditions that leave `domain` no value together, though they would without any one of them.
    pub(crate) fn conflict(&mut self, ahead: &Lookahead, domain: &ValueSet) -> Vec<Condition> {
        let mut core = ahead.clone();
        for index in (0..core.conditions.len()).rev() {
            let dropped = core.conditions.remove(index);
            if !self.is_hopeless(&core, domain) {
                core.conditions.insert(index, dropped);
            }
        }
        core.conditions
    }
}
