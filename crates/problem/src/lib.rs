//! A problem, and all that follows from it: its suite, its statement, and the verdicts of its solutions.
//!
//! A folder is loaded into a [`Problem`]. Its own programs make up a [`jury::Jury`], which builds a
//! [`suite::Suite`]. A [`task`] runs one solution on one test, and [`judge`] does so for all of them.

pub mod class;
pub mod contest;
pub mod guard;
pub mod judge;
pub mod jury;
pub mod lock;
pub mod names;
mod problem;
pub mod scaffold;
pub mod shard;
pub mod state;
pub mod statement;
pub mod suite;
pub mod task;

pub use problem::*;
