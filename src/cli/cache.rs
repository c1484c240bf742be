//! `cache`

use super::{App, Finding, json_flag};
use anyhow::Result;
use casewright_run::cache::{Usage, parse_size};
use indicatif::HumanBytes;
use serde_json::json;

/// Show the size of the cache, or remove the entries that were used longest ago
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  casewright cache\n  casewright cache --prune 500MB")]
#[command(arg = json_flag())]
pub(super) struct Cache {
    /// Shrink it to this size, such as 2GB or 0
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    prune: Option<u64>,
}

fn in_words(usage: Usage) -> String {
    let size = HumanBytes(usage.bytes);
    match usage.entries {
        1 => format!("{size} in 1 entry"),
        count => format!("{size} in {count} entries"),
    }
}

impl Cache {
    pub(super) fn run(self, app: &App) -> Result<Finding> {
        let cache = &app.env.cache;
        let on_wait = || app.note("waiting for other commands that use the cache");
        let removed = self.prune.map(|size| cache.prune(size, on_wait));
        let (removed, usage) = (removed.transpose()?, cache.usage());
        let folder = cache.root.display().to_string();
        app.json(&json!({
            "folder": folder, "bytes": usage.bytes, "entries": usage.entries,
            "cap": cache.cap, "removed": removed,
        }))?;
        if let Some(removed) = removed {
            app.say(format_args!("Removed {}", in_words(removed)))?;
        }
        let (usage, cap) = (in_words(usage), HumanBytes(cache.cap));
        app.say(format_args!("{folder}: {usage}, capped at {cap}"))?;
        Ok(Finding::Fine)
    }
}
