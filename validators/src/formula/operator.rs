//! What operators and functions compute.

use crate::value::Int;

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

/// A function of whole numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    /// `is_prime(x)`, a condition.
    IsPrime,
    /// `gcd(x, y)`, which is never negative. `gcd(0, 0)` is 0.
    Gcd,
}

impl Function {
    pub(crate) const ALL: [Self; 2] = [Self::IsPrime, Self::Gcd];

    /// What a format calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::IsPrime => "is_prime",
            Self::Gcd => "gcd",
        }
    }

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
