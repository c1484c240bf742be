//! The arithmetic and conditions inside a format, and their evaluation.

mod evaluator;
mod expr;
mod interval;
mod operator;

pub use evaluator::{Cell, EvalError};
pub(crate) use evaluator::{Evaluator, MAX_COUNT, Stop};
pub(crate) use expr::Spelling;
pub use expr::{Expr, Formula, Word};
pub use interval::Interval;
pub use operator::{Fold, Function, NoValue, Operator, is_prime};
