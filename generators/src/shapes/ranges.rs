//! Shapes of pairs `l, r` that stand for ranges, or for two things to be joined.

use super::Parameter;
use super::sequence::rising;
use crate::kit::Rng;
use crate::pool::uniform;
use crate::solve::Interval;
use casewright_validators::Int;
use strum::{EnumProperty, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumProperty, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum RangeShape {
    #[strum(props(parameter = "MARGIN"))]
    Long,
    #[strum(props(parameter = "LENGTH"))]
    Short,
    Nested,
    Disjoint,
    #[strum(props(parameter = "LENGTH"))]
    Sliding,
    Chain,
    ChainDown,
    FromFirst,
    ToFirst,
}
use RangeShape::*;

impl RangeShape {
    /// The left and the right ends of `count` ranges within `whole`, in which the right end is at
    /// least `gap` beyond the left.
    pub(crate) fn fill(
        self,
        parameter: Parameter,
        count: usize,
        whole: Interval,
        gap: Int,
        rng: &mut Rng,
    ) -> [Vec<Int>; 2] {
        let Interval { low, high } = whole;
        let span = high - low;
        let rows = count as Int;
        let gap = gap.clamp(0, span);
        let length = |default: Int| (parameter.0.unwrap_or(default) - 1).clamp(gap, span);
        let each = |range: &mut dyn FnMut(Int) -> (Int, Int)| (0..rows).map(range).unzip().into();
        // Each value but the first in turn, and round again.
        let next = |row: Int| high.min(low + 1 + row % span.max(1));
        match self {
            Chain => each(&mut |row| (low.max(next(row) - 1), next(row))),
            ChainDown => each(&mut |row| (next(row), low.max(next(row) - 1))),
            FromFirst => each(&mut |row| (low, next(row))),
            ToFirst => each(&mut |row| (next(row), low)),
            Long => {
                let margin = parameter.0.unwrap_or(span / 20).clamp(0, (span - gap) / 2);
                let mut inset = || uniform(rng, 0, margin);
                each(&mut |_| (low + inset(), high - inset()))
            }
            Short => each(&mut |_| {
                let length = uniform(rng, gap, length(4));
                let left = uniform(rng, low, high - length);
                (left, left + length)
            }),
            Nested => {
                // Strictly nested if there is room.
                let step = Int::from(2 * (rows - 1) + gap <= span);
                let room = Interval::new(low, high - gap - 2 * (rows - 1) * step);
                let ends = rising(2 * count, room, rng);
                each(&mut |row| {
                    let mirror = 2 * rows - 1 - row;
                    let left = ends[row as usize] + row * step;
                    (left, ends[mirror as usize] + (mirror - 1) * step + gap)
                })
            }
            Disjoint => {
                // More ranges than fit go round again.
                let fitting = rows.min((span + 1) / (gap + 1)).max(1);
                let room = Interval::new(low, high + 1 - fitting * (gap + 1));
                let ends = rising(2 * fitting as usize, room, rng);
                each(&mut |row| {
                    let at = 2 * (row % fitting) as usize;
                    let shift = row % fitting * (gap + 1);
                    (ends[at] + shift, ends[at + 1] + shift + gap)
                })
            }
            Sliding => {
                let length = length(span / 2 + 1);
                let lefts = rising(count, Interval::new(low, high - length), rng);
                each(&mut |row| (lefts[row as usize], lefts[row as usize] + length))
            }
        }
    }
}
