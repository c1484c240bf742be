//! Numbers on which arithmetic tends to go wrong.

use crate::solve::{Interval, ValueSet, primes};
use casewright_validators::Int;

/// The powers of `base` with their neighbours, of either sign.
pub(super) fn around_powers(values: &ValueSet, base: Int) -> Vec<Int> {
    let is_within = |&power: &Int| Interval::ALL.contains(power);
    let next = |power: &Int| power.checked_mul(base).filter(is_within);
    let powers = std::iter::successors(Some(1), next).flat_map(|power| [power, -power]);
    within(1, powers, values)
}

/// Up to `count` primes, from the greatest down.
pub(super) fn largest_primes(values: &ValueSet, count: usize) -> Vec<Int> {
    let values = values.within(Interval::new(2, u64::MAX.into()));
    // A set such as the multiples of 6 has no primes, however far one looks.
    let candidates = (0..values.size()).rev().take(2000 + 100 * count);
    let candidates = candidates.map(|rank| values.nth(rank));
    let primes = candidates.filter(|&value| primes::is_prime(value));
    primes.take(count).collect()
}

/// The ten largest squares and cubes with their neighbours, where a rounded root is off by one.
pub(super) fn around_squares(values: &ValueSet) -> Vec<Int> {
    let high = values.hull().high.clamp(1, u64::MAX.into());
    let bits = (0..22).rev().map(|place| 1 << place);
    let cube_root = bits.fold(0, |root: Int, bit: Int| match (root + bit).pow(3) <= high {
        true => root + bit,
        false => root,
    });
    let largest = |root: Int, exponent| (1..=root).rev().take(10).map(move |it| it.pow(exponent));
    let powers = largest(high.isqrt(), 2).chain(largest(cube_root, 3));
    within(1, powers, values)
}

/// Products of two of the largest primes that allow it, squares among them.
pub(super) fn semiprimes(values: &ValueSet) -> Vec<Int> {
    let root = values.hull().high.clamp(4, u64::MAX.into()).isqrt();
    let factors = largest_primes(&ValueSet::from_iter([Interval::new(2, root)]), 8);
    let products = (factors.iter()).flat_map(|p| factors.iter().map(move |q| p * q));
    within(0, products, values)
}

/// The least strong pseudoprimes to the first 1 to 8 and 11 primes (OEIS A014233), to the bases
/// 31 and 73, to 2, 7 and 61, and to 2, 13, 23 and 1662803; and the least Carmichael numbers.
#[rustfmt::skip]
const PSEUDOPRIMES: [Int; 14] = [
    2047, 1_373_653, 25_326_001, 3_215_031_751, 2_152_302_898_747, 3_474_749_660_383,
    341_550_071_728_321, 3_825_123_056_546_413_051, 9_080_191, 4_759_123_141, 1_122_004_669_633,
    561, 1105, 1729,
];

/// Those, and the Carmichael numbers (6k+1)(12k+1)(18k+1), which have no small factor.
pub(super) fn pseudoprimes(values: &ValueSet) -> Vec<Int> {
    let high = values.hull().high.min(u64::MAX.into());
    let factors = (1..).map(|k: Int| [6 * k + 1, 12 * k + 1, 18 * k + 1]);
    let fitting = factors.take_while(|it| it.iter().product::<Int>() <= high);
    let fitting: Vec<_> = fitting.collect();
    let all_prime = |it: &&[Int; 3]| it.iter().all(|&factor| primes::is_prime(factor));
    let largest = fitting.iter().rev().filter(all_prime).take(8);
    let carmichael = largest.map(|it| it.iter().product());
    within(0, PSEUDOPRIMES.into_iter().chain(carmichael), values)
}

/// Those of `values` that are at most `distance` from one of the `numbers`, in order.
fn within(distance: Int, numbers: impl Iterator<Item = Int>, values: &ValueSet) -> Vec<Int> {
    let around = numbers.map(|number| Interval::new(number - distance, number + distance));
    ValueSet::from_iter(around)
        .intersect(values)
        .iter()
        .collect()
}

/// Up to `count` numbers with many divisors, the most first.
pub(super) fn most_composite(values: &ValueSet, count: usize) -> Vec<Int> {
    let Interval { low, high } = values.hull();
    let mut found = smooth_numbers(high.min(u64::MAX.into()));
    found.sort_unstable_by_key(|&(value, divisors, _)| (std::cmp::Reverse(divisors), value));
    // A narrow range holds few of those, but it does hold multiples of them.
    let reach = |value: Int| match value < low {
        true => high - high % value,
        false => value,
    };
    let mut seen = std::collections::HashSet::new();
    let candidates = found.iter().map(|&(value, ..)| reach(value));
    let new = candidates.filter(|&value| values.contains(value) && seen.insert(value));
    new.take(count).collect()
}

/// The numbers up to `most` whose exponents never rise from one prime to the next. Every highly
/// composite number is among them. Each has its count of divisors and its last exponent beside it.
fn smooth_numbers(most: Int) -> Vec<(Int, u64, u64)> {
    let mut found = vec![(1, 1, u64::MAX)];
    let mut first_new = 0;
    for prime in primes::SMALL {
        // Only the multiples of the prime before may take this one.
        for index in std::mem::replace(&mut first_new, found.len())..found.len() {
            let (mut value, divisors, top_exponent) = found[index];
            for exponent in 1..=top_exponent {
                value *= Int::from(prime);
                if value > most {
                    break;
                }
                found.push((value, divisors * (exponent + 1), exponent));
            }
        }
    }
    found
}
