//! The moment by which a search has to stop.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Deadline(Instant);

impl Deadline {
    pub(super) fn after(time: Duration) -> Self {
        Self(Instant::now() + time)
    }

    /// Only Ctrl-C passes it.
    pub(super) fn never() -> Self {
        Self::after(Duration::from_secs(u32::MAX.into()))
    }

    /// The end of this share of the time that is left.
    pub(super) fn share(self, share: f64) -> Self {
        self.within(self.left().mul_f64(share))
    }

    pub(super) fn left(self) -> Duration {
        self.0.saturating_duration_since(Instant::now())
    }

    /// Also true after Ctrl-C.
    pub(super) fn has_passed(self) -> bool {
        Instant::now() >= self.0 || casewright_run::process::interrupted()
    }

    /// This deadline, or `time` from now if that is sooner.
    pub(super) fn within(self, time: Duration) -> Self {
        self.min(Self::after(time))
    }
}
