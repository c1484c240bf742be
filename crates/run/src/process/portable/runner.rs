//! One program with its working folder.

use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result};

use super::child::{Child, Stream};
use crate::process::scratch::Scratch;
use crate::process::{Invocation, Launch, Limits, Run, interrupts, machine};

/// One program, run many times, one run at a time.
pub struct Runner {
    launch: Launch,
    scratch: Scratch,
}

impl Runner {
    pub fn start(launch: &Launch) -> Result<Self> {
        launch.program()?;
        if launch.contained {
            super::containment_available()?;
        }
        Ok(Self {
            launch: launch.clone(),
            scratch: Scratch::new()?,
        })
    }

    /// The program's working folder.
    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Fails if the working folder takes no more files.
    pub(crate) fn try_writing(&self) -> Result<()> {
        self.scratch.try_writing()
    }

    /// Empties the working folder.
    pub fn clear(&mut self) -> Result<()> {
        self.scratch.clear()
    }

    /// Runs the program once.
    pub fn run(&mut self, invocation: &Invocation, stdin: &[u8], limits: &Limits) -> Result<Run> {
        let mut input = tempfile::tempfile()?;
        input.write_all(stdin)?;
        input.rewind()?;
        let (output, writer) = io::pipe()?;
        let mut child = self.spawn(invocation, input.into(), writer.into(), limits)?;
        let (most, flooded) = (limits.output, child.flood_flag());
        let stdout = Stream::read(move || {
            let mut bytes = Vec::new();
            let length = output
                .take(most.saturating_add(1))
                .read_to_end(&mut bytes)?;
            if length as u64 > most {
                bytes.pop();
                flooded.raise();
            }
            Ok(bytes)
        });
        while !child.has_ended()? {
            child.pause()?;
        }
        let run = child.conclude(|| stdout.wait())?;
        machine::examine(&run, limits, &self.scratch)?;
        Ok(run)
    }

    pub(super) fn spawn(
        &self,
        invocation: &Invocation,
        stdin: Stdio,
        stdout: Stdio,
        limits: &Limits,
    ) -> Result<Child> {
        interrupts::check()?;
        self.launch.trace(invocation);
        let program = self.launch.program()?;
        let mut command = Command::new(program);
        command
            .args(&self.launch.command[1..])
            .args(&invocation.arguments)
            .env_clear()
            .envs(self.launch.variables(self.scratch()))
            .envs(invocation.variables.iter().cloned())
            .current_dir(self.scratch())
            .stdin(stdin)
            .stdout(stdout);
        Child::spawn(command, limits).with_context(|| format!("cannot run {}", program.display()))
    }
}
