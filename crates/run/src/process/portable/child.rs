//! A running program, watched until it ends or passes a limit.

use std::io;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;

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

/// Raised by whoever reads a program's output, once that passes the limit.
#[derive(Clone, Default)]
pub(super) struct Flag(Arc<AtomicBool>);

impl Flag {
    pub(super) fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    pub(super) fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A stream that a thread of its own reads to the end.
pub(super) struct Stream(mpsc::Receiver<io::Result<Vec<u8>>>);

impl Stream {
    pub(super) fn read(read: impl FnOnce() -> io::Result<Vec<u8>> + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || sender.send(read()));
        Self(receiver)
    }

    /// A stream that stays open counts as empty.
    pub(super) fn wait(self) -> io::Result<Vec<u8>> {
        self.0
            .recv_timeout(STREAM_PATIENCE)
            .unwrap_or(Ok(Vec::new()))
    }
}

pub(super) struct Child {
    tree: Tree,
    limits: Limits,
    started: Instant,
    usage: Usage,
    flooded: Flag,
    stderr: Stream,
    exit: Option<Ending>,
}

impl Child {
    pub(super) fn spawn(mut command: Command, limits: &Limits) -> io::Result<Self> {
        let (mut errors, writer) = io::pipe()?;
        let tree = Tree::spawn(command.stderr(writer), limits)?;
        let stderr = Stream::read(move || {
            let mut excerpt = Excerpt::default();
            io::copy(&mut errors, &mut excerpt).map(|_| excerpt.into_bytes())
        });
        Ok(Self {
            tree,
            limits: *limits,
            started: Instant::now(),
            usage: Usage::default(),
            flooded: Flag::default(),
            stderr,
            exit: None,
        })
    }

    pub(super) fn flood_flag(&self) -> Flag {
        self.flooded.clone()
    }

    /// Looks at what it has used, and ends it if that is too much.
    pub(super) fn has_ended(&mut self) -> io::Result<bool> {
        if self.exit.is_none() {
            self.note(self.tree.read());
            if self.tree.has_exited()? || self.usage.breach(&self.limits).is_some() {
                self.stop()?;
            }
        }
        Ok(self.exit.is_some())
    }

    /// `None` while it runs.
    pub(super) fn ending(&self) -> Option<Ending> {
        let exit = self.exit?;
        Some(self.usage.breach(&self.limits).unwrap_or(exit))
    }

    pub(super) fn pause(&self) -> Result<()> {
        thread::sleep(TICK);
        Ok(interrupts::check()?)
    }

    fn note(&mut self, reading: Reading) {
        self.usage = Usage {
            cpu: self.usage.cpu.max(reading.cpu),
            wall: self.started.elapsed(),
            peak_memory: self.usage.peak_memory.max(reading.memory),
            wrote_too_much: self.flooded.is_raised(),
            ..self.usage
        };
    }

    /// Ends it and all that it has started.
    fn stop(&mut self) -> io::Result<Ending> {
        if let Some(exit) = self.exit {
            return Ok(exit);
        }
        let (exit, reading) = self.tree.finish()?;
        self.note(reading);
        Ok(*self.exit.insert(exit))
    }

    /// Ends it if it still runs. `stdout` is asked for once nothing can write any more.
    pub(super) fn conclude(mut self, stdout: impl FnOnce() -> io::Result<Vec<u8>>) -> Result<Run> {
        let (exit, stdout, stderr) = (self.stop()?, stdout()?, self.stderr.wait()?);
        self.usage.wrote_too_much = self.flooded.is_raised();
        interrupts::check()?;
        Ok(Run::conclude(
            exit,
            self.usage,
            &self.limits,
            stdout,
            stderr,
        ))
    }
}
