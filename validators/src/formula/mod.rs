//! The arithmetic and conditions inside a format, and their evaluation.

mod evaluator;
mod expr;
mod operator;

pub use evaluator::{Cell, EvalError};
pub(crate) use evaluator::{Evaluator, MAX_COUNT, Stop};
pub use expr::{Expr, Formula, Word};
pub(crate) use expr::{Node, Spelling, Term, shifted_number};
pub use operator::{Fold, Function, NoValue, Operator, is_prime};
