//! Lists whose prefix sums or differences have a shape.

use crate::solve::Interval;
use casewright_validators::Int;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Derived {
    Sums,
    Differences,
}

impl Derived {
    pub(crate) const NAMED: [(&str, Self); 2] =
        [("sums", Self::Sums), ("differences", Self::Differences)];

    /// The values that the shape may use, for a list of `count` values of `range`.
    pub(crate) fn room(self, range: Interval, count: usize, is_sorted: bool) -> Interval {
        let Interval { low, high } = range;
        let reach = match self {
            Self::Sums if low < 0 => high.min(-low),
            Self::Sums => high.saturating_mul(count as Int),
            Self::Differences if is_sorted => (high - low) / count.max(1) as Int,
            Self::Differences => (high - low) / 2,
        };
        Interval::new(0, Interval::ALL.clamp(reach.max(0)))
    }

    /// The list whose sums or differences are `shaped`, as far as `range` allows.
    pub(crate) fn list(self, mut shaped: Vec<Int>, range: Interval) -> Vec<Int> {
        let count = shaped.len();
        if self == Self::Differences {
            let step = |value: &mut Int, difference: Int| {
                let fits = *value + difference <= range.high;
                let next = *value + if fits { difference } else { -difference };
                Some(std::mem::replace(value, next))
            };
            return shaped.into_iter().scan(range.low, step).collect();
        }
        // Without negative values, the sums can only rise.
        if range.low >= 0 {
            shaped.sort_unstable();
            shaped.dedup();
        }
        let before = std::iter::once(&0).chain(&shaped);
        let steps = shaped.iter().zip(before).map(|(sum, before)| sum - before);
        let steps = steps.map(|step| range.clamp(step));
        steps.cycle().take(count).collect()
    }
}
