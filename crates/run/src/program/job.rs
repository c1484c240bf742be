//! Lays a source out as its language's commands expect it.

use super::imports::{ending, is_python};
use super::language::Language;
use super::runtime::PYTHON_VARIANT;
use super::source::split;
use super::toolchain::words;
use super::{Source, comments, java_names};
use crate::cache::Files;
use anyhow::Result;
use casewright_generators::kit;
use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::Path;

pub(super) const KIT_FILE: &str = "casewright-kit.rs";
/// A folder that holds only the start-up script of a Python program.
pub(super) const PYTHON_SITE: &str = "casewright-site";

pub(super) struct Job {
    pub(super) files: Files,
    /// The file that is run.
    pub(super) main: String,
    /// Further files for the compiler.
    units: Vec<String>,
    class: String,
}

impl Job {
    pub(super) fn new(source: &Source, language: &Language) -> Self {
        let mut job = Self {
            files: source.files.clone(),
            main: source.main.clone(),
            units: source.units.clone(),
            class: String::new(),
        };
        for (name, bytes) in &mut job.files {
            comments::blank_foreign(name, bytes);
        }
        if language.run.contains("{class}") {
            job.lay_out_java(source);
        } else {
            job.lower_ending();
        }
        if is_python(&job.main) {
            job.lay_out_python(source);
        }
        if source.uses_kit() {
            job.files.insert(KIT_FILE.into(), kit::SOURCE.into());
        }
        job.files.extend(source.data.clone());
        job
    }

    /// Compilers read meaning into the case of an ending.
    fn lower_ending(&mut self) {
        let text = self.files.remove(&self.main).unwrap_or_default();
        if let Some((stem, _)) = self.main.rsplit_once('.') {
            self.main = format!("{stem}.{}", ending(&self.main));
        }
        self.files.insert(self.main.clone(), text);
    }

    /// Each file goes where its package and public class say, so that the compiler finds those
    /// that it needs. A grader's `main` outranks the solution's.
    fn lay_out_java(&mut self, source: &Source) {
        let grader = source.grader.iter().map(|grader| &grader.file);
        let listed: Vec<_> = grader.chain([&source.main]).chain(&source.units).collect();
        let others = source.files.keys().filter(|name| ending(name) == "java");
        let mut placed = Files::new();
        self.units.clear();
        for name in listed.iter().copied().chain(others) {
            let Some(text) = self.files.remove(name) else {
                continue;
            };
            let names = java_names(&String::from_utf8_lossy(&text));
            let package = names.main_class.rsplit_once('.');
            let folder = package.map_or(String::new(), |(it, _)| it.replace('.', "/") + "/");
            if self.class.is_empty() && (names.has_main || *name == source.main) {
                self.class = names.main_class;
            }
            let mut file = format!("{folder}{}", split(name).1);
            if listed.contains(&name) {
                file = format!("{folder}{}.java", names.file);
                self.units.push(file.clone());
            }
            placed.entry(file).or_insert(text);
        }
        self.files.extend(placed);
        self.main = self.units.remove(0);
    }

    fn lay_out_python(&mut self, source: &Source) {
        let is_variant = |file: &&String| split(file).1.starts_with(PYTHON_VARIANT);
        self.units = self.files.keys().filter(is_variant).cloned().collect();
        if let Some(grader) = &source.grader {
            let solution = std::mem::replace(&mut self.main, grader.file.clone());
            for module in &grader.modules {
                let file = Path::new(split(&grader.file).0).join(format!("{module}.py"));
                let text = self.files[&solution].clone();
                let file = file.to_string_lossy().into_owned();
                self.files.entry(file).or_insert(text);
            }
            self.units.push(solution);
        }
        let folders = self.files.keys().map(|file| Path::new(split(file).0));
        let own = Path::new(split(&self.main).0);
        let folders: BTreeSet<_> = folders.filter(|folder| *folder != own).collect();
        if folders.is_empty() {
            return;
        }
        // These come after the standard library, which PYTHONPATH would let a generator shadow.
        let above: BTreeSet<_> = folders.into_iter().flat_map(Path::ancestors).collect();
        let list = serde_json::to_string(&above).unwrap_or_default();
        let script = format!(
            "import os, sys\ntop = os.path.dirname(os.path.dirname(__file__))\n\
             sys.path += [os.path.join(top, folder) for folder in {list}]\n"
        );
        let file = format!("{PYTHON_SITE}/sitecustomize.py");
        self.files.insert(file, script.into());
    }

    /// A command that compiles. `{source}` as a word of its own stands for all the units.
    pub(super) fn compile_command(&self, template: &str) -> Result<Vec<OsString>> {
        let mut command = Vec::new();
        for word in words(template)? {
            command.push(self.fill(&word, Path::new(".")));
            if word == "{source}" {
                command.extend(self.units.iter().map(|unit| operand(unit).into()));
            }
        }
        Ok(command)
    }

    pub(super) fn run_command(&self, template: &str, build: &Path) -> Result<Vec<OsString>> {
        let words = words(template)?;
        Ok(words.iter().map(|word| self.fill(word, build)).collect())
    }

    /// Placeholders are filled after the words are split, so that no name can add an argument.
    fn fill(&self, word: &str, build: &Path) -> OsString {
        word.replace("{build}", &build.to_string_lossy())
            .replace("{class}", &self.class)
            .replace("{source}", &operand(&self.main))
            .into()
    }
}

/// Compilers read meaning into a leading `-` or `@`.
fn operand(file: &str) -> String {
    if file.starts_with(['-', '@']) {
        format!("./{file}")
    } else {
        file.into()
    }
}
