//! The arithmetic and conditions inside a format.

mod expr;
mod interval;
mod operator;

pub use expr::{Expr, Formula, Word};
pub use interval::Interval;
pub(crate) use operator::Binding;
pub use operator::{Fold, Function, NoValue, Operator, is_prime};
