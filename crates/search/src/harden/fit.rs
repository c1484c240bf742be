//! Finds how large a pattern may be under rules that only a validator program knows.

use crate::candidates::Candidate;
use crate::deadline::Deadline;
use crate::space::Space;
use anyhow::Result;
use casewright_generators::Pattern;

/// A size grows by this factor until it is refused.
const GROWTH: usize = 4;
/// Halving then ends within this fraction of it.
const PRECISION: usize = 32;

/// What is known of one size, counted from its least value.
struct Size {
    span: usize,
    admitted: usize,
    refused: Option<usize>,
}

impl Size {
    fn next_try(&self) -> Option<usize> {
        let next = match self.refused {
            Some(refused) => self.admitted.midpoint(refused),
            None => self.span.min(self.admitted.saturating_mul(GROWTH)),
        };
        let is_close = self.refused.is_some() && next - self.admitted <= self.admitted / PRECISION;
        (next > self.admitted && !is_close).then_some(next)
    }
}

/// The sizes grow in turns, so that a limit on their product is shared among them. `None` if even
/// a tiny input is refused.
pub(super) fn largest_admitted(
    space: &Space<'_>,
    pattern: &Pattern,
    max_bytes: usize,
    deadline: Deadline,
) -> Result<Option<Candidate>> {
    let Some(patterns) = space.patterns() else {
        return Ok(None);
    };
    let admitted =
        |caps: &[usize]| space.admitted_at_full_size(&pattern.capped(caps), max_bytes, deadline);
    let tiny = |span| Size {
        span,
        admitted: 1,
        refused: None,
    };
    let mut sizes: Vec<_> = patterns.spans(pattern).into_iter().map(tiny).collect();
    let Some(mut largest) = admitted(&vec![1; sizes.len()])? else {
        return Ok(None);
    };
    while sizes.iter().any(|it| it.next_try().is_some()) && !deadline.has_passed() {
        for index in 0..sizes.len() {
            let Some(next) = sizes[index].next_try() else {
                continue;
            };
            let mut caps: Vec<_> = sizes.iter().map(|it| it.admitted).collect();
            caps[index] = next;
            match admitted(&caps)? {
                Some(drawn) => (largest, sizes[index].admitted) = (drawn, next),
                None => sizes[index].refused = Some(next),
            }
        }
    }
    Ok(Some(largest))
}
