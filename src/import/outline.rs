//! A problem as a plain value, between the reader of a layout and the folder that is written.

use super::source::Content;
use crate::problem::{Protocol, Scoring, Verdict};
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

/// Fields mean what the keys of `problem.toml` do. Paths are those of the new folder.
#[derive(Default)]
pub(crate) struct Outline {
    pub(crate) name: String,
    pub(crate) title: BTreeMap<String, String>,
    pub(crate) source: Option<String>,
    pub(crate) author: Option<String>,
    pub(crate) license: Option<String>,
    pub(crate) limits: LimitsOutline,
    pub(crate) checker: Checker,
    pub(crate) interactor: Option<ProgramOutline>,
    pub(crate) passes: Option<u32>,
    pub(crate) graders: Vec<String>,
    pub(crate) named_files: Option<NamedFiles>,
    pub(crate) output_only: bool,
    pub(crate) include: Vec<String>,
    pub(crate) validators: Vec<ProgramOutline>,
    pub(crate) invalid: Vec<String>,
    pub(crate) reference: Option<ProgramOutline>,
    pub(crate) solutions: Vec<Solution>,
    /// Whether the package calls a solution accepted that earns only part of a test's worth.
    pub(crate) right_may_earn_part: bool,
    pub(crate) generators: BTreeMap<String, ProgramOutline>,
    pub(crate) groups: Vec<Group>,
    /// Rows for `[languages]`, as TOML, by name.
    pub(crate) languages: BTreeMap<&'static str, &'static str>,
    /// Every file but `problem.toml`.
    pub(crate) files: BTreeMap<String, Content>,
    /// What could not be carried, or only in part.
    pub(crate) losses: Vec<String>,
}

impl Outline {
    /// The reference, and the other solutions.
    pub(crate) fn solution_programs(&mut self) -> impl Iterator<Item = &mut ProgramOutline> {
        let others = self.solutions.iter_mut().map(|it| &mut it.program);
        self.reference.iter_mut().chain(others)
    }

    /// The reference may be listed again, with what it must get.
    pub(crate) fn count_solutions(&self) -> usize {
        let is_other = |it: &&Solution| Some(&it.program) != self.reference.as_ref();
        self.solutions.iter().filter(is_other).count() + usize::from(self.reference.is_some())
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

    pub(crate) fn has_own_checker(&self) -> bool {
        self.interactor.is_some() || matches!(self.checker, Checker::Program(_))
    }
}

#[derive(Default)]
pub(crate) struct LimitsOutline {
    /// `None` if the package does not say.
    pub(crate) time: Option<f64>,
    /// What the package's judge multiplies the slowest right solution's time by, to get the limit.
    pub(crate) time_multiplier: Option<f64>,
    pub(crate) memory: Option<f64>,
    pub(crate) output: Option<f64>,
    pub(crate) jury_time: Option<f64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Checker {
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
pub(crate) struct ProgramOutline {
    pub(crate) source: String,
    pub(crate) main: Option<String>,
    pub(crate) language: Option<String>,
    pub(crate) protocol: Option<Protocol>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) args: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) data: Vec<String>,
}

impl ProgramOutline {
    pub(crate) fn at(source: &str) -> Self {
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

#[derive(Serialize)]
pub(crate) struct NamedFiles {
    pub(crate) input: Option<String>,
    pub(crate) output: Option<String>,
}

impl NamedFiles {
    /// `None` if solutions use both standard streams.
    pub(crate) fn of(input: Option<String>, output: Option<String>) -> Option<Self> {
        (input.is_some() || output.is_some()).then_some(Self { input, output })
    }
}

#[derive(Serialize)]
pub(crate) struct Solution {
    #[serde(flatten)]
    pub(crate) program: ProgramOutline,
    pub(crate) expect: Expected,
    pub(crate) score: Option<Score>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) groups: BTreeMap<String, Expected>,
}

impl Solution {
    pub(crate) fn new(program: ProgramOutline, expect: &[Verdict]) -> Self {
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
pub(crate) struct Expected(pub(crate) Vec<Verdict>);

impl Expected {
    pub(crate) fn any_of(verdicts: &[Verdict]) -> Self {
        let mut verdicts = verdicts.to_vec();
        verdicts.sort();
        verdicts.dedup();
        Self(verdicts)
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
pub(crate) enum Score {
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
pub(crate) struct Number(pub(crate) f64);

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
pub(crate) struct Group {
    pub(crate) name: String,
    pub(crate) points: Option<f64>,
    pub(crate) scoring: Scoring,
    pub(crate) constraints: Vec<String>,
    pub(crate) depends: Vec<String>,
    pub(crate) validator_args: Vec<String>,
    pub(crate) checker_args: Vec<String>,
    pub(crate) tests: Vec<Test>,
}

impl Group {
    pub(crate) const SAMPLES: &str = "samples";

    pub(crate) fn new(name: &str, tests: Vec<Test>) -> Self {
        Self {
            name: name.into(),
            tests,
            ..Self::default()
        }
    }
}

#[derive(Clone)]
pub(crate) struct Test {
    pub(crate) name: String,
    pub(crate) input: Input,
    pub(crate) about: String,
}

impl Test {
    pub(crate) fn new(name: &str, input: Input) -> Self {
        Self {
            name: name.into(),
            input,
            about: String::new(),
        }
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Input {
    Stored {
        input: Content,
        answer: Option<Content>,
    },
    /// A stored input, once it has its place in the new folder.
    File(String),
    /// A recipe: the name of a generator, and its arguments.
    Generated(String),
}
