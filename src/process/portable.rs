//! Runs programs where they cannot be contained, with a wall limit and an output limit.
//!
//! The standard library measures neither processor time nor memory, so wall time stands in for the first and the
//! second is reported as 0.

use std::io::{self, Read, Seek, Write};
use std::path::Path;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::outcome::Usage;
use super::scratch::Scratch;
use super::stderr::Excerpt;
use super::{
    Interaction, Invocation, Launch, Limits, NoContainment, Party, Run, files, interrupts,
};

const TICK: Duration = Duration::from_millis(1);
/// How long to wait for the end of a stream, which a process that the program started may hold open.
const STREAM_PATIENCE: Duration = Duration::from_secs(1);

/// Returns at once: this platform has no supervisors.
pub(crate) fn serve_if_supervisor() {}

/// Says why programs cannot be contained here.
pub(crate) fn containment_available() -> Result<(), NoContainment> {
    Err(NoContainment("Linux on x86-64 or AArch64"))
}

/// Which side failed first can be told only by watching their threads.
pub(crate) fn interact(_: Party<'_>, _: Party<'_>, _record: bool) -> Result<Interaction> {
    bail!("interactive problems run only on Linux on x86-64 or AArch64")
}

/// Swaps two existing folders.
pub(crate) fn exchange_folders(a: &Path, b: &Path) -> io::Result<()> {
    files::exchange_by_renaming(a, b)
}

/// This platform keeps no program alive between runs, so every one that starts is of no use.
pub(crate) struct Server(Runner);

impl Server {
    pub(crate) fn start(launch: &Launch, _: &Invocation, _: &Limits) -> Result<Self> {
        Runner::start(launch).map(Self)
    }

    pub(crate) fn runner(&mut self) -> &mut Runner {
        &mut self.0
    }

    pub(crate) fn is_near(&self) -> bool {
        false
    }

    pub(crate) fn run(&mut self, _variant: u32, _: &[u8], _: &Limits) -> Result<Option<Run>> {
        Ok(None)
    }
}

/// One program, run many times, one run at a time.
pub(crate) struct Runner {
    launch: Launch,
    scratch: Scratch,
}

impl Runner {
    pub(crate) fn start(launch: &Launch) -> Result<Self> {
        launch.program()?;
        if launch.contained {
            containment_available()?;
        }
        Ok(Self {
            launch: launch.clone(),
            scratch: Scratch::new()?,
        })
    }

    /// The program's working folder.
    pub(crate) fn scratch(&self) -> &Path {
        self.scratch.path()
    }

    /// Empties the working folder.
    pub(crate) fn clear(&mut self) -> Result<()> {
        self.scratch.clear()
    }

    /// Runs the program once.
    pub(crate) fn run(
        &mut self,
        invocation: &Invocation,
        stdin: &[u8],
        limits: &Limits,
    ) -> Result<Run> {
        interrupts::check()?;
        self.launch.trace(invocation);
        let mut input = tempfile::tempfile()?;
        input.write_all(stdin)?;
        input.rewind()?;
        let (output, output_writer) = io::pipe()?;
        let (mut errors, errors_writer) = io::pipe()?;

        let program = self.launch.program()?;
        let started = Instant::now();
        let mut child = Command::new(program)
            .args(&self.launch.command[1..])
            .args(&invocation.arguments)
            .env_clear()
            .envs(self.launch.variables(self.scratch()))
            .envs(invocation.variables.iter().cloned())
            .current_dir(self.scratch())
            .stdin(input)
            .stdout(output_writer)
            .stderr(errors_writer)
            .spawn()
            .with_context(|| format!("cannot run {}", program.display()))?;
        // The pipe closes one byte past the limit, which also stops output from processes that the program started.
        let mut output = output.take(limits.output.saturating_add(1));
        let stdout = in_background(move || {
            let mut bytes = Vec::new();
            output.read_to_end(&mut bytes).map(|_| bytes)
        });
        let stderr = in_background(move || {
            let mut excerpt = Excerpt::default();
            io::copy(&mut errors, &mut excerpt).map(|_| excerpt.into_bytes())
        });
        let status = wait(&mut child, || started.elapsed() > limits.wall)?;
        let wall = started.elapsed();
        interrupts::check()?;

        let (mut stdout, stderr) = (stdout()?, stderr()?);
        let usage = Usage {
            cpu: wall,
            wall,
            peak_memory: 0,
            wrote_too_much: stdout.len() as u64 > limits.output,
        };
        stdout.truncate(usize::try_from(limits.output).unwrap_or(usize::MAX));
        Ok(Run::conclude(status.into(), usage, limits, stdout, stderr))
    }
}

fn wait(child: &mut Child, must_stop: impl Fn() -> bool) -> io::Result<ExitStatus> {
    while child.try_wait()?.is_none() {
        if interrupts::interrupted() || must_stop() {
            child.kill()?;
            break;
        }
        thread::sleep(TICK);
    }
    child.wait()
}

/// Starts reading a stream, and returns the call that waits for its end. A stream that stays open counts as empty.
fn in_background(
    read: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static,
) -> impl FnOnce() -> io::Result<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || sender.send(read()));
    move || {
        receiver
            .recv_timeout(STREAM_PATIENCE)
            .unwrap_or(Ok(Vec::new()))
    }
}
