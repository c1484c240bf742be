//! Folds that look for equal elements, which an index answers without going through the list.
//!
//! In `all(j in 0..i-1: r[j] != r[i] or c[j] != c[i])`, a term can be false only where `r[j]` and
//! `c[j]` have two known values. The same goes for the true terms of `any(i in 0..N-1: a[i] == v)`.

use super::Scope;
use crate::formula::{Expr, Fold, Operator};
use crate::value::{Int, Slot, Value};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

/// Sorting a list costs about as much as going through it this often.
const SCANS_BEFORE_INDEX: usize = 8;

const MAX_SHIFT: Int = 1000;

/// The body of a fold, whose term changes nothing unless each key has the value that is sought.
pub struct Keyed<'e> {
    /// The comparisons with elements. Only `orders` are evaluated before them.
    pub keys: Vec<Key<'e>>,
    /// Each key reads the element whose index is the counter plus this.
    pub offset: Int,
    /// The sides of comparisons such as `i == j`, whose difference is linear in the counter.
    pub orders: Vec<[&'e Expr; 2]>,
    /// The other conditions.
    pub rest: Vec<&'e Expr>,
}

/// `list[counter + offset] + shift == sought`
pub struct Key<'e> {
    /// The list whose element is compared.
    pub list: Slot,
    /// What is added to the element first.
    pub shift: Int,
    /// It does not read the counter, and takes no steps.
    pub sought: &'e Expr,
}

impl<'e> Keyed<'e> {
    /// The keys of a fold whose counter has this `depth`, if it has any.
    pub fn of(fold: Fold, body: &'e Expr, depth: usize) -> Option<Self> {
        let mut keyed = Self {
            keys: Vec::new(),
            offset: 0,
            orders: Vec::new(),
            rest: Vec::new(),
        };
        match fold {
            Fold::All => keyed.add(body, true, depth),
            Fold::Any | Fold::Sum => keyed.add(body, false, depth),
            Fold::Min | Fold::Max => {}
        }
        (!keyed.keys.is_empty()).then_some(keyed)
    }

    /// Whether a fold comes to the number of counters at which its keys have the values that are sought.
    pub fn counts_its_keys(fold: Fold, body: &'e Expr, depth: usize) -> bool {
        let has_keys_alone = |keyed: Self| keyed.orders.is_empty() && keyed.rest.is_empty();
        fold == Fold::Sum && Self::of(fold, body, depth).is_some_and(has_keys_alone)
    }

    /// Takes apart a condition that makes its term change nothing by coming to `idle`.
    fn add(&mut self, condition: &'e Expr, idle: bool, depth: usize) {
        let (joining, comparing) = match idle {
            true => (Operator::Or, Operator::NotEqual),
            false => (Operator::And, Operator::Equal),
        };
        match condition {
            Expr::Not(inner) => self.add(inner, !idle, depth),
            Expr::Binary(operator, left, right) if *operator == joining => {
                self.add(left, idle, depth);
                self.add(right, idle, depth);
            }
            Expr::Binary(operator, left, right)
                if operator.opposite().is_some() && is_linear(left) && is_linear(right) =>
            {
                self.orders.push([left, right]);
            }
            Expr::Binary(operator, left, right)
                if *operator == comparing
                    && self.rest.is_empty()
                    && let Some((key, offset)) =
                        Key::of(left, right, depth).or_else(|| Key::of(right, left, depth))
                    && (self.keys.is_empty() || offset == self.offset) =>
            {
                self.offset = offset;
                self.keys.push(key);
            }
            _ => self.rest.push(condition),
        }
    }

    /// The list and the offset, if `expr` is an element at the counter plus something fixed.
    pub fn element(expr: &Expr, depth: usize) -> Option<(Slot, Int)> {
        let Expr::Element(list, indices) = expr else {
            return None;
        };
        let [index] = &indices[..] else { return None };
        let (counter, offset) = index.without_offset();
        (*counter == Expr::Counter(depth)).then_some((*list, offset))
    }
}

impl<'e> Key<'e> {
    /// The key and its offset.
    fn of(compared: &Expr, sought: &'e Expr, depth: usize) -> Option<(Self, Int)> {
        let (element, shift) = compared.without_offset();
        let (list, offset) = Keyed::element(element, depth)?;
        let varies = |part: &Expr| {
            matches!(part, Expr::Fold(..) | Expr::Call(..)) || *part == Expr::Counter(depth)
        };
        let key = Self {
            list,
            shift,
            sought,
        };
        // A term that is passed over must not hide an overflow.
        let is_small = shift.abs().max(offset.abs()) <= MAX_SHIFT;
        (is_small && !sought.contains(&varies)).then_some((key, offset))
    }
}

fn is_linear(expr: &Expr) -> bool {
    match expr {
        Expr::Literal(_) | Expr::Number(_) | Expr::Counter(_) => true,
        Expr::Binary(Operator::Add | Operator::Subtract, left, right) => {
            is_linear(left) && is_linear(right)
        }
        Expr::Binary(Operator::Multiply, left, right) => {
            is_linear(left) && matches!(**right, Expr::Literal(_))
        }
        _ => false,
    }
}

/// The positions of some lists, in the order of the elements there.
#[derive(Clone, Debug)]
pub(super) struct Index {
    lists: Vec<Slot>,
    revisions: Vec<u64>,
    /// How often a fold has gone through the lists since they last changed.
    scans: usize,
    positions: Arc<[u32]>,
}

/// The counters that an index has found, in rising order.
pub(super) struct Found {
    positions: Arc<[u32]>,
    places: Range<usize>,
    to_counter: Int,
}

impl Found {
    /// How many are left.
    pub(super) fn left(&self) -> usize {
        self.places.len()
    }
}

impl Iterator for Found {
    type Item = Int;

    fn next(&mut self) -> Option<Int> {
        Some(Int::from(self.positions[self.places.next()?]) + self.to_counter)
    }
}

impl Scope<'_> {
    /// The counters at which the keys have the `sought` values. `None` where it is better
    /// to go through them all.
    pub(super) fn look_up(
        &self,
        keyed: &Keyed,
        sought: &[Int],
        counters: &RangeInclusive<Int>,
    ) -> Option<Found> {
        let lists: Vec<_> = keyed.keys.iter().map(|key| key.list).collect();
        let first = self.firsts[lists[0]];
        let elements = |&list: &Slot| match &self.values[list] {
            Value::List(elements) if self.firsts[list] == first => Some(elements),
            _ => None,
        };
        let columns: Vec<_> = lists.iter().map(elements).collect::<Option<_>>()?;
        let count = columns.iter().map(|column| column.len()).min()?;
        let to_counter = first - keyed.offset;
        if *counters.start() < to_counter || *counters.end() >= to_counter + count as Int {
            return None;
        }
        let row = |position: u32| columns.iter().map(move |it| it[position as usize]);
        let mut indexes = self.indexes.borrow_mut();
        let index = self.index_of(&mut indexes, lists);
        index.scans += 1;
        if index.scans < SCANS_BEFORE_INDEX {
            return None;
        }
        if index.positions.is_empty() {
            let mut positions: Vec<_> = (0..count as u32).collect();
            positions.sort_by(|&a, &b| row(a).cmp(row(b)));
            index.positions = positions.into();
        }
        let wanted = || {
            keyed
                .keys
                .iter()
                .zip(sought)
                .map(|(key, it)| it - key.shift)
        };
        let start = index.positions.partition_point(|&it| row(it).lt(wanted()));
        let later = &index.positions[start..];
        let equal = &later[..later.partition_point(|&it| row(it).eq(wanted()))];
        let up_to = |counter: Int| {
            start + equal.partition_point(|&position| Int::from(position) + to_counter <= counter)
        };
        Some(Found {
            positions: index.positions.clone(),
            places: up_to(*counters.start() - 1)..up_to(*counters.end()),
            to_counter,
        })
    }

    /// The index of `lists`, which is emptied if they have changed.
    fn index_of<'i>(&self, indexes: &'i mut Vec<Index>, lists: Vec<Slot>) -> &'i mut Index {
        let fresh = Index {
            revisions: lists.iter().map(|&it| self.values.revision(it)).collect(),
            lists,
            scans: 0,
            positions: Arc::default(),
        };
        let Some(known) = indexes.iter().position(|it| it.lists == fresh.lists) else {
            return indexes.push_mut(fresh);
        };
        if indexes[known].revisions != fresh.revisions {
            indexes[known] = fresh;
        }
        &mut indexes[known]
    }
}
