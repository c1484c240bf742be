//! Chooses few tests that together do what many would.

use crate::objectives::Useful;
use std::cmp::Reverse;

/// Greedy set cover: each chosen test, with what it is the first to achieve. Shorter tests win ties.
pub(super) fn cover(mut tests: Vec<Useful>) -> Vec<Useful> {
    let mut chosen = Vec::new();
    loop {
        tests.retain(|(_, achieved)| !achieved.is_empty());
        tests.sort_by_key(|(test, achieved)| (achieved.len(), Reverse(test.input.len())));
        let Some(best) = tests.pop() else {
            return chosen;
        };
        for (_, achieved) in &mut tests {
            achieved.retain(|index| !best.1.contains(index));
        }
        chosen.push(best);
    }
}
