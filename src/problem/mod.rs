//! A problem folder, read and checked into an immutable value.

mod find;
mod limits;
mod load;
mod loose;
mod manifest;
mod plan;
mod programs;
mod recipe;
mod shorthand;
mod verdict;

pub(crate) use find::{find, find_all};
pub(crate) use limits::StatedLimits;
pub(crate) use load::keep_likeliest_mains;
pub(crate) use manifest::{Scoring, schema};
pub(crate) use programs::{CheckerSpec, GeneratorSpec, ProgramSpec, Protocol, TaskSpec};
pub(crate) use recipe::{Origin, Recipe, RecipeError, expand_braces};
pub(crate) use verdict::{Expected, Points, PointsRange, Solution, Verdict};

use crate::files::shell_word;
use crate::names::{InnerPath, Name, TestName};
use crate::program::{Folder, Languages};
use anyhow::{Context, Result, ensure};
use casewright_validators::{Diagnostic, InputFormat, did_you_mean};
use std::collections::BTreeMap;
use std::path::Path;

pub(crate) const MANIFEST: &str = "problem.toml";
pub(crate) const FORMAT: &str = "input.format";
/// The seed of the suite that a problem's own lock records.
pub(crate) const DEFAULT_SEED: &str = "0";

/// The `version` of `problem.toml`. It selects whatever would change the bytes of a suite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Version {
    One,
    Two,
}

#[derive(Debug)]
pub(crate) struct Problem {
    pub(crate) folder: Folder,
    /// The argument that names it in a command, already quoted for a shell.
    pub(crate) handle: String,
    pub(crate) version: Version,
    pub(crate) name: Name,
    pub(crate) aliases: Vec<Name>,
    /// By language code.
    pub(crate) titles: BTreeMap<Name, String>,
    pub(crate) credits: Credits,
    pub(crate) stated_limits: StatedLimits,
    pub(crate) format: Option<InputFormat>,
    pub(crate) format_text: String,
    pub(crate) task: TaskSpec,
    pub(crate) checker: CheckerSpec,
    pub(crate) validators: Vec<ProgramSpec>,
    pub(crate) generators: BTreeMap<Name, GeneratorSpec>,
    /// Inputs that validation must refuse.
    pub(crate) invalid: Vec<InnerPath>,
    /// The reason why no test has to reach a bound, by a name such as `N.max`.
    pub(crate) waivers: BTreeMap<String, String>,
    pub(crate) groups: Vec<Group>,
    /// What to say of the first group that has no tests, which only `harden` can work with.
    empty_group: Option<Diagnostic>,
    pub(crate) tests: Vec<Test>,
    /// The reference first, if there is one.
    pub(crate) solutions: Vec<Solution>,
    pub(crate) languages: Languages,
    /// Its folders in which programs find included files.
    pub(crate) include: Vec<InnerPath>,
}

#[derive(Clone, Debug)]
pub(crate) struct Credits {
    /// Where the problem comes from.
    pub(crate) source: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) license: Option<String>,
}

#[derive(Debug)]
pub(crate) struct Group {
    pub(crate) name: Name,
    pub(crate) about: String,
    pub(crate) points: Option<Points>,
    pub(crate) scoring: Scoring,
    pub(crate) constraints: Vec<String>,
    /// The problem's format under those constraints.
    pub(crate) format: Option<InputFormat>,
    /// Indices of the groups that it depends on, directly or not.
    pub(crate) depends: Vec<usize>,
    /// What validators are told, in place of `--group NAME`.
    pub(crate) validator_args: Option<Vec<String>>,
    /// Further arguments of the checker or the interactor.
    pub(crate) checker_args: Vec<String>,
    /// The indices of its tests.
    pub(crate) tests: std::ops::Range<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(crate) name: TestName,
    pub(crate) about: String,
    pub(crate) origin: Origin,
}

impl Group {
    pub(crate) fn is_sample(&self) -> bool {
        ["samples", "sample"].contains(&&*self.name)
    }

    /// The points of a test that earns its whole share.
    pub(crate) fn points_of_test(&self) -> Option<f64> {
        self.points.map(|points| match self.scoring {
            Scoring::Min => points.0,
            Scoring::Sum => points.0 / self.tests.len() as f64,
        })
    }
}

/// In the given language, or else English, or else any.
pub(crate) fn choose_title<'a>(
    titles: &'a BTreeMap<Name, String>,
    language: &str,
) -> Option<&'a str> {
    let found = titles.get(language).or(titles.get("en"));
    found.or(titles.values().next()).map(String::as_str)
}

impl Problem {
    pub(crate) fn name(&self) -> &Name {
        &self.name
    }

    pub(crate) fn ensure_tests(&self) -> Result<(), Diagnostic> {
        self.empty_group.clone().map_or(Ok(()), Err)
    }

    pub(crate) fn title(&self, language: &str) -> &str {
        choose_title(&self.titles, language).unwrap_or(&self.name)
    }

    /// `None` if every test has a stored answer.
    pub(crate) fn reference(&self) -> Option<&Solution> {
        self.solutions.first().filter(|first| first.is_reference)
    }

    pub(crate) fn group(&self, name: &Name) -> Option<&Group> {
        self.groups.iter().find(|group| group.name == *name)
    }

    /// The index of a group that the user has named.
    pub(crate) fn group_index(&self, name: &str) -> Result<usize> {
        let names = || self.groups.iter().map(|group| &*group.name);
        names().position(|other| other == name).with_context(|| {
            let advice = did_you_mean(name, names());
            format!("{} has no group `{name}`{advice}", self.name)
        })
    }

    /// The group of the test with this index.
    pub(crate) fn group_of(&self, test: usize) -> &Group {
        &self.groups[self.group_index_of(test)]
    }

    pub(crate) fn group_index_of(&self, test: usize) -> usize {
        self.groups.partition_point(|it| it.tests.end <= test)
    }

    /// The format that inputs of `group`, or of the whole problem, keep to.
    pub(crate) fn format_of<'a>(&'a self, group: Option<&'a Group>) -> Option<&'a InputFormat> {
        group.map_or(self.format.as_ref(), |group| group.format.as_ref())
    }

    /// Mistakes in the format that version 1 lets pass.
    pub(crate) fn format_warnings(&self) -> impl Iterator<Item = Diagnostic> {
        let warnings = self.format.iter().flat_map(InputFormat::warnings);
        warnings.map(|warning| warning.clone().in_file(self.folder.show(FORMAT)))
    }

    pub(crate) fn is_scored(&self) -> bool {
        self.groups.iter().any(|group| group.points.is_some())
    }

    pub(crate) fn total_points(&self) -> Points {
        self.groups.iter().filter_map(|group| group.points).sum()
    }

    /// The file with one of these endings that lies beside a literal input.
    pub(crate) fn file_beside(&self, input: &str, endings: &[&str]) -> Option<String> {
        let stem = input.strip_suffix(".in").unwrap_or(input);
        let mut names = endings.iter().map(|ending| format!("{stem}.{ending}"));
        names.find(|name| self.folder.has(name))
    }

    pub(crate) fn stored_answer(&self, input: &str) -> Option<String> {
        self.file_beside(input, &["ans", "out"])
    }

    /// The contents of a literal input or a stored answer.
    pub(crate) fn read(&self, file: &str) -> Result<Vec<u8>> {
        self.folder.read(file, crate::files::MAX_DATA)
    }

    /// The index of a test that the user has named.
    pub(crate) fn test_index(&self, name: &str) -> Result<usize> {
        let names: Vec<_> = self.tests.iter().map(|it| it.name.to_string()).collect();
        let wanted = name.trim_end_matches(".in");
        names.iter().position(|it| it == wanted).with_context(|| {
            let mut advice = did_you_mean(name, names.iter().map(String::as_str));
            if advice.len() >= 300 {
                advice.clear();
            }
            format!("{} has no test {name}{advice}", self.name)
        })
    }

    /// The format, for a `feature` that cannot do without one.
    pub(crate) fn format_for(&self, feature: &str) -> Result<&InputFormat> {
        self.format
            .as_ref()
            .with_context(|| format!("{feature} needs an {FORMAT}, and {} has none", self.name()))
    }

    /// Refuses an `--out` that would replace a source file, or one of the files that define a problem.
    pub(crate) fn ensure_replaceable(&self, out: &Path) -> Result<()> {
        let name = out.file_name().unwrap_or_default().to_string_lossy();
        let precious = self.languages.of(&name).is_ok()
            || [".toml", ".format", ".lock", ".md"]
                .iter()
                .any(|ending| name.ends_with(ending));
        ensure!(
            !precious || !out.exists(),
            "--out would overwrite {}; choose another name",
            out.display()
        );
        Ok(())
    }

    /// The command that prints the input of a test.
    pub(crate) fn gen_command(&self, test: &TestName, seed: &str) -> String {
        let seed = if seed == DEFAULT_SEED {
            String::new()
        } else {
            format!(" --seed={}", shell_word(seed))
        };
        format!("casewright gen {} --test {test}{seed}", self.handle)
    }
}
