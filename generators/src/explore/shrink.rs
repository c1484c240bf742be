//! Makes a failing input as small as it can be while it still fails.
//!
//! Each pass edits the parsed value, and the sampler repairs counts, indices and rules around the edit.

use super::Explorer;
use super::axis::{Edit, Path, cells, descend, each_value, edit_axis, paths};
use crate::kit::Rng;
use crate::sample::MAX_BYTES;
use casewright_validators::format::Slot;
use casewright_validators::{InputFormat, Int, Record, Value};
use std::collections::HashSet;
use std::hash::BuildHasher;
use std::ops::Range;

/// What the caller found out about a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Retest {
    /// It shows the same failure.
    Fails,
    /// It does not.
    Passes,
    /// There is no time for more.
    Stop,
}

/// Passes that try every pair are kept for inputs with at most this many values.
const SMALL: usize = 120;
/// Random steps in a row that may fail before the shrinker gives up.
const WANDERING: usize = 400;

/// Rounds of the passes that may gain next to nothing. Large numbers could fall by one for ever.
const SLOW_ROUNDS: usize = 12;

/// An input with its size. Inputs compare by these fields, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Measure {
    /// How many numbers and letters it has.
    count: usize,
    /// The sum of their absolute values.
    magnitude: u128,
    input: Vec<u8>,
}

struct Shrinker<'a> {
    explorer: &'a Explorer<'a>,
    best: Record,
    size: Measure,
    /// The hashes of the candidates so far.
    tried: HashSet<u64>,
    trial: &'a mut dyn FnMut(&[u8]) -> Retest,
    stopped: bool,
    rng: Rng,
}

impl Explorer<'_> {
    /// The smallest input found that `trial` says fails, starting from the valid, failing `input`.
    /// Every candidate is valid.
    pub fn shrink(&self, input: &[u8], trial: &mut dyn FnMut(&[u8]) -> Retest) -> Vec<u8> {
        let format = self.format;
        let Ok(mut best) = format.record(input) else {
            return input.to_vec();
        };
        let size = measure(format, &mut best, input.to_vec());
        let mut shrinker = Shrinker {
            explorer: self,
            best,
            size,
            tried: HashSet::new(),
            trial,
            stopped: false,
            rng: Rng::new(0),
        };
        let passes: [fn(&mut Shrinker<'_>); 5] = [
            |shrinker| shrinker.drop_positions(),
            |shrinker| shrinker.lower_together(),
            |shrinker| shrinker.lower_each(),
            |shrinker| shrinker.step_in_pairs(),
            |shrinker| shrinker.wander(),
        ];
        // After any progress, the cheaper passes get their turn again.
        let mut slow_rounds = 0;
        while !shrinker.stopped && slow_rounds < SLOW_ROUNDS {
            let before = (shrinker.size.count, shrinker.size.magnitude);
            let gains = |pass: &fn(&mut Shrinker<'_>)| {
                pass(&mut shrinker);
                (shrinker.size.count, shrinker.size.magnitude) < before
            };
            if !passes.iter().any(gains) {
                break;
            }
            slow_rounds += usize::from(!shrinker.is_well_below(before));
        }
        shrinker.size.input
    }
}

fn measure(format: &InputFormat, record: &mut Record, input: Vec<u8>) -> Measure {
    let mut count = 0;
    let mut magnitude = 0u128;
    for variable in format.variables() {
        let weigh = |cell: Int| match variable.kind.alphabet() {
            Some(alphabet) => alphabet
                .iter()
                .take_while(|&&letter| Int::from(letter) != cell)
                .count() as u128,
            None => cell.unsigned_abs(),
        };
        each_value(record, variable.slot, &mut |value| {
            cells(value).into_iter().for_each(|cell| {
                count += 1;
                magnitude = magnitude.saturating_add(weigh(*cell));
            });
        });
    }
    Measure {
        count,
        magnitude,
        input,
    }
}

/// Blocks of `0..length` from the end backwards: the whole, halves, quarters, down to single positions.
fn blocks(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors((length > 0).then_some(length), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        (0..length.div_ceil(size))
            .rev()
            .map(move |block| block * size..length.min((block + 1) * size))
    })
}

/// Calls `change` on each cell of `slot` whose position, counted through all rounds, is in `range`.
fn change_cells(
    record: &mut Record,
    slot: Slot,
    range: &Range<usize>,
    mut change: impl FnMut(&mut Int),
) {
    let mut position = 0;
    each_value(record, slot, &mut |value| {
        for cell in cells(value) {
            if range.contains(&position) {
                change(cell);
            }
            position += 1;
        }
    });
}

fn count_cells(record: &mut Record, slot: Slot) -> usize {
    let mut count = 0;
    each_value(record, slot, &mut |value| count += cells(value).len());
    count
}

impl Shrinker<'_> {
    fn is_well_below(&self, (count, magnitude): (usize, u128)) -> bool {
        (self.size.count, self.size.magnitude) < (count, magnitude - magnitude / 1000)
    }

    fn attempt(&mut self, edit: impl FnOnce(&mut Record)) -> bool {
        if self.stopped {
            return false;
        }
        let mut draft = self.best.clone();
        edit(&mut draft);
        draft != self.best
            && self
                .explorer
                .follow(&draft, MAX_BYTES, &mut self.rng)
                .is_some_and(|input| self.consider(input))
    }

    fn consider(&mut self, input: Vec<u8>) -> bool {
        let Ok(mut record) = self.explorer.format.record(&input) else {
            return false;
        };
        let size = measure(self.explorer.format, &mut record, input);
        let hash = self.tried.hasher().hash_one(&size.input);
        if size >= self.size || !self.tried.insert(hash) {
            return false;
        }
        let outcome = (self.trial)(&size.input);
        self.stopped = outcome == Retest::Stop;
        if outcome == Retest::Fails {
            self.best = record;
            self.size = size;
        }
        outcome == Retest::Fails
    }

    /// Each number that counts something, and each word that is free in length.
    fn axes(&mut self, path: &Path) -> Vec<(Slot, usize)> {
        let free_words: Vec<_> = (self.explorer.format.variables().into_iter())
            .filter(|variable| {
                variable.kind.alphabet().is_some() && variable.low.expr != variable.high.expr
            })
            .map(|variable| variable.slot)
            .collect();
        let length = |(slot, value): &(Slot, Value)| match value {
            &Value::Number(size) if self.explorer.sizes.contains(slot) => {
                Some((*slot, usize::try_from(size).ok()?))
            }
            Value::List(letters) if free_words.contains(slot) => Some((*slot, letters.len())),
            Value::Rows(words) if free_words.contains(slot) => {
                Some((*slot, words.iter().map(Vec::len).max()?))
            }
            _ => None,
        };
        descend(&mut self.best, path)
            .map(|record| record.0.iter().filter_map(length).collect())
            .unwrap_or_default()
    }

    fn remove(
        format: &InputFormat,
        draft: &mut Record,
        path: &Path,
        axis: Slot,
        range: Range<usize>,
    ) {
        let Some(record) = descend(draft, path) else {
            return;
        };
        match record.get_mut(axis) {
            Some(Value::Number(_)) => edit_axis(format, record, axis, &Edit::Remove(range)),
            Some(word) => Edit::Remove(range).apply_to(word, true, 0),
            None => {}
        }
    }

    /// Drops cases, rows, columns, elements, queries and vertices.
    fn drop_positions(&mut self) {
        let format = self.explorer.format;
        // Outer axes go first, and change which inner records there are.
        let mut index = 0;
        let mut known = vec![Path::new()];
        while !self.stopped
            && let Some(path) = known.get(index).cloned()
        {
            // Large blocks of every axis come before small blocks of any, which makes each later trial cheap.
            for finest in [4, 32, usize::MAX] {
                for (axis, _) in self.axes(&path) {
                    self.drop_along(format, &path, axis, finest);
                }
            }
            if index == 0 || self.size.count < 10_000 {
                known = paths(&self.best);
            }
            index += 1;
        }
    }

    /// Tries ever smaller blocks, until the axis is cut into more than `finest` of them.
    fn drop_along(&mut self, format: &InputFormat, path: &Path, axis: Slot, finest: usize) {
        let length = |shrinker: &mut Self| {
            shrinker
                .axes(path)
                .iter()
                .find(|found| found.0 == axis)
                .map_or(0, |found| found.1)
        };
        let mut size = length(self);
        while size > 0 && length(self) / size <= finest && !self.stopped {
            let mut end = length(self);
            while end > 0 && !self.stopped {
                let start = end.saturating_sub(size);
                self.attempt(|draft| Self::remove(format, draft, path, axis, start..end));
                end = start.min(length(self));
            }
            size = if size == 1 {
                0
            } else {
                size.div_ceil(2).min(length(self).max(1))
            };
        }
    }

    fn value_slots(&self) -> Vec<Slot> {
        self.explorer
            .format
            .variables()
            .iter()
            .map(|variable| variable.slot)
            .collect()
    }

    /// Sends whole blocks of a variable toward zero.
    fn lower_together(&mut self) {
        for slot in self.value_slots() {
            let count = count_cells(&mut self.best, slot);
            while self.attempt(|draft| change_cells(draft, slot, &(0..count), |cell| *cell /= 2)) {}
            for floor in [0, 1] {
                for block in blocks(count).take(4 * SMALL + 8) {
                    self.attempt(|draft| {
                        change_cells(draft, slot, &block, |cell| *cell = floor.min(cell.abs()))
                    });
                }
            }
        }
    }

    /// Lowers one value at a time, by ever smaller steps.
    fn lower_each(&mut self) {
        for (slot, position) in self.positions(10 * SMALL) {
            let mut step = 0;
            change_cells(&mut self.best, slot, &(position..position + 1), |cell| {
                step = *cell - *cell / 2
            });
            while step != 0 && !self.stopped {
                if !self.attempt(|draft| {
                    change_cells(draft, slot, &(position..position + 1), |cell| *cell -= step)
                }) {
                    step /= 2;
                }
            }
        }
    }

    fn positions(&mut self, most: usize) -> Vec<(Slot, usize)> {
        let mut found = Vec::new();
        for slot in self.value_slots() {
            found.extend(
                (0..count_cells(&mut self.best, slot))
                    .take(most)
                    .map(|position| (slot, position)),
            );
        }
        found
    }

    /// Some values can only fall together: a distance with the row that it spans, or two ends of a range.
    fn step_in_pairs(&mut self) {
        if self.size.count > 4 * SMALL {
            return;
        }
        let format = self.explorer.format;
        let lower = |draft: &mut Record, slot, range: Range<usize>| {
            change_cells(draft, slot, &range, |cell| *cell -= cell.signum())
        };
        let lower_large = |draft: &mut Record, slot| {
            change_cells(draft, slot, &(0..usize::MAX), |cell| {
                *cell -= Int::from(*cell > 1)
            })
        };
        for path in paths(&self.best) {
            for (axis, length) in self.axes(&path) {
                for (slot, position) in self
                    .value_slots()
                    .into_iter()
                    .flat_map(|slot| (0..length).map(move |at| (slot, at)))
                {
                    let remove = |draft: &mut Record| {
                        Self::remove(format, draft, &path, axis, position..position + 1)
                    };
                    if self.attempt(|draft| {
                        lower_large(draft, slot);
                        remove(draft);
                    }) {
                        return;
                    }
                }
            }
        }
        let positions = self.positions(SMALL);
        if positions.len() > SMALL / 3 {
            return;
        }
        for (index, &(slot, position)) in positions.iter().enumerate() {
            for &(other, elsewhere) in &positions[..index] {
                self.attempt(|draft| {
                    lower(draft, slot, position..position + 1);
                    lower(draft, other, elsewhere..elsewhere + 1);
                });
            }
        }
    }

    /// Random edits reach what no single rule does, such as moving a value while dropping a row.
    fn wander(&mut self) {
        let mut misses = 0;
        while misses < WANDERING && !self.stopped && self.size.count <= 4 * SMALL {
            let mut start = self.best.clone();
            let path = self.rng.pick(&paths(&start)).clone();
            let axes = self.axes(&path);
            if let Some(&(axis, length)) = axes.get(self.rng.below(axes.len() + 1)) {
                let position = self.rng.below(length);
                Self::remove(
                    self.explorer.format,
                    &mut start,
                    &path,
                    axis,
                    position..length.min(position + 1),
                );
            }
            let candidate =
                self.explorer
                    .mutate(&start, 2 * self.size.input.len() + 100, &mut self.rng);
            let before = (self.size.count, self.size.magnitude);
            if let Some(input) = candidate {
                self.consider(input);
            }
            misses = if self.is_well_below(before) {
                0
            } else {
                misses + 1
            };
        }
    }
}
