//! What the commands that search have in common.

use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

const MAX_SECONDS: f64 = 1e7;

#[derive(Debug, thiserror::Error)]
#[error("expected a number of seconds from 0 to {MAX_SECONDS}")]
pub(super) struct NotSeconds;

/// Parses `--time`.
pub(super) fn seconds(text: &str) -> Result<Duration, NotSeconds> {
    match text.strip_suffix('s').unwrap_or(text).parse() {
        Ok(seconds @ 0.0..=MAX_SECONDS) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(NotSeconds),
    }
}

/// A search that is run again should look somewhere new.
pub(super) fn seed_or_fresh(seed: Option<String>) -> String {
    seed.unwrap_or_else(|| (RandomState::new().hash_one(()) % 1_000_000).to_string())
}
