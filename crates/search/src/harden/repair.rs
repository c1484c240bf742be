//! Finds changes that get a pattern past a rule which only a validator program knows, such as
//! leaving out the queries that delete, or letting every value occur.

use crate::candidates::Candidate;
use crate::deadline::Deadline;
use crate::space::Space;
use anyhow::Result;
use casewright_generators::Pattern;
use casewright_generators::kit::Rng;
use rayon::prelude::*;
use std::time::Duration;

const SEARCH_TIME: Duration = Duration::from_secs(2);
/// How many repairs are tried on one pattern at full size.
const TRIES: usize = 2;

/// Patterns with one part changed from the plain one, which the validator admits.
pub(super) struct Repairs(Vec<Pattern>);

impl Repairs {
    /// They are sought at a small scale. If the plain pattern passes there, only its size can be
    /// at fault, and there are none.
    pub(super) fn of(space: &Space<'_>, deadline: Deadline) -> Result<Self> {
        let deadline = deadline.within(SEARCH_TIME);
        let draw = |pattern: &Pattern| space.scaled_down(pattern, &mut Rng::new(0), deadline);
        let Some(patterns) = space.patterns() else {
            return Ok(Self(Vec::new()));
        };
        let plain = match draw(&patterns.plain()) {
            Some(plain) if !space.admits(&plain.input)? => plain,
            _ => return Ok(Self(Vec::new())),
        };
        // An input that has become tiny passes by luck.
        let stays_large = |drawn: &Candidate| 4 * drawn.input.len() >= plain.input.len();
        let if_admitted = |change: Pattern| match draw(&change).filter(stays_large) {
            Some(drawn) => Ok(space.admits(&drawn.input)?.then_some(change)),
            None => Ok(None),
        };
        let changes = patterns.single_changes().into_par_iter();
        let admitted = changes.map(if_admitted).collect::<Result<Vec<_>>>()?;
        Ok(Self(admitted.into_iter().flatten().collect()))
    }

    /// `pattern` at full size, with a repair in a part that it leaves plain. Each `turn` starts
    /// from another repair, so that the tests differ in those too.
    pub(super) fn apply(
        &self,
        space: &Space<'_>,
        pattern: &Pattern,
        turn: usize,
        max_bytes: usize,
        deadline: Deadline,
    ) -> Result<Option<Candidate>> {
        let (earlier, later) = self.0.split_at(turn % self.0.len().max(1));
        let repaired = later.iter().chain(earlier).map(|it| pattern.or(it));
        for repaired in repaired.filter(|it| it != pattern).take(TRIES) {
            if let Some(drawn) = space.admitted_at_full_size(&repaired, max_bytes, deadline)? {
                return Ok(Some(drawn));
            }
        }
        Ok(None)
    }
}
