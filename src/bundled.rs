//! The problems that are compiled into the binary.

/// A problem folder as it was when the tool was built.
#[derive(Debug)]
pub(crate) struct Bundle {
    pub(crate) name: &'static str,
    pub(crate) files: &'static [(&'static str, &'static [u8])],
    pub(crate) linked: &'static [(&'static str, Linked)],
}

/// A Rust program of a bundled problem, callable without a compiler.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Linked {
    Solve(fn(&str) -> String),
    Generate(fn(&[String]) -> Result<String, String>),
}

impl Bundle {
    pub(crate) fn file(&self, name: &str) -> Option<&'static [u8]> {
        self.files
            .iter()
            .find(|(other, _)| *other == name)
            .map(|&(_, bytes)| bytes)
    }
}

pub(crate) use programs::BUNDLES;

#[allow(
    dead_code,
    unreachable_pub,
    clippy::duplicate_mod,
    reason = "each module is also a program of its own"
)]
mod programs {
    use super::{Bundle, Linked};

    include!(concat!(env!("OUT_DIR"), "/bundles.rs"));
}
