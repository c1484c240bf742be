//! Stock shapes, by the names that recipes give them.
//!
//! Each kind has a file with its names and its code. A locked test depends on every draw that a
//! shape makes, so a shape never changes; a different one gets a different name.

pub(crate) mod arrows;
pub(crate) mod attacks;
pub(crate) mod brackets;
pub(crate) mod derived;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod numbers;
pub(crate) mod points;
pub(crate) mod polygon;
pub(crate) mod ranges;
pub(crate) mod sequence;
pub(crate) mod tree;
pub(crate) mod weighted;

use casewright_validators::Int;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Sequence(sequence::SequenceShape),
    Brackets(brackets::BracketShape),
    Ranges(ranges::RangeShape),
    Points(points::PointShape),
    Grid(grid::GridShape),
    Arrows,
    Tree(tree::TreeShape),
    Graph(graph::GraphShape),
    Weighted(weighted::WeightedShape),
    Attack(attacks::AttackShape),
}

/// Every table of shapes.
const TABLES: &[&[Named]] = &[
    sequence::SHAPES,
    brackets::SHAPES,
    ranges::SHAPES,
    points::SHAPES,
    grid::SHAPES,
    &[arrows::SHAPE],
    tree::SHAPES,
    graph::SHAPES,
    weighted::SHAPES,
    attacks::OF_NUMBERS,
    attacks::OF_WORDS,
];

impl Shape {
    /// What a recipe calls it.
    pub(crate) fn name(self) -> &'static str {
        let mut all = TABLES.iter().copied().flatten();
        let named = all.find(|named| named.shape == self);
        named.expect("every shape is in a table").name
    }
}

/// A shape as recipes know it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Named {
    pub(crate) name: &'static str,
    /// What the number after a colon stands for, if it may have one.
    pub(crate) parameter: Option<&'static str>,
    pub(crate) shape: Shape,
}

impl Named {
    const fn plain(name: &'static str, shape: Shape) -> Self {
        let parameter = None;
        Self {
            name,
            parameter,
            shape,
        }
    }

    const fn with(name: &'static str, parameter: &'static str, shape: Shape) -> Self {
        let parameter = Some(parameter);
        Self {
            name,
            parameter,
            shape,
        }
    }
}

/// The number that a recipe gave a shape, if it gave one.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Parameter(pub(crate) Option<Int>);

impl Parameter {
    /// As a count in `1..=most`.
    fn count(self, most: usize) -> Option<usize> {
        self.0
            .map(|given| given.clamp(1, most.max(1) as Int) as usize)
    }

    fn count_or(self, default: usize, most: usize) -> usize {
        self.count(most).unwrap_or(default.clamp(1, most.max(1)))
    }
}
