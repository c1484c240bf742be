//! Lists and words that are built against one known algorithm each.

mod hash_tables;
pub(crate) mod polynomial;
mod quicksort;

use super::Parameter;
use crate::kit::Rng;
use crate::solve::ValueSet;
use casewright_validators::Int;
use hash_tables::Probing;
use strum::{EnumProperty, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumProperty, IntoStaticStr, VariantArray)]
pub(crate) enum AttackShape {
    #[strum(serialize = "anti-libstdc++", props(parameter = "BUCKETS"))]
    Libstdcxx,
    #[strum(serialize = "anti-python-dict")]
    PythonDict,
    #[strum(serialize = "anti-python-set")]
    PythonSet,
    #[strum(serialize = "anti-java-map")]
    JavaMap,
    #[strum(serialize = "anti-quicksort")]
    MiddlePivot,
    #[strum(serialize = "anti-median-quicksort")]
    MedianPivot,
    #[strum(serialize = "anti-hash", props(parameter = "MODULUS"))]
    Polynomial,
    #[strum(serialize = "birthday", props(parameter = "BASE"))]
    Birthday,
}
use AttackShape::*;

pub(crate) use hash_tables::reserved_buckets;

impl AttackShape {
    pub(crate) fn is_for_words(self) -> bool {
        matches!(self, Polynomial | Birthday)
    }

    /// `count` of the `values`. Where they leave no room for the attack, it is only weaker.
    pub(crate) fn fill(
        self,
        parameter: Parameter,
        count: usize,
        values: &ValueSet,
        rng: &mut Rng,
    ) -> Vec<Int> {
        let range = values.hull();
        let filled = match self {
            Libstdcxx => hash_tables::libstdcxx(parameter.0, count, range, rng),
            PythonDict => hash_tables::python(Probing::DICT, count, range),
            PythonSet => hash_tables::python(Probing::SET, count, range),
            JavaMap => hash_tables::java(count, range),
            MiddlePivot => quicksort::spread(quicksort::middle_pivot(count), values),
            MedianPivot => quicksort::spread(quicksort::median_pivot(count), values),
            Polynomial => polynomial::Collision::modulo(parameter.0, values).word(count, rng),
            Birthday => polynomial::Collision::birthday(parameter.0, values).word(count, rng),
        };
        let fit = |value| values.nearest(value);
        filled.into_iter().map(fit).collect()
    }
}
