//! Runs an interactor and a solution against each other, and finds out which failed first.
//!
//! The order follows causes, not the clock. When the solution fails, the interactor is not told.
//! It may still act on all that it was sent, and is stopped only once it waits for more. So a
//! rejection counts exactly if it rests on what the solution wrote, however busy the machine is.

use std::time::{Duration, Instant};

use anyhow::Result;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::pipe::Pipe;
use super::protocol::Streams;
use crate::process::scratch::Scratch;
use crate::process::{Dialogue, Interaction, Party, Run, Side, Stall, interrupts};

/// The time between two looks at whether the programs are waiting.
const TICK: Duration = Duration::from_millis(20);

/// A program in an interaction.
struct Member<'a> {
    side: Side,
    party: Party<'a>,
    output: Pipe,
    run: Option<Run>,
}

impl Member<'_> {
    fn begin(&mut self, input: &Pipe) -> Result<()> {
        let paths = [input.path_to_read(), self.output.path_to_write()];
        let pipes = Streams::Pipes(paths.map(Into::into));
        let party = &mut self.party;
        party.runner.begin(&party.invocation, party.limits, pipes)
    }

    fn has_failed(&self) -> bool {
        let ending = self.run.as_ref().map(|run| run.ending);
        ending.is_some_and(|ending| !(self.party.is_success)(ending))
    }

    fn is_waiting(&self) -> bool {
        self.run.is_some() || self.party.runner.is_waiting()
    }

    fn notice_close(&mut self) -> Result<()> {
        if self.run.is_none() {
            let runner = &self.party.runner;
            self.output.notice_close(|| runner.is_waiting())?;
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<Run> {
        self.party.runner.finish(&self.party.limits)
    }

    /// Its run, killed if it has not ended.
    fn conclude(&mut self) -> Result<Run> {
        match self.run.take() {
            Some(run) => Ok(run),
            None => self.party.runner.stop().and_then(|()| self.finish()),
        }
    }
}

struct Session<'a> {
    interactor: Member<'a>,
    solution: Member<'a>,
    record: bool,
    dialogue: Dialogue,
    solution_ended_first: bool,
}

/// With `record`, the tool passes all bytes on and keeps them, which makes each exchange slower.
pub(crate) fn interact<'a>(
    interactor: Party<'a>,
    solution: Party<'a>,
    record: bool,
) -> Result<Interaction> {
    let folder = Scratch::new()?;
    let member = |side, party, name| {
        Pipe::create(&folder, name, record).map(|output| Member {
            side,
            party,
            output,
            run: None,
        })
    };
    let mut session = Session {
        interactor: member(Side::Interactor, interactor, "interactor")?,
        solution: member(Side::Solution, solution, "solution")?,
        record,
        dialogue: Dialogue::default(),
        solution_ended_first: false,
    };
    let patience = session.solution.party.limits.wall;
    session.begin()?;
    let stall = session.follow(patience)?;
    let members = [&session.interactor, &session.solution];
    let stopped = members.iter().find(|it| it.run.is_none()).map(|it| it.side);
    let (interactor, solution) = (session.interactor.conclude()?, session.solution.conclude()?);
    session.advance_pipes()?;
    Ok(Interaction {
        interactor,
        solution,
        stopped,
        solution_ended_first: session.solution_ended_first,
        stall,
        dialogue: session.dialogue,
    })
}

impl Session<'_> {
    fn begin(&mut self) -> Result<()> {
        // Each may wait while the other works, and the solution has to run out of time first.
        let together = self.solution.party.limits.wall + self.interactor.party.limits.wall;
        self.solution.party.limits.wall = together;
        self.interactor.party.limits.wall = 2 * together;
        self.interactor.begin(&self.solution.output)?;
        self.solution.begin(&self.interactor.output)
    }

    /// Returns once the verdict is certain, or nothing has happened for `patience`.
    fn follow(&mut self, patience: Duration) -> Result<Option<Stall>> {
        let mut last_activity = Instant::now();
        loop {
            interrupts::check()?;
            let eventful = self.wait()?;
            self.advance_pipes()?;
            let both_ended = self.interactor.run.is_some() && self.solution.run.is_some();
            if both_ended || self.interactor.has_failed() {
                return Ok(None);
            }
            if eventful || !self.interactor.is_waiting() || !self.solution.is_waiting() {
                last_activity = Instant::now();
            } else if self.solution.has_failed() && last_activity.elapsed() > 2 * TICK {
                return Ok(None);
            } else if last_activity.elapsed() > patience && self.solution.run.is_none() {
                return Ok(Some(match self.interactor.output.has_unread() {
                    true => Stall::Unread,
                    false => Stall::Silence,
                }));
            } else {
                self.interactor.notice_close()?;
                self.solution.notice_close()?;
            }
        }
    }

    /// Waits for at most a tick, collects the runs that end, and says whether anything happened.
    fn wait(&mut self) -> Result<bool> {
        let members = [&self.interactor, &self.solution];
        let running: Vec<_> = members.iter().filter(|it| it.run.is_none()).collect();
        let mut events: Vec<_> = running
            .iter()
            .map(|member| PollFd::new(&*member.party.runner, PollFlags::IN))
            .collect();
        events.extend(members.iter().filter_map(|it| it.output.interest()));
        let timeout = Timespec::try_from(TICK)?;
        let count = rustix::io::retry_on_intr(|| poll(&mut events, Some(&timeout)))?;
        let ended: Vec<_> = (running.iter().zip(&events))
            .filter(|(_, event)| !event.revents().is_empty())
            .map(|(member, _)| member.side)
            .collect();
        for side in ended {
            self.collect(side)?;
        }
        Ok(count > 0)
    }

    fn collect(&mut self, side: Side) -> Result<()> {
        let (member, other) = match side {
            Side::Interactor => (&mut self.interactor, &mut self.solution),
            Side::Solution => (&mut self.solution, &mut self.interactor),
        };
        member.run = Some(member.finish()?);
        other.output.end_reading();
        if !member.has_failed() {
            member.output.end_writing();
            self.solution_ended_first |= side == Side::Solution && other.run.is_none();
        }
        Ok(())
    }

    fn advance_pipes(&mut self) -> Result<()> {
        for member in [&mut self.interactor, &mut self.solution] {
            member.output.advance(|bytes| {
                if self.record {
                    self.dialogue.push(member.side, bytes);
                }
            })?;
        }
        Ok(())
    }
}
