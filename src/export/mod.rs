//! Packages for other judges. Each carries what its format has a place for, and says what it has not.

mod checker;
mod cms;
mod escape;
mod includes;
mod invalid;
mod kattis;
mod losses;
mod markup;
mod package;
mod plain;
mod polygon;
mod portable;
mod swea;
mod validator;
mod xml;

use crate::files;
use crate::jury::Jury;
use crate::suite::Suite;
use anyhow::Result;
use kattis::Dialect;
use package::Package;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Target {
    /// 1.in, 1.out, 2.in, ... and nothing else
    Zip,
    /// The Problem Package Format, legacy version
    Kattis,
    /// The Problem Package Format, version 2025-09
    #[value(name = "kattis-2025")]
    #[serde(rename = "kattis-2025")]
    Kattis2025,
    /// What DOMjudge imports
    Domjudge,
    /// A Polygon package, with a testlib validator and checker
    Polygon,
    /// A task for the italy_yaml loader of CMS
    Cms,
    /// One input.txt and output.txt, of the cases that reject the most
    Swea,
}

pub(crate) struct Exported {
    /// The paths inside the archive.
    pub(crate) files: Vec<String>,
    pub(crate) bytes: usize,
    pub(crate) warnings: Vec<String>,
}

/// Writes `out` only once every step has succeeded.
pub(crate) fn export(jury: &Jury<'_>, seed: &str, target: Target, out: &Path) -> Result<Exported> {
    let suite = Suite::prepare(jury, seed)?;
    let mut package = Package::new(jury, &suite);
    match target {
        Target::Zip => plain::fill(&mut package),
        Target::Kattis => kattis::fill(&mut package, Dialect::Legacy)?,
        Target::Kattis2025 => kattis::fill(&mut package, Dialect::Of2025)?,
        Target::Domjudge => kattis::fill(&mut package, Dialect::Domjudge)?,
        Target::Polygon => polygon::fill(&mut package)?,
        Target::Cms => cms::fill(&mut package)?,
        Target::Swea => swea::fill(&mut package)?,
    }
    let archive = package.zip()?;
    files::write_atomically(out, &archive)?;
    Ok(Exported {
        files: package.paths(),
        bytes: archive.len(),
        warnings: package.warnings,
    })
}
