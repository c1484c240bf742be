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

use crate::export::{ExportError, Package, Task, TaskType};
use crate::import::{ImportError, Outline, Reading, Result, Source, file_name};
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_run::program::Languages;
use std::path::Path;

/// A layout that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    Zip,
    Kattis,
    Kattis2025,
    Domjudge,
    Polygon,
    Cms,
    Swea,
}

struct Writer {
    name: &'static str,
    about: &'static str,
    /// Those that its judge has. A problem that uses another is refused.
    task_types: &'static [TaskType],
    write: fn(&mut Package<'_>) -> anyhow::Result<()>,
}

impl Layout {
    pub const ALL: [Self; 7] = [
        Self::Zip,
        Self::Kattis,
        Self::Kattis2025,
        Self::Domjudge,
        Self::Polygon,
        Self::Cms,
        Self::Swea,
    ];

    pub fn name(self) -> &'static str {
        self.writer().name
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|layout| layout.name() == name)
    }

    /// What it is, in a line.
    pub fn about(self) -> &'static str {
        self.writer().about
    }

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
    let task = Task::of(jury.problem);
    let is_missing = |kind: &TaskType| task.is(*kind) && !writer.task_types.contains(kind);
    if let Some(missing) = TaskType::ALL.into_iter().find(is_missing) {
        let writers = Layout::ALL.into_iter().map(Layout::writer);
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
    let mut package = Package::new(writer.name, jury, &suite)?;
    package.refuse_own_scoring()?;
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

/// Tools whose packages would pass for plain pairs, without their limits, checkers and points. Each
/// has the end of a path that marks it, and the place of its tests.
const FOREIGN: [(&str, &str, &str); 6] = [
    ("TPS", "/subtasks.json", "tests/"),
    (
        "Hydro",
        "/testdata/config.yaml",
        "a copy of testdata/ without config.yaml",
    ),
    ("Hydro", "/config.yaml", "a copy without config.yaml"),
    ("Sinol", "/config.yml", "a copy of in/ and out/"),
    ("Rime", "/PROBLEM", "rime-out/tests/"),
    ("DMOJ", "/init.yml", "a copy without init.yml"),
];

/// Recognises the layout and reads the package. Returns the layout's name too.
pub fn read(source: &mut Source, languages: &Languages) -> Result<(&'static str, Outline)> {
    let (root, reader) = recognise(source)?;
    source.enter(&root);
    // Hydro has a problem.yaml, as Kattis does.
    if reader.markers.is_empty() || source.has("testdata/config.yaml") {
        refuse_foreign(source)?;
    }
    let mut reading = Reading::new(source, languages);
    let layout = (reader.read)(&mut reading)?;
    Ok((layout, reading.finish()?))
}

fn refuse_foreign(source: &Source) -> Result<()> {
    let files = source.files_below("");
    for (tool, marker, tests) in FOREIGN {
        if files
            .iter()
            .any(|file| format!("/{file}").ends_with(marker))
        {
            let place = source.show("");
            return Err(ImportError::Foreign { place, tool, tests });
        }
    }
    Ok(())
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
