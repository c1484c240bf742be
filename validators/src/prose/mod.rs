//! A format's limits in the words of a statement.

mod limits;
mod notation;

pub use limits::{constraints, limits};
pub use notation::{Language, bound_in_tex, condition};
