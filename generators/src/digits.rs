//! Prints numbers of up to 16 digits with no branch or copy that depends on their length.
//!
//! A general formatter takes most of the time of generating a large array, since random lengths defeat prediction.

const HALF: u64 = 100_000_000;

/// The first number that [`push`] cannot print.
const LIMIT: u64 = HALF * HALF;

/// The eight digits of a number below 10^8, one in each byte, with the leading digit in the lowest.
#[inline]
fn spread(number: u64) -> u64 {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    // Each multiplication and shift divides all lanes at once, exactly for the values that a lane can hold.
    let hundreds = ((fours * 10_486) >> 20) & 0x7f_0000_007f;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((twos - 10 * tens) << 8)
}

/// Appends a number below [`LIMIT`] in decimal.
#[inline]
fn push(out: &mut Vec<u8>, number: u64) {
    let digits = u128::from(spread(number / HALF)) | (u128::from(spread(number % HALF)) << 64);
    let zeros = (digits | (1 << 120)).trailing_zeros() as usize / 8;
    let text = (digits >> (8 * zeros)) | u128::from_le_bytes([b'0'; 16]);
    out.extend_from_slice(&text.to_le_bytes());
    out.truncate(out.len() - zeros);
}

/// Appends any integer in decimal.
#[inline]
pub(crate) fn push_integer(out: &mut Vec<u8>, number: i128) {
    match u64::try_from(number.unsigned_abs()) {
        Ok(size) if size < LIMIT => {
            out.push(b'-');
            out.truncate(out.len() - usize::from(number >= 0));
            push(out, size);
        }
        _ => out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kit::Rng;

    #[test]
    fn agrees_with_the_standard_library() {
        let mut rng = Rng::new(1);
        let every_lane_value = (0..10_000).flat_map(|four| [four, four * 1_0001_0001_0001]);
        let around_powers = (0..16).flat_map(|power| [10u64.pow(power), 10u64.pow(power + 1) - 1]);
        let random = (0..10_000).map(|index| rng.up_to(10u64.pow(1 + index % 16) - 1));
        for number in every_lane_value.chain(around_powers).chain(random) {
            let mut out = b"-".to_vec();
            push(&mut out, number);
            assert_eq!(out, format!("-{number}").as_bytes());
        }
    }
}
