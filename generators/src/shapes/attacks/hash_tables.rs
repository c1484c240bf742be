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
    /// Its sizes are the powers of two from 2^7 to 2^17, and it grows by so many doublings at once.
    doublings: usize,
    /// The most keys that it holds at a size.
    capacity: fn(Int) -> Int,
}

impl Probing {
    pub(super) const DICT: Self = Self {
        neighbours: 0,
        doublings: 1,
        capacity: |size| size * 2 / 3,
    };

    pub(super) const SET: Self = Self {
        neighbours: 9,
        doublings: 2,
        capacity: |size| (size - 1) * 3 / 5,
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
    let most_keys = |size| (probing.capacity)(size) as usize;
    let fits = |&size: &Int| {
        most_keys(size >> probing.doublings) < count / 2 && victim + size <= range.high
    };
    let sizes = (7..18).step_by(probing.doublings).map(|power| 1 << power);
    let Some(size) = sizes.skip(1).rfind(fits) else {
        return vec![victim; count];
    };
    let mut is_taken = vec![false; size as usize];
    let is_new = |&place: &Int| !std::mem::replace(&mut is_taken[place as usize], true);
    let key_at = |place: Int| victim + 1 + (place - victim - 1).rem_euclid(size);
    let places = probing.places(victim, size).filter(is_new);
    let most = (most_keys(size) - 4).min(count / 2);
    let mut keys: Vec<_> = places.map(key_at).take(most).collect();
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
