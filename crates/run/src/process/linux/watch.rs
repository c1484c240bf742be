//! Follows one run from its start until nothing of it is left.

use std::fs::File;
use std::io::{self, PipeReader, Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use rustix::io::Errno;
use rustix::process::{self, Pid, PidfdFlags, Signal};

use super::procfs::{self, Files, MAX_TASKS, Processes};
use super::protocol::{Channel, Order, Report, Request, Streams};
use super::spawn::Executable;
use super::sys::{self, SpawnError};
use crate::process::Ending;
use crate::process::outcome::Usage;
use crate::process::stderr::Excerpt;

/// What any program is taken to use. The kernel's counts of pages are off by about as much.
const LEAST_MEMORY: u64 = 1 << 20;
/// The time between two looks at a running program.
const TICK: Duration = Duration::from_millis(5);
/// The same for a server, of which many may idle and whose runs are short.
const SERVER_TICK: Duration = Duration::from_millis(50);
/// What a pipe holds unread.
const PIPE_CAPACITY: u64 = 64 << 10;

/// Runs the program once. Whatever the result, every process of the run is gone when this returns.
pub(super) fn run(
    program: &mut Executable<'_>,
    scratch: &Path,
    request: &Request,
    tool: &mut Channel,
) -> Result<Report, SpawnError> {
    let launch = program.launch;
    let files_before =
        Files::count(scratch, request.limits.output, u64::MAX).context("cannot read its folder")?;
    let (stderr, stderr_writer) = io::pipe().map_err(SpawnError::Fault)?;
    rustix::io::ioctl_fionbio(&stderr, true).context("cannot read its errors")?;

    let started = Instant::now();
    let leader = program.spawn(request, stderr_writer.as_fd())?;
    let mut watch = Watch {
        leader,
        can_fork: launch.may_fork || launch.serving.is_some() || !launch.contained,
        request,
        scratch,
        files_before,
        started,
        last_look: started,
        busy: Duration::ZERO,
        stderr,
        stderr_length: 0,
        excerpt: Excerpt::default(),
        usage: Usage::default(),
        crowded: false,
    };
    let followed = watch.follow(tool);
    watch.usage.wall = watch.wall();
    let exit = watch.kill_all();
    followed?;
    Ok(watch.into_report(exit?)?)
}

struct Watch<'a> {
    leader: Pid,
    can_fork: bool,
    request: &'a Request,
    scratch: &'a Path,
    files_before: Files,
    started: Instant,
    last_look: Instant,
    /// How long it has been running or waiting for a processor.
    busy: Duration,
    stderr: PipeReader,
    stderr_length: u64,
    excerpt: Excerpt,
    usage: Usage,
    /// Whether the run had too many threads and processes.
    crowded: bool,
}

impl Watch<'_> {
    /// Returns when the program ends or must be stopped.
    fn follow(&mut self, tool: &mut Channel) -> Result<()> {
        let leader = process::pidfd_open(self.leader, PidfdFlags::empty())?;
        // Landlock knows this folder by its inode, which the kernel may replace unless it is held open.
        let _own_folder = File::open(procfs::folder_of(self.leader));
        let is_server = matches!(self.request.streams, Streams::Server(_));
        let tick = if is_server { SERVER_TICK } else { TICK };
        let mut next_look = self.started + tick;
        loop {
            if tool.has_buffered() {
                return obey(tool);
            }
            let files = [leader.as_fd(), tool.as_fd(), self.stderr.as_fd()];
            let timeout = next_look.saturating_duration_since(Instant::now());
            let [ended, ordered, wrote] = sys::await_readable(files, timeout)?;
            if ordered {
                return obey(tool);
            }
            if ended {
                return Ok(());
            }
            if wrote {
                self.read_stderr()?;
            }
            if Instant::now() >= next_look {
                self.look();
                if self.crowded || self.usage.breach(&self.request.limits).is_some() {
                    return Ok(());
                }
                next_look = Instant::now() + tick;
            }
        }
    }

    fn look(&mut self) {
        let processes = Processes::count(self.leader, self.can_fork);
        self.crowded = processes.tasks > MAX_TASKS;
        // A crowd counts its shared pages many times over, which would hide the real reason for stopping it.
        if !self.crowded {
            self.usage.peak_memory = self.usage.peak_memory.max(processes.memory);
        }
        self.usage.cpu = processes.cpu;
        let since = std::mem::replace(&mut self.last_look, Instant::now());
        if processes.busy {
            self.busy += self.last_look - since;
        }
        self.usage.wall = self.wall();
        self.usage.wrote_too_much = self.wrote_too_much() || self.floods_pipe();
    }

    /// Time spent waiting for a processor is the machine's doing, not the program's.
    fn wall(&self) -> Duration {
        let waiting = self.busy.saturating_sub(self.usage.cpu);
        self.started.elapsed().saturating_sub(waiting)
    }

    /// A pipe has no size to look at, so this goes by the kernel's count of all writes.
    fn floods_pipe(&self) -> bool {
        let allowed = self.request.limits.output + self.stderr_length + PIPE_CAPACITY;
        let is_piped = matches!(self.request.streams, Streams::Pipes(_));
        let is_limited = is_piped && !self.request.invocation.drops_output;
        is_limited && procfs::bytes_written(self.leader).is_some_and(|bytes| bytes > allowed)
    }

    fn wrote_too_much(&self) -> bool {
        let limit = self.request.limits.output;
        self.files_before.is_outgrown(self.scratch, limit)
            || rustix::fs::fstat(io::stdout())
                .is_ok_and(|stdout| stdout.st_size.unsigned_abs() > limit)
    }

    /// Reads from the pipe once, and says whether it held anything.
    fn read_stderr(&mut self) -> io::Result<bool> {
        let mut buffer = [0; 16 * 1024];
        match self.stderr.read(&mut buffer) {
            Ok(length) => {
                self.stderr_length += length as u64;
                self.excerpt.write_all(&buffer[..length])?;
                Ok(length > 0)
            }
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Kills and collects every process of the run, and returns how the first one ended.
    fn kill_all(&mut self) -> Result<Ending> {
        // The leader is not collected yet, so its number cannot have passed to another group.
        let _ = process::kill_process_group(self.leader, Signal::KILL);
        let mut exit = None;
        let mut cpu = Duration::ZERO;
        while let Some(child) = reap_by_force()? {
            cpu += child.cpu;
            self.usage.touched_memory += child.touched_memory;
            // A child starts with its parent's peak, which is mostly pages of the tool's large file.
            // A figure no higher than that says nothing, and the looks during the run have to do.
            let peak = match procfs::has_itself_reached(child.peak_memory, LEAST_MEMORY) {
                true => LEAST_MEMORY,
                false => child.peak_memory,
            };
            self.usage.peak_memory = self.usage.peak_memory.max(peak);
            if child.pid == self.leader {
                exit = Some(child.status.into());
            }
        }
        self.usage.cpu = self.usage.cpu.max(cpu);
        exit.context("its exit status was lost")
    }

    fn into_report(mut self, exit: Ending) -> Result<Report> {
        while self.read_stderr()? {}
        if self.crowded {
            let note = format!("stopped for having more than {MAX_TASKS} threads and processes");
            writeln!(self.excerpt, "\n{note}")?;
        }
        self.usage.wrote_too_much |=
            exit == Ending::Signalled(libc::SIGXFSZ) || self.wrote_too_much();
        Ok(Report {
            exit,
            usage: self.usage,
            stderr: self.excerpt.into_bytes(),
        })
    }
}

/// The only order during a run is to stop it. The tool may also have gone.
fn obey(tool: &mut Channel) -> Result<()> {
    match tool.receive() {
        Ok(Order::Stop) => Ok(()),
        _ => bail!("the run was abandoned"),
    }
}

/// Collects a child, killing those that still run. `None` means that no child is left.
fn reap_by_force() -> io::Result<Option<sys::Exited>> {
    match sys::reap(false) {
        Err(error) if Errno::from_io_error(&error) == Some(Errno::CHILD) => Ok(None),
        Ok(None) => {
            // An uncontained process can leave its group, but it becomes the supervisor's child once its parent is gone.
            for child in procfs::children() {
                let _ = process::kill_process(child, Signal::KILL);
            }
            sys::reap(true)
        }
        result => result,
    }
}
