//! Works out what a package leaves unsaid: the format of its input, and perhaps its time limit.
//! Its programs run here, contained as always.

use super::folder::NewFolder;
use super::manifest::{DEFAULT_MEMORY, DEFAULT_TIME};
use super::outline::Outline;
use super::programs::PYPY;
use anyhow::Result;
use casewright_problem::Role;
use casewright_problem::judge::{Entrant, Extent, Judge, Judgement};
use casewright_problem::jury::Jury;
use casewright_problem::suite::Suite;
use casewright_problem::{DEFAULT_SEED, Problem, Solution, Verdict};
use casewright_run::process::{self, MachineFault};
use casewright_run::program::{Environment, Folder};

/// The time limit while the right solutions are timed.
const GENEROUS_TIME: f64 = 20.0;
/// For a package that has no multiplier of its own.
const USUAL_MULTIPLIER: f64 = 2.0;

pub struct Study<'a> {
    pub folder: &'a mut NewFolder,
    pub outline: &'a mut Outline,
    pub env: &'a Environment,
    pub may_run: bool,
    /// What was worked out, or why it could not be.
    pub notes: Vec<String>,
}

impl Study<'_> {
    /// Writes `problem.toml` as the outline has it, and reads the folder back.
    pub fn load(&mut self) -> Result<Problem> {
        self.folder.write_manifest(self.outline)?;
        Problem::load(Folder::Disk(self.folder.path().into()))
    }

    /// A step that fails leaves the problem as it was, with a note.
    pub fn run(&mut self) -> Result<()> {
        self.replace_missing_pypy()?;
        if self.may_run {
            self.leave_out_broken_validators()?;
        }
        if let Err(error) = self.infer_format() {
            self.forget_format()?;
            self.note_failure("there is no input.format", error)?;
        }
        if let (None, Some(usual)) = (self.outline.limits.time, self.outline.limits.usual_time) {
            self.outline.limits.time = Some(usual);
            self.notes.push(format!(
                "the package has no time limit, so it is set to its judge's {usual} s"
            ));
        }
        if self.outline.limits.time.is_none() {
            self.outline.limits.time = Some(GENEROUS_TIME);
            let derived = self.derive_time_limit();
            self.outline.limits.time = derived.as_ref().ok().copied().flatten();
            let guess = format!("the package has no time limit, so it is set to {DEFAULT_TIME} s");
            match derived {
                Ok(Some(_)) => {}
                Ok(None) => self.notes.push(guess),
                Err(error) => self.note_failure(&guess, error)?,
            }
        }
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

    /// Old sources often lack a header that their compiler did not need, and a validator that does
    /// not compile would stop every command.
    fn leave_out_broken_validators(&mut self) -> Result<()> {
        let problem = self.load()?;
        let jury = Jury::new(&problem, self.env);
        let outlines = std::mem::take(&mut self.outline.validators);
        for (outline, spec) in outlines.into_iter().zip(&problem.validators) {
            let compiled = jury.program(Role::Validator, spec);
            process::check_interrupt()?;
            match compiled {
                Err(casewright_run::Error::Fault(fault)) => self.outline.losses.push(format!(
                    "copied but not used, since it does not compile: {}{}",
                    outline.source,
                    first_error(&fault.to_string())
                )),
                _ => self.outline.validators.push(outline),
            }
        }
        self.outline.forget_needless_validation();
        Ok(())
    }

    fn note_failure(&mut self, consequence: &str, error: anyhow::Error) -> Result<()> {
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

    /// As Kattis does it: a multiple of the slowest time of the solutions that have to be fast enough.
    fn derive_time_limit(&mut self) -> Result<Option<f64>> {
        if !self.may_run || self.outline.reference.is_none() {
            return Ok(None);
        }
        let problem = self.load()?;
        let jury = Jury::new(&problem, self.env);
        let suite = Suite::prepare(&jury, DEFAULT_SEED)?;
        let passes = |verdict: &Verdict| matches!(verdict, Verdict::Accepted | Verdict::Partial);
        let mut entrants = Entrant::declared(&jury)?;
        let limits = &self.outline.limits;
        let is_timed = |solution: &Solution| match &limits.timed {
            Some(sources) => sources.iter().any(|it| **it == *solution.program.source),
            None => solution.is_right() && solution.expect.iter().all(passes),
        };
        entrants.retain(|it| it.declared.is_some_and(is_timed) && it.missing_tool(&jury).is_none());
        let judge = Judge::new(&jury, &suite, Extent::UntilTimeOut);
        let judgements = judge.judge_all(&entrants)?;
        let counts = |judgement: &&Judgement<'_>| {
            let mut failures = judgement.failures();
            judgement.compile_error.is_none()
                && failures.all(|(_, it)| it.verdict != Verdict::TimeLimit)
                && (limits.timed.is_some() || passes(&judgement.verdict))
        };
        let times = judgements.iter().filter(counts).map(Judgement::seconds);
        let Some(slowest) = times.reduce(f64::max) else {
            return Ok(None);
        };
        let multiplier = limits.time_multiplier.unwrap_or(USUAL_MULTIPLIER);
        let step = limits.time_step.unwrap_or(1.0);
        let steps = (slowest * multiplier / step).ceil().max(1.0);
        let limit = (steps * step * 1e6).round() / 1e6;
        self.notes.push(format!(
            "the package has no time limit, so it is set to {limit} s: {multiplier} times the \
             {slowest:.2} s of the slowest solution that has to be fast enough, rounded up"
        ));
        Ok(Some(limit))
    }
}

/// The first of a compiler's errors, in brackets after a space.
fn first_error(said: &str) -> String {
    let line = said.lines().find(|line| line.contains("error"));
    line.map_or(String::new(), |it| format!(" ({})", it.trim()))
}
