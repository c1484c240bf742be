//! A server is a program that stays alive between runs and makes each of them itself, in a process of its own or in a
//! warm virtual machine. That spares a search the cost of starting the program for every input.
//!
//! To its supervisor a server is one long run, contained like any other. The tool talks to it directly, over two pipes,
//! and reads its standard error from a third. A request is the variant to run and the milliseconds that it may take.
//! The reply is the exit code, the microseconds and the peak kilobytes. All are 32-bit and little-endian.

use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::Result;
use rustix::fs::{CWD, Mode};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use super::procfs::{self, Files};
use super::protocol::Streams;
use super::runner::{INTERRUPT_DELAY, Runner};
use super::sys::await_readable;
use crate::process::machine::blame;
use crate::process::outcome::Usage;
use crate::process::scratch::Scratch;
use crate::process::stderr::Excerpt;
use crate::process::{Ending, Invocation, Launch, Limits, Run, Served, interrupts};

/// Its own life has no limit worth the name.
const LIFETIME: Duration = Duration::from_secs(1 << 24);
/// What it may hold beside the run at hand.
const OWN_MEMORY: u64 = 64 << 20;
/// How many times its processor time a run may take by the clock, and what starting may add.
const PATIENCE: u32 = 10;
const START_UP: Duration = Duration::from_secs(3);

pub(crate) struct Server {
    /// It owns the working folder.
    pub(crate) runner: Runner,
    requests: File,
    replies: File,
    errors: File,
    /// The working folder. While it is empty it is dated to the epoch, which is quicker to look at than a listing.
    folder: File,
    /// Whether the last run has found or left files there.
    has_files: bool,
    has_replied: bool,
    /// The length of the last input. Writing over that input spares the kernel a new page for each.
    input_length: usize,
    /// The one core that it may run on.
    core: Option<usize>,
    _pipes: Scratch,
}

impl Server {
    /// The limits on memory and output hold for all its runs.
    pub(crate) fn start(launch: &Launch, invocation: &Invocation, limits: &Limits) -> Result<Self> {
        let mut runner = Runner::start(launch)?;
        let pipes = Scratch::new()?;
        let paths = ["requests", "replies", "errors"].map(|name| pipes.join(name));
        let create = |path: &Path| {
            rustix::fs::mkfifoat(CWD, path, Mode::RUSR | Mode::WUSR)?;
            // With both ends in hand, opening never waits and writing never fails.
            File::options().read(true).write(true).open(path)
        };
        let requests = create(&paths[0]).map_err(blame)?;
        let replies = create(&paths[1]).map_err(blame)?;
        let errors = create(&paths[2]).map_err(blame)?;
        let lifelong = Limits {
            cpu: LIFETIME,
            wall: LIFETIME,
            memory: limits.memory + OWN_MEMORY,
            ..*limits
        };
        runner.begin(invocation, lifelong, Streams::Server(paths.map(Into::into)))?;
        Ok(Self {
            folder: File::open(&*runner.scratch)?,
            runner,
            requests,
            replies,
            errors,
            has_files: true,
            has_replied: false,
            input_length: 0,
            core: None,
            _pipes: pipes,
        })
    }

    /// Empties the working folder.
    pub(crate) fn clear(&mut self) -> Result<()> {
        if self.has_files {
            self.runner.scratch.clear()?;
            // It is only slower where this is refused.
            let _ = self.folder.set_modified(UNIX_EPOCH);
        }
        Ok(())
    }

    /// Whether it is on the core of the calling thread.
    pub(crate) fn is_near(&self) -> bool {
        self.core == Some(sched_getcpu())
    }

    /// The caller sleeps during a run, and waking another core costs more than a short run does.
    fn bring_near(&mut self) {
        let core = sched_getcpu();
        if self.has_replied && self.core != Some(core) && core < CpuSet::MAX_CPU {
            let mut cores = CpuSet::new();
            cores.set(core);
            for program in self.runner.programs() {
                // A fork that makes many runs has to come along.
                let folder = procfs::folder_of(program);
                for process in procfs::children_of(&folder).chain([program]) {
                    // It is only slower where this is refused.
                    let _ = sched_setaffinity(Some(process), &cores);
                }
            }
            self.core = Some(core);
        }
    }

    /// Makes one run, and holds it to the limits as an ordinary one is held.
    pub(crate) fn run(&mut self, variant: u32, stdin: &[u8], limits: &Limits) -> Result<Served> {
        self.bring_near();
        self.runner.put_input(stdin)?;
        if std::mem::replace(&mut self.input_length, stdin.len()) > stdin.len() {
            self.runner.cut_input(stdin.len())?;
        }
        let milliseconds = u32::try_from(limits.cpu.as_millis())?.max(1);
        let request = [variant, milliseconds].map(u32::to_le_bytes);
        self.requests.write_all(request.as_flattened())?;

        let start = Instant::now();
        let mut deadline = start + PATIENCE * limits.cpu;
        if !self.has_replied {
            deadline += START_UP;
        }
        let mut stderr = Excerpt::default();
        let Some((code, mut usage)) = self.reply(deadline, &mut stderr)? else {
            return Ok(Served::Lost);
        };
        self.has_replied = true;
        let exit = match code {
            // The filter of a server ends with this signal what it cannot treat as an ordinary run does.
            code if code == -libc::SIGSYS => return Ok(Served::Unfaithful),
            // Runs that share their memory share its peak too.
            _ if usage.peak_memory > limits.memory => return Ok(Served::Lost),
            code if code == -libc::SIGPROF => Ending::OverCpu,
            code @ 0.. => Ending::Exited(code),
            code => Ending::Signalled(code.saturating_neg()),
        };
        let (stdout, is_cut) = self.runner.take_output(limits)?;
        usage.wall = start.elapsed();
        usage.wrote_too_much = self.has_filled_folder(limits)? || is_cut;
        let run = Run::conclude(exit, usage, limits, stdout, stderr.into_bytes());
        Ok(Served::Run(run))
    }

    fn has_filled_folder(&mut self, limits: &Limits) -> Result<bool> {
        self.has_files = self.folder.metadata()?.modified()? != UNIX_EPOCH;
        if !self.has_files {
            return Ok(false);
        }
        self.runner.scratch.ensure_room()?;
        Ok(Files::default().is_outgrown(&self.runner.scratch, limits.output))
    }

    /// The exit code, or the negative of a signal. `None` if the server has ended, or has not replied by the deadline.
    fn reply(&mut self, deadline: Instant, stderr: &mut Excerpt) -> Result<Option<(i32, Usage)>> {
        while Instant::now() < deadline {
            // In this order, a reply never shows without the words before it.
            let files = [
                self.runner.as_fd(),
                self.replies.as_fd(),
                self.errors.as_fd(),
            ];
            let [has_ended, has_replied, has_written] = await_readable(files, INTERRUPT_DELAY)?;
            if has_ended {
                break;
            } else if has_written {
                let mut buffer = [0; 4096];
                let length = self.errors.read(&mut buffer)?;
                stderr.write_all(&buffer[..length])?;
            } else if has_replied {
                return self.read_reply();
            } else {
                interrupts::check()?;
            }
        }
        Ok(None)
    }

    fn read_reply(&mut self) -> Result<Option<(i32, Usage)>> {
        let mut words = [[0; 4]; 3];
        if self.replies.read(words.as_flattened_mut())? != size_of_val(&words) {
            return Ok(None);
        }
        let [code, microseconds, kilobytes] = words.map(u32::from_le_bytes);
        let usage = Usage {
            cpu: Duration::from_micros(microseconds.into()),
            peak_memory: u64::from(kilobytes) << 10,
            ..Usage::default()
        };
        Ok(Some((code.cast_signed(), usage)))
    }
}
