//! The `contest.yaml` of the `italy_yaml` loader, and one `make` for all tasks.

use crate::export::yaml;
use crate::layout::contest::{Index, Packed};
use anyhow::Result;
use casewright_problem::contest::{Contest, FILE_NAME};
use serde_json::json;

pub(in crate::layout) fn index(contest: &Contest, problems: &[Packed]) -> Result<Index> {
    let folders: Vec<_> = problems.iter().map(|problem| &*problem.folder).collect();
    let mut settings = json!({
        "name": contest.name,
        "description": contest.title("en"),
        "token_mode": "disabled",
        "tasks": folders,
    });
    let mut warnings = Vec::new();
    match contest.start.as_ref().zip(contest.minutes) {
        Some((start, minutes)) => {
            settings["start"] = json!(start.seconds);
            settings["stop"] = json!(start.seconds + 60 * i64::from(minutes));
        }
        None => warnings.push(format!(
            "the contest has no times; set `start` and `minutes` in {FILE_NAME}, or later in CMS"
        )),
    }
    let steps = folders.iter().map(|it| format!("\t$(MAKE) -C {it}\n"));
    Ok(Index {
        files: vec![
            (
                "Makefile",
                format!(".PHONY: all\nall:\n{}", steps.collect::<String>()),
            ),
            ("contest.yaml", yaml::text(settings)?),
        ],
        warnings,
    })
}
