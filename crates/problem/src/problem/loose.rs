//! Stand-ins for a problem, which hold programs that belong to none.

use super::manifest::Tolerance;
use super::{
    CheckerSpec, Credits, GeneratorSpec, Problem, ProgramSpec, Recipe, StatedLimits, TaskSpec,
    Version,
};
use crate::names::{InnerPath, Name};
use anyhow::{Context, Result, bail};
use casewright_run::program::{Folder, Languages};
use casewright_validators::Checker as Comparison;
use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

const MEGABYTES: f64 = 1024.0;
const GENERATOR: &str = "generator";

impl Problem {
    /// It has no format, tests or solutions, and gives a run this much time.
    pub fn loose(time: Duration) -> Result<Self> {
        Ok(Self {
            folder: Folder::Disk(".".into()),
            handle: String::new(),
            version: Version::Two,
            name: Name::like("loose"),
            aliases: Vec::new(),
            titles: BTreeMap::new(),
            credits: Credits::default(),
            stated_limits: StatedLimits {
                time: time.as_secs_f64(),
                memory: MEGABYTES,
                ..StatedLimits::default()
            },
            format: None,
            format_text: String::new(),
            task: TaskSpec {
                passes: 1,
                ..TaskSpec::default()
            },
            checker: CheckerSpec::BuiltIn(Comparison::Tokens),
            further_checkers: Vec::new(),
            validators: Vec::new(),
            guarantee: None,
            unchecked: BTreeMap::new(),
            is_unconfirmed: false,
            is_verbatim: false,
            generators: BTreeMap::new(),
            invalid: Vec::new(),
            outputs: Vec::new(),
            waivers: BTreeMap::new(),
            groups: Vec::new(),
            totals: Vec::new(),
            scorer: None,
            answerer: None,
            empty_group: None,
            tests: Vec::new(),
            additions: Default::default(),
            file_patterns: Vec::new(),
            solutions: Vec::new(),
            languages: Languages::load()?,
            include: Vec::new(),
        })
    }

    /// Gives a loose problem its one program, or a built-in checker by name.
    pub fn adopt_checker(&mut self, checker: &Path) -> Result<()> {
        let name = checker.to_string_lossy();
        self.checker = match CheckerSpec::built_in(&name, Tolerance::USUAL) {
            Ok(built_in) => built_in,
            Err(_) if name.contains(['.', '/']) => CheckerSpec::Program(self.adopt(checker)?),
            Err(unknown) => bail!(unknown),
        };
        Ok(())
    }

    /// Gives a loose problem its one program, and returns the recipe that runs it.
    pub fn adopt_generator(&mut self, path: &Path) -> Result<Recipe> {
        let generator = GeneratorSpec {
            program: self.adopt(path)?,
            about: String::new(),
            parameters: BTreeMap::new(),
        };
        self.generators.insert(Name::like(GENERATOR), generator);
        // It then gets its seed as an argument, where most generators look for it.
        self.version = Version::One;
        Ok(Recipe::new(GENERATOR, &[]))
    }

    fn adopt(&mut self, path: &Path) -> Result<ProgramSpec> {
        path.metadata()
            .with_context(|| format!("cannot read {}", path.display()))?;
        let parent = path.parent().filter(|it| !it.as_os_str().is_empty());
        self.folder = Folder::Disk(parent.unwrap_or(Path::new(".")).into());
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(ProgramSpec::file(InnerPath::try_from(name.into_owned())?))
    }
}
