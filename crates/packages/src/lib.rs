//! Reads and writes the packages of other judges and tools.
//!
//! Each [`layout`] has a reader, a writer or both. What all readers share is in [`import`], and what all writers share
//! is in [`export`]. With [`direct`], a command works on a package that the user has not imported.

pub mod direct;
pub mod export;
pub mod import;
pub mod layout;
