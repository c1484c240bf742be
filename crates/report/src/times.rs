//! The time of a run, worded so that a stopped run is not taken for a finished one.

use super::wording::duration;
use casewright_problem::Verdict;
use casewright_problem::task::Outcome;
use serde::Serialize;
use std::time::Duration;

#[derive(Serialize)]
pub(super) struct Time {
    pub(super) taken: String,
    /// That of the solution's language; `None` where `taken` has said it.
    limit: Option<String>,
}

impl Time {
    pub(super) fn of(outcome: &Outcome, limit: Duration) -> Self {
        let has_passed_limit = outcome.seconds > limit.as_secs_f64();
        let limit = format!("{} s", limit.as_millis() as f64 / 1000.0);
        let (taken, limit) = match outcome.verdict {
            Verdict::TimeLimit if has_passed_limit => (format!("over {limit}"), None),
            Verdict::TimeLimit => ("stopped by the wall clock".into(), None),
            Verdict::MemoryLimit | Verdict::OutputLimit => {
                (format!("stopped at {}", duration(outcome.seconds)), None)
            }
            _ => (duration(outcome.seconds), Some(limit)),
        };
        Self { taken, limit }
    }
}
