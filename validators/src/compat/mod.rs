//! What the first release made public and cannot grow: its closed tree of a format, and what was
//! built on that. It converts to and from the current types, which do all the work.

mod comparison;
mod downgrade;
mod format;
mod formula;
mod scope;
pub mod tree;
mod upgrade;

pub use comparison::Comparison;
pub use scope::Scope;
pub use tree::Format;
