//! A problem folder, read and checked into an immutable value.

mod find;
mod load;
mod manifest;
mod recipe;

pub(crate) use find::{find, find_all};
pub(crate) use manifest::{Manifest, Verdict};
pub(crate) use recipe::{Origin, Recipe};

use crate::files::shell_word;
use crate::names::{InnerPath, Name, TestName};
use crate::process::Limits;
use crate::program::{Folder, Languages, Source};
use anyhow::{Context, Result};
use casewright_validators::{Comparison, Format, did_you_mean};
use std::path::Path;
use std::time::Duration;

pub(crate) const MANIFEST: &str = "problem.toml";
pub(crate) const FORMAT: &str = "input.format";
/// The seed of the suite that a problem's own lock records.
pub(crate) const DEFAULT_SEED: &str = "0";

#[derive(Debug)]
pub(crate) struct Problem {
    pub(crate) folder: Folder,
    /// The argument that names it in a command, already quoted for a shell.
    pub(crate) handle: String,
    pub(crate) manifest: Manifest,
    /// `None` if a validator program alone describes the input.
    pub(crate) format: Option<Format>,
    pub(crate) format_text: String,
    pub(crate) checker: Checker,
    pub(crate) groups: Vec<Group>,
    pub(crate) tests: Vec<Test>,
    /// The reference first.
    pub(crate) solutions: Vec<Solution>,
    pub(crate) languages: Languages,
}

#[derive(Clone, Debug)]
pub(crate) enum Checker {
    BuiltIn(Comparison),
    Program(InnerPath),
}

#[derive(Debug)]
pub(crate) struct Group {
    pub(crate) name: Name,
    pub(crate) about: String,
    pub(crate) points: Option<u32>,
    pub(crate) constraints: Vec<String>,
    /// The problem's format under those constraints.
    pub(crate) format: Option<Format>,
    /// Indices of the groups that it depends on, directly or not.
    pub(crate) depends: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(crate) name: TestName,
    pub(crate) about: String,
    pub(crate) origin: Origin,
}

#[derive(Clone, Debug)]
pub(crate) struct Solution {
    pub(crate) source: InnerPath,
    pub(crate) expect: Vec<Verdict>,
    pub(crate) score: Option<u32>,
}

impl Group {
    pub(crate) fn is_sample(&self) -> bool {
        ["samples", "sample"].contains(&&*self.name)
    }
}

impl Solution {
    pub(crate) fn is_right(&self) -> bool {
        self.expect.contains(&Verdict::Accepted)
    }
}

impl Problem {
    pub(crate) fn name(&self) -> &Name {
        &self.manifest.name
    }

    /// In the given language, or else English, or else any.
    pub(crate) fn title(&self, language: &str) -> &str {
        let titles = &self.manifest.title;
        let found = [language, "en"]
            .into_iter()
            .find_map(|wanted| titles.iter().find(|(code, _)| ***code == *wanted));
        found
            .or(titles.iter().next())
            .map_or(self.name(), |(_, title)| title)
    }

    pub(crate) fn group(&self, name: &Name) -> Option<&Group> {
        self.groups.iter().find(|group| group.name == *name)
    }

    pub(crate) fn is_scored(&self) -> bool {
        self.groups.iter().any(|group| group.points.is_some())
    }

    pub(crate) fn test(&self, name: &str) -> Result<&Test> {
        let names: Vec<_> = self
            .tests
            .iter()
            .map(|test| test.name.to_string())
            .collect();
        let found = names
            .iter()
            .position(|other| other == name.trim_end_matches(".in"));
        found.map(|index| &self.tests[index]).with_context(|| {
            let advice = Some(did_you_mean(name, names.iter().map(String::as_str)))
                .filter(|advice| advice.len() < 300);
            format!(
                "{} has no test {name}{}",
                self.name(),
                advice.unwrap_or_default()
            )
        })
    }

    /// The format, for a `feature` that cannot do without one.
    pub(crate) fn format_for(&self, feature: &str) -> Result<&Format> {
        self.format
            .as_ref()
            .with_context(|| format!("{feature} needs an {FORMAT}, and {} has none", self.name()))
    }

    /// A source named on the command line: a file, or else a path inside the problem.
    pub(crate) fn source(&self, path: &Path) -> Result<Source> {
        let inside = || {
            Some(
                path.canonicalize()
                    .ok()?
                    .strip_prefix(self.folder.on_disk()?.canonicalize().ok()?)
                    .ok()?
                    .to_owned(),
            )
        };
        let bundled = path.strip_prefix(&**self.name()).unwrap_or(path);
        let name = if path.exists() {
            inside()
        } else {
            Some(bundled.into())
        };
        match name
            .and_then(|name| InnerPath::try_from(name.to_str()?.to_owned()).ok())
            .filter(|name| self.folder.has(name))
        {
            Some(name) => Ok(Source {
                label: path.display().to_string(),
                ..Source::in_folder(&self.folder, &name)?
            }),
            None => Source::from_path(path),
        }
    }

    /// Refuses an `--out` that would replace a source file, or one of the files that define a problem.
    pub(crate) fn ensure_replaceable(&self, out: &Path) -> Result<()> {
        let name = out.file_name().unwrap_or_default().to_string_lossy();
        let precious = self.languages.of(&name).is_ok()
            || [".toml", ".format", ".lock", ".md"]
                .iter()
                .any(|ending| name.ends_with(ending));
        anyhow::ensure!(
            !precious || !out.exists(),
            "--out would overwrite {}; choose another name",
            out.display()
        );
        Ok(())
    }

    /// What a solution in `language` may use on one test.
    pub(crate) fn limits(&self, language: &str) -> Limits {
        let limits = &self.manifest.limits;
        let factor = limits
            .time_factors
            .get(language)
            .map_or(1.0, |factor| factor.get_ref().0);
        let cpu = Duration::from_secs_f64(limits.time.0 * factor);
        let [memory, output] = [limits.memory.0, limits.output.map_or(64.0, |size| size.0)]
            .map(|size| (size * 1_048_576.0) as u64);
        // Wide enough that a busy machine fails no program that keeps to its CPU time.
        Limits {
            cpu,
            wall: 3 * cpu + Duration::from_secs(1),
            memory,
            output,
        }
    }

    /// What a generator, validator or checker may use on one test.
    pub(crate) fn jury_limits(&self) -> Limits {
        let cpu =
            Duration::from_secs_f64(self.manifest.limits.jury_time.map_or(10.0, |time| time.0));
        Limits {
            cpu,
            wall: 2 * cpu,
            memory: 4 << 30,
            output: crate::files::MAX_DATA,
        }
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
