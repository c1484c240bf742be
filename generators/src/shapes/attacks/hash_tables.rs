//! Integers that collide in the hash tables of C++, Python and Java.

use crate::kit::Rng;
use crate::solve::Interval;
use casewright_validators::Int;

/// The bucket counts that a `std::unordered_map` of GCC 12 grows through.
const GROWTH: [Int; 17] = [
    13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061,
    712697, 1447153,
];

/// What `reserve` makes of the sizes that problems usually have.
const RESERVED: [(Int, Int); 6] = [
    (50_000, 53201),
    (100_000, 107897),
    (200_000, 202409),
    (300_000, 324503),
    (500_000, 520241),
    (1_000_000, 1056323),
];

/// The buckets of a `std::unordered_map` that has reserved room for `count` keys, if that is known.
pub(crate) fn reserved_buckets(count: Int) -> Option<Int> {
    let known = RESERVED.iter().find(|(reserved, _)| *reserved == count);
    known.map(|&(_, buckets)| buckets)
}

/// The first `most` multiples of `step` in `range`. Negative ones hash to another bucket.
fn multiples(step: Int, range: Interval, most: usize) -> impl Iterator<Item = Int> + Clone {
    let first = (range.low.max(1) + step - 1) / step;
    let all = (first..=range.high / step).map(move |factor| factor * step);
    all.take(most)
}

/// Keys that bring the table to one size, then keys of one bucket, then those again and again.
pub(super) fn libstdcxx(
    buckets: Option<Int>,
    count: usize,
    range: Interval,
    rng: &mut Rng,
) -> Vec<Int> {
    let plan = |buckets: Int, least_keys: Int| {
        // A few places are left for keys of the solution's own, such as a first 0.
        let most = count.min((buckets - 4).clamp(1, count as Int) as usize);
        let colliding: Vec<_> = multiples(buckets, range, most).collect();
        let fillers = (least_keys as usize).saturating_sub(colliding.len());
        (fillers, colliding)
    };
    let steps = |(fillers, colliding): &(usize, Vec<Int>), least_keys: Int| {
        let keys = colliding.len();
        let late_keys = (fillers + keys).saturating_sub(least_keys as usize);
        let repeats = count.saturating_sub(fillers + keys);
        keys * (late_keys + repeats) * usize::from(fillers + keys <= count)
    };
    let (fillers, colliding) = match buckets {
        Some(buckets) => plan(buckets.max(1), 0),
        None => {
            let plans = GROWTH.windows(2).map(|it| (plan(it[1], it[0] + 1), it[0]));
            let best = plans.max_by_key(|(plan, smaller)| steps(plan, smaller + 1));
            best.map(|(plan, _)| plan).unwrap_or_default()
        }
    };
    let mut keys: Vec<_> = (range.low..).take(fillers).collect();
    keys.extend(&colliding);
    let any = |rng: &mut Rng| colliding.get(rng.below(colliding.len())).copied();
    keys.resize_with(count, || any(rng).unwrap_or(range.low));
    keys
}

/// How one of CPython's tables looks for a key.
#[derive(Clone, Copy)]
pub(super) struct Probing {
    /// How many neighbours it tries before it jumps.
    neighbours: Int,
    /// Each size that it has, with the most keys that it then holds.
    sizes: &'static [(Int, usize)],
}

impl Probing {
    pub(super) const DICT: Self = Self {
        neighbours: 0,
        sizes: &[
            (1 << 7, 85),
            (1 << 8, 170),
            (1 << 9, 341),
            (1 << 10, 682),
            (1 << 11, 1365),
            (1 << 12, 2730),
            (1 << 13, 5461),
            (1 << 14, 10922),
            (1 << 15, 21845),
            (1 << 16, 43690),
            (1 << 17, 87381),
        ],
    };

    pub(super) const SET: Self = Self {
        neighbours: 9,
        sizes: &[
            (1 << 7, 76),
            (1 << 9, 306),
            (1 << 11, 1228),
            (1 << 13, 4914),
            (1 << 15, 19660),
            (1 << 17, 78642),
        ],
    };

    /// The places that a search for `key` visits in a table of `size`, without end.
    fn places(self, key: Int, size: Int) -> impl Iterator<Item = Int> {
        let jump = move |&(place, rest): &(Int, Int)| {
            Some(((5 * place + 1 + (rest >> 5)) % size, rest >> 5))
        };
        let starts = std::iter::successors(Some((key % size, key)), jump);
        starts.flat_map(move |(place, _)| {
            let fits = place + self.neighbours < size;
            place..=place + if fits { self.neighbours } else { 0 }
        })
    }
}

/// Keys that occupy the places on the way of one further key, and then that key again and again.
pub(super) fn python(probing: Probing, count: usize, range: Interval) -> Vec<Int> {
    // Not 0, which a solution may have put there before all the others.
    let victim = range.low.max(1);
    let fits =
        |sizes: &&[(Int, usize)]| sizes[0].1 < count / 2 && victim + sizes[1].0 <= range.high;
    let Some(&[_, (size, most)]) = probing.sizes.windows(2).rfind(fits) else {
        return vec![victim; count];
    };
    let mut is_taken = vec![false; size as usize];
    let is_new = |&place: &Int| !std::mem::replace(&mut is_taken[place as usize], true);
    let key_at = |place: Int| victim + 1 + (place - victim - 1).rem_euclid(size);
    let places = probing.places(victim, size).filter(is_new);
    let mut keys: Vec<_> = places.map(key_at).take((most - 4).min(count / 2)).collect();
    keys.resize(count, victim);
    keys
}

/// Java folds the halves of a key onto each other, so equal halves cancel.
pub(super) fn java(count: usize, range: Interval) -> Vec<Int> {
    let step = match range.high >> 32 >= count as Int {
        true => (1 << 32) + 1,
        false => (1 << 16) + 1,
    };
    let mut keys: Vec<_> = multiples(step, range, count).cycle().take(count).collect();
    keys.resize(count, range.low);
    keys
}
