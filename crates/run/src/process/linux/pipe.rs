//! One direction of an interaction.
//!
//! The tool holds both ends of each pipe. A reader therefore sees the end of its input only after
//! the writer's end has been reported, which keeps the order of the two ends, and a writer never
//! gets SIGPIPE. The one exception is a program that closes its output and waits for a reply.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fs::{CWD, Mode, OFlags};

const CHUNK: usize = 64 << 10;

/// A blocking handle. Opening does not wait for a writer, which may have ended already.
pub(super) fn open_to_read(path: impl AsRef<Path>) -> io::Result<File> {
    let file = open(path.as_ref(), OFlags::RDONLY)?;
    rustix::io::ioctl_fionbio(&file, false)?;
    Ok(file)
}

/// A blocking handle.
pub(super) fn open_to_write(path: impl AsRef<Path>) -> io::Result<File> {
    File::options().write(true).open(path)
}

pub(super) fn make_fifo(path: &Path) -> io::Result<()> {
    Ok(rustix::fs::mkfifoat(CWD, path, Mode::RUSR | Mode::WUSR)?)
}

/// A handle that never waits.
pub(super) fn open(path: &Path, access: OFlags) -> io::Result<File> {
    let flags = access | OFlags::NONBLOCK | OFlags::CLOEXEC;
    Ok(rustix::fs::open(path, flags, Mode::empty())?.into())
}

/// A named pipe, with the tool's own handles on it.
struct Fifo {
    path: PathBuf,
    reader: File,
    writer: Option<File>,
}

impl Fifo {
    fn create(path: PathBuf) -> io::Result<Self> {
        make_fifo(&path)?;
        Ok(Self {
            reader: open(&path, OFlags::RDONLY)?,
            writer: Some(open(&path, OFlags::WRONLY)?),
            path,
        })
    }

    fn unread(&self) -> u64 {
        rustix::io::ioctl_fionread(&self.reader).unwrap_or(0)
    }
}

/// What one program writes and the other reads.
pub(super) struct Pipe {
    source: Fifo,
    /// Where the tool passes the bytes on, if it records them. Otherwise they go directly.
    relay: Option<Fifo>,
    /// Read from the source, and not yet passed on.
    pending: Vec<u8>,
    writer_ended: bool,
    reader_ended: bool,
}

impl Pipe {
    pub(super) fn create(folder: &Path, name: &str, relayed: bool) -> io::Result<Self> {
        let relay = || Fifo::create(folder.join(format!("{name}-relay")));
        Ok(Self {
            source: Fifo::create(folder.join(name))?,
            relay: relayed.then(relay).transpose()?,
            pending: Vec::new(),
            writer_ended: false,
            reader_ended: false,
        })
    }

    pub(super) fn path_to_write(&self) -> &Path {
        &self.source.path
    }

    pub(super) fn path_to_read(&self) -> &Path {
        &self.last().path
    }

    fn last(&self) -> &Fifo {
        self.relay.as_ref().unwrap_or(&self.source)
    }

    pub(super) fn has_unread(&self) -> bool {
        self.last().unread() > 0
    }

    /// Lets the reader see the end, once it has had everything before it.
    pub(super) fn end_writing(&mut self) {
        self.writer_ended = true;
    }

    /// Ends the writing if the writer has closed its end and lives on. A writer that dies closes
    /// its end too, and then its ending has to be known first.
    pub(super) fn notice_close(&mut self, lives_on: impl Fn() -> bool) -> io::Result<()> {
        // A pipe hangs up only once the tool's own handle is gone too.
        if self.source.writer.take().is_none() {
            return Ok(());
        }
        let mut events = [PollFd::new(&self.source.reader, PollFlags::empty())];
        rustix::io::retry_on_intr(|| poll(&mut events, Some(&Timespec::default())))?;
        if events[0].revents().contains(PollFlags::HUP) && lives_on() {
            self.end_writing();
        } else {
            self.source.writer = Some(open(&self.source.path, OFlags::WRONLY)?);
        }
        Ok(())
    }

    /// From here on, what is written is thrown away, so that the writer never blocks.
    pub(super) fn end_reading(&mut self) {
        self.reader_ended = true;
        self.pending.clear();
    }

    fn is_read_by_tool(&self) -> bool {
        self.relay.is_some() || self.reader_ended
    }

    /// What to wait for before [`Self::advance`] has more to do.
    pub(super) fn interest(&self) -> Option<PollFd<'_>> {
        if !self.pending.is_empty() {
            let writer = self.relay.as_ref()?.writer.as_ref()?;
            return Some(PollFd::from_borrowed_fd(writer.as_fd(), PollFlags::OUT));
        }
        let is_open = self.source.writer.is_some();
        (self.is_read_by_tool() && is_open).then(|| PollFd::new(&self.source.reader, PollFlags::IN))
    }

    /// Moves what it can without waiting, and shows `record` what has newly been written.
    pub(super) fn advance(&mut self, mut record: impl FnMut(&[u8])) -> io::Result<()> {
        if self.is_read_by_tool() && self.pending.is_empty() {
            let mut chunk = vec![0; CHUNK];
            let length = unless_blocked(self.source.reader.read(&mut chunk))?;
            record(&chunk[..length]);
            if !self.reader_ended {
                self.pending.extend_from_slice(&chunk[..length]);
            }
        }
        let Some(relay) = &mut self.relay else {
            if self.writer_ended {
                self.source.writer = None;
            }
            return Ok(());
        };
        if let Some(writer) = &mut relay.writer
            && !self.pending.is_empty()
        {
            let length = unless_blocked(writer.write(&self.pending))?;
            self.pending.drain(..length);
        }
        if self.writer_ended && self.pending.is_empty() && self.source.unread() == 0 {
            relay.writer = None;
        }
        Ok(())
    }
}

fn unless_blocked(result: io::Result<usize>) -> io::Result<usize> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::WouldBlock => Ok(0),
        result => result,
    }
}
