//! Finds the words that a validator takes from a fixed list, where too few files show that.

use super::{DRAWS, Validator};
use crate::Inference;

impl Inference {
    /// Limits words to those that occur, if that alone makes the validator accept every input.
    /// Returns whether it did.
    pub(super) fn probe_vocabulary(&mut self, accepts: Validator<'_>) -> bool {
        let before = self.domains.clone();
        for id in 0..self.domains.len() {
            if let Some(listed) = self.evidence().vocabulary(id) {
                self.domains[id].kind = listed;
            }
        }
        let helps = self.domains != before
            && self.accepted_draws(&self.small_domains(), accepts) == Some(DRAWS);
        if !helps {
            self.domains = before;
        }
        helps
    }
}
