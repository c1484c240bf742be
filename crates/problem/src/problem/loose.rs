//! Stand-ins for a problem, which hold programs that belong to none.

use super::{
    CheckerSpec, Credits, GeneratorSpec, Problem, ProgramSpec, Recipe, StatedLimits, TaskSpec,
    Version,
};
use crate::names::{InnerPath, Name};
use anyhow::{Context, Result, bail};
use casewright_run::program::{Folder, Languages};
use casewright_validators::{Checker as Comparison, did_you_mean};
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
            // Generators then get their seed as an argument, where most look for it.
            version: Version::One,
            name: Name::like("loose"),
            aliases: Vec::new(),
            titles: BTreeMap::new(),
            credits: Credits {
                source: None,
                author: None,
                license: None,
            },
            stated_limits: StatedLimits {
                time: time.as_secs_f64(),
                memory: MEGABYTES,
                output: None,
                stack: None,
                time_factors: BTreeMap::new(),
                jury_time: None,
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
            generators: BTreeMap::new(),
            invalid: Vec::new(),
            waivers: BTreeMap::new(),
            groups: Vec::new(),
            totals: Vec::new(),
            scorer: None,
            empty_group: None,
            tests: Vec::new(),
            solutions: Vec::new(),
            languages: Languages::load()?,
            include: Vec::new(),
        })
    }

    /// Gives a loose problem its one program, or a built-in checker by name.
    pub fn adopt_checker(&mut self, checker: &Path) -> Result<()> {
        let name = checker.to_string_lossy();
        let built_in = CheckerSpec::built_in(CheckerSpec::TOLERANCE, CheckerSpec::TOLERANCE);
        self.checker = match built_in.iter().find(|(other, _)| *other == name) {
            Some(&(_, comparison)) => CheckerSpec::BuiltIn(comparison),
            None if name.contains(['.', '/']) => CheckerSpec::Program(self.adopt(checker)?),
            None => {
                let advice = did_you_mean(&name, built_in.map(|(name, _)| name));
                bail!("there is no checker `{name}`{advice}")
            }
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
