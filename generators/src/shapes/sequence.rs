//! Shapes of arrays, columns and words.

use super::{Parameter, numbers};
use crate::kit::Rng;
use crate::pool::{Pool, any_magnitude, uniform};
use crate::solve::{Interval, ValueSet};
use casewright_validators::Int;
use foldhash::{HashMap, HashMapExt, HashSet, HashSetExt};
use strum::{EnumProperty, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumProperty, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum SequenceShape {
    Sorted,
    Reversed,
    Equal,
    #[strum(props(parameter = "VALUES"))]
    Few,
    Extremes,
    #[strum(props(parameter = "PERIOD"))]
    Periodic,
    Palindromic,
    ThueMorse,
    Fibonacci,
    #[strum(props(parameter = "PLACE"))]
    Outlier,
    #[strum(props(parameter = "COUNT"))]
    Runs,
    #[strum(props(parameter = "PLACE"))]
    Rise,
    #[strum(props(parameter = "PLACE"))]
    Fall,
    #[strum(props(parameter = "SWAPS"))]
    NearlySorted,
    OrganPipe,
    Zigzag,
    Consecutive,
    #[strum(props(parameter = "COUNT"))]
    Cycles,
    Magnitudes,
    #[strum(props(parameter = "BASE"))]
    Powers,
    #[strum(props(parameter = "VALUES"))]
    Primes,
    #[strum(props(parameter = "VALUES"))]
    Composites,
    Squares,
    Semiprimes,
    Pseudoprimes,
}
use SequenceShape::*;

impl SequenceShape {
    /// Whether it is only an order, which any values can be put in.
    fn is_order(self) -> bool {
        matches!(
            self,
            Sorted | Reversed | NearlySorted | OrganPipe | Zigzag | Cycles
        )
    }

    /// Whether it repeats values, which a distinct list cannot.
    pub(crate) fn repeats(self) -> bool {
        !self.is_order() && !self.is_arithmetic() && self != Consecutive
    }

    /// Whether it is about the size or the factors of numbers, which means nothing for letters.
    pub(crate) fn is_arithmetic(self) -> bool {
        matches!(
            self,
            Cycles
                | Magnitudes
                | Powers
                | Primes
                | Composites
                | Squares
                | Semiprimes
                | Pseudoprimes
        )
    }

    /// Puts values in the order of the shape, if it has one.
    pub(crate) fn arrange(self, values: &mut [Int], parameter: Parameter, rng: &mut Rng) {
        if !self.is_order() {
            return;
        }
        values.sort_unstable();
        let count = values.len();
        let mut reorder = |source: &dyn Fn(usize) -> usize| {
            let sorted = values.to_vec();
            (0..count).for_each(|index| values[index] = sorted[source(index)]);
        };
        match self {
            Reversed => values.reverse(),
            OrganPipe => reorder(&|index| (2 * index).min(2 * (count - index) - 1)),
            Zigzag => reorder(&|index| match index % 2 {
                0 => index / 2,
                _ => count - 1 - index / 2,
            }),
            Cycles => {
                let next = cycles(count, parameter.count_or(1, count), rng);
                reorder(&|index| next[index]);
            }
            NearlySorted if count > 1 => {
                for _ in 0..parameter.count_or(count.ilog2() as usize / 2, count) {
                    let first = rng.below(count);
                    values.swap(first, (first + rng.range(1..=count - 1)) % count);
                }
            }
            _ => {}
        }
    }

    /// The values that an arithmetic shape picks from; empty if `values` has none.
    fn favourites(
        self,
        values: &ValueSet,
        parameter: Parameter,
        wanted: usize,
    ) -> Option<Vec<Int>> {
        let count = parameter.count_or(wanted, 1 << 20);
        Some(match self {
            Powers => numbers::around_powers(values, parameter.0.unwrap_or(2).max(2)),
            Primes => numbers::largest_primes(values, count),
            Composites => numbers::most_composite(values, count),
            Squares => numbers::around_squares(values),
            Semiprimes => numbers::semiprimes(values),
            Pseudoprimes => numbers::pseudoprimes(values),
            _ => return None,
        })
    }

    /// `count` values of the pool; `None` if it has none of the kind that the shape needs.
    pub(crate) fn fill(
        self,
        parameter: Parameter,
        count: usize,
        pool: &Pool,
        rng: &mut Rng,
    ) -> Option<Vec<Int>> {
        let Interval { low, high } = pool.hull();
        let values = pool.values();
        let second = values.nth((values.size() - 1).min(1));
        let turn = parameter.count_or(count / 2 + 1, count) - 1;
        let each = |value: &mut dyn FnMut(usize) -> Int| (0..count).map(value).collect::<Vec<_>>();
        let mut filled = match self {
            Sorted | Reversed | NearlySorted | OrganPipe | Zigzag | Cycles => {
                pool.draw_many(count, rng)
            }
            Equal => vec![pool.draw(rng); count],
            Few => {
                let palette = match parameter.count(count) {
                    Some(kinds) => {
                        different(kinds.min(values.size().min(1 << 30) as usize), &values, rng)
                    }
                    None => pool.draw_many(rng.range(2..=4), rng),
                };
                each(&mut |_| *rng.pick(&palette))
            }
            Extremes => each(&mut |_| *rng.pick(&[low, high])),
            Periodic => {
                let given = parameter.count(count);
                let period = given.unwrap_or_else(|| rng.range(2..=count.isqrt()));
                let pattern = pool.draw_many(period, rng);
                each(&mut |index| pattern[index % period])
            }
            Palindromic => {
                let half = pool.draw_many(count.div_ceil(2), rng);
                each(&mut |index| half[index.min(count - 1 - index)])
            }
            ThueMorse => each(&mut |index| match index.count_ones() % 2 {
                0 => low,
                _ => second,
            }),
            Fibonacci => fibonacci_word(count, [low, second]),
            Outlier => {
                let usual = pool.draw(rng);
                let special = pool.avoiding(&Interval::point(usual).into()).draw(rng);
                let given = parameter.count(count);
                let place = given.map_or_else(|| rng.below(count), |place| place - 1);
                each(&mut |index| if index == place { special } else { usual })
            }
            Runs => runs(count, parameter.count_or(count.isqrt(), count), pool, rng),
            Rise => each(&mut |index| if index < turn { low } else { high }),
            Fall => each(&mut |index| if index < turn { high } else { low }),
            Consecutive => {
                let start = uniform(rng, 0, (values.size() - count as Int).max(0));
                each(&mut |index| values.nth((start + index as Int) % values.size()))
            }
            Magnitudes => each(&mut |_| {
                let negative = high <= 0 || (low < 0 && rng.chance(50));
                let value = match negative {
                    true => high.min(0) - any_magnitude(rng, high.min(0) - low),
                    false => low.max(0) + any_magnitude(rng, high - low.max(0)),
                };
                values.nearest(value)
            }),
            Powers | Primes | Composites | Squares | Semiprimes | Pseudoprimes => {
                let wanted = count.min(if self == Primes { 100 } else { 8 });
                let palette = self.favourites(&values, parameter, wanted);
                let palette = palette.filter(|found| !found.is_empty())?;
                each(&mut |_| *rng.pick(&palette))
            }
        };
        self.arrange(&mut filled, parameter, rng);
        Some(filled)
    }

    /// Like [`fill`](Self::fill), with no value twice. `values` must have enough.
    pub(crate) fn fill_distinct(
        self,
        parameter: Parameter,
        count: usize,
        values: &ValueSet,
        rng: &mut Rng,
    ) -> Option<Vec<Int>> {
        let mut preferred = match self.favourites(values, parameter, count) {
            Some(favourites) if favourites.is_empty() => return None,
            Some(mut favourites) => {
                rng.shuffle(&mut favourites);
                favourites
            }
            None if matches!(self, Consecutive | Magnitudes) => {
                self.fill(parameter, count, &Pool::even(values.clone())?, rng)?
            }
            None => Vec::new(),
        };
        preferred.truncate(count);
        let spare = different(count, values, rng);
        let mut filled = without_repeats(preferred.into_iter().map(Some), spare);
        self.arrange(&mut filled, parameter, rng);
        Some(filled)
    }
}

/// As many values as `spare` has, all different: each preferred one where it first occurs, and
/// spare ones elsewhere. Those must differ from each other.
pub(crate) fn without_repeats(
    preferred: impl Iterator<Item = Option<Int>>,
    spare: Vec<Int>,
) -> Vec<Int> {
    let mut seen = HashSet::new();
    let first_time = |value: Option<Int>| value.filter(|&value| seen.insert(value));
    let mut kept: Vec<_> = preferred.take(spare.len()).map(first_time).collect();
    kept.resize(spare.len(), None);
    let mut unused = spare.into_iter().filter(|value| !seen.contains(value));
    let or_spare = |value: Option<Int>| value.or_else(|| unused.next());
    kept.into_iter().filter_map(or_spare).collect()
}

/// `count` different ones of `values`, which must have that many, in random order.
pub(crate) fn different(count: usize, values: &ValueSet, rng: &mut Rng) -> Vec<Int> {
    let ranks = distinct(count, Interval::new(0, values.size() - 1), rng);
    ranks.into_iter().map(|rank| values.nth(rank)).collect()
}

/// `count` different values of `range`, which must hold that many, in random order. O(count).
pub(crate) fn distinct(count: usize, range: Interval, rng: &mut Rng) -> Vec<Int> {
    let Interval { low, high } = range;
    if high - low < 4 * count as Int {
        let mut values: Vec<_> = (low..=high).collect();
        rng.shuffle(&mut values);
        values.truncate(count);
        return values;
    }
    // The start of a shuffle of the whole range, storing only the places that it disturbs.
    let mut moved = HashMap::with_capacity(count);
    let take = |place| {
        let other = uniform(rng, place, high);
        let own = moved.remove(&place).unwrap_or(place);
        if other == place {
            own
        } else {
            moved.insert(other, own).unwrap_or(other)
        }
    };
    (low..).take(count).map(take).collect()
}

/// `count` rising values of `range`, where every such list is as likely. O(count log count).
pub(crate) fn rising(count: usize, range: Interval, rng: &mut Rng) -> Vec<Int> {
    let stretched = Interval::new(range.low, range.high + count as Int - 1);
    let mut values = distinct(count, stretched, rng);
    values.sort_unstable();
    for (value, index) in values.iter_mut().zip(0..) {
        *value -= index;
    }
    values
}

/// `count` values of `range` whose differences each pass the one before by `step` or more, and
/// which use much of the range. `None` if it is too narrow.
pub(crate) fn convex(count: usize, range: Interval, step: Int, rng: &mut Rng) -> Option<Vec<Int>> {
    let span = range.high - range.low;
    let gaps = count as Int - 1;
    let mut spread = 8 * span / gaps.max(1) + 1;
    loop {
        let steepest = uniform(rng, spread / 4, spread - spread / 4);
        let slopes = rising(count - 1, Interval::new(-steepest, spread - steepest), rng);
        let mut values: Vec<Int> = vec![0];
        for (slope, index) in slopes.into_iter().zip(0..) {
            let slope = slope.checked_add(step.checked_mul(index - gaps / 2)?)?;
            values.push(values[index as usize].checked_add(slope)?);
        }
        let least = *values.iter().min()?;
        let greatest = *values.iter().max()?;
        let height = greatest.checked_sub(least)?;
        if height <= span {
            let shift = uniform(rng, range.low, range.high - height);
            return Some(values.iter().map(|value| value - least + shift).collect());
        }
        spread = (spread > 0).then(|| spread * 2 / (3 + height / span.max(1)))?;
    }
}

/// Each word is the one before it, followed by the one before that.
fn fibonacci_word(length: usize, [first, second]: [Int; 2]) -> Vec<Int> {
    let mut word = vec![first, second];
    let mut previous = 1;
    while word.len() < length {
        let current = word.len();
        word.extend_from_within(..previous.min(length - current));
        previous = current;
    }
    word.truncate(length);
    word
}

fn runs(count: usize, runs: usize, pool: &Pool, rng: &mut Rng) -> Vec<Int> {
    let mut ends = distinct(runs - 1, Interval::new(1, count as Int - 1), rng);
    ends.sort_unstable();
    let mut filled = Vec::with_capacity(count);
    let mut value = pool.draw(rng);
    for end in ends.into_iter().map(|end| end as usize).chain([count]) {
        filled.resize(end, value);
        value = pool.avoiding(&Interval::point(value).into()).draw(rng);
    }
    filled
}

/// A permutation of `0..count` with that many cycles, of nearly equal length.
fn cycles(count: usize, cycles: usize, rng: &mut Rng) -> Vec<usize> {
    let mut order: Vec<_> = (0..count).collect();
    rng.shuffle(&mut order);
    let mut next = vec![0; count];
    for index in 0..count {
        let following = order.get(index + cycles).unwrap_or(&order[index % cycles]);
        next[order[index]] = *following;
    }
    next
}
