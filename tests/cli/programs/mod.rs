//! Programs as other people write them.

#![cfg(target_os = "linux")]

mod encodings;
mod imports;
mod jury;
mod running;

const MANIFEST: &str = "twice/problem.toml";
