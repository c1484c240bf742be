//! Reads and writes the packages of other judges and tools.
//!
//! Each [`layout`] has a reader, a writer or both. What all readers share is in [`import`], and what all writers share
//! is in [`export`].

pub mod export;
pub mod import;
pub mod layout;
