//! Ranges, weights and shuffles over the raw stream. Locks depend on every draw here, so none may change.

use super::stream::Stream;
use std::ops::RangeInclusive;

/// A random number generator that gives the same draws on every platform and in every release.
#[derive(Clone, Debug)]
pub struct Rng(Stream);

impl Rng {
    /// Starts the stream that a 256-bit key selects.
    pub fn from_key(key: [u8; 32]) -> Self {
        Self(Stream::new(key))
    }

    /// Starts the stream whose key is `seed`, little-endian, padded with zeros.
    pub fn new(seed: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        Self::from_key(key)
    }

    /// The next 64 bits of the stream.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// Uniform in `0..=most`, by multiplying and rejecting the biased remainder.
    #[inline]
    pub fn up_to(&mut self, most: u64) -> u64 {
        let Some(count) = most.checked_add(1) else {
            return self.bits();
        };
        loop {
            let product = u128::from(self.bits()) * u128::from(count);
            let fraction = product as u64;
            if fraction >= count || fraction >= count.wrapping_neg() % count {
                return (product >> 64) as u64;
            }
        }
    }

    /// Uniform in `0..count`; 0 if `count` is 0.
    pub fn below(&mut self, count: usize) -> usize {
        self.up_to(count.saturating_sub(1) as u64) as usize
    }

    /// Uniform in the range; its start if it is empty.
    pub fn range(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.up_to(range.end().saturating_sub(*range.start()) as u64) as usize
    }

    /// True `percent` times in a hundred.
    pub fn chance(&mut self, percent: usize) -> bool {
        self.below(100) < percent
    }

    /// One of the items, each as likely.
    ///
    /// # Panics
    /// If there are no items.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// An index, as likely as its weight; 0 if all weights are 0. O(n).
    pub fn weighted(&mut self, weights: &[u32]) -> usize {
        let total: u64 = weights.iter().copied().map(u64::from).sum();
        let ticket = self.up_to(total.saturating_sub(1));
        let mut passed = 0;
        let winner = weights.iter().position(|&weight| {
            passed += u64::from(weight);
            ticket < passed
        });
        winner.unwrap_or(0)
    }

    /// Puts the items in a uniformly random order. O(n).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
