//! Runs programs through a supervisor: a fresh copy of the tool that spawns, watches and kills them.
//!
//! A child inherits its parent's peak memory, so only a small parent can measure it. A separate process also
//! outlives a tool that is killed, and cleans up after it.

mod communicate;
mod elf;
mod filesystem;
mod interact;
mod pipe;
mod procfs;
mod protocol;
mod runner;
mod server;
mod shortage;
mod spawn;
mod supervisor;
mod sys;
mod syscalls;
mod watch;

use std::io;
use std::path::Path;

use rustix::fs::{CWD, RenameFlags, renameat_with};
use rustix::io::Errno;

use super::NoContainment;
use super::files::exchange_by_renaming;

pub(crate) use communicate::communicate;
pub(crate) use filesystem::is_readable_by_all;
pub(crate) use interact::interact;
pub use runner::Runner;
pub(crate) use server::Server;
pub use supervisor::serve_if_supervisor;

/// Succeeds if this system can contain programs, and otherwise says what it lacks.
pub fn containment_available() -> Result<(), NoContainment> {
    let missing = if !filesystem::supported() {
        "Landlock (Linux 5.13 or later, with `landlock` among the enabled security modules)"
    } else if !sys::seccomp_supported() {
        "seccomp filters (CONFIG_SECCOMP_FILTER)"
    } else if !procfs::supported() {
        "a mounted /proc that lists child processes (CONFIG_PROC_CHILDREN)"
    } else {
        return Ok(());
    };
    Err(NoContainment(missing))
}

/// Swaps two existing folders, in one step where the file system can.
pub fn exchange_folders(a: &Path, b: &Path) -> io::Result<()> {
    match renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE) {
        Err(Errno::INVAL | Errno::NOSYS | Errno::OPNOTSUPP) => exchange_by_renaming(a, b),
        result => Ok(result?),
    }
}
