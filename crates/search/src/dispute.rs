//! Tells a rule that nothing checks from the mistake of one solution.
//!
//! A statement may promise more than its validator demands, such as that a graph comes from a permutation. The accepted
//! solutions then pass every real test, and differ on many inputs that are simply drawn at random. Those on which they
//! happen to agree break the promise just as well, so no vote on a single input can be trusted.

use super::candidates::medium;
use super::context::Context;
use super::deadline::Deadline;
use super::engine::{Engine, Round};
use super::failure::Trial;
use super::solver::Solver;
use anyhow::Result;
use itertools::Itertools;
use std::collections::BTreeSet;
use std::fmt;

const DRAWS: usize = 32;
const FEWEST_DISPUTED: usize = 4;
/// A mistake that shows on many random inputs would hardly have passed this many tests.
const TELLING_TESTS: usize = 10;

/// Accepted solutions fail on a large share of random inputs.
pub(crate) struct Dispute {
    inputs: usize,
    disputed: usize,
    dissenters: BTreeSet<String>,
}

impl Dispute {
    /// `accepted` are held against the answers of the reference. Going over a limit is no dissent.
    pub(crate) fn among(context: &Context<'_>, accepted: &[&Solver]) -> Result<Option<Self>> {
        let progress = &context.jury.env.progress;
        progress.begin("Comparing the accepted solutions", 0);
        let engine = Engine::new(context, "dispute", medium(context));
        let mut engine = engine.within(context.widest()).limited_to(DRAWS);
        let dissenters_on = |candidate| {
            let Some(test) = context.settle(candidate)? else {
                return Ok(None);
            };
            let mut dissenters = Vec::new();
            for solver in accepted {
                if let Trial::Failed(failure) = solver.try_on(context, test.clone())?
                    && !failure.outcome.verdict.is_over_limit()
                {
                    dissenters.push(solver.name());
                }
            }
            Ok(Some(dissenters))
        };
        let mut votes = Vec::new();
        while let Some(round) =
            engine.next_round(&Round::of(DRAWS), Deadline::never(), dissenters_on)?
        {
            votes.extend(round);
        }
        let dispute = Self {
            inputs: votes.len(),
            disputed: votes.iter().filter(|it| !it.is_empty()).count(),
            dissenters: votes.into_iter().flatten().collect(),
        };
        tracing::debug!("{dispute}");
        Ok(dispute.is_telling(context).then_some(dispute))
    }

    fn is_telling(&self, context: &Context<'_>) -> bool {
        let problem = context.jury.problem;
        let own_tests = problem.tests.len() - problem.additions.tests.len();
        // One input in so many has to be disputed. Several solutions seldom share a mistake.
        let rarity = match (self.dissenters.len() > 1, own_tests >= TELLING_TESTS) {
            (true, true) => 8,
            (true, false) | (false, true) => 4,
            (false, false) => return false,
        };
        self.disputed >= FEWEST_DISPUTED && rarity * self.disputed >= self.inputs
    }
}

impl fmt::Display for Dispute {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "accepted solutions fail on {} of {} random inputs ({}), which suggests a rule that nothing checks",
            self.disputed,
            self.inputs,
            self.dissenters.iter().join(", ")
        )
    }
}
