//! Inputs that the format's sampler draws.

use super::{Candidate, Candidates, Draw, SMALL};
use anyhow::Result;
use casewright_generators::{Generator, Version};

/// The most unlike cases that share one run.
const BATCH: usize = 100;
/// How often, in percent, they are repeated up to the most cases that a file may hold.
const FULL_SHARE: usize = 3;
const FULL_BYTES: usize = 8 * SMALL;

/// From a distribution that is itself random, and of at most about one of these sizes in bytes.
pub(crate) struct Varied(pub(crate) &'static [usize]);

impl Varied {
    pub(super) const SMALL: Self = Self(&[300, 300, 300, 1000, 1000, 4000, SMALL]);
}

impl Candidates for Varied {
    fn draw(&self, Draw { space, rng, .. }: &mut Draw<'_>) -> Result<Option<Candidate>> {
        let (structure, max_bytes) = (space.structure.as_ref(), *rng.pick(self.0));
        let input = structure.and_then(|it| it.explorer.explore(max_bytes, rng));
        Ok(input.map(|input| space.candidate(input)))
    }
}

/// With nearly every size at its maximum, if that takes at most so many bytes.
pub(super) struct Largest(pub(super) usize);

impl Candidates for Largest {
    fn draw(&self, draw: &mut Draw<'_>) -> Result<Option<Candidate>> {
        let structure = draw.space.structure.as_ref().filter(|_| !draw.keep_small);
        let input = structure.and_then(|it| it.explorer.explore_largest(self.0, &mut draw.rng));
        Ok(input.map(|input| draw.space.candidate(input)))
    }
}

/// What the built-in `boundary` makes.
pub(crate) struct Corners;

impl Candidates for Corners {
    fn draw(&self, Draw { space, rng, .. }: &mut Draw<'_>) -> Result<Option<Candidate>> {
        let input = space.structure.as_ref().and_then(|structure| {
            let boundary = Generator::new(structure.format, Version::Two, "boundary", &[]).ok()?;
            boundary
                .generate(rng, &casewright_run::process::interrupted)
                .ok()
        });
        Ok(input.map(|input| space.candidate(input)))
    }
}

/// Many unlike cases in one input, which saves runs and exposes state that one leaves to the next.
/// Where the format has no cases, this is just the source inside.
pub(super) struct Batches<C>(pub(super) C);

impl<C: Candidates> Candidates for Batches<C> {
    fn draw(&self, draw: &mut Draw<'_>) -> Result<Option<Candidate>> {
        let structure = draw.space.structure.as_ref();
        let Some((structure, cases)) = structure.and_then(|it| Some((it, it.cases?))) else {
            return self.0.draw(draw);
        };
        let (least, most) = cases.capacity();
        // One slow case would spoil a whole batch.
        let wanted = match draw.keep_small {
            true => draw.rng.range(1..=3),
            false => BATCH,
        };
        let (mut parts, mut bytes) = (Vec::new(), 0);
        for _ in 0..wanted.clamp(least, most) {
            if bytes >= SMALL && parts.len() >= least {
                break;
            }
            if let Some(Candidate { input, .. }) = self.0.draw(draw)? {
                bytes += input.len();
                parts.extend(structure.split(&input));
            }
        }
        let input = match parts.len() < most && draw.rng.chance(FULL_SHARE) {
            true => structure.fill(&parts, FULL_BYTES),
            false => structure.join(&parts),
        };
        Ok(input.map(|input| draw.space.candidate(input)))
    }
}
