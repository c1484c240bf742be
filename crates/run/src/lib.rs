//! Compiles other people's programs once, and runs them many times, contained and under limits.
//!
//! A [`program::Source`] is compiled into a [`program::Program`], whose files the [`cache`] keeps. Each call of that
//! program is made by a [`process::Runner`], and ends as a [`process::Run`]. Nothing here knows what a problem is.

pub mod bundle;
pub mod cache;
pub mod digest;
mod error;
pub mod files;
pub mod process;
pub mod program;
pub mod progress;
pub mod toml_file;

pub use error::Error;
