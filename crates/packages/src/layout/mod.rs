//! The layouts of other tools' packages. Each module holds the reader and the writer of one.

mod checker;
mod cms;
mod contest;
mod kattis;
mod library_checker;
mod plain;
mod polygon;
mod swea;
mod wrapper;

pub use contest::ContestPackage;

use crate::export::{ExportError, Package, TaskType};
use crate::import::{ImportError, Outline, Reading, Result, Source, file_name};
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_run::program::Languages;
use clap::ValueEnum;
use std::path::Path;

/// A layout that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Layout {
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

struct Writer {
    name: &'static str,
    /// Those that its judge has. A problem that uses another is refused.
    task_types: &'static [TaskType],
    write: fn(&mut Package<'_>) -> anyhow::Result<()>,
}

impl Layout {
    fn writer(self) -> Writer {
        match self {
            Self::Zip => plain::WRITER,
            Self::Kattis => kattis::LEGACY_WRITER,
            Self::Kattis2025 => kattis::WRITER_2025,
            Self::Domjudge => kattis::DOMJUDGE_WRITER,
            Self::Polygon => polygon::WRITER,
            Self::Cms => cms::WRITER,
            Self::Swea => swea::WRITER,
        }
    }
}

pub struct Exported {
    /// The paths of the files inside the archive.
    pub files: Vec<String>,
    pub bytes: u64,
    pub warnings: Vec<String>,
}

/// Writes `out` only once every step has succeeded.
pub fn write(jury: &Jury<'_>, seed: &str, layout: Layout, out: &Path) -> anyhow::Result<Exported> {
    write_below("", jury, seed, layout, out)
}

/// `folder`, with its slash, holds the files of a layout that has no folder of its own.
fn write_below(
    folder: &str,
    jury: &Jury<'_>,
    seed: &str,
    layout: Layout,
    out: &Path,
) -> anyhow::Result<Exported> {
    let writer = layout.writer();
    if let Some(missing) = TaskType::of(jury.problem).find(|kind| !writer.task_types.contains(kind))
    {
        let writers = Layout::value_variants().iter().map(|other| other.writer());
        let able = writers.filter(|other| other.task_types.contains(&missing));
        let names: Vec<_> = able.map(|other| other.name).collect();
        return Err(ExportError::Inexpressible {
            layout: writer.name,
            what: missing.in_words().into(),
            remedy: format!("these can: {}", names.join(", ")),
        }
        .into());
    }
    let suite = Suite::prepare(jury, seed)?;
    let mut package = Package::new(writer.name, jury, &suite);
    package.root = folder.into();
    (writer.write)(&mut package)?;
    Ok(Exported {
        bytes: package.write(out)?,
        files: package.paths(),
        warnings: package.warnings,
    })
}

/// A layout that can be read.
#[derive(Clone, Copy)]
struct Reader {
    /// Files by which it is recognised.
    markers: &'static [&'static str],
    /// Fills the outline, and returns the name of the layout or of its dialect.
    read: fn(&mut Reading<'_>) -> Result<&'static str>,
}

/// Where a folder has the markers of several, the first wins.
const READERS: [Reader; 4] = [
    polygon::READER,
    kattis::READER,
    cms::READER,
    library_checker::READER,
];

/// Recognises the layout and reads the package. Returns the layout's name too.
pub fn read(source: &mut Source, languages: &Languages) -> Result<(&'static str, Outline)> {
    let (root, reader) = recognise(source)?;
    source.enter(&root);
    let mut reading = Reading::new(source, languages);
    let layout = (reader.read)(&mut reading)?;
    Ok((layout, reading.finish()?))
}

/// The problem may lie in a folder of the source, as it does in most zips.
fn recognise(source: &Source) -> Result<(String, Reader)> {
    let files = source.files_below("");
    let mut found: Vec<(&str, Reader)> = Vec::new();
    for reader in READERS {
        let markers = files
            .iter()
            .filter(|file| reader.markers.contains(&file_name(file)));
        let folders = markers.map(|file| file.rsplit_once('/').map_or("", |(folder, _)| folder));
        found.extend(folders.map(|folder| (folder, reader)));
    }
    found.sort_by_key(|(folder, _)| *folder);
    found.dedup_by(|(inner, _), (outer, _)| {
        outer.is_empty() || format!("{inner}/").starts_with(&format!("{outer}/"))
    });
    match found[..] {
        [] => Ok((plain::root(source), plain::READER)),
        [(folder, reader)] => Ok((folder.into(), reader)),
        _ => Err(ImportError::Several {
            place: source.show(""),
            found: found.iter().map(|(folder, _)| (*folder).into()).collect(),
        }),
    }
}
