//! `cache`

use super::{App, Finding};
use anyhow::Result;
use casewright_run::cache::{Usage, parse_size};
use casewright_run::progress::Progress;
use indicatif::HumanBytes;
use serde_json::json;

/// Show the size of the cache, or remove the entries that were used longest ago
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  casewright cache\n  casewright cache --prune 500MB")]
pub(super) struct Cache {
    /// Shrink it to this size, such as 2GB or 0
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    prune: Option<u64>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn in_words(usage: Usage) -> String {
    let entries = if usage.entries == 1 {
        "entry"
    } else {
        "entries"
    };
    format!("{} in {} {entries}", HumanBytes(usage.bytes), usage.entries)
}

impl Cache {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let (cache, console) = (&app.env.cache, &app.console);
        let on_wait = || console.note("waiting for other commands that use the cache");
        let removed = self.prune.map(|size| cache.prune(size, on_wait));
        let (removed, usage) = (removed.transpose()?, cache.usage());
        let folder = cache.root.display().to_string();
        if self.json {
            console.json(&json!({
                "folder": folder, "bytes": usage.bytes, "entries": usage.entries,
                "cap": cache.cap, "removed": removed,
            }))?;
            return Ok(Finding::Fine);
        }
        if let Some(removed) = removed {
            console.say(format_args!("Removed {}", in_words(removed)))?;
        }
        let (usage, cap) = (in_words(usage), HumanBytes(cache.cap));
        console.say(format_args!("{folder}: {usage}, capped at {cap}"))?;
        Ok(Finding::Fine)
    }
}
