//! Checks a manifest against its folder, and makes a problem of it.

mod groups;
mod hardened;
mod programs;
mod solutions;
mod task;
mod tests;
mod totals;

pub use programs::keep_likeliest_mains;

use super::manifest::{LimitsEntry, Manifest, NEWEST_VERSION};
use super::{Additions, Credits, FORMAT, MANIFEST, Problem, StatedLimits, Version};
use super::{ListedOutput, Verdict};
use crate::names::InnerPath;
use anyhow::{Result, ensure};
use casewright_run::files::shell_word;
use casewright_run::program::{Folder, Languages};
use casewright_run::toml_file;
use casewright_validators::format::Item;
use casewright_validators::{AnswerCondition, Diagnostic, InputFormat, did_you_mean};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;
use toml::Spanned;

/// A part of the problem, or the mistake in the manifest that spoils it.
type Checked<T> = Result<T, Diagnostic>;

struct Loader<'a> {
    folder: &'a Folder,
    text: &'a str,
    manifest: &'a Manifest,
    additions: &'a Additions,
    languages: &'a Languages,
}

impl Problem {
    pub fn load(folder: Folder) -> Result<Self> {
        let text = folder.text(MANIFEST)?;
        let in_manifest = |mistake: Diagnostic| mistake.in_file(folder.show(MANIFEST));
        let mut manifest = parse(&text).map_err(in_manifest)?;
        let additions = Additions::read(&folder)?;
        hardened::add_unlisted_groups(&mut manifest, &additions)?;
        let mut format = None;
        let mut format_text = String::new();
        if folder.has(FORMAT) {
            format_text = folder.text(FORMAT)?;
            let parsed = parse_format(&format_text, manifest.version > 1);
            format = Some(parsed.map_err(|mistake| mistake.in_file(folder.show(FORMAT)))?);
        }
        let mut languages = Languages::load()?;
        let root = folder.on_disk().unwrap_or(Path::new("."));
        languages.extend(manifest.languages.clone(), root)?;
        let loader = Loader {
            folder: &folder,
            text: &text,
            manifest: &manifest,
            additions: &additions,
            languages: &languages,
        };
        let is_described = format.is_some() || manifest.validator.is_some();
        ensure!(
            is_described || manifest.version > 1,
            "nothing describes the input: add {}, or name a `validator` program in {MANIFEST}",
            folder.show(FORMAT)
        );
        Ok(loader.problem(format, format_text).map_err(in_manifest)?)
    }

    /// Asks no test to reach a bound.
    pub fn waive_bounds(&mut self, reason: &str) {
        let bounds = bound_names(self.format.as_ref()).into_iter();
        self.waivers = bounds.map(|bound| (bound, reason.into())).collect();
    }

    /// The problem as its folder has it now, under the same time factor.
    pub fn reload(&self) -> Result<Self> {
        Ok(Self::load(self.folder.clone())?.with_time_factor(self.time_factor()))
    }
}

fn bound_names(format: Option<&InputFormat>) -> Vec<String> {
    let Some(format) = format else {
        return Vec::new();
    };
    let variables = format.variables().into_iter();
    let names = variables.flat_map(|it| [it.name.clone(), format.unique_name(it)]);
    let ends = names.unique().cartesian_product(["min", "max", "total"]);
    ends.map(|(name, end)| format!("{name}.{end}")).collect()
}

/// Version 2 guesses at no cases, and refuses what version 1 only warns of.
fn parse_format(text: &str, is_strict: bool) -> Checked<InputFormat> {
    let format = InputFormat::parse(text)?;
    match format.warnings() {
        _ if !is_strict => Ok(format),
        [] => Ok(format.without_guessing()),
        [mistake, ..] => Err(mistake.clone()),
    }
}

/// Serde stops at the first key that is missing, so the others are looked for here.
fn parse(text: &str) -> Checked<Manifest> {
    toml_file::parse_versioned(text, NEWEST_VERSION).map_err(|mut mistake| {
        let table: toml::Table = text.parse().unwrap_or_default();
        let missing = missing_keys(&table);
        if let (true, [others @ .., last]) = (mistake.message.ends_with("missing"), &missing[..])
            && !others.is_empty()
        {
            let others = others.join("`, `");
            mistake.message = format!("the keys `{others}` and `{last}` are missing");
        }
        mistake
    })
}

fn missing_keys(table: &toml::Table) -> Vec<&'static str> {
    let limits = table.get("limits");
    let has = |key: &&str| match key.strip_prefix("limits.") {
        Some(inner) => limits.is_none_or(|limits| limits.get(inner).is_some()),
        None => table.contains_key(*key),
    };
    let groups = table.get("groups").and_then(toml::Value::as_array);
    let lists = groups.into_iter().flatten().flat_map(|it| it.get("tests"));
    let mut tests = lists.filter_map(toml::Value::as_array).flatten();
    let all_stored = groups.is_some() && tests.all(|test| test.get("generate").is_none());
    let mut wanted = vec!["version", "name"];
    wanted.extend((!all_stored).then_some("reference"));
    wanted.extend(["limits", "limits.time", "limits.memory", "groups"]);
    wanted.into_iter().filter(|key| !has(key)).collect()
}

impl Loader<'_> {
    fn problem(&self, format: Option<InputFormat>, format_text: String) -> Checked<Problem> {
        let manifest = self.manifest;
        let mut problem = Problem {
            folder: self.folder.clone(),
            handle: match self.folder {
                Folder::Disk(path) => shell_word(&path.to_string_lossy()),
                Folder::Bundled(bundle) => bundle.name.into(),
                Folder::Imported(_, package) => shell_word(&package.path.to_string_lossy()),
            },
            version: match manifest.version {
                1 => Version::One,
                _ => Version::Two,
            },
            name: manifest.name.clone(),
            aliases: manifest.aliases.clone(),
            titles: manifest.title.clone(),
            credits: Credits {
                source: manifest.source.clone(),
                author: manifest.author.clone(),
                license: manifest.license.clone(),
            },
            stated_limits: self.limits(&manifest.limits)?,
            validators: self.validators()?,
            guarantee: None,
            unchecked: manifest.unchecked.clone(),
            is_unconfirmed: false,
            is_verbatim: manifest.verbatim,
            generators: self.generators()?,
            checker: self.checker()?,
            further_checkers: self.further_checkers()?,
            task: self.task()?,
            invalid: self.files(&manifest.invalid)?,
            outputs: self.outputs()?,
            include: self.folders(&manifest.include)?,
            waivers: self.waivers(format.as_ref())?,
            groups: self.groups(format.as_ref())?,
            totals: Vec::new(),
            scorer: self.optional_program(&manifest.scorer)?,
            answerer: self.optional_program(&manifest.answerer)?,
            empty_group: self.homeless_test().or_else(|| self.empty_group()),
            tests: Vec::new(),
            additions: self.loose_additions(),
            file_patterns: Vec::new(),
            solutions: Vec::new(),
            languages: self.languages.clone(),
            format,
            format_text,
        };
        self.check_groups_of_validators(&problem)?;
        problem.guarantee = self.guarantee(&problem)?;
        self.add_tests(&mut problem)?;
        self.add_totals(&mut problem)?;
        problem.solutions = self.solutions(&problem)?;
        Ok(problem)
    }

    fn mistake<T>(&self, at: &Spanned<T>, message: impl Display) -> Diagnostic {
        Diagnostic::at(self.text, at.span().start, message.to_string())
    }

    /// A mistake inside a string, such as a constraint.
    fn inside(&self, text: &Spanned<String>, mistake: Diagnostic) -> Diagnostic {
        let offset = text.span().start + mistake.column;
        Diagnostic::at(self.text, offset, mistake.message)
    }

    fn file<T>(&self, at: &Spanned<T>, path: &str) -> Checked<()> {
        if self.folder.has(path) {
            return Ok(());
        }
        let files = self.folder.list();
        let mut advice = did_you_mean(path, files.iter().map(String::as_str));
        if !advice.ends_with('?') {
            advice.clear();
        }
        Err(self.mistake(at, format!("there is no file {path}{advice}")))
    }

    fn files(&self, paths: &[Spanned<InnerPath>]) -> Checked<Vec<InnerPath>> {
        let check = |path: &Spanned<InnerPath>| {
            self.file(path, path.get_ref())?;
            Ok(path.get_ref().clone())
        };
        paths.iter().map(check).collect()
    }

    fn outputs(&self) -> Checked<Vec<ListedOutput>> {
        let mut outputs = Vec::new();
        for entry in &self.manifest.outputs {
            self.file(&entry.input, entry.input.get_ref())?;
            self.file(&entry.output, entry.output.get_ref())?;
            let expect = *entry.expect.get_ref();
            if !matches!(
                expect,
                Verdict::Accepted | Verdict::WrongAnswer | Verdict::Partial
            ) {
                let message = format!("a checker gives AC, WA or PC, and never {expect}");
                return Err(self.mistake(&entry.expect, message));
            }
            outputs.push(ListedOutput {
                input: entry.input.get_ref().clone(),
                output: entry.output.get_ref().clone(),
                expect,
            });
        }
        Ok(outputs)
    }

    fn folders(&self, paths: &[Spanned<InnerPath>]) -> Checked<Vec<InnerPath>> {
        let check = |path: &Spanned<InnerPath>| match path.get_ref() {
            folder if self.folder.has_folder(folder) => Ok(folder.clone()),
            folder => Err(self.mistake(path, format!("there is no folder {folder}"))),
        };
        paths.iter().map(check).collect()
    }

    fn limits(&self, entry: &LimitsEntry) -> Checked<StatedLimits> {
        let mut time_factors = BTreeMap::new();
        for (name, factor) in &entry.time_factors {
            let language = self.languages.named(name);
            language.map_err(|error| self.mistake(factor, error))?;
            time_factors.insert(name.clone(), factor.get_ref().0);
        }
        Ok(StatedLimits {
            time: entry.time.0,
            memory: entry.memory.0,
            output: entry.output.map(|size| size.0),
            runs_past_output: entry.runs_past_output,
            stack: entry.stack.map(|size| size.0),
            time_factors,
            machine_factor: None,
            jury_time: entry.jury_time.map(|time| time.0),
        })
    }

    fn guarantee(&self, problem: &Problem) -> Checked<Option<AnswerCondition>> {
        let Some(text) = &self.manifest.guarantee else {
            return Ok(None);
        };
        let is_cases = |item: &Item| matches!(item, Item::Repeat(repeat) if repeat.cases);
        let hides_cases =
            |it: &InputFormat| it.cases().is_none() && it.items().into_iter().any(is_cases);
        let obstacle = if self.manifest.reference.is_none() {
            "a `guarantee` is about the answer of the `reference`, and that key is missing"
        } else if problem.task.has_dialogue() {
            "a `guarantee` is about an answer, and this task has a dialogue instead"
        } else if problem.format.as_ref().is_some_and(hides_cases) {
            "a `guarantee` holds for each case, so the input may have nothing beside its `cases`"
        } else {
            let condition = problem.answer_condition(text.get_ref());
            return condition.map(Some).map_err(|it| self.inside(text, it));
        };
        Err(self.mistake(text, obstacle))
    }

    fn waivers(&self, format: Option<&InputFormat>) -> Checked<BTreeMap<String, String>> {
        let bounds = bound_names(format);
        let mut waivers = BTreeMap::new();
        for (bound, reason) in &self.manifest.waivers {
            if !bounds.contains(bound) {
                let advice = did_you_mean(bound, bounds.iter().map(String::as_str));
                return Err(self.mistake(reason, format!("there is no bound `{bound}`{advice}")));
            } else if reason.get_ref().trim().is_empty() {
                return Err(self.mistake(reason, "a waiver needs a reason"));
            }
            waivers.insert(bound.clone(), reason.get_ref().clone());
        }
        Ok(waivers)
    }
}
