//! FILE arguments, where `-` or none at all means standard input.

use anyhow::{Context, Result, ensure};
use casewright_run::files;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

/// The largest file that is streamed rather than held in memory.
const MAX_STREAM: u64 = 16 << 30;

pub(super) struct Operand<'a>(&'a Path);

impl<'a> Operand<'a> {
    pub(super) fn new(path: &'a Path) -> Self {
        Self(path)
    }

    pub(super) fn all(paths: &'a [PathBuf]) -> Vec<Self> {
        if paths.is_empty() {
            vec![Self(Path::new("-"))]
        } else {
            paths.iter().map(|path| Self(path)).collect()
        }
    }

    pub(super) fn is_stdin(&self) -> bool {
        self.0 == Path::new("-")
    }

    pub(super) fn name(&self) -> String {
        if self.is_stdin() {
            "<stdin>".into()
        } else {
            self.0.display().to_string()
        }
    }

    pub(super) fn bytes(&self) -> Result<Vec<u8>> {
        if !self.is_stdin() {
            return files::read(self.0, files::MAX_DATA);
        }
        let mut bytes = Vec::new();
        io::stdin()
            .lock()
            .take(files::MAX_DATA + 1)
            .read_to_end(&mut bytes)
            .context("cannot read standard input")?;
        ensure!(
            bytes.len() as u64 <= files::MAX_DATA,
            "standard input is larger than the limit of {} MB",
            files::MAX_DATA >> 20
        );
        Ok(bytes)
    }

    /// Whether both are files with the same bytes. This holds neither in memory.
    pub(super) fn is_identical_to(&self, other: &Self) -> bool {
        let open = |operand: &Self| {
            let size = operand
                .0
                .metadata()
                .ok()
                .filter(|file| file.is_file() && !operand.is_stdin())?
                .len();
            Some((
                size,
                BufReader::with_capacity(1 << 17, File::open(operand.0).ok()?),
            ))
        };
        let Some(((_, mut ours), (_, mut theirs))) =
            open(self).zip(open(other)).filter(|(a, b)| a.0 == b.0)
        else {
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
            let file = (!self.is_stdin()).then(|| File::open(self.0)).transpose()?;
            let pipe: Box<dyn Read> = match file {
                Some(file) if file.metadata()?.is_file() => {
                    ensure!(
                        file.metadata()?.len() <= MAX_STREAM,
                        "it is larger than the limit of {} GB",
                        MAX_STREAM >> 30
                    );
                    return Ok(file);
                }
                Some(file) => Box::new(file),
                None => Box::new(io::stdin().lock()),
            };
            let mut copy = tempfile::tempfile()?;
            let length = io::copy(&mut pipe.take(files::MAX_DATA + 1), &mut copy)?;
            ensure!(
                length <= files::MAX_DATA,
                "a pipe may carry at most {} MB",
                files::MAX_DATA >> 20
            );
            copy.rewind()?;
            Ok(copy)
        };
        open().with_context(|| format!("cannot read {}", self.name()))
    }
}
