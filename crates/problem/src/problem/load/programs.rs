//! The jury's programs: validators, generators and the checker.

use super::{Checked, Loader};
use crate::names::{InnerPath, Name};
use crate::problem::manifest::{ProgramEntry, ProgramValue, Tolerance};
use crate::problem::{CheckerSpec, GeneratorSpec, ProgramSpec, Protocol};
use casewright_validators::Checker as Comparison;
use regex_lite::Regex;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use toml::Spanned;

/// How the languages that are built in start a program.
static ENTRY_POINT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"\b(?:int|signed|void|auto|fn|fun|int32_t)\s+main\s*\(|__main__")
        .expect("the pattern is a constant")
});

/// Keeps the files called `main`, and of several those that hold an entry point, where there are any.
pub fn keep_likeliest_mains(files: &mut Vec<String>, read: impl Fn(&str) -> Vec<u8>) {
    let is_called_main = |file: &String| {
        let stem = Path::new(file).file_stem().unwrap_or_default();
        stem.eq_ignore_ascii_case("main") || stem == "__main__"
    };
    let has_main = |file: &String| ENTRY_POINT.is_match(&String::from_utf8_lossy(&read(file)));
    for test in [&is_called_main as &dyn Fn(&String) -> bool, &has_main] {
        if files.len() > 1 && files.iter().any(test) {
            files.retain(test);
        }
    }
}

impl Loader<'_> {
    pub(super) fn program<T>(&self, at: &Spanned<T>, entry: &ProgramEntry) -> Checked<ProgramSpec> {
        let main = if self.folder.has_folder(&entry.source) {
            self.main_file(at, entry)?
        } else {
            entry.source.clone()
        };
        self.file(at, &main)?;
        let language = self.languages.choose(entry.language.as_deref(), &main);
        language.map_err(|error| self.mistake(at, error))?;
        Ok(ProgramSpec {
            source: entry.source.clone(),
            main,
            protocol: entry.protocol,
            args: entry.args.clone(),
            data: self.data(at, &entry.data)?,
            language: entry.language.clone(),
        })
    }

    /// The source files of a program's folder.
    pub(super) fn sources_in(&self, folder: &str) -> Vec<String> {
        let mut files = self.folder.list_below(folder, usize::MAX);
        files.retain(|file| self.languages.of(file).is_ok());
        files
    }

    /// The one that is named, the only one, the one called `main`, or the only one with a `main`.
    fn main_file<T>(&self, at: &Spanned<T>, entry: &ProgramEntry) -> Checked<InnerPath> {
        let folder = &entry.source;
        let mut candidates = match &entry.main {
            Some(main) if Path::new(&**main).starts_with(&**folder) => vec![main.to_string()],
            Some(main) => vec![format!("{folder}/{main}")],
            None => self.sources_in(folder),
        };
        keep_likeliest_mains(&mut candidates, |file| {
            let bytes = self.folder.read(file, casewright_run::files::MAX_TEXT);
            bytes.unwrap_or_default()
        });
        let message = match <[String; 1]>::try_from(candidates) {
            Ok([main]) => return main.try_into().map_err(|error| self.mistake(at, error)),
            Err(none) if none.is_empty() => format!("{folder} holds no source in a known language"),
            Err(many) => format!("say with `main` which file starts it: {}", many.join(", ")),
        };
        Err(self.mistake(at, message))
    }

    /// The files that are named, and those in the folders that are.
    fn data<T>(&self, at: &Spanned<T>, paths: &[InnerPath]) -> Checked<Vec<InnerPath>> {
        let mut files = Vec::new();
        for path in paths {
            if self.folder.has_folder(path) {
                let below = self.folder.list_below(path, usize::MAX).into_iter();
                files.extend(below.flat_map(InnerPath::try_from));
            } else {
                self.file(at, path)?;
                files.push(path.clone());
            }
        }
        Ok(files)
    }

    /// A program in a role that CMS has no conventions for.
    fn testlib_or_kattis<T>(&self, at: &Spanned<T>, entry: &ProgramEntry) -> Checked<ProgramSpec> {
        if entry.protocol == Protocol::Cms {
            let message = r#"only a checker or interactor can be "cms"; a validator is "testlib" or "kattis""#;
            return Err(self.mistake(at, message));
        }
        self.program(at, entry)
    }

    pub(super) fn validators(&self) -> Checked<Vec<ProgramSpec>> {
        let Some(list) = &self.manifest.validator else {
            return Ok(Vec::new());
        };
        let program = |entry: &ProgramValue| self.testlib_or_kattis(list, &entry.0);
        list.get_ref().0.iter().map(program).collect()
    }

    pub(super) fn generators(&self) -> Checked<BTreeMap<Name, GeneratorSpec>> {
        let mut generators = BTreeMap::new();
        for (name, entry) in &self.manifest.generators {
            let mut program = self.program(&entry.program, &entry.program.get_ref().0)?;
            program.data.extend(self.data(&entry.program, &entry.data)?);
            let generator = GeneratorSpec {
                program,
                about: entry.about.clone(),
                parameters: entry.parameters.clone(),
            };
            generators.insert(name.clone(), generator);
        }
        Ok(generators)
    }

    pub(super) fn checker(&self) -> Checked<CheckerSpec> {
        let list = self.manifest.checker.as_ref();
        let Some((at, entry)) = list.and_then(|at| Some((at, &at.get_ref().0.first()?.0))) else {
            self.tolerance("tokens")?;
            return Ok(CheckerSpec::BuiltIn(Comparison::Tokens));
        };
        let name = &*entry.source;
        match CheckerSpec::built_in(name, self.tolerance(name)?) {
            Err(_) if name.contains(['.', '/']) || self.folder.has_folder(name) => {
                self.program(at, entry).map(CheckerSpec::Program)
            }
            built_in => built_in.map_err(|unknown| self.mistake(at, unknown)),
        }
    }

    pub(super) fn optional_program(
        &self,
        value: &Option<Spanned<ProgramValue>>,
    ) -> Checked<Option<ProgramSpec>> {
        let program = |at: &Spanned<ProgramValue>| self.program(at, &at.get_ref().0);
        value.as_ref().map(program).transpose()
    }

    pub(super) fn further_checkers(&self) -> Checked<Vec<ProgramSpec>> {
        let Some(list) = &self.manifest.checker else {
            return Ok(Vec::new());
        };
        let entries = list.get_ref().0.iter().skip(1);
        entries.map(|it| self.program(list, &it.0)).collect()
    }

    fn tolerance(&self, checker: &str) -> Checked<Tolerance> {
        let Some(entry) = &self.manifest.tolerance else {
            return Ok(Tolerance::USUAL);
        };
        let tolerance = *entry.get_ref();
        let is_sound = |value| (0.0..1e9).contains(&value);
        if checker == "floats" && is_sound(tolerance.absolute) && is_sound(tolerance.relative) {
            return Ok(tolerance);
        }
        let message = r#"a tolerance is a number from 0 up, and goes with `checker = "floats"`"#;
        Err(self.mistake(entry, message))
    }
}
