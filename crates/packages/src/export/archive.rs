//! Streams a package into a zip whose bytes depend on nothing but its contents: entries are sorted,
//! with fixed dates and modes.

use super::package::{Content, Package};
use anyhow::{Context, Result};
use casewright_run::files;
use casewright_run::process;
use rayon::prelude::*;
use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufWriter, Cursor, Seek, Write};
use std::path::Path;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, System, ZipArchive, ZipWriter};

/// How much is compressed between two looks for an interrupt.
const PIECE: usize = 256 << 10;

fn options(mode: u32) -> SimpleFileOptions {
    SimpleFileOptions::default()
        .compression_method(CompressionMethod::Deflated)
        .last_modified_time(DateTime::default())
        .system(System::Unix)
        .unix_permissions(mode)
}

type Archive<'f> = ZipWriter<BufWriter<&'f mut File>>;

/// Replaces `out` in one step, and returns its size.
fn write(out: &Path, fill: impl FnOnce(&mut Archive<'_>) -> Result<()>) -> Result<u64> {
    files::write_streamed(out, |file| {
        let mut archive = ZipWriter::new(BufWriter::new(file));
        fill(&mut archive)?;
        let mut file = archive.finish()?;
        file.flush()?;
        process::check_interrupt()?;
        Ok(file.stream_position()?)
    })
}

/// Writes one zip of some text files and of all that other zips hold, and returns its size.
pub(crate) fn join(texts: &[(&str, String)], zips: &[&Path], out: &Path) -> Result<u64> {
    write(out, |archive| {
        for (name, text) in texts {
            archive.start_file(name, options(0o644))?;
            archive.write_all(text.as_bytes())?;
        }
        for zip in zips {
            archive.merge_archive(ZipArchive::new(File::open(zip)?)?)?;
            process::check_interrupt()?;
        }
        Ok(())
    })
}

impl Package<'_> {
    /// Returns the size of `out`.
    pub(crate) fn write(&self, out: &Path) -> Result<u64> {
        write(out, |archive| self.stream(archive))
    }

    /// Holds no more than one file for each thread at a time.
    fn stream(&self, archive: &mut Archive<'_>) -> Result<()> {
        let progress = &self.jury.env.progress;
        progress.begin("Compressing", self.files.len());
        // DOMjudge finds a solution of several files only by the entry of its folder.
        let mut folders = BTreeSet::new();
        for path in self.paths() {
            let slashes = path.match_indices('/');
            folders.extend(slashes.map(|(slash, _)| path[..=slash].to_owned()));
        }
        for folder in folders {
            archive.add_directory(folder, options(0o755))?;
        }
        let entries: Vec<_> = self.files.iter().collect();
        for batch in entries.chunks(rayon::current_num_threads()) {
            let compressed = batch.par_iter().map(|(path, it)| self.zip_of_one(path, it));
            for part in compressed.collect::<Result<Vec<_>>>()? {
                archive.merge_archive(ZipArchive::new(part)?)?;
                progress.step();
            }
        }
        Ok(())
    }

    fn zip_of_one(&self, path: &str, content: &Content) -> Result<Cursor<Vec<u8>>> {
        let (bytes, mode): (Cow<'_, [u8]>, _) = match content {
            Content::Data(bytes) => (bytes.into(), 0o644),
            Content::Script(text) => (text.as_bytes().into(), 0o755),
            Content::Input(test) => (self.suite.input(*test)?.into(), 0o644),
            Content::Answer(test) => (self.suite.answer(*test)?.into(), 0o644),
        };
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        archive
            .start_file(format!("{}{path}", self.root), options(mode))
            .with_context(|| format!("cannot pack {path}"))?;
        for piece in bytes.chunks(PIECE) {
            process::check_interrupt()?;
            archive.write_all(piece)?;
        }
        Ok(archive.finish()?)
    }
}
