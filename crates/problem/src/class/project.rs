//! Finds the programs among a student's files, and gathers the files that make up each.

use super::names::{pattern, stem};
use super::students::{Handed, Student};
use crate::problem::Problem;
use crate::task::needs;
use anyhow::Result;
use casewright_run::digest::Digest;
use casewright_run::files;
use casewright_run::program::{Folder, SearchPath, Source, split};
use regex_lite::Regex;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

static COMMENT_OR_STRING: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?s)//[^\n]*|/\*.*?\*/|'\\?.'|"(?:\\.|[^"\\\n])*""#));
static MAIN: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?:^|[^\w.])main\s*\("));
static FUNCTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(\w+)\s*\([^;{}()]*(?:\([^;{}()]*\)[^;{}()]*)*\)[\w\s]*\{"));
static TYPE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(?:class|interface|enum|record|object|fun)\s+(\w+)"));
static UNIT_TEST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:^|/)(?:tests?/|test_[^/]*$)|(?:_test|\wTests?)\.\w+$"));
/// Wide on purpose: it only has to miss an editor's "Hello, world" and a module that is not used.
const SIGNS_OF_READING: [&str; 10] = [
    "input",
    "stdin",
    "system.in",
    "scan",
    "cin",
    "read",
    "getc",
    "gets",
    "open",
    "fstream",
];
/// Their blocks look like the definitions of functions.
const KEYWORDS: [&str; 6] = ["if", "for", "while", "switch", "catch", "main"];

/// How the files of a language come together.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    /// The compiler has to be given each file that defines a function.
    C,
    /// It has to be given each file that defines a type.
    Jvm,
    /// It follows the imports from the file that has `main`.
    Rust,
    /// Any file can be run, and imports the others.
    Script,
}

impl Family {
    fn of(file: &str) -> Self {
        let ending = file.rsplit('.').next().unwrap_or_default();
        match &*ending.to_lowercase() {
            "c" | "cc" | "cpp" | "cxx" | "c++" => Self::C,
            "java" | "kt" => Self::Jvm,
            "rs" => Self::Rust,
            _ => Self::Script,
        }
    }

    fn definitions(self, code: &str) -> BTreeSet<String> {
        let regex = if self == Self::C { &FUNCTION } else { &TYPE };
        let names = regex.captures_iter(code).map(|found| found[1].to_owned());
        names.filter(|name| !KEYWORDS.contains(&&**name)).collect()
    }
}

fn code_of(text: &[u8]) -> String {
    let text = encoding_rs::UTF_8.decode(text).0;
    COMMENT_OR_STRING.replace_all(&text, " ").into_owned()
}

/// Whether just one of these sources starts a program. Each is a name, and where its bytes are.
pub(super) fn is_one_program(sources: &[(&str, &Path)]) -> bool {
    let mut imported = BTreeSet::new();
    let mut scripts = Vec::new();
    let mut programs = 0;
    for &(name, path) in sources {
        let bytes = files::read(path, files::MAX_TEXT).unwrap_or_default();
        if Family::of(name) != Family::Script {
            programs += usize::from(MAIN.is_match(&code_of(&bytes)));
            continue;
        }
        scripts.push(stem(split(name).1));
        let text = String::from_utf8_lossy(&bytes);
        for line in text.lines().filter(|line| line.contains("import ")) {
            imported.extend(words(line));
        }
    }
    scripts.retain(|&name| name != "__init__" && !imported.contains(name));
    programs + scripts.len() == 1
}

fn may_read_input(text: &[u8]) -> bool {
    let text = encoding_rs::UTF_8.decode(text).0.to_ascii_lowercase();
    SIGNS_OF_READING.iter().any(|sign| text.contains(sign))
}

fn words(code: &str) -> impl Iterator<Item = String> {
    code.split(|c: char| !c.is_alphanumeric() && c != '_')
        .map(String::from)
}

/// A program among a student's files.
pub(super) struct Program<'a> {
    pub main: &'a Handed,
    /// The other files that the compiler has to be given.
    helpers: Vec<String>,
}

impl<'a> Program<'a> {
    pub(super) fn of(main: &'a Handed) -> Self {
        Self {
            main,
            helpers: Vec::new(),
        }
    }

    /// Reads it, with all of the student's files that it includes or imports.
    pub(super) fn source(&self, student: &Student) -> Result<Source> {
        let folder = Folder::Disk(student.folder.clone());
        let main = &self.main.name;
        let mut places = BTreeSet::new();
        let mut source = match Family::of(main) {
            Family::C | Family::Jvm => {
                places.extend(student.headers().map(|it| split(&it.name).0));
                Source::in_folder(&folder, main)?
            }
            // Imports start at the file's own folder or, as in PyCharm, at one above it.
            Family::Rust | Family::Script => {
                places.extend(main.match_indices('/').map(|(end, _)| &main[..end]));
                places.insert("");
                Source::from_path(&student.folder.join(main))?
            }
        };
        source.search_in(places.iter().rev().map(|it| SearchPath::new(&folder, it)))?;
        for helper in &self.helpers {
            source.add_file(helper)?;
            source.units.push(helper.clone());
        }
        source.label.clone_from(&self.main.label);
        Ok(source)
    }

    pub(super) fn is_unit_test(&self) -> bool {
        UNIT_TEST.is_match(&self.main.name)
    }
}

/// One of a student's sources.
struct Unit<'a> {
    file: &'a Handed,
    family: Family,
    has_main: bool,
    defines: BTreeSet<String>,
}

/// A source that could be the one to run.
pub(super) struct Candidate<'a> {
    pub program: Program<'a>,
    /// It has a `main`, or is a script that no other file imports.
    pub starts: bool,
    /// It is part of another of the student's programs.
    pub is_used: bool,
    pub reads_input: bool,
    /// Covers the contents of all its files, and not their names.
    pub contents: Digest,
}

/// Each of a student's sources, as the start of a program.
pub(super) fn candidates<'a>(
    problem: &Problem,
    student: &'a Student,
) -> Result<Vec<Candidate<'a>>> {
    let has_grader = needs::supplies_main(problem);
    let units = units(problem, student)?;
    let mut used = BTreeSet::new();
    let mut candidates = Vec::new();
    for unit in &units {
        let (program, source) = unit.link(&units, student, has_grader)?;
        let stands_in_for_grader = has_grader && unit.has_main;
        if !program.is_unit_test() && !stands_in_for_grader {
            let names = source.files.keys().map(|name| split(name).1);
            used.extend(names.filter(|it| *it != unit.file.base()).map(String::from));
        }
        let texts: BTreeSet<_> = source.files.values().collect();
        candidates.push(Candidate {
            program,
            starts: unit.has_main,
            is_used: false,
            reads_input: texts.iter().any(|text| may_read_input(text)),
            contents: Digest::of_parts(texts),
        });
    }
    for (candidate, unit) in candidates.iter_mut().zip(&units) {
        candidate.is_used = used.contains(unit.file.base()) || unit.file.base() == "__init__.py";
        if has_grader || unit.family == Family::Script {
            candidate.starts = !unit.has_main && !candidate.is_used;
        }
    }
    Ok(candidates)
}

fn units<'a>(problem: &Problem, student: &'a Student) -> Result<Vec<Unit<'a>>> {
    let folder = Folder::Disk(student.folder.clone());
    let mut units = Vec::new();
    for file in &student.files {
        let is_glue = ["module-info.java", "package-info.java"].contains(&file.base());
        let is_source = problem.languages.of(&file.name).is_ok();
        if !is_source || is_glue || needs::supplies_file(problem, &file.name) {
            continue;
        }
        let family = Family::of(&file.name);
        // A script has no `main`, and imports all that it needs.
        let code = match family {
            Family::Script => String::new(),
            _ => code_of(&folder.read(&file.name, files::MAX_TEXT)?),
        };
        units.push(Unit {
            file,
            family,
            has_main: MAIN.is_match(&code),
            defines: family.definitions(&code),
        });
    }
    Ok(units)
}

impl<'a> Unit<'a> {
    /// The program that starts here, with those of `all` that define what it lacks.
    fn link(&self, all: &[Self], of: &Student, has_grader: bool) -> Result<(Program<'a>, Source)> {
        let mut program = Program::of(self.file);
        let mut source = program.source(of)?;
        let is_linked = matches!(self.family, Family::C | Family::Jvm);
        let may_help = |unit: &&Self| is_linked && unit.family == self.family;
        let mut helpers: Vec<_> = all.iter().filter(may_help).collect();
        // Of two files that define one name, the nearer is meant.
        helpers.sort_by_cached_key(|unit| {
            let pairs = unit.file.name.bytes().zip(self.file.name.bytes());
            Reverse(pairs.take_while(|(a, b)| a == b).count())
        });
        let mut known = Known::default();
        while helpers.len() > 1 {
            known.update(&source, self.family);
            let Some(next) = helpers.iter().position(|it| it.helps(&known, has_grader)) else {
                break;
            };
            let name = &helpers.remove(next).file.name;
            source.add_file(name)?;
            program.helpers.push(name.clone());
        }
        Ok((program, source))
    }

    /// Whether the files that are gathered so far need this one.
    fn helps(&self, known: &Known, has_grader: bool) -> bool {
        let name = self.file.base();
        let names = || known.files.iter().map(|file| split(file).1);
        // With a grader, another solution shows by defining the same things, and not by a `main`.
        let is_rival = has_grader && !self.defines.is_disjoint(&known.defined);
        if is_rival || names().any(|other| other == name) {
            return false;
        }
        let is_lacking = |it: &str| known.words.contains(it) && !known.defined.contains(it);
        if self.has_main {
            // A Java class may have a `main` that only tries it out.
            return self.family == Family::Jvm && is_lacking(stem(name));
        }
        let is_its_header = |it: &str| stem(it) == stem(name) && Family::of(it) != Family::C;
        let has_header = self.family == Family::C && !has_grader && names().any(is_its_header);
        let may_hold_variables = self.defines.is_empty() && known.words.contains("extern");
        has_header || may_hold_variables || self.defines.iter().any(|it| is_lacking(it))
    }
}

/// What the files of a program that are gathered so far mention and define.
#[derive(Default)]
struct Known {
    files: BTreeSet<String>,
    words: BTreeSet<String>,
    defined: BTreeSet<String>,
}

impl Known {
    fn update(&mut self, source: &Source, family: Family) {
        for (name, text) in &source.files {
            if self.files.insert(name.clone()) {
                let code = code_of(text);
                self.words.extend(words(&code));
                self.defined.extend(family.definitions(&code));
            }
        }
    }
}
