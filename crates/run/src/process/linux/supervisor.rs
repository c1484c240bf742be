//! The life of a supervisor process.

use std::io;
use std::os::fd::AsFd;
use std::path::Path;

use anyhow::Result;
use libc::{SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
use rustix::process;

use super::protocol::{Channel, Order, Reply, SUPERVISOR_FLAG, Setup};
use super::spawn::Executable;
use super::sys::SpawnError;
use super::{sys, watch};
use crate::process::{Launch, scratch};

/// Serves the tool and exits if this process was started as a supervisor, and otherwise returns.
///
/// Call it first in `main`, before any thread starts.
pub fn serve_if_supervisor() {
    if std::env::args_os().nth(1) == Some(SUPERVISOR_FLAG.into()) {
        std::process::exit(i32::from(serve().is_err()));
    }
}

fn serve() -> Result<()> {
    let mut tool = Channel::new(io::stderr().as_fd().try_clone_to_owned()?.into());
    sys::reset_signal_actions();
    // A signal meant for the tool must not end the supervisor before it has cleaned up.
    sys::block_signals(&[SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGPIPE]);
    let Setup { launch, scratch } = tool.receive()?;
    let served = serve_runs(&launch, scratch.as_ref(), &mut tool);
    // The tool may have been killed, and then nobody else would.
    scratch::remove(scratch.as_ref())?;
    served
}

fn serve_runs(launch: &Launch, scratch: &Path, tool: &mut Channel) -> Result<()> {
    let mut program = match take_charge().and_then(|()| Executable::prepare(launch, scratch)) {
        Ok(program) => program,
        Err(error) => return tool.send(&reply::<()>(Err(error.into()))),
    };
    tool.send(&reply(Ok(())))?;
    while let Ok(order) = tool.receive() {
        if let Order::Run(request) = order {
            let report = watch::run(&mut program, scratch, &request, tool);
            tool.send(&reply(report))?;
        }
    }
    Ok(())
}

fn take_charge() -> Result<()> {
    // After `setsid` it has no terminal, and survives a kill of the tool's process group.
    process::setsid()?;
    // Orphans come to the supervisor, which can then count and kill them.
    Ok(process::set_child_subreaper(Some(process::getpid()))?)
}

fn reply<T>(result: Result<T, SpawnError>) -> Reply<T> {
    match result {
        Ok(value) => Reply::Done(value),
        Err(SpawnError::Fault(error)) => {
            Reply::Refused(error.raw_os_error().unwrap_or(libc::ETXTBSY))
        }
        Err(SpawnError::Tool(error)) => Reply::Failed(format!("{error:#}")),
    }
}
