//! Reading and writing whole files, with errors that name them.

use anyhow::{Context, Result, ensure};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{Read, Seek, Write};
use std::path::Path;

/// The largest test or output that is held in memory.
pub const MAX_DATA: u64 = 1 << 30;
/// The largest source, statement, manifest or lock.
pub const MAX_TEXT: u64 = 64 << 20;

/// A last step for a file, such as making it executable.
type Finish = fn(&Path) -> std::io::Result<()>;

/// Refuses a file of more than `limit` bytes without reading past it.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let read = || {
        let file = File::open(path)?;
        let size = file.metadata()?.len();
        let mut bytes = Vec::with_capacity(size.min(limit) as usize);
        file.take(if size > limit { 0 } else { limit + 1 })
            .read_to_end(&mut bytes)?;
        ensure!(
            size.max(bytes.len() as u64) <= limit,
            "it is larger than the limit of {} MB",
            limit >> 20
        );
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

/// A text file is in some other encoding, or damaged.
#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: this line is not UTF-8; save the file as UTF-8")]
pub struct NotUtf8 {
    file: String,
    line: usize,
}

/// UTF-8, or whatever a byte-order mark says. `file` is for the error.
pub fn decode(bytes: &[u8], file: impl Display) -> Result<String, NotUtf8> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if !malformed {
        return Ok(text.into_owned());
    }
    let sound = text.split(char::REPLACEMENT_CHARACTER).next();
    Err(NotUtf8 {
        file: file.to_string(),
        line: sound.unwrap_or_default().matches('\n').count() + 1,
    })
}

/// A manifest, lock, format or statement.
pub fn read_text(path: &Path) -> Result<String> {
    Ok(decode(&read(path, MAX_TEXT)?, path.display())?)
}

/// Test data as it is, unless a byte-order mark says how to make UTF-8 of it.
pub fn without_mark(bytes: Vec<u8>) -> Vec<u8> {
    match encoding_rs::Encoding::for_bom(&bytes) {
        Some(_) => encoding_rs::UTF_8.decode(&bytes).0.into_owned().into(),
        None => bytes,
    }
}

/// Replaces `path` in one step, so that a failure leaves what was there. Its folder is created if need be.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_finished(path, bytes, |_| Ok(()))
}

/// [`write_atomically`], calling `finish` on the new file before anyone can see it.
pub(crate) fn write_finished(path: &Path, bytes: &[u8], finish: Finish) -> Result<()> {
    let write = || match is_special(path) {
        true => Ok(fs::write(path, bytes)?),
        false => replace(path, |file| Ok(file.write_all(bytes)?), finish),
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// [`write_atomically`], for contents that `fill` writes piece by piece.
pub fn write_streamed<T>(path: &Path, fill: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    let write = || {
        if !is_special(path) {
            return replace(path, fill, |_| Ok(()));
        }
        let mut whole = tempfile::tempfile()?;
        let result = fill(&mut whole)?;
        whole.rewind()?;
        std::io::copy(&mut whole, &mut File::create(path)?)?;
        Ok(result)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// A device or a pipe has to be written to, not replaced.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn replace<T>(path: &Path, fill: impl FnOnce(&mut File) -> Result<T>, finish: Finish) -> Result<T> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let parent = path.parent().filter(|it| !it.as_os_str().is_empty());
    let folder = parent.unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    // `File::create_new` gives the mode of any other new file, where the default would be private.
    let mut file = tempfile::Builder::new()
        .prefix(".casewright-")
        .make_in(folder, |name| File::create_new(name))?;
    let result = fill(file.as_file_mut())?;
    // Closed first, since a file that is open for writing cannot be executed.
    let file = file.into_temp_path();
    finish(&file)?;
    file.persist(&path).map_err(|error| error.error)?;
    Ok(result)
}

/// `text` as one word of a shell command.
pub fn shell_word(text: &str) -> String {
    shlex::try_quote(text).map_or_else(|_| text.into(), Into::into)
}
