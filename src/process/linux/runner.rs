//! The tool's handle on a supervisor.

use std::ffi::OsString;
use std::fs::File;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use rustix::fs::{MemfdFlags, memfd_create};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::protocol::{Channel, Reply, Report, Request, SUPERVISOR_FLAG, Setup};
use super::{containment_available, elf};
use crate::process::scratch::Scratch;
use crate::process::{Ending, Launch, Limits, Run, interrupts};

/// How long an interrupt may go unnoticed while a program runs.
const INTERRUPT_DELAY: Duration = Duration::from_millis(50);

/// One program, run many times, one run at a time. Dropping it leaves no process and no file behind.
pub(crate) struct Runner {
    program: PathBuf,
    supervisor: Child,
    channel: Channel,
    input: File,
    output: File,
    scratch: Scratch,
}

impl Runner {
    pub(crate) fn start(launch: &Launch) -> Result<Self> {
        let program = launch.program()?.to_owned();
        if launch.contained {
            containment_available().map_err(|reason| anyhow!(reason))?;
        }
        let scratch = Scratch::new()?;
        let setup = Setup {
            command: launch.command.clone(),
            variables: launch.variables(scratch.path()),
            readable: launch
                .readable
                .iter()
                .chain([&program])
                .map(OsString::from)
                .collect(),
            scratch: scratch.path().into(),
            may_fork: launch.may_fork,
            reserves_address_space: launch.reserves_address_space,
            contained: launch.contained,
        };
        let input = File::from(memfd_create("stdin", MemfdFlags::CLOEXEC)?);
        let output = File::from(memfd_create("stdout", MemfdFlags::CLOEXEC)?);
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(INTERRUPT_DELAY))?;
        // This path finds the running binary even after an upgrade has replaced it.
        let supervisor = Command::new("/proc/self/exe")
            .arg0(env!("CARGO_PKG_NAME"))
            .arg(SUPERVISOR_FLAG)
            .stdin(input.try_clone()?)
            .stdout(output.try_clone()?)
            .stderr(OwnedFd::from(theirs))
            .spawn()
            .context("cannot start the process that supervises programs")?;
        let mut runner = Self {
            program,
            supervisor,
            channel: Channel::new(ours),
            input,
            output,
            scratch,
        };
        runner.ask::<()>(&setup)?;
        Ok(runner)
    }

    /// The program's working folder, the only place it can write.
    pub(crate) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Empties the working folder.
    pub(crate) fn clear(&mut self) -> Result<()> {
        self.scratch.clear()
    }

    /// Runs the program once, with `arguments` after the fixed ones.
    pub(crate) fn run(
        &mut self,
        arguments: &[OsString],
        stdin: &[u8],
        limits: &Limits,
    ) -> Result<Run> {
        self.input
            .write_all_at(stdin, 0)
            .context("cannot hold the program's input in memory")?;
        let report = self.ask(&Request {
            arguments: arguments.to_vec(),
            limits: *limits,
        });
        self.input.set_len(0)?;
        let Report {
            mut exit,
            usage,
            stderr,
        } = report?;

        let mut stdout =
            vec![0; usize::try_from(self.output.metadata()?.len().min(limits.output))?];
        self.output.read_exact_at(&mut stdout, 0)?;
        self.output.set_len(0)?;

        // The kernel reports static arrays too large to load as a segmentation fault.
        if exit == Ending::Signalled(libc::SIGSEGV)
            && elf::loaded_size(&self.program) > Some(limits.memory)
        {
            exit = Ending::OverMemory;
        }
        Ok(Run::conclude(exit, usage, limits, stdout, stderr))
    }

    fn ask<T: DeserializeOwned>(&mut self, message: &impl Serialize) -> Result<T> {
        interrupts::check()?;
        let reply = self
            .channel
            .send(message)
            .and_then(|()| self.channel.receive::<Reply<T>>());
        if reply.is_err() {
            self.dismiss();
            interrupts::check()?;
        }
        let program = self.program.display();
        let reply = reply.with_context(|| format!("lost the process that supervises {program}"))?;
        reply.map_err(|reason| anyhow!("cannot run {program}: {reason}"))
    }

    /// Returns once the supervisor, and so everything it started, is gone.
    fn dismiss(&mut self) {
        self.channel.close();
        let _ = self.supervisor.wait();
    }
}

impl Drop for Runner {
    fn drop(&mut self) {
        self.dismiss();
    }
}
