//! Runs an interactor and a solution against each other, and passes on what they say.
//!
//! Nothing here can see whether a program waits. So the interactor gets a moment to act on what a
//! failed solution has sent, and a deadlock ends at the wall limit.

use parking_lot::Mutex;
use std::io::{self, PipeReader, PipeWriter, Write};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::Runner;
use super::child::{self, Child};
use crate::process::{Dialogue, Interaction, Party, Side};

const GRACE: Duration = Duration::from_millis(500);

/// Carries one side's output to the other.
pub(super) struct Relay {
    side: Side,
    to: PipeWriter,
    dialogue: Option<Arc<Mutex<Dialogue>>>,
}

impl Write for Relay {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(dialogue) = &self.dialogue {
            dialogue.lock().push(self.side, bytes);
        }
        // That the reader has ended is no fault of the writer's.
        let _ = self.to.write_all(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

struct Member<'a> {
    party: Party<'a, Runner>,
    child: Child,
    /// The other side is shown the end of this one's output only once this is dropped.
    keep_open: Option<PipeWriter>,
}

impl Member<'_> {
    /// Whether it has ended well; `None` while it runs.
    fn poll(&mut self) -> io::Result<Option<bool>> {
        let is_success = self.child.poll()?.map(self.party.is_success);
        if is_success == Some(true) {
            self.keep_open = None;
        }
        Ok(is_success)
    }
}

pub(crate) fn interact<'a>(
    mut interactor: Party<'a, Runner>,
    solution: Party<'a, Runner>,
    record: bool,
) -> Result<Interaction> {
    let recorded = Arc::new(Mutex::new(Dialogue::default()));
    let start = |party: Party<'a, Runner>, side, stdin: PipeReader, to: PipeWriter| {
        let keep_open = Some(to.try_clone()?);
        let dialogue = record.then(|| recorded.clone());
        let relay = Some(Relay { side, to, dialogue });
        let child = (party.runner).spawn(&party.invocation, stdin.into(), relay, &party.limits)?;
        anyhow::Ok(Member {
            party,
            child,
            keep_open,
        })
    };
    // The interactor waits while the solution works, and the solution has to run out of time first.
    interactor.limits.wall += solution.limits.wall;
    let (jury_reads, to_jury) = io::pipe()?;
    let (team_reads, to_team) = io::pipe()?;
    let mut jury = start(interactor, Side::Interactor, jury_reads, to_team)?;
    let mut team = start(solution, Side::Solution, team_reads, to_jury)?;

    let mut failed_at = None;
    let mut solution_ended_first = false;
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
        child::pause()?;
    };
    // Both are ended before either's stream is waited for, as a relay may be blocked on the other.
    team.child.stop()?;
    let interactor = jury.child.conclude()?;
    let solution = team.child.conclude()?;
    let dialogue = recorded.lock().clone();
    Ok(Interaction {
        interactor,
        solution,
        stopped,
        solution_ended_first,
        stall: None,
        dialogue,
    })
}
