//! The tests of this crate.

mod checkers;
mod comparing;
mod constructs;
mod intervals;
mod polygons;
#[path = "../prose.rs"]
mod prose;
mod reading;
