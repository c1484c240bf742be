//! The private files that need nothing else of the crate. They are compiled here once more, which is
//! much quicker than a second test binary with the whole crate in it.

#![allow(
    dead_code,
    reason = "the crate uses more of each file than these tests do"
)]

#[path = "../../src/digits.rs"]
mod digits;
#[path = "../../src/solve/primes.rs"]
mod primes;
#[path = "../../src/kit/standalone_stream.rs"]
mod standalone_stream;
#[path = "../../src/kit/stream.rs"]
mod stream;
#[path = "../../src/solve/values.rs"]
mod values;

use casewright_generators::kit::Rng;
use casewright_validators::{Int, Interval};
use values::ValueSet;

#[test]
fn integers_are_printed_as_the_standard_library_prints_them() {
    let mut rng = Rng::new(1);
    let every_four = (0..10_000).flat_map(|four| [four, four * 1_0001_0001_0001]);
    let around_powers = (0..16).flat_map(|power| [10u64.pow(power), 10u64.pow(power + 1) - 1]);
    let random = (0..10_000).map(|index| rng.up_to(10u64.pow(1 + index % 16) - 1));
    let short = every_four.chain(around_powers).chain(random);
    let signed = short.map(i128::from).flat_map(|number| [number, -number]);
    let numbers: Vec<_> = signed
        .chain([Int::pow(10, 16), i128::MIN, i128::MAX])
        .collect();
    let mut out = b"start ".to_vec();
    digits::push_integers(&mut out, &numbers);
    let expected: String = numbers.iter().map(|number| format!("{number} ")).collect();
    assert!(out == format!("start {expected}").as_bytes());
}

/// Every lock depends on these draws.
#[test]
fn draws_are_pinned() {
    let mut rng = Rng::new(0);
    assert_eq!(
        [rng.bits(), rng.bits()],
        [0xd640_5f89_2fef_003e, 0xa1a5_091f_e8b8_5b7f]
    );
    let mut rng = Rng::new(1);
    let ranges = [9, 999_999_999, u64::MAX / 3 * 2, u64::MAX].map(|most| rng.up_to(most));
    assert_eq!(
        ranges,
        [
            3,
            294_927_325,
            11_266_695_984_560_961_062,
            15_787_497_398_399_704_360
        ]
    );
    assert_eq!(
        [(); 8].map(|()| rng.weighted(&[1, 0, 3, 6])),
        [2, 3, 3, 3, 3, 3, 2, 2]
    );
    let mut items = [0, 1, 2, 3, 4, 5, 6, 7];
    rng.shuffle(&mut items);
    assert_eq!(items, [0, 3, 2, 7, 5, 4, 1, 6]);
}

#[test]
fn both_streams_agree() {
    let key = std::array::from_fn(|byte| byte as u8 * 7);
    let (mut ours, mut theirs) = (
        standalone_stream::Stream::new(key),
        stream::Stream::new(key),
    );
    for _ in 0..1000 {
        assert_eq!(ours.next_u64(), theirs.next_u64());
    }
}

fn random_set(rng: &mut Rng) -> ValueSet {
    let ends = [(); 6].map(|()| rng.below(60) as Int - 30);
    let ranges: ValueSet = ends
        .chunks(2)
        .map(|ends| Interval::new(ends[0], ends[1]))
        .collect();
    let (modulus, residue) = (rng.range(1..=6) as Int, rng.below(6) as Int);
    ranges.intersect(&ValueSet::congruent(Interval::ALL, modulus, residue))
}

#[test]
fn a_set_of_values_agrees_with_a_list() {
    let mut rng = Rng::new(0);
    for _ in 0..500 {
        let (a, b) = (random_set(&mut rng), random_set(&mut rng));
        let listed: Vec<_> = a.iter().collect();
        for value in -32..32 {
            assert_eq!(a.contains(value), listed.contains(&value));
            assert_eq!(
                a.rank(value),
                listed.partition_point(|&own| own < value) as Int
            );
            let (in_a, in_b) = (a.contains(value), b.contains(value));
            assert_eq!(a.intersect(&b).contains(value), in_a && in_b);
            assert!(a.union(&b).contains(value) || !(in_a || in_b));
        }
    }
}

#[test]
fn divisors_and_primes_agree_with_trial_division() {
    for number in 1..600 {
        let expected: Vec<Int> = (1..=number).filter(|by| number % by == 0).collect();
        let found: Vec<_> = primes::divisors(number)
            .0
            .unwrap()
            .iter()
            .filter(|&by| by > 0)
            .collect();
        assert_eq!(found, expected);
        assert_eq!(primes::is_prime(number), expected.len() == 2);
    }
}
