//! Runs a manager and the processes of a solution, joined by named pipes as under CMS.
//!
//! The programs open the pipes themselves, so opening waits for the other end, and closing is seen
//! at once. Each program finds its own pipes in its working folder, and so needs no further rights.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::OFlags;

use super::pipe::{make_fifo, open};
use super::protocol::Streams;
use crate::process::scratch::Scratch;
use crate::process::{Communication, Dialogue, Ending, Party, Run, Side, Wiring, interrupts};

/// The time between two looks at the programs, and the same while one is being connected.
const TICK: Duration = Duration::from_millis(20);
const QUICK_TICK: Duration = Duration::from_micros(500);

/// The two pipes between the manager and one process, as one of them sees them.
#[derive(Clone)]
struct Ends {
    input: PathBuf,
    output: PathBuf,
}

enum State {
    /// Its standard streams are being opened, which waits for the manager.
    Connecting(JoinHandle<io::Result<Vec<File>>>),
    /// With handles that keep its pipes open until it has its own.
    Starting(#[expect(dead_code, reason = "they are only held")] Vec<File>),
    Running,
    Ended(Run),
}

struct Member<'a> {
    party: Party<'a>,
    ends: Vec<Ends>,
    state: State,
}

impl Ends {
    fn create(folder: &Path, name: &str) -> io::Result<Self> {
        let ends = Self {
            input: folder.join(format!("to-{name}")),
            output: folder.join(format!("from-{name}")),
        };
        make_fifo(&ends.input)?;
        make_fifo(&ends.output)?;
        Ok(ends)
    }

    /// Opens them in the order of CMS, which managers rely on.
    fn connect(&self) -> io::Result<Vec<File>> {
        let input = File::open(&self.input)?;
        let output = File::options().write(true).open(&self.output)?;
        // The supervisor opens the output again, and must not wait if the manager has gone by then.
        Ok(vec![input, output, open(&self.output, OFlags::RDONLY)?])
    }

    /// Stands in for a program that has ended, so that nobody waits for it to open a pipe.
    fn release(&self) {
        let _ = open(&self.input, OFlags::RDONLY);
        let _ = open(&self.output, OFlags::WRONLY);
    }
}

impl<'a> Member<'a> {
    /// Starts a program that opens its pipes itself. Their names are its first arguments.
    fn opening(mut party: Party<'a>, ends: Vec<Ends>, stdin: &[u8]) -> Result<Self> {
        let mut names = Vec::new();
        for pipe in ends.iter().flat_map(|ends| [&ends.input, &ends.output]) {
            let link = party.runner.scratch.join(format!("pipe{}", names.len()));
            fs::hard_link(pipe, &link)?;
            names.push(link.into());
        }
        party.invocation.arguments.splice(..0, names);
        party.runner.put_input(stdin)?;
        (party.runner).begin(&party.invocation, party.limits, Streams::Files)?;
        let state = State::Running;
        Ok(Self { party, ends, state })
    }

    /// Prepares a process that has the pipes as its standard streams.
    fn redirected(party: Party<'a>, ends: Ends) -> Result<Self> {
        let opened = ends.clone();
        let connecting = thread::Builder::new().spawn(move || opened.connect())?;
        Ok(Self {
            party,
            ends: vec![ends],
            state: State::Connecting(connecting),
        })
    }

    fn has_ended(&self) -> bool {
        matches!(self.state, State::Ended(_))
    }

    fn is_running(&self) -> bool {
        matches!(self.state, State::Running | State::Starting(_))
    }

    fn advance(&mut self) -> Result<()> {
        let has_report = self.is_running() && wait_for([&*self], Duration::ZERO)?;
        let party = &mut self.party;
        self.state = match std::mem::replace(&mut self.state, State::Running) {
            _ if has_report => State::Ended(party.runner.finish(&party.limits)?),
            State::Connecting(thread) if thread.is_finished() => {
                let held = thread.join().map_err(|_| anyhow!("a pipe was lost"))??;
                let Ends { input, output } = self.ends[0].clone();
                let pipes = Streams::Pipes([input.into(), output.into()]);
                party.runner.begin(&party.invocation, party.limits, pipes)?;
                State::Starting(held)
            }
            State::Starting(_) if !party.runner.programs().is_empty() => State::Running,
            unchanged => unchanged,
        };
        if self.has_ended() {
            self.ends.iter().for_each(Ends::release);
        }
        Ok(())
    }

    /// Ends a process that waits in vain, as its wall limit would.
    fn time_out(&mut self) -> Result<()> {
        self.party.runner.stop()?;
        let mut run = self.party.runner.finish(&self.party.limits)?;
        run.ending = Ending::OverWall;
        self.state = State::Ended(run);
        Ok(())
    }
}

/// Whether one of these programs has ended within `time`.
fn wait_for<'a>(members: impl IntoIterator<Item = &'a Member<'a>>, time: Duration) -> Result<bool> {
    let report = |member: &'a Member<'_>| PollFd::new(&*member.party.runner, PollFlags::IN);
    let mut events: Vec<_> = members.into_iter().map(report).collect();
    let timeout = Timespec::try_from(time)?;
    Ok(rustix::io::retry_on_intr(|| poll(&mut events, Some(&timeout)))? > 0)
}

/// Passes on what one side writes, and records it, until either side closes its pipe.
fn relay(side: Side, from: &Path, to: &Path, dialogue: &Arc<Mutex<Dialogue>>) -> io::Result<()> {
    let (from, to, dialogue) = (from.to_owned(), to.to_owned(), dialogue.clone());
    let copy = move || -> io::Result<()> {
        let mut source = File::open(from)?;
        let mut target = File::options().write(true).open(to)?;
        let mut chunk = vec![0; 64 << 10];
        while let length @ 1.. = source.read(&mut chunk)? {
            dialogue.lock().push(side, &chunk[..length]);
            target.write_all(&chunk[..length])?;
        }
        Ok(())
    };
    thread::Builder::new().spawn(copy).map(drop)
}

/// Runs until every program has ended. The manager has `input` on its standard input.
pub(crate) fn communicate<'a>(
    mut manager: Party<'a>,
    input: &[u8],
    processes: Vec<Party<'a>>,
    wiring: Wiring,
) -> Result<Communication> {
    let folder = Scratch::new()?;
    let dialogue = Arc::new(Mutex::new(Dialogue::default()));
    let walls = processes.iter().map(|process| process.limits.wall);
    let patience = walls.clone().max().unwrap_or_default();
    // Each may wait while the others work, and the solution has to run out of time first.
    let together = manager.limits.wall + walls.sum::<Duration>();
    manager.limits.wall = 2 * together;

    let mut members = Vec::new();
    let mut managers_ends = Vec::new();
    for (number, mut process) in processes.into_iter().enumerate() {
        let own = Ends::create(&folder, &format!("process{number}"))?;
        managers_ends.push(if wiring.recorded {
            let other = Ends::create(&folder, &format!("manager{number}"))?;
            relay(Side::Interactor, &other.output, &own.input, &dialogue)?;
            relay(Side::Solution, &own.output, &other.input, &dialogue)?;
            other
        } else {
            Ends {
                input: own.output.clone(),
                output: own.input.clone(),
            }
        });
        process.limits.wall = together;
        members.push(match wiring.names_pipes {
            true => Member::opening(process, vec![own], &[])?,
            false => Member::redirected(process, own)?,
        });
    }
    members.insert(0, Member::opening(manager, managers_ends, input)?);

    let deadlocked = follow(&mut members, patience)?;
    let mut processes = Vec::new();
    for member in members {
        if let State::Ended(run) = member.state {
            processes.push(run);
        }
    }
    Ok(Communication {
        manager: processes.remove(0),
        processes,
        deadlocked,
        dialogue: dialogue.lock().clone(),
    })
}

/// Says whether processes were stopped because nothing had happened for `patience`. The first
/// member is the manager, which is left to end by itself.
fn follow(members: &mut [Member<'_>], patience: Duration) -> Result<bool> {
    let mut last_activity = Instant::now();
    let mut deadlocked = false;
    while !members.iter().all(Member::has_ended) {
        interrupts::check()?;
        let is_settled = |it: &Member<'_>| matches!(it.state, State::Running | State::Ended(_));
        let is_hurried = last_activity.elapsed() < TICK && !members.iter().all(is_settled);
        let running = || members.iter().filter(|it| it.is_running());
        let has_report = wait_for(running(), if is_hurried { QUICK_TICK } else { TICK })?;
        if has_report || !running().all(|it| it.party.runner.is_waiting()) {
            last_activity = Instant::now();
        } else if last_activity.elapsed() > patience {
            for process in members[1..].iter_mut().filter(|it| it.is_running()) {
                process.time_out()?;
                deadlocked = true;
            }
        }
        members.iter_mut().try_for_each(Member::advance)?;
    }
    Ok(deadlocked)
}
