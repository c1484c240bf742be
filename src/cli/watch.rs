//! Does a command's work again at each save.

use super::console::{FAINT, paint};
use super::{App, Finding};
use anyhow::Result;
use casewright_run::process;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use walkdir::{DirEntry, WalkDir};

/// Looking works on every file system, where notifications miss network drives and shared folders.
const INTERVAL: Duration = Duration::from_millis(100);
/// Commands write these folders, and no problem reads them.
const OUTPUTS: [&str; 3] = ["suites", "target", "__pycache__"];

/// Each file with its length and the time of its last change.
type Snapshot = Vec<(PathBuf, u64, Option<SystemTime>)>;

/// Runs until Ctrl-C. An error is shown like a result, since the next save may mend it.
pub(super) fn repeat(
    app: &App,
    watched: impl Fn() -> Vec<PathBuf>,
    work: impl Fn() -> Result<Finding>,
) -> Result<Finding> {
    loop {
        // It is taken first, so that a save during the work counts.
        let paths = watched();
        let mut known = snapshot(&paths);
        if let Err(error) = work() {
            process::check_interrupt()?;
            app.error(format_args!("{error:#}"));
        }
        app.console.clear();
        app.say(paint(FAINT, "\nWaiting for a save; Ctrl-C ends it\n"))?;
        let mut has_changed = false;
        // An editor may save in several steps, so the files have to come to rest.
        loop {
            std::thread::sleep(INTERVAL);
            process::check_interrupt()?;
            let now = snapshot(&paths);
            if has_changed && now == known {
                break;
            }
            has_changed |= now != known;
            known = now;
        }
        app.packages.opened.borrow_mut().clear();
    }
}

fn snapshot(paths: &[PathBuf]) -> Snapshot {
    let stamp = |entry: DirEntry| {
        let file = entry.path().metadata().ok().filter(|it| it.is_file())?;
        Some((entry.into_path(), file.len(), file.modified().ok()))
    };
    let below = |path: &Path| {
        let entries = WalkDir::new(path).sort_by_file_name().into_iter();
        entries.filter_entry(is_read).flatten().filter_map(stamp)
    };
    paths.iter().flat_map(|path| below(path)).collect()
}

/// Editors keep their swap files and backups under such names.
fn is_read(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_passing = name.starts_with(['.', '#']) || name.ends_with('~');
    entry.depth() == 0 || !(is_passing || OUTPUTS.contains(&&*name))
}
