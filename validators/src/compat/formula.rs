//! The first release's formulas.

use crate::formula::{self, Fold, Node, Operator, Term};
use crate::value::{Int, Slot};

/// An expression, with the way the format spells it.
#[derive(Clone, Debug)]
pub struct Formula {
    /// What it computes.
    pub expr: Expr,
    /// Its source text.
    pub text: String,
}

impl Formula {
    /// A fixed number.
    pub fn literal(value: Int) -> Self {
        Self {
            expr: Expr::Literal(value),
            text: value.to_string(),
        }
    }
}

/// An expression over integers. Conditions give 1 or 0; reals are already scaled.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    /// A fixed number. Constants, and arithmetic on them, become this.
    Literal(Int),
    /// The number that a slot took last; for a word, its length.
    Number(Slot),
    /// The counter of the enclosing fold at this depth, the outermost being 0.
    Counter(usize),
    /// `a[i]` or `g[r][c]`
    Element(Slot, Vec<Expr>),
    /// `len(words[i])`
    Length(Slot, Box<Expr>),
    /// Two operands.
    Binary(Operator, Box<Expr>, Box<Expr>),
    /// `not x`
    Not(Box<Expr>),
    /// `abs(x)`
    Abs(Box<Expr>),
    /// `all(i in first..last: body)` and its like.
    Fold {
        /// How the values of the body are combined.
        fold: Fold,
        /// The name of the counter.
        counter: String,
        /// The first and last value of the counter, and the body.
        parts: Box<[Expr; 3]>,
    },
}

impl Expr {
    /// Joins two operands, computing the result at once where both are fixed.
    pub fn binary(operator: Operator, left: Self, right: Self) -> Self {
        match (operator, &left, &right) {
            (_, &Self::Literal(a), &Self::Literal(b)) if let Ok(value) = operator.apply(a, b) => {
                Self::Literal(value)
            }
            (Operator::Add | Operator::Subtract, _, Self::Literal(0))
            | (Operator::Multiply, _, Self::Literal(1)) => left,
            _ => Self::Binary(operator, Box::new(left), Box::new(right)),
        }
    }

    /// Whether the value depends on `slot`.
    pub fn reads(&self, slot: Slot) -> bool {
        match self {
            Self::Literal(_) | Self::Counter(_) => false,
            Self::Number(read) => *read == slot,
            Self::Element(read, indices) => {
                *read == slot || indices.iter().any(|index| index.reads(slot))
            }
            Self::Length(read, index) => *read == slot || index.reads(slot),
            Self::Binary(_, left, right) => left.reads(slot) || right.reads(slot),
            Self::Not(inner) | Self::Abs(inner) => inner.reads(slot),
            Self::Fold { parts, .. } => parts.iter().any(|part| part.reads(slot)),
        }
    }

    /// The slot and the offset, if this is one number plus or minus something fixed.
    pub fn shifted_number(&self) -> Option<(Slot, Int)> {
        formula::shifted_number(self)
    }
}

impl Term for Expr {
    #[inline(always)]
    fn node(&self) -> Node<'_, Self> {
        match self {
            Self::Literal(value) => Node::Literal(*value),
            Self::Number(slot) => Node::Number(*slot),
            Self::Counter(depth) => Node::Counter(*depth),
            Self::Element(slot, indices) => Node::Element(*slot, indices),
            Self::Length(slot, index) => Node::Length(*slot, index),
            Self::Binary(operator, left, right) => Node::Binary(*operator, left, right),
            Self::Not(inner) => Node::Not(inner),
            Self::Abs(inner) => Node::Abs(inner),
            Self::Fold { fold, parts, .. } => Node::Fold(*fold, parts),
        }
    }
}
