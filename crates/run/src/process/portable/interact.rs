//! Runs an interactor and a solution against each other, and passes on what they say.
//!
//! Nothing here can see whether a program waits. So the interactor gets a moment to act on what a
//! failed solution has sent, and a deadlock ends at the wall limit.

use parking_lot::Mutex;
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Runner;
use super::child::{Child, Flag, Stream};
use crate::process::{Dialogue, Interaction, Limits, Party, Side};

const GRACE: Duration = Duration::from_millis(500);

/// Carries one side's output to the other.
struct Relay {
    side: Side,
    from: PipeReader,
    to: PipeWriter,
    most: u64,
    flooded: Flag,
    dialogue: Option<Arc<Mutex<Dialogue>>>,
}

impl Relay {
    /// The reader is shown the end only when the returned sender is dropped.
    fn start(mut self) -> (Stream, mpsc::Sender<()>) {
        let (keep_open, released) = mpsc::channel();
        let stream = Stream::read(move || {
            self.pass_on()?;
            let _ = released.recv();
            Ok(Vec::new())
        });
        (stream, keep_open)
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let (mut buffer, mut total) = ([0; 1 << 16], 0);
        loop {
            let length = self.from.read(&mut buffer)?;
            total += length as u64;
            if length == 0 {
                return Ok(());
            } else if total > self.most {
                self.flooded.raise();
                return Ok(());
            }
            if let Some(dialogue) = &self.dialogue {
                let mut dialogue = dialogue.lock();
                dialogue.push(self.side, &buffer[..length]);
            }
            // That the reader has ended is no fault of the writer's.
            let _ = self.to.write_all(&buffer[..length]);
        }
    }
}

struct Member<'a> {
    party: Party<'a, Runner>,
    child: Child,
    output: Stream,
    keep_open: Option<mpsc::Sender<()>>,
}

impl<'a> Member<'a> {
    fn start(
        party: Party<'a, Runner>,
        side: Side,
        (stdin, to): (PipeReader, PipeWriter),
        limits: Limits,
        dialogue: Option<Arc<Mutex<Dialogue>>>,
    ) -> Result<Self> {
        let (from, stdout) = io::pipe()?;
        let child =
            (party.runner).spawn(&party.invocation, stdin.into(), stdout.into(), &limits)?;
        let relay = Relay {
            side,
            from,
            to,
            most: limits.output,
            flooded: child.flood_flag(),
            dialogue,
        };
        let (output, keep_open) = relay.start();
        Ok(Self {
            party,
            child,
            output,
            keep_open: Some(keep_open),
        })
    }

    /// Whether it has ended well; `None` while it runs.
    fn poll(&mut self) -> io::Result<Option<bool>> {
        self.child.has_ended()?;
        let is_success = self.child.ending().map(self.party.is_success);
        if is_success == Some(true) {
            self.keep_open = None;
        }
        Ok(is_success)
    }
}

pub(crate) fn interact<'a>(
    interactor: Party<'a, Runner>,
    solution: Party<'a, Runner>,
    record: bool,
) -> Result<Interaction> {
    let dialogue = Arc::new(Mutex::new(Dialogue::default()));
    let recorder = || record.then(|| dialogue.clone());
    // The interactor waits while the solution works, and the solution has to run out of time first.
    let (limits, wall) = (
        solution.limits,
        solution.limits.wall + interactor.limits.wall,
    );
    let patient = Limits {
        wall,
        ..interactor.limits
    };
    let ((jury_reads, to_jury), (team_reads, to_team)) = (io::pipe()?, io::pipe()?);
    let mut jury = Member::start(
        interactor,
        Side::Interactor,
        (jury_reads, to_team),
        patient,
        recorder(),
    )?;
    let mut team = Member::start(
        solution,
        Side::Solution,
        (team_reads, to_jury),
        limits,
        recorder(),
    )?;

    let (mut failed_at, mut solution_ended_first) = (None, false);
    let stopped = loop {
        match (jury.poll()?, team.poll()?) {
            (Some(_), Some(_)) => break None,
            (Some(false), None) => break Some(Side::Solution),
            (None, Some(false)) if failed_at.get_or_insert_with(Instant::now).elapsed() > GRACE => {
                break Some(Side::Interactor);
            }
            (None, Some(true)) => solution_ended_first = true,
            _ => {}
        }
        team.child.pause()?;
    };
    // Both are ended before either's stream is waited for, as a relay may be blocked on the other.
    let interactor = jury.child.conclude(|| Ok(Vec::new()))?;
    drop((jury.keep_open, team.keep_open));
    let solution = team.child.conclude(|| team.output.wait())?;
    jury.output.wait()?;
    let dialogue = dialogue.lock().clone();
    Ok(Interaction {
        interactor,
        solution,
        stopped,
        solution_ended_first,
        stall: None,
        dialogue,
    })
}
