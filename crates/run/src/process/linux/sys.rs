//! Safe wrappers for the few system calls that no dependency wraps.

#![allow(unsafe_code)]

use std::convert::Infallible;
use std::ffi::{CString, c_char, c_int, c_uint, c_void};
use std::fs::File;
use std::os::fd::{AsRawFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::time::Duration;
use std::{io, mem, ptr};

use anyhow::{Context, Result, bail};
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::Pid;

const CHILD_STACK_BYTES: usize = 256 * 1024;

/// The right to start children that share this process's memory until they execute a program.
///
/// That spares `fork`'s copy of the page tables. Unlike `posix_spawn`, it lets the child restrict itself first.
pub(super) struct Spawner {
    /// `u128` gives the alignment that a stack needs.
    stack: Box<[mem::MaybeUninit<u128>]>,
}

/// What a child is to do, and where it leaves the reason if it cannot.
struct ChildSetup<'a> {
    prepare: &'a dyn Fn() -> Result<()>,
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    failure: Option<SpawnError>,
}

/// Why a child has not started. A refusal of the system's own may pass, or be the machine's fault.
pub(super) type SpawnError = crate::Error<io::Error>;
pub(super) type Started<T> = Result<T, SpawnError>;

impl Spawner {
    /// Fails unless this process has a single thread. The caller must start no other afterwards.
    pub(super) fn new() -> Result<Self> {
        let threads = std::fs::read_dir("/proc/self/task").context("cannot read /proc")?;
        if threads.count() != 1 {
            bail!("a supervisor must start before any thread does");
        }
        Ok(Self {
            stack: Box::new_uninit_slice(CHILD_STACK_BYTES / size_of::<u128>()),
        })
    }

    /// Starts a child that calls `prepare` and then executes `arguments[0]`.
    pub(super) fn spawn(
        &mut self,
        arguments: &[CString],
        environment: &[CString],
        prepare: &dyn Fn() -> Result<()>,
    ) -> Started<Pid> {
        let pointers = |strings: &[CString]| {
            let starts = strings.iter().map(|text| text.as_ptr());
            starts.chain([ptr::null()]).collect()
        };
        let mut setup = ChildSetup {
            prepare,
            arguments: pointers(arguments),
            environment: pointers(environment),
            failure: None,
        };
        let stack_top = self.stack.as_mut_ptr_range().end.cast();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: CLONE_VFORK suspends this thread until the child executes or exits, and there is no other thread.
        // The child is therefore alone with `setup`, the allocator and the rest of memory, on a stack of its own.
        let pid = unsafe { libc::clone(run_child, stack_top, flags, (&raw mut setup).cast()) };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(refusal)?;
        match setup.failure {
            None => Ok(pid),
            Some(failure) => {
                reap(true).map_err(SpawnError::Fault)?;
                Err(failure)
            }
        }
    }
}

impl ChildSetup<'_> {
    fn execute(&self) -> Started<Infallible> {
        (self.prepare)()?;
        block_signals(&[]);
        let program = self.arguments[0];
        // SAFETY: both lists end in a null pointer, and the suspended parent keeps their strings alive.
        unsafe { libc::execve(program, self.arguments.as_ptr(), self.environment.as_ptr()) };
        Err(refusal())
    }
}

fn refusal() -> SpawnError {
    SpawnError::Fault(io::Error::last_os_error())
}

extern "C" fn run_child(setup: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its own `ChildSetup`, and does not touch it while this child runs.
    let setup = unsafe { &mut *setup.cast::<ChildSetup<'_>>() };
    setup.failure = setup.execute().err();
    libc::EXIT_FAILURE
}

/// A child that has ended. The figures cover the children it waited for.
pub(super) struct Exited {
    pub(super) pid: Pid,
    pub(super) status: ExitStatus,
    pub(super) cpu: Duration,
    pub(super) peak_memory: u64,
    /// The bytes of the pages that it has faulted in.
    pub(super) touched_memory: u64,
}

/// Collects any one child that has ended. With no children at all, this fails with `ECHILD`.
pub(super) fn reap(wait: bool) -> io::Result<Option<Exited>> {
    let mut status = 0;
    // SAFETY: `rusage` holds only integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { mem::zeroed() };
    let flags = libc::__WALL | if wait { 0 } else { libc::WNOHANG };
    // SAFETY: both pointers are to live local variables.
    let pid = unsafe { libc::wait4(-1, &raw mut status, flags, &raw mut usage) };
    if pid < 0 {
        return Err(io::Error::last_os_error());
    }
    let duration = |time: libc::timeval| {
        Duration::from_micros((time.tv_sec * 1_000_000 + time.tv_usec).unsigned_abs())
    };
    Ok(Pid::from_raw(pid).map(|pid| Exited {
        pid,
        status: ExitStatus::from_raw(status),
        cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
        peak_memory: usage.ru_maxrss.unsigned_abs() * 1024,
        touched_memory: usage.ru_minflt.unsigned_abs() * page_size(),
    }))
}

/// Gives every signal its default action, since an ignored one would stay ignored in the programs.
pub(super) fn reset_signal_actions() {
    for signal in 1..=libc::SIGRTMAX() {
        // SAFETY: the default action runs no code of ours. Signals that cannot be changed are refused harmlessly.
        unsafe { libc::signal(signal, libc::SIG_DFL) };
    }
}

/// Blocks these signals and no others.
pub(super) fn block_signals(signals: &[c_int]) {
    // SAFETY: `set` is a live local variable, which `sigemptyset` initialises before the other calls read it.
    unsafe {
        let mut set = mem::zeroed();
        libc::sigemptyset(&raw mut set);
        for &signal in signals {
            libc::sigaddset(&raw mut set, signal);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &raw const set, ptr::null_mut());
    }
}

/// Gives these files the numbers from `first` on, in a child that is about to execute a program.
pub(super) fn redirect(first: c_int, files: &[File]) -> io::Result<()> {
    for (number, file) in (first..).zip(files) {
        // SAFETY: the child has its own table of files, and no owner of these numbers runs in it again.
        if unsafe { libc::dup2(file.as_raw_fd(), number) } < 0 {
            return Err(io::Error::last_os_error());
        }
    }
    Ok(())
}

/// Keeps programs from inheriting files that the user's shell left open.
pub(super) fn close_inherited_files_on_exec() -> io::Result<()> {
    let only_mark = libc::CLOSE_RANGE_CLOEXEC;
    // SAFETY: with this flag the call only marks descriptors, so none is closed under its owner.
    match unsafe { libc::syscall(libc::SYS_close_range, 3, c_uint::MAX, only_mark) } {
        0 => Ok(()),
        _ => Err(io::Error::last_os_error()),
    }
}

pub(super) fn page_size() -> u64 {
    system_constant(libc::_SC_PAGESIZE)
}

pub(super) fn clock_ticks_per_second() -> u64 {
    system_constant(libc::_SC_CLK_TCK)
}

/// rustix reads these from `/proc/self/auxv`, which is closed to a supervisor that is not root.
fn system_constant(name: c_int) -> u64 {
    // SAFETY: the call takes and returns plain integers.
    unsafe { libc::sysconf(name) }.unsigned_abs()
}

pub(super) fn seccomp_supported() -> bool {
    let query = libc::SECCOMP_GET_ACTION_AVAIL;
    let action = libc::SECCOMP_RET_ERRNO;
    // SAFETY: this query only reads `action`.
    unsafe { libc::syscall(libc::SYS_seccomp, query, 0, &raw const action) == 0 }
}

/// Waits until any of these can be read, and says which. The kernel looks at them in this order.
pub(super) fn await_readable<const N: usize>(
    files: [BorrowedFd<'_>; N],
    timeout: Duration,
) -> Result<[bool; N]> {
    let mut events = files.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
    let timeout = Timespec::try_from(timeout)?;
    rustix::io::retry_on_intr(|| poll(&mut events, Some(&timeout)))?;
    Ok(events.map(|event| !event.revents().is_empty()))
}
