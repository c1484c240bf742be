//! A folder with a `contest.toml`: problems under labels.

use crate::names::Name;
use crate::problem::{MANIFEST, choose_title};
use anyhow::Result;
use casewright_run::{files, toml_file};
use casewright_validators::Diagnostic;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use time::OffsetDateTime;
use time::format_description::well_known::Rfc3339;
use toml::Spanned;
use toml::value::Datetime;

pub const FILE_NAME: &str = "contest.toml";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Manifest {
    #[serde(rename = "version")]
    _version: u32,
    name: Name,
    #[serde(default)]
    title: BTreeMap<Name, String>,
    start: Option<Spanned<Datetime>>,
    minutes: Option<Spanned<u32>>,
    problems: Spanned<Vec<Listed>>,
}

#[derive(Deserialize)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { label = "A", path = "tolls" }"#
)]
struct Listed {
    label: Spanned<Name>,
    path: String,
}

#[derive(Debug)]
pub struct Contest {
    pub name: Name,
    /// By language code.
    titles: BTreeMap<Name, String>,
    pub start: Option<Moment>,
    pub minutes: Option<u32>,
    pub entries: Vec<Entry>,
}

#[derive(Debug)]
pub struct Moment {
    /// In RFC 3339.
    pub text: String,
    /// Since 1970.
    pub seconds: i64,
}

/// A problem of a contest. It is not loaded here, so that a broken one spoils no other.
#[derive(Debug)]
pub struct Entry {
    pub label: String,
    pub path: PathBuf,
}

impl Contest {
    /// `None` if the argument names no contest. A folder that is also a problem counts as that.
    pub fn find(argument: &Path) -> Result<Option<Self>> {
        let file = match argument.ends_with(FILE_NAME) {
            true => argument.to_owned(),
            false if argument.join(MANIFEST).is_file() => return Ok(None),
            false => argument.join(FILE_NAME),
        };
        if !file.is_file() {
            return Ok(None);
        }
        let folder = file.parent().filter(|it| *it != Path::new("."));
        let parsed = Self::parse(&files::read_text(&file)?, folder.unwrap_or(Path::new("")));
        Ok(Some(parsed.map_err(|it| it.in_file(file.display()))?))
    }

    /// If any argument is a contest: the first such, with the problems of all the arguments.
    /// With no argument: the contest here.
    pub fn among(arguments: &[PathBuf]) -> Result<Option<Self>> {
        if arguments.is_empty() {
            return Self::find(Path::new("."));
        }
        let (mut first, mut entries) = (None, Vec::new());
        for path in arguments {
            if let Some(mut contest) = Self::find(path)? {
                entries.append(&mut contest.entries);
                first.get_or_insert(contest);
            } else {
                let (label, path) = (String::new(), path.clone());
                entries.push(Entry { label, path });
            }
        }
        Ok(first.map(|first| Self { entries, ..first }))
    }

    fn parse(text: &str, folder: &Path) -> Result<Self, Diagnostic> {
        let manifest: Manifest = toml_file::parse_versioned(text, 1)?;
        let mistake = |span: std::ops::Range<usize>, message: &str| {
            Err(Diagnostic::at(text, span.start, message))
        };
        if manifest.problems.get_ref().is_empty() {
            return mistake(manifest.problems.span(), "a contest needs a problem");
        }
        let written = manifest.start.as_ref();
        let start = written.and_then(|it| Moment::of(*it.get_ref()));
        if let (Some(written), None) = (written, &start) {
            let advice = "the start needs a date, a time and a zone, as 2027-03-01T10:00:00+09:00";
            return mistake(written.span(), advice);
        }
        if let Some(minutes) = manifest.minutes.as_ref().filter(|it| *it.get_ref() == 0) {
            return mistake(minutes.span(), "a contest lasts at least a minute");
        }
        let mut entries: Vec<Entry> = Vec::new();
        for Listed { label, path } in manifest.problems.into_inner() {
            // Labels become parts of file names, which may not differ by case alone.
            let is_twin = |other: &Entry| other.label.eq_ignore_ascii_case(label.get_ref());
            if entries.iter().any(is_twin) {
                return mistake(label.span(), "another problem has this label");
            }
            entries.push(Entry {
                label: label.get_ref().to_string(),
                path: folder.join(path.replace('\\', "/")),
            });
        }
        Ok(Self {
            name: manifest.name,
            titles: manifest.title,
            start,
            minutes: manifest.minutes.map(Spanned::into_inner),
            entries,
        })
    }

    pub fn title(&self, language: &str) -> &str {
        choose_title(&self.titles, language).unwrap_or(&self.name)
    }
}

impl Moment {
    /// `None` unless it has a date, a time and a zone.
    fn of(mut written: Datetime) -> Option<Self> {
        // TOML lets the seconds be left out, and RFC 3339 does not.
        written.time.as_mut()?.second.get_or_insert(0);
        written.time.as_mut()?.nanosecond = None;
        let text = written.to_string().replace('Z', "+00:00");
        let moment = OffsetDateTime::parse(&text, &Rfc3339).ok()?;
        let seconds = moment.unix_timestamp();
        Some(Self { text, seconds })
    }
}
