//! Primes and divisors.

use super::ValueSet;
use casewright_validators::{Int, eval};

/// The product of these fits in 64 bits, and they are all that a highly composite number needs.
pub(crate) const SMALL: [u64; 15] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41, 43, 47];

/// The largest trial divisor. Numbers up to its square are factorised fully.
const MAX_TRIAL: u64 = 1 << 20;

/// [`eval::is_prime`], but quicker on the composites that random draws mostly are.
pub(crate) fn is_prime(number: Int) -> bool {
    let has_small_factor =
        |number: u64| number > SMALL[14] && SMALL.iter().any(|&prime| number.is_multiple_of(prime));
    !u64::try_from(number).is_ok_and(has_small_factor) && eval::is_prime(number)
}

/// The divisors of either sign, and the work that they took. `None` for 0, and for a number
/// whose prime factors are too large to find.
pub(crate) fn divisors(number: Int) -> (Option<ValueSet>, u64) {
    let Ok(mut rest @ 1..) = u64::try_from(number.abs()) else {
        return (None, 0);
    };
    let mut divisors: Vec<Int> = vec![1, -1];
    let mut trial = 2;
    while rest > 1 {
        if trial * trial > rest || (trial.is_power_of_two() && is_prime(rest.into())) {
            break;
        }
        if trial > MAX_TRIAL {
            return (None, trial / 8);
        }
        let coprime = divisors.len();
        while rest.is_multiple_of(trial) {
            rest /= trial;
            multiply_last(&mut divisors, coprime, trial);
        }
        trial += 1;
    }
    if rest > 1 {
        let coprime = divisors.len();
        multiply_last(&mut divisors, coprime, rest);
    }
    let work = trial / 8 + divisors.len() as u64;
    (Some(divisors.into_iter().collect()), work)
}

fn multiply_last(divisors: &mut Vec<Int>, count: usize, prime: u64) {
    for index in divisors.len() - count..divisors.len() {
        divisors.push(divisors[index] * Int::from(prime));
    }
}
