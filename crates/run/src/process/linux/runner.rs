//! The tool's handle on a supervisor.

use std::fs::File;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::Pid;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::protocol::{Channel, Order, Reply, Report, Request, SUPERVISOR_FLAG, Setup, Streams};
use super::{containment_available, elf, procfs, shortage};
use crate::process::machine::{self, blame};
use crate::process::scratch::Scratch;
use crate::process::{Ending, Invocation, Launch, Limits, Run, interrupts};

/// How long an interrupt may go unnoticed while a program runs.
pub(super) const INTERRUPT_DELAY: Duration = Duration::from_millis(50);

/// One program, run many times, one run at a time. Dropping it leaves no process and no file behind.
pub struct Runner {
    launch: Launch,
    program: PathBuf,
    supervisor: Child,
    channel: Channel,
    input: File,
    output: File,
    /// The program's working folder, the only place it can write.
    pub scratch: Scratch,
}

impl Runner {
    pub fn start(launch: &Launch) -> Result<Self> {
        let program = launch.program()?.to_owned();
        if launch.contained {
            containment_available()?;
        }
        let scratch = Scratch::new()?;
        let setup = Setup {
            launch: launch.clone(),
            scratch: scratch.as_os_str().into(),
        };
        let input = File::from(memfd_create("stdin", MemfdFlags::CLOEXEC)?);
        let output = File::from(memfd_create("stdout", MemfdFlags::CLOEXEC)?);
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(INTERRUPT_DELAY))?;
        // This path finds the running binary even after an upgrade has replaced it.
        let supervisor = Command::new("/proc/self/exe")
            .arg0("casewright")
            .arg(SUPERVISOR_FLAG)
            .stdin(input.try_clone()?)
            .stdout(output.try_clone()?)
            .stderr(OwnedFd::from(theirs))
            .spawn()
            .map_err(blame)
            .context("cannot start the process that supervises programs")?;
        let mut runner = Self {
            launch: launch.clone(),
            program,
            supervisor,
            channel: Channel::new(ours),
            input,
            output,
            scratch,
        };
        runner.send(&setup)?;
        runner.receive::<()>()?;
        Ok(runner)
    }

    /// Runs the program once.
    pub fn run(&mut self, invocation: &Invocation, stdin: &[u8], limits: &Limits) -> Result<Run> {
        self.put_input(stdin)?;
        self.begin(invocation, *limits, Streams::Files)?;
        self.finish(limits)
    }

    pub(super) fn put_input(&mut self, stdin: &[u8]) -> Result<()> {
        let written = self.input.write_all_at(stdin, 0).map_err(blame);
        written.context("cannot hold the program's input in memory")
    }

    pub(super) fn cut_input(&mut self, length: usize) -> Result<()> {
        Ok(self.input.set_len(length as u64)?)
    }

    /// The output up to its limit, and whether there was more. It is left empty for the next run.
    pub(super) fn take_output(&mut self, limits: &Limits) -> Result<(Vec<u8>, bool)> {
        let length = self.output.metadata()?.len();
        let mut stdout = vec![0; usize::try_from(length.min(limits.output))?];
        self.output.read_exact_at(&mut stdout, 0)?;
        self.output.set_len(0)?;
        Ok((stdout, length > limits.output))
    }

    /// Starts a run, and does not wait for it.
    pub(super) fn begin(
        &mut self,
        invocation: &Invocation,
        limits: Limits,
        streams: Streams,
    ) -> Result<()> {
        if let Some(fault) = shortage::before(&self.launch, &limits) {
            return Err(fault.raise());
        }
        self.launch.trace(invocation);
        self.send(&Order::Run(Request {
            invocation: invocation.clone(),
            limits,
            streams,
        }))
    }

    /// Kills the run that has begun. It still has to be finished.
    pub(super) fn stop(&mut self) -> Result<()> {
        self.send(&Order::Stop)
    }

    /// Whether the program has started, has not ended, and has nothing to do.
    pub(super) fn is_waiting(&self) -> bool {
        let programs = self.programs();
        !programs.is_empty() && programs.into_iter().all(procfs::is_asleep)
    }

    /// The process of the run that has begun, and any that it has left behind.
    pub(super) fn programs(&self) -> Vec<Pid> {
        let folder = procfs::folder_of(Pid::from_child(&self.supervisor));
        procfs::children_of(&folder).collect()
    }

    /// Waits for the end of the run that has begun.
    pub(super) fn finish(&mut self, limits: &Limits) -> Result<Run> {
        let report = self.receive();
        self.cut_input(0)?;
        let (stdout, _) = self.take_output(limits)?;
        let report: Report = report?;
        let mut exit = report.exit;

        // The kernel reports static arrays too large to load as a segmentation fault.
        if exit == Ending::Signalled(libc::SIGSEGV)
            && elf::loaded_size(&self.program) > Some(limits.memory)
        {
            exit = Ending::OverMemory;
        }
        let run = Run::conclude(exit, report.usage, limits, stdout, report.stderr);
        if let Some(fault) = shortage::after(&self.launch, limits, &run, &report.usage) {
            return Err(fault.raise());
        }
        machine::examine(&run, limits, &self.scratch)?;
        Ok(run)
    }

    fn send(&mut self, message: &impl Serialize) -> Result<()> {
        interrupts::check()?;
        let sent = self.channel.send(message);
        self.unless_lost(sent)
    }

    fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        let received = self.channel.receive();
        match self.unless_lost(received)? {
            Reply::Done(value) => Ok(value),
            Reply::Failed(reason) => bail!("cannot run {}: {reason}", self.program.display()),
            Reply::Refused(number) => {
                let error = blame(std::io::Error::from_raw_os_error(number));
                Err(error.context(format!("cannot run {}", self.program.display())))
            }
        }
    }

    fn unless_lost<T>(&mut self, result: Result<T>) -> Result<T> {
        if result.is_err() {
            self.dismiss();
            interrupts::check()?;
        }
        let program = self.program.display();
        result.with_context(|| format!("lost the process that supervises {program}"))
    }

    /// Returns once the supervisor, and so everything it started, is gone.
    fn dismiss(&mut self) {
        self.channel.close();
        let _ = self.supervisor.wait();
    }
}

/// Readable once the run that has begun is over.
impl AsFd for Runner {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.channel.as_fd()
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.dismiss();
    }
}
