//! `trust`

use super::{App, Finding};
use anyhow::{Context, Result};
use casewright_run::files;
use casewright_run::process;
use std::path::PathBuf;

/// Run your own programs without --uncontained from now on, where the system cannot contain them
///
/// `import`, and `judge` of a folder or a zip, run other people's programs and still need the flag.
/// Where the system can contain programs, it still does.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  casewright trust\n  casewright trust --revoke")]
pub(super) struct Trust {
    /// Ask for --uncontained again
    #[arg(long)]
    revoke: bool,
}

/// The file whose presence is the consent.
fn marker() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("casewright").join("trusted"))
}

/// Whether the user has consented, and this system needs it.
pub(super) fn applies() -> bool {
    marker().is_some_and(|it| it.is_file()) && process::containment_available().is_err()
}

impl Trust {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let marker = marker().context("this system has no folder for settings")?;
        if self.revoke {
            if marker.exists() {
                let removal = std::fs::remove_file(&marker);
                removal.with_context(|| format!("cannot remove {}", marker.display()))?;
            }
            app.say("Programs run only contained, unless you pass --uncontained.")?;
            return Ok(Finding::Fine);
        }
        files::write_atomically(&marker, b"Remove this with: casewright trust --revoke\n")?;
        app.say(match process::containment_available() {
            Ok(()) => "Noted. This system contains programs, so nothing changes here.",
            Err(_) => "Programs now run uncontained, and can do whatever you can. To undo: casewright trust --revoke",
        })?;
        Ok(Finding::Fine)
    }
}
