//! A problem folder, read and checked into an immutable value.

mod hardened;
mod limits;
mod load;
mod loose;
mod manifest;
mod placeholders;
mod plan;
mod programs;
mod recipe;
mod scoring;
mod shorthand;
mod verdict;

/// The `version` of `problem.toml`. It selects whatever would change the bytes of a suite.
pub use casewright_generators::Version;
pub use hardened::{AddedTest, Additions, FOUND, HARDENED, TestKind};
pub(crate) use limits::StatedLimits;
pub use load::keep_likeliest_mains;
pub use manifest::{CommunicationSpec, SecondRun, schema};
pub(crate) use programs::GeneratorSpec;
pub use programs::{CheckerSpec, ProgramSpec, Protocol, Role, TaskSpec, TaskType, ValidatorArgs};
pub use recipe::{Origin, Recipe, expand_braces};
pub(crate) use scoring::Grade;
pub use scoring::{Branch, OnReject, Rules, Scoring, TestPoints, Total, VerdictRule, is_default};
pub use verdict::{Expected, Points, PointsRange, Solution, Verdict};

use crate::names::{InnerPath, Name, TestName};
use anyhow::{Context, Result};
use casewright_run::files::shell_word;
use casewright_run::program::{Folder, Languages};
use casewright_validators::{AnswerCondition, Diagnostic, InputFormat, did_you_mean};
use std::collections::BTreeMap;

pub const MANIFEST: &str = "problem.toml";
pub const FORMAT: &str = "input.format";
/// The folder of the files that contestants download.
pub const ATTACHMENTS: &str = "attachments";
/// The seed of the suite that a problem's own lock records.
pub const DEFAULT_SEED: &str = "0";

#[derive(Debug)]
pub struct Problem {
    pub folder: Folder,
    /// The words that name it in a command, with its time factor, already quoted for a shell.
    pub handle: String,
    pub version: Version,
    pub name: Name,
    pub aliases: Vec<Name>,
    /// By language code.
    pub titles: BTreeMap<Name, String>,
    pub credits: Credits,
    pub stated_limits: StatedLimits,
    pub format: Option<InputFormat>,
    pub format_text: String,
    pub task: TaskSpec,
    /// Prints the answers, if the reference does not.
    pub answerer: Option<ProgramSpec>,
    pub checker: CheckerSpec,
    /// Programs that have to accept an output too, after the checker.
    pub further_checkers: Vec<ProgramSpec>,
    pub validators: Vec<ProgramSpec>,
    /// What the reference's answer has to meet for an input to be valid.
    pub guarantee: Option<AnswerCondition>,
    /// Why a validator cannot be run, by its source.
    pub unchecked: BTreeMap<String, String>,
    /// Whether its format is a guess that no validator backs, so that a new input may be invalid.
    pub is_unconfirmed: bool,
    /// Stored inputs are checked, but not tidied.
    pub(crate) is_verbatim: bool,
    pub generators: BTreeMap<Name, GeneratorSpec>,
    /// Inputs that validation must refuse.
    pub invalid: Vec<InnerPath>,
    pub outputs: Vec<ListedOutput>,
    /// The reason why no test has to reach a bound, by a name such as `N.max`.
    pub(crate) waivers: BTreeMap<String, String>,
    pub groups: Vec<Group>,
    pub totals: Vec<Total>,
    pub scorer: Option<ProgramSpec>,
    /// What to say of an empty group or a test without one, which only `harden` can work with.
    empty_group: Option<Diagnostic>,
    pub tests: Vec<Test>,
    /// Those of them that `harden` has added, and its questions.
    pub additions: Additions,
    /// The `files` patterns that list some of them.
    file_patterns: Vec<String>,
    /// The reference first, if there is one.
    pub solutions: Vec<Solution>,
    pub languages: Languages,
    /// Its folders in which programs find included files.
    pub include: Vec<InnerPath>,
}

#[derive(Clone, Debug, Default)]
pub struct Credits {
    /// Where the problem comes from.
    pub source: Option<String>,
    pub author: Option<String>,
    pub license: Option<String>,
}

#[derive(Debug)]
pub struct Group {
    pub name: Name,
    pub about: String,
    /// What statements say of it, by language code.
    pub descriptions: BTreeMap<Name, String>,
    pub points: Option<Points>,
    pub scoring: Scoring,
    pub rules: Rules,
    pub each_test: TestPoints,
    pub constraints: Vec<String>,
    /// The problem's format under those constraints.
    pub format: Option<InputFormat>,
    /// Indices of the groups that it depends on, directly or not.
    pub depends: Vec<usize>,
    /// What validators are told, in place of `--group NAME`.
    pub validator_args: Option<ValidatorArgs>,
    /// Further arguments of the checker or the interactor.
    pub checker_args: Vec<String>,
    pub solution_args: Vec<String>,
    /// The indices of its tests.
    pub tests: std::ops::Range<usize>,
}

/// An output that tests the checker.
#[derive(Clone, Debug)]
pub struct ListedOutput {
    pub input: InnerPath,
    pub output: InnerPath,
    pub expect: Verdict,
}

#[derive(Clone, Debug)]
pub struct Test {
    pub name: TestName,
    pub about: String,
    pub origin: Origin,
    /// The file that `problem.toml` names as its answer.
    pub(crate) answer: Option<InnerPath>,
}

impl Group {
    /// The arguments that may change what a solution gets on an input.
    pub fn judging_args(&self) -> [&[String]; 2] {
        [&self.checker_args, &self.solution_args]
    }

    pub fn has_judging_args(&self) -> bool {
        !self.checker_args.is_empty() || !self.solution_args.is_empty()
    }

    pub fn is_worth_points(&self) -> bool {
        self.points.is_some_and(|points| points.0 > 0.0)
    }

    pub fn is_sample(&self) -> bool {
        Self::is_sample_name(&self.name)
    }

    pub(crate) fn is_sample_name(name: &str) -> bool {
        ["samples", "sample"].contains(&name)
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
    /// The rules of the statement that the format says nothing checks.
    pub fn unchecked_rules(&self) -> Vec<String> {
        self.format
            .iter()
            .flat_map(InputFormat::unchecked_rules)
            .collect()
    }

    /// Whether an input that it takes for valid is known to be so.
    pub fn confirms_inputs(&self) -> bool {
        !self.is_unconfirmed && self.unchecked.is_empty() && self.unchecked_rules().is_empty()
    }

    /// Whether it takes a run of some program to tell that an input is valid.
    pub fn validates_by_running(&self) -> bool {
        !self.validators.is_empty() || self.guarantee.is_some()
    }

    pub fn name(&self) -> &Name {
        &self.name
    }

    pub(crate) fn ensure_tests(&self) -> Result<(), Diagnostic> {
        self.empty_group.clone().map_or(Ok(()), Err)
    }

    pub fn title(&self, language: &str) -> &str {
        choose_title(&self.titles, language).unwrap_or(&self.name)
    }

    /// `None` if every test has a stored answer.
    pub fn reference(&self) -> Option<&Solution> {
        self.solutions.first().filter(|first| first.is_reference)
    }

    pub fn group(&self, name: &Name) -> Option<&Group> {
        self.groups.iter().find(|group| group.name == *name)
    }

    /// The index of a group that the user has named.
    pub fn group_index(&self, name: &str) -> Result<usize> {
        let names = || self.groups.iter().map(|group| &*group.name);
        names().position(|other| other == name).with_context(|| {
            let advice = did_you_mean(name, names());
            format!("{} has no group `{name}`{advice}", self.name)
        })
    }

    /// The group of the test with this index.
    pub fn group_of(&self, test: usize) -> &Group {
        &self.groups[self.group_index_of(test)]
    }

    pub fn group_index_of(&self, test: usize) -> usize {
        self.groups.partition_point(|it| it.tests.end <= test)
    }

    /// The groups that `group` depends on.
    pub fn needed_by(&self, group: &Group) -> impl Iterator<Item = &Group> {
        group.depends.iter().map(|&index| &self.groups[index])
    }

    /// The format that inputs of `group`, or of the whole problem, keep to.
    pub fn format_of<'a>(&'a self, group: Option<&'a Group>) -> Option<&'a InputFormat> {
        group.map_or(self.format.as_ref(), |group| group.format.as_ref())
    }

    /// Mistakes in the format that version 1 lets pass.
    pub fn format_warnings(&self) -> impl Iterator<Item = Diagnostic> {
        let warnings = self.format.iter().flat_map(InputFormat::warnings);
        warnings.map(|warning| warning.clone().in_file(self.folder.show(FORMAT)))
    }

    pub fn attachments(&self) -> Vec<String> {
        self.folder.list_below(ATTACHMENTS, usize::MAX)
    }

    /// The file with one of these endings that lies beside a literal input.
    pub fn file_beside(&self, input: &str, endings: &[&str]) -> Option<String> {
        let stem = input.strip_suffix(".in").unwrap_or(input);
        let mut names = endings.iter().map(|ending| format!("{stem}.{ending}"));
        names.find(|name| self.folder.has(name))
    }

    pub(crate) fn stored_answer(&self, input: &str) -> Option<String> {
        self.file_beside(input, &["ans", "out"])
    }

    /// The file that holds a test's input, if that is a package's and so has another name than the test.
    pub fn package_file(&self, test: usize) -> Option<String> {
        match (&self.tests[test].origin, self.folder.package()?) {
            (Origin::File(file), package) if package.origins.contains_key(&**file) => {
                Some(self.folder.show(file))
            }
            _ => None,
        }
    }

    /// The contents of a literal input or a stored answer.
    pub fn read(&self, file: &str) -> Result<Vec<u8>> {
        self.folder.read(file, casewright_run::files::MAX_DATA)
    }

    /// The index of a test that the user has named.
    pub fn test_index(&self, name: &str) -> Result<usize> {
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
    pub fn format_for(&self, feature: &str) -> Result<&InputFormat> {
        let lack = || format!("{feature} needs an {FORMAT}, and {} has none", self.name);
        self.format.as_ref().with_context(lack)
    }

    /// The command that prints the input of a test.
    pub(crate) fn gen_command(&self, test: &TestName, seed: &str) -> String {
        let mut command = format!("casewright gen {} --test {test}", self.handle);
        if seed != DEFAULT_SEED {
            command += &format!(" --seed={}", shell_word(seed));
        }
        command
    }
}
