//! A running program, watched until it ends or passes a limit.

use std::io::{self, Read};
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::interact::Relay;
use super::system::Tree;
use crate::process::outcome::Usage;
use crate::process::stderr::Excerpt;
use crate::process::{Ending, Limits, Run, interrupts};

const TICK: Duration = Duration::from_millis(1);
/// How long to wait for the end of a stream, which a process that has left the tree may hold open.
const STREAM_PATIENCE: Duration = Duration::from_secs(2);

/// What the system says that a program has used.
#[derive(Clone, Copy, Default)]
pub(super) struct Reading {
    pub(super) cpu: Duration,
    pub(super) memory: u64,
}

/// A stream that a thread of its own reads to the end.
struct Stream(mpsc::Receiver<io::Result<Vec<u8>>>);

impl Stream {
    fn read(read: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(read()));
        Self(receiver)
    }

    /// A stream that stays open counts as empty.
    fn wait(self) -> io::Result<Vec<u8>> {
        let bytes = self.0.recv_timeout(STREAM_PATIENCE);
        bytes.unwrap_or(Ok(Vec::new()))
    }
}

/// Waits until the next look at a program is due.
pub(super) fn pause() -> Result<()> {
    thread::sleep(TICK);
    Ok(interrupts::check()?)
}

pub(super) struct Child {
    tree: Tree,
    limits: Limits,
    started: Instant,
    usage: Usage,
    /// Set by the thread that reads its output, once that passes the limit.
    has_flooded: Arc<AtomicBool>,
    stdout: Stream,
    stderr: Stream,
    exit: Option<Ending>,
}

impl Child {
    /// Its output goes to `relay`, and is kept only if there is none.
    pub(super) fn spawn(
        mut command: Command,
        relay: Option<Relay>,
        limits: &Limits,
    ) -> io::Result<Self> {
        let (output, output_writer) = io::pipe()?;
        let (mut errors, error_writer) = io::pipe()?;
        let tree = Tree::spawn(command.stdout(output_writer).stderr(error_writer), limits)?;
        let mut allowed = output.take(limits.output);
        let has_flooded = Arc::new(AtomicBool::new(false));
        Ok(Self {
            tree,
            limits: *limits,
            started: Instant::now(),
            usage: Usage::default(),
            has_flooded: has_flooded.clone(),
            stdout: Stream::read(move || {
                let mut kept = Vec::new();
                match relay {
                    Some(mut relay) => io::copy(&mut allowed, &mut relay)?,
                    None => io::copy(&mut allowed, &mut kept)?,
                };
                has_flooded.store(allowed.get_mut().read(&mut [0])? > 0, Relaxed);
                Ok(kept)
            }),
            stderr: Stream::read(move || {
                let mut excerpt = Excerpt::default();
                io::copy(&mut errors, &mut excerpt).map(|_| excerpt.into_bytes())
            }),
            exit: None,
        })
    }

    /// Looks at what it has used, and ends it if that is too much. `None` while it runs.
    pub(super) fn poll(&mut self) -> io::Result<Option<Ending>> {
        if self.exit.is_none() {
            self.note(self.tree.read());
            if self.tree.has_exited()? || self.usage.breach(&self.limits).is_some() {
                self.stop()?;
            }
        }
        let breach = self.usage.breach(&self.limits);
        Ok(self.exit.map(|exit| breach.unwrap_or(exit)))
    }

    fn note(&mut self, reading: Reading) {
        self.usage.cpu = self.usage.cpu.max(reading.cpu);
        self.usage.wall = self.started.elapsed();
        self.usage.peak_memory = self.usage.peak_memory.max(reading.memory);
        self.usage.wrote_too_much = self.has_flooded.load(Relaxed);
    }

    /// Ends it and all that it has started.
    pub(super) fn stop(&mut self) -> io::Result<Ending> {
        if let Some(exit) = self.exit {
            return Ok(exit);
        }
        let (exit, reading) = self.tree.finish()?;
        self.note(reading);
        Ok(*self.exit.insert(exit))
    }

    /// Ends it if it still runs.
    pub(super) fn conclude(mut self) -> Result<Run> {
        let exit = self.stop()?;
        let stdout = self.stdout.wait()?;
        let stderr = self.stderr.wait()?;
        let mut usage = self.usage;
        usage.wrote_too_much = self.has_flooded.load(Relaxed);
        interrupts::check()?;
        Ok(Run::conclude(exit, usage, &self.limits, stdout, stderr))
    }
}
