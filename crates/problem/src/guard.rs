//! Keeps `--out` and `--csv` from replacing a file that the problem or the command reads.
//!
//! Files are compared as the system knows them, so a link or another spelling of a path changes nothing.

use crate::contest::Contest;
use crate::lock;
use crate::problem::{MANIFEST, Origin, Problem, ProgramSpec};
use anyhow::{Result, ensure};
use casewright_run::program::{Folder, Source, is_code, split};
use std::collections::BTreeSet;
use std::fs::File;
use std::io::Read;
use std::path::{Component, Path, PathBuf};

/// The endings of the files that people write to define a problem.
const DEFINITIONS: [&str; 3] = ["toml", "format", "md"];
const PICTURES: [&str; 6] = ["png", "jpg", "jpeg", "gif", "svg", "webp"];
/// The endings of the files beside a hand-written input that belong to its test.
const BESIDE_INPUT: [&str; 3] = ["ans", "out", "interaction"];

/// What a command is about to write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    Page,
    Package,
    Booklet,
    Marks,
    Input,
    /// A folder. A build keeps whatever else it holds, but removes the tests of an earlier build.
    Suite,
}

impl Output {
    /// The usual ending of such a file, and the ways in which one starts. An input has neither.
    fn signs(self) -> Option<(&'static str, &'static [&'static str])> {
        match self {
            Self::Page => Some(("html", &["<!doctype html"])),
            Self::Package => Some(("zip", &["pk\u{3}\u{4}"])),
            Self::Booklet => Some(("pdf", &["%pdf"])),
            Self::Marks => Some(("csv", &["\u{feff}source,", "\u{feff}student,"])),
            Self::Input | Self::Suite => None,
        }
    }

    fn is_held_by(self, file: &Path) -> bool {
        let mut start = Vec::new();
        let read = File::open(file).and_then(|file| file.take(16).read_to_end(&mut start));
        start.make_ascii_lowercase();
        let starts = self.signs().map_or(&[][..], |(_, starts)| starts);
        read.is_ok() && starts.iter().any(|it| start.starts_with(it.as_bytes()))
    }
}

/// All that one command reads.
pub struct Guard<'a> {
    problems: Vec<&'a Problem>,
    operands: Vec<&'a Path>,
    /// Other tools' folders and zips, in which nothing may be written.
    packages: Vec<&'a Path>,
}

impl<'a> Guard<'a> {
    pub fn of(problems: impl IntoIterator<Item = &'a Problem>) -> Self {
        let problems = Vec::from_iter(problems);
        let packages = problems.iter().filter_map(|it| it.folder.package());
        Self {
            packages: packages.map(|package| &*package.path).collect(),
            problems,
            operands: Vec::new(),
        }
    }

    /// Adds the packages of a contest, since one that is refused has no problem to stand for it.
    pub fn and_packages_of(mut self, contest: Option<&'a Contest>) -> Self {
        let entries = contest.into_iter().flat_map(|it| &it.entries);
        let paths = entries.map(|entry| &*entry.path);
        let packages = paths.filter(|path| !path.join(MANIFEST).is_file());
        self.packages.extend(packages);
        self
    }

    /// Adds files, sources or folders that the command line names.
    pub fn and(mut self, operands: impl IntoIterator<Item = &'a PathBuf>) -> Self {
        let operands = operands.into_iter().map(PathBuf::as_path);
        self.operands.extend(operands);
        self
    }

    /// Fails if writing `output` to `path` would lose a file. A device or a pipe loses nothing.
    pub fn check(&self, path: &Path, output: Output) -> Result<()> {
        self.check_packages(path)?;
        let Ok(real) = path.canonicalize() else {
            return Ok(());
        };
        if output == Output::Suite {
            return self.check_folder(path, &real);
        }
        if !real.is_file() {
            return Ok(());
        }
        let refusal = format!("this would overwrite {}", path.display());
        let is_earlier_output = output.is_held_by(&real);
        let holds_it = |folder: &&Path| {
            folder.is_dir() && folder.canonicalize().is_ok_and(|it| real.starts_with(it))
        };
        let is_in_operand = self.operands.iter().any(holds_it) && !is_earlier_output;
        let is_it = |file: &PathBuf| {
            file.is_file() && same_file::is_same_file(file, &real).unwrap_or(false)
        };
        ensure!(
            !is_in_operand && !self.files_read().iter().any(is_it),
            "{refusal}, which the problem or this command reads; choose another name"
        );
        // What is left to catch are slips, such as arguments in the wrong order.
        let name = real.to_string_lossy();
        if let Some((usual, _)) = output.signs() {
            // A script may have made the file with `mktemp`.
            let is_empty = real.metadata().is_ok_and(|it| it.len() == 0);
            ensure!(
                ending(&name) == usual || is_earlier_output || is_empty,
                "{refusal}; choose a name that ends in .{usual}"
            );
        }
        let is_precious = self.problems.iter().any(|it| is_handwritten(it, &name));
        ensure!(
            !is_precious && ending(&name) != "lock",
            "{refusal}; choose another name"
        );
        Ok(())
    }

    fn check_packages(&self, path: &Path) -> Result<()> {
        let landing = landing_place(path);
        for package in &self.packages {
            // A package inside a zip is guarded by guarding the zip.
            let whole = package
                .ancestors()
                .find(|it| it.is_file())
                .unwrap_or(package);
            ensure!(
                !whole.canonicalize().is_ok_and(|it| landing.starts_with(it)),
                "writing {} would change the package {}; choose a place outside it",
                path.display(),
                package.display()
            );
        }
        Ok(())
    }

    fn check_folder(&self, folder: &Path, real: &Path) -> Result<()> {
        for file in self.files_read() {
            ensure!(
                !file.canonicalize().is_ok_and(|it| it.starts_with(real)),
                "the suite would go to {}, which holds the problem's own {}; choose another --out",
                folder.display(),
                file.display()
            );
        }
        Ok(())
    }

    /// Some of these may not exist.
    fn files_read(&self) -> Vec<PathBuf> {
        let mut files = Vec::new();
        for problem in &self.problems {
            if let Some(package) = problem.folder.package() {
                // A link in it may lead to a file elsewhere.
                files.extend(package.origins.values().map(|it| package.root.join(it)));
            } else if let Some(root) = problem.folder.on_disk() {
                files.extend(files_of(problem).iter().map(|name| root.join(name)));
            }
        }
        for &operand in &self.operands {
            files.push(operand.into());
            if operand.is_file() && is_code(&operand.to_string_lossy()) {
                let source = Source::from_path(operand).into_iter();
                let included = source.flat_map(|source| source.files.into_keys());
                files.extend(included.map(|name| operand.with_file_name(name)));
            }
        }
        files
    }
}

/// The canonical form that a path will have once its folders have been made.
fn landing_place(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_default().components() {
        match part {
            Component::ParentDir => _ = place.pop(),
            _ => place.push(part),
        }
        place = place.canonicalize().unwrap_or(place);
    }
    place
}

fn ending(name: &str) -> String {
    let ending = Path::new(name).extension().unwrap_or_default();
    ending.to_string_lossy().to_lowercase()
}

/// Whether its ending shows a file that no command writes as its output.
fn is_handwritten(problem: &Problem, name: &str) -> bool {
    let ending = ending(name);
    let is_source = problem.languages.of(name).is_ok() || (!ending.is_empty() && is_code(name));
    is_source || DEFINITIONS.contains(&&*ending) || PICTURES.contains(&&*ending)
}

/// The files of its folder that a problem reads, by their paths there.
fn files_of(problem: &Problem) -> BTreeSet<String> {
    let folder = &problem.folder;
    // The stand-in of `compare` lies in a folder that is not its own.
    let mut listed = Vec::new();
    if !problem.groups.is_empty() {
        listed = folder.list();
    }
    let statements = statement_text(folder, &listed);
    let is_read = |name: &String| {
        let is_figure = ending(name) == "pdf" && statements.contains(split(name).1);
        is_figure || is_handwritten(problem, name) || name.starts_with("attachments/")
    };
    let mut files: BTreeSet<String> = listed.into_iter().filter(is_read).collect();
    files.insert(lock::FILE_NAME.into());
    files.extend(problem.invalid.iter().map(ToString::to_string));
    for test in &problem.tests {
        if let Origin::File(input) = &test.origin {
            let stem = input.strip_suffix(".in").unwrap_or(input);
            files.extend(BESIDE_INPUT.map(|ending| format!("{stem}.{ending}")));
            files.insert(input.to_string());
        }
    }
    for listed in &problem.outputs {
        files.extend([&listed.input, &listed.output].map(ToString::to_string));
    }
    files.extend(files_of_programs(problem));
    files
}

/// The sources of all its programs, with what they include and read.
pub(crate) fn files_of_programs(problem: &Problem) -> BTreeSet<String> {
    let programs = programs_of(problem).into_iter();
    programs
        .flat_map(|it| files_of_program(problem, &it))
        .collect()
}

fn statement_text(folder: &Folder, listed: &[String]) -> String {
    let statements = listed.iter().filter(|name| ending(name) == "md");
    let text: String = statements.flat_map(|name| folder.text(name)).collect();
    text.replace("%20", " ")
}

fn programs_of(problem: &Problem) -> Vec<ProgramSpec> {
    let mut programs = problem.validators.clone();
    programs.extend(problem.solutions.iter().map(|it| it.program.clone()));
    programs.extend(problem.generators.values().map(|it| it.program.clone()));
    programs.extend(problem.task.interactor.clone());
    programs.extend(problem.task.graders.iter().cloned().map(ProgramSpec::file));
    programs.extend(problem.checker.program().cloned());
    programs
}

fn files_of_program(problem: &Problem, program: &ProgramSpec) -> Vec<String> {
    let mut files = problem.folder.list_below(&program.source, usize::MAX);
    files.push(program.source.to_string());
    files.extend(program.data.iter().map(ToString::to_string));
    let source = problem.source_of(program).into_iter();
    for name in source.flat_map(|source| source.files.into_keys()) {
        let in_libraries = problem.include.iter().map(|it| format!("{it}/{name}"));
        files.extend(in_libraries);
        files.push(name);
    }
    files
}
