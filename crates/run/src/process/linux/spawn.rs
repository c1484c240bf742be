//! Starts one run of a program inside its restrictions.

use std::ffi::{CString, OsStr, OsString};
use std::fs::File;
use std::io;
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use rustix::process::{self, DumpableBehavior, Pid, Resource, Rlimit, Signal};
use rustix::thread::{CapabilitySet, CapabilitySets};

use super::filesystem::Grants;
use super::protocol::{Request, Setup};
use super::sys::SpawnError;
use super::{pipe, sys, syscalls};
use crate::process::{Invocation, Limits, Serving};

const MB: u64 = 1 << 20;
/// Address space beyond the memory limit. It is generous so that a large allocation succeeds, is filled, and shows
/// as memory used rather than as a crash.
const SPARE_ADDRESS_SPACE: u64 = 8192 * MB;
/// Stack beyond the memory limit, so that endless recursion meets the memory limit first.
const SPARE_STACK: u64 = 8 * MB;
const MAX_OPEN_FILES: u64 = 256;
/// Where a server finds its requests. Its replies go to the next number.
const CONTROL_FILE: i32 = 198;
const BUSY: io::ErrorKind = io::ErrorKind::ExecutableFileBusy;
const BUSY_RETRIES: u32 = 100;

/// A program that is ready to be run.
pub(super) struct Executable {
    spawner: sys::Spawner,
    command: Vec<CString>,
    environment: Vec<CString>,
    /// `None` if the program is not contained.
    grants: Option<Grants>,
    may_fork: bool,
    reserves_address_space: bool,
    serving: Option<Serving>,
}

impl Executable {
    /// Makes the calling process fit to be the program's parent. This cannot be undone.
    pub(super) fn prepare(setup: &Setup) -> Result<Self> {
        let variables = setup
            .variables
            .iter()
            .map(|(name, value)| [name.as_ref(), &**value].join(OsStr::new("=")));
        let scratch = Path::new(&setup.scratch);
        let program = Self {
            spawner: sys::Spawner::new()?,
            command: c_strings(&setup.command)?,
            environment: c_strings(&variables.collect::<Vec<_>>())?,
            grants: setup
                .contained
                .then(|| Grants::open(&setup.readable, scratch))
                .transpose()?,
            may_fork: setup.may_fork,
            reserves_address_space: setup.reserves_address_space,
            serving: setup.serving,
        };
        std::env::set_current_dir(scratch)?;
        if setup.contained {
            give_up_privileges().context("cannot contain it")?;
        }
        Ok(program)
    }

    /// Starts the program as the leader of a new process group.
    pub(super) fn spawn(
        &mut self,
        request: &Request,
        stderr: BorrowedFd<'_>,
    ) -> Result<Pid, SpawnError> {
        let Invocation {
            arguments,
            variables,
        } = &request.invocation;
        let arguments = [self.command.clone(), c_strings(arguments)?].concat();
        let variables: Vec<OsString> = variables
            .iter()
            .map(|(name, value)| format!("{name}={value}").into())
            .collect();
        let environment = [self.environment.clone(), c_strings(&variables)?].concat();
        let streams = Streams::open(request, stderr).map_err(SpawnError::Fault)?;
        let standard = streams.standard.each_ref().map(File::as_fd);
        let control: Vec<_> = streams.control.iter().map(File::as_fd).collect();
        let prepare = || {
            process::setpgid(None, None)?;
            process::set_parent_process_death_signal(Some(Signal::KILL))?;
            sys::redirect(0, &standard)?;
            if let Some(grants) = &self.grants {
                grants.enforce()?;
                syscalls::restrict_program(self.may_fork || self.serving.is_some())?;
                self.serving.map_or(Ok(()), syscalls::restrict_server)?;
            }
            sys::redirect(CONTROL_FILE, &control)?;
            Ok(set_limits(&request.limits, self.reserves_address_space)?)
        };
        // A new executable is busy while a process that the tool is starting still shares the handle that wrote it.
        for _ in 0..BUSY_RETRIES {
            match self.spawner.spawn(&arguments, &environment, &prepare) {
                Err(SpawnError::Fault(error)) if error.kind() == BUSY => {
                    std::thread::sleep(Duration::from_millis(2))
                }
                result => return result,
            }
        }
        Err(SpawnError::Fault(BUSY.into()))
    }
}

/// The files that a program starts with.
struct Streams {
    standard: [File; 3],
    /// A server's requests and replies.
    control: Vec<File>,
}

impl Streams {
    fn open(request: &Request, stderr: BorrowedFd<'_>) -> io::Result<Self> {
        let (stdin, stdout) = match &request.pipes {
            Some([input, output]) => (pipe::open_to_read(input)?, pipe::open_to_write(output)?),
            // Opening the files anew gives each run its own offsets and flags.
            None => (
                File::open("/proc/self/fd/0")?,
                File::create("/proc/self/fd/1")?,
            ),
        };
        let Some(control) = &request.control else {
            return Ok(Self {
                standard: [stdin, stdout, stderr.try_clone_to_owned()?.into()],
                control: Vec::new(),
            });
        };
        Ok(Self {
            standard: [stdin, stdout, pipe::open_to_write(&control.errors)?],
            control: vec![
                pipe::open_to_read(&control.requests)?,
                pipe::open_to_write(&control.replies)?,
            ],
        })
    }
}

fn c_strings(texts: &[OsString]) -> Result<Vec<CString>> {
    let convert = |text: &OsString| {
        CString::new(text.as_bytes()).with_context(|| format!("{text:?} holds a NUL byte"))
    };
    texts.iter().map(convert).collect()
}

fn give_up_privileges() -> Result<()> {
    sys::close_inherited_files_on_exec()?;
    let none = CapabilitySet::empty();
    rustix::thread::set_capabilities(
        None,
        CapabilitySets {
            effective: none,
            permitted: none,
            inheritable: none,
        },
    )?;
    // Without this, root would get its capabilities back with the next program it executes.
    rustix::thread::set_no_new_privs(true)?;
    process::set_dumpable_behavior(DumpableBehavior::NotDumpable)?;
    syscalls::restrict_supervisor()
}

/// Sets the kernel's limits. Those on time and memory are backstops: the supervisor's own checks come first.
fn set_limits(limits: &Limits, reserves_address_space: bool) -> io::Result<()> {
    match limits.stack {
        Some(stack) => cap(Resource::Stack, stack)?,
        None => widen_stack(limits.memory.saturating_add(SPARE_STACK))?,
    }
    cap(
        Resource::Cpu,
        limits.cpu.as_secs().saturating_add(2).min(u32::MAX.into()),
    )?;
    // One byte more tells a program that passed the limit from one that reached it.
    cap(
        Resource::Fsize,
        limits.output.saturating_add(1).min(i64::MAX.unsigned_abs()),
    )?;
    cap(Resource::Nofile, MAX_OPEN_FILES)?;
    // Unlike 0, a limit of 1 also keeps the kernel from handing the dump to a crash reporter.
    cap(Resource::Core, 1)?;
    if !reserves_address_space {
        cap(
            Resource::As,
            limits
                .memory
                .saturating_mul(2)
                .saturating_add(SPARE_ADDRESS_SPACE),
        )?;
    }
    Ok(())
}

/// Solutions often raise their own stack limit, so the ceiling stays where it is.
fn widen_stack(size: u64) -> io::Result<()> {
    let maximum = process::getrlimit(Resource::Stack).maximum;
    let current = Some(size.min(maximum.unwrap_or(u64::MAX)));
    Ok(process::setrlimit(
        Resource::Stack,
        Rlimit { current, maximum },
    )?)
}

fn cap(resource: Resource, value: u64) -> io::Result<()> {
    let value = Some(value.min(process::getrlimit(resource).maximum.unwrap_or(u64::MAX)));
    Ok(process::setrlimit(
        resource,
        Rlimit {
            current: value,
            maximum: value,
        },
    )?)
}
