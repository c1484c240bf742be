//! What the tool and a supervisor say to each other: lines of JSON over a socket.
//!
//! The tool sends one [`Setup`], then an [`Order`] for each run, and the supervisor answers each with a [`Reply`].
//! Input and output stay out of the supervisor's memory: they are two in-memory files that it gets as its own standard
//! input and output. The socket takes the place of its standard error. Closing the socket dismisses the supervisor.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::net::UnixStream;

use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::process::outcome::Usage;
use crate::process::{Ending, Invocation, Launch, Limits, interrupts};

/// The argument that makes the tool a supervisor.
pub(super) const SUPERVISOR_FLAG: &str = "--serve-as-supervisor";

/// The program that a supervisor is to run, and where.
#[derive(Serialize, Deserialize)]
pub(super) struct Setup {
    pub(super) launch: Launch,
    pub(super) scratch: OsString,
}

#[derive(Serialize, Deserialize)]
#[allow(clippy::large_enum_variant, reason = "an order is never stored")]
pub(super) enum Order {
    Run(Request),
    /// Ends the current run early. It may arrive after that run has ended, and has no reply.
    Stop,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    pub(super) invocation: Invocation,
    pub(super) limits: Limits,
    pub(super) streams: Streams,
}

/// What a run reads and writes. The paths are those of named pipes.
#[derive(Serialize, Deserialize)]
pub(super) enum Streams {
    /// The in-memory files.
    Files,
    /// Standard input and output.
    Pipes([OsString; 2]),
    /// The in-memory files, and a server's requests, replies and standard error.
    Server([OsString; 3]),
}

#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    pub(super) exit: Ending,
    pub(super) usage: Usage,
    pub(super) stderr: Vec<u8>,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply<T> {
    Done(T),
    /// The supervisor's error, already put into words.
    Failed(String),
    /// A run could not be started, with this number of an error of the system.
    Refused(i32),
}

/// Either end of the socket.
pub(super) struct Channel(BufReader<UnixStream>);

impl Channel {
    pub(super) fn new(socket: UnixStream) -> Self {
        Self(BufReader::new(socket))
    }

    pub(super) fn send(&mut self, message: &impl Serialize) -> Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        Ok(self.0.get_mut().write_all(&line)?)
    }

    /// Waits for a message, and looks for an interrupt whenever the socket's read times out.
    pub(super) fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        let mut line = Vec::new();
        loop {
            match self.0.read_until(b'\n', &mut line) {
                Ok(0) => return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into()),
                Ok(_) => return Ok(serde_json::from_slice(&line)?),
                Err(error) if error.kind() == io::ErrorKind::WouldBlock => interrupts::check()?,
                Err(error) => return Err(error.into()),
            }
        }
    }

    /// Whether a message has been read from the socket already, so that polling would not show it.
    pub(super) fn has_buffered(&self) -> bool {
        !self.0.buffer().is_empty()
    }

    pub(super) fn close(&self) {
        // The only failure is that it is closed already.
        let _ = self.0.get_ref().shutdown(std::net::Shutdown::Both);
    }
}

impl AsFd for Channel {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.0.get_ref().as_fd()
    }
}
