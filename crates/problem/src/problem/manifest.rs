//! `problem.toml` as it is written. The comments here become the descriptions of its JSON Schema.

use super::shorthand::{OneOrMany, PathOrTable};
use super::{Points, Protocol, Rules, Scoring, TestPoints, ValidatorArgs, Verdict};
use crate::names::{InnerPath, Name};
use casewright_run::program::LanguageEdit;
use schemars::JsonSchema;
use serde::Deserialize;
use std::collections::BTreeMap;
use toml::Spanned;

pub(super) const NEWEST_VERSION: u32 = 2;

pub(super) type ProgramValue = PathOrTable<ProgramEntry>;

/// A casewright problem.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct Manifest {
    /// The version of this file's format: 2, or 1 to keep the bytes of a suite that was made with it.
    pub(super) version: u32,
    /// The problem's name, which its suite and packages take.
    pub(super) name: Name,
    /// Other names by which commands find it.
    #[serde(default)]
    pub(super) aliases: Vec<Name>,
    /// The title, by language code.
    #[serde(default)]
    pub(super) title: BTreeMap<Name, String>,
    /// Where the problem comes from.
    pub(super) source: Option<String>,
    /// Who holds the rights to it.
    pub(super) author: Option<String>,
    /// Its licence, in the words of the Kattis format, such as "cc by-sa".
    pub(super) license: Option<String>,
    /// The solution whose output is the answer. Without one, every test needs a stored answer.
    #[schemars(with = "Option<ProgramValue>")]
    pub(super) reference: Option<Spanned<ProgramValue>>,
    /// The program that prints the answer to an input, where that is a hint for the checker and not the reference's output.
    #[schemars(with = "Option<ProgramValue>")]
    pub(super) answerer: Option<Spanned<ProgramValue>>,
    /// "tokens" (the default), "lines", "exact", "case-blind", "cases", "floats", a program, or a list of programs that must all accept.
    #[schemars(with = "Option<OneOrMany<ProgramValue>>")]
    pub(super) checker: Option<Spanned<OneOrMany<ProgramValue>>>,
    /// How far off a real may be under the "floats" checker.
    #[schemars(with = "Option<Tolerance>")]
    pub(super) tolerance: Option<Spanned<Tolerance>>,
    /// One or more programs that check inputs, beside or instead of input.format.
    #[schemars(with = "Option<OneOrMany<ProgramValue>>")]
    pub(super) validator: Option<Spanned<OneOrMany<ProgramValue>>>,
    /// A condition such as "answer != -1". An input is valid only if the reference's answer meets it.
    #[schemars(with = "Option<String>")]
    pub(super) guarantee: Option<Spanned<String>>,
    /// Validators that cannot be run, each with the reason. Every find then says that its input is unchecked.
    #[serde(default)]
    pub(super) unchecked: BTreeMap<String, String>,
    /// Solutions get stored inputs byte for byte, also where their line ends or blanks are untidy.
    #[serde(default)]
    pub(super) verbatim: bool,
    /// The program that solutions talk to, which makes the problem interactive.
    #[schemars(with = "Option<ProgramValue>")]
    pub(super) interactor: Option<Spanned<ProgramValue>>,
    /// How solutions are joined to an interactor whose protocol is "cms".
    #[schemars(with = "Option<CommunicationSpec>")]
    pub(super) communication: Option<Spanned<CommunicationSpec>>,
    /// The most times that a solution runs on one test. The checker or interactor asks for another by writing nextpass.in.
    #[schemars(with = "Option<u32>")]
    pub(super) passes: Option<Spanned<u32>>,
    /// Runs a solution once more, on the file that its testlib interactor has written.
    #[schemars(with = "Option<SecondRun>")]
    pub(super) second_run: Option<Spanned<SecondRun>>,
    /// Sources that are compiled with each solution of their language.
    #[serde(default)]
    #[schemars(with = "Vec<InnerPath>")]
    pub(super) graders: Vec<Spanned<InnerPath>>,
    /// The files that solutions use in place of the standard streams.
    #[schemars(with = "Option<FilesEntry>")]
    pub(super) files: Option<Spanned<FilesEntry>>,
    /// Whether a solution may be a folder of outputs.
    #[schemars(with = "Option<bool>")]
    pub(super) output_only: Option<Spanned<bool>>,
    /// Folders of the problem in which its programs find included files.
    #[serde(default)]
    #[schemars(with = "Vec<InnerPath>")]
    pub(super) include: Vec<Spanned<InnerPath>>,
    /// Inputs that validation must refuse.
    #[serde(default)]
    #[schemars(with = "Vec<InnerPath>")]
    pub(super) invalid: Vec<Spanned<InnerPath>>,
    /// Outputs that test the checker, each with the verdict that it must get.
    #[serde(default)]
    pub(super) outputs: Vec<OutputEntry>,
    /// Other solutions, each with the verdict that it must get.
    #[serde(default)]
    pub(super) solutions: Vec<SolutionEntry>,
    pub(super) limits: LimitsEntry,
    /// Generator programs, by the name that recipes use.
    #[serde(default)]
    pub(super) generators: BTreeMap<Name, GeneratorEntry>,
    /// The tests, in order. A group named "samples" goes into the statement.
    pub(super) groups: Vec<GroupEntry>,
    /// Joins groups, where their points are not simply added up.
    #[serde(default)]
    pub(super) totals: Vec<TotalEntry>,
    /// The program that gives the verdict and the points where `scoring` is "program".
    #[schemars(with = "Option<ProgramValue>")]
    pub(super) scorer: Option<Spanned<ProgramValue>>,
    /// Bounds that no test has to reach, such as "N.max", each with the reason.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub(super) waivers: BTreeMap<String, Spanned<String>>,
    /// New languages, and changes to the built-in ones.
    #[serde(default)]
    pub(super) languages: BTreeMap<String, LanguageEdit>,
}

/// The JSON Schema of `problem.toml`.
pub fn schema() -> serde_json::Result<String> {
    Ok(serde_json::to_string_pretty(&schemars::schema_for!(Manifest))? + "\n")
}

/// A program with more to say than its path.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(super) struct ProgramEntry {
    /// Its source file, or the folder of its files.
    pub(super) source: InnerPath,
    /// The file of that folder that starts it, where that is not plain.
    pub(super) main: Option<InnerPath>,
    /// Whose conventions a validator, checker or interactor follows.
    #[serde(default)]
    pub(super) protocol: Protocol,
    /// Further arguments.
    #[serde(default)]
    pub(super) args: Vec<String>,
    /// Files and folders that it reads as it runs.
    #[serde(default)]
    pub(super) data: Vec<InnerPath>,
    /// Its language, where the file's ending does not say, such as "pypy".
    pub(super) language: Option<String>,
    /// The groups whose tests a validator checks, if not all.
    #[serde(default)]
    pub(super) groups: Vec<Name>,
}

/// Who reads the file that the interactor has written in the first run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum SecondRun {
    /// The solution, whose output goes to the checker.
    Batch,
    /// The interactor, whose next file goes to the checker.
    Interactive,
}

/// The processes of a solution that talk to a manager.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, Deserialize, JsonSchema)]
#[serde(
    default,
    deny_unknown_fields,
    expecting = "a table such as { processes = 2, fifos = true }"
)]
pub struct CommunicationSpec {
    /// How many run at once. If there are several, the last argument of each is its number, from 0.
    pub processes: u32,
    /// Whether each gets the names of two pipes as arguments, and not as its standard streams.
    pub fifos: bool,
}

impl Default for CommunicationSpec {
    fn default() -> Self {
        Self {
            processes: 1,
            fifos: false,
        }
    }
}

/// A stream that is left out stays the standard one.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { input = "a.in", output = "a.out" }"#
)]
pub(super) struct FilesEntry {
    pub(super) input: Option<InnerPath>,
    pub(super) output: Option<InnerPath>,
    /// Whether a run that leaves no output file is RE, however it ended. Otherwise it is WA if it ended well.
    #[serde(default)]
    pub(super) required: bool,
}

/// What a solution may use on one test.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { time = 1, memory = 256 }"
)]
pub(super) struct LimitsEntry {
    /// Seconds of CPU time.
    pub(super) time: Amount,
    /// Megabytes of memory.
    pub(super) memory: Amount,
    /// Megabytes of output; 64 by default.
    pub(super) output: Option<Amount>,
    /// Whether a solution that prints too much runs on, so that a later TLE or RE comes before OLE.
    #[serde(default)]
    pub(super) runs_past_output: bool,
    /// Megabytes of stack; by default it may grow to the memory limit.
    pub(super) stack: Option<Amount>,
    /// What the time is multiplied by, for each language.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Amount>")]
    pub(super) time_factors: BTreeMap<String, Spanned<Amount>>,
    /// Seconds that a generator, validator, checker or interactor may take on one test; 10 by default.
    pub(super) jury_time: Option<Amount>,
}

/// A number from 0.001 to 100000.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub(super) struct Amount(pub(super) f64);

impl TryFrom<f64> for Amount {
    type Error = anyhow::Error;

    fn try_from(value: f64) -> anyhow::Result<Self> {
        if !(0.001..=100_000.0).contains(&value) {
            anyhow::bail!("{value} is outside 0.001..100000; times are in seconds and sizes in MB");
        }
        Ok(Self(value))
    }
}

/// Either tolerance is enough. One that is left out is 0.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { absolute = 1e-6, relative = 1e-6 }"
)]
pub(super) struct Tolerance {
    /// The largest difference.
    #[serde(default)]
    pub(super) absolute: f64,
    /// The largest difference as a share of the answer.
    #[serde(default)]
    pub(super) relative: f64,
}

impl Tolerance {
    /// What `floats` allows unless the problem says otherwise.
    pub(super) const USUAL: Self = Self {
        absolute: 1e-6,
        relative: 1e-6,
    };
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { input = "tests/1.in", output = "checks/1.out", expect = "WA" }"#
)]
pub(super) struct OutputEntry {
    /// A valid input.
    #[schemars(with = "InnerPath")]
    pub(super) input: Spanned<InnerPath>,
    /// What a solution might print for it.
    #[schemars(with = "InnerPath")]
    pub(super) output: Spanned<InnerPath>,
    /// "AC", "WA" or "PC".
    #[schemars(with = "Verdict")]
    pub(super) expect: Spanned<Verdict>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { source = "slow.cpp", expect = "TLE" }"#
)]
pub(super) struct SolutionEntry {
    /// Its source file, or the folder of its files or outputs.
    #[schemars(with = "InnerPath")]
    pub(super) source: Spanned<InnerPath>,
    /// The file of that folder that starts it, where that is not plain.
    pub(super) main: Option<InnerPath>,
    /// Its language, where the file's ending does not say, such as "pypy".
    pub(super) language: Option<String>,
    /// Files and folders that it reads as it runs.
    #[serde(default)]
    pub(super) data: Vec<InnerPath>,
    /// Its verdict, or a list of those that will do.
    pub(super) expect: Option<VerdictsEntry>,
    /// The points that it must get, or the least and the most.
    pub(super) score: Option<PointsEntry>,
    /// The verdict or the points that it must get in a group.
    #[serde(default)]
    pub(super) groups: BTreeMap<Name, ExpectedEntry>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected one of AC, PC, WA, TLE, MLE, OLE, RE and CE, or a list of them"
)]
pub(super) enum VerdictsEntry {
    One(Verdict),
    Any(Vec<Verdict>),
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected a number of points from 0 up, or the least and the most in a list"
)]
pub(super) enum PointsEntry {
    Exactly(Points),
    Between([Points; 2]),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = r#"expected a verdict such as "AC", a list of verdicts, or points"#
)]
pub(super) enum ExpectedEntry {
    Verdicts(VerdictsEntry),
    Points(PointsEntry),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { program = "trees.py" }"#
)]
pub(super) struct GeneratorEntry {
    /// It gets the recipe's words as arguments, and prints one input.
    #[schemars(with = "ProgramValue")]
    pub(super) program: Spanned<ProgramValue>,
    /// Files and folders that it reads as it runs.
    #[serde(default)]
    pub(super) data: Vec<InnerPath>,
    /// What it makes.
    #[serde(default)]
    pub(super) about: String,
    /// Its KEY=VALUE parameters, each with a description. If any are listed, recipes may use no others.
    #[serde(default)]
    pub(super) parameters: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { name = "small", tests = [...] }"#
)]
pub(super) struct GroupEntry {
    /// The name of its folder.
    #[schemars(with = "Name")]
    pub(super) name: Spanned<Name>,
    /// What its tests are for: a note for the jury, or by language code the words that {{subtasks}} shows contestants.
    pub(super) about: Option<AboutEntry>,
    /// Points for passing all its tests, which make it a subtask.
    pub(super) points: Option<Points>,
    /// How the points of its tests make its own.
    #[serde(default)]
    pub(super) scoring: Scoring,
    #[serde(default)]
    pub(super) rules: Rules,
    #[serde(default)]
    pub(super) each_test: TestPoints,
    /// What validators are told of its tests, in place of "--group NAME": one list for all, or a list for each by its source.
    #[schemars(with = "Option<ValidatorArgs>")]
    pub(super) validator_args: Option<Spanned<ValidatorArgs>>,
    /// Further arguments of the checker or interactor.
    #[serde(default)]
    pub(super) checker_args: Vec<String>,
    /// The arguments of solutions on its tests.
    #[serde(default)]
    pub(super) solution_args: Vec<String>,
    /// Conditions that its inputs meet beyond the format, such as "N <= 1000".
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub(super) constraints: Vec<Spanned<String>>,
    /// Earlier groups that must be passed too.
    #[serde(default)]
    #[schemars(with = "Vec<Name>")]
    pub(super) depends: Vec<Spanned<Name>>,
    pub(super) tests: Vec<TestEntry>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { name = "best", of = ["a", "b"], scoring = "max" }"#
)]
pub(super) struct TotalEntry {
    /// What later totals call it.
    #[schemars(with = "Name")]
    pub(super) name: Spanned<Name>,
    /// Its parts, in order: groups, and earlier totals.
    #[schemars(with = "Vec<Name>")]
    pub(super) of: Vec<Spanned<Name>>,
    /// The most that it can earn, where that does not follow from its parts.
    pub(super) points: Option<Points>,
    /// How the points of its parts make its own; "sum" by default.
    pub(super) scoring: Option<Scoring>,
    #[serde(default)]
    pub(super) rules: Rules,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = r#"expected a text, or one for each language such as { en = "A path" }"#
)]
pub(super) enum AboutEntry {
    Note(String),
    ByLanguage(BTreeMap<Name, String>),
}

/// A literal input, or a recipe for one or more.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { generate = "random" } or { file = "sample.in" }"#
)]
pub(super) struct TestEntry {
    /// The name of the test; by default that of the file or generator. Tests that share one are numbered.
    pub(super) name: Option<Name>,
    /// A literal input.
    #[schemars(with = "Option<InnerPath>")]
    pub(super) file: Option<Spanned<InnerPath>>,
    /// A pattern such as "tests/*.in": one test for each match, in natural order.
    #[schemars(with = "Option<InnerPath>")]
    pub(super) files: Option<Spanned<InnerPath>>,
    /// A generator and its arguments. Braces such as {1,2} and {1..9} make one test for each value.
    #[schemars(with = "Option<String>")]
    pub(super) generate: Option<Spanned<String>>,
    /// The file that holds its answer, where that is neither the reference's nor beside its input.
    #[schemars(with = "Option<InnerPath>")]
    pub(super) answer: Option<Spanned<InnerPath>>,
    /// How many tests to make from the recipe, each with a seed of its own.
    pub(super) count: Option<usize>,
    /// A condition such as "answer != -1". The recipe is drawn again until it holds.
    #[serde(rename = "where")]
    #[schemars(with = "Option<String>")]
    pub(super) condition: Option<Spanned<String>>,
    /// What the test is for.
    #[serde(default)]
    pub(super) about: String,
}
