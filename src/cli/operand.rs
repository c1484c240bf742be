//! FILE arguments, where `-` or none at all means standard input.

use anyhow::{Context, Result, bail, ensure};
use casewright_run::files::{self, MAX_DATA};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

/// The largest file that is streamed rather than held in memory.
const MAX_STREAM: u64 = 16 << 30;

pub(super) struct Operand<'a>(pub(super) &'a Path);

impl<'a> Operand<'a> {
    pub(super) fn all(paths: &'a [PathBuf]) -> Vec<Self> {
        match paths {
            [] => vec![Self(Path::new("-"))],
            _ => paths.iter().map(|path| Self(path)).collect(),
        }
    }

    pub(super) fn is_stdin(&self) -> bool {
        self.0 == Path::new("-")
    }

    pub(super) fn name(&self) -> String {
        match self.is_stdin() {
            true => "<stdin>".into(),
            false => self.0.display().to_string(),
        }
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        if !self.is_stdin() {
            return files::read(self.0, MAX_DATA);
        }
        let mut bytes = Vec::new();
        let read = io::stdin().take(MAX_DATA + 1).read_to_end(&mut bytes);
        read.context("cannot read standard input")?;
        ensure!(
            bytes.len() as u64 <= MAX_DATA,
            "standard input is larger than the limit of {} MB",
            MAX_DATA >> 20
        );
        Ok(bytes)
    }

    /// `None` unless it is a regular file.
    pub(super) fn size(&self) -> Option<u64> {
        let file = self.0.metadata().ok()?;
        (file.is_file() && !self.is_stdin()).then_some(file.len())
    }

    /// Whether both are files with the same bytes. This holds neither in memory.
    pub(super) fn is_identical_to(&self, other: &Self) -> bool {
        if self.size().is_none() || self.size() != other.size() {
            return false;
        }
        let open = |path| File::open(path).map(|file| BufReader::with_capacity(1 << 17, file));
        let (Ok(mut ours), Ok(mut theirs)) = (open(self.0), open(other.0)) else {
            return false;
        };
        while let (Ok(a), Ok(b)) = (ours.fill_buf(), theirs.fill_buf()) {
            let length = a.len().min(b.len());
            if length == 0 || a[..length] != b[..length] {
                return a.is_empty() && b.is_empty();
            }
            ours.consume(length);
            theirs.consume(length);
        }
        false
    }

    /// A file that can be read twice. What comes from a pipe is first copied to a temporary one.
    pub(super) fn open(&self) -> Result<File> {
        let open = || {
            let pipe: Box<dyn Read> = match self.size() {
                Some(..=MAX_STREAM) => return Ok(File::open(self.0)?),
                Some(_) => bail!("it is larger than the limit of {} GB", MAX_STREAM >> 30),
                None if self.is_stdin() => Box::new(io::stdin().lock()),
                None => Box::new(File::open(self.0)?),
            };
            let mut copy = tempfile::tempfile()?;
            if io::copy(&mut pipe.take(MAX_DATA + 1), &mut copy)? > MAX_DATA {
                bail!("a pipe may carry at most {} MB", MAX_DATA >> 20);
            }
            copy.rewind()?;
            Ok(copy)
        };
        open().with_context(|| format!("cannot read {}", self.name()))
    }
}
