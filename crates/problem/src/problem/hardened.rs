//! `hardened.toml`: all that `harden` has added to a problem, kept apart from what people write.

use super::{Origin, Problem, Recipe};
use crate::names::{InnerPath, TestName};
use anyhow::{Result, bail};
use casewright_run::program::Folder;
use casewright_run::toml_file;
use serde::{Deserialize, Serialize};

pub const HARDENED: &str = "hardened.toml";
/// The group of the finds that fit no subtask, and the folder of all finds below `tests`.
pub const FOUND: &str = "found";
const VERSION: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Additions {
    version: u32,
    /// The inputs of the questions that `harden` has asked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub questions: Vec<InnerPath>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tests: Vec<AddedTest>,
}

/// Why a test was added. A group has them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TestKind {
    Small,
    Random,
    /// A small change to it gives another answer.
    Tight,
    Bound,
    /// It rejects a mutant.
    Mutant,
    /// It rejects a declared solution.
    WrongSolution,
    Worst,
    Extreme,
    OtherAnswer,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(into = "AddedText", try_from = "AddedText")]
pub struct AddedTest {
    pub name: TestName,
    pub kind: TestKind,
    pub origin: Origin,
    pub about: String,
    /// A short digest of its input, and of the facts that `about` rests on.
    pub seal: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct AddedText {
    name: TestName,
    kind: TestKind,
    file: Option<InnerPath>,
    generate: Option<String>,
    about: String,
    seal: String,
}

impl From<AddedTest> for AddedText {
    fn from(test: AddedTest) -> Self {
        let (file, generate) = match test.origin {
            Origin::File(file) => (Some(file), None),
            Origin::Recipe(recipe) => (None, Some(recipe.to_string())),
        };
        Self {
            name: test.name,
            kind: test.kind,
            file,
            generate,
            about: test.about,
            seal: test.seal,
        }
    }
}

impl TryFrom<AddedText> for AddedTest {
    type Error = anyhow::Error;

    fn try_from(text: AddedText) -> Result<Self> {
        let origin = match (text.file, text.generate) {
            (Some(file), None) => Origin::File(file),
            (None, Some(recipe)) => Origin::Recipe(Recipe::parse(&recipe)?),
            _ => bail!("{} needs either `file` or `generate`", text.name),
        };
        Ok(Self {
            name: text.name,
            kind: text.kind,
            origin,
            about: text.about,
            seal: text.seal,
        })
    }
}

impl Default for Additions {
    fn default() -> Self {
        Self {
            version: VERSION,
            questions: Vec::new(),
            tests: Vec::new(),
        }
    }
}

impl Additions {
    /// None at all, if the folder has no such file.
    pub(super) fn read(folder: &Folder) -> Result<Self> {
        if !folder.has(HARDENED) {
            return Ok(Self::default());
        }
        let parsed = toml_file::parse_versioned(&folder.text(HARDENED)?, VERSION);
        Ok(parsed.map_err(|mistake| mistake.in_file(folder.show(HARDENED)))?)
    }

    pub fn is_empty(&self) -> bool {
        self.tests.is_empty() && self.questions.is_empty()
    }

    /// Its order does not depend on when each test was added, so that two versions merge well.
    pub fn text(mut self) -> Result<String> {
        let place = |test: &AddedTest| (test.name.group.clone(), test.kind, test.name.test.clone());
        self.tests.sort_by_key(place);
        self.questions.sort_by_key(InnerPath::to_string);
        self.questions.dedup();
        Ok(format!(
            "# Written by `casewright harden`. Its option --undo removes all that is listed here.\n{}",
            toml::to_string(&self)?
        ))
    }
}

impl Problem {
    /// `None` for a test that `problem.toml` lists.
    pub fn added_test(&self, name: &TestName) -> Option<&AddedTest> {
        self.additions.tests.iter().find(|it| it.name == *name)
    }
}
