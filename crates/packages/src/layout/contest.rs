//! A whole contest as one zip: a folder for each problem, and what its judge wants beside them.

use super::{Exported, Layout};
use crate::export::{self, yaml};
use anyhow::{Result, ensure};
use casewright_problem::contest::{Contest, FILE_NAME};
use casewright_problem::jury::Jury;
use itertools::Itertools;
use serde_json::{Value, json};
use std::path::Path;
use tempfile::{NamedTempFile, TempPath};

/// DOMjudge insists on a start. One so far ahead shows no problem too early.
const DISTANT_START: &str = "2099-01-01T00:00:00+00:00";
const USUAL_MINUTES: u32 = 300;

pub struct ContestPackage<'a> {
    contest: &'a Contest,
    layout: Layout,
    seed: &'a str,
    problems: Vec<Packed>,
}

/// A problem that is in the package.
struct Packed {
    folder: String,
    /// Its entry in DOMjudge's `problems.yaml`.
    entry: Value,
    is_scored: bool,
    files: Vec<String>,
    zip: TempPath,
}

/// The files that lie beside the problems' folders.
type Index = Vec<(&'static str, String)>;

impl<'a> ContestPackage<'a> {
    pub fn new(contest: &'a Contest, layout: Layout, seed: &'a str) -> Self {
        Self {
            contest,
            layout,
            seed,
            problems: Vec::new(),
        }
    }

    pub fn add(&mut self, label: &str, jury: &Jury<'_>) -> Result<Exported> {
        let problem = jury.problem;
        let zip = NamedTempFile::new()?.into_temp_path();
        let own = format!("{}/", problem.name);
        let exported = super::write_below(&own, jury, self.seed, self.layout, &zip)?;
        let first = exported.files.first().unwrap_or(&own);
        let folder = first.split('/').next().unwrap_or_default().to_owned();
        ensure!(
            self.problems.iter().all(|other| other.folder != folder),
            "in this format, another problem has the folder {folder} too"
        );
        self.problems.push(Packed {
            entry: json!({
                "id": folder,
                "label": label,
                "name": problem.title("en"),
                "time_limit": problem.stated_limits.time,
            }),
            folder,
            is_scored: problem.is_scored(),
            files: exported.files.clone(),
            zip,
        });
        Ok(exported)
    }

    pub fn write(self, out: &Path) -> Result<Exported> {
        let mut warnings = Vec::new();
        let index = match self.layout {
            Layout::Domjudge => self.domjudge_index(&mut warnings)?,
            Layout::Cms => self.cms_index(&mut warnings)?,
            _ => Index::new(),
        };
        let zips: Vec<_> = self.problems.iter().map(|problem| &*problem.zip).collect();
        let bytes = export::join(&index, &zips, out)?;
        let mut files: Vec<_> = index.iter().map(|(name, _)| name.to_string()).collect();
        files.extend(self.problems.into_iter().flat_map(|problem| problem.files));
        Ok(Exported {
            files,
            bytes,
            warnings,
        })
    }

    /// The two files from which DOMjudge's `import-contest` makes a contest.
    fn domjudge_index(&self, warnings: &mut Vec<String>) -> Result<Index> {
        let contest = self.contest;
        let minutes = contest.minutes.unwrap_or(USUAL_MINUTES);
        let start = contest.start.as_ref().map_or(DISTANT_START, |it| &it.text);
        if contest.start.is_none() || contest.minutes.is_none() {
            warnings.push(format!(
                "the contest is given {minutes} minutes from {start}; set `start` and `minutes` in {FILE_NAME}"
            ));
        }
        let settings = json!({
            "id": contest.name,
            "name": contest.title("en"),
            "start_time": start,
            "duration": format!("{}:{:02}:00", minutes / 60, minutes % 60),
            "scoreboard_type": self.problems.iter().all(|it| it.is_scored).then_some("score"),
        });
        let entries = self.problems.iter().map(|problem| problem.entry.clone());
        Ok(vec![
            ("contest.yaml", yaml::text(settings)?),
            ("problems.yaml", yaml::text(entries.collect())?),
        ])
    }

    /// One `make` for all tasks, and the `contest.yaml` of the `italy_yaml` loader.
    fn cms_index(&self, warnings: &mut Vec<String>) -> Result<Index> {
        let contest = self.contest;
        let folders: Vec<_> = self.problems.iter().map(|it| &it.folder).collect();
        let mut settings = json!({
            "name": contest.name,
            "description": contest.title("en"),
            "token_mode": "disabled",
            "tasks": folders,
        });
        match contest.start.as_ref().zip(contest.minutes) {
            Some((start, minutes)) => {
                settings["start"] = json!(start.seconds);
                settings["stop"] = json!(start.seconds + 60 * i64::from(minutes));
            }
            None => warnings.push(format!(
                "the contest has no times; set `start` and `minutes` in {FILE_NAME}, or later in CMS"
            )),
        }
        let mut steps = folders.iter().map(|it| format!("\t$(MAKE) -C {it}\n"));
        Ok(vec![
            ("Makefile", format!(".PHONY: all\nall:\n{}", steps.join(""))),
            ("contest.yaml", yaml::text(settings)?),
        ])
    }
}
