//! Counts what a running program holds: processes, memory, processor time and files.

use std::fs;
use std::io::ErrorKind::{NotADirectory, NotFound};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rustix::process::Pid;

use super::sys;

/// The most threads and processes that a run may have at once.
pub(super) const MAX_TASKS: u64 = 512;
/// The most files and folders that a run may add to the scratch folder.
const MAX_NEW_ENTRIES: u64 = 4096;
/// The most bytes that a run may add to the scratch folder, in output limits.
const MAX_NEW_OUTPUTS: u64 = 4;
const OWN_CHILDREN: &str = "/proc/thread-self/children";

pub(super) fn supported() -> bool {
    Path::new(OWN_CHILDREN).exists()
}

/// The calling process's children, among them the orphans it has adopted.
pub(super) fn children() -> Vec<Pid> {
    listed_processes(Path::new(OWN_CHILDREN))
}

/// Whether the calling process has ever had about this many resident bytes, give or take `slack`.
pub(super) fn has_itself_reached(bytes: u64, slack: u64) -> bool {
    // A peak never falls, so the last reading settles most runs.
    static KNOWN: AtomicU64 = AtomicU64::new(0);
    if KNOWN.load(Relaxed) + slack < bytes {
        let kilobytes = number_after("/proc/self/status", "VmHWM:").unwrap_or(0);
        KNOWN.fetch_max(kilobytes << 10, Relaxed);
    }
    KNOWN.load(Relaxed) + slack >= bytes
}

/// The number on the line of a file that starts with `label`.
pub(super) fn number_after(file: impl AsRef<Path>, label: &str) -> Option<u64> {
    let text = read_text(file.as_ref()).ok()?;
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

/// Totals over a set of processes.
#[derive(Default)]
pub(super) struct Processes {
    pub(super) tasks: u64,
    pub(super) cpu: Duration,
    pub(super) memory: u64,
    /// Whether any thread is running, or would be if it had a processor.
    pub(super) busy: bool,
}

impl Processes {
    /// Counts `leader` and, if it can have any, the processes that came from it. Stops once past [`MAX_TASKS`].
    pub(super) fn count(leader: Pid, can_fork: bool) -> Self {
        let mut pending = if can_fork { children() } else { Vec::new() };
        if !pending.contains(&leader) {
            pending.push(leader);
        }
        let mut total = Self::default();
        while total.tasks <= MAX_TASKS
            && let Some(process) = pending.pop()
        {
            let folder = folder_of(process);
            let Some(mut found) = Self::read(&folder) else {
                continue;
            };
            if found.memory == 0 {
                // A main thread that has ended shows no memory, though the others still use it.
                let threads = threads(&folder).filter_map(|thread| Self::read(&thread));
                found.memory = threads.map(|thread| thread.memory).max().unwrap_or(0);
            }
            total.busy = total.busy || found.busy || (found.tasks > 1 && has_busy_thread(&folder));
            total.tasks += found.tasks;
            total.cpu += found.cpu;
            total.memory += found.memory;
            if can_fork {
                pending.extend(children_of(&folder));
            }
        }
        total
    }

    fn read(folder: &Path) -> Option<Self> {
        Self::parse(&read_text(&folder.join("stat")).ok()?)
    }

    /// Field numbers are those of proc_pid_stat(5).
    fn parse(stat: &str) -> Option<Self> {
        // Field 2 is a name in brackets that the program chooses, and may itself hold brackets and spaces.
        let from_third: Vec<_> = stat.rsplit_once(')')?.1.split_ascii_whitespace().collect();
        let field = |number: usize| from_third.get(number - 3)?.parse::<u64>().ok();
        let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
        Some(Self {
            tasks: field(20)?,
            cpu: Duration::from_millis(ticks * 1000 / sys::clock_ticks_per_second()),
            memory: field(24)? * sys::page_size(),
            busy: matches!(*from_third.first()?, "R" | "D"),
        })
    }
}

fn has_busy_thread(process: &Path) -> bool {
    threads(process).any(|thread| Processes::read(&thread).is_some_and(|thread| thread.busy))
}

/// Whether a process and all that came from it are asleep. One that has ended is not.
pub(super) fn is_asleep(root: Pid) -> bool {
    let mut pending = vec![root];
    let mut seen = 0;
    while let Some(process) = pending.pop() {
        let folder = folder_of(process);
        seen += 1;
        // An ended process holds no memory, and its supervisor is about to report it.
        let has_ended = Processes::read(&folder).is_none_or(|it| it.memory == 0 && it.tasks == 1);
        if seen > MAX_TASKS || (process == root && has_ended) || has_busy_thread(&folder) {
            return false;
        }
        pending.extend(children_of(&folder));
    }
    true
}

pub(super) fn children_of(process: &Path) -> impl Iterator<Item = Pid> {
    threads(process).flat_map(|thread| listed_processes(&thread.join("children")))
}

/// All that a process has written, to any file or pipe, if the kernel keeps count.
pub(super) fn bytes_written(process: Pid) -> Option<u64> {
    number_after(folder_of(process).join("io"), "wchar:")
}

pub(super) fn folder_of(process: Pid) -> PathBuf {
    format!("/proc/{}", process.as_raw_pid()).into()
}

fn threads(process: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(process.join("task")).into_iter().flatten();
    let paths = entries.flatten().map(|entry| entry.path());
    paths.take(MAX_TASKS as usize)
}

fn listed_processes(list: &Path) -> Vec<Pid> {
    let text = read_text(list).unwrap_or_default();
    text.split_ascii_whitespace()
        .filter_map(|id| Pid::from_raw(id.parse().ok()?))
        .collect()
}

fn read_text(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::with_capacity(1024);
    fs::File::open(path)?.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Totals over everything in a folder.
#[derive(Clone, Copy, Default)]
pub(super) struct Files {
    pub(super) entries: u64,
    pub(super) bytes: u64,
    /// How many files are larger than the output limit.
    pub(super) oversized: u64,
}

impl Files {
    /// Whether a run has added too much to a folder that held these files.
    pub(super) fn is_outgrown(self, folder: &Path, output_limit: u64) -> bool {
        let Ok(now) = Self::count(folder, output_limit, self.entries + MAX_NEW_ENTRIES) else {
            return true;
        };
        now.oversized > self.oversized
            || now.bytes.saturating_sub(self.bytes) > output_limit.saturating_mul(MAX_NEW_OUTPUTS)
    }

    /// Fails if part of the folder cannot be seen, or once there are more than `max_entries`.
    pub(super) fn count(root: &Path, output_limit: u64, max_entries: u64) -> io::Result<Self> {
        let mut total = Self::default();
        let mut pending = vec![root.to_owned()];
        while let Some(folder) = pending.pop() {
            for entry in unless_gone(fs::read_dir(folder))?.into_iter().flatten() {
                let Some(entry) = unless_gone(entry)? else {
                    break;
                };
                total.entries += 1;
                if total.entries > max_entries {
                    return Err(io::ErrorKind::QuotaExceeded.into());
                }
                match unless_gone(entry.metadata())? {
                    Some(found) if found.is_dir() => pending.push(entry.path()),
                    Some(found) => {
                        total.bytes = total.bytes.saturating_add(found.len());
                        total.oversized += u64::from(found.len() > output_limit);
                    }
                    None => {}
                }
            }
        }
        Ok(total)
    }
}

/// The program is free to remove its files while they are counted.
fn unless_gone<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        result => result.map(Some),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_process_name_cannot_shift_the_fields() {
        let stat = "7 (a) R 0 0 0) S 1 7 7 0 -1 0 0 0 0 0 100 50 30 20 20 0 3 0 9 4096 5 0";
        let found = Processes::parse(stat).unwrap();
        assert_eq!(found.tasks, 3);
        assert_eq!(found.cpu, Duration::from_secs(2));
        assert_eq!(found.memory, 5 * sys::page_size());
    }
}
