//! The layouts of other tools' packages. Each module holds the reader and the writer of one.

mod checker;
mod cms;
mod contest;
mod hydro;
mod kattis;
mod library_checker;
mod plain;
mod polygon;
mod rime;
mod swea;
mod tps;
mod wrapper;

pub use contest::ContestPackage;

use crate::export::TaskType::{
    self, Communication, Graders, Interactive, NamedFiles, OutputOnly, Passes, RunsTwice,
};
use crate::export::{self, Package};
use crate::import::{ImportError, Outline, Reading, Result, Source};
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_run::program::{Environment, Languages, split};
use itertools::Itertools;
use kattis::Dialect;
use std::path::Path;
use strum::{EnumMessage, EnumString, IntoStaticStr, VariantArray};

/// A layout that can be written. The comments on the variants are their help.
#[derive(Clone, Copy, PartialEq, Eq, EnumMessage, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Layout {
    /// 1.in, 1.out, 2.in, ..., and a checker where one is needed
    Zip,
    /// The Problem Package Format, legacy version
    Kattis,
    /// The Problem Package Format, version 2025-09
    #[strum(serialize = "kattis-2025")]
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

/// The types that only some judges have, each in words.
const TASK_TYPES: [(TaskType, &str); 7] = [
    (Communication, "a communication task"),
    (RunsTwice, "a second run"),
    (Interactive, "an interactive problem"),
    (Passes, "several passes"),
    (Graders, "graders"),
    (NamedFiles, "named input and output files"),
    (OutputOnly, "an output-only problem"),
];

impl Layout {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What it is, in a line.
    pub fn about(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }

    /// Whether its judge has a type of task. If not, a problem that uses the type is refused.
    fn has(self, task_type: TaskType) -> bool {
        let known: &[TaskType] = match self {
            Self::Zip | Self::Swea => &[],
            Self::Kattis => &[Interactive, Graders],
            Self::Kattis2025 => &[Interactive, Passes, Graders, OutputOnly],
            Self::Domjudge => &[Interactive, Passes],
            Self::Polygon => &[Interactive, RunsTwice, Graders, NamedFiles],
            Self::Cms => &[Interactive, Communication, Graders, NamedFiles, OutputOnly],
        };
        known.contains(&task_type)
    }

    fn fill(self, package: &mut Package<'_>) -> anyhow::Result<()> {
        match self {
            Self::Zip => plain::write(package),
            Self::Kattis => kattis::write(package, Dialect::Legacy),
            Self::Kattis2025 => kattis::write(package, Dialect::Of2025),
            Self::Domjudge => kattis::write(package, Dialect::Domjudge),
            Self::Polygon => polygon::write(package),
            Self::Cms => cms::write(package),
            Self::Swea => swea::write(package),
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
    for (task_type, words) in TASK_TYPES {
        if jury.problem.task.is(task_type) && !layout.has(task_type) {
            let able = Layout::ALL.iter().filter(|other| other.has(task_type));
            let remedy = format!("these can: {}", able.map(|it| it.name()).join(", "));
            return Err(export::refusal(layout.name(), words, &remedy));
        }
    }
    let suite = Suite::prepare(jury, seed)?;
    let mut package = Package::new(layout.name(), jury, &suite)?;
    package.lose_guarantee();
    package.refuse_own_scoring(layout == Layout::Cms)?;
    package.root = folder.into();
    layout.fill(&mut package)?;
    for (source, reason) in &jury.problem.unchecked {
        package.warn(format!("{source} has not checked the tests: {reason}"));
    }
    Ok(Exported {
        bytes: package.write(out)?,
        files: package.paths(),
        warnings: package.warnings,
    })
}

/// Fills the outline, and returns the name of the layout or of its dialect.
type Reader = fn(&mut Reading<'_>) -> Result<&'static str>;

/// Each with the files by which its layout is recognised. Where a folder has those of several, the first wins.
const READERS: [(Reader, &[&str]); 6] = [
    (polygon::read, &["problem.xml"]),
    (kattis::read, &["problem.yaml", "domjudge-problem.ini"]),
    (cms::read, &["task.yaml", "task.yaml.orig"]),
    (library_checker::read, &["info.toml"]),
    (tps::read, &["subtasks.json"]),
    (rime::read, &["PROBLEM"]),
];

/// Tools whose packages would pass for plain pairs, without their limits, checkers and points. Each
/// has the end of a path that marks it.
const FOREIGN: [(&str, &str); 12] = [
    ("BOCA", "/description/problem.info"),
    ("DMOJ", "/init.yml"),
    ("Hydro or Vijos", "/config.ini"),
    ("Hydro or a tool like it", "/config.yaml"),
    ("omegaUp", "/testplan"),
    ("rbx", "/problem.rbx.yml"),
    ("Sinol or Luogu", "/config.yml"),
    ("Sinol", "/makefile.in"),
    ("SYZOJ", "/data.yml"),
    ("tcframe", "/spec.cpp"),
    ("tuack", "/conf.yaml"),
    ("UOJ", "/problem.conf"),
];

/// Recognises the layout and reads the package. Returns the layout's name too. Only Rime's generators
/// are run, and none without an `env`.
pub fn read(
    source: &mut Source,
    languages: &Languages,
    env: Option<&Environment>,
) -> Result<(&'static str, Outline)> {
    let found = recognise(source)?;
    let is_plain = found.is_none();
    let (root, mut reader) = found.unwrap_or_else(|| (plain::root(source), plain::read));
    source.enter(&root);
    if (is_plain || source.has("problem.yaml")) && hydro::is_package(source) {
        reader = hydro::read;
    } else if is_plain {
        refuse_foreign(source)?;
    }
    let mut reading = Reading::new(source, languages, env);
    let layout = reader(&mut reading)?;
    reading.refuse_forking_graders()?;
    Ok((layout, reading.finish()?))
}

fn refuse_foreign(source: &Source) -> Result<()> {
    let files = source.files_below("");
    for (tool, marker) in FOREIGN {
        if let Some(file) = files.iter().find(|it| format!("/{it}").ends_with(marker)) {
            return Err(ImportError::Foreign {
                place: source.show(""),
                tool,
                marker: file.clone(),
            });
        }
    }
    Ok(())
}

/// The names of the files by which layouts are recognised.
pub(crate) fn markers() -> impl Iterator<Item = &'static str> {
    READERS.into_iter().flat_map(|(_, names)| names).copied()
}

/// The problem may lie in a folder of the source, as it does in most zips.
pub(crate) fn recognise(source: &Source) -> Result<Option<(String, Reader)>> {
    let files = source.files_below("");
    let mut found: Vec<(&str, Reader)> = Vec::new();
    for (reader, markers) in READERS {
        for (folder, name) in files.iter().map(|file| split(file)) {
            if markers.contains(&name) {
                found.push((folder, reader));
            }
        }
    }
    found.sort_by_key(|(folder, _)| *folder);
    found.dedup_by(|(inner, _), (outer, _)| {
        outer.is_empty() || format!("{inner}/").starts_with(&format!("{outer}/"))
    });
    match found[..] {
        [] => Ok(None),
        [(folder, reader)] => Ok(Some((folder.into(), reader))),
        _ => Err(ImportError::Several {
            place: source.show(""),
            found: found.iter().map(|(folder, _)| (*folder).into()).collect(),
        }),
    }
}
