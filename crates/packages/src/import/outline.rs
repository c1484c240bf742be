//! A problem as a plain value, between the reader of a layout and the folder that is written.

use super::source::Content;
use casewright_problem::{
    Branch, CommunicationSpec, Protocol, Rules, Scoring, SecondRun, TestPoints, Verdict,
    VerdictRule, is_default,
};
use casewright_run::files::MAX_DATA;
use itertools::Itertools;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// Every way in which a solution that compiles can fail.
pub(crate) const WRONG: [Verdict; 5] = [
    Verdict::WrongAnswer,
    Verdict::TimeLimit,
    Verdict::MemoryLimit,
    Verdict::OutputLimit,
    Verdict::RuntimeError,
];

/// In MB, for a judge that has no limit. No answer can be larger.
pub(crate) const LARGEST_OUTPUT: f64 = (MAX_DATA >> 20) as f64;

/// Fields mean what the keys of `problem.toml` do. Paths are those of the new folder.
#[derive(Default)]
pub struct Outline {
    pub name: String,
    pub title: BTreeMap<String, String>,
    pub source: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) license: Option<String>,
    pub limits: LimitsOutline,
    pub checker: Checker,
    pub(crate) further_checkers: Vec<ProgramOutline>,
    pub(crate) interactor: Option<ProgramOutline>,
    pub(crate) communication: Option<CommunicationSpec>,
    pub passes: Option<u32>,
    pub(crate) second_run: Option<SecondRun>,
    pub(crate) graders: Vec<String>,
    pub(crate) named_files: NamedFiles,
    pub output_only: bool,
    pub include: Vec<String>,
    pub validators: Vec<ProgramOutline>,
    pub(crate) unchecked: BTreeMap<String, String>,
    /// The files may have line ends that no solution is meant to see. Most judges pass on the bytes.
    pub(crate) tidies_inputs: bool,
    pub invalid: Vec<String>,
    pub reference: Option<ProgramOutline>,
    /// Whether the package names no reference, so that any right solution may be it.
    pub(crate) has_chosen_reference: bool,
    pub(crate) guarantee: Option<String>,
    pub solutions: Vec<Solution>,
    /// Whether the package calls a solution accepted that earns only part of a test's worth.
    pub(crate) right_may_earn_part: bool,
    pub generators: BTreeMap<String, ProgramOutline>,
    pub groups: Vec<Group>,
    pub(crate) totals: Vec<Total>,
    pub(crate) answerer: Option<ProgramOutline>,
    pub(crate) scorer: Option<ProgramOutline>,
    pub(crate) languages: BTreeMap<String, LanguageRow>,
    /// Every file but `problem.toml`.
    pub files: BTreeMap<String, Content>,
    /// What could not be carried, or only in part.
    pub losses: Vec<String>,
    /// What the reader has worked out or noticed, and the user should know.
    pub(crate) notes: Vec<String>,
    /// Whether the bounds of its format come from the tests alone.
    pub(crate) has_guessed_bounds: bool,
    /// Says which of the package's programs are not run, and why.
    pub(crate) idle_programs: Vec<String>,
}

impl Outline {
    /// The reference, and the other solutions.
    pub(crate) fn solution_programs(&mut self) -> impl Iterator<Item = &mut ProgramOutline> {
        let others = self.solutions.iter_mut().map(|it| &mut it.program);
        self.reference.iter_mut().chain(others)
    }

    /// The languages that its solutions have whatever their endings.
    pub(crate) fn named_languages(&self) -> impl Iterator<Item = &str> {
        let others = self.solutions.iter().map(|it| &it.program);
        let programs = self.reference.iter().chain(others);
        programs.filter_map(|program| program.language.as_deref())
    }

    /// The text of its `problem.toml`.
    pub(crate) fn manifest(&self) -> String {
        super::manifest::text(self)
    }

    /// The reference may be listed again, with what it must get.
    pub fn count_solutions(&self) -> usize {
        let is_other = |it: &&Solution| Some(&it.program) != self.reference.as_ref();
        self.solutions.iter().filter(is_other).count() + usize::from(self.reference.is_some())
    }

    /// Whether a solution is declared right, with nothing that says that it falls short.
    pub(crate) fn earns_everything(&self, solution: &Solution) -> bool {
        let full = self.groups.iter().filter_map(|group| group.points).sum();
        let mut verdicts = solution.expect.0.iter();
        solution.expect.0.contains(&Verdict::Accepted)
            && verdicts.all(|it| matches!(it, Verdict::Accepted | Verdict::Partial))
            && solution.score.is_none_or(|score| score.allows(full))
    }

    /// With no validator, nothing takes a group's arguments or refuses the invalid inputs.
    pub(crate) fn forget_needless_validation(&mut self) {
        if self.validators.is_empty() {
            self.invalid.clear();
            for group in &mut self.groups {
                group.validator_args.clear();
            }
        }
    }

    pub(crate) fn checker_program(&self) -> Option<&ProgramOutline> {
        match &self.checker {
            Checker::Program(program) => Some(program),
            _ => None,
        }
    }

    pub(crate) fn has_own_checker(&self) -> bool {
        self.interactor.is_some() || self.checker_program().is_some()
    }
}

#[derive(Default)]
pub struct LimitsOutline {
    /// `None` if the package does not say.
    pub time: Option<f64>,
    /// What the package's judge multiplies the slowest right solution's time by, to get the limit.
    pub(crate) time_multiplier: Option<f64>,
    /// Whether its judge has no way to find a time limit that the package does not state.
    pub(crate) needs_stated_time: bool,
    /// What it rounds that up to a multiple of, if not a second.
    pub(crate) time_step: Option<f64>,
    /// The sources of the solutions that it times, if not those of the right ones.
    pub(crate) timed: Option<Vec<String>>,
    /// The limit that it sets instead, without timing any.
    pub(crate) usual_time: Option<f64>,
    pub(crate) time_factors: BTreeMap<&'static str, f64>,
    pub memory: Option<f64>,
    pub output: Option<f64>,
    pub(crate) runs_past_output: bool,
    pub(crate) jury_time: Option<f64>,
}

/// A table of `[languages]`. What it leaves out stays as it is.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(crate) struct LanguageRow {
    pub like: Option<String>,
    pub extensions: Option<Vec<String>>,
    pub compile: Option<String>,
    pub dependencies: Option<String>,
    pub run: Option<String>,
}

impl LanguageRow {
    /// A new language that starts from `base`, for the programs that name it.
    pub(crate) fn like(base: &str) -> Self {
        Self {
            like: Some(base.into()),
            // An ending that no file has keeps it from taking over the files of its base.
            extensions: Some(vec!["variant".into()]),
            ..Self::default()
        }
    }

    /// A new language for the files with these endings.
    pub(crate) fn of_endings(endings: &[&str]) -> Self {
        Self {
            extensions: Some(endings.iter().map(|&ending| ending.into()).collect()),
            ..Self::default()
        }
    }

    pub(crate) fn compiled_by(self, command: impl Into<String>) -> Self {
        let compile = Some(command.into());
        Self { compile, ..self }
    }

    pub(crate) fn run_by(self, command: impl Into<String>) -> Self {
        let run = Some(command.into());
        Self { run, ..self }
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Checker {
    #[default]
    Tokens,
    Named(&'static str),
    Floats {
        absolute: f64,
        relative: f64,
    },
    Program(ProgramOutline),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ProgramOutline {
    pub source: String,
    pub main: Option<String>,
    pub language: Option<String>,
    pub(crate) protocol: Option<Protocol>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) args: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub data: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) groups: Vec<String>,
}

impl ProgramOutline {
    pub fn at(source: &str) -> Self {
        Self {
            source: source.into(),
            ..Self::default()
        }
    }

    pub(crate) fn speaking(self, protocol: Protocol) -> Self {
        let protocol = Some(protocol);
        Self { protocol, ..self }
    }
}

/// `None` stands for the standard stream.
#[derive(Default, PartialEq, Serialize)]
pub(crate) struct NamedFiles {
    pub input: Option<String>,
    pub output: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub required: bool,
}

#[derive(Serialize)]
pub struct Solution {
    #[serde(flatten)]
    pub program: ProgramOutline,
    pub expect: Expected,
    pub score: Option<Score>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub groups: BTreeMap<String, Expected>,
}

impl Solution {
    pub fn new(program: ProgramOutline, expect: &[Verdict]) -> Self {
        Self {
            program,
            expect: Expected::any_of(expect),
            score: None,
            groups: BTreeMap::new(),
        }
    }
}

/// The verdicts that will do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expected(pub Vec<Verdict>);

impl Expected {
    pub(crate) fn any_of(verdicts: &[Verdict]) -> Self {
        Self(verdicts.iter().copied().sorted().dedup().collect())
    }

    pub(crate) fn is_right(&self) -> bool {
        self.0 == [Verdict::Accepted]
    }
}

impl Serialize for Expected {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [only] => only.serialize(to),
            several => several.serialize(to),
        }
    }
}

#[derive(Clone, Copy, Serialize)]
#[serde(untagged)]
pub enum Score {
    Exactly(Number),
    Between(Number, Number),
}

impl Score {
    pub(crate) fn allows(self, points: f64) -> bool {
        let (Self::Exactly(low @ high) | Self::Between(low, high)) = self;
        (low.0 - 1e-6..=high.0 + 1e-6).contains(&points)
    }
}

/// Written without a fraction where it has none.
#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        // Sums of points leave noise in the last digits.
        let rounded = (self.0 * 1e9).round() / 1e9;
        if rounded.fract() == 0.0 {
            to.serialize_i64(rounded as i64)
        } else {
            to.serialize_f64(rounded)
        }
    }
}

#[derive(Clone, Default)]
pub struct Group {
    pub name: String,
    pub points: Option<f64>,
    pub scoring: Scoring,
    pub(crate) rules: Rules,
    pub(crate) each_test: TestPoints,
    pub constraints: Vec<String>,
    pub depends: Vec<String>,
    pub(crate) validator_args: Vec<String>,
    /// In place of those, the arguments of each validator by its source.
    pub(crate) args_by_validator: BTreeMap<String, Vec<String>>,
    pub(crate) checker_args: Vec<String>,
    pub(crate) solution_args: Vec<String>,
    pub tests: Vec<Test>,
}

impl Group {
    pub(crate) const SAMPLES: &str = "samples";

    pub fn new(name: &str, tests: Vec<Test>) -> Self {
        Self {
            name: name.into(),
            tests,
            ..Self::default()
        }
    }
}

#[derive(Default)]
pub(crate) struct Total {
    pub name: String,
    /// By their indices in the outline.
    pub parts: Vec<Branch>,
    pub points: Option<f64>,
    pub scoring: Scoring,
    pub rules: Rules,
}

impl Total {
    /// Whether it can only matter that this group is rejected, and not with which verdict.
    pub(super) fn hides_failure_of(&self, group: usize) -> bool {
        let takes_first_part = self.scoring != Scoring::Program
            && self.rules.accept_if_any
            && self.rules.verdict == VerdictRule::First;
        let mut later = self.parts.iter().skip(1);
        takes_first_part && later.any(|part| *part == Branch::Group(group))
    }
}

#[derive(Clone)]
pub struct Test {
    pub name: String,
    pub input: Input,
    pub about: String,
    /// The file with the answer of a generated test, if it has its own.
    pub(crate) answer: Option<String>,
}

impl Test {
    pub fn new(name: &str, input: Input) -> Self {
        Self {
            name: name.into(),
            input,
            about: String::new(),
            answer: None,
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Input {
    Stored {
        input: Content,
        answer: Option<Content>,
    },
    /// A stored input, once it has its place in the new folder.
    File(String),
    /// A recipe: the name of a generator, and its arguments.
    Generated(String),
}
