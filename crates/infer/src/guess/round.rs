//! Rounds the extremes of what was seen to the bounds that setters write.

use casewright_validators::Int;

/// The largest residues of the usual moduli.
const RESIDUES: [Int; 3] = [998_244_352, 1_000_000_006, 1_000_000_008];

/// 1, 2, 5, 10, 20 and so on, with the steps between them that setters also use.
pub(crate) fn ladder() -> impl Iterator<Item = Int> {
    let tens = (0..35).flat_map(|power| {
        [10, 15, 20, 25, 30, 40, 50, 60, 80].map(|step| step * Int::pow(10, power))
    });
    (0..10).chain(tens)
}

/// The usual bounds that are not on the ladder.
pub(crate) fn special() -> impl Iterator<Item = Int> {
    let below_tens = (2..19).map(|power| Int::pow(10, power) - 1);
    let twos = (7..64).flat_map(|power| [(1 << power) - 1, 1 << power]);
    below_tens.chain(twos).chain(RESIDUES)
}

/// Whether someone would write this number as a bound.
pub(crate) fn is_round(value: Int) -> bool {
    let digits = value.to_string();
    let leading = digits.trim_end_matches('0');
    let is_short =
        leading.len() == 1 || leading.len() == 2 && (leading.ends_with('5') || digits.len() > 5);
    value <= 64
        || is_short
        || digits.bytes().all(|digit| digit == b'9')
        || value.count_ones() == 1
        || (value + 1).count_ones() == 1
        || RESIDUES.contains(&value)
}

/// The bound for `seen`, which depends on whether the tests are trusted to come close to it.
pub(super) fn up(seen: Int, trusted: bool) -> Int {
    if trusted {
        up_a_little(seen)
    } else {
        up_a_lot(seen)
    }
}

/// The nearest bound at or above `seen`, for when tests can be trusted to come close to it.
pub(crate) fn up_a_little(seen: Int) -> Int {
    if seen < 0 || is_round(seen) {
        return seen;
    }
    let all_ones = (2 << seen.ilog2()) - 1;
    let special = RESIDUES.into_iter().chain([all_ones]);
    let close = special.filter(|&bound| bound >= seen && bound - seen <= seen / 200);
    let step = ladder().find(|&step| step >= seen);
    close.chain(step).min().unwrap_or(seen)
}

/// The next power of ten, for when a few small values are all that there is to go on.
fn up_a_lot(seen: Int) -> Int {
    match seen {
        ..0 => -1,
        99.. if ladder().any(|step| step == seen || step == seen + 1) => seen,
        _ => Int::pow(10, (seen - 1).max(1).ilog10() + 1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use casewright_validators::Syntax;

    #[test]
    fn bounds_are_rounded_to_what_setters_write() {
        let rounded = [
            (199_873, "2*10^5"),
            (999_999_021, "10^9"),
            (998_244_101, "998244352"),
            (1_073_741_000, "2^30-1"),
            (524_288, "2^19"),
            (26, "26"),
            (243_117, "250000"),
        ];
        for (seen, bound) in rounded {
            assert_eq!(Syntax::Number(up_a_little(seen)).to_string(), bound);
        }
        assert_eq!(
            [3, 10, 11, 200, 731].map(up_a_lot),
            [10, 10, 100, 200, 1000]
        );
    }
}
