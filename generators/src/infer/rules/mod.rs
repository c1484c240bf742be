//! Finds the `require` statements that a validator program insists on.
//!
//! Files alone cannot tell a rule from a habit, such as round sizes that are all even. So a
//! [candidate](candidates) has to hold in every file, and the validator has to refuse what breaks it.

mod candidates;

use super::measure::Id;
use super::probe::Validator;
use super::{Inference, Sample};
use casewright_validators::{InputFormat, ReadOptions};
use std::io::Read;

/// How many inputs are drawn without a rule, in search of some that break it.
const BREAKING_DRAWS: u64 = 30;
/// The validator is asked about at most this many of those, and has to refuse each.
const REFUSALS: usize = 6;

pub(super) struct Rule {
    /// It follows the statement that declares this variable.
    pub(super) after: Id,
    pub(super) condition: String,
}

impl Inference {
    /// `before` is how many small inputs are accepted without any rule.
    pub(super) fn probe_rules(
        &mut self,
        samples: &[Sample<'_>],
        before: u64,
        accepts: Validator<'_>,
    ) -> Option<()> {
        let mut rules = self.rules_of(samples);
        // A problem may have several, so that no one of them makes any input valid.
        for position in (0..rules.len()).rev() {
            let rule = rules.remove(position);
            if self.is_needed(&rule, &rules, accepts)? {
                rules.insert(position, rule);
            }
        }
        if self.accepted_draws(&rules, accepts)? > before {
            self.rules = rules;
        }
        Some(())
    }

    fn format_with(&self, rule: &Rule) -> Option<InputFormat> {
        self.format_of(&self.domains, std::slice::from_ref(rule))
    }

    /// The candidates that all the files meet.
    fn rules_of(&self, samples: &[Sample<'_>]) -> Vec<Rule> {
        let candidates = candidates::all(self.evidence(), &self.domains).into_iter();
        let with_format = |rule| Some((self.format_with(&rule)?, rule));
        let mut standing: Vec<_> = candidates.filter_map(with_format).collect();
        let mut by_size: Vec<_> = samples.iter().collect();
        by_size.sort_by_key(|sample| sample.size);
        for sample in by_size {
            let mut input = Vec::new();
            let read = (sample.open)().and_then(|mut file| file.read_to_end(&mut input));
            standing.retain(|(format, _)| read.is_ok() && meets(format, &input));
            if standing.is_empty() {
                break;
            }
        }
        standing.into_iter().map(|(_, rule)| rule).collect()
    }

    /// Whether the validator refuses the small inputs that meet the other rules and break this one.
    fn is_needed(&self, rule: &Rule, others: &[Rule], accepts: Validator<'_>) -> Option<bool> {
        let Some(format) = self.format_with(rule) else {
            return Some(false);
        };
        let domains = self.small_domains();
        let drawn = (0..BREAKING_DRAWS).filter_map(|seed| self.draw(&domains, others, seed));
        let mut is_broken = false;
        for input in drawn.filter(|input| !meets(&format, input)).take(REFUSALS) {
            if accepts(&input)? {
                return Some(false);
            }
            is_broken = true;
        }
        Some(is_broken)
    }
}

fn meets(format: &InputFormat, input: &[u8]) -> bool {
    format.read_bytes(input, ReadOptions::default()).is_ok()
}
