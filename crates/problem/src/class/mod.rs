//! A class: a folder or zip of many students' work, which is judged in one row for each student.
//!
//! `listing` lists and unpacks the files, `students` sorts them by student, and `project` finds the
//! programs among one student's files. This file chooses what to judge, and `marks` writes the table.

mod listing;
pub mod marks;
mod names;
mod project;
mod students;

pub use listing::NameEncoding;

use crate::judge::Submission;
use crate::problem::Problem;
use crate::task::{Outputs, needs};
use anyhow::{Result, anyhow, bail, ensure};
use casewright_run::digest::Digest;
use casewright_run::files::shell_word;
use casewright_run::process;
use casewright_run::program::{Folder, split};
use itertools::Itertools;
use listing::{Kind, Lister, Room};
use names::ProblemNames;
use project::{Candidate, Program};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use students::{Handed, Sorter, Student};
use tempfile::TempDir;

/// The most code of one student, so that a batch of students fits in memory.
const MAX_CODE: u64 = 16 << 20;
const MAX_CODE_FILES: usize = 300;

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub encoding: Option<NameEncoding>,
    /// Judge each program, where a folder holds several.
    pub each: bool,
    /// Judge only what lies at or below this path.
    pub only: Option<PathBuf>,
    pub is_contest: bool,
}

pub struct Class {
    top: PathBuf,
    options: Options,
    names: ProblemNames,
    students: Vec<Student>,
    pub skipped: Vec<Skipped>,
    _store: TempDir,
}

#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[error("{file}: {reason}")]
pub struct Skipped {
    pub file: String,
    pub reason: String,
}

/// Why a student has no verdict.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unjudged {
    /// In a contest, all that they handed in is for other problems.
    #[error("nothing was handed in")]
    Absent,
    #[error("{0}")]
    Because(String),
}

impl From<anyhow::Error> for Unjudged {
    fn from(error: anyhow::Error) -> Self {
        Self::Because(format!("{error:#}"))
    }
}

/// What one student has handed in for one problem. Its files are read only when they are judged.
pub struct Row<'a> {
    class: &'a Class,
    student: &'a Student,
    work: Result<Work<'a>, Unjudged>,
}

enum Work<'a> {
    Program(Program<'a>),
    /// The folder in the student's own, and its label.
    Outputs(&'a str, &'a str),
}

/// The zip that a path names or leads into.
fn zip_of(path: &Path) -> Option<&Path> {
    let mut places = path.ancestors();
    places.find(|place| listing::is_zip(place) && place.is_file())
}

impl Class {
    pub fn is_at(path: &Path) -> bool {
        path.is_dir() || zip_of(path).is_some()
    }

    /// Each problem comes with its label in the contest, which is empty if there is none.
    pub fn open(path: &Path, problems: &[(&str, &Problem)], mut options: Options) -> Result<Self> {
        let top = zip_of(path).unwrap_or(path);
        if top != path {
            options.only = Some(path.into());
        }
        let store = TempDir::new()?;
        let mut lister = Lister {
            problems: problems.iter().map(|&(_, problem)| problem).collect(),
            encoding: options.encoding,
            store: store.path(),
            unpacked: 0,
            room: Room::CLASS,
        };
        let items = if top.is_dir() {
            lister.folder(top)?
        } else {
            let listed = lister.zip(top, &mut { Room::CLASS })?;
            listed.map_err(|reason| anyhow!("cannot read {}: {reason}", top.display()))?
        };
        if let Some(item) = items.iter().find(|it| is_garbled(&it.path)) {
            bail!("{}: {}", top.display(), garbled(&item.path, &options));
        }
        let is_sorted_by_verdict = items.iter().any(|it| it.path.starts_with("accepted/"));
        let is_setters = !options.is_contest && (is_sorted_by_verdict || holds_solutions(top));
        options.each |= is_setters;
        let names = ProblemNames::of(problems);
        let mut sorter = Sorter {
            lister,
            top,
            names: &names,
            options: &options,
            skipped: Vec::new(),
        };
        let mut students = sorter.students(items)?;
        let mut skipped = sorter.skipped;
        if is_setters {
            // An editorial or a folder of headers is nobody who would miss a mark.
            students.retain(|it| it.work().next().is_some() || !it.faults.is_empty());
        }
        if let Some(only) = &options.only {
            let is_chosen = |label: &str| Path::new(label).starts_with(only);
            students.retain(|it| {
                is_chosen(&it.label) || it.files.iter().any(|it| is_chosen(&it.label))
            });
            skipped.retain(|it| is_chosen(&it.file));
        }
        if students.is_empty() {
            let place = options.only.as_deref().unwrap_or(path);
            bail!("{} holds no source in a known language", place.display());
        }
        Ok(Self {
            top: top.into(),
            options,
            names,
            students,
            skipped,
            _store: store,
        })
    }

    /// At least one for each student, and exactly one unless each program is judged.
    pub fn rows(&self, problem: &Problem) -> Result<Vec<Row<'_>>> {
        let mut rows = Vec::new();
        for student in &self.students {
            process::check_interrupt()?;
            let row = |work| Row {
                class: self,
                student,
                work,
            };
            match self.works(problem, student) {
                Err(unjudged) => rows.push(row(Err(unjudged))),
                Ok(works) => {
                    rows.extend(works.into_iter().map(Ok).map(row));
                    if self.options.each {
                        let unread = |it: &Skipped| Err(Unjudged::Because(it.to_string()));
                        rows.extend(student.faults.iter().map(unread).map(row));
                    }
                }
            }
        }
        Ok(rows)
    }

    /// Covers all that was handed in, and not where the class lies.
    pub fn digest(&self) -> Result<Digest> {
        let mut parts = vec![Digest::of(format!("{:?}", self.options).as_bytes())];
        for student in &self.students {
            parts.push(Digest::of(student.name.as_bytes()));
            for file in &student.files {
                parts.push(Digest::of(file.name.as_bytes()));
                parts.push(Digest::of_file(&student.folder.join(&file.name))?);
            }
        }
        Ok(Digest::of_parts(parts))
    }

    fn works<'a>(
        &self,
        problem: &Problem,
        student: &'a Student,
    ) -> Result<Vec<Work<'a>>, Unjudged> {
        if !self.options.each || student.files.is_empty() {
            self.check_files(student)?;
        }
        let mut works = self.outputs(problem, student);
        if works.is_empty() {
            works = self.programs(problem, student)?;
        }
        if works.is_empty() {
            return Err(self.explain_lack(problem, student));
        }
        if works.len() > 1 && !self.options.each {
            let names = works.iter().take(5).map(Work::name).join(", ");
            let advice = "choose with --only, or pass --each";
            return Err(anyhow!("it is not clear which to judge of {names}; {advice}").into());
        }
        Ok(works)
    }

    /// A project with a file missing could get a verdict that it does not deserve.
    fn check_files(&self, student: &Student) -> Result<()> {
        if let Some(fault) = student.faults.first() {
            bail!(fault.clone());
        }
        let files = student.files.iter();
        let code = files.filter(|it| it.kind != Kind::Output).collect_vec();
        let size = |file: &&Handed| student.folder.join(&file.name).metadata();
        let bytes = || code.iter().flat_map(size).map(|it| it.len()).sum::<u64>();
        ensure!(
            code.len() <= MAX_CODE_FILES && bytes() <= MAX_CODE,
            "it holds more code than the limit of {MAX_CODE_FILES} files and {} MB",
            MAX_CODE >> 20
        );
        // Only files that refer to each other depend on their names.
        match code.iter().find(|it| is_garbled(it.base())) {
            Some(file) if code.len() > 1 => bail!(garbled(&file.name, &self.options)),
            _ => Ok(()),
        }
    }

    /// Whether a file may be the student's answer to this problem.
    fn is_for(&self, problem: &Problem, file: &Handed) -> bool {
        let only = self.options.only.as_deref();
        let is_chosen = only.is_none_or(|only| Path::new(&file.label).starts_with(only));
        is_chosen && (!self.options.is_contest || self.is_named_for(problem, file))
    }

    fn is_named_for(&self, problem: &Problem, file: &Handed) -> bool {
        self.names.in_path(&file.name) == Some(&*problem.name)
    }

    fn outputs<'a>(&self, problem: &Problem, student: &'a Student) -> Vec<Work<'a>> {
        let mut folders = BTreeMap::new();
        for file in student.files.iter().filter(|it| self.is_for(problem, it)) {
            if let Some(folder) = needs::folder_of_output(problem, &file.name) {
                let rest = file.name[folder.len()..].trim_start_matches('/');
                let label = file.label.strip_suffix(rest).unwrap_or(&student.label);
                let label = label.strip_suffix(['/', '\\']).unwrap_or(&student.label);
                folders.insert(folder, Work::Outputs(folder, label));
            }
        }
        folders.into_values().collect()
    }

    fn programs<'a>(&self, problem: &Problem, student: &'a Student) -> Result<Vec<Work<'a>>> {
        if let [only] = &student.files[..] {
            let is_wanted = problem.languages.of(&only.name).is_ok() && self.is_for(problem, only);
            let program = is_wanted.then(|| Work::Program(Program::of(only)));
            return Ok(Vec::from_iter(program));
        }
        let mut found = project::candidates(problem, student)?;
        found.retain(|it| self.is_for(problem, it.program.main));
        if self.options.each {
            narrow(&mut found, |it| it.starts || !it.is_used);
        } else {
            if needs::supplies_main(problem) {
                // A script that imports it is the student's own stand-in for the grader.
                narrow(&mut found, |it| it.program.main.base() == "solution.py");
            }
            narrow(&mut found, |it| it.starts);
            if !needs::supplies_main(problem) {
                narrow(&mut found, |it| it.reads_input);
            }
            narrow(&mut found, |it| !it.program.is_unit_test());
            narrow(&mut found, |it| !it.is_used);
            narrow(&mut found, |it| self.is_named_for(problem, it.program.main));
            let mut seen = BTreeSet::new();
            found.retain(|it| seen.insert(it.contents.to_string()));
        }
        let programs = found.into_iter().map(|it| it.program);
        Ok(programs.map(Work::Program).collect())
    }

    fn explain_lack(&self, problem: &Problem, student: &Student) -> Unjudged {
        let work = student.work().map(|it| &*it.name);
        let others = student.others.iter().map(|name| &**name);
        if self.options.is_contest && student.work().next().is_some() {
            let own = &*problem.name;
            let unnamed = work.filter(|name| self.names.in_path(name).is_none_or(|it| it == own));
            let unread = others.filter(|name| self.names.in_path(name) == Some(own));
            return match unnamed.chain(unread).next() {
                None => Unjudged::Absent,
                Some(file) => anyhow!("no program is named for {own}; look at {file}").into(),
            };
        }
        let headers = student.headers().map(|it| &*it.name);
        let stray = work.chain(others).chain(headers).take(5).collect_vec();
        let is_typed = |name: &&str| ["onlinetext.html", "text.html", "link.html"].contains(name);
        Unjudged::Because(if stray.is_empty() {
            "the folder is empty".into()
        } else if stray.iter().all(is_typed) {
            "it is online text or a link, and not a file".into()
        } else {
            let stray = stray.join(", ");
            format!("there is no source in a known language, only {stray}")
        })
    }
}

/// Keeps the candidates that pass a test, unless none does.
fn narrow(candidates: &mut Vec<Candidate<'_>>, test: impl Fn(&Candidate<'_>) -> bool) {
    if candidates.iter().any(&test) {
        candidates.retain(test);
    }
}

/// A setter's folder of solutions has folders for verdicts or authors, and none for students.
fn holds_solutions(folder: &Path) -> bool {
    let real = folder.canonicalize().unwrap_or_default();
    let name = real.file_stem().unwrap_or_default();
    name == "solutions" || name == "solution" || name == "sol"
}

fn is_garbled(name: &str) -> bool {
    name.contains(char::REPLACEMENT_CHARACTER)
}

fn garbled(name: &str, options: &Options) -> String {
    let tried = options.encoding.map_or("UTF-8", NameEncoding::name);
    format!(
        "the name {name} is not {tried}; give the encoding with --encoding, such as cp949 for \
         Korean Windows, cp932 for Japanese, gbk for Chinese, cp866 for Russian or cp437 for English"
    )
}

impl Work<'_> {
    fn name(&self) -> &str {
        match self {
            Self::Program(program) => &program.main.name,
            Self::Outputs("", _) => ".",
            Self::Outputs(folder, _) => folder,
        }
    }
}

impl Row<'_> {
    pub fn student(&self) -> &str {
        &self.student.name
    }

    /// The path of what is judged, through the class's folder or zip.
    pub fn label(&self) -> &str {
        match &self.work {
            Ok(Work::Program(program)) => &program.main.label,
            Ok(Work::Outputs(_, label)) => label,
            Err(_) => &self.student.label,
        }
    }

    /// The words of a command line that name this row alone.
    pub fn operands(&self) -> String {
        let top = self.class.top.to_string_lossy();
        let mut words = format!("{} --only={}", shell_word(&top), shell_word(self.label()));
        if let Some(encoding) = self.class.options.encoding {
            words += &format!(" --encoding {}", encoding.name());
        }
        if self.class.options.each {
            words += " --each";
        }
        words
    }

    pub fn read(&self, problem: &Problem) -> Result<Submission, Unjudged> {
        let program = match self.work.as_ref().map_err(Unjudged::clone)? {
            Work::Program(program) => program,
            Work::Outputs(folder, label) => {
                return Ok(Submission::Outputs(Outputs {
                    label: label.to_string(),
                    folder: Folder::Disk(self.student.folder.join(folder)),
                    below: String::new(),
                }));
            }
        };
        let source = program.source(self.student)?;
        // Only loose sources can reach a file that is not their student's.
        let own = || self.student.files.iter().map(Handed::base);
        let is_own = |name: &str| own().contains(&split(name).1);
        let is_classmates = |it: &&String| problem.languages.of(it).is_ok() && !is_own(it);
        match source.files.keys().find(is_classmates) {
            Some(other) if !self.class.options.each => Err(Unjudged::Because(format!(
                "it uses {other}, which counts as another student's; pass --each to allow that"
            ))),
            _ => Ok(Submission::Source(source)),
        }
    }
}
