//! Tells a fault of the machine from a fault of a program.
//!
//! A program that finds no room on the disk, no memory or no free process fails like any wrong one, or even exits
//! with 0 after writing half of its output. So the machine is examined after each run. A program can print any
//! message, which is why a message only says where to look.

use std::io::{self, ErrorKind};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::thread;

use parking_lot::RwLock;

use super::scratch::Scratch;
use super::{Ending, Limits, Run, interrupts};

/// How C, Python and Java report that a thread or a process could not be started.
const PROCESS_SHORTAGES: [&str; 6] = [
    "Resource temporarily unavailable",
    "EAGAIN",
    "can't start new thread",
    "unable to create native thread",
    "annot fork",
    "Error occurred during initialization of VM",
];
/// More threads than a virtual machine or a compiler starts.
const SPARE_THREADS: usize = 64;

static FAULT: OnceLock<MachineFault> = OnceLock::new();

/// What the machine lacks.
#[derive(Clone, Debug, thiserror::Error)]
pub enum MachineFault {
    #[error("the disk that holds {} is full; free some space, or choose another folder with TMPDIR", .0.display())]
    FullDisk(PathBuf),
    #[error(
        "this machine has run out of memory, or cannot give a program as much as its limit allows"
    )]
    NoMemory,
    #[error("this machine cannot start any more processes or threads")]
    NoProcesses,
    #[error("`ulimit -{0}` allows a program less than it is entitled to; raise that limit")]
    LowLimit(char),
}

impl MachineFault {
    /// Stops all work as Ctrl-C does, since any other run may have suffered too.
    pub fn raise(self) -> anyhow::Error {
        let first = FAULT.get_or_init(|| self);
        interrupts::stop();
        first.clone().into()
    }

    /// The fault that has stopped the work, if one has.
    pub fn raised() -> Option<&'static Self> {
        FAULT.get()
    }

    /// The fault that is behind one of the causes of `error`.
    pub fn behind_any_cause(error: &anyhow::Error) -> Option<Self> {
        error
            .chain()
            .find_map(|it| Self::behind(it.downcast_ref()?))
    }

    /// What a failed system call says of the machine. A full disk is taken to be that of the scratch folders.
    pub(super) fn behind(error: &io::Error) -> Option<Self> {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Some(Self::full_scratch()),
            ErrorKind::OutOfMemory => Some(Self::NoMemory),
            ErrorKind::WouldBlock => Some(Self::NoProcesses),
            ErrorKind::FileTooLarge => Some(Self::LowLimit('f')),
            _ => None,
        }
    }

    pub(crate) fn full_scratch() -> Self {
        Self::FullDisk(std::env::temp_dir())
    }
}

/// The error of a system call that prepares a run. It is raised if it is the machine's fault.
pub(crate) fn blame(error: io::Error) -> anyhow::Error {
    MachineFault::behind(&error).map_or_else(|| error.into(), MachineFault::raise)
}

/// Fails if the machine may have decided how a run has ended.
pub(super) fn examine(run: &Run, limits: &Limits, scratch: &Scratch) -> anyhow::Result<()> {
    if run.ending != Ending::OverOutput {
        scratch.ensure_room()?;
    }
    if run.says_any(&PROCESS_SHORTAGES) && !can_start_threads() {
        return Err(MachineFault::NoProcesses.raise());
    }
    if run.may_lack_memory(limits) && !super::allocator::can_reserve(limits.memory) {
        return Err(MachineFault::NoMemory.raise());
    }
    // Another run may have met the fault, and cleared up before this one looked.
    Ok(interrupts::check()?)
}

fn can_start_threads() -> bool {
    let gate = RwLock::new(());
    thread::scope(|scope| {
        let _closed = gate.write();
        (0..SPARE_THREADS).all(|_| {
            let builder = thread::Builder::new().stack_size(64 << 10);
            builder.spawn_scoped(scope, || drop(gate.read())).is_ok()
        })
    })
}
