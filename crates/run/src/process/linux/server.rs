//! A program that stays alive between runs, and makes each of them itself: in a process of its own,
//! or in a warm virtual machine.
//!
//! To its supervisor this is one long run, contained like any other. The tool talks to it directly,
//! over two pipes. A request is the variant to run and the milliseconds that it may take. The reply
//! is the exit code, the microseconds and the peak kilobytes. All are 32-bit and little-endian.
//! The program can forge a reply, so nothing but "this input is of no interest" may rest on one.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::fd::AsFd;
use std::path::Path;
use std::time::{Duration, Instant, UNIX_EPOCH};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{CWD, Mode};
use rustix::thread::{CpuSet, sched_getcpu, sched_setaffinity};

use super::protocol::Request;
use super::runner::{INTERRUPT_DELAY, Runner};
use crate::process::scratch::Scratch;
use crate::process::{Ending, Invocation, Launch, Limits, Run, interrupts};

/// Its own life has no limit worth the name.
const LIFETIME: Duration = Duration::from_secs(1 << 24);
/// What it may hold beside the run at hand.
const OWN_MEMORY: u64 = 64 << 20;
/// How many times its processor time a run may take by the clock, and what starting may add.
const PATIENCE: u32 = 10;
const START_UP: Duration = Duration::from_secs(3);

pub struct Server {
    runner: Runner,
    requests: File,
    replies: File,
    has_replied: bool,
    /// Of the last run. Writing over that input spares the kernel a new page for each.
    input_length: usize,
    /// The one core that it may run on.
    core: Option<usize>,
    _pipes: Scratch,
}

impl Server {
    /// The limits on memory and output hold for all its runs.
    pub fn start(launch: &Launch, invocation: &Invocation, limits: &Limits) -> Result<Self> {
        let (mut runner, pipes) = (Runner::start(launch)?, Scratch::new()?);
        let paths = ["requests", "replies"].map(|name| pipes.path().join(name));
        let create = |path: &Path| {
            rustix::fs::mkfifoat(CWD, path, Mode::RUSR | Mode::WUSR)?;
            // With both ends in hand, opening never waits and writing never fails.
            File::options().read(true).write(true).open(path)
        };
        let (requests, replies) = (create(&paths[0])?, create(&paths[1])?);
        runner.begin(Request {
            invocation: invocation.clone(),
            limits: Limits {
                cpu: LIFETIME,
                wall: LIFETIME,
                memory: limits.memory + OWN_MEMORY,
                ..*limits
            },
            pipes: None,
            control: Some(paths.map(Into::into)),
        })?;
        Ok(Self {
            runner,
            requests,
            replies,
            has_replied: false,
            input_length: 0,
            core: None,
            _pipes: pipes,
        })
    }

    /// It owns the working folder.
    pub fn runner(&self) -> &Runner {
        &self.runner
    }

    /// Empties the working folder. Listing it is slow, so an empty one is dated to a time that any
    /// new entry would change.
    pub fn clear(&mut self) -> Result<()> {
        if fs::metadata(self.runner.scratch())?.modified()? != UNIX_EPOCH {
            self.runner.clear()?;
            // It is only slower where this is refused.
            let _ = File::open(self.runner.scratch())?.set_modified(UNIX_EPOCH);
        }
        Ok(())
    }

    /// Whether it is on the core of the calling thread.
    pub fn is_near(&self) -> bool {
        self.core == Some(sched_getcpu())
    }

    /// The caller sleeps during a run, and waking another core costs more than a short run does.
    fn bring_near(&mut self) {
        let (core, mut cores) = (sched_getcpu(), CpuSet::new());
        if self.has_replied && self.core != Some(core) && core < CpuSet::MAX_CPU {
            cores.set(core);
            for program in self.runner.programs() {
                // It is only slower where this is refused.
                let _ = sched_setaffinity(Some(program), &cores);
            }
            self.core = Some(core);
        }
    }

    /// A run with no standard error. `None` if the server is of no more use, as when it hangs.
    pub fn run(&mut self, variant: u32, stdin: &[u8], limits: &Limits) -> Result<Option<Run>> {
        self.bring_near();
        self.runner.put_input(stdin)?;
        if std::mem::replace(&mut self.input_length, stdin.len()) > stdin.len() {
            self.runner.cut_input(stdin.len())?;
        }
        let milliseconds = u32::try_from(limits.cpu.as_millis())?.max(1);
        (self.requests).write_all([variant, milliseconds].map(u32::to_le_bytes).as_flattened())?;
        let start_up = START_UP * u32::from(!self.has_replied);
        let Some([code, microseconds, kilobytes]) = self.reply(PATIENCE * limits.cpu + start_up)?
        else {
            return Ok(None);
        };
        self.has_replied = true;
        let (cpu, peak_memory) = (
            Duration::from_micros(microseconds.into()),
            u64::from(kilobytes) << 10,
        );
        // Runs that share their memory share its peak too.
        if peak_memory > limits.memory {
            return Ok(None);
        }
        let ending = match code.cast_signed() {
            code if code == -libc::SIGPROF || cpu > limits.cpu => Ending::OverCpu,
            code @ 0.. => Ending::Exited(code),
            code => Ending::Signalled(code.saturating_neg()),
        };
        Ok(Some(Run {
            ending,
            cpu,
            peak_memory,
            stdout: self.runner.take_output(limits)?,
            stderr: Vec::new(),
        }))
    }

    fn reply(&mut self, patience: Duration) -> Result<Option<[u32; 3]>> {
        let (start, timeout) = (Instant::now(), Timespec::try_from(INTERRUPT_DELAY)?);
        while start.elapsed() < patience {
            let mut events = [self.replies.as_fd(), self.runner.as_fd()]
                .map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
            rustix::io::retry_on_intr(|| poll(&mut events, Some(&timeout)))?;
            match events.map(|event| !event.revents().is_empty()) {
                [_, true] => break,
                [true, _] => {
                    let mut words = [[0; 4]; 3];
                    let length = self.replies.read(words.as_flattened_mut())?;
                    return Ok(
                        (length == size_of_val(&words)).then(|| words.map(u32::from_le_bytes))
                    );
                }
                _ => interrupts::check()?,
            }
        }
        Ok(None)
    }
}
