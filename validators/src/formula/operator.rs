//! What operators and functions compute.

use crate::value::Int;
use strum::{Display, EnumIter, EnumString, IntoEnumIterator, VariantNames};

/// Why a formula has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "`Display` describes each")]
pub enum NoValue {
    #[error("it divides by zero")]
    DivisionByZero,
    #[error("it has a negative exponent")]
    NegativeExponent,
    #[error("its value passes 10^37")]
    Overflow,
    #[error("it takes the min or max of nothing")]
    EmptyFold,
    #[error("only numbers below 2^64 can be tested for primality")]
    HugePrime,
}

/// What joins two operands. Division truncates, as in C.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Fold {
    All,
    Any,
    Sum,
    Min,
    Max,
}

impl Fold {
    /// What joins its terms.
    pub fn operator(self) -> Operator {
        match self {
            Self::All => Operator::And,
            Self::Any => Operator::Or,
            Self::Sum => Operator::Add,
            Self::Min => Operator::Min,
            Self::Max => Operator::Max,
        }
    }
}

/// How tightly a sign holds its operands, the loosest first.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Binding {
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Power,
    /// A text with no sign outside brackets, such as `min(x, y)`.
    Operand,
}

impl Binding {
    /// The loosest binding that may stand on the right of this one. Only powers group that way.
    pub(crate) fn of_right_operand(self) -> Self {
        match self {
            Self::Or => Self::And,
            Self::And => Self::Comparison,
            Self::Comparison => Self::Sum,
            Self::Sum => Self::Product,
            Self::Product | Self::Power | Self::Operand => Self::Power,
        }
    }
}

impl Operator {
    /// How a format spells it, and how tightly that binds.
    pub(crate) fn notation(self) -> (&'static str, Binding) {
        match self {
            Self::Or => ("or", Binding::Or),
            Self::And => ("and", Binding::And),
            Self::Less => ("<", Binding::Comparison),
            Self::LessOrEqual => ("<=", Binding::Comparison),
            Self::Greater => (">", Binding::Comparison),
            Self::GreaterOrEqual => (">=", Binding::Comparison),
            Self::Equal => ("==", Binding::Comparison),
            Self::NotEqual => ("!=", Binding::Comparison),
            Self::Add => ("+", Binding::Sum),
            Self::Subtract => ("-", Binding::Sum),
            Self::Multiply => ("*", Binding::Product),
            Self::Divide => ("/", Binding::Product),
            Self::Remainder => ("%", Binding::Product),
            Self::Power => ("^", Binding::Power),
            Self::Min => ("min", Binding::Operand),
            Self::Max => ("max", Binding::Operand),
        }
    }

    /// The operator that `text` spells between two operands, and how tightly it binds.
    pub(crate) fn infix(text: &str) -> Option<(Self, Binding)> {
        let operator = Self::iter().find(|operator| operator.notation().0 == text)?;
        let (_, binding) = operator.notation();
        (binding < Binding::Operand).then_some((operator, binding))
    }

    pub(crate) fn is_condition(self) -> bool {
        self.notation().1 <= Binding::Comparison
    }

    /// The comparison that says the same with its operands swapped; `None` for other operators.
    pub(crate) fn mirrored(self) -> Option<Self> {
        match self {
            Self::Less => Some(Self::Greater),
            Self::LessOrEqual => Some(Self::GreaterOrEqual),
            Self::Greater => Some(Self::Less),
            Self::GreaterOrEqual => Some(Self::LessOrEqual),
            Self::Equal | Self::NotEqual => Some(self),
            _ => None,
        }
    }

    /// The comparison that holds when this one does not.
    pub fn opposite(self) -> Option<Self> {
        Some(match self {
            Self::Less => Self::GreaterOrEqual,
            Self::LessOrEqual => Self::Greater,
            Self::Greater => Self::LessOrEqual,
            Self::GreaterOrEqual => Self::Less,
            Self::Equal => Self::NotEqual,
            Self::NotEqual => Self::Equal,
            _ => return None,
        })
    }

    /// The result, which is at most 10^37 in size.
    #[inline]
    pub fn apply(self, left: Int, right: Int) -> Result<Int, NoValue> {
        let result = match self {
            Self::Divide | Self::Remainder if right == 0 => return Err(NoValue::DivisionByZero),
            Self::Power if right < 0 => return Err(NoValue::NegativeExponent),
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
            .ok_or(NoValue::Overflow)
    }
}

/// A function of whole numbers. It displays as a format calls it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Function {
    /// `is_prime(x)`, a condition.
    IsPrime,
    /// `gcd(x, y)`, which is never negative. `gcd(0, 0)` is 0.
    Gcd,
}

impl Function {
    pub(crate) fn arity(self) -> usize {
        match self {
            Self::IsPrime => 1,
            Self::Gcd => 2,
        }
    }

    pub(crate) fn is_condition(self) -> bool {
        self == Self::IsPrime
    }

    /// A function of one argument ignores the second.
    pub(crate) fn apply(self, [x, y]: [Int; 2]) -> Result<Int, NoValue> {
        match self {
            Self::IsPrime if x > u64::MAX.into() => Err(NoValue::HugePrime),
            Self::IsPrime => Ok(is_prime(x).into()),
            Self::Gcd => Ok(num_integer::gcd(x, y)),
        }
    }
}

/// Whether `number` is a prime below 2^64. Exact, in O(log n) multiplications.
pub fn is_prime(number: Int) -> bool {
    u64::try_from(number).is_ok_and(primal_check::miller_rabin)
}
