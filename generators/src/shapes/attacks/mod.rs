//! Lists and words that are built against one known algorithm each.

mod hash_tables;
pub(crate) mod polynomial;
mod quicksort;

use super::{Named, Parameter, Shape::Attack};
use crate::kit::Rng;
use crate::solve::ValueSet;
use casewright_validators::Int;
use hash_tables::Probing;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AttackShape {
    Libstdcxx,
    PythonDict,
    PythonSet,
    JavaMap,
    MiddlePivot,
    MedianPivot,
    Polynomial,
    Birthday,
}
use AttackShape::*;

pub(crate) const OF_NUMBERS: &[Named] = &[
    Named::with("anti-libstdc++", "BUCKETS", Attack(Libstdcxx)),
    Named::plain("anti-python-dict", Attack(PythonDict)),
    Named::plain("anti-python-set", Attack(PythonSet)),
    Named::plain("anti-java-map", Attack(JavaMap)),
    Named::plain("anti-quicksort", Attack(MiddlePivot)),
    Named::plain("anti-median-quicksort", Attack(MedianPivot)),
];

pub(crate) const OF_WORDS: &[Named] = &[
    Named::with("anti-hash", "MODULUS", Attack(Polynomial)),
    Named::with("birthday", "BASE", Attack(Birthday)),
];

pub(crate) use hash_tables::reserved_buckets;

impl AttackShape {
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
