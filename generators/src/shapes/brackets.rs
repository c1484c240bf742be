//! Shapes of balanced words, as the places that hold an opening bracket.

use super::Parameter;
use crate::kit::Rng;
use strum::{EnumProperty, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumProperty, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum BracketShape {
    Uniform,
    #[strum(props(parameter = "DEPTH"))]
    Nested,
    Flat,
}

impl BracketShape {
    /// Whether a bracket opens, when `depth` are open and `left` places remain, this one included.
    /// The answer counts only where both are possible.
    pub(crate) fn opens(
        self,
        parameter: Parameter,
        place: usize,
        depth: usize,
        left: usize,
        rng: &mut Rng,
    ) -> bool {
        match self {
            // The share of the ways to finish that close here, by the ballot theorem.
            Self::Uniform => {
                let depth = depth as u64;
                let left = left as u64;
                rng.up_to(2 * left * (depth + 1) - 1) >= depth * (left + depth + 2)
            }
            Self::Nested => {
                (place / parameter.count_or(place + left, place + left)).is_multiple_of(2)
            }
            Self::Flat => false,
        }
    }
}
