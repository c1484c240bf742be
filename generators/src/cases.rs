//! Takes a file of several cases apart, and puts cases together.

use casewright_validators::{Format, ReadOptions};

/// The cases of a valid input, without the line that counts them. Any other format has one case: the whole input.
pub fn split(format: &Format, input: &[u8]) -> Vec<Vec<u8>> {
    let Ok(reading) = format.read_bytes(
        input,
        ReadOptions {
            canonical: true,
            ..ReadOptions::default()
        },
    ) else {
        return Vec::new();
    };
    if format.cases().is_none() {
        return vec![reading.canonical];
    }
    let ends = reading
        .case_starts
        .iter()
        .skip(1)
        .copied()
        .chain([reading.canonical.len()]);
    reading
        .case_starts
        .iter()
        .zip(ends)
        .map(|(&start, end)| reading.canonical[start..end].to_vec())
        .collect()
}

/// One input that holds these cases. It is invalid if they are too many, or pass a total.
pub fn join(format: &Format, cases: &[impl AsRef<[u8]>]) -> Vec<u8> {
    let mut input = format
        .cases()
        .map(|_| format!("{}\n", cases.len()).into_bytes())
        .unwrap_or_default();
    cases
        .iter()
        .for_each(|case| input.extend_from_slice(case.as_ref()));
    input
}

/// The fewest and the most cases that a file may hold.
pub fn capacity(format: &Format) -> (usize, usize) {
    let extent = format
        .cases()
        .and_then(|(count, _)| format.extent(count.slot));
    let [least, most] = extent
        .map_or([1, 1], <[_; 2]>::from)
        .map(|count| count.clamp(1, Format::MAX_COUNT) as usize);
    (least, most)
}
