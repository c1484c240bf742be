//! Weighted sets of values, and drawing from them.

use crate::kit::Rng;
use crate::solve::{Interval, ValueSet};
use casewright_validators::Int;
use smallvec::SmallVec;

/// Uniform in `low..=high`.
#[inline]
pub(crate) fn uniform(rng: &mut Rng, low: Int, high: Int) -> Int {
    let span = high.abs_diff(low);
    if let Ok(span) = u64::try_from(span) {
        return low + Int::from(rng.up_to(span));
    }
    loop {
        let offset = u128::from(rng.up_to((span >> 64) as u64)) << 64 | u128::from(rng.bits());
        if offset <= span {
            return low + offset as Int;
        }
    }
}

/// In `0..=most`, each number of binary digits as likely.
pub(crate) fn any_magnitude(rng: &mut Rng, most: Int) -> Int {
    let least = 1 << rng.range(0..=(most + 1).ilog2() as usize);
    uniform(rng, least, (2 * least - 1).min(most + 1)) - 1
}

/// Uniform in a set that is not empty.
#[inline]
pub(crate) fn any_of(rng: &mut Rng, values: &ValueSet) -> Int {
    values.nth(uniform(rng, 0, values.size() - 1))
}

/// The values that a draw may give: a part by its weight, then any value of it. Never empty.
#[derive(Clone, Debug)]
pub(crate) struct Pool {
    parts: SmallVec<[ValueSet; 1]>,
    weights: SmallVec<[u32; 4]>,
}

impl Pool {
    /// `None` if no part has both a value and a weight.
    pub(crate) fn new(parts: impl IntoIterator<Item = (ValueSet, u32)>) -> Option<Self> {
        let usable = |(values, weight): &(ValueSet, u32)| !values.is_empty() && *weight > 0;
        let (parts, weights): (SmallVec<_>, _) = parts.into_iter().filter(usable).unzip();
        (!parts.is_empty()).then_some(Self { parts, weights })
    }

    pub(crate) fn even(values: ValueSet) -> Option<Self> {
        Self::new([(values, 1)])
    }

    pub(crate) fn parts(&self) -> impl Iterator<Item = (&ValueSet, u32)> {
        self.parts.iter().zip(self.weights.iter().copied())
    }

    #[inline]
    pub(crate) fn draw(&self, rng: &mut Rng) -> Int {
        let part = match self.parts.len() {
            1 => 0,
            _ => rng.weighted(&self.weights),
        };
        any_of(rng, &self.parts[part])
    }

    /// The same as `count` calls of [`Self::draw`], with the usual cases kept out of the loop.
    pub(crate) fn draw_many(&self, count: usize, rng: &mut Rng) -> Vec<Int> {
        let ([only], Ok(last)) = (&self.parts[..], u64::try_from(self.parts[0].size() - 1)) else {
            return (0..count).map(|_| self.draw(rng)).collect();
        };
        let ranks = (0..count).map(|_| rng.up_to(last));
        if only.even_step() == Some(1) {
            let low = only.hull().low;
            ranks.map(|rank| low + Int::from(rank)).collect()
        } else if last < count as u64 {
            let listed: Vec<_> = only.iter().collect();
            ranks.map(|rank| listed[rank as usize]).collect()
        } else {
            ranks.map(|rank| only.nth(rank.into())).collect()
        }
    }

    /// A value for each cell that `mask` marks, and `empty` for the others.
    pub(crate) fn draw_masked(&self, mask: Vec<bool>, empty: Int, rng: &mut Rng) -> Vec<Int> {
        let cell = |is_filled| if is_filled { self.draw(rng) } else { empty };
        mask.into_iter().map(cell).collect()
    }

    /// From the least to the greatest value.
    pub(crate) fn hull(&self) -> Interval {
        let hulls = self.parts.iter().map(ValueSet::hull);
        hulls.fold(Interval::EMPTY, Interval::join)
    }

    /// Every value that can be drawn.
    pub(crate) fn values(&self) -> ValueSet {
        let rest = self.parts[1..].iter();
        rest.fold(self.parts[0].clone(), |all, part| all.union(part))
    }

    /// This pool with each part changed; `None` if that empties it.
    pub(crate) fn map(&self, change: impl Fn(&ValueSet) -> ValueSet) -> Option<Self> {
        let changed = self.parts().map(|(part, weight)| (change(part), weight));
        Self::new(changed)
    }

    /// This pool without some values, unless that would empty it.
    pub(crate) fn avoiding(&self, values: &ValueSet) -> Self {
        self.map(|part| part.without(values))
            .unwrap_or_else(|| self.clone())
    }
}
