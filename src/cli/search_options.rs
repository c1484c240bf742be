//! What the commands that search have in common.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

/// Parses `--time`.
pub(super) fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text
        .strip_suffix('s')
        .unwrap_or(text)
        .parse()
        .ok()
        .filter(|seconds| (0.0..=1e7).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| "expected a number of seconds from 0 to 10000000".into())
}

/// A search that is run again should look somewhere new.
pub(super) fn seed_or_fresh(seed: Option<&str>) -> String {
    seed.map_or_else(
        || (RandomState::new().hash_one(()) % 1_000_000).to_string(),
        String::from,
    )
}
