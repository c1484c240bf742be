//! Shapes of arrays, columns and words.

use crate::kit::Rng;
use crate::pool::{Pool, uniform};
use casewright_validators::Int;
use std::collections::HashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SequenceShape {
    Sorted,
    Reversed,
    Equal,
    Few,
    Extremes,
    Periodic,
    Palindromic,
    ThueMorse,
}

impl SequenceShape {
    /// Whether the shape only orders values, so that distinct ones can have it.
    pub(crate) fn only_orders(self) -> bool {
        matches!(self, Self::Sorted | Self::Reversed)
    }

    pub(crate) fn order(self, values: &mut [Int]) {
        match self {
            Self::Sorted => values.sort_unstable(),
            Self::Reversed => values.sort_unstable_by(|a, b| b.cmp(a)),
            _ => {}
        }
    }
}

pub(crate) fn fill(
    shape: Option<SequenceShape>,
    count: usize,
    pool: &Pool,
    rng: &mut Rng,
) -> Vec<Int> {
    let Some(shape) = shape else {
        return pool.draw_many(count, rng);
    };
    let (low, high) = pool.hull();
    match shape {
        SequenceShape::Sorted | SequenceShape::Reversed => {
            let mut values = pool.draw_many(count, rng);
            shape.order(&mut values);
            values
        }
        SequenceShape::Equal => vec![pool.draw(rng); count],
        SequenceShape::Few => {
            let palette = pool.draw_many(rng.range(2..=4), rng);
            (0..count).map(|_| *rng.pick(&palette)).collect()
        }
        SequenceShape::Extremes => (0..count).map(|_| *rng.pick(&[low, high])).collect(),
        SequenceShape::Periodic => pool
            .draw_many(rng.range(2..=count.isqrt()), rng)
            .into_iter()
            .cycle()
            .take(count)
            .collect(),
        SequenceShape::Palindromic => {
            let half = pool.draw_many(count.div_ceil(2), rng);
            (0..count)
                .map(|index| half[index.min(count - 1 - index)])
                .collect()
        }
        SequenceShape::ThueMorse => {
            let next = pool.without(low).hull().0;
            (0..count)
                .map(|index| {
                    if index.count_ones() % 2 == 0 {
                        low
                    } else {
                        next
                    }
                })
                .collect()
        }
    }
}

/// `count` different values of `low..=high`, which must hold that many, in random order. O(count).
pub(crate) fn distinct(count: usize, (low, high): (Int, Int), rng: &mut Rng) -> Vec<Int> {
    if high - low < 4 * count as Int {
        let mut values: Vec<_> = (low..=high).collect();
        rng.shuffle(&mut values);
        values.truncate(count);
        return values;
    }
    // The start of a shuffle of the whole range, storing only the places that it disturbs.
    let mut moved = HashMap::new();
    let take = |place| {
        let (other, own) = (
            uniform(rng, place, high),
            moved.remove(&place).unwrap_or(place),
        );
        if other == place {
            own
        } else {
            moved.insert(other, own).unwrap_or(other)
        }
    };
    (low..).take(count).map(take).collect()
}
