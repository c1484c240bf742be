//! The moment by which a search has to stop.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Deadline(Instant);

impl Deadline {
    pub(super) fn after(time: Duration) -> Self {
        Self(Instant::now() + time)
    }

    /// Also true after Ctrl-C.
    pub(super) fn has_passed(self) -> bool {
        Instant::now() >= self.0 || crate::process::interrupted()
    }

    pub(super) fn is_within(self, time: Duration) -> bool {
        self <= Self::after(time)
    }

    /// This deadline, or `time` from now if that is sooner.
    pub(super) fn within(self, time: Duration) -> Self {
        self.min(Self::after(time))
    }
}
