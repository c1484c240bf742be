//! Numbers on which arithmetic tends to go wrong.

use crate::solve::{Interval, ValueSet, primes};
use casewright_validators::Int;

/// The powers of `base` with their neighbours, of either sign.
pub(super) fn around_powers(values: &ValueSet, base: Int) -> Vec<Int> {
    let next = |power: &Int| {
        power
            .checked_mul(base)
            .filter(|&next| Interval::ALL.contains(next))
    };
    let powers = std::iter::successors(Some(1), next).flat_map(|power| [power, -power]);
    let around: ValueSet = powers
        .map(|power| Interval::new(power - 1, power + 1))
        .collect();
    around.intersect(values).iter().collect()
}

/// Up to `count` primes, from the greatest down.
pub(super) fn largest_primes(values: &ValueSet, count: usize) -> Vec<Int> {
    let values = values.within(Interval::new(2, u64::MAX.into()));
    // A set such as the multiples of 6 has no primes, however far one looks.
    let candidates = (0..values.size()).rev().take(2000 + 100 * count);
    let candidates = candidates.map(|rank| values.nth(rank));
    candidates
        .filter(|&value| primes::is_prime(value))
        .take(count)
        .collect()
}

/// Up to `count` numbers with many divisors, the most first.
pub(super) fn most_composite(values: &ValueSet, count: usize) -> Vec<Int> {
    let Interval { low, high } = values.hull();
    let mut found = Vec::new();
    smooth(
        Product {
            value: 1,
            divisors: 1,
        },
        &primes::SMALL,
        u32::MAX,
        high.min(u64::MAX.into()),
        &mut found,
    );
    found.sort_unstable_by_key(|product| (std::cmp::Reverse(product.divisors), product.value));
    // A narrow range holds few of those, but it does hold multiples of them.
    let reach = |value: Int| {
        if value < low {
            high - high % value
        } else {
            value
        }
    };
    let mut seen = std::collections::HashSet::new();
    let candidates = found.iter().map(|product| reach(product.value));
    candidates
        .filter(|&value| values.contains(value) && seen.insert(value))
        .take(count)
        .collect()
}

#[derive(Clone, Copy)]
struct Product {
    value: Int,
    divisors: u64,
}

/// Lists the multiples of `product` whose exponents never rise from one prime to the next. Every
/// highly composite number is among them.
fn smooth(
    product: Product,
    primes: &[u64],
    top_exponent: u32,
    most: Int,
    found: &mut Vec<Product>,
) {
    found.push(product);
    let Some((&prime, larger)) = primes.split_first() else {
        return;
    };
    let mut value = product.value;
    for exponent in 1..=top_exponent {
        value *= Int::from(prime);
        if value > most {
            return;
        }
        let divisors = product.divisors * u64::from(exponent + 1);
        smooth(Product { value, divisors }, larger, exponent, most, found);
    }
}
