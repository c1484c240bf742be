//! A whole contest as one zip: a folder for each problem, and what its judge wants beside them.

use super::{Exported, Layout, cms, kattis};
use crate::export;
use anyhow::{Result, ensure};
use casewright_problem::contest::Contest;
use casewright_problem::jury::Jury;
use std::fs::File;
use std::path::Path;
use tempfile::{NamedTempFile, TempPath};

pub struct ContestPackage<'a> {
    contest: &'a Contest,
    layout: Layout,
    seed: &'a str,
    problems: Vec<Packed>,
}

/// A problem that is in the package.
pub(super) struct Packed {
    pub(super) label: String,
    pub(super) folder: String,
    pub(super) title: String,
    pub(super) time_limit: f64,
    pub(super) is_scored: bool,
    files: Vec<String>,
    zip: TempPath,
}

/// The files that lie beside the problems' folders.
#[derive(Default)]
pub(super) struct Index {
    pub(super) files: Vec<(&'static str, String)>,
    pub(super) warnings: Vec<String>,
}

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
        let (problem, zip) = (jury.problem, NamedTempFile::new()?.into_temp_path());
        let own = format!("{}/", problem.name);
        let exported = super::write_below(&own, jury, self.seed, self.layout, &zip)?;
        let first = exported.files.first().unwrap_or(&own);
        let folder = first.split('/').next().unwrap_or_default().to_owned();
        let is_free = self.problems.iter().all(|other| other.folder != folder);
        ensure!(
            is_free,
            "in this format, another problem has the folder {folder} too"
        );
        self.problems.push(Packed {
            label: label.into(),
            folder,
            title: problem.title("en").into(),
            time_limit: problem.stated_limits.time,
            is_scored: problem.is_scored(),
            files: exported.files.clone(),
            zip,
        });
        Ok(exported)
    }

    pub fn write(self, out: &Path) -> Result<Exported> {
        let Index { files, warnings } = match self.layout {
            Layout::Domjudge => kattis::contest::index(self.contest, &self.problems)?,
            Layout::Cms => cms::contest::index(self.contest, &self.problems)?,
            _ => Index::default(),
        };
        let zips = self.problems.iter().map(|problem| File::open(&problem.zip));
        let bytes = export::join(&files, &zips.collect::<Result<Vec<_>, _>>()?, out)?;
        let mut names: Vec<_> = files.iter().map(|(name, _)| name.to_string()).collect();
        names.extend(self.problems.into_iter().flat_map(|problem| problem.files));
        Ok(Exported {
            files: names,
            bytes,
            warnings,
        })
    }
}
