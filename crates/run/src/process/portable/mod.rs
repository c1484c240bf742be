//! Runs programs under limits but uncontained: on macOS, Windows, and Linux on other processors.
//!
//! It is compiled on every system for its tests, so that they run wherever the others do.

mod child;
mod interact;
mod runner;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;
#[cfg(all(test, unix))]
mod tests;

use std::io;
use std::path::Path;

use anyhow::Result;

use super::{
    Communication, Invocation, Launch, Limits, NoContainment, Party, Served, Wiring, files,
};

pub(crate) use interact::interact;
pub use runner::Runner;

/// Returns at once: this platform has no supervisors.
pub fn serve_if_supervisor() {}

/// Says why programs cannot be contained here.
pub fn containment_available() -> Result<(), NoContainment> {
    Err(NoContainment("Linux on x86-64 or AArch64"))
}

/// Nothing is contained here, so no path is more open than another.
pub(crate) fn is_readable_by_all(_: &Path) -> bool {
    false
}

pub(crate) fn communicate<'a>(
    _manager: Party<'a, Runner>,
    _input: &[u8],
    _processes: Vec<Party<'a, Runner>>,
    _: Wiring,
) -> Result<Communication> {
    anyhow::bail!("a communication task can be judged only under Linux on x86-64 or AArch64")
}

/// Swaps two existing folders.
pub fn exchange_folders(a: &Path, b: &Path) -> io::Result<()> {
    files::exchange_by_renaming(a, b)
}

/// This platform keeps no program alive between runs, so every one that starts is of no use.
pub(crate) struct Server {
    pub(crate) runner: Runner,
}

impl Server {
    pub(crate) fn start(launch: &Launch, _: &Invocation, _: &Limits) -> Result<Self> {
        Runner::start(launch).map(|runner| Self { runner })
    }

    pub(crate) fn clear(&mut self) -> Result<()> {
        self.runner.scratch.clear()
    }

    pub(crate) fn is_near(&self) -> bool {
        false
    }

    pub(crate) fn run(&mut self, _variant: u32, _: &[u8], _: &Limits) -> Result<Served> {
        Ok(Served::Lost)
    }
}
