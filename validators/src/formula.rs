//! The arithmetic and conditions inside a format.

use crate::tree::Slot;
use crate::value::Int;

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

/// What joins two operands. Division truncates, as in C.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
}

/// How a fold combines its values. `count` is a sum of conditions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Fold {
    All,
    Any,
    Sum,
    Min,
    Max,
}

impl Operator {
    pub(crate) fn apply(self, left: Int, right: Int) -> Result<Int, &'static str> {
        let result = match self {
            Self::Divide | Self::Remainder if right == 0 => return Err("it divides by zero"),
            Self::Power if right < 0 => return Err("it has a negative exponent"),
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::Remainder => left.checked_rem(right),
            Self::Power => u32::try_from(right)
                .ok()
                .and_then(|exponent| left.checked_pow(exponent)),
            Self::Min => Some(left.min(right)),
            Self::Max => Some(left.max(right)),
            Self::Less => Some((left < right).into()),
            Self::LessOrEqual => Some((left <= right).into()),
            Self::Greater => Some((left > right).into()),
            Self::GreaterOrEqual => Some((left >= right).into()),
            Self::Equal => Some((left == right).into()),
            Self::NotEqual => Some((left != right).into()),
            Self::And => Some((left != 0 && right != 0).into()),
            Self::Or => Some((left != 0 || right != 0).into()),
        };
        // The margin lets callers add or subtract any two results.
        result
            .filter(|value| value.unsigned_abs() <= 10u128.pow(37))
            .ok_or("its value passes 10^37")
    }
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
        match self {
            Self::Number(slot) => Some((*slot, 0)),
            Self::Binary(operator @ (Operator::Add | Operator::Subtract), left, right) => {
                let ((slot, offset), &Self::Literal(step)) =
                    (left.shifted_number()?, right.as_ref())
                else {
                    return None;
                };
                Some((slot, operator.apply(offset, step).ok()?))
            }
            _ => None,
        }
    }
}
