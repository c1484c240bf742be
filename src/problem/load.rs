//! Checks a manifest against its folder and expands its recipes.

use super::manifest::{Expectation, GroupEntry, Manifest, SolutionEntry, TestEntry, Tolerance};
use super::recipe::{MAX_TESTS, expand_braces};
use super::{Checker, FORMAT, Group, MANIFEST, Origin, Problem, Recipe, Solution, Test, Verdict};
use crate::files::shell_word;
use crate::names::{InnerPath, Name, TestName};
use crate::program::{Folder, Languages};
use crate::toml_file;
use anyhow::{Result, ensure};
use casewright_generators::Plan;
use casewright_validators::{Comparison, Diagnostic, Format, did_you_mean};
use std::collections::{HashMap, HashSet};
use toml::Spanned;

/// The generators that every problem with a format has.
const BUILT_IN: [&str; 2] = ["random", "boundary"];

struct Loader<'a> {
    folder: &'a Folder,
    text: &'a str,
    manifest: &'a Manifest,
    format: Option<&'a Format>,
}

impl Problem {
    pub(crate) fn load(folder: Folder) -> Result<Self> {
        let text = folder.text(MANIFEST)?;
        let in_manifest = |mistake: Diagnostic| mistake.in_file(folder.show(MANIFEST));
        let manifest: Manifest = toml_file::parse_versioned(&text).map_err(in_manifest)?;
        let format_text = folder
            .has(FORMAT)
            .then(|| folder.text(FORMAT))
            .transpose()?;
        let format = format_text
            .as_deref()
            .map(Format::parse)
            .transpose()
            .map_err(|mistake| mistake.in_file(folder.show(FORMAT)))?;
        ensure!(
            format.is_some() || manifest.validator.is_some(),
            "nothing describes the input: add {}, or name a `validator` program in {MANIFEST}",
            folder.show(FORMAT)
        );
        let languages = Languages::load(&manifest.languages)?;
        let loader = Loader {
            folder: &folder,
            text: &text,
            manifest: &manifest,
            format: format.as_ref(),
        };
        loader.check_references(&languages).map_err(in_manifest)?;
        let checker = loader.checker(&languages).map_err(in_manifest)?;
        let groups = loader.groups().map_err(in_manifest)?;
        let tests = loader.tests(&groups).map_err(in_manifest)?;
        let solutions = loader.solutions(&groups).map_err(in_manifest)?;
        let handle = match &folder {
            Folder::Disk(path) => shell_word(&path.to_string_lossy()),
            Folder::Bundled(bundle) => bundle.name.into(),
        };
        let format_text = format_text.unwrap_or_default();
        Ok(Self {
            folder,
            handle,
            manifest,
            format,
            format_text,
            checker,
            groups,
            tests,
            solutions,
            languages,
        })
    }
}

impl Manifest {
    /// The built-in generator of a recipe; `None` if a program makes it. Either way its arguments are checked.
    pub(crate) fn plan<'f>(
        &self,
        recipe: &Recipe,
        format: Option<&'f Format>,
    ) -> Result<Option<Plan<'f>>, String> {
        let name = recipe.generator.as_str();
        if let Some((_, generator)) = self.generators.iter().find(|(other, _)| ***other == *name) {
            let known = || generator.parameters.keys().map(String::as_str);
            let mut keys = recipe
                .arguments
                .iter()
                .filter_map(|word| Some(word.split_once('=')?.0));
            return match keys
                .find(|key| known().next().is_some() && known().all(|other| other != *key))
            {
                Some(key) => Err(format!(
                    "{name} has no parameter `{key}`{}",
                    did_you_mean(key, known())
                )),
                None => Ok(None),
            };
        }
        let arguments: Vec<_> = recipe.arguments.iter().map(String::as_str).collect();
        match (name, format) {
            ("random", Some(format)) => Plan::random(format, &arguments).map(Some),
            ("boundary", Some(format)) => Plan::boundary(format, &arguments).map(Some),
            _ if BUILT_IN.contains(&name) => {
                Err(format!("the generator `{name}` needs an {FORMAT}"))
            }
            _ => {
                let known = BUILT_IN
                    .into_iter()
                    .chain(self.generators.keys().map(|name| &**name));
                Err(format!(
                    "there is no generator `{name}`{}",
                    did_you_mean(name, known)
                ))
            }
        }
    }
}

impl Loader<'_> {
    fn mistake<T>(&self, at: &Spanned<T>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::at(self.text, at.span().start, message)
    }

    fn file<T>(&self, at: &Spanned<T>, path: &InnerPath) -> Result<(), Diagnostic> {
        if self.folder.has(path) {
            return Ok(());
        }
        let files = self.folder.list();
        let advice = Some(did_you_mean(path, files.iter().map(String::as_str)))
            .filter(|advice| advice.ends_with('?'));
        Err(self.mistake(
            at,
            format!("there is no file {path}{}", advice.unwrap_or_default()),
        ))
    }

    fn program<T>(
        &self,
        at: &Spanned<T>,
        path: &InnerPath,
        languages: &Languages,
    ) -> Result<(), Diagnostic> {
        self.file(at, path)?;
        languages
            .of(path)
            .map(drop)
            .map_err(|error| self.mistake(at, error.to_string()))
    }

    fn check_references(&self, languages: &Languages) -> Result<(), Diagnostic> {
        let manifest = self.manifest;
        let programs = [&manifest.reference].into_iter().chain(&manifest.validator);
        let programs = programs.chain(
            manifest
                .generators
                .values()
                .map(|generator| &generator.program),
        );
        for program in programs.chain(manifest.solutions.iter().map(|solution| &solution.source)) {
            self.program(program, program.get_ref(), languages)?;
        }
        manifest
            .invalid
            .iter()
            .try_for_each(|path| self.file(path, path.get_ref()))?;
        if let Some((name, factor)) = manifest
            .limits
            .time_factors
            .iter()
            .find(|(name, _)| languages.names().all(|known| known != *name))
        {
            return Err(self.mistake(
                factor,
                format!(
                    "there is no language `{name}`{}",
                    did_you_mean(name, languages.names())
                ),
            ));
        }
        let variables = self.format.map(Format::variables).unwrap_or_default();
        let bounds: Vec<_> = variables
            .iter()
            .flat_map(|variable| {
                ["min", "max", "total"].map(|end| format!("{}.{end}", variable.name))
            })
            .collect();
        for (bound, reason) in &manifest.waivers {
            if !bounds.contains(bound) {
                let advice = did_you_mean(bound, bounds.iter().map(String::as_str));
                return Err(self.mistake(reason, format!("there is no bound `{bound}`{advice}")));
            } else if reason.get_ref().trim().is_empty() {
                return Err(self.mistake(reason, "a waiver needs a reason"));
            }
        }
        Ok(())
    }

    fn checker(&self, languages: &Languages) -> Result<Checker, Diagnostic> {
        let tolerance = self.manifest.tolerance.as_ref();
        let Tolerance { absolute, relative } = tolerance.map_or(
            Tolerance {
                absolute: 1e-6,
                relative: 1e-6,
            },
            |found| *found.get_ref(),
        );
        let built_in = [
            ("tokens", Comparison::Tokens),
            ("exact", Comparison::Exact),
            ("case-blind", Comparison::CaseBlind),
            ("cases", Comparison::Cases),
            ("floats", Comparison::Floats { absolute, relative }),
        ];
        let name = self
            .manifest
            .checker
            .as_ref()
            .map_or("tokens", |name| name.get_ref());
        if let Some(tolerance) = tolerance.filter(|_| {
            name != "floats"
                || ![absolute, relative]
                    .iter()
                    .all(|value| (0.0..1e9).contains(value))
        }) {
            return Err(self.mistake(
                tolerance,
                "a tolerance is a number from 0 up, and goes with `checker = \"floats\"`",
            ));
        }
        let known = built_in
            .iter()
            .find(|(other, _)| *other == name)
            .map_or(Comparison::Tokens, |&(_, comparison)| comparison);
        match &self.manifest.checker {
            Some(at) if name.contains('.') => {
                let path = InnerPath::try_from(name.to_owned())
                    .map_err(|reason| self.mistake(at, reason))?;
                self.program(at, &path, languages)
                    .map(|()| Checker::Program(path))
            }
            Some(at) if built_in.iter().all(|(other, _)| *other != name) => Err(self.mistake(
                at,
                format!(
                    "there is no checker `{name}`{}",
                    did_you_mean(name, built_in.map(|(name, _)| name))
                ),
            )),
            _ => Ok(Checker::BuiltIn(known)),
        }
    }

    fn groups(&self) -> Result<Vec<Group>, Diagnostic> {
        let mut groups: Vec<Group> = Vec::new();
        for entry in &self.manifest.groups {
            let name = entry.name.get_ref();
            if groups
                .iter()
                .any(|other| other.name.eq_ignore_ascii_case(name))
            {
                return Err(self.mistake(&entry.name, format!("there is already a group `{name}`")));
            } else if entry.tests.is_empty() {
                return Err(self.mistake(&entry.name, format!("the group `{name}` has no tests")));
            }
            let mut depends = Vec::new();
            for wanted in &entry.depends {
                let index = groups
                    .iter()
                    .position(|other| other.name == *wanted.get_ref())
                    .ok_or_else(|| {
                        let advice =
                            did_you_mean(wanted.get_ref(), groups.iter().map(|other| &*other.name));
                        self.mistake(
                            wanted,
                            format!("no earlier group is called `{}`{advice}", wanted.get_ref()),
                        )
                    })?;
                depends.extend(groups[index].depends.iter().copied().chain([index]));
            }
            depends.sort_unstable();
            depends.dedup();
            let constraints = entry
                .constraints
                .iter()
                .map(|constraint| constraint.get_ref().clone())
                .collect();
            let (about, points, format) =
                (entry.about.clone(), entry.points, self.constrained(entry)?);
            groups.push(Group {
                name: name.clone(),
                about,
                points,
                constraints,
                format,
                depends,
            });
        }
        if groups.is_empty() {
            Err(Diagnostic::at(
                self.text,
                self.text.find("groups").unwrap_or(0),
                "there are no groups of tests",
            ))
        } else {
            Ok(groups)
        }
    }

    fn constrained(&self, entry: &GroupEntry) -> Result<Option<Format>, Diagnostic> {
        entry
            .constraints
            .iter()
            .try_fold(self.format.cloned(), |format, constraint| {
                let format = format.ok_or_else(|| {
                    self.mistake(constraint, format!("constraints need an {FORMAT}"))
                })?;
                let inside = |mistake: Diagnostic| {
                    Diagnostic::at(
                        self.text,
                        constraint.span().start + mistake.column,
                        mistake.message,
                    )
                };
                format
                    .constrained(constraint.get_ref())
                    .map(Some)
                    .map_err(inside)
            })
    }

    fn tests(&self, groups: &[Group]) -> Result<Vec<Test>, Diagnostic> {
        let mut tests = Vec::new();
        for (group, entry) in groups.iter().zip(&self.manifest.groups) {
            let mut members = Vec::new();
            for test in &entry.tests {
                members.extend(
                    self.expand(test, group, entry)?
                        .into_iter()
                        .map(|(stem, origin)| (stem, origin, &test.about)),
                );
                if tests.len() + members.len() > MAX_TESTS {
                    return Err(self.mistake(
                        &entry.name,
                        format!("a problem may have at most {MAX_TESTS} tests"),
                    ));
                }
            }
            let mut sharing: HashMap<Name, (usize, usize)> = HashMap::new();
            members
                .iter()
                .for_each(|(stem, ..)| sharing.entry(stem.clone()).or_default().1 += 1);
            let mut taken = HashSet::new();
            for (stem, origin, about) in members {
                let (number, count) = sharing.entry(stem.clone()).or_default();
                *number += 1;
                let name = if *count == 1 {
                    stem.to_string()
                } else {
                    format!("{stem}-{number:0width$}", width = count.to_string().len())
                };
                if !taken.insert(name.to_lowercase()) {
                    return Err(self.mistake(
                        &entry.name,
                        format!("two tests of this group are called `{name}`"),
                    ));
                }
                let test = name
                    .try_into()
                    .map_err(|reason| self.mistake(&entry.name, reason))?;
                tests.push(Test {
                    name: TestName {
                        group: group.name.clone(),
                        test,
                    },
                    about: about.clone(),
                    origin,
                });
            }
        }
        Ok(tests)
    }

    fn expand(
        &self,
        test: &TestEntry,
        group: &Group,
        entry: &GroupEntry,
    ) -> Result<Vec<(Name, Origin)>, Diagnostic> {
        let named = |default: &str| test.name.clone().unwrap_or_else(|| Name::like(default));
        let text = match (&test.file, &test.generate) {
            (Some(file), None) if test.count.is_none() => {
                self.file(file, file.get_ref())?;
                let stem = std::path::Path::new(&**file.get_ref())
                    .file_stem()
                    .unwrap_or_default()
                    .to_string_lossy();
                return Ok(vec![(named(&stem), Origin::File(file.get_ref().clone()))]);
            }
            (Some(file), _) => {
                return Err(self.mistake(file, "a test with `file` takes no `generate` or `count`"));
            }
            (None, Some(text)) => text,
            (None, None) => {
                return Err(self.mistake(
                    &entry.name,
                    "a test of this group has neither `file` nor `generate`",
                ));
            }
        };
        let expand = || {
            let (variants, count) = (expand_braces(text.get_ref())?, test.count.unwrap_or(1));
            if !(1..=MAX_TESTS / variants.len()).contains(&count) {
                return Err(format!(
                    "`count` must be at least 1, and a problem may have at most {MAX_TESTS} tests"
                ));
            }
            let mut found = Vec::new();
            for variant in variants {
                let recipe = Recipe::parse(&variant)?;
                self.manifest.plan(&recipe, group.format.as_ref())?;
                let repeat = |repetition| {
                    (
                        named(&recipe.generator),
                        Origin::Recipe(Recipe {
                            repetition,
                            ..recipe.clone()
                        }),
                    )
                };
                found.extend((0..count).map(repeat));
            }
            Ok(found)
        };
        expand().map_err(|reason| self.mistake(text, reason))
    }

    fn solutions(&self, groups: &[Group]) -> Result<Vec<Solution>, Diagnostic> {
        let reference = self.manifest.reference.get_ref();
        let mut solutions = vec![Solution {
            source: reference.clone(),
            expect: vec![Verdict::Accepted],
            score: None,
        }];
        for SolutionEntry {
            source,
            expect,
            score,
        } in &self.manifest.solutions
        {
            let expect = match expect {
                Expectation::One(verdict) => vec![*verdict],
                Expectation::Any(verdicts) => verdicts.clone(),
            };
            if expect.is_empty() {
                return Err(self.mistake(source, "`expect` lists no verdict"));
            } else if score.is_some() && groups.iter().all(|group| group.points.is_none()) {
                return Err(self.mistake(
                    source,
                    "this solution has a `score`, but no group has `points`",
                ));
            } else if source.get_ref() != reference {
                solutions.push(Solution {
                    source: source.get_ref().clone(),
                    expect,
                    score: *score,
                });
            } else if !expect.contains(&Verdict::Accepted) {
                return Err(self.mistake(
                    source,
                    "this is the reference solution, which has to be accepted",
                ));
            }
        }
        Ok(solutions)
    }
}
