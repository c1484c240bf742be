//! Expands the entries of each group into named tests.

use super::Loader;
use crate::names::{InnerPath, Name, TestName};
use crate::problem::manifest::{GroupEntry, TestEntry};
use crate::problem::recipe::{MAX_TESTS, expand_braces};
use crate::problem::{Group, Origin, Problem, Recipe, RecipeError, Test};
use casewright_validators::Diagnostic;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use toml::Spanned;

/// A test whose name others may still share.
struct Unnumbered<'a> {
    stem: Name,
    origin: Origin,
    about: &'a str,
}

impl Loader<'_> {
    pub(super) fn add_tests(&self, problem: &mut Problem) -> Result<(), Diagnostic> {
        for (index, entry) in self.manifest.groups.iter().enumerate() {
            let (start, mut members) = (problem.tests.len(), Vec::new());
            for test in &entry.tests {
                for origin in self.origins(problem, &problem.groups[index], entry, test)? {
                    let stem = test.name.clone().unwrap_or_else(|| default_name(&origin));
                    let about = &test.about;
                    members.push(Unnumbered {
                        stem,
                        origin,
                        about,
                    });
                }
                if start + members.len() > MAX_TESTS {
                    return Err(self.mistake(&entry.name, RecipeError::TooManyTests));
                }
            }
            problem.tests.extend(self.numbered(entry, members)?);
            problem.groups[index].tests = start..problem.tests.len();
        }
        Ok(())
    }

    fn numbered(
        &self,
        group: &GroupEntry,
        members: Vec<Unnumbered<'_>>,
    ) -> Result<Vec<Test>, Diagnostic> {
        let mut counts: HashMap<Name, usize> = HashMap::new();
        for member in &members {
            *counts.entry(member.stem.clone()).or_default() += 1;
        }
        let (mut numbers, mut taken, mut tests) = (HashMap::new(), HashSet::new(), Vec::new());
        for Unnumbered {
            stem,
            origin,
            about,
        } in members
        {
            let number = numbers.entry(stem.clone()).or_insert(0);
            *number += 1;
            let name = match counts[&stem] {
                1 => stem.to_string(),
                count => format!("{stem}-{number:0width$}", width = count.to_string().len()),
            };
            if !taken.insert(name.to_lowercase()) {
                let message = format!("two tests of this group are called `{name}`");
                return Err(self.mistake(&group.name, message));
            }
            let name = TestName {
                group: group.name.get_ref().clone(),
                test: Name::try_from(name).map_err(|error| self.mistake(&group.name, error))?,
            };
            let about = about.into();
            tests.push(Test {
                name,
                about,
                origin,
            });
        }
        Ok(tests)
    }

    fn origins(
        &self,
        problem: &Problem,
        group: &Group,
        entry: &GroupEntry,
        test: &TestEntry,
    ) -> Result<Vec<Origin>, Diagnostic> {
        let is_drawn = test.generate.is_some() || test.count.is_some() || test.condition.is_some();
        let (at, files) = match (&test.file, &test.files, &test.generate) {
            (None, None, Some(text)) => return self.recipes(problem, group, text, test),
            (None, None, None) => {
                let message = "a test of this group has neither `file` nor `generate`";
                return Err(self.mistake(&entry.name, message));
            }
            (Some(file), None, _) if !is_drawn => (file, self.files(std::slice::from_ref(file))?),
            (None, Some(pattern), _) if !is_drawn => (pattern, self.matches(pattern)?),
            (Some(at), ..) | (_, Some(at), _) => {
                let message =
                    "a test with `file` takes no `generate` or `count`, and no `where` or `files`";
                return Err(self.mistake(at, message));
            }
        };
        let needs_answers = self.manifest.reference.is_none() && !problem.task.has_dialogue();
        let unanswered = |file: &&InnerPath| needs_answers && problem.stored_answer(file).is_none();
        if let Some(file) = files.iter().find(unanswered) {
            let message = format!(
                "the key `reference` is missing, and {file} has no .ans or .out file beside it"
            );
            return Err(self.mistake(at, message));
        }
        Ok(files.into_iter().map(Origin::File).collect())
    }

    fn matches(&self, pattern: &Spanned<InnerPath>) -> Result<Vec<InnerPath>, Diagnostic> {
        let text = pattern.get_ref();
        let glob = glob::Pattern::new(text).map_err(|error| self.mistake(pattern, error.msg))?;
        let options = glob::MatchOptions {
            require_literal_separator: true,
            ..glob::MatchOptions::new()
        };
        let mut files = self.folder.list();
        files.retain(|file| glob.matches_with(file, options));
        if files.is_empty() {
            return Err(self.mistake(pattern, format!("no file matches {text}")));
        }
        files.sort_by(|a, b| natord::compare(a, b));
        let paths = files.into_iter().map(InnerPath::try_from);
        paths
            .collect::<Result<_, _>>()
            .map_err(|error| self.mistake(pattern, error))
    }

    fn recipes(
        &self,
        problem: &Problem,
        group: &Group,
        text: &Spanned<String>,
        test: &TestEntry,
    ) -> Result<Vec<Origin>, Diagnostic> {
        if self.manifest.reference.is_none() && !problem.task.has_dialogue() {
            let message =
                "the key `reference` is missing, so a generated test would have no answer";
            return Err(self.mistake(text, message));
        }
        if let Some(condition) = &test.condition {
            let parsed = problem.answer_condition(condition.get_ref());
            parsed.map_err(|mistake| self.inside(condition, mistake))?;
        }
        let condition = test.condition.as_ref().map(|it| it.get_ref().clone());
        let expand = || {
            let (variants, count) = (expand_braces(text.get_ref())?, test.count.unwrap_or(1));
            if !(1..=MAX_TESTS / variants.len()).contains(&count) {
                return Err(RecipeError::Count);
            }
            let mut found = Vec::new();
            for variant in variants {
                let recipe = problem.normalise(Recipe::parse(&variant)?);
                problem.built_in(&recipe, Some(group))?;
                found.extend((0..count).map(|repetition| {
                    Origin::Recipe(Recipe {
                        repetition,
                        condition: condition.clone(),
                        ..recipe.clone()
                    })
                }));
            }
            Ok(found)
        };
        expand().map_err(|error| self.mistake(text, error))
    }
}

fn default_name(origin: &Origin) -> Name {
    match origin {
        Origin::Recipe(recipe) => Name::like(&recipe.generator),
        Origin::File(file) => {
            let stem = Path::new(&**file).file_stem().unwrap_or_default();
            Name::like(&stem.to_string_lossy())
        }
    }
}
