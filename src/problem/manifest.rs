//! `problem.toml` as it is written. The comments here become the descriptions of its JSON Schema.

use crate::names::{InnerPath, Name};
use crate::program::LanguageEdit;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fmt;
use toml::Spanned;

/// A casewright problem.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct Manifest {
    /// The version of this file's format: 1.
    #[expect(dead_code, reason = "it is checked before the rest is read")]
    version: u32,
    /// The problem's name, which its suite and packages take.
    pub(crate) name: Name,
    /// Other names by which commands find it.
    #[serde(default)]
    pub(crate) aliases: Vec<Name>,
    /// The title, by language code.
    #[serde(default)]
    pub(crate) title: BTreeMap<Name, String>,
    /// Where the problem comes from.
    pub(crate) source: Option<String>,
    /// Who holds the rights to it.
    pub(crate) author: Option<String>,
    /// Its licence, in the words of the Kattis format, such as "cc by-sa".
    pub(crate) license: Option<String>,
    /// The solution whose output is the answer.
    #[schemars(with = "InnerPath")]
    pub(crate) reference: Spanned<InnerPath>,
    /// "tokens" (the default), "exact", "case-blind", "cases", "floats", or the path of a testlib-style program.
    #[schemars(with = "Option<String>")]
    pub(crate) checker: Option<Spanned<String>>,
    /// How far off a real may be under the "floats" checker.
    #[schemars(with = "Option<Tolerance>")]
    pub(crate) tolerance: Option<Spanned<Tolerance>>,
    /// A program that checks inputs, beside or instead of input.format.
    #[schemars(with = "Option<InnerPath>")]
    pub(crate) validator: Option<Spanned<InnerPath>>,
    /// Inputs that validation must refuse.
    #[serde(default)]
    #[schemars(with = "Vec<InnerPath>")]
    pub(crate) invalid: Vec<Spanned<InnerPath>>,
    /// Other solutions, each with the verdict that it must get.
    #[serde(default)]
    pub(crate) solutions: Vec<SolutionEntry>,
    pub(crate) limits: Limits,
    /// Generator programs, by the name that recipes use.
    #[serde(default)]
    pub(crate) generators: BTreeMap<Name, Generator>,
    /// The tests, in order. A group named "samples" goes into the statement.
    pub(crate) groups: Vec<GroupEntry>,
    /// Bounds that no test has to reach, such as "N.max", each with the reason.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, String>")]
    pub(crate) waivers: BTreeMap<String, Spanned<String>>,
    /// New languages, and changes to the built-in ones.
    #[serde(default)]
    pub(crate) languages: BTreeMap<String, LanguageEdit>,
}

impl Manifest {
    pub(crate) fn schema() -> anyhow::Result<String> {
        Ok(serde_json::to_string_pretty(&schemars::schema_for!(Self))? + "\n")
    }
}

/// What a solution may use on one test.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { time = 1, memory = 256 }"
)]
pub(crate) struct Limits {
    /// Seconds of CPU time.
    pub(crate) time: Amount,
    /// Megabytes of memory.
    pub(crate) memory: Amount,
    /// Megabytes of output; 64 by default.
    pub(crate) output: Option<Amount>,
    /// What the time is multiplied by, for each language.
    #[serde(default)]
    #[schemars(with = "BTreeMap<String, Amount>")]
    pub(crate) time_factors: BTreeMap<String, Spanned<Amount>>,
    /// Seconds that a generator, validator or checker may take on one test; 10 by default.
    pub(crate) jury_time: Option<Amount>,
}

/// A number from 0.001 to 100000.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
pub(crate) struct Amount(pub(crate) f64);

impl TryFrom<f64> for Amount {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        if (0.001..=100_000.0).contains(&value) {
            return Ok(Self(value));
        }
        Err(format!(
            "{value} is outside 0.001..100000; times are in seconds and sizes in MB"
        ))
    }
}

/// Either tolerance is enough. One that is left out is 0.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a table such as { absolute = 1e-6, relative = 1e-6 }"
)]
pub(crate) struct Tolerance {
    /// The largest difference.
    #[serde(default)]
    pub(crate) absolute: f64,
    /// The largest difference as a share of the answer.
    #[serde(default)]
    pub(crate) relative: f64,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { source = "slow.cpp", expect = "TLE" }"#
)]
pub(crate) struct SolutionEntry {
    /// The source file.
    #[schemars(with = "InnerPath")]
    pub(crate) source: Spanned<InnerPath>,
    /// Its verdict, or a list of those that will do.
    pub(crate) expect: Expectation,
    /// The points that it must get.
    pub(crate) score: Option<u32>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected one of AC, WA, TLE, MLE, OLE, RE and CE, or a list of them"
)]
pub(crate) enum Expectation {
    One(Verdict),
    Any(Vec<Verdict>),
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub(crate) enum Verdict {
    #[serde(rename = "AC")]
    Accepted,
    #[serde(rename = "WA")]
    WrongAnswer,
    #[serde(rename = "TLE")]
    TimeLimit,
    #[serde(rename = "MLE")]
    MemoryLimit,
    #[serde(rename = "OLE")]
    OutputLimit,
    #[serde(rename = "RE")]
    RuntimeError,
    #[serde(rename = "CE")]
    CompileError,
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(["AC", "WA", "TLE", "MLE", "OLE", "RE", "CE"][*self as usize])
    }
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { program = "trees.py" }"#
)]
pub(crate) struct Generator {
    /// The source file. It gets the recipe's words and then the seed as arguments, and prints one input.
    #[schemars(with = "InnerPath")]
    pub(crate) program: Spanned<InnerPath>,
    /// What it makes.
    #[serde(default)]
    pub(crate) about: String,
    /// Its KEY=VALUE parameters, each with a description. If any are listed, recipes may use no others.
    #[serde(default)]
    pub(crate) parameters: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { name = "small", tests = [...] }"#
)]
pub(crate) struct GroupEntry {
    /// The name of its folder.
    #[schemars(with = "Name")]
    pub(crate) name: Spanned<Name>,
    /// What its tests are for.
    #[serde(default)]
    pub(crate) about: String,
    /// Points for passing all its tests, which make it a subtask.
    pub(crate) points: Option<u32>,
    /// Conditions that its inputs meet beyond the format, such as "N <= 1000".
    #[serde(default)]
    #[schemars(with = "Vec<String>")]
    pub(crate) constraints: Vec<Spanned<String>>,
    /// Earlier groups that must be passed too.
    #[serde(default)]
    #[schemars(with = "Vec<Name>")]
    pub(crate) depends: Vec<Spanned<Name>>,
    pub(crate) tests: Vec<TestEntry>,
}

/// A literal input, or a recipe for one or more.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = r#"a table such as { generate = "random" } or { file = "sample.in" }"#
)]
pub(crate) struct TestEntry {
    /// The name of the test; by default that of the file or generator. Tests that share one are numbered.
    pub(crate) name: Option<Name>,
    /// A literal input.
    #[schemars(with = "Option<InnerPath>")]
    pub(crate) file: Option<Spanned<InnerPath>>,
    /// A generator and its arguments. Braces such as {1,2} and {1..9} make one test for each value.
    #[schemars(with = "Option<String>")]
    pub(crate) generate: Option<Spanned<String>>,
    /// How many tests to make from the recipe, each with a seed of its own.
    pub(crate) count: Option<usize>,
    /// What the test is for.
    #[serde(default)]
    pub(crate) about: String,
}
