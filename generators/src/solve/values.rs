//! Sets of integers that can be counted and indexed without listing them.

use casewright_validators::{Int, Interval};
use indexset::BTreeSet;
use num_integer::Integer;
use smallvec::SmallVec;
use std::borrow::Cow;
use std::sync::Arc;

/// Some disjoint ranges, of which every `step`-th value belongs to the set.
#[derive(Clone, Debug)]
pub(crate) struct ValueSet {
    /// In rising order, each with the number of values before it. Both ends are values.
    runs: SmallVec<[(Interval, Int); 2]>,
    step: Int,
    /// If there is one, only its values belong to the set, and `runs` is just their hull. So the elements
    /// of a long list can be offered to every later row without being copied.
    shared: Option<Arc<BTreeSet<Int>>>,
}

impl PartialEq for ValueSet {
    fn eq(&self, other: &Self) -> bool {
        self.step == other.step && self.listed().runs == other.listed().runs
    }
}

impl From<Interval> for ValueSet {
    fn from(range: Interval) -> Self {
        let mut set = Self::empty();
        set.push(range);
        set
    }
}

impl FromIterator<Interval> for ValueSet {
    fn from_iter<I: IntoIterator<Item = Interval>>(ranges: I) -> Self {
        Self::with_step(ranges, 1)
    }
}

impl FromIterator<Int> for ValueSet {
    fn from_iter<I: IntoIterator<Item = Int>>(values: I) -> Self {
        values.into_iter().map(Interval::point).collect()
    }
}

impl ValueSet {
    pub(crate) fn empty() -> Self {
        Self::empty_with_step(1)
    }

    fn empty_with_step(step: Int) -> Self {
        Self {
            runs: SmallVec::new(),
            step,
            shared: None,
        }
    }

    /// Those of `values` that lie in `range`. O(log values).
    pub(super) fn shared(values: &Arc<BTreeSet<Int>>, range: Interval) -> Self {
        let first = values.get_index(values.rank(&range.low));
        let last = values.rank(&(range.high + 1)).checked_sub(1);
        match first.zip(last.and_then(|last| values.get_index(last))) {
            Some((&low, &high)) if low <= high => Self {
                shared: Some(values.clone()),
                ..Interval::new(low, high).into()
            },
            _ => Self::empty(),
        }
    }

    /// The same set, with all its ranges in `runs`.
    fn listed(&self) -> Cow<'_, Self> {
        match &self.shared {
            Some(_) => Cow::Owned(self.iter().collect()),
            None => Cow::Borrowed(self),
        }
    }

    /// Whether it is a whole range, which holds all of `other`.
    fn covers(&self, other: &Self) -> bool {
        self.even_step() == Some(1) && self.hull().join(other.hull()) == self.hull()
    }

    pub(crate) fn all() -> Self {
        Interval::ALL.into()
    }

    /// The values in `range` that leave `residue` when divided by a positive `modulus`.
    pub(crate) fn congruent(range: Interval, modulus: Int, residue: Int) -> Self {
        Self::with_step([aligned(range, modulus, residue)], modulus)
    }

    fn with_step(ranges: impl IntoIterator<Item = Interval>, step: Int) -> Self {
        let mut ranges: SmallVec<[_; 4]> = ranges.into_iter().collect();
        ranges.sort_unstable_by_key(|range| range.low);
        let mut set = Self::empty_with_step(step);
        ranges.into_iter().for_each(|range| set.push(range));
        set
    }

    /// Adds a range that starts no lower than any before it.
    fn push(&mut self, range: Interval) {
        let before = self.size();
        match self.runs.last_mut() {
            _ if range.is_empty() => {}
            Some((last, _)) if range.low <= last.high + self.step => *last = last.join(range),
            _ => self.runs.push((range, before)),
        }
    }

    fn steps(&self, distance: Int) -> Int {
        // Division of 128-bit numbers is slow, and nearly every set has a step of 1.
        if self.step == 1 {
            distance
        } else {
            distance / self.step
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub(crate) fn size(&self) -> Int {
        if self.shared.is_some() {
            return self.rank(self.hull().high) + 1;
        }
        let last = self.runs.last();
        last.map_or(0, |(run, before)| {
            before + self.steps(run.high - run.low) + 1
        })
    }

    /// The distance between neighbouring values, if that is the same throughout.
    pub(crate) fn even_step(&self) -> Option<Int> {
        let has_gaps = self.shared.is_some() && self.size() < self.hull().size();
        (self.runs.len() == 1 && !has_gaps).then_some(self.step)
    }

    pub(crate) fn ranges(&self) -> impl Iterator<Item = Interval> + '_ {
        let listed = self.listed();
        (0..listed.runs.len()).map(move |index| listed.runs[index].0)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Int> + '_ {
        (0..self.size()).map(|rank| self.nth(rank))
    }

    /// From the least to the greatest value.
    pub(crate) fn hull(&self) -> Interval {
        let ends = self.runs.first().zip(self.runs.last());
        ends.map_or(Interval::EMPTY, |(first, last)| first.0.join(last.0))
    }

    /// The value that has `rank` others below it. O(log ranges).
    #[inline]
    pub(crate) fn nth(&self, rank: Int) -> Int {
        if let Some(shared) = &self.shared {
            return shared[shared.rank(&self.hull().low) + rank as usize];
        }
        let index = self.runs.partition_point(|&(_, before)| before <= rank);
        let (run, before) = self.runs[index - 1];
        run.low + (rank - before) * self.step
    }

    /// How many values are below `value`.
    pub(crate) fn rank(&self, value: Int) -> Int {
        if let Some(shared) = &self.shared {
            let Interval { low, high } = self.hull();
            return (shared.rank(&value.clamp(low, high + 1)) - shared.rank(&low)) as Int;
        }
        let index = self.runs.partition_point(|(run, _)| run.high < value);
        match self.runs.get(index) {
            Some((run, before)) => before + self.steps((value - run.low).max(0) + self.step - 1),
            None => self.size(),
        }
    }

    #[inline]
    pub(crate) fn contains(&self, value: Int) -> bool {
        let index = self.runs.partition_point(|(run, _)| run.high < value);
        let is_in_a_run = self.runs.get(index).is_some_and(|(run, _)| {
            run.low <= value && (self.step == 1 || (value - run.low) % self.step == 0)
        });
        is_in_a_run && self.shared.as_ref().is_none_or(|it| it.contains(&value))
    }

    /// The value nearest to `value`, the lower of two. The set must not be empty.
    pub(crate) fn nearest(&self, value: Int) -> Int {
        let rank = self.rank(value);
        let below = self.nth((rank - 1).max(0));
        let above = self.nth(rank.min(self.size() - 1));
        if value.abs_diff(below) <= value.abs_diff(above) {
            below
        } else {
            above
        }
    }

    pub(crate) fn within(&self, range: Interval) -> Self {
        self.intersect(&range.into())
    }

    /// The common values. Where two huge steps meet, it may hold more.
    pub(crate) fn intersect(&self, other: &Self) -> Self {
        match (&self.shared, &other.shared) {
            (None, None) => self.intersect_runs(other),
            (None, Some(_)) => other.intersect(self),
            (Some(ours), theirs) => {
                let is_same = theirs.as_ref().is_some_and(|it| Arc::ptr_eq(ours, it));
                let near = Self::shared(ours, self.hull().intersect(other.hull()));
                match is_same || other.covers(&near) {
                    true => near,
                    false => near.listed().intersect_runs(&other.listed()),
                }
            }
        }
    }

    fn intersect_runs(&self, other: &Self) -> Self {
        let Some((step, residue)) = self.common_step(other) else {
            return Self::empty();
        };
        let mut set = Self::empty_with_step(step);
        let mut ours = &self.runs[..];
        let mut theirs = &other.runs[..];
        while let ([(a, _), ours_after @ ..], [(b, _), theirs_after @ ..]) = (ours, theirs) {
            set.push(aligned(a.intersect(*b), step, residue));
            if a.high < b.high {
                ours = ours_after;
            } else {
                theirs = theirs_after;
            }
        }
        set
    }

    /// The step and residue of the common values, by the Chinese remainder theorem.
    fn common_step(&self, other: &Self) -> Option<(Int, Int)> {
        let ours = self.runs.first()?.0.low;
        let theirs = other.runs.first()?.0.low;
        if self.step == 1 {
            return Some((other.step, theirs));
        }
        if other.step == 1 || self.step.max(other.step) > 1 << 60 {
            return Some((self.step, ours));
        }
        let bezout = self.step.extended_gcd(&other.step);
        let (quotient, remainder) = (theirs - ours).div_rem(&bezout.gcd);
        let period = other.step / bezout.gcd;
        let steps = (quotient % period * bezout.x).rem_euclid(period);
        (remainder == 0).then_some((self.step * period, ours + steps * self.step))
    }

    /// The values of either. Where the steps differ, it also holds the values between.
    pub(crate) fn union(&self, other: &Self) -> Self {
        let (Some(ours), Some(theirs)) = (self.runs.first(), other.runs.first()) else {
            return if self.is_empty() { other } else { self }.clone();
        };
        for (wide, narrow) in [(self, other), (other, self)] {
            if narrow.shared.is_some() && wide.covers(narrow) {
                return wide.clone();
            }
        }
        let in_step = self.step == other.step && (ours.0.low - theirs.0.low) % self.step == 0;
        let ranges = self.ranges().chain(other.ranges());
        Self::with_step(ranges, if in_step { self.step } else { 1 })
    }

    /// The values that lie outside the ranges of `other`.
    pub(crate) fn without(&self, other: &Self) -> Self {
        let mut gaps = Self::empty();
        let mut start = Interval::ALL.low;
        for range in other.ranges() {
            gaps.push(Interval::new(start, range.low - 1));
            start = range.high + 1;
        }
        gaps.push(Interval::at_least(start));
        self.intersect(&gaps)
    }
}

fn aligned(range: Interval, step: Int, residue: Int) -> Interval {
    if step == 1 {
        return range;
    }
    let low = range.low + (residue - range.low).rem_euclid(step);
    Interval::new(low, range.high - (range.high - residue).rem_euclid(step))
}
