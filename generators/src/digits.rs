//! Prints numbers of up to 16 digits with no branch or copy that depends on their length.
//!
//! A general formatter takes most of the time of generating a large array, since random lengths defeat prediction.

const HALF: u64 = 100_000_000;

/// The first number that [`write_short`] cannot print.
const LIMIT: u64 = HALF * HALF;

/// A sign, 39 digits and a space.
const WIDEST: usize = 41;
const BATCH: usize = 128;

/// The four digits of each number, one in each byte, with the leading digit in the lowest.
static FOURS: [u32; 10_000] = {
    let mut table = [0; 10_000];
    let mut number = 0;
    while number < 10_000 {
        let high = (number / 100) as u8;
        let low = (number % 100) as u8;
        table[number] = u32::from_le_bytes([high / 10, high % 10, low / 10, low % 10]);
        number += 1;
    }
    table
};

/// The same for the eight digits of a number below 10^8.
#[inline]
fn spread(number: u64) -> u64 {
    let four = |part: u64| u64::from(FOURS[part as usize]);
    four(number / 10_000) | (four(number % 10_000) << 32)
}

/// Writes a number below [`LIMIT`] at the start of `room`, and gives its length.
#[inline]
fn write_short(room: &mut [u8], number: u64) -> usize {
    let digits = u128::from(spread(number / HALF)) | (u128::from(spread(number % HALF)) << 64);
    let zeros = (digits | (1 << 120)).trailing_zeros() as usize / 8;
    let text = (digits >> (8 * zeros)) | u128::from_le_bytes([b'0'; 16]);
    room[..16].copy_from_slice(&text.to_le_bytes());
    16 - zeros
}

/// The same for any integer.
#[inline]
fn write(room: &mut [u8], number: i128) -> usize {
    match u64::try_from(number.unsigned_abs()) {
        Ok(size) if size < LIMIT => {
            let sign = usize::from(number < 0);
            room[0] = b'-';
            sign + write_short(&mut room[sign..], size)
        }
        _ => {
            let mut buffer = itoa::Buffer::new();
            let text = buffer.format(number).as_bytes();
            room[..text.len()].copy_from_slice(text);
            text.len()
        }
    }
}

/// Appends integers in decimal, each followed by a space.
pub(crate) fn push_integers(out: &mut Vec<u8>, numbers: &[i128]) {
    // Making room for a batch keeps the vector's bookkeeping out of the loop.
    for batch in numbers.chunks(BATCH) {
        let mut end = out.len();
        out.resize(end + batch.len() * WIDEST, 0);
        let room = &mut out[..];
        for &number in batch {
            end += write(&mut room[end..], number);
            room[end] = b' ';
            end += 1;
        }
        out.truncate(end);
    }
}
