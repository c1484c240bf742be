//! Works out what a package leaves unsaid: the format of its input, and perhaps its time limit.
//! Its programs run here, contained as always.

use super::folder::NewFolder;
use super::manifest::DEFAULT_MEMORY;
use super::outline::Outline;
use super::programs::PYPY;
use anyhow::{Result, ensure};
use casewright_problem::Problem;
use casewright_run::process::{self, MachineFault};
use casewright_run::program::Environment;

/// How much a command has to know of a package.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    /// Enough to run solutions on its tests.
    Judging,
    /// Also the format of its inputs, which takes inference and probing.
    Searching,
    /// A format that nobody reads before tests are made from it, so that no guess may go past the package's own.
    Adding,
}

pub struct Study<'a> {
    pub folder: &'a mut NewFolder,
    pub outline: &'a mut Outline,
    pub env: &'a Environment,
    pub may_run: bool,
    pub depth: Depth,
    /// How many times slower this machine is than the judge's.
    pub time_factor: f64,
    /// What was worked out, or why it could not be.
    pub notes: Vec<String>,
}

impl Study<'_> {
    /// Writes `problem.toml` as the outline has it, and reads the folder back.
    pub fn load(&mut self) -> Result<Problem> {
        self.folder.write_manifest(self.outline)?;
        Ok(Problem::load(self.folder.as_folder())?.with_time_factor(self.time_factor))
    }

    /// A step that fails leaves the problem as it was, with a note.
    pub fn run(&mut self) -> Result<()> {
        let limits = &self.outline.limits;
        ensure!(
            limits.time.is_some() || !limits.needs_stated_time,
            "the package states no time limit, and its judge sets none; give one with --time"
        );
        self.notes.append(&mut self.outline.notes);
        self.replace_missing_pypy()?;
        self.compile_ahead()?;
        self.settle_reference()?;
        let has_format = self.settle_validators()?;
        self.prefer_exact_reference()?;
        let timing = self.plan_timing()?;
        let env = self.env;
        // Probing keeps only one core busy.
        let (inferred, timed) = rayon::join(
            || {
                let inferred = if has_format {
                    Ok(())
                } else {
                    self.infer_format()
                };
                if timing.is_some() {
                    env.progress.begin("Timing the solutions", 1);
                }
                inferred
            },
            || timing.as_ref().map_or(Ok(None), |it| it.slowest(env)),
        );
        if let Err(error) = inferred {
            self.forget_format()?;
            self.note_failure("there is no input.format", error)?;
        }
        self.settle_time_limit(timed)?;
        if self.outline.limits.memory.is_none() {
            let note =
                format!("the package has no memory limit, so it is set to {DEFAULT_MEMORY} MB");
            self.notes.push(note);
        }
        Ok(self.folder.write_manifest(self.outline)?)
    }

    fn replace_missing_pypy(&mut self) -> Result<()> {
        let languages = self.load()?.languages;
        let mut programs: Vec<_> = self.outline.solution_programs().collect();
        programs.retain(|program| program.language.as_deref() == Some(PYPY));
        if programs.is_empty() || self.env.missing_tool(languages.named(PYPY)?).is_none() {
            return Ok(());
        }
        for program in programs {
            program.language = Some("python".into());
        }
        let note = "the package's judge has PyPy and this machine does not, so Python solutions are slower";
        self.notes.push(note.into());
        Ok(())
    }

    pub(super) fn note_failure(&mut self, consequence: &str, error: anyhow::Error) -> Result<()> {
        process::check_interrupt()?;
        // A fault of the machine says nothing about the package, so no guess may stand in for the step.
        if MachineFault::behind_any_cause(&error).is_some() {
            return Err(error);
        }
        let cause = format!("{error:#}");
        let first_line = cause.lines().next().unwrap_or_default();
        self.notes.push(format!("{consequence}: {first_line}"));
        Ok(())
    }
}
