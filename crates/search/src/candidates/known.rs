//! A fixed list of inputs, among new ones.

use super::{Candidate, Candidates, Draw, FULL_BYTES};
use crate::context::Context;
use crate::space::Space;
use anyhow::Result;
use casewright_generators::Pattern;

/// When a list's inputs come: the `leading` ones at once, and after a `pause` one in every
/// `spacing` draws. All other draws go to the `rest`.
#[derive(Clone, Copy)]
pub(crate) struct Schedule {
    leading: usize,
    pause: usize,
    spacing: usize,
}

impl Schedule {
    pub(crate) const AT_ONCE: Self = Self::new(0, 0, 1);
    pub(crate) const IN_TURNS: Self = Self::new(1, 0, 2);
    /// Large inputs are spread out, so that a wrong answer turns up before mere slowness.
    pub(crate) const SPREAD: Self = Self::new(0, 500, 40);

    pub(crate) const fn new(leading: usize, pause: usize, spacing: usize) -> Self {
        Self {
            leading,
            pause,
            spacing,
        }
    }

    /// How many of a list's `count` inputs are among the first `draws`.
    pub(crate) fn given(self, count: usize, draws: usize) -> usize {
        let later = draws.saturating_sub(self.leading + self.pause) / self.spacing;
        count.min(draws.min(self.leading) + later)
    }

    pub(crate) fn inputs(self, inputs: Vec<Candidate>, rest: Candidates<'_>) -> Candidates<'_> {
        self.among(inputs, rest, |input, _| Ok(Some(input.clone())))
    }

    /// The tests of the suite with these indices.
    pub(crate) fn tests<'a>(
        self,
        context: &'a Context<'a>,
        tests: &[usize],
        rest: Candidates<'a>,
    ) -> Candidates<'a> {
        self.among(tests.to_vec(), rest, |&test, _| {
            context.test(test).map(Some)
        })
    }

    /// Patterns of a space, at full size.
    pub(crate) fn patterns<'a>(
        self,
        space: &'a Space<'a>,
        patterns: Vec<Pattern>,
        rest: Candidates<'a>,
    ) -> Candidates<'a> {
        self.among(patterns, rest, |pattern, draw| {
            let make = || space.at_full_size(pattern, FULL_BYTES, draw.deadline);
            Ok((!draw.keep_small).then(make).flatten())
        })
    }

    fn among<'a, T: Sync + 'a>(
        self,
        list: Vec<T>,
        rest: Candidates<'a>,
        load: impl Fn(&T, &Draw<'_>) -> Result<Option<Candidate>> + Sync + 'a,
    ) -> Candidates<'a> {
        Box::new(move |draw| {
            let given = self.given(list.len(), draw.number);
            if self.given(list.len(), draw.number + 1) > given {
                return load(&list[given], draw);
            }
            draw.number -= given;
            rest(draw)
        })
    }
}
